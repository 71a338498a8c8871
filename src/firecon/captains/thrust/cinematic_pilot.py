"""Cinematic movement: each legal move is weighed against the forecast of the nearest enemies."""

import math

from firecon.captains.thrust.firepower import STEP, arc_index
from firecon.captains.thrust.hazards import Hazards
from firecon.captains.thrust.seamanship import peril, stops_in_time
from firecon.captains.thrust.station import Station
from firecon.thrust.arcs import COS, SIN, length, turned
from firecon.thrust.helm import STRAIGHT_ON, Move, legal_moves, travel
from firecon.thrust.table import Table


def steer_cinematic(table: Table, station: Station, hazards: Hazards | None) -> Move:
    ship = station.ship
    stake = station.stake
    turns_left = station.turns_left
    quarry = station.quarry.best
    temper = station.temper
    next_x = quarry.x + quarry.drift_x * quarry.velocity * temper.lead
    next_y = quarry.y + quarry.drift_y * quarry.velocity * temper.lead
    facing_weight = temper.facing if station.closes else 0.0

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
        for rival in station.engaged:
            gain = 0.0
            for sight in rival.sights:
                dx = sight.x - x
                dy = sight.y - y
                row = int(math.sqrt(dx * dx + dy * dy) / STEP) * 6  # `length` would be a call
                if row < len(sight.ours):
                    arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
                    gain += sight.ours[row + arc] * sight.chance
                harm += sight.harm(dx, dy, row)
            gain *= rival.forecast.worth
            total += gain
            main = max(main, gain)
        dx = next_x - x
        dy = next_y - y
        apart = length(dx, dy) + 1.0
        facing = (dx * sin + dy * cos) / apart
        later_x = dx - sin * speed * temper.run_on
        later_y = dy - cos * speed * temper.run_on
        later = length(later_x, later_y)
        gap = later - station.hold
        position = (
            facing_weight * facing - (temper.too_far if gap > 0.0 else -temper.too_near) * gap
        )
        position -= temper.too_fast * max(0.0, speed - station.cruise)
        if station.battery is not None:
            position += station.launchers_bear(dx, dy, sin, cos)
        worth = main + temper.other_targets * (total - main) - harm + stake * position
        if worth > most:
            if hazards is not None:
                worth -= hazards.cost(x, y)
            if not stops_in_time(table, x, y, course, velocity, ship.thrust() // 2, turns_left):
                worth -= stake * temper.near_edge  # one drive hit from trouble
            worth -= 1e6 * peril(table, x, y, course, velocity, ship, turns_left)
            if worth > most:
                best = move
                most = worth
    return best
