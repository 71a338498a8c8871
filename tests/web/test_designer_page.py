"""Bringing ships into the shipyard and changing them, in both editions."""

import json

import pytest
from support.browsers import PHONE, expect, press
from support.picks import row_named
from support.servers import Server

POST = """Heron class destroyer
Mass: 30
Hull: Average (9)
FTL: yes
Thrust: 4
2 x Class-2 beam (FP/F/FS)
2 x Class-1 beam
2 x PDS
1 x Fire control
1 x Whatsit
"""
# Mass, hull, drive, FTL, beams, PDS and fire control.
HERON = 30 + 18 + 12 + 6 + 12 + 6 + 6 + 4
PICKET = {"name": "Picket", "mass": 30, "thrust": 4, "hull": 9, "systems": [{"kind": "pds"}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, so that the library shows in no other test's lobby."""
    with Server(tmp_path_factory.mktemp("designer")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).tap()


def paste(page, text):
    page.click("#import")
    page.fill("textarea", text)
    press(page, "Read it")


def save(page):
    page.click("#save")
    expect(page.locator("#save")).to_have_text("Saved")


@pytest.mark.slow
def test_a_post_is_pasted_fixed_saved_given_odds_and_printed_on_a_phone(seated, visitor):
    page = seated(visitor(), "/shipyard", **PHONE).page
    paste(page, POST)
    for words in ("2 × Beam 2 (FP F FS)", "Not understood", "Whatsit", "assumed 4"):
        expect(page.locator("dialog")).to_contain_text(words)
    tap(page, "Open Heron")
    expect(page.locator("#npv")).to_have_text(f"{HERON}")
    expect(page.locator("#problems")).to_contain_text("leave out its mass and cost")

    tap(page, "Replace Whatsit")
    page.locator("dialog input").fill("point defence")
    row_named(page, "Use PDS").tap()
    expect(page.locator("#npv")).to_have_text(f"{HERON + 3}")
    page.locator("#sums").scroll_into_view_if_needed()
    for part in ("#note-count", "#npv", "#save"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    page.tap("#odds")  # with no need to save it
    expect(page.locator("#ship option:checked")).to_contain_text("Heron")
    expect(page.locator("#headline")).to_contain_text("Heron")
    expect(page.locator("#figures")).to_contain_text("%")
    page.get_by_role("link", name="Shipyard").tap()
    expect(page.locator("#notes")).to_contain_text("Whatsit")
    page.tap("#print")
    with page.expect_download() as download:
        tap(page, "A4")
    assert download.value.suggested_filename == "Heron.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")


@pytest.mark.slow
def test_a_continuum_carrier_is_designed_by_taps_and_converted(seated, visitor):
    """Its prices are worked out by hand, from CON-BUILD-5, CON-FTR-1, CON-GUN-3 and CON-CPV-1."""
    page = seated(visitor(), "/shipyard", **PHONE).page
    page.tap("#new")
    tap(page, "Blank Continuum ship")
    for key, text in {"mass": "100", "hull": "30", "thrust": "2"}.items():
        page.fill(f"#{key}", text)
    page.tap("#add-systems")
    names = ["Turret", "Turret", "Beam 2", "Fire control", *["Hangar served by tubes"] * 3]
    for name in [*names, "Launch tube with catapult", "Gunboat rack"]:
        row_named(page, f"Add {name}").first.tap()
    tap(page, "Done")
    rows, lines = page.locator("#fittings > li"), page.locator("#lines")
    tap(rows.nth(2), "Broadside")
    rows.nth(2).get_by_label("Arc AP").tap()
    expect(lines).to_contain_text("Beam 2 (AP FP)")
    tap(rows.nth(2), "Any arcs, adjacent or not")
    rows.nth(2).get_by_label("Arc FS").tap()
    expect(lines).to_contain_text("Beam 2 (FS AP FP)")
    rows.nth(2).get_by_label("Turret").select_option("2")
    tap(rows.first, "Remove")
    expect(lines).to_contain_text("Beam 2 (FP F FS) in turret 1")
    expect(rows.first).to_contain_text("Holds Beam 2")
    armed = 2 * 3 + 1 * 3  # the beam and its turret
    expect(page.locator("#npv")).to_have_text(f"{268 + armed + 3 * 18}")

    craft = page.locator("#loadout")
    for hangar, kind, mod, title in [
        (2, "attack", "Heavy", "Heavy attack fighters"),
        (3, "interceptor", "Long-range", "Long-range interceptors"),
    ]:
        fold = craft.locator("details").nth(hangar - 1)
        fold.locator("summary").tap()
        fold.get_by_label("fighters").select_option(kind)
        fold.get_by_label(mod).tap()
        expect(fold).to_contain_text(title)
    tap(craft, "Add a gunboat squadron")
    squadron = craft.locator("details:has-text('Gunboats')")
    squadron.locator("summary").tap()
    for boat in (5, 6):
        squadron.get_by_label(f"boat {boat}").select_option("gatling")
    expect(squadron).to_contain_text("4 beam, 2 gatling")
    squadron.get_by_label("Heavy").tap()
    expect(page.locator("#npv")).to_have_text(f"{430 + armed}")
    expect(page.locator("#cpv")).to_have_text(f"{451 + armed}")
    expect(page.locator("#problems")).to_contain_text("A legal design")

    page.select_option("#edition", "fleet-book")
    expect(page.locator("#notes")).to_contain_text("Gunboat rack (inert)")
    expect(page.locator("#edition")).to_have_value("fleet-book")
    page.tap("#undo")
    expect(page.locator("#notes")).to_be_hidden()
    expect(page.locator("#npv")).to_have_text(f"{430 + armed}")


@pytest.mark.slow
def test_a_ship_is_edited_inside_its_fleet_and_copied_as_text(seated, visitor):
    tab = seated(visitor(), "/shipyard")
    page = tab.page
    page.evaluate("delete Navigator.prototype.clipboard")  # as on plain HTTP
    ships = [{"design": "Picket", "names": ["Ant", "Bee"]}]
    fleet = {"name": "Pair", "limit": 100, "ships": ships, "designs": {"Picket": PICKET}}
    paste(page, json.dumps(fleet))
    press(page, "Open Pair")
    each = 30 + 18 + 12 + 3
    page.locator("#fleet-ships").get_by_label("Edit").last.click()
    press(page, "One more")
    press(page, "Put back in the fleet")
    press(page, "Only this one")
    expect(page.locator("#fleet-ships .cost")).to_have_text([f"{each}", f"{each + 3}"])
    expect(page.get_by_label("Ship's name").last).to_have_value("Bee")
    page.click("#fight")
    expect(page.locator("dialog")).to_contain_text(f"{2 * each + 3 - 100} points over")
    press(page, "Cancel")

    page.click("#copy-text")
    press(page.locator("dialog"), "Copy")
    expect(page.locator("dialog")).to_contain_text("Copied.")
    press(page, "Close")
    page.click("#import")
    page.keyboard.press("Control+v")
    press(page, "Read it")
    expect(page.locator("dialog")).to_contain_text(f"Bee: Mass 30, 9 hull boxes, {each + 3} NPV")


@pytest.mark.slow
def test_saving_loses_nothing_and_the_library_comes_back(seated, visitor, tmp_path):
    with Server(tmp_path) as server:
        host = visitor(server)
        page = seated(host, "/shipyard").page
        save(page)
        page.click("#save-as")
        page.keyboard.type("Second\n")
        expect(page.locator("#saved-design b")).to_have_count(2)
        expect(page.locator("dialog")).to_have_count(0)
        page.fill("#name", "Third")
        page.click("#save")
        press(page, "Keep both")
        expect(page.locator("#saved-design b")).to_have_text(["Third", "Second", "New ship"])
        page.click("#tab-library")
        with page.expect_download() as download:
            page.click("#download-library")

        for entry in host.call("GET", "/api/library")[:2]:
            host.call("DELETE", f"/api/library/{entry['id']}", params={"revision": 1})
        page.click("#tab-design")
        expect(page.locator("#status")).to_contain_text("deleted")
        save(page)
        page.click("#tab-library")
        page.click("#restore-library")
        page.set_input_files("dialog input", download.value.path())
        press(page, "Restore")
        expect(page.locator("dialog")).to_contain_text("Second")
        expect(page.locator("#saved-design")).to_contain_text("Second")
        page.goto("about:blank")


def test_a_system_of_lost_house_rules_is_named_and_removed(seated, visitor):
    page = seated(visitor(), "/shipyard").page
    keys = PICKET | {"systems": [{"kind": "ion_cannon"}, {"kind": "pds"}, {"kind": "adfc"}]}
    draft = {"steps": [{"text": json.dumps(keys), "lineage": 1}], "at": 0}
    page.evaluate("(draft) => sessionStorage.setItem('firecon-design', draft)", json.dumps(draft))
    page.reload()
    expect(page.locator("#problems")).to_contain_text("Ion cannon is not in the rules used here")
    press(page, "Remove Ion cannon")
    expect(page.locator("#problems")).to_contain_text("A legal design")
    page.get_by_label("Remove").first.dblclick()
    expect(page.locator("#fittings b")).to_have_text(["ADFC"])
