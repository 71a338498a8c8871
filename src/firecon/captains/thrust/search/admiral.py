"""`admiral`: the hard opponent. It reads the enemy, and plots and aims by that reading."""

from typing import Final

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.ordnance.tracks import Track, enemy_tracks
from firecon.captains.thrust.search.opponent_model import expect, expected_tracks
from firecon.captains.thrust.search.plans import candidate_plans
from firecon.captains.thrust.search.reasons import why_fire, why_plot
from firecon.captains.thrust.search.rollouts import search
from firecon.core.dice import Dice
from firecon.core.game import Order, View
from firecon.thrust.orders import Fire, Plot
from firecon.thrust.view import ThrustView

BUDGET: Final = 18_000  # ship-turns for each plot: work and not time, so a seed repeats its game


class Admiral(ThrustCaptain):
    def __init__(self, dice: Dice, budget: int = BUDGET) -> None:
        super().__init__(dice)
        self.budget: Final = budget

    def decide(self, view: View) -> Order:
        self.reason = "Nothing to search for here: this is the captain's order."
        return super().decide(view)

    def plot(self, view: ThrustView) -> Plot:
        expected = expect(view, self.notes, self.dice)
        chances = [guess.chance for guess in expected]
        likeliest = expected[chances.index(max(chances))]
        plans = candidate_plans(view, likeliest.plot, self.dice)
        verdict = search(view, plans, expected, self.dice, self.budget * self.effort)
        self.reason = why_plot(verdict, len(plans))
        if any(self.notes["misses"]):  # or it has yet to see the enemy move
            self.reason += f" The enemy is likeliest to {likeliest.style.phrase}."
        return verdict.plan.plot

    def tracks(self, view: ThrustView) -> list[Track]:
        return expected_tracks(view, self.notes) or enemy_tracks(view)

    def fire(self, view: ThrustView) -> Fire:
        order = super().fire(view)
        self.reason = why_fire(view, order)
        return order
