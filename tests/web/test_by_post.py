"""Names, messages, a guest's own games and spent invitations, by the API."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.companion_seats import Phone
from support.servers import SKIRMISH, Server

from firecon.web.models import GameInfo
from firecon.web.store import Store

SAMPLES = Path(__file__).parents[1] / "data/format-1"


@pytest.fixture
def pair(visitor):
    host = visitor().create(SKIRMISH, ("here", "link"))
    return host, visitor(guest=True).join(host.invitation(1))


def send(player, text, expect=None):
    return player.at_seat("POST", "messages", expect, json={"text": text})


def texts(player):
    return [(each["side"], each["text"]) for each in player.at_seat("GET", "messages")["messages"]]


def of_seats(player, key):
    return [seat[key] for seat in player.state(10**6)["summary"]["seats"]]


def restore(sample, home):
    with closing(sqlite3.connect(home / "firecon.sqlite")) as db:
        db.executescript((SAMPLES / sample).read_text())


def test_a_name_is_tidied_limited_and_given_only_by_its_player(pair):
    host, guest = pair
    guest.at_seat("PUT", "name", json={"name": " Ame\u0301lie \r\n\u202eSouth\x1b "})
    assert of_seats(host, "player") == ["", "Amélie South"]
    assert "30 characters" in guest.at_seat("PUT", "name", 422, json={"name": "x" * 31})["error"]
    host.call("PUT", f"/api/games/{host.game}/seats/1/name", 403, json={"name": "Loser"})
    assert of_seats(host, "player") == ["", "Amélie South"]


def test_a_message_is_unread_until_its_reader_says_so(pair):
    host, guest = pair
    before = guest.state()["mark"]
    send(host, " Good  luck.\r\nYou will need it. ")
    send(host, "<b>Really.</b>")
    assert guest.state()["mark"] != before
    assert texts(guest) == [(0, "Good luck.\nYou will need it."), (0, "<b>Really.</b>")]
    assert (of_seats(host, "unread"), of_seats(guest, "unread")) == ([0, 0], [0, 2])
    senders = host.state()["mark"]
    for count, unread in [(1, 1), (0, 1), (99, 0)]:
        guest.at_seat("PUT", "messages/read", json={"count": count})
        assert of_seats(guest, "unread") == [0, unread]
    assert host.state()["mark"] == senders
    send(host, "One more.")
    assert of_seats(guest, "unread") == [0, 1]


def test_only_the_two_players_learn_of_messages(pair, visitor):
    host, guest = pair
    onlooker = visitor()  # the host too, but in a browser with no seat
    onlooker.game = host.game
    before = onlooker.state()
    send(guest, "swordfish")
    assert onlooker.state() == before
    for side in (0, 1):
        path = f"/api/games/{host.game}/seats/{side}/messages"
        onlooker.call("GET", path, 403)
        onlooker.call("POST", path, 403, json={"text": "Hello"})
        onlooker.call("PUT", f"{path}/read", 403, json={"count": 1})
    guest.at_seat("POST", "resignation")
    for path in ("", f"/{host.game}", f"/{host.game}/record", f"/{host.game}/report"):
        onlooker.call("GET", f"/api/games{path}")
    assert "swordfish" not in "".join(onlooker.heard)
    send(host, "Good game.")
    assert texts(guest) == [(1, "swordfish"), (0, "Good game.")]


def test_messages_are_limited_in_length_and_number(pair, visitor):
    host, guest = pair
    assert "300 characters" in send(host, "x" * 301, 422)["error"]
    assert "empty" in send(host, " \n ", 422)["error"]
    for _ in range(100):
        send(host, "x" * 300)
    assert "100 messages" in send(host, "x", 409)["error"]
    send(guest, "Enough!")
    assert [player.at_seat("GET", "messages")["left"] for player in pair] == [0, 99]
    assert "computer" in send(visitor().create(SKIRMISH), "Hello", 409)["error"]


def test_a_guest_lists_their_own_games_and_no_others(pair, visitor):
    host, guest = pair
    first = guest.game
    host.create(SKIRMISH)
    guest.join(host.create(SKIRMISH, ("link", "captain")).invitation(0)).order("pass")
    guest.game, second, guest.side = first, guest.game, 1
    listed = guest.call("GET", "/api/my-games")
    assert [game["id"] for game in listed] == [second, first]
    assert [seat["move"] for seat in listed[1]["seats"]] == [None, 0]
    assert second not in [game["id"] for game in host.call("GET", "/api/my-games")]
    assert visitor(guest=True).call("GET", "/api/my-games") == []


def test_a_spent_invitation_leads_back_only_for_the_browser_that_holds_its_seat(visitor):
    host, guest = visitor().create(SKIRMISH, ("here", "link")), visitor(guest=True)
    outstanding = f"/api/games/{host.game}/seats/1/invitation"
    assert host.call("GET", outstanding) == {"outstanding": False}
    body = {"token": host.invitation(1)}
    told = guest.call("POST", "/api/invitation", json=body)
    assert (told["side"], told["id"]) == ("NSL", None)
    assert host.call("GET", outstanding) == {"outstanding": True}
    guest.call("GET", outstanding, 403)
    guest.join(body["token"])
    for path in ("/api/invitation", "/api/join"):
        assert guest.call("POST", path, json=body)["id"] == host.game
        for other in (host, visitor(guest=True)):
            other.call("POST", path, 404, json=body)


def test_a_game_from_the_fourth_store_is_dated_by_its_last_change(tmp_path):
    restore("store-4.sql", tmp_path)
    with closing(Store(tmp_path / "firecon.sqlite")) as store:
        ((charter, updated),) = store.rows("SELECT charter, updated FROM games")
    info = GameInfo.model_validate_json(charter)
    assert (info.name, round(info.created)) == ("Stored game", round(updated))


def test_an_old_store_is_copied_whole_before_it_is_upgraded(tmp_path, caplog):
    def dump(path):
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())

    restore("store-4.sql", tmp_path)
    path, copy = tmp_path / "firecon.sqlite", tmp_path / "firecon-format-4.sqlite"
    before = dump(path)
    for _ in range(2):
        Store(path).close()
    assert dump(copy) == before != dump(path)
    assert copy.stat().st_mode == path.stat().st_mode
    assert [str(copy) in message for message in caplog.messages] == [True]


def test_names_and_messages_open_from_the_fifth_store_and_survive_a_crash(visitor, tmp_path):
    restore("store-5.sql", tmp_path)
    with Server(tmp_path) as server:
        guest = visitor(server, guest=True, headers={"firecon-device": "g" * 43})
        (game,) = guest.call("GET", "/api/my-games")
        guest.game, guest.side = game["id"], 1
        guest.order("pass")
        guest.at_seat("PUT", "name", json={"name": "West"})
        send(guest, "Done.")
        server.kill()
        server.start()
        assert texts(guest) == [(0, "Good luck."), (0, "Your move."), (1, "Done.")]
        assert of_seats(guest, "player") == ["North", "West"]
        assert of_seats(guest, "unread") == [0, 1]


def test_a_members_things_open_from_the_sixth_store(visitor, tmp_path):
    restore("store-6.sql", tmp_path)
    with Server(tmp_path) as server:
        member = visitor(server, guest=True, headers={"firecon-device": "m" * 43})
        assert "Squadron" in str(member.call("GET", "/api/library"))
        assert "Squadron" not in str(visitor(server).call("GET", "/api/library"))
        (companion,) = member.call("GET", "/api/companions")
        north, south = (Phone(member, f"/api/companions/{companion['id']}", n) for n in (0, 1))
        orders = [phone.view()["play"]["ships"][0]["order"] for phone in (north, south)]
        assert (orders[0]["move"], orders[1]) == ("P1+2", None)
        north.act("done")
        south.act("done")
        assert south.view()["play"]["phase"] == "launch"
        (campaign,) = member.call("GET", "/api/campaigns")
        assert member.call("POST", f"/api/campaigns/{campaign['id']}/battles/0")["id"]
