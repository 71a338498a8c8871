"""Cloaks and bogeys over HTTP and on the page."""

import json
import re

import pytest
from support.browsers import PHONE, expect
from support.hidden_ships import ambush, convoy, deployment, raid


def replies(visitor, keys, red_orders):
    """All that Blue and a spectator are sent, while Red gives these orders and Blue passes."""
    red = visitor()
    red.create(keys, ("link", "here"))
    blue = visitor(guest=True).join(red.invitation(0))
    spectator = visitor(guest=True)
    spectator.game = blue.game
    blue.heard.clear()
    for text in red_orders:
        red.order(text)
        spectator.state()
        assert blue.state()["seat"]["to_play"]
        blue.at_seat("POST", "preview", 422, json={"text": "R1 +1"})
        blue.at_seat("POST", "preview", json={"text": "pass"})
        blue.call("GET", f"/api/games/{blue.game}/record", 403)
        blue.order("pass")
    blue.state()
    return alike(blue.heard + spectator.heard, blue.game)


def alike(heard, game):
    """Each game has its own id and dice, which decide nothing here but the initiative."""
    varying = r'[0-9a-f]{16,}|"created":[0-9.]+|\{"parts":\["Initiative.*?\}(?=\]|,\{"parts")'
    return [re.sub(varying, "", text.replace(game, "")) for text in heard]


def test_replies_do_not_depend_on_where_a_cloaked_ship_goes(visitor):
    keys = raid("fleet-book") | {"terrain": []}
    keys["sides"][1]["units"].pop()
    first = replies(visitor, keys, ["R1 cloak 5", "pass", "pass"])
    assert first == replies(visitor, keys, ["R1 cloak 7; R1 S1+1", "R1 -2", "R1 P1"])


def test_replies_do_not_depend_on_where_a_ship_starts_cloaked(visitor):
    keys = ambush("fleet-book", cloaked=5) | {"terrain": []}
    keys["sides"][0] |= {"deploy": {}, "units": [{"design": "Guard"}]}
    first = replies(visitor, keys, ["R1 at 60,20", "pass", "pass"])
    assert first == replies(visitor, keys, ["R1 at 100,80 course 6", "R1 -2", "R1 P1"])


@pytest.mark.parametrize(("plot", "secret"), [("pass", False), ("R1 cloak 3", True)])
def test_fire_needs_a_curtain_only_while_a_ship_is_hidden(visitor, plot, secret):
    keys = raid("fleet-book") | {"terrain": []}
    keys["sides"][1]["units"][1]["at"] = [58, 56]
    both = visitor().create(keys, ("here", "here"))
    assert both.state()["summary"]["secret"]
    for side, text in enumerate(["pass", plot]):
        both.side = side
        both.order(text)
    summary = both.state()["summary"]
    assert (summary["decision"], summary["secret"]) == ("fire", secret)


def test_replies_do_not_depend_on_which_bogey_is_which(visitor):
    keys = convoy("fleet-book")
    keys["sides"][0]["units"] = [{"design": "Guard"}]  # two would line up by each game's own dice
    first = replies(visitor, keys, [deployment([0, 1, 2, 3]), "R1 P1", "R2 +2"])
    assert first == replies(visitor, keys, [deployment([3, 2, 1, 0]), "R4 P1", "R3 +2"])


def replies_around_a_team(visitor, keys, red_orders):
    """The same, and a retry's, when two players share Red and take back each of their moves."""
    blue, spectator = visitor(), visitor(guest=True)
    seats = [{"kind": "here"}, {"kind": "link", "units": ["R1"]}, {"kind": "link", "side": 1}]
    made = blue.call("POST", "/api/games", json={"scenario": {"keys": keys}, "seats": seats})
    blue.game, blue.side, spectator.game, game = made["id"], 0, made["id"], made["id"]
    blue.ready()
    red, mate = (visitor(guest=True).join(blue.invitation(seat)) for seat in (1, 2))
    blue.heard.clear()

    def look():
        spectator.state()
        return blue.state()["summary"]

    def play(text):
        lines = text.split("; ")
        red.order("; ".join(line for line in lines if line.startswith("R1")) or "pass")
        mate.order("; ".join(line for line in lines if not line.startswith("R1")) or "pass")
        look()
        blue.order("pass")

    for text in red_orders:
        play(text)
        red.at_seat("POST", "take-back", json={"ticket": red.state()["seat"]["ticket"]})
        agreed = {"accept": True, "ticket": look()["request"]["ticket"]}
        for player in (mate, blue):
            player.at_seat("POST", "take-back/answer", json=agreed)
        look()
        play(text)
    assert look()["take_backs"] == len(red_orders)
    for player in (blue, spectator):
        for path in ("record", "report", "review", "survivors", "survivors/1"):
            answer = player.http.get(f"/api/games/{game}/{path}")
            assert answer.status_code in (403, 409), path
            player.heard.append(answer.text)
    blue.call("POST", f"/api/games/{game}/retry", 409, json={"turn": 1, "side": 1})
    assert game not in blue.http.post("/api/export", json={}).text
    heard = alike(blue.heard + spectator.heard, game)

    blue.at_seat("POST", "resignation")
    blue.game = blue.call("POST", f"/api/games/{game}/retry", json={"turn": 2, "side": 0})["id"]
    blue.ready()
    retried = blue.my_move() and blue.state()
    return heard + alike([json.dumps([retried["steps"], retried["seat"]], separators=",:")], game)


def test_take_backs_downloads_and_retries_do_not_show_where_a_cloaked_ship_goes(visitor):
    keys = raid("fleet-book") | {"terrain": []}
    keys["sides"][1]["units"][1]["at"] = [115, 90]  # out of range
    first = replies_around_a_team(visitor, keys, ["R1 cloak 5", "R1 +1"])
    assert first == replies_around_a_team(visitor, keys, ["R1 cloak 7; R1 S1+1", "R1 -2"])


def test_take_backs_downloads_and_retries_do_not_show_how_bogeys_were_deployed(visitor):
    keys = convoy("fleet-book")
    keys["sides"][0]["units"] = [{"design": "Guard"}]  # two would line up by each game's own dice
    first = replies_around_a_team(visitor, keys, [deployment([0, 1, 2, 3]), "R1 P1"])
    assert first == replies_around_a_team(visitor, keys, [deployment([3, 2, 1, 0]), "R4 P1"])


@pytest.mark.slow
def test_a_player_cloaks_a_ship_and_a_spectator_sees_only_its_marker(visitor, seated):
    keys = raid("fleet-book") | {"terrain": []}
    keys["sides"][1]["units"].pop()
    red = visitor().create(keys, ("captain", "here"))
    tab = seated(red)
    assert tab.my_move() == "plot"
    tab.page.get_by_role("combobox", name="Cloak").select_option(label="For 3 turns")
    expect(tab.page.get_by_text("cloaks for 3 turns")).to_be_visible()
    tab.commit()
    expect(tab.page.locator(".card .condition")).to_have_text("cloaked to turn 3")
    spectator = visitor(guest=True)
    spectator.game = red.game
    watching = seated(spectator)
    expect(watching.page.locator(".card .fate.cloaked")).to_have_text("cloaked")
    expect(watching.page.locator("#table .cloak-marker")).to_have_count(1)
    assert 'uncloaksOn":3' not in "".join(watching.received)


@pytest.mark.slow
def test_a_ship_that_starts_cloaked_is_drawn_only_for_its_side(visitor, seated):
    keys = ambush("fleet-book") | {"terrain": []}
    keys["sides"][1]["units"][1] = {"design": "Raider", "cloaked": 2, "arrives": 3}
    red = visitor().create(keys, ("captain", "here"))
    tab = seated(red)
    assert tab.my_move() == "deploy"
    expect(tab.page.locator("#briefing")).to_be_visible()
    tab.page.keyboard.press("Escape")
    spectator = visitor(guest=True)
    spectator.game = red.game
    watching = seated(spectator)
    expect(watching.page.locator("#table .ship.side-0").first).to_be_attached()
    expect(watching.page.locator("#table .ship.side-1")).to_have_count(0)
    tab.commit()
    expect(tab.page.locator(".card .condition")).to_have_text("cloaked to turn 3")
    expect(tab.page.locator("#table .ship.side-1.due")).to_have_count(1)
    expect(watching.page.locator(".card .fate.unseen")).to_have_text(["cloaked", "due on turn 3"])
    expect(watching.page.locator("#table .zone.side-1")).to_be_in_viewport(ratio=0.99)
    expect(watching.page.locator("#table .ship.side-1")).to_have_count(0)


@pytest.mark.slow
def test_a_player_turns_on_a_reflex_field_and_can_only_hold(visitor, seated):
    keys = raid("fleet-book") | {"terrain": []}
    keys["designs"]["Raider"]["systems"][0] = {"kind": "reflex_field"}
    keys["sides"][0]["units"] = [{"design": "Guard", "at": [50, 50], "course": 3, "velocity": 0}]
    keys["sides"][1]["units"] = [{"design": "Raider", "at": [56, 50], "course": 9, "velocity": 0}]
    keys["sides"][0]["units"][0]["systems_lost"] = ["beam"]
    red = visitor().create(keys, ("link", "here"))
    blue = visitor(guest=True).join(red.invitation(0))
    blue.order("pass")
    tab = seated(red, **PHONE)
    assert tab.my_move() == "plot"
    tab.page.get_by_text("Reflex field on").click()
    expect(tab.page.get_by_text("turns on its reflex field, and uses no weapons")).to_be_visible()
    tab.commit()
    assert tab.my_move() == "fire"
    expect(tab.page.get_by_text("so it can only hold")).to_be_visible()
    blue.state()
    assert "secret reflex" not in "".join(blue.heard)
    tab.commit()
    expect(tab.page.get_by_text("so it can only hold")).to_be_hidden()
