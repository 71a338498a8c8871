"""The hex map's report, in a real browser."""

import pytest
from support.cases import first_few
from support.scenarios import open_table
from support.table_text import overprinted, texts_on_table

import firecon
from firecon.core.journal import REFEREE, side_only
from firecon.draw.log import battle_steps

HOSTILE = '</script><b>&"{{ 1 }}<!--'

STRUCK = {"boxes": {"f_hull": 4}, "shields": [4] + [9] * 5, "armour": 2, "guns_lost": [0]} | {
    "bays": [{"fighter": 8, "shuttle": 1, "cargo": 1, "hull": 0}]
}
RAID = [
    (1, {"kind": "squads", "unit": 2, "squads": 2}),
    {"kind": "shift", "unit": 3, "phased": True},
    {"kind": "impulse", "impulse": 2},
    (1, {"kind": "move", "unit": 3, "manoeuvre": "ahead", "hex": 1311, "facing": 4}),
    {"kind": "impulse", "impulse": 3},
    {"kind": "dive", "unit": 2, "target": 0, "bay": 0, "die": 2, "damage": 4}
    | {"fighters": 7, "damage_points": 21},
    {"kind": "volley", "unit": 0, "source": "dive", "shield": None, "bay": 0, "damage": 4}
    | {"reinforcement": 0, "shield_boxes": 0, "armour": 0, "hits": [], "condition": STRUCK},
    {"kind": "impulse", "impulse": 4},
    {"kind": "reveal", "unit": 3, "hex": 1311, "facing": 4, "speed": 9, "fighters": 2}
    | {"damage_points": 6, "trail": [1311]},
]


def drawn(page, *selectors):
    page.evaluate("new Promise(requestAnimationFrame)")
    return [page.locator(f"#table {selector}").count() for selector in selectors]


def marked(within, role):
    """The state of each box of a sheet's group."""
    boxes = within.locator(f".ship-sheet [data-role='{role}']")
    return boxes.evaluate_all("boxes => boxes.map((box) => box.dataset.state)")


def test_the_picker_hides_the_enemys_secrets_and_keeps_the_impulse(visit, raid):
    page = visit(raid(*RAID))
    page.fill("#scrubber", "4")
    secrets = (".phased", ".squads", ".ghost", ".burst")
    assert drawn(page, *secrets) == [1, 1, 0, 1]
    page.select_option("#view", label="As Colonial saw it")
    assert page.inner_text("#caption") == "Turn 1 of 3 Impulse 3"
    assert drawn(page, *secrets) == [0, 0, 1, 1]
    assert "1311" not in page.inner_text("#log .step:not(.later) >> nth=-1")
    assert "Death Squad" not in page.inner_text(".fleet >> nth=1")
    page.click("#forward")
    assert drawn(page, ".phased", ".ghost", ".trail") == [1, 0, 1]


def test_selecting_a_ship_shows_its_sheet_and_arcs(visit, raid):
    page = visit(raid(*RAID))
    card = page.locator(".card").first
    card.click()
    assert "Sheet: Club values" in card.inner_text()
    assert drawn(page, ".arc-name", ".stack", ".safe-edge") == [6, 1, 1]
    assert marked(card, "bay 0 fighter") == ["full"] * 8
    page.fill("#scrubber", "4")
    assert "8 (closed)" in card.inner_text()
    assert card.locator(".shields text").all_text_contents() == ["4", "9", "9", "9", "9", "9"]
    assert marked(card, "gun") == ["new", "", ""]
    assert marked(card, "shield 0") == ["new"] * 5 + [""] * 4


def test_an_enlarged_sheet_follows_the_steps(visit, raid):
    launch = {"kind": "launch", "unit": 1, "carrier": 0, "bay": 0, "hex": 1010}
    page = visit(raid(*RAID, launch | {"facing": 0, "speed": 9}))
    page.locator(".card").first.click()
    page.fill("#scrubber", "4")
    page.get_by_role("button", name="Enlarge the sheet").click()
    large = page.get_by_role("dialog", name="Co1 Atlantia")
    assert marked(large, "bay 0 hull") == ["new"] * 4
    assert marked(large, "bay 0 fighter") == ["full"] * 8
    page.keyboard.press("ArrowRight")
    assert marked(large, "bay 0 hull") == ["gone"] * 4
    assert marked(large, "bay 0 fighter") == [""] * 8
    large.get_by_role("button", name="Close").click()
    assert not large.is_visible()


def test_a_flights_card_tells_its_worth_its_damage_its_ammunition_and_its_arrival(visit, raid):
    record = raid({"kind": "ammunition", "unit": 2, "attacks": 0})
    start = record.events[0][1]
    start["ammunition"] = 2
    start["units"][3] |= {"place": "due", "arrives": 3}
    page = visit(record)
    raider, due = (page.locator(".card", has_text=tag) for tag in ("Cy1", "Cy2"))
    assert "arrives turn 3" in due.inner_text()
    assert "2 attacks" in raider.inner_text()
    raider.click()
    page.fill("#scrubber", "2")
    told = raider.inner_text()
    assert [each in told for each in ("worth 4 points", "24 boxes", "empty")] == [True] * 3
    assert told.count("point") == 1


def test_names_stay_text_on_a_page_for_one_side(visit, raid):
    page = visit(raid(*RAID, name=HOSTILE), audience=side_only(0))
    assert page.locator(".card .name").first.text_content() == HOSTILE
    assert page.locator("#view option").all_text_contents() == ["As Colonial saw it"]


def test_playing_runs_to_the_end(visit, raid):
    page = visit(raid(*RAID[:4], *RAID[7:]))
    page.fill("#scrubber", "2")
    page.click("#play")
    page.wait_for_selector("#caption:has-text('Impulse 4')")
    assert page.get_attribute("#play", "aria-pressed") == "false"


@pytest.mark.parametrize(
    "scenario", first_few(1, ["death-squad-run", "fighter-duel", "quick-battle"])
)
def test_every_step_of_a_real_battle_draws(visit, scenario):
    record = firecon.fight(open_table(scenario), seed=1)
    page = visit(record)
    page.locator(".card").first.click()
    found = page.evaluate(
        """async (steps) => {
          let drawn = "";
          for (let step = 1; step < steps; step++) {
            document.getElementById("forward").click();
            await new Promise(requestAnimationFrame);
            drawn += document.querySelector("main").innerHTML;
          }
          return ["NaN", "undefined", "shot"].filter((word) => drawn.includes(word));
        }""",
        len(battle_steps(record, REFEREE)),
    )
    assert found == ["shot"]


def test_the_impulse_track_has_a_cell_for_each_impulse(visit, raid):
    page = visit(raid(*RAID))
    page.fill("#scrubber", "4")
    page.wait_for_selector(".impulses")
    assert page.locator(".impulses rect:is(.done, .now, .due)").count() == 32


def callout(page):
    """Its words, and the faces of its dice."""
    drawn(page)
    dice = page.locator(".callout .die").evaluate_all("(dice) => dice.map((d) => d.ariaLabel)")
    return " ".join(page.locator(".callout text").all_text_contents()), dice


def box(name, **fields):
    return {
        "dice": [],
        "box": name,
        "bay": 0,
        "gun": None,
        "flight": None,
        "chained": False,
    } | fields


def test_a_dive_is_told_on_the_map_and_outlasts_its_impulse(visit, raid):
    hits = [box("bay_hull"), box("bay_hull"), box("bay_fighter", flight=1)]
    hits += [box("bay_fighter", flight=1, chained=True), box("bay_cargo", chained=True)]
    missed = RAID[5] | {"die": 1, "damage": 0}
    later = [{"kind": "impulse", "impulse": n} for n in (4, 20)]
    moves = [RAID[3][1] | {"unit": 2}, RAID[3][1] | {"unit": 0}]
    told = [missed, RAID[5], RAID[6] | {"hits": hits}, later[0], moves[0], later[1], moves[1]]
    page = visit(raid(*told))
    page.fill("#scrubber", "3")
    assert callout(page) == (
        "2 Death Squads on Co1 Atlantia From Cy1 Bay 1: → 4 damage, 1 shot down "
        "Chain reaction: 2 more hits 2 fighters lost aboard Boxes lost: hull ×2, cargo "
        "Bay 1 is closed Turn 1, impulse 1 · tap to close",
        ["1", "2"],
    )
    page.locator(".callout .back").click()
    assert callout(page) == ("", [])
    page.click("#forward")
    assert callout(page) == ("", [])


def test_a_pop_in_is_one_callout_from_its_appearance_to_its_result(visit, raid):
    shot = {"kind": "fire", "unit": 3, "target": 1, "range": 1, "fighters": 2, "halved": False}
    shot |= {"modifiers": {"guns": -1}, "rolls": [{"gun": 0, "die": 3, "damage": 7}]}
    hit = {"kind": "flight_hit", "unit": 1, "damage": 7, "killed": 2, "fighters": 6}
    told = [RAID[-1], RAID[2], shot | {"damage": 7, "shield": None}, hit | {"damage_points": 17}]
    page = visit(raid(*told))
    page.fill("#scrubber", "3")
    assert callout(page) == (
        "Cy2 Dark Raider pops in Appears at 1311 Fires at Co2 Viper −1 → 7 damage "
        "Co2 loses 2 fighters Turn 1, impulse 2 · tap to close",
        ["3"],
    )


@pytest.mark.parametrize("size", [(390, 700), (1280, 760)])
def test_a_callout_covers_no_label_and_no_control(visit, raid, size):
    page = visit(raid(*RAID))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.locator(".card").first.click()
    page.fill("#scrubber", "4")
    texts = texts_on_table(page)
    assert overprinted(texts) == []
    assert {"Follow", "1 Death Squad on Co1 Atlantia", "−4"} <= {text.words for text in texts}


def test_a_flight_with_no_ammunition_is_marked(visit, raid):
    page = visit(raid({"kind": "ammunition", "unit": 2, "attacks": 0}))
    assert drawn(page, ".badge.empty") == [0]
    page.fill("#scrubber", "2")
    assert drawn(page, ".badge.empty") == [1]
