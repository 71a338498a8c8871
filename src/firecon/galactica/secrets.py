"""What only its owner knows of a unit."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.galactica.charts import BATTERY
from firecon.galactica.designs import PHASER, SHIP
from firecon.galactica.orders import Allocation, Instruction
from firecon.galactica.setup import NONE
from firecon.galactica.unit import NEVER, Unit

_NOTHING: Final[list[int]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Secrets:
    """A snapshot, changed only by way of `State.edit_secrets`. Copies share its lists."""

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
        self.waved_off = ""  # why a returning flight was last told that it cannot land

    def copy(self) -> "Secrets":
        secrets = Secrets(self.standing, self.allocation)
        secrets.wish = self.wish
        secrets.adrift = self.adrift
        secrets.capacitor = self.capacitor
        secrets.battery = self.battery
        secrets.general = self.general
        secrets.specific = self.specific
        secrets.ordinary = self.ordinary
        secrets.squads = self.squads
        secrets.squads_lost = self.squads_lost
        secrets.plot = self.plot
        secrets.trail = self.trail
        secrets.waved_off = self.waved_off
        return secrets

    def take(self, order: Instruction) -> None:
        """A standing order replaces the one in its slot."""
        self.standing = self.standing.copy()
        self.standing[order.slot] = order


def capacitor_size(unit: Unit) -> int:
    """One shot for every intact phaser, in half points (GAL-NRG-1)."""
    guns = unit.design.guns
    return sum(g.energy for n, g in enumerate(guns) if g.kind == PHASER and unit.ready[n] != NEVER)


def new_secrets(unit: Unit) -> Secrets:
    """A unit's first secrets. It holds its course, fires at close range and stays aboard."""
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
    secrets = Secrets(standing, allocation)
    secrets.capacitor = capacitor_size(unit)
    secrets.battery = unit.boxes[BATTERY] * 2
    secrets.ordinary = [unit.design.damage_points] * unit.fighters
    return secrets
