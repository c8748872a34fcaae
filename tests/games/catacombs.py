from scenarios.engine.scenario import Kept
from scenarios.games.glymmsforge.nighthaunt import Kind
from tests.playing import Playing

KNIGHT, MAGE, PRIEST = range(3)
PARTY = [
    {"name": "Knight", "wounds": 5, "save": 3},
    {"name": "Mage", "wounds": 5, "save": 6, "wizard": "on"},
    {"name": "Priest", "wounds": 5, "save": 7, "priest": "on"},
]
FACES = {total: (total // 2, total - total // 2) for total in range(2, 13)}
ADVERSARIES_FIRST, PARTY_FIRST = 1, 6
RASPS = (Kind.CHAINRASPS, 5)


class Catacombs(Playing):
    """Ann alone, with scripted dice."""

    def __init__(self, dice, party=PARTY, own_battleplans=True, kept=()):
        house = Kept("house rules", "", {"own_battleplans": own_battleplans})
        super().__init__("glymmsforge", ["Ann"], kept=[*kept, house])
        self.dice = dice
        for hero in party:
            self.tap("new_hero", seat=0, **hero)
        self.tap("descend")

    def tap(self, move, *faces, **values):
        self.dice.will_be(*faces)
        self.lines.clear()
        return self.do(0, move, **values)

    def explore(self, total, *more):
        return self.tap("explore", *FACES[total], *more)

    def fight(self, *units, first=ADVERSARIES_FIRST, champion=""):
        """Units are numbered from 1, in this order."""
        self.explore(4)
        for unit in self.state.fight.standing:
            self.tap("remove_unit", unit=unit.number)
        self.state.fight.mustered = 0
        for unit in units:
            kind, models = unit if isinstance(unit, tuple) else (unit, 1)
            self.tap("add_unit", kind=kind, models=models, champion=champion)
        return self.tap("begin_battle", first)

    def win_and_loot(self, loot, bearer=KNIGHT):
        self.fight((Kind.CHAINRASPS, 1)).tap("damage", unit=1, damage=1).tap("roll_loot", loot)
        return self.tap("carry", hero=bearer) if "carry" in self.can(0) else self

    def wound(self, hero, wounds):
        for _ in range(wounds):
            self.tap("wound", hero=hero)
        return self

    def unit(self, number=1):
        return self.state.fight.unit(number)

    def left(self, hero):
        return self.state.heroes[hero].wounds_left

    @property
    def step(self):
        return self.state.step.kind.removeprefix("catacombs.")

    @property
    def moves(self):
        return self.can(0)

    @property
    def rolls(self):
        return [(roll.count, roll.needs) for line in self.lines for roll in line.rolls]
