"""GAL-NRG-1. The Carrier makes 22 and stores 2; life support, shields and fire control take 4."""

import pytest
from support.hexboard import Battle, unit

FAR = unit("crow", 505)


def test_the_costs_and_the_batteries():
    battle = Battle(unit("carrier"), FAR)
    spending = "Co1 energy speed 10 arm 1 general 2 reinforce 3 by"
    battle.refuses(f"{spending} 5", "GAL-NRG-1").order(f"{spending} 4")
    form = battle.last("energy")
    assert (form["output"], form["battery"]) == (22, 2)
    assert list(form["uses"].values()) == [1, 1, 2, 10, 2, 4, 4]
    battle.at(32, "energy").refuses(f"{spending} 3", "GAL-NRG-1").order(f"{spending} 1")
    assert battle.secrets("Co1").battery == 2  # half points


@pytest.mark.parametrize(("size", "life", "shields"), [(2, 1.5, 4), (3, 1, 2), (4, 0.5, 1)])
def test_costs_by_size(size, life, shields):
    uses = Battle(unit("carrier"), FAR, ship={"size": size}).order().last("energy")["uses"]
    assert (uses["life support"], uses["shields"]) == (life, shields)


def test_engines_move_the_ship_and_impulse_adds_one_hex():
    battle = Battle(unit("carrier", speed=16), FAR).refuses("Co1 energy speed 18", "GAL-NRG-1")
    assert battle.order("Co1 energy speed 17").last("energy")["uses"]["movement"] == 17


@pytest.mark.parametrize("text", ["capacitor 0.5", "arm 2", "arm 1,1", "arm 9", "repair 1 by 1"])
def test_allocations_that_are_refused(text):
    Battle(unit("carrier"), FAR).refuses(f"Co1 energy {text}", "GAL-NRG-1")


def test_weapons_need_their_energy():
    battle = Battle(unit("carrier"), unit("carrier", 2110))
    battle.order("Co1 energy speed 0; Cy1 energy no fire control").at(1, "fire")
    battle.refuses("Co1 fire 1 at Cy1", "GAL-NRG-1").refuses("Cy1 fire 4 at Co1", "GAL-NRG-1")
    battle.order("Co1 fire 2,3,4,5 at Cy1", 6, 6, 6, 6).at(32, "energy")
    battle.refuses("Co1 energy capacitor 3.5", "GAL-NRG-1").order("Co1 energy capacitor 0.5")
    battle.at(33, "fire").refuses("Co1 fire 2,4 at Cy1", "GAL-NRG-1")
    battle.order("Co1 fire 2 at Cy1", 6)


def test_two_shield_boxes_are_repaired_as_the_turn_ends():
    battle = Battle(unit("carrier"), unit("hawk", 2114, "D"), hit=10)
    battle.at(1, "fire").order("Cy1 fire at Co1", 1).at(32, "energy")
    battle.refuses("Co1 energy repair 1 by 3", "GAL-NRG-1")
    battle.refuses("Co1 energy reinforce 1 by 1", "GAL-NRG-1").order("Co1 energy repair 1 by 2")
    assert battle.at(64)["Co1"].shields[0] == 0
    assert battle.at(64, "energy")["Co1"].shields[0] == 2


def test_with_no_life_support_a_ship_drifts():
    ship = unit("carrier", speed=4, aboard=[{"design": "hawk"}])
    battle = Battle(ship, unit("crow", 2114), ship={"size": 2, "boxes": {"apr": 1, "bridge": 1}})
    battle.at(1, "launch").refuses("Co2 launch", "GAL-NRG-1")
    battle.at(1, "fire").refuses("Co1 fire 4 at Cy1", "GAL-NRG-1")
    assert battle.at(32, "move").refuses("Co1 move left", "GAL-NRG-1")["Co1"].speed == 0


def test_an_allocation_repeats_and_refills_the_capacitor():
    battle = Battle(unit("carrier"), unit("crow", 2111)).order("Co1 energy speed 1 arm 1 general 2")
    first = battle.last("energy")["uses"]
    battle.at(1, "fire").order("Co1 fire 4 at Cy1", 6).at(33)
    assert battle.last("energy")["uses"] == first | {"capacitor": 0.5}
