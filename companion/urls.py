from django.contrib.auth.views import LogoutView
from django.urls import include, path

from . import errors, home, organiser, reach

urlpatterns = [
    path("", include("scenarios.urls")),
    path("", include("campaigns.urls")),
    path("", home.home, name="home"),
    path("healthz", home.health),
    path("organiser/", reach.connect, name="organiser"),
    path("organiser/arrival/", reach.arrival, name="arrival"),
    path("organiser/qr.svg", reach.qr, name="hello-qr"),
    path("organiser/first/<str:token>/", organiser.first_password, name="first-password"),
    path("organiser/sign-in/", organiser.sign_in, name="sign-in"),
    path("organiser/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("hello/", reach.hello, name="hello"),
]
handler404 = errors.not_found
