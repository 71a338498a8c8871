"""All that changes in a quick game."""

from typing import Final

from firecon.core.dice import Dice, load_dice
from firecon.core.journal import EVERYONE, Journal
from firecon.core.saved import SavedDecision
from firecon.core.tally import Tally
from firecon.galactica.hexes import axial
from firecon.galactica.quick.events import QuickEvent
from firecon.galactica.quick.saved import SavedState, SavedUnit
from firecon.galactica.quick.setup import QuickSetup
from firecon.galactica.quick.unit import Unit


class State:
    def __init__(
        self, setup: QuickSetup, units: list[Unit], dice: Dice, journal: Journal | None
    ) -> None:
        self.setup: Final = setup
        self.units: Final = units
        self.dice: Final = dice
        self.journal: Final = journal
        self.logging: Final[bool] = journal is not None
        self.turn = 0
        self.active = 0  # the side whose half of the turn it is
        self.ship_turns = 0
        self.tally: Final = Tally()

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
        state.ship_turns = self.ship_turns
        return state

    def save(self, decision: SavedDecision) -> SavedState:
        units: list[SavedUnit] = [
            {"hex": u.hex(), "left": u.left, "phased": u.phased, "attacks_made": u.attacks_made}
            for u in self.units
        ]
        return {
            "decision": decision,
            "dice": self.dice.save(),
            "turn": self.turn,
            "active": self.active,
            "ship_turns": self.ship_turns,
            "units": units,
        }


def load_state(
    setup: QuickSetup, at_start: list[Unit], saved: SavedState, journal: Journal | None
) -> State:
    units: list[Unit] = []
    for first, now in zip(at_start, saved["units"], strict=True):
        q, r = axial(now["hex"])
        unit = Unit(first.counter, q, r, now["left"], now["phased"])
        unit.attacks_made = now["attacks_made"]
        units.append(unit)
    state = State(setup, units, load_dice(saved["dice"]), journal)
    state.turn = saved["turn"]
    state.active = saved["active"]
    state.ship_turns = saved["ship_turns"]
    return state
