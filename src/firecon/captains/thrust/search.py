"""Choosing among plots by playing each forward on the referee."""

from typing import Final

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.plans import enemy_plots, own_plots
from firecon.core.dice import Dice, SeededDice
from firecon.core.game import DRAW, Game
from firecon.thrust.groups import FULL_GROUP
from firecon.thrust.orders import Plot
from firecon.thrust.rehearsal import rehearse
from firecon.thrust.view import ThrustView

_TURNS_AHEAD: Final = 2  # at four, the dice drown the plot
_SEEDS: Final = 1 << 30
_WIN: Final = 0.2  # of both fleets' points


def _lead(game: Game, side: int) -> float:
    """In points. Until the end, hull counts box by box, as a smoother guide than the score."""
    view = game.view(side)
    assert isinstance(view, ThrustView)
    lead = 0.0
    stakes = 0.0
    for ship in view.ships:
        sheet = ship.sheet
        stakes += sheet.points
        if ship.on_table():
            left = (ship.hull_left() + ship.armour_left()) / (sheet.hull + sum(sheet.design.armour))
            lead += sheet.points * (0.2 + 0.8 * left) * (1.0 if ship.side == side else -1.0)
    for group in view.groups:
        lead += group.points * group.losses / FULL_GROUP * (-1.0 if group.side == side else 1.0)
    outcome = game.outcome()
    if outcome is not None and outcome.winner != DRAW:
        lead += _WIN * stakes * (1.0 if outcome.winner == side else -1.0)
    return lead


def _play_forward(view: ThrustView, ours: Plot, theirs: Plot, seed: int) -> float:
    """With `captain` giving every later order, on both sides."""
    dice = SeededDice(seed)
    game = rehearse(view, dice)
    game.submit(view.side, ours)
    game.submit(1 - view.side, theirs)
    captains = [ThrustCaptain(dice), ThrustCaptain(dice)]
    while game.next_side() >= 0:
        side = game.next_side()
        seen = game.view(side)
        if seen.turn >= view.turn + _TURNS_AHEAD:
            break
        game.submit(side, captains[side].decide(seen))
    return _lead(game, view.side)


def search(view: ThrustView, dice: Dice, budget: int) -> Plot:
    """Successive halving: each round gets a like share of the budget, which is in ship-turns.

    Close plots are parted by the dice, so the same position does not always get the same one.
    """
    guesses = enemy_plots(view, dice)
    plots = own_plots(view, guesses[0], dice)
    cost = _TURNS_AHEAD * (len(view.friends()) + len(view.enemies()) + len(view.groups))
    rounds = (len(plots) - 1).bit_length()
    totals = [0.0] * len(plots)
    running = list(range(len(plots)))
    tried = 0
    while len(running) > 1:
        for _ in range(max(1, budget // (cost * rounds * len(running)))):
            seed = dice.roll(_SEEDS)
            guess = guesses[tried % len(guesses)]
            for index in running:
                totals[index] += _play_forward(view, plots[index], guess, seed)
            tried += 1
        ranked = sorted([(-totals[index], index) for index in running])
        running = [index for _, index in ranked[: (len(running) + 1) // 2]]
    return plots[running[0]]
