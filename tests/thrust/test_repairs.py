import pytest
from support.tabletop import FC, RED, Battle, battery, off, ship, system


def damaged():
    """R1 has lost systems 1 to 3 and kept system 4, with 5 of its 6 parties left."""
    target = ship(FC, FC, system("mkp", arcs="A"), system("adfc"), hull=12)
    return Battle(battery(), target).plot().wound(3, 6, 6, 6, 1)


@pytest.mark.parametrize(("parties", "needs"), [(1, 6), (2, 5), (3, 4)])
def test_ft_dc_1_numbers_to_repair(parties, needs):
    order = f"R1 repair 1 with {parties}"
    assert damaged().order(order, needs - 1).status("R1")[0] == "lost"
    assert damaged().order(order, needs).status("R1")[0] == "working"


def test_ft_dc_1_parties_are_the_crew_marks_in_intact_boxes():
    """FT-BUILD-5."""
    battle = damaged()
    assert battle.waiting == ("repair", RED)
    battle.refuses("R1 repair 1 with 3; R1 repair 2 with 3", "FT-DC-1")
    battle.order("R1 repair 2 with 3; R1 repair 1 with 2", 4, 4)
    assert (battle.status("R1")[:2], battle["R1"].hull_lost) == (["lost", "working"], 3)


@pytest.mark.parametrize(
    "job",
    ["1 with 4", "1 with 0", "1 with 1; R1 repair 1 with 1", "3 with 1", "4 with 1", "5 with 1"],
)
def test_ft_dc_1_refusals(job):
    damaged().refuses(f"R1 repair {job}", "FT-DC-1")


def test_ft_dc_1_a_dead_drive_takes_two_repairs():
    battle = Battle(battery(), ship(hull=12, thrust=6)).plot().wound(3, 6).finish_turn()
    battle.plot().wound(3, 6)
    assert battle.order("R1 repair 1 with 1", 6)["R1"].thrust() == 3
    assert battle.plot().order("pass").order("R1 repair 1 with 1", 6)["R1"].thrust() == 6


def test_ft_dc_1_a_thrust_1_drive_takes_one():
    battle = Battle(battery(), ship(hull=12, thrust=1)).plot().wound(3, 6)
    assert battle.order("R1 repair 1 with 1", 6)["R1"].thrust() == 1


def test_ft_ndl_1_a_needle_hit_on_a_drive_stays():
    needler = ship(system("needle_beam", arcs="F"), FC, at=off(9, 180))
    battle = Battle([battery(), needler], ship(FC, hull=12, thrust=6)).plot()
    battle.order("B2 fire 1 at R1 system 2", 6).wound(2, 6, 6)
    assert battle.order("R1 repair 2 with 1", 6)["R1"].thrust() == 3
    refusal = battle.plot().order("pass").refuses("R1 repair 2 with 1", "FT-DC-1")
    assert "cannot be repaired" in refusal.reason
