import pytest

from scenarios.engine.refusals import NotOnOffer, Refusal
from scenarios.engine.table import HOST
from tests.playing import Playing

ANN, BO = 0, 1


@pytest.fixture
def game():
    return Playing("chance-encounter", ["Ann", "Bo"]).do(ANN, "go_first", side=ANN)


def attack(game):
    game.lines.clear()
    return game.do(ANN, "attack", side=BO, how="melee", dice=8)


def last_rolls(game):
    return [roll for line in game.lines for roll in line.rolls]


def test_a_refusal_says_what_is_allowed_and_changes_nothing(game):
    before = game.referee.save.model_dump_json()
    with pytest.raises(NotOnOffer, match=r"You can choose .*“End Ann's turn”"):
        game.do(ANN, "roll_off")
    assert game.referee.save.model_dump_json() == before


def test_the_apps_dice_come_up_the_same_after_an_undo(game):
    first = last_rolls(attack(game))
    assert last_rolls(attack(game.do(BO, "undo"))) == first


def test_a_roll_that_changed_nothing_is_still_the_move_to_undo(game, dice):
    dice.will_be(*[1] * 8)
    assert attack(game).do(ANN, "undo").state.turn == 1


def test_real_dice_suspend_the_move_for_each_roller_in_turn(game):
    attack(game.do(ANN, "real_dice", on=1).do(BO, "real_dice", on=1))
    assert "enter_dice" not in game.can(BO)
    with pytest.raises(NotOnOffer, match="must wait for the dice"):
        game.do(BO, "end_turn")
    assert "Bo: roll 6 dice" in game.do(ANN, "enter_dice", count=3).prompt()
    assert "attacks" not in game.log()
    assert "Baggage is destroyed" in game.do(BO, "enter_dice", count=1).log()
    assert "Ann: roll 8 dice" in attack(game.do(ANN, "undo")).prompt()


def test_switching_dice_in_mid_roll_keeps_the_answers_in_step(game, dice):
    dice.will_be(6, 6, 6, 1, 1, 1, 1, 1)
    attack(game.do(BO, "real_dice", on=1)).do(ANN, "real_dice", on=1)
    assert "Every hit is cancelled" in game.do(BO, "enter_dice", count=6).log()


def test_roll_for_me_rolls_the_apps_dice(game):
    by_the_app = last_rolls(attack(game))
    game.do(ANN, "undo").do(ANN, "real_dice", on=1)
    assert last_rolls(attack(game).do(ANN, "roll_for_me")) == by_the_app


@pytest.mark.parametrize("canceller", [ANN, HOST])
def test_a_roll_can_be_cancelled(game, canceller):
    before = game.referee.save.position.model_dump_json()
    attack(game.do(ANN, "real_dice", on=1))
    assert "cancel_roll" not in game.can(BO)
    assert "end_turn" in game.do(canceller, "cancel_roll").can(BO)
    assert game.referee.save.position.model_dump_json() == before


def test_a_deadline_rings_while_dice_are_awaited(game):
    attack(game.do(ANN, "real_dice", on=1)).wait(7200).do(ANN, "enter_dice", count=0)
    assert game.state.time_is_up
    assert "0 hits" in game.log()


def test_undo_names_its_move_and_goes_back_fifty(game):
    for _ in range(60):
        game.do(ANN, "end_turn")
    assert game.referee.offered(ANN, "undo", {}).note == "Bo ends turn 30"
    for _ in range(50):
        game.do(ANN, "undo")
    assert (game.state.turn, "undo" in game.can(ANN)) == (11, False)


def test_undo_never_rewinds_the_clock(game):
    game.do(ANN, "end_turn").wait(100).do(ANN, "pause").do(ANN, "undo")
    assert (game.state.turn, game.state.clocks["clock"].left(game.now)) == (1, 7100)
    game.do(ANN, "resume").do(ANN, "end_turn").wait(7100).do(ANN, "undo")
    assert (game.state.turn, game.state.time_is_up) == (1, True)


def test_a_result_without_secrets_can_be_undone_but_not_an_abandonment(game):
    assert game.do(ANN, "concede").do(BO, "undo").state.result is None
    game.referee.abandon(game.moment)
    assert game.can(ANN) == set()


def test_a_correction_must_change_something(game):
    with pytest.raises(Refusal, match="Nothing has changed"):
        game.do(ANN, "correct")


def test_the_clock_can_be_paused_in_mid_roll(game):
    attack(game.do(ANN, "real_dice", on=1)).do(BO, "pause")
    assert "0 hits" in game.do(ANN, "enter_dice", count=0).log()
    assert game.referee.deadline is None
