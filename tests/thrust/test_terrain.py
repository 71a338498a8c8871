"""What asteroids, planets, dust clouds, meteors and starbases do to ships that move."""

import math

import pytest
from support.tabletop import FC, Battle, carrier, disc, off, screens, ship, system

from firecon.thrust.model.ship import DESTROYED, FIGHTING, FLED

BYSTANDER = ship(at=(10, 10))
both_movements = pytest.mark.parametrize("movement", ["cinematic", "vector"])


def among(*terrain, systems=(), movement="cinematic", **keys):
    """B1 is at 100,100 on course 12, with thrust 4."""
    blue = [ship(*systems, **{"thrust": 4} | keys), BYSTANDER]
    return Battle(blue, ship(at=(190, 10)), terrain=terrain, movement=(movement, movement))


def place(unit):
    return pytest.approx((unit.x, unit.y))


@both_movements
@pytest.mark.parametrize(
    ("velocity", "rolls", "fate"),
    [
        (5, [], FIGHTING),
        (6, [1], DESTROYED),
        (6, [2], FIGHTING),
        (9, [4], DESTROYED),
        (9, [5], FIGHTING),
        (10, [6], FIGHTING),
        (11, [], DESTROYED),
    ],
)
def test_ft_ast_2_a_dodge_needs_velocity_less_thrust(movement, velocity, rolls, fate):
    battle = among(disc("asteroid", off(3), 1), velocity=velocity, movement=movement)
    assert battle.plot(rolls=rolls)["B1"].fate == fate
    assert place(battle["B1"]) == (100, 100 + velocity)


def test_ft_ast_2_it_is_the_new_velocity_and_the_thrust_that_is_left():
    rock = disc("asteroid", off(3), 1)
    assert among(rock, velocity=9).plot("B1 -4")["B1"].fate == FIGHTING
    lame = among(rock, velocity=5, load={"systems_lost": "drive"}).plot(rolls=[2])
    assert (lame.events("collision")[0]["needs"], lame["B1"].fate) == (3, DESTROYED)


@both_movements
@pytest.mark.parametrize(("aside", "fate"), [(2, FIGHTING), (1.99, DESTROYED)])
def test_ft_ast_2_a_path_that_grazes_is_clear(movement, aside, fate):
    battle = among(disc("asteroid", (100 + aside, 106), 2), velocity=12, movement=movement)
    assert battle.plot()["B1"].fate == fate


def test_ft_ast_2_a_cinematic_path_has_both_its_legs():
    """S2 at velocity 20 is 10 mu on course 1, and then 10 on course 2."""
    bend = off(10, 30)
    end = bend[0] + 10 * math.sin(math.radians(60)), bend[1] + 5
    chord = (100 + end[0]) / 2, (100 + end[1]) / 2
    for at, fate in (bend, DESTROYED), (chord, FIGHTING), (off(10), FIGHTING):
        assert among(disc("asteroid", at, 1), velocity=20).plot("B1 S2")["B1"].fate == fate


@pytest.mark.parametrize(("at", "fate"), [((101.5, 110), DESTROYED), ((100, 120), FIGHTING)])
def test_ft_ast_2_a_vector_path_is_straight_from_start_to_end(at, fate):
    battle = among(disc("asteroid", at, 1), velocity=20, movement="vector")
    assert battle.plot("B1 TS3 MD3")["B1"].fate == fate


@both_movements
def test_ft_ast_2_a_ship_that_dodges_rests_on_the_rim(movement):
    battle = among(disc("asteroid", (101, 105), 3), velocity=5, movement=movement).plot()
    assert place(battle["B1"]) == (98, 105)
    assert battle["B1"].velocity == 5


def test_ft_ast_2_between_overlapping_bodies_it_rests_where_their_rims_cross():
    rocks = disc("asteroid", (97, 106), 5), disc("asteroid", (103, 106), 5)
    assert place(among(*rocks, velocity=5).plot()["B1"]) == (100, 102)


def test_ft_ast_2_a_dodge_never_puts_a_ship_off_the_table():
    battle = among(disc("asteroid", (100, 198), 3), at=(100, 194), velocity=5).plot()
    assert (battle["B1"].fate, battle["B1"].y) == (FIGHTING, 200)


def test_ft_ast_2_bodies_are_met_nearest_first_and_the_first_crash_is_the_last():
    rocks = [disc("asteroid", off(distance), 0.5) for distance in (7, 2, 5)]
    rolls = among(*rocks, velocity=9).plot(rolls=[6, 1]).events("collision")
    assert [(roll["terrain"], roll["dodged"]) for roll in rolls] == [(1, True), (2, False)]


def test_ft_ast_2_a_ship_cannot_leave_the_table_through_an_asteroid():
    battle = among(disc("asteroid", (100, 198), 1), at=(100, 194), velocity=9)
    assert battle.plot(rolls=[4])["B1"].fate == DESTROYED


def test_ft_ast_2_a_crash_takes_the_fighters_aboard():
    blue = [carrier("standard", velocity=9), BYSTANDER]
    battle = Battle(blue, ship(at=(190, 10)), terrain=[disc("asteroid", off(3), 1)]).plot()
    assert battle["B1a"].fighters == 0


@pytest.mark.parametrize(("distance", "fate"), [(17, DESTROYED), (22, FLED)])
def test_ft_ast_2_nothing_jumps_through_a_body(distance, fate):
    """The jump is from 12 mu ahead to 18."""
    battle = among(disc("planet", off(distance), 2), velocity=12, ftl=True)
    assert battle.plot("B1 jump").plot()["B1"].fate == fate


@both_movements
def test_ft_ast_2_nothing_dodges_a_planet(movement):
    battle = among(disc("planet", off(6), 5), velocity=2, thrust=8, movement=movement).plot()
    assert battle["B1"].fate == DESTROYED


def test_ft_ast_1_terrain_drifts_each_turn_before_the_ships():
    battle = among(disc("asteroid", (50, 50), 1, course=3, velocity=2.5)).plot().plot()
    assert place(battle.game.view(0).table.terrain[0]) == (55, 50)
    assert place(battle.scenario.table.terrain[0]) == (50, 50)
    kinds = [event["kind"] for event in battle.journal.events]
    assert kinds.index("drift") < kinds.index("move")


@both_movements
@pytest.mark.parametrize(
    ("start", "fate"),
    [
        ((97, 100), DESTROYED),  # it runs over the ship before the ship moves
        ((94, 112), DESTROYED),  # the ship ends inside it
        ((94, 106), FIGHTING),  # it stops across the ship's path
        ((100, 112), FIGHTING),  # it has left the place where the ship ends
    ],
)
def test_ft_ast_2_a_drifting_asteroid(movement, start, fate):
    rock = disc("asteroid", start, 1, course=3, velocity=6)
    assert among(rock, velocity=12, movement=movement).plot()["B1"].fate == fate


@both_movements
@pytest.mark.parametrize(
    ("velocity", "rolls", "armour", "hull"),
    [(12, [], 5, 0), (13, [3], 5, 0), (13, [4], 4, 0), (30, [6, 4], 3, 1)],
)
def test_ft_ter_1_dust_above_velocity_12_is_one_unscreened_beam_die(
    movement, velocity, rolls, armour, hull
):
    cloud = disc("dust_cloud", off(5), 3)
    battle = among(cloud, systems=screens(2), velocity=velocity, armour=5, movement=movement)
    hurt = battle.plot(rolls=rolls)["B1"]
    assert (hurt.armour, hurt.hull_lost) == ([armour], hull)


@both_movements
@pytest.mark.parametrize(("velocity", "rolls"), [(5, []), (6, [6]), (11, [3]), (13, [6, 2])])
def test_ft_ter_3_meteors_do_a_die_for_each_full_6_of_velocity(movement, velocity, rolls):
    swarm = disc("meteors", off(5), 3)
    battle = among(swarm, systems=screens(2), velocity=velocity, armour=2, movement=movement)
    assert battle.plot(rolls=rolls)["B1"].hull_lost == max(0, sum(rolls) - 2)


@pytest.mark.parametrize(("start", "rolls"), [((94, 103), [4]), ((100, 103), [])])
def test_ft_ter_3_a_swarm_is_met_where_it_has_drifted_to(start, rolls):
    swarm = disc("meteors", start, 2, course=3, velocity=6)
    assert among(swarm, velocity=6).plot(rolls=rolls)["B1"].hull_lost == sum(rolls)


def test_ft_ter_3_a_moves_damage_is_one_attack():
    """Two rows go, for one check on 4 or more."""
    swarms = disc("meteors", off(2), 1), disc("meteors", off(5), 1)
    battle = among(*swarms, systems=[FC], velocity=6, hull=12, thrust=0).plot(rolls=[3, 3, 4])
    assert (battle["B1"].hull_lost, battle.status("B1")) == (6, ["lost"])


def test_ft_ter_3_fighters_and_ordnance_are_unharmed():
    blue = carrier("standard", systems=[system("heavy_missile"), FC])
    battle = Battle(blue, ship(at=off(90)), terrain=[disc("meteors", off(15), 6)])
    battle.plot("B1 launch fighters").fly("B1a fly to 100,118").order("B1 launch 2")
    battle.order("M1 fly 18").finish_turn()
    assert (battle["B1a"].fighters, len(battle.game.view(0).markers)) == (6, 1)


def base(radius, **keys):
    return ship(**{"at": off(5), "load": {"base": True, "radius": radius}} | keys)


@pytest.mark.parametrize(("rolls", "fate", "damage"), [([5], FIGHTING, 0), ([4, 3], DESTROYED, 22)])
def test_ft_base_1_a_crash_does_a_die_times_the_hull_that_is_left(rolls, fate, damage):
    blue = ship(velocity=9, thrust=4, hull=10, load={"hull_lost": 2})
    battle = Battle([blue, BYSTANDER], base(2, armour=2)).plot(rolls=rolls)
    assert (battle["B1"].fate, battle["R1"].hull_lost) == (fate, damage)


def test_ft_base_1_with_no_radius_it_is_no_obstacle():
    assert Battle(ship(velocity=9), base(0)).plot()["B1"].fate == FIGHTING


def test_ft_base_1_its_wreck_is_still_in_the_way():
    blue = [ship(velocity=9), ship(at=(100, 90), velocity=9), BYSTANDER]
    battle = Battle(blue, [base(2), ship(at=(190, 10))]).plot(rolls=[1])
    assert [battle[tag].fate for tag in ("B1", "B2", "R1")] == [DESTROYED, FIGHTING, DESTROYED]
    assert battle.plot()["B2"].fate == DESTROYED


def test_ft_base_1_it_never_moves_and_what_drifts_does_not_harm_it():
    rock = disc("asteroid", (94, 105), 1, course=3, velocity=12)
    battle = Battle(BYSTANDER, base(2), terrain=[rock], red_keys={"velocity": 8}).plot()
    assert (battle["R1"].fate, place(battle["R1"])) == (FIGHTING, (100, 105))
    battle.refuses("R1 +1", "FT-MOVE-2")
