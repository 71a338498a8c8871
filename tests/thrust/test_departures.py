"""Leaving, returning, ramming and withdrawing."""

import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, RED, Battle, carrier, off, ship, system

from firecon.thrust.model.ship import DESTROYED, FIGHTING, FLED


def runaway(**options):
    return Battle(
        [ship(at=(100, 195), velocity=10, thrust=4), ship(at=(10, 10))], ship(), **options
    )


def test_a_floating_table_has_no_edge():
    battle = runaway(floating_table=True).plot().plot()
    assert (battle["B1"].fate, battle["B1"].y) == (FIGHTING, 215)


def test_ft_end_1_on_4_or_more_a_ship_returns_after_that_many_turns():
    assert runaway(return_to_table=True).plot(rolls=[3]).events("away")[0]["turn"] is None
    battle = runaway(return_to_table=True).plot(rolls=[4])
    for _ in range(4):
        assert battle["B1"].fate == FLED
        battle.plot()
    back = battle["B1"]
    assert (back.fate, back.x, back.y, back.course, back.velocity) == (FIGHTING, 100, 200, 6, 4)


@pytest.mark.parametrize(("turns", "waits"), [(6, True), (5, False)])
def test_ft_end_1_the_battle_waits_for_a_last_ship_that_is_due_back_in_time(turns, waits):
    lone = ship(at=(100, 195), velocity=10, thrust=4)
    outcome = Battle(lone, ship(), return_to_table=True, turns=turns).plot(rolls=[4]).game.outcome()
    assert outcome is None if waits else outcome.winner == RED


def warmed_up(gap):
    """B1 will jump from 100,115, with R1 this far to starboard of the spot."""
    blue = [ship(ftl=True, thrust=2, velocity=10, armour=5), ship(at=(10, 10))]
    return Battle(blue, carrier("standard", at=(100 + gap, 115), armour=5)).plot("B1 jump")


@pytest.mark.parametrize(
    ("gap", "rolls", "fate", "y", "damage"),
    [
        (6.01, [], FLED, 115, [0, 0]),
        (6, [1], FIGHTING, 120, [0, 0]),
        (6, [2, 3], FLED, 115, [3, 0]),
        (6, [4, 3], FLED, 115, [3, 0]),
        (6, [5, 3, 4], DESTROYED, 115, [0, 7]),
    ],
)
def test_ft_end_2_jumping(gap, rolls, fate, y, damage):
    battle = warmed_up(gap).plot(rolls=rolls)
    assert (battle["B1"].fate, battle["B1"].y) == (fate, y)
    assert [battle[tag].hull_lost for tag in ("B1", "R1")] == damage


def test_ft_end_2_a_disaster_takes_fighters_with_it():
    assert warmed_up(6).plot(red="R1 launch R1a").order("pass", 6, 1, 1)["R1a"].fighters == 0


def test_ft_end_2_no_thrust_weapons_or_adfc():
    jumper = ship(BEAM, system("amt"), PDS, FC, system("adfc"), ftl=True, thrust=2)
    red = ship(system("salvo_rack"), FC, at=off(10), course=6)
    battle = Battle([jumper, ship(BEAM, FC, at=off(3))], red)
    battle.refuses("B2 jump", "FT-END-2")
    battle.refuses("B1 jump; B1 +1", "FT-END-2")
    battle.plot("B1 jump").order("R1 launch 1 at 100,104")
    battle.refuses("B1 launch 2 at 100,110", "FT-END-2")
    battle.order("pass").refuses("B1 fire 3 at M1 covering B2", "FT-PD-3")
    battle.order("pass", 1, 1).refuses("B1 fire 1 at R1", "FT-END-2")
    battle.finish_turn().refuses("B1 +1", "FT-END-2")


def collision(gap=2, **options):
    blue = [ship(hull=10, thrust=4, armour=2), ship(at=(10, 10))]
    return Battle(blue, ship(at=off(gap), thrust=2, armour=2), **options)


@pytest.mark.parametrize(("gap", "rolls"), [(2.01, []), (2, [5]), (2, [6, 1, 3])])
def test_ft_end_3_a_ram_needs_range_nerve_and_the_higher_total(gap, rolls):
    assert not collision(gap, ramming=True).plot("B1 ram R1", rolls=rolls).events("damage")


def test_ft_end_3_each_deals_a_die_times_its_hull():
    battle = collision(ramming=True).plot("B1 ram R1", rolls=[6, 2, 3, 2, 1])
    assert (battle["R1"].armour, battle["R1"].hull_lost, battle["B1"].fate) == ([0], 18, DESTROYED)


def test_ft_end_3_refusals():
    collision().refuses("B1 ram R1", "FT-END-3")
    collision(ramming=True).refuses("B1 ram B2", "FT-END-3")
    collision(ramming=True).refuses("B1 ram R1; B1 ram R1", "FT-END-3")


@pytest.mark.parametrize(
    ("hull", "withdrawal", "over"), [(10, True, True), (11, True, False), (10, False, False)]
)
def test_ft_end_4_a_fleet_withdraws_on_losing_half_its_mass(hull, withdrawal, over):
    red = [ship(hull=10, at=(100, 199), velocity=5), ship(hull=hull)]
    blue = [ship(hull=30, at=(100, 199), velocity=5), ship()]
    outcome = Battle(blue, red, withdrawal=withdrawal).plot().game.outcome()
    assert (outcome is not None) == over
    if over:
        assert outcome.winner == BLUE and outcome.score[RED] > outcome.score[BLUE]
