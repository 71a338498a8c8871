"""Hunt for crashes, dead ends and broken invariants with `random` captains.

Usage: random_play.py [BATTLES]. A failure names its seed. The tests run a few of the same.
"""

import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import thrust_play

from firecon.captains.roster import commission
from firecon.core.dice import SeededDice
from firecon.lab.battles import Battle

CHECKS = {"full-thrust": thrust_play}
MOST_ORDERS = 50_000
SAVED_EVERY = 10  # battles


def checked_battle(setup, seed, captains=("random", "random")):
    """Fight a battle, checking the invariants after every order."""
    checks = CHECKS[setup.scenario.game]
    battle = Battle(setup, seed, captains)
    view = battle.game.view(0)
    while battle.step():
        before, view = view, battle.game.view(0)
        checks.check_step(before, view)
        assert len(battle.orders) < MOST_ORDERS, "the game does not end"
    assert battle.game.outcome() is not None, "nobody owes an order, yet the game is not over"
    checks.check_end(view, battle.game.journal.events)
    return battle


def saved_at_every_decision(setup, seed, captains=("random", "random")):
    """Fight a battle whose game and captains go through JSON after every order."""
    battle = Battle(setup, seed, captains)
    scenario = setup.scenario
    while battle.step():
        saved = json.dumps([battle.game.save(), [captain.save() for captain in battle.captains]])
        state, memories = json.loads(saved)
        battle.game = scenario.resume(state, battle.game.journal)
        for side, memory in enumerate(memories):
            battle.captains[side] = commission(scenario.game, captains[side], side, SeededDice(-1))
            battle.captains[side].recall(memory)
    return battle


def random_battle(seed):
    try:
        setup = thrust_play.random_setup(seed)
        battle = checked_battle(setup, seed)
        if seed % SAVED_EVERY == 0:
            assert saved_at_every_decision(setup, seed).record() == battle.record()
    except Exception as error:
        raise RuntimeError(f"seed {seed} failed") from error
    events = battle.game.journal.events
    return Counter(event["kind"] for event in events), Counter(thrust_play.systems_used(events))


def main():
    battles = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    events, systems = Counter(), Counter()
    with ProcessPoolExecutor() as pool:
        for kinds, used in pool.map(random_battle, range(battles), chunksize=50):
            events += kinds
            systems += used
    print(f"{battles:,} random battles with no fault; one in {SAVED_EVERY} saved at every decision")
    print("events:", dict(events.most_common()))
    print("systems used:", dict(systems.most_common()))


if __name__ == "__main__":
    main()
