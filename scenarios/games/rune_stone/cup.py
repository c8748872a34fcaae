"""The cup of counters."""

from collections.abc import Iterable

from scenarios.engine.table import Table

from .state import Battle


def in_play(game: Battle) -> list[int]:
    """Who takes part in this phase: everyone, or head to head the player whose turn it is."""
    return [game.active] if game.head_to_head else game.living


def fill(game: Battle, seats: Iterable[int]) -> None:
    game.cup, game.drawn = sorted(seats), []


def draw(game: Battle, table: Table, to: str) -> int:
    seat = table.dice.shuffled(game.cup)[0]
    game.cup.remove(seat)
    game.drawn.append(seat)
    if not game.head_to_head:
        table.say(f"{game.names[seat]} is drawn to {to}.", "table")
    return seat
