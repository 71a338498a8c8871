"""The standing orders that `captain` gives a ship."""

from typing import Final

from mypy_extensions import i64

from firecon.captains.galactica.prey import Targets
from firecon.captains.galactica.situation import (
    DANGER,
    OUT_OF_REACH,
    Situation,
    is_among,
    nearest,
)
from firecon.captains.galactica.standing_orders import StandingOrders
from firecon.galactica.hexes import hex_range, step_q, step_r
from firecon.galactica.scoring import interior_built, interior_left
from firecon.galactica.setup import NONE
from firecon.galactica.unit import Unit

_HOLDING_RANGE: Final = 3  # hexes; any nearer, and it would overshoot the area that it holds
_AHEAD: Final = 16  # courses are followed for one part in so many of a turn


def _converging(ship: Unit, enemy: Unit) -> bool:
    """Whether they are nearing each other, on their present courses."""
    dq = step_q(enemy.facing) * enemy.speed - step_q(ship.facing) * ship.speed
    dr = step_r(enemy.facing) * enemy.speed - step_r(ship.facing) * ship.speed
    later = hex_range(_AHEAD * (enemy.q - ship.q) + dq, _AHEAD * (enemy.r - ship.r) + dr)
    return later < _AHEAD * ship.range_to(enemy)


def _worth_saving(plan: Situation, ship: Unit) -> bool:
    """Whether a ship with a third of its boxes gone should leave for the next battle."""
    if not plan.board.setup.fights_again[ship.side] or ship.boxes is ship.design.boxes:
        return False
    battered = interior_left(ship) * 3 <= interior_built(ship) * 2
    return battered and ship.engines() > 0 and not is_among(ship, plan.wards)


def _nearest_edge(plan: Situation, ship: Unit) -> int:
    hexes = [plan.board.setup.map.to_edge(ship.q, ship.r, edge) for edge in range(4)]
    return hexes.index(min(hexes))


def order_ship(orders: StandingOrders, targets: Targets, ship: Unit) -> None:
    plan = orders.plan
    doctrine = plan.doctrine
    secrets = plan.view.secrets_of(ship)
    helm = secrets.helm_order
    enemy = targets.for_ship(ship)
    errand = plan.errand(ship)
    # An area can wait while a warship has to be faced.
    engaged = enemy is not None and not enemy.design.civilian and ship.range_to(enemy) <= DANGER
    if errand is not None and not (engaged and errand.what == "held"):
        orders.errand(helm, ship, errand)
    elif plan.exit != NONE and (ship.design.civilian or not plan.convoy or doctrine.ships_run):
        orders.leave(helm, ship)
    elif _worth_saving(plan, ship):
        edge = plan.exit if plan.exit != NONE else _nearest_edge(plan, ship)
        orders.give(helm, "leave by", NONE, edge)
    elif doctrine.ships_run or plan.running:
        orders.steer(helm, "avoid", nearest(ship, plan.enemy_ships or plan.enemies))
    elif plan.convoy and not plan.menaced():
        sallies = doctrine.sally and not is_among(ship, plan.wards)
        raider = nearest(ship, plan.enemy_fighters) if sallies else None
        orders.steer(helm, "escort" if raider is None else "pursue", raider or plan.convoy[0])
    elif enemy is not None:
        keep = doctrine.ship_range if errand is None else max(doctrine.ship_range, _HOLDING_RANGE)
        orders.give(helm, "pursue", enemy.index, keep)
    else:
        verb = "avoid" if is_among(ship, plan.wards) else "pursue"
        orders.steer(helm, verb, nearest(ship, plan.enemy_fighters))
    reach = doctrine.ship_reach
    if enemy is not None and _converging(ship, enemy):
        reach = min(reach, doctrine.hold_fire)  # each gun has one shot a turn (GAL-WPN-1)
    diving = plan.board.setup.squads[1 - ship.side] > 0 and not plan.convoy
    duelling = enemy is not None and ship.range_to(enemy) <= OUT_OF_REACH
    saving = doctrine.save_guns and not ship.design.civilian and (diving or duelling)
    flak = 0 if saving else doctrine.flak_reach
    if plan.closing:
        reach, flak = 22, 5
    target: i64 = NONE
    if enemy is not None:
        target = enemy.index
    orders.give(secrets.guns_order, "fire within", target, reach, flak)
