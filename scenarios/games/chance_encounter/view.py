from typing import NamedTuple

from scenarios.engine.scenario import Report
from scenarios.engine.timekeeping import CLOCK
from scenarios.engine.view import View

from .state import SIDES, Encounter
from .warband import summary

FATES = {"table": "On the table", "destroyed": "Destroyed", "escaped": "Off the far edge"}


class SideCard(NamedTuple):
    side: int
    name: str
    active: bool
    score: int
    feats: tuple[tuple[str, bool], ...]
    warlord_alive: bool
    baggage: str
    moved: bool
    troops: str
    dice_units: int
    saga_dice: int


class Board(NamedTuple):
    deployed: bool
    sides: tuple[SideCard, ...]


def view(game: Encounter) -> View:
    board = Board(game.turn > 0, tuple(_card(game, side) for side in SIDES))
    if game.result:
        return View(cue="over", board=board)
    if not game.turn:
        return View(where="Set-up", board=board)
    return View(
        where=f"Turn {game.round}",
        clock=game.clocks[CLOCK],
        cue="time" if game.time_is_up else f"turn {game.turn}",
        board=board,
    )


def report(game: Encounter) -> Report:
    return Report(tuple(_card(game, side) for side in SIDES) if game.turn else None)


def _card(game: Encounter, number: int) -> SideCard:
    side = game.sides[number]
    active = game.turn > 0 and not game.result and number == game.active
    baggage = FATES[side.baggage]
    if active and side.baggage == "table":
        baggage = "Has moved this turn" if game.baggage_moved else "Has not moved yet"
    return SideCard(
        number,
        game.names[number],
        active,
        game.score(number),
        tuple(game.feats(number).items()),
        side.warlord_alive,
        baggage,
        side.baggage == "table" and game.baggage_moved,
        summary(side.warband) if side.warband else "",
        side.dice_units,
        side.saga_dice,
    )
