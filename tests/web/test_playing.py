"""Games through the HTTP API, on a real server."""

import hashlib
import json
from pathlib import Path

import pytest
from support.crashes import crash
from support.scenarios import RESCUE, open_keys
from support.servers import SKIRMISH, Server, wait_for

from firecon.battles.replay import verify
from firecon.files.disk import read_toml
from firecon.files.records import record_from


@pytest.fixture
def pair(visitor):
    def start(scenario=SKIRMISH):
        host = visitor().create(scenario, ("here", "link"))
        return host, visitor().join(host.invitation(1))

    return start


@pytest.mark.parametrize(
    "scenario", [SKIRMISH, open_keys("fighter-duel"), open_keys("quick-battle")]
)
def test_a_game_against_the_captain_ends_with_a_record_that_proves_its_dice(visitor, scenario):
    player = visitor().create(scenario)
    promised = player.state()["summary"]["commitment"]
    key = player.play_to_the_end()["proof"]["key"]
    assert hashlib.sha256(key.encode()).hexdigest() == promised
    assert not any(key in answer for answer in player.heard[:-1])

    data = player.call("GET", f"/api/games/{player.game}/record")
    assert verify(record_from(json.dumps(data), "record")) is None
    data["proof"]["values"][0] = "00" * 16
    assert "players' values" in verify(record_from(json.dumps(data), "record"))


def test_nothing_is_rolled_until_every_seat_has_given_its_value(visitor):
    host = visitor().create(SKIRMISH, ("here", "link"))
    assert not host.state()["summary"]["begun"]
    host.order("pass", expect=409)
    visitor().join(host.invitation(1))
    assert host.state()["seat"]["to_play"]


def test_a_refusal_says_why_and_changes_nothing(visitor):
    player = visitor().create(SKIRMISH, ("here", "here"))
    before = player.state()
    refusal = player.order("U1 P2+4", expect=422)
    assert (refusal["unit"], refusal["rule"]) == ("U1 Orinoco", "FT-MOVE-2")
    assert player.state() == before


def test_a_repeated_or_stale_order_changes_nothing(pair):
    host, guest = pair()
    host.order("U1 +1", ticket=0)
    host.order("U1 +1", ticket=0, expect=409)
    guest.order("pass", ticket=0)
    before = host.state()
    host.order("U1 +1", ticket=0, expect=409)
    host.order("pass", ticket=7, expect=409)
    assert host.state() == before


def comparable(state):
    """Without what differs between any two games."""
    for varying in ("id", "created", "commitment"):
        del state["summary"][varying]
    for seat in state["summary"]["seats"]:
        del seat["value_hash"]
    return {**state, "mark": None}


def test_a_sealed_order_shows_only_that_it_is_in(pair):
    def after(order):
        host, guest = pair()
        host.order(order)
        return comparable(guest.state()), guest.suggestion()

    assert after("U1 P2+1; U2 S3") == after("pass")


def test_a_captors_secrets_do_not_change_what_the_searcher_is_sent(pair):
    def after(deployment, energy):
        host, guest = pair(read_toml(Path(RESCUE)))
        guest.order(deployment)
        guest.order(f"Cy1 energy speed 0 {energy}; pace run")
        states = [comparable(host.state())]
        while states[-1]["summary"]["turn"] == 1:
            host.order("pass")
            states.append(comparable(host.state()))
        return states

    states = after("hide at 3603; Cy2 squads 2; Cy2 no dive", "general 2")
    assert states == after("hide at 3818; Cy3 squads 2", "no shields; Cy1 hold fire")
    assert "searches" in json.dumps(states[-1]["steps"])


def test_only_a_seats_holder_gets_its_view_or_gives_its_orders(pair, visitor):
    host, guest = pair(open_keys("death-squad-run"))
    guest.order(guest.suggestion())
    assert "hides" in json.dumps(guest.state()["steps"])
    spectator = visitor()
    spectator.game = host.game
    for onlooker in (host, spectator):
        assert "hides" not in json.dumps(onlooker.state()["steps"])
        game = f"/api/games/{host.game}"
        for path in ("?side=1", "/changes?side=1", "/seats/1/suggestion", "/record", "/report"):
            onlooker.call("GET", game + path, 403)
        for path in ("orders", "preview", "invitation", "resignation"):
            onlooker.call("POST", f"{game}/seats/1/{path}", 403, json={"text": "", "ticket": 1})
        onlooker.call("POST", f"{game}/reclaim", 403)


def test_an_invitation_works_once_and_a_player_can_add_a_device(visitor):
    host = visitor().create(SKIRMISH, ("here", "link"))
    replaced, token = host.invitation(1), host.invitation(1)
    host.call("POST", "/api/join", 409, json={"token": token})
    visitor().call("POST", "/api/join", 404, json={"token": replaced})
    guest = visitor().join(token)
    visitor().call("POST", "/api/join", 404, json={"token": token})
    tablet = visitor().join(guest.invitation(1))
    assert tablet.state()["seat"] == guest.state()["seat"]


def test_the_stream_speaks_when_the_viewers_game_changes(pair):
    host, guest = pair()
    with guest.http.stream("GET", f"/api/games/{guest.game}/changes?side=1") as stream:
        marks = (line[6:] for line in stream.iter_lines() if line.startswith("data: "))
        assert next(marks) == guest.state()["mark"]
        host.at_seat("PUT", "handover", json={"decisions": ["repair"]})  # nothing to the guest
        host.order("pass")
        assert next(marks) == guest.state()["mark"]


def test_with_all_but_plotting_handed_over_a_turn_takes_one_visit(visitor):
    player = visitor().create(SKIRMISH)
    others = [name for name in player.state()["decisions"] if name != "plot"]
    player.at_seat("PUT", "handover", json={"decisions": others})
    visits = 0
    while not (state := player.my_move())["summary"]["result"]:
        player.order(player.suggestion())
        visits += 1
    assert visits == state["summary"]["turn"]


def test_a_unit_that_is_handed_over_gets_the_captains_order(visitor):
    player = visitor().create(SKIRMISH, ("here", "here"))
    player.at_seat("PUT", "handover", json={"units": ["U2"]})
    theirs = next(line for line in player.suggestion().split("; ") if line.startswith("U2"))
    player.order("U1 -3")
    player.at_seat("POST", "resignation")
    record = player.call("GET", f"/api/games/{player.game}/record")
    assert record["orders"] == [[0, f"U1 -3; {theirs}"]]


@pytest.mark.parametrize("handed", ["B1", "B2", "B3"])
def test_a_pass_leaves_a_handed_over_ship_its_go(visitor, handed):
    def fleet(name, y, course):
        units = [{"design": "UNSC/River", "at": [x, y], "course": course} for x in (26, 30, 34)]
        return {"name": name, "units": [unit | {"velocity": 2} for unit in units]}

    keys = {"turns": 2, "sides": [fleet("Blue", 14, 12), fleet("Red", 40, 6)]}
    blue = visitor().create(keys, ("here", "link"))
    red = visitor().join(blue.invitation(1))
    blue.at_seat("PUT", "handover", json={"units": [handed]})
    asked = []

    def passed_to_the_end():
        for player in (blue, red):
            state = player.state(10**6)
            if state["seat"]["to_play"]:
                asked.append((player.side, state["summary"]["turn"], state["summary"]["decision"]))
                player.order("pass", state["seat"]["ticket"])
        return state["summary"]["result"]

    wait_for(passed_to_the_end)
    assert [turn for side, turn, decision in asked if (side, decision) == (0, "fire")] == [1, 2]
    orders = blue.call("GET", f"/api/games/{blue.game}/record")["orders"]
    assert [text.split()[0] for _, text in orders if " fire " in text] == [handed, handed]


@pytest.mark.slow
def test_a_resigned_game_opens_on_another_server(pair, visitor, tmp_path):
    host, guest = pair()
    guest.at_seat("POST", "resignation")
    assert host.state()["summary"]["result"]["winner"] == "UNSC"
    host.order("pass", expect=409)
    record = host.http.get(f"/api/games/{host.game}/record").content
    with Server(tmp_path / "other") as other:
        reader = visitor(other)
        reader.game = reader.call("POST", "/api/records", content=record)["id"]
        summary = reader.state()["summary"]
        assert (summary["resigned"], summary["fault"]) == (1, None)
        assert reader.call("GET", f"/api/games/{reader.game}/record") == json.loads(record)
        assert "Orinoco" in reader.call("GET", f"/api/games/{reader.game}/report")
        reader.call("POST", "/api/records", 422, content=b"\xff{")


def test_two_captains_play_by_themselves(visitor):
    watcher = visitor().create(SKIRMISH, ("captain", "captain"))
    assert wait_for(lambda: watcher.state(10**6)["summary"]["result"])["turns"] > 1


def test_the_list_shows_whose_move_it_is_and_the_host_can_reclaim_and_delete(visitor):
    player = visitor().create(SKIRMISH)
    player.my_move()
    (listed,) = [game for game in player.call("GET", "/api/games") if game["id"] == player.game]
    assert (listed["seats"][0]["yours"], listed["seats"][0]["owes"]) == (True, True)
    player.http.cookies.clear()
    player.call("POST", f"/api/games/{player.game}/reclaim")
    assert player.state()["seat"]["to_play"]
    player.call("DELETE", f"/api/games/{player.game}")
    player.call("GET", f"/api/games/{player.game}", 404)


@pytest.mark.slow
def test_a_server_killed_in_play_loses_no_acknowledged_order(tmp_path):
    assert sum(map(len, crash(tmp_path / "crash", 2, [SKIRMISH]).values())) >= 6


def test_a_resignation_is_told_everywhere_and_is_not_called_verified(visitor, run, tmp_path):
    player = visitor().create(SKIRMISH, ("here", "here"))
    player.at_seat("POST", "resignation")
    told = "UNSC resigned. NSL won."
    assert player.state()["steps"][-1]["lines"][-1]["parts"] == [told]
    report = player.call("GET", f"/api/games/{player.game}/report")
    assert told in report
    assert "NSL won by resignation" in report
    record = player.call("GET", f"/api/games/{player.game}/record")
    path = tmp_path / "record.json"
    path.write_text(json.dumps(record))
    assert told in run("replay", path).out
    assert "won by NSL when UNSC resigned" in run("replay", path, "--quiet").out
    record["resigned"], record["result"]["winner"] = 1, "UNSC"
    path.write_text(json.dumps(record))
    assert "cannot check who resigned" in run("replay", path, "--verify").out
    swapped = run("replay", path, "--verify", "--json").json
    assert (swapped["resigned"], swapped["unchecked"]) == ("NSL", ["resigned", "winner"])
