from collections.abc import Iterator, Mapping
from typing import cast

from scenarios.engine.fields import Field, Flag, Number, Option, Pick, Value
from scenarios.engine.table import Table

from .harm import end_battle_if_decided, wounds_left
from .state import Run
from .tables import FRAGMENTS_TO_A_MAP

NOBODY = -1


def facts(run: Run) -> Iterator[Field]:
    for number, hero in enumerate(run.heroes):
        if hero.gone_in is None:
            # Only a battle can slay a hero.
            least, most = int(not run.battle), hero.profile.wounds
            yield Number(
                f"left{number}", f"{hero.name}: wounds left", least, most, hero.wounds_left
            )
        yield Number(f"kills{number}", f"{hero.name}: kills", 0, hero.kills + 99, hero.kills)
        for reward in hero.rewards:
            yield Flag(f"{reward}{number}", f"{hero.name} has their {reward}", True)
    party = (number for number, hero in enumerate(run.heroes) if hero.gone_in is None)
    bearers = (*run.choices(party), Option(NOBODY, "Nobody: it is gone"))
    for number, item in enumerate(run.items):
        yield Pick(f"item{number}", item.loot, bearers, item.bearer, "list")
    if battle := run.battle:
        if battle.round:
            yield Number("round", "Round", 1, battle.round + 9, battle.round)
        points = battle.command_points
        yield Number("command_points", "Command points", 0, points + 9, points)
        for unit in battle.units:
            most = unit.size * run.house.profile(unit.kind).wounds
            label = f"{unit.name}: wounds left"
            yield Number(f"unit{unit.number}", label, 0, most, wounds_left(run, unit))
    else:
        yield Number("map_fragments", "Map Fragments", 0, FRAGMENTS_TO_A_MAP, run.map_fragments)
        yield Flag("lantern", "The Spectral Lantern is lit", run.lantern)


def correct(run: Run, changed: Mapping[str, Value], table: Table) -> None:
    changes = cast(Mapping[str, int], changed)
    for number, hero in enumerate(run.heroes):
        hero.damage = hero.profile.wounds - changes.get(f"left{number}", hero.wounds_left)
        hero.kills = changes.get(f"kills{number}", hero.kills)
        hero.rewards = {r: n for r, n in hero.rewards.items() if f"{r}{number}" not in changes}
    for number, item in enumerate(run.items):
        item.bearer = changes.get(f"item{number}", item.bearer)
    run.items = [item for item in run.items if item.bearer != NOBODY]
    run.map_fragments = changes.get("map_fragments", run.map_fragments)
    run.lantern = bool(changes.get("lantern", run.lantern))
    if not (battle := run.battle):
        return
    battle.round = changes.get("round", battle.round)
    battle.command_points = changes.get("command_points", battle.command_points)
    battle.slain_this_turn = [n for n in battle.slain_this_turn if not run.heroes[n].alive]
    for unit in battle.units:
        each = run.house.profile(unit.kind).wounds
        left = changes.get(f"unit{unit.number}", wounds_left(run, unit))
        models = -(-left // each)
        unit.lost = max(0, unit.lost + unit.models - models)
        unit.models, unit.damage = models, models * each - left
    end_battle_if_decided(run, table)
