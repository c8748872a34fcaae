from django.urls import path
from django.views.generic import RedirectView

from . import views

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="tonight")),
    path("tonight/", views.tonight, name="tonight"),
    path("qr.svg", views.qr, name="club-qr"),
    path("history/", views.past_games, name="history"),
    path("players/", views.players, name="players"),
    path("players/<int:pk>/", views.player, name="player"),
]
