"""A game's screens, and the moves posted from them."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from markupsafe import Markup

from scenarios import addresses, play
from scenarios.engine.refusals import Refusal, Stale
from scenarios.models import Game
from scenarios.screens import logs
from scenarios.screens.forms import Reply
from scenarios.screens.screen import Screens, forms_for, with_time, with_token
from scenarios.seating.sitting import PUBLIC, Visitor

from .access import no_game, sitting_or_404, status_of, typed_in, visitor_of

TEXT = "text/plain; charset=utf-8"


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HttpRequest, code: str) -> HttpResponse:
    visitor = visitor_of(request)
    if request.method != "POST":
        return _screen(request, code, visitor)
    typed = typed_in(request)
    try:
        play.move(code, visitor, typed)
    except Game.DoesNotExist:
        raise no_game(code) from None
    except Refusal as refusal:
        if _from_htmx(request):
            return HttpResponse(str(refusal), TEXT, status_of(refusal))
        return _screen(request, code, visitor, Reply(typed, str(refusal)), status_of(refusal))
    if _from_htmx(request):
        # The socket draws the result, so a slow answer can never draw over a newer screen.
        return HttpResponse(status=204)
    played = Game.objects.select_related("sequel").get(code=code)
    return redirect(played.sequel or played)


@require_safe
def watch(request: HttpRequest, code: str) -> HttpResponse:
    return _screen(request, code, PUBLIC)


@require_POST
def outlook(request: HttpRequest, code: str) -> HttpResponse:
    """The odds, or the faults, of a form as it is filled in now."""
    visitor, reply = visitor_of(request), Reply(typed_in(request))
    if not _from_htmx(request):
        return _screen(request, code, visitor, reply)
    forms = forms_for(sitting_or_404(code), visitor, reply)
    text = next((form.outlook for form in forms if form.is_for(reply.typed)), str(Stale()))
    return render(request, "parts/outlook.html", {"outlook": text})


@require_safe
def log(request: HttpRequest, code: str) -> HttpResponse:
    sitting = sitting_or_404(code)
    seat = None if sitting.over else sitting.private_seat(visitor_of(request).device)
    context = {
        "rules": sitting.rules,
        "code": code,
        "entries": tuple(logs.whole(sitting.game)),
        "has_secrets": bool(seat and sitting.has_secrets),
        "confided": tuple(logs.confided(sitting.game, seat.number)) if seat else (),
    }
    return render(request, "table/log.html", context)


def _screen(
    request: HttpRequest, code: str, visitor: Visitor, reply: Reply | None = None, status: int = 200
) -> HttpResponse:
    sitting = sitting_or_404(code)
    address = addresses.for_phones(request.get_host())
    screen = Screens(sitting).draw(visitor, address, reply)
    context = {
        "screen": Markup(with_time(with_token(screen, get_token(request)), sitting.now)),
        "rules": sitting.rules,
        "code": code,
        "watching": visitor is PUBLIC,
        "now": f"{sitting.now:.3f}",
    }
    if _from_htmx(request):
        return HttpResponse(context["screen"])
    return render(request, "table/page.html", context, status=status)


def _from_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))
