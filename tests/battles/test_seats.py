"""A battle's seats, with no server."""

import pickle
import subprocess
import sys

import pytest
from support.scenarios import open_keys

import firecon
from firecon.battles.battle import Battle
from firecon.battles.history import History, Info, Progress
from firecon.battles.replay import verify
from firecon.battles.seats import Handover, Seat
from firecon.files.scenarios import scenario_from


def seated(*seats, scenario=None):
    setup = scenario_from(scenario or open_keys("graser-trial"), "test")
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


def decisions_asked(blue, red, *orders, always_ask=()):
    """Of Blue's player, in one turn. Red has no drive and no weapon."""
    hulk = {"mass": 20, "hull": 6, "thrust": 0, "systems": []}
    carrier = hulk | {"mass": 50, "systems": [{"kind": "hangar"}]}
    still = {"course": 3, "velocity": 0}
    sides = [
        {"name": "Blue", "units": [blue | still | {"at": [10, 10]}]},
        {"name": "Red", "units": [still | {"design": "Hulk", "at": [red, 10]}]},
    ]
    keys = {"turns": 1, "designs": {"Hulk": hulk, "Carrier": carrier}, "sides": sides}
    person = Seat(side=0, captain="captain", value="a", person=True)
    person.handover = Handover(always_ask=always_ask)
    battle = seated(person, Seat(side=1, captain="cadet", value="b"), scenario=keys)
    asked, waiting = [], list(orders)
    while battle.finish().result is None:
        asked.append(battle.game.decision)
        battle.submit(person, waiting.pop(0) if waiting else "pass")
    assert verify(battle.record()) is None
    return asked


@pytest.mark.parametrize(("gap", "asked"), [(18, True), (19, False)])
def test_a_secondary_move_is_asked_only_if_it_could_reach_the_enemy(gap, asked):
    """It is 12 mu, and an attack reaches 6 (FT-FTR-4)."""
    orders = "B1 launch B1a", "B1a fly to 20,10"
    assert ("dash" in decisions_asked({"design": "Carrier"}, 20 + gap, *orders)) == asked
    assert "dash" in decisions_asked({"design": "Carrier"}, 20 + gap, *orders, always_ask=["dash"])


@pytest.mark.parametrize(("power", "asked"), [(10, True), (0, False)])
def test_a_savasku_ship_is_asked_for_repairs_only_if_it_has_power_for_one(power, asked):
    hurt = {"design": "Sa'Vasku/Sla'Tha'Rosh", "systems_lost": [1]}
    assert ("repair" in decisions_asked(hurt, 70, f"B1 power repair {power}")) == asked
