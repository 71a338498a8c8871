"""All that changes in a quick game."""

from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import BaseState
from firecon.core.journal import EVERYONE, Journal
from firecon.core.saved import SavedDecision
from firecon.core.saving import Fields, Reader
from firecon.galactica.hexes import axial
from firecon.galactica.quick.events import QuickEvent
from firecon.galactica.quick.setup import QuickSetup
from firecon.galactica.quick.unit import Unit

_UNIT: Final = Fields("counter index side q r")
_STATE: Final = Fields("setup units dice journal logging tally")


class State(BaseState):
    def __init__(
        self, setup: QuickSetup, units: list[Unit], dice: Dice, journal: Journal | None
    ) -> None:
        super().__init__(dice, journal)
        self.setup: Final = setup
        self.units: Final = units
        self.turn = 0
        self.active = 0  # the side whose half of the turn it is
        self.progress = [0] * len(setup.goals)  # toward each; replaced, and never changed

    def edit(self, index: int) -> Unit:
        """A copy that no view holds, put in the unit's place."""
        unit = self.units[index].copy()
        self.units[index] = unit
        return unit

    def log(self, event: QuickEvent) -> None:
        if self.journal is not None:
            self.journal.add(event, EVERYONE)

    def copy(self) -> "State":
        state = State(self.setup, self.units.copy(), self.dice.copy(), None)
        state.turn = self.turn
        state.active = self.active
        state.progress = self.progress
        state.ship_turns = self.ship_turns
        return state

    def save(self, decision: SavedDecision) -> dict[str, Any]:
        units = [_UNIT.save(unit, hex=unit.hex()) for unit in self.units]
        return _STATE.save(self, decision=decision, dice=self.dice.save(), units=units)


def load_state(
    setup: QuickSetup, at_start: list[Unit], data: object, journal: Journal | None
) -> State:
    saved = Reader(data)
    saved.check_decision()
    units = [unit.copy() for unit in at_start]
    for unit, table in zip(units, saved.tables("units", len(units)), strict=True):
        unit.q, unit.r = axial(table.take("hex", unit.hex()))
        table.load(unit, _UNIT)
    return saved.load(State(setup, units, saved.table("dice").dice(), journal), _STATE)
