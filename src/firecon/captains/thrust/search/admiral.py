"""`admiral`: the hard opponent. It reads the enemy, and plots and aims by that reading."""

from typing import Final

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.ordnance.tracks import Track
from firecon.captains.thrust.search.opponent_model import (
    chances_of,
    expect,
    expected_tracks,
    share_out,
)
from firecon.captains.thrust.search.plans import Plan, candidate_plans
from firecon.captains.thrust.search.rollouts import TURNS_AHEAD, search
from firecon.captains.thrust.search.styles import admirals_weights
from firecon.captains.thrust.weights import STEADY
from firecon.core.dice import Dice
from firecon.core.game import Order, View
from firecon.thrust.design.rules import CLOAK
from firecon.thrust.orders import Fire, Plot
from firecon.thrust.space.sighting import gunsight
from firecon.thrust.view import ThrustView

BUDGET: Final = 18_000  # ship-turns for each plot: work and not time, so a seed repeats its game
_GUESSES: Final = 12  # guesses at the enemy's plot, which the trials take in turn
_SLOW_BATTLE: Final = 0.65  # of an effort above 1, since mines and cloaks slow each ship-turn


def _why_plot(plan: Plan, gain: int, plans: int) -> str:
    advice = plan.style.phrase.capitalize()
    result = f"{gain} points better than" if gain > 1 else "no other was clearly better than"
    lead = f"this came out {result}" if gain > 1 else result
    return f"{advice}. Of {plans} plans played {TURNS_AHEAD} turns ahead, {lead} the captain's."


def _why_fire(view: ThrustView, order: Fire) -> str:
    if not order.shots:
        return "This ship has no shot worth taking."
    ship = view.ships[order.ship]
    guns = {mount.index: mount.gun for mount in ship.fit.mounts}
    means: dict[int, float] = {}
    for shot in order.shots:
        target = view.ships[shot.target]
        mean = guns[shot.weapon].loaded(shot.load).mean(ship.range_to(target), target.screen())
        if ship.sheet.continuum:
            sight = gunsight(view.table, view.ships, view.boundaries, ship, target)
            found = sight.dice(guns[shot.weapon])
            mean = 0.0 if found is None else found.mean
        means[shot.target] = means.get(shot.target, 0.0) + mean
    parts: list[str] = []
    for index, mean in means.items():
        target = view.ships[index]
        parts.append(f"{mean:.1f} to {target.tag} (boxes left: {target.boxes_left()})")
    return f"{ship.tag} has most to lose by waiting. Its mean damage is {', and '.join(parts)}."


class Admiral(ThrustCaptain):
    def __init__(self, dice: Dice, budget: int = BUDGET) -> None:
        super().__init__(dice)
        self.budget: Final = budget

    def decide(self, view: View) -> Order:
        assert isinstance(view, ThrustView)
        if self.weights is STEADY:
            self.weights = admirals_weights(view)
        self.reason = "Nothing to search for here: this is the captain's order."
        return super().decide(view)

    def plot(self, view: ThrustView) -> Plot:
        expected = expect(view, self.notes, self.dice)
        chances = chances_of(self.notes)
        likeliest = expected[chances.index(max(chances))]
        plans = candidate_plans(view, likeliest.plot, self.dice)
        guesses = [expected[n] for n in share_out(chances, [1.0 / _GUESSES] * _GUESSES)]
        effort = self.effort
        if effort > 1.0 and (view.mines or any(ship.sheet.has(CLOAK) for ship in view.ships)):
            effort = max(1.0, effort * _SLOW_BATTLE)
        plan, gain = search(view, plans, guesses, self.dice, int(self.budget * effort))
        self.reason = _why_plot(plan, round(gain), len(plans))
        if any(self.notes["misses"]):  # or it has yet to see the enemy move
            self.reason += f" The enemy is likeliest to {likeliest.style.phrase}."
        return plan.plot

    def tracks(self, view: ThrustView) -> list[Track]:
        return expected_tracks(view, self.notes) or super().tracks(view)

    def fire(self, view: ThrustView) -> Fire:
        order = super().fire(view)
        self.reason = _why_fire(view, order)
        return order
