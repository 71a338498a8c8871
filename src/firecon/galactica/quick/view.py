"""What a side of a quick game knows: all but the dice to come (GAL-QCK-4)."""

from typing import Final

from firecon.core.game import View
from firecon.core.goals import goals_met, with_goals
from firecon.galactica.quick.setup import QuickSetup
from firecon.galactica.quick.state import State
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.victory import score


class QuickView(View):
    def __init__(self, state: State, side: int, decision: str) -> None:
        super().__init__(side, decision, state.turn)
        self.setup: Final[QuickSetup] = state.setup
        self.units: Final[list[Unit]] = state.units.copy()  # the destroyed too
        self.active: Final[int] = state.active
        self.progress: Final[list[int]] = state.progress  # toward each of `setup.goals`

    def friends(self) -> list[Unit]:
        return [unit for unit in self.units if unit.side == self.side and unit.left > 0]

    def enemies(self) -> list[Unit]:
        return [unit for unit in self.units if unit.side != self.side and unit.left > 0]

    def score(self) -> list[int]:
        return with_goals(score(self.units), goals_met(self.setup.goals, self.progress))
