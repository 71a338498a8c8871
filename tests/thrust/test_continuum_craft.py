"""Continuum's fighters, tubes and gunboats (CON-FTR, CON-GUN, CON-THR-5), with scripted dice."""

import pytest
from support.tabletop import BLUE, FC, PDS, RED, Battle, battery, off, ship, system

from firecon.draw.thrust.narrator import ThrustNarrator
from firecon.files.thrust.rules import standard_rules
from firecon.lab.odds_questions import Question
from firecon.lab.odds_thrust import thrust_odds
from firecon.thrust.model.groups import ABOARD, FLYING, GROUNDED

RACK = system("gunboat_rack")


def carrier(*types, systems=(), hangar="hangar", **keys):
    hangars = system(hangar, count=len(types))
    return ship(hangars, *systems, load={"fighters": list(types)}, **keys)


def tender(*boats, mods=(), ecm=0, systems=(), **keys):
    squadron = {"boats": list(boats), "mods": list(mods), "ecm": ecm}
    return ship(RACK, *systems, load={"gunboats": [squadron]}, **keys)


def target(*systems, distance=12, **keys):
    return ship(*systems, at=off(distance), course=6, **keys)


def battle(blue, red, **keys):
    return Battle(blue, red, edition="continuum", **keys)


def closed_in(blue, red, distance=9):
    """B1a has launched and flown this far toward R1."""
    return battle(blue, red).plot("B1 launch B1a").fly(f"B1a fly to 100,{100 + distance}")


def strike(blue, red, *rolls, distance=9):
    return closed_in(blue, red, distance).answer("declare", *rolls, blue="B1a attack R1")


def next_turn(game, *plots):
    return game.finish_turn().plot(*plots)


@pytest.mark.parametrize(
    ("kind", "rolls", "damage", "endurance"),
    [
        ("standard", [1, 2, 3, 4, 5, 6, 4], 5, 5),
        ("interceptor", [1, 2, 3, 4, 5, 6, 4], 2, 5),
        ("attack", [1, 2, 3, 4, 5, 6, 3], 6, 5),
        ("torpedo", [1, 2, 3, 4, 5, 6], 15, 5),
        ("graser", [1, 1, 1, 1, 1, 4, 5], 3, 4),
        ("plasma", [1, 2, 3, 4, 5, 6, 3], 11, 4),
        ("mkp", [1, 2, 3, 4, 5, 6], 16, 5),
        ("light", [4] * 8, 8, 3),
        ("long-range", [4] * 6, 6, 8),
    ],
)
def test_each_type_rolls_its_own_die(kind, rolls, damage, endurance):
    game = strike(carrier(kind), target(), *rolls)
    assert (game["R1"].hull_lost, game["B1a"].endurance) == (damage, endurance)


def test_cannon_ignore_standard_screens_and_do_not_reroll():
    game = strike(carrier("cannon"), target(system("screen", count=2)), 4, 5, 6, 1, 1, 1)
    assert game["R1"].hull_lost == 4


def test_spent_torpedo_fighters_strafe_at_minus_two_until_rearmed():
    game = strike(carrier("torpedo"), target(), *[1] * 6)
    next_turn(game).answer("declare", 5, 5, 5, 5, 5, 6, 1, blue="B1a attack R1")
    assert game["R1"].hull_lost == 1
    next_turn(game).order("B1a land on B1", 6)
    assert game["B1a"].kind.one_strike and game["B1a"].armed


def test_a_multi_role_group_is_armed_while_aboard():
    game = battle(carrier("multi-role"), target()).plot("B1 launch B1a; B1 arm B1a attack")
    game.fly("B1a fly to 100,109").answer("declare", *[3] * 6, blue="B1a attack R1")
    assert game["R1"].hull_lost == 6
    game.finish_turn().refuses("B1 arm B1a interceptor", "CON-FTR-1")


def test_an_ftl_group_starts_outside_whatever_its_carrier_does():
    game = battle(carrier("ftl", thrust=2), target(distance=60)).plot("B1 start B1a; B1 +2")
    game.refuses("B1a fly to 100,130.1", "FT-FTR-4")
    assert game.fly("B1a fly to 100,130")["B1a"].endurance == 5


def test_robots_make_their_secondary_move_before_ships_move():
    game = closed_in(carrier("robot", hangar="fighter_rack"), target(distance=40))
    assert game.waiting == ("robots", BLUE) and not game.events("move")
    assert game.order("B1a fly to 100,121").waiting[0] == "plot"
    game.plot().refuses("B1a land on B1", "FT-FTR-2")


def test_a_new_launch_moves_half_its_distance():
    game = battle(carrier("fast"), target(distance=60)).plot("B1 launch B1a")
    game.refuses("B1a fly to 100,118.1", "FT-FTR-4")
    assert next_turn(game.fly()).fly("B1a fly to 100,136")["B1a"].y == 136


def tubed(tube):
    systems = [system(tube)]
    return carrier(*["standard"] * 3, hangar="tube_hangar", systems=systems, thrust=2)


def test_a_tube_launches_or_lands_one_group_a_turn():
    game = battle(tubed("launch_tube"), target(distance=60))
    game.refuses("B1 launch B1a,B1b", "CON-FTR-2")
    game.refuses("B1 launch B1a; B1 +1", "FT-FTR-2", unit="B1a")
    next_turn(game.plot("B1 launch fighters"), "B1 launch B1b").order("B1b hold")
    game.refuses("B1a land on B1", "FT-FTR-2")
    assert [game[f"B1{letter}"].place for letter in "abc"] == [FLYING, FLYING, ABOARD]


def test_a_catapult_launches_under_thrust_but_does_not_land():
    game = battle(tubed("catapult_tube"), target(distance=60)).plot("B1 launch B1a; B1 +1")
    next_turn(game, "B1 +1").refuses("B1a land on B1", "FT-FTR-2")


def test_a_mass_landing_grounds_all_that_land():
    game = battle(carrier("standard", "standard"), target(distance=60)).plot("B1 launch fighters")
    next_turn(game).refuses("B1a land on B1 for good", "CON-FTR-3")
    game.order("B1a land on B1", 6).refuses("B1b land on B1", "FT-FTR-2")
    game.order("B1b land on B1 for good")
    assert {(game[tag].place, game[tag].ready_on) for tag in ("B1a", "B1b")} == {(ABOARD, GROUNDED)}


def raided():
    red = carrier("standard", "standard", at=off(12))
    return closed_in(carrier("standard"), red).answer("declare", blue="B1a attack R1")


def test_a_scramble_in_time_meets_the_attacker_which_may_carry_on():
    game = raided().order("R1b scramble; R1a scramble", 5)
    assert (game["R1a"].place, game["R1b"].place) == (ABOARD, FLYING)
    game.answer("dogfight", 4, 4, 1, 1, 1, 1, 4, 4, 4, 4)
    assert (game["B1a"].fighters, game["R1b"].fighters, game["R1"].hull_lost) == (4, 6, 4)


def test_a_carrier_that_used_thrust_cannot_scramble():
    game = battle(carrier("standard"), carrier("standard", at=off(12), thrust=2))
    game.plot("B1 launch B1a", "R1 +1").fly("B1a fly to 100,109")
    game.answer("declare", *[1] * 6, blue="B1a attack R1")
    assert game.events("strafe") and game["R1a"].place == ABOARD


def test_a_group_that_turns_fights_back_and_gives_up_its_run():
    game = raided().order("R1a scramble", 5)
    game.order("B1a dogfight", 4, *[1] * 5, *[1] * 6)
    assert (game["R1a"].fighters, game["R1"].hull_lost) == (5, 0)


def test_a_scramble_on_a_one_wrecks_the_hangar():
    game = raided().order("R1b scramble", 1, *[1] * 6)
    assert game.status("R1")[:2] == ["working", "lost"] and game["R1b"].fighters == 0


def test_example_22_an_attack_on_a_group_is_a_dogfight():
    game = battle(carrier("5 standard"), carrier("4 standard", at=off(24)))
    game.plot("B1 launch B1a", "R1 launch R1a").fly("B1a fly to 100,110", "R1a fly to 100,114")
    game.answer("declare", 2, 2, 6, 4, 1, 3, 3, 1, 5, 5, blue="B1a attack R1a")
    assert (game["B1a"].fighters, game["R1a"].fighters) == (3, 1)


def under_guns(blue, fire_controls=1):
    beams = system("beam", 2, "all", count=3)
    red = target(beams, system("fire_control", count=fire_controls), distance=18)
    return closed_in(blue, red).skip_to("shoot")


def test_example_23_ships_fire_one_die_a_weapon_at_an_idle_group():
    game = under_guns(carrier("standard")).order("R1 fire 1,2 at B1a")
    assert game.order("pass", 4, 6)["B1a"].fighters == 5
    assert game.waiting[0] == "plot", "its one fire control is taken"


def test_a_group_evades_for_one_endurance_and_the_guns_are_wasted():
    game = under_guns(carrier("standard"), 2).order("R1 fire 1,2 at B1a").order("B1a evade")
    assert (game["B1a"].fighters, game["B1a"].endurance) == (6, 5)
    game.refuses("R1 fire 1 at B1", "FT-SEQ-2")
    assert game.order("R1 fire 3 at B1", 4)["B1"].hull_lost == 1


def test_all_fire_at_light_fighters_has_plus_one():
    game = under_guns(carrier("light")).order("R1 fire 1,2 at B1a")
    assert game.order("pass", 4, 5)["B1a"].fighters == 7


def test_ships_cannot_fire_at_a_group_that_has_attacked():
    game = strike(carrier("standard"), target(system("beam", 2, "all"), FC), *[1] * 6)
    assert game.waiting == ("fire", RED)


def test_a_group_pursues_the_ship_that_it_attacked():
    game = closed_in(carrier("standard"), target(thrust=4))
    next_turn(game).refuses("B1a pursue R1", "CON-FTR-5")
    game.answer("declare", *[1] * 6, blue="B1a attack R1")
    next_turn(game, "pass", "R1 P2+2").fly("B1a pursue R1")
    assert game["B1a"].range_to(game["R1"].x, game["R1"].y) <= 2 + 1e-9


@pytest.mark.parametrize(
    ("keys", "systems", "reach"),
    [({"stealth": 1}, [], 5), ({}, [system("ecm", count=2)], 4), ({}, [system("holofield")], 5)],
)
def test_stealth_and_jamming_shorten_the_attack_range(keys, systems, reach):
    red = target(*systems, **keys)
    assert strike(carrier("standard"), red, *[4] * 6, distance=12 - reach)["R1"].hull_lost == 6
    game = closed_in(carrier("standard"), red, 11.9 - reach)
    assert game.answer("dash").waiting[0] == "plot"


def test_missile_fighters_lose_a_missile_for_each_fighter_lost():
    game = next_turn(closed_in(carrier("4 missile"), target(distance=20)))
    game.refuses("B1a salvo at 100,121.1", "CON-FTR-6")
    game.order("B1a salvo at 100,120").answer("dash", 5, 1, 2, 3)
    assert (game["R1"].hull_lost, game["B1a"].endurance, game["B1a"].armed) == (6, 5, False)


@pytest.mark.parametrize(
    ("boat", "rolls", "damage"),
    [
        ("beam", [4, 6, 5], 4),
        ("plasma", [5], 3),
        ("graser", [4, 6], 3),
        ("needle", [4], 1),
        ("point defence", [5, 6], 1),
        ("pulse torpedo", [2, 5], 5),
        ("k-gun", [2, 2], 4),
        ("submunition", [4] * 6, 6),
        ("ads", [6, 6], 2),
        ("gatling", [4] * 6, 6),
        ("mkp", [4, 6], 12),
        ("scatterpack", [4, 5], 2),
    ],
)
def test_each_gunboat_fires_its_own_weapons(boat, rolls, damage):
    assert strike(tender(boat), target(), *rolls)["R1"].hull_lost == damage


def test_gunboats_fire_out_to_twelve_and_move_nine_more():
    game = closed_in(tender("gatling"), target(distance=21)).skip_to("dash")
    game.refuses("B1a fly to 100,118.1", "FT-FTR-4")
    assert game.answer("declare", 4, 4, blue="B1a attack R1")["R1"].hull_lost == 2


def test_a_needle_boat_wrecks_the_system_named_on_a_six():
    game = closed_in(tender("needle"), target(FC))
    assert game.answer("declare", 6, blue="B1a attack R1 system 1").status("R1") == ["wrecked"]


def test_guns_and_point_defence_kill_attacking_boats_picked_at_random():
    red = target(system("beam", 2, "all"), FC, PDS)
    game = strike(tender("beam", "plasma", "graser", "needle"), red)
    game.order("R1 fire 1 at B1a", 3, 4, 1)
    game.order("R1 fire 3 at B1a", 6, 3, 3, 1)
    assert [event["boats"] for event in game.events("fighters_lost")] == [["beam"], ["needle"]]
    assert game["R1"].hull_lost == 1 and game.waiting[0] == "plot"


def test_heavy_gunboats_take_one_off_all_fire():
    game = under_guns(tender("6 beam", mods=["heavy"])).order("R1 fire 1 at B1a")
    assert game.order("pass", 4, 5)["B1a"].fighters == 5


def test_fighters_hit_gunboats_on_a_six_and_ecm_keeps_them_closer():
    game = battle(tender("2 point defence", ecm=2), carrier("standard", at=off(24)))
    game.plot("B1 launch B1a", "R1 launch R1a").fly("B1a fly to 100,109", "R1a fly to 100,114")
    assert game.skip_to("declare").waiting == ("declare", BLUE)
    next_turn(game).fly("R1a fly to 100,113")
    game.answer("declare", 4, 4, 1, 1, 5, 5, 5, 5, 5, 6, red="R1a attack B1a")
    assert (game["B1a"].fighters, game["R1a"].fighters) == (1, 4)


def loaded(*boats, distance=20):
    return next_turn(closed_in(tender(*boats), target(distance=distance)))


def test_a_missile_boat_has_at_most_four_on_target():
    game = loaded("missile").order("B1a salvo at 100,120").answer("dash", 6, 1, 1, 1, 1)
    assert game["R1"].hull_lost == 4


def test_rocket_boats_fire_any_number_at_one_ship():
    game = loaded("rocket")
    game.refuses("B1a 5 rockets at R1", "CON-FTR-6")
    game.order("B1a 3 rockets at R1", 2, 3, 4).answer("dash", 6, 1)
    assert game["R1"].hull_lost == 4 and len(game["B1a"].loaded_arms()) == 1


def test_a_bomber_that_stays_dies_with_its_own_bolt():
    game = loaded("plasma bomber", distance=14).order("B1a 1 bolt").answer("dash", 5)
    assert (game["R1"].hull_lost, game["B1a"].fighters) == (5, 0)


def test_only_a_large_boat_bay_rearms_gunboats():
    for mass in (23, 24):
        blue = tender("mkp", systems=[system("boat_bay", mass=mass)])
        game = next_turn(strike(blue, target(), 1, 1))
        if mass == 23:
            game.refuses("B1a land on B1", "CON-GUN-1")
    assert game.order("B1a land on B1", 6)["B1a"].loaded_arms() == [0, 1]


def test_an_ftl_squadron_needs_no_rack_and_arrives_with_a_half_move():
    blue = ship(load={"gunboats": [{"boats": ["beam"], "mods": ["ftl"]}]})
    game = battle(blue, target(distance=60)).answer("plot", 6, 1, 12, 2)  # 2 mu past its mark
    game.refuses("B1a fly to 100,123.1", "FT-FTR-4")
    assert game.fly("B1a fly to 100,123")["B1a"].place == FLYING


def test_an_ftl_squadron_that_scatters_to_within_6_mu_of_a_ship_is_lost():
    blue = ship(load={"gunboats": [{"boats": ["beam"], "mods": ["ftl"]}]})
    game = battle(blue, target(distance=60)).answer("plot", 6, 1, 6, 6)
    assert (game["B1a"].fighters, game["B1"].hull_lost) == (0, 0)


def test_a_hangar_explodes_and_its_row_worsens_the_other_checks():
    red = carrier("torpedo", hangar="critical_hangar", systems=[FC], hull=16)
    game = battle(battery(), red).plot()
    game.wound(4, 6, 2, 3, 4)
    assert game["R1"].hull_lost == 4 + 2 * 2
    assert [event["fails_on"] for event in game.events("threshold")] == [6, 4]
    assert game.status("R1") == ["lost", "lost"]


def test_the_log_tells_each_weapon_and_each_boat_lost():
    red = target(PDS)
    game = strike(tender("graser", "beam", "mkp"), red)
    game.order("R1 fire 1 at B1a", 6, 3, 4, 5, 1, 1)
    narrator = ThrustNarrator(game.scenario)
    for event in game.journal.events:
        narrator.hear(event)
    lines = {line.text.strip(): line for step in narrator.steps for line in step.lines}
    assert "B1a loses 1 gunboat (MKP, picked by [3]); 2 left" in lines
    graser = lines["B1a (Graser 1) attacks R1 Ship 2 [4], damage roll [5]: 3 hull; endurance 5"]
    assert any("rolls for damage" in note for note in graser.why)


@pytest.mark.parametrize(
    ("name", "keys", "mean"),
    [
        ("beam-gunboats", {"range": 10}, 12 * 0.8),
        ("beam-gunboats", {"range": 10, "pds": 1}, (6 - 1 / 6) * 2 * 0.8),
        ("mkp-gunboats-2", {"range": 12}, 4 * 4 * 4 / 6),
        ("beam-gunboats", {"range": 13}, 0),
        ("missile-gunboats", {}, (1 + 2 + 3 + 4 + 4 + 4) / 6 * 3.5),
        ("missile-fighters-4", {}, (1 + 2 + 3 + 4) / 6 * 3.5),
    ],
)
def test_odds(name, keys, mean):
    odds = thrust_odds(Question((name,), **keys), standard_rules("continuum"))
    assert sum(points * chance for points, chance in enumerate(odds.damage)) == pytest.approx(mean)
