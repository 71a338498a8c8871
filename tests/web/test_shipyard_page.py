"""The shipyard, by clicking."""

import pytest
from support.browsers import expect, press
from support.picks import row_named
from support.servers import Server

AWKWARD = '<b>&"[red]'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, so that the library shows in no other test's lobby."""
    with Server(tmp_path_factory.mktemp("shipyard")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def downloaded(page, tool, choice):
    page.click(tool)
    with page.expect_download() as download:
        press(page, choice)
    return download.value.path().read_bytes()


@pytest.mark.slow
def test_a_cruiser_is_designed_kept_printed_and_fought(seated, visitor, tmp_path):
    with Server(tmp_path) as server:
        tab = seated(visitor(server), "/shipyard")
        page = tab.page
        for key, text in {"name": AWKWARD, "faction": "UNSC", "mass": "90", "hull": "24"}.items():
            page.fill(f"#{key}", text)
        page.select_option("#rows", "3")
        for name in ("Graser 2", "Graser 1", "Fire control", "Fire control", "PDS"):
            row_named(page, f"Add {name}").click()
        page.fill("#part-search", "screen 1")
        page.keyboard.press("Enter")
        heavy, light = (page.locator("#fittings > li").nth(place) for place in (0, 1))
        heavy.get_by_label("Arc FS").click()
        press(light, "3 arcs")
        light.get_by_label("Arc AP").press("Space")  # a fourth arc is not built, so it swings
        expect(page.locator("#lines")).to_contain_text("Graser 2 (F FS)")
        expect(page.locator("#lines")).to_contain_text("Graser 1 (A AP FP)")
        page.click("#undo")
        expect(page.locator("#lines")).to_contain_text("Graser 1 (FP F FS)")
        page.click("#fit")
        expect(page.locator("#mass-used")).to_have_text("64 / 64")
        page.reload()
        expect(page.locator("#problems")).to_contain_text("A legal design")
        expect(page.locator("#sheet")).to_contain_text(AWKWARD)
        page.click("#save")
        expect(page.locator("#save")).to_have_text("Saved")
        page.goto("about:blank")
        server.stop()
        server.start()

        page = seated(visitor(server), "/shipyard#library").page
        press(page, f"Open {AWKWARD}")
        expect(page.locator("#lines")).to_contain_text("Hull in 3 rows")
        assert downloaded(page, "#print", "A4").startswith(b"%PDF")
        page.click("#fight")
        page.get_by_label("Against").select_option(index=2)
        press(page, "Start the battle")
        page.wait_for_url("**/game/*")
        page.wait_for_selector("body[data-decision]")
        expect(page.locator("body")).to_contain_text(AWKWARD)
        page.goto("about:blank")


@pytest.mark.slow
def test_a_fleet_is_built_exported_and_imported(seated, visitor):
    page = seated(visitor(), "/shipyard#fleet").page
    page.fill("#fleet-name", "Home Guard")
    page.fill("#limit", "100")
    page.fill("#ship-search", "unsc star")
    row_named(page, "Add Star").click()
    page.get_by_label("Ship's name").fill("Vega")
    expect(page.locator("#fleet-left")).to_contain_text("over the limit")
    before = page.inner_text("#fleet-total")
    page.get_by_label("Hangar 1", exact=True).select_option("none")
    expect(page.locator("#fleet-total")).not_to_have_text(before)
    text = downloaded(page, "#download", "TOML").decode()
    page.click("#import")
    page.fill("textarea", text)
    press(page, "Read it")
    press(page, "Save in the library")
    page.click("#tab-library")
    press(page, "Copy Home Guard")
    press(page, "Delete Home Guard")
    press(page, "Delete")
    press(page, "Open Home Guard (copy)")
    expect(page.get_by_label("Ship's name")).to_have_value("Vega")
    expect(page.get_by_label("Hangar 1", exact=True)).to_have_value("none")

    total = page.inner_text("#fleet-total").split(" / ")[0]
    page.get_by_role("link", name="Play").click()
    page.click("#tab-builder")
    press(page, "Add Home Guard (copy) to Blue")
    press(page, "Add Lake to Orange")
    expect(page.locator(".of-0 .sum")).to_have_text(f"{total} / 1,000")
    page.click("#start")
    page.wait_for_selector("body[data-decision]")
    expect(page.locator("body")).to_contain_text("Vega")


@pytest.mark.slow
def test_a_stale_tab_is_asked_before_it_saves(seated, visitor):
    page = seated(visitor(), "/shipyard").page
    page.click("#new")
    row_named(page, "Start from Lake").click()
    page.click("#save")
    expect(page.locator("#save")).to_have_text("Saved")
    other = seated(visitor(), "/shipyard#library").page
    press(other, "Rename Lake")
    other.get_by_label("New name").fill("Loch")
    other.keyboard.press("Enter")
    expect(other.locator("#saved-design")).to_contain_text("Loch")
    page.fill("#name", "Mere")
    page.keyboard.press("Control+s")
    press(page, "Save mine as new")
    expect(page.locator("#saved-design b")).to_contain_text(["Mere", "Loch"])


def test_an_upright_tablet_shows_the_tools_in_a_row_and_a_mass_whole(seated, visitor):
    page = seated(visitor(), "/shipyard", size=(768, 1024), has_touch=True).page
    page.fill("#mass", "250")
    assert page.locator("#fight").bounding_box()["y"] == page.locator("#new").bounding_box()["y"]
    assert page.locator("#mass").evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.slow
def test_fan_designs_are_hidden_in_every_list_at_once(seated, visitor):
    page = seated(visitor(), "/shipyard#fleet", size=(390, 844)).page
    page.click("#add-ships")
    ships = page.locator("#ships")
    expect(row_named(ships, "Add Lion")).to_contain_text("fan")
    page.get_by_label("Fan designs").uncheck()
    expect(ships).not_to_contain_text("Lion")
    expect(ships).to_contain_text("Komarov")
    page.click("#tab-design")
    page.click("#new")
    expect(page.locator("dialog")).not_to_contain_text("Lion")
    page.goto(page.url.split("/shipyard")[0])
    page.click("#tab-builder")
    expect(ships).to_contain_text("Komarov")
    expect(ships).not_to_contain_text("Lion")
    page.get_by_label("Fan designs").check()
    expect(ships).to_contain_text("Lion")


def test_enter_adds_the_ship_named_and_not_one_listed_earlier(seated, visitor):
    page = seated(visitor(), "/shipyard#fleet").page
    page.fill("#ship-search", "bay")
    page.keyboard.press("Enter")
    page.fill("#ship-search", "star")
    page.keyboard.press("Enter")
    expect(page.locator("#fleet-ships .what b")).to_have_text(["Bay", "Star"])
