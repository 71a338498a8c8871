"""Luck in rolls other than damage dice: threshold checks, repairs, and a salvo's aim."""

from typing import Final

from firecon.thrust.design.rules import DRIVE
from firecon.thrust.design.sheet import System
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker

# Rough worths, in weapons. A poor guess here only sharpens a study less.
_SHIP: Final = 4.0
_CORE_SYSTEM: Final = 3.0
_FIRE_CONTROL: Final = 1.5
_MINOR: Final = 0.1


def _worth(system: System) -> float:
    if system.core:
        return _CORE_SYSTEM
    if system.role.fire_control:
        return _FIRE_CONTROL
    armed = system.gun is not None or system.warhead is not None
    return 1.0 if armed or system.role is DRIVE or system.role.screens else _MINOR


def _luck(die: int, needs: int) -> float:
    """Whether the die made the roll, less the chance that it would."""
    faces = 6 if needs < 1 else 0 if needs > 6 else 7 - needs
    return (1.0 if die >= needs else 0.0) - float(faces) / 6.0


def count_threshold(state: State, ship: Ship, system: System, die: int, needs: int) -> None:
    state.tally.terms.add_systems(1 - ship.side, _luck(die, needs) * _worth(system))


def count_repair(state: State, ship: Ship, system: int, die: int, needs: int) -> None:
    state.tally.terms.add_systems(ship.side, _luck(die, needs) * _worth(ship.sheet.systems[system]))


def count_power_core(state: State, ship: Ship, die: int) -> None:
    state.tally.terms.add_systems(1 - ship.side, _luck(die, ship.core_blows_on) * _SHIP)


def count_salvo(state: State, marker: Marker, missiles: int) -> None:
    """A die says how many missiles are on target (FT-SM-3)."""
    warhead = marker.warhead
    ship = state.ships[marker.target]
    counts = [warhead.arriving(die + 1, marker.strength) for die in range(warhead.sides())]
    each = warhead.impact_dice(1) * warhead.blast.mean(ship.screen())
    state.tally.damage[1 - ship.side].add_stage(missiles, counts, each)
