"""The standing orders that `captain` gives a flight or a duellist."""

from mypy_extensions import i64

from firecon.captains.galactica.dives import harried, too_hot
from firecon.captains.galactica.doctrine import ALWAYS
from firecon.captains.galactica.dogfights import detour_to, threat_to
from firecon.captains.galactica.pop_ins import dares, hunted, meeting_place, refuge, searches
from firecon.captains.galactica.prey import Targets
from firecon.captains.galactica.rescues import dares_search, next_place
from firecon.captains.galactica.situation import (
    DANGER,
    OUT_OF_REACH,
    RUN_IN,
    STAND_OFF,
    Situation,
    nearest,
)
from firecon.captains.galactica.standing_orders import StandingOrders
from firecon.galactica.charts import IMPULSES
from firecon.galactica.designs import DUELLIST, FLIGHT, FLIGHT_REACH, SHIP
from firecon.galactica.orders import (
    Instruction,
)
from firecon.galactica.rescue import range_to_hex
from firecon.galactica.returning import hindrance, nearest_home
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD, Unit


def _may_rearm(plan: Situation, flight: Unit) -> bool:
    """Not if it would never fly again, or if Squads could catch it in the bay (GAL-BAY-3)."""
    board = plan.board
    clear = plan.doctrine.rearm
    if not board.setup.options.ammunition or clear == ALWAYS or board.turn == board.setup.turns:
        return False
    if not flight.out_of_ammunition():
        return True
    home = nearest_home(board, flight)
    if home is None or hindrance(board, flight, home):
        return False
    diving = board.setup.squads[1 - flight.side] > 0
    near = any(e.design.death_squads and e.range_to(home) < clear for e in plan.enemy_fighters)
    return not (diving and near)


def _bay(plan: Situation, flight: Unit, origin: Unit, carrier: Unit | None) -> str:
    """Squads wait aboard until the run in to their `carrier` is short, and do not turn back."""
    if flight.place == ABOARD:
        within = plan.doctrine.launch if carrier is None else plan.doctrine.dive_launch
        enemy = carrier or nearest(origin, plan.enemies)
        if within != ALWAYS and enemy is not None and origin.range_to(enemy) > within:
            return "stay aboard"
    rearming = carrier is None and plan.errand(flight) is None and _may_rearm(plan, flight)
    return "launch and rearm" if rearming else "launch when ready"


def _generator(orders: StandingOrders, unit: Unit) -> str:
    plan = orders.plan
    errand = plan.errand(unit)
    if errand is not None and errand.region is not None:
        due = plan.board.impulse > IMPULSES - RUN_IN  # a phased craft is in no area
        return "stay normal" if due else "pop in"
    if errand is not None and errand.what == "rescued":
        if plan.board.rescuer != NONE:
            return "stay phased"
        there = range_to_hex(unit, next_place(plan, unit)) <= STAND_OFF
        return "pop in" if there and dares_search(plan, unit) else "stay phased"
    if unit.out_of_ammunition():
        return "pop in"  # to land
    lurking = plan.doctrine.lurk == 1 or plan.running or orders.post(unit) != NONE
    return "stay phased" if lurking or not dares(plan, unit) else "pop in"


def _guns(
    orders: StandingOrders, old: Instruction, unit: Unit, prey: Unit | None, reach: i64
) -> None:
    """A shot that the turn's end would waste is worth any range, unless shots are counted."""
    plan = orders.plan
    setup = plan.board.setup
    counted = setup.options.ammunition and plan.board.turn < setup.turns
    ships = fighters = reach
    only: i64 = NONE
    if (plan.closing and not counted) or orders.post(unit) != NONE:
        ships = fighters = FLIGHT_REACH
    elif prey is not None and (plan.doctrine.choosy or counted):
        last = unit.attacks + 1 >= setup.values.ammunition and plan.prize(prey) > 0
        if plan.doctrine.choosy or prey.kind != SHIP or last:
            only = 1
        elif unit.range_to(prey) > FLIGHT_REACH:
            ships = 0  # it answers fighters on the way, but no other ship
    target: i64 = NONE
    if prey is not None:
        target = prey.index
    orders.give(old, "fire within", target, ships, fighters, only)


def order_fighter(orders: StandingOrders, targets: Targets, unit: Unit) -> None:
    plan = orders.plan
    doctrine = plan.doctrine
    secrets = plan.view.secrets_of(unit)
    helm = secrets.helm_order
    origin = plan.board.units[unit.carrier] if unit.place == ABOARD else unit
    reach = doctrine.reach + int(unit.kind == DUELLIST)
    if unit.spec.qse:
        reach = doctrine.phased_reach
        orders.give(secrets.qse_order, _generator(orders, unit))
    carrier: Unit | None = None
    if secrets.squads:
        carriers = targets.carriers()
        prizes = [ship for ship in carriers if plan.prize(ship) > 0]
        carrier = nearest(origin, prizes or carriers)
    if unit.kind == FLIGHT and (unit.place == ABOARD or plan.board.setup.options.ammunition):
        orders.give(secrets.bay_order, _bay(plan, unit, origin, carrier))
    threat: Unit | None = None
    if carrier is not None:
        orders.give(secrets.dive_order, "dive on", carrier.index)
        prey: Unit | None = carrier
    elif plan.raided and unit.design.death_squads and doctrine.decoys:
        prey = nearest(origin, plan.raided)  # to draw the guns from the Squads
    else:
        prey = targets.for_fighter(unit, origin)
        threat = threat_to(plan, unit)
    detour = NONE if prey is None else detour_to(plan, unit, prey)
    waiting = plan.next_wave <= plan.board.turn + doctrine.gather and not harried(plan, unit)
    far = prey is None or unit.range_to(prey) > DANGER
    errand = plan.errand(unit)
    if errand is not None:
        orders.errand(helm, unit, errand)
    elif threat is not None:
        orders.steer(helm, "avoid", threat)
    elif orders.post(unit) != NONE and far:
        orders.give(helm, "go to", NONE, orders.post(unit))
    elif waiting and prey is not None:
        orders.give(helm, "pursue", prey.index, OUT_OF_REACH)
    elif carrier is not None and too_hot(plan, unit, carrier):
        orders.give(helm, "pursue", carrier.index, STAND_OFF)
    elif detour != NONE:
        orders.give(helm, "go to", NONE, detour)
    elif prey is not None:
        orders.steer(helm, "pursue", prey)
    elif hunted(plan, unit):
        orders.give(helm, "go to", NONE, refuge(plan, unit))
    elif searches(plan, unit):
        orders.give(helm, "go to", NONE, meeting_place(plan))
    else:
        orders.steer(helm, "escort", nearest(origin, plan.homes()))
    _guns(orders, secrets.guns_order, unit, prey, reach)
