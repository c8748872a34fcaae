from collections.abc import Mapping

from scenarios.engine.fields import Field, Flag, Number, Option, Pick, Value

from .state import Encounter, Side
from .turn import Turn
from .warband import MOST_UNITS

FATES = (
    Option("table", "On the table"),
    Option("destroyed", "Destroyed"),
    Option("escaped", "Off the far edge"),
)


def facts(game: Encounter) -> tuple[Field, ...]:
    if not game.turn:
        return ()
    fields: list[Field] = [
        Number("round", "Turn", 1, max(99, game.round), game.round),
        Pick("active", "Whose turn", game.players, game.active),
        Flag("baggage_moved", "Their Baggage has moved", game.baggage_moved),
    ]
    for number, (name, side) in enumerate(zip(game.names, game.sides, strict=True)):
        fields += [
            Flag(f"warlord_alive_{number}", f"{name}'s Warlord is alive", side.warlord_alive),
            Pick(f"baggage_{number}", f"{name}'s Baggage", FATES, side.baggage),
        ]
        if side.warband:
            label = f"{name}'s Hearthguard and Warrior units"
            fields.append(Number(f"dice_units_{number}", label, 0, 2 * MOST_UNITS, side.dice_units))
    return tuple(fields)


def correct(game: Encounter, changes: Mapping[str, Value]) -> None:
    for number, side in enumerate(game.sides):
        for fact in Side.model_fields:
            if f"{fact}_{number}" in changes:
                setattr(side, fact, changes[f"{fact}_{number}"])
    game.baggage_moved = bool(changes.get("baggage_moved", game.baggage_moved))
    if "round" in changes or "active" in changes:
        wanted, active = changes.get("round", game.round), changes.get("active", game.active)
        assert isinstance(wanted, int)
        assert isinstance(active, int)
        first = game.active if game.turn % 2 else 1 - game.active
        game.turn, game.active = 2 * wanted - (active == first), active
        game.go_on(Turn())
