"""How `captain` plots: each legal move is weighed against the forecast of the nearest enemies."""

from typing import Final

from firecon.captains.thrust.firepower import STEP, Firepower, arc_index, box_worth, firepower
from firecon.captains.thrust.forecast import Forecast, Guess, forecasts
from firecon.captains.thrust.seamanship import peril, stops_in_time
from firecon.thrust.arcs import COS, SIN, length, turned
from firecon.thrust.helm import STRAIGHT_ON, Move, legal_moves, travel
from firecon.thrust.orders import Plot
from firecon.thrust.ship import Ship
from firecon.thrust.view import ThrustView

_RIVALS: Final = 3  # the enemies that each ship weighs
_BLAST_RADIUS: Final = 3.5
_CONTACT: Final = 30.0
_FLEET_SPEED: Final = 6.0  # one pace for all, so that light ships do not arrive alone
_SPEED_PER_THRUST: Final = 1.25  # in contact, a faster ship overshoots

# Weights, found by self-play among settings that still close with the enemy.
_BEST: Final = 0.48  # the chance of each guess in a forecast
_SECOND: Final = 0.32
_STRAIGHT: Final = 0.2
_CAUTION: Final = 0.22  # each rival may well shoot at someone else
_OTHER_TARGETS: Final = 0.5  # only one target gets the whole broadside
_FLEET_TARGET: Final = 1.2
_RANGE_CAUTION: Final = 0.5
# These are shares of a broadside's worth.
_FACING: Final = 0.14
_PER_MU_OFF_RANGE: Final = 0.012
_PER_MU_TOO_FAST: Final = 0.1
_NEAR_EDGE: Final = 0.07
_IN_A_BLAST: Final = 0.3


class _Rival:
    """One enemy, as it bears on the choice of one of our ships."""

    def __init__(self, ship: Ship, power: Firepower, forecast: Forecast, favour: float) -> None:
        enemy = forecast.ship
        self.forecast: Final = forecast
        self.ours: Final[list[float]] = power.tables[enemy.screen()]
        self.theirs: Final[list[float]] = forecast.power.tables[ship.screen()]
        self.gain: Final[float] = forecast.worth * favour
        self.risk: Final[float] = box_worth(ship) * _CAUTION if enemy.in_control() else 0.0

    def exchange(
        self, guess: Guess, x: float, y: float, sin: float, cos: float
    ) -> tuple[float, float]:
        """The mean damage that we would do from here, and take."""
        dx = guess.x - x
        dy = guess.y - y
        row = int(length(dx, dy) / STEP) * 6
        dealt = 0.0
        taken = 0.0
        if row < len(self.ours):
            dealt = self.ours[row + arc_index(dx * sin + dy * cos, dx * cos - dy * sin)]
        if row < len(self.theirs):
            ahead = -dx * guess.sin - dy * guess.cos
            taken = self.theirs[row + arc_index(ahead, dy * guess.sin - dx * guess.cos)]
        return dealt, taken


def _nearest_few(x: float, y: float, outlook: list[Forecast]) -> list[Forecast]:
    few: list[Forecast] = []
    distances: list[float] = []
    for forecast in outlook:
        distance = length(forecast.best.x - x, forecast.best.y - y)
        place = len(few)
        while place > 0 and distance < distances[place - 1]:
            place -= 1
        if place < _RIVALS:
            few.insert(place, forecast)
            distances.insert(place, distance)
            if len(few) > _RIVALS:
                few.pop()
                distances.pop()
    return few


def _best_range(ship: Ship, power: Firepower, enemy: Forecast) -> float:
    """Where our fire most outweighs theirs. A ship with nothing to fire keeps away."""
    if ship.fit.racks and ship.fit.fire_controls > 0:
        return 12.0
    if power.peak == 0.0:
        return enemy.ship.fit.reach + 12.0
    ours = power.best[enemy.ship.screen()]
    theirs = enemy.power.best[ship.screen()]
    risk = box_worth(ship) * _RANGE_CAUTION
    best = 0
    most = -1e18
    for step in range(len(ours)):
        edge = ours[step] * enemy.worth - (theirs[step] * risk if step < len(theirs) else 0.0)
        if edge >= most and ours[step] > power.peak * 0.15:
            best = step
            most = edge
    return (best + 0.5) * STEP


def _fleet_target(friends: list[Ship], outlook: list[Forecast]) -> Forecast:
    """The enemy that the whole fleet leans toward: near its centre, and cheap to hurt."""
    x = 0.0
    y = 0.0
    for ship in friends:
        x += ship.x / len(friends)
        y += ship.y / len(friends)
    best = outlook[0]
    most = 0.0
    for forecast in outlook:
        appeal = forecast.worth / (length(forecast.best.x - x, forecast.best.y - y) + 12.0)
        if appeal > most:
            best = forecast
            most = appeal
    return best


class _Pilot:
    """Plots a fleet's ships one by one."""

    def __init__(self, view: ThrustView) -> None:
        friends = view.friends()
        enemies = view.enemies()
        outlook = forecasts(view, friends, enemies)
        self.view: Final = view
        self.friends: Final = friends
        self.outlook: Final = outlook
        self.target: Final = _fleet_target(friends, outlook)
        self.we_launch: Final[bool] = any(len(ship.fit.racks) > 0 for ship in friends)
        self.they_launch: Final[bool] = any(len(ship.fit.racks) > 0 for ship in enemies)
        self.plotted: Final[list[Guess]] = []

    def steer(self, ship: Ship) -> Move:
        table = self.view.table
        turns_left = table.turns - self.view.turn
        power = firepower(ship)
        drift_x, drift_y = travel(ship.course, 0, ship.velocity)
        rivals = [
            _Rival(ship, power, forecast, _FLEET_TARGET if forecast is self.target else 1.0)
            for forecast in _nearest_few(ship.x + drift_x, ship.y + drift_y, self.outlook)
        ]
        quarry = rivals[0].forecast
        for rival in rivals:
            if rival.forecast is self.target:
                quarry = self.target
        # What a good position is worth next turn, in the points that the exchange is counted in.
        stake = (power.peak + 3.0 * len(ship.fit.racks) + 0.5) * quarry.worth
        if turns_left == 0:
            stake *= 0.05
        hold = _best_range(ship, power, quarry)
        armed = power.peak > 0.0 or len(ship.fit.racks) > 0
        next_x = quarry.best.x + quarry.best.sin * quarry.best.velocity * 0.5
        next_y = quarry.best.y + quarry.best.cos * quarry.best.velocity * 0.5
        distance = ship.range_to(quarry.ship)
        cruise = max(_FLEET_SPEED, distance / 8)
        if distance < _CONTACT:
            cruise = min(cruise, ship.thrust() * _SPEED_PER_THRUST)
        facing_weight = _FACING if armed else 0.0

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
            for rival in rivals:
                forecast = rival.forecast
                dealt_1, taken_1 = rival.exchange(forecast.best, x, y, sin, cos)
                dealt_2, taken_2 = rival.exchange(forecast.second, x, y, sin, cos)
                dealt_3, taken_3 = rival.exchange(forecast.straight, x, y, sin, cos)
                gain = (dealt_1 * _BEST + dealt_2 * _SECOND + dealt_3 * _STRAIGHT) * rival.gain
                harm += (taken_1 * _BEST + taken_2 * _SECOND + taken_3 * _STRAIGHT) * rival.risk
                total += gain
                main = max(main, gain)
            dx = next_x - x
            dy = next_y - y
            facing = (dx * sin + dy * cos) / (length(dx, dy) + 1.0)
            gap = abs(length(dx - sin * speed * 0.5, dy - cos * speed * 0.5) - hold)
            position = facing_weight * facing - _PER_MU_OFF_RANGE * gap
            position -= _PER_MU_TOO_FAST * max(0.0, speed - cruise)
            worth = main + _OTHER_TARGETS * (total - main) - harm + stake * position
            if worth > most:
                worth -= stake * self._crowding(x, y, rivals)
                if not stops_in_time(table, x, y, course, velocity, ship.thrust() // 2, turns_left):
                    worth -= stake * _NEAR_EDGE  # one drive hit from trouble
                worth -= 1e6 * peril(table, x, y, course, velocity, ship, turns_left)
                if worth > most:
                    best = move
                    most = worth
        if self.they_launch:
            self.plotted.append(Guess(ship, best.turn, best.change))
        return best

    def _crowding(self, x: float, y: float, rivals: list[_Rival]) -> float:
        """Keep out of our own blasts, and don't offer theirs two ships at once."""
        crowding = 0.0
        if self.we_launch:
            for rival in rivals:
                if length(rival.forecast.best.x - x, rival.forecast.best.y - y) < _BLAST_RADIUS:
                    crowding += _IN_A_BLAST
        for other in self.plotted:
            if length(other.x - x, other.y - y) < _BLAST_RADIUS:
                crowding += _IN_A_BLAST * 0.5
        return crowding


def plot_fleet(view: ThrustView, coasting: list[int] | None = None) -> Plot:
    pilot = _Pilot(view)
    moves: dict[int, Move] = {}
    for ship in pilot.friends:
        coasts = ship.vector or (coasting is not None and ship.index in coasting)
        moves[ship.index] = STRAIGHT_ON if coasts else pilot.steer(ship)
    return Plot(moves)
