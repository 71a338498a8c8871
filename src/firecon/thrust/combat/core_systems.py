"""The bridge, life support and the power core (FT-CORE)."""

from firecon.thrust.combat.luck import count_power_core
from firecon.thrust.design.rules import BRIDGE, LIFE_SUPPORT, POWER_CORE, Role
from firecon.thrust.model.ship import DESTROYED, FIGHTING, FOR_GOOD, HULK, Ship
from firecon.thrust.model.state import State


def lose_core_system(state: State, index: int, role: Role) -> None:
    """Roll for how long a lost bridge or life support system matters (FT-CORE-2)."""
    if role is POWER_CORE or state.ships[index].fate != FIGHTING:
        return
    ship = state.edit(index)
    die = state.dice.roll(6)
    if role is BRIDGE:
        until = ship.bridge_until = FOR_GOOD if die == 6 else state.turn + die - 1
    else:
        until = ship.air_until = state.turn + die
    if state.logging:
        state.log(
            {
                "kind": "bridge" if role is BRIDGE else "life_support",
                "rule": "FT-CORE-2",
                "ship": index,
                "die": die,
                "until": None if until == FOR_GOOD else until,
            }
        )


def restore_core(ship: Ship, role: Role) -> None:
    """End the effects of a repaired core system, on a ship from `State.edit`."""
    if role is BRIDGE:
        ship.bridge_until = 0
    elif role is LIFE_SUPPORT:
        ship.air_until = 0


def roll_cores(state: State) -> None:
    """The end of phase 10: cores blow, air runs out, and bridges come back."""
    for index in range(len(state.ships)):
        ship = state.ships[index]
        if ship.on_table() and ship.fit.core_unstable:
            _roll_power_core(state, ship)
            ship = state.ships[index]
        if ship.fate != FIGHTING:
            continue
        if ship.air_until == state.turn:
            state.set_fate(index, HULK, "life_support", "FT-CORE-2")
        elif ship.bridge_until == state.turn:
            bridge = ship.sheet.core_system(BRIDGE)
            ship = state.refit(index, ship.fit.repaired(bridge), [bridge], "recovered", "FT-CORE-2")
            restore_core(ship, BRIDGE)


def _roll_power_core(state: State, ship: Ship) -> None:
    die = state.dice.roll(6)
    count_power_core(state, ship, die)
    if state.logging:
        state.log(
            {
                "kind": "power_core",
                "rule": "FT-CORE-3",
                "ship": ship.index,
                "needs": ship.core_blows_on,
                "die": die,
            }
        )
    if die >= ship.core_blows_on:
        state.set_fate(ship.index, DESTROYED, "power_core", "FT-CORE-3")
    elif ship.abandoned:
        state.edit(ship.index).core_blows_on -= 1
