"""Which row is the header, and which of its columns hold the player's name."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

HEAD = 20
"""How many rows the header is looked for in."""

# Every word of a heading must be one of these, so "Army name" and "Buyer first name" are not names.
_NAME = {"name", "names", "fullname", "naam"}
_FIRST = {"first", "given", "forename", "firstname", "vorname", "prenom", "nombre", "voornaam"}
_LAST = {"last", "family", "surname", "lastname", "nachname", "nom", "apellido", "apellidos"}
_PERSON = {"player", "attendee", "participant", "entrant", "member", "registrant", "competitor"}
_PERSON |= {f"{word}s" for word in _PERSON} | {"guest", "spieler", "teilnehmer", "joueur"}
_FILLER = {
    "what",
    "whats",
    "is",
    "s",
    "your",
    "the",
    "please",
    "enter",
    "full",
    "real",
    "of",
    "and",
}
_RUN_TOGETHER = re.compile(rf"\b({'|'.join(sorted(_PERSON))})(?=(first|last|full)?name\b)")
_DATUM = re.compile(r".*\w@\w|[\d\s.,:/-]+$")

Role = Literal["whole", "first", "last"]


class Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def words_of(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(c)
    )
    return re.findall(r"[^\W_]+", plain.casefold())


def role_of(heading: str) -> tuple[Role, int] | None:
    """What part of a name this heading asks for, and how clearly it means the player's."""
    asked = " ".join(
        words_of(re.sub(r"\((optional|required|first.*last.*)\)", "", heading.lower()))
    )
    for words in set(_RUN_TOGETHER.sub(r"\1 ", asked).split()), set(words_of(heading)):
        words -= _FILLER
        if words and words <= _NAME | _FIRST | _LAST | _PERSON:
            first, last = bool(words & _FIRST), bool(words & _LAST)
            role: Role = "whole" if first == last else "first" if first else "last"
            return role, 2 * bool(words - _PERSON) + bool(words & _PERSON)
    return None


def header_in(rows: Sequence[Row]) -> int | None:
    """The widest row near the top that has a heading for names: a title may say "Players" too."""
    found = [index for index in range(min(HEAD, len(rows))) if _is_header(rows, index)]
    return max(found, key=lambda index: sum(map(bool, rows[index].cells)), default=None)


def _is_header(rows: Sequence[Row], index: int) -> bool:
    cells, near = rows[index].cells, rows[max(0, index - 1) : index + 2]
    if any(_DATUM.match(cell) for cell in cells) and not any(
        (role := role_of(cell)) and role[1] > 1 for cell in cells
    ):
        return False
    # A ticket type of "Player" runs down its column, and a heading does not.
    return any(
        role_of(cell) and sum(row.at(column) == cell for row in near) == 1
        for column, cell in enumerate(cells)
    )


def name_columns(header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    """The columns to join, in order; none if that is not clear."""
    ranked: dict[Role, list[tuple[int, int]]] = {"whole": [], "first": [], "last": []}
    for column, heading in enumerate(header.cells):
        if (role := role_of(heading)) and (not rows or any(row.at(column) for row in rows)):
            ranked[role[0]].append((role[1], column))
    best: dict[Role, tuple[int, int]] = {}
    for role_name, columns in ranked.items():
        rivals = [column for column in columns if column[0] == max(columns)[0]]
        if len({tuple(row.at(column) for row in rows) for _, column in rivals}) > 1:
            return ()
        if rivals:
            best[role_name] = rivals[0]
    whole, first, last = best.get("whole"), best.get("first"), best.get("last")
    if first and last and not (whole and whole[0] > first[0]):
        return first[1], last[1]
    half = first or last
    if not (whole and half):
        # Surnames alone mean that the other half is under a heading that was not recognised.
        return tuple(column for role, (_, column) in best.items() if role != "last")
    # Beside "Surname", or "Vorname", a plain "Name" is often only the other half.
    if whole[0] > half[0] or all(row.at(half[1]) in row.at(whole[1]) for row in rows):
        return (whole[1],)
    return (half[1], whole[1]) if first else (whole[1], half[1])
