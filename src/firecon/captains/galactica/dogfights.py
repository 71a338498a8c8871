"""How `captain`'s fighters break off, flank and head off other fighters."""

from typing import Final

from firecon.captains.galactica.prey import sighted
from firecon.captains.galactica.situation import (
    DANGER,
    RUN_IN,
    STAND_OFF,
    Situation,
    nearest,
)
from firecon.galactica.charts import DELAY
from firecon.galactica.designs import FLIGHT_REACH, SHIP
from firecon.galactica.hexes import hex_number, hexsides, row_of, step_q, step_r, turns_toward
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ON_MAP, Unit

_TURN_ABOUT: Final = 3  # impulses


def _slow(unit: Unit, enemy: Unit) -> bool:
    return 2 * enemy.speed < unit.speed


def threat_to(plan: Situation, unit: Unit) -> Unit | None:
    """The enemy that a fighter should avoid while it reloads, if any (GAL-WPN-1)."""
    wait = -1 if plan.running else plan.doctrine.break_off
    now = plan.board.now()
    if unit.phased and unit.fighters == 1:
        return nearest(unit, [enemy for enemy in sighted(plan, unit) if enemy.fighters > 1])
    if unit.place != ON_MAP or unit.phased or (wait >= 0 and unit.loaded(now + 1)):
        return None
    enemy = nearest(unit, plan.enemies)
    if enemy is None or unit.range_to(enemy) > DANGER:
        return None
    if wait == 0 and enemy.kind != SHIP and plan.doctrine.flank > 0 and _slow(unit, enemy):
        wait = RUN_IN  # circling it would only cross its sights
    faster = enemy.kind != SHIP and unit.speed > enemy.speed and not plan.wards
    coming = turns_toward(enemy.facing, unit.q - enemy.q, unit.r - enemy.r) <= 2
    if wait == 0 and faster and coming and plan.doctrine.hit_and_run:
        wait = _TURN_ABOUT
    return enemy if wait < 0 or (wait > 0 and not unit.loaded(now + wait)) else None


def _flanks(plan: Situation, unit: Unit, enemy: Unit) -> bool:
    flank = plan.doctrine.flank
    return flank == 2 or (flank == 1 and (_slow(unit, enemy) or plan.outnumbered()))


def _flank(plan: Situation, unit: Unit, prey: Unit) -> int:
    """A hex on the quarter of a fighter that faces this one with a gun ready, or NONE."""
    if unit.range_to(prey) <= 1 or not _flanks(plan, unit, prey):
        return NONE
    side = hexsides(prey.facing, unit.q - prey.q, unit.r - prey.r)[0]
    if 2 <= side <= 4 or not prey.loaded(plan.board.now() + DELAY):
        return NONE
    way = (prey.facing + (4 if side == 5 else 2)) % 6
    q = prey.q + step_q(way) * STAND_OFF
    r = prey.r + step_r(way) * STAND_OFF
    return hex_number(q, r) if plan.board.setup.map.holds(q, r) else NONE


def detour_to(plan: Situation, unit: Unit, prey: Unit) -> int:
    """A hex to make for that heads a faster fighter off or takes it in the flank, or NONE."""
    if prey.kind == SHIP or unit.place != ON_MAP:
        return NONE
    lead = plan.doctrine.cut_off
    outrun = lead > 0 and prey.speed > unit.speed and unit.range_to(prey) > FLIGHT_REACH
    if not outrun or turns_toward(prey.facing, unit.q - prey.q, unit.r - prey.r) < 2:
        return _flank(plan, unit, prey)
    hex_map = plan.board.setup.map
    q = prey.q + step_q(prey.facing) * lead
    row = row_of(q, prey.r + step_r(prey.facing) * lead)
    return max(1, min(hex_map.columns, q)) * 100 + max(1, min(hex_map.rows, row))
