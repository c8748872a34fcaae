from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.engine import odds
from scenarios.engine.clock import Clock, face
from scenarios.engine.dice import Dice, DiceWanted, Luck, Throw


def test_the_apps_dice_are_even():
    faces = Counter(Dice(Luck(seed="even")).roll("6000D6", "Test").faces)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in faces.values())


def test_a_shuffle_leaves_the_open_dice_as_they_were():
    shuffled = Dice(Luck(seed="s"))
    assert sorted(shuffled.shuffled(range(12))) == list(range(12))
    assert shuffled.roll("20D6", "Test") == Dice(Luck(seed="s")).roll("20D6", "Test")


def test_only_those_with_real_dice_are_asked():
    throws = Throw.of("2D6", "Ann", 0), Throw.of("D6", "Bo", 1), Throw.of("D6", "Cy", 2)
    with pytest.raises(DiceWanted) as wanted:
        Dice(Luck(seed="s"), real=[0, 2]).together(*throws)
    assert wanted.value.throws == (throws[0], throws[2])
    ann, bo, cy = Dice(Luck(seed="s"), [0, 2], [(6, 5, 4)]).together(*throws)
    assert (ann.faces, bo.real, cy.faces) == ((6, 5), False, (4,))


@pytest.mark.parametrize(("needs", "scored"), [(1, 5), (7, 0)])
def test_a_pool_that_is_certain_is_not_asked_for(needs, scored):
    assert Dice(Luck(seed="s"), real=[0]).successes(5, needs, "Test", by=0) == scored


@given(st.integers(0, 30), st.integers(0, 8))
def test_a_pools_chances_add_up(count, needs):
    chances = odds.successes(count, needs)
    assert sum(chances) == 1
    mean = count * Fraction(sum(face >= needs for face in range(1, 7)), 6)
    assert sum(number * chance for number, chance in enumerate(chances)) == mean


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (Fraction(0), "0%"),
        (Fraction(16, 81), "19.8% (16 in 81)"),
        (Fraction(1, 10**9), "under 0.1%"),
        (1 - Fraction(1, 10**9), "over 99.9%"),
    ],
)
def test_odds_never_round_to_certainty(chance, words):
    assert odds.in_words(chance) == words


def test_a_clock_keeps_the_time_played_when_its_length_changes():
    clock = Clock.started(100, now=0)
    assert clock.lasting(200, now=30).left(30) == 170
    assert clock.pause(30).lasting(200, now=999).left(999) == 170
    assert clock.lasting(10, now=30).left(30) == 0


@pytest.mark.parametrize(("seconds", "shown"), [(0, "0:00"), (66.2, "1:07"), (7200, "2:00:00")])
def test_a_clocks_face(seconds, shown):
    assert face(seconds) == shown
