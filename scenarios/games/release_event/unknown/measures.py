"""Where the Rift's two distances are written, so that they cover no name on the map."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from scenarios.engine.chart import Chart
from scenarios.engine.ground import Spot

from .state import RIFT

# In inches of table, as map.css draws them.
LETTER, FIGURE, LINE = 1.15, 1.5, 2.4
ALONG_THE_TAPE = (0.5, 0.65, 0.35, 0.8, 0.2)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    depth: float = LINE

    def overlap(self, other: "Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.depth + other.depth) / 2 - abs(self.y - other.y)
        across, down = min(across, self.width, other.width), min(down, self.depth, other.depth)
        return max(across, 0) * max(down, 0)


def names_on(chart: Chart) -> list[Box]:
    names = [Box(shape.x, shape.y, len(shape.name) * LETTER) for shape in chart.shapes]
    return names + [Box(*zone.label_at, len(zone.label) * LETTER) for zone in chart.zones]


def placed(chart: Chart, rift: Spot, edges: Spot, across: str, along: str) -> tuple[Box, Box]:
    (x, y), (side, end) = rift, edges
    taken = [*names_on(chart), Box(x, y, RIFT + 1, RIFT + 1)]
    width = len(across) * FIGURE
    beside = product((-1.4, 1.5, -3.8, 3.8, -6, 6), ALONG_THE_TAPE)
    first = _clearest((Box(x + (side - x) * t, y + off, width) for off, t in beside), taken, chart)
    width = len(along) * FIGURE
    gaps = (way * (width / 2 + gap) for gap in (0.5, 3, 4.5, 6, 7.5) for way in (1, -1))
    boxes = (Box(x + off, y + (end - y) * t, width) for off, t in product(gaps, ALONG_THE_TAPE))
    return first, _clearest(boxes, [*taken, first], chart)


def _clearest(boxes: Iterable[Box], taken: Sequence[Box], chart: Chart) -> Box:
    def inside(at: float, extent: float) -> float:
        return round(min(max(at, extent / 2), chart.size - extent / 2), 1)

    kept_in = (Box(inside(b.x, b.width), inside(b.y, b.depth), b.width) for b in boxes)
    return min(kept_in, key=lambda box: sum(map(box.overlap, taken)))
