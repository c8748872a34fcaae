"""The club's one account."""

from django.contrib.auth import authenticate, login
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

USERNAME = "organiser"


def has_password() -> bool:
    staff = User.objects.filter(is_staff=True)
    return staff.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def first_link() -> str:
    """A path that sets the password. Django's token stops working once the password changes."""
    defaults = {"is_staff": True, "password": make_password(None)}
    user, _ = User.objects.get_or_create(username=USERNAME, defaults=defaults)
    return reverse("first-password", args=[default_token_generator.make_token(user)])


@require_http_methods(["GET", "HEAD", "POST"])
def first_password(request: HttpRequest, token: str) -> HttpResponse:
    user = User.objects.filter(username=USERNAME).first()
    if not user or not default_token_generator.check_token(user, token):
        raise Http404("That link has been used, or has run out. Sign in, or restart for a new one.")
    form = SetPasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        login(request, form.save())
        return redirect("organiser")
    faults = " ".join(str(fault) for faults in form.errors.values() for fault in faults)
    return render(
        request, "organiser/first.html", {"refusal": faults}, status=422 if faults else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        user = authenticate(request, username=USERNAME, password=request.POST.get("password", ""))
        if user:
            login(request, user)
            back = request.GET.get("next", "")
            ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
            return redirect(back if ours else "organiser")
        refusal = "That is not the organiser's password."
    context = {"refusal": refusal, "has_organiser": has_password()}
    return render(request, "organiser/sign_in.html", context, status=403 if refusal else 200)
