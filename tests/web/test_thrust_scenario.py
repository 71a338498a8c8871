"""A scenario at the table: its briefing, deployment, dangers, goals and ending."""

import pytest
from support.browsers import expect, press

ORDERS = ["Run <b>east</b>.", "Lie in wait."]


def blockade():
    """Blue has only to leave by the east edge. Nothing is in range, so no roll matters."""
    blue = {
        "name": "Blue",
        "edge": "west",
        "safe_edge": "east",
        "deploy": {"zone": [[170, 10], [190, 50]], "velocity": [8, 12]},
        "goals": [{"what": "safe", "count": 1}],
        "units": [{"design": "NAC/Furious", "count": 2}, {"design": "NAC/Tacoma", "arrives": 3}],
    }
    red = {
        "name": "Red",
        "deploy": {"zone": [[10, 10], [30, 50]], "velocity": [0, 2]},
        "units": [{"design": "NAC/Furious"}],
    }
    return {
        "table": [200, 60],
        "turns": 4,
        "terrain": [{"kind": "planet", "name": "Mars", "at": [196, 45], "radius": 3}],
        "sides": [
            side | {"briefing": text} for side, text in zip((blue, red), ORDERS, strict=True)
        ],
    }


def in_zone(page, x, y):
    """The pixel of a place, from the outline of Blue's zone."""
    page.evaluate("async () => { for (const _ of 'ab') await new Promise(requestAnimationFrame) }")
    box = page.evaluate("document.querySelector('.ft-area').getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] * (x - 170) / 20, box["y"] + box["height"] * (50 - y) / 40


def deployed(player):
    """Blue's first two ships: each one's place, course and velocity."""
    scenes = [step["scene"]["ships"] for step in player.state()["steps"]]
    ships = next(changes for changes in scenes if "0" in changes)
    return [(*ship["at"], ship["course"], ship["velocity"]) for ship in map(ships.get, "01")]


def test_a_briefing_and_a_deployment_are_kept_from_the_enemy_and_spectators(visitor):
    blue = visitor().create(blockade(), ("here", "link"))
    red, watcher = visitor(guest=True).join(blue.invitation(1)), visitor(guest=True)
    watcher.game = blue.game
    before = [red.state(), watcher.state()]
    blue.order("B1 at 177.25,13.75 course 2 velocity 11")
    for player, old in zip((red, watcher), before, strict=True):
        new = player.state()
        assert (new["steps"], new["seat"]) == (old["steps"], old["seat"])
        for page in ("record", "report"):
            player.call("GET", f"/api/games/{blue.game}/{page}", 403)
    red.suggestion()
    red.at_seat("POST", "preview", json={"text": "R1 course 1", "ticket": 0})
    assert "177.25" not in "".join(red.heard + watcher.heard)

    red.order("pass")
    assert deployed(red)[0] == deployed(watcher)[0] == (177.25, 13.75, 2, 11)
    blue.state()
    told = [[text in "".join(player.heard) for text in ORDERS] for player in (blue, red, watcher)]
    assert told == [[True, False], [False, True], [False, False]]


def test_a_captain_deploys_what_is_handed_over(visitor):
    blue = visitor().create(blockade(), ("here", "link"))
    red = visitor().join(blue.invitation(1))
    blue.at_seat("PUT", "handover", json={"units": ["B2"]})
    red.at_seat("PUT", "handover", json={"decisions": ["deploy"]})
    blue.order("B1 at 171,11 course 3 velocity 9")
    assert red.my_move()["summary"]["decision"] == "plot"
    assert deployed(red)[0] == (171, 11, 3, 9)


@pytest.mark.slow
def test_a_fleet_is_briefed_deployed_warned_and_brought_to_safety(visitor, seated):
    blue = visitor().create(blockade(), ("here", "link"))
    red = visitor().join(blue.invitation(1))
    red.order("pass")
    tab = seated(blue)
    page = tab.page
    for words in (ORDERS[0], "Turn 3, for Blue: B3", "4 turns", "The east edge is safe for Blue"):
        expect(page.locator("#briefing")).to_contain_text(words)
    page.reload()
    assert tab.my_move() == "deploy"
    expect(page.locator("#briefing")).to_have_count(0)

    page.mouse.click(*in_zone(page, 199, 20))  # outside the zone
    page.mouse.move(*in_zone(page, 190, 20))
    page.mouse.down()
    page.mouse.move(*in_zone(page, 195, 45), steps=3)
    page.mouse.up()
    for name in ("Course 3", "Faster: more speed", "Faster: more speed", "Same for all"):
        press(page, name)
    expect(page.locator("#warning")).to_contain_text(
        "B1, if it goes straight on: Crashes into Mars"
    )
    page.mouse.click(*in_zone(page, 195, 20))
    expect(page.locator("#commit")).to_have_text("Commit")
    tab.commit()
    first, second = deployed(blue)
    assert first == pytest.approx((190, 20, 3, 12), abs=1) and second[2:] == (3, 12)

    assert tab.my_move() == "plot"
    expect(page.locator("[data-tag='B1'] .ft-summary")).to_have_text("✓ leaves safely")
    expect(page.locator("#warning")).to_be_hidden()
    red.order("pass")
    tab.commit()
    assert tab.my_move() is None
    # A goal won with the scores level is a clear victory (FT-GOAL-1).
    expect(page.locator("#status")).to_have_text("Blue won a clear victory")
    expect(page.locator("#notice")).to_contain_text("Blue won on turn 1: ")
    expect(page.locator("#units .goal")).to_contain_text("met")
    press(page, "Briefing")
    expect(page.locator("#briefing")).to_contain_text(ORDERS[0])
    assert ORDERS[1] not in page.content()


@pytest.mark.slow
def test_a_fleet_is_dragged_and_formed_up_on_a_phone(visitor, seated):
    keys = blockade()
    keys["sides"][0]["units"][0]["count"] = 4
    blue = visitor().create(keys, ("here", "link"))
    visitor().join(blue.invitation(1)).order("pass")
    tab = seated(blue, size=(390, 844), has_touch=True, is_mobile=True)
    page = tab.page
    page.tap("#close-dialog")
    tab.my_move()
    page.touchscreen.tap(*in_zone(page, 172, 14))
    screen = tab.context.new_cdp_session(page)
    moves = [("touchStart", [(172, 14)]), ("touchMove", [(176, 18)]), ("touchMove", [(180, 20)])]
    for kind, places in [*moves, ("touchEnd", [])]:
        points = [dict(zip("xy", in_zone(page, *place), strict=True)) for place in places]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.evaluate("Math.random = () => 0")  # so that the ships stay in order
    for name in ("Course 12", "Form up on this ship"):
        page.get_by_role("button", name=name).tap()
    page.locator("#commit").scroll_into_view_if_needed()
    expect(page.locator("#table")).to_be_in_viewport(ratio=1)
    tab.commit()
    (x, y, *motion), second = deployed(blue)
    assert (x, y, *motion) == pytest.approx((180, 20, 12, 10), abs=0.5)
    assert (abs(second[0] - x), *second[1:]) == pytest.approx((3, y, *motion))


@pytest.mark.slow
def test_a_formation_does_not_show_which_bogey_is_which(visitor, seated):
    keys = blockade() | {"options": {"bogeys": True}}
    keys["sides"][0]["units"][0]["count"] = 15  # two shuffles agree once in 14! tries
    tab = seated(visitor().create(keys))
    tab.page.click("#close-dialog")
    tab.my_move()
    orders = set()
    for _ in range(2):
        press(tab.page, "Form up on this ship")
        orders.add(frozenset(tab.page.input_value("#order-text").split("; ")))
    assert len(orders) == 2


def test_only_a_standard_engagement_is_deployed(visitor):
    """A file that does not ask for one keeps its old defaults."""
    host = visitor()
    sides = [{"name": name, "units": [{"design": "NAC/Furious"}]} for name in "AB"]
    state = host.create({"sides": sides}).state()
    setup = state["steps"][0]["scene"]["setup"]
    assert (state["summary"]["decision"], setup["size"], setup["turns"]) == ("plot", [72, 48], 12)

    state = host.create({"engagement": "standard", "sides": sides}).state()
    setup, offered = state["steps"][0]["scene"]["setup"], host.call("GET", "/api/engagement")
    assert state["summary"]["decision"] == "deploy"
    assert (setup["size"], setup["turns"]) == (offered["table"], offered["turns"])
