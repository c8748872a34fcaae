"""Writing an event's prizes, for a new event or one under way."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.events import rules
from campaigns.events.changes import form_keys
from campaigns.events.kinds import title_of
from campaigns.events.rules import Draft
from campaigns.models import Event, Note
from scenarios.engine.refusals import Refusal
from scenarios.storing import writing
from scenarios.views.access import status_of, visitor_of

from .access import event_or_404, organiser_only, posted

SPARE_PRIZES = 2


@organiser_only
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, None, *_starting_point(request.GET.get("from", "")))
    name, drafts = request.POST.get("name", ""), _drafts(request.POST)
    try:
        with writing():
            event = rules.new_event()
            with posted(request, event) as change:
                if earlier := Note.objects.filter(receipt=change.receipt).first():
                    raise _Repeat(earlier.event.code)
                rules.write(change, name, drafts)
    except _Repeat as repeat:
        return redirect("desk", *repeat.args)
    except Refusal as refusal:
        return _form(request, None, name, drafts, refusal)
    return redirect("desk", event.code)


@organiser_only
@require_http_methods(["GET", "HEAD", "POST"])
def change_prizes(request: HttpRequest, code: str) -> HttpResponse:
    event = event_or_404(code)
    if request.method != "POST":
        return _form(request, event, event.name, [Draft.of(p) for p in event.prizes.all()])
    name, drafts = request.POST.get("name", ""), _drafts(request.POST)
    try:
        with posted(request, event) as change:
            if not change.is_repeat:
                rules.write(change, name, drafts)
    except Refusal as refusal:
        return _form(request, event, name, drafts, refusal)
    return redirect("desk", code)


class _Repeat(Exception):
    """The form has opened an event already, whose code this holds."""


def _starting_point(source: str) -> tuple[str, Sequence[Draft]]:
    if source == "nothing":
        return "", ()
    if not source:
        return rules.GRYMKIN_NAME, rules.GRYMKIN
    earlier = event_or_404(source.upper())
    return earlier.name, [replace(Draft.of(prize), id="") for prize in earlier.prizes.all()]


def _drafts(form: QueryDict) -> list[Draft]:
    return [
        Draft(
            name=form.get(f"name{n}", ""),
            short=form.get(f"short{n}", ""),
            games=form.get(f"games{n}", ""),
            kinds=tuple(form.getlist(f"kinds{n}")),
            must_finish=form.get(f"needs{n}") != "start",
            stock=form.get(f"stock{n}", ""),
            id=form.get(f"id{n}", ""),
        )
        for n in range(1, rules.MOST_PRIZES + 1)
        if f"name{n}" in form
    ]


def _form(
    request: HttpRequest,
    event: Event | None,
    name: str,
    drafts: Sequence[Draft],
    refusal: Refusal | None = None,
) -> HttpResponse:
    device = visitor_of(request).device
    spare = [] if refusal else [Draft()] * SPARE_PRIZES
    context = {
        "event": event,
        "organiser": True,
        "name": name,
        "drafts": [*drafts, *spare][: rules.MOST_PRIZES],
        "blank": Draft(),
        "kinds": [(kind, title_of(kind)) for kind in rules.known_kinds(event)],
        "key": form_keys(event, {device})[device] if event else secrets.token_hex(8),
        "refusal": refusal or "",
    }
    status = status_of(refusal) if refusal else 200
    return render(request, "events/prizes.html", context, status=status)
