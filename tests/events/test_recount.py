"""Eligibility, held against a recount that keeps its own plain books."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from bench.forms import form_in
from campaigns.events.ledger import Ledger
from tests.table.people import Table

from .shop import BALL, HUNT, UNKNOWN, Shop, accepted

NAMES = ["Ann", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"]


@dataclass
class Entry:
    kind: str
    names: list
    page: str
    started: bool = True
    finished: bool = False
    over: bool = False
    struck: bool = False
    table: Table | None = None


class Afternoon:
    def __init__(self, seed):
        self.chance, self.shop = Random(seed), Shop().with_players(*NAMES)
        self.games, self.merged, self.given = [], {}, []

    def person(self, name):
        return self.person(self.merged[name]) if name in self.merged else name

    @property
    def people(self):
        return [name for name in NAMES if name not in self.merged]

    def any_of(self, things):
        return self.chance.choice(things) if things else None

    def recount(self, name):
        own = [g for g in self.games if not g.struck and name in map(self.person, g.names)]
        earned = {
            "cards": any(game.started and game.kind != BALL for game in own),
            "coin": sum(game.finished for game in own) >= 3,
        }
        had = Counter(prize for to, prize in self.given if self.person(to) == name)
        return {prize: (has and not had[prize], had[prize] > has) for prize, has in earned.items()}

    def open_a_table(self):
        names = self.chance.sample(NAMES, 2)
        table = Table(UNKNOWN, names)
        self.games.append(Entry(UNKNOWN, names, self.shop.latest, started=False, table=table))

    def play_on(self):
        if not (game := self.any_of([g for g in self.games if g.table and not g.over])):
            return
        if not game.started:
            game.table.start()
            game.started = True
        elif game.finished or self.chance.random() < 0.8:
            game.table.host.does("undo" if game.finished else "concede")
            game.finished = not game.finished
        else:
            game.table.stranger(organiser=True).does("abandon")
            game.over = True

    def write_a_slip(self):
        old = self.any_of([None, None, *(game for game in self.games if not game.table)][:4])
        kind, finished = self.any_of([UNKNOWN, HUNT, BALL]), self.chance.random() < 0.8
        names = self.chance.sample(self.people, 7 if kind == BALL else 2)
        stage = "finished" if finished else "unfinished"
        page = self.shop.records(kind, *names, stage=stage, page=old.page if old else "record/")
        if not old:
            self.games.append(Entry(kind, names, page, finished=finished))
            return
        stayed = [name for name in old.names if self.person(name) in names]
        came = [name for name in names if name not in map(self.person, stayed)]
        old.kind, old.finished, old.names = kind, finished, stayed + came

    def strike_or_restore(self):
        if game := self.any_of(self.games):
            self.shop.does("restore" if game.struck else "strike", game.page)
            game.struck = not game.struck

    def merge(self):
        if len(self.people) > 8:
            spare, kept = self.chance.sample(self.people, 2)
            self.shop.does("merge", self.shop.page_of(kept), name=spare)
            self.merged[spare] = kept

    def unmerge(self):
        if name := self.any_of(list(self.merged)):
            page = self.shop.get(self.shop.page_of(name))
            accepted(self.shop.desk.send(form_in(page, "unmerge", entrant=self.shop.id_of(name))))
            del self.merged[name]

    def give(self):
        owed = [
            (n, prize) for n in self.people for prize, (due, _) in self.recount(n).items() if due
        ]
        if gift := self.any_of(owed):
            self.shop.gives(*gift)
            self.given.append(gift)

    def take_back(self):
        if self.given:
            self.shop.does("take_back")
            self.given.pop()


@pytest.mark.parametrize("seed", range(4))
def test_the_desk_agrees_with_a_recount(seed):
    day = Afternoon(seed)
    acts = [day.open_a_table, day.strike_or_restore, day.merge, day.unmerge, day.take_back]
    acts += [day.play_on, day.play_on, day.write_a_slip, day.give] * 2
    for _ in range(60):
        day.chance.choice(acts)()
        desk = {
            person.name: {s.prize.short: (s.due, bool(s.flag)) for s in person.standings}
            for person in Ledger(day.shop.event).people
        }
        assert desk == {name: day.recount(name) for name in day.people}
