"""How `captain` uses fighters in phase 6, once the ships have moved: dashes, then attacks."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.fighters.grid import Grid, group_grid
from firecon.captains.thrust.fighters.raids import (
    NO_RAIDS,
    FreeGroup,
    RaidTarget,
    in_reach,
    plan_raids,
)
from firecon.captains.thrust.fighters.wing import Wing
from firecon.captains.thrust.ordnance.placement import rounded, toward
from firecon.captains.thrust.repairs import system_worth
from firecon.captains.thrust.values import (
    Quarry,
    fighter_damage,
    fighter_worth,
    in_any_blast,
    level_saved,
    turns_left,
)
from firecon.captains.thrust.weights import Weights
from firecon.core.lists import appended
from firecon.thrust.combat.craft_dice import at_group, at_marker, has_needles, mean_of
from firecon.thrust.combat.gunsight import may_be_named
from firecon.thrust.model.groups import (
    ATTACK_RANGE,
    CONTACT,
    DASH_RANGE,
    FLYING,
    NO_GROUPS,
    NONE,
    ON_GROUPS,
    ON_MARKER,
    ON_SHIP,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Dash, Hop, Strike
from firecon.thrust.phases.dash import can_dash
from firecon.thrust.phases.declare import (
    attack_range,
    bars_the_way,
    can_attack_group,
    can_attack_marker,
    can_attack_ship,
)
from firecon.thrust.phases.fly import flying
from firecon.thrust.space.arcs import DIRECTIONS, length
from firecon.thrust.view import ThrustView

_ENDURANCE: Final = 0.06  # what a point of it costs, as a share of the group's worth
_STILL_THERE: Final = 0.6  # the chance that a group we dash at has not dashed off
_DISRUPTION: Final = 3.0  # points for each point of damage that a dead fighter will not do
_WELL_WITHIN: Final = 0.9  # of a range
_ESCAPES: Final = [0.3, 0.6, 0.95]  # of a dash
_NO_STRIKES: Final[list[Strike]] = []
_NO_QUARRIES: Final[list[Quarry]] = []
_NO_MARKS: Final[list[RaidTarget]] = []


def _kills(group: Group, quarry: Quarry) -> float:
    if not group.kind.boats:
        return quarry.kills(group.kind.against, group.fighters)
    if quarry.group is not None:
        return quarry.share(mean_of(at_group(group, True, quarry.group.kind, ATTACK_RANGE)))
    assert quarry.marker is not None
    return quarry.share(mean_of(at_marker(group, quarry.marker.warhead.threat, None, ATTACK_RANGE)))


def _reach(quarry: Quarry) -> float:
    """The range from which a quarry is attacked. A torpedo must be touched (FT-AMT-3)."""
    touched = quarry.marker is not None and quarry.marker.warhead.must_be_touched()
    return CONTACT if touched else ATTACK_RANGE


def _burst_chance(quarry: Quarry, kills: float) -> float:
    """Roughly the chance that a burst survives a group's fire, and destroys the group."""
    stopped = 1.0
    for level in range(1, max(1, round(quarry.left)) + 1):
        stopped *= kills / (kills + level * level / 2)
    return 1.0 - stopped


@final
@mypyc_attr(acyclic=True)
class _Chase:
    def __init__(self, group: Group, quarry: Quarry) -> None:
        self.group: Final = group
        self.quarry: Final = quarry


_NO_CHASES: Final[list[_Chase]] = []
_NO_GRID: Final = group_grid(NO_GROUPS)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _AttackPlan:
    """What each free group attacks: a ship as part of a raid, or a quarry of its own."""

    def __init__(self, view: ThrustView, dashing: bool, weights: Weights) -> None:
        hostile = NO_GROUPS
        screening = NO_GROUPS
        for group in view.groups:
            if group.side != view.side and group.place == FLYING:
                hostile = appended(hostile, group)
                if group.ward_ship != NONE or group.ward_group != NONE:
                    screening = appended(screening, group)
        self.view: Final = view
        self.weights: Final = weights
        self.dashing: Final = dashing
        self.hostile: Final = hostile
        self.screening: Final = screening
        # Only screens ask for our own.
        self.own_grid: Final = group_grid(flying(view.groups, view.side)) if screening else _NO_GRID
        self.hostile_grid: Final = group_grid(hostile)
        # With some to spare.
        self.reach: Final[float] = ATTACK_RANGE + (DASH_RANGE if dashing else CONTACT)
        self.chases = _NO_CHASES
        self.raids = NO_RAIDS

    def plan(self) -> None:
        view = self.view
        free = NO_GROUPS
        for group in view.groups:
            able = group.side == view.side and group.place == FLYING and group.fresh(view.turn)
            if able and not in_contact(self.beside(group), group):
                free = appended(free, group)
        if free:
            self.allot(free, self.find_quarries(free))

    def beside(self, group: Group) -> list[Group]:
        """The other side's groups that could be in contact with it."""
        grid = self.hostile_grid if group.side == self.view.side else self.own_grid
        return grid.near(group.x, group.y)

    def unengaged(self, screens: list[Group], strikes: list[Strike]) -> list[Group]:
        found = NO_GROUPS
        for screen in screens:
            if bars_the_way(self.beside(screen), screen, strikes):
                found = appended(found, screen)
        return found

    def is_screened(self, group: Group, strikes: list[Strike]) -> bool:
        return len(self.unengaged(screens_of(self.screening, NONE, group.index), strikes)) > 0

    def may_shoot(self, group: Group, other: Group, strikes: list[Strike]) -> bool:
        able = can_attack_group(self.view.table, group, other)
        return able and not self.is_screened(other, strikes)

    def find_quarries(self, free: list[Group]) -> Grid[Quarry]:
        """The enemy groups and markers that some free group might reach."""
        view = self.view
        hunters = group_grid(free, self.reach)
        quarries = _NO_QUARRIES
        for group in self.hostile:
            if self.is_near(hunters, group.x, group.y) and not self.is_screened(group, _NO_STRIKES):
                worth = fighter_worth(view, group, self.weights.typical_box)
                worth += fighter_damage(group, 0) * _DISRUPTION if group.endurance else 0.0
                quarries = appended(quarries, Quarry(group, worth))
        for marker in view.markers:
            worth = level_saved(view, marker) if self.is_near(hunters, marker.x, marker.y) else 0.0
            if worth > 0.0:
                quarries = appended(quarries, Quarry(marker, worth))
        grid = Grid(quarries, self.reach)
        for quarry in quarries:
            grid.add(quarry, quarry.x, quarry.y)
        return grid

    def is_near(self, hunters: Grid[Group], x: float, y: float) -> bool:
        return any(group.range_to(x, y) < self.reach for group in hunters.near(x, y))

    def may_dash(self, group: Group) -> bool:
        """Whether it can dash and still have the endurance to attack."""
        return (
            self.dashing and group.endurance > group.kind.strike_cost and not group.kind.is_robot()
        )

    def doomed(self, group: Group) -> bool:
        """Whether a burst will destroy it before it can attack a ship."""
        return not self.may_dash(group) and in_any_blast(self.view.markers, group.x, group.y)

    def best_chase(self, wing: Wing, quarries: Grid[Quarry]) -> tuple[float, Quarry | None]:
        view = self.view
        group = wing.group
        worth = wing.worth * wing.fighters
        effort = worth * _ENDURANCE if group.endurance <= turns_left(view) else 0.0
        best: Quarry | None = None
        most = 0.0
        for quarry in quarries.near(group.x, group.y):
            short = group.range_to(quarry.x, quarry.y) - _reach(quarry)
            if short > (group.kind.dash - CONTACT if self.may_dash(group) else 0.0):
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

    def allot(self, free: list[Group], quarries: Grid[Quarry]) -> None:
        view = self.view
        flights: list[FreeGroup] = []  # the weakest against ships choose their quarries first
        for group in free:
            flight = FreeGroup(view, group, 0.0, self.may_dash(group), self.weights)
            place = len(flights)
            while place > 0 and flight.damage < flights[place - 1].damage:
                place -= 1
            flights.insert(place, flight)
        chasing = False
        for flight in flights:
            flight.otherwise, quarry = self.best_chase(flight, quarries)
            if quarry is not None:
                quarry.left -= _kills(flight.group, quarry)
                chasing = True
        raiders = flights
        if view.markers and any(self.doomed(flight.group) for flight in flights):
            raiders = [flight for flight in flights if not self.doomed(flight.group)]
        marks = _NO_MARKS
        for ship in view.ships:
            if ship.side != view.side and ship.on_table() and in_reach(raiders, ship.x, ship.y):
                mark = RaidTarget(ship, ship.x, ship.y)
                screens = screens_of(self.screening, ship.index, NONE)
                mark.screens = self.unengaged(screens, _NO_STRIKES)
                marks = appended(marks, mark)
        if marks:
            self.raids = plan_raids(view, marks, raiders)
        if not chasing:
            return
        for each in quarries.things:
            each.left = each.whole
        for flight in flights:
            quarry = None if flight.taken else self.best_chase(flight, quarries)[1]
            if quarry is not None:
                quarry.left -= _kills(flight.group, quarry)
                self.chases = appended(self.chases, _Chase(flight.group, quarry))


def _safe_hop(view: ThrustView, group: Group, x: float, y: float, radius: float) -> Hop | None:
    """The nearest place on a ring that is within a dash and outside every blast."""
    best: Hop | None = None
    least = group.kind.dash
    for hour in range(12):
        way = DIRECTIONS[hour]
        to_x = rounded(x + way.sin * radius)
        to_y = rounded(y + way.cos * radius)
        distance = group.range_to(to_x, to_y)
        legal = distance < least and view.table.holds(to_x, to_y)
        if legal and not in_any_blast(view.markers, to_x, to_y):
            best = Hop(group.index, to_x, to_y)
            least = distance
    return best


def _close_in(
    view: ThrustView,
    group: Group,
    x: float,
    y: float,
    hops: dict[int, Hop],
    reach: float = ATTACK_RANGE,
) -> None:
    if group.range_to(x, y) > reach or in_any_blast(view.markers, group.x, group.y):
        hop = _safe_hop(view, group, x, y, reach * _WELL_WITHIN)
        if hop is not None:
            hops[group.index] = hop


def plan_dash(view: ThrustView, weights: Weights) -> Dash:
    sortie = _AttackPlan(view, True, weights)
    sortie.plan()
    hops: dict[int, Hop] = {}
    braving = NO_GROUPS
    for raid in sortie.raids:
        for flight in raid.strikers:
            reach = attack_range(view.ships, flight.group, raid.mark.ship)
            if reach > 0.0:
                _close_in(view, flight.group, raid.mark.x, raid.mark.y, hops, reach)
        for place, flight in enumerate(raid.escorts):
            screen = raid.mark.screens[place]
            _close_in(view, flight.group, screen.x, screen.y, hops)
    for chase in sortie.chases:
        group, quarry = chase.group, chase.quarry
        if not quarry.bursts():
            _close_in(view, group, quarry.x, quarry.y, hops)
            continue
        braving = appended(braving, group)
        x, y = toward(view.table, group, quarry.x, quarry.y, group.kind.dash)
        arrives = view.table.holds(x, y) and length(x - quarry.x, y - quarry.y) <= _reach(quarry)
        if group.range_to(quarry.x, quarry.y) > _reach(quarry) and arrives:
            hops[group.index] = Hop(group.index, x, y)
    orders: list[Hop] = []
    for group in view.groups if hops or view.markers else NO_GROUPS:
        if group.side != view.side or group.place != FLYING:
            continue
        hop = hops.get(group.index)
        if hop is None and in_any_blast(view.markers, group.x, group.y) and group not in braving:
            for share in _ESCAPES:
                hop = hop or _safe_hop(view, group, group.x, group.y, group.kind.dash * share)
        if hop is not None and can_dash(sortie.beside(group), group):
            orders.append(hop)
    return Dash(orders)


def _needle_mark(ship: Ship) -> int:
    best = NONE
    most = 0.0
    for system in ship.sheet.systems:
        if may_be_named(ship, system) and system_worth(ship, system) > most:
            best = system.index
            most = system_worth(ship, system)
    return best


def plan_strikes(view: ThrustView, weights: Weights) -> list[Strike]:
    """The attacks to declare. A group in a dogfight needs no order."""
    sortie = _AttackPlan(view, False, weights)
    sortie.plan()
    strikes: list[Strike] = []
    for chase in sortie.chases:
        group, quarry = chase.group, chase.quarry
        if quarry.marker is not None and can_attack_marker(view.table, group, quarry.marker):
            strikes.append(Strike(group.index, ON_MARKER, [quarry.marker.number]))
        elif quarry.group is not None and sortie.may_shoot(group, quarry.group, strikes):
            strikes.append(Strike(group.index, ON_GROUPS, [quarry.group.index]))
    for raid in sortie.raids:
        mark = raid.mark
        for place, flight in enumerate(raid.escorts):
            if sortie.may_shoot(flight.group, mark.screens[place], strikes):
                strikes.append(Strike(flight.group.index, ON_GROUPS, [mark.screens[place].index]))
        if sortie.unengaged(mark.screens, strikes):
            continue
        for flight in raid.strikers:
            if can_attack_ship(view.table, view.ships, flight.group, mark.ship):
                aim = _needle_mark(mark.ship) if has_needles(flight.group) else NONE
                strikes.append(Strike(flight.group.index, ON_SHIP, [mark.ship.index], aim))
    return strikes
