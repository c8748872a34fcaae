from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    reason = exception.args[0] if exception.args else None
    text = reason if isinstance(reason, str) else "There is no page at this address."
    return render(request, "problem.html", {"title": "Not found", "text": text}, status=404)


def lost_cookies(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = (
        "That form did not come with this device's cookies, so nothing was changed. Allow "
        "cookies, open the game again, and ask for your seat back if you have lost it."
    )
    if getattr(request, "htmx", False):
        # The reloaded screen offers the seat back.
        return HttpResponse(text, "text/plain", 403, headers={"HX-Refresh": "true"})
    return render(request, "problem.html", {"title": "Try again", "text": text}, status=403)
