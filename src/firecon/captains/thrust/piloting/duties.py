"""What a ship has to do besides fighting: make its run, escort another, or take its flank."""

from typing import Final

from firecon.captains.thrust.missions import Mission
from firecon.captains.thrust.piloting.forecast import Guess
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import length

_ESCORT_WITHIN: Final = 10.0  # mu of its ward, a turn later
_RUN_ON: Final = 0.45  # turns


class Duty:
    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        """In points, of ending a move at a place, moving along a unit vector."""
        raise NotImplementedError


class Run(Duty):
    def __init__(self, mission: Mission, hurry: float) -> None:
        self.mission: Final = mission
        self.hurry: Final = hurry

    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        return self.mission.cost(self.mission.turns(x, y, along_x, along_y, speed), self.hurry)


class Escort(Duty):
    """It may follow its ward off a safe edge, but is of more use if it does not go first."""

    def __init__(self, table: Table, ward: Ship, stake: float, straying: float) -> None:
        end = Guess(ward, 0, 0)
        self.table: Final = table
        self.x: Final[float] = end.x + end.drift_x * end.velocity
        self.y: Final[float] = end.y + end.drift_y * end.velocity
        self.stake: Final = stake
        self.straying: Final = straying

    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        apart = length(self.x - x - along_x * speed, self.y - y - along_y * speed)
        gone = 0.0 if self.table.holds(x, y) else 1.0
        return self.stake * (self.straying * max(0.0, apart - _ESCORT_WITHIN) + gone)


class Flank(Duty):
    def __init__(self, x: float, y: float, by_mu: float) -> None:
        self.x: Final = x
        self.y: Final = y
        self.by_mu: Final = by_mu

    def cost(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        run = speed * _RUN_ON
        return self.by_mu * length(self.x - x - along_x * run, self.y - y - along_y * run)
