"""Threshold checks (FT-THR)."""

from typing import Final

from firecon.core.lists import appended
from firecon.thrust.combat.core_systems import lose_core_system
from firecon.thrust.combat.hangar_blasts import explode_hangars
from firecon.thrust.combat.luck import count_threshold
from firecon.thrust.combat.parties import check_troops
from firecon.thrust.combat.power import lose_generators
from firecon.thrust.design.craft import EXPLODING_HANGARS
from firecon.thrust.design.rules import GENERATOR, MINE, SUICIDE_CHARGE
from firecon.thrust.design.sheet import ENHANCED_SENSORS, SUPERIOR_SENSORS, System
from firecon.thrust.model.events import SystemRoll
from firecon.thrust.model.fit import LOST, WRECKED
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.troops import MARINES

_PROTECTED_FLAW: Final = 90  # above this mass (CON-THR-3)
_NO_SYSTEMS: Final[list[System]] = []
_NO_ROLLS: Final[list[SystemRoll]] = []
_NO_ROWS: Final[list[int]] = []


def failure_number(rows_before: int, rows: int) -> int:
    """6 for the first row, one less for each deeper or extra row (FT-THR-1, FT-THR-2)."""
    return 7 - rows - (rows - rows_before - 1)


def system_fails_on(fails_on: int, core: bool) -> int:
    return fails_on + 1 if core else fails_on  # FT-CORE-1


def emp_test_fails_on(hits: int) -> int:
    """Each of a turn's EMP hits is one test, and more hits make all of them harder (CON-WPN-2)."""
    return 7 - min(hits, 3)


def check_thresholds(state: State, ship: Ship, rows_before: int, rows: int) -> None:
    if ship.sheet.powered:
        ship = lose_generators(state, ship)
    completed = list(range(rows_before + 1, rows + 1)) if state.logging else _NO_ROWS
    rule = "FT-THR-1" if rows == rows_before + 1 else "FT-THR-2"
    systems = ship.sheet.systems
    if ship.sheet.continuum and (hangars := [s for s in systems if s.kind in EXPLODING_HANGARS]):
        # They are checked first, and a row that their blasts complete worsens the rest.
        roll_for_systems(state, ship, failure_number(rows_before, rows), completed, rule, hangars)
        fit = state.ships[ship.index].fit
        failed = [hangar for hangar in hangars if ship.fit.works(hangar) and not fit.works(hangar)]
        explode_hangars(state, ship.index, failed, rows - rows_before - 1)
        ship = state.ships[ship.index]
        if not ship.on_table():
            return
        rows = ship.sheet.rows_lost(ship.hull_lost)
        completed = list(range(rows_before + 1, rows + 1))
        systems = [system for system in systems if system not in hangars]
    roll_for_systems(state, ship, failure_number(rows_before, rows), completed, rule, systems)
    if ship.troops.involved:
        by_fire = ship.sheet.rows_lost(ship.hull_lost - ship.troops.wrecked)
        if by_fire > rows_before:  # CON-BRD-3
            check_troops(state, ship.index, failure_number(rows_before, by_fire))
    if ship.sheet.design.flawed:
        _roll_for_flaw(state, ship, failure_number(rows_before, rows))


def _roll_for_flaw(state: State, ship: Ship, fails_on: int) -> None:
    needs = max(1, system_fails_on(fails_on, ship.sheet.design.mass > _PROTECTED_FLAW))
    if needs > 6:
        return
    die = state.dice.roll(6)
    if state.logging:
        state.log(
            {"kind": "flaw", "rule": "CON-THR-3", "ship": ship.index, "needs": needs, "die": die}
        )
    if die >= needs:
        state.set_fate(ship.index, DESTROYED, "flaw", "CON-THR-3")


def is_sensor(system: System) -> bool:
    return system.kind in (ENHANCED_SENSORS, SUPERIOR_SENSORS)


def roll_for_systems(
    state: State,
    ship: Ship,
    fails_on: int,
    rows: list[int],
    rule: str,
    only: list[System] | None = None,
) -> None:
    """Roll for each working system in the order of the sheet (FT-THR-3)."""
    failed = _NO_SYSTEMS
    rolls = [] if state.logging else _NO_ROLLS
    continuum = ship.sheet.continuum
    wrecked = _NO_SYSTEMS
    for system in ship.sheet.systems if only is None else only:
        needs = system_fails_on(fails_on, system.core or system.role is SUICIDE_CHARGE)
        fragile = continuum and is_sensor(system)  # CON-THR-2
        if fragile:
            needs -= 1
        if (
            needs > 6
            or system.role is MINE
            or system.role is GENERATOR
            or not ship.fit.works(system)
        ):
            continue
        if continuum and system.kind == MARINES and ship.troops.involved:
            continue  # `check_troops` rolls for them
        die = state.dice.roll(6)
        count_threshold(state, ship, system, die, needs)
        if die >= needs:
            failed = appended(failed, system)
            if fragile and die == 6:
                wrecked = appended(wrecked, system)
        if state.logging:
            rolls.append({"system": system.index, "die": die, "failed": die >= needs})
    if state.logging:
        state.log(
            {
                "kind": "threshold",
                "rule": rule,
                "ship": ship.index,
                "rows": rows,
                "fails_on": max(1, fails_on),
                "core_fails_on": max(1, system_fails_on(fails_on, True)),
                "rolls": rolls,
            }
        )
    if failed:
        fit = ship.fit.without(failed, LOST)
        if wrecked:
            fit = fit.without(wrecked, WRECKED)
        state.refit(ship.index, fit, failed, "threshold", "FT-THR-3")
        for system in failed:
            if system.core:
                lose_core_system(state, ship.index, system.role)
