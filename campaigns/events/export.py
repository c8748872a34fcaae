"""The results as CSV that a spreadsheet opens as it was meant."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO

from .eligibility import Stage
from .kinds import title_of
from .ledger import Ledger

Line = list[str | int]


def players(ledger: Ledger) -> Iterator[Line]:
    kinds = list(dict.fromkeys(kind for prize in ledger.prizes for kind in prize.kinds))
    yield [
        "Player",
        "Games started",
        "Games finished",
        *(f"{title_of(kind)}, finished" for kind in kinds),
        *(heading for prize in ledger.prizes for heading in (prize.name, f"{prize.name}: why")),
        "Also entered as",
    ]
    for person in ledger.people:
        finished = Counter(game.kind for game in person.played if game.stage == Stage.FINISHED)
        line: Line = [person.name, len(person.played), finished.total()]
        line += [finished[kind] for kind in kinds]
        for standing in person.standings:
            line += ["Given" if standing.gifts else "Due" if standing.due else "Not earned"]
            line += [standing.why]
        yield [*line, ", ".join(name for _, name in person.merged)]


def games(ledger: Ledger) -> Iterator[Line]:
    yield ["Game", "Table", "Status", "Result", "Players"]
    for game in ledger.games.values():
        if game.names:
            yield [
                game.title,
                game.code or "Paper",
                game.status,
                game.headline,
                ", ".join(game.names),
            ]


def as_csv(lines: Iterable[Line], separator: str) -> bytes:
    text = StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    # Without the mark, Excel reads UTF-8 as Windows text.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet would run "=1+1", and turn "007" into 7, whatever the quotes."""
    formula = unicodedata.normalize("NFKC", cell).startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula or re.fullmatch(r"\d[\d\s.,:/%eE+-]*", cell) else cell
