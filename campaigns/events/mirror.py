"""Keeps an event's records true to its games. A game never knows that it is in an event."""

import re
from typing import Any

from django.db.models import Exists, OuterRef
from django.urls import reverse

from campaigns.models import CheckIn, Entrant, Event, Part, Record
from scenarios import play
from scenarios.engine.fields import Option, Pick, Typed
from scenarios.engine.refusals import Refusal
from scenarios.engine.state import State
from scenarios.models import Game, Seat
from scenarios.seating.names import key_of
from scenarios.signals import KnownNames, Link

from . import roster
from .changes import Change, touch
from .eligibility import OPEN, Stage
from .kinds import title_of

FIELD, NO_EVENT = "event", "none"


def events_for(kind: str, device: str) -> list[Event]:
    """The open events that count this kind: those the device signed in to, then the newest."""
    signed_in = CheckIn.objects.filter(entrant__event=OuterRef("pk"), device=device)
    events = Event.objects.filter(is_open=True).alias(own=Exists(signed_in)).order_by("-own", "-id")
    return [event for event in events.prefetch_related("prizes") if kind in event.kinds]


def on_game_changed(game: Game, state: State | None, status_changed: bool, **_: Any) -> None:
    if game.status == Game.Status.PLAYING and not status_changed:
        return
    if game.practice:
        place(game, state, None)
        return
    record = Record.objects.filter(game=game).first()
    if record:
        was = record.stage
        if _refresh(record, game, state):
            if record.stage not in (was, Stage.CLOSED):
                news = (
                    f"{title_of(record.kind)}, {record.code}: {record.get_stage_display().lower()}."
                )
                Change(record.event).log(news)
            touch(record.event)
    elif game.revision == 1 and (events := events_for(game.scenario, game.host_id)):
        place(game, state, events[0])
    if (sequel := game.sequel) and sequel.revision == 1:
        _follow(game, record, sequel)


def on_setting_up(scenario: str, device: str, **_: Any) -> Pick | None:
    if not (events := events_for(scenario, device)):
        return None
    options = (*(Option(event.code, event.name) for event in events), Option(NO_EVENT, "No event"))
    return Pick(FIELD, "Counts towards", options, events[0].code)


def on_game_opened(game: Game, typed: Typed, **_: Any) -> None:
    if (code := typed.get(FIELD)) and not game.practice:
        events = {event.code: event for event in events_for(game.scenario, game.host_id)}
        if code != NO_EVENT and code not in events:
            raise Refusal("That event has closed. Open the table again without it.")
        place(game, None, events.get(code))


def on_naming(scenario: str, game: Game | None, device: str, **_: Any) -> KnownNames | None:
    if game:
        event = Event.objects.filter(records__game=game).first()
    else:
        event = next(iter(events_for(scenario, device)), None)
    if not event:
        return None
    own = roster.signed_in(event, device)
    seated = Part.objects.filter(
        entrant=OuterRef("pk"), record__stage__in=OPEN, record__struck=False
    )
    entrants = event.entrants.filter(merged_into=None).alias(busy=Exists(seated))
    names = entrants.order_by("busy", "-here", "key").values_list("name", flat=True)
    return KnownNames(roster.person_of(own).name if own else "", tuple(names))


def place(game: Game, state: State | None, event: Event | None) -> None:
    """Make this the game's one event."""
    if event and game.practice:
        raise Refusal(f"{game.code} is a practice game, which counts for nothing.")
    if record := Record.objects.filter(game=game).first():
        if record.event == event:
            return
        record.delete()
        touch(record.event)
    if event:
        record = Record(event=event, game=game, code=game.code, kind=game.scenario)
        _refresh(record, game, state)
        touch(event)


def _follow(game: Game, record: Record | None, sequel: Game) -> None:
    """Playing again stays in the same event, or out of one that the group had stayed out of."""
    placed = Record.objects.filter(game=sequel).first()
    if not placed or (record and not record.event.is_open):
        return
    if record:
        place(sequel, state_of(sequel), record.event)
    elif placed.event.created_at < game.created_at:
        place(sequel, None, None)


def _refresh(record: Record, game: Game, state: State | None) -> bool:
    """Whether anything changed. An ordinary move changes nothing, so no screen tells of it."""
    stage = _stage(game, state)
    headline = state.result.headline if state and state.result else ""
    seats_may_differ = record.stage in ("", Stage.LOBBY)
    if changed := (record.stage, record.headline) != (stage, headline):
        record.stage, record.headline = stage, headline
        record.save(update_fields=["stage", "headline"] if record.pk else None)
    return (seats_may_differ and _reseat(record, game)) or changed


def _stage(game: Game, state: State | None) -> str:
    if state is None:
        return Stage.CLOSED if game.status == Game.Status.OVER else Stage.LOBBY
    if not state.result:
        return Stage.PLAYING
    return Stage.FINISHED if state.result.standings else Stage.UNFINISHED


def _reseat(record: Record, game: Game) -> bool:
    seats = {seat.pk: seat for seat in Seat.objects.filter(game=game)}
    known = set(record.parts.values_list("seat", flat=True))
    if known == set(seats):
        return False
    record.parts.exclude(seat__in=seats).delete()
    for seat in (seat for pk, seat in seats.items() if pk not in known):
        entrant = _match(record.event, seat)
        record.parts.create(name=seat.name, entrant=entrant, seat=seat.pk, device=seat.device_id)
        roster.arrive([entrant] if entrant else [])
    return True


def _match(event: Event, seat: Seat) -> Entrant | None:
    """Never a guess: a wrong match would hand somebody else the prize."""
    key, own = key_of(seat.name), roster.signed_in(event, seat.device_id)
    named = roster.called(event, seat.name)
    # "Ann", on the phone that Ann Lee signed in with, unless plain Ann is somebody too.
    if own and not named and set(key.split()) <= set(own.key.split()):
        return own
    # "Ann Lee", on the phone of Ann Lee 2.
    if own and re.fullmatch(rf"{re.escape(key)} \d+", own.key):
        return own
    if named:
        return named
    earlier = Part.objects.filter(record__event=event, device=seat.device_id, name=seat.name)
    settled = earlier.exclude(entrant=None).last()
    return settled.entrant if settled else None


def state_of(game: Game) -> State | None:
    referee = play.look(game.code).referee
    return referee.state if referee else None


def on_afterwards(game: Game, **_: Any) -> Link | None:
    event = Event.objects.filter(records__game=game, is_open=True).first()
    return Link("Your prizes", reverse("event", args=[event.code])) if event else None
