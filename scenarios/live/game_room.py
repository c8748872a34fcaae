"""A game's room, which also tells the game who is connected."""

import asyncio
import logging
from collections.abc import Callable

from scenarios import play
from scenarios.announce import GAME, nearby
from scenarios.models import Game
from scenarios.screens.logs import Recent
from scenarios.screens.screen import Screens
from scenarios.seating.sitting import PUBLIC, Sitting, Snapshot, Visitor

from .room import Room, Viewer, Watcher, rooms, spawn
from .threads import in_thread

# A page that reloads is back before anyone is told that it left.
GRACE = 2.0

logger = logging.getLogger(__name__)


def _visitor(viewer: Viewer) -> Visitor:
    return PUBLIC if viewer.page == "watch" else viewer.visitor


class GameRoom(Room):
    subject = GAME

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._stored: Sitting | None = None
        self._recent: Recent | None = None
        nearby[code] = self._take

    @classmethod
    def revisions(cls, codes: list[str]) -> dict[str, int]:
        return dict(Game.objects.filter(code__in=codes).values_list("code", "revision"))

    def read(self, viewers: set[Viewer]) -> Callable[[Viewer], str]:
        stored, recent = self._stored, None
        if stored and self.revision < stored.game.revision == self.announced:
            sitting: Sitting = Snapshot.after(stored, play.now())
            if stored.game.revision == self.revision + 1 and not stored.lines:
                recent = self._recent
        else:
            sitting = play.look(self.code)
        present = {_visitor(viewer).device for viewer in viewers} & sitting.devices
        if came := present - set(sitting.company.online):
            play.attend(self.code, came=sorted(came))
            sitting, recent = play.look(self.code), None
        screens = Screens(sitting, recent)
        self.revision, self._recent = sitting.game.revision, screens.recent
        times = (sitting.gone_at(device) for device in sitting.devices)
        self.redraw_at = min((at for at in times if at and at > sitting.now), default=None)
        return lambda viewer: screens.draw(_visitor(viewer), viewer.address)

    def leave(self, watcher: Watcher) -> None:
        super().leave(watcher)
        if not self.watchers:
            del nearby[self.code]
        if device := _visitor(watcher.viewer).device:
            spawn(self._see_off(device))

    def _take(self, stored: Sitting) -> None:
        self._stored = stored
        self.hear_of(stored.game.revision)

    async def _see_off(self, device: str) -> None:
        await asyncio.sleep(GRACE)
        # This room may have closed meanwhile, and another opened.
        watchers = rooms[self.group].watchers if self.group in rooms else []
        if any(_visitor(watcher.viewer).device == device for watcher in watchers):
            return

        def mark_away() -> None:
            if device in play.look(self.code).company.online:
                play.attend(self.code, went=[device])

        try:
            await in_thread(mark_away)
        except Game.DoesNotExist:
            pass
        except Exception:
            logger.exception("Could not note that a device left game %s", self.code)
