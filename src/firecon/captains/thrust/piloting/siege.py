"""How Sa'Vasku ships attack a halted fleet.

Thrust costs them fire (FT-SV-3) and each range band halves it (FT-SV-4), so a ship plans its whole
approach: one move now, some turns of coasting, and a halt in a nearer band to one enemy than to
the rest. The strongest plans for the whole fleet, and the others keep out of any heavier fire.
"""

import math
from typing import Final

from librt.vecs import vec

from firecon.captains.thrust.gunnery.covers import cover_of
from firecon.captains.thrust.gunnery.firepower import STEP, STERN, arc_index, firepower
from firecon.captains.thrust.piloting.burns import boosts_within
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.piloting.situation import Situation
from firecon.thrust.design.power import thrust_cost
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS
from firecon.thrust.phases.power import Split, thrust_used
from firecon.thrust.space.arcs import COS, SIN, TOLERANCE, course_toward, mirrored
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move, legal_moves
from firecon.thrust.space.moves import Arrival

_FARTHEST: Final = 36  # the range step that stands for all beyond a stinger's reach
_MOST_COASTING: Final = 2  # turns
_HALTED: Final = _MOST_COASTING + 1  # stands for every turn after those
_MOST_THRUST: Final = 6
_NEVER: Final = 1e6
# Found by play against `sitter`.
_FADE: Final = 0.55  # the worth of each turn, against the one before
_CAUTION: Final = 1.1
_FOLLOWERS_CAUTION: Final = 2.0
_A_SCREEN: Final = 0.1  # off a target's worth
_OVERKILL: Final = 3.5  # a halt pays until the fleet has dealt this many times the target's boxes
_BRAKING: Final = 1.8  # times the fire that a halt would cost
_POWER: Final = 0.1  # of a broadside, for using all of it on thrust
_SPEED: Final = 0.016  # of a broadside, for each mu


def _stinger(ship: Ship) -> Gun | None:
    for mount in ship.fit.mounts:
        if mount.gun.rule.power:
            return mount.gun
    return None


def _stinger_arcs(ship: Ship) -> int:
    arcs = 0
    for mount in ship.fit.mounts:
        if mount.gun.rule.power:
            arcs |= mount.arcs
    return mirrored(arcs) if ship.rolled else arcs


def _bears(arcs: int, course: int, dx: float, dy: float) -> bool:
    arc = int(arc_index(dx * SIN[course] + dy * COS[course], dx * COS[course] - dy * SIN[course]))
    return arc != STERN and arcs >> arc & 1 != 0


def may_besiege(desired: DesiredPosition) -> bool:
    """Whether a ship has stingers, and no goal or terrain to weigh."""
    free = desired.terrain is None and not desired.bounds.table.goals
    return free and desired.ship.sheet.node and _stinger(desired.ship) is not None


class _Guns:
    """A ship's mean damage by range step: from whole dice, if it must buy them."""

    def __init__(self, ships: list[Ship], ship: Ship, cover: int) -> None:
        gun = _stinger(ship)
        best = firepower(ship, True).best[cover]
        pool = 1 if gun is None else Split(ships, ship, STRAIGHT_ON, NO_EXTRAS).attack
        self.pool: Final[int] = pool if ship.in_control() else 0
        self.prices: Final = [1] * _FARTHEST
        self.means: Final = [0.0] * _FARTHEST
        for step in range(_FARTHEST):
            if gun is not None:
                self.prices[step] = gun.power_at((step + 0.5) * STEP)
                self.means[step] = gun.loaded(1).mean((step + 0.5) * STEP, 0)
            elif step < len(best):
                self.means[step] = best[step]


def _damage(fleet: list[_Guns], spent: int) -> vec[float]:
    """Mean damage by range step, if the first ship spends this on thrust and the rest as much."""
    damage = vec[float]([0.0] * (_FARTHEST + 1))
    for guns in fleet:
        pool = max(0, guns.pool - spent * guns.pool // max(1, fleet[0].pool))
        for step in range(_FARTHEST):
            damage[step] += pool // guns.prices[step] * guns.means[step]
    return damage


class _Enemy:
    def __init__(self, forecast: Forecast, fire: vec[float], usual_worth: float) -> None:
        self.x: Final[float] = forecast.best.x
        self.y: Final[float] = forecast.best.y
        self.boxes: Final[int] = forecast.ship.boxes_left()
        self.fire: Final = fire  # by range step
        self.worth: Final[float] = (  # of a point of damage; about 1
            (1.0 - _A_SCREEN * forecast.screen) * math.sqrt(forecast.worth / usual_worth)
        )
        self.drawn: Final = [0.0] * (_HALTED + 1)  # by turn: its fire at a friend
        self.step = 0  # the range from the place that is being weighed


class _Siege:
    """The enemy, as seen from one place after another."""

    def __init__(self, situation: Situation, cover: int, fleet: list[_Guns]) -> None:
        ships = situation.view.ships
        outlook = situation.outlook
        usual = max(1e-9, math.fsum([each.worth for each in outlook]) / len(outlook))
        self.first_book: Final[bool] = situation.table.options.first_book_vector
        self.enemies: Final = [
            _Enemy(each, _damage([_Guns(ships, each.ship, cover)], 0), usual) for each in outlook
        ]
        self.fleet_fire: Final = _damage(fleet, 0)

    def _look_from(self, x: float, y: float, damage: vec[float]) -> _Enemy:
        """Note each enemy's range from a point, and return the best target."""
        best = self.enemies[0]
        most = 0.0
        for enemy in self.enemies:
            dx = enemy.x - x
            dy = enemy.y - y
            step = int((math.sqrt(dx * dx + dy * dy) - TOLERANCE) / STEP)
            enemy.step = step if step < _FARTHEST else _FARTHEST
            gain = damage[enemy.step] * enemy.worth
            if gain > most:
                best = enemy
                most = gain
        return best

    def _harm(self, later: int) -> float:
        """The fire that the last place draws, beyond what each enemy could do to a friend."""
        harm = 0.0
        for enemy in self.enemies:
            extra = enemy.fire[enemy.step] - enemy.drawn[later]
            if extra > 0.0:
                harm += extra
        return harm

    def _moves(self, ship: Ship, arcs: int) -> list[Move]:
        if not ship.vector:
            return [m for m in legal_moves(ship) if abs(m.turn) + abs(m.change) <= _MOST_THRUST]
        x = ship.x + ship.drift_x * ship.velocity
        y = ship.y + ship.drift_y * ship.velocity
        target = self._look_from(x, y, self.fleet_fire)
        facing = ship.course
        if not _bears(arcs, facing, target.x - x, target.y - y):
            facing = course_toward(target.x - x, target.y - y)
        return [
            boost.order(ship, facing if boost.any_facing else ship.course)
            for boost in boosts_within(min(_MOST_THRUST, ship.thrust()), True, self.first_book)
            if boost.swing == 0
        ]

    def steer(self, desired: DesiredPosition, fleet: list[_Guns], caution: float) -> Move:
        """Choose a ship's move. Its own guns are the first in `fleet`."""
        ship = desired.ship
        arcs = _stinger_arcs(ship)
        mass = ship.sheet.design.mass
        by_thrust = [
            _damage(fleet, thrust_cost(mass, thrust, ship.fit.drive_hits))
            for thrust in range(desired.thrust + 1)
        ]
        full = by_thrust[0]
        turns_left = desired.turns_left
        best = STRAIGHT_ON
        best_coasting = 0
        most = -1e18
        for move in self._moves(ship, arcs):
            end = Arrival(ship, move)
            thrust = thrust_used(ship, move)
            speed = end.velocity
            x = end.x
            y = end.y
            worth = -full[0] * (_POWER * thrust / desired.thrust + _SPEED * speed)
            worth -= _NEVER * max(0, speed - desired.thrust)
            share = 1.0
            for coasting in range(min(_MOST_COASTING, turns_left) + 1 if speed else 1):
                if not desired.bounds.holds(x, y):
                    worth -= _NEVER * (100.0 - desired.bounds.margin(x, y))
                target = self._look_from(x, y, full)
                bears = _bears(arcs, end.course, target.x - x, target.y - y)
                if bears:
                    worth += (
                        share * by_thrust[0 if coasting else thrust][target.step] * target.worth
                    )
                worth -= share * caution * self._harm(coasting)
                share *= _FADE
                total = worth
                if coasting < turns_left:
                    braking = by_thrust[min(desired.thrust, speed + int(not bears))]
                    total += share * self._halt(
                        target, full, braking, caution, turns_left - coasting
                    )
                if total > most:
                    best = move
                    best_coasting = coasting
                    most = total
                x += end.drift_x * speed
                y += end.drift_y * speed
        self.draw_fire(Arrival(ship, best), best_coasting)
        return best

    def _halt(
        self, target: _Enemy, full: vec[float], braking: vec[float], caution: float, turns: int
    ) -> float:
        """The worth of staying at the place last looked from, for at most so many turns."""
        step = target.step
        stay = min(
            max(1.0, _OVERKILL * target.boxes / (self.fleet_fire[step] + 0.01)), float(turns)
        )
        edge = full[step] * target.worth - caution * self._harm(_HALTED)
        lost = (full[step] - braking[step]) * target.worth
        return edge * (1.0 - math.pow(_FADE, stay)) / (1.0 - _FADE) - lost * _BRAKING

    def draw_fire(self, end: Arrival, coasting: int) -> None:
        for later in range(_HALTED + 1):
            run = end.velocity * min(later, coasting)
            self._look_from(end.x + end.drift_x * run, end.y + end.drift_y * run, self.fleet_fire)
            for enemy in self.enemies:
                enemy.drawn[later] = max(enemy.drawn[later], enemy.fire[enemy.step])


def _weakness(desired: DesiredPosition) -> int:
    return -desired.ship.fit.power


def besiege(
    situation: Situation, fleet: list[DesiredPosition], coasting: list[Ship], moves: dict[int, Move]
) -> None:
    """Add the fleet's moves. Friends that are `coasting` draw fire too."""
    fleet = sorted(fleet, key=_weakness)
    guns = [_Guns(situation.view.ships, desired.ship, 0) for desired in fleet]
    siege = _Siege(situation, cover_of(fleet[0].ship), guns)
    for ship in coasting:
        siege.draw_fire(Arrival(ship, STRAIGHT_ON), 1)
    moves[fleet[0].ship.index] = siege.steer(fleet[0], guns, _CAUTION)
    for place in range(1, len(fleet)):
        desired = fleet[place]
        moves[desired.ship.index] = siege.steer(desired, [guns[place]], _FOLLOWERS_CAUTION)
