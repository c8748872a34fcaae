"""Opening a table, and joining one."""

from dataclasses import replace
from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from markupsafe import Markup

from scenarios import codes, play, signals
from scenarios.engine.fields import Field, Text, read_all
from scenarios.engine.refusals import Refusal
from scenarios.engine.scenario import AnyScenario
from scenarios.models import Device, Game, Seat
from scenarios.screens.forms import filled
from scenarios.screens.parts import part
from scenarios.screens.screen import forms_for, with_token
from scenarios.seating.lobby import NameTaken
from scenarios.seating.names import NAME, key_of
from scenarios.seating.sitting import Sitting
from scenarios.storing import writing

from .access import (
    is_guest,
    no_game,
    scenario_or_404,
    sitting_or_404,
    status_of,
    typed_in,
    visitor_of,
)

# A bigger group is quicker to seat in the lobby, where phones join too.
MOST_NAMES_AT_SET_UP = 4
MOST_NAMES_TO_TAP = 12


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, slug: str) -> HttpResponse:
    rules, typed, refusal = scenario_or_404(slug), None, None
    device = visitor_of(request).device
    if request.method == "POST":
        typed = typed_in(request)
        try:
            given = (field for field in _name_fields(rules) if typed.get(field.name, "").strip())
            names = [str(name) for name in read_all(given, typed).values()]
            options = rules.read_options(typed)
            with writing():
                game = play.open_game(rules, options, device, names)
                signals.game_opened.send(Game, game=game, typed=typed)
            return redirect(game)
        except Refusal as refused:
            refusal = refused
    defaults = rules.options_type()
    answers = signals.setting_up.send(Game, scenario=slug, device=device)
    added = [cast(Field, field) for _, field in answers if field]
    known = _known_names(request, slug, None)
    context = {
        "rules": rules,
        "names": filled(_name_fields(rules), {"name": known.own} if typed is None else typed),
        "known": known.names,
        "set_up": filled([*rules.set_up(defaults), *added], typed),
        "fine_print": filled(rules.fine_print(defaults), typed),
        "refusal": refusal or "",
    }
    return render(request, "table/new.html", context, status=status_of(refusal) if refusal else 200)


@require_POST
def practise(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(play.open_practice(scenario_or_404(slug), visitor_of(request).device))


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    """The home page's code box."""
    code = codes.tidy(request.GET.get("code", ""))
    if not code:
        return redirect("/")
    if len(code) != codes.LENGTH or not (code.isascii() and code.isalpha()):
        raise no_game(code)
    return redirect("join", code)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, code: str) -> HttpResponse:
    sitting, device = sitting_or_404(code), visitor_of(request).device
    if sitting.seats_of(device) or sitting.over:
        return redirect(sitting.game.sequel or sitting.game)
    if request.method != "POST":
        return _join_page(request, sitting)
    typed = typed_in(request)
    try:
        play.join(code, device, str(read_all([NAME], typed)["name"]), "another" in typed)
    except Refusal as refusal:
        return _join_page(request, sitting_or_404(code), typed.get("name", ""), refusal)
    return redirect(sitting.game)


@require_safe
def known_names(request: HttpRequest, code: str) -> HttpResponse:
    """Suggestions for the lobby's name box, which are not worth sending with every screen."""
    game = sitting_or_404(code).game
    known = _known_names(request, game.scenario, game)
    return render(request, "parts/names.html", {"known": known.names})


def _known_names(request: HttpRequest, slug: str, game: Game | None) -> signals.KnownNames:
    device = visitor_of(request).device
    answers = signals.naming.send(Game, scenario=slug, game=game, device=device)
    known = next(
        (cast(signals.KnownNames, each) for _, each in answers if each), signals.KnownNames()
    )
    # A game's code does not open its event's list of players.
    return signals.KnownNames() if is_guest(request) and not known.own else known


def _join_page(
    request: HttpRequest, sitting: Sitting, name: str | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    device = visitor_of(request).device
    known = _known_names(request, sitting.game.scenario, sitting.game)
    if name is None:
        remembered = Device.objects.filter(id=device).values_list("player__name", flat=True)
        name = known.own or remembered.first() or ""
    seated = {key_of(seat.name) for seat in sitting.seats}
    unseated = [other for other in known.names if key_of(other) not in seated]
    namesake = refusal.seat if isinstance(refusal, NameTaken) else None
    context: dict[str, Any] = {
        "rules": sitting.rules,
        "code": sitting.game.code,
        "name": name,
        "field": replace(NAME, label="Your name"),
        "known": unseated,
        "to_tap": [] if known.own else unseated[:MOST_NAMES_TO_TAP],
        "seated": sitting.party.names,
        "has_room": sitting.in_lobby and len(sitting.seats) < sitting.rules.players[-1],
        "started": not sitting.in_lobby,
        "namesake": namesake.name if namesake else "",
        "take_seat": _take_seat(request, sitting, namesake),
        "refusal": "" if namesake or not refusal else refusal,
    }
    return render(
        request, "table/join.html", context, status=status_of(refusal) if refusal else 200
    )


def _take_seat(request: HttpRequest, sitting: Sitting, namesake: Seat | None) -> str:
    forms = forms_for(sitting, visitor_of(request))
    form = next((form for form in forms if form.move == "take_seat"), None)
    if not form:
        return ""
    html = part("table/take_seat", form=form, seat=namesake.number if namesake else None)
    return Markup(with_token(html, get_token(request)))


def _name_fields(rules: AnyScenario) -> list[Text]:
    if rules.players[-1] > MOST_NAMES_AT_SET_UP:
        own = replace(NAME, label="Your name, if you are playing")
        rival = replace(NAME, name="name2", label="An opponent who shares this device")
        return [own, rival] if rules.players[0] == 2 else [own]
    return [
        replace(NAME, name=f"name{number if number > 1 else ''}", label=f"Player {number}")
        for number in range(1, rules.players[-1] + 1)
    ]
