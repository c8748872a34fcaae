"""The masks: what each can do, and when it wins."""

from dataclasses import dataclass
from enum import StrEnum


class Mask(StrEnum):
    LONGFELLOW = "longfellow"
    NOBLE = "noble"
    HOLDEN = "holden"
    INVESTIGATOR = "investigator"
    GRYMKIN = "grymkin"
    GUEST = "guest"


SPECIAL = tuple(mask for mask in Mask if mask is not Mask.GUEST)


@dataclass(frozen=True)
class Card:
    mask: Mask
    title: str
    called: str
    """As it reads in a sentence."""
    wins: str
    on_phones: str
    in_person: str


CARDS = {
    card.mask: card
    for card in (
        Card(
            Mask.LONGFELLOW,
            "Lord Longfellow",
            "Lord Longfellow",
            "the Noble is killed, by any hand.",
            "In each Handshake, tap one guest. They learn who you are, and die as it ends "
            "unless the Noble made them safe.",
            "In each Handshake you may tap one guest twice on the wrist. They die as it ends, "
            "unless the Noble made them safe.",
        ),
        Card(
            Mask.NOBLE,
            "The Noble",
            "the Noble",
            "you live through round 3, or Longfellow is killed.",
            "In each Mingle, whisper to one guest. Yours is the only whisper that keeps them "
            "safe from Longfellow that round.",
            "In each Mingle you may quietly tell one other guest that they are safe. Longfellow "
            "cannot kill them that round.",
        ),
        Card(
            Mask.HOLDEN,
            "Holden",
            "Holden",
            "Longfellow is killed.",
            "Once a game, in a Discussion, shoot a guest. Yours is the only shot that kills, "
            "and it unmasks you.",
            "Once a game, in a Discussion, you may unmask and shoot a guest. They die at once, "
            "safe or not.",
        ),
        Card(
            Mask.INVESTIGATOR,
            "Strangelight Investigator",
            "the Strangelight Investigator",
            "Longfellow or the Grymkin Party Guest is killed.",
            "In each Mingle, compel one guest who has declined your offer. Only yours works: "
            "you see each other's masks.",
            "In each Mingle you may compel one guest who has declined to show masks: you both "
            "show them.",
        ),
        Card(
            Mask.GRYMKIN,
            "Grymkin Party Guest",
            "the Grymkin Party Guest",
            "the Noble is killed, even if you are dead by then.",
            "Your shot, whisper, compel and tap do nothing. Find Longfellow, cover for him, and "
            "point Holden at the Noble.",
            "You have no power but lies. Find Longfellow, cover for him, and point Holden at "
            "the Noble.",
        ),
        Card(
            Mask.GUEST,
            "Normal Party Guest",
            "a Normal Party Guest",
            "you are alive at the end.",
            "Your shot, whisper, compel and tap do nothing, but nobody can tell. Show masks, "
            "bluff, and stay out of harm's way.",
            "You have no power. Show masks, bluff, and stay out of harm's way.",
        ),
    )
}


def deck(players: int) -> list[Mask]:
    return [*SPECIAL, *[Mask.GUEST] * (players - len(SPECIAL))]
