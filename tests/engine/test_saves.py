"""The files in tests/saves are games that people have stored. They are never edited."""

import json
from pathlib import Path

import pytest

from scenarios.engine.save import UnreadableSave, load_save
from scenarios.engine.table import HOST
from scenarios.games import SCENARIOS
from scenarios.games.chance_encounter import ChanceEncounter
from tests.playing import Playing

SAVES = Path(__file__).parent.parent / "saves"


def frozen(name):
    return json.loads((SAVES / f"{name}.json").read_text(encoding="utf-8"))


def reopen(slug, name):
    stored = frozen(name)
    game = Playing(slug, stored["save"]["position"]["state"]["names"])
    game.referee.save = load_save(SCENARIOS[slug], json.dumps(stored["save"]))
    game.now = stored["now"]
    game.history |= {int(number): json.dumps(was) for number, was in stored["history"].items()}
    return game


def test_a_ball_in_mid_mingle_plays_on():
    ball = reopen("spider-ball", "spider-ball-1")
    ball.do(7, "show", guest=6).wait(90).do(0, "tap", guest=4).wait(30)
    assert ball.state.alive(4)
    assert ball.wait(60).wait(90).do(0, "tap", guest=1).wait(30).winners == {0, 4, 6, 7}


def test_an_encounter_in_mid_roll_plays_on_and_undoes():
    game = reopen("chance-encounter", "chance-encounter-1").do(0, "enter_dice", count=0)
    assert game.state.sides[0].baggage == "destroyed"
    game.do(HOST, "undo").do(HOST, "undo").wait(7200).do(0, "end_turn")
    assert game.state.result.headline == "Ann wins, 1 to 0"


def test_upgrades_run_in_order_from_the_saves_own_version():
    class Later(ChanceEncounter):
        upgrades = (lambda s: s | {"turn": s["turn"] + 1}, lambda s: s | {"turn": s["turn"] * 10})

    saved = frozen("chance-encounter-1")["save"]
    upgraded = load_save(Later(), json.dumps(saved))
    assert (upgraded.position.state.turn, upgraded.position.version) == (30, 3)
    assert load_save(Later(), upgraded.model_dump_json()) == upgraded


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer version"),
        (lambda text: text.replace('"format": 1', '"format": 99'), "newer version"),
        (lambda text: text.replace('"turn":', '"tern":'), "damaged"),
        (lambda text: text[:-9], "damaged"),
    ],
)
def test_a_save_that_cannot_be_opened_whole_is_refused(spoil, why):
    text = spoil(json.dumps(frozen("chance-encounter-1")["save"]))
    with pytest.raises(UnreadableSave, match=why):
        load_save(SCENARIOS["chance-encounter"], text)
