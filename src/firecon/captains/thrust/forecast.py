"""Where the enemy can be after this turn's move, and how likely each place is."""

from typing import Final

from firecon.captains.thrust.firepower import Firepower, box_worth, firepower, look_up
from firecon.captains.thrust.officer import nearest
from firecon.captains.thrust.seamanship import stops_in_time
from firecon.thrust.arcs import COS, SIN, length, turned
from firecon.thrust.helm import travel, turn_limit
from firecon.thrust.ship import Ship
from firecon.thrust.view import ThrustView


class Guess:
    """A ship's place after a move."""

    def __init__(self, ship: Ship, turn: int, change: int) -> None:
        velocity = ship.velocity + change
        dx, dy = travel(ship.course, turn, velocity)
        course = turned(ship.course, turn)
        self.x: Final[float] = ship.x + dx
        self.y: Final[float] = ship.y + dy
        self.course: Final = course
        self.velocity: Final = velocity
        self.sin: Final[float] = SIN[course]
        self.cos: Final[float] = COS[course]


class Forecast:
    """An enemy's best move as we judge it, its best with another turn, and straight on."""

    def __init__(self, ship: Ship, power: Firepower, best: Guess, second: Guess) -> None:
        self.ship: Final = ship
        self.power: Final = power
        self.worth: Final[float] = box_worth(ship)
        self.best: Final = best
        self.second: Final = second
        self.straight: Final = Guess(ship, 0, 0)

    def wide(self) -> list[Guess]:
        """Hard to either side."""
        turn = widest_turn(self.ship)
        return [Guess(self.ship, -turn, 0), Guess(self.ship, turn, 0)]


def widest_turn(ship: Ship) -> int:
    thrust = ship.thrust()
    return 6 if ship.velocity == 0 and thrust > 0 else turn_limit(thrust, ship.sheet.advanced)


def _forecast(view: ThrustView, ship: Ship, prey: Ship) -> Forecast:
    """Suppose that it hunts our nearest ship, and expects that to go straight on."""
    power = firepower(ship)
    table = power.tables[prey.screen()]
    prey_x = prey.x + SIN[prey.course] * prey.velocity
    prey_y = prey.y + COS[prey.course] * prey.velocity
    thrust = ship.thrust()
    widest = widest_turn(ship)
    limit = turn_limit(thrust, ship.sheet.advanced)
    turns_left = view.table.turns - view.turn
    best = second = (-1e18, 0, 0)
    for turn in range(-widest, widest + 1):
        spare = thrust - abs(turn) if abs(turn) <= limit else 0
        course = turned(ship.course, turn)
        unit_x, unit_y = travel(ship.course, turn, 1)
        option = (-1e18, 0, 0)
        for throttle in range(-1 if spare else 1, 2):
            change = max(-ship.velocity, throttle * spare)
            velocity = ship.velocity + change
            x = ship.x + unit_x * velocity
            y = ship.y + unit_y * velocity
            dx = prey_x - x
            dy = prey_y - y
            distance = length(dx, dy)
            facing = (dx * SIN[course] + dy * COS[course]) / (distance + 1.0)
            worth = look_up(table, course, dx, dy, distance)
            worth += (power.peak + 1.0) * (0.2 * facing - 0.004 * distance - 0.01 * abs(change))
            if worth > option[0]:
                if not view.table.holds(x, y):
                    worth -= 2000.0
                elif not stops_in_time(view.table, x, y, course, velocity, thrust, turns_left):
                    worth -= power.peak
                if worth > option[0]:
                    option = (worth, turn, change)
        if option[0] > best[0]:
            second = best
            best = option
        elif option[0] > second[0]:
            second = option
    return Forecast(ship, power, Guess(ship, best[1], best[2]), Guess(ship, second[1], second[2]))


def forecasts(view: ThrustView, friends: list[Ship], enemies: list[Ship]) -> list[Forecast]:
    return [_forecast(view, ship, nearest(ship.x, ship.y, friends)) for ship in enemies]
