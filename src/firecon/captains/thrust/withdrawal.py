"""When `captain` jumps a ship out.

That pays where a retreat costs half (FT-GOAL-3), or where the ship has another battle to fight.
"""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import STEP, firepower
from firecon.captains.thrust.missions import PRIZE, importance, is_won_on_points, lead
from firecon.captains.thrust.piloting.forecast import Guess
from firecon.captains.thrust.piloting.terrain import may_coast
from firecon.thrust.design.rules import FTL
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.scoring import is_crippled, percent_lost
from firecon.thrust.space.arcs import length
from firecon.thrust.space.departures import JUMP_CLEARANCE
from firecon.thrust.view import ThrustView

_OUTGUNNED: Final = 0.25  # of the enemy's strength, at which a fight is lost
_CLOSER: Final = 1.5  # times this turn's fire, in the turns after
_A_BOX: Final = 15.0  # points, in a fight that is under way
_BEARS: Final = 0.6  # the share of the guns in range that will fire at one ship
_FIREPOWER_A_POINT: Final = 0.025  # of a typical warship
_NEXT_BATTLE: Final = 1.0  # times its points, for a ship that is saved to fight again


def _strength(ship: Ship) -> float:
    """What a ship's remaining hull and weapons are worth, in points."""
    if ship.fate != FIGHTING or ship.fit.fire_controls == 0:
        return 0.0
    guns = (firepower(ship).peak + len(ship.fit.racks) * 2) / _FIREPOWER_A_POINT
    return min(float(ship.sheet.points), guns) * (0.5 + 0.5 * ship.hull_left() / ship.sheet.hull)


def _fire_at(ship: Ship, enemies: list[Ship]) -> float:
    """The damage that it may expect this turn, if every ship goes straight on."""
    here = Guess(ship, 0, 0)
    damage = 0.0
    for enemy in enemies:
        there = Guess(enemy, 0, 0)
        by_range = firepower(enemy).best[ship.screen()]
        step = int(length(there.x - here.x, there.y - here.y) / STEP)
        if enemy.may_attack() and step < len(by_range):
            damage += by_range[step] * _BEARS
    return damage


def _saves_more(ship: Ship, fire: float, turns_left: int, share: float) -> bool:
    """Whether a share of its points outweighs the damage that it would do and absorb."""
    boxes = ship.boxes_left()
    if fire * _CLOSER * turns_left <= boxes:
        return False
    damage = _strength(ship) * _FIREPOWER_A_POINT * _BEARS * (boxes / (fire * _CLOSER) + 1.0)
    return ship.sheet.points * share > (damage + boxes) * _A_BOX


def _has_room(ship: Ship, friends: list[Ship]) -> bool:
    """Whether its jump, a move and a half from now, should be clear of them (FT-END-2)."""
    x = ship.x + ship.drift_x * ship.velocity * 1.5
    y = ship.y + ship.drift_y * ship.velocity * 1.5
    for other in friends:
        run = other.velocity * 2
        apart = length(other.x + other.drift_x * run - x, other.y + other.drift_y * run - y)
        if other is not ship and apart <= JUMP_CLEARANCE:
            return False
    return True


def _is_lost(view: ThrustView) -> bool:
    balance = 0.0
    for ship in view.ships:
        if ship.on_table() or ship.returns_on > 0:
            strength = _strength(ship) if ship.on_table() else float(ship.sheet.points)
            balance += strength if ship.side == view.side else -strength * _OUTGUNNED
    for group in view.groups:
        if group.side == view.side and group.place <= FLYING and group.fighters > 0:
            return False
    return balance < 0.0 and is_won_on_points(view) and lead(view) < 0


def plan_jumps(view: ThrustView) -> list[int]:
    """The ships to jump out: spent cripples, and in a lost fight every hurt ship.

    A ship is under fire for a turn before it goes, so one that will not last that long fights on.
    """
    table = view.table
    turns_left = table.turns - view.turn
    share = 0.5 if table.options.retreat_at_half else 0.0
    again = table.fights_again[view.side]
    if again:
        share += _NEXT_BATTLE
    if share == 0.0 or turns_left < 2:
        return []
    friends = view.friends()
    hurt = [
        ship for ship in friends if ship.hull_lost > 0 and ship.fit.has(FTL) and not ship.braced
    ]
    lost = len(hurt) > 0 and _is_lost(view)
    enemies = view.enemies()
    jumps: list[int] = []
    for ship in hurt:
        if not ship.in_control() or ship.jumping or importance(table, ship) >= PRIZE:
            continue
        crippled = is_crippled(ship) if again else percent_lost(table, ship) >= 50
        fire = _fire_at(ship, enemies) if crippled or lost else 0.0
        leaves = lost or (crippled and _saves_more(ship, fire, turns_left, share))
        lasts = fire < ship.boxes_left()
        if leaves and lasts and _has_room(ship, friends) and may_coast(view, ship):
            jumps.append(ship.index)
    return jumps
