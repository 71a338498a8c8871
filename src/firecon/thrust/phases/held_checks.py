"""Continuum's one threshold check for all the damage of phase 5, or of phases 11 and 12.

Until it is rolled, the hull boxes that it covers are counted in `Ship.unchecked` (CON-SEQ-2).
"""

from firecon.thrust.combat.thresholds import check_thresholds
from firecon.thrust.model.fit import WRECKED
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.phases.gun_orders import end_modes
from firecon.thrust.phases.hangars import resolve_fighter_losses


def hold_checks(state: State) -> None:
    state.holding_checks = True


def roll_held_checks(state: State) -> None:
    state.holding_checks = False
    for index in range(len(state.ships)):
        if state.ships[index].unchecked:
            ship = state.edit(index)
            before = ship.sheet.rows_lost(ship.hull_lost - ship.unchecked)
            rows = ship.sheet.rows_lost(ship.hull_lost)
            ship.unchecked = 0
            if rows > before and ship.on_table():
                check_thresholds(state, ship, before, rows)


def rows_unchecked(ship: Ship) -> int:
    """The hull rows that it has lost since ships began to fire."""
    sheet = ship.sheet
    return sheet.rows_lost(ship.hull_lost) - sheet.rows_lost(ship.hull_lost - ship.unchecked)


def end_fire(state: State) -> None:
    """The end of phase 11: ships with no hull die, and needles take effect."""
    ships = [ship for ship in state.ships if ship.on_table()]
    if state.logging and any(rows_unchecked(s) or s.needled or s.emp_hits for s in ships):
        state.log({"kind": "fire_over", "rule": "CON-SEQ-2"})
    for ship in ships:
        if ship.hull_left() == 0:
            wreck = state.set_fate(ship.index, DESTROYED, "hull", "FT-DMG-4")
            wreck.unchecked = 0
            wreck.needled = []
            wreck.emp_hits = []
            continue
        for system in ship.sheet.systems if ship.needled else []:
            for _ in range(ship.needled.count(system.index)):
                if state.ships[ship.index].fit.works(system):
                    state.cross_off(ship.index, [system], WRECKED, "needle", "CON-WPN-5")
    resolve_fighter_losses(state)


def check_after_fire(state: State) -> None:
    """Phase 13: one check for all that `mark_unchecked` has marked in phases 11 and 12."""
    for ship in state.ships:
        if ship.on_table() and (ship.needled or ship.emp_hits):
            tested = state.edit(ship.index)
            tested.needled = []
            tested.emp_hits = []
    roll_held_checks(state)
    for ship in state.ships:
        if ship.fit.modes and (ship.on_table() or ship.returns_on):
            end_modes(state, ship.index)
    resolve_fighter_losses(state)
