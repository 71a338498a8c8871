"""Where the enemy can be after this turn's move, and how likely each place is."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.gunnery.covers import cover_of
from firecon.captains.thrust.gunnery.firepower import Firepower, box_worth, firepower, look_along
from firecon.captains.thrust.missions import Mission, importance
from firecon.captains.thrust.piloting.burns import Boost, boosts
from firecon.captains.thrust.piloting.headings import heading
from firecon.captains.thrust.piloting.places import Places
from firecon.captains.thrust.piloting.table_edge import (
    Bounds,
    is_far_from_edges,
    overshoot,
    stops_in_time,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import course_toward, length, turned
from firecon.thrust.space.cinematic import Move, may_pivot, turn_allowance, uneven_legs
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_ABEAM: Final = 3  # points
_DISTINCT: Final = 2.0  # mu between two guesses at a vector ship
_USUAL_SPEED: Final = 7.0  # of a vector ship that means to stay and fight
_SOBER_BURN: Final = 0.3  # a point of thrust, against a mu of speed
_A_TURN_SOONER: Final = 3.0  # broadsides, to a ship with a mission
_POINTS_A_DAMAGE: Final = 29.0  # what a typical warship costs, against its best broadside


@final
@mypyc_attr(acyclic=True)
class Guess:
    """A ship's place after a turn and a change of speed, or at `end` if that is given.

    A vector ship rotates by `turn`, then burns by `change`. It moves on along its drift.
    """

    def __init__(self, ship: Ship, turn: int, change: int, end: Arrival | None = None) -> None:
        way = heading(ship.course, turn) if end is None else heading(end.course, 0)
        drift_x = way.sin
        drift_y = way.cos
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
            speed = float(velocity)
            dx = way.unit_x * speed
            dy = way.unit_y * speed
            if uneven_legs(ship, velocity):
                dx += way.odd_x
                dy += way.odd_y
        share = 0.5 if ship.jumping else 1.0  # FT-END-2
        self.x: Final[float] = ship.x + dx * share
        self.y: Final[float] = ship.y + dy * share
        self.course: Final[int] = way.course
        self.velocity: Final = velocity
        self.sin: Final[float] = way.sin
        self.cos: Final[float] = way.cos
        self.drift_x: Final = drift_x
        self.drift_y: Final = drift_y


def worth_by_guns(table: Table, ship: Ship, power: Firepower) -> float:
    """Like `box_worth`, but from the fire that the ship can still give."""
    return power.peak * _POINTS_A_DAMAGE / (ship.boxes_left() + 2.0) * importance(table, ship)


def after(ship: Ship, move: Move) -> Guess:
    """The guess for a ship that makes this move."""
    return Guess(ship, 0, 0, Arrival(ship, move))


@final
@mypyc_attr(acyclic=True)
class Forecast:
    """Three guesses at an enemy's move: its best, its best unlike that one, and straight on."""

    def __init__(
        self, table: Table, ship: Ship, best: Guess, second: Guess, straight: Guess
    ) -> None:
        power = firepower(ship)
        self.ship: Final = ship
        self.screen: Final[int] = ship.screen()
        self.cover: Final[int] = cover_of(ship)
        self.power: Final[Firepower] = power
        self.worth: Final[float] = box_worth(table, ship)
        self.worth_by_guns: Final[float] = worth_by_guns(table, ship, power)
        self.best: Final = best
        self.second: Final = second
        self.straight: Final = straight
        self.mission: Mission | None = None
        self.certainty = 0.0  # the chance that it ends at exactly the best guess
        self.halted = False
        self.flees = False

    def likeliest(self) -> tuple[Guess, Guess]:
        return self.best, self.best if self.certainty > 0.0 else self.second

    def chances(self) -> list[tuple[Guess, float]]:
        doubt = 1.0 - self.certainty
        best = (self.best, self.certainty + doubt * 0.5)
        return [best, (self.second, doubt * 0.25), (self.straight, doubt * 0.25)]

    def wide(self) -> list[Guess]:
        """The guesses for a hard turn to each side."""
        ship = self.ship
        if not ship.vector:
            turn = min(_ABEAM, widest_turn(ship))
            return [Guess(ship, -turn, 0), Guess(ship, turn, 0)]
        burn = max(0, ship.thrust() - int(not ship.sheet.advanced))
        if burn == 0:
            return [self.straight, self.straight]
        ahead = course_toward(ship.drift_x, ship.drift_y) - ship.course
        return [Guess(ship, ahead - _ABEAM, burn), Guess(ship, ahead + _ABEAM, burn)]


def likeliest_places(outlook: list[Forecast], few: int) -> Places:
    places = Places(len(outlook), few)
    for number, forecast in enumerate(outlook):
        places.put(number, forecast.best.x, forecast.best.y)
    return places


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Intent:
    """What a ship is supposed to want. It expects its prey at this point."""

    def __init__(self, prey: Ship, x: float, y: float) -> None:
        self.prey: Final = prey
        self.x: Final = x
        self.y: Final = y
        self.mission: Mission | None = None
        self.sober = 0.0  # as in `Weights`
        self.sober_speed = 0.0
        self.flees = 0.0


def widest_turn(ship: Ship) -> int:
    return 6 if may_pivot(ship) else turn_allowance(ship)


def _cinematic(view: ThrustView, ship: Ship, intent: Intent) -> tuple[int, int, int, int]:
    """The turn and change of speed of its best move, then those of its best with another turn."""
    mission = intent.mission
    bounds = Bounds(view.table, "" if mission is None else mission.edge)
    power = firepower(ship)
    scale = power.peak + 1.0
    table = power.tables[cover_of(intent.prey)]
    thrust: i64 = ship.thrust()
    old: i64 = ship.velocity
    widest: i64 = widest_turn(ship)
    limit: i64 = turn_allowance(ship)
    turns_left: i64 = view.table.turns - view.turn
    old_speed = float(old)
    course: i64 = ship.course
    in_the_open = not view.table.terrain and is_far_from_edges(bounds, ship, turns_left)
    best: tuple[float, i64, i64] = (-1e18, 0, 0)
    second = best
    for turn in range(-widest, widest + 1):
        points = max(turn, -turn)
        spare: i64 = 0
        if points <= limit:
            spare = thrust - points
        way = heading(course, turn)
        option = second  # no worse move matters
        slowest: i64 = 1
        if spare:
            slowest = -1
        for throttle in range(slowest, 2):
            change = max(-old, throttle * spare)
            speed = float(old + change)
            x = ship.x + way.unit_x * speed
            y = ship.y + way.unit_y * speed
            dx = intent.x - x
            dy = intent.y - y
            distance = math.sqrt(dx * dx + dy * dy)
            facing = (dx * way.sin + dy * way.cos) / (distance + 1.0)
            worth = look_along(table, way.sin, way.cos, dx, dy, distance)
            worth += scale * (0.2 * facing - 0.004 * distance - 0.01 * abs(speed - old_speed))
            worth += scale * (
                intent.flees * distance - intent.sober * abs(speed - intent.sober_speed)
            )
            if mission is not None:
                worth -= scale * _A_TURN_SOONER * mission.turns(x, y, way.sin, way.cos, speed)
            if not in_the_open and worth > option[0]:
                if not view.table.is_clear(ship.x, ship.y, x, y):
                    worth -= 1000.0
                if not bounds.holds(x, y):
                    worth -= 2000.0
                elif not stops_in_time(bounds, x, y, way.course, old + change, thrust, turns_left):
                    worth -= power.peak
            if worth > option[0]:
                option = (worth, turn, change)
        if option[0] > best[0]:
            second = best
            best = option
        else:
            second = option
    return best[1], best[2], second[1], second[2]


def _boosted(ship: Ship, boost: Boost, facing: int) -> Guess:
    final = facing if boost.any_facing else turned(ship.course, boost.swing)
    return after(ship, boost.order(ship, final))


@final
@mypyc_attr(acyclic=True)
class _Boosts:
    """A vector ship's choices, as it is supposed to weigh them."""

    def __init__(self, view: ThrustView, ship: Ship, intent: Intent) -> None:
        mission = intent.mission
        power = firepower(ship)
        scale = power.peak + 1.0
        table = power.tables[cover_of(intent.prey)]
        drift_x = ship.drift_x * ship.velocity
        drift_y = ship.drift_y * ship.velocity
        toward = course_toward(intent.x - ship.x - drift_x, intent.y - ship.y - drift_y)
        options = boosts(ship, view.table.options.first_book_vector)
        worths = vec[float]([0.0] * len(options))
        for number, boost in enumerate(options):
            along = heading(ship.course, boost.along)
            burn = float(boost.distance)
            run_x = drift_x + along.sin * burn
            run_y = drift_y + along.cos * burn
            x = ship.x + run_x
            y = ship.y + run_y
            dx = intent.x - x
            dy = intent.y - y
            distance = math.sqrt(dx * dx + dy * dy)
            speed = math.sqrt(run_x * run_x + run_y * run_y)
            way = heading(toward, 0) if boost.any_facing else heading(ship.course, boost.swing)
            worth = look_along(table, way.sin, way.cos, dx, dy, distance)
            haste = max(0.0, speed - _USUAL_SPEED)
            worth -= scale * (0.012 * distance + 0.008 * burn + 0.08 * haste)
            worth += scale * (intent.flees * distance - intent.sober * _SOBER_BURN * burn)
            if mission is not None:
                speed += 1e-9
                turns = mission.turns(x, y, run_x / speed, run_y / speed, speed)
                worth -= scale * _A_TURN_SOONER * turns
            worths[number] = worth
        self.view: Final = view
        self.ship: Final = ship
        self.bounds: Final = Bounds(view.table, "" if mission is None else mission.edge)
        self.scale: Final = scale
        self.drift_x: Final = drift_x
        self.drift_y: Final = drift_y
        self.toward: Final = toward
        self.options: Final = options
        self.worths: Final = worths  # before terrain and the table's edge

    def best(self, unlike: Guess | None) -> Guess:
        """The best guess that ends well away from `unlike`, or else `unlike` itself."""
        ship = self.ship
        table = self.view.table
        turns_left = table.turns - self.view.turn
        worths = self.worths
        best: i64 = -1
        most = -1e18
        for place in range(len(worths)):
            worth = worths[place]
            if worth <= most:
                continue
            boost = self.options[place]
            along = heading(ship.course, boost.along)
            burn_x = along.sin * boost.distance
            burn_y = along.cos * boost.distance
            if unlike is not None:
                dx = ship.x + self.drift_x + burn_x - unlike.x
                dy = ship.y + self.drift_y + burn_y - unlike.y
                if length(dx, dy) < _DISTINCT:
                    continue
            run_x = self.drift_x + burn_x
            run_y = self.drift_y + burn_y
            x = ship.x + run_x
            y = ship.y + run_y
            if not table.is_clear(ship.x, ship.y, x, y):
                worth -= 1000.0
            if not self.bounds.holds(x, y):
                worth -= 2000.0
            elif overshoot(self.bounds, x, y, run_x, run_y, ship.thrust(), 1, turns_left) > 0.0:
                worth -= self.scale
            if worth > most:
                best = place
                most = worth
        if unlike is not None and best < 0:
            return unlike
        return _boosted(ship, self.options[best], self.toward)


def pursuing(view: ThrustView, ship: Ship, intent: Intent) -> Forecast:
    if ship.vector:
        choices = _Boosts(view, ship, intent)
        best = choices.best(None)
        coasting = _boosted(ship, choices.options[0], choices.toward)
        return Forecast(view.table, ship, best, choices.best(best), coasting)
    turn, change, other_turn, other_change = _cinematic(view, ship, intent)
    second = Guess(ship, other_turn, other_change)
    return Forecast(view.table, ship, Guess(ship, turn, change), second, Guess(ship, 0, 0))


def _hunting(prey: Ship, mission: Mission | None) -> Intent:
    """The intent of a ship that hunts this one, and expects it to go straight on."""
    x = prey.x + prey.drift_x * prey.velocity
    intent = Intent(prey, x, prey.y + prey.drift_y * prey.velocity)
    intent.mission = mission
    return intent


def forecast_of(
    view: ThrustView, ship: Ship, foes: list[Ship], mission: Mission | None = None
) -> Forecast:
    """The forecast for a ship that hunts the nearest of its foes."""
    if ship.thrust() == 0 or not foes:
        only = Guess(ship, 0, 0)
        forecast = Forecast(view.table, ship, only, only, only)
    else:
        forecast = pursuing(view, ship, _hunting(nearest(ship.x, ship.y, foes), mission))
    forecast.mission = mission
    return forecast


def best_guess(view: ThrustView, ship: Ship, prey: Ship) -> Guess:
    """Only the best guess of `forecast_of`, given the nearest foe."""
    if ship.thrust() == 0:
        return Guess(ship, 0, 0)
    intent = _hunting(prey, None)
    if ship.vector:
        return _Boosts(view, ship, intent).best(None)
    turn, change, _, _ = _cinematic(view, ship, intent)
    return Guess(ship, turn, change)
