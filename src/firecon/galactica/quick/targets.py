"""Who can attack or ram whom (GAL-QCK-1, 2 and 4)."""

from typing import Final

from mypy_extensions import i64

from firecon.galactica.quick.setup import QuickSetup
from firecon.galactica.quick.unit import CANNOT, Unit

OTHER_SPACE: Final = "{target} is {space}, and it is not"
RAMS_ALONE: Final = "it rams once, and instead of attacking"


def _not_exposed(unit: Unit, target: Unit) -> str:
    if target.side == unit.side:
        return "{target} is on its own side"
    if target.left == 0:
        return "{target} is destroyed"
    return OTHER_SPACE if target.phased != unit.phased else ""


def why_no_attack(unit: Unit, target: Unit) -> str:
    """Why a unit with an attack left cannot make it; empty if it can. The caller fills the gaps."""
    if reason := _not_exposed(unit, target):
        return reason
    if unit.range_to(target) > unit.counter.range:
        return "{target} is {distance} hexes off, and its range is {range}"
    return "it cannot harm {target}" if unit.counter.roll_needed(target.counter) == CANNOT else ""


def why_no_ram(unit: Unit, target: Unit) -> str:
    if not unit.counter.fighter:
        return "only a fighter can ram"
    if unit.attacks_made > 0:
        return RAMS_ALONE
    if reason := _not_exposed(unit, target):
        return reason
    return "" if unit.q == target.q and unit.r == target.r else "{target} is not in its hex"


def can_attack(unit: Unit, target: Unit) -> bool:
    return unit.attacks_made < unit.counter.attacks and not why_no_attack(unit, target)


def can_ram(unit: Unit, target: Unit) -> bool:
    return not why_no_ram(unit, target)


def is_ready(unit: Unit) -> bool:
    """Whether it may still attack or ram, given a target."""
    return unit.left > 0 and unit.attacks_made < max(1, unit.counter.attacks)


def can_strike(units: list[Unit], side: i64) -> bool:
    """Whether a side has any attack or ram left."""
    enemies = [unit for unit in units if unit.side != side and unit.left > 0]
    for unit in units:
        if unit.side == side and is_ready(unit):
            for target in enemies:
                near = unit.range_to(target) <= unit.counter.range
                if near and (can_attack(unit, target) or can_ram(unit, target)):
                    return True
    return False


def attack_needs(unit: Unit, target: Unit) -> int:
    """The least face of the die that hits."""
    return max(1, unit.counter.roll_needed(target.counter) - unit.counter.bonus)


def ram_needs(setup: QuickSetup, target: Unit) -> int:
    ramming = setup.ramming
    return ramming.fighter_needs if target.counter.fighter else ramming.ship_needs


def ram_hits(setup: QuickSetup, target: Unit) -> int:
    """The hits that a ram scores. A fighter dies outright, however many it could take."""
    return target.left if target.counter.fighter else min(target.left, setup.ramming.ship_hits)
