"""The ways of fighting that `admiral` looks for in the enemy, and tries for itself."""

from collections.abc import Callable
from typing import Final

from firecon.captains.thrust.base import BaseCaptain
from firecon.captains.thrust.baselines.cadet import Cadet
from firecon.captains.thrust.baselines.tricks import Flanker, Kiter, Sitter
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.weights import Weights
from firecon.core.dice import Dice


class Style:
    def __init__(self, phrase: str, make_captain: Callable[[Dice], BaseCaptain]) -> None:
        self.phrase: Final = phrase  # it follows "the enemy will"
        self.make_captain: Final = make_captain


def admirals_weights() -> Weights:
    """`captain`'s weights, changed to suit a player who can predict the enemy."""
    weights = Weights()
    weights.by_guns = 0.9
    weights.quick = False
    weights.next_turn = 0.3
    weights.next_caution = 0.6
    weights.behind_daring = 1.0
    weights.too_far = 0.006
    weights.too_fast = 0.11
    weights.menace = 130.0
    weights.spreading = 0.1
    weights.overkill = 0.85
    return weights


def adjusted(weights: Weights, caution: float, stand_off: float, haste: float) -> Weights:
    """Multiply their caution, and add mu to their range and speed."""
    weights.caution *= caution
    weights.halted_caution *= caution
    weights.stand_off += stand_off
    weights.runner_stand_off += stand_off
    weights.fleet_speed += haste
    weights.contact_speed += haste
    weights.overhaul += haste
    return weights


def _captain(phrase: str, weights: Weights) -> Style:
    return Style(phrase, lambda dice: ThrustCaptain(dice, weights))


STEADILY: Final = _captain("close steadily", Weights())
BOLDLY: Final = _captain("press in", adjusted(Weights(), 0.3, -4.0, 2.0))
WARILY: Final = _captain("hang back", adjusted(Weights(), 2.0, 10.0, 0.0))
CHARGING: Final = Style("charge", Cadet)
SITTING: Final = Style("halt and pivot", Sitter)
KITING: Final = Style("keep to long range", Kiter)
FLANKING: Final = Style("dash astern", Flanker)

STYLES: Final = [STEADILY, BOLDLY, WARILY, CHARGING, SITTING, KITING, FLANKING]
