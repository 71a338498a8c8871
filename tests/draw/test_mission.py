"""Terrain, zones, arrivals, goals and briefings, in the opening of the log and in the report."""

import gzip
from pathlib import Path

import pytest

from firecon.core.journal import REFEREE, side_only
from firecon.draw.log import battle_log
from firecon.draw.report import report_page
from firecon.draw.thrust.tracks import cut_short
from firecon.files.errors import InputError
from firecon.files.records import record_from

HOSTILE = '<img src=x>&"'
RELEASED = Path(__file__).parent.parent / "data/release-0.1.0/full-thrust.json.gz"
DRIFT = {"kind": "drift", "places": [[13, 40], [30, 30], [60, 10], [10, 22]]}


def move(*track):
    now = {"course": 12, "velocity": 6, "rolled": False}
    return {"kind": "move", "ship": 0, "order": "-", "track": list(track), **now}


@pytest.fixture
def briefed(duel, mission):
    """As `duel`, with the mission. Ajax is deployed, and Brand is damaged and due by FTL."""

    def record(*events):
        made = duel(*events, mission=mission)
        status = ["working", "lost", "wrecked", *["working"] * 3, "lost", "working"]
        damage = {"hull_lost": 2, "armour_left": [1], "status": status, "thrust": 2}
        made.events[0][1]["ships"][1] |= {"arrives": 2, "by_ftl": True, "damage": damage}
        deploy = {"kind": "deploy", "ship": 0, "x": 30, "y": 10, "course": 12, "velocity": 6}
        early = [
            (side_only(0), {"kind": "briefing", "side": 0, "text": "Run north."}),
            (side_only(1), {"kind": "briefing", "side": 1, "text": f"Lie low. {HOSTILE}"}),
            (3, deploy),
        ]
        made.events[1:1] = [(seen, {"rule": "FT-TEST", **event}) for seen, event in early]
        return made

    return record


def go_to(page, step):
    page.fill("#scrubber", str(step))
    page.evaluate("new Promise(requestAnimationFrame)")


def place_of(page, selector):
    """The middle of a shape, in mu on the table of 72 by 48."""
    x, y, left, top, width = page.evaluate(
        """(selector) => {
          const [shape, cloth] = [selector, ".cloth"].map((s) => document.querySelector(s));
          const [box, table] = [shape.getBoundingClientRect(), cloth.getBBox()];
          const svg = document.getElementById("table").getBoundingClientRect();
          const middle = [box.x + box.width / 2 - svg.x, box.y + box.height / 2 - svg.y];
          return [...middle, table.x, table.y, table.width];
        }""",
        selector,
    )
    return pytest.approx([(x - left) * 72 / width, 48 - (y - top) * 72 / width], abs=0.05)


def test_the_log_opens_with_all_that_a_side_knows(briefed):
    assert [line.text for line in battle_log(briefed(), side_only(0))[2:-3]] == [
        "Vesta: asteroid, 4 mu across, at (10, 40), drifting 3 mu a turn on course 3",
        "Earth: planet, 10 mu across, at (30, 30)",
        "Dust cloud: 12 mu across, at (60, 10)",
        "The Scree: meteors, 8 mu across, at (10, 22)",
        "Blue: 1 ship, 150 points",
        "Ships deploy between (20, 0) and (40, 12), at velocity 4 to 8",
        "Ships are safe once off the north edge",
        "B1 Ajax: Test Cruiser, 150 points",
        "Hull 3/3/3/3, thrust 4; to be deployed",
        "Red: 1 ship, 150 points",
        "R1 Brand: Test Cruiser, 150 points",
        "Hull 3/3/3/3, armour 3, thrust 4; due on turn 2 by FTL near (30, 22), "
        "course 6, velocity 6",
        "Has already lost 2 armour, 2 hull, Graser 2 #2, AMT #3 (beyond repair) "
        "and Main drive #7 (thrust now 2)",
        "To win",
        "Blue: Ajax safely through",
        "Otherwise: Red",
        "The beacon: within 6 mu of (50, 30)",
        "Briefing for Blue",
        "Run north.",
    ]


def test_a_sides_report_does_not_hold_the_enemys_briefing(briefed):
    pages = [report_page(briefed(), seen) for seen in (side_only(0), side_only(1), REFEREE)]
    held = [("Run north" in page, "Lie low" in page) for page in pages]
    assert held == [(True, False), (False, True), (True, True)]


@pytest.mark.parametrize(
    ("part", "wrong"),
    [
        ("terrain", {"radius": float("nan")}),
        ("terrain", {"ship": 2}),
        ("goals", {"ships": [-1]}),
        ("zones", {"side": 2}),
    ],
)
def test_a_mission_that_makes_no_sense_is_an_input_error(duel, mission, part, wrong):
    mission[part][0] |= wrong
    with pytest.raises(InputError, match=r"number 1 \(start\)"):
        report_page(duel(mission=mission), REFEREE)


@pytest.mark.parametrize(
    ("centre", "expected"),
    [
        ([0, 7], [[0, 0], [0, 2], [0, 2]]),
        ([10, 23], [[0, 0], [0, 20], [6, 20]]),  # 3 aside, so 4 short
        ([0, 1], [[0, 0]] * 3),
        ([40, 0], [[0, 0]] * 3),
    ],
)
def test_a_crash_ends_a_track_on_the_rim(centre, expected):
    assert cut_short([[0, 0], [0, 20], [20, 20]], centre, 5) == expected


def test_terrain_is_where_the_rules_have_it_and_shows_its_next_move(visit, briefed):
    crash = {"kind": "collision", "ship": 0, "terrain": 1, "needs": 7, "die": 0, "dodged": False}
    crash |= {"x": 30, "y": 40, "damage_die": 0, "damage": 0}
    fate = {"kind": "fate", "ship": 0, "fate": "destroyed", "cause": "collision"}
    page = visit(briefed(DRIFT, move([30, 10], [30, 25], [30, 40]), crash, fate))
    page.click("#whole")
    go_to(page, 1)
    kinds = ("asteroid", "planet", "dust_cloud", "meteors")
    places = [place_of(page, f".{kind} .rim") for kind in kinds]
    assert places == [[10, 40], [30, 30], [60, 10], [10, 22]]
    assert place_of(page, "circle.next") == [13, 40]
    assert place_of(page, ".zone") == [30, 6]
    assert place_of(page, ".region") == [50, 30]
    assert place_of(page, ".safe-edge polyline") == [36, 48]
    go_to(page, 2)
    assert place_of(page, ".asteroid .rim") == [13, 40]
    assert place_of(page, "circle.next") == [16, 40]
    assert place_of(page, "#table .destroyed") == [30, 25]
    assert page.locator(".zone").count() == 0


def test_a_damaged_ship_is_due_and_arrives_while_another_gets_away(visit, briefed):
    safe = {"kind": "fate", "ship": 0, "fate": "safe", "cause": "edge"}
    arrival = {"kind": "arrival", "ship": 1, "x": 34, "y": 22, "scatter": [3, 4]}
    page = visit(briefed(move([30, 10], [30, 30], [30, 50]), safe, arrival))
    ajax, brand = page.locator(".card").all()
    for shown in ("due on turn 2", "hull 10/12", "armour 1/3", "thrust 2/4", "Lost: Graser 2, AMT"):
        assert shown in brand.inner_text()
    assert "R1 · turn 2" in page.text_content("#table")
    assert place_of(page, ".scatter") == [30, 22]
    assert page.locator("#table .deploying").count() == 1
    brand.click()
    assert brand.locator(".ship-sheet [data-state=gone]").count() == 4
    go_to(page, 3)
    assert ajax.locator(".fate").inner_text() == "safe"
    assert brand.locator(".fate").count() == 0
    assert page.locator(".scatter, #table .due, .deploying").count() == 0


def test_the_panel_follows_the_goals(visit, briefed):
    end = {"kind": "end", "turn": 1, "winner": 0, "score": [0, 20], "awards": [], "withdrew": []}
    end |= {"fighter_points": [], "grade": "narrow", "reason": "Ajax safely through"}
    end |= {"progress": [1, 2, 1], "met": [True, False, True]}
    record = briefed({"kind": "goal", "goal": 1, "progress": 2, "met": False}, end)
    page = visit(record, side_only(0))
    assert page.locator(".goal .aim").all_inner_texts() == [
        "Wins with Ajax safely through (B1)",
        "Scores 50 for the beacon held (R1)",
        "Scores 20 for Brand kept safe (R1)",
        "Wins if it lasts 6 turns and the enemy has not won",
    ]
    assert page.locator(".briefing").all_inner_texts() == ["Briefing for Blue\n\nRun north."]
    for step, counts in [
        (0, ["not met", "0 of 3 turns"]),
        (2, ["not met", "2 of 3 turns"]),
        (3, ["met", "2 of 3 turns", "met"]),
    ]:
        go_to(page, step)
        assert page.locator(".goal .count").all_inner_texts() == counts
    assert page.inner_text(".goals .tally") == "turn 1 of 6"
    assert page.inner_text("#verdict") == "Blue won a narrow victory on turn 1"


def test_a_scenarios_words_stay_text_and_fit_a_phone(visit, briefed, mission):
    mission["terrain"][1]["name"] = mission["goals"][1]["region"]["name"] = HOSTILE
    mission["goals"][0]["text"] = HOSTILE + "W" * 120
    page = visit(briefed())
    assert page.locator("#table .label", has_text=HOSTILE).count() == 2
    assert page.text_content(".goals").count(HOSTILE) == 2
    assert page.locator("img").count() == 0
    page.set_viewport_size({"width": 390, "height": 844})
    for place in ("html", "#units"):
        assert page.eval_on_selector(place, "e => e.scrollWidth <= e.clientWidth")


def test_a_record_of_the_first_release_draws_with_no_mission(visit):
    record = record_from(gzip.decompress(RELEASED.read_bytes()).decode(), "released")
    page = visit(record)
    page.keyboard.press("End")
    assert page.inner_text(".terms") == "The higher score wins."
    assert page.inner_text("#caption") == "Result"
