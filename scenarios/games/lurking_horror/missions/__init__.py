"""The six sub-missions, in the order of the D6."""

from ..twist import Twist
from .capture import Capture
from .comms import Comms
from .hunter import Hunter
from .portal import PortalReader
from .rescue import Rescue
from .vehicle import Vehicle

MISSIONS: dict[str, Twist] = {
    "comms": Comms(),
    "vehicle": Vehicle(),
    "portal": PortalReader(),
    "rescue": Rescue(),
    "hunter": Hunter(),
    "capture": Capture(),
}
