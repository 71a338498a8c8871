"""Who can attack or ram whom (GAL-QCK-1, 2 and 4)."""

from firecon.galactica.quick.setup import QuickSetup
from firecon.galactica.quick.unit import CANNOT, Unit


def _exposed(unit: Unit, target: Unit) -> bool:
    return target.side != unit.side and target.left > 0 and target.phased == unit.phased


def can_attack(unit: Unit, target: Unit) -> bool:
    counter = unit.counter
    return (
        _exposed(unit, target)
        and unit.left > 0
        and unit.attacks_made < counter.attacks
        and unit.range_to(target) <= counter.range
        and counter.roll_needed(target.counter) != CANNOT
    )


def can_ram(unit: Unit, target: Unit) -> bool:
    return (
        _exposed(unit, target)
        and unit.left > 0
        and unit.counter.fighter
        and unit.attacks_made == 0
        and unit.q == target.q
        and unit.r == target.r
    )


def can_strike(units: list[Unit], side: int) -> bool:
    """Whether a side has any attack or ram left."""
    for unit in units:
        if unit.side == side and unit.left > 0 and unit.attacks_made < max(1, unit.counter.attacks):
            for target in units:
                if can_attack(unit, target) or can_ram(unit, target):
                    return True
    return False


def ram_needs(setup: QuickSetup, target: Unit) -> int:
    ramming = setup.ramming
    return ramming.fighter_needs if target.counter.fighter else ramming.ship_needs


def ram_hits(setup: QuickSetup, target: Unit) -> int:
    """A fighter dies outright, however many hits it could take."""
    return target.left if target.counter.fighter else min(target.left, setup.ramming.ship_hits)
