"""What Continuum's tubes, catapults, racks and boat bays can launch and land (CON-FTR-2)."""

from typing import Final

from firecon.thrust.design.craft import BOAT_BAY, CATAPULT
from firecon.thrust.design.rules import LAUNCH_TUBE
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship

_SQUADRON_BAY: Final = 24  # mass (CON-GUN-1)


def working_tubes(ship: Ship) -> int:
    if not ship.sheet.continuum:
        return 0
    return sum(s.role is LAUNCH_TUBE and ship.fit.works(s) for s in ship.sheet.systems)


def has_tubes(ship: Ship) -> bool:
    """Whether it has launch tubes. They then serve all its hangars, but not its racks."""
    return ship.sheet.continuum and ship.sheet.has(LAUNCH_TUBE)


def needs_tube(ship: Ship, group: Group) -> bool:
    return has_tubes(ship) and any(hangar.index == group.hangar for hangar in ship.sheet.hangars)


def is_catapulted(ship: Ship, group: Group) -> bool:
    """Whether it launches by catapult, so that its ship may thrust and turn."""
    return needs_tube(ship, group) and any(s.kind == CATAPULT for s in ship.sheet.systems)


def within_tubes(ship: Ship, groups: list[Group]) -> list[Group]:
    """As many of these as it can launch together, taking the first."""
    if not has_tubes(ship):
        return groups
    waiting = [group for group in groups if needs_tube(ship, group)][working_tubes(ship) :]
    return [group for group in groups if group not in waiting]


def landings_left(groups: list[Group], ship: Ship, turn: int) -> int:
    """How many more fighter groups it can land this turn. A tube launches or lands one."""
    own = [group for group in groups if group.carrier == ship.index and not group.kind.boats]
    landed = sum(group.landed_on == turn for group in own)
    if has_tubes(ship):
        launched = sum(group.launched_on == turn and needs_tube(ship, group) for group in own)
        return working_tubes(ship) - launched - landed
    return (len(ship.sheet.hangars) + 1) // 2 - landed


def berths(ship: Ship, group: Group) -> list[System]:
    """Where it can be rearmed. A rack takes nothing back."""
    if not group.kind.boats:
        return ship.sheet.hangars
    masses: list[int] = []
    for fitting in ship.sheet.design.fittings:
        if fitting.kind == BOAT_BAY:
            masses += [fitting.mass or fitting.carries * 3 // 2] * fitting.count
    bays = [system for system in ship.sheet.systems if system.kind == BOAT_BAY]
    return [bay for place, bay in enumerate(bays) if masses[place] >= _SQUADRON_BAY]
