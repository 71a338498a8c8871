import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tabletop import (
    BEAM,
    BLUE,
    FC,
    PDS,
    RED,
    Battle,
    battery,
    off,
    quick,
    scenario,
    screens,
    ship,
    shoot,
    system,
)

from firecon.core.dice import SeededDice
from firecon.core.journal import Journal

TORPEDO = system("pulse_torpedo", arcs="F")
K3 = system("k_gun", 3, "F")


def under_fire(*systems, core_systems=False, **keys):
    return Battle(battery(), ship(*systems, **keys), core_systems=core_systems).plot()


@pytest.mark.parametrize(
    ("weapon", "rolls", "armour", "left", "hull"),
    [
        (K3, [2, 2], [3, 2], [2, 1], 4),  # worked example 12
        (TORPEDO, [2, 5], [3, 2], [0, 0], 0),  # worked example 12
        (TORPEDO, [2, 5], [4, 4, 4], [4, 2, 1], 0),
        (TORPEDO, [2, 6], [1], [0], 5),
        (system("k_gun", 1), [2, 1], [2, 2, 2], [2, 1, 1], 0),
        (BEAM, [6, 6, 6, 4], [5, 5, 5], [3, 3, 3], 1),
        (BEAM, [6, 1], [5, 1], [4, 0], 0),
        (BEAM, [6, 4], [5], [3], 1),
        (system("graser", 1, "F"), [4, 5], [9, 1], [5, 0], 0),  # FT-AMB-5
    ],
)
def test_ft_dmg_2_layers(weapon, rolls, armour, left, hull):
    """FT-PH-1: armour is listed innermost first and struck from the outside."""
    target = shoot(weapon, 5, rolls, armour=armour)
    assert (target.armour, target.hull_lost) == (left, hull)


def test_ft_dmg_3_a_layer_counts_until_the_attack_that_empties_it_ends():
    """FT-AMB-5."""
    battle = Battle(ship(BEAM, TORPEDO, FC), ship(at=off(5), armour=[9, 1])).plot()
    battle.order("B1 fire 1,2 at R1", 4, 2, 4)
    assert (battle["R1"].armour, battle["R1"].hull_lost) == ([5, 0], 0)
    battle.plot().order("B1 fire 2 at R1", 2, 4)
    assert (battle["R1"].armour, battle["R1"].hull_lost) == ([3, 0], 2)


def test_ft_dmg_2_no_armour_takes_no_damage():
    battle = Battle(ship(BEAM, FC), ship(at=off(5))).plot().order("B1 fire 1 at R1", 6, 4)
    (damage,) = battle.events("damage")
    assert (damage["armour"], damage["hull"]) == (0, 3)


@quick
@given(st.lists(st.integers(1, 6), max_size=4), st.integers(0, 2), st.integers(0, 10**6))
def test_ft_dmg_2_damage_is_conserved(armour, level, seed):
    weapons = [system("beam", 4, "F"), system("graser", 2, "F"), TORPEDO, K3]
    weapons += [system(kind, arcs="F") for kind in ("mkp", "submunition")]
    target = ship(*screens(level), at=off(5), armour=armour, hull=400)
    journal = Journal()
    game = scenario(ship(*weapons, FC), target).start(SeededDice(seed), journal)
    for side, text in ((BLUE, "pass"), (RED, "pass"), (BLUE, "B1 fire 1,2,3,4,5,6 at R1")):
        game.submit_text(side, text)
    shots = [event for event in journal.events if event["kind"] == "shot"]
    after = game.view(BLUE).ships[1]
    assert all(shot["damage"] == shot["armour"] + shot["hull"] for shot in shots)
    assert sum(shot["armour"] for shot in shots) == sum(armour) - sum(after.armour)
    assert sum(shot["hull"] for shot in shots) == after.hull_lost
    assert all(0 <= left <= boxes for left, boxes in zip(after.armour, armour, strict=True))


def test_ft_dmg_1_a_spare_generator_keeps_the_screen_at_two():
    battle = under_fire(system("screen", 2), system("spare_screen"), hull=8)
    assert battle["R1"].screen() == 2
    assert battle.wound(2, 6, 1, 1)["R1"].screen() == 2
    assert battle.finish_turn().plot().wound(2, 5, 1)["R1"].screen() == 1


@pytest.mark.parametrize("points", [8, 11])
def test_ft_dmg_4_the_last_box_destroys_with_no_check(points):
    battle = under_fire(FC, hull=8).wound(points)
    assert (battle["R1"].on_table(), battle["R1"].hull_lost) == (False, 8)


@pytest.mark.parametrize("rows", [3, 4, 5, 6])
def test_ft_thr_1_each_row_is_one_worse(rows):
    """FT-AMB-22. The first fire control always just holds; the next in line just fails."""
    battle = under_fire(system("fire_control", count=6), hull=2 * rows, rows=rows)
    for row, fails_on in enumerate([6, 5, 4, 3, 2][: rows - 1], 1):
        battle.wound(2, fails_on - 1, fails_on, *[1] * (5 - row))
        assert battle["R1"].fit.fire_controls == 6 - row
        battle.finish_turn().plot()
    assert not battle.wound(2)["R1"].on_table()


def test_ft_thr_1_uneven_rows():
    """FT-BUILD-4: 26 boxes check at 7, 14 and 20."""
    battle = under_fire(FC, hull=26)
    for points, check in ((6, []), (1, [1]), (6, []), (1, [1]), (5, []), (1, [1]), (5, [])):
        battle.wound(points, *check).plot()
    assert [event["fails_on"] for event in battle.events("threshold")] == [6, 5, 4]


def test_example_11_two_rows_at_once():
    """FT-THR-2, FT-CORE-1: systems fail on 4+ and core systems on 5+."""
    battle = under_fire(FC, FC, hull=12, core_systems=True).wound(7, 3, 4, 4, 4, 5)
    assert battle.status("R1") == ["working", "lost", "working", "working", "lost"]


def test_example_11_in_three_rows():
    """FT-CORE-1: the core is safe at a plain first check."""
    battle = under_fire(FC, FC, hull=12, rows=3, core_systems=True).wound(7, 5, 6)
    assert battle.status("R1") == ["working", "lost", "working", "working", "working"]


def test_ft_amb_22_a_target_of_1_or_less_always_fails():
    assert under_fire(FC, hull=6, rows=6).wound(5, 1).status("R1") == ["lost"]


def test_ft_thr_2_each_ship_makes_its_own_attack():
    battle = Battle([battery(), battery()], ship(FC, hull=4)).plot()
    battle.wound(1, 5).order("B2 fire 1 at R1", 5, 4)
    assert [event["fails_on"] for event in battle.events("threshold")] == [6, 5]


def test_ft_thr_3_what_is_rolled_for():
    fittings = [BEAM, system("mkp", arcs="A"), FC, system("adfc"), PDS, system("screen", 2)]
    fittings += [system("cargo", mass=9), system("unused", mass=2), system("partial_streamlining")]
    battle = under_fire(*fittings, hull=12, thrust=2, ftl=True, armour=1)
    battle.wound(4, *[6] * (5 + 2 + 4 + 2))
    assert battle.status("R1")[:11] == ["lost", "wrecked"] + ["lost"] * 9
    assert (battle["R1"].thrust(), battle.status("R1")[12]) == (1, "lost")


def test_ft_thr_3_spent_weapons_are_not_rolled_for():
    battle = under_fire(system("mkp", arcs="F"), FC, hull=4).order("pass")
    battle.order("R1 fire 1 at B1", 1).plot().wound(1, 6)
    assert battle.status("R1") == ["spent", "lost"]


@pytest.mark.parametrize(("thrust", "after"), [(6, [3, 0]), (5, [2, 0]), (3, [1, 0]), (1, [0])])
def test_ft_thr_4_drive_hits(thrust, after):
    battle = under_fire(hull=4, thrust=thrust, velocity=1)
    for left in after:
        battle.wound(1, 6).finish_turn()
        battle.refuses(f"R1 +{left + 1}", "FT-MOVE-2")
        assert battle.plot()["R1"].thrust() == left
    assert battle["R1"].y == 101 + len(after)
    battle.wound(1)  # a dead drive is not rolled for
