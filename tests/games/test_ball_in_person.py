import pytest

from scenarios.engine.refusals import Refusal
from scenarios.engine.table import HOST
from tests.playing import Playing

from .ball import ANN, BO, CY, GRYMKIN, GUESTS, HOLDEN, INVESTIGATOR, LONGFELLOW, NOBLE, Ball


def test_a_shared_device_means_one_tablet():
    assert Playing("spider-ball", "abcdefg", sharing=True).state.way == "tablet"


def test_on_a_tablet_secret_acts_happen_in_person():
    ball = Ball("tablet").until("mingle")
    assert not {"ask", "whisper", "hurry"} & ball.can(NOBLE)
    assert ball.held(NOBLE).title == "The Noble"


def test_the_tablet_waits_to_hear_who_is_dead():
    ball = Ball("tablet").until("reckoning").wait(600)
    ball.do(HOST, "dead", guest=GRYMKIN).until("reckoning").do(HOST, "nobody_died")
    ball.until("reckoning").do(HOST, "dead", guest=NOBLE)
    assert ball.winners == {LONGFELLOW, GRYMKIN, INVESTIGATOR, *GUESTS}


def test_longfellow_cannot_die_of_a_tap():
    ball = Ball("tablet").until("reckoning").do(HOST, "dead", guest=LONGFELLOW)
    assert ball.alive(LONGFELLOW)
    assert "Lou is named as dead, but lives" in ball.log()


def test_the_tablet_checks_holdens_claim():
    ball = Ball("tablet").do(HOST, "shoot", shooter=ANN, guest=LONGFELLOW)
    assert ball.alive(LONGFELLOW)
    assert HOLDEN in ball.do(HOST, "shoot", shooter=HOLDEN, guest=LONGFELLOW).winners


def test_the_host_ends_a_stage_and_undo_cannot_go_back_into_it():
    ball = Ball("tablet").do(HOST, "shoot", shooter=HOLDEN, guest=ANN).do(HOST, "end_stage")
    assert ball.stage == "mingle"
    assert "undo" not in ball.can(HOST)


def test_undoing_a_shot_needs_both_whom_it_unmasked():
    ball = Ball("tablet").do(HOST, "shoot", shooter=HOLDEN, guest=ANN).wait(20).do(HOST, "undo")
    assert "allow_undo" not in ball.can(BO)
    assert not ball.do(ANN, "allow_undo").alive(ANN)
    assert ball.do(HOLDEN, "allow_undo").alive(ANN)
    assert ball.referee.deadline == 60


def test_an_undo_can_be_refused():
    ball = Ball("tablet").do(HOST, "shoot", shooter=HOLDEN, guest=ANN).do(HOST, "undo")
    assert "allow_undo" not in ball.do(ANN, "refuse_undo").can(HOLDEN)
    assert not ball.alive(ANN)


def test_the_end_is_final_on_a_tablet():
    assert Ball("tablet").do(HOST, "shoot", shooter=HOLDEN, guest=NOBLE).can(HOST) == set()


def test_a_correction_brings_back_the_dead_and_changes_the_stage():
    ball = Ball("tablet").until("reckoning").do(HOST, "dead", guest=ANN).until("mingle")
    ball.do(HOST, "correct", dead_5="", round=3, stage=2)
    assert (ball.alive(ANN), ball.state.round.number, ball.stage) == (True, 3, "handshake")
    assert "Ann is dead: no (was yes)" in ball.log()


def test_switching_restarts_the_stage_and_keeps_protection_and_spent_powers():
    ball = Ball().do(HOLDEN, "shoot", shooter=HOLDEN, guest=BO).until("mingle")
    ball.do(NOBLE, "whisper", guest=ANN).wait(80).do(HOST, "switch_to_tablet")
    assert (ball.stage, ball.referee.deadline - ball.now) == ("mingle", 90)
    assert ball.until("reckoning").do(HOST, "dead", guest=ANN).alive(ANN)
    assert "shoot" not in ball.can(HOST)


def test_a_tap_made_before_the_switch_stands():
    ball = Ball().until("handshake").do(LONGFELLOW, "tap", guest=ANN).do(HOST, "switch_to_tablet")
    assert not ball.until("discussion").alive(ANN)


def test_longfellow_gets_no_second_tap_from_the_switch():
    ball = Ball().until("mingle").do(NOBLE, "whisper", guest=ANN).until("handshake")
    ball.do(LONGFELLOW, "tap", guest=ANN).do(HOST, "switch_to_tablet").until("reckoning")
    assert ball.do(HOST, "dead", guest=BO).alive(BO)


def test_paper_records_each_unmasking_and_asks_for_the_rest():
    ball = Ball("paper").do(HOST, "shoot", shooter=HOLDEN, guest=ANN, mask="guest")
    assert ball.held(BO) is None
    ball.until("reckoning").do(HOST, "dead", guest=NOBLE, mask="noble")
    for seat, mask in (LONGFELLOW, "longfellow"), (INVESTIGATOR, "investigator"):
        assert ball.referee.deadline is None
        ball.do(HOST, "enter_mask", guest=seat, mask=mask)
    assert "Who is the Grymkin Party Guest?" in ball.prompt()
    ball.do(HOST, "enter_mask", guest=GRYMKIN, mask="grymkin")
    assert ball.winners == {LONGFELLOW, GRYMKIN, BO, CY}
    assert ball.do(HOST, "undo").state.result is None


def test_paper_knows_how_many_of_each_card_there_are():
    ball = Ball("paper").do(HOST, "shoot", shooter=HOLDEN, guest=ANN, mask="grymkin")
    ball.until("reckoning")
    for seat, mask in (BO, "grymkin"), (BO, "holden"), (HOLDEN, "guest"), (BO, "longfellow"):
        with pytest.raises(Refusal):
            ball.do(HOST, "dead", guest=seat, mask=mask)
    assert not ball.do(HOST, "dead", guest=HOLDEN, mask="holden").alive(HOLDEN)


def test_a_wrong_card_can_be_corrected():
    ball = Ball("paper").do(HOST, "shoot", shooter=HOLDEN, guest=ANN, mask="guest")
    with pytest.raises(Refusal, match="more than the deck holds"):
        ball.do(HOST, "correct", mask_5="holden")
    assert "The Noble is killed" in ball.do(HOST, "correct", mask_5="noble").prompt()
