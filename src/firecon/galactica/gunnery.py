"""Segment 6D: all shots are rolled, and then the damage lands (GAL-SEQ-1)."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.galactica.cards import index_or_none
from firecon.galactica.charts import DELAY, IMPULSES
from firecon.galactica.damage import hit_duellist, hit_ship
from firecon.galactica.designs import DUELLIST, FLIGHT, SHIP
from firecon.galactica.events import GunRoll
from firecon.galactica.flights import hit_flight
from firecon.galactica.orders import Given, Instruction, is_given
from firecon.galactica.setup import NONE
from firecon.galactica.standing_fire import in_reach, standing_shots
from firecon.galactica.state import State
from firecon.galactica.targets import (
    NO_BEARING,
    NO_ENERGY,
    RELOADING,
    damage_dealt,
    damage_for,
    drain,
    facing_struck,
    is_halved,
    modifiers_at,
    why_no_shot,
)
from firecon.galactica.unit import AFTER_REFIT, NEVER, ON_MAP, Unit
from firecon.galactica.view import GalacticaView

_RULES: Final = ["GAL-WPN-2", "GAL-FTR-3", "GAL-FSD-3"]  # by the firer's kind


def guns_named(unit: Unit, shot: Instruction) -> list[int]:
    """The weapons that a shot fires. A flight need not name its only one."""
    return [0] if unit.kind == FLIGHT and not shot.values else shot.values


def check_fire(view: GalacticaView, unit: Unit, shots: list[Instruction]) -> None:
    board = view.board
    secrets = view.secrets_of(unit)
    spent = 0
    used: list[int] = []
    if unit.out_of_ammunition():
        raise unit.refusal("it is out of ammunition until it refits aboard", "GAL-FTR-7")
    for shot in shots:
        target = board.units[shot.target]
        if target.side == unit.side:
            raise unit.refusal(f"{target.title()} is a friend", "GAL-WPN-1")
        if not board.can_touch(unit, target):
            reason = f"{target.title()} is not on the map in the same space"
            raise unit.refusal(reason, "GAL-QSE-3")
        if not guns_named(unit, shot):
            raise unit.refusal("name the weapons that fire", "GAL-WPN-1")
        for index in guns_named(unit, shot):
            if not 0 <= index < len(unit.ready) or unit.ready[index] == NEVER:
                raise unit.refusal(f"it has no weapon {index + 1}", "GAL-WPN-1")
            gun = unit.design.guns[index]
            again = RELOADING if index in used else ""
            reason = again or why_no_shot(board, unit, index, target, secrets, spent)
            if reason == NO_BEARING:
                reason += f" at {target.title()} at range {unit.range_to(target)}"
                reason += f"; its arc is {gun.arc_name}"
            if reason:
                name = "it" if unit.kind == FLIGHT else f"its {gun.name} (weapon {index + 1})"
                rule = "GAL-NRG-1" if reason == NO_ENERGY else "GAL-WPN-1"
                raise unit.refusal(f"{name} {reason}", rule)
            spent += drain(gun)
            used.append(index)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Strike:
    """One unit's damage to one target, rolled and waiting to land."""

    def __init__(self, target: int, damage: int, shield: int, bearing: int) -> None:
        self.target: Final = target
        self.damage: Final = damage
        self.shield: Final = shield
        self.bearing: Final = bearing


def roll(
    state: State, unit: Unit, target: Unit, guns: list[int], distance: i64, shield: i64
) -> i64:
    """The damage that one unit does to one target."""
    board = state.board
    reasons = modifiers_at(board, unit, target, distance)
    modifier: i64 = sum(added for added in reasons.values()) if reasons else 0
    rolls: list[GunRoll] = []
    halved = is_halved(unit, target)
    total: i64 = 0
    adds = [0, 0, 0, 0, 0, 0]  # to the damage dealt, by each face of a die
    for index in guns:
        die = state.dice.roll(6)
        gun = unit.design.guns[index]
        before = damage_dealt(total, halved)
        for face in range(i64(6)):
            each = damage_for(board, unit, gun, distance, face + 1 + modifier)
            adds[face] = damage_dealt(total + each, halved) - before
        damage = damage_for(board, unit, gun, distance, die + modifier)
        dealt = adds[die - 1]
        state.tally.damage[unit.side].add_die(dealt, adds)
        total += damage
        weapon = unit.design.name if unit.kind == FLIGHT else gun.name
        state.tally.add(unit.side, weapon, dealt)
        if state.logging:
            rolls.append({"gun": index, "die": die, "damage": damage})
    total = damage_dealt(total, halved)
    if state.logging:
        state.log(
            {
                "kind": "fire",
                "rule": _RULES[unit.kind],
                "unit": unit.index,
                "target": target.index,
                "range": distance,
                "fighters": unit.fighters,
                "modifiers": reasons,
                "rolls": rolls,
                "halved": halved,
                "damage": total,
                "shield": index_or_none(shield),
            }
        )
    return total


def expend(state: State, index: int, shots: list[Instruction]) -> None:
    """Use up the weapons, energy and ammunition."""
    board = state.board
    unit = state.edit_course(state.units[index])
    spent: i64 = 0
    again: int = max(board.now() + DELAY, board.turn * IMPULSES + 1)  # GAL-WPN-1
    unit.ready = unit.ready.copy()
    for shot in shots:
        for number in guns_named(unit, shot):
            unit.ready[number] = again
            spent += drain(unit.design.guns[number])
    if spent:
        secrets = state.edit_secrets(index)
        secrets.capacitor -= spent
    if unit.kind == FLIGHT and board.setup.options.ammunition:  # GAL-FTR-7
        unit.attacks += 1
        if unit.attacks >= board.setup.values.ammunition:
            unit.ready[0] = AFTER_REFIT
            state.announce(unit.side)


def log_ammunition(state: State, unit: Unit) -> None:
    if unit.attacks and state.logging:
        left = state.setup.values.ammunition - unit.attacks
        state.log({"kind": "ammunition", "rule": "GAL-FTR-7", "unit": unit.index, "attacks": left})


def _by_target(unit: Unit, given: list[Instruction]) -> list[Instruction]:
    """A unit's direct instructions as one shot for each target."""
    guns: dict[int, list[int]] = {}
    for shot in given:
        if shot.verb == "fire":
            for number in guns_named(unit, shot):
                guns.setdefault(shot.target, []).append(number)
    return [Instruction(unit.index, "fire", target, fired) for target, fired in guns.items()]


def _shoot(state: State, index: int, shots: list[Instruction], strikes: list[Strike]) -> None:
    board = state.board
    expend(state, index, shots)
    unit = state.units[index]
    for shot in shots:
        target = state.units[shot.target]
        shield: i64 = NONE
        if target.kind == SHIP:
            shield = facing_struck(board, target, unit)
        damage = roll(state, unit, target, shot.values, unit.range_to(target), shield)
        strikes.append(Strike(shot.target, damage, shield, board.bearing(target, unit)))
    log_ammunition(state, unit)


def fire(state: State, given: Given) -> None:
    strikes: list[Strike] = []
    roster, all_secrets = state.roster, state.secrets
    board = state.board
    first_ships, first_fighters = roster.extents(0)
    second_ships, second_fighters = roster.extents(1)
    for unit in roster.on_map:
        index = unit.index
        if is_given(given, index):
            shots = _by_target(unit, given[index])
        else:
            secrets = all_secrets[index]
            if unit.phased:  # its targets are those of a sighting, which no extent holds
                near = len(board.sightings) > 0
            elif unit.side:
                near = in_reach(unit, secrets, first_ships, first_fighters)
            else:
                near = in_reach(unit, secrets, second_ships, second_fighters)
            if not near:
                continue
            shots = standing_shots(board, unit, secrets, roster.enemies(unit))
        if shots:
            _shoot(state, index, shots, strikes)
    if strikes:
        land(state, strikes)


def land(state: State, strikes: list[Strike]) -> None:
    volleys: dict[int, tuple[int, int]] = {}
    for strike in strikes:
        target = state.units[strike.target]
        if strike.damage == 0 or target.place != ON_MAP:
            continue
        if target.kind == FLIGHT:
            hit_flight(state, target.index, strike.damage)
        elif target.kind == DUELLIST:
            hit_duellist(state, target.index, strike.damage)
        else:
            key = target.index * 6 + strike.shield
            damage, bearing = volleys.get(key, (0, 0))
            volleys[key] = (damage + strike.damage, bearing | strike.bearing)
    for key in sorted(volleys):
        damage, bearing = volleys[key]
        hit_ship(state, key // 6, key % 6, damage, bearing)
