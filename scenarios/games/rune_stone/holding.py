"""Who held the Stone in each turn, for the battle report."""

from typing import NamedTuple

from .state import Battle


class Row(NamedTuple):
    name: str
    colour: str
    held: tuple[bool, ...]


def timeline(game: Battle) -> tuple[Row, ...] | None:
    handovers = game.handovers or [(game.turn, game.holding)]
    if all(seat is None for _, seat in handovers):
        return None
    turns, holding = [], None
    for turn in range(1, game.turn + 1):
        takers = [seat for when, seat in handovers if when == turn]
        turns.append({holding, *takers})
        holding = takers[-1] if takers else holding
    return tuple(
        Row(game.names[seat], army.colour, tuple(seat in holders for holders in turns))
        for seat, army in enumerate(game.armies)
    )
