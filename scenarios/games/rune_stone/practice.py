"""A short battle between three small armies, in which the bots cast, dispel and take the Stone."""

from collections.abc import Iterator
from random import Random

from scenarios.engine.scenario import Kept, Practice, Wish

from .casting import Cast, CastAgain, Casting
from .dispelling import GiveDice
from .state import Battle, Options, Profile, Roster
from .stone import ReachStone, TakeStone
from .turn import Moving

PLAYERS = 3
ARMY = Roster(
    title="A practice army",
    profiles=(
        Profile(name="Wizard", kind="hero", models=1, leadership=7, vanguard=True, craft="2"),
        Profile(name="Spearmen", kind="infantry", models=20, leadership=7, vanguard=True),
    ),
)
PRACTICE = Practice(
    PLAYERS,
    Options(turns=4),
    tuple(Kept("army", ARMY.title, ARMY.model_dump(mode="json"), seat) for seat in range(PLAYERS)),
)


def wishes(game: Battle, seat: int, chance: Random) -> Iterator[Wish]:
    step, army = game.step, game.armies[seat]
    moving = isinstance(step, Moving) and step.seat == seat
    regiments = [
        unit
        for unit in game.units_of(seat)
        if unit.where == "table" and unit.profile.kind == "infantry"
    ]
    if moving and game.turn > 1 and regiments and chance.random() < 0.5:
        yield ReachStone, {"seat": seat}
    if regiments and getattr(step, "seat", None) == seat:
        yield TakeStone, {"unit": regiments[0].id, "models": regiments[0].profile.models}
    if isinstance(step, Casting) and army.power > 1:
        yield CastAgain, {"dice": min(3, army.power)}
        yield Cast, {"name": "Fireball", "value": 6, "dice": min(3, army.power)}
    yield GiveDice, {"dice": chance.randint(0, min(2, army.dispel))}
