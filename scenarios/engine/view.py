"""What one viewer may know. Everything here is hashable, so equal parts are drawn once."""

from collections.abc import Hashable
from typing import NamedTuple

from .clock import Clock


class StepBar(NamedTuple):
    names: tuple[str, ...]
    current: str


class View(NamedTuple):
    where: str = ""
    bar: StepBar | None = None
    clock: Clock | None = None
    cue: str = ""
    """Screens sound and buzz when this changes."""
    board: Hashable = None
    """For the game's own `board.html`."""
    recap: Hashable = None
    """For its `recap.html`, which is put first when the game is picked up again."""
    secret: Hashable = None
    """For its `secret.html`, which shows only while it is held down."""
