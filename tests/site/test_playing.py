"""The static site, played in Chromium from a plain file server."""

import json

import pytest
from pypdf import PdfReader
from support.browsers import expect, press

pytestmark = pytest.mark.slow


def printed_pack(tab):
    tab.page.click("#print-pack")
    pages = PdfReader(tab.saved(lambda: press(tab.page, "A4"))).pages
    return " ".join(page.extract_text() for page in pages)


def reload_in_mid_turn(tab):
    tab.follow_the_captain()
    before = tab.position()
    assert tab.fragment().startswith("#/game/")
    tab.top.reload()
    assert tab.position() == before


def play_to_the_end(tab, run):
    while tab.my_move():
        tab.follow_the_captain()
    tab.page.wait_for_selector("#proof[data-verdict=sound]")
    record = tab.saved(lambda: tab.page.click("#download"))
    record = record.rename(record.with_suffix(".json"))
    assert json.loads(record.read_text())["orders"]
    assert run("replay", record, "--verify", "--json").json["verified"] is True
    tab.page.click("#lobby")


@pytest.mark.parametrize("signal", ["online", "offline"])
def test_both_games_are_played_printed_reloaded_and_verified(open_tab, host, run, signal):
    tab = open_tab()
    if signal == "offline":
        tab.top.wait_for_selector("body[data-offline=ready]")
        host.close()
        tab.top.reload()
    for scenario, ship in (("Graser trial", "Orinoco"), ("Patrol", "Starbuck")):
        tab.start(scenario)
        reload_in_mid_turn(tab)
        assert ship in printed_pack(tab)
        play_to_the_end(tab, run)
    expect(tab.page.locator("#finished li")).to_have_count(2)


def test_a_first_battle_needs_12_mb_and_nothing_distant_is_offered(open_tab, host):
    host.withheld = ("later/",)
    tab = open_tab()
    players = tab.page.get_by_label("Who plays NSL")
    players.wait_for()
    assert "A person here" in players.inner_text() and "friend" not in players.inner_text()
    expect(tab.page.locator("#serverless")).to_be_visible()
    tab.start("Graser trial")
    tab.my_move()
    assert tab.page.is_hidden("#open-share")
    fired = False
    while decision := tab.my_move():
        fired |= decision == "fire"
        tab.follow_the_captain()
    assert fired
    assert host.bytes_sent() <= 12e6


def test_a_shot_shows_its_odds_once_numpy_has_come(open_tab):
    tab = open_tab()
    tab.top.wait_for_selector("body[data-offline=ready]")
    tab.start("Graser trial")
    while tab.my_move() != "fire":
        tab.follow_the_captain()
    with tab.top.expect_response(lambda r: r.url.endswith("/preview") and "odds" in r.json()):
        tab.page.click("#suggest")


def test_what_loads_on_demand_is_there_with_no_signal(open_tab, host):
    tab = open_tab()
    tab.top.wait_for_selector("body[data-offline=ready]")
    host.close()
    tab.start("Graser trial")
    tab.page.click("#log .rule")
    tab.page.wait_for_selector(".rule-dialog .standing")
    tab.page.click(".rule-dialog button")
    tab.follow_the_captain()
    tab.my_move()
    tab.page.click("#resign")
    tab.page.click("#confirm-resign")
    tab.page.click("#review")  # the second worker makes it
    tab.page.wait_for_selector("#graph svg")
    tab.page.click("#back")
    tab.page.click("#replay")
    tab.page.wait_for_url("**/report")
    tab.page.wait_for_selector("#log .rule")
    assert tab.fragment().endswith("/report")
    tab.top.goto(f"{host.url}#/odds")
    tab.page.wait_for_selector("#answer svg")
    tab.page.click("nav >> text=Studies")
    tab.page.click("a[href='#ask/scenario']")
    tab.page.click("#ask summary")
    tab.page.fill("#battles", "4")
    tab.page.click("#begin")
    tab.page.wait_for_selector("#results h1")
    tab.page.click("nav >> text=Manual")
    tab.page.click("a[href$='/manual/reference/sheets']")
    assert tab.page.locator("article img").first.evaluate("(i) => i.decode().then(() => i.width)")
    assert tab.fragment() == "#/manual/reference/sheets"


def test_a_companion_that_is_begun_takes_its_free_seats(open_tab):
    page = open_tab("#/companion").page
    page.get_by_role("combobox", name="Battle").select_option(label="Graser trial")
    expect(page.get_by_role("textbox", name="Side 1")).to_have_value("UNSC")
    press(page, "Next: seats and fleets")
    expect(page.get_by_role("button", name="Begin the battle")).to_be_visible()
    assert "other devices" not in page.text_content("body").lower()
    press(page, "Begin the battle")
    press(page, "I am NSL")
    expect(page.get_by_role("button", name="Ready")).to_be_visible()
