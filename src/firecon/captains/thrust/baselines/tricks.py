"""Captains that each steer by one simple trick, and play as `captain` in all else."""

from typing import Final

from firecon.captains.thrust.baselines.trick_weights import PLAIN
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.gunnery.firepower import firepower, look_up
from firecon.captains.thrust.missions import lead
from firecon.captains.thrust.piloting.forecast import Forecast, likeliest_places
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.piloting.table_edge import arrival_risk
from firecon.captains.thrust.piloting.terrain import move_risk
from firecon.core.dice import Dice
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival, common_moves
from firecon.thrust.view import ThrustView

_INSIDE_REACH: Final = 3.0  # mu, since the enemy's place is a guess
_ASTERN: Final = 5.0  # mu
_EDGE_ROOM: Final = 12.0  # mu from an edge


def _aim(ship: Ship, end: Arrival, enemy: Forecast) -> float:
    """How well a ship bears: about 1 for its best guns at point-blank range."""
    power = firepower(ship)
    dx = enemy.best.x - end.x
    dy = enemy.best.y - end.y
    distance = length(dx, dy)
    damage = look_up(power.tables[enemy.ship.screen()], end.course, dx, dy, distance)
    facing = (dx * SIN[end.course] + dy * COS[end.course]) / (distance + 1.0)
    return damage / (power.peak + 1.0) + 0.02 * facing


def _clearance(end: Arrival, enemy: Forecast) -> float:
    """The distance from the enemy half a turn later."""
    them = enemy.best
    dx = them.x - end.x + (them.drift_x * them.velocity - end.drift_x * end.velocity) * 0.5
    dy = them.y - end.y + (them.drift_y * them.velocity - end.drift_y * end.velocity) * 0.5
    return length(dx, dy)


def _cornered(view: ThrustView, end: Arrival) -> float:
    return max(0.0, 1.0 - view.table.margin(end.x, end.y) / _EDGE_ROOM)


class TrickCaptain(ThrustCaptain):
    def __init__(self, dice: Dice) -> None:
        super().__init__(dice, PLAIN)

    def appeal(self, view: ThrustView, ship: Ship, end: Arrival, enemy: Forecast) -> float:
        """The worth of ending a move here, with this enemy nearest."""
        raise NotImplementedError

    def steer_fleet(self, view: ThrustView, coasting: list[int] | None) -> Plot:
        friends = view.friends()
        outlook = forecasts(view, friends, view.enemies(), self.weights)
        if not outlook:
            return super().steer_fleet(view, coasting)
        turns_left = view.table.turns - view.turn
        places = likeliest_places(outlook, 1)
        moves: dict[int, Move] = {}
        for ship in friends:
            moves[ship.index] = STRAIGHT_ON
            if coasting is not None and ship.index in coasting:
                continue
            enemy = outlook[places.search(ship.x, ship.y)]
            most = -1e18
            for move in common_moves(view.table, ship):
                end = Arrival(ship, move)
                worth = self.appeal(view, ship, end, enemy)
                if worth > most:
                    worth -= 1000.0 * arrival_risk(view.table, end, ship, turns_left)
                    worth -= 100.0 * move_risk(view.table, ship, move, turns_left)
                    if worth > most:
                        moves[ship.index] = move
                        most = worth
        return Plot(moves)


class Sitter(TrickCaptain):
    """Halts, and pivots to face whatever comes (FT-MOVE-5)."""

    def appeal(self, view: ThrustView, ship: Ship, end: Arrival, enemy: Forecast) -> float:
        return _aim(ship, end, enemy) - 2.0 * end.velocity


class Kiter(TrickCaptain):
    """Keeps to the longest range of its guns."""

    def appeal(self, view: ThrustView, ship: Ship, end: Arrival, enemy: Forecast) -> float:
        gap = abs(_clearance(end, enemy) - (ship.fit.reach - _INSIDE_REACH))
        return 2.0 * _aim(ship, end, enemy) - 0.05 * gap - 0.3 * _cornered(view, end)


class Flanker(TrickCaptain):
    """Dashes for the enemy's aft arc (FT-ARC-2)."""

    def appeal(self, view: ThrustView, ship: Ship, end: Arrival, enemy: Forecast) -> float:
        them = enemy.best
        gap = length(them.x - them.sin * _ASTERN - end.x, them.y - them.cos * _ASTERN - end.y)
        overshoot = max(0.0, end.velocity - max(ship.thrust() * 2.0, gap * 0.7))
        return _aim(ship, end, enemy) - 0.05 * gap - 0.1 * overshoot


class Raider(TrickCaptain):
    """Fights until it leads on points, then runs without leaving the table (FT-END-4)."""

    def appeal(self, view: ThrustView, ship: Ship, end: Arrival, enemy: Forecast) -> float:
        return _aim(ship, end, enemy) + 0.05 * _clearance(end, enemy) - 0.5 * _cornered(view, end)

    def steer_fleet(self, view: ThrustView, coasting: list[int] | None) -> Plot:
        if lead(view) > 0:
            return super().steer_fleet(view, coasting)
        return ThrustCaptain.steer_fleet(self, view, coasting)
