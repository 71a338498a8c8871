"""From an ftLibShip file and a new design to a printed pack and a finished game, by the pages."""

import json

import pytest
from support.browsers import expect, press
from support.picks import row_named
from support.servers import Server

CRUISER = "天龍"


def ftlibship_fleet(host):
    """Two carriers that the catalogue does not have."""
    systems = [{"kind": "hangar"}, {"kind": "beam", "class": 1}, {"kind": "fire_control"}]
    design = {"mass": 40, "hull": 10, "thrust": 4, "ftl": True, "systems": systems}
    designs = {name: design | {"name": name} for name in ("Heron", "Egret")}
    keys = {"name": "Waders", "designs": designs, "ships": [{"design": name} for name in designs]}
    order = {"kind": "fleet", "keys": keys, "format": "json"}
    fleet = json.dumps(host.call("POST", "/api/shipyard/export", json=order))
    return {"name": "waders.json", "mimeType": "application/json", "buffer": fleet.encode()}


def build_and_print(page, file):
    page.click("#import")
    page.set_input_files("dialog [type=file]", file)
    expect(page.locator("dialog p:has-text('includes fighters')")).to_contain_text(
        ["Heron, Egret: "]
    )
    press(page, "Save in the library")
    expect(page.get_by_role("button", name="Open Waders")).to_have_count(1)

    page.click("#tab-design")
    for key, text in {"name": CRUISER, "faction": "UNSC", "mass": "90", "hull": "24"}.items():
        page.fill(f"#{key}", text)
    page.select_option("#rows", "3")
    for name in ("Graser 2", "Graser 1", "Fire control"):
        row_named(page, f"Add {name}").click()
    # Mass 90, 24 boxes at 3, drive 18 and FTL 9 at 2, grasers 9 and 2 at 4, a fire control 4.
    expect(page.locator("#npv")).to_have_text("264")
    page.click("#save")

    page.click("#tab-fleet")
    for name in [CRUISER] * 5 + ["Heron"]:
        row_named(page, f"Add {name}").click()
    # A Heron is 40 + 20 + 16 + 8 + 27 + 3 + 4, and 18 for its fighters.
    expect(page.locator("#fleet-total")).to_have_text(f"{5 * 264 + 136:,} / 1,500")
    page.click("#save")
    page.click("#print")
    with page.expect_download() as download:
        press(page, "A4")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    page.click("#fight")
    expect(page.get_by_label("Played by")).to_have_value("captain")
    captains = page.locator("dialog optgroup option:has-text('Computer')")
    return [option.get_attribute("value") for option in captains.all()]


def take_a_go(tab, turn=1):
    page = tab.page
    if tab.my_move() == "plot" and turn == 1:  # later, the dice may have left no ship to steer
        page.get_by_label("More speed").click()
    elif page.locator(".ft-target").count():
        page.locator(".ft-target").last.click()
    tab.commit()


@pytest.mark.slow
def test_a_fleet_is_built_printed_and_played_out_across_a_restart(visitor, seated, tmp_path):
    with Server(tmp_path) as server:
        host = visitor(server)
        roster = host.call("GET", "/api/about")["captains"]["full-thrust"]
        laptop = seated(host, "/shipyard")
        page = laptop.page
        captains = build_and_print(page, ftlibship_fleet(host))
        assert sorted(captains) == sorted(roster)

        laptop.visit("/").page.click("#tab-builder")
        page.fill("#limit", "1500")
        page.fill("#turns", "2")
        page.fill("#width", "60")  # so that the guns come into range
        press(page, "Add New fleet to Blue")
        press(page, "Add Waders to Orange")
        page.get_by_label("Who plays Orange").select_option("link")
        page.click("#start")
        link = page.input_value("#invitation").removeprefix(laptop.url)
        host.game, host.side = page.url.rpartition("/")[2], 0
        tablet = seated(visitor(server), link, size=(1024, 768), has_touch=True)
        tablet.page.tap("#accept")

        for tab in (laptop, tablet):
            assert tab.my_move() == "deploy"
            tab.commit()
        take_a_go(laptop)
        server.kill()
        server.start()
        while not (summary := host.state(10**6)["summary"])["result"]:
            take_a_go(laptop if summary["seats"][0]["owes"] else tablet, summary["turn"])
            if summary["decision"] == "fire":
                expect(page.locator("#log .line").last).to_be_in_viewport()
        orders = host.call("GET", f"/api/games/{host.game}/record")["orders"]
        assert orders[2:4] == [[0, "B1 +1"], [1, "O1 +1"]]
        assert any(" fire " in text for _, text in orders)
        for tab in (laptop, tablet):
            tab.page.wait_for_selector("#proof[data-verdict=sound]")
            tab.page.goto("about:blank")
            tab.faults[:] = [fault for fault in tab.faults if "net::ERR_" not in fault]
