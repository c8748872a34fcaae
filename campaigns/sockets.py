from django.urls import re_path

from scenarios.live.consumer import ScreenConsumer

from .club.room import WallRoom
from .events.room import EventRoom

urlpatterns = [
    re_path(r"^ws/events/(?P<code>[A-Za-z]{4})/$", ScreenConsumer.as_asgi(room_type=EventRoom)),
    re_path(r"^ws/club/(?P<code>tonight)/$", ScreenConsumer.as_asgi(room_type=WallRoom)),
]
