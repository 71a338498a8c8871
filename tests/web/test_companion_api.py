"""The companion's server side: seats, fleets, secrets, repeats, conflicts and the store."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import segno
from support.companion_seats import Phone, code_for, fleet_of, set_up, words_of
from support.scenarios import open_keys
from support.servers import Server

POST = """Heron class destroyer
Mass: 30
Hull: Average (9)
Thrust 4, FTL
2 x Class-2 beam (FP/F/FS)
2 PDS, 1 firecon
"""


def seat_guests(host, path, visitor, at):
    phones = []
    for seat in range(4):
        guest = visitor(at, guest=True)
        guest.call("POST", f"{path}/join", json={"token": code_for(host, path, seat)["token"]})
        phones.append(Phone(guest, path, seat))
    return phones


def writing_orders(visitor, at):
    host = visitor(at)
    path = set_up(host)
    phones = seat_guests(host, path, visitor, at)
    host.call("POST", f"{path}/begin")
    phones[0].act("next")
    assert phones[0].view()["play"]["phase"] == "orders"
    return phones


@pytest.fixture
def phones(visitor, server):
    return writing_orders(visitor, server)


def seen_by(phone):
    view = phone.view()
    return {"when": view["when"], "step": view["steps"][-1]["id"]}


def test_a_code_seats_one_browser_once(visitor):
    host, guest, stranger = visitor(), visitor(guest=True), visitor(guest=True)
    path = set_up(host)
    old = code_for(host, path, 2)["token"]
    assert code_for(host, path, 2, token=old)["token"] == old
    token = code_for(host, path, 2)["token"]
    for_all = code_for(host, path, 0, 1, 2, 3)["token"]
    guest.call("POST", f"{path}/join", 404, json={"token": old})
    for _ in range(2):
        assert guest.call("POST", f"{path}/join", json={"token": token}) == {"seats": [2]}
    for spent in (token, for_all):
        stranger.call("POST", f"{path}/join", 404, json={"token": spent})
    assert [path.endswith(each["id"]) for each in guest.call("GET", "/api/companions")] == [True]
    assert stranger.call("GET", "/api/companions") == []

    code_for(guest, path, 3)  # for a team-mate
    code_for(guest, path, 0, expect=403)
    code_for(host, path, 2, expect=403)
    host.call("POST", f"{path}/take", 403, json={"seats": [2]})
    for method, place in [("POST", "/begin"), ("DELETE", "/seats/0/devices"), ("DELETE", "")]:
        guest.call(method, path + place, 403)
    for place in ("", "/changes"):
        host.call("GET", path + place, 403, params={"seat": 2})

    host.call("POST", f"{path}/begin")
    host.call("DELETE", f"{path}/seats/2/devices")
    guest.call("GET", path, 403, params={"seat": 2})
    guest.call("POST", f"{path}/join", 404, json={"token": token})
    assert "South's seat is freed" in words_of(stranger.call("GET", path)["log"])
    host.call("DELETE", path)
    host.call("GET", path, 404)


def test_a_qr_code_holds_the_address_that_phones_can_reach(visitor, tmp_path):
    host = visitor()
    assert code_for(host, set_up(host), 0)["qr"] is None
    with Server(tmp_path, "--public-url", "https://games.example.org") as public:
        host = visitor(public, headers={"authorization": f"Bearer {public.token}"})
        path = set_up(host)
        code = code_for(host, path, 1)
    page = path.replace("/api/companions", "https://games.example.org/companion")
    assert code["url"] == f"{page}#1.{code['token']}"
    drawn = segno.make_qr(code["url"], error="m").svg_data_uri(light="#fff", omitsize=True)
    assert code["qr"] == drawn


def test_each_seat_commands_the_fleet_that_it_brought(visitor, server):
    host = visitor()
    path = set_up(host)
    north, east, south, _ = seat_guests(host, path, visitor, server)

    def bring(phone, fleet, expect=None, seat=None):
        place = f"{path}/seats/{phone.seat if seat is None else seat}/fleet"
        return phone.player.call("PUT", place, expect, json=fleet)

    bring(north, {"scenario": "graser-trial", "side": 0})
    bring(east, {"name": "post.txt", "text": POST.replace("\n", " \r\n")})
    bring(south, fleet_of("NAC/Furious"), 403, seat=0)
    for bad in ({"name": "x", "text": "hello"}, fleet_of(), {"scenario": "patrol", "side": 0}):
        bring(east, bad, 422)
    keys = {"name": "Mirror", "mass": 100, "hull": 30, "thrust": 2}
    keys["systems"] = [{"kind": "reflex_field"}]
    assert "reflex fields" in bring(east, {"kind": "design", "keys": keys}, 422)["error"]
    for player, shown in [(north.player, True), (south.player, False), (host, False)]:
        seat = player.call("GET", f"{path}/summary")["seats"][1]
        assert (seat["count"], "Heron" in str(seat)) == (1, shown)

    host.call("POST", f"{path}/begin")
    ships = east.view()["play"]["ships"]
    assert [ship["seat"] for ship in ships] == [0, 0, 0, 1, 2, 3]
    assert "Heron" in ships[3]["name"]
    bring(east, fleet_of("NAC/Furious"), 409)


def test_the_first_fleet_sets_the_edition(visitor):
    host = visitor()
    seats = [{"side": 0, "fleet": {"scenario": "continuum-starter", "side": 0}}]
    seats.append({"side": 1, "fleet": fleet_of("NAC/Furious")})
    path = f"/api/companions/{host.call('POST', '/api/companions', json={'seats': seats})['id']}"
    assert host.call("GET", f"{path}/summary")["edition"] == "Continuum"
    host.call("POST", f"{path}/begin")


def test_a_scenarios_units_are_shared_among_its_seats(visitor):
    host = visitor()
    seats = [{"side": 0}, {"side": 0}, {"side": 1, "captain": True}]
    body = {"scenario": {"keys": open_keys("graser-trial")}, "seats": seats}
    path = f"/api/companions/{host.call('POST', '/api/companions', json=body)['id']}"
    first, second, _ = host.call("GET", f"{path}/summary")["seats"]
    assert (first["count"], second["count"]) == (2, 1)
    (tag,) = second["units"]
    host.call("POST", f"{path}/seats/2/units", 422, json={"tag": tag})
    host.call("POST", f"{path}/seats/0/units", json={"tag": tag})
    assert second["name"] in host.call("POST", f"{path}/begin", 422)["error"]
    host.call("POST", f"{path}/seats/1/units", json={"tag": next(iter(first["units"]))})
    host.call("POST", f"{path}/begin")
    assert [s["seat"] for s in host.call("GET", path)["view"]["play"]["ships"]][:3] == [1, 0, 0]
    assert host.call("GET", f"{path}/summary")["scenario"]


def test_a_secret_step_changes_no_byte_that_the_other_side_is_sent(phones):
    north, east, south, _ = phones

    def replies():
        start = len(south.player.heard)
        since = south.state()["since"]
        south.state(since=since)
        for place in (south.path, f"{south.path}/summary", "/api/companions"):
            south.player.call("GET", place)
        south.act("order", 422, ship="B1", text="+1")
        south.act("undo", 422, step=1)
        question = {"ask": "order", "ship": "B1", "text": "+1"}
        south.player.call("POST", f"{south.path}/seats/2/questions", 422, json=question)
        return south.player.heard[start:]

    before, team_mark = replies(), east.state()["mark"]
    north.act("order", ship="B1", text="P1+1")
    assert replies() == before
    assert east.state()["mark"] != team_mark
    north.act("undo", step=1)
    assert replies() == before


def test_four_phones_conflict_only_where_they_must(phones):
    tags, looks = ["B1", "B2", "O1", "O2"], [seen_by(phone) for phone in phones]

    def write(phone):
        phone.act("order", seen=looks[phone.seat], ship=tags[phone.seat], text="+1")
        phone.act("done", seen=looks[phone.seat])

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, phones))
    north, _, south, _ = phones
    assert all(ship["order"] for ship in north.view()["play"]["ships"])
    assert "moved on" in south.act("done", 409, seen=looks[2])["error"]

    north.act("set_ship", ship="O1", hull_lost=2)
    look = seen_by(north)
    south.act("set_ship", ship="O2", hull_lost=1)
    north.act("undo", 409, seen=look, step=look["step"])  # it would undo South's unseen step too


def test_a_page_gets_only_the_end_of_the_log_unless_an_undo_changed_the_rest(phones):
    north = phones[0]
    for phone in phones:
        phone.act("done")
    north.act("next")
    state = north.state()
    again = north.state(since=state["since"])
    assert (again["first_step"], again["log"]) == (len(state["log"]) - 1, state["log"][-1:])
    north.act("undo", step=0)
    assert north.state(since=state["since"]) == north.state()
    assert "North undoes" in words_of(north.state()["log"])


@pytest.mark.slow
def test_what_was_answered_outlives_a_kill_and_what_was_not_stored_is_forgotten(visitor, tmp_path):
    with Server(tmp_path) as server:
        north = writing_orders(visitor, server)[0]
        north.act("own_dice", on=True)
        north.act("damage", id="once", ship="O1", points=1)
        before = north.state()
        with closing(sqlite3.connect(tmp_path / "firecon.sqlite")) as db:
            db.execute(
                "CREATE TRIGGER full BEFORE UPDATE ON companions "
                "BEGIN SELECT RAISE(ABORT, 'disk full'); END"
            )
            north.act("damage", 503, ship="O1", points=1)
            assert north.view() == before["view"]
            db.execute("DROP TRIGGER full")
        server.kill()
        server.start()
        north.act("damage", id="once", ship="O1", points=1)
        assert north.state() == before
