"""A fighter group's values, worked out once for all the choices of one decision."""

from typing import Final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.values import air_kills, fighter_damage, fighter_worth
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.groups import NONE, Group
from firecon.thrust.view import ThrustView


@mypyc_attr(acyclic=True)
class Wing:
    def __init__(self, view: ThrustView, group: Group, weights: Weights) -> None:
        fighters = float(group.fighters)
        damage = fighter_damage(group, 0)
        self.view: Final = view
        self.weights: Final = weights
        self.group: Final = group
        self.fighters: Final = fighters
        self.worth: Final[float] = fighter_worth(
            view, group, weights.typical_box
        )  # of each fighter
        self.damage: Final = damage  # that each does to a ship with no screen
        self.punch: Final = damage * fighters
        self.met = 0  # the enemy groups that it has met, or is to meet
        self._protection = NONE  # of the last group that `kills` was asked about
        self._kills = 0.0

    def punch_through(self, screen: int) -> float:
        return fighter_damage(self.group, screen) * self.fighters if screen else self.punch

    def kills(self, other: "Wing") -> float:
        """The points that it takes from another group in one round of a dogfight."""
        if self.group.kind.continuum:  # more than its protection counts
            self._kills = air_kills(self.view, self.group, other.group)
        elif other.group.kind.protection != self._protection:
            self._protection = other.group.kind.protection
            self._kills = air_kills(self.view, self.group, other.group)
        return min(self._kills, other.fighters) * other.worth
