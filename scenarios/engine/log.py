from typing import Literal

from .dice import Roll
from .stored import Frozen

Tone = Literal["plain", "heading", "outcome", "news", "table"]
"""An outcome stays by the prompt until the next move, as a roll does. News is also flashed on
every screen. Table lines (undo, seats) stay out of the story."""


class Line(Frozen):
    text: str
    audience: tuple[int, ...] | None = None
    """The seats that may read it before the game ends; None is everyone."""
    tone: Tone = "plain"
    turning: bool = False
    """A turning point, which the battle report tells."""
    told: str = ""
    """The report's words for it, where the line itself tells the players what to do."""
    rolls: tuple[Roll, ...] = ()
