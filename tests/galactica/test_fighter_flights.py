"""GAL-FTR."""

import pytest
from support.hexboard import LONE, Battle, unit


@pytest.mark.parametrize(
    ("firer", "target", "distance", "modifier"),
    [
        ({"design": "hawk"}, "crow", 1, 0),
        ({"design": "hawk"}, "crow", 2, 1),
        ({"design": "hawk"}, "crow", 3, 2),
        ({"design": "ghost"}, "hawk", 1, -2),
        ({"design": "ghost"}, "hawk", 2, 0),
        ({"design": "ghost"}, "carrier", 1, -1),
        ({"design": "crow"}, "hawk", 1, 1),
        ({"design": "crow", "dark_centurions": True}, "hawk", 1, 0),
    ],
)
def test_the_modifiers(firer, target, distance, modifier):
    """GAL-FTR-3, GAL-FTR-4, GAL-AMB-9."""
    battle = Battle(unit(target, 2115 - distance), unit(**firer, fighters=2)).at(1, "fire")
    assert battle.order("Cy1 fire at Co1", 4).last("fire")["damage"] == LONE[4 + modifier] + 1


def test_the_handicap_can_be_off_and_rolls_stay_on_the_table():
    for design, at, die, damage, handicap in [
        ("crow", 2114, 4, LONE[4], False),
        ("crow", 2112, 6, 0, True),
        ("ghost", 2114, 1, LONE[0], True),
    ]:
        battle = Battle(unit("hawk", at), unit(design, fighters=1), cylon_handicap=handicap)
        assert battle.at(1, "fire").order("Cy1 fire at Co1", die).last("fire")["damage"] == damage


def test_one_attack_ahead_within_three_hexes():
    cylons = unit("crow", [2114, 2113, 2111, 2116])
    battle = Battle([unit("hawk"), unit("hawk", 2114)], cylons).at(1, "fire")
    for text in ("at Cy3", "at Cy4", "at Co2", "at Cy1; Co1 fire at Cy2"):
        battle.refuses(f"Co1 fire {text}", "GAL-WPN-1")


def test_damage_fills_one_fighter_and_spills_to_the_next():
    """GAL-FTR-1, GAL-FTR-5."""
    battle = Battle(unit("hawk", count=2), unit("crow", 2114), hit=4).at(1, "fire")
    battle.order("Co2 fire at Cy1; Co1 fire at Cy1", 1, 1)
    assert battle.secrets("Cy1").ordinary == [1] + [3] * 5
    assert [event["unit"] for event in battle.events("fire")] == [0, 1]


def test_a_unit_killed_now_still_fires():
    """GAL-SEQ-1."""
    battle = Battle(unit("hawk", fighters=1), unit("hawk", 2114, "D", fighters=1)).at(1, "fire")
    outcome = battle.order("Co1 fire at Cy1; Cy1 fire at Co1", 1, 1).game.outcome()
    assert (outcome.winner, outcome.score) == (-1, [4, 4])


def test_the_sourced_values():
    """GAL-FTR-1, GAL-AMB-7."""
    battle = Battle(unit("starhound"), [unit("raider"), unit("dark_raider")])
    assert [battle[tag].damage_points for tag in ("Co1", "Cy1")] == [24, 24]
    assert [battle[tag].spec.qse for tag in ("Co1", "Cy1", "Cy2")] == [False, False, True]


def test_what_adds_to_a_fighters_points():
    """GAL-FTR-2."""
    battle = Battle(unit("hawk", qse=True), unit("crow", dark_centurions=True))
    assert [battle[tag].spec.points for tag in ("Co1", "Cy1")] == [4 + 2, 3 + 1]


def test_small_scale_gives_each_fighter_a_counter():
    """GAL-FTR-6."""
    battle = Battle(unit("hawk", fighters=3), unit("crow", 2114), small_scale=True).at(1, "fire")
    assert [craft.fighters for craft in battle.game.state.units] == [1] * 11
    assert battle.order("Co3 fire at Cy8", 5).last("fire")["damage"] == LONE[5]


@pytest.mark.parametrize("option", [True, False])
def test_a_crippled_fighter(option):
    lone = unit("hawk", 2114, "D", 18, fighters=1)
    battle = Battle([unit("hawk", fighters=1, count=2)], lone, hit=2, crippled_fighters=option)
    battle.at(1, "fire").order("Co1 fire at Cy1", 1)
    assert (battle["Cy1"].speed, battle["Cy1"].turbos) == ((12, 0) if option else (18, 1))
    assert battle.last("speed")["speed"] == battle["Cy1"].speed
    battle.at(2, "fire").order("Co2 fire at Cy1; Cy1 fire at Co1", 1, 1)
    modifiers = [sum(event["modifiers"].values()) for event in battle.events("fire")[1:]]
    assert modifiers == ([-1, 2] if option else [0, 0])
