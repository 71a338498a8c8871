import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, RED, RED_WINS, Battle, off, screens, ship, system

AMT = system("amt")
SCATTERGUN = system("scattergun")
LAUNCH = "B1 launch 1 at 100,118"


def raid(*enemies, friends=(), racks=1, **options):
    """B1 is about to launch. `LAUNCH` puts a marker 18 mu dead ahead of it."""
    blue = [ship(system("amt", count=racks), FC), *friends]
    return Battle(blue, list(enemies), **options).plot()


def at_burst(*systems, beyond=0, **keys):
    return ship(*systems, at=off(18 + beyond), **keys)


def launched(battle, x, y):
    return battle.order(f"B1 launch 1 at {x},{y}").events("launch")


@pytest.mark.parametrize("spot", [(100, 118), (118, 100), (82, 100), (100, 100)])
def test_ft_amt_1_within_18_mu_and_180_degrees(spot):
    """FT-AMB-18, FT-ARC-1: the boundary is allowed."""
    assert launched(raid(ship(at=off(90))), *spot)


@pytest.mark.parametrize(
    "text",
    ["1 at 100,118.01", "1 at 110,99.99", "1 at 100,90", "1,1 at 100,110", "2 at 100,110"],
)
def test_ft_amt_1_refusals(text):
    raid(ship(at=off(90))).refuses(f"B1 launch {text}", "FT-AMT-1")


def test_ft_amt_1_it_is_placed_before_its_ship_moves_and_used_once():
    battle = Battle(ship(AMT, AMT, FC, velocity=10), ship(at=off(90))).plot()
    battle.refuses("B1 launch 1 at 100,128", "FT-AMT-1")
    battle.order(LAUNCH).plot().refuses("B1 launch 1 at 100,120", "FT-AMT-1")
    assert battle.status("B1") == ["spent", "working", "working"]


def test_ft_arc_2_binds_launches():
    layer = ship(system("amt", arcs="AS A AP"), FC, thrust=2)
    Battle(layer, ship(at=off(90))).plot("B1 +1").refuses("B1 launch 1 at 100,85", "FT-ARC-2")
    assert launched(Battle(layer, ship(at=off(90))).plot("B1 +1"), 110, 95)
    assert launched(Battle(layer, ship(at=off(90))).plot(), 100, 85)


def test_ft_fc_2_one_fire_control_serves_all_launches_and_then_fires():
    battle = Battle([ship(AMT, AMT, BEAM, FC), ship(AMT)], ship(at=off(10, 100))).plot()
    battle.refuses("B2 launch 1 at 100,110", "FT-FC-2")
    battle.order("B1 launch 1 at 100,118; B1 launch 2 at 90,110").order("B1 fire 3 at R1", 1)


def test_ft_seq_1_launches_alternate_from_the_loser():
    red = [ship(AMT, FC, at=off(90)) for _ in range(3)]
    battle = Battle([ship(AMT, FC), ship(AMT, FC)], red).plot(initiative=RED_WINS)
    battle.refuses("B1 hold; B2 hold", "FT-SEQ-1", unit="B2")
    battle.order("B2 hold").order("R1 hold").refuses("B2 launch 1 at 100,110", "FT-SEQ-1")
    assert battle.order("B1 hold").order("R3 hold").waiting == ("launch", RED)
    assert battle.order("R2 hold").waiting == ("plot", BLUE, RED)


@pytest.mark.parametrize(
    ("beyond", "dice"), [(0, 3), (6, 3), (7, 3), (7.01, 2), (8, 2), (8.01, 1), (9, 1), (9.01, 0)]
)
def test_ft_amt_2_dice_by_distance_after_homing(beyond, dice):
    """FT-AMB-12. Sixes earn nothing."""
    battle = raid(at_burst(beyond=beyond)).order(LAUNCH, *[6] * dice)
    assert battle["R1"].hull_lost == 6 * dice
    assert battle.events("burst")[0]["y"] == pytest.approx(118 + min(6, beyond))


def test_ft_amb_12_it_homes_on_the_nearest_enemy_after_movement():
    friend = ship(at=(99, 118))
    runner = at_burst(velocity=20)
    battle = raid(runner, ship(at=(105, 108), velocity=10), friends=[friend]).order(LAUNCH, 1, 2, 3)
    assert [battle[tag].hull_lost for tag in ("B2", "R1", "R2")] == [0, 0, 6]


@pytest.mark.parametrize("die", [1, 2])
def test_ft_amb_12_a_tie_is_rolled(die):
    battle = raid(ship(at=(95, 118)), ship(at=(105, 118))).order(LAUNCH, die, 1, 1, 1)
    assert (battle[f"R{die}"].hull_lost, battle[f"R{3 - die}"].hull_lost) == (3, 0)


@pytest.mark.parametrize(("level", "damage"), [(0, 15), (1, 9), (2, 4)])
def test_ft_amb_11_screens_cancel_dice_and_armour_takes_the_rest(level, damage):
    target = raid(at_burst(*screens(level), armour=10)).order(LAUNCH, 4, 5, 6)["R1"]
    assert (target.armour, target.hull_lost) == ([max(0, 10 - damage)], max(0, damage - 10))


@pytest.mark.parametrize(
    ("defence", "blast", "damage"), [([5, 1], [6, 4], 4), ([6, 1], [4], 4), ([6, 6], [], 0)]
)
def test_example_9(defence, blast, damage):
    """FT-AMT-2, FT-AMT-3, FT-PD-2, FT-AMB-14."""
    battle = raid(at_burst(PDS, PDS, *screens(1), beyond=7.5)).order(LAUNCH)
    assert battle.order("R1 fire 1,2 at M1", *defence, *blast)["R1"].hull_lost == damage


def test_ft_amt_2_one_pds_hit_shrinks_dice_and_radius():
    """The example in the UNSC text."""
    battle = raid(at_burst(PDS), at_burst(beyond=2), at_burst(beyond=2.5)).order(LAUNCH)
    battle.order("R1 fire 1 at M1", 6, 1, 1, 1)
    assert [battle[tag].hull_lost for tag in ("R1", "R2", "R3")] == [2, 1, 0]


def test_ft_amb_17_friends_are_hit_and_each_torpedo_bursts_alone():
    """FT-THR-2: all of phase 8 is one attack, so two rows give one check."""
    battle = raid(at_burst(FC, hull=12), friends=[at_burst(beyond=3)], racks=2)
    battle.order("B1 launch 1,2 at 100,118", 5, 1, 1, 1, 2, 1, 1, 2, 4)
    assert (battle["B2"].hull_lost, battle["R1"].hull_lost, battle.status("R1")) == (7, 7, ["lost"])


def test_ft_pd_1_surplus_hits_are_lost():
    """FT-AMB-14: three levels cancel a torpedo."""
    battle = raid(at_burst(system("pds", count=4)), racks=2).order("B1 launch 1,2 at 100,118")
    battle.refuses("R1 fire 1 at M1; R1 fire 1 at M2", "FT-SEQ-2")
    battle.refuses("R1 fire 1 at M3", "FT-PD-1", unit="")
    assert battle.order("R1 fire 1,2,3,4 at M1", 6, 6, 6, 6, 1, 1, 1)["R1"].hull_lost == 3


def test_ft_amb_13_both_sides_in_the_blast_assign_before_any_roll():
    battle = raid(at_burst(PDS), at_burst(PDS, beyond=3.01), friends=[at_burst(PDS, beyond=-3)])
    assert battle.order(LAUNCH).waiting == ("defend", BLUE, RED)
    battle.refuses("R2 fire 1 at M1", "FT-AMT-3")
    battle.order("R1 fire 1 at M1").order("B2 fire 1 at M1", 6, 6, 2)
    assert (battle["B2"].hull_lost, battle["R1"].hull_lost) == (0, 2)


def test_ft_amb_10_ft_amb_14_class_1_weapons_cannot_fire_at_it():
    weapons = BEAM, system("graser", 1, "all"), system("k_gun", 1)
    battle = raid(at_burst(*weapons, PDS, FC)).order(LAUNCH)
    for number in (1, 2, 3):
        battle.refuses(f"R1 fire {number} at M1", "FT-AMB-14")


def test_ft_seq_2_a_pds_fires_once_a_turn():
    battle = raid(at_burst(PDS, PDS), friends=[at_burst(beyond=5)]).order(LAUNCH)
    battle.order("R1 fire 1 at M1", 1, 1, 1, 1).refuses("R1 fire 1 at B2", "FT-SEQ-2")
    battle.order("R1 fire 2 at B2", 1).plot().order("R1 fire 1 at B2", 1)


@pytest.mark.parametrize(("die", "levels"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_ft_amb_15_scattergun(die, levels):
    battle = raid(at_burst(SCATTERGUN)).order(LAUNCH)
    battle.order("R1 fire 1 at M1", die, *[1] * (3 - levels))
    assert (battle["R1"].hull_lost, battle.status("R1")) == (3 - levels, ["spent"])


@pytest.mark.parametrize(("rolls", "damage"), [([1, 1, 1, 1], 4), ([2, 1, 1, 1], 3), ([5, 1], 1)])
def test_ft_kv_4_a_scattergun_covers_a_friend_at_a_risk(rolls, damage):
    escorts = at_burst(SCATTERGUN, beyond=6), at_burst(SCATTERGUN, beyond=6.01)
    battle = raid(at_burst(), *escorts).order(LAUNCH)
    battle.refuses("R3 fire 1 at M1 covering R1", "FT-AMB-13")
    battle.refuses("R2 fire 1 at M1 covering R3", "FT-AMT-3", unit="R3")
    assert battle.order("R2 fire 1 at M1 covering R1", *rolls)["R1"].hull_lost == damage


def escorted(*systems, **options):
    escort = at_burst(PDS, PDS, *systems, beyond=6)
    return raid(at_burst(PDS), at_burst(beyond=1), escort, **options).order(LAUNCH)


def test_ft_amb_13_adfc_cover_is_an_option():
    escorted(system("adfc")).refuses("R3 fire 1 at M1 covering R1", "FT-AMB-13")
    escorted(adfc_covers_amt=True).refuses("R3 fire 1 at M1 covering R1", "FT-AMB-13")


def test_ft_pd_3_each_adfc_covers_one_friend():
    both = "R3 fire 1 at M1 covering R1; R3 fire 2 at M1 covering R2"
    battle = escorted(system("adfc"), adfc_covers_amt=True)
    battle.refuses(both, "FT-PD-3")
    assert battle.order("R3 fire 1,2 at M1 covering R1", 6, 1, 1, 1, 1, 1)["R1"].hull_lost == 2
    escorted(system("adfc", count=2), adfc_covers_amt=True).order(both, 6, 6, 1, 1)


def test_ft_amb_12_it_bursts_though_its_side_has_left_the_table():
    battle = Battle(ship(AMT, FC, velocity=101), at_burst()).plot().order(LAUNCH, 1, 2, 3)
    assert (battle["R1"].hull_lost, battle.waiting) == (6, ("over",))


def test_ft_amb_12_with_no_enemy_left_it_bursts_where_it_lies():
    battle = raid(at_burst(velocity=90), friends=[at_burst(beyond=3)]).order(LAUNCH, 4)
    assert (battle["B2"].hull_lost, battle.waiting) == (4, ("over",))
