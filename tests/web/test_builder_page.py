"""Building Galactica battles by touch, on a tablet."""

import math
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from support.browsers import expect
from support.picks import row_named
from support.scenarios import open_table

from firecon.files.disk import read_toml
from firecon.files.scenarios import read_scenario, scenario_from

TABLET = {"size": (1180, 820), "has_touch": True, "is_mobile": True}
PHONE = TABLET | {"size": (390, 844)}

pytestmark = pytest.mark.slow


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).tap()


def add(page, side, *designs):
    page.tap(f"#tab-side-{side}")
    for design in designs:
        row_named(page, f"Add {design}").tap()


def row(page, name):
    return page.locator(".item:visible").filter(has=page.get_by_text(name, exact=True))


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def pixel_of(page, number, columns=42):
    box = page.evaluate("document.querySelector('#map .cloth').getBoundingClientRect().toJSON()")
    column, down = divmod(number, 100)
    scale = box["width"] / (columns * 1.5 + 0.5)
    y = (down - (0.5 if column % 2 else 0)) * math.sqrt(3)
    return {"x": box["x"] + (column * 1.5 - 0.5) * scale, "y": box["y"] + y * scale}


def drag(page, start, end):
    """With a finger, for which Playwright has no call of its own."""
    screen = page.context.new_cdp_session(page)
    for kind, points in ("Start", [start]), ("Move", [end]), ("End", []):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def save(page):
    with page.expect_download() as download:
        tap(page, "Save")
    return Path(download.value.path())


def play(tab):
    tap(tab.page, "Play…", "Start the battle")
    tab.page.wait_for_url("**/game/*")
    return tab.my_move()


def test_a_battle_is_built_saved_and_played_for_a_turn(visitor, seated, tmp_path):
    tab = seated(visitor(), "/", **TABLET)
    page = tab.page
    page.get_by_role("link", name="Build your own battle").tap()
    add(page, 0, "Battlestar", "Azure Viper flight aboard Galactica", "Civilian")
    expect(page.locator("#play")).to_be_disabled()
    add(page, 1, "Raider", "Dark Raider")
    tap(page, "Death Squads, hidden in its flights: more")
    row(page, "Dark Raider flight 1").locator(".pick").tap()
    field(page, "Starts").select_option("ambush")
    tap(page, "Fighters in each: less")

    page.touchscreen.tap(**pixel_of(page, 815))
    page.touchscreen.tap(**pixel_of(page, 1008))
    tap(page, "Turn right")
    field(page, "Unit name").fill("Solaria")
    drag(page, pixel_of(page, 3215), pixel_of(page, 3622))
    field(page, "Add a goal").select_option(label="Reach an area")
    expect(page.locator("#side-1 .chosen .fault")).to_contain_text("Counts fighters in ambush")
    field(page, "Raider flight 1").tap()
    drag(page, pixel_of(page, 2115), pixel_of(page, 327))
    expect(page.locator("#side-1 .chosen")).to_contain_text("within 3 hexes of 0327")

    page.reload()
    file = save(page)
    colonial, cylon = read_toml(file)["sides"]
    flight = {"design": "azure", "name": "Blue Squadron"}
    assert colonial["units"][0] == {
        "design": "battlestar",
        "name": "Solaria",
        "at": "1008",
        "facing": "D",
        "orders": "escort Rising Star",
        "aboard": [flight | {"orders": "launch when ready; guard Rising Star"}],
    }
    assert (colonial["safe_edge"], colonial["units"][1]["orders"]) == ("east", "leave by east")
    raiders, ambush = cylon["units"]
    assert (raiders["at"], raiders["orders"]) == ("3622", "pursue Solaria; dive on Solaria")
    assert (cylon["death_squads"], ambush["ambush"], ambush["fighters"]) == (1, 8, 7)
    command = [sys.executable, "-m", "firecon", "battle", file, "--seed", "1"]
    home = os.environ | {"FIRECON_HOME": str(tmp_path)}
    assert "Solaria" in subprocess.check_output(command, env=home, text=True)

    assert play(tab) == "energy"
    ticket = page.get_attribute("body", "data-ticket")
    page.locator('[data-key="pace run"]').tap()
    page.wait_for_selector(f"body:not([data-ticket='{ticket}'])")
    assert tab.my_move() == "energy"
    (game,) = (g for g in tab.player.call("GET", "/api/games") if page.url.endswith(g["id"]))
    assert game["turn"] == 2


def test_faults_and_the_limit_stop_play_until_they_are_mended(visitor, seated):
    page = seated(visitor(), "/build", **PHONE).page
    add(page, 1, "Raider")
    add(page, 0, "Gunstar", *["Azure Viper flight aboard Gunstar 1"] * 3)
    expect(row(page, "Gunstar 1").locator(".fault")).to_contain_text("no room aboard")
    expect(page.locator("#play")).to_be_disabled()
    tap(page, "Undo")
    expect(page.locator("#play")).to_be_enabled()
    page.tap("#tab-battle")
    field(page, "Points limit").fill("100")
    expect(page.locator("#obstacle")).to_have_text("Colonial is over the limit")
    expect(page.locator("#play")).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_players_own_orders_stay_and_follow_the_units_that_they_name(visitor, seated):
    page = seated(visitor(), "/build", **TABLET).page
    add(page, 1, "Raider")
    add(page, 0, "Gunstar")
    row(page, "Gunstar 1").locator(".pick").tap()
    field(page, "All its orders").fill("hold fire")
    field(page, "Helm order").select_option("avoid Raider flight 1")
    add(page, 1, "Basestar")
    row(page, "Raider flight 1").locator(".pick").tap()
    field(page, "Unit name").fill("<b>Baltar's (own)")
    page.tap("#tab-side-0")
    expect(row(page, "Gunstar 1")).to_contain_text("hold fire; avoid <b>Baltar's (own)")
    page.tap("#tab-side-1")
    page.locator("#side-1 .chosen").get_by_label("Remove").tap()
    assert read_toml(save(page))["sides"][0]["units"][0]["orders"] == "hold fire"


def test_orders_and_goals_that_use_a_tag_follow_its_unit(visitor, seated, tmp_path):
    path = tmp_path / "tags.toml"
    path.write_text("""
        game = "galactica"
        [[sides]]
        name = "Colonial"
        units = [
          { design = "battlestar", at = "0505", orders = "escort Co2" },
          { design = "gunstar", at = ["0506", "0507"] },
        ]
        [[sides]]
        name = "Cylon"
        goals = [{ what = "destroyed", of = "Co3" }]
        units = [{ design = "raider", at = "3005", orders = "PURSUE  co3 at 2; hold fire" }]
    """)
    page = seated(visitor(), "/build", **TABLET).page
    tap(page, "Open…")
    field(page, "Or a scenario file").set_input_files(path)
    expect(page.locator("dialog[open]")).to_have_count(0)

    def references():
        colonial, cylon = read_toml(save(page))["sides"]
        return colonial["units"][0]["orders"], cylon["units"][0]["orders"], cylon["goals"][0]["of"]

    page.tap("#tab-side-0")
    page.get_by_label("flight aboard Battlestar").first.tap()
    assert references() == ("escort Co3", "PURSUE Co4 at 2; hold fire", "Co4")
    page.tap("#tab-battle")
    page.get_by_label("Every fighter has its own counter").check()
    page.tap("#tab-side-0")
    field(page, "Side name").fill("Fleet")
    assert references() == ("escort F10", "PURSUE F11 at 2; hold fire", "F11")
    tap(page, "Remove Gunstar")
    expect(page.locator("#obstacle")).to_contain_text('"Gunstar (removed)" is not an enemy')
    expect(row(page, "Battlestar")).not_to_contain_text("escort")


@pytest.mark.parametrize(("title", "game"), [("Duel", "duel"), ("Quick game", "quick")])
def test_the_duel_and_the_quick_game_are_built_in_a_few_taps(visitor, seated, title, game):
    tab = seated(visitor(), "/build", **TABLET)
    tab.page.locator(".games button", has_text=title).tap()
    add(tab.page, 0, "Scarlet Viper", "Scarlet Viper")
    add(tab.page, 1, "Raider")
    scenario = read_scenario(save(tab.page)).scenario
    assert (scenario.game, [unit.side for unit in scenario.units]) == (
        f"galactica-{game}",
        [0, 0, 1],
    )
    assert play(tab)


def test_an_upload_says_how_to_win_and_goes_to_the_builder_whole(visitor, seated):
    path = Path(open_table("line-of-battle"))
    page = seated(visitor(), "/", **TABLET).page
    page.get_by_role("tab", name="Upload").tap()
    page.set_input_files("#scenario-file", path)
    expect(page.locator("#victory")).to_contain_text("A side scores the points")
    page.tap("#options summary")
    page.get_by_label("Every fighter has its own counter").check()
    expect(page.get_by_label("Phased craft write their moves ahead")).to_have_count(0)
    tap(page, "Change this battle…")
    keys = read_toml(path) | {"options": {"small_scale": True}}
    file = save(page)
    assert read_scenario(file).document == scenario_from(keys, "test").document

    tap(page, "Open…")
    page.get_by_role("button", name="Empty map").tap()
    tap(page, "Open…")
    page.get_by_label("Or a scenario file").set_input_files(file)
    expect(field(page, "Battle name")).to_have_value(keys["name"])
    assert tomllib.loads(save(page).read_text()) == read_toml(file)
