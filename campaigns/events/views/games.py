"""An event's games: the list, a paper game's slip, and putting one right."""

import re

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.events import records, roster
from campaigns.events.eligibility import Stage
from campaigns.events.kinds import players_of, title_of
from campaigns.events.ledger import Ledger
from campaigns.events.moves import name_in, row_of
from campaigns.models import Entrant, Event, Record
from scenarios.engine.refusals import Refusal
from scenarios.models import Game
from scenarios.views.access import visitor_of

from .access import event_or_404, organiser_only, page, posted

GAMES_A_PAGE, OUTSIDE = 60, 12
MOST_NAMED = 50


@organiser_only
@require_safe
def games(request: HttpRequest, code: str) -> HttpResponse:
    event = event_or_404(code)
    played = [game for game in reversed(Ledger(event).games.values()) if game.names]
    outside = (
        Game.objects.filter(scenario__in=event.kinds, record=None, seats__number=0, practice=False)
        .only("code", "scenario", "created_at")
        .prefetch_related("seats")
        .order_by("-id")
    )
    shown = Paginator(played, GAMES_A_PAGE).get_page(request.GET.get("page"))
    return page(request, event, "games", games=shown, outside=outside[:OUTSIDE])


@organiser_only
@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    event = event_or_404(code)
    ledger = Ledger(event)
    if pk not in ledger.games:
        raise Http404("This event has no such game.")
    record, refusal = event.records.get(pk=pk), None
    if record.code:
        parts = record.parts.select_related("entrant")
        return page(
            request, event, "game", game=ledger.games[pk], parts=parts, people=ledger.people
        )
    if request.method == "POST":
        try:
            with posted(request, event) as change:
                if not change.is_repeat:
                    record.refresh_from_db()
                    records.record_paper(change, _slip(request, event), record)
            return redirect("event-games", code)
        except Refusal as refused:
            refusal = refused
    return _slip_page(request, ledger, refusal, record=record)


@organiser_only
@require_http_methods(["GET", "HEAD", "POST"])
def record_game(request: HttpRequest, code: str) -> HttpResponse:
    event, refusal = event_or_404(code), None
    if request.method == "POST":
        try:
            with posted(request, event) as change:
                if not change.is_repeat:
                    records.record_paper(change, _slip(request, event))
            return redirect("desk", code)
        except Refusal as refused:
            refusal = refused
    return _slip_page(request, Ledger(event), refusal)


@require_http_methods(["GET", "HEAD", "POST"])
def send_in(request: HttpRequest, code: str) -> HttpResponse:
    event, refusal = event_or_404(code), None
    if not (sender := roster.signed_in(event, visitor_of(request).device)):
        return redirect(event)
    if request.method == "POST":
        try:
            with posted(request, event) as change:
                if not change.is_repeat:
                    records.send_in(change, _slip(request, event), sender)
            return redirect(event)
        except Refusal as refused:
            refusal = refused
    return _slip_page(request, Ledger(event), refusal, sender=sender)


def _slip(request: HttpRequest, event: Event) -> records.Slip:
    picked = request.POST.getlist("player")
    others = [name for name in re.split(r"[\r\n]+", request.POST.get("others", "")) if name.strip()]
    if len(picked) + len(others) > MOST_NAMED:
        raise Refusal("That is more players than any game takes.")
    return records.Slip(
        kind=request.POST.get("kind", ""),
        finished=request.POST.get("stage") != Stage.UNFINISHED,
        entrants=[row_of(event.entrants.all(), pk) for pk in picked],
        others=[name_in({"name": name}) for name in others],
    )


def _slip_page(
    request: HttpRequest,
    ledger: Ledger,
    refusal: Refusal | None,
    record: Record | None = None,
    sender: Entrant | None = None,
) -> HttpResponse:
    form, event = request.POST, ledger.event
    kind, stage, others = form.get("kind", ""), form.get("stage", ""), form.get("others", "")
    picked = set(form.getlist("player"))
    if record and not form:
        kind, stage = record.kind, record.stage
        picked = {str(person.id) for person in ledger.people if record.pk in person.games}
        others = "\n".join(record.parts.filter(entrant=None).values_list("name", flat=True))
    me = ledger.by_entry.get(sender.pk) if sender else None
    people = [person for person in ledger.people if person is not me]
    people.sort(key=lambda person: (str(person.id) not in picked, not person.here))
    return page(
        request,
        event,
        "slip",
        refusal,
        kinds=[(slug, title_of(slug), players_of(slug)) for slug in event.kinds],
        kind=kind,
        finished=stage != Stage.UNFINISHED,
        people=people,
        picked=picked,
        others=others,
        game=ledger.games.get(record.pk) if record else None,
        me=me,
    )
