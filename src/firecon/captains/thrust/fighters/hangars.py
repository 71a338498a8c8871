"""When `captain` launches and recovers fighters."""

from typing import Final

from firecon.captains.thrust.piloting.terrain import may_coast
from firecon.captains.thrust.values import turns_left
from firecon.core.lists import appended
from firecon.thrust.design.rules import HANGAR, WOMB
from firecon.thrust.model.groups import ABOARD, CONTACT, FLYING, NO_GROUPS, NONE, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_PLOT, Extras
from firecon.thrust.phases.decks import is_catapulted
from firecon.thrust.phases.hangars import can_take_off, deck_closed, free_hangar, ready_groups
from firecon.thrust.view import ThrustView

_TURNAROUND: Final = 3  # turns to rearm and get back into the fight


def spent(group: Group) -> bool:
    return group.endurance == 0 or not group.armed


def worth_rearming(view: ThrustView, group: Group) -> bool:
    return spent(group) and turns_left(view) >= _TURNAROUND


def can_take_in(view: ThrustView, ship: Ship, group: Group) -> bool:
    """Whether a ship could land a group, plot aside. One with half its hull gone will not."""
    near = group.range_to(ship.x, ship.y) <= group.kind.move + CONTACT
    sound = ship.hull_lost * 2 < ship.sheet.hull
    return near and sound and free_hangar(view.groups, ship, view.turn, group) != NONE


def plan_hangars(view: ThrustView) -> dict[int, Extras]:
    """The carriers that coast this turn, and what they launch.

    Flying costs no endurance, hangars can be hit, and coasting costs least before the fleets
    meet: so groups launch as soon as they can go together.
    """
    decks: dict[int, Extras] = {}
    waiting = NO_GROUPS
    launching = False
    for group in view.groups:
        if group.side == view.side:
            launching = launching or can_take_off(group, view.turn)
            if group.place == FLYING and worth_rearming(view, group):
                waiting = appended(waiting, group)
    if not waiting and not launching:
        return decks
    for ship in view.ships:
        if ship.side != view.side or not ship.on_table():
            continue
        if not (ship.sheet.continuum or ship.fit.has(HANGAR) or ship.fit.has(WOMB)):
            continue
        aboard = NO_GROUPS
        for group in view.groups:
            if group.carrier == ship.index and group.place == ABOARD:
                aboard = appended(aboard, group)
        if not (waiting or aboard):
            continue
        ready = [
            g.index for g in ready_groups(aboard, ship, view.turn) if not is_catapulted(ship, g)
        ]
        landing = [group for group in waiting if can_take_in(view, ship, group)]
        if not (ready or landing) or deck_closed(ship, NO_PLOT) or not may_coast(view, ship):
            continue
        soon = sum(group.ready_on == view.turn + 1 for group in aboard)
        if landing:
            waiting = [group for group in waiting if group not in landing]
        if ready and (len(ready) > soon or turns_left(view) < _TURNAROUND):
            decks[ship.index] = Extras(launch=ready)
        elif landing:
            decks[ship.index] = Extras()
    return decks
