"""Distributions over 0, 1, 2 and so on, as arrays of chances.

Re-rolls have no end, so an array is cut where the rest is negligible, and sums to a little under 1.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from firecon.core.mechanics import D6, Mechanic
from firecon.odds.deadline import TooSlowError, check_deadline

Chances = NDArray[np.float64]

NEGLIGIBLE = 1e-18  # cut at each step; a question of 1,000 dice still loses far under 1e-12
NOTHING: Chances = np.ones(1)
MOST_POINTS = 1_000_000  # in a distribution
AT_ONCE = 1_000_000  # multiplications between two looks at the clock
_PIECE = 1000  # the square root of that


def certain(value: int) -> Chances:
    chances = np.zeros(value + 1)
    chances[value] = 1.0
    return chances


def of_faces(faces: Iterable[int]) -> Chances:
    """The distribution in which each of these values is as likely."""
    counts = np.bincount(list(faces))
    return np.asarray(counts / counts.sum(), dtype=np.float64)


def trimmed(chances: Chances) -> Chances:
    spare = int(chances[::-1].cumsum().searchsorted(NEGLIGIBLE))
    return chances[: max(1, len(chances) - spare)]


def convolved(first: Chances, second: Chances) -> Chances:
    """As `np.convolve`, but in pieces, so that the deadline can interrupt it."""
    check_deadline()
    if len(first) * len(second) <= AT_ONCE and len(first) + len(second) <= MOST_POINTS:
        return np.convolve(first, second)
    if len(first) + len(second) > MOST_POINTS:
        raise TooSlowError(f"run past the limit of {MOST_POINTS:,} points of damage")
    total = np.zeros(len(first) + len(second) - 1)
    # If every hit does 100 points, 99 values in each 100 are impossible and can be stepped over.
    step = math.gcd(*(int(np.gcd.reduce(np.flatnonzero(each))) for each in (first, second))) or 1
    first, second, possible = first[::step], second[::step], total[::step]
    for one in range(0, len(first), _PIECE):
        for other in range(0, len(second), _PIECE):
            check_deadline()
            piece = np.convolve(first[one : one + _PIECE], second[other : other + _PIECE])
            possible[one + other : one + other + len(piece)] += piece
    return total


def added(*parts: Chances) -> Chances:
    """The sum of independent results."""
    total = NOTHING
    for part in parts:
        total = trimmed(convolved(total, part))
    return total


def repeated(chances: Chances, times: int) -> Chances:
    total = NOTHING
    while times:
        if times & 1:
            total = added(total, chances)
        times >>= 1
        chances = added(chances, chances) if times else chances
    return total


def either(*parts: Chances) -> Chances:
    """Cases that exclude each other, each already weighted by its own chance."""
    total = np.zeros(max(map(len, parts), default=1))
    for part in parts:
        total[: len(part)] += part
    return total


def repeated_by(chances: Chances, times: Chances) -> Chances:
    """The sum of a random number of independent results."""
    first = int(np.flatnonzero(times)[0]) if times.any() else 0
    power = repeated(chances, first)
    total = power * times[first]
    for weight in times[first + 1 :]:
        power = added(power, chances)
        total = either(total, power * weight)
    return np.asarray(total)


def less(chances: Chances, amount: int) -> Chances:
    """What is left over after taking an amount away; never below 0."""
    return np.concatenate(([chances[: amount + 1].sum()], chances[amount + 1 :]))


def capped(chances: Chances, most: int) -> Chances:
    """Count all that is over `most` as `most`. The result always has `most + 1` entries."""
    result = np.zeros(most + 1)
    result[: min(most, len(chances))] = chances[:most]
    result[most] = chances[most:].sum()
    return result


def taken_from(amount: int, chances: Chances) -> Chances:
    """What a result leaves of an amount."""
    return capped(chances, amount)[::-1]


def mean(chances: Chances) -> float:
    return float(np.arange(len(chances)) @ chances)


def tail(chances: Chances) -> float:
    """The chance that was cut off."""
    return max(0.0, 1.0 - float(chances.sum()))


def one_hit(mechanic: Mechanic) -> Chances:
    return repeated(of_faces(mechanic.damage), mechanic.dice_per_hit)


def one_throw(mechanic: Mechanic, row: list[int], per_hit: Chances) -> tuple[Chances, Chances]:
    """A die's damage if it stops there, and if it earns a re-roll. Together they sum to 1."""
    faces = [repeated(per_hit, hits) / 6 for hits in row]
    stops = [face for face, again in zip(faces, mechanic.rerolls, strict=True) if not again]
    goes_on = [face for face, again in zip(faces, mechanic.rerolls, strict=True) if again]
    return either(*stops), either(*goes_on)


def one_die(mechanic: Mechanic, protection: int = 0, per_hit: Chances | None = None) -> Chances:
    """A die's whole damage, with its re-rolls. With `certain(1)` for each hit, its hits."""
    per_hit = one_hit(mechanic) if per_hit is None else per_hit
    total, rolling = one_throw(mechanic, mechanic.row(protection), per_hit)
    stops, goes_on = one_throw(mechanic, mechanic.reroll_hits, per_hit)
    while rolling.sum() > NEGLIGIBLE:
        total = either(total, convolved(rolling, stops))
        rolling = convolved(rolling, goes_on)
    return trimmed(total)


def one_reroll(mechanic: Mechanic) -> Chances:
    """A re-roll's whole damage, with those that it earns."""
    faces = [face for face in D6 if mechanic.rerolls[face - 1]]
    return one_die(Mechanic([mechanic.reroll_hits], faces, [1]), 0, one_hit(mechanic))
