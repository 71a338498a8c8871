"""What only its owner knows of a unit."""

from typing import Final

from firecon.galactica.charts import BATTERY
from firecon.galactica.designs import PHASER, SHIP
from firecon.galactica.orders import Allocation, Instruction
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import NEVER, Unit

_NOTHING: Final[list[int]] = []


class Dossier:
    """A snapshot, changed only by way of `State.confide`. Its lists are shared between copies."""

    def __init__(self, standing: list[Instruction], allocation: Allocation) -> None:
        self.standing = standing  # by slot
        self.allocation = allocation  # this turn's
        self.wish = allocation  # the last one ordered, which repeats
        self.adrift = False  # no life support this turn
        self.capacitor = 0  # half points
        self.battery = 0  # half points
        self.general = 0  # reinforcement left
        self.specific = allocation.specific
        self.ordinary = _NOTHING  # each fighter's damage points, most damaged first
        self.squads = _NOTHING  # the same for Death Squads
        self.squads_lost = 0  # before they could dive
        self.plot = _NOTHING  # manoeuvres written ahead
        self.trail = _NOTHING  # hexes entered while phased

    def copy(self) -> "Dossier":
        dossier = Dossier(self.standing, self.allocation)
        dossier.wish = self.wish
        dossier.adrift = self.adrift
        dossier.capacitor = self.capacitor
        dossier.battery = self.battery
        dossier.general = self.general
        dossier.specific = self.specific
        dossier.ordinary = self.ordinary
        dossier.squads = self.squads
        dossier.squads_lost = self.squads_lost
        dossier.plot = self.plot
        dossier.trail = self.trail
        return dossier


def capacitor_size(unit: Unit) -> int:
    """One shot for every intact phaser, in half points (GAL-NRG-1)."""
    size = 0
    for index, gun in enumerate(unit.design.guns):
        if gun.kind == PHASER and unit.ready[index] != NEVER:
            size += gun.energy
    return size


def new_dossier(unit: Unit) -> Dossier:
    """A unit left with no orders holds its course, fires at close range and stays aboard."""
    index = unit.index
    standing = [
        Instruction(index, "hold course"),
        Instruction(index, "fire within", NONE, [8, 2] if unit.kind == SHIP else [2, NONE]),
        Instruction(index, "stay as you are"),
        Instruction(index, "no dive"),
        Instruction(index, "stay aboard"),
    ]
    allocation = Allocation(unit.speed)
    allocation.armed = [i for i, gun in enumerate(unit.design.guns) if gun.kind != PHASER]
    dossier = Dossier(standing, allocation)
    dossier.capacitor = capacitor_size(unit)
    dossier.battery = unit.boxes[BATTERY] * 2
    dossier.ordinary = [unit.design.damage_points] * unit.fighters
    return dossier
