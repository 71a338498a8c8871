"""How `captain` moves fighter groups in phase 3, before the ships have moved."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.fighters.grid import Grid, group_grid
from firecon.captains.thrust.fighters.hangars import can_take_in, spent, worth_rearming
from firecon.captains.thrust.fighters.ordnance import release_point, stands_off
from firecon.captains.thrust.fighters.raids import FreeGroup, RaidTarget, in_reach, plan_raids
from firecon.captains.thrust.fighters.wing import Wing
from firecon.captains.thrust.ordnance.placement import hundredths, toward
from firecon.captains.thrust.ordnance.tracks import Track, nearest_tracks
from firecon.captains.thrust.values import air_kills
from firecon.captains.thrust.weights import Weights
from firecon.thrust.design.rules import HANGAR, WOMB
from firecon.thrust.model.groups import (
    CONTACT,
    FLYING,
    NONE,
    SCREEN_RANGE,
    Group,
    screens_of,
    touches,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import HOLD, LAND, MOVE, PURSUE, SCREEN, Dash, Fly, Hop
from firecon.thrust.phases.dash import can_dash
from firecon.thrust.phases.fly import flying, may_pursue
from firecon.thrust.phases.hangars import deck_closed
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_RING: Final = 2.2  # mu from a mark: far enough apart that one enemy cannot pin two groups
_STAND_OFF: Final = 15.0  # mu from the enemy, for groups that wait to strike together
_STANDS_ITS_GROUND: Final = 0.4  # of the enemy's kills; with fewer, a group breaks away
_FIELDS: Final = 3  # of a planned move: group, and x and y in hundredths


def _can_catch(group: Group, other: Group) -> bool:
    """Whether a group can reach another. A screen cannot be caught: it moves with its ship."""
    reach = group.pace + CONTACT / 2
    return other.ward_ship == NONE and group.range_to(other.x, other.y) <= reach


def _dogfight_gain(wing: Wing, other: Wing, weights: Weights) -> float:
    """The points that a dogfight should win, if no other group of ours joins it."""
    pinned = other.punch * weights.pinning if other.group.endurance else 0.0
    return wing.kills(other) + pinned - other.kills(wing)


def _stands_its_ground(view: ThrustView, group: Group, other: Group, weights: Weights) -> bool:
    if weights.lost_strike == 0.0:
        return air_kills(view, group, other) > air_kills(view, other, group) * _STANDS_ITS_GROUND
    wing = Wing(view, group, weights)
    foe = Wing(view, other, weights)
    free_round = foe.kills(wing) if other.kind.move >= group.kind.move else 0.0
    return _dogfight_gain(wing, foe, weights) + free_round > wing.punch * weights.lost_strike


def _stays_to_fight(view: ThrustView, group: Group, near: list[Group], weights: Weights) -> bool:
    """Whether to stay in a dogfight, since breaking away gives the enemy a free round."""
    return any(
        touches(group, other) and _stands_its_ground(view, group, other, weights) for other in near
    )


def is_effective(group: Group, side: int) -> bool:
    """Whether it is one of the side's groups that can go for ships this turn."""
    return group.side == side and group.place == FLYING and not spent(group)


def _free_flights(view: ThrustView, hostile: list[Group], weights: Weights) -> list[FreeGroup]:
    """The groups that are free to raid, each with the gain of its best dogfight instead."""
    contacts = group_grid(hostile)
    flights = [
        FreeGroup(view, group, group.pace, group.endurance > 1, weights)
        for group in view.groups
        if is_effective(group, view.side)
        and not stands_off(group)
        and not _stays_to_fight(view, group, contacts.near(group.x, group.y), weights)
    ]
    if not flights or not hostile:
        return flights
    fastest = 0.0
    for flight in flights:
        fastest = max(fastest, flight.group.pace)
    wings = [Wing(view, group, weights) for group in hostile if group.ward_ship == NONE]
    hunted = Grid(wings, fastest + CONTACT)
    for wing in wings:
        hunted.add(wing, wing.group.x, wing.group.y)
    for flight in flights:
        group = flight.group
        prey: Wing | None = None
        for other in hunted.near(group.x, group.y):
            if _can_catch(group, other.group):
                gain = _dogfight_gain(flight, other, weights) / (1 + other.met * 2)
                if gain > flight.otherwise:
                    prey = other
                    flight.otherwise = gain
        if prey is not None:
            prey.met += 1
    return flights


def _prey(view: ThrustView, group: Group, weights: Weights) -> Group | None:
    """The enemy group that it pays best to dogfight, now that some groups have moved."""
    wing: Wing | None = None
    prey: Group | None = None
    most = 0.0
    for other in view.groups:
        if other.side != group.side and other.place == FLYING and _can_catch(group, other):
            wing = wing or Wing(view, group, weights)
            gain = _dogfight_gain(wing, Wing(view, other, weights), weights)
            if gain > most:
                gain /= 1 + sum(touches(other, each) for each in view.groups) * 2
            if gain > most:
                prey = other
                most = gain
    return prey


def _note(plan: list[int], group: Group, x: float, y: float) -> None:
    hour = len(plan) // _FIELDS * 5 % 12
    x += SIN[hour] * _RING
    y += COS[hour] * _RING
    plan.append(group.index)
    plan.append(hundredths(x))
    plan.append(hundredths(y))


def plan_flights(view: ThrustView, tracks: list[Track], weights: Weights) -> list[int]:
    """Where the groups that go for ships are bound this turn, as a note for `next_flight`."""
    hostile = flying(view.groups, 1 - view.side)
    flights = _free_flights(view, hostile, weights)
    plan: list[int] = []
    for group in view.groups:
        if tracks and is_effective(group, view.side) and stands_off(group):
            x, y = release_point(group, nearest_tracks(tracks, group.x, group.y, 1)[0])
            _note(plan, group, x, y)
    if not flights or not tracks:
        return plan
    marks = [RaidTarget(t.ship, t.x, t.y) for t in tracks if in_reach(flights, t.x, t.y)]
    if any(group.ward_ship != NONE for group in hostile):
        for mark in marks:
            mark.screens = screens_of(hostile, mark.ship.index, NONE)
    for raid in plan_raids(view, marks, flights):
        for flight in raid.strikers:
            _note(plan, flight.group, raid.mark.x, raid.mark.y)
        for flight in raid.escorts:
            _note(plan, flight.group, raid.mark.x, raid.mark.y)
    if all(flight.taken or flight.otherwise != 0.0 for flight in flights):
        return plan
    resting = [f for f in flights if not f.taken and f.otherwise == 0.0]
    idle = [f.group for f in resting]
    strikers = [f.group for f in resting if f.damage > 0.0]
    opposition = sum(group.fighters for group in hostile)
    # Without the numbers to fight their way in, they are better kept as screens.
    if strikers and sum(group.fighters for group in idle) > opposition * weights.superiority:
        idle = idle if hostile else strikers
        x = 0.0
        y = 0.0
        count = float(len(idle))
        pace = idle[0].pace
        for group in idle:
            x += group.x / count
            y += group.y / count
            pace = min(pace, group.pace)
        track = nearest_tracks(tracks, x, y, 1)[0]
        distance = max(1.0, track.range_to(x, y))
        share = min(pace, distance - _STAND_OFF) / distance
        for group in idle:
            _note(plan, group, x + (track.x - x) * share, y + (track.y - y) * share)
    return plan


def _go(view: ThrustView, group: Group, x: float, y: float) -> Fly:
    x, y = toward(view.table, group, x, y, group.pace)
    legal = view.table.holds(x, y) and group.range_to(x, y) <= group.pace
    return Fly(group.index, MOVE if legal else HOLD, x, y)


def _screen(view: ThrustView, group: Group, ship: Ship) -> Fly:
    if group.ward_ship == ship.index:
        return Fly(group.index, HOLD)
    if group.range_to(ship.x, ship.y) <= group.pace + SCREEN_RANGE:
        return Fly(group.index, SCREEN, ship=ship.index)
    return _go(view, group, ship.x, ship.y)


def _go_home(view: ThrustView, group: Group, friends: list[Ship]) -> Fly:
    berth = WOMB if group.is_drone() else HANGAR
    carriers = [ship for ship in friends if len(group.kind.boats) > 0 or ship.fit.has(berth)]
    rearming = worth_rearming(view, group)
    for ship in carriers:
        near = group.range_to(ship.x, ship.y) <= group.pace + CONTACT  # half, as it launches
        if (
            rearming
            and near
            and not deck_closed(ship, view.plot)
            and can_take_in(view, ship, group)
        ):
            return Fly(group.index, LAND, ship=ship.index)
    return _screen(view, group, nearest(group.x, group.y, carriers or friends))


def _ward(view: ThrustView, group: Group, friends: list[Ship]) -> Ship:
    """The ship to screen: a valuable one, near the enemy, that has few screens."""
    enemy = nearest(group.x, group.y, view.enemies() or friends)
    screens = vec[float]([1.0] * len(view.ships))
    for other in view.groups:
        if other.ward_ship != NONE and other.place == FLYING and other is not group:
            screens[other.ward_ship] += 1.0
    best = friends[0]
    most = 0.0
    for ship in friends:
        away = ship.range_to(enemy) + length(ship.x - group.x, ship.y - group.y) + group.pace
        need = ship.sheet.points / screens[ship.index] / max(1.0, away)
        if need > most:
            best = ship
            most = need
    return best


def _next_planned(view: ThrustView, plan: list[int]) -> int:
    """Where in the plan the first group that has yet to move is, or NONE."""
    if plan:
        ready = vec[bool]([False] * len(view.groups))
        for index in view.ready:
            ready[index] = True
        for at in range(0, i64(len(plan)), _FIELDS):
            if ready[plan[at]]:
                return at
    return NONE


def _is_bound_for(view: ThrustView, index: int, x: float, y: float) -> bool:
    """Whether a planned place is about where this ship is going, so pursuit would serve."""
    end = Arrival(view.ships[index], STRAIGHT_ON)
    return length(end.x - x, end.y - y) < _RING * 3


def plan_robots(view: ThrustView, plan: list[int]) -> Dash:
    """Move robot groups on, if they fell short of their planned places."""
    hops: list[Hop] = []
    for at in range(0, len(plan), _FIELDS):
        group = view.groups[plan[at]]
        x, y = plan[at + 1] / 100, plan[at + 2] / 100
        short = group.range_to(x, y) - group.kind.reach + _RING
        wanted = 0.0 < short < group.kind.dash and group.endurance > 1 and group.pursuing == NONE
        if wanted and can_dash(view.groups, group, True):
            x, y = toward(view.table, group, x, y, group.kind.dash)
            if view.table.holds(x, y) and group.range_to(x, y) <= group.kind.dash:
                hops.append(Hop(group.index, x, y))
    return Dash(hops)


def next_flight(view: ThrustView, plan: list[int], weights: Weights) -> Fly:
    """The next group's move. Raiders go first, so that hunters see more enemy moves."""
    at = _next_planned(view, plan)
    group = view.groups[view.ready[0] if at == NONE else plan[at]]
    if _stays_to_fight(view, group, view.groups, weights):
        return Fly(group.index, HOLD)
    if at != NONE:
        x, y = plan[at + 1] / 100, plan[at + 2] / 100
        if may_pursue(view.ships, group, view.turn) and _is_bound_for(view, group.struck, x, y):
            return Fly(group.index, PURSUE, ship=group.struck)
        return _go(view, group, x, y)
    if not any(ship.side == view.side and ship.on_table() for ship in view.ships):
        return Fly(group.index, HOLD)
    hunts = group.endurance > 0 and (group.armed or weights.disarmed_hunt)
    prey = _prey(view, group, weights) if hunts else None
    if prey is not None:
        return _go(view, group, prey.x, prey.y)
    if spent(group):
        return _go_home(view, group, view.friends())
    return _screen(view, group, _ward(view, group, view.friends()))
