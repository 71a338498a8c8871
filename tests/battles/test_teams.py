"""Several seats on a side, with no server."""

import pickle
import random
from pathlib import Path

import pytest
from support.cases import first_few
from support.scenarios import open_table

import firecon
from firecon.battles.battle import Battle
from firecon.battles.history import History, Info, Progress
from firecon.battles.replay import verify
from firecon.battles.seats import Handover, Seat
from firecon.battles.shares import share_out, shares_of
from firecon.files.errors import InputError
from firecon.files.records import record_from, record_text

SCENARIOS = ["carrier-strike", "graser-trial", "death-squad-run", "fighter-duel", "quick-battle"]


def seated(scenario, *players, captain="captain"):
    """Each player is a side, whether it is a person, and perhaps its tags."""
    setup = firecon.load_scenario(scenario)
    scenario = setup.scenario
    dealt = share_out(scenario, [(side, tags) for side, _, *tags in players])
    seats = [
        Seat(side=side, person=person, captain=captain, value=f"{n}", units=dealt[n])
        for n, (side, person, *_) in enumerate(players)
    ]
    info = Info(game=scenario.game, name=scenario.name, sides=scenario.sides, engine="test")
    battle = Battle.resumed(History(info, Progress(seats=seats), setup.document))
    battle.begin_if_ready("key")
    return battle, seats


def two_against_one(mate=True):
    return seated(open_table("graser-trial"), (0, True, "U1"), (1, True), (0, mate, "U2", "U3"))


def until_fire(battle, seats, ready):
    """Ships fly straight on, until these all have a go."""
    while battle.game.decision != "fire" or not ready(battle.team(0)):
        battle.submit(next(seat for seat in seats if seat.person and battle.asks(seat)), "pass")
        battle.finish()


def test_parts_make_one_order_and_a_seat_orders_only_its_own_units():
    battle, (first, enemy, mate) = two_against_one()
    with pytest.raises(firecon.Refusal, match="U2: a team-mate commands it"):
        battle.submit(first, "U1 +1\r\n u2:  +1")
    battle.submit(mate, "u3 S1; fleet targets N1")
    battle.submit(mate, "U2 +1; fleet targets N1")
    assert (battle.orders, battle.asks(mate), battle.asks(first)) == ([], False, True)
    battle.submit(first, "U1 P1; fleet targets N2")
    assert battle.orders == [(0, "U1 P1; U2 +1; fleet targets N2")]

    battle.take_back(first)  # still sealed, so the team-mate's part stands
    assert (battle.orders, battle.asks(mate), battle.asks(first)) == ([], False, True)
    battle.submit(first, "U1 S1")
    battle.submit(enemy, "pass")
    assert battle.orders[0] == (0, "U1 S1; U2 +1; fleet targets N1")
    battle.take_back(mate)
    assert battle.progress.drafts[2] == "U2 +1; fleet targets N1"
    assert "U2" not in battle.progress.drafts[0]
    assert all(map(battle.asks, (first, enemy, mate)))


def test_any_seat_takes_the_next_go_and_a_pass_is_for_its_own_ships():
    battle, seats = two_against_one()
    first, enemy, mate = seats
    until_fire(battle, seats, lambda team: len(team.asked()) == 2)
    given = len(battle.orders)
    assert {unit["tag"] for unit in battle.team(0).choices(mate)["units"]} <= {"U2", "U3"}
    assert battle.suggest(first, "captain")[0].startswith("U1 ")
    battle.submit(mate, "pass")
    assert (len(battle.orders), battle.asks(mate), battle.asks(first)) == (given, False, True)
    assert battle.suggest(mate, "captain")[0] == "pass"
    battle.submit(first, "U1 hold")
    if battle.game.decision == "fire" and battle.asks(enemy):
        battle.submit(enemy, "pass")
    assert [text for side, text in battle.orders[given:] if side == 0] == ["U1 hold", "pass"]


def test_a_captains_ships_fire_after_the_peoples():
    battle, seats = two_against_one(mate=False)
    until_fire(battle, seats, lambda team: team.asked() and all(map(team.actors, team.seats)))
    assert battle.captains_due() == []
    battle.submit(seats[0], "pass")
    assert battle.step()
    assert battle.orders[-1][1][:2] in ("U2", "U3")


def test_a_side_resigns_with_its_last_player():
    battle, (first, _, mate) = two_against_one()
    battle.resign(first)
    assert (battle.in_play(), battle.captains_due()) == (True, [0])
    battle.hand_over(first, Handover())
    battle.resign(mate)
    assert (battle.in_play(), battle.captains_due()) == (True, [2])
    battle.resign(first)
    assert battle.progress.resigned == 0


def test_one_seat_sets_up_and_the_side_stops_as_often_as_any_player_asks():
    battle, (_, first, mate) = seated("death-squad-run", (0, False), (1, True), (1, True))
    assert (battle.game.decision, battle.asks(first), battle.asks(mate)) == ("deploy", True, False)
    battle.submit(first, battle.suggest(first, "captain")[0])
    battle.finish()
    with pytest.raises(firecon.Refusal, match="woken"):
        battle.submit(first, "wake in 99")
    battle.submit(first, "pace run; wake in 9")
    battle.submit(mate, "pace step; wake in 4")
    assert battle.orders[-1] == (1, "pace step; wake in 4")
    while battle.finish() and battle.game.decision != "move":
        battle.submit(first if battle.asks(first) else mate, "pass")
    assert (battle.asks(first), battle.asks(mate)) == (False, True)


def test_units_are_dealt_in_turn_or_as_named():
    scenario = firecon.load_scenario("graser-trial").scenario
    assert share_out(scenario, [(0, None), (1, None), (0, None)]) == [["U1", "U3"], [], ["U2"]]
    assert share_out(scenario, [(0, None), (1, None), (0, [" u1"])]) == [["U2", "U3"], [], ["U1"]]
    for wishes, fault in [
        ([(0, ["U1"]), (0, ["U1"])], "U1 is given to two players"),
        ([(0, None), (0, ["N1"])], "no unit tagged"),
        ([(0, None)] * 4, "needs a unit"),
    ]:
        with pytest.raises(InputError, match=fault):
            share_out(scenario, [(1, None), *wishes])


@pytest.mark.parametrize(("seed", "name"), first_few(2, list(enumerate(SCENARIOS))))
def test_random_teams_reach_the_end_and_give_what_the_joined_orders_give(seed, name):
    chance = random.Random(seed)
    shares = shares_of(firecon.load_scenario(name).scenario)
    most = [min(3, sum(share.side == side for share in shares)) for side in (0, 1)]
    sides = [
        0,
        1,
        *(side for side in (0, 1) for _ in range(1, chance.randint(2, 3))[: most[side] - 1]),
    ]
    people = [chance.random() < 0.6 for _ in sides]
    battle, seats = seated(name, *zip(sides, people, strict=True), captain="random")
    while battle.in_play():
        asked = [s for s in seats if battle.asks(s) and not battle.left_to_captain(s)]
        assert asked or battle.captains_due(), "a dead end"
        seat, luck = chance.choice(seats), chance.random()
        if luck < 0.1 and battle.has_part_waiting(seat):
            battle.withdraw(seat)
        elif luck < 0.01 and battle.progress.last_move(battle.progress.number(seat)):
            battle.take_back(seat)
        elif luck < 0.03 and seat.person:
            battle.hand_over(seat, Handover(units=chance.sample(seat.units, len(seat.units) // 2)))
        elif asked and (luck < 0.6 or not battle.captains_due()):
            seat = chance.choice(asked)
            text = battle.suggest(seat, "random")[0]
            if team := battle.team(seat.side):
                team.choices(seat), team.plan(), team.drawn(seat)
                assert team.own_lines(seat, text) == text.split("; ")
            if battle.game.decision == "energy":
                text += f"; pace {chance.choice(['watch', 'run', 'run', 'qse', 'step'])}"
            battle.submit(seat, text, text if seat.units else "")
        elif luck < 0.7:  # as the server does
            before = [each.model_copy() for each in seats]
            battle.adopt(before, *pickle.loads(pickle.dumps(battle.snapshot(1))).play_for(0))
        else:
            battle.step()
    record = record_from(record_text(battle.record()), "record")
    assert record.result
    assert (record.format, verify(record)) == (3, None)  # it replays the sides' whole orders
    assert [(s["side"], s["units"]) for s in record.seat_keys()] == [
        (s.side, s.units) for s in seats
    ]


def test_a_stored_record_of_the_third_format_verifies_and_can_be_played_on():
    record = firecon.load_record(Path(__file__).parents[1] / "data/format-3/team-record.json")
    assert (record.format, len(record.proof.values), verify(record)) == (3, 3, None)
    assert [(seat.side, seat.captain) for seat in record.seats] == [
        (0, "person"),
        (None, "captain"),
        (0, "captain"),
    ]
    assert verify(Battle.resumed(record).fork(1, 1).finish()) is None
