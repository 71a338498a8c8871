"""House rules in the browser: the server's own, and those that come with a scenario."""

import tomllib
from contextlib import closing

import httpx
import pytest
from support.loops import in_a_loop
from support.servers import Server

from firecon.files.house_rules import house_rules_from
from firecon.files.rules_by_game import RulesByGame
from firecon.web.app import create_app
from firecon.web.security import Policy
from firecon.web.store import Store

RULES = """
name = "Club night"
options.ramming = true

[systems.railgun]
name = "Railgun"
cost = 4
mounts = { 1 = 3 }
fire = { band = 10, dice = 1, needs = 4, damage = 3 }

[systems.pulser]
mounts = { 1 = 50 }
"""
SHIP = """
name = "Spike"
mass = 12
thrust = 2
hull = 3
systems = [{ kind = "railgun", arcs = "F" }, { kind = "fire_control" }]
"""
POINTS = 12 + 3 * 3 + 1 * 2 + 3 * 4 + 4  # mass, a small hull, drive, gun and fire control
TRIAL = """
rules = "club.toml"
[[sides]]
name = "A"
units = [{ design = "ships/spike.toml" }]
[[sides]]
name = "B"
fleet = "pair.toml"
"""
PAIR = 'name = "Pair"\nships = [{ design = "spike", count = 2 }]'


def upload(**files):
    beside = [{"name": f"{name}.toml", "text": text} for name, text in files.items()]
    return {"file": {"name": "trial.toml", "text": TRIAL}, "rules": beside}


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    (folder / "club.toml").write_text(RULES)
    with Server(folder, "--rules", folder / "club.toml") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def test_a_scenario_is_uploaded_with_the_files_that_it_names(visitor, club):
    for host, rules in ((visitor(), {"club": RULES}), (visitor(club), {})):
        source = upload(spike=SHIP, pair=PAIR, **rules)
        offer = host.call("POST", "/api/scenarios/check", json=source)
        assert [force["points"] for force in offer["forces"]] == [POINTS, 2 * POINTS]


def test_the_shipyard_says_when_house_rules_are_for_the_other_edition(visitor, club):
    def cautions(edition):
        keys = {"name": "Tub", "mass": 50, "thrust": 2, "hull": 15, "edition": edition}
        fleet = {"name": "F", "edition": edition, "designs": {"Tub": keys}}
        fleet["ships"] = [{"design": "Tub"}]
        host = visitor(club)
        design = host.call("POST", "/api/shipyard/design", json={"keys": keys})
        priced = host.call("POST", "/api/shipyard/fleet", json={"keys": fleet})
        assert priced["ships"][0]["notes"] == design["cautions"]
        return design["cautions"]

    assert cautions("fleet-book") == []
    assert '"Club night" do not apply' in cautions("continuum")[0]


def test_an_uploaded_format_uses_only_house_rules_that_the_server_has(visitor, club, tmp_path):
    (tmp_path / "club.toml").write_text(RULES)
    format = {"name": "league.toml", "text": f"rules = '{tmp_path / 'club.toml'}'"}
    fleet = {"name": "F", "designs": {"Spike": tomllib.loads(SHIP)}, "ships": [{"design": "Spike"}]}
    body = {"keys": fleet, "format": format}
    assert visitor(club).call("POST", "/api/formats/check", json=body)["total"] == POINTS
    refusal = visitor().call("POST", "/api/formats/check", 422, json=body)["error"]
    assert "needs the house rules" in refusal


def test_the_servers_rules_reach_the_shipyard_the_odds_and_the_table(visitor, club):
    host, keys = visitor(club), tomllib.loads(SHIP)
    assert "railgun" in [part["kind"] for part in host.call("GET", "/api/shipyard")["parts"]]
    saved = host.call("POST", "/api/library", json={"kind": "design", "keys": keys})
    assert (saved["npv"], saved["playable"]) == (POINTS, True)
    fleets = {"designs": {"Spike": keys}, "sides": [[{"design": "Spike"}]]}
    assert host.call("POST", "/api/catalogue/price", json=fleets)[0]["total"] == POINTS
    assert host.call("POST", "/api/odds", json={"weapons": ["railgun"]})["mean"] == pytest.approx(
        1.5
    )
    options = host.call("GET", "/api/options")["full-thrust"]
    assert {option["key"]: option["default"] for option in options}["ramming"]
    sides = [{"name": name, "units": [{"design": "Spike"}]} for name in "AB"]
    host.create({"designs": {"Spike": keys}, "sides": sides}).my_move()
    assert "Railgun" in str(host.state())


def test_a_scenario_that_the_rules_break_is_not_offered(visitor, club):
    offered = [offer["name"] for offer in visitor(club).call("GET", "/api/scenarios")]
    assert {"graser-trial", "armageddon"} <= set(offered) and "phalon-raid" not in offered


def test_the_odds_page_names_the_rules_and_compares_the_weapon(visitor, seated, club):
    page = seated(visitor(club), "/odds").page
    page.wait_for_selector(".site-header >> text=House rules: Club night")
    page.click("#add")
    page.get_by_label("Weapon", exact=True).last.select_option("railgun")
    page.wait_for_selector("#charts th:text-is('Railgun')")


def test_two_apps_in_one_process_have_their_own_rules(tmp_path):
    def answers(app):
        async def ask():
            transport, host = httpx.ASGITransport(app), {"authorization": "Bearer token"}
            async with httpx.AsyncClient(transport=transport, headers=host) as http:
                paths = ("house-rules", "odds/weapons", "options", "catalogue")
                return [(await http.get(f"http://localhost/api/{path}")).json() for path in paths]

        names, weapons, options, ships = in_a_loop(ask())
        (ramming,) = (each for each in options["full-thrust"] if each["key"] == "ramming")
        phalons = any(ship["faction"] == "Phalon" for ship in ships)  # a 50-mass pulser fits none
        return names, "railgun" in str(weapons), ramming["default"], phalons

    club = RulesByGame.read([house_rules_from(tomllib.loads(RULES), "club.toml")])
    with closing(Store(tmp_path / "firecon.sqlite")) as store:
        apps = [create_app(store, Policy("token"), rules) for rules in (club, None)]
        assert answers(apps[0]) == (["Club night"], True, True, False)
        assert answers(apps[1]) == ([], False, False, True)
