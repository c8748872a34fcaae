import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenarios.engine.refusals import NotOnOffer, Refusal
from scenarios.engine.table import HOST
from tests.engine.test_saves import reopen

from .rune_stone import ANN, BO, CY, DEE, Battle, new


def order_of(game, kind):
    game.until(kind)
    order = []
    while game.kind == kind:
        order.append(game.asked)
        game.carry_on()
    return order


@settings(max_examples=25)
@given(st.integers(3, 6), st.integers(), st.integers(0, 2))
def test_every_live_counter_is_drawn_once_a_cup(players, seed, fallen):
    game = Battle(players, seed=str(seed), pieces=0).begin()
    assert sorted(order_of(game, "moving")) == list(range(players))
    game.do(HOST, "army_destroyed", seat=fallen)
    for kind in ("casting", "shooting", "moving"):
        assert sorted(order_of(game, kind)) == [s for s in range(players) if s != fallen]


def test_the_order_to_come_is_stored_nowhere():
    games = [Battle(seed=str(seed), pieces=0).begin() for seed in range(16)]
    alike = [game for game in games if game.asked == games[0].asked]
    assert all(game.state == alike[0].state for game in alike)
    assert len({tuple(order_of(game, "moving")) for game in alike}) > 1


def test_undo_draws_the_same_counter_again():
    game = Battle().begin()
    second = game.carry_on().asked
    assert game.do(HOST, "undo").carry_on().asked == second


def test_only_the_drawn_players_phone_buzzes():
    game = Battle().begin()
    cues = [game.referee.view(seat).cue for seat in range(4)]
    game.carry_on()
    assert [s for s in range(4) if game.referee.view(s).cue != cues[s]] == [game.asked]


def test_only_the_drawn_player_or_the_host_ends_a_movement():
    game = Battle().begin()
    name = game.state.names[game.asked]
    with pytest.raises(NotOnOffer):
        game.do((game.asked + 1) % 4, "end_movement")
    assert f"The host answers for {name}." in game.do(HOST, "end_movement").log()


def test_reserves_follow_all_movement_in_the_same_order():
    game = Battle().begin()
    assert order_of(game, "moving") == order_of(game, "reserves")


def test_listed_reserves_test_in_turn_one_and_the_rest_come_in_turn_two(dice):
    dice.will_be(4, 5, 4, 4)
    game = Battle().lists(ANN).begin().until("reserves", ANN).do(ANN, "roll_reserves")
    assert "Arriving for Ann: Count. Coming in turn 2: Knights." in game.log()
    assert "Arriving for Ann: Knights." in game.until("moving", ANN).log()
    assert game.state.turn == 2


def test_without_a_list_the_one_question_is_which_wizards_arrived():
    game = Battle().wizard(ANN, 4, "").wizard(ANN, 1, "").begin().until("reserves", ANN)
    assert [field.label for field in game.offer(ANN, "arrived").fields] == [
        "level 4 wizard arrived",
        "level 1 wizard arrived",
    ]
    game.do(ANN, "arrived", **{f"unit_{game.unit(ANN)}": "on"})
    assert game.until("casting").pools[ANN] == (6, 4)
    assert game.until("combat").until("casting").pools[ANN] == (7, 5)


def test_six_knights_take_the_stone():
    game = Battle().begin().takes_the_stone(BO, kind="cavalry", models=6, name="Knights")
    assert game.board.holder == "Bo's Knights"
    assert "Stone: Bo" in game.referee.view(ANN).where
    assert "reach_stone" not in game.can(ANN)


@pytest.mark.parametrize(
    ("kind", "models", "why"),
    [
        ("cavalry", 5, "unit strength 10, and it takes 12"),
        ("ogres", 3, "unit strength 9"),
        ("skirmishers", 20, "Skirmishers cannot hold"),
        ("fast cavalry", 10, "Fast cavalry cannot hold"),
        ("infantry", "", "say how many"),
    ],
)
def test_who_cannot_take_the_stone(kind, models, why):
    with pytest.raises(Refusal, match=why):
        Battle().begin().takes_the_stone(BO, kind=kind, models=models)


def test_a_list_fills_in_the_claim():
    assert (
        Battle().lists(ANN).begin().takes_the_stone(ANN, models="").board.holder == "Ann's Spears"
    )


@pytest.mark.parametrize("why", ["weakened", "flees", "pursues", "destroyed"])
def test_the_stone_changes_hands_without_disturbing_the_step(why):
    game = Battle().begin().until("shooting")
    shooter = game.asked
    game.takes_the_stone(BO).do(CY, "lose_stone", why=why).takes_the_stone(CY)
    assert (game.state.holding, game.kind, game.asked) == (CY, "shooting", shooter)


def test_holding_the_stone_after_turn_eight_is_a_solid_victory():
    game = Battle().begin().takes_the_stone(DEE).to_the_end()
    assert (game.state.turn, game.state.result.outcome, game.winners) == (8, "Solid victory", {DEE})


def test_with_no_holder_the_survivors_draw():
    game = Battle(turns=1).begin().takes_the_stone(BO).do(ANN, "army_destroyed", seat=BO)
    notes = [standing.note for standing in game.to_the_end().state.result.standings]
    assert (notes, game.winners) == (["Draw", "Massacred", "Draw", "Draw"], set())


def test_the_last_army_wins_by_massacre_at_once():
    game = Battle(3).begin().do(BO, "concede").do(ANN, "army_destroyed", seat=CY)
    assert game.state.result.headline == "Ann wins by massacre"


def test_an_army_destroyed_in_its_own_move_gives_way_to_the_next():
    game = Battle().begin()
    fallen = game.asked
    assert game.do(HOST, "army_destroyed", seat=fallen).asked != fallen


def test_a_listed_army_is_massacred_only_when_its_reserves_are_gone_too():
    game = Battle().lists(ANN).begin()
    for unit in game.state.units_of(ANN):
        assert ANN in game.state.living
        game.do(ANN, "unit_news", seat=ANN, unit=unit.id, fate="destroyed")
    assert game.state.armies[ANN].out == "massacred"


def test_head_to_head_is_six_whole_turns_each():
    game = Battle(2, head_to_head=True).do(HOST, "set_table").do(HOST, "go_first", first=BO)
    assert game.until("casting").pools == [(0, 2), (2, 0)]
    assert order_of(game, "shooting") == [BO]
    assert order_of(game, "moving") == order_of(game, "reserves") == [ANN]
    assert game.to_the_end().state.turn == 6
    assert game.log().count("Ann has shot") == game.log().count("Bo has shot") == 6
    assert "drawn" not in game.log()


def test_corrections_put_right_the_turn_the_holder_and_a_massacre():
    game = Battle().begin().do(ANN, "army_destroyed", seat=BO)
    game.do(ANN, "correct", turn=5, phase="Shoot", holder=new(CY), massacred_1="")
    assert (game.state.turn, game.state.holding) == (5, CY)
    assert sorted(order_of(game, "shooting")) == [ANN, BO, CY, DEE]


def test_a_game_saved_in_mid_dispel_plays_on():
    game = reopen("rune-stone", "rune-stone-1")
    assert "Bo gave 1 die" in game.prompt()
    game.do(CY, "read_scroll", wizard=2).do(HOST, "correct", turn=8, phase="Combat")
    assert "fight_on" in game.can(DEE)
    assert game.do(DEE, "end_turn").winners == {BO}


def test_reserves_with_a_leadership_are_rolled_and_the_rest_are_asked_about(dice):
    dice.will_be(4, 5, 4, 4)
    game = Battle().lists(ANN).wizard(ANN, 2, "").begin().until("reserves", ANN)
    assert game.offer(ANN, "roll_reserves").label == "Test 2 reserves"
    assert "Arriving for Ann: Count. Coming in turn 2: Knights." in (
        game.do(ANN, "roll_reserves").log()
    )
    (flag,) = game.offer(ANN, "arrived").fields
    game.do(ANN, "arrived", **{flag.name: "on"})
    assert "Arriving for Ann: level 2 wizard." in game.log()


def test_the_holder_is_corrected_to_a_unit_that_exists():
    game = Battle().lists(ANN).begin().takes_the_stone(BO)
    (holder,) = (field for field in game.offer(ANN, "correct").fields if field.name == "holder")
    known = [option.label for option in holder.options if isinstance(option.value, int)]
    assert known == ["Nobody", "Bo's unit 1", "Ann's Spears"]
    game.do(ANN, "correct", holder=game.unit(ANN, "Spears"))
    assert (game.board.holder, len(game.state.units)) == ("Ann's Spears", 5)


def test_head_to_head_a_player_ends_their_own_turn():
    game = Battle(2, head_to_head=True).do(HOST, "set_table").do(HOST, "go_first", first=ANN)
    for name in ("Ann", "Bo"):
        assert game.until("combat").offer(HOST, "end_turn").label == f"End {name}'s turn"
        assert f"{name}'s turn ends." in game.carry_on().log()
    assert "Turn 1 ends" not in game.log()


def test_everyone_asked_to_dispel_sees_the_casting_dice(dice):
    dice.will_be(4, 5)
    game = Battle().wizard(ANN, 2).begin().until("casting", ANN).casts(ANN, 7, 2)
    assert "Casting roll: 4 + 5. Bo gave 1 die." in game.do(BO, "give_dice", dice=1).prompt(CY)
