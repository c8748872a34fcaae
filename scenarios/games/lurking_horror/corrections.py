from collections.abc import Mapping

from scenarios.engine.fields import Field, Number, Option, Pick, Value
from scenarios.engine.table import Table
from scenarios.engine.words import capital

from . import morale
from .forces import FAVOURS
from .pieces import Model
from .state import Hunt
from .turn import Turn, twists

STATES = {"": "Steady", "pinned": "Pinned", "broken": "Broken"}


def _listed(game: Hunt) -> list[Model]:
    """The dead too, since a death entered by mistake may be long past undo."""
    models = (model for model in game.models.values() if not game.sides[model.seat].conceded)
    dead = ("corpse", "dead")
    return [m for m in models if game.is_here(m) or (m.fate in dead and m.kind != "animal")]


def facts(game: Hunt) -> tuple[Field, ...]:
    if not isinstance(game.step, Turn):
        return ()
    fields: list[Field] = [Number("turn", "Turns counted", 0, game.turn + 20, game.turn)]
    for seat, side in enumerate(game.sides):
        whose = capital(game.title(seat))
        if seat != game.team:
            fields.append(Number(f"store_{seat}", f"{whose}'s stored wounds", 0, 999, side.store))
        if game.options.target or game.crowded:
            fields.append(Number(f"kills_{seat}", f"{whose}'s points", 0, 99_999, side.kills))
    states = tuple(Option(key, label) for key, label in STATES.items())
    for model in _listed(game):
        label = f"{model.name}'s wounds"
        fields.append(Number(f"wounds_{model.number}", label, 0, model.full_wounds, model.wounds))
        if not model.steady and not model.fate:
            state = "broken" if model.flight else "pinned"
            fields.append(Pick(f"state_{model.number}", f"{model.name} is", states, state))
        if model.favour is not None:
            label = f"{model.name}'s re-rolls"
            fields.append(Number(f"favour_{model.number}", label, 0, FAVOURS, model.favour))
    return tuple(fields)


def correct(game: Hunt, changes: Mapping[str, Value], table: Table) -> None:
    game.recheck()
    for name, value in changes.items():
        fact, _, number = name.partition("_")
        if fact == "state":
            model = game.models[int(number)]
            model.pinned = int(value == "pinned")
            model.flight = "nearest" if value == "broken" else ""
            continue
        assert isinstance(value, int)
        if fact == "turn":
            game.turn = value
            for twist in twists(game):
                twist.on_count(game, table)
        elif fact == "wounds":
            _set_wounds(game, game.models[int(number)], value)
        else:
            setattr(
                game.models[int(number)] if fact == "favour" else game.sides[int(number)],
                fact,
                value,
            )


def _set_wounds(game: Hunt, model: Model, wounds: int) -> None:
    model.wounds = wounds
    if not wounds:
        morale.leave(game, [model], "corpse")
    elif model.fate:
        model.fate, model.unit, model.master = "", game.new_unit().number, None
