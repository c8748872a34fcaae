from .events import CheckIn, Entrant, Event, Gift, Note, Part, Prize, Record
from .runs import Adventurer, Campaign, Hero

__all__ = [
    "Adventurer",
    "Campaign",
    "CheckIn",
    "Entrant",
    "Event",
    "Gift",
    "Hero",
    "Note",
    "Part",
    "Prize",
    "Record",
]
