"""The exchange of fire that a cinematic move leaves open, if each opponent carries on."""

import math

from mypy_extensions import i64

from firecon.captains.thrust.gunnery.firepower import STEP, STERN, arc_index
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.headings import heading
from firecon.thrust.space.cinematic import Move, turn_limit


def next_ceiling(desired: DesiredPosition, x: float, y: float, reach: float) -> float:
    """An upper bound on next turn's exchange, within `reach` of a point."""
    ceiling = 0.0
    for opponent in desired.engaged:
        ceiling = max(ceiling, opponent.most_later(x, y, reach))
    return ceiling


def next_exchange(desired: DesiredPosition, move: Move, floor: float) -> float:
    """The best exchange next turn after this move, or `floor` if that is more."""
    ship = desired.ship
    engaged = desired.engaged
    feared = desired.weights.next_caution
    thrust: i64 = desired.thrust
    velocity = float(ship.velocity + move.change)
    start = heading(ship.course, move.turn)
    from_x = ship.x + start.unit_x * velocity
    from_y = ship.y + start.unit_y * velocity
    ceiling = next_ceiling(desired, from_x, from_y, velocity + float(thrust))
    limit: i64 = min(6, turn_limit(desired.thrust, ship.sheet.advanced))
    stride: i64 = 1 if limit < 3 else 2 if limit < 6 else 3
    most = floor
    turn = -limit
    while turn <= limit and most < ceiling:
        way = heading(start.course, turn)
        spare = float(thrust - turn if turn > 0 else thrust + turn)
        throttle = 1.0 if spare == 0.0 else 0.0 if velocity == 0.0 else -1.0
        while throttle <= 1.0:
            speed = max(0.0, velocity + throttle * spare)
            x = from_x + way.unit_x * speed
            y = from_y + way.unit_y * speed
            main = 0.0
            harm = 0.0
            for opponent in engaged:
                dx = opponent.later_x - x
                dy = opponent.later_y - y
                step: i64 = int(math.sqrt(dx * dx + dy * dy) / STEP)
                row = step * 6
                arc = arc_index(dx * way.sin + dy * way.cos, dx * way.cos - dy * way.sin)
                worth = opponent.worth
                gain = opponent.our_damage(row, arc) * (0.0 if arc == STERN else worth)
                main = gain if gain > main else main
                harm += opponent.their_fire(row, opponent.first.arc_to(dx, dy))
            most = max(most, main - harm * feared)
            throttle += 1.0
        turn += stride
    return most
