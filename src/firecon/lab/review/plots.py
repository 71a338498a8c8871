"""Judging a Full Thrust plot against the admiral's, from what its side knew.

Nothing here is given the true game, or the enemy's plot: only one side's view, and its own order.
"""

from dataclasses import dataclass

from firecon.captains.thrust.search.opponent_model import chances_of, expect, share_out
from firecon.captains.thrust.search.plans import Plan, candidate_plans
from firecon.captains.thrust.search.rollouts import TURNS_AHEAD, play_forward, search
from firecon.captains.thrust.search.styles import STEADILY, STYLES
from firecon.captains.thrust.secrets import with_secrets
from firecon.core.dice import Dice
from firecon.lab.intervals import mean_from
from firecon.lab.review import reasons
from firecon.lab.review.plot_map import order_for, plot_map
from firecon.lab.review.results import CostlyPlot
from firecon.thrust.from_view import game_from_view, with_guesses
from firecon.thrust.model.secrets import NOTHING_HIDDEN
from firecon.thrust.orders import Plot
from firecon.thrust.view import ThrustView

Notes = dict[str, list[int]]  # what the admiral has made of the enemy's moves

_SEEDS = 1 << 30
_GUESSES = 12  # at the enemy's plot, that a search goes round
_TRIALS_A_PLAN = 5  # with fewer, a search is better off with fewer plans


@dataclass(frozen=True)
class Suspect:
    """A plot that the search thought it could better."""

    turn: int
    better: str
    promise: float  # the search's own gain, which flatters the plan that it chose
    notes: Notes  # as the turn began


def trial_cost(view: ThrustView) -> int:
    """In ship-turns, as the admiral's search counts them."""
    return TURNS_AHEAD * max(1, len(view.friends()) + len(view.enemies()) + len(view.groups))


def _plan(view: ThrustView, text: str, dice: Dice) -> Plan:
    """`captain` follows up every plot alike, so that a gain is the plot's alone."""
    plot = game_from_view(view, dice).parse(view.side, text)
    assert isinstance(plot, Plot)
    return Plan(plot, STEADILY)


def _guesses(expected: list[Plan], notes: Notes, count: int) -> list[Plan]:
    return [expected[n] for n in share_out(chances_of(notes), [1 / count] * count)]


def _candidates(view: ThrustView, expected: Plot, dice: Dice) -> list[Plan]:
    """As in play, the admiral steers by its guesses at hidden enemies."""
    if view.known is NOTHING_HIDDEN:
        return candidate_plans(view, expected, dice)
    guessed = with_guesses(view, dice)
    plans = candidate_plans(guessed, expected, dice)
    return [Plan(with_secrets(view, guessed, plan.plot), plan.style) for plan in plans]


def find_better(
    view: ThrustView, played: str, notes: Notes, dice: Dice, trials: int
) -> Suspect | None:
    """The admiral's search, with the plot played as the one to beat. It adds to `notes`."""
    before = {name: note.copy() for name, note in notes.items()}
    expected = expect(view, notes, dice)
    (likeliest,) = _guesses(expected, notes, 1)
    distinct: dict[tuple[str, ...], Plan] = {}
    for plan in [_plan(view, played, dice), *_candidates(view, likeliest.plot, dice)]:
        distinct.setdefault(tuple(order_for(view, s, plan.plot) for s in view.friends()), plan)
    offered = list(distinct.values())[: max(len(STYLES), trials // _TRIALS_A_PLAN)]
    if len(offered) == 1:
        return None
    plans = [Plan(plan.plot, STEADILY) for plan in offered]
    guesses = _guesses(expected, notes, _GUESSES)
    best, promise = search(view, plans, guesses, dice, trials * trial_cost(view))
    if best is plans[0]:
        return None
    return Suspect(view.turn, game_from_view(view, dice).format(best.plot), promise, before)


def measure(
    view: ThrustView, side: str, played: str, suspect: Suspect, dice: Dice, trials: int
) -> CostlyPlot:
    """Both plots meet the same guess and the same dice in each trial."""
    notes = {name: note.copy() for name, note in suspect.notes.items()}
    expected = expect(view, notes, dice)
    own, better = _plan(view, played, dice), _plan(view, suspect.better, dice)
    total = squares = 0.0
    for guess in _guesses(expected, notes, trials):
        seed = dice.roll(_SEEDS)
        gain = play_forward(view, better, guess, seed) - play_forward(view, own, guess, seed)
        total, squares = total + gain, squares + gain * gain
    mean = mean_from(total, squares, trials)
    (likeliest,) = _guesses(expected, notes, 1)
    read = any(notes["misses"])  # or it had yet to see the enemy move
    enemies = with_guesses(view, dice).enemies()
    reason = [
        reasons.of_range(view, enemies, own, better, likeliest),
        reasons.of_turn(view, own, better, _guesses(expected, notes, _GUESSES), dice),
        f"The enemy seemed likeliest to {likeliest.style.phrase}." if read else "",
        "It had to guess at the hidden enemies." * (len(enemies) > len(view.enemies())),
    ]
    return CostlyPlot(
        side=side,
        turn=view.turn,
        played=played,
        admiral=suspect.better,
        reason=" ".join(filter(None, reason)),
        gain=mean,
        trials=trials,
        clear=round(mean.low, 1) > 0,
        map=plot_map(view, enemies, own.plot, better.plot),
    )
