"""The host's webhook, against a stand-in on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support.hidden_ships import raid
from support.scenarios import open_keys
from support.servers import SKIRMISH, Server, wait_for

pytestmark = pytest.mark.slow

QUICK = open_keys("quick-battle")
SECRET = "/hook/open-sesame"


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.posts.append((self.path, body))
        self.server.awake.wait()
        if self.server.status:  # or it hangs up
            self.send_response(self.server.status)
            self.send_header("location", "/elsewhere")
            self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hook(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.posts, server.status, server.awake = [], 204, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}{SECRET}"
        server.awake.set()
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.awake.set()
        server.shutdown()


def by_post(visitor, server, scenario, name=""):
    host = visitor(server).create(scenario, ("here", "link"))
    host.at_seat("PUT", "name", json={"name": name})
    return host, visitor(server, guest=True).join(host.invitation(1))


def changes(player):
    return player.http.stream("GET", f"/api/games/{player.game}/changes?side={player.side}")


def test_only_a_person_who_is_away_is_told_and_once(visitor, hook, tmp_path):
    with Server(tmp_path, "--webhook", hook.url) as server:
        visitor(server).create(QUICK, ("here", "captain"))
        visitor(server).create(QUICK, ("here", "here"))
        host, guest = by_post(visitor, server, SKIRMISH, "@everyone <!here> [a](b.c)")
        with changes(guest) as stream:
            lines = stream.iter_lines()
            next(lines)
            wait_for(lambda: hook.posts)
        link = f"{server.url}/game/{host.game}"
        text = f"Your move, everyone here a b c (UNSC): Graser trial against NSL, turn 1. {link}"
        body = {"text": text, "content": text, "link": link, "allowed_mentions": {"parse": []}}
        assert hook.posts == [(SECRET, body)]

        guest.at_seat("POST", "messages", json={"text": "Neither move is new."})
        later, _ = by_post(visitor, server, QUICK)
        with changes(later) as stream:  # a page that has gone is not watching
            next(stream.iter_lines())
        wait_for(lambda: later.game in hook.posts[-1][1]["link"])
        assert len(hook.posts) == 2


def test_a_take_back_and_the_end_are_told_and_a_cloaked_ships_move_is_not(visitor, hook, tmp_path):
    keys = raid("fleet-book") | {"name": "Raid", "terrain": []}
    keys["sides"][1]["units"].pop()
    with Server(tmp_path, "--webhook", hook.url) as server:
        games = [by_post(visitor, server, keys) for _ in range(2)]

        def told(last):
            """By game, once each has had a post that starts so."""
            wait_for(lambda: sum(body["text"].startswith(last) for _, body in hook.posts) == 2)
            posts = [body["text"].rpartition(" ") for _, body in hook.posts]
            return [{text for text, _, link in posts if red.game in link} for _, red in games]

        for (blue, red), text in zip(games, ["R1 cloak 5", "R1 cloak 7; R1 S1+1"], strict=True):
            red.order(text)
            blue.order("pass")
            red.at_seat("POST", "take-back", json={"ticket": red.state()["seat"]["ticket"]})
        told("A take-back needs your answer, Blue")
        for blue, _ in games:
            asked = blue.state()["summary"]["request"]["ticket"]
            blue.at_seat("POST", "take-back/answer", json={"accept": False, "ticket": asked})
        told("Your take-back was declined, Red")
        for blue, _ in games:
            blue.at_seat("POST", "resignation")
        told("The battle is over, Blue")
        first, second = told("The battle is over, Red")
    # Whether turn 1 was posted depends only on how soon it was played.
    assert {text for text in first ^ second if "turn 1" not in text} == set()
    assert "Your move, Blue: Raid against Red, turn 2." in first


def test_each_of_a_team_is_told_unless_that_is_a_secret(visitor, hook, tmp_path):
    seats = [{"kind": "here"}, {"kind": "captain"}, {"kind": "link", "side": 0}]
    with Server(tmp_path, "--webhook", hook.url) as server:
        for keys in (SKIRMISH, open_keys("patrol")):
            host, body = visitor(server), {"scenario": {"keys": keys}, "seats": seats}
            host.game, host.side = host.call("POST", "/api/games", json=body)["id"], 0
            mate = visitor(server, guest=True).join(host.invitation(2))
            mate.at_seat("PUT", "name", json={"name": "South"})
            host.at_seat("PUT", "name", json={"name": "North"})
            host.ready()
        wait_for(lambda: len(hook.posts) == 3)
    assert {body["text"].partition(":")[0] for _, body in hook.posts} == {
        "Your move, North (UNSC)",
        "Your move, South (UNSC)",
        "Your move, North and South (Colonial)",
    }


def test_a_webhook_that_fails_holds_nothing_up(visitor, hook, tmp_path, monkeypatch):
    monkeypatch.setenv("FIRECON_WEBHOOK", f" {hook.url}\n")
    hook.awake.clear()
    with Server(tmp_path) as server:
        host, guest = by_post(visitor, server, QUICK)
        wait_for(lambda: hook.posts)
        host.order("pass")
        assert "failed" not in server.log.read_text()  # the first post is still waiting
        wait_for(lambda: "webhook failed: TimeoutError" in server.log.read_text())
        assert "Your move, Cylon" in hook.posts[1][1]["text"]

        hook.status = 307
        hook.awake.set()
        wait_for(lambda: "webhook failed: it answered 307" in server.log.read_text())
        server.stop()
        server.start()
        hook.status = None
        guest.at_seat("POST", "messages", json={"text": "A restart makes no move new."})
        later, _ = by_post(visitor, server, QUICK)
        wait_for(lambda: "webhook failed: RemoteProtocolError" in server.log.read_text())
    assert [path for path, _ in hook.posts] == [SECRET] * 3
    assert later.game in hook.posts[2][1]["link"]
    assert "sesame" not in server.log.read_text()


@pytest.mark.parametrize("url", ["127.0.0.1/sesame", "ftp://127.0.0.1/sesame", "http://[/sesame"])
def test_an_unusable_address_is_refused_without_being_shown(run, url, monkeypatch):
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: pytest.fail("it started"))
    result = run("serve", "--port", "0", "--webhook", url)
    assert result.status == 2
    assert "is not an http" in result.err
    assert "sesame" not in result.err
