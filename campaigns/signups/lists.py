"""A sign-up list, read as people: who is coming, and why any row is left out."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from scenarios.engine.refusals import Refusal
from scenarios.seating.names import NAME, key_of, numberings_of, plain

from .headings import Row, header_in, name_columns, role_of, words_of
from .sheets import MOST_ROWS, NO_LIST, TOO_LONG

_WAITING = r"(on (the )?)?(wait(ing)? ?list(ed)?|waiting|reserves?|standby)"
_OUT = (
    rf"({_WAITING}|cancell?(ed|ation)|declined|refunded|withdr[ae]wn?|dropped( out)?|rejected"
    r"|not (attending|going|coming|approved)|can ?(no)?t (go|come|attend|make it))"
)
_NO, _YES = {"no", "n", "false", "0", "nein", "non"}, {"yes", "y", "true", "1", "x"}
_ASKS_IF_COMING = {"rsvp", "attending", "attend", "going", "coming", "response"}
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•–·])\s+")
_EMAIL = re.compile(r"[\s,;-]*[<(]?[^\s<(,;]+@[^\s,;]+\.\w+[>)]?")
_REMARK = re.compile(rf"(?i)\s*(\(|[-–:,] ){_OUT}\)?$")
_NO_NAME = re.compile(
    r"(?i)[\d\s.,:/_*=-]+$|[`~+|]{3}|#|.*:$|https?://|(grand |sub)?totals?\b|n/a$|null$|tb[acd]$"
    r"|(generated|exported|printed|created|updated|page \d|end of|source:|notes?:)"
    r"|\d+ (rows?|records?|players?|attendees?)\b"
)
_TITLE = re.compile(r"(?i).*\b(sign[- ]?ups?|event|attendees|players|report|export|20\d\d)\b")


class Candidate(NamedTuple):
    row: int
    name: str
    """What they would be entered as: "Ann Lee 2" for a second Ann Lee."""
    ticked: bool
    why: str = ""
    possible: bool = True


@dataclass(frozen=True)
class SignUps:
    rows: list[Row]
    """Everything below the header."""
    header: Row | None
    columns: tuple[int, ...]
    """Where the names are; empty when the organiser has to say."""

    @classmethod
    def of(cls, rows: list[Row]) -> Self:
        if not rows:
            raise Refusal("That list is empty.")
        header, columns = None, tuple[int, ...]()
        if (index := header_in(rows)) is not None:
            header, rows = rows[index], rows[index + 1 :]
            columns = name_columns(header, rows)
        if len(rows) > MOST_ROWS:
            raise Refusal(TOO_LONG)
        if not rows:
            raise Refusal("That list has headings, and no players below them.")
        if not header:
            filled = {column for row in rows for column, cell in enumerate(row.cells) if cell}
            wordy = [column for column in sorted(filled) if _could_be_names(rows, column)]
            if not wordy or (len(rows) == 1 and len(filled) > 1):
                raise Refusal(NO_LIST)
            columns = (wordy[0],) if len(filled) == 1 else ()
        return cls(rows, header, columns)

    @property
    def labels(self) -> list[str]:
        """Each column's heading or, with none, how it begins."""
        widest = max(self.rows, key=lambda row: len(row.cells))
        top = self.header or widest
        width = max(len(widest.cells), len(top.cells))
        return [top.at(column) or f"Column {column + 1}" for column in range(width)]

    def headed(self) -> Self:
        """With its first full row as the header, for headings that were not recognised."""
        top = max(self.rows, key=lambda row: len(row.cells))
        below = [row for row in self.rows if row.number > top.number]
        return self if self.header or not below else replace(self, header=top, rows=below)

    def candidates(self, entered: Collection[str] = ()) -> list[Candidate]:
        """`entered` holds the keys of the names that the event has already."""
        people = list(self._people())
        taken = {key_of(person.name) for person in people}
        first_rows: dict[str, int] = {}
        numberings: dict[str, Iterator[str]] = {}
        found, unaccented = [], set(map(plain, entered))
        # Someone who cancelled and signed up again keeps their plain name.
        for person in sorted(people, key=lambda person: not person.ticked):
            key = key_of(person.name)
            if person.possible and (first := first_rows.setdefault(key, person.row)) != person.row:
                tries = numberings.setdefault(key, numberings_of(person.name))
                name = next(name for name in tries if key_of(name) not in taken)
                taken.add(key_of(name))
                why = person.why or f"Same name as row {first}. Tick if it is somebody else."
                person = Candidate(person.row, name, False, why)
            if key_of(person.name) in entered:
                person = Candidate(person.row, person.name, False, "Already entered", False)
            elif person.ticked and plain(key) in unaccented:
                why = "Already entered, but for the accents. Tick if it is somebody else."
                person = Candidate(person.row, person.name, False, why)
            found.append(person)
        return sorted(found)

    def _people(self) -> Iterator[Candidate]:
        headings = [set(words_of(cell)) for cell in self.header.cells] if self.header else []
        section = ""
        for row in self.rows if self.columns else ():
            given = " ".join(filter(None, map(row.at, self.columns)))
            if len(lone := [cell for cell in row.cells if cell]) == 1:
                if re.fullmatch(_OUT, " ".join(words_of(lone[0]))):
                    section = f"Under “{lone[0]}”"
                    continue
                if role_of(lone[0]):
                    section = ""
                    continue
            if self.header and row.cells == self.header.cells:
                continue
            name = _EMAIL.sub("", _BULLET.sub("", given)).strip()
            remark = _REMARK.search(name)
            name = name[: remark.start()] if remark else name
            if not name:
                yield Candidate(row.number, "(no name)", False, "No name in this row", False)
                continue
            try:
                name = NAME.read(name)
            except Refusal as fault:
                yield Candidate(row.number, name[: NAME.longest], False, str(fault), False)
                continue
            why = section or (remark[0].strip(" ()-–:,") if remark else "")
            why = why or self._status(row, headings)
            may_be_title = not self.header and row in self.rows[:3]
            if _NO_NAME.match(name) or (may_be_title and _TITLE.match(name)):
                why = why or "Does not look like a name"
            yield Candidate(row.number, name, not why, why)

    def _status(self, row: Row, headings: Sequence[set[str]]) -> str:
        """What the row says, if it says that they are not coming."""
        for column, cell in enumerate(row.cells):
            if column in self.columns or not cell:
                continue
            words = words_of(cell.lower().replace("'", "").replace("’", ""))
            heading = headings[column] if column < len(headings) else set()
            asks = bool(heading & _ASKS_IF_COMING) or heading == {"status"}
            said = " ".join(words)
            if re.search(rf"\b{_OUT}\b", said) if asks else re.fullmatch(_OUT, said):
                return cell
            if "ticket" in heading and re.search(r"\bwait(ing)? ?list", said):
                return cell
            label = self.header.at(column) if self.header else ""
            if said in _YES and re.fullmatch(_OUT, " ".join(words_of(label))):
                return label
            if asks and words and words[0] in _NO and not re.search(_OUT, label.lower()):
                return f"{label}: {cell}"
        return ""


def _could_be_names(rows: Sequence[Row], column: int) -> bool:
    cells = [_EMAIL.sub("", cell) for row in rows if (cell := row.at(column))]
    names = [cell for cell in cells if 0 < len(cell) <= NAME.longest and not _NO_NAME.match(cell)]
    return len(names) * 2 >= len(cells)
