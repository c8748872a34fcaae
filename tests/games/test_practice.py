"""One player, who only ever taps the big button, sees every game through with the bots."""

from random import Random

import pytest

from scenarios.engine import practice
from scenarios.engine.bot import sample
from scenarios.engine.refusals import Refusal
from scenarios.games import SCENARIOS
from tests.playing import Playing

# In these, only the player can say that it is over.
ENDINGS = {"into-the-unknown": "caster_falls", "wicked-hunt": "wiped_out", "glymmsforge": "concede"}


def practise(slug, seed):
    rules, chance = SCENARIOS[slug], Random(seed)
    setting = rules.practice()
    names = ["Ann", *practice.NAMES[: setting.players - 1]]
    game = Playing(slug, names, seed=seed, kept=setting.kept, **dict(setting.options))
    bots_made = []
    for taps in range(900):
        game.wait(2)
        played = list(practice.beat(game.referee, range(1, len(names)), game.moment))
        for each in played:
            game._keep(each.outcome)
            bots_made.append(each.move)
        if game.state.result:
            return game, bots_made
        if played:
            continue
        offers = game.referee.offers(0)
        wanted = [o for o in offers if o.move.slug() == ENDINGS.get(slug) and taps > 40]
        wanted += [o for place in ("ask", "main", "now") for o in offers if o.place == place]
        wanted += [o for o in offers if o.move.slug() == "hurry"]
        if not wanted:
            assert game.referee.deadline, f"Stuck at “{game.prompt()}”"
            game.wait(game.referee.deadline - game.now)
            continue
        try:
            game.do(0, wanted[0].move.slug(), **sample(wanted[0], chance))
        except Refusal:
            continue
    pytest.fail(f"No end, at “{game.prompt()}”")


@pytest.mark.parametrize("slug", SCENARIOS)
def test_every_game_can_be_seen_through_alone(slug):
    game, made = practise(slug, "1")
    assert game.state.result.standings
    assert not {"undo", "concede", "correct", "refuse_undo"} & set(made)


@pytest.mark.parametrize(
    ("slug", "moves"),
    [
        ("spider-ball", {"ready", "ask", "show", "decline", "whisper", "tap", "hurry"}),
        ("rune-stone", {"end_movement", "cast", "cast_again", "give_dice", "take_stone"}),
        ("lurking-horror", {"spotted", "assault", "strike", "feed"}),
    ],
)
def test_the_bots_show_what_the_game_is_about(slug, moves):
    assert moves <= {move for seed in "12" for move in practise(slug, seed)[1]}
