"""The Rune Stone in its players' verbs."""

from scenarios.engine.table import HOST
from tests.playing import Playing

ANN, BO, CY, DEE = range(4)
NAMES = ["Ann", "Bo", "Cy", "Dee", "Eve", "Fay"]
LEGAL_LIST = (
    {"name": "Captain", "kind": "hero", "points": 100, "leadership": 8, "vanguard": "on"},
    {"name": "Spears", "points": 400, "models": 20, "initiative": 3, "vanguard": "on"},
    {"name": "Count", "kind": "lord", "points": 500, "leadership": 9, "general": "on"},
    {"name": "Knights", "kind": "cavalry", "points": 1000, "models": 6, "initiative": 4},
)


class Battle(Playing):
    def __init__(self, players=4, **options):
        super().__init__("rune-stone", NAMES[:players], **options)

    @property
    def asked(self):
        (seat,) = self.referee.prompt(HOST).waiting
        return seat

    @property
    def kind(self):
        return self.state.step.kind.removeprefix("rune.")

    @property
    def board(self):
        return self.referee.view(HOST).board

    @property
    def pools(self):
        return [(army.power, army.dispel) for army in self.state.armies]

    @property
    def totals(self):
        return {(score.seat, score.against): score.total for score in self.state.scores}

    def offer(self, seat, move):
        return next(offer for offer in self.referee.offers(seat) if offer.move.slug() == move)

    def unit(self, seat, name=None):
        units = self.state.units_of(seat)
        return next(unit for unit in units if name in (None, unit.profile.name)).id

    def wizard(self, seat, level, vanguard="on", **more):
        return self.do(seat, "add_wizard", seat=seat, craft=level, vanguard=vanguard, **more)

    def lists(self, seat, entries=LEGAL_LIST):
        for entry in entries:
            self.do(seat, "add_unit", seat=seat, **entry)
        return self

    def begin(self):
        return self.do(HOST, "set_table").do(HOST, "begin")

    def carry_on(self):
        """Whoever is asked does nothing worth recording."""
        if self.kind == "combat":
            return self.do(HOST, "end_turn")
        if self.kind == "dispelling":
            return self.do(self.asked, "give_dice", dice=0)
        moves = {"moving": "end_movement", "reserves": "arrived", "casting": "pass"}
        return self.do(self.asked, moves.get(self.kind, "end_shooting"))

    def until(self, kind, seat=None):
        while self.kind != kind or (seat is not None and self.asked != seat):
            self.carry_on()
        return self

    def to_the_end(self):
        while not self.state.result:
            self.carry_on()
        return self

    def takes_the_stone(self, seat, **unit):
        self.do(seat, "reach_stone", seat=seat)
        return self.do(seat, "take_stone", **{"models": 15} | unit)

    def casts(self, seat, value, dice, **more):
        return self.do(seat, "cast", wizard=self.unit(seat), value=value, dice=dice, **more)

    def fight(self, first, *joining):
        """Each that joins is (unit, side, the place in the fight of the unit that it touches)."""
        self.until("combat").do(HOST, "start_fight", unit=first)
        for unit, side, place in joining:
            fight = self.state.fight
            self.do(HOST, "join_fight", size=len(fight), unit=unit, side=side, target=fight[place])
        return self

    def count(self, *tallies):
        """Each is (wounds, ranks, strength), with anything else after it, in order of entry."""
        left = dict(zip(self.state.fight, tallies, strict=False))
        self.do(HOST, "reckon")
        while left:
            wounds, ranks, strength, *more = left.pop(self.state.step.unit)
            tally = {"wounds": wounds, "ranks": ranks, "strength": strength, **dict(*more)}
            self.do(HOST, "count", unit=self.state.step.unit, **tally)
        return self


def new(seat):
    return f"new-{seat}"
