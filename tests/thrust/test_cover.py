"""What terrain does to guns, ordnance and fighters."""

import pytest
from support.tabletop import (
    BEAM,
    BLUE,
    FC,
    PDS,
    RED,
    Battle,
    carrier,
    disc,
    off,
    screens,
    ship,
    system,
)

NEXT_TURN = ("plot", BLUE, RED)


def rock(distance, radius=1, degrees=0):
    return disc("asteroid", off(distance, degrees), radius)


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
@pytest.mark.parametrize("kind", ["asteroid", "planet"])
def test_ft_ast_1_a_body_blocks_fire_both_ways(kind, movement):
    red = [ship(BEAM, FC, at=off(10), course=6), ship(at=off(10, 40))]
    keys = {"terrain": [disc(kind, off(5), 1)], "movement": (movement, movement)}
    battle = Battle(ship(BEAM, FC), red, **keys).plot()
    assert "no clear line" in battle.refuses("B1 fire 1 at R1", "FT-AST-1").reason
    assert battle.order("B1 fire 1 at R2", 4).waiting == NEXT_TURN


@pytest.mark.parametrize(
    ("piece", "clear"),
    [
        (disc("asteroid", (102, 105), 2), True),
        (disc("asteroid", (101.99, 105), 2), False),
        (rock(12, 2), True),  # the target is on its near rim
        (rock(2, 2, 180), True),
        (disc("meteors", off(5), 3), True),
        (disc("asteroid", (94, 105), 1, course=3, velocity=6), False),
        (disc("asteroid", (100, 105), 1, course=3, velocity=6), True),
    ],
)
def test_ft_ast_1_only_a_body_across_the_line_after_it_has_drifted(piece, clear):
    battle = Battle(ship(BEAM, FC), ship(at=off(10)), terrain=[piece]).plot()
    assert battle.waiting == (("fire", BLUE) if clear else NEXT_TURN)


@pytest.mark.parametrize("kind", ["amt", "salvo_rack"])
@pytest.mark.parametrize("spot", ["100,118", "100,110"])
def test_ft_ast_1_ordnance_is_not_placed_behind_a_body_or_in_it(kind, spot):
    battle = Battle(ship(system(kind), FC), ship(at=off(90)), terrain=[rock(10)]).plot()
    assert "Asteroid is in the way" in battle.refuses(f"B1 launch 1 at {spot}", "FT-AST-1").reason


def launch(kind, *enemies, rolls=()):
    """At 100,118. A small asteroid is just to the east of that."""
    terrain = [disc("asteroid", (101, 118), 0.5)]
    battle = Battle(ship(system(kind), FC), list(enemies), terrain=terrain).plot()
    return battle.order("B1 launch 1 at 100,118", *rolls)


@pytest.mark.parametrize(("kind", "rolls"), [("amt", [1, 1, 1]), ("salvo_rack", [1, 3])])
def test_ft_ast_1_ordnance_homes_on_the_nearest_enemy_in_sight(kind, rolls):
    battle = launch(kind, ship(at=(102, 118)), ship(at=(95, 118)), rolls=rolls)
    assert (battle["R1"].hull_lost, battle["R2"].hull_lost) == (0, 3)


def test_ft_ast_1_a_salvo_with_nothing_in_sight_is_wasted():
    battle = launch("salvo_rack", ship(at=(102, 118)))
    assert battle.events("marker_gone")[0]["cause"] == "wasted"


def test_ft_ast_1_an_amt_with_nothing_in_sight_bursts_where_it_is():
    """The hidden ship is 2 mu away, and neither suffers nor may fire at it."""
    battle = launch("amt", ship(PDS, at=(102, 118)))
    assert (battle.events("burst")[0]["x"], battle["R1"].hull_lost) == (100, 0)
    assert battle.waiting == NEXT_TURN


def test_ft_ast_1_a_body_shelters_fighters_from_a_burst():
    red = carrier("standard", "standard", at=(102, 118))
    terrain = [disc("asteroid", (101, 118), 0.5)]
    battle = Battle(ship(system("amt"), FC), red, terrain=terrain).plot(red="R1 launch fighters")
    battle.fly("R1b fly to 98,118").order("B1 launch 1 at 100,118").finish_turn()
    assert (battle["R1a"].fighters, battle["R1b"].fighters) == (6, 0)


def test_ft_ast_1_a_body_blocks_covering_fire():
    red = [ship(PDS, at=off(20)), ship(PDS, FC, system("adfc"), at=(105, 120))]
    terrain = [disc("asteroid", (103, 120), 1)]
    battle = Battle(ship(system("salvo_rack"), FC), red, terrain=terrain).plot()
    battle.order("B1 launch 1 at 100,118").refuses("R2 fire 1 at M1 covering R1", "FT-PD-3")


def test_ft_ast_1_a_heavy_missile_flies_round_a_body_but_attacks_only_what_it_sees():
    red = [ship(at=(100, 122)), ship(at=(104, 119))]
    terrain = [rock(10, 2), rock(20)]
    battle = Battle(ship(system("heavy_missile"), FC), red, terrain=terrain).plot()
    battle.order("B1 launch 1").order("M1 fly 18").refuses("M1 attack R1", "FT-HM-1")
    assert battle.order("M1 attack R2", 3, 4)["R2"].hull_lost == 7


def test_ft_ast_1_fighters_fly_round_a_body_but_attack_only_what_they_see():
    red = [ship(at=off(20)), ship(at=(104, 116))]
    battle = Battle(carrier("standard"), red, terrain=[rock(8, 3), rock(18)])
    battle.plot("B1 launch fighters").fly("B1a fly to 100,116").skip_to("declare")
    battle.refuses("B1a attack R1", "FT-FTR-5")
    assert battle.order("B1a attack R2", *[4] * 6)["R2"].hull_lost == 6


@pytest.mark.parametrize(("order", "hidden"), [("hold", True), ("screen R1", False)])
def test_ft_ast_1_a_body_hides_a_group_but_not_a_screen(order, hidden):
    red = [carrier("standard", at=off(20)), ship(at=(104, 116))]
    battle = Battle(carrier("standard"), red, terrain=[rock(18)])
    battle.plot("B1 launch fighters", "R1 launch fighters")
    battle.fly("B1a fly to 100,116", f"R1a {order}").skip_to("declare")
    if hidden:
        battle.refuses("B1a attack R1a", "FT-FTR-6")
    else:
        battle.game.check_text(BLUE, "B1a attack R1a")


def in_dust(weapon, *defences, cloud=5):
    """B1 is about to fire at R1, 10 mu ahead."""
    terrain = [disc("dust_cloud", off(cloud), 2)]
    return Battle(ship(weapon, FC), ship(*defences, at=off(10)), terrain=terrain).plot()


@pytest.mark.parametrize("cloud", [0, 5, 10], ids=["out of", "through", "into"])
@pytest.mark.parametrize(("rolls", "damage"), [([3], 0), ([4, 5], 1)])
def test_ft_ter_1_fire_that_touches_dust_needs_4_or_more(cloud, rolls, damage):
    assert in_dust(BEAM, cloud=cloud).order("B1 fire 1 at R1", *rolls)["R1"].hull_lost == damage


@pytest.mark.parametrize(
    ("weapon", "level", "rolls", "damage"),
    [
        (BEAM, 0, [4], 0),
        (BEAM, 0, [6, 1], 2),
        (BEAM, 1, [6, 1], 1),
        (BEAM, 2, [6, 4], 2),
        (system("graser", 1, "F"), 0, [4], 0),
        (system("pulse_torpedo", arcs="F"), 0, [3, 4], 4),
    ],
)
def test_ft_ter_1_dust_is_one_more_screen_up_to_2(weapon, level, rolls, damage):
    battle = in_dust(weapon, *screens(level)).order("B1 fire 1 at R1", 6, *rolls)
    assert battle["R1"].hull_lost == damage


def test_ft_ter_1_a_failure_wastes_the_weapons_aimed_at_that_target_alone():
    blue = ship(system("submunition", arcs="F"), BEAM, BEAM, FC, FC)
    red = [ship(at=off(10)), ship(at=off(10, 80))]
    battle = Battle(blue, red, terrain=[disc("dust_cloud", off(5), 2)]).plot()
    battle.order("B1 fire 1,2 at R1; B1 fire 3 at R2", 1, 4)
    assert (battle["R1"].hull_lost, battle["R2"].hull_lost) == (0, 1)
    assert battle.status("B1")[0] == "spent"


def test_ft_ter_1_fighters_need_no_roll_but_meet_the_screen():
    battle = Battle(carrier("standard"), ship(at=off(20)), terrain=[disc("dust_cloud", off(20), 2)])
    battle.plot("B1 launch fighters").fly("B1a fly to 100,116").skip_to("declare")
    assert battle.order("B1a attack R1", 4, 4, 4, 4, 5, 5)["R1"].hull_lost == 2


@pytest.mark.parametrize(("kind", "rolls"), [("amt", [6, 6, 6]), ("salvo_rack", [3, 6, 6, 6])])
def test_ft_ter_1_ordnance_ignores_dust(kind, rolls):
    terrain = [disc("dust_cloud", off(18), 6)]
    battle = Battle(ship(system(kind), FC), ship(at=off(20)), terrain=terrain).plot()
    assert battle.order("B1 launch 1 at 100,118", *rolls)["R1"].hull_lost == 18


def base(*systems, radius=2):
    return ship(*systems, load={"base": True, "radius": radius})


def test_ft_base_1_it_fires_and_launches_astern():
    blue = base(BEAM, system("amt", arcs="AS A AP"), FC)
    battle = Battle(blue, ship(at=off(10, 180)), aft_fire=False).plot()
    battle.order("B1 launch 2 at 100,90", 1, 1, 1).order("B1 fire 1 at R1", 4)
    assert battle["R1"].hull_lost == 4


@pytest.mark.parametrize(("radius", "blocks"), [(2, True), (0, False)])
def test_ft_base_1_it_blocks_fire_at_others_but_not_at_itself(radius, blocks):
    blue = [base(radius=radius), ship(at=off(4, 180))]
    battle = Battle(blue, ship(BEAM, FC, at=off(6), course=6)).plot()
    if blocks:
        battle.refuses("R1 fire 1 at B2", "FT-AST-1")
    target = "B1" if blocks else "B2"
    assert battle.order(f"R1 fire 1 at {target}", 4)[target].hull_lost == 1
