"""Firing by a standing order, from what the unit itself can see."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from firecon.galactica.board import Board
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.orders import Instruction
from firecon.galactica.roster import Extent
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE
from firecon.galactica.targets import drain, powered, reaches
from firecon.galactica.unit import Unit

_NO_SHOTS: Final[list[Instruction]] = []
_WORTH_A_SHOT: Final = 1.0  # mean damage
_OVERKILL: Final = 2.6  # phaser damage for each point of a flight: it is halved (GAL-WPN-4)


def prey_of(board: Board, secrets: Secrets) -> i64:
    """The enemy that a unit's guns are told to prefer, or else the one it pursues, if in sight."""
    helm = secrets.helm_order
    prey = secrets.guns_order.target
    if prey == NONE and helm.verb == "pursue":
        prey = helm.target
    return prey if prey != NONE and board.units[prey].in_sight() else NONE


def _able_guns(unit: Unit, secrets: Secrets, now: i64) -> tuple[vec[i64], i64]:
    """The weapons that are loaded and have the energy for a first shot, and all their arcs."""
    guns = unit.design.guns
    able = vec[i64](capacity=len(guns))
    arcs: i64 = 0
    for index in range(i64(len(guns))):
        if now >= unit.ready[index] and powered(unit, guns[index], index, secrets, 0):
            able = append(able, index)
            arcs |= guns[index].arc
    return able, arcs


def _within(order: Instruction) -> tuple[i64, i64]:
    """The ranges at which a standing order fires at ships, and at fighters."""
    return order.first, order.first if order.second == NONE else order.second


def in_reach(unit: Unit, secrets: Secrets, ships: Extent, fighters: Extent) -> bool:
    """Whether a unit's standing order could fire at an enemy in one of these extents."""
    ships_within, fighters_within = _within(secrets.guns_order)
    return ships.least_range(unit) <= ships_within or fighters.least_range(unit) <= fighters_within


def _in_range(board: Board, unit: Unit, order: Instruction, among: vec[Unit]) -> vec[i64]:
    """The indexes of the enemies that a unit can touch, within its order's ranges."""
    ships_within, fighters_within = _within(order)
    found = vec[i64]()
    for other in among:
        within = ships_within if other.kind == SHIP else fighters_within
        if unit.range_to(other) <= within and board.can_touch(unit, other):
            found = append(found if len(found) > 0 else vec[i64](capacity=len(among)), other.index)
    return found


def _ranked(board: Board, unit: Unit, secrets: Secrets, near: vec[i64], arcs: i64) -> list[int]:
    """The targets' ranks, prey first and then the nearest. A rank's low 12 bits are the index."""
    order = secrets.guns_order
    prey = prey_of(board, secrets)
    # A craft that pops in on its prey saves its shot for it.
    popping = prey != NONE and not unit.phased and secrets.qse_order.verb == "pop in"
    ranked: list[int] = []
    for index in near:
        named = index in (prey, order.target)
        if named or not (popping or order.third == 1):
            other = board.units[index]
            if arcs & board.bearing(unit, other):
                ranked.append(index if named else unit.range_to(other) + 1 << 12 | index)
    if len(ranked) > 1:
        ranked.sort()
    return ranked


def standing_fire(
    board: Board, unit: Unit, secrets: Secrets, among: list[Unit]
) -> list[Instruction]:
    """The shots that a unit's standing order gives at the enemies among some units."""
    enemies = vec[Unit]([other for other in among if other.side != unit.side])
    return standing_shots(board, unit, secrets, enemies)


def standing_shots(
    board: Board, unit: Unit, secrets: Secrets, enemies: vec[Unit]
) -> list[Instruction]:
    now = board.now()
    if not unit.loaded(now) or secrets.guns_order.verb != "fire within":
        return _NO_SHOTS
    near = _in_range(board, unit, secrets.guns_order, enemies)
    if len(near) == 0:
        return _NO_SHOTS
    able, arcs = _able_guns(unit, secrets, now)
    if arcs == 0:
        return _NO_SHOTS
    shots = _NO_SHOTS
    spent: i64 = 0
    for rank in _ranked(board, unit, secrets, near, arcs):
        target = board.units[rank & 4095]
        distance = unit.range_to(target)
        bearing = board.bearing(unit, target)
        enough = float(target.damage_points) * _OVERKILL if target.kind == FLIGHT else 1e9
        fired: list[int] | None = None
        for place in range(len(able)):
            index = able[place]
            if index == NONE or unit.design.guns[index].arc & bearing == 0:
                continue
            gun = unit.design.guns[index]
            if enough <= 0.0 or not reaches(gun, target, distance):
                continue
            mean = _WORTH_A_SHOT if gun.chart is None else gun.means[distance]
            if mean >= _WORTH_A_SHOT and powered(unit, gun, index, secrets, spent):
                spent += drain(gun)
                enough -= mean
                able[place] = NONE
                if fired is None:
                    fired = []
                fired.append(index)
        if fired is not None:
            shot = Instruction(unit.index, "fire", target.index, fired)
            if shots:
                shots.append(shot)
            else:
                shots = [shot]
    return shots
