"""What an energy allocation costs, whether it is legal, and the nearest that is (GAL-NRG-1).

Energy is counted in half points.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.galactica.board import Board
from firecon.galactica.charts import APR, BATTERY, IMPULSE, LIFE_SUPPORT, SHIELDS_UP, TOP_SPEED
from firecon.galactica.designs import DUELLIST, FLIGHT, PHASER, SHIP
from firecon.galactica.orders import Allocate, Allocation, Instruction
from firecon.galactica.secrets import Secrets, capacitor_size
from firecon.galactica.unit import NEVER, Unit, total

MOST_REPAIRS: Final = 2
FIRE_CONTROL: Final = 2
GENERAL: Final = 4
SPECIFIC: Final = 2
REPAIR: Final = 4
TURBO: Final = 8  # a duellist's, for movement alone (GAL-FSD-3)
_RULE: Final = "GAL-NRG-1"


def output(unit: Unit) -> int:
    return 2 * (unit.engines() + unit.boxes[IMPULSE] + unit.boxes[APR])


def stored(unit: Unit, secrets: Secrets) -> int:
    return min(secrets.battery, 2 * unit.boxes[BATTERY])


def capacitor_room(unit: Unit, secrets: Secrets) -> int:
    return max(0, capacitor_size(unit) - secrets.capacitor)


def life_support(unit: Unit) -> int:
    return LIFE_SUPPORT[unit.design.size] if unit.kind == SHIP else 0


def _shield_cost(unit: Unit) -> int:
    return SHIELDS_UP[unit.design.size] if unit.kind == SHIP and unit.shields else 0


def cruising_limit(board: Board, unit: Unit) -> int:
    """The top speed that needs no turbo, energy aside (GAL-MOV-4)."""
    top = unit.design.top_speed
    if unit.kind != FLIGHT:
        top = min(top, unit.speed + max(10, unit.speed))
    elif board.setup.options.crippled_fighters and unit.limping():
        top = 2 * top // 3
    limits = unit.spec.top_speeds
    return min(top, limits[min(board.turn, len(limits)) - 1]) if limits else top


def speed_limit(board: Board, unit: Unit) -> int:
    """The top speed with a turbo if it has one, energy aside (GAL-FTR-2, GAL-FSD-3)."""
    top = cruising_limit(board, unit)
    if unit.turbos == 0 or unit.spec.top_speeds:
        return top
    if unit.kind == DUELLIST:
        return TOP_SPEED
    return min(TOP_SPEED, top + board.setup.values.turbo_speed)


def movement_cost(unit: Unit, speed: int) -> int:
    """The energy for a speed, or NEVER if engines and one point of impulse cannot give it."""
    each = unit.design.move_cost
    if unit.kind != SHIP or speed == 0:
        return speed * each
    engines = 2 * unit.engines()
    cost = speed * each if speed * each <= engines else NEVER
    if unit.boxes[IMPULSE] > 0 and (speed - 1) * each <= engines:
        cost = min(cost, (speed - 1) * each + 2)
    return cost


def _costs(
    unit: Unit, allocation: Allocation
) -> tuple[int, int, int, int, int, int, int, int, int]:
    return (
        life_support(unit),
        FIRE_CONTROL if allocation.fire_control and unit.kind == SHIP else 0,
        _shield_cost(unit) if allocation.shields else 0,
        movement_cost(unit, allocation.speed),
        allocation.capacitor,
        sum(unit.design.guns[gun].energy for gun in allocation.armed),
        allocation.general * GENERAL,
        total(allocation.specific) * SPECIFIC,
        total(allocation.repair) * REPAIR,
    )


def uses(unit: Unit, allocation: Allocation) -> dict[str, int]:
    """The lines of the energy form."""
    names = ["life support", "fire control", "shields", "movement", "capacitor"]
    names.append("pulsars" if unit.kind == SHIP else "turbolasers")
    names += ["general reinforcement", "specific reinforcement", "shield repair"]
    return dict(zip(names, _costs(unit, allocation), strict=True))


def cost(unit: Unit, allocation: Allocation) -> int:
    life, control, shields, move, capacitor, armed, general, specific, repair = _costs(
        unit, allocation
    )
    return life + control + shields + move + capacitor + armed + general + specific + repair


def needs_turbo(board: Board, unit: Unit, allocation: Allocation) -> bool:
    if allocation.speed > cruising_limit(board, unit):
        return True
    return unit.kind == DUELLIST and cost(unit, allocation) > output(unit)


def check_speed(board: Board, unit: Unit, speed: int) -> None:
    limit = speed_limit(board, unit)
    if not 0 <= speed <= limit:
        raise unit.refusal(f"its speed this turn is {limit} at most, not {speed}", "GAL-MOV-4")
    if movement_cost(unit, speed) >= NEVER:
        raise unit.refusal(f"its engines cannot give speed {speed}", _RULE)


def check_allocation(board: Board, unit: Unit, secrets: Secrets, allocation: Allocation) -> None:
    if unit.kind == FLIGHT:
        raise unit.refusal("fighters use no energy; give it a speed", "GAL-FTR-1")
    check_speed(board, unit, allocation.speed)
    guns = unit.design.guns
    for gun in allocation.armed:
        if not 0 <= gun < len(guns) or guns[gun].kind == PHASER or unit.ready[gun] == NEVER:
            raise unit.refusal(f"weapon {gun + 1} is not one that it can arm", _RULE)
        if allocation.armed.count(gun) > 1:
            raise unit.refusal(f"weapon {gun + 1} is armed twice", _RULE)
    room = capacitor_room(unit, secrets)
    if not 0 <= allocation.capacitor <= room:
        raise unit.refusal(f"its capacitor has room for {room / 2:g}", _RULE)
    _check_shields(unit, allocation)
    budget = output(unit) + stored(unit, secrets)
    if unit.kind == DUELLIST and unit.turbos > 0:
        budget += min(TURBO, allocation.speed)
    spent = cost(unit, allocation)
    if spent > budget:
        raise unit.refusal(f"that spends {spent / 2:g} energy, and it has {budget / 2:g}", _RULE)


def _check_shields(unit: Unit, allocation: Allocation) -> None:
    specific, repair = allocation.specific, allocation.repair
    negative = allocation.general < 0 or any(n < 0 for n in specific) or any(n < 0 for n in repair)
    if len(specific) != 6 or len(repair) != 6 or negative:
        raise unit.refusal("that is no energy allocation", _RULE)
    if allocation.general + total(specific) + total(repair) == 0:
        return
    if _shield_cost(unit) == 0:
        raise unit.refusal("it has no shields to reinforce or repair", "GAL-SHD-1")
    if total(repair) > MOST_REPAIRS:
        raise unit.refusal(f"it can repair {MOST_REPAIRS} shield boxes a turn", _RULE)
    for shield in range(6):
        if allocation.specific[shield] and unit.shields[shield] == 0:
            raise unit.refusal(f"shield #{shield + 1} has no boxes left to reinforce", _RULE)
        if allocation.repair[shield] > unit.design.shields[shield] - unit.shields[shield]:
            raise unit.refusal(f"shield #{shield + 1} has not lost that many boxes", _RULE)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Budget:
    def __init__(self, energy: int) -> None:
        self.energy = energy

    def buy(self, wanted: int, each: int) -> int:
        bought = min(wanted, max(0, self.energy) // each) if each else wanted
        self.energy -= bought * each
        return bought


def nearest_legal(
    board: Board, unit: Unit, secrets: Secrets, wish: Allocation, turbo: bool
) -> Allocation:
    """As much of a wish as is legal now, most vital first, with the capacitor refilled.

    Batteries go only as far as shields, fire control, speed and weapons.
    """
    reserve = stored(unit, secrets)
    budget = _Budget(output(unit) + reserve - life_support(unit))
    granted = Allocation(0)
    granted.shields = wish.shields and budget.buy(1, _shield_cost(unit)) == 1
    fire_control = FIRE_CONTROL if unit.kind == SHIP else 0
    granted.fire_control = wish.fire_control and budget.buy(1, fire_control) == 1
    turbo = turbo and unit.turbos > 0
    speed = min(wish.speed, speed_limit(board, unit) if turbo else cruising_limit(board, unit))
    boost = TURBO if turbo else 0
    while speed > 0 and movement_cost(unit, speed) > budget.energy + boost:
        speed -= 1
    granted.speed = speed
    budget.energy -= max(0, movement_cost(unit, speed) - boost)
    if granted.fire_control:
        granted.capacitor = budget.buy(capacitor_room(unit, secrets), 1)
        for gun in wish.armed:
            if unit.ready[gun] != NEVER and budget.buy(1, unit.design.guns[gun].energy):
                granted.armed.append(gun)
    budget.energy -= reserve
    if granted.shields and _shield_cost(unit) > 0:
        for shield in range(6):
            lost = unit.design.shields[shield] - unit.shields[shield]
            granted.repair[shield] = budget.buy(min(wish.repair[shield], lost), REPAIR)
        for shield in range(6):
            if unit.shields[shield] > 0:
                granted.specific[shield] = budget.buy(wish.specific[shield], SPECIFIC)
        granted.general = budget.buy(wish.general, GENERAL)
    return granted


def at_speed(wish: Allocation, speed: int) -> Allocation:
    allocation = Allocation(speed)
    allocation.fire_control = wish.fire_control
    allocation.shields = wish.shields
    allocation.armed = wish.armed
    allocation.general = wish.general
    allocation.specific = wish.specific
    allocation.repair = wish.repair
    return allocation


def wished(secrets: Secrets, order: Instruction | None) -> Allocation:
    if isinstance(order, Allocate):
        return order.allocation
    return secrets.wish if order is None else at_speed(secrets.wish, order.value(0))


def granted(board: Board, unit: Unit, secrets: Secrets, order: Instruction | None) -> Allocation:
    """A unit's allocation. With no instruction it repeats its last, as nearly as it can."""
    if isinstance(order, Allocate):
        return order.allocation
    if unit.kind == FLIGHT:
        steady = min(unit.speed, cruising_limit(board, unit))
        return Allocation(steady if order is None else order.value(0))
    wish = wished(secrets, order)
    turbo = order is not None and needs_turbo(board, unit, wish)
    return nearest_legal(board, unit, secrets, wish, turbo)


def fastest(board: Board, unit: Unit, secrets: Secrets) -> int:
    """The most that `speed` can ask of a unit, repeating the rest of its energy."""
    if unit.kind == FLIGHT:
        return speed_limit(board, unit)
    return nearest_legal(board, unit, secrets, at_speed(secrets.wish, TOP_SPEED), True).speed
