"""What only its owner knows of a unit."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.galactica.charts import BATTERY
from firecon.galactica.designs import PHASER, SHIP
from firecon.galactica.orders import (
    BAY_SLOT,
    DIVE_SLOT,
    GUNS_SLOT,
    HELM_SLOT,
    QSE_SLOT,
    Allocation,
    Instruction,
)
from firecon.galactica.setup import NONE
from firecon.galactica.unit import NEVER, Unit

_NOTHING: Final[list[int]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Secrets:
    """A snapshot, changed only by way of `State.edit_secrets`. Copies share its lists."""

    def __init__(
        self,
        helm: Instruction,
        guns: Instruction,
        qse: Instruction,
        dive: Instruction,
        bay: Instruction,
        allocation: Allocation,
    ) -> None:
        # The standing orders. A list of them would have to be copied for each new one.
        self.helm_order = helm
        self.guns_order = guns
        self.qse_order = qse
        self.dive_order = dive
        self.bay_order = bay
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
        self.waved_off = ""  # why a returning flight was last told that it cannot land

    def copy(self) -> "Secrets":
        secrets = Secrets(
            self.helm_order,
            self.guns_order,
            self.qse_order,
            self.dive_order,
            self.bay_order,
            self.allocation,
        )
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
        secrets.waved_off = self.waved_off
        return secrets

    @property
    def standing(self) -> list[Instruction]:
        """The standing orders, by slot."""
        return [self.order_in(slot) for slot in range(BAY_SLOT + 1)]

    def order_in(self, slot: i64) -> Instruction:
        if slot == HELM_SLOT:
            return self.helm_order
        if slot == GUNS_SLOT:
            return self.guns_order
        if slot == QSE_SLOT:
            return self.qse_order
        return self.dive_order if slot == DIVE_SLOT else self.bay_order

    def take(self, order: Instruction) -> None:
        """A standing order replaces the one in its slot."""
        if order.slot == HELM_SLOT:
            self.helm_order = order
        elif order.slot == GUNS_SLOT:
            self.guns_order = order
        elif order.slot == QSE_SLOT:
            self.qse_order = order
        elif order.slot == DIVE_SLOT:
            self.dive_order = order
        elif order.slot == BAY_SLOT:
            self.bay_order = order


def capacitor_size(unit: Unit) -> int:
    """One shot for every intact phaser, in half points (GAL-NRG-1)."""
    guns = unit.design.guns
    return sum(g.energy for n, g in enumerate(guns) if g.kind == PHASER and unit.ready[n] != NEVER)


def new_secrets(unit: Unit) -> Secrets:
    """A unit's first secrets. It holds its course, fires at close range and stays aboard."""
    index = unit.index
    allocation = Allocation(unit.speed)
    allocation.armed = [i for i, gun in enumerate(unit.design.guns) if gun.kind != PHASER]
    secrets = Secrets(
        Instruction(index, "hold course"),
        Instruction(index, "fire within", NONE, [8, 2] if unit.kind == SHIP else [2, NONE]),
        Instruction(index, "stay as you are"),
        Instruction(index, "no dive"),
        Instruction(index, "stay aboard"),
        allocation,
    )
    secrets.capacitor = capacitor_size(unit)
    secrets.battery = unit.boxes[BATTERY] * 2
    secrets.ordinary = [unit.design.damage_points] * unit.fighters
    return secrets
