"""How `captain` launches torpedoes, salvoes, plasma bolts and heavy missiles."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.ordnance.missiles import reach_chance
from firecon.captains.thrust.ordnance.placement import hundredths, is_buried, place_near
from firecon.captains.thrust.ordnance.tracks import (
    WAYS,
    WEIGHTS,
    Track,
    nearest_tracks,
    plotted_tracks,
)
from firecon.captains.thrust.values import (
    defence_kills,
    group_worth,
    level_worth,
    salvo_hits,
    turns_left,
)
from firecon.captains.thrust.weights import Weights
from firecon.core.lists import appended, listed
from firecon.thrust.design.sheet import System
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.design.weapons import AIMED, BURSTS, GUIDED, SEEKS, Warhead
from firecon.thrust.model.groups import NO_GROUPS
from firecon.thrust.model.ship import Ship, edition_of
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE, Launch, Placement
from firecon.thrust.phases.continuum_ordnance import lock_range
from firecon.thrust.phases.fly import flying
from firecon.thrust.phases.launch import draw_salvo, holds_fire, reach_of
from firecon.thrust.phases.ordnance import burst_point
from firecon.thrust.space.arcs import length, within
from firecon.thrust.view import ThrustView

_LAST_TURNS: Final = 3
_TARGETS: Final = 4  # the nearest enemies that a launcher weighs
_SPREAD: Final = 12.0  # mu that a ship may end from the mean of its track
_OFF_CENTRE: Final = 0.6  # of a burst's radius
_ESCAPING: Final = 0.5  # of a group's worth, if it has the endurance to dash out of a blast
_SALVOES_TOGETHER: Final = 2.0  # how many salvoes point defence is expected to face at once
FUSE_WITHIN: Final = 2.0  # a lock-on range so short that a blast reaches further
_SLACK: Final = 0.1  # mu, for rounding
_FIELDS: Final = 4  # of a planned launch: ship, rack, and x and y in hundredths
_NO_TRACKS: Final[list[Track]] = []


@final
@mypyc_attr(acyclic=True)
class _Aim:
    """A rack's best placement against one ship."""

    def __init__(self, track: Track, placement: Placement, gain: float) -> None:
        self.ship: Final[Ship] = track.ship
        self.placement: Final = placement
        self.gain: Final = gain


_NO_AIMS: Final[list[_Aim]] = []


def _effect_range(warhead: Warhead) -> float:
    """A marker does nothing to a ship that ends farther off than this."""
    homing = max(warhead.homing, warhead.vector_homing)
    return homing + warhead.blast_radius(warhead.strength) + _SLACK


def _within(tracks: list[Track], x: float, y: float, span: float, reach: float) -> list[Track]:
    """Those whose mean is within `span`, and that may end within `reach`."""
    found = _NO_TRACKS
    for track in tracks:
        if track.range_to(x, y) < min(span, reach + track.spread):
            found = appended(found, track)
    return found


@final
@mypyc_attr(acyclic=True)
class _WarheadValues:
    """What one kind of warhead can do this turn."""

    def __init__(self, battery: "_LaunchPlan", warhead: Warhead) -> None:
        view = battery.view
        bursts = warhead.flight == BURSTS
        if bursts and not battery.friends:
            battery.friends = plotted_tracks(view.friends(), view.plot)
        self.view: Final[ThrustView] = view
        self.warhead: Final = warhead
        self.radius: Final[float] = warhead.blast_radius(warhead.strength)
        self.effect_range: Final[float] = _effect_range(warhead)
        self.overkill: Final[float] = battery.weights.ordnance_overkill
        self.friendly_fire: Final[float] = battery.weights.friendly_fire
        self.enemies: Final[list[Track]] = battery.enemies
        self.friends: Final[list[Track]] = battery.friends if bursts else _NO_TRACKS
        self.groups: Final = flying(view.groups, view.side) if bursts else NO_GROUPS
        # By ship, and negative until they are needed.
        self.levels: Final = vec[float]([-1.0] * len(view.ships))
        self.flaks: Final = vec[float]([-1.0] * len(view.ships))
        self.locks: list[float] | None = None  # by ship, where stealth and ECM may shorten them
        if warhead.homing > 0.0 and edition_of(view.ships) == CONTINUUM:
            self.locks = [lock_range(view.ships, ship, warhead) for ship in view.ships]

    def level(self, ship: Ship) -> float:
        if self.levels[ship.index] < 0.0:
            self.levels[ship.index] = level_worth(self.view.table, self.warhead, ship)
        return self.levels[ship.index]

    def kills(self, ship: Ship) -> float:
        if self.flaks[ship.index] < 0.0:
            self.flaks[ship.index] = defence_kills(ship, self.view.ships, self.warhead.threat)
        return self.flaks[ship.index]

    def direct_hit(self, ship: Ship) -> float:
        levels = float(self.warhead.strength)
        if self.warhead.flight == SEEKS:
            # However thick the defences, their dice sometimes fail.
            kills = min(self.kills(ship) / _SALVOES_TOGETHER, levels - 1.0)
            levels = salvo_hits(self.warhead, kills)
        return levels * self.level(ship)

    def wants_more(self, ship: Ship, planned: float) -> bool:
        enough = ship.boxes_left() * self.overkill * box_worth(self.view.table, ship)
        if planned >= enough and self.warhead.flight != SEEKS:
            enough += self.kills(ship) * self.level(ship)
        return planned < enough

    def blast(self, x: float, y: float, tracks: list[Track], way: i64) -> float:
        worth = 0.0
        for track in tracks:
            distance = length(track.xs[way] - x, track.ys[way] - y)
            if within(distance, self.radius + 1.0):
                dice = self.warhead.blast_dice(self.warhead.strength, distance)
                if dice:
                    worth += dice * self.level(track.ship)
        return worth

    def gain(self, x: float, y: float) -> float:
        """The points that a marker placed here should win, less what it costs our own side."""
        warhead = self.warhead
        span = warhead.homing + self.radius + _SPREAD
        enemies = _within(self.enemies, x, y, span, self.effect_range)
        if not enemies:  # it could only hurt friends, and no loss is ever chosen
            return 0.0
        if warhead.flight == BURSTS:  # it closes on the nearest, however far off
            enemies = _within(self.enemies, x, y, span, span)
        friends = _within(self.friends, x, y, span, span)
        gain = 0.0
        for way in range(i64(WAYS)):
            weight = WEIGHTS[way]
            target: Track | None = None
            least = 1e18
            for track in enemies:
                distance = length(track.xs[way] - x, track.ys[way] - y)
                if distance < least:
                    target = track
                    least = distance
            if target is None:
                break
            if not self.view.table.is_clear(x, y, target.xs[way], target.ys[way]):
                continue
            homing = warhead.homing_on(target.ship.vector)
            if self.locks is not None:
                homing = self.locks[target.ship.index]
                if warhead.locks and homing < FUSE_WITHIN:
                    homing = 0.0
                elif least > homing:
                    continue
            if warhead.flight == BURSTS:
                at_x, at_y = burst_point(x, y, homing, target.xs[way], target.ys[way])
                gain += weight * self.blast(at_x, at_y, enemies, way)
                gain -= weight * self.blast(at_x, at_y, friends, way) * self.friendly_fire
                gain -= weight * self.fighters_caught(at_x, at_y)
            elif least <= homing:
                gain += weight * self.direct_hit(target.ship)
        return gain

    def fighters_caught(self, x: float, y: float) -> float:
        loss = 0.0
        for group in self.groups:
            if group.range_to(x, y) <= self.radius:
                loss += group_worth(self.view, group) * (_ESCAPING if group.endurance else 1.0)
        return loss

    def aim(self, ship: Ship, rack: System, reach: float, track: Track) -> _Aim | None:
        """A rack's best placement against a ship, or None if there is nothing to gain."""
        best: _Aim | None = None
        most = 0.0
        for number in range(2 if self.warhead.flight == SEEKS else 4 if self.warhead.radius else 1):
            x, y = _aim_point(ship, self.warhead, track, number)
            placement = place_near(self.view, ship, rack, x, y, reach)
            if self.warhead.flight == GUIDED:
                missile = _unlaunched(ship, rack, self.warhead)
                gain = self.direct_hit(track.ship) * reach_chance(self.view, missile, track)
            else:
                gain = self.gain(placement.x, placement.y)
            if gain > most:
                best = _Aim(track, placement, gain)
                most = gain
        return best


@final
@mypyc_attr(acyclic=True)
class _LaunchPlan:
    """Plans a whole turn's launches, so that no target is given more than it takes."""

    def __init__(self, view: ThrustView, enemies: list[Track], weights: Weights) -> None:
        self.weights: Final = weights
        self.view: Final = view
        self.enemies: Final = enemies
        self.friends = _NO_TRACKS  # worked out for the first burst
        self.prospects: Final[list[_WarheadValues]] = []
        self.planned: Final = vec[float]([0.0] * len(view.ships))  # points on the way to each ship
        self.plan: Final[list[int]] = []
        self.bolted: Final[dict[int, bool]] = {}  # by ship: bolts are on their way, or missiles

    def clashes(self, warhead: Warhead, ship: Ship) -> bool:
        """Whether our own bolts and missiles would meet at this ship (CON-PBL-1)."""
        return ship.index in self.bolted and self.bolted[ship.index] != (warhead.radius > 0.0)

    def prospect(self, warhead: Warhead) -> _WarheadValues:
        for prospect in self.prospects:
            if prospect.warhead is warhead:
                return prospect
        self.prospects.append(_WarheadValues(self, warhead))
        return self.prospects[-1]

    def aims(self, ship: Ship, rack: System, warhead: Warhead, reach: float) -> list[_Aim]:
        """A rack's best placements against the nearest enemies that can take more."""
        span = reach + warhead.homing + warhead.blast_radius(warhead.strength) + _SPREAD
        found = _NO_AIMS
        far = reach + _effect_range(warhead)
        if warhead.flight != GUIDED and all(
            t.range_to(ship.x, ship.y) > far + t.spread for t in self.enemies
        ):
            return found
        for track in nearest_tracks(self.enemies, ship.x, ship.y, _TARGETS):
            if warhead.flight != GUIDED and track.range_to(ship.x, ship.y) > span:
                break
            prospect = self.prospect(warhead)
            if prospect.wants_more(track.ship, self.planned[track.ship.index]):
                aim = prospect.aim(ship, rack, reach, track)
                if aim is not None:
                    found = appended(found, aim)
        return found

    def patience(self, ship: Ship, rack: System, warhead: Warhead, salvoes: list[int]) -> float:
        """The share of a direct hit to wait for. It falls as hull and turns run out."""
        turns = turns_left(self.view)
        patience = self.weights.patience
        if rack.magazine != NONE:
            if salvoes[rack.magazine * 2] + salvoes[rack.magazine * 2 + 1] > turns:
                return 0.0
        elif not rack.one_use:
            patience = self.weights.recharge_patience if warhead.recharge else 0.0
        return patience * ship.hull_left() / ship.sheet.hull * min(1.0, turns / _LAST_TURNS)

    def arm(self, ship: Ship) -> None:
        view = self.view
        salvoes = ship.salvoes.copy()
        aims = _NO_AIMS
        last: System | None = None  # the rack that `aims` are for; a like one has the same
        last_reach = -1.0
        for rack in ship.fit.racks:
            warhead = rack.warhead
            reach = reach_of(ship, rack, view.turn, salvoes)
            if warhead is None or reach < 0.0 or warhead.flight == AIMED:
                continue
            alike = last is not None and last.warhead is warhead and last.arcs == rack.arcs
            alike = alike and last is not None and last.turret == rack.turret
            if not alike or reach != last_reach or rack.two_stage:
                aims = self.aims(ship, rack, warhead, reach)
                last = rack
                last_reach = reach
            if not aims:
                continue
            prospect = self.prospect(warhead)
            patience = self.patience(ship, rack, warhead, salvoes)
            best: _Aim | None = None
            most = 0.0
            for aim in aims:
                good = aim.gain > most and aim.gain > patience * prospect.direct_hit(aim.ship)
                good = good and not (ship.sheet.continuum and self.clashes(warhead, aim.ship))
                if good and prospect.wants_more(aim.ship, self.planned[aim.ship.index]):
                    best = aim
                    most = aim.gain
            if best is not None:
                x = best.placement.x
                y = best.placement.y
                self.planned[best.ship.index] += prospect.direct_hit(best.ship)
                if ship.sheet.continuum:
                    self.bolted[best.ship.index] = warhead.radius > 0.0
                draw_salvo(rack, length(x - ship.x, y - ship.y), salvoes)
                self.plan.extend([ship.index, rack.index, hundredths(x), hundredths(y)])


def _aim_point(ship: Ship, warhead: Warhead, track: Track, number: int) -> tuple[float, float]:
    """A point to try. A wide burst may go off centre, to catch or spare another ship."""
    if number == 0:
        return track.x, track.y
    if warhead.flight == SEEKS:
        return track.xs[0], track.ys[0]
    share = warhead.radius * _OFF_CENTRE / max(1.0, track.range_to(ship.x, ship.y))
    dx = (track.x - ship.x) * share
    dy = (track.y - ship.y) * share
    if number == 1:
        return track.x + dx, track.y + dy
    return (track.x + dy, track.y - dx) if number == 2 else (track.x - dy, track.y + dx)


def _unlaunched(ship: Ship, rack: System, warhead: Warhead) -> Marker:
    marker = Marker(0, ship.side, ship.index, rack.index, warhead)
    marker.x = ship.x
    marker.y = ship.y
    marker.course = ship.course
    return marker


def plan_launches(view: ThrustView, enemies: list[Track], weights: Weights) -> list[int]:
    """The turn's launches, as a note for `next_launch`."""
    battery = _LaunchPlan(view, enemies, weights)
    for index in view.ready:
        ship = view.ships[index]
        if not holds_fire(ship, view.plot) and not is_buried(view.table, ship):
            battery.arm(ship)
    return battery.plan


def next_launch(view: ThrustView, plan: list[int]) -> Launch:
    """The first planned ship that has yet to launch, or a pass."""
    for first in range(0, len(plan), _FIELDS):
        if listed(view.ready, plan[first]):
            ship = view.ships[plan[first]]
            salvoes = ship.salvoes.copy()
            placements: list[Placement] = []
            for at in range(first, len(plan), _FIELDS):
                if plan[at] != ship.index:
                    break
                rack = ship.sheet.systems[plan[at + 1]]
                reach = reach_of(ship, rack, view.turn, salvoes)
                if reach >= 0.0:
                    x, y = plan[at + 2] / 100, plan[at + 3] / 100
                    aim = place_near(view, ship, rack, x, y, reach)
                    draw_salvo(rack, length(aim.x - ship.x, aim.y - ship.y), salvoes)
                    placements.append(aim)
            return Launch(ship.index, placements)
    return Launch(NONE, [])
