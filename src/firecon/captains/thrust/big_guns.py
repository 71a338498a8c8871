"""When `captain` charges, readies and fires a nova cannon or a wave gun."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.piloting.minefield import minefield_for
from firecon.captains.thrust.piloting.outlook import fire_worth, forecasts
from firecon.captains.thrust.piloting.table_edge import arrival_risk
from firecon.captains.thrust.piloting.terrain import move_risk
from firecon.captains.thrust.planner import Planner, instruct, is_free, plotted_end, side_has
from firecon.captains.thrust.weights import STEADY, Weights
from firecon.thrust.design.rules import NOVA_CANNON, WAVE_GUN
from firecon.thrust.design.sheet import System
from firecon.thrust.model.busy import NOVA, WAVE
from firecon.thrust.model.ship import Ship, working
from firecon.thrust.orders import Plot
from firecon.thrust.phases.big_guns import BigShots, big_gun, is_charged, shot_from
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.lanes import Flight, Path
from firecon.thrust.space.moves import Arrival, common_moves
from firecon.thrust.view import ThrustView

_SPREAD: Final = 0.4  # mu by which a guess may be out, for each point of the enemy's thrust
_LEAST_GAIN: Final = 5.0  # points
_MORE_HARM: Final = 0.15  # of the ship's fire, for each level of screen that it drops


def _damage(flight: Flight, at_once: bool, ship: Ship, x: float, y: float, spread: float) -> float:
    """This turn's mean damage to a ship that is within `spread` of a point."""
    most = 0.0
    for band, lane in enumerate(flight.lanes if at_once else flight.lanes[:1]):
        width = lane.half + spread
        gap = lane.gap(x, y)
        if gap < width:
            chance = 1.0 if spread == 0.0 else min(1.0, 2 * lane.half * (1.0 - gap / width) / width)
            mean = flight.disc.blast.mean(band, ship.screen())
            most = max(most, chance * min(mean, float(ship.hull_left())))
    return most


def _shot_worth(
    view: ThrustView, plot: Plot, ship: Ship, gun: System, end: Arrival, outlook: list[Forecast]
) -> float:
    flight = Flight(view.table, shot_from(ship, gun, end.x, end.y, end.course))
    at_once = gun.role is WAVE_GUN
    worth = 0.0
    for enemy in outlook:
        spread = _SPREAD * enemy.ship.thrust() * (1.0 - enemy.certainty)
        for guess, chance in enemy.chances():
            damage = _damage(flight, at_once, enemy.ship, guess.x, guess.y, spread)
            worth += damage * chance * enemy.worth
    for friend in view.friends():
        at = plotted_end(plot, friend)
        if friend is not ship and _damage(flight, at_once, friend, at.x, at.y, 0.0) > 0.0:
            return 0.0
    return worth


def _is_safe(view: ThrustView, ship: Ship, move: Move) -> bool:
    turns_left = view.table.turns - view.turn
    field = minefield_for(view, ship)
    if field is not None:
        leg = Path(ship, move).second
        if field.damage(0, ship.x, ship.y, leg.x, leg.y, leg.to_x, leg.to_y) > 0.0:
            return False
    edge = arrival_risk(view.table, Arrival(ship, move), ship, turns_left)
    return edge == 0.0 and move_risk(view.table, ship, move, turns_left) == 0.0


def _aim(view: ThrustView, plot: Plot, ship: Ship, busy: int, outlook: list[Forecast]) -> None:
    """Ready the gun, with the move that aims it best, if that beats the ship's other fire."""
    gun = big_gun(ship, busy)
    if gun is None or not is_free(ship, plot):
        return
    planned = plot.moves.get(ship.index, STRAIGHT_ON)
    usual = fire_worth(ship, Arrival(ship, planned), outlook)
    most = usual * (1.0 + _MORE_HARM * ship.screen()) + _LEAST_GAIN
    best: Move | None = None
    for move in [STRAIGHT_ON] if busy == NOVA else [planned, *common_moves(view.table, ship)]:
        worth = _shot_worth(view, plot, ship, gun, Arrival(ship, move), outlook)
        if worth > most and (move.text() == planned.text() or _is_safe(view, ship, move)):
            best = move
            most = worth
    if best is not None:
        plot.moves[ship.index] = best
        instruct(plot, ship.index, "nova" if busy == NOVA else "wave")


class BigGunPlanner(Planner):
    def wanted(self, view: ThrustView) -> bool:
        return side_has(view, NOVA_CANNON) or side_has(view, WAVE_GUN)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        friends = view.friends()
        outlook = forecasts(view, friends, view.enemies(), STEADY)
        for ship in friends:
            _aim(view, plot, ship, WAVE, outlook)
            _aim(view, plot, ship, NOVA, outlook)
            if ship.in_control() and not ship.jumping and view.turn < view.table.turns:
                for gun in working(ship, WAVE_GUN):
                    if not is_charged(ship, gun):
                        instruct(plot, ship.index, f"charge {gun.index + 1}")


def _will_pay(view: ThrustView, ship: Ship) -> bool:
    """Whether to fire, now that ships have moved. A nova that misses may still bar the way."""
    gun = big_gun(ship, ship.busy)
    if gun is None:
        return False
    flight = Flight(view.table, shot_from(ship, gun, ship.x, ship.y, ship.course))
    worth = 0.0
    for other in view.ships:
        band = flight.band_touching(other.x, other.y, gun.role is WAVE_GUN)
        if band >= 0 and other.on_table() and other is not ship:
            damage = min(flight.disc.blast.mean(band, other.screen()), float(other.hull_left()))
            worth += damage * box_worth(view.table, other) * (-1 if other.side == ship.side else 1)
    return worth > 0.0 or (worth == 0.0 and gun.role is NOVA_CANNON)


def plan_big_shots(view: ThrustView) -> BigShots:
    return BigShots([ship.index for ship in view.friends() if _will_pay(view, ship)])
