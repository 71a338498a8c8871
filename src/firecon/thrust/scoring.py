"""The points that a ship or a group gives the enemy (FT-END-4)."""

from firecon.thrust.design.rules import FIRE_CONTROL
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.groups import ABOARD, Group
from firecon.thrust.model.ship import DESTROYED, FLED, HULK, Ship
from firecon.thrust.model.table import Table


def is_crippled(ship: Ship) -> bool:
    sheet = ship.sheet
    blind = ship.fit.fire_controls == 0 and sheet.has(FIRE_CONTROL)
    adrift = ship.fit.thrust == 0 and sheet.thrust > 0
    beaten = ship.fate == HULK or ship.hull_lost * 2 >= sheet.hull
    disarmed = sheet.reusable_bits != 0 and ship.fit.working & sheet.reusable_bits == 0
    return beaten or blind or adrift or disarmed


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
