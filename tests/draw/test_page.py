"""The report, in a real browser."""

from dataclasses import replace

import pytest

from firecon.core.journal import REFEREE, side_only
from firecon.draw.games import GAMES
from firecon.draw.log import battle_steps

HOSTILE = '</script><b>&"[red]{{ 1 }}<!--'

VOLLEY = [
    {"kind": "attack", "ship": 0, "target": 1, "distance": 12.0, "arc": "F"},
    {"kind": "shot", "ship": 0, "system": 0, "target": 1, "aimed_at": None, "needs": 0}
    | {"screen": 0, "dice": [[6, 6], [4, 1]], "hits": 5, "damage_dice": [], "damage": 5}
    | {"armour": 3, "hull": 2},
    {"kind": "damage", "ship": 1, "armour": 3, "hull": 2, "armour_left": [0], "hull_lost": 2},
    {"kind": "systems", "ship": 1, "cause": "threshold", "systems": [1], "status": ["lost"]}
    | {"thrust": 4},
    {"kind": "turn", "turn": 2},
]


def test_scrubbing_changes_the_damage_shown(visit, duel):
    page = visit(duel(*VOLLEY))
    card = page.locator(".card").nth(1)
    assert "hull 12/12" in card.inner_text()
    assert card.locator(".star").count() == 2
    page.fill("#scrubber", "1")
    for shown in ("hull 10/12", "armour 0/3", "Lost: Graser 2"):
        assert shown in card.inner_text()
    assert card.locator(".box.gone").count() == 5
    dice = page.locator("#log [aria-current] .die").all()
    assert [die.get_attribute("aria-label") for die in dice] == ["6", "6", "4", "1"]
    page.fill("#scrubber", "0")
    assert card.locator(".box.gone").count() == 0


def test_keys_and_the_log_move_the_replay(visit, duel):
    page = visit(duel(*VOLLEY, *VOLLEY[:2], {**VOLLEY[0], "ship": 1, "target": 0}))
    for key, caption in [
        ("ArrowRight", "Turn 1 B1 Ajax fires"),
        ("End", "Turn 2 R1 Brand fires"),
        ("Home", "Set-up"),
        ("ArrowDown", "Turn 1 B1 Ajax fires"),
        ("ArrowDown", "Turn 2 B1 Ajax fires"),
    ]:
        page.keyboard.press(key)
        assert page.inner_text("#caption") == caption
    page.click("#log >> text=R1 Brand fires")
    assert page.input_value("#scrubber") == "3"


def test_playing_stops_at_the_end(visit, duel):
    page = visit(duel(*VOLLEY))
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-pressed") == "true"
    page.wait_for_selector("#play[aria-pressed=false]")
    assert page.input_value("#scrubber") == "2"


def test_a_ship_picked_on_the_table_shows_its_arcs(visit, duel):
    page = visit(duel())
    box = page.locator("#table .ship.side-1").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".arcs")
    assert page.locator(".arc-name").all_text_contents() == ["F", "FS", "AS", "A", "AP", "FP"]
    assert "Brand" in page.inner_text(".card[aria-expanded=true]")
    page.keyboard.press("Escape")
    page.wait_for_selector(".arcs", state="detached")


def test_dragging_takes_over_the_camera(visit, duel):
    page = visit(duel())
    page.mouse.move(500, 300)
    page.mouse.down()
    page.mouse.move(560, 340)
    page.mouse.up()
    assert page.get_attribute("#follow", "aria-pressed") == "false"


def test_names_stay_text(visit, duel):
    page = visit(duel(*VOLLEY, name=HOSTILE))
    assert page.title() == f"{HOSTILE} · Firecon"
    for place in ("h1", "header .side-0", ".fleet h2 .side-0", ".card .name", "#log .heading"):
        assert page.locator(place).first.text_content() == HOSTILE
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#caption") == f"Turn 1 B1 {HOSTILE} fires"


@pytest.mark.parametrize("size", [(1280, 760), (768, 1024)])
def test_long_names_and_an_unfinished_battle_fit(visit, duel, size):
    page = visit(duel(*VOLLEY, name="W" * 120, over=False))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    assert page.text_content("#verdict") == "Unfinished"
    for place in ("html", "#log", "#units"):
        assert page.eval_on_selector(place, "e => e.scrollWidth <= e.clientWidth")


def test_a_game_with_secrets_offers_each_sides_view(visit, duel, monkeypatch):
    monkeypatch.setitem(GAMES, "full-thrust", replace(GAMES["full-thrust"], secrets=True))
    record = duel(*VOLLEY)
    record.events[2:6] = [(side_only(0), event) for _, event in record.events[2:6]]
    page = visit(record)
    page.keyboard.press("ArrowRight")
    assert "Ajax fires" in page.inner_text("#log")
    page.select_option("#view", label="As Red saw it")
    assert page.inner_text("#caption") == "Turn 1 Orders"


@pytest.mark.slow
def test_every_step_of_a_real_battle_draws(visit, siege):
    page = visit(siege)
    drawn = page.evaluate(
        """async (steps) => {
          let drawn = "";
          for (let step = 1; step < steps; step++) {
            document.getElementById("forward").click();
            await new Promise(requestAnimationFrame);
            drawn += document.getElementById("table").innerHTML;
          }
          return ["NaN", "undefined", "shot"].filter((word) => drawn.includes(word));
        }""",
        len(battle_steps(siege, REFEREE)),
    )
    assert drawn == ["shot"]
    assert page.inner_text("#caption") == "Result"
    assert "unofficial" in page.inner_text("footer")


def test_an_opened_card_marks_damage_on_the_ships_sheet(visit, duel):
    page = visit(duel(*VOLLEY))
    card = page.locator(".card").nth(1)
    card.click()
    page.fill("#scrubber", "1")
    sheet = card.locator(".ship-sheet")
    assert sheet.locator("[data-role=hull]").count() == 12
    assert sheet.locator("[data-state=new]").count() == 5
    assert "Graser 2" in sheet.locator("[data-state=lost] title").text_content()
