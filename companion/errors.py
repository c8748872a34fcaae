"""Whatever goes wrong, the answer is a page, or for htmx a sentence, that says so."""

import logging
import sys

from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig, TooManyFieldsSent
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from scenarios.engine.refusals import Refusal
from scenarios.engine.save import UnreadableSave
from scenarios.views.access import status_of

logger = logging.getLogger(__name__)


def problem(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(text, "text/plain; charset=utf-8", status)
    return render(request, "problem.html", {"title": title, "text": text}, status=status)


def explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if isinstance(error, Refusal):
        return problem(request, status_of(error), "Not just now", str(error))
    if isinstance(error, UnreadableSave):
        text = (
            f"{error} Other games are unharmed. The organiser can restore a backup, or delete it."
        )
        return problem(request, 409, "This game cannot be opened", text)
    if isinstance(error, ObjectDoesNotExist):
        return problem(request, 404, "Not found", "That has just been deleted.")
    # SQLite reports a damaged file as the bare base class.
    if isinstance(error, OperationalError | InterfaceError) or type(error) is DatabaseError:
        logger.warning("The database failed: %s", error)
        text = (
            "The club's records cannot be read or written just now. Every move that was accepted "
            "is saved. Try again, and tell the organiser if it goes on."
        )
        return problem(request, 503, "Try again", text)
    return None


class Explained(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """Also reached from middleware, whose exceptions `Explained` is not shown."""
    return explain(request, sys.exception()) or render(request, "500.html", status=500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return problem(request, 413, "Too much", "That is more than any form here takes.")
    return problem(request, 400, "Try again", "That request could not be read.")


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    reason = exception.args[0] if exception.args else None
    text = reason if isinstance(reason, str) else "There is no page at this address."
    return problem(request, 404, "Not found", text)


def lost_cookies(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = (
        "That form did not come with this device's cookies, so nothing was changed. Allow "
        "cookies, open the game again, and ask for your seat back if you have lost it."
    )
    response = problem(request, 403, "Try again", text)
    # The reloaded screen offers the seat back.
    response["HX-Refresh"] = "true"
    return response
