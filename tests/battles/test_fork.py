"""Playing on from a turn of a record, or from a move taken back, with fresh dice."""

import gzip
import json
import random
import re
from functools import cache
from pathlib import Path

import pytest
from support.scenarios import MISSION, open_table

import firecon
from firecon.battles.battle import Battle
from firecon.battles.choices import CHOICES
from firecon.battles.history import History, Info, Progress
from firecon.battles.replay import verify
from firecon.battles.seats import Handover, Seat
from firecon.core.version import VERSION
from firecon.files.records import record_from, record_text

RELEASE = Path(__file__).parents[1] / "data/release-0.1.0"
SCENARIOS = [
    open_table("graser-trial"),
    MISSION,
    open_table("patrol"),
    open_table("fighter-duel"),
    open_table("quick-battle"),
]


@cache
def fought(name):
    return firecon.fight(name, 1)


def fork(record, turn, seed=2, captains=None):
    return Battle.resumed(record).fork(turn, seed, captains)


def before(record, turn):
    kinds = [(event["kind"], event.get("turn")) for _, event in record.events]
    return record.events[: kinds.index(("turn", turn)) + 1]


@pytest.fixture
def source(tmp_path):
    firecon.save_record(fought(open_table("graser-trial")), tmp_path / "source.json")
    return tmp_path / "source.json"


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("turn", [1, 2])
def test_a_retry_keeps_the_past_changes_the_rest_and_verifies(name, turn):
    original = fought(name)
    retry = record_from(record_text(fork(original, turn).finish()), name)
    assert before(retry, turn) == before(original, turn)
    assert retry.events != original.events
    assert retry.result is not None
    assert verify(retry) is None
    for side in (None, *retry.sides):
        assert firecon.log(retry, side).count(f"A retry from turn {turn}:") == 1


@pytest.mark.parametrize("name", SCENARIOS)
def test_no_stream_of_dice_carries_over_even_with_the_same_seed(name):
    def keys(record):
        state = record.state
        streams = [state["dice"], *state.get("hidden_dice", ())]
        return {dice["key"] for dice in [*streams, *(seat.memory["dice"] for seat in record.seats)]}

    assert not keys(fork(fought(name), 2, seed=1).record()) & keys(fought(name))


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_retry_starts_before_any_order_or_roll_of_its_turn(name):
    original = fought(name)
    begun = fork(original, 2).record()
    assert begun.state["decision"]["sealed"] == [None, None]
    since = begun.events[len(before(original, 2)) :]
    assert {event["kind"] for _, event in since} <= {"phase", "return", "arrival"}  # no dice


def test_the_secret_set_up_comes_before_turn_1_and_is_kept():
    original = fought(open_table("death-squad-run"))
    begun = fork(original, 1).record()
    assert "squads" in begun.orders[-1][1]
    assert begun.events == before(original, 1)


def test_deployment_comes_before_turn_1_and_is_kept():
    original = firecon.fight(MISSION, 1, "random,random")
    begun = fork(original, 1).record()
    assert begun.orders == original.orders[:1]
    assert " course " in begun.orders[0][1]


@pytest.mark.parametrize(("turn", "turns"), [(1, [1]), (2, [2]), (3, [2, 3])])
def test_a_retry_can_be_retried(turn, turns):
    first = fork(fought(open_table("graser-trial")), 2).finish()
    second = fork(first, turn, seed=3).finish()
    assert [retry.turn for retry in second.retries] == turns
    assert before(second, turn) == before(first, turn)
    assert verify(second) is None


@pytest.mark.parametrize(
    "retries",
    [[], [(2, 9)], [(1, 2)], [(2, 2), (2, 2)], [(2, 2), (1, 2)], [(2, 2), (99, 2)]],
)
def test_a_retry_that_is_misreported_does_not_verify(retries):
    data = json.loads(record_text(fork(fought(open_table("graser-trial")), 2).finish()))
    data["retries"] = [{"turn": turn, "seed": seed} for turn, seed in retries]
    assert verify(record_from(json.dumps(data), "record"))


def test_a_record_that_is_no_retry_has_no_key_for_one():
    assert "retries" not in json.loads(record_text(fought(open_table("graser-trial"))))


def test_captains_are_the_records_where_they_are_built_in():
    record = firecon.fight(open_table("graser-trial"), 1, "cadet,random")
    record.seats[1].captain = "person"
    assert [seat.captain for seat in fork(record, 2).record().seats] == ["cadet", "captain"]


def test_the_command_is_as_battle(run, source, tmp_path):
    kept, retry, page = source.read_bytes(), tmp_path / "retry.json", tmp_path / "retry.html"
    command = ("battle", "--from", source, "--turn", 2, "--seed", 5, "--captains", "cadet")
    told = run(*command, "--record", retry, "--report", page, "--json").json
    assert (told["seed"], told["retries"]) == (5, [{"turn": 2, "seed": 5}])
    assert firecon.load_record(run(*command, "--json").json["record"]) == firecon.load_record(retry)
    assert [seat.captain for seat in firecon.load_record(retry).seats] == ["cadet", "cadet"]
    assert "A retry from turn 2" in page.read_text()
    checked = run("replay", retry, "--verify", "--quiet")
    assert checked.status == 0
    assert "It is a retry from turn 2, with new dice from seed 5." in checked.out
    assert source.read_bytes() == kept


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--from SOURCE --turn 99", "never reached turn 99: its turns are 1 to"),
        ("--from SOURCE --turn 0", "never reached turn 0"),
        ("--from SOURCE", "--from and --turn go together"),
        ("--turn 2", "--from and --turn go together"),
        ("siege-of-sol --from SOURCE --turn 2", "no scenario and no --rules"),
        ("--rules any --from SOURCE --turn 2", "no scenario and no --rules"),
        ("--from SOURCE --turn 2 --record SOURCE", "read or written by this command already"),
        ("--from SOURCE --turn 2 --report SOURCE", "read or written by this command already"),
        ("--from SOURCE --turn 2 --captains nelson", "is not a captain"),
    ],
)
def test_the_command_says_what_is_wrong(run, source, arguments, message):
    kept = source.read_bytes()
    result = run("battle", *(source if word == "SOURCE" else word for word in arguments.split()))
    assert (result.status, result.out) == (2, "")
    assert message in result.err
    assert source.read_bytes() == kept


def test_only_the_turns_before_it_must_replay():
    record = fought(open_table("graser-trial")).model_copy(deep=True)
    _, event = record.events[len(before(record, 2))]
    event["rule"] = "an older rule"
    record.engine = "0.0.1"
    assert verify(fork(record, 2).finish()) is None
    with pytest.raises(firecon.InputError, match=r"does not replay that far.*Firecon 0\.0\.1 made"):
        fork(record, 3)


def test_a_record_of_the_first_release_is_retried_as_far_as_it_replays():
    old = record_from(gzip.decompress((RELEASE / "full-thrust.json.gz").read_bytes()).decode(), "")
    begun = fork(old, 2).record()
    assert begun.events == before(old, 2)
    assert verify(begun) is None
    with pytest.raises(firecon.InputError, match=r"does not replay that far: order 38.*FT-FTR-6"):
        fork(old, 3)


def test_keys_that_events_have_gained_do_not_spoil_an_old_record():
    old = record_from(gzip.decompress((RELEASE / "galactica.json.gz").read_bytes()).decode(), "")
    assert verify(old) is None
    assert verify(fork(old, 2).finish()) is None
    old.events[0][1]["turns"] += 1
    assert "event 1 (start)" in verify(old)


def at_the_table(name, people=(0, 1)):
    setup = firecon.load_scenario(name)
    scenario = setup.scenario
    info = Info(game=scenario.game, name=scenario.name, sides=scenario.sides, engine=VERSION)
    seats = [Seat(side=n, captain="random", value=f"{n}", person=n in people) for n in (0, 1)]
    battle = Battle.resumed(History(info, Progress(seats=seats), setup.document))
    battle.begin_if_ready("key")
    return battle, seats


def play(battle, seat, adviser="captain"):
    battle.submit(seat, battle.suggest(seat, adviser)[0])


def streams(state):
    return {dice["key"] for dice in [state["dice"], *state.get("hidden_dice", ())]}


def less_dice(state):
    return {key: value for key, value in state.items() if not key.endswith("dice")}


@pytest.mark.parametrize("name", [*SCENARIOS, open_table("death-squad-run")])
def test_random_play_with_take_backs_returns_to_each_decision_and_verifies(name):
    battle, seats = at_the_table(name, people=(0, 1) if "duel" in str(name) else (0,))
    chance, opened, used = random.Random(1), {}, streams(battle.game.save())
    for _ in range(60):
        if not battle.in_play():
            break
        state = battle.game.save()
        if state["decision"]["sealed"] == [None, None]:
            opened[len(battle.orders)] = less_dice(state), len(battle.journal.events)
        seat = chance.choice([seat for seat in seats if seat.person])
        if (move := battle.progress.last_move(seat.side)) and chance.random() < 0.2:
            order, sealed = battle.orders[move.order], battle.is_sealed(move)
            battle.take_back(seat)
            state = battle.game.save()
            assert (less_dice(state), len(battle.journal.events)) == opened[len(battle.orders)]
            assert battle.game.owes(seat.side)
            assert battle.progress.drafts[seat.side] == order[1]
            assert sealed or not streams(state) & used
            used |= streams(state)
        elif seat.person and battle.game.owes(seat.side):
            play(battle, seat, "random")
        else:
            battle.step()
    if battle.in_play():
        battle.resign(seats[0])
    record = record_from(record_text(battle.record()), "record")
    assert (record.format, verify(record)) == (2, None)
    for side in (None, *record.sides):
        told = re.findall(r"took back (a|\d+) move", firecon.log(record, side))
        assert sum(1 if count == "a" else int(count) for count in told) == len(record.take_backs)
    if turn := record.result["turns"]:
        assert verify(fork(record, turn).record()) is None


@cache
def taken_back():
    """Three turns, in which the first side makes each plot twice."""
    battle, (seat, _) = at_the_table(open_table("graser-trial"), people=(0,))
    seat.handover = Handover(decisions=[d for d in CHOICES["full-thrust"].decisions if d != "plot"])
    for again in (True, False) * 3:
        play(battle, seat)
        while battle.step():
            pass
        if again:
            battle.take_back(seat)
    battle.resign(seat)
    return battle.record()


def test_a_take_back_passes_over_the_captains_orders_and_is_told_where_it_was():
    record = taken_back()
    assert [each.turn for each in record.take_backs] == [1, 2, 3]
    lines = [line.strip() for line in firecon.log(record).splitlines() if line.strip()]
    earlier = [lines[n - 1] for n, line in enumerate(lines) if "UNSC took back a move" in line]
    assert [line[:6].title() for line in earlier] == ["Turn 1", "Turn 2", "Turn 3"]


@pytest.mark.parametrize(("turn", "kept"), [(1, 0), (2, 1), (4, 3)])
def test_a_retry_keeps_the_take_backs_before_its_turn(turn, kept):
    retry = fork(taken_back(), turn).finish()
    assert (len(retry.take_backs), verify(retry)) == (kept, None)


@pytest.mark.parametrize(
    "edit",
    [
        lambda told: told.clear(),
        lambda told: told.pop(0),
        lambda told: told.append(told[-1]),
        lambda told: told[1].update(turn=1),
        lambda told: told[1].update(events=1),
        lambda told: told.append(told[-1] | {"orders": 9999}),
    ],
)
def test_a_take_back_that_is_misreported_does_not_verify(edit):
    data = json.loads(record_text(taken_back()))
    edit(data["take_backs"])
    assert verify(record_from(json.dumps(data), "record"))


def test_the_command_and_the_report_tell_of_take_backs(run, tmp_path):
    path = tmp_path / "record.json"
    firecon.save_record(taken_back(), path)
    checked = run("replay", path, "--verify", "--quiet")
    assert (checked.status, "after 3 take-backs" in checked.out) == (0, True)
    assert len(run("replay", path, "--json").json["take_backs"]) == 3
    assert "after 3 take-backs" in firecon.report(taken_back())


def test_a_record_with_nothing_new_keeps_the_first_format():
    data = json.loads(record_text(fork(fought(open_table("graser-trial")), 2).finish()))
    assert (data["format"], "take_backs" in data) == (1, False)
    assert data["retries"] == [{"turn": 2, "seed": 2}]


def test_a_game_that_does_not_replay_keeps_its_move_and_its_secrets():
    battle, seats = at_the_table(open_table("graser-trial"))
    while battle.game.view(0).turn < 3:
        play(battle, seats[battle.game.next_side()])
    battle.orders[1] = (1, "a secret")
    before = record_text(battle.record())
    with pytest.raises(firecon.Refusal, match="does not replay") as refusal:
        battle.take_back(seats[0])
    assert "secret" not in str(refusal.value)
    assert record_text(battle.record()) == before


def test_a_stored_record_of_the_second_format_opens():
    record = firecon.load_record(RELEASE.parent / "format-2/retried-record.json")
    assert (record.format, record.retries[0].proof.key) == (2, "another key")
    assert "A retry from turn 2" in firecon.log(record)
    assert "Cylon took back a move" in firecon.log(record)
