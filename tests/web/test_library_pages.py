"""Saved ships on the odds page, in studies and in the lobby, and the fleet builder's mishaps."""

import json
from pathlib import Path

import pytest
from support.browsers import PHONE, expect, press
from support.servers import Server

SAMPLE = (Path(__file__).parents[1] / "data/format-1/library.json").read_text()
PICKET, GUARD, ION_BOAT = json.loads(SAMPLE)["entries"]
ZAP = {"unknown": [{"name": "Zap ray", "mass": 1, "cost": 3}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, so that the library shows in no other test's lobby."""
    with Server(tmp_path_factory.mktemp("library")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def host(visitor):
    def design(id, **keys):
        return {"id": id * 16, "kind": "design", "keys": PICKET["keys"] | ZAP | keys}

    lost = {"name": "Lost", "points": "npv", "ships": [{"design": "Ion boat"}]}
    library = json.loads(SAMPLE)
    library["entries"] += [
        design("b", name="Heron", edition="continuum"),
        design("c", name="Oddity"),
        {"kind": "fleet", "keys": lost | {"designs": {"Ion boat": ION_BOAT["keys"]}}},
    ]
    player = visitor()
    player.call("POST", "/api/library/restore", json=library)
    return player


@pytest.mark.slow
def test_a_ship_takes_the_example_s_place_and_brings_its_edition(host, seated):
    tab = seated(host, "/odds", **PHONE)
    page, title = tab.page, tab.page.locator("#title")
    page.select_option("#ship", label="Picket (Fleet Book)")
    expect(title).to_have_text("Picket (arc F) at 15 mu against Furious, screen 1")
    expect(page.locator("#basis")).to_have_text("Fleet Book edition. House rules: none.")
    tab.visit(f"/odds?ship=library:{'b' * 16}")
    expect(page.locator("#basis")).to_contain_text("Continuum edition")
    expect(page.locator("#notes")).to_contain_text("Zap ray")
    page.tap("#add")
    page.get_by_label("Weapon", exact=True).select_option(label="EMP projector 2")
    expect(page.locator("#glance")).to_contain_text("Mean EMP hits")
    page.get_by_text("More about the target").tap()
    page.select_option("#stealth", "2")
    expect(title).to_contain_text("stealth 2")
    page.select_option("#game", "fleet-book")
    expect(page.locator("#fault")).to_contain_text("Add a weapon, or choose a firing ship")


@pytest.mark.slow
def test_the_lobby_and_studies_keep_the_editions_apart_and_name_inert_parts(host, seated):
    tab = seated(host, "/", **PHONE)
    page = tab.page
    page.tap("#tab-builder")
    press(page, "Add Oddity to Blue")
    expect(page.locator(".of-0")).to_contain_text("Zap ray")
    press(page, "Add Terrier to Orange")
    expect(page.locator("dialog")).to_contain_text("Gatling battery")
    press(page, "Convert and add")
    expect(page.locator(".of-1")).to_contain_text("Terrier")
    press(page, "Add Home Guard to Orange")
    expect(page.locator(".of-0")).to_contain_text("Zap ray")
    page.tap("#start")
    expect(page.locator("dialog")).to_contain_text("Zap ray")

    tab.visit("/studies#ask/fleets")
    page.select_option("#own-fleet", f"library:{GUARD['id']}")
    page.select_option("#enemy-fleet", f"library:{'b' * 16}")
    page.tap("#find-out")
    expect(page.locator("dialog[open]")).to_contain_text("editions cannot be mixed")
    press(page, "Cancel")
    page.select_option("#enemy-fleet", f"library:{'c' * 16}")
    page.tap("#question summary")
    page.fill("#how-many", "2")
    page.tap("#find-out")
    expect(page.locator("#results")).to_contain_text("Home Guard v Oddity: 2 battles")
    expect(page.locator("#results")).to_contain_text("Zap ray")


def test_the_fleet_builder_keeps_to_its_own_ships_through_mishaps(host, seated):
    tab = seated(host, "/shipyard#library")
    page, names = tab.page, tab.page.get_by_label("Ship's name")
    press(page, "Open Home Guard")
    expect(names).to_have_count(2)

    page.route("**/api/shipyard/fleet", lambda route: route.abort())
    for count in (3, 4):
        page.get_by_role("button", name="Copy", exact=True).first.click()
        expect(names).to_have_count(count)
    names.last.fill("Vega")
    page.unroute("**/api/shipyard/fleet")
    expect(page.locator("#fleet-left")).to_contain_text("4 ships")
    expect(page.locator("#fleet-total")).to_have_text("188")
    expect(names.last).to_have_value("Vega")
    tab.faults[:] = [fault for fault in tab.faults if "ERR_FAILED" not in fault]

    page.get_by_role("button", name="Remove").first.hover()
    for clicks in (1, 2):  # the rows are redrawn between the two halves of a double click
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(page.locator("#fleet-ships[aria-busy=false] > li")).to_have_count(3)

    page.click("#tab-library")
    press(page, "Open Lost")
    expect(page.locator("#fleet-ships .what b")).to_have_text(["Ion boat"])
    expect(page.locator("#fleet-total")).to_have_text("?")
    press(page, "Remove")
    expect(page.locator("#fleet-total")).to_have_text("0")
