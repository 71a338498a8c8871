"""The game page in Chromium, played by clicking. The quick game stands for them all."""

import json

import pytest
from support.browsers import expect
from support.scenarios import open_keys
from support.servers import Server

QUICK = open_keys("quick-battle")
HOSTILE = '<img src=x onerror="alert(1)">'


def unit(page, place=0):
    return page.locator("#form .quick-unit > button").nth(place)


def move_by_clicking(page):
    unit(page).click()
    x, y = page.wait_for_function(
        """() => { const box = [...document.querySelectorAll('.quick-reach')].at(-1)
            ?.getBoundingClientRect();
          return box && [box.x + box.width / 2, box.y + box.height / 2] }"""
    ).json_value()
    page.mouse.click(x, y)
    assert " move " in page.input_value("#order-text")


@pytest.mark.slow
def test_a_quick_game_is_played_to_its_end(visitor, seated):
    tab = seated(visitor().create(QUICK))
    page = tab.page
    assert tab.my_move() == "move"
    assert page.title().startswith("● Your move")
    move_by_clicking(page)
    tab.commit()
    while decision := tab.my_move():
        if decision == "attack":
            page.locator("#form .strike").first.click()
            assert page.input_value("#order-text")
        tab.follow_the_captain()
    result = tab.player.state()["summary"]["result"]
    assert page.inner_text("#status") == f"{result['winner']} won a {result['grade']} victory"
    page.wait_for_selector("#proof:has-text('this browser gave no random value')")


def test_typed_orders_are_checked_and_survive_looking_back(visitor, seated):
    tab = seated(visitor().create(QUICK))
    page = tab.page
    tab.my_move()
    tag = unit(page).get_attribute("data-key")
    page.fill("#order-text", f"{tag} move 1010")
    page.wait_for_selector("#refusal:has-text('and it moves')")
    assert page.is_disabled("#commit")
    page.fill("#order-text", f"{tag} move 0306")
    page.wait_for_selector("#form :text('move 0306')")
    page.click("#back")
    assert page.is_hidden("#commit")
    page.click("#now")
    page.wait_for_selector("#form :text('move 0306')")
    assert page.inner_text("#refusal") == ""


def test_a_scenario_with_no_goals_says_how_to_win_and_how_it_is_scored(visitor, seated):
    sides = [{"name": name, "units": [{"design": "UNSC/Lake"}]} for name in ("Blue", "Red")]
    page = seated(visitor().create({"turns": 5, "sides": sides})).page
    expect(page.locator("#turn")).to_have_text("Turn 1 of 5")
    page.click("#aim:has-text('To win: score more')")
    expect(page.locator("#briefing")).to_contain_text("half for a crippled ship")  # FT-END-4


def test_each_side_is_given_its_own_aim(visitor, seated):
    runners = {"safe_edge": "east", "goals": [{"what": "safe"}]}
    sides = [
        {"name": name, "units": [{"design": "UNSC/Lake", "name": ship}], **keys}
        for name, ship, keys in [
            ("Blue", "Hare", runners),
            ("Red", "Fox", {"wins_by_default": True}),
        ]
    ]
    host = visitor().create({"turns": 5, "sides": sides}, ("here", "link"))
    guest = visitor().join(host.invitation(1))
    expect(seated(host).page.locator("#aim")).to_contain_text("To win: Hare")
    expect(seated(guest).page.locator("#aim")).to_contain_text(
        "hold out for 5 turns. The enemy needs: Hare"
    )


def test_the_curtain_leaves_nothing_of_the_other_side(visitor, seated):
    tab = seated(visitor().create(QUICK, ("here", "here")))
    page = tab.page
    page.click("#lift:has-text('Colonial')")
    tab.my_move()
    move_by_clicking(page)
    tab.commit()
    page.wait_for_selector("#lift:has-text('Cylon')")
    for panel in ("table", "units", "form", "log", "tools", "caption", "rolls"):
        assert page.inner_html(f"#{panel}") == ""
    assert page.input_value("#order-text") == ""
    page.click("#lift")
    assert tab.my_move() == "move"
    assert "Basestar" in page.inner_text("#form")


@pytest.mark.slow
def test_an_order_given_while_the_server_is_down_arrives_once(visitor, seated, tmp_path):
    with Server(tmp_path) as server:
        tab = seated(visitor(server).create(QUICK))
        page = tab.page
        tab.my_move()
        server.kill()
        page.wait_for_selector("#offline")
        page.click("#commit")
        server.start()
        page.wait_for_selector("body[data-ticket='1']")
        page.wait_for_selector("#offline", state="hidden")
        assert tab.player.state()["seat"]["ticket"] == 1
        page.goto("about:blank")
    tab.faults[:] = [fault for fault in tab.faults if "net::ERR_" not in fault]


def test_a_friend_is_invited_and_resigns(visitor, seated):
    host = seated(visitor().create(QUICK, ("here", "link")))
    link = host.page.input_value("#invitation")
    assert link.startswith(f"{host.url}/join#")
    guest = seated(visitor().join(link.partition("#")[2]))
    assert host.my_move() == "move"
    guest.page.click("#resign")
    guest.page.click("#confirm-resign")
    host.page.wait_for_selector("#status:has-text('Colonial won')")
    assert "Cylon resigned" in host.page.inner_text("#notice")
    with host.page.expect_download() as download:
        host.page.click("#download")
    record = json.loads(download.value.path().read_text())
    assert record["resigned"] == 1
    opened = host.player.call("POST", "/api/records", json=record)["id"]
    host.visit(f"/game/{opened}").page.wait_for_selector("#proof:has-text('Verified')")


@pytest.mark.slow
def test_a_host_takes_the_seat_back_and_hands_it_to_the_captain(visitor, seated):
    stranger = visitor()
    stranger.game = visitor().create(QUICK).game
    tab = seated(stranger)
    tab.page.click("#reclaim")
    assert tab.my_move() == "move"
    tab.page.click("#open-captain")
    for phase in ("Movement", "Attacks"):
        tab.page.get_by_role("checkbox", name=phase).check()
    tab.page.click("#save-handover")
    tab.page.wait_for_selector("#replay")


def test_names_are_text(visitor, seated):
    player = visitor()
    keys = open_keys("quick-battle")
    keys["name"] = keys["sides"][0]["name"] = keys["sides"][0]["units"][0]["name"] = HOSTILE
    tab = seated(player.create(keys, ("here", "here")))
    page = tab.page
    assert HOSTILE in page.inner_text("#lift")
    page.click("#lift")
    tab.my_move()
    assert page.inner_text("#name") == HOSTILE
    assert HOSTILE in page.inner_text("#form")
    page.click("#resign")
    page.click("#confirm-resign")
    assert f"{HOSTILE} resigned" in page.inner_text("body[data-over] #notice")
    assert page.locator("img").count() == 0


def test_new_steps_are_played_before_the_decision_opens_and_can_be_skipped(visitor, seated):
    tab = seated(visitor().create(QUICK), reduced_motion="no-preference")
    page = tab.page
    tab.my_move()
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    tab.player.order(tab.player.suggestion())
    tab.player.my_move()
    page.wait_for_selector("#now:has-text('Skip')")
    assert page.is_hidden("#commit")
    page.keyboard.press("End")
    page.clock.resume()
    assert tab.my_move() == "move"


def test_the_admiral_fills_in_an_order_and_says_why(visitor, seated):
    sides = [{"name": name, "units": [{"design": "UNSC/Lake"}]} for name in ("Blue", "Red")]
    keys = {"turns": 1, "sides": sides}
    tab = seated(visitor().create(keys))
    page = tab.page
    assert tab.my_move() == "plot"
    page.click("#advise")
    assert "plans played 3 turns ahead" in page.inner_text("#reason:not(:empty)")
    tab.commit()
    assert page.is_hidden("#reason")


def test_a_game_with_no_admiral_does_not_offer_one(visitor, seated):
    tab = seated(visitor().create(QUICK))
    tab.my_move()
    assert tab.page.is_visible("#suggest")
    assert tab.page.is_hidden("#advise")
    tab.player.at_seat("GET", "suggestion?captain=admiral", 422)


@pytest.mark.slow
def test_a_side_at_this_screen_takes_back_all_that_it_handed_over(visitor, seated):
    player = visitor().create(QUICK, ("here", "here"))
    player.side = 1
    player.at_seat("PUT", "handover", json={"decisions": list(player.state()["decisions"])})
    tab = seated(player)
    tab.page.click("#lift:has-text('Colonial')")
    tab.my_move()
    tab.page.click("#open-captain")
    with tab.page.expect_response("**/handover"):
        tab.page.get_by_role("button", name="Give Cylon back all its orders").click()
    tab.commit()
    tab.page.click("#lift:has-text('Cylon')")
    assert tab.my_move() == "move"


@pytest.mark.slow
def test_a_player_adds_a_device_and_both_keep_up(visitor, seated):
    laptop = seated(visitor().create(QUICK))
    laptop.my_move()
    laptop.page.click("#open-share")
    laptop.page.click("#new-device")
    link = laptop.page.input_value("#device")
    laptop.page.click("#close-dialog")
    tablet = seated(visitor(), link.removeprefix(laptop.url), size=(768, 1024), has_touch=True)
    tablet.page.tap("#accept")
    tablet.my_move()
    tablet.commit()
    laptop.page.wait_for_selector("body[data-ticket='1']")


@pytest.mark.slow
def test_the_host_deletes_a_game_that_a_guest_has_left_open(visitor, seated):
    host = visitor().create(QUICK, ("here", "link"))
    guest = seated(visitor().join(host.invitation(1)))
    guest.page.wait_for_selector("#status:has-text('Waiting for Colonial')")
    page = seated(host, "/").page
    page.click(f"#delete-{host.game}")
    assert "a guest plays Cylon" in page.inner_text("dialog")
    page.get_by_role("button", name="Delete", exact=True).click()
    guest.page.wait_for_selector("#curtain:has-text('no such game')")
    guest.faults[:] = [fault for fault in guest.faults if "status of 404" not in fault]


@pytest.mark.slow
def test_hidden_tabs_leave_connections_for_the_one_in_front(visitor, seated):
    tab = seated(visitor().create(QUICK))
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page = tab.page
    for _ in range(6):  # as many as a browser allows
        page.wait_for_selector("body[data-decision]")
        page.evaluate(hide, True)
        page = tab.context.new_page()
        page.goto(tab.page.url)
    ticket = page.wait_for_selector("body[data-decision]").get_attribute("data-ticket")
    tab.player.order(tab.player.suggestion())
    tab.page.evaluate(hide, False)
    tab.page.wait_for_selector(f"body:not([data-ticket='{ticket}'])")
