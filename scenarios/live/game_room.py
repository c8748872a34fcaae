"""A game's room, which also tells the game who is connected."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from django.db import DatabaseError, InterfaceError

from scenarios import play
from scenarios.announce import GAME, PROCESS
from scenarios.engine.save import UnreadableSave
from scenarios.models import Game
from scenarios.screens import logs
from scenarios.screens.screen import Screens
from scenarios.seating.sitting import PUBLIC, Sitting, Snapshot, Visitor

from .room import Room, Viewer, Watcher, rooms, spawn
from .threads import in_thread

# A page that reloads is back before anyone is told that it left.
GRACE = 2.0


def _visitor(viewer: Viewer) -> Visitor:
    return PUBLIC if viewer.page == "watch" else viewer.visitor


def _arrivals(sitting: Sitting, viewers: set[Viewer]) -> list[str]:
    present = {_visitor(viewer).device for viewer in viewers} & sitting.devices
    return sorted(present.difference(sitting.company.sockets.get(PROCESS, ())))


class GameRoom(Room):
    subject = GAME

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._stored: Sitting | None = None
        self._tail: logs.Tail | None = None
        """The end of the log at exactly `revision`, if that is known."""

    @classmethod
    def revisions(cls, codes: list[str]) -> dict[str, int]:
        return dict(Game.objects.filter(code__in=codes).values_list("code", "revision"))

    def hear_of(self, revision: int, stored: Sitting | None = None) -> None:
        if revision > max(self.announced, self.revision):
            self._stored = stored
        super().hear_of(revision)

    def read_at_once(self, viewers: set[Viewer]) -> Callable[[Viewer], str] | None:
        stored, self._stored = self._stored, None
        if not stored or self._tail is None or stored.game.revision != self.revision + 1:
            return None
        if stored.over or stored.undone or stored.game.sequel_id or _arrivals(stored, viewers):
            return None
        self._tail = logs.extended(self._tail, stored.lines)
        return self._screens(Snapshot.after(stored, play.now()), self._tail)

    def read(self, viewers: set[Viewer]) -> Callable[[Viewer], str]:
        self._tail = None
        sitting, unnoted = play.look(self.code), False
        if came := _arrivals(sitting, viewers):
            try:
                play.attend(self.code, came=came, process=PROCESS)
                sitting = play.look(self.code)
            except play.Unavailable:
                unnoted = True
        tail = logs.tail(sitting.game)
        draw = self._screens(sitting, tail)
        if self.revisions([self.code]) == {self.code: self.revision}:
            self._tail = tail
        if unnoted:
            self.redraw_at = sitting.now
        return draw

    def _screens(self, sitting: Sitting, tail: logs.Tail) -> Callable[[Viewer], str]:
        screens = Screens(sitting, logs.recent_in(tail))
        self.revision = sitting.game.revision
        times = (sitting.gone_at(device) for device in sitting.devices)
        self.redraw_at = min((at for at in times if at and at > sitting.now), default=None)
        return lambda viewer: screens.draw(_visitor(viewer), viewer.address)

    def leave(self, watcher: Watcher) -> None:
        super().leave(watcher)
        if device := _visitor(watcher.viewer).device:
            spawn(self._see_off(device))

    async def _see_off(self, device: str) -> None:
        def mark_away() -> None:
            with suppress(Game.DoesNotExist, UnreadableSave):
                if device in play.look(self.code).company.sockets.get(PROCESS, ()):
                    play.attend(self.code, went=[device], process=PROCESS)

        while True:
            await asyncio.sleep(GRACE)
            # This room may have closed meanwhile, and another opened.
            watchers = rooms[self.group].watchers if self.group in rooms else []
            if any(_visitor(watcher.viewer).device == device for watcher in watchers):
                return
            with suppress(play.Unavailable, DatabaseError, InterfaceError):
                await in_thread(mark_away)
                return
