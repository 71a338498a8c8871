"""The front page and the invitation, by clicking."""

import re
from pathlib import Path

import pytest
from support.servers import SKIRMISH, Server

SAMPLES = Path(__file__).parents[1] / "data/format-1"


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    return expect


@pytest.fixture
def arrive(browser, server):
    """Opens a path in a new browser. A game's page is left blank, since it has its own tests."""
    contexts, faults = [], []

    def visit(path="/", at=server, player=None):
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        contexts.append(context)
        for name, value in (player.http.cookies if player else at.cookies).items():
            context.add_cookies([{"name": name, "value": value, "url": at.url}])
        context.route(f"{at.url}/game/*", lambda route: route.fulfill(body="A game"))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(at.url + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def opened(page):
    """The summary of the game that the page goes on to."""
    page.wait_for_url("**/game/*")
    device = {"firecon-device": page.evaluate("localStorage['firecon device']")}
    return page.request.get(page.url.replace("/game/", "/api/games/"), headers=device).json()[
        "summary"
    ]


def start(page):
    """The game's summary, and the scenario that was asked for."""
    with page.expect_request(lambda r: r.method == "POST" and r.url.endswith("/games")) as sent:
        page.get_by_role("button", name="Start the battle").click()
    return opened(page), sent.value.post_data_json["scenario"]


def test_a_first_visit_offers_the_lessons_once_and_an_easy_battle(arrive, expect):
    page = arrive()
    expect(page.get_by_role("link", name="Take the lessons")).to_be_visible()
    page.reload()
    expect(page.locator("#map .asteroid").first).to_be_visible()
    expect(page.get_by_role("link", name="Take the lessons")).to_be_hidden()
    expect(page.get_by_role("link", name="Lessons", exact=True)).to_be_visible()
    game, _ = start(page)
    assert game["name"] == "Graser trial"
    assert [(s["yours"], s["captain"]) for s in game["seats"]] == [(True, None), (False, "cadet")]


@pytest.mark.slow
def test_the_opponent_suits_the_scenario_until_one_is_picked(arrive, expect):
    page = arrive()
    opponent = page.get_by_label("Who plays").last
    for title, captain in (("Fighter duel", "cadet"), ("Siege of Sol", "captain")):
        page.get_by_role("radio", name=title).check()
        expect(opponent).to_have_value(captain)
    page.reload()
    expect(page.locator("#title")).to_have_text("Siege of Sol")
    opponent.select_option("admiral")
    page.get_by_role("radio", name="Patrol").check()
    expect(opponent).to_have_value("admiral")


def test_seats_and_options_follow_the_scenario(arrive, expect):
    page = arrive()
    page.get_by_label("Who plays").first.select_option("kiter")
    page.get_by_role("tabpanel").get_by_text("Patrol", exact=True).click()
    page.get_by_label("Who plays Cylon").select_option("link")
    page.get_by_text("Optional rules").click()
    expect(page.get_by_label("Every fighter has its own counter")).to_be_checked()
    page.get_by_label("A lone fighter on its last point is crippled").check()
    game, scenario = start(page)
    assert [(s["kind"], s["captain"]) for s in game["seats"]] == [
        ("captain", "captain"),
        ("link", None),
    ]
    assert scenario["options"] == {"crippled_fighters": True}


def test_a_battle_is_built_to_a_limit(arrive, expect):
    page = arrive()
    page.get_by_role("tab", name="Scenarios").press("ArrowRight")
    page.get_by_label("Name of side 1").fill("<b>Us</b>")
    page.get_by_label("Search ships").fill("nac furious")
    for _ in range(5):
        page.get_by_label("Add Furious to <b>Us</b>").click()
    page.get_by_label("Search ships").fill("ark royal")
    page.get_by_label("Faction").select_option("NAC")
    page.get_by_label("Add Ark Royal to Orange").click()
    expect(page.locator("#obstacle")).to_have_text(
        "The fleet of <b>Us</b> is over the points limit."
    )
    expect(page.locator("#start")).to_be_disabled()
    page.get_by_label("One Furious fewer").click()
    expect(page.locator(".of-0 .sum")).to_have_text("876 / 1,000")
    expect(page.locator(".of-1")).to_contain_text("108 in fighters")
    page.get_by_text("Load-out").click()
    page.locator(".slot select").first.select_option("torpedo")
    expect(page.locator(".of-1")).to_contain_text("126 in fighters")
    page.get_by_label("Priced in").select_option("cpv")
    expect(page.locator(".of-0 .sum")).to_have_text("784 / 1,000")
    page.get_by_label("Points limit").fill("3000")
    page.get_by_label("Movement").select_option("vector")
    expect(page.get_by_label("may fire astern")).not_to_be_checked()  # FT-SET-5
    game, scenario = start(page)
    assert [seat["side"] for seat in game["seats"]] == ["<b>Us</b>", "Orange"]
    assert game["name"] == "<b>Us</b> v Ark Royal"
    assert (scenario["keys"]["movement"], scenario["keys"]["engagement"]) == ("vector", "standard")
    assert scenario["keys"]["sides"][1]["units"][0]["fighters"][:2] == ["torpedo", "standard"]


@pytest.mark.slow
def test_the_builder_keeps_a_load_out_open_and_starts_with_its_salvoes(arrive, expect):
    page = arrive()
    page.click("#tab-builder")
    for name in ("Furious to Orange", "Furious to Blue", "Suffren to Blue", "Roma to Blue"):
        page.get_by_label(f"Add {name}", exact=True).click()
    page.get_by_text("Load-out").last.click()
    page.get_by_label("Roma: ER salvoes").select_option("1")
    page.get_by_label("One Roma more").dblclick()
    expect(page.locator(".of-0 .entry b")).to_have_text(["1", "1", "3"])
    expect(page.get_by_label("One Roma more")).to_be_focused()
    expect(page.get_by_label("Roma: ER salvoes")).to_be_visible()
    page.get_by_label("One Furious fewer").first.click()
    page.get_by_label("Points limit").fill("3000")
    _, scenario = start(page)
    assert scenario["keys"]["sides"][0]["units"] == [
        {"design": "FSE/Suffren", "count": 1},
        {"design": "FSE/Roma", "count": 3, "er_salvoes": 1},
    ]


@pytest.mark.slow
def test_fleets_outlast_a_visit_to_the_shipyard_and_name_their_battle(arrive, expect):
    page = arrive()
    page.click("#tab-builder")
    for name in ("Tacoma to Blue", "Furious to Blue", "Roma to Orange"):
        page.get_by_label(f"Add {name}", exact=True).click()
    page.get_by_label("Name of side 2").fill("Red Banner")
    page.get_by_label("Points limit").fill("2000")
    page.get_by_label("Priced in").select_option("cpv")
    for link in ("Shipyard", "Play"):
        page.get_by_role("link", name=link, exact=True).click()
    expect(page.get_by_label("Points limit")).to_have_value("2000")
    game, scenario = start(page)
    assert (game["name"], scenario["keys"]["points"]) == ("Furious squadron v Red Banner", "cpv")
    designs = [[unit["design"] for unit in side["units"]] for side in scenario["keys"]["sides"]]
    assert designs == [["NAC/Tacoma", "NAC/Furious"], ["FSE/Roma"]]


def test_an_upload_is_refused_with_its_cause_and_then_played(arrive, expect, tmp_path):
    good = """name = "Mine"
rules = "club.toml"
sides = [{name = "A", units = [{design = "Furious"}]}, {name = "B", units = [{design = "Furious"}]}]
"""
    files = {
        "bad": good.replace("Furious", "Furios"),
        "good": good,
        "club": "options.ramming = true",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.toml").write_text(text)
    page = arrive()
    page.get_by_role("tab", name="Upload").click()
    page.get_by_label("Scenario file").set_input_files(tmp_path / "bad.toml")
    expect(page.locator("#upload-fault")).to_contain_text('bad.toml: rules: "club.toml"')
    page.get_by_label("House rules").set_input_files(tmp_path / "club.toml")
    expect(page.locator("#upload-fault")).to_contain_text('did you mean "Furious"?')
    expect(page.locator("#start")).to_be_disabled()
    page.get_by_label("Scenario file").set_input_files(tmp_path / "good.toml")
    expect(page.get_by_label("Ships may ram")).to_be_checked()
    expect(page.locator("#description")).to_contain_text("Up to 12 turns")
    assert start(page)[0]["name"] == "Mine"


@pytest.mark.slow
def test_the_list_keeps_up_and_deletes_only_when_told_twice(arrive, expect, visitor):
    player = visitor().create(SKIRMISH)
    page = arrive(player=player)
    link = f"#open-{player.game}"
    expect(page.locator(f"#playing {link}")).to_contain_text("Your move")
    player.at_seat("POST", "resignation")
    expect(page.locator(f"#finished {link}")).to_contain_text("NSL won by resignation")
    for answer in ("Keep it", "Delete"):
        player.state()
        page.click(f"#delete-{player.game}")
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
    expect(page.locator(link)).to_have_count(0)


def test_a_record_is_opened(arrive, expect, visitor, tmp_path):
    player = visitor().create(SKIRMISH)
    player.at_seat("POST", "resignation")
    path = tmp_path / "game.json"
    path.write_text(player.http.get(f"/api/games/{player.game}/record").text, encoding="utf-8")
    page = arrive()

    def choose(file):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open a downloaded record").click()
        chooser.value.set_files(file)

    choose(SAMPLES / "picket.toml")
    expect(page.locator("#games-fault")).to_contain_text("not valid JSON")
    choose(path)
    game = opened(page)
    assert (game["imported"], game["fault"]) == (True, None)


def test_an_invitation_is_spent_by_a_click_and_only_once(arrive, expect, visitor):
    link = f"/join#{visitor().create(SKIRMISH, ('here', 'link')).invitation(1)}"
    preview, guest = arrive(link), arrive(link)
    expect(guest).to_have_url(re.compile("/join$"))
    guest.reload()
    guest.get_by_role("button", name="Take my seat").click()
    assert [seat["yours"] for seat in opened(guest)["seats"]] == [False, True]
    preview.get_by_role("button", name="Take my seat").click()
    expect(preview.get_by_role("alert")).to_contain_text("has been used")


@pytest.mark.slow
def test_the_host_link_turns_a_guest_into_the_host(arrive, expect, tmp_path):
    with Server(tmp_path, "--public-url", "https://games.example.org") as server:
        guest = arrive("/#host=wrong", server)
        expect(guest.get_by_text("not this server's host link")).to_be_visible()
        expect(guest.get_by_text("You are here as a guest")).to_be_visible()
        fragment = (tmp_path / "host-link.txt").read_text().strip().partition("#")[2]
        host = arrive(f"/#{fragment}", server)
        expect(host.locator("#start")).to_be_visible()
        assert host.url == f"{server.url}/"
        guest.goto(f"{server.url}/#{fragment}")
        expect(guest.locator("#start")).to_be_visible()


def test_a_link_from_another_site_does_not_unseat_a_player(arrive, visitor, server):
    player = visitor().create(SKIRMISH)
    page = arrive(player=player)
    page.wait_for_selector("#playing a")
    page.goto(f'data:text/html,<a href="{server.url}/api/about">Look</a>')
    page.get_by_role("link").click()
    page.wait_for_url("**/api/about")
    page.goto(f"{server.url}/game/{player.game}")
    assert opened(page)["seats"][0]["yours"]
