"""When a phased craft can afford to show itself, and where it waits (GAL-QSE-2, GAL-QSE-3)."""

from typing import Final

from mypy_extensions import i64

from firecon.captains.galactica.situation import Situation, nearest
from firecon.galactica.charts import IMPULSES
from firecon.galactica.designs import FLIGHT_REACH, PULSAR, SHIP
from firecon.galactica.hexes import row_of, turns_toward
from firecon.galactica.targets import range_penalty
from firecon.galactica.unit import ON_MAP, UNSEEN, Unit

_EXPOSED: Final = 5  # impulses from now until it is phased again
_FACING: Final = [1.0, 0.9, 0.5, 0.3]  # the chance of a shot, by the turns that it would take
AMBUSHERS_ROAM: Final = 7  # hexes, around the ships that they are after


def _flak(ship: Unit, distance: i64, time: i64) -> float:
    guns, ready = ship.design.guns, ship.ready
    total = 0.0
    for n in range(i64(len(guns))):
        if distance <= guns[n].reach and guns[n].kind != PULSAR and time >= ready[n]:
            total += guns[n].means[distance]
    return total


def return_fire(plan: Situation, unit: Unit) -> float:
    """The damage to expect if it appears about here."""
    board = plan.board
    time = board.now() + _EXPOSED
    damage = 0.0
    for enemy in plan.enemies:
        distance = unit.range_to(enemy)
        if enemy.kind == SHIP:
            damage += _flak(enemy, max(0, distance - 1), time) / 3  # arcs, and GAL-WPN-4
            continue
        distance = max(0, distance - 1 - enemy.speed * _EXPOSED // (2 * IMPULSES))
        if distance <= FLIGHT_REACH and enemy.loaded(time):
            roll = 3 + enemy.spec.handicap + enemy.design.gun_modifier + range_penalty(distance)
            full = board.setup.values.flight_damage(max(1, enemy.fighters), roll)
            turns = turns_toward(enemy.facing, unit.q - enemy.q, unit.r - enemy.r)
            damage += float(full) * _FACING[turns]
    return damage


def dares(plan: Situation, unit: Unit) -> bool:
    """A lone fighter has no second chance, so it waits for guns that are spent or turned away."""
    nerve = plan.doctrine.lone_nerve if unit.fighters == 1 else plan.doctrine.nerve
    return unit.fighters == 0 or 100 * return_fire(plan, unit) <= float(nerve * unit.damage_points)


def hunted(plan: Situation, unit: Unit) -> bool:
    """Whether it is a lone phased fighter, and several more may be waiting for it there."""
    if not (unit.spec.qse and unit.fighters == 1 and plan.wards and plan.doctrine.keep_clear):
        return False
    armed: i64 = 0
    for enemy in plan.board.units:
        about = enemy.side != unit.side and enemy.place in (ON_MAP, UNSEEN)
        if about and enemy.spec.qse and not enemy.out_of_ammunition():
            armed += max(1, enemy.fighters)
    return armed > 1


def refuge(plan: Situation, unit: Unit) -> int:
    """A hex abreast of its ships, and well clear of them."""
    ward = nearest(unit, plan.wards)
    assert ward is not None
    row = row_of(ward.q, ward.r)
    row += (AMBUSHERS_ROAM + 4) * (1 if row_of(unit.q, unit.r) > row else -1)
    return ward.q * 100 + max(1, min(plan.board.setup.map.rows, row))


def searches(plan: Situation, unit: Unit) -> bool:
    """Whether it must seek the enemy in phased space. A side that wins by default can wait."""
    idle = unit.phased and not (plan.enemies or plan.homes())
    return idle and plan.board.setup.defender != unit.side


def meeting_place(plan: Situation) -> int:
    """The middle of the map, so that two sides that search find each other."""
    hex_map = plan.board.setup.map
    return (hex_map.columns + 1) // 2 * 100 + (hex_map.rows + 1) // 2
