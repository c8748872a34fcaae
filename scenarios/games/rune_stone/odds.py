"""Exact chances. Only the 1s, the 6s and the total matter, so a pool of any size is quick."""

from collections import Counter
from fractions import Fraction
from functools import cache

from scenarios.engine.odds import at_most
from scenarios.engine.odds import percent as percent

from .tables import LEAST_CAST

# No casting total is higher, so larger totals need not be told apart.
HIGHEST_TOTAL = 30


def succeeds(ones: int, sixes: int, total: int, needs: int) -> bool:
    """Casting and dispelling read their dice alike."""
    return ones < 2 and (sixes >= 2 or total >= needs)


@cache
def _ways(dice: int) -> Counter[tuple[int, int, int]]:
    if not dice:
        return Counter({(0, 0, 0): 1})
    ways: Counter[tuple[int, int, int]] = Counter()
    for (ones, sixes, total), count in _ways(dice - 1).items():
        for face in range(1, 7):
            capped = min(2, ones + (face == 1)), min(2, sixes + (face == 6))
            ways[*capped, min(HIGHEST_TOTAL, total + face)] += count
    return ways


@cache
def to_dispel(dice: int, needs: int) -> Fraction:
    return Fraction(sum(n for roll, n in _ways(dice).items() if succeeds(*roll, needs)), 6**dice)


def to_cast(dice: int, value: int) -> Fraction:
    return to_dispel(dice, max(value, LEAST_CAST))


def to_miscast(dice: int) -> Fraction:
    return Fraction(sum(n for (ones, _, _), n in _ways(dice).items() if ones == 2), 6**dice)


def to_pass(leadership: int) -> Fraction:
    return at_most(2, leadership)
