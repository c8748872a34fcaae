"""Gives games that had already ended their place in the history.

Saves are read as plain JSON, in the shape that they had then, so that no later change to the
engine can break this."""

import json
from typing import Any

from django.db import migrations

UNREADABLE = "The result could not be read"


def read(saved: str) -> tuple[str, dict[int, str]]:
    try:
        result = json.loads(saved)["position"]["state"]["result"]
        headline = result["headline"].strip()
        return headline, {each["seat"]: verdict(headline, each) for each in result["standings"]}
    except (ValueError, LookupError, TypeError, AttributeError):
        return UNREADABLE, {}


def verdict(headline: str, standing: dict[str, Any]) -> str:
    if standing["won"]:
        return "won"
    if standing["won"] is None:
        return "drew" if headline.startswith("A draw") else "played"
    return "drew" if standing["note"] == "Draw" else "lost"


def fill(apps: Any, schema_editor: Any) -> None:
    ending, placing = (apps.get_model("campaigns", name) for name in ("Ending", "Placing"))
    games = apps.get_model("scenarios", "Game").objects.filter(status="over", practice=False)
    # A lobby that was closed has no save, and was no game.
    games = games.exclude(saved="").filter(ending=None)
    pks = list(games.values_list("pk", flat=True))
    for start in range(0, len(pks), 500):
        endings, placings = [], []
        for game in games.filter(pk__in=pks[start : start + 500]).prefetch_related("seats"):
            headline, verdicts = read(game.saved)
            at = game.ended_at or game.created_at
            endings.append(
                ending(game=game, scenario=game.scenario, ended_at=at, headline=headline)
            )
            placings += [
                placing(
                    seat=seat, ending_id=game.pk, verdict=verdicts.get(seat.number, "no result")
                )
                for seat in game.seats.all()
            ]
        ending.objects.bulk_create(endings)
        placing.objects.bulk_create(placings)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_history")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
