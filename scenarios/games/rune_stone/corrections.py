from collections.abc import Mapping

from scenarios.engine.fields import Field, Flag, Number, Option, Pick, Value
from scenarios.engine.table import Table

from . import units
from .state import Battle
from .tables import PHASES
from .turn import begin_turn

NOBODY = 0


def facts(game: Battle) -> tuple[Field, ...]:
    if not game.turn:
        return ()
    players = tuple(Option(seat, game.names[seat]) for seat in game.living)
    present = [game.holder] if game.holder else []
    holders = (
        Option(NOBODY, "Nobody"),
        *(Option(number, game.called(number)) for number in present),
        *units.choices(game, game.living, present + units.unfit_to_hold(game)),
    )
    fields: list[Field] = [
        Number("turn", "Turn", 1, game.last_turn, game.turn),
        Pick("phase", "Phase", tuple(Option(p, p) for p in PHASES), game.phase, "list"),
        Pick("holder", "The Stone's holder", holders, game.holder or NOBODY, "list"),
    ]
    if game.head_to_head:
        fields.append(Pick("active", "Whose turn", players, game.active))
    for seat, (name, army) in enumerate(zip(game.names, game.armies, strict=True)):
        if army.out == "massacred":
            fields.append(Flag(f"massacred_{seat}", f"{name} is massacred", True))
        elif army.passed and not army.out:
            fields.append(Flag(f"passed_{seat}", f"{name} has passed", True))
    return tuple(fields)


def correct(game: Battle, changes: Mapping[str, Value], table: Table) -> None:
    for seat, army in enumerate(game.armies):
        if f"passed_{seat}" in changes:
            army.passed = False
        if f"massacred_{seat}" in changes:
            _revive(game, seat)
    if (holder := changes.get("holder")) is not None:
        assert isinstance(holder, int | str)
        game.hand_stone_to(None if holder == NOBODY else units.chosen(game, holder).id)
    game.recheck()
    if changes.keys() & {"turn", "phase", "active"}:
        turn, active = changes.get("turn", game.turn), changes.get("active", game.active)
        assert isinstance(turn, int)
        assert isinstance(active, int)
        game.turn, game.active = turn, active
        if changes.keys() & {"phase", "active"}:
            begin_turn(
                game, table, next(p for p in PHASES if p == changes.get("phase", game.phase))
            )


def _revive(game: Battle, seat: int) -> None:
    """Its counter is back from the next cup. Its dead can be reported again."""
    game.armies[seat].out = ""
    for unit in game.units_of(seat):
        if unit.mustered:
            unit.where = "table"
