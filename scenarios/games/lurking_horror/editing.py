"""Entering and changing profiles."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import get_args

from scenarios.engine.fields import Field, Flag, Number, Option, Pick, Text, Value, ticks
from scenarios.engine.offers import Offer, Ticked, given
from scenarios.engine.refusals import Refusal
from scenarios.engine.state import Move
from scenarios.engine.table import Table

from . import forces
from .finds.counters import WEAPON
from .pieces import Model
from .profiles import ABILITIES, NEVER, STAT_NAMES, STATS, Gun, GunKind, Profile
from .state import Hunt
from .surprises.controlled import MOST_POINTS

_LOWEST = dict.fromkeys(STATS, 0) | {"s": 1, "t": 1, "w": 1, "i": 1, "ld": 2, "sv": 2}
_GUN_KINDS = (Option("", "No gun"), *(Option(kind, kind.title()) for kind in get_args(GunKind)))
_APS = (Option(NEVER, "None"), *(Option(ap, str(ap)) for ap in range(6, 0, -1)))
_WOUNDS_ON = (Option(0, "By Strength"), *(Option(n, f"On {n}+") for n in range(2, 7)))


@dataclass(frozen=True)
class StatLine(Field):
    """A profile as a codex prints it, typed or pasted in one go."""

    kind = "text"
    start: str
    example = "3 3 3 3 1 3 1 7 5+"

    @property
    def initial(self) -> str:
        return self.start

    def read(self, typed: str) -> Value:
        plain = unicodedata.normalize("NFKC", typed).casefold()
        labels = re.findall(r"[a-z]+", plain.replace("none", ""))
        if labels and labels != list(STATS):
            raise Refusal(f"Give the profile in this order: {STAT_NAMES}.")
        words = re.findall(r"\d+|(?<![\w+])[-–—](?!\w)|none", plain)
        if len(words) != len(STATS):
            raise Refusal(
                f"A profile is nine numbers ({STAT_NAMES}) with spaces between, as in "
                f"{self.example}. That is {len(words)}."
            )
        stats = [int(word[:9]) if word.isdecimal() else 0 for word in words]
        stats[-1] = stats[-1] or NEVER
        for stat, name, value in zip(STATS, STAT_NAMES.split(), stats, strict=True):
            highest = NEVER if stat == "sv" else 10
            if not _LOWEST[stat] <= value <= highest:
                raise Refusal(f"{name} goes from {_LOWEST[stat]} to {highest}, and is {value}.")
        return tuple(stats)

    def sample(self, chance: Random) -> str:
        return " ".join(str(chance.randint(_LOWEST[stat], 7)) for stat in STATS)


@lru_cache(maxsize=256)
def _fields(own: Profile, team: bool) -> tuple[Field, ...]:
    gun = own.gun or Gun(name="", kind="assault", reach=12, strength=3)
    barred = ("swallow", "infiltrator") if team else ("leader", "add_on")
    abilities = (Option(key, label) for key, label in ABILITIES.items() if key not in barred)
    return (
        Text("name", "Name", 24, own.name),
        StatLine("line", STAT_NAMES, own.line),
        Number("points", "Points", 0, 999, own.points),
        Text("gear", "Specialist's equipment", 60, own.gear, "flamer, radio", optional=True),
        Pick("gun_kind", "Gun", _GUN_KINDS, gun.kind if own.gun else "", "list"),
        Text("gun", "The gun's name", 24, gun.name, optional=True, folded=True),
        Number("reach", "Range", 1, 120, gun.reach, folded=True),
        Number("strength", "Strength", 0, 10, gun.strength, folded=True),
        Number("shots", "Shots, if assault or heavy", 1, 10, gun.shots, folded=True),
        Pick("ap", "AP", _APS, gun.ap, "list", folded=True),
        Pick("wounds_on", "It wounds", _WOUNDS_ON, gun.wounds_on, "list", folded=True),
        Flag("pins", "It pins", gun.pins, folded=True),
        Flag("silent", "It is silent", gun.silent, folded=True),
        *ticks("has", "Abilities", abilities, own.abilities, folded=True),
        Number("pace", "Inches of a full move", 1, 24, own.move, folded=True),
        Number("sight", "Equipment changes its multiplier by", -3, 3, own.sight, folded=True),
        Number("injuries", "Wounds that it begins without", 0, 9, own.injuries, folded=True),
    )


def _edit(game: Hunt, model: Model, removable: bool) -> Offer:
    fields = _fields(model.profile, model.seat == game.team)
    fields += (Flag("remove", "Take it out of the force"),) * removable
    return Offer(
        EditModel,
        f"Change {model.name}" if game.begun else "Change",
        fields,
        given=given(model=model.number),
        confirm="Keep",
        place="menu" if game.begun else "board",
        scope="standing",
    )


def offers(game: Hunt, seat: int) -> Iterator[Offer]:
    models = forces.models_of(game, seat)
    if game.begun:
        armed = (m for m in models if m.kind == "controller" or WEAPON in m.items)
        yield from (_edit(game, model, False) for model in armed if not model.fate)
        return
    yield from (_edit(game, model, len(models) > 1) for model in models)
    if room := forces.MOST_MODELS - len(models):
        plainest = min((model.profile for model in models), key=lambda each: each.points)
        name = "Trooper" if seat == game.team else plainest.name
        fields = _fields(plainest.but(name=name), seat == game.team)
        fields = (*fields[:3], Number("count", "How many", 1, min(room, 20), 1), *fields[3:])
        yield Offer(
            AddModels,
            "Add models",
            (*fields, Flag("instead", "In place of everyone else")),
            given=given(side=seat),
            confirm="Add",
            place="board",
            scope="standing",
        )


class Described(Move[Hunt], Ticked):
    name: str
    line: tuple[int, ...]
    points: int
    gear: str
    gun_kind: str
    gun: str
    reach: int
    strength: int
    shots: int
    ap: int
    wounds_on: int
    pins: bool
    silent: bool
    pace: int
    sight: int
    injuries: int

    @property
    def profile(self) -> Profile:
        stats = dict(zip(STATS, self.line, strict=True))
        if self.injuries >= stats["w"]:
            raise Refusal(f"With W {stats['w']} it cannot begin {self.injuries} down.")
        gun = self.model_dump(include={"reach", "strength", "ap", "wounds_on", "pins", "silent"})
        gun["shots"] = self.shots if self.gun_kind in ("assault", "heavy") else 1
        gun |= {"name": self.gun or "Gun", "kind": self.gun_kind}
        values = self.model_dump(include={"name", "points", "gear", "sight", "injuries"})
        values |= {"gun": gun if self.gun_kind else None, "move": self.pace}
        return Profile.model_validate({**values, **stats, "abilities": self.ticked("has")})


class EditModel(Described):
    model: int
    remove: bool = False

    def play(self, game: Hunt, table: Table) -> None:
        model, profile = game.models[self.model], self.profile
        if self.remove:
            del game.models[self.model]
            table.say(f"{model.name} is taken out.", "table")
            return
        lost = model.full_wounds - model.wounds if game.begun else profile.injuries
        model.profile, model.wounds = profile, max(1, profile.w - lost)
        over = model.kind == "controller" and profile.points > MOST_POINTS
        warning = f" A controller should cost {MOST_POINTS} points at most." * over
        table.say(f"{model.name}'s profile is changed.{warning}", "outcome" if over else "table")


class AddModels(Described):
    side: int
    count: int
    instead: bool

    def play(self, game: Hunt, table: Table) -> None:
        if self.instead:
            game.models = {n: m for n, m in game.models.items() if m.seat != self.side}
        for _ in range(self.count):
            team = self.side == game.team
            game.enlist(self.side, "member" if team else "creature", self.profile, game.new_unit())
        table.say(f"{game.names[self.side]} adds {self.count} × {self.name}.", "table")
