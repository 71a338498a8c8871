"""The points that a ship or a group gives the enemy (FT-END-4)."""

from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.fit import WORKING
from firecon.thrust.model.groups import ABOARD, Group
from firecon.thrust.model.ship import DESTROYED, FLED, HULK, Ship
from firecon.thrust.model.table import Table


def _disarmed(ship: Ship) -> bool:
    """Whether it had a reusable weapon and has none now. Point defence does not count."""
    had = False
    for system in ship.sheet.systems:
        if system.warhead is not None and not system.one_use:
            if ship.fit.works(system):
                return False
            had = True
    for mount in ship.sheet.mounts:
        if not mount.system.one_use and not mount.gun.bare_hulls_only:
            if ship.fit.status[mount.index] == WORKING:
                return False
            had = True
    return had


def is_crippled(ship: Ship) -> bool:
    sheet = ship.sheet
    blind = ship.fit.fire_controls == 0 and any(s.role.fire_control for s in sheet.systems)
    adrift = ship.fit.thrust == 0 and sheet.thrust > 0
    beaten = ship.fate == HULK or ship.hull_lost * 2 >= sheet.hull
    return beaten or blind or adrift or _disarmed(ship)


def _percent_gone(table: Table, ship: Ship) -> int:
    if ship.fate == FLED:
        return 50 if table.options.retreat_at_half else 100  # FT-GOAL-3
    return 100 if ship.fate == DESTROYED and not ship.is_dummy() else 0


def percent_lost(table: Table, ship: Ship, over: bool = False) -> int:
    """The share of its points that a ship gives the enemy, for what it has lost in play."""
    if ship.fate in (FLED, DESTROYED):
        return _percent_gone(table, ship)
    if over and ship.busy & CLOAKED and ship.sheet.continuum and ship.on_table():
        return 100  # CON-END-2
    if ship.fate == HULK or (not ship.start.crippled and is_crippled(ship)):
        return 50
    return 25 if ship.hull_lost > ship.start.hull_lost else 0


def points_lost(table: Table, ship: Ship, over: bool = False) -> int:
    return int(ship.sheet.points * percent_lost(table, ship, over) / 100)


def fighter_points_lost(table: Table, ships: list[Ship], group: Group) -> int:
    """The points for a group's losses. Fighters aboard a ship that has fled count as it does."""
    gone = _percent_gone(table, ships[group.carrier]) / 100 if group.place == ABOARD else 0.0
    return int(group.points * (group.losses + group.fighters * gone) / group.kind.size)
