"""A game's one listener in this process. It draws each screen, and sends those that changed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from channels.layers import get_channel_layer

from scenarios import play
from scenarios.announce import group_of, nearby
from scenarios.models import Game
from scenarios.screens.screen import Screens, with_token
from scenarios.seating.sitting import Sitting, Snapshot, Visitor

from .threads import in_thread

# A page that reloads is back before anyone is told that it left.
GRACE = 2.0
GONE = 4404
"""The one close code that tells a screen not to reconnect."""

logger = logging.getLogger(__name__)
rooms: dict[str, "Room"] = {}
_tasks: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    # The loop holds a task only weakly.
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


@dataclass(eq=False)
class Watcher:
    visitor: Visitor
    address: str
    token: str
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    shown: str = ""


@dataclass
class Room:
    code: str
    watchers: list[Watcher] = field(default_factory=list)
    revision: int = 0
    announced: int = 0
    stored: Sitting | None = None
    redraw_at: float | None = None
    """When the passing of time alone will change a screen."""
    channel: str = ""
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    tasks: list[asyncio.Task[None]] = field(default_factory=list)

    @classmethod
    def enter(cls, code: str, watcher: Watcher) -> "Room":
        if code not in rooms:
            room = rooms[code] = cls(code)
            nearby[code] = room._take
            room.tasks = [spawn(room._listen()), spawn(room._keep_drawing())]
        rooms[code].watchers.append(watcher)
        rooms[code].changed.set()
        return rooms[code]

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        if not self.watchers:
            del rooms[self.code], nearby[self.code]
            for task in self.tasks:
                task.cancel()
        if watcher.visitor.device:
            spawn(_see_off(self.code, watcher.visitor.device))

    async def subscribe(self) -> None:
        """Layers forget a subscriber after a time, so this is repeated."""
        if self.channel:
            await get_channel_layer().group_add(group_of(self.code), self.channel)

    def _take(self, stored: Sitting) -> None:
        if stored.game.revision > max(self.announced, self.revision):
            self.stored, self.announced = stored, stored.game.revision
            self.changed.set()

    async def _listen(self) -> None:
        layer = get_channel_layer()
        self.channel = await layer.new_channel()
        try:
            await self.subscribe()
            while True:
                revision = (await layer.receive(self.channel))["revision"]
                if revision > max(self.announced, self.revision):
                    self.stored, self.announced = None, revision
                    self.changed.set()
        finally:
            await layer.group_discard(group_of(self.code), self.channel)

    async def _keep_drawing(self) -> None:
        # One drawing at a time, always of the newest state: a screen cannot go back in time.
        while await self.changed.wait():
            self.changed.clear()
            try:
                await self._draw(list(self.watchers))
            except Game.DoesNotExist:
                for watcher in list(self.watchers):
                    await watcher.close(GONE)
            except Exception:
                logger.exception("Could not draw %s; the next heartbeat tries again", self.code)
                self.redraw_at = play.now()

    async def _draw(self, watchers: list[Watcher]) -> None:
        stored, self.stored = self.stored, None
        present = {watcher.visitor.device for watcher in watchers}
        screens = await in_thread(partial(self._read, stored, present))
        drawn: dict[tuple[Visitor, str], str] = {}
        for watcher in watchers:
            viewer = watcher.visitor, watcher.address
            screen = drawn[viewer] = drawn.get(viewer) or screens.draw(*viewer)
            if screen != watcher.shown and watcher in self.watchers:
                watcher.shown = screen
                await watcher.send(with_token(screen, watcher.token))

    def _read(self, stored: Sitting | None, present: set[str]) -> Screens:
        if stored and stored.game.revision > self.revision:
            sitting: Sitting = Snapshot.after(stored, play.now())
        else:
            sitting = play.look(self.code)
        if came := (present & sitting.devices) - set(sitting.company.online):
            play.attend(self.code, came=sorted(came))
            sitting = play.look(self.code)
        self.revision = sitting.game.revision
        times = (sitting.gone_at(device) for device in sitting.devices)
        self.redraw_at = min((at for at in times if at and at > sitting.now), default=None)
        return Screens(sitting)


async def _see_off(code: str, device: str) -> None:
    await asyncio.sleep(GRACE)
    if code in rooms and any(w.visitor.device == device for w in rooms[code].watchers):
        return

    def mark_away() -> None:
        if device in play.look(code).company.online:
            play.attend(code, went=[device])

    try:
        await in_thread(mark_away)
    except Game.DoesNotExist:
        pass
    except Exception:
        logger.exception("Could not note that a device left game %s", code)
