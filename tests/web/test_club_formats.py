"""Club formats through the API, and in both fleet builders."""

import json
from pathlib import Path

import pytest
from support.browsers import PHONE, Tab, expect, press
from support.companion_seats import Phone
from support.picks import row_named

LEAGUE = Path(__file__).parents[1] / "data/format-1/league.toml"
FLEET = {"name": "Two", "ships": [{"design": "NAC/Furious", "count": 2}]}  # 219 each


def test_checking_against_an_example_or_a_file(visitor):
    host = visitor()

    def check(format, status=200):
        return host.call(
            "POST", "/api/formats/check", status, json={"keys": FLEET, "format": format}
        )

    assert "patrol-600" in [each["id"] for each in host.call("GET", "/api/formats")]
    assert check("patrol-600")["breaches"] == [
        "The fleet has 2 ships, and the format needs at least 3."
    ]
    verdict = check({"name": "Ours.toml", "text": "limit = 438"})
    assert (verdict["format"], verdict["valid"], verdict["total"]) == ("Ours", True, 438)
    assert "Ours.toml: limit:" in check({"name": "Ours.toml", "text": "limit = 0"}, 422)["error"]
    assert "nor an example" in check(str(LEAGUE), 422)["error"]  # the server reads no path
    visitor(headers={"x-forwarded-for": "192.0.2.1"}).call("GET", "/api/formats", 403)


def test_a_format_brings_its_house_rules(visitor):
    host = visitor()
    league = {"name": "league.toml", "text": 'rules = ["Dear.toml", "alternate-graser"]'}
    dear = {"name": "dear.toml", "text": "[systems.pds]\ncost = 4"}

    def opened(*files):
        return host.call("POST", "/api/formats/open", json={"files": files})

    body = {"keys": FLEET, "format": opened(league)}
    assert "Open that file too" in host.call("POST", "/api/formats/check", 422, json=body)["error"]
    format = body["format"] = opened(league, dear)
    assert format == opened(dear, league)
    dearer = 219 + 3  # a Furious has three PDS of mass 1
    assert host.call("POST", "/api/formats/check", json=body)["total"] == 2 * dearer

    seats = [{"side": side, "fleet": {"kind": "fleet", "keys": FLEET}} for side in (0, 1)]
    body = {"seats": seats, "format": format}
    for _week in range(2):
        path = "/api/companions/" + host.call("POST", "/api/companions", json=body)["id"]
        assert host.call("GET", f"{path}/summary")["seats"][0]["points"] == 2 * dearer
        host.call("POST", f"{path}/take", json={"seats": [0]})
        host.call("POST", f"{path}/begin")
        assert f"{dearer} points" in json.dumps(host.call("GET", path)["log"])
        Phone(host, path, 0).act("end")
        body = host.call("GET", f"{path}/survivors")["companion"]


@pytest.mark.slow
def test_the_verdict_follows_the_fleet_on_a_phone(browser, visitor):
    tab = Tab(browser, visitor(), **PHONE).visit("/shipyard")
    page, verdict = tab.page, tab.page.locator(".club-verdict").first
    page.click("#tab-fleet")
    page.get_by_label("Club format", exact=True).select_option(label="Patrol, 600")
    expect(page.locator("#limit")).to_have_value("600")
    page.fill("#ship-search", "Furious")
    row_named(page, "Add Furious").click()
    expect(verdict).to_contain_text("needs at least 3")
    page.set_input_files(".club-format [type=file]", LEAGUE)
    expect(verdict).to_contain_text("Keeps to the format")

    tab.visit("/")
    page.click("#tab-builder")
    page.set_input_files(".club-format [type=file]", LEAGUE)
    expect(page.locator("#limit")).to_have_value("1500")
    press(page, "Add Ark Royal to Blue")
    press(page, "Add Furious to Orange")
    expect(verdict).to_contain_text("allows 750 NPV")
    expect(page.get_by_text("Blue breaks the club format.")).to_be_visible()
    assert tab.faults == []
    tab.context.close()
