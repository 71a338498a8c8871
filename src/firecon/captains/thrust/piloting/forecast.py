"""Where the enemy can be after this turn's move, and how likely each place is."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.gunnery.firepower import Firepower, box_worth, firepower, look_up
from firecon.captains.thrust.missions import Mission
from firecon.captains.thrust.piloting.burns import Boost, boosts, course_toward
from firecon.captains.thrust.piloting.table_edge import Bounds, overshoot, stops_in_time
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.space.cinematic import Move, travel, turn_limit
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_ABEAM: Final = 3  # points
_DISTINCT: Final = 2.0  # mu between two guesses at a vector ship
_USUAL_SPEED: Final = 7.0  # of a vector ship that means to stay and fight
_SOBER_SPEED: Final = 4.0
_SOBER_BURN: Final = 0.3  # a point of thrust, against a mu of speed
_A_TURN_SOONER: Final = 3.0  # broadsides, to a ship with a mission


class Guess:
    """A ship's place after a turn and a change of speed, or at `end` if that is given.

    A vector ship rotates by `turn`, then burns by `change`. It moves on along its drift.
    """

    def __init__(self, ship: Ship, turn: int, change: int, end: Arrival | None = None) -> None:
        course = turned(ship.course, turn) if end is None else end.course
        drift_x = SIN[course]
        drift_y = COS[course]
        if end is not None:
            dx = end.x - ship.x
            dy = end.y - ship.y
            velocity = end.velocity
            drift_x = end.drift_x
            drift_y = end.drift_y
        elif ship.vector:
            dx = ship.drift_x * ship.velocity + drift_x * change
            dy = ship.drift_y * ship.velocity + drift_y * change
            speed = length(dx, dy)
            velocity = int(speed + 0.5)
            if velocity > 0:
                drift_x = dx / speed
                drift_y = dy / speed
        else:
            velocity = ship.velocity + change
            dx, dy = travel(ship.course, turn, velocity)
        share = 0.5 if ship.jumping else 1.0  # FT-END-2
        self.x: Final[float] = ship.x + dx * share
        self.y: Final[float] = ship.y + dy * share
        self.course: Final = course
        self.velocity: Final = velocity
        self.sin: Final[float] = SIN[course]
        self.cos: Final[float] = COS[course]
        self.drift_x: Final = drift_x
        self.drift_y: Final = drift_y


def after(ship: Ship, move: Move) -> Guess:
    """Where any order leads."""
    return Guess(ship, 0, 0, Arrival(ship, move))


class Forecast:
    """An enemy's best move as we judge it, its best unlike that one, and straight on."""

    def __init__(
        self, table: Table, ship: Ship, best: Guess, second: Guess, straight: Guess
    ) -> None:
        self.ship: Final = ship
        self.power: Final[Firepower] = firepower(ship)
        self.worth: Final[float] = box_worth(table, ship)
        self.best: Final = best
        self.second: Final = second
        self.straight: Final = straight
        self.mission: Mission | None = None
        self.certainty = 0.0  # the chance that it ends at exactly the best guess
        self.halted = False
        self.flees = False

    def likeliest(self) -> tuple[Guess, Guess]:
        return self.best, self.best if self.certainty > 0.0 else self.second

    def wide(self) -> list[Guess]:
        """Hard to either side."""
        ship = self.ship
        if not ship.vector:
            turn = min(_ABEAM, widest_turn(ship))
            return [Guess(ship, -turn, 0), Guess(ship, turn, 0)]
        burn = max(0, ship.thrust() - int(not ship.sheet.advanced))
        if burn == 0:
            return [self.straight, self.straight]
        ahead = course_toward(ship.drift_x, ship.drift_y) - ship.course
        return [Guess(ship, ahead - _ABEAM, burn), Guess(ship, ahead + _ABEAM, burn)]


class Intent:
    """What a ship is supposed to want. It expects its prey at this point."""

    def __init__(self, prey: Ship, x: float, y: float) -> None:
        self.prey: Final = prey
        self.x: Final = x
        self.y: Final = y
        self.mission: Mission | None = None
        self.sober = 0.0  # as in `Weights`
        self.flees = 0.0


def widest_turn(ship: Ship) -> int:
    thrust = ship.thrust()
    return 6 if ship.velocity == 0 and thrust > 0 else turn_limit(thrust, ship.sheet.advanced)


def _cinematic(view: ThrustView, ship: Ship, intent: Intent) -> Forecast:
    mission = intent.mission
    bounds = Bounds(view.table, "" if mission is None else mission.edge)
    power = firepower(ship)
    table = power.tables[intent.prey.screen()]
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
            speed = float(velocity)
            x = ship.x + unit_x * speed
            y = ship.y + unit_y * speed
            dx = intent.x - x
            dy = intent.y - y
            distance = length(dx, dy)
            facing = (dx * SIN[course] + dy * COS[course]) / (distance + 1.0)
            worth = look_up(table, course, dx, dy, distance)
            worth += (power.peak + 1.0) * (0.2 * facing - 0.004 * distance - 0.01 * abs(change))
            worth += (power.peak + 1.0) * (
                intent.flees * distance - intent.sober * abs(speed - _SOBER_SPEED)
            )
            if mission is not None:
                turns = mission.turns(x, y, SIN[course], COS[course], speed)
                worth -= (power.peak + 1.0) * _A_TURN_SOONER * turns
            if worth > option[0]:
                if view.table.terrain and not view.table.is_clear(ship.x, ship.y, x, y):
                    worth -= 1000.0
                if not bounds.holds(x, y):
                    worth -= 2000.0
                elif not stops_in_time(bounds, x, y, course, velocity, thrust, turns_left):
                    worth -= power.peak
                if worth > option[0]:
                    option = (worth, turn, change)
        if option[0] > best[0]:
            second = best
            best = option
        elif option[0] > second[0]:
            second = option
    likeliest = Guess(ship, best[1], best[2])
    return Forecast(
        view.table, ship, likeliest, Guess(ship, second[1], second[2]), Guess(ship, 0, 0)
    )


def _boosted(ship: Ship, boost: Boost, facing: int) -> Guess:
    final = facing if boost.any_facing else turned(ship.course, boost.swing)
    return after(ship, boost.order(ship, final))


def _vector(view: ThrustView, ship: Ship, intent: Intent) -> Forecast:
    mission = intent.mission
    bounds = Bounds(view.table, "" if mission is None else mission.edge)
    power = firepower(ship)
    table = power.tables[intent.prey.screen()]
    thrust = ship.thrust()
    turns_left = view.table.turns - view.turn
    drift_x = ship.drift_x * ship.velocity
    drift_y = ship.drift_y * ship.velocity
    toward = course_toward(intent.x - ship.x - drift_x, intent.y - ship.y - drift_y)
    options = boosts(ship, view.table.options.first_book_vector)
    worths: list[float] = []
    best = 0
    for boost in options:
        along = turned(ship.course, boost.along)
        run_x = drift_x + SIN[along] * boost.distance
        run_y = drift_y + COS[along] * boost.distance
        x = ship.x + run_x
        y = ship.y + run_y
        dx = intent.x - x
        dy = intent.y - y
        distance = length(dx, dy)
        course = toward if boost.any_facing else turned(ship.course, boost.swing)
        haste = max(0.0, length(run_x, run_y) - _USUAL_SPEED)
        worth = look_up(table, course, dx, dy, distance)
        worth -= (power.peak + 1.0) * (0.012 * distance + 0.008 * boost.distance + 0.08 * haste)
        worth += (power.peak + 1.0) * (
            intent.flees * distance - intent.sober * _SOBER_BURN * boost.distance
        )
        if mission is not None:
            speed = length(run_x, run_y) + 1e-9
            turns = mission.turns(x, y, run_x / speed, run_y / speed, speed)
            worth -= (power.peak + 1.0) * _A_TURN_SOONER * turns
        if not view.table.is_clear(ship.x, ship.y, x, y):
            worth -= 1000.0
        if not bounds.holds(x, y):
            worth -= 2000.0
        elif overshoot(bounds, x, y, run_x, run_y, thrust, 1, turns_left) > 0.0:
            worth -= power.peak + 1.0
        worths.append(worth)
        if worth > worths[best]:
            best = len(worths) - 1
    likeliest = _boosted(ship, options[best], toward)
    second = best
    most = -1e18
    for index, boost in enumerate(options):
        along = turned(ship.course, boost.along)
        dx = ship.x + drift_x + SIN[along] * boost.distance - likeliest.x
        dy = ship.y + drift_y + COS[along] * boost.distance - likeliest.y
        if worths[index] > most and length(dx, dy) >= _DISTINCT:
            second = index
            most = worths[index]
    coasting = _boosted(ship, options[0], toward)
    return Forecast(view.table, ship, likeliest, _boosted(ship, options[second], toward), coasting)


def pursuing(view: ThrustView, ship: Ship, intent: Intent) -> Forecast:
    return _vector(view, ship, intent) if ship.vector else _cinematic(view, ship, intent)


def forecast_of(
    view: ThrustView, ship: Ship, foes: list[Ship], mission: Mission | None = None
) -> Forecast:
    """Suppose that it hunts the nearest of its foes, and expects that to go straight on."""
    if ship.thrust() == 0 or not foes:
        only = Guess(ship, 0, 0)
        forecast = Forecast(view.table, ship, only, only, only)
    else:
        prey = nearest(ship.x, ship.y, foes)
        x = prey.x + prey.drift_x * prey.velocity
        intent = Intent(prey, x, prey.y + prey.drift_y * prey.velocity)
        intent.mission = mission
        forecast = pursuing(view, ship, intent)
    forecast.mission = mission
    return forecast
