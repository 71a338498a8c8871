"""Take-backs, retries and rematches through the HTTP API, on a real server."""

import hashlib
import json
import pickle
import random
import sqlite3
from contextlib import closing
from copy import copy

import pytest
from support.scenarios import open_keys
from support.servers import SKIRMISH, Server

from firecon.battles.replay import verify
from firecon.files.records import record_from
from firecon.files.scenarios import scenario_from
from firecon.web.api.second_chances import MOST_GUEST_GAMES, MOST_ON_A_SERVER
from firecon.web.captain_pool import CaptainPool, process_pools
from firecon.web.games import Games
from firecon.web.jobs import Dropped
from firecon.web.models import Seat
from firecon.web.store import Store

GAMES = [SKIRMISH, *map(open_keys, ("death-squad-run", "fighter-duel", "quick-battle"))]


@pytest.fixture
def pair(visitor):
    def start(scenario=SKIRMISH):
        host = visitor().create(scenario, ("here", "link"))
        return host, visitor(guest=True).join(host.invitation(1))

    return start


def summary(player):
    return player.state(10**6)["summary"]


def take_back(player, expect=None):
    ticket = player.state(10**6)["seat"]["ticket"]
    return player.at_seat("POST", "take-back", expect, json={"ticket": ticket})


def answer(player, accept, ticket=None, expect=None):
    ticket = summary(player)["request"]["ticket"] if ticket is None else ticket
    player.at_seat("POST", "take-back/answer", expect, json={"ticket": ticket, "accept": accept})


def record_of(player):
    return record_from(json.dumps(player.call("GET", f"/api/games/{player.game}/record")), "record")


def again(player, path, seat, expect=None, **body):
    """The same browser, at its seat in the new game."""
    made = player.call("POST", f"/api/games/{player.game}/{path}", expect, json=body)
    there = copy(player)
    there.game, there.side = made.get("id"), seat
    return there


def play_to_turn(player, turn):
    while (state := player.my_move()["summary"])["turn"] < turn and not state["result"]:
        player.order(player.suggestion())


def test_against_the_computer_moves_are_taken_back_at_once_and_one_after_another(visitor):
    player = visitor().create(SKIRMISH)
    others = [name for name in player.state()["decisions"] if name != "plot"]
    player.at_seat("PUT", "handover", json={"decisions": others})
    take_back(player, 409)
    for plot in ("U1 +1", "U2 +2"):
        player.my_move()
        player.order(plot)
    spent = player.my_move()["seat"]["ticket"]
    for turn, plot in ((2, "U2 +2"), (1, "U1 +1")):
        take_back(player)
        state = player.my_move()
        assert (state["summary"]["turn"], state["summary"]["decision"]) == (turn, "plot")
        assert state["seat"]["taken_back"] == plot
    player.at_seat("POST", "take-back", 409, json={"ticket": spent})
    for ticket in range(spent + 1):
        player.order("pass", ticket, 409)
    assert player.state()["seat"]["last_move"] is None
    assert "UNSC took back 2 moves" in json.dumps(player.state()["steps"])
    (listed,) = [game for game in player.call("GET", "/api/games") if game["id"] == player.game]
    assert listed["take_backs"] == 2


def test_a_decision_that_was_handed_over_since_is_given_back_too(visitor):
    player = visitor().create(SKIRMISH, ("here", "here"))
    player.order("U1 +1")
    player.at_seat("PUT", "handover", json={"decisions": ["plot", "fire"]})
    take_back(player)
    seat = player.state()["seat"]
    assert (seat["to_play"], seat["handover"]["decisions"]) == (True, ["fire"])


def test_a_sealed_order_is_changed_without_asking_and_leaves_no_trace(pair):
    host, guest = pair()
    before = guest.state()
    host.order("U1 P2+1")
    take_back(host)
    assert guest.state() == before
    assert host.state()["seat"]["taken_back"] == "U1 P2+1"
    host.order("U1 +1")
    guest.order("pass", before["seat"]["ticket"])
    host.at_seat("POST", "resignation")
    record = record_of(host)
    assert (record.orders, record.take_backs) == ([(0, "U1 +1"), (1, "pass")], [])
    assert verify(record) is None


def test_a_person_is_asked_and_may_decline_and_a_request_lapses(pair, visitor):
    host, guest = pair()
    host.order("U1 +1")
    guest.order("N1 +2")
    steps = guest.state()["steps"]
    take_back(host)
    ticket = summary(guest)["request"]["ticket"]
    take_back(guest, 409)
    answer(host, True, expect=409)  # not one's own
    stranger = copy(visitor())
    stranger.game, stranger.side = host.game, 1
    answer(stranger, True, ticket, 403)
    guest.at_seat("DELETE", "take-back")  # nor is it the guest's to withdraw
    answer(guest, False)
    assert summary(host)["request"]["declined"]
    answer(guest, True, expect=409)
    take_back(host)
    host.at_seat("DELETE", "take-back")
    answer(guest, True, ticket, 409)
    assert guest.state()["steps"] == steps
    take_back(host)
    mover = next(player for player in (guest, host) if player.state()["seat"]["to_play"])
    mover.order("pass")
    answer(guest, True, ticket, 409)
    assert (summary(host)["request"], summary(host)["take_backs"]) == (None, 0)


@pytest.mark.parametrize("asker", [0, 1])
def test_both_sides_plot_again_and_each_gets_back_only_its_own_order(pair, asker):
    players = host, guest = pair()
    host.order("U1 +1")
    guest.order("N1 +2")
    take_back(players[asker])
    answer(players[1 - asker], True)
    assert [player.state()["seat"]["taken_back"] for player in players] == ["U1 +1", "N1 +2"]
    assert "N1 +2" not in json.dumps(host.state())
    guest.order("pass", ticket=1, expect=409)


def test_a_take_back_tells_nothing_of_a_hidden_set_up_or_a_sealed_order(pair):
    def after(squads, energy):
        host, guest = pair(open_keys("death-squad-run"))
        guest.order(squads)
        host.order("pass")
        guest.order(energy)
        take_back(host)
        answer(guest, True)
        state = host.state()
        return state["steps"], state["seat"], state["summary"]["take_backs"]

    assert after("Cy1 squads 5", "pace run") == after("Cy1 squads 2; Cy2 squads 3", "pace step")


def test_there_is_no_take_back_once_the_key_is_shown(visitor):
    player = visitor().create(SKIRMISH)
    player.order("pass")
    player.at_seat("POST", "resignation")
    assert "over" in take_back(player, 409)["error"]


@pytest.mark.parametrize("dropped", [False, True])
def test_a_captain_that_was_thinking_starts_again(tmp_path, monkeypatch, dropped):
    jobs = []
    monkeypatch.setattr(CaptainPool, "submit", lambda pool, job: jobs.append(job))
    store = Store(tmp_path / "store")
    with (
        closing(store),
        closing(Games(store, process_pools(1), lambda id: None, lambda: False)) as games,
    ):
        seats = [Seat(kind=kind, captain="captain") for kind in ("here", "captain")]
        game = games.create(scenario_from(SKIRMISH, "test"), seats, "device")
        with games.changing(game) as stored:
            stored.seat(0).value = "0"
            stored.battle.begin_if_ready(stored.info.key)
            stored.battle.submit(stored.seat(0), "U1 +1")  # the captain's copy holds it, sealed
        with games.changing(game) as stored:
            stored.take_back(stored.seat(0))
        (stale,) = jobs
        assert not stale.wanted()
        if dropped:
            stale.answer.set_exception(Dropped())
        else:
            stale.answer.set_result(pickle.loads(pickle.dumps(stale.work))())
        assert stored.battle.orders == []
        jobs[1].answer.set_result(pickle.loads(pickle.dumps(jobs[1].work))())
        assert [side for side, _ in stored.battle.orders] == [1]


@pytest.mark.slow
def test_random_take_backs_survive_a_restart_and_verify(visitor, tmp_path):
    chance = random.Random(1)

    def play(player, moves):
        for _ in range(moves):
            seat = player.my_move()["seat"]
            if not seat["to_play"]:
                return
            if seat["last_move"] and chance.random() < 0.35:
                take_back(player)
            else:
                player.order(player.at_seat("GET", "suggestion?captain=random")["text"])

    with Server(tmp_path) as server:
        players = [visitor(server).create(scenario) for scenario in GAMES]
        for player in players:
            play(player, 10)
            player.my_move()
        before = [player.state()["seat"] for player in players]
        server.kill()
        server.start()
        for player, seat in zip(players, before, strict=True):
            assert player.state()["seat"] == seat
            play(player, 8)
            player.http.post(f"/api/games/{player.game}/seats/0/resignation")  # unless it is over
            assert verify(record_of(player)) is None
        assert any(record_of(player).take_backs for player in players)
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("scenario", GAMES)
def test_a_retry_waits_for_the_end_and_has_a_key_of_its_own(visitor, scenario):
    player = visitor().create(scenario)
    play_to_turn(player, 1)
    assert again(player, "retry", 1, 409, turn=1, side=1).game is None
    player.at_seat("POST", "resignation")
    first = record_of(player)
    again(player, "retry", 1, 422, turn=99, side=1)

    retry = again(player, "retry", 1, turn=1, side=1)
    promised = summary(retry)["commitment"]
    assert promised != first.proof.commitment
    retry.order("pass", expect=409)  # until the player has added to the key
    retry.ready()
    state = retry.my_move()
    assert (state["summary"]["retried_from"], state["seat"]["last_move"]) == (1, None)
    assert [seat["captain"] for seat in state["summary"]["seats"]] == ["captain", None]
    assert state["seat"]["choices"].get("pace", "watch") == "watch"  # the captain's was `run`
    retry.order("pass")
    retry.my_move()
    take_back(retry)
    retry.call("GET", f"/api/games/{retry.game}/record", 403)
    heard = list(retry.heard)
    retry.at_seat("POST", "resignation")
    key = summary(retry)["proof"]["key"]
    assert hashlib.sha256(key.encode()).hexdigest() == promised
    assert not any(key in told for told in heard)
    record = record_of(retry)
    assert verify(record) is None
    assert record_of(player) == first
    record.retries[0].proof.key = first.proof.key
    assert "its key is not the one" in verify(record)


def test_the_host_retries_an_imported_record_and_a_stranger_cannot(visitor):
    host = visitor().create(SKIRMISH)
    play_to_turn(host, 2)
    host.at_seat("POST", "resignation")
    text = host.http.get(f"/api/games/{host.game}/record").content
    host.game = host.call("POST", "/api/records", content=text)["id"]
    stranger = visitor(guest=True)
    stranger.game = host.game
    again(stranger, "retry", 0, 403, turn=2, side=0)
    again(stranger, "rematch", 0, 403)
    retry = again(host, "retry", 0, turn=2, side=0)
    host.call("DELETE", f"/api/games/{host.game}")
    retry.ready()
    assert retry.my_move()["summary"]["turn"] == 2
    retry.at_seat("POST", "resignation")
    text = retry.http.get(f"/api/games/{retry.game}/record").content
    host.game, host.side = host.call("POST", "/api/records", content=text)["id"], None
    assert (summary(host)["fault"], summary(host)["proof"]) == (None, summary(retry)["proof"])


def test_both_players_find_one_rematch_and_a_spectator_does_not(pair, visitor):
    host, guest = pair()
    again(guest, "rematch", 0, 409, swap=True)
    host.at_seat("POST", "resignation")
    theirs = again(guest, "rematch", 0, swap=True)
    assert summary(host)["rematch"] == theirs.game
    ours = again(host, "rematch", 1)
    assert ours.game == theirs.game
    spectator = visitor(guest=True)
    spectator.game = host.game
    assert summary(spectator)["rematch"] is None
    assert [seat["yours"] for seat in summary(ours)["seats"]] == [False, True]
    assert summary(ours)["commitment"] != summary(host)["commitment"]
    theirs.ready()
    assert not summary(theirs)["begun"]
    ours.ready()
    assert theirs.state()["seat"]["to_play"]


def test_a_guest_keeps_their_retries_from_the_host_but_cannot_fill_the_store(pair):
    host, guest = pair()
    guest.at_seat("POST", "resignation")
    retry = again(guest, "retry", 0, turn=1, side=0)
    host.call("POST", f"/api/games/{retry.game}/reclaim", 403)
    retry.ready()
    retry.at_seat("POST", "resignation")
    made = [again(retry, "rematch", 0) for _ in range(MOST_GUEST_GAMES - 1)]
    again(retry, "rematch", 0, 403)
    again(guest, "retry", 0, 403, turn=1, side=0)
    assert again(host, "retry", 0, turn=1, side=0).game
    host.call("DELETE", f"/api/games/{made[0].game}")
    assert again(guest, "retry", 0, turn=1, side=0).game


@pytest.mark.slow
def test_all_guests_together_have_a_limit_too(visitor, tmp_path):
    with Server(tmp_path) as server:
        host = visitor(server).create(SKIRMISH, ("here", "link"))
        guest = visitor(server, guest=True).join(host.invitation(1))
        guest.at_seat("POST", "resignation")
        with closing(sqlite3.connect(tmp_path / "firecon.sqlite")) as db, db:
            rows = [(n, json.dumps({"origin": f"game {n}"})) for n in range(MOST_ON_A_SERVER - 1)]
            rows.append(("damaged", "{"))
            db.executemany(
                "INSERT INTO games (id, revision, updated, charter, progress, setup)"
                " VALUES (?, 1, 0, ?, '', '')",
                rows,
            )
        assert again(guest, "retry", 0, turn=1, side=0).game
        again(guest, "retry", 0, 403, turn=1, side=0)
