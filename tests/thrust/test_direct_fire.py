import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, Battle, duel, off, screens, ship, shoot, system

from firecon.core.refusal import Refusal
from firecon.thrust.orders import NONE, Fire, Shot

TORPEDO = system("pulse_torpedo", arcs="F")
NEEDLE = system("needle_beam", arcs="F")
PACK = system("submunition", arcs="F")
MKP = system("mkp", arcs="F")
SCATTERGUN = system("scattergun")
GRASER = system("graser", 1, "F")


def k_gun(size):
    return system("k_gun", size, "all" if size == 1 else "F")


def harm(target):
    """Armour left, innermost first, and hull lost."""
    return target.armour, target.hull_lost


@pytest.mark.parametrize(
    ("weapon", "rule", "width", "dice"),
    [
        (BEAM, "FT-BEAM-1", 12, [1]),
        (system("beam", 4, "F"), "FT-BEAM-1", 12, [4, 3, 2, 1]),
        (system("graser", 3, "F"), "FT-GRA-1", 18, [3, 2, 1]),
        (system("alternate_graser", 2, "F"), "FT-GRA-2", 18, [2, 1]),
        (TORPEDO, "FT-PT-1", 30, [1]),
        (PACK, "FT-SUB-1", 6, [3, 2, 1]),
        (k_gun(3), "FT-KV-2", 30, [1]),
        (MKP, "FT-KV-3", 12, [1]),
        (SCATTERGUN, "FT-KV-4", 6, [1]),
        (PDS, "FT-PD-4", 6, [1]),
    ],
)
def test_dice_by_range(weapon, rule, width, dice):
    """FT-GEN-2: a band holds its outer limit."""
    for band, count in enumerate(dice):
        for distance in (band * width + 0.001, (band + 1) * width):
            assert shoot(weapon, distance, [1] * count).hull_lost == 0
    enemies = [ship(at=off(len(dice) * width + 0.001)), ship(at=off(1))]
    Battle(ship(weapon, FC), enemies).plot().refuses("B1 fire 1 at R1", rule)


@pytest.mark.parametrize(
    ("level", "table"), [(0, [0, 0, 0, 1, 1, 2]), (1, [0, 0, 0, 0, 1, 2]), (2, [0, 0, 0, 0, 1, 1])]
)
def test_ft_beam_2_the_die_for_beams_and_grasers(level, table):
    """FT-GRA-1, FT-AMB-2: a 6 earns a re-roll at every level."""
    for face, hits in enumerate(table, 1):
        rolls = [face, 1] if face == 6 else [face]
        assert shoot(BEAM, 9, rolls, *screens(level)).hull_lost == hits
        assert shoot(GRASER, 9, rolls + [3] * hits, *screens(level)).hull_lost == 3 * hits


def test_ft_beam_3_rerolls_chain_and_ignore_screens():
    assert shoot(BEAM, 9, [6, 6, 6, 4], *screens(2)).hull_lost == 1 + 2 + 2 + 1


def test_example_7_beams_against_screen_and_armour():
    """FT-BEAM-3, FT-DMG-2."""
    target = shoot(system("beam", 4, "F"), 9, [4, 5, 6, 6, 4, 6, 2], *screens(1), armour=3)
    assert harm(target) == ([0], 5)


def test_example_8_graser():
    """FT-GRA-1, FT-AMB-1, FT-AMB-2, FT-AMB-3; damage sixes earn nothing."""
    rolls = [5, 6, 6, 4, 3, 6, 1, 2, 5]
    assert harm(shoot(system("graser", 2, "F"), 15, rolls, *screens(2), armour=10)) == ([1], 8)


def test_ft_amb_4_grasers_halve_by_the_mount():
    battle = Battle(ship(GRASER, GRASER, FC), ship(at=off(9), armour=10)).plot()
    assert harm(battle.order("B1 fire 1,2 at R1", 4, 3, 4, 3)["R1"]) == ([6], 2)
    assert harm(shoot(GRASER, 9, [6, 1, 3, 3], armour=10)) == ([7], 3)


def test_ft_gra_2_no_reroll():
    """FT-AMB-9: a 6 is still two hits."""
    assert harm(shoot(system("alternate_graser", 1, "F"), 9, [6, 6, 3], armour=9)) == ([4], 4)


@pytest.mark.parametrize(("distance", "needs"), [(6, 2), (6.01, 3), (18, 4), (24, 5), (30, 6)])
def test_ft_pt_1_and_ft_kv_2_numbers_to_hit(distance, needs):
    for weapon, damage in ((TORPEDO, 6), (k_gun(3), 3)):
        assert shoot(weapon, distance, [needs - 1]).hull_lost == 0
        assert shoot(weapon, distance, [needs, 6], *screens(2)).hull_lost == damage


def test_ft_pt_1_half_goes_to_armour():
    assert harm(shoot(TORPEDO, 3, [6, 5], armour=9)) == ([6], 2)


@pytest.mark.parametrize(
    ("size", "die", "damage"),
    [(1, 1, 2), (1, 2, 1), (3, 3, 6), (3, 4, 3), (6, 5, 12), (6, 6, 6), (7, 6, 7)],
)
def test_ft_kv_2_doubling(size, die, damage):
    assert shoot(k_gun(size), 3, [2, die]).hull_lost == damage


@pytest.mark.parametrize(("die", "hits"), [(3, 0), (4, 1), (5, 1), (6, 2)])
def test_ft_kv_3_each_mkp_hit_pierces(die, hits):
    assert harm(shoot(MKP, 12, [die], *screens(2), armour=5)) == ([5 - hits], 3 * hits)


@pytest.mark.parametrize(("die", "damage"), [(3, 0), (4, 1), (5, 1), (6, 2)])
def test_ft_kv_4_a_scattergun_at_a_ship_needs_no_fire_control(die, damage):
    battle = Battle(ship(SCATTERGUN), ship(*screens(2), at=off(6, 100), armour=5)).plot()
    assert harm(battle.order("B1 fire 1 at R1", die)["R1"]) == ([5 - damage], 0)


def test_ft_sub_1_ignores_screens_and_rerolls():
    assert harm(shoot(PACK, 6, [4, 6, 1, 5], *screens(2), armour=5)) == ([2], 1)


@pytest.mark.parametrize(("weapon", "rolls"), [(PACK, [1, 1, 1]), (MKP, [1]), (SCATTERGUN, [1])])
def test_ft_sub_1_ft_kv_3_ft_kv_4_one_use(weapon, rolls):
    battle = Battle(ship(weapon, BEAM, FC), ship(at=off(5))).plot()
    battle.order("B1 fire 1 at R1", *rolls).plot()
    assert battle.status("B1") == ["spent", "working", "working"]
    battle.refuses("B1 fire 1 at R1", "FT-SEQ-2")


def test_ft_pd_4_a_pds_hurts_bare_hulls_only():
    assert [shoot(PDS, 6, [die]).hull_lost for die in (5, 6)] == [0, 1]
    duel(PDS, 6, armour=1).refuses("B1 fire 1 at R1", "FT-PD-4")
    duel(PDS, 6, *screens(1)).refuses("B1 fire 1 at R1", "FT-PD-4")


def test_ft_pd_4_once_another_ship_has_stripped_the_armour():
    battle = Battle([ship(BEAM, FC), ship(PDS)], ship(at=off(5), armour=1)).plot()
    assert harm(battle.order("B1 fire 1 at R1", 4).order("B2 fire 1 at R1", 6)["R1"]) == ([0], 1)


@pytest.mark.parametrize(
    ("die", "hull", "status"), [(4, 0, "working"), (5, 1, "working"), (6, 1, "wrecked")]
)
def test_ft_ndl_1_needle(die, hull, status):
    battle = duel(NEEDLE, 12, FC, *screens(2), armour=5).order("B1 fire 1 at R1 system 1", die)
    assert (harm(battle["R1"]), battle.status("R1")[0]) == (([5], hull), status)
    assert battle.waiting[0] == "plot"  # there is nothing to repair


def test_ft_ndl_1_on_a_drive_it_is_one_hit():
    battle = duel(NEEDLE, 9, thrust=5)
    assert battle.order("B1 fire 1 at R1 system 1", 6)["R1"].thrust() == 2
    assert battle.plot().order("B1 fire 1 at R1 system 1", 6)["R1"].thrust() == 0
    battle.plot().refuses("B1 fire 1 at R1 system 1", "FT-NDL-1")


def test_ft_ndl_1_what_may_be_named():
    enemies = [ship(FC, at=off(9)), ship(FC, at=off(12.01))]
    battle = Battle(ship(NEEDLE, BEAM, FC), enemies, core_systems=True).plot()
    battle.refuses("B1 fire 1 at R1", "FT-NDL-1")
    battle.refuses("B1 fire 1 at R2 system 1", "FT-NDL-1")
    for core in (2, 3, 4):
        battle.refuses(f"B1 fire 1 at R1 system {core}", "FT-NDL-1")
    battle.refuses("B1 fire 1 at R1 system 5", "FT-NDL-1", unit="R1")
    battle.refuses("B1 fire 2 at R1 system 1", "FT-NDL-1")
    battle.refuses("B1 fire 2 at R1 system 0", "FT-NDL-1")


def test_ft_seq_2_a_screen_lost_to_a_needle_lasts_out_the_attack():
    battle = Battle(ship(NEEDLE, BEAM, FC, FC), ship(*screens(1), at=off(9))).plot()
    battle.order("B1 fire 1 at R1 system 1; B1 fire 2 at R1", 6, 4)
    assert (battle["R1"].hull_lost, battle["R1"].screen()) == (1, 0)


@pytest.mark.parametrize("index", [-3, -2, -1, 99])
def test_orders_built_in_code_are_checked_as_strictly(index):
    game = duel(PACK, 5).game
    before = game.save()
    for order in (
        Fire(0, [Shot(0, index)]),
        Fire(0, [Shot(index, 1)]),
        Fire(index, [Shot(0, 1)]),
        Fire(NONE, [Shot(0, 1)]),
    ):
        with pytest.raises(Refusal):
            game.submit(BLUE, order)
    assert game.save() == before
