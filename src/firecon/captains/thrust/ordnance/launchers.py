"""How `captain` launches torpedoes, salvoes, plasma bolts and heavy missiles."""

from typing import Final

from firecon.captains.thrust.ordnance.missiles import reach_chance
from firecon.captains.thrust.ordnance.placement import is_buried, place_near
from firecon.captains.thrust.ordnance.tracks import WEIGHTS, Track, nearest_tracks, own_tracks
from firecon.captains.thrust.values import (
    OVERKILL,
    defence_kills,
    group_worth,
    level_worth,
    salvo_hits,
    turns_left,
)
from firecon.captains.thrust.weights import Weights
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import BURSTS, GUIDED, SEEKS, Warhead
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import NONE, Launch, Placement
from firecon.thrust.phases.fly import flying
from firecon.thrust.phases.launch import draw_salvo, holds_fire, reach_of
from firecon.thrust.phases.ordnance import burst_point
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView

_LAST_TURNS: Final = 3
_TARGETS: Final = 4  # the nearest enemies that a launcher weighs
_SPREAD: Final = 12.0  # mu that a ship may end from the mean of its track
_OFF_CENTRE: Final = 0.6  # of a burst's radius
_ESCAPING: Final = 0.5  # of a group's worth, if it has the endurance to dash out of a blast
_SALVOES_TOGETHER: Final = 2.0  # that point defence is expected to be split between
_FIELDS: Final = 4  # of a planned launch: ship, rack, and x and y in hundredths


class _Battery:
    """Plans a whole turn's launches, so that no target is given more than it takes."""

    def __init__(self, view: ThrustView, enemies: list[Track], weights: Weights) -> None:
        self.weights: Final = weights
        self.view: Final = view
        self.fleet: Final = view.enemies()
        self.enemies: Final = enemies
        self.friends: Final = own_tracks(view)
        self.groups: Final = flying(view.groups, view.side)
        self.flaks: Final[dict[tuple[int, str], float]] = {}
        self.planned: Final = [0.0] * len(view.ships)  # points' worth on the way to each ship
        self.plan: Final[list[int]] = []

    def kills(self, warhead: Warhead, ship: Ship) -> float:
        key = (ship.index, warhead.threat)
        if key not in self.flaks:
            self.flaks[key] = defence_kills(ship, self.fleet, warhead.threat)
        return self.flaks[key]

    def direct_hit(self, warhead: Warhead, ship: Ship) -> float:
        levels = float(warhead.strength)
        if warhead.flight == SEEKS:
            # However thick the defences, their dice sometimes fail.
            kills = min(self.kills(warhead, ship) / _SALVOES_TOGETHER, levels - 1.0)
            levels = salvo_hits(warhead, kills)
        return levels * level_worth(self.view.table, warhead, ship)

    def wants_more(self, warhead: Warhead, track: Track) -> bool:
        ship = track.ship
        enough = ship.boxes_left() * OVERKILL * track.worth
        if warhead.flight != SEEKS:
            enough += self.kills(warhead, ship) * level_worth(self.view.table, warhead, ship)
        return self.planned[ship.index] < enough

    def gain(self, warhead: Warhead, x: float, y: float) -> float:
        """The points that a marker placed here should win, less what it costs our own side."""
        span = warhead.homing + warhead.blast_radius(warhead.strength) + _SPREAD
        enemies = [track for track in self.enemies if track.range_to(x, y) < span]
        friends = [track for track in self.friends if track.range_to(x, y) < span]
        gain = 0.0
        for way, weight in enumerate(WEIGHTS):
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
            if warhead.flight == BURSTS:
                at_x, at_y = burst_point(x, y, homing, target.xs[way], target.ys[way])
                gain += weight * _blast(self.view.table, warhead, at_x, at_y, enemies, way)
                own_loss = weight * _blast(self.view.table, warhead, at_x, at_y, friends, way)
                gain -= own_loss * self.weights.friendly_fire
                gain -= weight * self.fighters_caught(warhead, at_x, at_y)
            elif least <= homing:
                gain += weight * self.direct_hit(warhead, target.ship)
        return gain

    def fighters_caught(self, warhead: Warhead, x: float, y: float) -> float:
        loss = 0.0
        for group in self.groups:
            if group.range_to(x, y) <= warhead.blast_radius(warhead.strength):
                loss += group_worth(self.view, group) * (_ESCAPING if group.endurance else 1.0)
        return loss

    def patience(self, ship: Ship, rack: System, warhead: Warhead, salvoes: list[int]) -> float:
        """Launchers are lost with hull rows, and are worth nothing after the last turn."""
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
        targets = nearest_tracks(self.enemies, ship.x, ship.y, _TARGETS)
        for rack in ship.fit.racks:
            warhead = rack.warhead
            reach = reach_of(ship, rack, view.turn, salvoes)
            if warhead is None or reach < 0.0:
                continue
            patience = self.patience(ship, rack, warhead, salvoes)
            span = reach + warhead.homing + warhead.blast_radius(warhead.strength) + _SPREAD
            best: tuple[Track, Placement] | None = None
            most = 0.0
            for track in targets:
                far = warhead.flight != GUIDED and track.range_to(ship.x, ship.y) > span
                if far or not self.wants_more(warhead, track):
                    continue
                direct_hit = self.direct_hit(warhead, track.ship)
                for x, y in _aim_points(ship, warhead, track):
                    aim = place_near(view, ship, rack, x, y, reach)
                    if warhead.flight == GUIDED:
                        missile = _unlaunched(ship, rack, warhead)
                        gain = direct_hit * reach_chance(view, missile, track)
                    else:
                        gain = self.gain(warhead, aim.x, aim.y)
                    if gain > most and gain > patience * direct_hit:
                        best = (track, aim)
                        most = gain
            if best is not None:
                track, aim = best
                self.planned[track.ship.index] += self.direct_hit(warhead, track.ship)
                draw_salvo(rack, length(aim.x - ship.x, aim.y - ship.y), salvoes)
                self.plan.extend([ship.index, rack.index, round(aim.x * 100), round(aim.y * 100)])


def _blast(
    table: Table, warhead: Warhead, x: float, y: float, tracks: list[Track], way: int
) -> float:
    worth = 0.0
    for track in tracks:
        dice = warhead.blast_dice(warhead.strength, length(track.xs[way] - x, track.ys[way] - y))
        if dice:
            worth += dice * level_worth(table, warhead, track.ship)
    return worth


def _aim_points(ship: Ship, warhead: Warhead, track: Track) -> list[tuple[float, float]]:
    """A wide burst may be set off centre, to catch a second ship or to spare one of ours."""
    points = [(track.x, track.y)]
    if warhead.flight == SEEKS:
        points.append((track.xs[0], track.ys[0]))
    elif warhead.radius:
        share = warhead.radius * _OFF_CENTRE / max(1.0, track.range_to(ship.x, ship.y))
        dx = (track.x - ship.x) * share
        dy = (track.y - ship.y) * share
        points.append((track.x + dx, track.y + dy))
        points.append((track.x + dy, track.y - dx))
        points.append((track.x - dy, track.y + dx))
    return points


def _unlaunched(ship: Ship, rack: System, warhead: Warhead) -> Marker:
    marker = Marker(0, ship.side, ship.index, rack.index, warhead)
    marker.x = ship.x
    marker.y = ship.y
    marker.course = ship.course
    return marker


def plan_launches(view: ThrustView, enemies: list[Track], weights: Weights) -> list[int]:
    """The turn's launches, as a note for `next_launch`."""
    battery = _Battery(view, enemies, weights)
    for index in view.ready:
        ship = view.ships[index]
        if not holds_fire(ship, view.plot) and not is_buried(view.table, ship):
            battery.arm(ship)
    return battery.plan


def next_launch(view: ThrustView, plan: list[int]) -> Launch:
    """The first planned ship that has yet to launch, or a pass."""
    starts = range(0, len(plan), _FIELDS)
    for first in starts:
        if plan[first] in view.ready:
            ship = view.ships[plan[first]]
            salvoes = ship.salvoes.copy()
            placements: list[Placement] = []
            for at in [start for start in starts if plan[start] == ship.index]:
                rack = ship.sheet.systems[plan[at + 1]]
                reach = reach_of(ship, rack, view.turn, salvoes)
                if reach >= 0.0:
                    x, y = plan[at + 2] / 100, plan[at + 3] / 100
                    aim = place_near(view, ship, rack, x, y, reach)
                    draw_salvo(rack, length(aim.x - ship.x, aim.y - ship.y), salvoes)
                    placements.append(aim)
            return Launch(ship.index, placements)
    return Launch(NONE, [])
