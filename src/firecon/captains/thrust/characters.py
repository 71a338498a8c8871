"""The ways of fighting that `admiral` looks for in the enemy, and tries for itself."""

from collections.abc import Callable
from typing import Final

from firecon.captains.thrust.cadet import Cadet
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.officer import ThrustOfficer
from firecon.captains.thrust.temper import Temper
from firecon.captains.thrust.tricks import Flanker, Kiter, Sitter
from firecon.core.dice import Dice


class Character:
    def __init__(self, phrase: str, commission: Callable[[Dice], ThrustOfficer]) -> None:
        self.phrase: Final = phrase  # a verb's, as in "the enemy will ..."
        self.commission: Final = commission


def tempered(caution: float, stand_off: float, haste: float) -> Temper:
    """`captain`'s, with its caution multiplied, and mu added to its range and speed."""
    temper = Temper()
    temper.caution *= caution
    temper.stand_off += stand_off
    temper.fleet_speed += haste
    temper.contact_speed += haste
    return temper


def _captain(phrase: str, temper: Temper) -> Character:
    return Character(phrase, lambda dice: ThrustCaptain(dice, temper))


STEADILY: Final = _captain("close steadily", Temper())
BOLDLY: Final = _captain("press in", tempered(0.3, -4.0, 2.0))
WARILY: Final = _captain("hang back", tempered(2.0, 10.0, 0.0))
CHARGING: Final = Character("charge", Cadet)
SITTING: Final = Character("halt and pivot", Sitter)
KITING: Final = Character("keep to long range", Kiter)
FLANKING: Final = Character("dash astern", Flanker)

CHARACTERS: Final = [STEADILY, BOLDLY, WARILY, CHARGING, SITTING, KITING, FLANKING]
