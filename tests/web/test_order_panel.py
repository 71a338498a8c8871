"""Giving an order: by keyboard, once for a double click, after a reload, and at a shared screen."""

import pytest
from support.browsers import PHONE, expect, press
from support.galactica_page import control, ordered
from support.scenarios import open_keys

pytestmark = pytest.mark.slow


def face_to_face(turns=2):
    """Two cruisers a side, at rest and in range, too sturdy for a turn's dice to sink one."""

    def fleet(name, y, course):
        place = {"course": course, "velocity": 0}
        return {
            "name": name,
            "units": [{"design": "Post", "at": [x, y], **place} for x in (28, 32)],
        }

    systems = [{"kind": "beam", "class": 1}, {"kind": "fire_control"}]
    post = {"name": "Post", "mass": 200, "hull": 100, "thrust": 2, "systems": systems}
    sides = [fleet("Blue", 25, 12), fleet("Red", 35, 6)]
    return {"table": [60, 60], "turns": turns, "designs": {"Post": post}, "sides": sides}


def ticket(tab):
    return tab.player.state(10**6)["seat"]["ticket"]


def test_a_turn_is_played_by_keyboard_alone(visitor, seated):
    tab = seated(visitor().create(face_to_face()))
    page = tab.page

    def tab_and_enter(selector):
        for _ in range(60):
            if page.locator(f"{selector}:focus").count():
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {selector}")

    assert tab.my_move() == "plot"
    page.keyboard.press("ArrowUp")
    ordered(tab, r"^B1 \+1$")
    tab.commit(tab_and_enter)
    while tab.my_move() == "fire":
        ordered(tab, " fire ")
        expect(page.locator("#choices")).to_be_focused()
        tab.commit(lambda _: page.keyboard.press("Control+Enter"))
    expect(page.locator("#turn")).to_have_text("Turn 2 of 2")
    tab.player.at_seat("POST", "resignation")
    record = tab.player.call("GET", f"/api/games/{tab.player.game}/record")
    given = [text for side, text in record["orders"] if side == 0]
    assert given[0] == "B1 +1" and [" fire " in text for text in given[1:]] == [True, True]


@pytest.mark.parametrize("button", ["#commit", '[data-key="pace step"]'])
def test_a_double_click_commits_one_decision_and_two_clicks_commit_two(visitor, seated, button):
    tab = seated(visitor().create(open_keys("fighter-duel")))
    page = tab.page
    tab.my_move()
    page.evaluate("() => { let now = 0; performance.now = () => ++now }")  # however slow the test
    tab.commit(lambda _: page.click(button))
    tab.my_move()
    before = ticket(tab)
    page.hover(button)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert page.inner_text("#commit") == "Commit"
    assert ticket(tab) == before
    tab.commit(lambda _: page.click(button))
    assert ticket(tab) > before


def test_a_double_tap_commits_one_decision(visitor, seated):
    tab = seated(visitor().create(open_keys("fighter-duel")), **PHONE)
    page = tab.page
    tab.my_move()
    box = page.locator("#commit").bounding_box()
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    tab.commit(page.tap)
    page.wait_for_selector("body[data-decision]")
    before = ticket(tab)
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    assert page.inner_text("#commit") == "Commit"
    assert ticket(tab) == before
    page.clock.resume()
    tab.commit(page.tap)
    assert ticket(tab) > before


def test_a_draft_survives_a_reload_and_is_kept_from_the_other_player(visitor, seated):
    tab = seated(visitor().create(face_to_face(), ("here", "here")))
    page = tab.page
    page.click("#lift:has-text('Blue')")
    tab.my_move()
    page.keyboard.press("ArrowUp")
    ordered(tab, r"^B1 \+1$")
    page.reload()
    page.wait_for_selector("#lift:has-text('Blue')")
    assert page.input_value("#order-text") == ""
    page.click("#lift")
    ordered(tab, r"^B1 \+1$")
    expect(page.locator("[data-tag='B1']")).to_contain_text("velocity 1")
    tab.player.order("pass")  # Blue plots on another device, so the draft is still stored
    page.click("#lift:has-text('Red')")
    assert tab.my_move() == "plot"
    assert page.input_value("#order-text") == ""


def test_a_restored_draft_outranks_the_captains_set_up(visitor, seated):
    player = visitor().create(open_keys("death-squad-run"), ("captain", "here"))
    tab = seated(player)
    assert tab.my_move() == "deploy"
    ordered(tab, "squads")
    tab.page.fill("#order-text", "Cy2 squads 1; Cy4 squads 4")
    tab.page.reload()
    expect(control(tab, "Cy2 Squads")).to_have_value("1")
    expect(tab.page.locator("#suggest")).to_be_enabled()
    ordered(tab, "^Cy2 squads 1; Cy4 squads 4$")


def test_at_one_screen_the_curtain_falls_for_plots_alone_and_waits_for_the_dice(visitor, seated):
    tab = seated(visitor().create(face_to_face(), ("here", "here")))
    page = tab.page
    for side in ("Blue", "Red"):
        page.click(f"#lift:has-text('{side}')")
        assert tab.my_move() == "plot"
        tab.commit()
    firers = []
    for _ in range(4):
        assert tab.my_move() == "fire"
        firers.append(page.inner_text("#status").removesuffix(" to move: Fire"))
        assert page.locator("#form [data-tag]").first.get_attribute("data-tag")[0] == firers[-1][0]
        ordered(tab, " fire ")
        tab.commit()
    assert firers in (["Blue", "Red"] * 2, ["Red", "Blue"] * 2)  # FT-SEQ-2

    expect(page.locator("#pass button")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rolls .line .die").last).to_be_in_viewport(ratio=1)
    assert page.is_hidden("#order")
    page.click("#pass button")
    page.click(f"#lift:has-text('{firers[-1]}')")
    assert tab.my_move() == "plot"


def test_one_person_who_plays_both_sides_switches_the_curtain_off(visitor, seated):
    tab = seated(visitor().create(face_to_face(), ("here", "here")))
    page = tab.page
    press(page, "I play both sides: no curtain")
    expect(page.locator("#status")).to_have_text("Blue to move: Plot moves")
    page.click("#commit")
    expect(page.locator("#status")).to_have_text("Red to move: Plot moves")
    page.reload()
    expect(page.locator("#status")).to_have_text("Red to move: Plot moves")
    press(page, "Use the curtain")
    page.reload()
    expect(page.locator("#lift")).to_contain_text("Red")


def test_a_carrier_on_a_phone_moves_its_groups_at_once_and_asks_to_move_them_again(visitor, seated):
    keys = face_to_face() | {"table": [60, 200]}
    keys["sides"][0]["units"] = [
        {"design": "NAC/Ark Royal", "at": [30, 25], "course": 12, "velocity": 0}
    ]
    keys["sides"][1]["units"] = [{"design": "Post", "at": [30, 190], "course": 6, "velocity": 0}]
    player = visitor().create(keys, ("here", "link"))
    visitor().join(player.invitation(1)).order("pass")
    tab = seated(player, **PHONE)
    page = tab.page
    tab.my_move()
    page.tap("#tips summary")
    expect(page.locator("#tips-text p").first).to_be_in_viewport(ratio=0.9)
    page.tap("#open-menu")
    press(page, "Captain")
    page.get_by_label("Ask me for secondary moves").check()
    with page.expect_response("**/handover"):
        press(page, "Save")
    for group in "ab":
        press(page, f"Launch B1{group}")
    tab.commit()
    assert tab.my_move() == "fly"
    for key in ("ArrowUp", "n", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#order-text")).to_have_value("B1a fly to 30,26; B1b fly to 31,25")
    tab.commit()
    assert tab.my_move() == "dash"
    assert [unit["at"] for unit in player.state()["seat"]["choices"]["units"]] == [
        [30, 26],
        [31, 25],
    ]
