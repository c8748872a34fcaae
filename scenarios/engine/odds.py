"""Exact odds, as fractions. The only module that knows icepool, which is untyped."""

from fractions import Fraction
from functools import cache

import icepool


@cache
def successes(count: int, needs: int) -> tuple[Fraction, ...]:
    """The chance of 0, 1, ... `count` successes on that many D6."""
    pool = count @ icepool.d6.map(lambda face: int(face >= needs))
    return tuple(Fraction(pool.quantity(n), pool.denominator()) for n in range(count + 1))


def in_words(chance: Fraction) -> str:
    """A percentage that never rounds to certainty, and the fraction too while it is readable."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < Fraction(1, 1000):
        percent = "under 0.1%"
    elif chance > Fraction(999, 1000):
        percent = "over 99.9%"
    else:
        percent = f"{float(chance):.1%}"
    if chance.denominator > 100_000:
        return percent
    return f"{percent} ({chance.numerator:,} in {chance.denominator:,})"


@cache
def totals(count: int) -> dict[int, Fraction]:
    """The chance of each total of that many D6."""
    dice = count @ icepool.d6
    return {total: Fraction(ways, dice.denominator()) for total, ways in dice.items()}


def at_most(count: int, total: int) -> Fraction:
    """The chance that this many D6 add up to `total` or less."""
    return sum((chance for roll, chance in totals(count).items() if roll <= total), Fraction(0))
