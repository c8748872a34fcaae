import pytest

from scenarios.engine.refusals import NotOnOffer
from scenarios.games.glymmsforge.nighthaunt import Kind
from tests.engine.test_saves import reopen

from .catacombs import KNIGHT, MAGE, PARTY_FIRST, PRIEST, RASPS, Catacombs

STAKE, SCROLL, OSSUARY, POTION = 2, 4, 5, 6
HOLD, VIGOUR = 2, 3
MINIONS = """
    Tormented Tormented Tormented
    hold      hold      hold
    hold      hold      hold
    hold      charge    advance
    hold      charge    advance
    rampage   charge    advance
"""
BOSS = """
    summons      summons      summons
    translocates translocates disappears
    Vigour       Vigour       Vigour
    rampages     charges      advances
    rampages     charges      advances
    rampages     charges      advances
"""
MORE_DICE = {"charge": (3, 4), "charges": (3, 4), "summons": (2,)}


def cells(unit, table):
    for roll, row in enumerate(table.strip().splitlines(), 1):
        for near, action in zip(("combat", "close", "far"), row.split(), strict=True):
            yield unit, roll, near, action


@pytest.fixture
def run(dice):
    return Catacombs(dice)


def in_combat(run, *units, **options):
    """The party has gone first, and reached its combat phase."""
    run.fight(*units, first=PARTY_FIRST, **options)
    if "end_hero_phase" in run.moves:
        run.tap("end_hero_phase")
    return run.tap("to_combat")


@pytest.mark.parametrize(
    ("unit", "roll", "near", "action"), [*cells(RASPS, MINIONS), *cells(Kind.EXECUTIONER, BOSS)]
)
def test_both_behaviour_tables(run, unit, roll, near, action):
    run.fight(unit, RASPS).tap("activate", roll, *MORE_DICE.get(action, ()), unit=1, near=near)
    assert action in run.lines[0].text
    assert ("House rule" in run.log()) == (unit is Kind.EXECUTIONER and roll > 4)


@pytest.mark.parametrize(("roll", "step"), [(1, "action"), (3, "action"), (4, "manoeuvres")])
def test_a_d6_gives_the_first_turn(run, roll, step):
    assert run.fight(RASPS, first=roll).step == step


def test_a_round_with_three_units_takes_six_taps_and_twelve_with_every_attack(run):
    run.fight(RASPS, RASPS, (Kind.GRIMGHASTS, 2))
    for number in (3, 1, 2):
        run.tap("activate", HOLD, unit=number, near="combat")
    for _ in range(2):
        for number, attacks in (1, 10), (2, 10), (3, 4):
            run.tap("attack", *[1] * attacks, unit=number, hero=KNIGHT)
        if run.state.fight.turn == "adversaries":
            run.tap("end_combat").tap("to_combat")
    assert run.tap("end_combat", 1).state.fight.round == 2


def test_command_points_last_until_the_battle_ends(run):
    in_combat(run, RASPS).tap("end_combat").tap("activate", HOLD, unit=1, near="far")
    assert run.tap("end_combat", 1).state.fight.command_points == 2
    assert run.tap("spend_point").state.fight.command_points == 1
    run.tap("damage", unit=1, damage=5).tap("roll_loot", 3).fight(RASPS)
    assert run.state.fight.command_points == 1


def test_a_charge_gives_both_distances(run):
    told = run.fight((Kind.GRIMGHASTS, 2)).tap("activate", 4, 6, 3, unit=1, near="close").log()
    assert "move 8″ toward the closest hero" in told
    assert "up to 9″ more, only if that ends within ½″" in told


def test_the_tormented_do_not_fight_this_turn(run):
    assert "attack" not in run.fight(RASPS).tap("activate", 1, unit=1, near="combat").moves
    assert "attack" in run.tap("end_combat").tap("to_combat").moves


def test_a_rampage_fights_now_and_again(run):
    run.fight((Kind.CHAINRASPS, 1)).tap("activate", 6, unit=1, near="combat")
    assert run.step == "rampage"
    assert run.tap("attack", 1, 1, unit=1, hero=KNIGHT).step == "combat"
    assert "attack" in run.moves


def test_a_summoned_unit_can_be_lowered_and_activates_in_the_same_phase(run):
    run.fight(Kind.TORMENT).tap("activate", 1, 6, unit=1, near="far").tap("fewer", unit=2, models=4)
    assert (run.unit(2).size, run.prompt()) == (4, "Chainrasps: how near is the closest hero?. ")


def test_vigour_heals_no_further_than_unhurt(run):
    run.fight(Kind.EXECUTIONER).tap("damage", unit=1, damage=1)
    assert run.tap("activate", VIGOUR, 3, unit=1, near="far").unit().damage == 0


def test_a_boss_that_disappears_is_safe_and_returns_without_a_roll(run):
    run.fight(Kind.KNIGHT).tap("damage", unit=1, damage=3).tap("activate", 2, 2, unit=1, near="far")
    assert (run.unit().damage, run.step) == (1, "manoeuvres")
    with pytest.raises(NotOnOffer):
        run.tap("damage", unit=1, damage=1)
    assert "set it up within 1″ of a hero" in run.tap("to_combat", 1).log()
    assert run.step == "combat"


def test_boss_rows_can_be_set_to_several_actions(run):
    run.tap("open_house_rules")
    run.tap("set_boss_row", roll=5, combat0="Rampage", combat1="Twilight Translocation")
    run.tap("close_house_rules").fight(Kind.EXECUTIONER).tap("activate", 5, unit=1, near="combat")
    assert "translocates" not in run.log()
    assert "translocates" in run.tap("fought", unit=1).log()


def test_a_profile_can_be_edited_in_mid_battle(run):
    run.fight(RASPS).tap("open_house_rules").tap(
        "set_profile", kind="Chainrasps", its_move=9, its_wounds=2
    )
    run.tap("close_house_rules").tap("damage", unit=1, damage=3)
    assert (run.unit().models, run.unit().damage) == (4, 1)
    assert "move 9″" in run.tap("activate", 4, unit=1, near="far").log()


def test_an_attack_hits_wounds_and_meets_a_save_with_rend(run):
    in_combat(run, (Kind.GRIMGHASTS, 2))
    run.tap("attack", *(4, 4, 4, 3), *(3, 3, 2), *(4, 3), unit=1, hero=KNIGHT)
    assert (run.rolls, run.left(KNIGHT)) == ([(4, 4), (3, 3), (2, 4)], 4)
    assert "attack" not in run.moves


@pytest.mark.parametrize(
    ("hero", "cover", "saves", "left"), [(MAGE, 0, (), 4), (KNIGHT, 3, (1,), 4)]
)
def test_rend_can_deny_a_save_and_a_one_always_fails(run, hero, cover, saves, left):
    in_combat(run, (Kind.GRIMGHASTS, 1)).tap(
        "attack", 6, 1, 6, *saves, unit=1, hero=hero, cover=cover
    )
    assert run.left(hero) == left


def test_a_unit_can_split_its_models_between_heroes(run):
    in_combat(run, RASPS).tap("attack", *[1] * 4, unit=1, hero=KNIGHT, models=2)
    assert run.tap("attack", *[1] * 6, unit=1, hero=MAGE).rolls == [(6, 4)]


def test_the_bonuses_in_force_are_included(run):
    in_combat(run, (Kind.CHAINRASPS, 1), Kind.TORMENT, Kind.GUARDIAN, Kind.KNIGHT)
    run.tap("embolden", unit=1).tap("attack", *(1, 2, 4), 4, *(3, 2), unit=1, hero=PRIEST)
    assert (run.rolls, run.left(PRIEST)) == ([(3, 4), (2, 3)], 4)


def test_a_horde_with_a_dreadwarden(run):
    in_combat(run, (Kind.CHAINRASPS, 11), champion="on")
    run.tap("attack", *(4, 4, 1), *(1, 2), 4, unit=1, hero=PRIEST, models=1)
    assert (run.rolls, run.left(PRIEST)) == ([(3, 4), (2, 4)], 4)


def test_glaivewraiths_that_charged_reroll_misses(run):
    run.fight((Kind.GLAIVEWRAITHS, 1)).tap("activate", 4, 6, 6, unit=1, near="close")
    assert run.tap("attack", *(3, 2), *(4, 1), 3, unit=1, hero=PRIEST).left(PRIEST) == 4


def test_the_champions_bell(run):
    in_combat(run, (Kind.GRIMGHASTS, 2), champion="on").wound(PRIEST, 3)
    assert "1 mortal wound" in run.tap("attack", *(1, 1), 3, 3, unit=1, hero=PRIEST).log()


def test_the_executioners_sixes_do_two_more_damage(run):
    assert "−1 to hit" in in_combat(run, Kind.EXECUTIONER).prompt()
    run.tap("attack", *(3, 3, 3), *(6, 3, 2), unit=1, hero=PRIEST)
    assert run.left(PRIEST) == 1


def test_the_executioner_ignores_mortal_wounds_on_five(run):
    run.fight(Kind.EXECUTIONER).tap("damage", 5, 4, 6, unit=1, damage=3, mortal="on")
    assert run.unit().damage == 1


def test_the_torments_damage_is_rolled(run):
    in_combat(run, Kind.TORMENT).tap("attack", *(4, 4, 2), *(3, 3), *(1, 3), unit=1, hero=PRIEST)
    assert run.left(PRIEST) == 1


def test_the_knight_alone_takes_his_own_command_and_heals_on_a_kill(run):
    in_combat(run, Kind.KNIGHT).tap("damage", unit=1, damage=2)
    run.tap("attack", *(3, 3, 3, 1, 1), *(3, 3, 3), unit=1, hero=PRIEST)
    assert (run.left(PRIEST), run.unit().damage) == (0, 1)
    assert run.state.heroes[PRIEST].slain_by == "Knight of Shrouds"


def test_kills_are_credited_and_those_who_flee_are_nobodys(run):
    in_combat(run, RASPS).tap("damage", unit=1, hero=MAGE, damage=3).tap("end_combat", 5)
    assert "remove 2 who flee" in run.log()
    assert (run.step, run.state.heroes[MAGE].kills) == ("spoils", 3)


@pytest.mark.parametrize(("models", "champion", "left"), [(5, "on", 2), (13, "", 8), (12, "", 6)])
def test_bravery_counts_a_dreadwarden_and_each_ten_models(run, models, champion, left):
    in_combat(run, (Kind.CHAINRASPS, models), champion=champion).tap("damage", unit=1, damage=3)
    assert run.tap("end_combat", 6).unit().models == left


def test_the_lure_is_not_cast_with_nothing_to_restore(run):
    assert run.fight(Kind.GUARDIAN).tap("activate", VIGOUR, unit=1, near="far").step == "combat"


def lure(run, *cast):
    run.fight(Kind.GUARDIAN, RASPS, Kind.TORMENT).tap("damage", unit=2, damage=2)
    return run.tap("damage", unit=3, damage=4).tap("activate", VIGOUR, *cast, unit=1, near="far")


def test_the_lure_needs_six(run):
    assert lure(run, 2, 3).step == "action"


def test_a_wizard_unbinds_by_beating_the_roll(run):
    assert "58.3% (7 in 12)" in lure(run, 3, 3).prompt()
    assert run.tap("unbind", 3, 4, hero=MAGE).step == "action"


def test_the_lure_returns_models_up_to_the_starting_size(run):
    assert lure(run, 3, 3).tap("unbind", 3, 3, hero=MAGE).tap("mend", 6, unit=2).unit(2).models == 5


def test_the_lure_heals_the_wounded_when_no_depleted_unit_is_in_range(run):
    lure(run, 6, 6).tap("mend", unit=0).tap("mend", 3, unit=3)
    assert (run.unit(2).models, run.unit(3).damage) == (3, 1)


def test_the_guardian_unbinds_only_the_first_spell(run):
    run.fight(Kind.GUARDIAN, first=PARTY_FIRST)
    assert "fails to unbind" in run.tap("cast_spell", 3, 4, total=7).log()
    assert "cast_spell" not in run.moves


@pytest.mark.parametrize(
    ("slain", "allegiance", "roll", "damage"),
    [(2, "", (), 4), (3, "", (1,), 3), (3, "Stormcast", (), 1)],
)
def test_captured_soul_energy(dice, slain, allegiance, roll, damage):
    run = Catacombs(
        dice, [{"name": name, "allegiance": allegiance, "wounds": 1} for name in "abcd"]
    )
    in_combat(run, Kind.TORMENT).tap("damage", unit=1, damage=4)
    for hero in range(slain):
        run.wound(hero, 1)
    assert run.tap("end_combat", *roll).unit().damage == damage


@pytest.mark.parametrize(("roll", "step"), [(1, "combat"), (2, "spoils")])
def test_the_stake_slays_even_a_boss_on_two_and_is_spent(run, roll, step):
    in_combat(run.win_and_loot(STAKE), Kind.EXECUTIONER).tap("use_stake", roll, hero=KNIGHT, unit=1)
    assert (run.step, run.state.items) == (step, [])


def test_the_stake_is_offered_only_as_a_combat_phase_starts(run):
    assert "use_stake" not in run.win_and_loot(STAKE).fight(RASPS, first=PARTY_FIRST).moves
    assert "use_stake" in run.tap("to_combat").moves
    assert "use_stake" not in run.tap("damage", unit=1, damage=1).moves


def test_the_potion_and_scroll_come_up_in_the_hero_phase_only(run):
    run.win_and_loot(POTION).win_and_loot(SCROLL).fight(RASPS).wound(KNIGHT, 4)
    assert not {"drink", "read_scroll"} & run.moves
    run.tap("activate", HOLD, unit=1, near="far").tap("end_combat")
    run.tap("drink", hero=KNIGHT).tap("read_scroll", hero=KNIGHT)
    assert (run.left(KNIGHT), run.state.items) == (5, [])


def test_the_ossuary_brings_a_hero_back_with_one_wound(run):
    run.win_and_loot(OSSUARY).fight(RASPS).wound(MAGE, 5).tap("activate", HOLD, unit=1, near="far")
    run.tap("end_combat").tap("open_ossuary", hero=KNIGHT, slain=MAGE)
    run.tap("damage", unit=1, damage=5).tap("roll_loot", 3).fight(RASPS)
    assert (run.state.heroes[MAGE].damage, run.left(MAGE)) == (4, 1)


def test_slaying_the_unit_that_is_being_asked_about_moves_on(run):
    run.fight(RASPS, RASPS).tap("activate", HOLD, unit=1, near="far").tap(
        "damage", unit=2, damage=5
    )
    assert run.step == "combat"


def test_the_battle_is_set_up_again_with_wounds_as_they_stand(run):
    in_combat(run, RASPS).wound(KNIGHT, 2).tap("damage", unit=1, damage=1)
    recap = run.tap("write_note", note="Knight is by the altar").referee.view(0).recap
    assert (recap.miniatures, recap.note) == (
        "4 Chainrasps",
        "Noted in chamber 1: Knight is by the altar",
    )
    assert run.tap("set_up_again").step == "deployment"
    run.tap("begin_battle", 1)
    assert (run.left(KNIGHT), run.unit().models, run.step) == (3, 4, "action")
    assert (run.state.fight.round, run.state.fight.command_points) == (1, 1)


def test_corrections_in_battle(run):
    run.fight(RASPS).wound(MAGE, 5).tap("correct", left1=2, unit1=2, kills0=7)
    assert (run.left(MAGE), run.unit().models, run.state.heroes[KNIGHT].kills) == (2, 2, 7)
    assert run.tap("correct", unit1=0).step == "spoils"


def test_the_nighthaunts_dice_are_the_apps_unless_asked_for(run):
    run.tap("real_dice", on=1).tap("explore").tap("enter_dice", faces="22")
    run.tap("add_unit").tap("begin_battle", 1).tap("games_dice", on=1)
    assert "Roll a D6" in run.tap("activate", unit=1, near="far").prompt()
    assert "Tormented" in run.tap("enter_dice", faces="1").log()


def test_a_frozen_run_in_mid_rampage_plays_on():
    run = reopen("glymmsforge", "glymmsforge-1").do(0, "fought", unit=1).do(0, "undo")
    run.do(0, "damage", unit=1, damage=3).do(0, "damage", unit=2, damage=5)
    assert (len(run.state.path), run.state.items[0].loot) == (3, "Potion of Aqua Ghyranis")


def test_the_sides_take_turns_to_fight_the_active_side_first(run):
    assert "A hero fights, then the Chainrasps" in in_combat(run, RASPS, RASPS).prompt()
    run.tap("end_combat").tap("activate", HOLD, unit=1, near="far")
    assert "The Chainrasps fight." in run.tap("activate", HOLD, unit=2, near="far").prompt()
    assert "A hero fights, then the Chainrasps 2" in run.tap("fought", unit=1).prompt()
