"""Tells a game's rooms that it changed. The message holds nothing: rooms read the newest state."""

import asyncio

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

server_loop: asyncio.AbstractEventLoop | None = None


def group_of(code: str) -> str:
    return f"game.{code}"


def announce(code: str) -> None:
    send, message = get_channel_layer().group_send, {"type": "changed"}
    if server_loop:
        # The in-memory layer wakes its listeners only when it is called on their own loop.
        asyncio.run_coroutine_threadsafe(send(group_of(code), message), server_loop)
    else:
        async_to_sync(send)(group_of(code), message)
