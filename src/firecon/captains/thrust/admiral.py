"""`admiral`: the hard opponent. It searches for its plot, and is `captain` in all else."""

from typing import Final

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.search import search
from firecon.core.dice import Dice
from firecon.thrust.orders import Plot
from firecon.thrust.view import ThrustView

BUDGET: Final = 20_000  # ship-turns for each plot: work and not time, so a seed repeats its game


class Admiral(ThrustCaptain):
    def __init__(self, dice: Dice, budget: int = BUDGET) -> None:
        super().__init__(dice)
        self.budget: Final = budget

    def plot(self, view: ThrustView) -> Plot:
        return search(view, self.dice, self.budget)
