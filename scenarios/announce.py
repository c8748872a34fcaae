"""Tells a game's rooms that it changed. Announcements may arrive out of order, so they hold only
the revision, and a room always draws the newest state."""

import asyncio
from collections.abc import Callable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from .seating.sitting import Sitting

server_loop: asyncio.AbstractEventLoop | None = None
nearby: dict[str, Callable[[Sitting], None]] = {}
"""Rooms in this process, which are handed the game and need not read it again."""


def group_of(code: str) -> str:
    return f"game.{code}"


def announce(sitting: Sitting) -> None:
    code = sitting.game.code
    send = get_channel_layer().group_send
    message = {"type": "changed", "revision": sitting.game.revision}
    if not server_loop:
        async_to_sync(send)(group_of(code), message)
        return
    if hand_over := nearby.get(code):
        server_loop.call_soon_threadsafe(hand_over, sitting)
    # The in-memory layer wakes its listeners only when it is called on their own loop.
    asyncio.run_coroutine_threadsafe(send(group_of(code), message), server_loop)
