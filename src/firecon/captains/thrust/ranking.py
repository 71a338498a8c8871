"""Picking the best of a few scores, where sorting them all would cost more."""

from librt.vecs import vec
from mypy_extensions import i64


def highest(scores: vec[float]) -> i64:
    """The index of the highest score, or of the first of several that tie."""
    best: i64 = 0
    most = scores[0]
    for place in range(i64(len(scores))):
        if scores[place] > most:
            best = place
            most = scores[place]
    return best
