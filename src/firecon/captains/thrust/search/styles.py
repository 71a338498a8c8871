"""The ways of fighting that `admiral` looks for in the enemy, and tries for itself."""

from collections.abc import Callable
from typing import Final

from firecon.captains.thrust.base import BaseCaptain
from firecon.captains.thrust.baselines.cadet import Cadet
from firecon.captains.thrust.baselines.tricks import Flanker, Kiter, Sitter
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.weights import Weights, weights_for
from firecon.core.dice import Dice
from firecon.thrust.view import ThrustView


class Style:
    def __init__(
        self, phrase: str, make_captain: Callable[[ThrustView, Dice], BaseCaptain]
    ) -> None:
        self.phrase: Final = phrase  # it follows "the enemy will"
        self.make_captain: Final = make_captain


def admirals_weights(view: ThrustView) -> Weights:
    """`captain`'s weights, changed to suit a player who can predict the enemy."""
    weights = weights_for(view)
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


def _captain(phrase: str, caution: float, stand_off: float, haste: float) -> Style:
    def make_captain(view: ThrustView, dice: Dice) -> BaseCaptain:
        weights = adjusted(weights_for(view), caution, stand_off, haste)
        weights.quick = True  # these two leave time for more trials
        weights.their_pilot = None
        return ThrustCaptain(dice, weights)

    return Style(phrase, make_captain)


STEADILY: Final = _captain("close steadily", 1.0, 0.0, 0.0)
BOLDLY: Final = _captain("press in", 0.3, -4.0, 2.0)
WARILY: Final = _captain("hang back", 2.0, 10.0, 0.0)
CHARGING: Final = Style("charge", lambda _, dice: Cadet(dice))
SITTING: Final = Style("halt and pivot", lambda _, dice: Sitter(dice))
KITING: Final = Style("keep to long range", lambda _, dice: Kiter(dice))
FLANKING: Final = Style("dash astern", lambda _, dice: Flanker(dice))

STYLES: Final = [STEADILY, BOLDLY, WARILY, CHARGING, SITTING, KITING, FLANKING]
