"""How `captain` sets speeds and allocates energy."""

from typing import Final

from firecon.captains.galactica.doctrine import AS_NEEDED, SLOW, TURBO
from firecon.captains.galactica.situation import Situation, nearest
from firecon.core.lists import place_of
from firecon.galactica import energy
from firecon.galactica.charts import C_ENGINE
from firecon.galactica.designs import DUELLIST, FLIGHT, PHASER, PULSAR
from firecon.galactica.orders import Allocate, Allocation, Instruction
from firecon.galactica.setup import NONE
from firecon.galactica.targets import facing_struck
from firecon.galactica.unit import Unit

_TIGHT_TURNS: Final = 11  # the top speed at which a fighter turns every hex (GAL-MOV-3)
_PULSAR_RANGE: Final = 28  # at the turn's start, to come within reach during it
_TURBO_RANGE: Final = 10


def _in_a_chase(plan: Situation, flight: Unit) -> bool:
    enemy = nearest(flight, plan.enemy_fighters)
    if enemy is None:
        return False
    far = not plan.wards and flight.range_to(enemy) > _TURBO_RANGE * 2
    return far or (flight.range_to(enemy) > 3 and enemy.speed >= flight.design.top_speed)


def _flight_speed(plan: Situation, flight: Unit) -> int:
    board = plan.board
    throttle = plan.doctrine.throttle
    searching = plan.errand(flight) is not None and plan.board.setup.rescue is not None
    if throttle == TURBO or searching or (throttle == AS_NEEDED and _in_a_chase(plan, flight)):
        return energy.speed_limit(board, flight)
    cruising = energy.cruising_limit(board, flight)
    return min(cruising, _TIGHT_TURNS) if throttle == SLOW else cruising


def _ship_speed(plan: Situation, ship: Unit, jitter: int) -> int:
    top = energy.cruising_limit(plan.board, ship)
    leaving = plan.exit != NONE and not plan.convoy
    if ship.design.civilian or plan.doctrine.ships_run or plan.running or leaving:
        return top
    if plan.convoy and not plan.menaced():
        ward = nearest(ship, plan.convoy)
        assert ward is not None
        return ward.design.top_speed + min(4, ship.range_to(ward) // 2)
    enemy = nearest(ship, plan.enemy_ships)
    if enemy is None or ship.range_to(enemy) > 16:
        return min(top, plan.doctrine.ship_speed + 4 + jitter)
    # With a place to hold, the energy is better spent on shields.
    held = any(goal.what == "held" for goal in plan.board.setup.goals)
    return max(0, min(top, plan.doctrine.ship_speed // (2 if held else 1) + jitter))


def _ship_energy(plan: Situation, ship: Unit, jitter: int) -> Allocation:
    board = plan.board
    wish = Allocation(_ship_speed(plan, ship, jitter))
    warship = nearest(ship, plan.enemy_ships)
    engaged = warship is not None and ship.range_to(warship) <= _PULSAR_RANGE
    if engaged:
        wish.armed = [n for n, gun in enumerate(ship.design.guns) if gun.kind == PULSAR]
    if ship.shields:
        fallen = place_of(ship.shields, 0)
        if fallen >= 0:
            wish.repair[fallen] = energy.MOST_REPAIRS
        # A ship's fire comes from one side, and fighters' from any.
        if warship is not None and engaged and not plan.doctrine.all_round:
            wish.specific[facing_struck(board, ship, warship)] = 99
        wish.general = 99
    return energy.nearest_legal(board, ship, plan.view.secrets_of(ship), wish, False)


def _duellist_energy(plan: Situation, craft: Unit) -> Allocation:
    """Arm the guns first, and spend the rest on speed."""
    board = plan.board
    guns = [n for n, gun in enumerate(craft.design.guns) if gun.kind != PHASER]
    turbo = craft.turbos > 0 and energy.output(craft) < 2 * craft.design.boxes[C_ENGINE]
    spare = energy.output(craft) - 2 * len(guns) + (energy.TURBO if turbo else 0)
    wish = Allocation(max(0, spare))
    wish.armed = guns
    return energy.nearest_legal(board, craft, plan.view.secrets_of(craft), wish, turbo)


def allocate(plan: Situation, jitter: int) -> list[Instruction]:
    """Every unit's energy. `jitter` varies warships' speeds, so the enemy cannot predict them."""
    orders: list[Instruction] = []
    for unit in plan.friends:
        if unit.kind == FLIGHT:
            orders.append(Instruction(unit.index, "speed", NONE, [_flight_speed(plan, unit)]))
        elif unit.kind == DUELLIST:
            orders.append(Allocate(unit.index, _duellist_energy(plan, unit)))
        elif energy.output(unit) >= energy.life_support(unit):
            orders.append(Allocate(unit.index, _ship_energy(plan, unit, jitter)))
    return orders
