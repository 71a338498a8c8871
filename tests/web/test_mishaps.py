"""Odd input and bad luck get a plain answer, and lose nothing."""

import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support.servers import SKIRMISH, Server, wait_for

from firecon.web.store import Store

JSON = {"content-type": "application/json"}
BROKEN = "\ud800"
UNITS = [{"design": "Furious"}]
KEYS = {"sides": [{"name": "A", "units": UNITS}, {"name": "B", "units": UNITS}]}
BOAT = {"name": "Boat", "mass": 10, "thrust": 2, "hull": 3}


def sql(server, script):
    with closing(sqlite3.connect(server.home / "firecon.sqlite")) as db:
        db.executescript(script)


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("scenarios/check", {"keys": {**KEYS, "designs": {BROKEN: BOAT}}}),
        ("scenarios/check", {"keys": {**KEYS, BROKEN: 1}}),
        ("scenarios/check", {"keys": {**KEYS, "turns": 10**400}}),
        ("scenarios/check", {"keys": {**KEYS, "table": [10**400, float("nan")]}}),
        ("scenarios/check", {"keys": {**KEYS, "name": "a\0b"}}),
        ("scenarios/check", {"keys": {**KEYS, "options": 3}, "options": {"ramming": True}}),
        ("scenarios/check", {"keys": KEYS, "options": {BROKEN: 7}}),
        ("scenarios/check", {"file": {"name": "\0", "text": f'"{BROKEN}" = 1'}}),
        ("scenarios/check", {"keys": KEYS, "rules": [{"name": "r", "text": f'name = "{BROKEN}"'}]}),
        ("catalogue/price", {"sides": [[{"design": "NAC/Furious", BROKEN: 1}]]}),
        ("catalogue/price", {"sides": [[{"design": "NAC/Furious", "count": 10**400}]]}),
        ("catalogue/price", {"sides": [[{"design": "NAC/Ark Royal", "fighters": "x"}]]}),
        ("join", {"token": BROKEN}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odd_input_is_refused(visitor, path, body):
    assert visitor().call("POST", f"/api/{path}", 422, content=json.dumps(body), headers=JSON)


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.update(game="Full Thrust"),
        lambda record: record["result"].update(winner=BROKEN),
        lambda record: record["orders"].append([0, BROKEN]),
        lambda record: record["events"][0].__setitem__(0, 1),
        lambda record: record["events"][0][1].update(name=BROKEN),
        lambda record: record["events"][0][1].update(width="inf"),
        lambda record: record["events"][0][1].update(sides=[]),
        lambda record: record["events"].reverse(),
    ],
)
def test_a_damaged_record_is_refused_and_not_kept(visitor, damage):
    player = visitor().create(SKIRMISH)
    player.at_seat("POST", "resignation")
    record = player.call("GET", f"/api/games/{player.game}/record")
    games = len(player.call("GET", "/api/games"))
    damage(record)
    player.call("POST", "/api/records", 422, content=json.dumps(record))
    assert len(player.call("GET", "/api/games")) == games


@pytest.mark.slow
def test_a_game_can_be_deleted_while_its_captains_think(visitor, own_server):
    player = visitor(own_server).create(SKIRMISH, ("captain", "captain"))
    player.call("DELETE", f"/api/games/{player.game}")
    player.call("GET", f"/api/games/{player.game}", 404)
    player.create(SKIRMISH, ("captain", "captain"))
    wait_for(lambda: player.state(10**6)["summary"]["turn"] > 1)


def test_an_invitation_is_not_spent_unless_its_guest_is_seated(visitor, own_server):
    token = visitor(own_server).create(SKIRMISH, ("here", "link")).invitation(1)
    guest = visitor(own_server)
    full = "SELECT RAISE(ABORT, 'the disk is full')"
    sql(own_server, f"CREATE TRIGGER full BEFORE UPDATE ON games BEGIN {full}; END")
    refusal = guest.call("POST", "/api/join", 503, json={"token": token})
    assert "the disk is full" in refusal["error"]
    sql(own_server, "DROP TRIGGER full")
    assert guest.join(token).side == 1


@pytest.mark.slow
def test_captains_go_on_after_a_restart_with_nobody_looking(visitor, own_server):
    player = visitor(own_server).create(SKIRMISH, ("captain", "captain"))
    own_server.kill()
    own_server.start()
    own_server.log.write_text("")  # a worker that was half started at the kill complains of it
    player = visitor(own_server)
    wait_for(lambda: player.call("GET", "/api/games")[0]["result"])


@pytest.mark.parametrize(
    "damage",
    [
        "progress = '{'",
        "charter = replace(charter, '\"sides\"', '\"sids\"')",
        "state = substr(state, 1, 200)",
        "state = replace(state, '\"ships\"', '\"shops\"')",
        "state = '[]'",
        "setup = replace(setup, '\"sides\"', '\"sids\"')",
    ],
)
def test_a_damaged_game_says_so_hides_no_other_and_can_be_deleted(visitor, server, damage):
    player = visitor()
    damaged, sound = (player.create(SKIRMISH, ("here", "here")).game for _ in range(2))
    sql(server, f"UPDATE games SET {damage}, revision = 99 WHERE id = '{damaged}'")
    assert {damaged, sound} <= {game["id"] for game in player.call("GET", "/api/games")}
    assert "damaged" in player.call("GET", f"/api/games/{damaged}?side=0", 409)["error"]
    player.call("DELETE", f"/api/games/{damaged}")
    player.call("GET", f"/api/games/{damaged}", 404)


def test_a_damaged_event_is_reported_as_damage(visitor, server):
    player = visitor().create(SKIRMISH, ("here", "here"))
    sql(
        server,
        f"UPDATE events SET event = replace(event, 'ships', 'shops') WHERE game = '{player.game}';"
        f"UPDATE games SET revision = 99 WHERE id = '{player.game}'",
    )
    assert "damaged" in player.call("GET", f"/api/games/{player.game}", 409)["error"]


@pytest.mark.parametrize("table", ["sqlite_schema", "settings", "games"])
def test_a_zeroed_page_ends_the_start_with_advice(run, tmp_path, table):
    path = tmp_path / "home/firecon.sqlite"
    Store(path).close()
    with closing(sqlite3.connect(path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        page = dict(db.execute("SELECT name, rootpage FROM sqlite_schema")).get(table, 1)
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    result = run("serve", "--port", "0")
    assert result.status == 2
    assert "is damaged" in result.err
    assert "backup" in result.err


@pytest.mark.slow
def test_a_store_that_cannot_be_written_is_named_on_the_page_and_in_the_log(
    visitor, own_server, seated
):
    player = visitor(own_server).create(SKIRMISH, ("here", "captain"))
    tab = seated(player)
    tab.my_move()
    full = "SELECT RAISE(ABORT, 'the disk is full')"
    sql(own_server, f"CREATE TRIGGER full BEFORE UPDATE ON games BEGIN {full}; END")
    tab.page.click("#commit")
    tab.page.wait_for_selector("#offline:has-text('the disk is full')")
    assert "the disk is full" in player.state()["trouble"]
    assert own_server.log.read_text().count("the disk is full") == 1
    sql(own_server, "DROP TRIGGER full")
    tab.page.wait_for_selector("#offline", state="hidden")
    tab.page.wait_for_selector("body:not([data-ticket='0'])")
    assert player.state()["seat"]["ticket"] == 1
    tab.faults[:] = [fault for fault in tab.faults if "503" not in fault]


@pytest.mark.slow
def test_an_upload_that_is_broken_off_leaves_no_traceback(visitor, own_server):
    player = visitor(own_server)
    player.call("GET", "/api/about")
    with socket.create_connection(("127.0.0.1", own_server.port)) as line:
        line.sendall(
            b"POST /api/records HTTP/1.1\r\nhost: localhost\r\ncontent-length: 99\r\n\r\n{"
        )
        player.call("GET", "/api/games")
    assert player.call("GET", "/api/games") == []


def test_of_many_tabs_at_once_only_one_joins_and_only_one_orders(visitor):
    host = visitor().create(SKIRMISH, ("here", "link"))

    def statuses(players, path, body):
        with ThreadPoolExecutor(len(players)) as tabs:
            return sorted(tabs.map(lambda one: one.http.post(path, json=body).status_code, players))

    guests = [visitor() for _ in range(4)]
    assert statuses(guests, "/api/join", {"token": host.invitation(1)}) == [200, 404, 404, 404]
    orders = f"/api/games/{host.create(SKIRMISH, ('here', 'here')).game}/seats/0/orders"
    assert statuses([host] * 4, orders, {"text": "pass", "ticket": 0}) == [204, 409, 409, 409]
