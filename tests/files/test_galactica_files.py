"""Reading Galactica scenarios and values files."""

import re
import tomllib
from pathlib import Path

import pytest
from support.scenarios import RESCUE

from firecon.core.dice import ScriptedDice
from firecon.core.journal import Journal
from firecon.files.errors import InputError
from firecon.files.galactica.values import HOUSE, galactica_rules
from firecon.files.house_rules import house_rules_from
from firecon.files.scenarios import read_scenario, rebuild_scenario, scenario_from
from firecon.galactica.orders import Orders

ROOT = Path(__file__).parents[2]
RAID = ROOT / "tests/data/format-1/galactica-raid.toml"
VALUES = ROOT / "tests/data/format-1/galactica-values.toml"


def edited(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    return tomllib.loads(text.replace(old, new, 1))


def raid(old="", new=""):
    return scenario_from(edited(RAID, old, new), "raid.toml")


def values(old="", new=""):
    return galactica_rules([house_rules_from(edited(VALUES, old, new), "club.toml")])


def opening(setup):
    journal = Journal()
    setup.scenario.start(ScriptedDice(), journal)
    return journal.events[0]


def test_the_format_1_scenario():
    start = opening(raid())
    assert [start[key] for key in ("columns", "rows", "turns", "era")] == [30, 20, 2, "classic"]
    assert (start["squads"], start["ambushers"]) == ([0, 2], [0, 2])
    assert start["options"] == ["cylon_handicap", "d8"]
    assert [(card["tag"], card["hex"], card["fighters"]) for card in start["units"][:5]] == [
        ("Co1", 810, 0),
        ("Co2", 0, 4),
        ("Co3", 0, 4),
        ("Cy1", 1808, 8),
        ("Cy2", 1812, 8),
    ]
    assert [card["bay"] for card in start["units"][1:3]] == [0, 1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('at = "0810"', "Hex = 810"),
        ('facing = "C"', 'FACING = " c"'),
        ('"dark_raider"', '"Dark Raider"'),
        ('"starhound"', '"starhound viper"'),
        ("death_squads = 2", '"Death Squads" = "2"'),
        ('"bays_closed"', '"Bays closed"'),
        ('of = "Bellérophon"', 'of = "GUNSTAR"'),
        ('"galactica"', '"Galactica"'),
    ],
)
def test_a_scenario_as_people_type_it(old, new):
    assert opening(raid(old, new)) == opening(raid())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"gunstar"', '"gunstra"', 'units[1]: "gunstra" is not a design; did you mean "gunstar"?'),
        ('"0810"', '"3110"', "off the map"),
        ('"0810"', '"H8"', "is not a hex number"),
        ('at = "0810"', "", "either `at` or `ambush`"),
        ('"C"', '"G"', "facing"),
        ("speed = 10", "speed = 31", "its top speed is"),
        ("speed = 10", "count = 3", "2 hexes for 3 units"),
        ("speed = 4", "qse = true", "only fighters"),
        ("speed = 4", "fighters = 4", "only a flight"),
        ("count = 2, fighters = 4", "count = 99", "no room aboard"),
        ('"dark_raider"', '"raider"', "needs a QSE"),
        ("ambush = 6", "ambush = 60", "no hex is 60 or more"),
        ("death_squads = 2", "death_squads = 17", "the side has 16 Raiders"),
        ("death_squads = 2", "wins_by_default = true", "only one can win by default"),
        ('of = "Bellérophon"', 'of = "Pegasus"', "is not an enemy ship"),
        ('"bays_closed"', '"destroyed"', "1 is the most that can be met"),
        ("d8 = true", "d9 = true", "is not a key here"),
        ("format = 1", "format = 2", "upgrade Firecon"),
        ("turns = 2", "turns = 201", "limit of 200"),
        ("[30, 20]", "[100, 20]", "limit of 99"),
        ("fighters = 2", "fighters = 9", "limit of 8"),
        ("fighters = 2", "count = 63", "limit of 500 units"),
        ("turns = 2", 'rules = "club"', "is not a file beside the scenario"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(old, new, words):
    with pytest.raises(InputError, match=re.escape(words)):
        raid(old, new)


def rescue(old="", new=""):
    return scenario_from(edited(Path(RESCUE), old, new), "rescue.toml")


def starting_orders(setup):
    game = setup.scenario.start(ScriptedDice())
    return game.format(Orders(setup.scenario.orders))


def test_the_format_1_rescue():
    setup = rescue()
    start = opening(setup)
    assert start["ammunition"] == galactica_rules([]).values.ammunition
    assert start["captive"] == {"side": 0, "name": "Zoë", "hexes": [910, 3603, 3818], "radius": 1}
    assert [(card["name"], card["place"], card["hex"]) for card in start["units"]] == [
        ("Bellérophon", "on map", 510),
        ("Red", "aboard", 0),
        ("Blue", "aboard", 0),
        ("Sheba", "on map", 610),
        ("Basestar", "on map", 3810),
        ("Talon", "due", 3908),
        ("Claw", "due", 3912),
    ]
    assert starting_orders(setup) == (
        "Co2 guard Co1 within 4; Co2 launch and rearm; "
        "Co3 guard Co1 within 4; Co3 launch and rearm; Co4 go to 0910; "
        "Cy2 pursue Co1; Cy2 dive on Co1 bay 1; Cy3 pursue Co1; Cy3 dive on Co1 bay 1"
    )
    again = rebuild_scenario("galactica", setup.document, "record")
    assert (opening(again), starting_orders(again)) == (start, starting_orders(setup))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("guard Bellérophon within 4; ", "GUARD  co1 within 4\\n"),
        ("pursue Bellérophon", "hold course; Pursue BELLÉROPHON"),
        ('"go to 0910"', '"go to 910;"'),
        ('["0910", "3603", "3818"]', "[910, 3603, 3818, 910]"),
        ('name = "Sheba"', 'name = ["Sheba"]'),
        ("arrives = 2", 'Arrives = "2"\ncount = 2'),
    ],
)
def test_a_rescue_as_people_type_it(old, new):
    typed, tidy = rescue(old, new), rescue()
    assert (opening(typed), starting_orders(typed)) == (opening(tidy), starting_orders(tidy))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("arrives = 2", "arrives = 4", "arrives on turn 4, and the battle lasts 3"),
        ("arrives = 2", "arrives = 0", "arrives"),
        ("fighters = 4", "arrives = 2", "is not a key here"),
        ("fighters = 1", "qse = true\nmay_start_phased = true\narrives = 2", "both arrive late"),
        ('"Claw"]', '"Claw", "Fang"]', "has 3 names for 2 units"),
        ("fighters = 4", "count = 3", "has 2 names for 3 units"),
        (
            '"go to 0910"',
            '"go to 4110"',
            "sides[1].units[2]: has orders that are refused: hex 4110",
        ),
        ("go to 0910", "pursue Tallon", 'but no unit has that name; did you mean "Talon"?'),
        ("go to 0910", "pursue Red", "Co2 Red is not an enemy"),
        ("go to 0910", "pop in", "it has no QSE generator"),
        ("go to 0910", "speed 4", "which is not a standing order"),
        ("go to 0910", "Co4 go to 0910", "is no instruction"),
        ('["Red", "Blue"]', '"Bellérophon"', "but 2 units have that name; give one its own"),
        ("bay 1", "bay 9", "has no such bay"),
        ('safe_edge = "west"', "", "needs Colonial to have a `safe_edge`"),
        ('"3818"]', '"4118"]', "has a place at 4118, off the map"),
        ('places = ["0910", "3603", "3818"]', "", "needs `places` to search"),
        ("radius = 1", "turns = 2", "takes no `at`, `turns` or `count`"),
        ('of = "Sheba"', 'of = "Talon"', "is not a unit of this side"),
        ('"rescued"', '"reached"\nat = 910', "takes `places` only if it is rescued"),
        ("radius = 1", '[[sides.goals]]\nwhat = "rescued"\nplaces = 910', "is a second rescue"),
    ],
)
def test_a_mistake_in_a_rescue_is_named(old, new, words):
    with pytest.raises(InputError, match=re.escape(words)):
        rescue(old, new)


@pytest.mark.parametrize(("game", "counters"), [("galactica", 2), ("galactica-quick", 1)])
def test_a_list_of_names_gives_the_count_and_a_flights_counters_share_its_name(game, counters):
    line = {"design": "azure", "name": ["Red", "Blue"], "at": 505}
    keys = {"game": game}
    if game == "galactica":
        line["fighters"], keys["options"] = 2, {"small_scale": True}
    keys["sides"] = [{"name": name, "units": [line]} for name in ("Colonial", "Cylon")]
    names = [card["name"] for card in opening(scenario_from(keys, ""))["units"]]
    assert names == (["Red"] * counters + ["Blue"] * counters) * 2


def test_a_values_file_replaces_the_fighter_table_and_takes_the_credit(tmp_path):
    (tmp_path / "club.toml").write_bytes(VALUES.read_bytes())
    (tmp_path / "raid.toml").write_bytes(b'rules = "club"\n' + RAID.read_bytes())
    for setup in (read_scenario(tmp_path / "raid.toml"), read_scenario(RAID, [VALUES])):
        start = opening(setup)
        assert setup.scenario.setup.values.flight_table[-1] == [1, 2, 3, 4, 5, 6, 7, 8]
        assert start["origin"] == "Club values"
        assert [card["origin"] for card in start["units"][:4]] == ["Club values"] * 3 + [HOUSE]
        ship = start["units"][0]["condition"]
        assert (ship["armour"], ship["boxes"]["apr"], "bridge" in ship["boxes"]) == (16, 6, True)
        assert opening(rebuild_scenario("galactica", setup.document, "record")) == start


def table_of(rows):
    rules = house_rules_from({"values": {"flight_table": rows}}, "club.toml")
    return galactica_rules([rules]).values.build().flight_table


def test_a_table_is_read_by_its_rolls_and_keeps_no_house_row():
    rows = {"2": "1 1 1 1 - - - -", "1": [5] * 8}
    assert table_of(rows) == [[5] * 8, [5] * 8, [1, 1, 1, 1, 0, 0, 0, 0]]


@pytest.mark.parametrize(
    ("rows", "words"),
    [([[1] * 8] * 6, "needs its roll"), ({"1": [1] * 8, "3": [0] * 8}, "no row for a roll of 2")],
)
def test_a_table_that_could_be_misread_is_refused(rows, words):
    with pytest.raises(InputError, match=words):
        table_of(rows)


def test_the_house_keeps_the_credit_for_a_table_left_alone():
    rules = house_rules_from({"values": {"handicap": 2}}, "club.toml")
    assert galactica_rules([rules]).values.origin == HOUSE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("armour", "Armor"),
        ("ships.gunstar", "Ships.Gunstar"),
        ("move_cost", '"Move cost"'),
        ('"ph-1", arc = "FA"', '"Ph 1", arc = "fa"'),
        ("apr", "APR"),
        ("fighters.starhound", 'fighters."Starhound Viper"'),
        ("[[2, 4, 6, 8, 10, 12, 14, 16],", '["2\t4 6, 8 | 10 12 14 16",'),
    ],
)
def test_values_as_people_type_them(old, new):
    assert values(old, new) == values()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("14, 16]", "14]", "flight_table.0: has 7 numbers"),
        ("speed = 24", "speed = 32", "limit of 31"),
        ("speed = 24", "sped = 24", 'did you mean "speed"?'),
        ("fighters.starhound", "fighters.cobra", "fighters.cobra: is a new design"),
        ("[values]\n", "", "flight_table: belongs under [values]"),
        ("[ships.gunstar]", '[fighters."Starhound Viper"]', "starhound: is given twice"),
        ("1.5", "1.25", "a whole or a half"),
        ("apr", "warp", '"warp" is not known'),
        ('"FA"', '"FZ"', '"FZ" is not known'),
        ("armour = 16", "armour = 16\narmor = 2", "given twice"),
        ("armour = 16", "bays = [{count=8, fighter=1, hull=1, guns=[GUNS]}]", "500 weapons"),
    ],
)
def test_a_mistake_in_the_values_is_named(old, new, words):
    with pytest.raises(InputError, match=f"club.toml: .*{re.escape(words)}"):
        values(old, new.replace("GUNS", '{kind="ph-3", count=20},' * 4))
