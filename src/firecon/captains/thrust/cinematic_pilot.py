"""Cinematic movement: each legal move is weighed against the forecast of the nearest enemies."""

from typing import Final

from firecon.captains.thrust.hazards import Hazards
from firecon.captains.thrust.rivals import BEST, OTHER_TARGETS, SECOND, STRAIGHT
from firecon.captains.thrust.seamanship import peril, stops_in_time
from firecon.captains.thrust.station import Station
from firecon.thrust.arcs import COS, SIN, length, turned
from firecon.thrust.helm import STRAIGHT_ON, Move, legal_moves, travel
from firecon.thrust.table import Table

# Shares of the stake, found by self-play.
_FACING: Final = 0.14
_PER_MU_OFF_RANGE: Final = 0.012
_PER_MU_TOO_FAST: Final = 0.1
_NEAR_EDGE: Final = 0.07


def steer_cinematic(table: Table, station: Station, hazards: Hazards | None) -> Move:
    ship = station.ship
    stake = station.stake
    turns_left = station.turns_left
    quarry = station.quarry.best
    next_x = quarry.x + quarry.drift_x * quarry.velocity * 0.5
    next_y = quarry.y + quarry.drift_y * quarry.velocity * 0.5
    facing_weight = _FACING if station.closes else 0.0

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
            forecast = rival.forecast
            dealt_1, taken_1 = rival.exchange(forecast.best, x, y, sin, cos)
            dealt_2, taken_2 = rival.exchange(forecast.second, x, y, sin, cos)
            dealt_3, taken_3 = rival.exchange(forecast.straight, x, y, sin, cos)
            gain = (dealt_1 * BEST + dealt_2 * SECOND + dealt_3 * STRAIGHT) * rival.gain
            harm += (taken_1 * BEST + taken_2 * SECOND + taken_3 * STRAIGHT) * rival.risk
            total += gain
            main = max(main, gain)
        dx = next_x - x
        dy = next_y - y
        facing = (dx * sin + dy * cos) / (length(dx, dy) + 1.0)
        gap = abs(length(dx - sin * speed * 0.5, dy - cos * speed * 0.5) - station.hold)
        position = facing_weight * facing - _PER_MU_OFF_RANGE * gap
        position -= _PER_MU_TOO_FAST * max(0.0, speed - station.cruise)
        if station.battery is not None:
            position += station.launchers_bear(dx, dy, sin, cos)
        worth = main + OTHER_TARGETS * (total - main) - harm + stake * position
        if worth > most:
            if hazards is not None:
                worth -= hazards.cost(x, y)
            if not stops_in_time(table, x, y, course, velocity, ship.thrust() // 2, turns_left):
                worth -= stake * _NEAR_EDGE  # one drive hit from trouble
            worth -= 1e6 * peril(table, x, y, course, velocity, ship, turns_left)
            if worth > most:
                best = move
                most = worth
    return best
