"""What release 0.1.0 stored still opens and plays on, and its HTTP API still stands.

That release made every file in `data/release-0.1.0`. Never make them again.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.servers import Player, Server

import firecon
from firecon.battles.battle import Battle
from firecon.files.records import record_from, record_text
from firecon.web.app import create_app
from firecon.web.security import Policy
from firecon.web.store import Store

SAMPLES = Path(__file__).parent / "data/release-0.1.0"
GAMES = ["full-thrust", "galactica", "galactica-duel", "galactica-quick"]


def sample(name):
    return gzip.decompress((SAMPLES / f"{name}.gz").read_bytes()).decode()


def holds(new, old):
    """Whether JSON data has all that it had. It may have gained keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("name", [*GAMES, "resigned"])
def test_a_record_opens_whole_and_is_told(name):
    text = sample(f"{name}.json")
    record = record_from(text, name)
    assert holds(json.loads(record_text(record)), json.loads(text))
    for side in (None, *record.sides):
        assert record.name in firecon.log(record, side)
        assert record.name in firecon.report(record, side)


@pytest.mark.parametrize("name", GAMES)
def test_a_record_in_mid_turn_plays_on(name):
    stored = record_from(sample(f"{name}-mid-turn.json"), name)
    battle = Battle.resumed(stored)
    assert holds(battle.record().state, stored.state)
    finished = battle.finish()
    assert stored.result is None
    assert finished.result is not None
    assert finished.events[: len(stored.events)] == stored.events
    assert firecon.log(finished)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    """A script with the cookies that the release gave it, at a server with the release's store."""
    home = tmp_path_factory.mktemp("release")
    with closing(sqlite3.connect(home / "firecon.sqlite")) as db:
        db.executescript(sample("store.sql"))
    cookies = json.loads((SAMPLES / "cookies.json").read_text())
    with Server(home) as server:
        player = Player(server, cookies=cookies)
        with closing(player.http):
            yield player
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_in_mid_turn_plays_on(host, name):
    games = host.call("GET", "/api/games")
    (summary,) = (game for game in games if game["game"] == name and not game["result"])
    host.game, turn = summary["id"], summary["turn"]
    while summary["turn"] == turn and not summary["result"]:
        host.side = [seat["owes"] for seat in summary["seats"]].index(True)
        assert host.state()["seat"]["choices"]
        host.order(host.suggestion())
        summary = host.state(10**6)["summary"]


def test_a_stored_game_that_is_over_gives_the_same_record(host):
    (game,) = (game for game in host.call("GET", "/api/games") if game["resigned"] == 0)
    record = host.call("GET", f"/api/games/{game['id']}/record")
    assert holds(record, json.loads(sample("resigned.json")))


def test_the_stored_library_and_study_open(host):
    library = [(each["keys"]["name"], each["npv"]) for each in host.call("GET", "/api/library")]
    assert library == [("Squadron", 676), ("Picket", 124)]
    (study,) = host.call("GET", "/api/studies")
    results = host.call("GET", f"/api/studies/{study['id']}")
    assert (study["state"], results["data"]["battles"]) == ("done", 12)
    assert results["charts"]


def keys_of(schema, spec, prefix):
    """Every key, however deep. A `!` marks one that is required."""
    if "$ref" in schema:
        schema = spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for name, inner in schema.get("properties", {}).items():
        yield f"{prefix}.{name}{'!' * (name in schema.get('required', ()))}"
        yield from keys_of(inner, spec, f"{prefix}.{name}")
    parts = [*schema.get("anyOf", ()), *schema.get("prefixItems", ())]
    for inner in (*parts, schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from keys_of(inner, spec, prefix)


def api_lines(spec):
    for path, methods in spec["paths"].items():
        for method, request in methods.items():
            name = f"{method.upper()} {path}"
            for each in request.get("parameters", ()):
                yield f"{name} takes {each['name']}{'!' * each['required']}"
            for body in request.get("requestBody", {}).get("content", {}).values():
                yield from keys_of(body["schema"], spec, f"{name} takes body")
            status = min(request["responses"])
            yield f"{name} gives {status}"
            for body in request["responses"][status].get("content", {}).values():
                yield from keys_of(body.get("schema", {}), spec, f"{name} gives body")


def test_the_api_keeps_its_paths_and_keys_and_asks_for_no_more(tmp_path):
    with closing(Store(tmp_path / "firecon.sqlite")) as store:
        now = set(api_lines(create_app(store, Policy("token")).openapi()))
    released = set((SAMPLES / "api.txt").read_text().splitlines())
    assert {line.rstrip("!") for line in released} - {line.rstrip("!") for line in now} == set()
    requests = {line.partition(" gives ")[0] for line in released if " gives " in line}
    demanded = {line for line in now - released if " takes " in line and line.endswith("!")}
    assert {line for line in demanded if line.partition(" takes ")[0] in requests} == set()
