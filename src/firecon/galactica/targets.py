"""Which weapons can fire at what, and how hard (GAL-WPN, GAL-FTR-3), for referee and players."""

from firecon.galactica.board import Board
from firecon.galactica.designs import FLIGHT, PHASER, PULSAR, SHIP, Gun
from firecon.galactica.hexes import hexsides
from firecon.galactica.secrets import Secrets
from firecon.galactica.unit import Unit


def bears(gun: Gun, target: Unit, distance: int, bearing: int) -> bool:
    if gun.kind == PULSAR and (target.kind != SHIP or distance == 0):  # GAL-WPN-3
        return False
    return distance <= gun.reach and gun.arc & bearing != 0


def powered(unit: Unit, secrets: Secrets, index: int, capacitor: int) -> bool:
    """Whether a weapon has the energy to fire, with this much left in the capacitor."""
    if unit.kind == FLIGHT:
        return True
    if secrets.adrift or not secrets.allocation.fire_control:
        return False
    gun = unit.design.guns[index]
    return capacitor >= gun.energy if gun.kind == PHASER else index in secrets.allocation.armed


def has_shot(board: Board, unit: Unit, ships_within: int, fighters_within: int) -> bool:
    """By the public facts: it may yet lack the energy."""
    now = board.now()
    for other in board.units:
        if other.side == unit.side or not board.can_touch(unit, other):
            continue
        distance = unit.range_to(other)
        if distance <= (ships_within if other.kind == SHIP else fighters_within):
            bearing = board.bearing(unit, other)
            for index, gun in enumerate(unit.design.guns):
                if unit.ready[index] <= now and bears(gun, other, distance, bearing):
                    return True
    return False


def _dogfight_rating(board: Board, flight: Unit) -> int:
    crippled = board.setup.options.crippled_fighters and flight.limping()
    return 0 if crippled else flight.design.dogfight


def modifiers(board: Board, unit: Unit, target: Unit) -> dict[str, int]:
    """What is added to a unit's dice, by reason. A plus is a penalty."""
    found: dict[str, int] = {}
    if unit.kind == FLIGHT:
        distance = unit.range_to(target)
        if unit.design.gun_modifier:
            found["guns"] = unit.design.gun_modifier
        if distance >= 2:
            found["range"] = distance - 1
        elif target.kind == FLIGHT and _dogfight_rating(board, target) < _dogfight_rating(
            board, unit
        ):
            found["dogfight"] = -1
        if board.setup.options.crippled_fighters and unit.limping():
            found["crippled"] = 2
    if unit.spec.handicap:
        found["Cylon"] = unit.spec.handicap
    return found


def damage_for(board: Board, unit: Unit, gun: Gun, distance: int, roll: int) -> int:
    """Read a modified die on the weapon's table."""
    if gun.chart is not None:
        return gun.chart.damage(distance, roll)
    return board.setup.values.flight_damage(unit.fighters, roll)


def is_halved(unit: Unit, target: Unit) -> bool:
    return unit.kind == SHIP and target.kind == FLIGHT  # GAL-WPN-4


def damage_dealt(total: int, halved: bool) -> int:
    """Of all one unit's dice at one target. A half is rounded up, once (GAL-WPN-4)."""
    return (total + 1) // 2 if halved else total


def facing_struck(board: Board, ship: Unit, firer: Unit) -> int:
    """The shield toward a firer: at a corner the stronger, then the lower number (GAL-MAP-3)."""
    dq, dr = board.offset(ship, firer)
    one, other = hexsides(ship.facing, dq, dr)
    if ship.shields and ship.shields[one] != ship.shields[other]:
        return one if ship.shields[one] > ship.shields[other] else other
    return min(one, other)
