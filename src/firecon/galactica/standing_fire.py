"""Firing by a standing order, from what the unit itself can see."""

from typing import Final

from mypy_extensions import i64

from firecon.galactica.board import Board
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.orders import GUNS_SLOT, HELM_SLOT, QSE_SLOT, Instruction
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE
from firecon.galactica.targets import drain, why_no_shot
from firecon.galactica.unit import Unit

_NO_SHOTS: Final[list[Instruction]] = []
_WORTH_A_SHOT: Final = 1.0  # mean damage
_OVERKILL: Final = 2.6  # phaser damage for each point of a flight: it is halved (GAL-WPN-4)


def prey_of(board: Board, secrets: Secrets) -> i64:
    """The enemy that a unit's guns are told to prefer, or else the one it pursues, if in sight."""
    helm = secrets.standing[HELM_SLOT]
    prey = secrets.standing[GUNS_SLOT].target
    if prey == NONE and helm.verb == "pursue":
        prey = helm.target
    return prey if prey != NONE and board.units[prey].in_sight() else NONE


def _loaded_arcs(unit: Unit, now: i64) -> i64:
    arcs: i64 = 0
    for gun, ready in zip(unit.design.guns, unit.ready):  # noqa: B905 (`strict` is slow compiled)
        if now >= ready:
            arcs |= gun.arc
    return arcs


def _ranked(
    board: Board, unit: Unit, secrets: Secrets, among: list[Unit], least_range: i64
) -> list[int] | None:
    """The targets' ranks, prey first and then the nearest. A rank modulo 4096 is the index."""
    order = secrets.standing[GUNS_SLOT]
    ships_within: i64 = order.first
    fighters_within: i64 = ships_within if order.second == NONE else order.second
    if max(ships_within, fighters_within) < least_range or order.verb != "fire within":
        return None
    if not unit.loaded(board.now()):
        return None
    ranked: list[int] | None = None
    arcs: i64 = 0
    for other in among:
        if other.side == unit.side:
            continue
        distance = unit.range_to(other)
        within = ships_within if other.kind == SHIP else fighters_within
        if distance > within or not board.can_touch(unit, other):
            continue
        arcs = arcs or _loaded_arcs(unit, board.now())
        if arcs & board.bearing(unit, other) == 0:
            continue
        prey = prey_of(board, secrets)
        named = other.index in (prey, order.target)
        # A craft that pops in on its prey saves its shot for it.
        popping = prey != NONE and not unit.phased and secrets.standing[QSE_SLOT].verb == "pop in"
        if named or not (popping or order.third == 1):
            if ranked is None:
                ranked = []
            ranked.append((0 if named else distance + 1) * 4096 + other.index)
    if ranked is not None and len(ranked) > 1:
        ranked.sort()
    return ranked


def standing_fire(
    board: Board, unit: Unit, secrets: Secrets, among: list[Unit], least_range: i64 = 0
) -> list[Instruction]:
    """The shots that a unit's standing order gives. No enemy is within `least_range`."""
    ranked = _ranked(board, unit, secrets, among, least_range)
    if ranked is None:
        return _NO_SHOTS
    shots: list[Instruction] = []
    spent: i64 = 0
    used: list[int] = []
    for rank in ranked:
        if len(used) == len(unit.ready):
            break
        target = board.units[rank % 4096]
        distance = unit.range_to(target)
        bearing = board.bearing(unit, target)
        enough = float(target.damage_points) * _OVERKILL if target.kind == FLIGHT else 1e9
        first = len(used)
        for index, gun in enumerate(unit.design.guns):
            if enough <= 0.0 or gun.arc & bearing == 0:
                continue
            if why_no_shot(board, unit, index, target, secrets, spent):
                continue
            mean = _WORTH_A_SHOT if gun.chart is None else gun.chart.means[distance]
            if mean >= _WORTH_A_SHOT and not any(index == taken for taken in used):
                spent += drain(gun)
                enough -= mean
                used.append(index)
        if len(used) > first:
            shots.append(Instruction(unit.index, "fire", target.index, used[first:]))
    return shots
