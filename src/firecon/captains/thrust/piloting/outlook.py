"""The forecasts for the enemy fleet, which may run, stay halted, flee with its lead or fight."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import firepower, look_up
from firecon.captains.thrust.missions import lead, missions_of
from firecon.captains.thrust.piloting.forecast import (
    Forecast,
    Guess,
    Intent,
    best_guess,
    forecast_of,
    pursuing,
)
from firecon.captains.thrust.piloting.places import places_of
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.space.cinematic import turn_allowance
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_MOSTLY: Final = 0.6  # once this share of a fleet has halted, it is taken to be staying
_UNDER_WAY: Final = 3  # a velocity


def _staying(view: ThrustView, moving: Forecast, intent: Intent) -> Forecast:
    """The forecast for a ship that halts, and turns its best guns on its prey (FT-MOVE-5)."""
    ship = moving.ship
    table = moving.power.tables[intent.prey.screen()]
    dx = intent.x - ship.x
    dy = intent.y - ship.y
    distance = length(dx, dy)
    best = 0
    most = -1.0
    widest = turn_allowance(ship) if ship.sheet.continuum else 6  # CON-MOVE-1
    for turn in range(max(-5, -widest), min(6, widest) + 1):
        course = turned(ship.course, turn)
        worth = look_up(table, course, dx, dy, distance)
        worth += 0.001 * (dx * SIN[course] + dy * COS[course])
        if worth > most:
            best = turn
            most = worth
    stopped = ship.copy()
    stopped.velocity = 0
    forecast = Forecast(view.table, ship, Guess(stopped, best, 0), moving.best, moving.second)
    forecast.halted = True
    return forecast


def _turned_away(ship: Ship, prey: Ship) -> bool:
    away = ship.drift_x * (ship.x - prey.x) + ship.drift_y * (ship.y - prey.y)
    return away > 0.0 and ship.velocity > _UNDER_WAY


def forecasts(
    view: ThrustView, friends: list[Ship], enemies: list[Ship], weights: Weights
) -> list[Forecast]:
    missions = missions_of(view, 1 - view.side) if view.table.goals else None
    halted = sum(ship.velocity == 0 for ship in enemies) / max(1, len(enemies))
    # Where the enemy will expect each of our ships.
    obvious: list[Guess | None] = [None] * len(view.ships)
    trailing: bool | None = None  # worked out only if it matters
    ours = places_of(friends)
    theirs = places_of(enemies)
    outlook: list[Forecast] = []
    for ship in enemies:
        mission = None if missions is None else missions.get(ship.index)
        if mission is not None and mission.stays and mission.turns_now() == 0.0:
            mission = None  # it is there, and free to fight
        if weights.sober == 0.0 or mission is not None or ship.thrust() == 0 or not friends:
            forecast = forecast_of(view, ship, friends, mission)
            forecast.certainty = float(ship.thrust() == 0 and weights.stays > 0.0)
            outlook.append(forecast)
            continue
        prey = friends[ours.search(ship.x, ship.y)]
        expected = obvious[prey.index]
        if expected is None:
            foe = enemies[theirs.search(prey.x, prey.y)]
            expected = obvious[prey.index] = best_guess(view, prey, foe)
        intent = Intent(prey, expected.x, expected.y)
        intent.sober = weights.sober
        intent.sober_speed = weights.sober_speed
        if _turned_away(ship, prey):
            trailing = lead(view) < 0 if trailing is None else trailing
            if trailing:
                intent.sober = 0.0
                intent.flees = weights.flees
        forecast = pursuing(view, ship, intent)
        forecast.flees = intent.flees > 0.0
        if halted >= _MOSTLY and ship.velocity <= ship.thrust():
            forecast = _staying(view, forecast, intent)
            forecast.certainty = weights.stays * (1.0 + halted) / 2
        outlook.append(forecast)
    return outlook


def fire_worth(ship: Ship, end: Arrival, outlook: list[Forecast]) -> float:
    """The points that a ship's usual guns should win from where its move ends."""
    most = 0.0
    for enemy in outlook:
        dx = enemy.best.x - end.x
        dy = enemy.best.y - end.y
        damage = look_up(firepower(ship).tables[enemy.screen], end.course, dx, dy, length(dx, dy))
        most = max(most, damage * enemy.worth)
    return most
