"""Firing by a standing order, from what the unit itself can see."""

from typing import Final

from firecon.galactica.board import Board
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.orders import GUNS_SLOT, Instruction
from firecon.galactica.secrets import Secrets
from firecon.galactica.targets import drain, no_shot
from firecon.galactica.unit import Unit

_WORTH_A_SHOT: Final = 1.0  # mean damage
_OVERKILL: Final = 2.6  # phaser damage for each point of a flight: it is halved (GAL-WPN-4)


def _ranked(board: Board, unit: Unit, order: Instruction, among: list[Unit]) -> list[int]:
    """The named target first, then the nearest. Each one's index is its rank modulo 4096."""
    ships_within = order.value(0)
    fighters_within = order.value(1, ships_within)
    only = order.value(2) == 1
    ranked: list[int] = []
    for other in among:
        named = other.index == order.target
        if other.side != unit.side and (named or not only) and board.can_touch(unit, other):
            distance = unit.range_to(other)
            if distance <= (ships_within if other.kind == SHIP else fighters_within):
                ranked.append((0 if named else distance + 1) * 4096 + other.index)
    if len(ranked) > 1:
        ranked.sort()
    return ranked


def standing_fire(
    board: Board, unit: Unit, secrets: Secrets, among: list[Unit]
) -> list[Instruction]:
    order = secrets.standing[GUNS_SLOT]
    shots: list[Instruction] = []
    if order.verb != "fire within" or not unit.loaded(board.now()):
        return shots
    spent = 0
    used: list[int] = []
    for rank in _ranked(board, unit, order, among):
        target = board.units[rank % 4096]
        distance = unit.range_to(target)
        enough = target.damage_points * _OVERKILL if target.kind == FLIGHT else 1e9
        guns: list[int] = []
        for index, gun in enumerate(unit.design.guns):
            if enough <= 0.0 or no_shot(board, unit, index, target, secrets, spent):
                continue
            mean = _WORTH_A_SHOT if gun.chart is None else gun.chart.means[distance]
            if mean >= _WORTH_A_SHOT and index not in used:
                spent += drain(gun)
                enough -= mean
                guns.append(index)
                used.append(index)
        if guns:
            shots.append(Instruction(unit.index, "fire", target.index, guns))
    return shots
