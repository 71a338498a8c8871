"""A Full Thrust scenario's terrain, goals, zones, reinforcements and starting damage."""

import json

import pytest
from support.scenarios import MISSION, open_table
from support.tabletop import disc

import firecon
from firecon.core.goals import NO_DEFENDER
from firecon.files.disk import toml_from
from firecon.files.scenarios import rebuild_scenario, scenario_from

STATION = {"mass": 100, "thrust": 0, "hull": 30}
BASE = {"design": "Station", "base": True, "at": [30, 30]}


def setup(unit=None, side=None, **keys):
    """Blue has one line of units, a Lake unless `unit` says otherwise, against three freighters."""
    blue = {"name": "Blue", "units": [{"design": "Lake"} | (unit or {})]} | (side or {})
    red = {"name": "Red", "units": [{"design": "Light Freighter", "name": "Mule", "count": 3}]}
    keys = {"sides": [blue, red], "designs": {"Station": STATION}} | keys
    return scenario_from(keys, "test.toml")


def corners(zone):
    return zone.west, zone.south, zone.east, zone.north, zone.slowest, zone.fastest


@pytest.mark.parametrize("stored", [False, True])
def test_the_first_format_opens_whole(stored):
    opened = firecon.load_scenario(MISSION)
    if stored:
        opened = rebuild_scenario("full-thrust", json.loads(json.dumps(opened.document)), "record")
    scenario = opened.scenario
    table, ships = scenario.table, scenario.ships
    assert [(t.name, t.x, t.y, t.radius, t.velocity) for t in table.terrain] == [
        ("Tern", 50, 6, 4, 0),
        ("Asteroid", 30, 30, 2.5, 3),
        ("Dust cloud", 28, 16, 6, 0),
        ("Meteors", 18, 22, 4, 0),
        ("Station", 46, 28, 2, 0),
    ]
    assert scenario.terms() == [
        "Runners: at least one Freighter safely through",
        "Pickets: both Freighter ships destroyed",
        "Otherwise: Pickets",
        "50 points to Runners: the gap held for 2 turns by at least one ship",
    ]
    assert (table.safe_edges, table.zones[1]) == (["east", ""], None)
    assert (corners(table.zones[0]), table.zones[0].ships) == ((0, 10, 10, 30, 10, 14), [0, 1, 2])
    assert [ship.velocity for ship in ships] == [12, 12, 12, 12, 0, 4, 4]
    assert [(s.returns_on, s.start.by_ftl, s.x, s.y) for s in ships if s.returns_on] == [
        (2, True, 40, 32),
        (3, False, 30, 36),
    ]
    assert (ships[2].hull_lost, ships[2].thrust()) == (3, 2)
    assert scenario.briefings == ["Get one freighter through.", "Nothing passes."]


def test_ft_set_1_a_file_with_none_of_the_keys_has_an_open_table():
    scenario = firecon.load_scenario(open_table("graser-trial")).scenario
    table = scenario.table
    assert (table.terrain, table.goals, table.zones) == ([], [], [None, None])
    assert (table.safe_edges, table.defender) == (["", ""], NO_DEFENDER)
    options = setup().scenario.table.options
    assert (options.aft_fire, options.retreat_at_half) == (True, False)


def test_ft_set_5_the_standard_engagement():
    standard = setup(engagement="standard")
    table = standard.scenario.table
    assert (table.width, table.height, table.turns) == (84, 56, 10)
    assert (table.options.aft_fire, table.options.retreat_at_half) == (False, True)
    assert [corners(zone) for zone in table.zones] == [(0, 0, 8, 56, 8, 12), (76, 0, 84, 56, 8, 12)]
    blue = standard.scenario.ships[0]
    assert (blue.x, blue.y, blue.course, blue.velocity) == (4, 28, 3, 10)
    assert standard.document["scenario"]["engagement"] is None  # it is written out


def test_ft_set_5_a_scenarios_own_keys_outrank_it():
    keys = {"turns": 12, "table": [72, 48], "options": {"aft_fire": True}}
    side = {"edge": "north", "velocity": 3}
    scenario = setup(side=side, engagement="standard", **keys).scenario
    table = scenario.table
    assert (table.width, table.turns, table.options.aft_fire) == (72, 12, True)
    assert (table.zones[0], scenario.ships[0].velocity) == (None, 3)
    assert corners(table.zones[1]) == (0, 0, 72, 8, 8, 12)


def goal(what, **keys):
    return {"side": {"goals": [{"what": what, **keys}]}}


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (goal("destroyed"), "at least one enemy ship destroyed"),
        (goal("crippled", of="mule", count=2), "2 of the 3 mule ships crippled"),
        (goal("lost", of=["R1", "R3"], count=2), "R1 and R3 destroyed or driven off the table"),
        (goal("destroyed", of="Light Freighter", count=3), "all 3 Light Freighter ships destroyed"),
        (goal("held_out"), "Lake still fighting after 12 turns"),
    ],
)
def test_a_goal_names_ships_by_name_design_or_tag(keys, text):
    assert setup(**keys).scenario.table.goals[0].text == text


PLANET = disc("planet", (30, 30), 5, name="Tern")
FLOATING = {"options": {"floating_table": True}}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (goal("destroyed", of="Mul"), r'goals\[1\]: "Mul" is not an enemy ship.*mean "Mule"'),
        (goal("protected", of="Mule"), '"Mule" is not a ship of this side'),
        (goal("destroyed", count=4), "count 4, and 3 is the most"),
        (goal("destroyed", count=10**30), r"goals\[1\].count"),
        (goal("not_safe"), "needs Red to have a `safe_edge`"),
        (goal("held", at=[9, 9]), "needs `at` and `radius`"),
        (goal("held_out", turns=13), "turns 13, and the battle lasts 12"),
        (goal("reached", at=[90, 9], radius=5), "all of its area off the 72 by 48 table"),
        (goal("reached", at=[30, 30], radius=5) | {"terrain": [PLANET]}, "its area inside Tern"),
        ({"terrain": [disc("asteroid", (400, 24), 3)]}, r"terrain\[1\].at: puts all of it off"),
        ({"terrain": [disc("comet", (9, 9), 3)]}, r"terrain\[1\].kind"),
        ({"terrain": [disc("asteroid", (9, 9), -3)]}, r"terrain\[1\].radius"),
        ({"terrain": [disc("asteroid", (9, 9), 3, velocity=2)]}, "needs a `course`"),
        ({"terrain": [PLANET] * 101}, "terrain: .*100"),
        ({"terrain": [disc("meteors", (9, 9), 1)] * 100, "unit": BASE | {"radius": 1}}, "of 100"),
        ({"terrain": [PLANET], "unit": {"at": [31, 31]}}, "at 31, 31, inside Tern"),
        ({"terrain": [PLANET], "unit": {"at": [31, 31], "arrives": 2}}, "inside Tern"),
        ({"terrain": [PLANET], "side": {"deploy": {"zone": [[29, 29], [31, 31]]}}}, "inside Tern"),
        ({"side": {"deploy": {"zone": [[60, 0], [80, 9]]}}}, "deploy.zone: is not all on"),
        ({"side": {"deploy": {"zone": [0, 0, 8, 9]}}}, "zone: should be two opposite corners"),
        ({"side": {"deploy": {"velocity": [8, 12]}}, "unit": {"velocity": 2}}, "at 8 to 12"),
        ({"side": {"safe_edge": "north"}} | FLOATING, "a floating table has no edges"),
        ({"unit": {"arrives": 13}}, "arrives: is after the last turn"),
        ({"unit": {"by": "north"}}, "only with `arrives`"),
        ({"unit": {"arrives": 2, "by": "ftl"}}, "needs `at`"),
        ({"unit": BASE | {"base": False, "arrives": 2, "by": "ftl"}}, "has no FTL drive"),
        ({"unit": BASE | {"design": "Lake"}}, "needs a design with thrust 0"),
        ({"unit": BASE | {"count": 2}}, "is a base"),
        ({"unit": {"radius": 2}}, "only with `base = true`"),
        ({"unit": BASE | {"hull_lost": 30}}, "hull_lost is 30, and the ship has 30"),
        ({"unit": BASE | {"armour_lost": 1}}, "armour_lost is 1, and the ship has 0"),
        ({"unit": {"systems_lost": "fire_contrl"}}, 'did you mean "fire_control"'),
        ({"unit": {"systems_lost": "bridge"}}, "is a core system"),
        ({"unit": {"systems_lost": ["drive"] * 3}}, "more often than the ship has it"),
    ],
)
def test_nonsense_is_refused_with_its_place(keys, message):
    with pytest.raises(firecon.InputError, match=message):
        setup(**keys)


def test_a_goal_that_starting_damage_meets_is_refused():
    blue = {"name": "Blue", "units": [{"design": "Lake"}], "goals": [{"what": "crippled"}]}
    red = {"name": "Red", "units": [{"design": "Lake", "systems_lost": ["drive", "drive"]}]}
    with pytest.raises(firecon.InputError, match="is met before the battle starts"):
        scenario_from({"sides": [blue, red]}, "test.toml")


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        ({"unit": {"speed": 6}}, 'did you mean "velocity"'),
        ({"unit": {"course": 270}}, "1 to 12, as on a clock"),
        ({"unit": {"at": [30]}}, "two numbers"),
        ({"unit": {"Cloaked": True}}, "should be a number of turns"),
        ({"bogeys": True}, "goes under .options"),
    ],
)
def test_a_writers_slip_is_told_how_to_mend(keys, advice):
    with pytest.raises(firecon.InputError, match=advice):
        setup(**keys)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("base = True", "small letters"),
        ("name = Cinder", "double quotes"),
        ("at = (3, 4)", "square brackets"),
        ("units = [\n  { a = 1 }\n  { a = 2 }\n]", "needs a comma"),
        ("units = [\n  { a = 1 }\n[[sides]]", "closing ]"),
        ("units = [{ a = 1 b = 2 }]", "comma between"),
        ("[terrain]\n[[terrain]]", "heading in"),
    ],
)
def test_so_is_a_slip_in_toml(text, advice):
    with pytest.raises(firecon.InputError, match=advice):
        toml_from(f"{text}\n", "test.toml")


def test_a_briefing_keeps_its_paragraphs():
    opened = setup(side={"briefing": " Hold the\r\n gap.\r\n \r\n\r\nThen run.\n"})
    stored = rebuild_scenario("full-thrust", opened.document, "record")
    assert stored.scenario.briefings[0] == "Hold the gap.\n\nThen run."
