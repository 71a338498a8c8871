"""Fleet lists as players post them, and fleet files with a bad line. Prices are the books'."""

import pytest

from firecon.files.errors import InputError
from firecon.files.thrust.fleet_reading import fleets_from
from firecon.files.thrust.partial_fleets import readable_fleets
from firecon.files.thrust.rules import standard_rules

RULES = standard_rules()
LIST = """Hi all, here's my list for Tuesday

[b]Task Force Bravo[/b]
1x Victoria class battleship - 406
2 x Furious class escort cruisers (219 each)
Huron CL x2
three Ticonderogas
"""
HERON = "Mass 30, hull 9, thrust 4, FTL\n"


def read(text):
    (fleet,) = fleets_from(text, "Pasted", RULES)
    return fleet


@pytest.mark.parametrize("text", [LIST, LIST.upper(), LIST.replace("\n", "\r\n> ")])
def test_a_list_of_catalogue_ships_is_one_fleet(text):
    fleet = read(text)
    assert (fleet.name.casefold(), fleet.left_out) == ("task force bravo", ())
    assert fleet.total(RULES) == 406 + 2 * 219 + 2 * 167 + 3 * 100
    assert [note[:7] for ship in fleet.ships for note in ship.notes] == ["Line 1:"]


def test_an_entry_takes_a_name_and_fighters_and_a_wrong_price_is_told():
    own, carrier, dear = read(
        "UNS Geneva (Luna class)\nNAC Inflexible (3 standard, 1 heavy)\nHuron, 150 pts\n"
    ).ships
    assert (own.name, own.design.name) == ("UNS Geneva", "Luna")
    assert carrier.loadout.fighters == ["standard"] * 3 + ["heavy"]
    assert dear.notes == ("Line 3: it states 150 points, and one costs 167 NPV.",)


def test_a_misspelt_entry_is_left_out_by_name():
    (fault,) = read("2 x Huron\n3 Ticonderga DDs\n").left_out
    assert "line 2" in fault and 'did you mean "Ticonderoga"' in fault


def test_a_stat_block_outranks_the_catalogue_and_a_signature_is_no_ship():
    (ship,) = read(f"Victoria class destroyer\n{HERON}\nHunter\n").ships
    assert ship.design.mass == 30


def test_counted_designs_are_one_fleet():
    fleet = read(f"Heron frigate x3\n{HERON}\nEgret carrier (x1)\n{HERON}\n2 x Huron")
    assert [ship.name[:5] for ship in fleet.ships] == ["Heron"] * 3 + ["Egret"] + ["Huron"] * 2


def test_a_magazine_may_be_sized_in_salvoes():
    (ship,) = read(f"{HERON}SML w/ 3 salvo magazine").ships
    assert [f.mass for f in ship.design.build().fittings if f.kind == "magazine"] == [6]


def test_a_fleets_bad_lines_are_left_out_only_for_an_import():
    text = """name = "Mixed"
    ships = [{design = "Lakke"}, {design = "Huron"}, {design = "Lake"},
        {design = "Huron", cuont = 2}]
    designs.Lake = {mass = "heavy", hull = 3, thrust = 2}
    """
    with pytest.raises(InputError):
        fleets_from(text, "f.toml", RULES)
    (fleet,) = readable_fleets(text, "f.toml", RULES)
    assert [ship.name for ship in fleet.ships] == ["Huron"]  # and not the catalogue's Lake
    assert [fault[:8] for fault in fleet.left_out] == ["ships[1]", "ships[3]", "ships[4]"]
