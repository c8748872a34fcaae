from scenarios.engine.scenario import AnyScenario

from .chance_encounter import ChanceEncounter
from .glymmsforge import Glymmsforge
from .spider_ball import SpiderBall

_ALL: tuple[AnyScenario, ...] = (
    SpiderBall(),
    Glymmsforge(),
    ChanceEncounter(),
)
SCENARIOS = {scenario.slug: scenario for scenario in _ALL}
