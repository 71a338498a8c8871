"""Which weapons can fire at what, and how hard (GAL-WPN, GAL-FTR-3), for referee and players."""

from typing import Final

from mypy_extensions import i64

from firecon.core.lists import listed
from firecon.galactica.board import Board
from firecon.galactica.designs import FLIGHT, PHASER, PULSAR, SHIP, Gun
from firecon.galactica.hexes import hexsides
from firecon.galactica.secrets import Secrets
from firecon.galactica.unit import Unit

RELOADING: Final = "cannot fire again yet"
NO_ENERGY: Final = "has no energy to fire"
NO_BEARING: Final = "has no shot"


def why_no_shot(
    board: Board, unit: Unit, index: i64, target: Unit, secrets: Secrets | None, spent: i64
) -> str:
    """Why a weapon cannot fire at an enemy that the unit can touch; empty if it can.

    Its other shots take `spent` from the capacitor. With no `secrets`, energy is not counted.
    """
    if unit.ready[index] > board.now():
        return RELOADING
    gun = unit.design.guns[index]
    if not reaches(gun, target, unit.range_to(target)):
        return NO_BEARING
    if gun.arc & board.bearing(unit, target) == 0:
        return NO_BEARING
    return "" if secrets is None or powered(unit, gun, index, secrets, spent) else NO_ENERGY


def reaches(gun: Gun, target: Unit, distance: i64) -> bool:
    if gun.kind == PULSAR and (target.kind != SHIP or distance == 0):  # GAL-WPN-3
        return False
    return distance <= gun.reach


def powered(unit: Unit, gun: Gun, index: i64, secrets: Secrets, spent: i64) -> bool:
    if unit.kind == FLIGHT:
        return True
    if secrets.adrift or not secrets.allocation.fire_control:
        return False
    if gun.kind == PHASER:
        return secrets.capacitor - spent >= gun.energy
    return listed(secrets.allocation.armed, index)


def drain(gun: Gun) -> i64:
    """What a shot takes from the capacitor."""
    return gun.energy if gun.kind == PHASER else 0


def has_shot(board: Board, unit: Unit, ships_within: i64, fighters_within: i64) -> bool:
    """Whether a unit has a shot by the public facts. It may still lack the energy."""
    for other in board.units:
        if other.side == unit.side or not board.can_touch(unit, other):
            continue
        if unit.range_to(other) <= (ships_within if other.kind == SHIP else fighters_within):
            for index in range(len(unit.ready)):
                if not why_no_shot(board, unit, index, other, None, 0):
                    return True
    return False


def _rating(board: Board, flight: Unit) -> int:
    crippled = board.setup.options.crippled_fighters and flight.limping()
    return 0 if crippled else flight.design.dogfight


def range_penalty(distance: i64) -> i64:
    """What the range adds to a flight's die (GAL-FTR-3)."""
    return max(0, distance - 1)


def modifiers(board: Board, unit: Unit, target: Unit) -> dict[str, int]:
    return modifiers_at(board, unit, target, unit.range_to(target))


def modifiers_at(board: Board, unit: Unit, target: Unit, distance: i64) -> dict[str, int]:
    """What is added to a unit's dice, by reason. A plus is a penalty."""
    found: dict[str, int] = {}
    if unit.kind == FLIGHT:
        penalty = range_penalty(distance)
        if unit.design.gun_modifier:
            found["guns"] = unit.design.gun_modifier
        if penalty:
            found["range"] = penalty
        elif target.kind == FLIGHT and _rating(board, target) < _rating(board, unit):
            found["dogfight"] = -1
        if board.setup.options.crippled_fighters and unit.limping():
            found["crippled"] = 2
    if unit.spec.handicap:
        found["Cylon"] = unit.spec.handicap
    return found


def damage_for(board: Board, unit: Unit, gun: Gun, distance: i64, roll: i64) -> i64:
    """Read a modified die on the weapon's table."""
    if gun.chart is not None:
        return gun.chart.damage(distance, roll)
    return board.setup.values.flight_damage(unit.fighters, roll)


def is_halved(unit: Unit, target: Unit) -> bool:
    return unit.kind == SHIP and target.kind == FLIGHT  # GAL-WPN-4


def damage_dealt(total: i64, halved: bool) -> int:
    """One unit's total at one target, halved once and rounded up if need be (GAL-WPN-4)."""
    return (total + 1) // 2 if halved else total


def facing_struck(board: Board, ship: Unit, firer: Unit) -> i64:
    """The shield toward a firer: at a corner the stronger, then the lower number (GAL-MAP-3)."""
    dq, dr = board.offset(ship, firer)
    one, other = hexsides(ship.facing, dq, dr)
    if ship.shields and ship.shields[one] != ship.shields[other]:
        return one if ship.shields[one] > ship.shields[other] else other
    return min(one, other)
