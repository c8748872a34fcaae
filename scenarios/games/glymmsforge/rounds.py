"""The order of a battle round, and the battleshock that ends each turn."""

from scenarios.engine.dice import THE_GAME, Throw
from scenarios.engine.table import Table

from .actions import ActionPhase
from .bosses import CapturedSouls, LordOfGheists
from .combat import Combat
from .harm import end_battle_if_decided
from .hero_phase import HeroPhase
from .nighthaunt import DREADWARDENS_BRAVERY, Kind
from .phase import Phase
from .state import Run, Turn, Unit

PARTY_FIRST_ON = 4


class NewRound(Phase):
    kind = "catacombs.round"
    again: bool = False

    def begin(self, run: Run, table: Table) -> None:
        battle = run.fight
        battle.round += not self.again
        battle.command_points += not self.again
        battle.units = battle.standing
        party_first = table.dice.roll("D6", "First turn", THE_GAME).total >= PARTY_FIRST_ON
        order: list[Turn] = ["party", "adversaries"] if party_first else ["adversaries", "party"]
        battle.first = order[0]
        first = "the party goes" if party_first else "the adversaries go"
        gain = "" if self.again else " The party gains a command point."
        table.say(f"Round {battle.round}: {first} first.{gain}")
        run.go_on(*(NewTurn(whose=whose) for whose in order), NewRound())


class NewTurn(Phase):
    kind = "catacombs.turn"
    whose: Turn

    def begin(self, run: Run, table: Table) -> None:
        battle = run.fight
        battle.turn, battle.slain_this_turn = self.whose, []
        for unit in battle.units:
            unit.activated = unit.tormented = unit.charged = unit.lorded = False
            unit.lost = unit.fought = 0
        opening = HeroPhase() if self.whose == "party" else ActionPhase()
        run.go_on(opening, LordOfGheists(), Combat(), CapturedSouls(), Battleshock())


def bravery(run: Run, unit: Unit) -> int:
    base = run.house.profile(unit.kind).bravery
    if unit.champion and unit.kind is Kind.CHAINRASPS:
        base = max(base, DREADWARDENS_BRAVERY)
    return base + unit.models // 10


class Battleshock(Phase):
    kind = "catacombs.battleshock"
    title = "Battleshock"

    def begin(self, run: Run, table: Table) -> None:
        run.go_on()
        shaken = [unit for unit in run.fight.on_board if unit.lost]
        throws = (Throw.of("D6", f"Battleshock: {unit.name}", THE_GAME) for unit in shaken)
        rolls = table.dice.together(*throws)
        for unit, roll in zip(shaken, rolls, strict=True):
            nerve = bravery(run, unit)
            fled = min(unit.models, max(0, roll.total + unit.lost - nerve))
            unit.models -= fled
            unit.damage *= not fled
            outcome = f"remove {fled} who flee" if fled else "none flees"
            test = f"{roll.total} + {unit.lost} lost against Bravery {nerve}"
            table.say(f"Battleshock for the {unit.name}, {test}: {outcome}.")
        end_battle_if_decided(run, table)
