import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tabletop import BEAM, BLUE, FC, PDS, Battle, off, quick, ship, system

from firecon.thrust.space.arcs import arc_names, arcs_toward, band

CLOCKWISE = ["F", "FS", "AS", "A", "AP", "FP"]
FORE_BEAM = system("beam", 3, "F")


def toward(course, degrees, distance=10.0):
    angle = math.radians(degrees)
    return arc_names(arcs_toward(course, distance * math.sin(angle), distance * math.cos(angle)))


def test_ft_arc_1_port_is_left():
    assert (toward(12, 45), toward(12, -45)) == (["FS"], ["FP"])


@quick
@given(st.integers(1, 12), st.integers(0, 5), st.floats(-29.99, 29.99), st.floats(0.01, 500))
def test_ft_arc_1_six_arcs_of_sixty_degrees(course, arc, skew, distance):
    assert toward(course, 30 * course + 60 * arc + skew, distance) == [CLOCKWISE[arc]]


@pytest.mark.parametrize("course", range(1, 13))
def test_ft_arc_1_boundaries(course):
    for arc in range(6):
        assert toward(course, 30 * course + 60 * arc - 30) == [CLOCKWISE[arc - 1], CLOCKWISE[arc]]


def test_ft_gen_2_limits_are_inclusive():
    ranges = [0.0, 12.0, 12 + 1e-10, 12.000001, 24.0, 24 + 1e-10, 24.000001]
    assert [band(distance, 12.0) for distance in ranges] == [0, 0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize(("die", "arc"), [(1, "F"), (2, "FS"), (5, "F"), (6, "FS")])
def test_ft_arc_1_a_boundary_is_rolled_once_before_fire(die, arc):
    firer = ship(FORE_BEAM, system("beam", 3, "FS"), FC)
    battle = Battle(firer, ship(at=off(30, 30))).plot(rolls=[die])
    assert [event["arc"] for event in battle.events("boundary")] == [arc]
    bearing, blind = (1, 2) if arc == "F" else (2, 1)
    battle.refuses(f"B1 fire {blind} at R1", "FT-ARC-1")
    battle.order(f"B1 fire {bearing} at R1", 1)


def test_ft_arc_1_a_boundary_that_changes_nothing_is_not_rolled():
    battle = Battle(ship(BEAM, FORE_BEAM, FC), [ship(at=off(9, 90)), ship(at=off(40, 30))]).plot()
    battle.order("B1 fire 1 at R1", 1)


def test_ft_arc_1_at_range_0_the_firer_picks_one_arc():
    battle = Battle(ship(FORE_BEAM, system("beam", 3, "AS"), BEAM, FC), ship()).plot()
    battle.refuses("B1 fire 1,2 at R1", "FT-ARC-1")
    battle.order("B1 fire 3,2 at R1", 1, 1, 1, 1)
    assert battle.events("attack")[0]["arc"] == "AS"


def chased(weapon, order, **options):
    """B1 ends with R1 astern and R2 ahead."""
    enemies = [ship(at=off(3, 180)), ship(at=off(5))]
    return Battle(ship(weapon, FC, thrust=4, velocity=1), enemies, **options).plot(f"B1 {order}")


@pytest.mark.parametrize("weapon", [BEAM, PDS, system("scattergun")])
def test_ft_arc_2_no_aft_fire_after_a_change_of_velocity(weapon):
    chased(weapon, "+1").refuses("B1 fire 1 at R1", "FT-ARC-2")
    chased(weapon, "-1").refuses("B1 fire 1 at R1", "FT-ARC-2")
    chased(weapon, "-").order("B1 fire 1 at R1", 1)
    chased(weapon, "-", aft_fire=False).refuses("B1 fire 1 at R1", "FT-ARC-2")


def test_ft_arc_2_turning_leaves_aft_fire_open():
    battle = chased(BEAM, "S1").order("B1 fire 1 at R1", 1)
    assert battle.events("attack")[0]["arc"] == "A"


def test_ft_arc_2_thrust_counts_for_its_own_turn_only():
    chased(BEAM, "-1").finish_turn().plot().order("B1 fire 1 at R1", 1)


def test_ft_gen_1_ships_do_not_block_fire():
    battle = Battle([ship(BEAM, FC), ship(at=off(3))], [ship(at=off(9)), ship(at=off(6))]).plot()
    assert battle.order("B1 fire 1 at R1", 4)["R1"].hull_lost == 1


def two_targets(*systems):
    return Battle([ship(*systems), ship(at=off(2))], [ship(PDS, FC, at=off(9)), ship(at=off(4))])


def test_ft_fc_1_a_target_for_each_fire_control():
    split = "B1 fire 1 at R1; B1 fire 2 at R2"
    two_targets(BEAM, BEAM, FC).plot().refuses(split, "FT-FC-1")
    battle = two_targets(BEAM, BEAM, FC, FC).plot()
    battle.refuses("B1 fire 1 at R1; B1 fire 1 at R2", "FT-SEQ-2")
    battle.refuses("B1 fire 1 at B2", "FT-FC-1")
    battle.order(split, 4, 1)
    assert (battle["R1"].hull_lost, battle["R2"].hull_lost) == (1, 0)


def test_ft_fc_1_with_none_only_point_defence_fires():
    assert two_targets(BEAM).plot().waiting[0] == "plot"
    battle = two_targets(BEAM, PDS).plot()
    assert battle.waiting == ("fire", BLUE)
    battle.refuses("B1 fire 1 at R2", "FT-FC-1")
    battle.order("B1 fire 2 at R2", 1)


def test_ft_fc_3_torpedoes_share_with_beams():
    battle = two_targets(BEAM, system("pulse_torpedo", arcs="F"), FC).plot()
    battle.order("B1 fire 1,2 at R1", 1, 1)


def test_ft_fc_4_each_system_aimed_at_takes_its_own():
    battle = two_targets(system("needle_beam", arcs="F", count=2), BEAM, FC).plot()
    battle.refuses("B1 fire 1 at R1 system 1; B1 fire 2 at R1 system 2", "FT-FC-4")
    battle.refuses("B1 fire 1 at R1 system 1; B1 fire 3 at R1", "FT-FC-4")
    battle.order("B1 fire 1,2 at R1 system 1", 1, 1)
