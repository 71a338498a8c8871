"""Cinematic movement: each legal move is weighed, and the best few by the turn after too."""

import math
from typing import Final

from firecon.captains.thrust.gunnery.firepower import STEP, STERN, arc_index
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.hazards import Hazards
from firecon.captains.thrust.piloting.table_edge import edge_risk, stops_in_time
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.space.cinematic import Move, legal_moves, travel, turn_limit

_SHORTLIST: Final = 5
_ROUNDING: Final = 0.001  # points


def _next_turn(desired: DesiredPosition, move: Move, floor: float) -> float:
    """The best exchange of fire that a move leaves open, if each opponent carries on.

    Nothing below the `floor` is worked out.
    """
    ship = desired.ship
    velocity = ship.velocity + move.change
    dx, dy = travel(ship.course, move.turn, velocity)
    from_x = ship.x + dx
    from_y = ship.y + dy
    from_course = turned(ship.course, move.turn)
    thrust = ship.thrust()
    limit = min(6, turn_limit(thrust, ship.sheet.advanced))
    feared = desired.weights.next_caution
    ceiling = 0.0
    for opponent in desired.engaged:
        nearest = length(opponent.later_x - from_x, opponent.later_y - from_y) - velocity - thrust
        ceiling = max(ceiling, opponent.most_from(nearest))
    most = floor
    for turn in range(-limit, limit + 1, 1 if limit < 3 else 2 if limit < 6 else 3):
        if most >= ceiling:
            break
        course = turned(from_course, turn)
        sin = SIN[course]
        cos = COS[course]
        unit_x, unit_y = travel(from_course, turn, 1)
        spare = thrust - abs(turn)
        for throttle in range(-1 if spare and velocity else 0 if spare else 1, 2):
            speed = float(max(0, velocity + throttle * spare))
            x = from_x + unit_x * speed
            y = from_y + unit_y * speed
            main = 0.0
            for opponent in desired.engaged:
                dx = opponent.later_x - x
                dy = opponent.later_y - y
                row = int(math.sqrt(dx * dx + dy * dy) / STEP) * 6
                if row < len(opponent.ours):
                    arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
                    if arc != STERN:
                        main = max(main, opponent.ours[row + arc] * opponent.worth)
            if main > most:
                harm = 0.0
                for opponent in desired.engaged:
                    dx = opponent.later_x - x
                    dy = opponent.later_y - y
                    row = int(math.sqrt(dx * dx + dy * dy) / STEP) * 6
                    harm += opponent.first.threat(dx, dy, row)
                    if main - harm * feared <= most:
                        break
                most = max(most, main - harm * feared)
    return most


def steer_cinematic(desired: DesiredPosition, hazards: Hazards | None) -> Move:
    ship = desired.ship
    stake = desired.stake
    bounds = desired.bounds
    turns_left = desired.turns_left
    weights = desired.weights
    facing_weight = weights.facing if desired.closes else 0.0
    half_thrust = ship.thrust() // 2
    aft_fire = bounds.table.options.aft_fire
    looks_ahead = weights.next_turn > 0.0 and turns_left > 0 and len(desired.engaged) > 0
    places = _SHORTLIST if looks_ahead else 1

    shortlist: list[Move] = []
    worths: list[float] = []
    least = -1e18  # that a move must beat to get on it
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
        dx = desired.aim_x - x
        dy = desired.aim_y - y
        apart = length(dx, dy) + 1.0
        facing = (dx * sin + dy * cos) / apart
        later = length(dx - sin * speed * desired.run_on, dy - cos * speed * desired.run_on)
        gap = later - desired.hold
        position = (
            facing_weight * facing - (weights.too_far if gap > 0.0 else -weights.too_near) * gap
        )
        position -= weights.too_fast * max(0.0, speed - desired.cruise)
        if desired.battery is not None:
            position += desired.battery.bears(dx, dy, sin, cos)
        blind = -1 if aft_fire and move.change == 0 else STERN  # FT-ARC-2
        main = 0.0
        total = 0.0
        harm = 0.0
        for opponent in desired.engaged:
            gain = 0.0
            for sight in opponent.sights:
                dx = sight.x - x
                dy = sight.y - y
                row = int(math.sqrt(dx * dx + dy * dy) / STEP) * 6  # `length` would be a call
                clear = 1.0 if sight.terrain is None else sight.clear(x, y)
                if row < len(sight.ours):
                    arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
                    if arc != blind:
                        gain += sight.ours[row + arc] * sight.chance * clear
                harm += sight.harm(sight.threat(dx, dy, row) * clear)
            gain *= opponent.worth
            total += gain
            main = max(main, gain)
        worth = main + weights.other_targets * (total - main) - harm + stake * position
        if desired.duty is not None:
            worth -= desired.duty.cost(x, y, sin, cos, speed)
        if worth > least:
            if hazards is not None:
                worth -= hazards.cost(x, y)
            roomy = stops_in_time(bounds, x, y, course, velocity, half_thrust, turns_left)
            if not roomy:
                worth -= stake * weights.near_edge  # one drive hit from trouble
            if not roomy or not bounds.holds(x, y):
                worth -= 1e6 * edge_risk(bounds, x, y, course, velocity, ship, turns_left)
        if worth > least and desired.lookout is not None:
            worth -= desired.terrain_cost(move)
        if worth > least:
            place = len(worths)
            while place > 0 and worth > worths[place - 1]:
                place -= 1
            shortlist.insert(place, move)
            worths.insert(place, worth)
            if len(worths) >= places:
                least = worths[places - 1]
    best = shortlist[0]
    most = -1e18
    for place in range(min(places, len(shortlist)) if looks_ahead else 0):
        floor = (most - worths[place]) / weights.next_turn - _ROUNDING
        worth = worths[place] + weights.next_turn * _next_turn(desired, shortlist[place], floor)
        if worth > most:
            best = shortlist[place]
            most = worth
    return best
