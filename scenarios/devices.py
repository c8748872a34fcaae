"""A device is a cookie."""

import hashlib
import secrets
from collections.abc import Callable, Mapping

from django.http import HttpRequest, HttpResponse

COOKIE = "device"
# Browsers keep no cookie for longer.
LIFETIME = 400 * 24 * 3600


def device_in(cookies: Mapping[str, str]) -> str:
    """The device's id, or nothing if it sent no cookie."""
    token = cookies.get(COOKIE)
    return hashlib.sha256(token.encode()).hexdigest()[:32] if token else ""


def middleware(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    # Set by the first page and not the first form, so that a form sent twice is one device's.
    def with_device(request: HttpRequest) -> HttpResponse:
        if request.COOKIES.get(COOKIE):
            return respond(request)
        token = request.COOKIES[COOKIE] = secrets.token_urlsafe(24)
        response = respond(request)
        response.set_cookie(
            COOKIE, token, LIFETIME, httponly=True, samesite="Lax", secure=request.is_secure()
        )
        return response

    return with_device
