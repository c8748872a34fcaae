from django.urls import re_path

from scenarios.live.consumer import ScreenConsumer

from .events.room import EventRoom

urlpatterns = [
    re_path(r"^ws/events/(?P<code>[A-Za-z]{4})/$", ScreenConsumer.as_asgi(room_type=EventRoom)),
]
