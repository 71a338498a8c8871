"""Which weapons bear on which targets (FT-ARC), for the referee and for players alike."""

from firecon.thrust.design.sheet import Mount
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import ALL_ARCS, A, within


def pair(firer: Ship, target: Ship) -> int:
    """The key of a rolled boundary."""
    return firer.index * 1024 + target.index


def open_arcs(table: Table, thrusted: bool) -> int:
    """The arcs that offensive fire may use (FT-ARC-2)."""
    return ALL_ARCS if table.options.aft_fire and not thrusted else ALL_ARCS & ~A


def target_arcs(boundaries: dict[int, int], firer: Ship, target: Ship) -> int:
    """The target's arc. It is several at range 0, or on a boundary that changes nothing."""
    arcs = firer.arcs_to(target.x - firer.x, target.y - firer.y)
    if arcs & (arcs - 1):
        return boundaries.get(pair(firer, target), arcs)
    return arcs


def bears(mount: Mount, arcs: int, distance: float) -> bool:
    return mount.arcs & arcs != 0 and within(distance, mount.gun.reach)


def unprotected(ship: Ship) -> bool:
    """Whether point defence can hurt it (FT-PD-4)."""
    return ship.screen() == 0 and ship.armour_left() == 0


def can_fire(firer: Ship, mount: Mount, target: Ship, arcs: int, distance: float) -> bool:
    """Whether one of `firer.fit.mounts` may shoot through these arcs, fire controls aside."""
    return (
        bears(mount, arcs, distance)
        and (not firer.fired or mount.index not in firer.fired)
        and (not mount.gun.bare_hulls_only or unprotected(target))
    )
