"""Cinematic movement: each legal move is weighed against the forecast of the nearest enemies."""

import math

from firecon.captains.thrust.gunnery.firepower import STEP, arc_index
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.hazards import Hazards
from firecon.captains.thrust.piloting.table_edge import edge_risk, stops_in_time
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move, legal_moves, travel


def steer_cinematic(table: Table, desired: DesiredPosition, hazards: Hazards | None) -> Move:
    ship = desired.ship
    stake = desired.stake
    turns_left = desired.turns_left
    quarry = desired.quarry.best
    weights = desired.weights
    next_x = quarry.x + quarry.drift_x * quarry.velocity * weights.lead
    next_y = quarry.y + quarry.drift_y * quarry.velocity * weights.lead
    facing_weight = weights.facing if desired.closes else 0.0

    best = STRAIGHT_ON
    most = -1e18
    turn = 99
    course = 0
    unit_x = unit_y = sin = cos = 0.0
    for move in legal_moves(ship):
        if move.turn != turn:
            turn = move.turn
            course = turned(ship.course, turn)
            sin = SIN[course]
            cos = COS[course]
            unit_x, unit_y = travel(ship.course, turn, 1)
        velocity = ship.velocity + move.change
        speed = float(velocity)
        x = ship.x + unit_x * speed
        y = ship.y + unit_y * speed
        main = 0.0
        total = 0.0
        harm = 0.0
        for opponent in desired.engaged:
            gain = 0.0
            for sight in opponent.sights:
                dx = sight.x - x
                dy = sight.y - y
                row = int(math.sqrt(dx * dx + dy * dy) / STEP) * 6  # `length` would be a call
                if row < len(sight.ours):
                    arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
                    gain += sight.ours[row + arc] * sight.chance
                harm += sight.harm(dx, dy, row)
            gain *= opponent.forecast.worth
            total += gain
            main = max(main, gain)
        dx = next_x - x
        dy = next_y - y
        apart = length(dx, dy) + 1.0
        facing = (dx * sin + dy * cos) / apart
        later_x = dx - sin * speed * weights.run_on
        later_y = dy - cos * speed * weights.run_on
        later = length(later_x, later_y)
        gap = later - desired.hold
        position = (
            facing_weight * facing - (weights.too_far if gap > 0.0 else -weights.too_near) * gap
        )
        position -= weights.too_fast * max(0.0, speed - desired.cruise)
        if desired.battery is not None:
            position += desired.launchers_bear(dx, dy, sin, cos)
        worth = main + weights.other_targets * (total - main) - harm + stake * position
        if worth > most:
            if hazards is not None:
                worth -= hazards.cost(x, y)
            if not stops_in_time(table, x, y, course, velocity, ship.thrust() // 2, turns_left):
                worth -= stake * weights.near_edge  # one drive hit from trouble
            worth -= 1e6 * edge_risk(table, x, y, course, velocity, ship, turns_left)
            if worth > most:
                best = move
                most = worth
    return best
