"""How to move a model, in words (FT-MOVE-4, FT-VEC-1)."""

import math

from firecon.thrust.model.ship import Ship
from firecon.thrust.space.arcs import turned
from firecon.thrust.space.cinematic import Move, first_leg, uneven_legs
from firecon.thrust.space.moves import Arrival
from firecon.thrust.space.vector import MAIN_DRIVE, ROTATE, Burn


def on_the_clock(x: float, y: float) -> float:
    """A direction as a course, to a tenth of a point. It is only shown, so libm may differ."""
    return round(math.atan2(x, y) * 6 / math.pi % 12, 1) % 12 or 12.0


def _turn(verb: str, points: int, to: str) -> str:
    size = f"{abs(points)} point{'' if abs(points) == 1 else 's'}"
    return f"{verb} {size} to {'starboard' if points > 0 else 'port'}, to {to}"


def _cinematic(ship: Ship, move: Move, end: Arrival, legs: list[list[float]]) -> list[str]:
    whole = move.back != 0 or end.velocity == 0  # all of the first turn comes at the start
    middle = turned(ship.course, move.turn) if whole else first_leg(ship.course, move.turn)
    way = 1 if move.turn > 0 else -1
    first = move.turn if whole else (middle - ship.course) * way % 12 * way
    second = move.turn + move.back - first
    steps = [_turn("Turn", first, f"course {middle}")] if first else []
    if not second:
        legs.append([float(first), float(end.velocity)])
        return steps + ([f"Move {end.velocity} mu"] if end.velocity else [])
    half = (end.velocity - int(uneven_legs(ship, end.velocity))) / 2
    legs += [[float(first), half], [float(first + second), end.velocity - half]]
    steps += [f"Move {half:g} mu"] if half else []
    steps.append(_turn("Turn", second, f"course {end.course}"))
    return steps + ([f"Move {end.velocity - half:g} mu"] if end.velocity else [])


def _vector(ship: Ship, burns: list[Burn], end: Arrival, legs: list[list[float]]) -> list[str]:
    course = on_the_clock(ship.drift_x, ship.drift_y)
    steps = [f"Drift {ship.velocity} mu along course {course:g}"] if ship.velocity else []
    legs.append([course - ship.course, float(ship.velocity)])
    facing = ship.course
    for burn in burns:
        if burn.kind == ROTATE:
            facing = turned(facing, burn.points)
            steps.append(_turn("Rotate", burn.points, f"face {facing}"))
        elif burn.kind == MAIN_DRIVE:
            way = f"along course {burn.points}" if burn.points else "straight ahead"
            steps.append(f"Move {burn.distance} mu {way}")
            legs.append([float((burn.points or facing) - ship.course), float(burn.distance)])
        else:
            way = {3: "to starboard", 6: "astern", 9: "to port"}[burn.points]
            steps.append(f"Push {burn.distance} mu {way}")
            legs.append([float(facing + burn.points - ship.course), float(burn.distance)])
    after = on_the_clock(end.drift_x, end.drift_y)
    if end.velocity and after != course:
        steps.append(f"Point its course marker to {after:g}")
    return steps


def move_steps(ship: Ship, move: Move, burns: list[Burn]) -> tuple[list[str], list[list[float]]]:
    """The words, and the legs for a diagram."""
    end = Arrival(ship, move)
    legs: list[list[float]] = []
    steps = _vector(ship, burns, end, legs) if ship.vector else _cinematic(ship, move, end, legs)
    if move.roll:
        steps.append("Roll it upright" if ship.rolled else "Roll it over")
    return steps or ["Leave it where it is"], [leg for leg in legs if leg[1] > 0]
