"""How a bot spends the evening. It acts only on what its own guest has seen."""

from collections.abc import Iterator
from random import Random

from scenarios.engine.scenario import Wish

from .discussion import Discussion, Shoot
from .handshake import Tap
from .masks import Mask
from .mingle import Ask, Compel, Decline, Show, Whisper
from .stage import Hurry, Stage
from .state import ROUNDS, Ball

PLAYER = 0
SHY = (Mask.LONGFELLOW, Mask.GRYMKIN, Mask.NOBLE)


def wishes(ball: Ball, seat: int, chance: Random) -> Iterator[Wish]:
    stage, me, this = ball.step, ball.guests[seat], ball.round
    if not isinstance(stage, Stage) or not ball.alive(seat):
        return
    others = ball.others(seat)
    known = {ball.guests[other].mask: other for other in me.seen if other in others}
    strangers = [other for other in others if other not in me.seen] or others
    yield (Decline if chance.random() < (0.8 if me.mask in SHY else 0.2) else Show), {}
    if not any(seat == asker for asker, _ in (*this.asked, *this.declined, *this.shown)):
        # The player is asked more often than chance would have it, or would see little.
        wanted = PLAYER if PLAYER in strangers and chance.random() < 0.25 else None
        yield Ask, {"guest": chance.choice(strangers) if wanted is None else wanted}
    if me.mask is Mask.INVESTIGATOR:
        yield Compel, {}
    if me.mask is Mask.NOBLE or seat % 3 == this.number % 3:
        yield Whisper, {}
    if me.mask is Mask.HOLDEN and isinstance(stage, Discussion):
        if Mask.LONGFELLOW in known:
            yield Shoot, {"guest": known[Mask.LONGFELLOW]}
        elif this.number == ROUNDS:
            yield Shoot, {"guest": chance.choice(strangers)}
    if me.mask is Mask.LONGFELLOW:
        # The player lives through the first round.
        suspects = [known[Mask.NOBLE]] if Mask.NOBLE in known else strangers
        prey = [other for other in suspects if other != PLAYER or this.number > 1]
        yield Tap, {"guest": chance.choice(prey or [o for o in others if o != PLAYER] or others)}
    if PLAYER in stage.hurrying or not ball.alive(PLAYER):
        yield Hurry, {}
