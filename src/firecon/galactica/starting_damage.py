"""What a ship brings from an earlier battle (GAL-CAMP-1), and its repair (GAL-CAMP-2)."""

from dataclasses import dataclass
from typing import Final

from firecon.core.dice import Dice
from firecon.galactica.charts import BOXES
from firecon.galactica.designs import BAY_FIGHTER, BAY_HULL

_HULL_AND_STORES: Final = ["f_hull", "a_hull", "lab", "cargo", "excess"]
_URGENT: Final = [box for box, name in enumerate(BOXES) if name not in _HULL_AND_STORES]


@dataclass(frozen=True)
class StartingDamage:
    """What is lost, laid out as a design's. Shields are whole again by the next battle."""

    boxes: list[int]
    bays: list[list[int]]
    guns: list[int]  # by index
    armour: int

    def total(self) -> int:
        return sum(self.boxes) + sum([sum(bay) for bay in self.bays]) + len(self.guns) + self.armour


def _mend(lost: list[int], places: list[int], points: int) -> int:
    """Mend the places in order, and return the points that are left."""
    for place in places:
        mended = min(points, lost[place])
        lost[place] -= mended
        points -= mended
    return points


def week_of_repairs(damage: StartingDamage, dice: Dice) -> tuple[StartingDamage, list[int]]:
    """The damage that is left, and the dice.

    Controls and power come first, then weapons, then what opens a bay, then the rest and armour.
    """
    faces = [dice.roll(6), dice.roll(6)]
    boxes = damage.boxes.copy()
    bays = [bay.copy() for bay in damage.bays]
    points = _mend(boxes, _URGENT, sum(faces))
    guns = damage.guns[points:]
    points -= len(damage.guns) - len(guns)
    for box in (BAY_HULL, BAY_FIGHTER):
        for bay in bays:
            points = _mend(bay, [box], points)
    for lost in [boxes, *bays]:
        points = _mend(lost, list(range(len(lost))), points)
    return StartingDamage(boxes, bays, guns, max(0, damage.armour - points)), faces


def week_of_replacements(fighters_lost: int) -> int:
    """The fighters that a flight still lacks."""
    return max(0, fighters_lost - 1)
