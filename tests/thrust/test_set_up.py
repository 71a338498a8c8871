"""Deployment, reinforcements and starting damage."""

import math

import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, RED, Battle, battery, carrier, disc, ship, system

from firecon.core.refusal import Refusal
from firecon.thrust.model.ship import DUE, FIGHTING
from firecon.thrust.orders import Deploy, Station

ANCHOR = ship(at=(10, 10))
ZONE = {"deploy": {"zone": [[20, 40], [60, 50]], "velocity": [4, 9]}}


def unplaced(**load):
    return ship(thrust=4)[0], load


def state_of(unit):
    return pytest.approx((unit.x, unit.y, unit.course, unit.velocity))


def deploying(**keys):
    """B1 and B2 may be placed; B3 and R1 may not."""
    return Battle([unplaced(), unplaced(), ship()], ANCHOR, blue_keys=ZONE, **keys)


def test_ft_set_2_only_a_side_with_a_zone_is_asked_and_only_before_turn_1():
    battle = deploying()
    assert (battle.waiting, battle.game.view(BLUE).turn) == (("deploy", BLUE), 0)
    assert battle.order("pass").plot().waiting == ("plot", BLUE, RED)


def test_ft_set_2_what_an_order_leaves_out_stays_as_it_was():
    battle = deploying()
    assert state_of(battle["B2"]) == (42, 45, 12, 6)
    battle.order("B1 at 60,40 course 3; B1 velocity 9; B2 course 6")
    assert state_of(battle["B1"]) == (60, 40, 3, 9)
    assert state_of(battle["B2"]) == (42, 45, 6, 6)


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_ft_set_2_a_ship_moves_off_as_it_was_deployed(movement):
    battle = deploying(movement=(movement, movement)).order("B1 at 20,50 course 9 velocity 4")
    assert state_of(battle.plot()["B1"]) == (16, 50, 9, 4)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("B1 at 60.01,45", "FT-SET-2"),
        ("B1 at 30,39.99", "FT-SET-2"),
        ("B1 at 25,45", "FT-SET-2"),  # in the asteroid
        ("B1 velocity 3", "FT-SET-2"),
        ("B1 velocity 10", "FT-SET-2"),
        ("B1 course 13", "FT-GEN-3"),
        ("B1 course 2; B1 course 3", "FT-SET-2"),
        ("B3 at 30,45", "FT-SET-2"),
        ("R1 at 30,45", "FT-SET-2"),
    ],
)
def test_ft_set_2_refusals(text, rule):
    deploying(terrain=[disc("asteroid", (25, 45), 2)]).refuses(text, rule, side=BLUE)


@pytest.mark.parametrize("at", [(math.nan, 45.0), (30.0, math.nan)])
def test_ft_set_2_a_place_that_is_no_number_is_not_in_the_zone(at):
    with pytest.raises(Refusal, match="in its zone"):
        deploying().game.submit(BLUE, Deploy({0: Station(*at, 3, 6)}))


def test_ft_set_2_the_usual_line_keeps_out_of_bodies():
    battle = deploying(terrain=[disc("asteroid", (41, 45), 2)]).order("pass")
    assert state_of(battle["B2"]) == (43, 45, 12, 6)


@pytest.mark.parametrize(
    ("by", "start"), [({}, (100, 4, 12, 6)), ({"by": "east"}, (196, 100, 9, 6))]
)
def test_ft_set_3_a_ship_arrives_by_its_edge_in_time_to_plot(by, start):
    battle = Battle([unplaced(arrives=2, **by), ANCHOR], ship())
    assert "yet to arrive" in battle.refuses("B1 +1", "FT-SEQ-1").reason
    assert state_of(battle.plot()["B1"]) == start
    assert battle.plot("B1 +1")["B1"].velocity == 7


def test_ft_set_3_until_then_it_is_no_target():
    red = [ship(load={"arrives": 2}), ship(at=(101, 100))]
    battle = Battle(battery(), red).plot()
    battle.refuses("B1 fire 1 at R1", "FT-FC-1", unit="R1")
    assert battle["R1"].fate == DUE


def test_ft_set_3_the_battle_waits_for_a_side_that_is_yet_to_come():
    battle = Battle(unplaced(arrives=3), ship()).plot().plot()
    assert (battle.waiting, battle["B1"].fate) == (("plot", BLUE, RED), FIGHTING)


def test_ft_set_3_it_is_set_on_the_rim_of_what_has_drifted_there():
    rock = disc("asteroid", (95, 100), 3, course=3, velocity=6)
    battle = Battle([ship(load={"arrives": 2}), ANCHOR], ship(at=(190, 10)), terrain=[rock])
    assert state_of(battle.plot()["B1"]) == (98, 100, 12, 0)


def jumper(*systems, at=(30, 20), **keys):
    return ship(*systems, at=at, ftl=True, load={"arrives": 1, "by": "ftl"}, **keys)


def test_ft_ftl_1_it_scatters_after_ships_move_and_that_is_its_move():
    battle = Battle(jumper(course=3, velocity=8), ship())
    battle.refuses("B1 -", "FT-SEQ-1")
    assert state_of(battle.plot(rolls=[6, 4])["B1"]) == (30, 16, 3, 8)
    assert state_of(battle.plot()["B1"]) == (38, 16, 3, 8)


def test_ft_ftl_1_it_may_fire_as_it_arrives():
    battle = Battle(jumper(BEAM, FC), ship(at=(30, 30))).plot(rolls=[12, 1])
    assert battle.order("B1 fire 1 at R1", 4)["R1"].hull_lost == 1


def test_ft_ftl_1_it_does_not_scatter_off_the_table():
    assert state_of(Battle(jumper(at=(2, 20)), ship()).plot(rolls=[9, 6])["B1"]) == (0, 20, 12, 0)


@pytest.mark.parametrize(
    ("gap", "rolls", "damage"),
    [(6.01, [], [0, 0]), (6, [5, 1, 2], [5, 3]), (5, [6, 3, 4, 4], [18, 8])],
)
def test_ft_ftl_2_too_close_to_a_ship_is_direct_damage_to_both(gap, rolls, damage):
    """The distance is from where the other ship's move ends."""
    red = ship(at=(30 + gap, 6), velocity=10, armour=9)
    battle = Battle(jumper(armour=9), red).plot(rolls=[6, 4, *rolls])
    assert [battle[tag].hull_lost for tag in ("B1", "R1")] == damage


@pytest.mark.parametrize(
    ("kind", "centre", "rolls", "y"),
    [
        ("planet", 4.99, [], 16),
        ("planet", 5, [2], 16),
        ("planet", 14, [2], 19),
        ("dust_cloud", 14, [], 16),
    ],
)
def test_ft_ftl_2_a_body_counts_from_its_rim(kind, centre, rolls, y):
    battle = Battle(jumper(), ship(), terrain=[disc(kind, (30, centre), 5)])
    arrived = battle.plot(rolls=[6, 4, *rolls])["B1"]
    assert (arrived.hull_lost, arrived.y) == (sum(rolls), pytest.approx(y))


def test_ft_ftl_2_fighters_nearby_are_lost():
    battle = Battle(jumper(), carrier("standard", at=(33, 16))).plot(red="R1 launch fighters")
    assert battle.order("R1a hold", 6, 4, 1, 1, 1)["R1a"].fighters == 0


def test_ft_ftl_2_all_are_placed_before_any_rolls_and_each_suffers_one_attack():
    """B1 loses two rows, for one check on 4 or more."""
    blue = [jumper(FC, hull=12), jumper(at=(33, 20))]
    battle = Battle(blue, ship()).plot(rolls=[12, 1, 12, 1, 3, 2, 2, 1, 1, 2, 4, 3])
    assert [battle[tag].hull_lost for tag in ("B1", "B2")] == [6, 5]
    assert battle.status("B1") == ["lost", "working"]


def test_ft_set_4_armour_goes_from_the_outside_and_no_threshold_is_rolled():
    worn = ship(FC, hull=12, armour=[3, 2], load={"hull_lost": 7, "armour_lost": 3})
    battle = Battle(ANCHOR, worn)
    assert (battle["R1"].hull_lost, battle["R1"].armour) == (7, [2, 0])
    assert battle.status("R1") == ["working"]


def test_ft_set_4_the_next_check_is_that_of_the_next_row():
    battle = Battle(battery(), ship(FC, hull=12, load={"hull_lost": 5})).plot()
    assert battle.wound(1, 5).status("R1") == ["lost"]


def test_ft_set_4_a_lost_system_can_be_mended_and_a_wrecked_one_cannot():
    load = {"systems_lost": ["pds", "drive"], "systems_wrecked": [3]}
    battle = Battle(ANCHOR, ship(PDS, PDS, FC, thrust=4, load=load))
    assert (battle.status("R1")[:3], battle["R1"].thrust()) == (["lost", "working", "wrecked"], 2)
    battle.plot().refuses("R1 repair 3 with 1", "FT-DC-1")
    battle.order("R1 repair 1 with 1; R1 repair 4 with 1", 6, 6)
    assert (battle.status("R1")[0], battle["R1"].thrust()) == ("working", 4)


def test_ft_set_4_a_lost_hangar_or_magazine_starts_empty():
    magazines = system("magazine", mass=4, count=2)
    load = {"systems_lost": ["hangar", "magazine"], "fighters": ["fast", "heavy"]}
    red = ship(system("hangar", count=2), system("salvo_launcher"), magazines, load=load)
    battle = Battle(ANCHOR, red)
    assert [group.kind.key for group in battle.game.view(RED).groups] == ["heavy"]
    assert battle["R1"].salvoes == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("lost", "points", "score"),
    [(3, 0, 0), (3, 1, 36), (5, 1, 72), (6, 0, 0), (6, 1, 36), (6, 6, 144)],
)
def test_ft_set_4_only_what_is_lost_in_play_scores(lost, points, score):
    battle = Battle(battery(), ship(hull=12, load={"hull_lost": lost}), turns=1).plot()
    battle = battle.wound(points) if points else battle.finish_turn()
    assert battle.game.outcome().score == [score, 0]
