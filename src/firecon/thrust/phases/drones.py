"""Wombs and their drones (FT-SV-5).

A ship starts with an empty group for each that its biomass could grow, and a womb fills one.
"""

from dataclasses import replace
from typing import Final, Literal

from firecon.thrust.design.craft import STANDARD
from firecon.thrust.design.rules import WOMB, Rules
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import (
    ABOARD,
    DRONE,
    FLYING,
    FULL_GROUP,
    MERGED,
    NONE,
    Group,
    group_letters,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State

GROWTH_COST: Final = FULL_GROUP  # in power, and again in biomass
_MOST_GROUPS: Final = 26
_RULE: Final = "FT-SV-5"


def add_empty_groups(groups: list[Group], ship: Ship, rules: Rules) -> None:
    wombs = [system for system in ship.sheet.systems if system.role is WOMB]
    if not wombs:
        return
    standard = rules.of(ship.sheet.design.edition).fighters[STANDARD]
    kind = replace(standard, key=DRONE, name="Drones")
    carried = len([group for group in groups if group.carrier == ship.index])
    for place in range(min(_MOST_GROUPS, ship.spare_biomass() // GROWTH_COST)):
        group = Group(len(groups), ship.side, ship.tag + group_letters(carried + place), kind, 0.0)
        group.place = MERGED
        group.fighters = 0
        group.carrier = ship.index
        group.hangar = wombs[0].index
        groups.append(group)


def _empty_groups(groups: list[Group], ship: Ship) -> list[Group]:
    return [g for g in groups if g.carrier == ship.index and g.is_drone() and g.place > FLYING]


def empty_wombs(groups: list[Group], ship: Ship) -> list[System]:
    taken = [g.hangar for g in groups if g.place == ABOARD and g.carrier == ship.index]
    wombs = [s for s in ship.sheet.systems if s.role is WOMB and ship.fit.works(s)]
    return [womb for womb in wombs if womb.index not in taken]


def fertile_wombs(groups: list[Group], ship: Ship) -> list[System]:
    """As many empty ones as the ship has the power and the biomass to fill together."""
    most = min(ship.fit.power, ship.spare_biomass()) // GROWTH_COST
    wombs = empty_wombs(groups, ship)
    count = min(most, len(_empty_groups(groups, ship))) if wombs else 0
    return wombs[:count]


def _log(state: State, kind: Literal["grown", "absorbed"], group: Group, drones: int) -> None:
    if state.logging:
        state.log(
            {
                "kind": kind,
                "rule": _RULE,
                "ship": group.carrier,
                "group": group.index,
                "drones": drones,
                "ready_on": group.ready_on if kind == "grown" else 0,
                "endurance": group.endurance,
                "biomass_spent": state.ships[group.carrier].biomass_spent,
            }
        )


def grow(state: State, index: int, womb: int) -> None:
    ship = state.edit(index)
    ship.biomass_spent += GROWTH_COST
    group = state.edit_group(_empty_groups(state.groups, ship)[0].index)
    group.place = ABOARD
    group.hangar = womb
    group.fighters = FULL_GROUP
    group.endurance = group.kind.endurance
    group.ready_on = state.turn + 1
    _log(state, "grown", group, FULL_GROUP)


def free_womb(groups: list[Group], ship: Ship, group: Group) -> int:
    """A womb that can take the drones back, or NONE. Only the ship that grew them can."""
    wombs = empty_wombs(groups, ship) if group.carrier == ship.index else []
    return wombs[0].index if wombs else NONE


def absorb(state: State, group: Group) -> None:
    """Turn landed drones back into biomass, a box each. `group` is from `State.edit_group`."""
    state.edit(group.carrier).biomass_spent -= group.fighters
    _log(state, "absorbed", group, group.fighters)
    group.fighters = 0
