"""The bot again, this time through the table: every screen it reaches must draw."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bench.forms import forms_in
from scenarios import play
from scenarios.engine.bot import WEIGHTS, sample
from scenarios.engine.refusals import NotOnOffer, Refusal
from scenarios.games import SCENARIOS
from scenarios.screens.screen import Screens
from scenarios.seating import turns
from scenarios.seating.sitting import PUBLIC, Visitor

from .people import Phone

# These are drawn as buttons of another move's form, or on the join page.
DRAWN_ELSEWHERE = {"whisper", "compel", "tap_nobody", "take_seat"}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("slug", SCENARIOS)
def test_every_screen_draws_and_holds_a_form_for_every_offer(slug, seed, clock, monkeypatch):
    chance, rules = Random(f"{slug} {seed}"), SCENARIOS[slug]
    monkeypatch.setattr("scenarios.seating.lobby.new_seed", lambda: str(seed))
    fields = rules.options_fields(rules.options_type())
    options = rules.read_options({field.name: field.sample(chance) for field in fields})
    names = [f"<{number}>" for number in range(chance.choice(rules.players))]
    sharing = len(names) if seed % 3 == 2 else 0
    code = play.open_game(rules, options, "host", names[:sharing]).code
    for name in names[sharing:]:
        play.join(code, name, name)
    visitors = [Visitor(device) for device in ("host", "stranger", *names[sharing:])]
    play.attend(code, came=[visitor.device for visitor in visitors])
    play.move(code, visitors[0], {"move": "start", "by": "table", "key": "any-0"})

    for moves in range(1500):
        clock.now += chance.choice((1, 1, 1, 2, 30)) * (1 + moves // 60) ** 2
        play.ring(code)
        sitting = play.look(code)
        screens = Screens(sitting)
        offered = [(v, choice) for v in visitors for choice in turns.choices(sitting, v)]
        for visitor in (PUBLIC, *(visitors if sitting.over else chance.sample(visitors, 2))):
            page = screens.draw(visitor)
            assert not re.search(r"<\d+>", page)
            assert max(Counter(re.findall(r' id="([^"]+)"', page)).values()) == 1
            if 'id="cover"' not in page:
                wanted = {c.offer.move.slug() for v, c in offered if v == visitor}
                assert wanted - DRAWN_ELSEWHERE <= {form.name for form in forms_in(page)}
        if sitting.over:
            report = Phone().client.get(f"/g/{code}/report/")
            assert (report.status_code, re.search(r"<\d+>", report.text)) == (200, None)
            return
        if moves > 150:
            # A campaign could go on all night.
            offered = [
                pair for pair in offered if pair[1].offer.move.slug() == "concede"
            ] or offered
        visitor, choice = chance.choices(offered, [WEIGHTS[c.offer.place] for _, c in offered])[0]
        typed = {"move": choice.offer.move.slug(), "by": choice.by, "key": choice.key}
        with suppress(Refusal):
            try:
                play.move(code, visitor, typed | sample(choice.offer, chance))
            except NotOnOffer as refusal:
                pytest.fail(f"{typed} was offered, and then: {refusal}")
    pytest.fail("The game did not end")
