"""Who the server answers, and what it will read."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.servers import SKIRMISH, Server, wait_for

SAMPLES = Path(__file__).parents[1] / "data/format-1"
PUBLIC = "https://games.example.org"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "evil.example"},
        {"host": "127.0.0.1.evil.example"},
        {"host": "evil.example@127.0.0.1"},
        {"origin": "http://evil.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_foreign_hosts_and_origins_are_refused(visitor, headers):
    visitor(headers=headers).call("GET", "/api/about", 403)


def test_pages_have_a_strict_policy_and_the_cookie_is_out_of_scripts_reach(visitor):
    http = visitor().http
    headers = http.get("/").headers
    assert headers["referrer-policy"] == "no-referrer"
    assert "default-src 'self'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    cookie = http.get("/api/about").headers["set-cookie"].casefold()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie


def test_behind_a_proxy_only_the_token_makes_the_host(visitor, tmp_path):
    with Server(tmp_path / "open", "--public-url", PUBLIC) as server:
        host, guest = visitor(server), visitor(server)
        for method, path in (("GET", "games"), ("POST", "games"), ("POST", "records")):
            host.call(method, f"/api/{path}", 403, json={})
        host.call("POST", "/api/host", 403, json={"token": "guess"})
        link = (server.home / "host-link.txt").read_text().strip()
        token = link.removeprefix(f"{PUBLIC}/#host=")
        host.call("POST", "/api/host", json={"token": token})
        invitation = host.create(SKIRMISH, ("here", "link")).invitation(1)
        assert guest.join(invitation).state()["seat"]["to_play"]
        guest.call("GET", "/api/games", 403)
        guest.call("POST", "/api/join", 413, content=b" " * 1_000_001)

        outside = visitor(server, headers={"host": "games.example.org", "origin": PUBLIC})
        assert "secure" in outside.http.get("/api/about").headers["set-cookie"].casefold()
    log = server.log.read_text()
    assert not any(secret in log for secret in (token, invitation, host.game))


def upload(player, text, expect=None, rules=()):
    body = {"file": {"name": "mine.toml", "text": text}, "rules": list(rules)}
    return player.call("POST", "/api/scenarios/check", expect, json=body)


def test_an_upload_reads_as_a_file_would_but_never_makes_the_server_read_a_path(visitor):
    player = visitor()
    text = (SAMPLES / "skirmish.toml").read_text()
    by_path = text.replace('"picket.toml"', json.dumps(str(SAMPLES / "picket.toml")))
    assert "is not in" in upload(player, by_path, 422)["error"]
    clean = text.replace("picket.toml", "Hunter")
    assert upload(player, "\ufeff" + clean.replace("\n", "\r\n"))["sides"] == ["Blue", "Red"]
    assert "mine.toml: is not valid TOML" in upload(player, "turns = = 3", 422)["error"]
    assert "limit of 5 MB" in upload(player, clean + "#" * 5_000_000, 422)["error"]


def test_a_body_past_the_limit_is_refused_even_with_no_length(visitor):
    chunks = (b" " * 100_000 for _ in range(11))
    guest = visitor(guest=True, headers={"content-type": "application/json"})
    guest.call("POST", "/api/join", 413, content=chunks)


def test_only_assets_are_served_and_the_api_is_described(visitor):
    player = visitor()
    player.call("GET", "/static/draw/assets/dom.js")
    for path in ("/static/web/store.py", "/static/web/assets/%2e%2e/store.py"):
        player.call("GET", path, 404)
    assert "/api/games/{id}/seats/{side}/orders" in player.call("GET", "/openapi.json")["paths"]


def test_a_store_of_the_first_version_opens_and_its_game_goes_on(visitor, tmp_path):
    (tmp_path / "old").mkdir()
    with closing(sqlite3.connect(tmp_path / "old/firecon.sqlite")) as db:
        db.executescript((SAMPLES / "store.sql").read_text())
    with Server(tmp_path / "old") as server:
        player = visitor(server)
        (player.game,), player.side = [g["id"] for g in player.call("GET", "/api/games")], 0
        player.call("POST", f"/api/games/{player.game}/reclaim")
        assert player.state()["seat"]["ticket"] == 1
        assert player.play_to_the_end()["result"]


@pytest.mark.slow
def test_a_store_of_the_fourth_version_keeps_its_game_design_and_study(visitor, tmp_path):
    with closing(sqlite3.connect(tmp_path / "firecon.sqlite")) as db:
        db.executescript((SAMPLES / "store-4.sql").read_text())
    with Server(tmp_path) as server:
        player = visitor(server)
        (player.game,), player.side = [g["id"] for g in player.call("GET", "/api/games")], 0
        player.call("POST", f"/api/games/{player.game}/reclaim")
        assert player.play_to_the_end()["result"]
        assert [entry["keys"]["name"] for entry in player.call("GET", "/api/library")] == ["Picket"]
        (study,) = player.call("GET", "/api/studies")
        player.call("POST", f"/api/studies/{study['id']}/resume")
        wait_for(lambda: player.call("GET", "/api/studies")[0]["state"] == "done", 120)
        assert player.call("GET", f"/api/studies/{study['id']}")["data"]["battles"] == 20


def test_a_store_from_a_later_version_is_left_alone(run, tmp_path):
    (tmp_path / "home").mkdir()
    with closing(sqlite3.connect(tmp_path / "home/firecon.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    result = run("serve")
    assert result.status == 2
    assert "later Firecon" in result.err
