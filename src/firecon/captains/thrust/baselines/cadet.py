"""`cadet`: the fixed baseline that other captains are measured against. Do not improve it."""

from typing import Final

from firecon.captains.thrust.base import BaseCaptain, nearest
from firecon.captains.thrust.big_guns import plan_big_shots
from firecon.captains.thrust.fighters.ordnance import plan_release
from firecon.captains.thrust.gunnery.fire import fire_ship
from firecon.captains.thrust.ordnance.continuum import legal_launch
from firecon.captains.thrust.ordnance.placement import is_buried, place_near, toward
from firecon.captains.thrust.ordnance.tracks import plotted_tracks
from firecon.captains.thrust.piloting.table_edge import arrival_risk
from firecon.captains.thrust.piloting.terrain import move_risk
from firecon.captains.thrust.regrowth import with_regrowth
from firecon.captains.thrust.savasku import affordable_defence, affordable_fire
from firecon.captains.thrust.weights import STEADY
from firecon.thrust.choices import needle_marks
from firecon.thrust.combat.can_fire import can_fire
from firecon.thrust.design.weapons import NEEDLE
from firecon.thrust.model.groups import (
    FLYING,
    ON_GROUPS,
    ON_SHIP,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import (
    HOLD,
    MOVE,
    NO_PLOT,
    NONE,
    ROBOTS,
    Assignment,
    Dash,
    Declare,
    Defend,
    Dive,
    Extras,
    Fire,
    Fly,
    Hop,
    Launch,
    Placement,
    Plot,
    Repair,
    Scram,
    Shot,
    Steer,
    Strike,
)
from firecon.thrust.phases.big_guns import BigShots
from firecon.thrust.phases.dash import can_dash
from firecon.thrust.phases.declare import can_attack_group, can_attack_ship, unengaged_screens
from firecon.thrust.phases.hangars import deck_closed, ready_groups
from firecon.thrust.phases.launch import draw_salvo, holds_fire, reach_of
from firecon.thrust.phases.release import Release
from firecon.thrust.phases.repair import jobs_in_order
from firecon.thrust.phases.steer import can_dive_on, in_flight
from firecon.thrust.phases.threats import choices, threats
from firecon.thrust.space.arcs import F, arcs_toward, first_arc, length
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival, common_moves
from firecon.thrust.view import ThrustView

_BEAM_DIE: Final = 0.8  # its mean damage: every weapon is counted in beam dice


class Cadet(BaseCaptain):
    """Brings the most dice to bear on where the nearest enemy is now, and fires them all."""

    def plot(self, view: ThrustView) -> Plot:
        """Steer for the nearest enemy. A carrier coasts while it has groups to launch."""
        enemies = view.enemies()
        moves: dict[int, Move] = {}
        extras: dict[int, Extras] = {}
        for ship in view.friends():
            launch = [group.index for group in ready_groups(view.groups, ship, view.turn)]
            if launch and not deck_closed(ship, NO_PLOT):
                extras[ship.index] = Extras(launch=launch)
            else:
                target = nearest(ship.x, ship.y, enemies or [ship])
                moves[ship.index] = _best_move(view, ship, target)
        return Plot(moves, extras)

    def fly(self, view: ThrustView) -> Fly:
        group = view.groups[view.ready[0]]
        if not view.enemies():
            return Fly(group.index, HOLD, group.x, group.y)
        target = nearest(group.x, group.y, view.enemies())
        x, y = toward(view.table, group, target.x, target.y, group.pace)
        return Fly(group.index, MOVE if view.table.holds(x, y) else HOLD, x, y)

    def launch(self, view: ThrustView) -> Launch:
        if not view.enemies():
            return Launch(NONE, [])
        ship = view.ships[view.ready[0]]
        target = nearest(ship.x, ship.y, view.enemies())
        arcs = ship.arcs_to(target.x - ship.x, target.y - ship.y)
        salvoes = ship.salvoes.copy()
        placements: list[Placement] = []
        holds = holds_fire(ship, view.plot) or is_buried(view.table, ship)
        for rack in [] if holds else ship.fit.racks:
            reach = reach_of(ship, rack, view.turn, salvoes)
            if (ship.fit.arcs_of(rack) or F) & arcs and ship.range_to(target) <= reach:
                spot = place_near(view, ship, rack, target.x, target.y, reach)
                draw_salvo(rack, length(spot.x - ship.x, spot.y - ship.y), salvoes)
                placements.append(spot)
        return legal_launch(view, Launch(ship.index, placements))

    def release(self, view: ThrustView) -> Release:
        return plan_release(view, plotted_tracks(view.enemies(), NO_PLOT))

    def steer(self, view: ThrustView) -> Steer:
        return Steer([])

    def robots(self, view: ThrustView) -> Dash:
        return self.dash(view)

    def dash(self, view: ThrustView) -> Dash:
        """A group closes on the nearest enemy if that is what it takes to attack."""
        enemies = view.enemies()
        hops: list[Hop] = []
        for group in view.groups if enemies else []:
            if group.side == view.side and can_dash(view.groups, group, view.decision == ROBOTS):
                target = nearest(group.x, group.y, enemies)
                x, y = toward(view.table, group, target.x, target.y, group.kind.dash)
                short = group.range_to(target.x, target.y) - group.kind.reach
                if 0.0 < short < group.kind.dash and view.table.holds(x, y):
                    hops.append(Hop(group.index, x, y))
        return Dash(hops)

    def declare(self, view: ThrustView) -> Declare:
        groups = view.groups
        enemies = view.enemies()
        strikes: list[Strike] = []
        for group in groups if enemies else []:
            free = (
                group.place == FLYING and group.fresh(view.turn) and not in_contact(groups, group)
            )
            if group.side != view.side or not free:
                continue
            target = nearest(group.x, group.y, enemies)
            screens = unengaged_screens(groups, screens_of(groups, target.index, NONE), strikes)
            if not screens and can_attack_ship(view.table, view.ships, group, target):
                strikes.append(Strike(group.index, ON_SHIP, [target.index]))
                continue
            for other in screens + groups:
                if can_attack_group(view.table, group, other) and not screens_of(
                    groups, NONE, other.index
                ):
                    strikes.append(Strike(group.index, ON_GROUPS, [other.index]))
                    break
        dives: list[Dive] = []
        for marker in in_flight(view.markers, view.side) if enemies else []:
            target = nearest(marker.x, marker.y, enemies)
            marks = [system.index for system in needle_marks(target)]
            marks = marks if marker.warhead.effect == NEEDLE else [NONE]
            if marks and can_dive_on(view.table, marker, target):
                dives.append(Dive(marker.number, target.index, marks[0]))
        return Declare(strikes, dives)

    def defend(self, view: ThrustView) -> Defend:
        own = [marker.number for marker in view.markers if marker.side == view.side]
        found = threats(view.table, view.ships, view.markers, view.groups)
        assignments: list[Assignment] = []
        for options in choices(view.table, view.ships, found, view.side):
            for option in options:
                if option.marker not in own and option.covering == NONE:
                    assignments.append(option)
                    break
        return affordable_defence(view, assignments)

    def big_guns(self, view: ThrustView) -> BigShots:
        return plan_big_shots(view)

    def fire(self, view: ThrustView) -> Fire:
        ship = view.ships[view.ready[0]]
        # It may stand in for a player who has ranked targets. It has no gunnery for Continuum.
        if view.targets or ship.sheet.continuum:
            return fire_ship(view, ship, STEADY)
        target = nearest(ship.x, ship.y, view.enemies())
        arc = first_arc(view.firing_arcs(ship, target))
        distance = ship.range_to(target)
        mounts = [m for m in ship.fit.mounts if can_fire(ship, m, target, arc, distance)]
        shots = [Shot(mount.index, target.index) for mount in mounts if not mount.gun.aimed]
        needles = [mount for mount in mounts if mount.gun.aimed]
        if needles and (not shots or ship.fit.fire_controls > 1):
            for mark in needle_marks(target)[:1]:
                shots.extend(Shot(mount.index, target.index, mark.index) for mount in needles)
        return affordable_fire(view, ship, shots)

    def repair(self, view: ThrustView) -> Repair:
        jobs = [job for s in view.friends() for job in jobs_in_order(s, s.fit.repairable)]
        return with_regrowth(view, Repair(jobs))

    def scram(self, view: ThrustView) -> Scram:
        return Scram([], [])


def _best_move(view: ThrustView, ship: Ship, target: Ship) -> Move:
    best = STRAIGHT_ON
    most = -1e18
    turns_left = view.table.turns - view.turn
    for move in common_moves(view.table, ship):
        end = Arrival(ship, move)
        x = end.x
        y = end.y
        distance = length(target.x - x, target.y - y)
        arc = first_arc(arcs_toward(end.course, target.x - x, target.y - y))
        worth = -distance / 100
        for mount in ship.fit.mounts:
            if mount.arcs & arc and not mount.gun.bare_hulls_only:
                worth += mount.gun.mean(distance, 0) / _BEAM_DIE
        if worth > most:
            worth -= 1000 * arrival_risk(view.table, end, ship, turns_left)
            worth -= 100 * move_risk(view.table, ship, move, turns_left)
            if worth > most:
                best = move
                most = worth
    return best
