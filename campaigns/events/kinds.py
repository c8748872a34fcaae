"""The kinds of game that an event counts. They are stored as slugs, which may outlive a game."""

from scenarios.games import SCENARIOS

ANY_NUMBER = range(1, 13)


def title_of(kind: str) -> str:
    return SCENARIOS[kind].title if kind in SCENARIOS else kind.replace("-", " ").capitalize()


def players_of(kind: str) -> range:
    return SCENARIOS[kind].players if kind in SCENARIOS else ANY_NUMBER
