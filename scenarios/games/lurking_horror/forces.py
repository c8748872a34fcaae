"""Fielding a force, checking it, and keeping it for next time."""

from collections import Counter
from collections.abc import Iterator

from scenarios.engine.scenario import Kept, Party
from scenarios.engine.words import capital, listed

from . import roles
from .pieces import Kind, Model
from .profiles import LANTERN_PATROL, LURKING_TERROR, SENTRY, Force, Member
from .state import Hunt

LEAST_MODELS, MOST_POINTS = 10, 300
MOST_MODELS = 40
FAVOURS = 3


def ready_made(game: Hunt, seat: int) -> Force:
    if seat != game.team:
        return LURKING_TERROR
    if game.mission != "hunter":
        return LANTERN_PATROL
    # Only a quarter of a hunting team may be stationary.
    *others, last = LANTERN_PATROL.members
    return LANTERN_PATROL.model_copy(update={"members": (*others, Member(profile=last.profile))})


def shelf(game: Hunt, seat: int) -> list[Force]:
    """What that player can bring, the last used first."""
    side, made = game.sides[seat], ready_made(game, seat)
    kept = side.teams if seat == game.team else side.creatures
    return kept if made in kept else [*kept, made]


def models_of(game: Hunt, seat: int) -> list[Model]:
    return [model for model in game.models.values() if model.seat == seat]


def cost(game: Hunt, seat: int) -> int:
    return sum(member.profile.points for member in game.sides[seat].force.members)


def field(game: Hunt, seat: int, force: Force) -> None:
    game.models = {n: model for n, model in game.models.items() if model.seat != seat}
    game.sides[seat].force, game.sides[seat].away = force, seat != game.team
    kind: Kind = "member" if seat == game.team else "creature"
    unit = game.new_unit()
    enlisted = ((game.enlist(seat, kind, m.profile, unit), m.post) for m in force.members)
    roles.assign(game, {model.number: post for model, post in enlisted})


def take_roll(game: Hunt) -> None:
    """After any change at set-up: name every model apart, and note each force as it stands."""
    models = list(game.models.values())
    for model in models:
        twins = [other for other in models if other.profile.name == model.profile.name]
        own = [twin for twin in twins if twin.seat == model.seat]
        whose = f"{game.names[model.seat]}'s " * (len(own) < len(twins))
        model.name = whose + model.profile.name + f" {own.index(model) + 1}" * (len(own) > 1)
    for seat, side in enumerate(game.sides):
        posts = roles.posts(game, seat)
        members = tuple(
            Member(profile=model.profile, post=posts.get(model.number, SENTRY))
            for model in models_of(game, seat)
        )
        if members and members != side.force.members:
            title = side.force.title
            if title == ready_made(game, seat).title:
                title = (
                    f"{game.names[seat]}'s team" if seat == game.team else members[0].profile.name
                )
            changes = {"members": members, "title": title}
            side.force, side.own = side.force.model_copy(update=changes), True
    _single_out(game)


def _single_out(game: Hunt) -> None:
    """The Hunter and the Favoured One are somebody from the start, and can be changed."""
    members = game.members()
    if game.mission == "hunter" and not any(model.hunter for model in members):
        lone = (m for m in members if roles.posts(game, game.team).get(m.number) == SENTRY)
        next((m for m in lone if not m.has("leader")), members[0]).hunter = True
    for model in members:
        model.favour = None if model.has("leader") else model.favour
    eligible = [model for model in members if not model.has("leader")]
    if game.options.favoured and eligible and not any(model.favour for model in eligible):
        eligible[0].favour = FAVOURS


def faults(game: Hunt) -> Iterator[str]:
    team, points = game.members(), cost(game, game.team)
    if len(team) < LEAST_MODELS:
        yield f"The team should have at least {LEAST_MODELS} models, and has {len(team)}."
    if points > MOST_POINTS:
        yield f"The team costs {points} points, {points - MOST_POINTS} over {MOST_POINTS}."
    carried = Counter(item for model in team for item in _gear(model))
    for item in (item for item, count in carried.items() if count > 1):
        yield f"{listed(m.name for m in team if item in _gear(m))} have the same equipment: {item}."
    yield from roles.faults(game)
    for seat, side in enumerate(game.sides):
        if seat == game.team or side.conceded:
            continue
        if not points <= 3 * cost(game, seat) <= 1.5 * points:
            guide = f"{-(-points // 3)} to {points // 2}"
            yield f"{capital(game.title(seat))} costs {cost(game, seat)}; the guide is {guide}."
        if "respawn" in side.force.traits and not game.options.target:
            yield "A creature that respawns cannot be beaten without a points target."


def _gear(model: Model) -> set[str]:
    items = model.profile.gear.casefold().replace(";", ",").split(",")
    return {" ".join(item.split()) for item in items} - {""}


def unpack(party: Party, seat: int) -> tuple[list[Force], list[Force]]:
    """A player's teams and creatures, the last used first."""
    own = [kept for kept in party.kept if kept.seat == seat]
    teams, creatures = (
        [Force.model_validate(kept.data) for kept in own if kept.kind == kind]
        for kind in ("team", "creature")
    )
    return teams, creatures


def pack(game: Hunt) -> Iterator[Kept]:
    for seat, side in enumerate(game.sides):
        if side.own:
            kind = "team" if seat == game.team else "creature"
            yield Kept(kind, side.force.title, side.force.model_dump(mode="json"), seat)
