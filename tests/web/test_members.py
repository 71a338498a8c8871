"""Members: their links and devices, what is theirs alone, their removal and their limits."""

import asyncio
import json
import sqlite3
from contextlib import ExitStack, closing

import pytest
from support.loops import in_a_loop
from support.members import DESIGN, new_member, save, second_device, signed_in
from support.servers import SKIRMISH, Server, wait_for

from firecon.files.stored_library import stored_entries
from firecon.web.errors import Denied
from firecon.web.work_queue import WorkQueue

HERE = ("here", "here")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, since the command line reads its store."""
    with Server(tmp_path_factory.mktemp("members")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def member(visitor, server):
    return new_member(visitor, server)


@pytest.fixture
def other(visitor, server):
    return new_member(visitor, server)


def games(player, path="/api/games"):
    return {game["id"] for game in player.call("GET", path)}


def names(player):
    return sorted(entry["keys"]["name"] for entry in player.call("GET", "/api/library"))


def library_file(*entries):
    return {"firecon": "library", "format": 1, "entries": list(entries)}


def change_store(server, query, *values):
    with closing(sqlite3.connect(server.home / "firecon.sqlite")) as db, db:
        db.execute(query, values)


def test_a_link_signs_one_browser_in_once_and_never_the_host_or_another_member(visitor, other):
    host, first, second = visitor(), visitor(guest=True), visitor(guest=True)
    link = host.call("POST", "/api/members", json={"name": "  North <b> "})
    body = {"token": link["token"]}
    assert link["url"].endswith(f"/members#link={link['token']}")
    for name in ("north <B>", "Host"):
        host.call("POST", "/api/members", 409, json={"name": name})
    host.call("POST", "/api/members", 422, json={"name": " "})
    host.call("POST", "/api/membership", 409, json=body)
    other.call("POST", "/api/membership", 409, json=body)
    assert first.call("POST", "/api/membership/invitation", json=body) == {"name": "North <b>"}
    first.call("POST", "/api/membership", json=body)
    second.call("POST", "/api/membership", 404, json=body)
    about = first.call("GET", "/api/about")
    assert (about["host"], about["member"], about["name"]) == (False, True, "North <b>")
    assert first.call("POST", "/api/credentials", json={"token": ""})["host"] is None


def test_a_link_ends_when_it_is_replaced_or_old(visitor, server, member):
    replaced, old = (member.call("POST", "/api/membership/link") for _ in range(2))
    visitor(guest=True).call("POST", "/api/membership", 404, json=replaced)
    change_store(server, "UPDATE members SET link_expires = link_expires - 7 * 24 * 3600")
    visitor(guest=True).call("POST", "/api/membership", 404, json=old)


def test_devices_share_a_library_and_seats_until_they_are_signed_out(visitor, server, member):
    save(member.create(SKIRMISH, HERE), "Picket")
    phone, tablet = (second_device(visitor, server, member) for _ in range(2))
    assert names(phone) == ["Picket"]
    assert phone.state()["seat"]["to_play"]
    tablet.call("DELETE", "/api/membership")
    phone.call("DELETE", "/api/membership?others=true")
    for gone in (tablet, member):
        gone.call("GET", "/api/library", 403)
        gone.at_seat("GET", "messages", 403)
    assert games(phone) == {member.game}


def test_a_guest_who_becomes_a_member_keeps_their_seat(visitor, server):
    host = visitor().create(SKIRMISH, ("here", "link"))
    guest = visitor(guest=True).join(host.invitation(1))
    guest.call(
        "POST", "/api/membership", json=host.call("POST", "/api/members", json={"name": "G"})
    )
    assert second_device(visitor, server, guest).state()["seat"]["to_play"]
    assert games(guest) == {host.game}
    guest.call("DELETE", f"/api/games/{host.game}", 403)


def test_each_lists_the_games_that_they_started_or_play_in(visitor, member, other):
    host = visitor().create(SKIRMISH, HERE)
    alone = member.create(SKIRMISH, HERE).game
    shared = other.join(member.create(SKIRMISH, ("here", "link")).invitation(1)).game
    other.at_seat("POST", "resignation")
    retry = other.call("POST", f"/api/games/{shared}/retry", json={"turn": 1, "side": 1})["id"]
    assert games(member) == games(host, f"/api/members/{member.id}/games") == {alone, shared}
    assert games(other) == {shared, retry}
    assert games(host) & {host.game, alone, shared, retry} == {host.game}
    member.call("DELETE", f"/api/games/{retry}", 403)
    other.call("DELETE", f"/api/games/{retry}")


@pytest.mark.parametrize("owner", ["host", "other"])
def test_anothers_ship_is_answered_as_one_that_does_not_exist(visitor, member, other, owner):
    owner = visitor() if owner == "host" else other
    entry = save(owner, "Zanzibar")

    def answers(player):
        for name in ("Library/Zanzibar", "Zanzibar", "Library/Zanzibaar", entry["reference"]):
            sides = [{"name": side, "units": [{"design": name}]} for side in "AB"]
            source = {"keys": {"name": "Trial", "engagement": "standard", "sides": sides}}
            seats = [{"kind": "here", "side": 0}, {"kind": "here", "side": 1}]
            for path, body in {
                "odds": {"weapons": ["beam 2"], "range": 6, "target": name},
                "scenarios/check": source,
                "scenarios/pack": source,
                "games": {"scenario": source, "seats": seats},
                "companions": {"scenario": source, "seats": seats},
            }.items():
                answer = player.http.post(f"/api/{path}", json=body)
                yield answer.status_code, answer.text

    assert [status for status, _ in answers(owner)][:5] == [200, 200, 200, 201, 201]
    while_saved = list(answers(member))
    owner.call("DELETE", f"/api/library/{entry['id']}?revision=1")
    assert while_saved == list(answers(member))
    assert {status for status, _ in while_saved} == {422}


def test_a_restored_entry_with_anothers_id_neither_shows_nor_changes_theirs(member, other):
    entry = save(other, "Theirs")
    other.call("GET", "/api/shipyard/recruits")  # so that both caches hold it
    twin = {key: entry[key] for key in ("id", "kind", "revision", "updated")}
    file = library_file(twin | {"keys": DESIGN | {"name": "Mine"}})
    assert member.call("POST", "/api/library/restore", json=file)["added"] == ["Mine"]
    assert [each["id"] for each in member.call("GET", "/api/library")] == [entry["id"]]
    assert [each["name"] for each in member.call("GET", "/api/shipyard/recruits")] == ["Mine"]
    assert [
        each["keys"]["name"] for each in member.call("GET", "/api/library/export")["entries"]
    ] == ["Mine"]
    assert "Theirs" not in "".join(member.heard)
    member.call("DELETE", f"/api/library/{entry['id']}?revision=1")
    assert other.call("GET", "/api/library") == [entry]


def test_the_command_line_reads_only_the_hosts_library(visitor, server, member, monkeypatch):
    save(visitor(), "The host's")
    save(member, "A member's")
    monkeypatch.setenv("FIRECON_HOME", str(server.home))
    assert [entry.name() for entry in stored_entries()] == ["The host's"]


def test_removal_ends_all_access_at_once_and_loses_nothing(visitor, server, member):
    host = visitor()
    save(member.create(SKIRMISH, HERE), "Picket")
    phone = second_device(visitor, server, member)
    unused = member.call("POST", "/api/membership/link")
    with phone.http.stream("GET", f"/api/games/{member.game}/changes?side=0") as stream:
        lines = stream.iter_lines()
        assert next(lines)
        host.call("POST", f"/api/members/{member.id}/removal")
        assert not any(line.startswith("data") for line in list(lines)[2:])  # and it has ended
    for device in (member, phone):
        device.call("GET", "/api/library", 403)
        device.call("GET", f"/api/games/{member.game}?side=0", 403)
        device.call("POST", "/api/membership", 404, json=unused)
        assert games(device, "/api/my-games") == set()
    (kept,) = host.call("GET", f"/api/members/{member.id}/library")["entries"]
    assert kept["keys"]["name"] == "Picket"
    back = signed_in(visitor, server, host.call("POST", f"/api/members/{member.id}/link")["token"])
    assert names(back) == ["Picket"]
    assert back.call("GET", f"/api/games/{member.game}?side=0")["seat"]["to_play"]
    member.call("GET", "/api/library", 403)


def test_deleting_a_removed_member_leaves_the_games_that_others_play(visitor, member, other):
    host, path = visitor(), f"/api/members/{member.id}"
    save(member, "Picket")
    alone = member.create(SKIRMISH, HERE).game
    shared = other.join(member.create(SKIRMISH, ("here", "link")).invitation(1)).game
    (used,) = (m for m in host.call("GET", "/api/members")["members"] if m["id"] == member.id)
    assert (used["entries"], used["games"], used["open_games"], used["devices"]) == (1, 2, 2, 1)
    host.call("DELETE", path, 409)
    host.call("GET", f"{path}/library", 409)
    host.call("POST", f"{path}/removal")
    host.call("DELETE", path)
    host.call("GET", f"/api/games/{alone}", 404)
    host.call("POST", f"{path}/link", 404)
    assert shared in games(host) & games(other)


def test_members_and_removals_outlast_a_kill(visitor, server, member, other):
    save(member, "Picket")
    visitor().call("POST", f"/api/members/{other.id}/removal")
    server.kill()
    server.start()
    assert names(member) == ["Picket"]
    other.call("GET", "/api/library", 403)


def test_a_library_has_limits_and_a_refused_restore_adds_nothing(member):
    def restore(count, expect=None, **keys):
        entries = ({"kind": "design", "keys": {"name": f"S{n}", **keys}} for n in range(count))
        return member.call("POST", "/api/library/restore", expect, json=library_file(*entries))

    assert "500 designs" in restore(501, 409)["error"]
    assert "2 MB" in restore(3, 409, notes="x" * 700_000)["error"]
    assert "member's upload limit of 3 MB" in restore(5, 413, notes="x" * 700_000)["error"]
    assert names(member) == []
    restore(499)
    last = save(member, "The last")
    assert "500 designs" in save(member, "One more", 409)["error"]
    member.call("PUT", f"/api/library/{last['id']}", json=last)


def test_games_have_limits_however_they_are_started(visitor, server, member):
    def copy_game(id, copies):
        for n in range(copies):
            columns = "revision, updated, charter, progress, setup"
            query = f"INSERT INTO games (id, {columns}) SELECT ?, {columns} FROM games WHERE id = ?"
            change_store(server, query, f"{id}{n}", id)

    over = member.create(SKIRMISH, HERE).game
    member.at_seat("POST", "resignation")
    record = member.call("GET", f"/api/games/{over}/record")
    copy_game(member.create(SKIRMISH, HERE).game, 19)
    new = {"scenario": {"keys": SKIRMISH}, "seats": [{"kind": "here"}] * 2, "turn": 1, "side": 0}
    for path in ("games", f"games/{over}/retry", f"games/{over}/rematch"):
        assert "20 games in play" in member.call("POST", f"/api/{path}", 409, json=new)["error"]
    member.call("POST", f"/api/lessons/{member.call('GET', '/api/lessons')[0]['name']}")
    visitor().call("POST", "/api/games", json=new)
    copy_game(over, 178)
    member.call("POST", "/api/records", content=json.dumps(record))
    assert "keep 200" in member.call("POST", "/api/records", 409, json=record)["error"]


def test_a_member_has_only_so_many_requests_open(member, other):
    path = f"/api/games/{member.create(SKIRMISH, HERE).game}/changes"
    with ExitStack() as streams:
        for _ in range(24):
            assert streams.enter_context(member.http.stream("GET", path)).status_code == 200
        assert "24 requests" in member.call("GET", "/api/library", 429)["error"]
        other.call("GET", "/api/library")
    wait_for(lambda: member.http.get("/api/library").is_success)


def test_a_greedy_members_requests_wait_behind_their_own_and_not_before_anothers():
    async def served():
        queue, order = WorkQueue(), []

        async def ask(who):
            async with queue.place(who, refusable=True):
                order.append(who)
                await asyncio.sleep(0)

        await asyncio.gather(*map(ask, "aaaabbbbc"))
        return order

    assert in_a_loop(served())[:3] == ["a", "b", "c"]


def test_a_member_who_has_used_their_time_is_refused_until_it_is_old():
    now = [0]
    queue = WorkQueue(lambda: now[0])

    async def work(who, seconds, refusable=True):
        async with queue.place(who, refusable):
            now[0] += seconds

    in_a_loop(work("a", 61))
    with pytest.raises(Denied, match=r"60 seconds .* in 5 minutes"):
        in_a_loop(work("a", 0))
    in_a_loop(work("a", 0, refusable=False))
    in_a_loop(work("b", 249))
    assert queue.seconds_used("a") == 51
    in_a_loop(work("a", 0))
