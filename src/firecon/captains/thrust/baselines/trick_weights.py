"""The weights of the tricks. They are fixed, so that tuning `captain` leaves its yardsticks be."""

from typing import Final

from firecon.captains.thrust.weights import Weights

# Where they differ from `captain`'s. They look one move ahead, and read nothing into the enemy's.
_FIXED: Final = {
    "likeliest": 0.49,
    "sober": 0.0,
    "flees": 0.0,
    "stays": 0.0,
    "caution": 1.2,
    "by_guns": 0.0,
    "next_turn": 0.0,
    "stand_off": 3.8,
    "hurt_stand_off": 0.0,
    "ahead_stand_off": 0.0,
    "behind_speed": 0.0,
    "agile_speed": 0.0,
    "agile_closing": 0.0,
    "facing": 0.12,
    "too_fast": 0.15,
    "falls_short": 0.0,
    "wide_blast": 1.0,
    "menace": 0.0,
    "spreading": 0.48,
    "kill": 0.15,
}


def _trick_weights() -> Weights:
    weights = Weights()
    for name, weight in _FIXED.items():
        setattr(weights, name, weight)
    return weights


PLAIN: Final = _trick_weights()
