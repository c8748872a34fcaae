"""Plays any scenario at random, through its offers alone, to find crashes and dead ends."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from .dice import THE_GAME
from .fields import Typed
from .offers import Offer
from .referee import Referee
from .refusals import NotOnOffer, Refusal
from .save import load_save
from .scenario import AnyScenario, Party
from .state import Result
from .stored import Frozen
from .table import HOST, Actor, Moment

MOST_MOVES = 5000
# Menu moves (conceding, correcting) are rare, so that most games reach their natural end.
WEIGHTS = {
    "main": 6.0,
    "now": 3.0,
    "board": 3.0,
    "ask": 6.0,
    "recap": 0.03,
    "clock": 0.7,
    "bar": 0.7,
    "menu": 0.03,
}


class Fault(Exception):
    pass


def sample(offer: Offer, chance: Random) -> Typed:
    typed = {name: str(value) for name, value in offer.given}
    return typed | {field.name: field.sample(chance) for field in offer.fields}


def choose(offers: list[tuple[int | None, Offer]], chance: Random) -> tuple[int | None, Offer]:
    # A move that is on every unit's card is no likelier for that.
    copies = Counter((seat, offer.move) for seat, offer in offers)
    weights = [WEIGHTS[offer.place] / copies[seat, offer.move] for seat, offer in offers]
    return chance.choices(offers, weights)[0]


@dataclass
class Bot:
    scenario: AnyScenario
    seed: str
    watch: Callable[[Referee], None] = lambda referee: None
    moves: int = 0
    now: float = 0
    history: dict[int, str] = field(default_factory=dict)

    def play(self, players: int | None = None, options: Frozen | None = None) -> Result:
        """Whatever is not given is left to chance."""
        chance, scenario = Random(self.seed), self.scenario
        seats = range(players or chance.choice(scenario.players))
        fields = scenario.options_fields(scenario.options_type())
        options = options or scenario.read_options({f.name: f.sample(chance) for f in fields})
        party = Party(tuple(f"Bot {seat + 1}" for seat in seats), chance.random() < 0.2)
        referee, _ = Referee.start(
            scenario, options, party, self.seed, Moment(self.now), self.history.__getitem__
        )
        if scenario.uses_dice:
            referee.save.real_dice = [seat for seat in (THE_GAME, *seats) if chance.random() < 0.4]
        while True:
            for seat in (HOST, *seats):
                hash((referee.view(seat), referee.prompt(seat)))
            self.watch(referee)
            if referee.state.result:
                return referee.state.result
            if self.moves == MOST_MOVES:
                raise Fault(f"No end after {MOST_MOVES} moves")
            self.moves += 1
            self._act(referee, seats, chance)
            if chance.random() < 0.2:
                self._reload(referee)

    def _act(self, referee: Referee, seats: range, chance: Random) -> None:
        offers = [(seat, offer) for seat in (HOST, *seats) for offer in referee.offers(seat)]
        deadline = referee.deadline
        if deadline is None and all(o.place == "menu" for _, o in offers):
            raise Fault(f"Dead end at “{referee.prompt(HOST).title}”")
        self.now += chance.random() * 3
        if deadline is not None and chance.random() < 0.04:
            self.now = max(self.now, deadline)
        moment = Moment(self.now, frozenset(seat for seat in seats if chance.random() < 0.9))
        if referee.ring(moment):
            return
        seat, offer = choose(offers, chance)
        typed, before = sample(offer, chance), referee.save.model_dump_json()
        referee.outlook(offer, typed)
        try:
            outcome = referee.play(Actor(seat, "A bot"), offer.move.slug(), typed, moment)
        except NotOnOffer as refusal:
            raise Fault(f"“{offer.label}” was offered and then refused") from refusal
        except Refusal as refusal:
            # Each field was within bounds, but together they may still break a rule.
            if referee.save.model_dump_json() != before:
                raise Fault(f"A refused “{offer.label}” changed the game") from refusal
        else:
            if outcome.number and outcome.before:
                self.history[outcome.number] = outcome.before

    def _reload(self, referee: Referee) -> None:
        reloaded = load_save(self.scenario, referee.save.model_dump_json())
        if reloaded != referee.save:
            raise Fault("The game changed when it was saved and opened")
        referee.save = reloaded
