"""How `captain` flies assault shuttles that have parties aboard."""

from firecon.captains.thrust.ordnance.placement import toward
from firecon.thrust.model.groups import (
    CONTACT,
    DASH_RANGE,
    NONE,
    ON_SHIP,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.orders import HOLD, MOVE, Dash, Fly, Hop, Strike
from firecon.thrust.phases.dash import can_dash
from firecon.thrust.phases.declare import can_attack_ship, unengaged_screens
from firecon.thrust.phases.fly import flying
from firecon.thrust.phases.shuttles import keeps_out_shuttles
from firecon.thrust.view import ThrustView


def _loaded(view: ThrustView) -> list[Group]:
    return [group for group in flying(view.groups, view.side) if group.passengers]


def _prize(view: ThrustView, group: Group, reach: float) -> Ship | None:
    """The ship to board: a near and valuable one, with little hull or point defence left."""
    best: Ship | None = None
    most = 0.0
    for ship in view.enemies():
        distance = group.range_to(ship.x, ship.y)
        if ship.fate == FIGHTING and distance <= reach and not keeps_out_shuttles(ship):
            screens = screens_of(view.groups, ship.index, NONE)
            guards: int = len(ship.fit.defences) + 6 * len(screens)
            worth = ship.sheet.points / (ship.hull_left() + 6.0) / (guards + 3.0)
            worth /= distance + 24.0
            if worth > most:
                best = ship
                most = worth
    return best


def shuttle_flight(view: ThrustView, planned: Fly) -> Fly:
    """Replace a loaded group's planned move with one toward where its prize will be."""
    group = view.groups[planned.group]
    if not group.passengers:
        return planned
    ship = _prize(view, group, 1e9)
    if ship is None:
        return planned
    x = ship.x + ship.drift_x * ship.velocity
    y = ship.y + ship.drift_y * ship.velocity
    x, y = toward(view.table, group, x, y, group.pace)
    return Fly(group.index, MOVE if view.table.holds(x, y) else HOLD, x, y)


def with_shuttle_hops(view: ThrustView, dash: Dash) -> Dash:
    """Add dashes that bring shuttles into contact, with endurance left to attack."""
    if not any(group.passengers for group in view.groups):
        return dash
    hops = [hop for hop in dash.hops if not view.groups[hop.group].passengers]
    for group in _loaded(view):
        ship = _prize(view, group, DASH_RANGE + CONTACT / 2)
        if ship is not None and group.endurance > 1 and can_dash(view.groups, group):
            x, y = toward(view.table, group, ship.x, ship.y, DASH_RANGE)
            if group.range_to(ship.x, ship.y) > CONTACT and view.table.holds(x, y):
                hops.append(Hop(group.index, x, y))
    return Dash(hops)


def with_assaults(view: ThrustView, strikes: list[Strike]) -> list[Strike]:
    """Add the attacks of loaded shuttles that have no other attack planned."""
    if not any(group.passengers for group in view.groups):
        return strikes
    for group in _loaded(view):
        ship = _prize(view, group, CONTACT)
        busy = any(strike.group == group.index for strike in strikes)
        if ship is None or busy or not group.fresh(view.turn) or in_contact(view.groups, group):
            continue
        screens = unengaged_screens(view.groups, screens_of(view.groups, ship.index, NONE), strikes)
        if not screens and can_attack_ship(view.table, view.ships, group, ship):
            strikes = [*strikes, Strike(group.index, ON_SHIP, [ship.index])]
    return strikes
