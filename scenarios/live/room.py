"""A game's one listener in this process. It draws each screen, and sends those that changed."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from channels.layers import get_channel_layer

from scenarios import play
from scenarios.announce import group_of
from scenarios.models import Game
from scenarios.screens.screen import Screens, with_token
from scenarios.seating.sitting import Visitor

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
    revision: int | None = None
    redraw_at: float | None = None
    """When the passing of time alone will change a screen."""
    channel: str = ""
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    tasks: list[asyncio.Task[None]] = field(default_factory=list)

    @classmethod
    def enter(cls, code: str, watcher: Watcher) -> "Room":
        if code not in rooms:
            room = rooms[code] = cls(code)
            room.tasks = [spawn(room._listen()), spawn(room._keep_drawing())]
        rooms[code].watchers.append(watcher)
        rooms[code].changed.set()
        return rooms[code]

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        if not self.watchers:
            del rooms[self.code]
            for task in self.tasks:
                task.cancel()
        if watcher.visitor.device:
            spawn(_see_off(self.code, watcher.visitor.device))

    async def subscribe(self) -> None:
        """Layers forget a subscriber after a time, so this is repeated."""
        if self.channel:
            await get_channel_layer().group_add(group_of(self.code), self.channel)

    async def _listen(self) -> None:
        layer = get_channel_layer()
        self.channel = await layer.new_channel()
        try:
            await self.subscribe()
            while True:
                await layer.receive(self.channel)
                self.changed.set()
        finally:
            await layer.group_discard(group_of(self.code), self.channel)

    async def _keep_drawing(self) -> None:
        # One drawing at a time, always of the newest state: a screen cannot go back in time.
        while await self.changed.wait():
            self.changed.clear()
            watchers = list(self.watchers)
            try:
                screens = await in_thread(partial(self._draw, watchers))
                for watcher, screen in zip(watchers, screens, strict=True):
                    if screen != watcher.shown and watcher in self.watchers:
                        watcher.shown = screen
                        await watcher.send(with_token(screen, watcher.token))
            except Game.DoesNotExist:
                for watcher in watchers:
                    await watcher.close(GONE)
            except Exception:
                logger.exception(
                    "Could not draw game %s; the next heartbeat tries again", self.code
                )
                self.revision = None

    def _draw(self, watchers: list[Watcher]) -> list[str]:
        sitting = play.look(self.code)
        present = {watcher.visitor.device for watcher in watchers} & sitting.devices
        if came := present - set(sitting.company.online):
            play.attend(self.code, came=sorted(came))
            sitting = play.look(self.code)
        self.revision = sitting.game.revision
        times = (sitting.gone_at(device) for device in sitting.devices)
        self.redraw_at = min((at for at in times if at and at > sitting.now), default=None)
        screens = Screens(sitting)
        viewers = [(watcher.visitor, watcher.address) for watcher in watchers]
        drawn = {viewer: screens.draw(*viewer) for viewer in set(viewers)}
        return [drawn[viewer] for viewer in viewers]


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
