"""A ship's duty besides fighting: to make its run, guard a ship or a place, or take a flank."""

from typing import Final

from firecon.captains.thrust.missions import Mission
from firecon.core.goals import Region
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import length

_ESCORT_WITHIN: Final = 10.0  # mu
_RUN_ON: Final = 0.45  # turns


class Duty:
    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        """The cost in points of ending a move at a place, moving along a unit vector."""
        raise NotImplementedError


class Run(Duty):
    def __init__(self, mission: Mission, hurry: float) -> None:
        self.mission: Final = mission
        self.hurry: Final = hurry

    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        return self.mission.cost(self.mission.turns(x, y, along_x, along_y, speed), self.hurry)


class Guard(Duty):
    """The duty to be in an area a turn later, and not to leave even by a safe edge."""

    def __init__(self, table: Table, area: Region, stake: float, straying: float) -> None:
        self.table: Final = table
        self.area: Final = area
        self.stake: Final = stake
        self.straying: Final = straying

    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        apart = length(self.area.x - x - along_x * speed, self.area.y - y - along_y * speed)
        gone = 0.0 if self.table.holds(x, y) else 1.0
        return self.stake * (self.straying * max(0.0, apart - self.area.radius) + gone)


def around(ward: Ship) -> Region:
    """The area where a ship's escorts should be after next turn's move."""
    run = ward.velocity * 2
    return Region("", ward.x + ward.drift_x * run, ward.y + ward.drift_y * run, _ESCORT_WITHIN)


class Flank(Duty):
    def __init__(self, x: float, y: float, by_mu: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.by_mu: Final = by_mu

    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        run = speed * _RUN_ON
        return self.by_mu * length(self.x - x - along_x * run, self.y - y - along_y * run)
