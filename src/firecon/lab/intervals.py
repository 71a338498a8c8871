"""How sure a study's figures are. Every interval is 95%."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """The Wilson interval for a rate."""
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    spread = Z * math.sqrt(successes * (1 - successes / trials) + Z**2 / 4) / (trials + Z**2)
    return (centre - spread if successes else 0.0), (centre + spread if successes < trials else 1.0)


def rate(successes: float, trials: int) -> Estimate:
    return Estimate(successes / trials, *wilson(successes, trials))


def mean_from(total: float, squares: float, count: int) -> Estimate:
    mean = total / count
    spread = Z * math.sqrt(max(0.0, squares / count - mean * mean) / max(1, count - 1))
    return Estimate(mean, mean - spread, mean + spread)


def paired_change(before: Sequence[float], after: Sequence[float]) -> Estimate:
    """Seed by seed. That no seed has differed yet is no proof that none could."""
    changes = [new - old for old, new in zip(before, after, strict=True)]
    total, count = sum(changes), len(changes)
    squares = max(sum(change**2 for change in changes), total**2 / count + 1)
    mean, low, high = mean_from(total, squares, count)
    return Estimate(mean, max(-1.0, low), min(1.0, high))


def paired_rate(shares: Sequence[float]) -> Estimate:
    """From pairs of battles with one seed. The more they agree, the nearer a pair is to one."""
    pairs = len(shares)
    mean = sum(shares) / pairs
    variance = sum((share - mean) ** 2 for share in shares) / pairs
    each = min(2.0, mean * (1 - mean) / variance) if variance else 2.0
    return Estimate(mean, *wilson(mean * each * pairs, each * pairs))
