"""The table as one viewer sees it, for `parts/map.html`. Its y runs down the page."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from .ground import ROUNDED, Ground, Spot


class Shape(NamedTuple):
    number: int
    name: str
    terrain: str
    rounded: bool
    x: float
    y: float
    width: float
    depth: float
    marked: bool
    note: str


class Zone(NamedTuple):
    label: str
    side: int
    x: float
    y: float
    width: float
    depth: float
    label_at: Spot
    upright: bool


class Chart(NamedTuple):
    size: int
    shapes: tuple[Shape, ...]
    zones: tuple[Zone, ...]


class Facing(NamedTuple):
    """Draws the ground with `edge` at the foot of the page."""

    ground: Ground
    edge: int

    def spot(self, spot: Spot) -> Spot:
        x, away = self.ground.seen_from(self.edge, spot)
        return round(float(x), 2), round(float(self.ground.size - away), 2)

    def zone(self, label: str, side: int, edge: int, depth: float) -> Zone:
        """A strip along one edge, in a side's colour."""
        ground, size = self.ground, self.ground.size

        def at(x: float, y: float) -> Spot:
            return self.spot(ground.measured_from(edge, (x, y)))

        (left, right), (top, foot) = map(sorted, zip(at(0, 0), at(size, depth), strict=True))
        upright = (edge - self.edge) % 2 == 0
        return Zone(label, side, left, top, right - left, foot - top, at(size / 2, 1.6), upright)

    def chart(
        self, *zones: Zone, marked: Collection[int] = (), notes: Mapping[int, str] | None = None
    ) -> Chart:
        shapes = []
        for piece in self.ground.pieces:
            extent = (piece.width, piece.depth)
            shapes.append(
                Shape(
                    piece.number,
                    piece.name,
                    piece.terrain,
                    piece.terrain in ROUNDED,
                    *self.spot((piece.x, piece.y)),
                    extent[self.edge % 2],
                    extent[1 - self.edge % 2],
                    piece.number in marked,
                    (notes or {}).get(piece.number, ""),
                )
            )
        return Chart(self.ground.size, tuple(shapes), zones)
