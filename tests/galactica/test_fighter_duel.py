"""GAL-FSD."""

import pytest
from support.hexboard import Battle, unit


def duel(colonial, cylon):
    return Battle(colonial, cylon, keys={"game": "galactica-duel"})


def test_the_sourced_arcs_and_azures():
    """GAL-FSD-2."""
    battle = duel([unit("scarlet"), unit("azure"), unit("viper")], unit("dark_raider"))
    for tag in ("Co1", "Cy1"):
        guns = [(gun.name, gun.arc_name) for gun in battle[tag].design.guns]
        assert guns == [("Turbolaser A", "FA"), ("Turbolaser B", "FA")]
    assert battle["Co2"].design is battle["Co3"].design


def test_other_craft_fire_along_the_row_ahead_and_none_beyond_8():
    battle = duel([unit("hawk"), unit("ghost")], unit("crow", [2213, 2106, 2107])).at(1, "fire")
    battle.refuses("Co1 fire 1 at Cy1", "GAL-WPN-1").refuses("Co2 fire 1 at Cy2", "GAL-WPN-1")
    battle.order("Co1 fire 1 at Cy3; Co2 fire 1 at Cy1", 6, 6, 1, 1, 1)


def test_energy_buys_hexes_and_shots_and_a_turbo_buys_hexes():
    """GAL-FSD-1, GAL-FSD-3."""
    battle = duel(unit("hawk", speed=4), unit("crow", 2110, "D", speed=16))
    battle.refuses("Cy1 energy speed 17 arm 1,2", "GAL-NRG-1")
    battle.refuses("Co1 energy speed 25 arm 1,2", "GAL-NRG-1")
    battle.order("Co1 energy speed 24 arm 1,2; Cy1 energy speed 18 arm 1")
    assert battle["Co1"].turbos == 0
    battle.at(1, "fire").refuses("Cy1 fire 2 at Co1", "GAL-NRG-1")
    duel(unit("crow", speed=4), unit("crow")).refuses("Co1 speed 15", "GAL-MOV-4")


@pytest.mark.parametrize(("die", "damage"), [(3, 3), (5, 1), (6, 1)])
def test_ordinary_cylons_add_one_and_damage_is_whole(die, damage):
    battle = duel(unit("ghost", 2113), unit("crow")).at(1, "fire")
    battle.order("Cy1 fire 1 at Co1", die, *[4] * (damage - 2))
    assert battle.last("fire")["damage"] == damage


def test_the_shield_then_the_sheet():
    """GAL-FSD-4, GAL-FSD-5."""
    battle = duel(unit("hawk"), unit("ghost", 2114)).at(1, "fire")
    battle.order("Co1 fire 1,2 at Cy1", 1, 1, 4, 5, 6, 6, 6, 3)
    assert battle.boxes_hit() == ["c_engine"] * 2 + ["gun"] * 2 + ["f_hull"] * 2
    assert battle.at(33, "fire")["Cy1"].shields == [0]
    outcome = battle.order("Co1 fire 1 at Cy1", 1, 1).game.outcome()
    assert (outcome.winner, outcome.score) == (0, [5 + 2, 0])
