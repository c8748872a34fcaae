"""What the rules are handed beside their state: dice, the time, who acts, and the log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .dice import Dice, Throw
from .log import Line, Tone

HOST = None
"""Stands in a seat's place for the host's device, which need not hold a seat."""


@dataclass(frozen=True)
class Actor:
    seat: int | None
    name: str
    alone: bool = False
    """The device is this seat's own, so it is surely that player who acts."""


@dataclass(frozen=True)
class Moment:
    now: float
    connected: frozenset[int] = frozenset()


@dataclass
class Table:
    dice: Dice
    now: float
    connected: frozenset[int]
    actor: Actor
    lines: list[Line] = field(default_factory=list)
    revealed: set[int] = field(default_factory=set)
    sealed: bool = False

    @property
    def seat(self) -> int:
        assert self.actor.seat is not None, "This move is offered to seats only"
        return self.actor.seat

    def say(self, text: str, tone: Tone = "plain", turning: bool = False, told: str = "") -> None:
        """Tell everyone, with the dice rolled since the last line."""
        turning, rolls = turning or bool(told), self.dice.report()
        self.lines.append(Line(text=text, tone=tone, turning=turning, told=told, rolls=rolls))

    def confide(self, seats: Iterable[int], text: str, turning: bool = False) -> None:
        """Tell these seats now, and everyone when the game is over."""
        rolls = self.dice.report()
        self.lines.append(Line(text=text, audience=tuple(seats), turning=turning, rolls=rolls))

    def roll_off(self, names: Sequence[str]) -> int:
        """The seat with the highest D6. A tie for the top is rolled again."""
        throws = [Throw.of("D6", name, seat) for seat, name in enumerate(names)]
        while (totals := [roll.total for roll in self.dice.together(*throws)]).count(
            max(totals)
        ) > 1:
            self.say("The roll-off is tied: roll again.")
        return totals.index(max(totals))

    def reveal(self, seat: int) -> None:
        """This move shows a seat's secret, so undoing it needs that seat's consent."""
        self.revealed.add(seat)

    def seal(self) -> None:
        """Undo stops here."""
        self.sealed = True
