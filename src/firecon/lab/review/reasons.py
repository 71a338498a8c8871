"""Why the admiral prefers its plot, in figures that a player can check on the table."""

from statistics import fmean

from firecon.captains.thrust.search.plans import Plan
from firecon.core.dice import Dice
from firecon.core.game import Game
from firecon.lab.review.plot_map import order_for
from firecon.thrust.from_view import game_from_view
from firecon.thrust.model.ship import SAFE, Ship
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_NOTABLE = 2  # mu, or points of damage


def _ends(ships: list[Ship], plan: Plan) -> list[Arrival]:
    return [Arrival(ship, plan.plot.moves.get(ship.index, STRAIGHT_ON)) for ship in ships]


def of_range(view: ThrustView, enemies: list[Ship], played: Plan, better: Plan, enemy: Plan) -> str:
    """Empty if the ships that it steers otherwise end at much the same range."""
    ships = [
        ship
        for ship in view.friends()
        if order_for(view, ship, played.plot) != order_for(view, ship, better.plot)
    ]
    foes = _ends(enemies, enemy)
    if not foes:
        return ""
    old, new = (
        fmean(min(length(end.x - foe.x, end.y - foe.y) for foe in foes) for end in _ends(ships, p))
        for p in (played, better)
    )
    if abs(new - old) < _NOTABLE:
        return ""
    advice = "Keep further off" if new > old else "Get closer"
    return f"{advice}: about {new:.0f} mu from the nearest enemy, not {old:.0f}."


class _ThisTurn:
    """What a plot leads to by the end of its own turn, over trials against each guess."""

    def __init__(self, view: ThrustView, plan: Plan, guesses: list[Plan], dice: Dice) -> None:
        self.dealt = self.taken = 0.0
        self.kept = dict.fromkeys((ship.tag for ship in view.friends()), 0.0)  # shares of trials
        for number, guess in enumerate(guesses):
            game = _played(view, plan, guess, dice.stream(str(number)))
            after, damage = game.view(view.side), game.tally().damage
            assert isinstance(after, ThrustView)
            self.dealt += damage[view.side].expected / len(guesses)
            self.taken += damage[1 - view.side].expected / len(guesses)
            for ship in view.friends():
                now = after.ships[ship.index]
                self.kept[ship.tag] += (now.on_table() or now.fate == SAFE) / len(guesses)

    def __str__(self) -> str:
        return f"deal {self.dealt:.0f} and take {self.taken:.0f}"


def _played(view: ThrustView, ours: Plan, theirs: Plan, dice: Dice) -> Game:
    game = game_from_view(view, dice)
    plans = {view.side: ours, 1 - view.side: theirs}
    captains = {side: plan.style.make_captain(view, dice) for side, plan in plans.items()}
    for side, plan in plans.items():
        game.submit(side, plan.plot)
    while (side := game.next_side()) >= 0 and (seen := game.view(side)).turn == view.turn:
        game.submit(side, captains[side].decide(seen))
    return game


def of_turn(view: ThrustView, played: Plan, better: Plan, guesses: list[Plan], dice: Dice) -> str:
    """The ships that it saves this turn, or else the fire that it trades."""
    old, new = (_ThisTurn(view, plan, guesses, dice) for plan in (played, better))
    if saved := [tag for tag in new.kept if new.kept[tag] - old.kept[tag] > 0.5]:
        return f"The plot played is likely to lose {', '.join(saved)} from the table this turn."
    if (new.dealt - new.taken) - (old.dealt - old.taken) < _NOTABLE:
        return "This turn's fire is no better, so any gain comes from position."
    return f"It expects to {new} damage this turn. The plot played would {old}."
