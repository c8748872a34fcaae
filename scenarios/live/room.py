"""A subject's sockets in this process. A room draws each screen, and sends those that changed."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, NamedTuple

from django.core.exceptions import ObjectDoesNotExist
from django.db import InterfaceError, OperationalError

from scenarios import play
from scenarios.announce import group_of
from scenarios.engine.save import UnreadableSave
from scenarios.screens.screen import with_token
from scenarios.seating.sitting import Sitting, Visitor

from .threads import in_thread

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


class Viewer(NamedTuple):
    visitor: Visitor
    address: str
    page: str
    """The socket's query string: which of the subject's screens it wants."""


@dataclass(eq=False)
class Watcher:
    viewer: Viewer
    token: str
    send: Callable[[str], Awaitable[None]]
    close: Callable[[int], Awaitable[None]]
    shown: str = ""


class Room(ABC):
    subject: ClassVar[str]

    def __init__(self, code: str) -> None:
        self.code, self.group = code, group_of(self.subject, code)
        self.watchers: list[Watcher] = []
        self.revision = self.announced = 0
        self.redraw_at: float | None = None
        """When the passing of time alone will change a screen."""
        self.changed = asyncio.Event()
        self._drawing = spawn(self._keep_drawing())

    @abstractmethod
    def read(self, viewers: set[Viewer]) -> Callable[[Viewer], str]:
        """Read the subject and set `revision`, in a thread. What it returns needs no database."""

    def read_at_once(self, viewers: set[Viewer]) -> Callable[[Viewer], str] | None:
        """As `read`, but on the loop, if the room has all that it needs without the database."""
        return None

    @classmethod
    @abstractmethod
    def revisions(cls, codes: list[str]) -> dict[str, int]:
        """One query, with which the heartbeat catches lost announcements."""

    @classmethod
    def enter(cls, code: str, watcher: Watcher) -> "Room":
        group = group_of(cls.subject, code)
        room = rooms[group] = rooms.get(group) or cls(code)
        room.watchers.append(watcher)
        room.changed.set()
        return room

    def leave(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        if not self.watchers:
            del rooms[self.group]
            self._drawing.cancel()

    def hear_of(self, revision: int, stored: Sitting | None = None) -> None:
        if revision > max(self.announced, self.revision):
            self.announced = revision
            self.changed.set()

    async def send_to_all(self, frame: str) -> None:
        for watcher in list(self.watchers):
            await watcher.send(frame)

    async def _keep_drawing(self) -> None:
        # One drawing at a time, always of the newest state: a screen cannot go back in time.
        while await self.changed.wait():
            self.changed.clear()
            try:
                await self._draw(list(self.watchers))
            except (ObjectDoesNotExist, UnreadableSave):
                # Each page reloads, and is told why.
                for watcher in list(self.watchers):
                    await watcher.close(GONE)
            except (OperationalError, InterfaceError) as error:
                logger.warning("Could not read %s: %s", self.group, error)
                self.redraw_at = play.now()
            except Exception:
                logger.exception("Could not draw %s; the next heartbeat tries again", self.group)
                self.redraw_at = play.now()

    async def _draw(self, watchers: list[Watcher]) -> None:
        self.redraw_at, self.announced = None, 0
        viewers = {watcher.viewer for watcher in watchers}
        draw = self.read_at_once(viewers) or await in_thread(partial(self.read, viewers))
        drawn: dict[Viewer, str] = {}
        for watcher in watchers:
            screen = drawn[watcher.viewer] = drawn.get(watcher.viewer) or draw(watcher.viewer)
            if screen != watcher.shown and watcher in self.watchers:
                watcher.shown = screen
                await watcher.send(with_token(screen, watcher.token))
