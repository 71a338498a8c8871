"""How `captain` moves fighter groups in phase 3, before the ships have moved."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.fighters.hangars import can_take_in, spent, worth_rearming
from firecon.captains.thrust.fighters.raids import Flight, RaidTarget, plan_raids
from firecon.captains.thrust.ordnance.placement import toward
from firecon.captains.thrust.ordnance.tracks import Track, nearest_tracks
from firecon.captains.thrust.values import air_kills, fighter_damage, fighter_worth
from firecon.thrust.design.rules import HANGAR
from firecon.thrust.model.groups import CONTACT, NONE, SCREEN_RANGE, Group, in_contact
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import HOLD, LAND, MOVE, SCREEN, Fly
from firecon.thrust.phases.fly import flying
from firecon.thrust.phases.hangars import deck_closed
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.view import ThrustView

_RING: Final = 2.2  # mu from a mark: far enough apart that one enemy cannot pin two groups
_STAND_OFF: Final = 15.0  # mu from the enemy, for groups that wait to strike together
_SUPERIORITY: Final = 1.25  # in fighters, to advance on an enemy out of reach
_PINNED: Final = 5.0  # points for each point of damage that a dogfight keeps off our ships
_STANDS_ITS_GROUND: Final = 0.4  # of the enemy's kills; with fewer, a group breaks away
_FIELDS: Final = 3  # of a planned move: group, and x and y in hundredths


def _kills_worth(view: ThrustView, group: Group, other: Group) -> float:
    return min(air_kills(view, group, other), float(other.fighters)) * fighter_worth(view, other)


def _best_dogfight(
    view: ThrustView, group: Group, hostile: list[Group], met: list[int]
) -> tuple[Group | None, float]:
    """The one within a group's move that would pay best, if any would, and its gain."""
    prey: Group | None = None
    most = 0.0
    for other in hostile:
        far = group.range_to(other.x, other.y) > group.kind.move + CONTACT / 2
        if far or other.ward_ship != NONE:  # a screen moves off with its ship
            continue
        pinned = fighter_damage(other, 0) * other.fighters * _PINNED if other.endurance else 0.0
        gain = _kills_worth(view, group, other) + pinned - _kills_worth(view, other, group)
        gain /= 1 + met[other.index] * 2
        if gain > most:
            prey = other
            most = gain
    return prey, most


def _stays_to_fight(view: ThrustView, group: Group) -> bool:
    """Breaking away takes a round of fire with no reply."""
    return any(
        air_kills(view, group, other) > air_kills(view, other, group) * _STANDS_ITS_GROUND
        for other in in_contact(view.groups, group)
    )


def _note(plan: list[int], group: Group, x: float, y: float) -> None:
    hour = len(plan) // _FIELDS * 5 % 12
    x += SIN[hour] * _RING
    y += COS[hour] * _RING
    plan.extend([group.index, round(x * 100), round(y * 100)])


def plan_flights(view: ThrustView, tracks: list[Track]) -> list[int]:
    """Where the groups that go for ships are bound this turn, as a note for `next_flight`."""
    enemies = view.enemies()
    hostile = flying(view.groups, 1 - view.side)
    met = [0] * len(view.groups)
    flights: list[Flight] = []
    for group in flying(view.groups, view.side):
        if not spent(group) and not _stays_to_fight(view, group):
            prey, gain = _best_dogfight(view, group, hostile, met)
            if prey is not None:
                met[prey.index] += 1
            flights.append(Flight(group, group.kind.move, group.endurance > 1, gain))
    plan: list[int] = []
    if not flights or not tracks:
        return plan
    marks = [RaidTarget(view, track.ship, enemies, track.x, track.y) for track in tracks]
    for raid in plan_raids(view, marks, flights):
        for flight in raid.strikers + raid.escorts:
            _note(plan, flight.group, raid.mark.x, raid.mark.y)
    idle = [f.group for f in flights if not f.taken and f.otherwise == 0.0]
    strikers = [group for group in idle if fighter_damage(group, 0) > 0.0]
    opposition = sum([group.fighters for group in hostile])
    # Without the numbers to fight their way in, they are better kept as screens.
    if strikers and sum([group.fighters for group in idle]) > opposition * _SUPERIORITY:
        idle = idle if hostile else strikers
        x = 0.0
        y = 0.0
        for group in idle:
            x += group.x / len(idle)
            y += group.y / len(idle)
        track = nearest_tracks(tracks, x, y, 1)[0]
        distance = max(1.0, track.range_to(x, y))
        pace = min([group.kind.move for group in idle])
        share = min(pace, distance - _STAND_OFF) / distance
        for group in idle:
            _note(plan, group, x + (track.x - x) * share, y + (track.y - y) * share)
    return plan


def _go(view: ThrustView, group: Group, x: float, y: float) -> Fly:
    x, y = toward(view.table, group, x, y, group.kind.move)
    legal = view.table.holds(x, y) and group.range_to(x, y) <= group.kind.move
    return Fly(group.index, MOVE if legal else HOLD, x, y)


def _screen(view: ThrustView, group: Group, ship: Ship) -> Fly:
    if group.ward_ship == ship.index:
        return Fly(group.index, HOLD)
    if group.range_to(ship.x, ship.y) <= group.kind.move + SCREEN_RANGE:
        return Fly(group.index, SCREEN, ship=ship.index)
    return _go(view, group, ship.x, ship.y)


def _go_home(view: ThrustView, group: Group, friends: list[Ship]) -> Fly:
    carriers = [ship for ship in friends if ship.fit.has(HANGAR)]
    for ship in carriers if worth_rearming(view, group) else []:
        if not deck_closed(ship, view.plot) and can_take_in(view, ship, group):
            return Fly(group.index, LAND, ship=ship.index)
    return _screen(view, group, nearest(group.x, group.y, carriers or friends))


def _ward(view: ThrustView, group: Group, friends: list[Ship], own: list[Group]) -> Ship:
    """A valuable ship, near the enemy, that has few screens."""
    enemies = view.enemies()
    enemy = nearest(group.x, group.y, enemies or friends)
    screens = [1] * len(view.ships)
    for other in own:
        if other.ward_ship != NONE and other is not group:
            screens[other.ward_ship] += 1
    best = friends[0]
    most = 0.0
    for ship in friends:
        away = ship.range_to(enemy) + length(ship.x - group.x, ship.y - group.y) + group.kind.move
        need = ship.sheet.points / screens[ship.index] / max(1.0, away)
        if need > most:
            best = ship
            most = need
    return best


def next_flight(view: ThrustView, plan: list[int]) -> Fly:
    """Raiders go first, so that hunters see where more of the enemy have gone."""
    for at in range(0, len(plan), _FIELDS):
        if plan[at] in view.ready:
            group = view.groups[plan[at]]
            if _stays_to_fight(view, group):
                return Fly(group.index, HOLD)
            return _go(view, group, plan[at + 1] / 100, plan[at + 2] / 100)
    group = view.groups[view.ready[0]]
    friends = view.friends()
    if not friends or _stays_to_fight(view, group):
        return Fly(group.index, HOLD)
    if spent(group):
        return _go_home(view, group, friends)
    own = flying(view.groups, view.side)
    hostile = flying(view.groups, 1 - view.side)
    met = [0] * len(view.groups)
    for other in hostile:
        if group.range_to(other.x, other.y) <= group.kind.move + CONTACT:
            met[other.index] = len(in_contact(own, other))
    prey = _best_dogfight(view, group, hostile, met)[0]
    if prey is not None:
        return _go(view, group, prey.x, prey.y)
    return _screen(view, group, _ward(view, group, friends, own))
