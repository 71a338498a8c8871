"""How sure a study's figures are."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval for a rate."""
    centre = (successes + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * math.sqrt(successes * (1 - successes / trials) + _Z**2 / 4) / (trials + _Z**2)
    return (centre - spread if successes else 0.0), (centre + spread if successes < trials else 1.0)
