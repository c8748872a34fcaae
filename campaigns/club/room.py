from collections.abc import Callable

from scenarios import play
from scenarios.live.room import Room, Viewer

from .wall import Wall


class WallRoom(Room):
    """Drawn at each heartbeat, and never because of a move. So a move costs nothing here, the
    moment of a push tells of no secret one, and it is all the same which process played it."""

    subject = "club"

    @classmethod
    def revisions(cls, codes: list[str]) -> dict[str, int]:
        """Nothing is announced to this room, so it has nothing to miss."""
        return dict.fromkeys(codes, 0)

    def read(self, viewers: set[Viewer]) -> Callable[[Viewer], str]:
        wall = Wall()
        self.redraw_at = play.now()
        # Drawn here, in the thread: a hundred tables would hold up the server's loop.
        drawn = {address: wall.draw(address) for address in {each.address for each in viewers}}
        return lambda viewer: drawn[viewer.address]
