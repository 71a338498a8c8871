"""What a Sa'Vasku ship's generators give, and what its drive node costs (FT-SV-2, FT-SV-3)."""

from typing import Final

from firecon.thrust.design.construction import split
from firecon.thrust.design.masses import percent
from firecon.thrust.design.rules import GENERATOR, Rules
from firecon.thrust.design.ship_design import Design

NODE: Final = "node"  # a design's `drive`
MOST_THRUST: Final = 30  # keeps the list of moves short, for a design that is nearly all generators


def generators(design: Design, rules: Rules) -> list[int]:
    """Each generator's power, one to a hull row with the larger last. None has 0."""
    own = [f for f in design.fittings if rules.systems[f.kind].role is GENERATOR]
    shares = split(sum([fitting.mass * fitting.count for fitting in own]), design.rows)
    return [power for power in reversed(shares) if power > 0]


def thrust_cost(mass: int, thrust: int, drive_hits: int) -> int:
    return percent(mass, float(thrust * (4 if drive_hits else 2))) if thrust else 0


def most_thrust(mass: int, power: int, drive_hits: int) -> int:
    """The thrust with all its power in Move. A second hit stops the node (FT-THR-4)."""
    thrust = 0
    while drive_hits < 2 and thrust < MOST_THRUST:
        if thrust_cost(mass, thrust + 1, drive_hits) > power:
            break
        thrust += 1
    return thrust


def full_thrust(design: Design, rules: Rules) -> int:
    """The thrust of an undamaged design, whatever its drive."""
    if design.drive != NODE:
        return design.thrust
    return most_thrust(design.mass, sum(generators(design, rules)), 0)


def node_mass(mass: int) -> int:
    """The mass of the drive node, or of the FTL node (FT-SV-1)."""
    return percent(mass, 10.0)
