"""The arc that a target lies in (FT-ARC-1), for the referee and for players alike."""

from firecon.thrust.model.ship import Ship


def pair(firer: Ship, target: Ship) -> int:
    """The key of a rolled boundary."""
    return firer.index * 1024 + target.index


def target_arcs(boundaries: dict[int, int], firer: Ship, target: Ship) -> int:
    """The target's arc. It is several at range 0, or on a boundary that changes nothing."""
    arcs = firer.arcs_to(target.x - firer.x, target.y - firer.y)
    if arcs & (arcs - 1):
        return boundaries.get(pair(firer, target), arcs)
    return arcs
