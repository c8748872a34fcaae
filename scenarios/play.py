"""The one way that a game is changed: lock it, check, apply, store, and only then announce."""

import hashlib
import json
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.utils import timezone

from .announce import announce_game
from .engine.fields import Typed
from .engine.refusals import Refusal
from .engine.scenario import AnyScenario
from .engine.stored import Frozen
from .models import Game, LogLine, Move, Seat
from .seating import lobby, turns
from .seating.sitting import CountedRefusal, Sitting, Snapshot, Visitor
from .signals import game_changed


def now() -> float:
    return time.time()


def look(code: str) -> Sitting:
    """A game to read. Raises Game.DoesNotExist."""
    return Snapshot.of(Game.objects.get(code=code), now())


def open_game(
    scenario: AnyScenario, options: Frozen, device: str, names: Sequence[str] = ()
) -> Game:
    with transaction.atomic():
        sitting = Sitting.new(scenario, options.model_dump(mode="json"), device, now())
        for name in names:
            lobby.seat_player(sitting, name, device)
        _store(sitting)
    return sitting.game


def join(code: str, device: str, name: str, another: bool = False) -> Seat:
    with _changing(code) as sitting:
        return lobby.join(sitting, name, device, another)


def move(code: str, visitor: Visitor, typed: Typed) -> None:
    """Play a posted form, or raise a Refusal. The same form sent again is accepted and ignored."""
    receipt = _receipt(visitor, typed)
    refusal: Refusal | None = None
    with _changing(code) as sitting:
        try:
            turns.take(sitting, visitor, typed, receipt)
        except CountedRefusal as counted:
            refusal = counted
    if refusal:
        raise refusal


def attend(code: str, came: Collection[str] = (), went: Collection[str] = ()) -> None:
    with _changing(code, deadlines_first=False) as sitting:
        sitting.attend(came, went)


def forget_connections() -> None:
    """No socket outlives the server."""
    for code in Game.objects.filter(attended=True).values_list("code", flat=True):
        with _changing(code, deadlines_first=False) as sitting:
            sitting.attend(went=list(sitting.company.online))


def overdue() -> list[str]:
    return list(Game.objects.filter(deadline__lte=now()).values_list("code", flat=True))


def ring(code: str) -> None:
    with _changing(code):
        pass


@contextmanager
def _changing(code: str, deadlines_first: bool = True) -> Iterator[Sitting]:
    with transaction.atomic():
        sitting = Sitting.of(Game.objects.select_for_update().get(code=code), now())
        if deadlines_first:
            sitting.ring()
        yield sitting
        _store(sitting)


def _receipt(visitor: Visitor, typed: Typed) -> str:
    form = sorted(item for item in typed.items() if item[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(json.dumps([visitor.device, form]).encode()).hexdigest()[:32]


def _store(sitting: Sitting) -> None:
    game, referee = sitting.game, sitting.referee
    if sitting.sequel:
        _store(sitting.sequel)
        game.sequel = sitting.sequel.game
    if referee:
        game.status = Game.Status.OVER if referee.state.result else Game.Status.PLAYING
        game.saved, game.deadline = referee.save.model_dump_json(), referee.deadline
    game.ended_at = (game.ended_at or timezone.now()) if sitting.over else None
    game.company = sitting.company.model_dump_json(exclude_defaults=True)
    game.attended = bool(sitting.company.online)
    game.revision += 1
    if changed := sitting.changed_fields():
        game.save(update_fields=changed)
    _store_history(sitting)
    state = referee.state if referee else None
    game_changed.send(Game, game=game, state=state, status_changed="status" in changed)
    transaction.on_commit(partial(announce_game, sitting), robust=True)


def _store_history(sitting: Sitting) -> None:
    game = sitting.game
    for row in sitting.moves:
        row.save(force_insert=True)
    if sitting.undone:
        LogLine.objects.filter(game=game, move_number__in=sitting.undone).update(undone=True)
    if sitting.lines:
        LogLine.objects.bulk_create(sitting.lines)
    out_of_reach = sitting.out_of_reach()
    # Also while there is nothing to drop yet, so that a move costs the same early and late.
    if out_of_reach or any(row.before for row in sitting.moves):
        Move.objects.filter(game=game, number__in=[0, *out_of_reach]).update(before="")
