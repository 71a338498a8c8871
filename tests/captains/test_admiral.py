"""`admiral` searches from its view alone, and its work is counted, so that it can be repeated."""

import pytest
from support import thrust_play
from support.cases import first_few
from support.scenarios import open_table
from support.thrust_missions import without_ambush

from firecon.captains.match import play
from firecon.captains.thrust.baselines.cadet import Cadet
from firecon.captains.thrust.baselines.tricks import Sitter
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.search.admiral import Admiral
from firecon.core.dice import SeededDice
from firecon.files.scenarios import find_scenario, scenario_from
from firecon.thrust.from_view import game_from_view

TRIAL = find_scenario(open_table("graser-trial")).scenario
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
    game = find_scenario(open_table("carrier-strike")).scenario.start(SeededDice(1))
    before = game.save()
    plotted(game)
    assert game.save() == before


@pytest.mark.slow
def test_one_position_does_not_always_get_one_plot():
    game = TRIAL.start(SeededDice(1))
    first = plotted(game, 0)
    assert any(plotted(game, seed) != first for seed in range(1, 6))


@pytest.mark.parametrize("seed", range(8))
def test_a_rehearsal_with_the_same_dice_is_the_same_battle(seed):
    dice = SeededDice(seed)
    keys = without_ambush(thrust_play.random_keys(seed))  # a view cannot know the place
    game = scenario_from(keys, "random").scenario.start(dice)
    captains = [ThrustCaptain(SeededDice(side)) for side in (0, 1)]
    while game.next_side() >= 0:
        side = game.next_side()
        view = game.view(side)
        if (view.decision, side) == ("plot", 0) and view.turn <= 2:
            twins = [game.copy(), game_from_view(view, dice.copy())]
        game.submit(side, captains[side].decide(view))
    ends = [play(twin, [ThrustCaptain(SeededDice(s)) for s in (0, 1)], None) for twin in twins]
    assert len({(end.turns, end.boxes_lost, *end.score) for end in ends}) == 1


@pytest.mark.parametrize("seed", first_few(1, range(4)))
def test_its_plots_are_legal_for_any_fleet(seed):
    game = thrust_play.random_setup(seed).scenario.start(SeededDice(seed))
    captains = [Admiral(SeededDice(seed), SLIGHT), ThrustCaptain(SeededDice(seed))]
    while (side := game.next_side()) >= 0 and game.view(side).turn <= 3:
        order = captains[side].decide(game.view(side))
        assert game.format(game.check_text(side, game.format(order))) == game.format(order)
        game.submit(side, order)


def orders_of(game, captains, turns, between=lambda: None):
    orders = []
    while (side := game.next_side()) >= 0 and game.view(side).turn <= turns:
        order = captains[side].decide(game.view(side))
        orders.append(game.format(order))
        game.submit(side, order)
        between()
    return orders


@pytest.mark.slow
@pytest.mark.parametrize(("enemy", "habit"), [(Sitter, "halt and pivot"), (Cadet, "charge")])
def test_it_learns_how_the_enemy_steers_and_says_so(enemy, habit):
    game = find_scenario(open_table("border-clash")).scenario.start(SeededDice(1))
    admiral = Admiral(SeededDice(1), SLIGHT)
    orders_of(game, [admiral, enemy(SeededDice(2))], 2)
    admiral.decide(game.view(0))
    assert admiral.reason.endswith(f"The enemy is likeliest to {habit}.")
    newcomer = Admiral(SeededDice(1), SLIGHT)
    newcomer.decide(game.view(0))
    assert "plans played" in newcomer.reason
    assert "enemy" not in newcomer.reason


@pytest.mark.slow
def test_saved_and_recalled_after_every_order_it_plays_the_same():
    siege = find_scenario(open_table("siege-of-sol")).scenario
    captains = [Admiral(SeededDice(1), SLIGHT), ThrustCaptain(SeededDice(2))]
    unbroken = orders_of(siege.start(SeededDice(1)), captains, 3)
    captains = [Admiral(SeededDice(1), SLIGHT), ThrustCaptain(SeededDice(2))]

    def relieve():
        relief = Admiral(SeededDice(9), SLIGHT)
        relief.recall(captains[0].save())
        captains[0] = relief

    assert orders_of(siege.start(SeededDice(1)), captains, 3, relieve) == unbroken


def test_the_enemys_plot_does_not_change_where_it_aims_its_torpedoes():
    sides = [
        {"name": "UNSC", "units": [{"design": "UNSC/Storm", "at": [36, 16], "velocity": 0}]},
        {"name": "Red", "units": [{"design": "Bulk Carrier", "at": [36, 30], "velocity": 4}]},
    ]
    close = scenario_from({"turns": 1, "sides": sides}, "close").scenario
    launches = set()
    for secret in ["pass", "R1 P1", "R1 +1"]:
        game = close.start(SeededDice(1))
        admiral = Admiral(SeededDice(1), SLIGHT)
        game.submit_text(1, secret)
        game.submit(0, admiral.decide(game.view(0)))
        assert game.decision == "launch"
        launches.add(game.format(admiral.decide(game.view(0))))
    assert len(launches) == 1
    assert launches != {"pass"}
