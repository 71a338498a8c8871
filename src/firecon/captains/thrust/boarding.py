"""How the captains board, and fight boarders."""

from firecon.thrust.combat.boarding import (
    MOST_ON_ONE,
    Stand,
    defenders_of,
    factors_of,
    full_stand,
    wreckers_of,
)
from firecon.thrust.combat.parties import marines_of
from firecon.thrust.design.sheet import System
from firecon.thrust.model.ship import Ship
from firecon.thrust.phases.board import Board, Crossing, alongside, strength
from firecon.thrust.phases.boarders import Boarders, Resist, Task, guarded, has_choice
from firecon.thrust.view import ThrustView


def _crossing(view: ThrustView, ship: Ship, enemies: list[Ship]) -> Crossing | None:
    """Send the marines, and all but one other party if the ship has nothing to repair."""
    most = strength(view.table, ship, view.turn)
    parties = marines_of(ship) if ship.fit.repairable else max(marines_of(ship), most - 1)
    if ship.troops.boarders > 0 or parties == 0:
        return None
    weakest = min([(enemy.hull_left(), enemy.index) for enemy in enemies])[1]
    return Crossing(ship.index, weakest, parties)


def plan_crossings(view: ThrustView) -> Board:
    """By the Fleet Book, ships board the richest prize that they outnumber together."""
    crossings: list[Crossing] = []
    boarders: dict[int, list[Ship]] = {}  # by target
    for ship in view.friends():
        enemies = alongside(view.table, view.ships, ship, view.turn)
        if enemies and ship.sheet.continuum:
            crossing = _crossing(view, ship, enemies)
            crossings += [] if crossing is None else [crossing]
            continue
        for enemy in enemies:
            boarders.setdefault(enemy.index, []).append(ship)
    for _, index in sorted([(-view.ships[index].sheet.points, index) for index in boarders]):
        gone = [crossing.ship for crossing in crossings]
        free = [ship for ship in boarders[index] if ship.index not in gone]
        factors = sum(factors_of(ship, view.turn) for ship in free)
        if factors > factors_of(view.ships[index], view.turn):
            crossings += [Crossing(ship.index, index) for ship in free]
    return Board(crossings)


def plan_tasks(view: ThrustView) -> Boarders:
    """Set up to half the boarders on the marines, if they outnumber them and have time."""
    tasks: list[Task] = []
    for ship in guarded(view.ships, view.turn):
        count = ship.troops.boarders
        marines = defenders_of(ship, view.turn)[0]
        time = view.table.turns - view.turn >= 2 and ship.hull_left() > count
        if ship.side != view.side and time and count > marines:
            tasks.append(Task(ship.troops.leader, ship.index, min(marines * 2, count // 2)))
    return Boarders(tasks)


def _is_urgent(system: System, ship: Ship) -> bool:
    return system.core or (system.role.fire_control and ship.fit.fire_controls == 0)


def plan_stands(view: ThrustView) -> Resist:
    """Every party fights, except those for an urgent repair while the hull is safe."""
    stands: dict[int, Stand] = {}
    for ship in view.friends():
        if has_choice(ship, view.turn):
            marines, parties = defenders_of(ship, view.turn)
            safe = ship.hull_left() > wreckers_of(ship) * 2
            if safe and any(_is_urgent(system, ship) for system in ship.fit.repairable):
                parties = max(0, parties - MOST_ON_ONE)
            stand = full_stand(ship, parties)
            torn = marines > 0 and 0 < ship.troops.fighting < ship.troops.boarders
            stands[ship.index] = Stand(stand.on_wreckers, stand.on_others, torn and not safe)
    return Resist(stands)
