"""A battle's seats, with no server."""

import pickle
import subprocess
import sys

import pytest
from support.scenarios import open_table

import firecon
from firecon.battles.battle import Battle
from firecon.battles.history import History, Info, Progress
from firecon.battles.replay import verify
from firecon.battles.seats import Handover, Seat


def seated(*seats):
    setup = firecon.load_scenario(open_table("graser-trial"))
    scenario = setup.scenario
    info = Info(game=scenario.game, name=scenario.name, sides=scenario.sides, engine="test")
    battle = Battle.resumed(History(info, Progress(seats=list(seats)), setup.document))
    battle.begin_if_ready("key")
    return battle


def test_a_seats_number_need_not_be_its_side():
    captain = Seat(side=1, captain="cadet", value="b")
    person = Seat(side=0, captain="captain", value="a", person=True)
    battle = seated(captain, person)
    assert (battle.step(), battle.step()) == (True, False)
    battle.submit(person, battle.suggest(person, "captain")[0])
    assert [side for side, _ in battle.orders] == [1, 0]
    battle.resign(person)
    record = battle.record()
    assert [seat.captain for seat in record.seats] == ["person", "cadet"]
    assert (record.proof.values, record.result["winner"]) == (["a", "b"], record.sides[1])
    assert verify(record) is None
    with pytest.raises(firecon.Refusal, match="over"):
        battle.submit((person, captain)[battle.game.next_side()], "pass")


@pytest.mark.parametrize(("taken_back", "sides"), [(False, [0]), (True, [])])
def test_orders_from_a_snapshot_stand_unless_their_seat_has_changed(taken_back, sides):
    seats = [Seat(side=side, captain="captain", value="a", person=True) for side in (0, 1)]
    battle = seated(*seats)
    seats[0].handover = Handover(decisions=["plot"])
    before = [seat.model_copy() for seat in seats]
    played = pickle.loads(pickle.dumps(battle.snapshot(1))).play_for(60)
    if taken_back:
        seats[0].handover = Handover()
    battle.adopt(before, *played)
    assert [side for side, _ in battle.orders] == sides
    assert seats[0].ticket == len(sides)


def test_a_finished_battle_opens_without_its_rules():
    record = firecon.fight("graser-trial", 1).model_copy(update={"setup": {}})
    battle = Battle.resumed(record)
    assert battle.finish() == record


def test_scripts_run_in_a_python_without_processes():
    script = """
import sys
sys.modules["_multiprocessing"] = None
import firecon
assert firecon.price("NAC/Furious").npv == 219  # Fleet Book 1
assert firecon.exact_odds("beam-1", range=6).mean > 0
assert firecon.fight("graser-trial", 1).result
assert firecon.simulate("graser-trial", 2, 1).battles == 2
"""
    subprocess.run([sys.executable, "-c", script], check=True)
