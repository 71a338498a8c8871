"""Whole quick games: invariants, saving, and that either side can win."""

import pytest
from support.quick_play import check_end, check_step, random_setup
from support.random_play import saved_at_every_decision
from support.scenarios import open_table

from firecon.battles.battle import Battle
from firecon.battles.replay import verify
from firecon.captains.match import play, start_without_events
from firecon.core.journal import REFEREE
from firecon.files.scenarios import find_scenario


def battles(captains, count):
    setup = find_scenario(open_table("quick-battle"))
    return [Battle(setup, seed, captains).finish() for seed in range(count)]


@pytest.mark.parametrize("seed", range(20))
def test_any_battle_keeps_the_invariants_and_can_be_saved_or_copied_anywhere(seed):
    setup = random_setup(seed)
    captains = ["random", "captain" if seed % 2 else "random"]
    battle = Battle(setup, seed, captains)
    view, twin = battle.game.view(0), battle.game.copy()
    while battle.step():
        before, view = view, battle.game.view(0)
        check_step(before, view)
        twin.submit_text(*battle.orders[-1])
        assert twin.save() == battle.game.save()
        twin = battle.game.copy()
    check_end(view, battle.game.journal.events)
    assert verify(battle.record()) is None
    assert saved_at_every_decision(setup, seed, captains).record() == battle.record()
    unwatched = play(*start_without_events(setup.scenario, captains, seed), None)
    assert summary(unwatched) == summary(twin.outcome())


def summary(outcome):
    return outcome.winner, outcome.turns, outcome.score, outcome.ship_turns, outcome.boxes_lost


@pytest.mark.slow
def test_qck_5_either_side_can_win_and_both_ram_and_switch():
    records = battles(["captain", "captain"], 30)
    assert {"Colonial", "Cylon"} <= {record.result["winner"] for record in records}
    cards = records[0].seen_by(REFEREE)[0]["units"]
    events = [event for record in records for event in record.seen_by(REFEREE)]
    for kind in ("ram", "switch"):
        assert {cards[e["unit"]]["side"] for e in events if e["kind"] == kind} == {0, 1}
