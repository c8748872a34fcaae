"""The six surprises, in the order of the D6."""

from .controlled import Controlled
from .drawn import Drawn
from .meltdown import Meltdown
from .surprise import Surprise
from .traitor import Traitor
from .undying import Undying
from .young import Young

SURPRISES: dict[str, Surprise] = {
    "undying": Undying(),
    "young": Young(),
    "traitor": Traitor(),
    "meltdown": Meltdown(),
    "controlled": Controlled(),
    "drawn": Drawn(),
}
