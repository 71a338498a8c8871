"""A Full Thrust scenario's pack: its map, its terms, and each side's own pages."""

import math
import random
from xml.etree import ElementTree

import pytest
from support.sheets import assert_tidy, roles

from firecon.draw.sheets.figures import Figure, Shape
from firecon.draw.sheets.packs import pack_pages
from firecon.draw.sheets.pdf import as_pdf
from firecon.draw.sheets.scenario_map import scenario_map
from firecon.draw.sheets.svg import as_svg
from firecon.files.printable import scenario_sides
from firecon.files.scenarios import scenario_from

SYSTEMS = [{"kind": "beam", "class": 1}, {"kind": "fire_control"}]
BOAT = {"mass": 30, "thrust": 4, "ftl": True, "hull": 8, "armour": 3, "systems": SYSTEMS}
HANGARS = [{"kind": "hangar", "count": 2}]
DESIGNS = {
    "Boat": BOAT,
    "Fort": BOAT | {"thrust": 0, "ftl": False},
    "Carrier": {"mass": 60, "thrust": 2, "hull": 12, "systems": HANGARS},
}
KINDS = ["asteroid", "planet", "dust_cloud", "meteors"]
RULE_IDS = {"FT-AST-2", "FT-TER-1", "FT-TER-3", "FT-BASE-1", "FT-FTL-1", "FT-SET-3"}


def boat(**keys):
    return {"units": [{"design": "Boat", **keys}]}


def setup(blue=(), red=(), **keys):
    sides = [{"name": "Blue"} | boat() | dict(blue), {"name": "Red"} | boat() | dict(red)]
    return scenario_from({"name": "Trial", "designs": DESIGNS, "sides": sides, **keys}, "test")


def pack(*sides, paper="a4", **keys):
    return pack_pages(scenario_sides(setup(*sides, **keys)), paper)


def said(*pages):
    return " ".join(text.text for page in pages for text in page.texts())


def rock(kind="asteroid", **keys):
    return {"kind": kind, "at": [18, 30], "radius": 3} | keys


def test_the_first_page_sets_the_table_and_each_briefing_is_on_its_own_sides_pages():
    zone = {"zone": [[2, 1], [30, 9]], "velocity": [4, 9]}
    goal = {"what": "held", "name": "the gate", "at": [50, 20], "radius": 6, "points": 70}
    late = boat(name="Tardy", arrives=3, by="ftl", at=[60, 40], course=8, velocity=11)
    both, blue, red = pack(
        {"briefing": "Go left.", "deploy": zone, "goals": [goal], "safe_edge": "north"},
        {"briefing": "Go right.", **late},
        description="A story.",
        terrain=[rock(name="Flint", course=4, velocity=2)],
        turns=7,
    )
    expected = (
        "A story.|72 by 48 mu. 7 turns|Flint Asteroid 18, 30 3 2 mu a turn, course 4|"
        "the gate Goal area 50, 20 6|(2, 1) to (30, 9)|Blue zone|Blue safe edge|"
        "R1 by FTL, turn 3|Blue: 70 points"
    )
    assert [words for words in expected.split("|") if words not in said(both)] == []
    assert [("Go left." in said(p), "Go right." in said(p)) for p in (both, blue, red)] == [
        (False, False),
        (True, False),
        (False, True),
    ]
    assert "a velocity from 4 to 9" in said(blue)
    assert "R1 Tardy Arrives on turn 3, by FTL 60, 40 8 11" in said(red)
    assert_tidy([both, blue, red])


def test_the_map_is_to_scale_with_north_up():
    scenario = setup(boat(at=[60, 12], course=3), terrain=[rock("planet")]).scenario
    (part,) = roles([scenario_map(scenario, 500, 400)], "map")
    shapes = [mark for mark in part.marks if isinstance(mark, Shape)]
    frame = next(s for s in shapes if s.fill == "none" and len(s.points) == 4)
    (left, top), _, (right, bottom), _ = frame.points
    scale = (right - left) / 72
    assert (bottom - top) / 48 == pytest.approx(scale)

    def on_table(shape):
        return [((x - left) / scale, (bottom - y) / scale) for x, y in shape.points]

    planet = on_table(max(shapes, key=lambda shape: len(shape.points)))
    assert [math.dist(point, (18, 30)) for point in planet] == pytest.approx([3] * len(planet))
    bow_x, bow_y = on_table(next(s for s in shapes if s.fill == "black"))[0]
    assert 60 < bow_x < 61 and bow_y == pytest.approx(12)


@pytest.mark.parametrize(("at_half", "share"), [(True, 50), (False, 100)])
def test_the_terms_give_this_battles_figures(at_half, share):
    keys = {"options": {"retreat_at_half": at_half}}
    fleet = setup().scenario.ships[0].sheet.points
    text = said(pack(**keys)[0])
    assert f"{share}% if it fled" in text
    assert f"decisive with a lead of {math.ceil(0.4 * fleet)} or" in text
    assert f"clear with a lead of {math.ceil(0.15 * fleet)} or" in text
    text = said(pack({"wins_by_default": True}, **keys)[0])
    assert f"decisive with a lead of {math.ceil(0.15 * fleet)} or more, clear if level" in text


@pytest.mark.parametrize(
    ("red", "terrain", "rules"),
    [
        ({}, [], ""),
        ({}, [rock()], "FT-AST-2"),
        ({}, [rock("dust_cloud"), rock("meteors")], "FT-TER-1 FT-TER-3"),
        (boat(design="Fort", base=True, at=[9, 9]), [], "FT-BASE-1"),
        (boat(arrives=2), [], "FT-SET-3"),
        (boat(arrives=2, by="ftl", at=[9, 9]), [], "FT-FTL-1"),
    ],
)
def test_the_reference_has_only_the_rules_that_the_scenario_uses(red, terrain, rules):
    text = said(pack({}, red, terrain=terrain)[0])
    assert {rule for rule in RULE_IDS if rule in text} == set(rules.split())


def test_starting_damage_is_crossed_off_and_a_base_says_so():
    hurt = boat(hull_lost=3, armour_lost=2, systems_lost=["beam", "drive"])
    _, blue, red = pack(hurt, boat(design="Fort", base=True, at=[9, 9]))

    def strokes(role):
        parts = sorted(roles([blue], role), key=lambda part: part.number)
        return [sum(isinstance(m, Shape) and m.pen == 1.3 for m in p.marks) for p in parts]

    assert strokes("hull") == [2, 2, 2, 0, 0, 0, 0, 0]
    assert strokes("armour 0") == [2, 2, 0]
    assert strokes("system")[:4] == [2, 0, 1, 0]
    assert "so thrust 2" in said(blue)
    assert ("BASE:" in said(blue), "BASE:" in said(red)) == (False, True)


def test_a_long_battle_has_a_second_orders_chart_that_starts_a_late_ship():
    text = " ".join(said(*pack(boat(arrives=14, course=2, velocity=9), turns=15)).split())
    assert f"B1 Boat {'— ' * 12}" in text
    assert "Start 13 14 15 B1 Boat C2 V9 — " in text and "C2 V9 — —" not in text


def test_a_hangar_that_is_out_holds_no_group():
    text = said(pack(boat(design="Carrier", systems_lost=["hangar"]))[1])
    assert "hangar 1" not in text and "B1a  Standard fighters, hangar 2" in text


@pytest.mark.parametrize("name", ["W" * 119, '</text>&"<b> ' * 9])
def test_long_and_hostile_words_fit(name):
    keys = {"name": name, "description": "W" * 2000, "terrain": [rock(name=name)]}
    goal = {"what": "reached", "name": name, "at": [30, 30], "radius": 4}
    side = {"briefing": "word\n" * 400, "deploy": {}, "safe_edge": "east", "goals": [goal]}
    sides = [side | {"name": name + end} | boat(name=name) for end in "12"]
    pages = pack(*sides, paper="letter", **keys)
    assert_tidy(pages)
    assert said(*pages).count("word") == 800
    assert {part.scale for page in pages for part in page.parts if part.width > 100} == {1}
    assert as_pdf(pages, name).startswith(b"%PDF")
    drawn = ElementTree.fromstring(as_svg(pages[:2], name))
    assert any(name[:20] in text.text for text in drawn.iterfind(".//{*}text"))


@pytest.mark.parametrize("table", [[72, 48], [1, 1], [10000, 1], [30, 10000]])
@pytest.mark.parametrize("floating", [False, True])
def test_a_crowded_map_keeps_within_its_frame_and_its_labels_apart(table, floating):
    rng = random.Random(1)
    terrain = [
        rock(
            KINDS[n % 4],
            at=[rng.uniform(-0.2, 1.2) * side for side in table],
            radius=[0.1, 2, 5, 10000][n % 7 % 4],
            course=n % 12 + 1,
            velocity=2,
        )
        for n in range(100)
    ]
    late = boat(count=60, arrives=2)
    keys = {"table": table, "terrain": terrain, "options": {"floating_table": floating}}
    figure = scenario_map(setup(late, late, **keys).scenario, 530, 370)
    assert figure.width <= 530.01
    page = Figure(600, 600)
    page.put(figure, 30, 30)
    assert_tidy([page])
