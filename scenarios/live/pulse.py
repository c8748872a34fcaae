"""What the server does unasked: it plays deadlines, and keeps every screen honest."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from scenarios import announce, play

from .room import rooms, spawn
from .threads import in_thread

TICK = 0.25
HEARTBEAT = 3.0

logger = logging.getLogger(__name__)


def heartbeat() -> str:
    """Proves that the socket lives, and sets the phone's clock."""
    return f"time {play.now():.3f}"


def start() -> None:
    """Call on the server's loop. Calling again does nothing."""
    if not announce.server_loop:
        announce.server_loop = asyncio.get_running_loop()
        spawn(_run())


async def _run() -> None:
    await _survive(partial(in_thread, play.forget_connections))
    await asyncio.gather(_every(TICK, _tick), _every(HEARTBEAT, beat))


async def _tick() -> None:
    for code in await in_thread(play.overdue):
        await _survive(partial(in_thread, partial(play.ring, code)))


async def beat() -> None:
    for room in list(rooms.values()):
        for watcher in list(room.watchers):
            await watcher.send(heartbeat())
    for kind in {type(room) for room in rooms.values()}:
        open_rooms = [room for room in rooms.values() if type(room) is kind]
        revisions = await in_thread(partial(kind.revisions, [room.code for room in open_rooms]))
        for room in open_rooms:
            missed = revisions.get(room.code) != room.revision
            if missed or (room.redraw_at and room.redraw_at <= play.now()):
                room.changed.set()
            if room.watchers:
                await room.subscribe()


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await _survive(work)
        await asyncio.sleep(seconds)


async def _survive(work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except Exception:
        logger.exception("Background work failed, and will be tried again")
