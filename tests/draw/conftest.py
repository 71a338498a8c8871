import pytest
from support.scenarios import open_table

from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE
from firecon.draw.report import report_page
from firecon.files.scenarios import find_scenario


@pytest.fixture(scope="session")
def siege():
    return Battle(find_scenario(open_table("siege-of-sol")), seed=1).finish()


def _card(tag, name, side, y, course, armour):
    systems = [
        ("Beam 2", "weapon", ["FP", "F", "FS"]),
        ("Graser 2", "weapon", ["F"]),
        ("AMT", "weapon", ["FP", "F", "FS"]),
        ("PDS", "weapon", []),
        ("PDS", "weapon", []),
        ("PDS", "weapon", []),
        ("Main drive", "drive", []),
        ("Bridge", "bridge", []),
    ]
    return {
        "tag": tag,
        "name": name,
        "side": side,
        "design": "Test",
        "type": "Cruiser",
        "mass": 40,
        "points": 150.0,
        "thrust": 4,
        "advanced": False,
        "rows": [3, 3, 3, 3],
        "crew_boxes": [6, 12],
        "armour": armour,
        "systems": [{"name": n, "kind": "", "role": r, "arcs": a} for n, r, a in systems],
        "x": 30.0,
        "y": y,
        "course": course,
        "velocity": 6,
        "vector": False,
        "salvoes": [],
    }


def _group(tag, side):
    kind = {"type": "standard", "name": "Standard fighters", "points": 18.0, "move": 24.0}
    aboard = {"side": side, "ship": side, "hangar": 8, "fighters": 6, "endurance": 6}
    return {"tag": tag, **kind, **aboard}


@pytest.fixture
def duel(siege):
    """Makes the record of B1 Ajax against R1 Brand: a start, turn 1, then the events given.

    As carriers they have groups B1a, B1b and R1a, and a magazine each.
    """

    def record(*events, name=None, over=True, carriers=False, **changed):
        sides = (name or "Blue", "Red")
        start = {
            "kind": "start",
            "name": name or "Duel",
            "sides": list(sides),
            "width": 72.0,
            "height": 48.0,
            "turns": 6,
            "ships": [
                _card("B1", name or "Ajax", 0, 10.0, 12, []),
                _card("R1", "Brand", 1, 22.0, 6, [3]),
            ],
            "groups": [_group("B1a", 0), _group("B1b", 0), _group("R1a", 1)] if carriers else [],
            "floating": False,
        } | changed
        for card in start["ships"] if carriers else []:
            card["salvoes"] = [2, 1]
            for role in ("hangar", "magazine"):
                card["systems"].append({"name": role.title(), "kind": "", "role": role, "arcs": []})
        told = [start, {"kind": "turn", "turn": 1}, *events]
        result = {"winner": sides[0], "turns": 1, "score": {sides[0]: 37, "Red": 0}}
        changes = {
            "name": name or "Duel",
            "sides": sides,
            "result": result if over else None,
            "events": [(3, {"rule": "FT-TEST", **event}) for event in told],
        }
        return siege.model_copy(update=changes)

    return record


@pytest.fixture
def mission():
    """For `duel`: every kind of terrain, a zone and a safe edge for Blue, and three goals."""

    def piece(kind, name, x, y, radius, velocity=0):
        disc = {"x": x, "y": y, "radius": radius, "course": 3, "velocity": velocity}
        return {"kind": kind, "name": name, **disc, "ship": None}

    def goal(side, what, text, **fields):
        plain = {"ships": [side], "needed": 1, "timed": False, "points": 0, "region": None}
        return {"side": side, "what": what, "text": text, **plain, **fields}

    beacon = {"name": "the beacon", "x": 50, "y": 30, "radius": 6}
    return {
        "terrain": [
            piece("asteroid", "Vesta", 10, 40, 2, velocity=3),
            piece("planet", "Earth", 30, 30, 5),
            piece("dust_cloud", "Dust cloud", 60, 10, 6),
            piece("meteors", "The Scree", 10, 22, 4),
        ],
        "zones": [{"side": 0, "corners": [20, 0, 40, 12], "velocities": [4, 8], "ships": [0]}],
        "safe_edges": ["north", ""],
        "goals": [
            goal(0, "safe", "Ajax safely through"),
            goal(1, "held", "the beacon held", needed=3, timed=True, points=50, region=beacon),
            goal(1, "protected", "Brand kept safe", points=20),
        ],
        "defender": 1,
        "terms": ["Blue: Ajax safely through", "Otherwise: Red"],
    }


def _unit(tag, name, side, **fields):
    bare = {"boxes": {}, "shields": [], "armour": 0, "bays": [], "guns_lost": []}
    flight = {"kind": "flight", "fighters": 8, "damage_points": 3, "condition": bare}
    return (
        {"tag": tag, "name": name, "side": side, "design": name, "origin": "Club values"}
        | {"civilian": False, "points": 4, "qse": False, "dark_centurions": False}
        | {"top_speed": 18, "dogfight": 3, "gun_modifier": 0, "limits": []}
        | {"guns": [{"name": "Attack", "arc": "FA", "bay": None}], **flight}
        | {"place": "on map", "hex": 1010, "facing": 2, "speed": 6, "carrier": None, "bay": None}
        | fields
    )


@pytest.fixture(scope="session")
def patrol():
    return Battle(find_scenario(open_table("patrol")), seed=1).finish()


@pytest.fixture
def raid(patrol):
    """Makes a Galactica record: a start, turn 1 and its first impulse, then the events given.

    An event that is one side's secret comes as (side, event).
    """

    def record(*events, name="Atlantia"):
        guns = [{"name": n, "arc": "FA", "bay": None} for n in ("Pulsar", "Ph-1", "Ph-1")]
        bays = [{"fighter": 8, "shuttle": 1, "cargo": 1, "hull": 4}]
        sheet = {"boxes": {"f_hull": 4}, "shields": [9] * 6, "armour": 2, "bays": bays}
        ship = {"kind": "ship", "design": "Battlestar", "guns": guns, "fighters": 0}
        units = [
            _unit("Co1", name, 0, **ship, condition={**sheet, "guns_lost": []}),
            _unit("Co2", "Viper", 0, place="aboard", hex=0, carrier=0, bay=0),
            _unit("Cy1", "Raider", 1),
            _unit("Cy2", "Dark Raider", 1, qse=True, hex=1410, fighters=2, origin="Ann's values"),
        ]
        start = (
            {"kind": "start", "name": "Raid", "sides": ["Colonial", "Cylon"], "era": "armageddon"}
            | {"columns": 42, "rows": 30, "turns": 3, "options": [], "origin": "Club values"}
            | {"squads": [0, 2], "ambushers": [0, 0], "safe_edges": ["east", None]}
            | {"goals": [f"Cylon: {name} crippled"], "units": units}
        )
        told = [start, {"kind": "turn", "turn": 1}, {"kind": "impulse", "impulse": 1}, *events]
        heard = [(1 << e[0], e[1]) if isinstance(e, tuple) else (3, e) for e in told]
        ruled = [(audience, {"rule": "GAL-TEST", **event}) for audience, event in heard]
        return patrol.model_copy(update={"events": ruled})

    return record


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a record's report. Any complaint on the console, or any request, fails the test."""
    page = browser.new_page(viewport={"width": 1280, "height": 760}, reduced_motion="reduce")
    page.set_default_timeout(10_000)
    file = tmp_path / "report.html"
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))

    def open_report(record, audience=REFEREE):
        file.write_text(report_page(record, audience), encoding="utf-8")
        page.goto(file.as_uri())
        page.wait_for_selector("#table .ship")
        return page

    yield open_report
    page.close()
    assert faults == []
