"""Outside `Notes`, nothing here may depend on the surprise until it is sprung."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scenarios.engine.chart import Chart
from scenarios.engine.scenario import Report
from scenarios.engine.view import View
from scenarios.engine.words import capital, counted, listed

from . import forces, morale, noise, places, plotting, roles, senses
from .finds import animal, rides
from .missions import MISSIONS
from .modifiers import SWITCHES
from .muster import Muster
from .profiles import ABILITIES, GROUPS, SENTRY, STATIONARY, TRAITS, Profile, Traits
from .state import Band, Hunt, Leg, Model
from .surprises import SURPRISES
from .turn import Turn

FATES = {
    "corpse": "killed",
    "dead": "killed",
    "fled": "fled",
    "escaped": "escaped",
    "captured": "captured",
    "withdrawn": "left",
    "": "alive",
}
REMINDERS = {
    "quick": "Quick: moves and assaults 9″, +3 to difficult terrain rolls.",
    "swallow": "Swallow Whole with four hits.",
}
KIND_REMINDERS = {
    "zombie": "Slow and Purposeful. Must head for the nearest enemy that it sees.",
    "young": "Swarms.",
    "survivor": "Not found yet. It patrols, and the team's player rolls its combat dice.",
}


class Figure(NamedTuple):
    number: int
    name: str
    left: int
    of: int
    line: tuple[str, ...]
    about: str
    points: int
    fate: str


class Card(NamedTuple):
    unit: int
    name: str
    state: str
    tone: str
    ranges: str
    modifiers: str
    notes: tuple[str, ...]
    figures: tuple[Figure, ...]


class Side(NamedTuple):
    seat: int
    title: str
    tally: str
    traits: str
    posts: tuple[tuple[str, str], ...]
    cards: tuple[Card, ...]
    figures: tuple[Figure, ...]


class Row(NamedTuple):
    name: str
    mover: str
    yours: bool
    inches: int | None
    rough: int | None
    faces: tuple[tuple[str, int, bool], ...]
    """Whose die, its face, and whether it is the one that counts."""
    note: str


class Thing(NamedTuple):
    """A sub-mission, a marker or a find, with the moves that belong beside it."""

    title: str
    text: str
    moves: tuple[str, ...] = ()
    given: tuple[tuple[str, int | str], ...] = ()
    rules: str = ""


class Board(NamedTuple):
    mustering: bool
    over: bool
    sides: tuple[Side, ...]
    rows: tuple[Row, ...]
    idle: str
    things: tuple[Thing, ...]
    faults: tuple[str, ...]
    chart: Chart | None
    reminder: str
    keeper: bool
    shown: tuple[str, ...]


class Notes(NamedTuple):
    title: str
    lines: tuple[str, ...]
    chart: Chart


def view(game: Hunt, seat: int | None) -> View:
    over = game.result is not None
    mustering = not over and isinstance(game.step, Muster)
    in_turn = not over and isinstance(game.step, Turn)
    plotted, keeper = plotting.is_plotted(game), seat is not None and seat == game.keeper
    known = plotting.marked(game, only_known=not over)
    mapped = known or (mustering and plotting.has_secrets(game))
    unsprung = bool(game.plot and not game.plot.sprung) and in_turn
    order = sorted(range(len(game.names)), key=lambda s: s != _first(game, seat, mustering))
    board = Board(
        mustering,
        over,
        tuple(_side(game, each, mustering or over) for each in order),
        tuple(_row(game, leg, seat) for leg in game.legs if not over and _stands(game, leg)),
        _idle(game) if in_turn and game.legs else "",
        () if over else tuple(_things(game)),
        tuple(forces.faults(game)) if mustering else (),
        places.chart(game, known) if mapped else None,
        _reminder(game) if unsprung and seat in (None, game.keeper) else "",
        keeper and unsprung,
        tuple(plotting.told(game)) if over else (),
    )
    return View(
        _where(game),
        cue=f"{game.half} {game.active}" if game.begun else "",
        board=board,
        secret=_notes(game) if keeper and plotted and not over else None,
    )


def report(game: Hunt) -> Report:
    pins = plotting.marked(game)
    sides = tuple(_side(game, seat, True) for seat in range(len(game.names)))
    return Report((sides, places.chart(game, pins) if pins else None), tuple(plotting.told(game)))


def _first(game: Hunt, seat: int | None, mustering: bool) -> int:
    return seat if mustering and seat is not None else game.active if game.begun else game.team


def _where(game: Hunt) -> str:
    if not game.begun:
        return "Set-up"
    if game.result:
        return counted(game.turn, "counted turn")
    if game.counted:
        return f"Turn {game.turn}"
    return f"On patrol, after turn {game.turn}" if game.turn else "On patrol"


def _reminder(game: Hunt) -> str:
    assert game.keeper is not None
    return f"{game.names[game.keeper]}: has a model come near a secret place? Check your notes."


def _notes(game: Hunt) -> Notes:
    lines, title = [], "The portal"
    if game.plot:
        surprise = SURPRISES[game.plot.surprise]
        title = surprise.title
        lines = [surprise.brief, "It is sprung." if game.plot.sprung else surprise.reminder(game)]
    pins = plotting.marked(game)
    lines += [f"{label}: {places.measured(game, place)}." for label, place in pins.items()]
    return Notes(title, tuple(lines), places.chart(game, pins))


def _stands(game: Hunt, leg: Leg) -> bool:
    """A move is listed until its unit has reacted to something, by when it has been made."""
    if leg.unit not in game.units or not (band := game.band(leg.unit)).models:
        return False
    moved = any(each.alert and each.unit.patrolled for each in game.bands(band.seat))
    return not moved or leg.note.startswith("Drawn")


def _row(game: Hunt, leg: Leg, seat: int | None) -> Row:
    faces = tuple((game.names[s], face, s == leg.mover) for s, face in leg.faces)
    rough = leg.rough if leg.rough != leg.inches else None
    return Row(
        leg.name, game.names[leg.mover], leg.mover == seat, leg.inches, rough, faces, leg.note
    )


def _idle(game: Hunt) -> str:
    still = [b.name for b in game.bands(game.active) if b.unit.stationary and not b.alert]
    return f"Stationary: {listed(still)}." if still else ""


def _side(game: Hunt, seat: int, in_full: bool) -> Side:
    side, models = game.sides[seat], forces.models_of(game, seat)
    if not game.begun:
        tally = f"{counted(len(models), 'model')}, {forces.cost(game, seat)} points"
    elif seat == game.team:
        lost = sum(model.kind == "member" for model in models)
        tally = f"{len(game.members())} of {lost} on the table"
    else:
        tally = "Off the table" if side.away else f"{counted(side.store, 'wound')} stored"
    if game.begun and (game.crowded or game.options.target):
        target = f" of {game.options.target}" * bool(game.options.target)
        tally += f" · {side.kills}{target} points"
    if side.reaction and not game.result:
        tally += f" · reaction roll {side.reaction}"
    marked = [m for m in game.here() if m.kind == "creature" or senses.is_obvious(game, m)]
    return Side(
        seat,
        f"{game.names[seat]}: {side.force.title}",
        "Conceded" if side.conceded else tally,
        listed(_traits(side.force.traits)),
        tuple(_posts(game)) if seat == game.team and not game.begun else (),
        () if in_full else tuple(_card(band, marked) for band in game.bands(seat)),
        tuple(_figure(model) for model in models if in_full or not model.fate),
    )


def _posts(game: Hunt) -> Iterator[tuple[str, str]]:
    posts = roles.posts(game, game.team)
    labels = {
        SENTRY: "Lone sentries",
        **{g: f"Group {g}" for g in GROUPS},
        STATIONARY: "Stationary",
    }
    for post, label in labels.items():
        if names := listed(game.models[number].name for number in posts if posts[number] == post):
            yield label, names
    for label, models in (
        ("Hunter", [model for model in game.members() if model.hunter]),
        ("Favoured One", [model for model in game.members() if model.favour]),
    ):
        yield from ((label, model.name) for model in models)


def _traits(traits: Traits) -> Iterator[str]:
    yield from (TRAITS[name][0] for name in traits.named)
    if traits.regenerative:
        yield f"Regenerative ({traits.regenerative})"
    if traits.fears:
        yield f"Fears {traits.fears}"


def _figure(model: Model) -> Figure:
    line, about = _printed(model.profile, model.kind == "zombie")
    points, fate = model.profile.points, FATES[model.fate]
    return Figure(
        model.number, model.name, model.wounds, model.full_wounds, line, about, points, fate
    )


@lru_cache(maxsize=256)
def _printed(own: Profile, zombie: bool) -> tuple[tuple[str, ...], str]:
    line = own.line.split()
    if zombie:
        line[3] = f"{own.t}({own.t + 1})"
    about = [*[str(own.gun)] * bool(own.gun), *(ABILITIES[name] for name in own.abilities)]
    about += [own.gear] * bool(own.gear and not (own.gun and own.gear == own.gun.name))
    return tuple(line), ", ".join(about)


def _state(band: Band) -> tuple[str, str]:
    game, unit = band.game, band.unit
    if any(model.flight for model in band.models):
        return "Broken", "bad"
    if any(map(game.touching, band.models)):
        return "In combat", "bad"
    if any(model.pinned for model in band.models):
        return "Pinned", "bad"
    if unit.asleep:
        return "Not roused", ""
    if band.alert:
        return ("Moves, cannot shoot" if unit.follows else "Off patrol"), "wins"
    if unit.heading is not None:
        return "Investigating", ""
    return ("Stationary" if unit.stationary else "Sentry"), ""


def _card(band: Band, marked: list[Model]) -> Card:
    """`marked` are the models that may be seen from further off than others."""
    game = band.game
    usual = senses.ranges(band)
    enemies = (model for model in marked if model.seat != band.seat)
    others = {model.name: senses.ranges(band, model) for model in enemies}
    unusual: dict[str, list[str]] = {}
    for name, words in others.items():
        if words != usual:
            unusual.setdefault(words, []).append(name)
    notes = [f"Against {listed(names)} it {words}." for words, names in unusual.items()]
    notes += dict.fromkeys(note for model in band.models for note in _model_notes(game, model))
    if band.unit.knows and band.seat != game.team:
        units = dict.fromkeys(model.unit for model in game.among(band.unit.knows))
        notes.append(f"Knows of {listed(game.band(unit).name for unit in units)}.")
    return Card(
        band.number,
        band.name,
        *_state(band),
        capital(usual),
        listed(SWITCHES[name][1] for name in band.unit.modifiers),
        tuple(notes),
        tuple(_figure(model) for model in band.models),
    )


def _model_notes(game: Hunt, model: Model) -> Iterator[str]:
    if touching := game.touching(model):
        yield f"{model.name} is in contact with {listed(other.name for other in touching)}."
    if model.flight:
        yield f"Flees {morale.way_to_flee(game, model)}."
    if model.kind in KIND_REMINDERS:
        yield KIND_REMINDERS[model.kind]
    if model.master is not None:
        yield f"The hound stays within 2″ of {game.models[model.master].name}."
    if model.kind == "creature":
        yield from (text for name, text in REMINDERS.items() if model.has(name))
    if "ravenous" in game.traits(model):
        yield "Must head for the nearest enemy that it sees."
    if model.hunter:
        yield f"{model.name} is a Hunter."
    if model.favour is not None:
        yield f"{model.name} is the Favoured One, with {counted(model.favour, 're-roll')}."
    if model.items:
        yield f"{model.name} carries: {listed(model.items)}."


def _things(game: Hunt) -> Iterator[Thing]:
    for each in game.noises:
        going = listed(band.name for band in noise.seekers(game, each))
        for marker in each.markers:
            title = f"Marker {marker.number} ({noise.roll_for(each.needs)})"
            text = f"{capital(marker.about)}." + f" On the way: {going}." * bool(going)
            yield Thing(title, text, ("reached",), (("marker", marker.number),))
    if corpses := game.corpses():
        yield Thing("Corpses", f"{listed(model.name for model in corpses)}.", ("destroy",))
    if game.mission:
        mission = MISSIONS[game.mission]
        moves = ("man", "smash", "drive", "rescued", "lay_traps")
        status = mission.status(game) if game.begun else ""
        yield Thing(f"Sub-mission: {mission.title}", status, moves, rules=mission.brief)
    if game.plot and game.plot.sprung:
        surprise = SURPRISES[game.plot.surprise]
        yield Thing(f"Surprise: {surprise.title}", surprise.status(game), ("rouse", "give_in"))
    for ride in game.rides:
        moves = ("board", "dismount", "crew", "run_down", "wreck")
        title, rules = capital(rides.NAMES[ride.kind]), rides.CARDS[ride.kind]
        yield Thing(title, rides.status(game, ride), moves, (("ride", ride.kind),), rules)
    if lying := [str(number) for number, item in enumerate(game.counters, 1) if item]:
        yield Thing("Counters", f"Face down: {listed(lying)}.", ("turn_over",))
    if game.stray_animal:
        yield Thing("Tracking animal", "", ("find_animal",), rules=animal.CARD)
