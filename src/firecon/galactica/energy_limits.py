"""How far each entry of an energy allocation may go, with the others as they are (GAL-NRG-1)."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.galactica import energy
from firecon.galactica.orders import Allocation
from firecon.galactica.unit import Unit, changed
from firecon.galactica.view import GalacticaView


class EnergyLimits:
    """Every legal allocation is reached from the empty one, an entry at a time, speed first."""

    def __init__(self, view: GalacticaView, unit: Unit, start: Allocation | None = None) -> None:
        if start is None:
            start = Allocation(0)
            start.shields = start.fire_control = False
        self.view: Final = view
        self.unit: Final = unit
        self.allocation: Final = start

    def allows(self, entry: str, value: object) -> bool:
        trial = energy.at_speed(self.allocation, self.allocation.speed)
        trial.capacitor = self.allocation.capacitor
        setattr(trial, entry, value)
        secrets = self.view.secrets_of(self.unit)
        try:
            energy.check_allocation(self.view.board, self.unit, secrets, trial)
        except Refusal:
            return False
        return True

    def most(self, entry: str) -> int:
        most: int = getattr(self.allocation, entry)
        while self.allows(entry, most + 1):
            most += 1
        return most

    def most_on(self, entry: str, shield: int) -> int:
        points: list[int] = getattr(self.allocation, entry)
        most = points[shield]
        while self.allows(entry, changed(points, shield, most + 1)):
            most += 1
        return most

    def can_arm(self, gun: int) -> bool:
        return gun in self.allocation.armed or self.allows("armed", [*self.allocation.armed, gun])
