"""A companion whose seats bring fleets: editions, a club format, and the next week's battle."""

from io import BytesIO

import pytest
from pypdf import PdfReader
from support.browsers import expect, press
from support.companion_seats import NAMES, Phone, code_for, fleet_of, set_up
from support.servers import SKIRMISH

FORMAT = {"name": "league.toml", "text": 'largest_ship = 70\ncapital_share = "1%"'}


def printed(player, path):
    answer = player.http.get(path)
    assert answer.is_success, answer.text
    return " ".join(page.extract_text() for page in PdfReader(BytesIO(answer.content)).pages)


def test_a_fleet_of_the_other_edition_is_converted_as_it_joins(visitor):
    host = visitor()
    path = set_up(host)
    fleet = fleet_of("UNSC/Lake")
    fleet["keys"]["edition"] = "continuum"
    notes = host.call("PUT", f"{path}/seats/1/fleet", json=fleet)["notes"]
    assert "follows the Fleet Book edition" in notes[0]
    assert any("Lake: Converted to Fleet Book" in note for note in notes)
    host.call("POST", f"{path}/begin")


def test_only_its_side_is_told_how_a_players_fleet_breaks_the_format(visitor):
    host, guest = visitor(), visitor(guest=True)
    path = set_up(host, format=FORMAT)
    guest.call("POST", f"{path}/join", json={"token": code_for(host, path, 2)["token"]})
    guest.call("PUT", f"{path}/seats/2/fleet", json={"name": "Post", "text": "1 x Petrograd"})
    seats = guest.call("GET", f"{path}/summary")["seats"]
    assert [seat["keeps_format"] for seat in seats] == [False, True, False, True]
    assert "Petrograd: the mass is 116" in seats[2]["breaches"][-1]
    assert "Vandenburg" not in "".join(guest.heard)
    assert not host.call("GET", f"{path}/summary")["seats"][2]["keeps_format"]
    assert "Petrograd" not in "".join(host.heard)


def test_a_players_fleet_prints_for_its_side_and_then_for_all(visitor):
    host, guest = visitor(), visitor(guest=True)
    path = set_up(host)
    guest.call("GET", f"{path}/pack", 409)
    guest.call("POST", f"{path}/join", json={"token": code_for(host, path, 2)["token"]})
    guest.call("PUT", f"{path}/seats/2/fleet", json=fleet_of("ESU/Petrograd"))

    def ships(player):
        text = printed(player, f"{path}/pack")
        return [name for name in ("Vandenburg", "Petrograd") if name in text]

    assert (ships(host), ships(guest)) == (["Vandenburg"], ["Petrograd"])
    host.call("POST", f"{path}/begin")
    assert ships(host) == ["Vandenburg", "Petrograd"]


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_a_vector_battles_sheets_say_so_before_it_begins(visitor, edition):
    host = visitor()
    text = printed(host, f"{set_up(host, movement='vector', edition=edition)}/pack")
    assert "keeps its drift" in text
    assert "P2+4" not in text


def test_a_player_prints_only_their_own_sides_briefing(visitor):
    host = visitor()
    sides = [side | {"briefing": f"Secret {n}"} for n, side in enumerate(SKIRMISH["sides"])]
    body = {"scenario": {"keys": SKIRMISH | {"sides": sides}}, "seats": [{"side": 0}, {"side": 1}]}
    path = "/api/companions/" + host.call("POST", "/api/companions", json=body)["id"]
    host.call("POST", f"{path}/take", json={"seats": [0]})
    text = printed(host, f"{path}/pack")
    assert "Secret 0" in text
    assert "Secret 1" not in text


def test_weeks_of_repair_have_the_same_dice_however_often_they_are_asked_for(visitor):
    host = visitor()
    path = set_up(host)
    host.call("POST", f"{path}/take", json={"seats": [0]})
    host.call("POST", f"{path}/begin")
    Phone(host, path, 0).act("set_ship", ship="B2", hull_lost=13)
    Phone(host, path, 0).act("end")
    one, two = (host.call("GET", f"{path}/survivors?weeks={weeks}") for weeks in (1, 2))
    rolls = two["sides"][0]["repairs"]
    assert one["sides"][0]["repairs"] == rolls[:1]
    first, second = (int(line.partition("rolls ")[2][0]) for line in rolls)
    left = 13 - first - second  # FT-CAMP-2: 1D6 boxes a week
    assert two["companion"]["seats"][1]["fleet"]["keys"]["ships"][0]["hull_lost"] == left
    assert f"hull_lost = {left}" in host.call("GET", f"{path}/survivors/0?weeks=2")
    host.call("GET", f"{path}/survivors?weeks=53", 422)


def test_next_week_each_seat_has_its_own_survivors(visitor):
    host = visitor()
    path = set_up(host, format=FORMAT, movement="vector")
    host.call("POST", f"{path}/take", json={"seats": [0]})
    host.call("POST", f"{path}/begin")
    phone = Phone(host, path, 0)
    phone.act("set_ship", ship="B1", fate="destroyed")
    phone.act("set_ship", ship="B2", hull_lost=4)
    phone.act("end")
    body = host.call("GET", f"{path}/survivors")["companion"]
    path = "/api/companions/" + host.call("POST", "/api/companions", json=body)["id"]
    summary = host.call("GET", f"{path}/summary")
    assert summary["format"] == "league"
    assert [(seat["name"], seat["count"]) for seat in summary["seats"]] == [
        *zip(NAMES, [0, 1, 1, 1], strict=True)
    ]
    host.call("PUT", f"{path}/seats/0/fleet", json=fleet_of("NAC/Huron"))
    host.call("POST", f"{path}/begin")
    ships = host.call("GET", path)["view"]["play"]["ships"]
    assert [ship["hull_lost"] for ship in ships] == [0, 4, 0, 0]
    assert ships[0]["drift"] is not None  # the movement is still vector


@pytest.mark.slow
def test_fighting_on_keeps_the_teams(visitor, seated):
    host = visitor()
    shares = host.call("POST", "/api/scenarios/units", json={"keys": SKIRMISH})
    last = [share["tags"][0] for share in shares if share["side"] == 1][-1]
    seats = [
        {"kind": "here"},
        {"kind": "captain", "captain": "cadet"},
        {"kind": "captain", "captain": "random", "side": 1, "units": [last]},
    ]
    body = {"scenario": {"keys": SKIRMISH}, "seats": seats}
    host.game, host.side = host.call("POST", "/api/games", json=body)["id"], 0
    tab = seated(host)
    tab.my_move()
    host.at_seat("POST", "resignation")
    before = host.state(10**6)["summary"]["seats"]
    tab.page.click("#survivors")
    press(tab.page, "Fight with them")
    expect(tab.page.get_by_label("Played by")).to_have_value("same")
    press(tab.page, "Start the battle")
    tab.page.wait_for_url(lambda url: host.game not in url)
    tab.my_move()
    host.game = tab.page.url.rpartition("/")[2]
    after = host.state(10**6)["summary"]["seats"]
    assert [(s["captain"], s["units"]) for s in after] == [
        (s["captain"], s["units"]) for s in before
    ]
    assert after[2]["units"] == [last]
