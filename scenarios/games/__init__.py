from scenarios.engine.scenario import AnyScenario

from .chance_encounter import ChanceEncounter
from .glymmsforge import Glymmsforge
from .lurking_horror import LurkingHorror
from .release_event.hunt import WickedHunt
from .release_event.unknown import IntoTheUnknown
from .rune_stone import RuneStone
from .spider_ball import SpiderBall

_ALL: tuple[AnyScenario, ...] = (
    SpiderBall(),
    RuneStone(),
    Glymmsforge(),
    LurkingHorror(),
    IntoTheUnknown(),
    WickedHunt(),
    ChanceEncounter(),
)
SCENARIOS = {scenario.slug: scenario for scenario in _ALL}
