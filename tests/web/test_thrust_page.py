"""Full Thrust, played by clicking in a real browser."""

import json

from clubhouse import wait_for


def duel(movement="cinematic"):
    def fleet(name, y, course):
        place = {"course": course, "velocity": 6}
        units = [{"design": "UNSC/River", "at": [x, y], **place} for x in (26, 34)]
        return {"name": name, "movement": movement, "units": units}

    return {"table": [60, 60], "turns": 2, "sides": [fleet("Blue", 18, 12), fleet("Red", 42, 6)]}


def click_on(page, mark):
    box = mark.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def move_box(page, tag):
    return page.locator(f"[data-tag='{tag}'] .ft-move")


def answer(tab, decision):
    if decision == "fire" and tab.page.locator(".ft-target").count():
        tab.page.locator(".ft-target").last.click()
    tab.commit()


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
    expect(page.locator("[data-tag='B2'] .ft-summary")).to_have_text("7 mu, facing 12")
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
    expect(page.locator("[data-tag='B1'] .ft-summary")).to_have_text("7 mu, facing 12")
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
    expect(red.page.locator("[data-tag='R1'] .ft-summary")).to_have_text("5 mu, facing 6")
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
    expect(page.locator(".ft-summary")).to_contain_text("leaves the table")
    tab.commit()
    assert tab.my_move() == "launch"
    page.tap("#table", position={"x": 20, "y": 200})
    expect(page.locator(".ft-summary")).to_contain_text("1 of")
    tab.commit()
    assert any(step["scene"]["markers"] for step in tab.player.state()["steps"])
