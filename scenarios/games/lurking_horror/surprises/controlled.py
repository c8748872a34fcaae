from ..profiles import PISTOL, Profile, profile
from ..state import Hunt
from .hiding import Hiding
from .surprise import plot_of

MOST_POINTS = 40
CONTROLLER = profile(
    "Controller", "4 4 3 3 2 4 2 8 4", MOST_POINTS, gun=PISTOL, abilities=("power",)
)


class Controlled(Hiding):
    key, kind = "controlled", "controller"
    title = "It is controlled"
    brief = "Its controller hides at a secret place, and comes out when a unit ends a turn near it."
    pin, called = "The controller", "the controller"
    rousing = "Who finished a turn within {}″?"

    def profiles(self, game: Hunt) -> list[Profile]:
        return [CONTROLLER.but(i=plot_of(game).initiative)]
