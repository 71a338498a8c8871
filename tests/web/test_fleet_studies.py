"""The questions that need no scenario, by the API and on the page."""

import pytest
from support.browsers import PHONE, expect, press
from support.servers import Server, wait_for

import firecon
from firecon.draw.studies.headlines import of_study

SCOUTS = {"name": "Scouts", "ships": [{"design": "NAC/Harrison", "count": 2}]}
TWO = {"kind": "fleets", "fleets": [SCOUTS, "ESU/Lenov"], "battles": 6, "seed": 1}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, so that its library and games show in no other test."""
    with Server(tmp_path_factory.mktemp("studies")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def start(host, body):
    return host.call("POST", "/api/fleet-studies", json=body)["id"]


def entry(host, id):
    return next(each for each in host.call("GET", "/api/studies") if each["id"] == id)


def result(host, id):
    wait_for(lambda: entry(host, id)["state"] not in ("waiting", "running"), 300)
    return host.call("GET", f"/api/studies/{id}")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (TWO | {"fleets": [SCOUTS, __file__]}, "neither the library nor the catalogue"),
        (TWO | {"captains": ["bot.py", "cadet"]}, "is not a captain"),
        ({"kind": "gauntlet", "fleet": {"name": "Empty", "ships": []}}, "Empty has no ships"),
        ({"kind": "worth", "item": "grazer"}, 'did you mean "graser"'),
        ({"kind": "optimise", "refit": SCOUTS}, "holds 2 ships"),
        ({"kind": "optimise", "against": SCOUTS, "points": 2}, "no ship fits"),
        ({"kind": "optimise", "format": __file__}, "nor an example"),
    ],
)
def test_a_bad_question_is_refused_at_once(visitor, body, message):
    assert message in visitor().call("POST", "/api/fleet-studies", 422, json=body)["error"]


def test_a_guest_can_ask_nothing(visitor):
    guest = visitor(headers={"via": "a proxy"})
    guest.call("POST", "/api/fleet-studies", 403, json=TWO)
    guest.call("POST", "/api/studies/x/battles/1", 403)
    guest.call("GET", "/api/studies/x/comparison/y", 403)


def test_a_headline_names_a_winner_only_when_the_battles_show_one():
    def headline(battles):
        return of_study(firecon.simulate(["NAC/Harrison", "NAC/Victoria"], battles, 1))

    assert "too few battles" in headline(1)
    assert headline(12).startswith("Victoria beat Harrison,")


@pytest.mark.slow
def test_a_counted_battle_is_the_one_counted_and_results_compare(visitor):
    host = visitor()
    first, second = start(host, TWO), start(host, TWO | {"captains": ["cadet", "captain"]})
    data = result(host, first)["data"]
    assert data["provenance"]["both_seats"]
    telling = data["telling"][-1]
    game = host.call("POST", f"/api/studies/{first}/battles/{telling['number']}")["id"]
    assert host.call("GET", f"/api/games/{game}/record")["result"]["score"] == telling["score"]
    assert host.call("GET", f"/api/games/{game}")["summary"]["fault"] is None
    assert "1 to 6" in host.call("POST", f"/api/studies/{first}/battles/7", 422)["error"]

    result(host, second)
    made = host.call("GET", f"/api/studies/{first}/comparison/{second}")["sections"][1]
    assert ["Captains", "captain, captain", "cadet, captain"] in made["tables"][0]["rows"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "key"), [("gauntlet", "fleet"), ("optimise", "refit"), ("worth", "item")]
)
def test_a_killed_study_resumes_with_a_design_that_was_since_deleted(tmp_path, visitor, kind, key):
    with Server(tmp_path) as server:
        host = visitor(server)
        ships = host.call("GET", "/api/shipyard")["ships"]
        keys = next(ship["keys"] for ship in ships if ship["keys"]["name"] == "Huron")
        saved = host.call("POST", "/api/library", json={"kind": "design", "keys": keys})
        question = {"kind": kind, key: saved["reference"], "battles": 1_000_000}
        id = start(host, question | ({"against": "ESU/Tibet"} if kind == "optimise" else {}))
        wait_for(lambda: entry(host, id)["fought"], 300)
        host.call("DELETE", f"/api/library/{saved['id']}?revision=1")
        server.kill()
        server.start()
        before = entry(host, id)
        assert before["resumable"] and before["fought"] > 0
        host.call("POST", f"/api/studies/{id}/resume")
        wait_for(lambda: entry(host, id)["fought"] > before["fought"], 300)
        host.call("DELETE", f"/api/studies/{id}")
    assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
def test_a_player_saves_two_fleets_studies_them_watches_and_keeps_the_best(visitor, seated):
    host = visitor()
    page = seated(host, "/shipyard#fleet", **PHONE).page
    page.set_default_timeout(300_000)
    for name, ship in (("Reds", "Lenov"), ("Blues", "Harrison")):
        press(page, "New…")
        page.fill("#fleet-name", name)
        page.fill("#ship-search", ship)
        page.press("#ship-search", "Enter")
        expect(page.locator("#fleet-left")).to_contain_text("1 ship")
        page.tap("#save")
        expect(page.locator("#save")).to_have_text("Saved")
    blues, reds = host.call("GET", "/api/library")

    page.tap("#test")
    press(page, "Set it against another fleet")
    expect(page.locator("#own-fleet")).to_have_value(blues["reference"])
    page.select_option("#enemy-fleet", reds["reference"])
    page.tap("#question summary")
    page.fill("#how-many", "4")
    page.tap("#find-out")
    page.wait_for_selector("#results >> text=Blues v Reds: 4 battles")
    expect(page.locator("#results")).to_contain_text("Fleet Book edition. House rules: none.")
    page.tap("text=The closest battle")
    page.wait_for_selector("nav[aria-label=Replay]")
    assert "Blues" in page.title()

    page.go_back()
    page.tap("#back")
    page.tap("#questions >> text=Find the best")
    page.select_option("#against", reds["reference"])
    page.fill("#points", "60")
    page.select_option("#faction", "NAC")
    page.eval_on_selector("#question details", "folded => folded.open = true")
    page.fill("#how-many", "20")
    page.tap("#find-out")
    best = page.get_by_role("region", name="The best fleet")
    best.get_by_text("Save to library").tap()
    page.locator("dialog input").fill("Champions")
    press(page, "Save")
    expect(best).to_contain_text("Saved Champions in the library.")
    kept = host.call("GET", "/api/library")[0]
    assert (kept["keys"]["name"], kept["playable"]) == ("Champions", True) and kept["npv"] <= 60
    best.get_by_text("Open in the shipyard").tap()
    expect(page.locator("#fleet-name")).to_have_value("Champions")
    expect(page.locator("#save")).to_have_text("Saved")


@pytest.mark.slow
def test_the_page_offers_to_convert_a_fleet_of_the_other_edition(visitor, seated):
    host = visitor()
    ship = next(s for s in host.call("GET", "/api/catalogue") if s["edition"] == "continuum")
    page = seated(host, "/studies#ask/fleets").page
    page.set_default_timeout(120_000)
    page.select_option("#own-fleet", ship["design"])
    page.select_option("#enemy-fleet", "NAC/Tacoma")
    page.click("#question summary")
    page.fill("#how-many", "2")
    page.click("#find-out")
    expect(page.locator("dialog")).to_contain_text("Convert Tacoma to Continuum?")
    press(page, "Convert and study")
    page.wait_for_selector("#results >> text=Continuum edition")

    page.click("#questions >> text=Study a scenario")
    page.select_option("#scenario", "fleets")
    page.select_option("#fleet-0", "NAC/Tacoma")
    page.select_option("#fleet-1", ship["design"])
    page.select_option("#kind", "sweep")
    page.fill("#subject", "turns=1,2")
    page.click("#ask summary")
    page.fill("#battles", "8")
    page.click("#begin")
    press(page, "Convert and study")
    page.wait_for_selector("#results >> text=Fleet Book edition")
