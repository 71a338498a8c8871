"""A few of the battles that bench/random_play.py fights by the thousand."""

import re

import pytest
from support import continuum_play, craft_play, thrust_play
from support.cases import first_few, slow_if
from support.random_play import checked_battle, saved_at_every_decision, setup_for
from support.scenarios import is_large

from firecon.battles.battle import Battle
from firecon.battles.replay import verify
from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.files.scenarios import built_in_scenarios

PAIRS = [("random", "random"), ("captain", "random"), ("cadet", "captain")]


@pytest.mark.parametrize("seed", first_few(12, range(60)))
def test_invariants_hold_and_the_orders_replay_as_text(seed):
    battle = checked_battle(thrust_play.random_setup(seed), seed, PAIRS[seed % 3])
    assert verify(battle.record()) is None


@pytest.mark.parametrize("seed", first_few(4, range(12)))
def test_a_game_saved_at_every_decision_ends_as_it_would_have(seed):
    setup, captains = thrust_play.random_setup(seed), PAIRS[seed % 3]
    whole = Battle(setup, seed, captains).finish()
    assert saved_at_every_decision(setup, seed, captains).record() == whole


@pytest.mark.parametrize("seed", first_few(6, range(24)))
def test_continuum_keeps_its_invariants_replays_as_text_and_resumes(seed):
    setup, captains = continuum_play.random_setup(seed), PAIRS[seed % 3]
    record = checked_battle(setup, seed, captains).record()
    assert verify(record) is None
    assert seed % 4 or saved_at_every_decision(setup, seed, captains).record() == record


@pytest.mark.parametrize("seed", range(6))
def test_small_craft_keep_the_invariants_replay_as_text_and_resume(seed):
    setup, captains = craft_play.random_setup(seed), PAIRS[seed % 3]
    record = checked_battle(setup, seed, captains).record()
    assert verify(record) is None
    assert seed % 2 or saved_at_every_decision(setup, seed, captains).record() == record


def test_every_listed_continuum_ship_can_fight():
    if not (ships := continuum_play.listed_ships()):
        pytest.skip("FIRECON_TEST_SHIPS names no file")
    assert [ship.name for ship in ships if not continuum_play.is_ready(ship)] == []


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


@pytest.mark.parametrize("name", slow_if(is_large, built_in_scenarios()))
@pytest.mark.parametrize("seed", first_few(1, [0, 1]))
def test_built_in_scenarios_keep_their_invariants_and_replay(name, seed):
    captains = ("random", "captain") if seed else ("captain", "random")
    record = checked_battle(setup_for(name, seed), seed, captains).record()
    assert verify(record) is None


@pytest.mark.parametrize(
    "name",
    slow_if(
        lambda name: name == "convoy", ["death-squad-run", "convoy", "fighter-duel", "quick-battle"]
    ),
)
def test_hex_games_saved_at_every_decision_end_as_they_would_have(name):
    setup, captains = setup_for(name, 3), ("captain", "random")
    whole = Battle(setup, 3, captains).finish()
    assert saved_at_every_decision(setup, 3, captains).record() == whole


@pytest.mark.slow
def test_the_random_captain_gives_every_kind_of_full_thrust_order():
    given = []
    for seed in range(60):
        dice = SeededDice(seed)
        game = thrust_play.random_setup(seed).scenario.start(dice)
        captains = [make_captain("full-thrust", "random", side, dice) for side in (0, 1)]
        while (side := game.next_side()) >= 0:
            order = captains[side].decide(game.view(side))
            given += [f"{game.decision}: {line}" for line in game.format(order).split("; ")]
            game.submit(side, order)
    kinds = {
        "deploy": [" at .* course .* velocity "],
        "plot": [r"[PS]\d [PS]\d", "roll", "MD.*@", "P[PRS]1", "shroud", "jump", "ram", "launch"],
        "fly": ["pass", "hold", "fly to", r"screen \w\d+$", r"screen \w\d+[a-z]", "land on"],
        "launch": ["pass", "hold", " at "],
        "steer": [r"[PS]\d fly"],
        "dash": ["fly to"],
        "declare": [r"[a-z] attack [BR]\d+$", r"attack \w\d+[a-z]", "attack M", r"M\d+ attack"],
        "defend": [" at M", r" at \w\d+[a-z]", "covering"],
        "fire": ["pass", "hold", " at ", "system"],
        "repair": ["with 1", "with 3"],
        "scram": ["dump", "abandon"],
    }
    text = "\n".join(given)
    patterns = [f"^{decision}:.*{kind}" for decision in kinds for kind in kinds[decision]]
    assert [pattern for pattern in patterns if not re.search(pattern, text, re.M)] == []
