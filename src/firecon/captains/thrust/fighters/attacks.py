"""How `captain` uses fighters in phase 6, once the ships have moved: dashes, then attacks."""

from typing import Final

from firecon.captains.thrust.fighters.raids import Flight, Raid, RaidTarget, plan_raids
from firecon.captains.thrust.ordnance.placement import toward
from firecon.captains.thrust.values import (
    Quarry,
    fighter_damage,
    fighter_worth,
    group_worth,
    in_any_blast,
    level_saved,
    turns_left,
)
from firecon.thrust.model.groups import (
    ATTACK_RANGE,
    CONTACT,
    DASH_RANGE,
    NONE,
    ON_GROUPS,
    ON_MARKER,
    ON_SHIP,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.orders import Dash, Hop, Strike
from firecon.thrust.phases.dash import can_dash
from firecon.thrust.phases.declare import (
    can_attack_group,
    can_attack_marker,
    can_attack_ship,
    unengaged_screens,
)
from firecon.thrust.phases.fly import flying
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.view import ThrustView

_ENDURANCE: Final = 0.06  # what a point of it costs, as a share of the group's worth
_STILL_THERE: Final = 0.6  # the chance that a group we dash at has not dashed off
_DISRUPTION: Final = 3.0  # points for each point of damage that a dead fighter will not do
_WELL_WITHIN: Final = 0.9  # of a range
_ESCAPES: Final = [0.3, 0.6, 0.95]  # of a dash


def _kills(group: Group, quarry: Quarry) -> float:
    return quarry.kills(group.kind.against, group.fighters)


def _reach(quarry: Quarry) -> float:
    """A torpedo has to be touched (FT-AMT-3)."""
    touched = quarry.marker is not None and quarry.bursts() and quarry.marker.warhead.radius == 0.0
    return CONTACT if touched else ATTACK_RANGE


def _burst_chance(quarry: Quarry, kills: float) -> float:
    """Roughly, that it outlives a group's fire, and so destroys the group."""
    stopped = 1.0
    for level in range(1, max(1, round(quarry.left)) + 1):
        stopped *= kills / (kills + level * level / 2)
    return 1.0 - stopped


def _quarries(view: ThrustView) -> list[Quarry]:
    found: list[Quarry] = []
    for group in flying(view.groups, 1 - view.side):
        if not unengaged_screens(view.groups, screens_of(view.groups, NONE, group.index), []):
            worth = fighter_worth(view, group)
            worth += fighter_damage(group, 0) * _DISRUPTION if group.endurance else 0.0
            found.append(Quarry(group, worth))
    markers = [Quarry(marker, level_saved(view, marker)) for marker in view.markers]
    return found + [quarry for quarry in markers if quarry.worth > 0.0]


class _Sortie:
    """What each free group attacks: a ship as part of a raid, or a quarry of its own."""

    def __init__(self, view: ThrustView, dashing: bool) -> None:
        self.view: Final = view
        self.dashing: Final = dashing
        self.quarries: Final = _quarries(view)
        self.chases: Final[list[tuple[Group, Quarry]]] = []
        self.raids: list[Raid] = []
        free = [g for g in flying(view.groups, view.side) if not in_contact(view.groups, g)]
        free = [group for group in free if group.fresh(view.turn)]
        if free:
            self.allot(free)

    def may_dash(self, group: Group) -> bool:
        """And still have the endurance to attack."""
        return self.dashing and group.endurance > 1

    def doomed(self, group: Group) -> bool:
        """Bursts come before attacks on ships."""
        return not self.may_dash(group) and in_any_blast(self.view.markers, group.x, group.y)

    def best_chase(self, group: Group) -> tuple[float, Quarry | None]:
        view = self.view
        worth = group_worth(view, group)
        effort = worth * _ENDURANCE if group.endurance <= turns_left(view) else 0.0
        best: Quarry | None = None
        most = 0.0
        for quarry in self.quarries:
            short = group.range_to(quarry.x, quarry.y) - _reach(quarry)
            if short > (DASH_RANGE - CONTACT if self.may_dash(group) else 0.0):
                continue
            gain = quarry.gain(_kills(group, quarry))
            if short > 0.0:
                gain = gain * (1.0 if quarry.group is None else _STILL_THERE) - worth * _ENDURANCE
            if quarry.bursts() and self.dashing:  # afterwards there is no way out
                gain -= worth * _burst_chance(quarry, _kills(group, quarry))
            if gain - effort > most:
                best = quarry
                most = gain - effort
        return most, best

    def allot(self, free: list[Group]) -> None:
        view = self.view
        lefts = [quarry.left for quarry in self.quarries]
        flights: list[Flight] = []
        # Those that hit ships least get first call on the quarries.
        for _, index in sorted([(fighter_damage(group, 0), group.index) for group in free]):
            group = view.groups[index]
            gain, quarry = self.best_chase(group)
            if quarry is not None:
                quarry.left -= _kills(group, quarry)
            flights.append(Flight(group, 0.0, self.may_dash(group), gain))
        enemies = view.enemies()
        marks = [RaidTarget(view, ship, enemies, ship.x, ship.y) for ship in enemies]
        for mark in marks:
            mark.screens = unengaged_screens(view.groups, mark.screens, [])
        self.raids = plan_raids(view, marks, [f for f in flights if not self.doomed(f.group)])
        for place, left in enumerate(lefts):
            self.quarries[place].left = left
        for flight in flights:
            quarry = None if flight.taken else self.best_chase(flight.group)[1]
            if quarry is not None:
                quarry.left -= _kills(flight.group, quarry)
                self.chases.append((flight.group, quarry))


def _safe_hop(view: ThrustView, group: Group, x: float, y: float, radius: float) -> Hop | None:
    """The nearest place on a ring that is within a dash and outside every blast."""
    best: Hop | None = None
    least = DASH_RANGE
    for hour in range(12):
        to_x = round((x + SIN[hour] * radius) * 100) / 100
        to_y = round((y + COS[hour] * radius) * 100) / 100
        distance = group.range_to(to_x, to_y)
        legal = distance < least and view.table.holds(to_x, to_y)
        if legal and not in_any_blast(view.markers, to_x, to_y):
            best = Hop(group.index, to_x, to_y)
            least = distance
    return best


def _close_in(view: ThrustView, group: Group, x: float, y: float, hops: dict[int, Hop]) -> None:
    if group.range_to(x, y) > ATTACK_RANGE or in_any_blast(view.markers, group.x, group.y):
        hop = _safe_hop(view, group, x, y, ATTACK_RANGE * _WELL_WITHIN)
        if hop is not None:
            hops[group.index] = hop


def plan_dash(view: ThrustView) -> Dash:
    sortie = _Sortie(view, True)
    hops: dict[int, Hop] = {}
    braving: list[Group] = []
    for raid in sortie.raids:
        for flight in raid.strikers:
            _close_in(view, flight.group, raid.mark.x, raid.mark.y, hops)
        for place, flight in enumerate(raid.escorts):
            screen = raid.mark.screens[place]
            _close_in(view, flight.group, screen.x, screen.y, hops)
    for group, quarry in sortie.chases:
        if not quarry.bursts():
            _close_in(view, group, quarry.x, quarry.y, hops)
            continue
        braving.append(group)
        x, y = toward(view.table, group, quarry.x, quarry.y, DASH_RANGE)
        arrives = view.table.holds(x, y) and length(x - quarry.x, y - quarry.y) <= _reach(quarry)
        if group.range_to(quarry.x, quarry.y) > _reach(quarry) and arrives:
            hops[group.index] = Hop(group.index, x, y)
    orders: list[Hop] = []
    for group in flying(view.groups, view.side):
        hop = hops.get(group.index)
        if hop is None and group not in braving and in_any_blast(view.markers, group.x, group.y):
            for share in _ESCAPES:
                hop = hop or _safe_hop(view, group, group.x, group.y, DASH_RANGE * share)
        if hop is not None and can_dash(view.groups, group):
            orders.append(hop)
    return Dash(orders)


def _may_shoot(view: ThrustView, group: Group, other: Group, strikes: list[Strike]) -> bool:
    screens = screens_of(view.groups, NONE, other.index)
    able = can_attack_group(view.table, group, other)
    return able and not unengaged_screens(view.groups, screens, strikes)


def plan_strikes(view: ThrustView) -> list[Strike]:
    """Groups in a dogfight fight it without orders."""
    sortie = _Sortie(view, False)
    strikes: list[Strike] = []
    for group, quarry in sortie.chases:
        if quarry.marker is not None and can_attack_marker(view.table, group, quarry.marker):
            strikes.append(Strike(group.index, ON_MARKER, [quarry.marker.number]))
        elif quarry.group is not None and _may_shoot(view, group, quarry.group, strikes):
            strikes.append(Strike(group.index, ON_GROUPS, [quarry.group.index]))
    for raid in sortie.raids:
        mark = raid.mark
        for place, flight in enumerate(raid.escorts):
            if _may_shoot(view, flight.group, mark.screens[place], strikes):
                strikes.append(Strike(flight.group.index, ON_GROUPS, [mark.screens[place].index]))
        screened = unengaged_screens(view.groups, mark.screens, strikes)
        for flight in [] if screened else raid.strikers:
            if can_attack_ship(view.table, view.ships, flight.group, mark.ship):
                strikes.append(Strike(flight.group.index, ON_SHIP, [mark.ship.index]))
    return strikes
