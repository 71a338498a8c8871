"""Fire from the range, the arc and the shield that the players read off the map."""

from typing import Final

from firecon.galactica import gunnery
from firecon.galactica.board import Board
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import bearing, step_q, step_r
from firecon.galactica.orders import Instruction
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.targets import damage_for, drain, modifiers_at, powered, reaches


class Shot:
    """A declared shot. `arc` is the clock hour at which the firer sees its target."""

    def __init__(
        self, unit: int, target: int, distance: int, arc: int, shield: int, guns: list[int]
    ) -> None:
        self.unit: Final = unit
        self.target: Final = target
        self.distance: Final = distance
        self.arc: Final = arc
        self.shield: Final = shield
        self.guns = guns

    def save(self) -> list[int]:
        return [self.unit, self.target, self.distance, self.arc, self.shield, *self.guns]


def load_shot(row: list[int]) -> Shot:
    return Shot(row[0], row[1], row[2], row[3], row[4], row[5:])


def sectors(hour: int) -> int:
    """The sectors at a clock hour from 0 ahead. An even hour is the row between two."""
    one, other = hour // 2, (hour + 1) // 2 % 6
    return bearing(0, step_q(one) + step_q(other), step_r(one) + step_r(other))


def able(board: Board, secrets: Secrets, shot: Shot, earlier: list[Shot]) -> list[int]:
    """Those of a shot's weapons that can fire, as well as those of the `earlier` shots."""
    unit, target = board.units[shot.unit], board.units[shot.target]
    if unit.side == target.side or not board.can_touch(unit, target):
        return []
    used = [gun for other in earlier if other.unit == shot.unit for gun in other.guns]
    spent = sum(drain(unit.design.guns[gun]) for gun in used)
    found: list[int] = []
    for index, gun in enumerate(unit.design.guns):
        idle = index in shot.guns and index not in used and unit.ready[index] <= board.now()
        bears = reaches(gun, target, shot.distance) and gun.arc & sectors(shot.arc) != 0
        if idle and bears and powered(unit, gun, index, secrets, spent):
            found.append(index)
            spent += drain(gun)
    return found


def mean_damage(board: Board, shot: Shot, gun: int) -> float:
    """One weapon's mean damage, before any halving."""
    unit, target = board.units[shot.unit], board.units[shot.target]
    modifier = sum(modifiers_at(board, unit, target, shot.distance).values())
    weapon = unit.design.guns[gun]
    return (
        sum(damage_for(board, unit, weapon, shot.distance, d + modifier) for d in range(1, 7)) / 6
    )


def resolve(state: State, shots: list[Shot]) -> None:
    """Fire the shots in unit order, less any weapon that can no longer take its shot."""
    strikes: list[gunnery.Strike] = []
    for index in sorted({shot.unit for shot in shots}):
        own: list[Shot] = []
        for shot in shots:
            if shot.unit == index:
                shot.guns = able(state.board, state.secrets[index], shot, own)
                if shot.guns:
                    own.append(shot)
        if not own:
            continue
        gunnery.expend(state, index, [Instruction(index, "fire", s.target, s.guns) for s in own])
        unit = state.units[index]
        for shot in own:
            target = state.units[shot.target]
            shield = shot.shield if target.kind == SHIP else NONE
            damage = gunnery.roll(state, unit, target, shot.guns, shot.distance, shield)
            strikes.append(gunnery.Strike(shot.target, damage, shield, sectors(2 * shot.shield)))
        gunnery.log_ammunition(state, unit)
    gunnery.land(state, strikes)
