"""An event's name and prizes, as the organiser writes them."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from campaigns.models import Event, Prize
from scenarios import codes
from scenarios.engine.fields import Number, Text, read_all
from scenarios.engine.refusals import Refusal
from scenarios.games import SCENARIOS

from .changes import Change

MOST_PRIZES = 8
EVENT_NAME = Text("name", "The event's name", 60)
_FIELDS = (
    Text("name", "Name", 40),
    Text("short", "One word for it", 16, optional=True),
    Number("games", "Games needed", 1, 99, 1),
)
_STOCK = Number("stock", "Stock", 0, 100_000, 0)


@dataclass(frozen=True)
class Draft:
    """One prize's part of the form, as typed."""

    name: str = ""
    short: str = ""
    games: str = "1"
    kinds: tuple[str, ...] = ()
    must_finish: bool = True
    stock: str = ""
    id: str = ""

    @classmethod
    def of(cls, prize: Prize) -> Self:
        stock = "" if prize.stock is None else str(prize.stock)
        rule = str(prize.games), tuple(prize.kinds), prize.must_finish
        return cls(prize.name, prize.short, *rule, stock, str(prize.pk))


_BATTLES = ("into-the-unknown", "wicked-hunt")
GRYMKIN_NAME = "Grymkin release event"
GRYMKIN = (
    Draft("Holden cards", "cards", "1", _BATTLES, must_finish=False),
    Draft("Heretic Coin of Fate", "coin", "3", (*_BATTLES, "spider-ball"), must_finish=True),
)


def known_kinds(event: Event | None) -> list[str]:
    ready_made = (kind for draft in GRYMKIN for kind in draft.kinds)
    return list(dict.fromkeys([*ready_made, *SCENARIOS, *(event.kinds if event else ())]))


def new_event() -> Event:
    while True:
        code = "".join(secrets.choice(codes.LETTERS) for _ in range(codes.LENGTH))
        event, created = Event.objects.get_or_create(code=code)
        if created:
            return event


def write(change: Change, name: str, drafts: Sequence[Draft]) -> None:
    """Names every fault at once. A prize with no name is removed."""
    event, kinds = change.event, known_kinds(change.event)
    stored = {str(prize.pk): prize for prize in event.prizes.all()}
    faults, kept = [], []
    try:
        event.name = EVENT_NAME.read(name)
    except Refusal as fault:
        faults.append(str(fault))
    for number, draft in enumerate(drafts, 1):
        prize = stored.get(draft.id) or Prize(event=event)
        try:
            if draft.name.strip():
                kept.append(_fill(prize, draft, kinds))
            elif prize.pk:
                _remove(prize)
            elif draft.kinds or draft.short.strip() or draft.stock.strip():
                raise Refusal("Give it a name.")
        except Refusal as fault:
            faults.append(f"Prize {number}. {fault}")
    if not (kept or faults):
        faults.append("An event needs at least one prize.")
    if len({prize.short.casefold() for prize in kept}) < len(kept):
        faults.append("Two prizes have the same word, so their buttons would look alike.")
    if faults:
        raise Refusal(" ".join(faults))
    event.save(update_fields=["name"])
    for prize in kept:
        prize.save()
    change.log("The prizes or stock are changed." if stored else "The event opens.")


def set_open(change: Change, is_open: bool) -> None:
    change.event.is_open = is_open
    change.event.save(update_fields=["is_open"])
    change.log("The event opens again." if is_open else "The event closes.")


def _fill(prize: Prize, draft: Draft, known: Sequence[str]) -> Prize:
    counts = bool(draft.stock.strip())
    typed: Mapping[str, str] = vars(draft)
    values = read_all((*_FIELDS, _STOCK) if counts else _FIELDS, dict(typed))
    prize.kinds = [kind for kind in known if kind in draft.kinds]
    if not prize.kinds:
        raise Refusal("Tick at least one kind of game.")
    prize.name, prize.games = str(values["name"]), int(str(values["games"]))
    prize.short = str(values["short"]) or prize.name.split()[-1][:16].lower()
    prize.stock = int(str(values["stock"])) if counts else None
    prize.must_finish = draft.must_finish
    return prize


def _remove(prize: Prize) -> None:
    if prize.gifts.exists():
        raise Refusal(f"{prize.name} has been handed over, so it cannot be removed.")
    prize.delete()
