from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenarios.engine.dice import Throw
from scenarios.engine.fields import Flag, Number, Numbers, Option, Pick, Text, read_all
from scenarios.engine.pad import Faces
from scenarios.engine.refusals import Refusal

BONUS = Number("bonus", "Bonus", -2, 4, 0)
NAME = Text("name", "Name", 40)
FACES = Faces("faces", "Dice", (Throw.of("2D6", "Charge"), Throw.of("D3", "Damage")))
FIELDS = [
    BONUS,
    NAME,
    FACES,
    Flag("flag", "Flag"),
    Numbers("units", "Units", 12, 99),
    Pick("way", "Way", (Option(1, "Left"), Option("b", "Right"))),
]


def read(field, typed):
    return read_all([field], {field.name: typed})[field.name]


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        (BONUS, " +1 ", 1),
        (BONUS, "− 2", -2),
        (BONUS, "３", 3),
        (NAME, "  Mary \t Ann ", "Mary Ann"),
        (NAME, "Zoe\u0308", "Zoë"),
        (NAME, "👩‍🚀", "👩‍🚀"),
        (FACES, "6 1 3", (6, 1, 3)),
        (FACES, "613", (6, 1, 3)),
        (FACES, "6,1+3", (6, 1, 3)),
    ],
)
def test_fields_as_people_type_them(field, typed, value):
    assert read(field, typed) == value


@pytest.mark.parametrize(
    ("field", "typed", "why"),
    [
        (BONUS, "1.5", "whole number from -2 to 4"),
        (BONUS, "5", "whole number from -2 to 4"),
        (NAME, "\u200b", "type something"),
        (NAME, "a\x00", "cannot be shown"),
        (NAME, "a\u202eb", "cannot be shown"),
        (NAME, "a" * 41, "40 characters at most"),
        (NAME, "a" * 100_000, "far too long"),
        (FACES, "6 1", "Enter 3 dice"),
        (FACES, "6 1 4", "Enter 3 dice"),
    ],
)
def test_a_refusal_says_what_is_allowed(field, typed, why):
    with pytest.raises(Refusal, match=why):
        read(field, typed)


def test_every_fault_is_named_at_once():
    with pytest.raises(Refusal, match=r"Bonus: .* Name: "):
        read_all([BONUS, NAME], {})


@given(st.sampled_from(FIELDS), st.text() | st.text("0123456789 ,-+²①٣"))
def test_anything_typed_is_read_or_refused(field, typed):
    try:
        assert isinstance(read(field, typed), int | str | tuple)
    except Refusal as refusal:
        assert refusal.args[0]  # noqa: PT017


@pytest.mark.parametrize("field", FIELDS)
def test_the_bots_samples_can_be_read(field):
    chance = Random(1)
    assert len({read(field, field.sample(chance)) for _ in range(50)}) > 1
