from ..profiles import Profile, profile
from ..state import Hunt
from .hiding import Hiding

SWARM = profile("Young", "3 0 3 3 3 2 3 8 6")


class Young(Hiding):
    key = kind = "young"
    title = "It has young"
    brief = "Three swarm bases lie at a secret place. With a model within 4″ you may wake them."
    pin, called = "The young", "the young"
    rousing = "Wake them: who is within {}″?"

    def profiles(self, game: Hunt) -> list[Profile]:
        return [SWARM] * 3
