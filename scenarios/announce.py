"""Tells rooms that their subject changed. Announcements may arrive out of order, so they hold only
the revision, and a room always draws the newest state."""

import asyncio
from collections.abc import Callable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from .seating.sitting import Sitting

GAME = "game"

server_loop: asyncio.AbstractEventLoop | None = None
nearby: dict[str, Callable[[Sitting], None]] = {}
"""Games' rooms in this process, which are handed the game and need not read it again."""


def group_of(subject: str, code: str) -> str:
    return f"{subject}.{code}"


def announce(subject: str, code: str, revision: int) -> None:
    """Call once the change is committed."""
    send, message = get_channel_layer().group_send, {"type": "changed", "revision": revision}
    if server_loop:
        # The in-memory layer wakes its listeners only when it is called on their own loop.
        asyncio.run_coroutine_threadsafe(send(group_of(subject, code), message), server_loop)
    else:
        async_to_sync(send)(group_of(subject, code), message)


def announce_game(sitting: Sitting) -> None:
    game = sitting.game
    if server_loop and (hand_over := nearby.get(game.code)):
        server_loop.call_soon_threadsafe(hand_over, sitting)
    announce(GAME, game.code, game.revision)
