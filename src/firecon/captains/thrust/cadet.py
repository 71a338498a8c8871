"""`cadet`: the fixed baseline that other captains are measured against. Do not improve it."""

from typing import Final

from firecon.captains.thrust.aiming import place_near
from firecon.captains.thrust.officer import ThrustOfficer, nearest, needle_marks
from firecon.captains.thrust.seamanship import peril
from firecon.thrust.arcs import arcs_toward, first_arc, length, turned
from firecon.thrust.helm import STRAIGHT_ON, Move, legal_moves, travel
from firecon.thrust.orders import (
    NONE,
    Assignment,
    Defend,
    Fire,
    Job,
    Launch,
    Plot,
    Repair,
    Scram,
    Shot,
)
from firecon.thrust.point_defence import choices, marker_numbered
from firecon.thrust.repairs import MAX_PARTIES
from firecon.thrust.ship import Ship
from firecon.thrust.sighting import can_fire
from firecon.thrust.view import ThrustView

_BEAM_DIE: Final = 0.8  # its mean damage: every weapon is counted in beam dice


class Cadet(ThrustOfficer):
    """Brings the most dice to bear on where the nearest enemy is now, and fires them all."""

    def plot(self, view: ThrustView) -> Plot:
        enemies = view.enemies()
        return Plot(
            {s.index: _best_move(view, s, nearest(s.x, s.y, enemies)) for s in view.friends()}
        )

    def launch(self, view: ThrustView) -> Launch:
        ship = view.ships[view.ready[0]]
        target = nearest(ship.x, ship.y, view.enemies())
        arcs = arcs_toward(ship.course, target.x - ship.x, target.y - ship.y)
        placements = [
            place_near(view, ship, rack, target.x, target.y)
            for rack in ship.fit.racks
            if rack.warhead is not None
            and rack.arcs & arcs
            and ship.range_to(target) <= rack.warhead.reach
        ]
        return Launch(ship.index, placements)

    def defend(self, view: ThrustView) -> Defend:
        assignments: list[Assignment] = []
        for options in choices(view.table, view.ships, view.markers, view.side):
            for option in options:
                hostile = marker_numbered(view.markers, option.marker).side != view.side
                if hostile and option.covering == NONE:
                    assignments.append(option)
                    break
        return Defend(assignments)

    def fire(self, view: ThrustView) -> Fire:
        ship = view.ships[view.ready[0]]
        target = nearest(ship.x, ship.y, view.enemies())
        arc = first_arc(view.firing_arcs(ship, target))
        distance = ship.range_to(target)
        mounts = [m for m in ship.fit.mounts if can_fire(ship, m, target, arc, distance)]
        shots = [Shot(mount.index, target.index) for mount in mounts if not mount.gun.aimed]
        needles = [mount for mount in mounts if mount.gun.aimed]
        if needles and (not shots or ship.fit.fire_controls > 1):
            for mark in needle_marks(target)[:1]:
                shots.extend(Shot(mount.index, target.index, mark.index) for mount in needles)
        return Fire(ship.index, shots)

    def repair(self, view: ThrustView) -> Repair:
        jobs: list[Job] = []
        for ship in view.friends():
            idle = ship.parties()
            for system in ship.fit.repairable:
                if idle > 0:
                    jobs.append(Job(ship.index, system.index, min(idle, MAX_PARTIES)))
                    idle -= MAX_PARTIES
        return Repair(jobs)

    def scram(self, view: ThrustView) -> Scram:
        return Scram([], [])


def _best_move(view: ThrustView, ship: Ship, target: Ship) -> Move:
    best = STRAIGHT_ON
    most = -1e18
    turns_left = view.table.turns - view.turn
    for move in legal_moves(ship):
        velocity = ship.velocity + move.change
        course = turned(ship.course, move.turn)
        dx, dy = travel(ship.course, move.turn, velocity)
        x = ship.x + dx
        y = ship.y + dy
        distance = length(target.x - x, target.y - y)
        arc = first_arc(arcs_toward(course, target.x - x, target.y - y))
        worth = -distance / 100
        for mount in ship.fit.mounts:
            if mount.arcs & arc and not mount.gun.bare_hulls_only:
                worth += mount.gun.mean(distance, 0) / _BEAM_DIE
        if worth > most:
            worth -= 1000 * peril(view.table, x, y, course, velocity, ship, turns_left)
            if worth > most:
                best = move
                most = worth
    return best
