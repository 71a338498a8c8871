"""Full Thrust, played by clicking in a real browser."""

import json
import re

import pytest
from support.browsers import expect, press
from support.cases import first_few
from support.servers import wait_for


def duel(movement="cinematic"):
    def fleet(name, y, course):
        place = {"course": course, "velocity": 6}
        units = [{"design": "UNSC/River", "at": [x, y], **place} for x in (26, 34)]
        return {"name": name, "movement": movement, "units": units}

    return {"table": [60, 60], "turns": 2, "sides": [fleet("Blue", 18, 12), fleet("Red", 42, 6)]}


def click_on(page, mark):
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def move_box(page, tag):
    return page.locator(f"[data-tag='{tag}'] .ft-move")


def answer(tab, decision):
    if decision == "fire" and tab.page.locator(".ft-target").count():
        tab.page.locator(".ft-target").last.click()
    tab.commit()


@pytest.mark.slow
def test_a_game_against_the_computer_is_played_to_its_end(visitor, seated):
    tab = seated(visitor().create(duel()))
    page = tab.page
    assert tab.my_move() == "plot"
    click_on(page, page.locator(".ft-end").first)
    expect(move_box(page, "B1")).not_to_have_value("")
    page.keyboard.press("Delete")
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(move_box(page, "B1")).to_have_value("S1-1")
    move_box(page, "B2").fill("+1")
    expect(page.locator("[data-tag='B2'] .ft-summary")).to_have_text("course 12, velocity 7")
    decisions = set()
    while decision := tab.my_move():
        decisions.add(decision)
        answer(tab, decision)
    assert {"plot", "fire"} <= decisions
    assert tab.player.state()["summary"]["result"]


def test_a_vector_ship_takes_an_end_point_and_then_a_facing(visitor, seated):
    tab = seated(visitor().create(duel("vector")))
    page = tab.page
    tab.my_move()
    click_on(page, page.locator(".ft-end").nth(1))
    expect(move_box(page, "B1")).to_have_value("MD1")
    expect(page.locator("[data-tag='B1'] .ft-summary")).to_have_text("facing 12, velocity 7")
    page.get_by_title("MD1 TS3").click()
    expect(move_box(page, "B1")).to_have_value("MD1 TS3")


def test_firing_no_more_leaves_the_captains_ship_its_go(visitor, seated):
    keys = duel()
    keys["sides"][0]["units"].append({**keys["sides"][0]["units"][0], "at": [30, 18]})
    blue = visitor().create(keys, ("here", "link"))
    red = visitor().join(blue.invitation(1))
    red.order("pass")
    blue.order("pass")
    if red.state()["seat"]["to_play"]:
        red.order("pass")
    tab = seated(blue)
    assert tab.my_move() == "fire"
    with tab.page.expect_response("**/handover"):
        tab.page.locator("[data-tag='B3'] .ft-captain").click()
    with tab.page.expect_response("**/orders"):
        tab.page.click(".ft-pass")
    if red.state()["seat"]["to_play"] and red.state()["summary"]["decision"] == "fire":
        red.order("pass")

    def firers():
        tab.page.wait_for_timeout(50)
        return {shot["ship"] for step in blue.state()["steps"] for shot in step["scene"]["attacks"]}

    assert wait_for(firers, 20) == {2}


def test_the_opponents_browser_hears_no_plot_or_key_before_its_time(visitor, seated):
    secret = "P1+1 roll"
    host = visitor().create({**duel(), "turns": 1}, ("here", "link"))
    guest = visitor().join(host.invitation(1))
    blue, red = seated(host), seated(guest)
    assert blue.my_move() == red.my_move() == "plot"
    before = guest.state()
    move_box(blue.page, "B1").fill(secret)
    blue.commit()
    move_box(red.page, "R1").fill("-1")
    expect(red.page.locator("[data-tag='R1'] .ft-summary")).to_have_text("course 6, velocity 5")
    red.page.reload()
    red.my_move()
    assert secret not in "".join(red.received) + red.page.content()
    after = guest.state()
    assert (after["steps"], after["seat"]) == (before["steps"], before["seat"])
    red.commit()

    while not (summary := host.state(10**6)["summary"])["result"]:
        heard = "".join(red.received)
        tab = blue if summary["seats"][0]["owes"] else red
        answer(tab, tab.my_move())
    assert secret in json.dumps(guest.state()["steps"])
    assert summary["commitment"] in heard
    assert summary["proof"]["key"] not in heard


def test_ordnance_is_placed_by_touch_and_kept_inside_its_area(visitor, seated):
    keys = duel()
    keys["sides"][0]["units"] = [{"design": "UNSC/Lake", "at": [30, 3], "course": 6, "velocity": 6}]
    tab = seated(visitor().create(keys), size=(1024, 768), has_touch=True)
    page = tab.page
    tab.my_move()
    expect(page.locator("#warning")).to_contain_text("B1: Leaves the table")
    tab.commit()
    assert tab.my_move() == "launch"
    page.tap("#table", position={"x": 20, "y": 200})
    expect(page.locator(".ft-summary")).to_contain_text("1 of")
    tab.commit()
    assert any(step["scene"]["markers"] for step in tab.player.state()["steps"])


@pytest.mark.slow
def test_a_vector_ship_pushes_by_button_and_keeps_its_facing(visitor, seated):
    tab = seated(visitor().create(duel("vector")))
    page = tab.page
    tab.my_move()
    move_box(page, "B1").fill("MD1 TS3")
    expect(page.locator("[data-tag='B1'] .ft-summary")).to_have_text("facing 3, velocity 7")
    press(page, "Push astern")
    expect(move_box(page, "B1")).to_have_value("MD1 PR1 TS3")
    expect(page.locator("[data-tag='B1'] .ft-summary")).to_have_text("facing 3, velocity 6")
    press(page, "✓ Push astern")  # FT-VEC-4 allows 1 mu each way
    expect(move_box(page, "B1")).to_have_value("MD1 TS3")


@pytest.mark.slow
def test_a_ship_turns_back_by_button(visitor, seated):
    tab = seated(visitor().create({**duel(), "options": {"opposite_turns": True}}))
    page = tab.page
    tab.my_move()
    expect(page.get_by_role("button", name="Turn back")).to_be_disabled()
    press(page, "Turn a point to port")
    press(page, "Turn back")
    expect(move_box(page, "B1")).to_have_value("P1 S1")
    expect(page.locator("[data-tag='B1'] .ft-summary")).to_have_text("course 12, velocity 6")


def test_a_missile_is_steered_a_mu_at_a_time(visitor, seated):
    boat = {"name": "Boat", "mass": 20, "hull": 6, "thrust": 2}
    systems = [{"kind": "heavy_missile"}, {"kind": "fire_control"}]
    keys = {**duel(), "designs": {"Boat": boat | {"systems": systems}}}
    keys["sides"][0]["units"] = [{"design": "Boat", "at": [30, 5], "course": 12, "velocity": 2}]
    tab = seated(visitor().create(keys))
    page = tab.page
    tab.my_move()
    tab.commit()
    assert tab.my_move() == "launch"
    press(page, "Heavy missile #1")
    tab.commit()
    assert tab.my_move() == "steer"
    page.wait_for_selector("#suggest:enabled")
    expect(page.locator(".ft-blast")).to_have_count(1)
    click_on(page, page.locator(".ft-end").first)
    expect(move_box(page, "M1")).to_have_value("P2 fly 18")  # FT-HM-1
    press(page, "Slower: less speed")
    press(page, "Turn a point to starboard")
    expect(page.locator("#order-text")).to_have_value("M1 P1 fly 17")


@pytest.mark.slow
def test_an_order_written_while_the_admiral_thinks_is_kept(visitor, seated):
    tab = seated(visitor().create(duel()))
    page = tab.page
    tab.my_move()
    held = []
    page.route("**/suggestion?captain=admiral", lambda route: held.append(route))
    page.click("#advise")
    expect(page.locator("#advise")).to_have_text("Thinking…")
    press(page, "Faster: more speed")
    expect(page.locator("#commit")).to_be_enabled()
    held[0].fulfill(json={"text": "B1 -2", "reason": "Hang back."})
    expect(page.locator("#reason")).to_contain_text("The admiral would order: B1 -2")
    assert page.input_value("#order-text") == "B1 +1"


def middle_of(page, selector, which=0):
    """Once the table has been drawn again."""
    return page.evaluate(
        """async ([selector, which]) => {
          for (const _ of "ab") await new Promise(requestAnimationFrame);
          const box = [...document.querySelectorAll(selector)].at(which).getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        [selector, which],
    )


@pytest.mark.parametrize(
    ("movement", "move", "words"),
    first_few(
        1,
        [
            ("cinematic", "+2", "Holds course 12, speeds up to 8."),
            ("vector", "MD2", "Burns 2, ends at velocity 8 facing 12."),
        ],
    ),
)
def test_a_move_is_dragged_on_a_phone(visitor, seated, movement, move, words):
    tab = seated(visitor().create(duel(movement)), size=(390, 844), has_touch=True, is_mobile=True)
    page = tab.page
    tab.my_move()
    x, y = middle_of(page, ".ft-grip")
    start = middle_of(page, ".halo")
    mu = (start[1] - y) / 6
    assert mu > 14
    tab.swipe([(x + 15, y + 5)], [(x + 15, y - mu)], [(x + 2, y - 2.2 * mu)])
    expect(move_box(page, "B1")).to_have_value(move)
    expect(page.locator(".ft-words")).to_have_text(words)
    tab.swipe([start], [(x, y + mu)], [(x, y)])
    expect(move_box(page, "B1")).to_have_value("")
    page.get_by_role("button", name="Next unit").tap()
    expect(page.locator("[data-tag='B2'] .ft-wheel")).to_be_visible()
    sizes = page.locator(".ft-form :is(button, input, summary):visible").evaluate_all(
        "all => all.map((each) => Math.min(each.offsetWidth, each.offsetHeight))"
    )
    assert min(sizes) >= 44


@pytest.mark.slow
def test_a_clash_is_told_and_undone_and_a_jump_is_explained(visitor, seated):
    keys = duel()
    keys["sides"][0]["units"][0]["design"] = "NAC/Ark Royal"
    tab = seated(visitor().create(keys))
    page, text = tab.page, tab.page.locator("#order-text")
    tab.my_move()
    press(page, "Launch B1a")
    press(page, "Faster: more speed")
    expect(page.locator("[data-tag='B1'] .ft-outcome")).to_contain_text("Launch cancelled")
    press(page, "Undo")
    expect(text).to_have_value("B1 launch B1a")
    press(page, "Jump away")
    expect(page.locator("dialog")).to_contain_text("cannot be called off")
    press(page, "Plot the jump")
    expect(page.locator("#commit")).to_have_text("Commit anyway")
    press(page, "✓ Jump away")
    expect(text).to_have_value("B1 launch B1a")


@pytest.mark.slow
def test_reading_a_card_or_choosing_another_ship_keeps_the_weapon_menus(visitor, seated):
    blue = visitor().create(duel(), ("here", "link"))
    red = visitor().join(blue.invitation(1))
    red.order("pass")
    blue.order("pass")
    if red.state()["seat"]["to_play"]:
        red.order("pass")
    tab = seated(blue)
    page, text = tab.page, tab.page.locator("#order-text")
    assert tab.my_move() == "fire"
    expect(page.locator(".ft-target")).to_have_count(2)
    page.locator(".ft-slot select").first.select_option("")
    written = text.input_value()
    for tag in ("B2", "R1"):
        page.locator("#units").get_by_text(tag, exact=True).first.click()
        expect(text).to_have_value(written)
    page.click("[data-tag='B2'] .ft-pick")
    expect(text).not_to_have_value(written)
    page.click("[data-tag='B1'] .ft-pick")
    expect(text).to_have_value(written)


@pytest.mark.slow
def test_by_post_targets_are_ranked_the_plot_is_shown_and_ordnance_takes_one_order(visitor, seated):
    keys = duel()
    for unit in keys["sides"][0]["units"]:
        unit["design"] = "UNSC/Lake"
    blue = visitor().create(keys, ("here", "link"))
    red = visitor().join(blue.invitation(1))
    tab = seated(blue)
    page, text = tab.page, tab.page.locator("#order-text")
    tab.my_move()
    page.click("#open-captain")
    page.click("#by-post")
    expect(page.locator(".ft-ranking")).not_to_contain_text("when it fires for you")
    for key in ("rank R2", "rank R1", "scope true", "rank R1"):
        page.locator(f"[data-key='{key}']").press("Enter")
    expect(text).to_have_value("fleet targets R2,R1; B1 targets R1")
    page.click("#suggest")
    expect(text).to_have_value(re.compile("fleet targets R2,R1; B1 targets R1; B"))
    text.fill("b2 -1; fleet targets r2")
    expect(page.locator(".ft-ranking summary")).to_have_text("Targets: R2")
    tab.commit()
    page.reload()
    expect(page.locator(".ft-sealed")).to_contain_text("B2 Holds course 12, slows to 5.Targets: R2")
    expect(page.locator(".ft-plan")).to_have_count(2)
    red.order("pass")
    assert tab.my_move() == "launch"
    expect(page.locator(".ft-sealed")).to_have_count(0)
    page.locator("#table").press("ArrowUp")
    expect(text).to_have_value(re.compile(r"^B1 launch \d+ at 26,19; B2 hold$"))
    page.keyboard.press("n")
    page.keyboard.press("ArrowUp")
    expect(text).to_have_value(re.compile(r"^B1 launch .*; B2 launch \d+ at 34,19$"))
    tab.commit()
    wait_for(lambda: any(len(step["scene"]["markers"]) == 2 for step in blue.state()["steps"]))


@pytest.mark.slow
def test_a_tablet_pans_and_pinches_without_ordering_and_has_room_for_help(visitor, seated):
    tab = seated(visitor().create(duel()), size=(1024, 768), has_touch=True)
    page = tab.page
    tab.my_move()
    screen = tab.context.new_cdp_session(page)

    def swipe(*moments):
        for number, fingers in enumerate([*moments, []]):
            kind = "touchStart" if number == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def dots():
        """Where the first end point is, and how far from it the last."""
        return page.evaluate(
            """async () => {
              for (const _ of "ab") await new Promise(requestAnimationFrame);
              const all = [...document.querySelectorAll(".ft-end")];
              const [[x, y], [x2, y2]] = [all[0], all.at(-1)]
                .map((dot) => dot.getBoundingClientRect())
                .map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
              return [x, y, Math.hypot(x2 - x, y2 - y)];
            }"""
        )

    x, y, spread = dots()
    swipe([(x, y)], [(x + 30, y - 20)], [(x + 60, y - 40)])
    assert dots() == pytest.approx([x + 60, y - 40, spread], abs=1)
    x, y, _ = dots()
    swipe([(x, y), (x + 60, y)], [(x, y), (x + 90, y)], [(x, y), (x + 120, y)])
    assert dots() == pytest.approx([x, y, 2 * spread], abs=2)
    assert page.input_value("#order-text") == ""
    page.touchscreen.tap(x, y)
    expect(move_box(page, "B1")).not_to_have_value("")

    page.tap("#tips summary")
    for size in ({"width": 1024, "height": 768}, {"width": 768, "height": 1024}):
        page.set_viewport_size(size)
        expect(page.locator(".ft-wheel")).to_be_in_viewport(ratio=1)
