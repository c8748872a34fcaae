"""Keeps campaigns and heroes true to their games: rebuilt from the state, never by increments."""

from typing import Any

from django.db.models import Max
from django.urls import reverse

from scenarios.engine.scenario import Kept
from scenarios.engine.state import State
from scenarios.games.glymmsforge import HERO, RECORD, Glymmsforge
from scenarios.games.glymmsforge.state import Run
from scenarios.models import Game, Seat
from scenarios.seating.names import key_of
from scenarios.signals import Link
from scenarios.storing import lock_club

from .models import Adventurer, Campaign, Hero

MIRRORED = ("kills", "gone_in", "slain_by", "retired")


def bring_heroes(game: Game, seats: list[Seat], **_: Any) -> list[Kept]:
    if game.scenario != Glymmsforge.slug or game.practice:
        return []
    numbers = {seat.player_id: seat.number for seat in seats}
    heroes = Hero.objects.filter(player__in=numbers)
    finished = Campaign.objects.filter(status=Campaign.Status.FINISHED)
    records = finished.values_list("party_size").annotate(Max("cleared"))
    return [
        *(Kept(HERO, h.name, h.profile.model_dump(), numbers[h.player_id]) for h in heroes),
        *(Kept(RECORD, "", {"heroes": size, "cleared": best}) for size, best in records),
    ]


def hall_of_fame(game: Game, **_: Any) -> Link | None:
    counts = game.scenario == Glymmsforge.slug and not game.practice
    return Link("Hall of fame", reverse("campaigns")) if counts else None


def rebuild(game: Game, state: State | None, **_: Any) -> None:
    if game.practice or not isinstance(state, Run):
        return
    if not state.entered:
        # The party can be changed only here, so this is the only place that rows have to go.
        Campaign.objects.filter(game=game).delete()
        Hero.objects.filter(made_in=game, adventures=None).delete()
        return
    status = Campaign.Status.UNDER_WAY
    if state.result:
        status = Campaign.Status.FINISHED if state.result.standings else Campaign.Status.ABANDONED
    facts = {"status": status, "party_size": len(state.heroes), "cleared": len(state.path)}
    campaign, created = Campaign.objects.get_or_create(game=game, defaults=facts)
    if created:
        _enrol(campaign, state)
    elif any(getattr(campaign, name) != value for name, value in facts.items()):
        Campaign.objects.filter(pk=campaign.pk).update(**facts)
    stale = []
    for row in campaign.adventurers.all():
        hero = state.heroes[row.number]
        if any(getattr(row, name) != getattr(hero, name) for name in MIRRORED):
            stale.append(row)
            for name in MIRRORED:
                setattr(row, name, getattr(hero, name))
    Adventurer.objects.bulk_update(stale, MIRRORED)


def _enrol(campaign: Campaign, run: Run) -> None:
    lock_club()
    players = list(campaign.game.seats.values_list("player", flat=True))
    for number, member in enumerate(run.heroes):
        player, profile = players[member.seat], member.profile
        kept = list(Hero.objects.filter(player=player))
        # By name too: another table may have made this hero since the run was opened.
        hero = next((hero for hero in kept if hero.pk == profile.ref), None) or next(
            (hero for hero in kept if key_of(hero.name) == key_of(profile.name)), None
        )
        if not hero:
            hero = Hero(player_id=player, made_in=campaign.game)
            hero.take(profile)
            hero.save()
        Adventurer.objects.create(campaign=campaign, number=number, hero=hero)
