"""A battle that is saved, copied or rebuilt from a view keeps its terrain, goals and arrivals."""

import json

import pytest
from support.tabletop import BEAM, BLUE, FC, RED, Battle, disc, ship

from firecon.thrust.from_view import game_from_view


def resumed(battle):
    saved = json.loads(json.dumps(battle.game.save()))
    return battle.scenario.resume(saved)


def copied(battle):
    return battle.game.copy()


def from_view(battle):
    return game_from_view(battle.game.view(RED), battle.dice)


def under_way():
    """After turn 1. An asteroid runs over R2 on turn 2, and Blue's goal is met on turn 3."""
    blue = [ship(BEAM, FC), ship(at=(50, 50), load={"arrives": 3})]
    red = [ship(at=(100, 105), load={"hull_lost": 2}), ship(at=(30, 10))]
    terrain = [disc("asteroid", (12, 10), 2, course=3, velocity=9)]
    goal = {"what": "held_out", "turns": 3}
    return Battle(blue, red, terrain=terrain, blue_keys={"goals": [goal]}).plot().finish_turn()


def play_out(game):
    """With no orders, for which only the initiative is rolled."""
    while (side := game.next_side()) >= 0:
        if game.decision == "plot" and side == RED:
            game.state.dice.add(6, 1)
        game.submit_text(side, "pass")
    view, outcome = game.view(BLUE), game.outcome()
    assert (outcome.winner, outcome.turns, outcome.score) == (BLUE, 3, [0, 0])
    assert view.table.terrain[0].x == 39
    assert view.ships[1].on_table()
    assert (view.ships[3].x, view.ships[3].y) == (30, 12)


@pytest.mark.parametrize("rebuild", [resumed, copied, from_view])
def test_as_a_turn_starts(rebuild):
    play_out(rebuild(under_way()))


@pytest.mark.parametrize("rebuild", [resumed, copied])
def test_in_mid_turn_once_the_terrain_has_drifted(rebuild):
    battle = under_way().plot()
    assert battle.waiting == ("fire", BLUE)
    play_out(rebuild(battle))


def test_play_in_a_rebuilt_battle_leaves_the_real_one_alone():
    battle = under_way()
    before = battle.game.save()
    play_out(from_view(battle))
    assert battle.game.save() | {"dice": None} == before | {"dice": None}


@pytest.mark.parametrize("rebuild", [resumed, copied])
def test_ft_set_2_a_sealed_deployment_is_kept(rebuild):
    unplaced, keys = (ship()[0], {}), {"deploy": {}}
    battle = Battle(unplaced, unplaced, blue_keys=keys, red_keys=keys)
    game = rebuild(battle.order("B1 at 0.00001,7.25 course 2 velocity 1"))
    game.submit_text(RED, "pass")
    placed = game.view(RED).ships[0]
    assert (placed.x, placed.y, placed.course, placed.velocity) == (0.00001, 7.25, 2, 1)
