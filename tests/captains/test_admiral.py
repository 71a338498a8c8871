"""`admiral` searches from its view alone, and its work is counted, so that it can be repeated."""

import pytest
import thrust_play

from firecon.captains.match import play
from firecon.captains.thrust.admiral import Admiral
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.core.dice import SeededDice
from firecon.files.scenarios import find_scenario
from firecon.thrust.rehearsal import rehearse

TRIAL = find_scenario("graser-trial").scenario
SLIGHT = 300  # ship-turns


def plotted(game, seed=1):
    return game.format(Admiral(SeededDice(seed), SLIGHT).decide(game.view(0)))


def test_neither_the_enemys_plot_nor_the_real_dice_change_its_orders():
    orders = set()
    for seed, secret in enumerate(["pass", "N1 P1; N2 -2", "N1 +2; N3 S2"]):
        game = TRIAL.start(SeededDice(seed))
        game.submit_text(1, secret)
        orders.add(plotted(game))
    assert len(orders) == 1


def test_thinking_leaves_the_real_game_as_it_was():
    game = find_scenario("carrier-strike").scenario.start(SeededDice(1))
    before = game.save()
    plotted(game)
    assert game.save() == before


def test_one_position_does_not_always_get_one_plot():
    game = TRIAL.start(SeededDice(1))
    assert len({plotted(game, seed) for seed in range(6)}) > 1


@pytest.mark.parametrize("seed", range(8))
def test_a_rehearsal_with_the_same_dice_is_the_same_battle(seed):
    dice = SeededDice(seed)
    game = thrust_play.random_setup(seed).scenario.start(dice)
    captains = [ThrustCaptain(SeededDice(side)) for side in (0, 1)]
    while game.next_side() >= 0:
        side = game.next_side()
        view = game.view(side)
        if (view.decision, side) == ("plot", 0) and view.turn <= 2:
            twins = [game.copy(), rehearse(view, dice.copy())]
        game.submit(side, captains[side].decide(view))
    ends = [play(twin, [ThrustCaptain(SeededDice(s)) for s in (0, 1)], None) for twin in twins]
    assert len({(end.turns, end.boxes_lost, *end.score) for end in ends}) == 1


@pytest.mark.parametrize("seed", range(4))
def test_its_plots_are_legal_for_any_fleet(seed):
    game = thrust_play.random_setup(seed).scenario.start(SeededDice(seed))
    captains = [Admiral(SeededDice(seed), SLIGHT), ThrustCaptain(SeededDice(seed))]
    while (side := game.next_side()) >= 0 and game.view(side).turn <= 3:
        order = captains[side].decide(game.view(side))
        assert game.format(game.check_text(side, game.format(order))) == game.format(order)
        game.submit(side, order)
