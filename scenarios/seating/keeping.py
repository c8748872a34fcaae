"""What a scenario keeps from one game for the next."""

from collections.abc import Iterable, Iterator
from typing import cast

from django.db.models import Q

from scenarios.engine.scenario import Kept
from scenarios.models import Keepsake
from scenarios.signals import game_starting
from scenarios.storing import lock_club

from .sitting import Sitting


def brought(sitting: Sitting) -> Iterator[Kept]:
    """Most recently kept first."""
    if sitting.game.practice:
        yield from sitting.rules.practice().kept
        return
    game, seats = sitting.game, {seat.player_id: seat.number for seat in sitting.seats}
    theirs = Q(player=None) | Q(player__in=seats)
    for row in Keepsake.objects.filter(theirs, scenario=game.scenario).order_by("-kept_at"):
        yield Kept(row.kind, row.name, row.data, seats[row.player_id] if row.player_id else None)
    for _, more in game_starting.send(type(game), game=game, seats=sitting.seats):
        yield from cast(Iterable[Kept], more or ())


def kept(sitting: Sitting) -> list[Kept]:
    referee = None if sitting.game.practice else sitting.referee
    return list(sitting.rules.keeps(referee.state)) if referee else []


def store_changes(sitting: Sitting, before: list[Kept]) -> None:
    """Only what this move changed, so that an old game never overwrites a newer one's."""
    for thing in kept(sitting):
        if thing not in before:
            lock_club()
            Keepsake.objects.update_or_create(
                scenario=sitting.game.scenario,
                kind=thing.kind,
                name=thing.name,
                player=None if thing.seat is None else sitting.seats[thing.seat].player,
                defaults={"data": thing.data},
            )
