"""Campaigns and survivors over HTTP."""

import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from unittest.mock import Mock

import pytest
from support.companion_seats import Phone, code_for, set_up
from support.members import new_member, second_device
from support.scenarios import open_keys
from support.servers import SKIRMISH, Server

from firecon.web.api import campaigns
from firecon.web.api.scenarios import TextFile
from firecon.web.errors import Denied
from firecon.web.member_limits import HOST

SECRET = "Zanzibar"  # in Orange's briefings
SHORT = f"""
name = "Border war"
[[battles]]
name = "Picket"
next = [{{ if_winner = "Blue", to = "Pursuit" }}, {{ victor = "Orange" }}]
[battles.scenario]
[[battles.scenario.sides]]
name = "Blue"
units = [{{ design = "UNSC/Lake", name = "Baikal", hull_lost = 3 }}]
[[battles.scenario.sides]]
name = "Orange"
briefing = "{SECRET}"
units = [{{ design = "UNSC/Lake", name = "Ladoga" }}]
[[battles]]
name = "Pursuit"
next = [{{ if_winner = "Blue", victor = "Blue" }}, {{ victor = "Orange" }}]
[battles.scenario]
[[battles.scenario.sides]]
name = "Blue"
units = [{{ design = "UNSC/Lake", name = "Erie" }}]
[[battles.scenario.sides]]
name = "Orange"
briefing = "{SECRET}"
units = [{{ design = "UNSC/Lake", name = "Onega" }}]
"""
FILE = {"file": {"name": "border.toml", "text": SHORT}}


def with_a_friend(visitor, server, source):
    host, friend = visitor(server), visitor(server, guest=True)
    body = source | {"seats": [{"kind": "here"}, {"kind": "link"}]}
    path = "/api/campaigns/" + host.call("POST", "/api/campaigns", json=body)["id"]
    host.call("POST", f"{path}/battles/0", 409)
    token = host.call("POST", f"{path}/seats/1/invitation")
    host.call("POST", f"{path}/join", 409, json=token)
    for _ in range(2):
        friend.call("POST", f"{path}/join", json=token)
    visitor(server, guest=True).call("POST", f"{path}/join", 404, json=token)
    host.call("POST", f"{path}/seats/1/invitation", 403)
    return path, host, friend


def begin(path, number, *players):
    """Everybody clicks twice, at once."""
    with ThreadPoolExecutor(4) as pool:
        made = pool.map(lambda p: p.call("POST", f"{path}/battles/{number}")["id"], players * 2)
    (game,) = set(made)
    for side, player in enumerate(players):
        player.game, player.side = game, side
        player.ready()
    return f"/api/games/{game}"


@pytest.mark.slow
def test_each_battle_counts_once_through_kills_deletions_and_retries(visitor, tmp_path):
    with Server(tmp_path) as server:
        path, host, friend = with_a_friend(visitor, server, FILE)
        abandoned = begin(path, 0, host, friend)
        host.call("DELETE", abandoned)
        first = begin(path, 0, host, friend)
        friend.at_seat("POST", "resignation")
        rematch = host.call("POST", f"{first}/rematch", json={})["id"]
        server.kill()
        server.start()
        host.call("DELETE", first)  # before anybody has looked at the campaign
        host.game = friend.game = rematch
        host.ready(), friend.ready()
        host.at_seat("POST", "resignation")

        story = host.call("GET", path)
        assert [(c["name"], c["winner"], c["game"]) for c in story["chapters"]] == [
            ("Picket", "Blue", None)
        ]
        own, other = ({unit["name"]: unit["damage"] for unit in f} for f in story["fleets"])
        assert own.keys() == {"Baikal", "Erie"} and own["Baikal"].startswith("3 of ")
        assert other == {"Ladoga": ""}  # Onega has not been met
        host.call("POST", f"{path}/battles/0", 409)
        begin(path, 1, host, friend)
        assert SECRET in str(friend.state())
        host.state()
        assert SECRET not in "".join(host.heard)
        host.at_seat("POST", "resignation")
        (listed,) = friend.call("GET", "/api/campaigns")
        assert (listed["chapters"], listed["ending"]) == (2, "Orange won the campaign.")
        host.call("POST", f"{path}/battles/2", 409)
    assert "Traceback" not in server.log.read_text()


def test_only_the_cylons_learn_where_death_squads_hide(visitor, server):
    path, host, friend = with_a_friend(visitor, server, {"name": " the RAGTAG fleet"})
    begin(path, 0, host, friend)
    host.at_seat("POST", "resignation")
    game = begin(path, 1, host, friend)
    while friend.state()["summary"]["decision"] == "deploy":
        for player in (friend, host):
            if player.state()["seat"]["to_play"]:
                player.order(player.suggestion())
    host.call("GET", path)
    host.call("GET", f"{game}/survivors", 403)
    hidden = re.compile(r" hides \d+ Death Squad")
    assert hidden.search(str(friend.state())) and not hidden.search(str(host.state()))
    assert not hidden.search("".join(host.heard))

    host.at_seat("POST", "resignation")
    assert tomllib.loads(host.http.get(f"{game}/survivors/1").text)["sides"][0]["death_squads"]
    assert host.http.get(f"{game}/survivors/0?format=pdf").content.startswith(b"%PDF")
    host.create(host.call("GET", f"{game}/survivors")["scenario"], ("here", "here"))


def test_a_campaign_is_its_owners_and_a_bad_file_is_refused(visitor, server):
    owner, other = new_member(visitor, server), new_member(visitor, server)
    seats = {"seats": [{"kind": "here"}, {"kind": "captain"}]}
    id = owner.call("POST", "/api/campaigns", json=FILE | seats)["id"]
    assert other.call("GET", "/api/campaigns") == []
    assert [each["id"] for each in owner.call("GET", "/api/campaigns")] == [id]
    broken = {"name": "x.toml", "text": SHORT.replace('to = "Pursuit"', 'to = "Persuit"')}
    refusal = owner.call("POST", "/api/campaigns", 422, json={"file": broken} | seats)
    assert "Pursuit" in refusal["error"]


def test_survivors_are_saved_printed_and_fought_with(visitor, server):
    player = visitor(server).create(SKIRMISH, ("here", "here"))
    player.call("GET", f"/api/games/{player.game}/survivors", 403)
    player.create(tomllib.loads(SHORT)["battles"][0]["scenario"] | {"name": "Picket"})
    player.at_seat("POST", "resignation")
    path = f"/api/games/{player.game}/survivors"
    left = player.call("GET", path)
    fleet = left["sides"][0]["fleet"]
    assert [(ship["name"], ship["hull_lost"]) for ship in fleet["ships"]] == [("Baikal", 3)]
    assert tomllib.loads(player.http.get(f"{path}/0").text)["ships"] == fleet["ships"]
    assert player.http.get(f"{path}/0?format=pdf").content.startswith(b"%PDF")
    saved = player.call("POST", "/api/library", json={"kind": "fleet", "keys": fleet})
    assert saved["playable"] and saved["keys"]["ships"][0]["hull_lost"] == 3
    player.call("DELETE", f"/api/library/{saved['id']}?revision={saved['revision']}")
    player.create(left["scenario"]).at_seat("POST", "resignation")
    again = player.call("GET", f"/api/games/{player.game}/survivors")
    assert again["sides"][0]["fleet"]["ships"] == fleet["ships"]


def test_a_companion_gives_its_survivors_at_its_end(visitor):
    host = visitor()
    path = set_up(host)
    host.call("POST", f"{path}/take", json={"seats": [0, 1, 2, 3]})
    host.call("POST", f"{path}/begin")
    host.call("GET", f"{path}/survivors", 409)
    Phone(host, path, 0).act("end")
    left = host.call("GET", f"{path}/survivors")
    assert [unit["design"] for unit in left["sides"][1]["units"]] == ["Tibet", "Beijing/E"]
    assert host.http.get(f"{path}/survivors/1?format=pdf").content.startswith(b"%PDF")
    again = {"scenario": {"keys": left["scenario"]}, "seats": [{"side": 0}, {"side": 1}]}
    host.call("POST", "/api/companions", json=again)


def test_ending_a_companion_shows_no_side_the_others_briefing(visitor, server):
    host, guest = visitor(), visitor(server, guest=True)
    keys = open_keys("patrol")
    keys["sides"][1]["briefing"] = SECRET
    body = {"scenario": {"keys": keys}, "seats": [{"side": 0}, {"side": 1}]}
    path = "/api/companions/" + host.call("POST", "/api/companions", json=body)["id"]
    guest.call("POST", f"{path}/join", json={"token": code_for(host, path, 0)["token"]})
    host.call("POST", f"{path}/take", json={"seats": [1]})
    host.call("POST", f"{path}/begin")
    Phone(guest, path, 0).act("end")
    assert all(side["units"] for side in guest.call("GET", f"{path}/survivors")["sides"])
    for format in ("pdf", "toml"):
        guest.call("GET", f"{path}/survivors/1?format={format}", 403)
    assert guest.http.get(f"{path}/survivors/0?format=pdf").content.startswith(b"%PDF")
    assert SECRET not in "".join(guest.heard)
    assert SECRET in str(host.call("GET", f"{path}/survivors")["scenario"])


def test_a_friend_who_becomes_a_member_keeps_their_side_on_every_device(visitor, server):
    path, host, friend = with_a_friend(visitor, server, FILE)
    link = host.call("POST", "/api/members", json={"name": "A campaign's friend"})
    friend.call("POST", "/api/membership", json={"token": link["token"]})
    for device in (friend, second_device(visitor, server, friend)):
        assert [side["yours"] for side in device.call("GET", path)["summary"]["sides"]] == [0, 1]


def test_only_a_members_file_must_be_checked_in_time(monkeypatch):
    monkeypatch.setattr(campaigns, "CAMPAIGN_SECONDS", -1)
    given = (
        TextFile(**FILE["file"]),
        Mock(house=Mock(files=list, thrust=())),
        Mock(in_use=nullcontext),
    )
    assert campaigns.check(*given, HOST).name == "Border war"
    with pytest.raises(Denied, match="seconds to check"):
        campaigns.check(*given, "member.1")


def test_units_that_sit_out_the_next_battle_are_listed_apart(visitor, server):
    text = SHORT.replace('name = "Pursuit"\n', 'name = "Pursuit"\nnamed_only = true\n')
    path, host, friend = with_a_friend(visitor, server, {"file": {"name": "b.toml", "text": text}})
    begin(path, 0, host, friend)
    friend.at_seat("POST", "resignation")
    story = host.call("GET", path)
    assert [unit["name"] for unit in story["fleets"][0]] == ["Erie"]
    assert [[unit["name"] for unit in side] for side in story["behind"]] == [["Baikal"], []]
