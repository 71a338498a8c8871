"""Luck is damage rolled less its mean. Each mean here is worked from the rules."""

import math

import pytest
from support import hexboard
from support.hexboard import unit
from support.random_play import built_in
from support.tabletop import BEAM, FC, PDS, Battle, carrier, disc, duel, off, screens, ship, system

from firecon.captains.match import play, start_without_events
from firecon.core.dice import ScriptedDice
from firecon.files.scenarios import scenario_from


def luck(game, kind="damage"):
    return pytest.approx([each.points() for each in getattr(game.tally(), kind)])


@pytest.mark.parametrize(
    ("weapon", "screen", "rolls", "expected"),
    [
        (BEAM, 0, [6, 4], 3 - 4 / 5),  # FT-BEAM-2
        (BEAM, 1, [4], -19 / 30),
        (system("beam", 3, "F"), 2, [5, 1, 1], 1 - 3 * 7 / 15),
        (system("graser", 1, "F"), 0, [6, 4, 1, 2, 3], 6 - 4 / 5 * 3.5),
        (system("pulse_torpedo", arcs="F"), 0, [3, 4], 4 - 4 / 6 * 3.5),
        (system("pulse_torpedo", arcs="F"), 0, [2], -4 / 6 * 3.5),
    ],
)
def test_direct_fire(weapon, screen, rolls, expected):
    battle = duel(weapon, 10, *screens(screen)).order("B1 fire 1 at R1", *rolls)
    assert luck(battle.game) == [expected, 0]


@pytest.mark.parametrize(("rolls", "damage"), [([3], 0), ([4, 5], 1)])
def test_fire_through_dust_is_expected_to_lock_on_half_the_time(rolls, damage):
    battle = Battle(ship(BEAM, FC), ship(at=off(10)), terrain=[disc("dust_cloud", off(5), 2)])
    battle.plot().order("B1 fire 1 at R1", *rolls)
    assert luck(battle.game) == [damage - 19 / 30 / 2, 0]


def test_a_salvo_counts_its_aim_and_its_damage_and_point_defence_is_kept_apart():
    """With three shot down, a die leaves 0, 0, 0, 1, 2 or 3 missiles."""
    battle = Battle(ship(system("salvo_rack"), FC), ship(PDS, PDS, at=off(20))).plot()
    battle.order("B1 launch 1 at 100,120").order("R1 fire 1,2 at M1", 4, 6, 1, 5, 4, 5)
    assert luck(battle.game) == [4 + 5 - 1 * 3.5, 0]
    assert luck(battle.game, "kills") == [0, 3 - 2 * 4 / 5]


def test_a_burst_on_a_friend_is_the_enemys_luck():
    blue = [ship(system("amt"), FC), ship(at=off(24))]  # the marker homes 6 mu toward Red
    battle = Battle(blue, ship(at=off(90))).plot().order("B1 launch 1 at 100,118", 4, 5, 6)
    assert luck(battle.game) == [0, 15 - 3 * 3.5]


def test_fighters():
    battle = Battle(carrier("standard"), ship(at=off(20))).plot("B1 launch fighters")
    battle.fly("B1a fly to 100,116").skip_to("declare").order("B1a attack R1", 1, 2, 3, 4, 5, 6, 4)
    assert luck(battle.game) == [5 - 6 * 4 / 5, 0]


@pytest.mark.parametrize(("rolls", "damage"), [([5], [0, 0]), ([6, 2, 3, 2, 1], [20, 80])])
def test_a_ram(rolls, damage):
    """It needs a 6, and then with 2 more thrust it wins 26 contests in 36 (FT-END-3)."""
    blue = [ship(hull=10, thrust=4), ship(at=(10, 10))]
    battle = Battle(blue, ship(at=off(2), thrust=2, armour=2), ramming=True)
    battle.plot("B1 ram R1", rolls=rolls)
    blow = 26 / 216 * 3.5
    assert luck(battle.game) == [damage[0] - blow * 10, damage[1] - blow * 80]


def test_meteors():
    battle = Battle(ship(velocity=6), ship(at=off(90)), terrain=[disc("meteors", off(5), 3)])
    assert luck(battle.plot(rolls=[6]).game) == [0, 6 - 3.5]


@pytest.mark.parametrize(
    ("target", "expected"),
    [("carrier", 7 - (8 + 7 + 5 + 4 + 4 + 4) / 6), ("crow", 4 - (4 + 4 + 3 + 2 + 2 + 2) / 6)],
)
def test_a_ph_1_at_range_1_is_halved_against_fighters(target, expected):
    battle = hexboard.Battle(unit("carrier"), unit(target, 2114), ship={"shields": [20] * 6})
    assert luck(battle.at(1, "fire").order("Co1 fire 2 at Cy1", 2).game) == [expected, 0]


def test_a_flights_mean_moves_with_its_modifier():
    """A Cylon pilot adds 1, so eight fighters read rows 2 to 7."""
    battle = hexboard.Battle(unit("hawk", 2114), unit("crow")).at(1, "fire")
    battle.order("Cy1 fire at Co1", 4)
    assert luck(battle.game) == [0, hexboard.LONE[5] - sum(hexboard.LONE[2:8]) / 6]


def test_a_dive():
    battle = hexboard.Battle(
        unit("carrier"), unit("crow", speed=16), squads=1, deploy="Cy1 squads 1"
    )
    battle.at(2, "dive").order("Cy1 dive 1 on Co1 bay 1", 1)
    assert luck(battle.game) == [0, -(0 + 4 + 4 + 8 + 8 + 12) / 6]


@pytest.mark.parametrize("order", ["attack", "ram"])
def test_the_quick_game_is_even_over_the_six_faces(order):
    sides = [
        {"name": name, "units": [{"design": design, "at": "0505"}]}
        for name, design in (("Colonial", "viper"), ("Cylon", "raider"))
    ]
    scenario = scenario_from({"game": "galactica-quick", "sides": sides}, "test").scenario
    by_face = []
    for face in range(1, 7):
        game = scenario.start(ScriptedDice([face]))
        game.submit_text(0, "pass")
        game.submit_text(0, f"Co1 {order} Cy1")
        by_face.append(game.tally().damage[0].points())
    assert by_face[5] - by_face[0] == pytest.approx(1)
    assert sum(by_face) == pytest.approx(0)


@pytest.mark.parametrize(
    ("name", "battles"),
    [("carrier-strike", 4), ("death-squad-run", 6), ("fighter-duel", 20), ("quick-battle", 10)],
)
def test_luck_averages_zero_and_counts_all_the_damage(name, battles):
    tallies = []
    for seed in range(battles):
        game, captains = start_without_events(built_in(name).scenario, ["captain"] * 2, seed)
        play(game, captains, None)
        tallies.append(tally := game.tally())
        tally.add_to(totals := [{}, {}])
        dealt = sum(sum(by_weapon.values()) for by_weapon in totals)
        assert sum(each.rolled for each in tally.damage) == dealt
    for side in range(2):
        sums = [tally.damage[side] for tally in tallies]
        deviation = math.sqrt(sum(each.variance for each in sums))
        assert abs(sum(each.points() for each in sums)) < 3 * deviation
