"""Full Thrust scenario files."""

import json
from pathlib import Path

import pytest
from support.cases import slow_if
from support.scenarios import is_large

import firecon
from firecon.files.scenarios import built_in_scenarios, rebuild_scenario, scenario_from

SAMPLES = Path(__file__).parents[1] / "data/format-1"


def scenario(first, second=({"design": "Lake"},), **keys):
    sides = [{"name": "Blue", "units": list(first)}, {"name": "Red", "units": list(second)}]
    return scenario_from({"sides": sides, **keys}, "test.toml").scenario


def test_the_first_format_opens_with_designs_from_all_three_places():
    ships = firecon.load_scenario(SAMPLES / "skirmish.toml").scenario.ships
    assert [(ship.tag, ship.name, ship.sheet.design.name) for ship in ships] == [
        ("B1", "Vigil", "Picket"),
        ("B2", "Lake", "Lake"),
        ("R1", "Fang", "Raider"),
        ("R2", "Claw", "Raider"),
        ("R3", "Ka'Tak", "Ka'Tak"),
    ]


def test_a_group_stands_abreast_to_starboard():
    ships = scenario([{"design": "Lake", "count": 3, "at": [30, 30], "course": 6}]).ships
    assert [(ship.x, ship.y) for ship in ships[:3]] == [(30, 30), (26, 30), (22, 30)]


@pytest.mark.parametrize("count", [1, 4, 200])
def test_silent_scenarios_deploy_fairly_ft_set_1(count):
    fleet = [{"design": "Lake", "count": count}, {"design": "Luna"}]
    built = scenario(fleet, fleet)
    assert (built.table.width, built.table.height, built.table.turns) == (72, 48, 12)
    for blue, red in zip(built.ships[: count + 1], built.ships[count + 1 :], strict=True):
        assert (blue.course, red.course, blue.velocity, red.velocity) == (12, 6, 6, 6)
        assert 0 < blue.y <= 6
        assert 0 < blue.x < 72
        assert (red.x, red.y) == pytest.approx((72 - blue.x, 48 - blue.y))


def test_a_tall_table_is_entered_from_its_long_edges():
    blue, red = scenario([{"design": "Lake"}], table=[40, 90]).ships
    assert (blue.course, blue.y, red.course, red.y) == (3, 45, 9, 45)


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"design": "Lakke"}, r'sides\[1\].units\[1\].design: "Lakke" .* did you mean "Lake"'),
        ({"design": "Lake", "at": [70, 3], "count": 2}, "at 74, 3, off the 72 by 48 table"),
        ({"design": "Lake", "count": 501}, "limit of 500"),
        ({"design": "Lake", "count": 3, "names": ["One"]}, "1 names for 3 ships"),
        ({"design": "Lake", "course": 13}, "course"),
        ({"design": "Lake", "at": [float("nan"), 3]}, "should be a number"),
        ({"design": str(SAMPLES / "picket.toml")}, "is not in"),  # no folder, so no files
    ],
)
def test_a_unit_that_cannot_fight_is_refused_by_name(unit, message):
    with pytest.raises(firecon.InputError, match=message):
        scenario([unit])


def test_an_illegal_design_cannot_fight():
    designs = {"Brick": {"mass": 10, "thrust": 2, "hull": 10}}
    with pytest.raises(firecon.InputError, match=r"Brick is illegal.*1 too much"):
        scenario([{"design": "brick"}], designs=designs)


def test_limits_and_unknown_games():
    with pytest.raises(firecon.InputError, match="turns: is over the limit of 200"):
        scenario([{"design": "Lake"}], turns=201)
    with pytest.raises(firecon.InputError, match='did you mean "full-thrust"'):
        scenario([{"design": "Lake"}], game="ful thrust")


def test_cpv_can_be_the_score():
    # Worked example 1.
    assert scenario([{"design": "Furious"}], points="CPV").ships[0].sheet.points == 196


@pytest.mark.parametrize(
    "name", slow_if(is_large, [*built_in_scenarios(), SAMPLES / "skirmish.toml"])
)
def test_the_document_alone_gives_the_same_battle(name):
    setup = firecon.load_scenario(name)
    again = rebuild_scenario(setup.scenario.game, json.loads(json.dumps(setup.document)), "test")
    captains = ("random", "random")
    assert firecon.fight(again, 1, captains) == firecon.fight(setup, 1, captains)


def test_an_empty_hangar_stays_empty_in_battle():
    units = [{"design": "UNSC/Star", "fighters": ["interceptor", "none", "torpedo"]}]
    sides = [{"name": "A", "units": units}, {"name": "B", "units": [{"design": "Lake"}]}]
    scenario = scenario_from({"name": "X", "sides": sides}, "x", None, []).scenario
    hangars = [
        system.index for system in scenario.ships[0].sheet.systems if system.kind == "hangar"
    ]
    placed = [(group.tag, group.hangar) for group in scenario.groups]
    assert placed == [("A1a", hangars[0]), ("A1b", hangars[2])]
