"""One hex of movement: what is legal, and where it leads (GAL-MOV-2 to 4)."""

from typing import Final

from mypy_extensions import i64

from firecon.galactica.charts import IMPULSES, moves_between, moves_on
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import step_q, step_r
from firecon.galactica.unit import ON_MAP, Unit

AHEAD: Final = 0
LEFT: Final = 1
RIGHT: Final = 2
SLIP_LEFT: Final = 3
SLIP_RIGHT: Final = 4
SNAP: Final = 5  # plus the new facing
MANOEUVRES: Final = ["ahead", "left", "right", "slip-left", "slip-right"] + [
    f"snap-{letter}" for letter in "abcdef"
]
ALL_MANOEUVRES: Final = SNAP + 6

_PLOT_LENGTH: Final = 8  # impulses (GAL-QSE-4)


def due(unit: Unit, impulse: i64) -> bool:
    """Whether a unit moves on this impulse. At speed 0 it may pivot on the last."""
    if unit.place != ON_MAP:
        return False
    return moves_on(unit.speed, impulse) if unit.speed else impulse == IMPULSES


def moves_to_plot(unit: Unit, impulse: i64) -> i64:
    """With `preplot`: its moves from this impulse until the next plot is written."""
    last = ((impulse - 1) // _PLOT_LENGTH + 1) * _PLOT_LENGTH
    if unit.speed == 0:
        return int(last == IMPULSES)
    return moves_between(unit.speed, impulse - 1, last)


def turn_mode(unit: Unit) -> i64:
    return unit.design.turn_modes[unit.speed]


def why_forbidden(unit: Unit, manoeuvre: i64) -> str:
    """Why a unit may not do this now; empty if it may."""
    if manoeuvre == AHEAD:
        return ""
    if not AHEAD < manoeuvre < ALL_MANOEUVRES:
        return "that is no manoeuvre"
    if unit.leaving_halt and manoeuvre < SNAP:
        return "its first move after a turn at speed 0 is straight ahead"
    if manoeuvre <= RIGHT:
        if not unit.can_turn():
            return "with no control box left it cannot turn"
        if unit.speed > 0 and unit.straight < turn_mode(unit):
            return "it has not yet gone as many hexes as its turn mode"
        return ""
    if unit.speed == 0:
        return "at speed 0 it can only pivot"
    if manoeuvre < SNAP:
        return "it must move forward between sideslips" if unit.slipped else ""
    if unit.kind == SHIP:
        return "only fighters can snap to a new facing"
    return "it has snapped once this turn" if unit.snapped else ""


def facing_after(facing: i64, manoeuvre: i64) -> i64:
    if manoeuvre >= SNAP:
        return manoeuvre - SNAP
    if manoeuvre == LEFT:
        return (facing + 5) % 6
    return (facing + 1) % 6 if manoeuvre == RIGHT else facing


def heading(facing: i64, manoeuvre: i64) -> i64:
    """The direction of the hex entered."""
    if manoeuvre == SLIP_LEFT:
        return (facing + 5) % 6
    return (facing + 1) % 6 if manoeuvre == SLIP_RIGHT else facing_after(facing, manoeuvre)


def perform(unit: Unit, manoeuvre: i64) -> None:
    """Move a unit that no view holds."""
    slip = manoeuvre in (SLIP_LEFT, SLIP_RIGHT)
    if manoeuvre != AHEAD and not slip:
        unit.straight = 0
    if unit.speed > 0:
        direction = heading(unit.facing, manoeuvre)
        unit.q += step_q(direction)
        unit.r += step_r(direction)
        unit.straight += 1
        unit.slipped = slip
        unit.leaving_halt = False
    unit.facing = facing_after(unit.facing, manoeuvre)
    unit.snapped = unit.snapped or manoeuvre >= SNAP


def check_plot(unit: Unit, moves: list[int]) -> None:
    trial = unit.copy()
    for move in moves:
        if reason := why_forbidden(trial, move):
            raise unit.refusal(reason, "GAL-MOV-2")
        perform(trial, move)


def course(unit: Unit, moves: list[int]) -> list[list[int]]:
    """For each move of a plot, the manoeuvres that are legal after those before it."""
    trial = unit.copy()
    steps: list[list[int]] = []
    for chosen in moves:
        steps.append([move for move in range(ALL_MANOEUVRES) if not why_forbidden(trial, move)])
        perform(trial, chosen)
    return steps
