"""A few of the battles that bench/random_play.py fights by the thousand."""

import pytest
from support import thrust_play
from support.random_play import checked_battle, saved_at_every_decision, setup_for

from firecon.battles.battle import Battle
from firecon.battles.replay import verify
from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.files.scenarios import built_in_scenarios

PAIRS = [("random", "random"), ("captain", "random"), ("cadet", "captain")]


@pytest.mark.parametrize("seed", range(60))
def test_invariants_hold_and_the_orders_replay_as_text(seed):
    battle = checked_battle(thrust_play.random_setup(seed), seed, PAIRS[seed % 3])
    assert verify(battle.record()) is None


@pytest.mark.parametrize("seed", range(12))
def test_a_game_saved_at_every_decision_ends_as_it_would_have(seed):
    setup, captains = thrust_play.random_setup(seed), PAIRS[seed % 3]
    whole = Battle(setup, seed, captains).finish()
    assert saved_at_every_decision(setup, seed, captains).record() == whole


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_plays_on_without_touching_its_original(seed):
    setup = thrust_play.random_setup(seed)
    battle = Battle(setup, seed, PAIRS[0])
    while battle.step():
        before = battle.game.save()
        copy = battle.game.copy()
        assert copy.save() == before
        others = [make_captain("full-thrust", "random", side, SeededDice(9)) for side in (0, 1)]
        play(copy, others, None)
        assert battle.game.save() == before


@pytest.mark.parametrize("name", built_in_scenarios())
@pytest.mark.parametrize("seed", [0, 1])
def test_built_in_scenarios_keep_their_invariants_and_replay(name, seed):
    captains = ("random", "captain") if seed else ("captain", "random")
    record = checked_battle(setup_for(name, seed), seed, captains).record()
    assert verify(record) is None


@pytest.mark.parametrize("name", ["death-squad-run", "convoy", "fighter-duel", "quick-battle"])
def test_hex_games_saved_at_every_decision_end_as_they_would_have(name):
    setup, captains = setup_for(name, 3), ("captain", "random")
    whole = Battle(setup, 3, captains).finish()
    assert saved_at_every_decision(setup, 3, captains).record() == whole
