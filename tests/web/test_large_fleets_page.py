"""The pages ask for the chosen unit's targets, and never show an answer about another."""

import re

from support.browsers import expect
from support.replies import galactica, quick


def hold_answers(page):
    held = []
    page.route("**/choices", lambda route: held.append(route))
    return held


def release(page, held, count):
    """Lets the answers come in the wrong order."""
    while len(held) < count:
        page.wait_for_timeout(20)
    for route in reversed(held):
        with page.expect_response("**/choices"):
            route.continue_()
    page.unroute("**/choices")


def test_a_ship_aims_at_its_best_target_even_if_committed_before_the_answer(visitor, seated):
    boat = {"mass": 60, "hull": 20, "thrust": 2}
    guns = [{"kind": "beam", "class": 1}, {"kind": "fire_control"}]
    designs = {"Gun": boat | {"systems": guns}, "Bare": boat}
    designs["Screened"] = boat | {"systems": [{"kind": "screen", "class": 2}]}

    def unit(design, x, y):
        return {"design": design, "at": [x, y], "course": 12, "velocity": 0}

    blue = [unit("Gun", 30 + n / 10, 20) for n in range(14)]
    red = [unit("Screened", 30, 24), unit("Bare", 34, 28)]
    sides = [{"name": "Blue", "units": blue}, {"name": "Red", "units": red}]
    player = visitor().create({"designs": designs, "sides": sides}, ("here", "link"))
    visitor().join(player.invitation(1)).order("pass")
    player.order("pass")
    tab = seated(player)
    page = tab.page
    assert tab.my_move() == "fire"
    expect(page.locator("#order-text")).to_have_value("B1 fire 1 at R2")
    page.click("[data-tag='B14'] .ft-pick")
    expect(page.locator(".ft-target")).to_have_count(2)
    expect(page.locator(".ft-slot")).to_be_in_viewport()
    held = hold_answers(page)
    for tag in ("B2", "B3"):
        page.click(f"[data-tag='{tag}'] .ft-pick")
    with page.expect_request("**/orders") as sent:
        page.click("#commit")
        release(page, held, 2)
    assert sent.value.post_data_json["text"] == "B3 fire 1 at R2"


def test_a_late_answer_about_another_counter_is_not_shown(visitor, seated):
    keys = quick(1) | {"game": "galactica-quick"}
    for unit in keys["sides"][1]["units"]:
        unit["at"] = "0606"
    player = visitor().create(keys, ("here", "link"))
    enemy = visitor().join(player.invitation(1))
    while not (seen := player.state())["seat"]["to_play"] or seen["summary"]["decision"] == "move":
        (player if seen["seat"]["to_play"] else enemy).order("pass")
    tab = seated(player)
    page = tab.page
    assert tab.my_move() == "attack"
    heads = page.locator(".quick-unit > button")
    expect(page.locator(".strike").first).to_be_visible()
    held = hold_answers(page)
    heads.nth(1).click()
    expect(page.locator(".strike")).to_have_count(0)
    heads.nth(0).click()
    release(page, held, 1)
    expect(page.locator(".strike", has_text="Ram")).to_have_count(0)  # only a fighter rams
    heads.nth(1).click()
    expect(page.locator(".strike", has_text="Ram")).to_have_count(5)


def test_one_click_aims_all_the_flights(visitor, seated):
    keys = galactica(7) | {"game": "galactica"}
    keys["sides"][0]["units"] = [{"design": "azure", "count": 14, "at": "2015", "facing": "B"}]
    keys["sides"][1] = {"name": "B", "units": [{"design": "basestar", "at": "2114", "speed": 0}]}
    player = visitor().create(keys, ("here", "link"))
    visitor().join(player.invitation(1)).order("pace run")
    player.order("; ".join(f"A{n} hold fire; A{n} speed 0" for n in range(1, 15)) + "; pace step")
    while player.state(10**6)["summary"]["decision"] != "fire":
        player.order("pass")
    tab = seated(player)
    page = tab.page
    assert tab.my_move() == "fire"
    page.click("[data-key='flights']")
    page.locator("#table .ship.basestar").click(force=True)
    expect(page.locator("#order-text")).to_have_value(re.compile(r"(A\d+ fire 1 at B1(; |$)){14}"))
    expect(page.locator(".unit .orders").last).to_contain_text(re.compile(r"B1 for about \d"))
