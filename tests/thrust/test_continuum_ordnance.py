"""Continuum's missiles, rockets, bolts, flak and point defence, with scripted dice."""

import json
import random
from collections import Counter

import pytest
from support.cases import slow_case
from support.tabletop import BEAM, BLUE, FC, PDS, RED, Battle, carrier, off, ship, system

from firecon.battles.choices import thrust as page
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.journal import Journal
from firecon.draw.thrust.narrator import ThrustNarrator
from firecon.files.thrust.rules import standard_rules
from firecon.odds.attacks import ordnance
from firecon.thrust.editions import phase_of

SALVO, MISSILE, AMT = system("salvo_rack"), system("heavy_missile"), system("amt")
ROCKETS, ADFC, ADS = system("rocket_pod"), system("adfc"), system("ads", arcs="all")
FLAK = system("flak_k_gun", 3, "F")


def battle(blue, red, **keys):
    return Battle(blue, red, edition="continuum", **keys)


def target(*systems, distance=15, **keys):
    return ship(*systems, **{"at": off(distance), "course": 6} | keys)


def launched(racks, red, text, *rolls):
    """B1 has these systems and a fire control."""
    return battle(ship(*racks, FC), red).plot().order(text, *rolls)


def told(fight):
    narrator = ThrustNarrator(fight.scenario)
    for event in fight.journal.events:
        narrator.hear(event)
    return [line for step in narrator.steps for line in step.lines]


@pytest.mark.parametrize(
    ("systems", "stealth", "reach"),
    [
        ([], 0, 6),
        ([], 1, 5),
        ([system("ecm", count=2)], 1, 3),
        ([system("holofield")], 0, 5),
        ([], 2, 4),
    ],
)
def test_example_18_stealth_ecm_and_holofields_shorten_the_lock_on(systems, stealth, reach):
    red = target(*systems, stealth=stealth)
    locked = launched([MISSILE], red, f"B1 launch 1 at 100,{115 - reach}", 1, 2, 3)
    assert locked["R1"].hull_lost == 6
    wasted = launched([MISSILE], red, f"B1 launch 1 at 100,{114.9 - reach}")
    assert wasted.events("marker_gone")[0]["cause"] == "wasted"


def test_a_missile_takes_the_nearest_ship_that_it_can_lock():
    red = [target(system("ecm", count=3), distance=14), target(distance=15)]
    fight = launched([MISSILE], red, "B1 launch 1 at 100,110", 1, 1, 1)
    assert (fight["R1"].hull_lost, fight["R2"].hull_lost) == (0, 3)


def test_example_20_two_salvoes_meet_a_pds_and_two_beams():
    red = target(PDS, BEAM, BEAM, armour=[4])
    fight = launched([SALVO, SALVO], red, "B1 launch 1,2 at 100,112")
    defence, salvoes = (6, 1, 4, 6, 2), (2, 5, 3, 1, 3, 6)
    fight.order("R1 fire 1 at M1; R1 fire 2,3 at M2", *defence, *salvoes)
    assert [event["missiles"] for event in fight.events("impact")] == [0, 4]
    assert (fight["R1"].armour, fight["R1"].hull_lost) == ([0], 9)


@pytest.mark.parametrize(("kind", "lost"), [("screen", 11), ("advanced_screen", 6)])
def test_only_advanced_screens_come_off_a_missile(kind, lost):
    fight = launched([MISSILE], target(system(kind, count=2)), "B1 launch 1 at 100,112", 6, 4, 1)
    assert fight["R1"].hull_lost == lost


@pytest.mark.parametrize(("weapon", "kills_on"), [(PDS, 5), (BEAM, 6)])
def test_one_hit_stops_a_heavy_missile(weapon, kills_on):
    def defended(*rolls):
        fight = launched([MISSILE], target(weapon), "B1 launch 1 at 100,112")
        return fight.order("R1 fire 1 at M1", *rolls)["R1"].hull_lost

    assert (defended(kills_on), defended(kills_on - 1, 2, 2, 2)) == (0, 6)


def test_example_21_an_antimatter_missile_bursts_on_its_target():
    red = [target(system("screen", count=2), PDS), target(distance=17)]
    fight = launched([AMT], red, "B1 launch 1 at 100,110").order("pass", 6, 4, 1, 5, 5, side=RED)
    assert (fight["R1"].hull_lost, fight["R2"].hull_lost) == (6, 10)
    fight = launched([AMT], red, "B1 launch 1 at 100,110").order("R1 fire 3 at M1", 5, 6, 4, 5)
    assert (fight["R1"].hull_lost, fight["R2"].hull_lost) == (6, 5)


def test_an_antimatter_missile_that_locks_nothing_is_wasted():
    fight = launched([AMT], target(distance=17), "B1 launch 1 at 100,110")
    assert not fight.events("burst") and not fight.game.view(BLUE).markers


def test_a_fused_missile_bursts_where_it_is_and_is_shot_at_as_a_bolt():
    fight = launched([AMT], target(PDS, BEAM), "B1 launch 1 at 100,113; B1 fuse 1")
    fight.refuses("R1 fire 2 at M1", "FT-PD-2")
    assert fight.order("R1 fire 1 at M1", 5, 3, 4)["R1"].hull_lost == 7
    battle(ship(SALVO, FC), target()).plot().refuses("B1 fuse 1", "CON-AMT-1")


def test_a_rack_that_fails_its_check_explodes():
    red = [target(AMT, hull=12, armour=[]), target(distance=15.5, armour=[9])]
    fight = battle(ship(MISSILE, FC), red).plot()
    fight.order("B1 launch 1 at 100,110", 1, 1, 1, 6, 2, 5)
    assert fight.status("R1") == ["wrecked"]
    assert (fight["R1"].hull_lost, fight["R2"].armour) == (5, [4])


def test_a_bolt_is_screened_and_kills_fighters_by_the_die_and_missiles_outright():
    bolts = system("plasma_bolt_launcher", 2, "F")
    red = carrier("standard", systems=[system("screen")], at=off(15), course=6)
    fight = battle(ship(bolts, MISSILE, FC), red).plot(red="R1 launch fighters")
    fight.order("B1 launch 1,2 at 100,115").fly().skip_to("declare")
    fight.answer("declare", 1, 6, 1, 3)
    assert (fight["R1"].hull_lost, fight["R1a"].fighters) == (5, 2)
    assert not fight.events("impact")


@pytest.mark.parametrize(("distance", "needs"), [(6, 2), (12, 3), (18, 4)])
def test_rockets_hit_by_range_and_do_a_d3_each(distance, needs):
    fight = launched([ROCKETS], target(distance=distance), "B1 launch 1 at R1", needs, needs - 1, 5)
    assert fight["R1"].hull_lost == 3
    assert fight.status("B1")[0] == "spent"


def test_rockets_follow_their_target_and_are_met_in_the_arc_that_they_came_from():
    fore, aft = system("gatling", arcs="F"), system("gatling", arcs="A")
    fight = launched([ROCKETS], target(fore, aft, velocity=30), "B1 launch 1 at R1", 6, 6)
    fight.refuses("R1 fire 2 at M1", "FT-PD-2")
    assert fight.order("R1 fire 1 at M1", 4, 3)["R1"].hull_lost == 2


def test_rockets_need_a_ship_in_reach_and_nothing_else_takes_one():
    red = [target(), target(distance=19)]
    fight = battle(ship(ROCKETS, SALVO, FC), red).plot()
    for text in ("B1 launch 1 at R2", "B1 launch 1 at B1", "B1 launch 1 at 100,110"):
        fight.refuses(text, "CON-RKT-1")
    fight.refuses("B1 launch 2 at R1", "CON-MIS-1")


def test_the_odds_of_rockets():
    """Two rockets that need 3 or more, for a mean of 2 each."""
    rules = standard_rules().of("continuum")
    warhead = rules.systems["rocket_pod"].settings["standard"].warhead
    damage = ordnance(warhead, 10).damage(0)
    assert damage[0] == pytest.approx(1 / 9)
    assert sum(points * chance for points, chance in enumerate(damage)) == pytest.approx(8 / 3)
    assert ordnance(warhead, 19).damage(0)[0] == pytest.approx(1)


TWO_STAGE = [
    [system("heavy_missile_two_stage")],
    [system("salvo_launcher"), system("magazine_two_stage", mass=4)],
]


@pytest.mark.parametrize("racks", TWO_STAGE)
def test_a_second_stage_flies_on_next_turn(racks):
    fight = battle(ship(*racks, FC), target(at=(108, 140))).plot()
    fight.refuses("B1 launch 1 at 100,115", "CON-MIS-3")
    fight.order("B1 launch 1 at 100,120").plot()
    assert fight.waiting == ("stage", BLUE)
    for point in ("100,135", "100,145", "115,130"):
        fight.refuses(f"M1 fly to {point}", "CON-MIS-3")
    fight.order("M1 fly to 106,138", *([2, 3, 4] if len(racks) == 1 else [2, 4, 5]))
    assert fight["R1"].hull_lost == 9


def test_a_second_stage_goes_straight_on_and_is_then_lost():
    fight = launched(TWO_STAGE[0], target(distance=80), "B1 launch 1 at 100,120").plot()
    fight.order("pass")
    assert fight.events("missile_move")[0]["track"][-1] == [100, 144]
    assert not fight.game.view(BLUE).markers


def test_an_adfc_ship_may_fire_at_a_missile_between_its_stages():
    red = target(PDS, ADFC, system("ecm", count=3), distance=25)
    fight = launched(TWO_STAGE[0], red, "B1 launch 1 at 100,120").order("R1 fire 1 at M1", 5)
    assert not fight.game.view(BLUE).markers


def test_flak_meets_a_salvo_on_its_way_and_is_the_guns_shot():
    fight = battle(ship(SALVO, FC), target(FLAK, BEAM, FC, distance=20)).plot()
    fight.refuses("R1 launch 1 at 100,101", "CON-WPN-8")
    fight.order("R1 launch 1 at 101.5,108").order("B1 launch 1 at 100,118", 4, 5, 6, 4)
    assert fight.events("caught")[0]["kills"] == 3
    assert fight.order("pass", 4, 2, side=RED)["R1"].hull_lost == 2
    assert fight["R1"].fired == [0]


def test_flak_is_the_guns_shot_even_if_a_ship_jumps_in_on_it():
    due = ship(at=(100, 114), ftl=True, load={"arrives": 1, "by": "ftl"})
    fight = battle([ship(SALVO, FC), due], target(FLAK, BEAM, FC, distance=20)).plot()
    fight.order("R1 launch 1 at 100,112").order("B1 hold", 12, 1, 1, 1, 1)
    assert fight.events("shock") and fight["R1"].fired == [0]


def test_flak_hits_a_group_that_flew_through_it_and_a_ship_that_rolls_a_1():
    blue = carrier("standard")
    fight = battle(blue, [target(FLAK, FC, distance=20), target(at=(101, 106))])
    fight.plot("B1 launch fighters").order("R1 launch 1 at 100,105").fly("B1a fly to 100,112")
    fight.answer("dash", 5, 5, 4, 1)
    assert (fight["B1a"].fighters, fight["R2"].hull_lost) == (4, 1)


def two_salvoes(red, second="100,112"):
    return launched([SALVO, SALVO], red, f"B1 launch 1 at 100,112; B1 launch 2 at {second}")


def test_an_ads_has_two_dice_within_6_mu_and_may_split_them():
    fight = two_salvoes(target(ADS)).order("R1 fire 1 at M1", 4, 5, 2, 1, 1)
    assert fight.events("defence")[0]["levels"] == 2
    fight = two_salvoes(target(ADS)).order("R1 fire 1 at M1; R1 fire 1 at M2 split", 4, 5, 1, 1)
    assert fight["R1"].hull_lost == 0
    two_salvoes(target(PDS)).refuses("R1 fire 1 at M1; R1 fire 1 at M2 split", "CON-PD-2")


def test_an_ads_covers_a_friend_at_12_mu_with_one_die():
    fight = two_salvoes([target(), target(ADS, PDS, ADFC, distance=27)])
    fight.refuses("R2 fire 2 at M1 covering R1", "FT-PD-3")
    fight.refuses("R2 fire 1 at M1 covering R1; R2 fire 1 at M2 covering R1 split", "CON-PD-2")
    assert fight.order("R2 fire 1 at M1 covering R1", 4, 1, 1, 3)["R1"].hull_lost == 3


@pytest.mark.parametrize(("control", "dice"), [("fire_control", 1), ("advanced_fire_control", 2)])
def test_an_advanced_fire_control_makes_an_ads_of_a_phaser(control, dice):
    red = target(system("phaser", 1, "all"), system(control))
    fight = launched([MISSILE], red, "B1 launch 1 at 100,112")
    assert fight.order("R1 fire 1 at M1", *[5] * dice).events("defence")[0]["dice"] == [5] * dice


def test_grapeshot_rolls_four_dice_once():
    fight = two_salvoes(target(system("grapeshot"))).order("R1 fire 1 at M1", 1, 4, 5, 2, 2, 1, 1)
    assert (fight["R1"].hull_lost, fight.status("R1")) == (1, ["spent"])


def test_a_k1_cannot_fire_aft_but_a_pds_can():
    fight = two_salvoes(target(system("k_gun", 1), PDS, course=12))
    fight.refuses("R1 fire 1 at M1", "FT-PD-2")
    fight.game.check_text(RED, "R1 fire 2 at M1")


def test_only_an_advanced_adfc_covers_two_friends():
    def attacked(adfc):
        red = [target(), target(at=(108, 115)), target(PDS, PDS, adfc, at=(104, 119))]
        return two_salvoes(red, "108,112")

    both = "R3 fire 1 at M1 covering R1; R3 fire 2 at M2 covering R2"
    attacked(ADFC).refuses(both, "FT-PD-3")
    attacked(system("advanced_adfc")).order(both, 4, 4, 1, 1)


def test_an_adfc_lets_a_ship_fire_at_one_idle_group_unless_it_launched():
    def hovering(red_plot):
        red = carrier("standard", systems=[PDS, PDS, BEAM, ADFC], at=off(15), course=6)
        fight = battle(carrier("standard", "standard"), red).plot("B1 launch fighters", red_plot)
        return fight.fly("B1a fly to 100,110", "B1b fly to 101,110")

    fight = hovering("pass").skip_to("defend")
    fight.refuses("R1 fire 2 at B1a; R1 fire 3 at B1b", "CON-PD-3")
    fight.refuses("R1 fire 4 at B1a", "CON-PD-3")
    assert fight.order("R1 fire 2,3 at B1a", 4, 5)["B1a"].fighters == 4
    fight = hovering("R1 launch fighters").answer("declare")
    assert fight.game.decision != "defend"


def test_the_log_explains_rockets_and_flak():
    fight = battle(ship(ROCKETS, FC), target(FLAK, FC)).plot()
    fight.order("R1 launch 1 at 100,107").order("B1 launch 1 at R1", 4, 6, 5, 1, 1, 6)
    lines = {"".join(map(str, line.parts)): line for line in told(fight)}
    for words in (
        "needs 4+ [4 6]: 2 on target",
        "M2 is caught in the blast [5 1 1]: 1 kill",
        "with 1 rocket",
    ):
        assert next(line for text, line in lines.items() if words in text).why
    _, dice, _ = next(line for text, line in lines.items() if "needs 4+" in text).parts
    assert (dice.marked, dice.needs) == ((0, 1), "")  # or a page would say it twice


KINDS = [
    *(SALVO, MISSILE, AMT, AMT, ROCKETS, FLAK, ADS, ADFC, PDS, BEAM, system("k_gun", 1)),
    *map(system, ("salvo_rack_two_stage", "heavy_missile_two_stage", "heavy_missile_er")),
    *map(system, ("grapeshot", "scattergun", "advanced_adfc", "ecm", "hangar")),
    system("plasma_bolt_launcher", 2, "FP F FS"),
]


def random_battle(seed):
    rng = random.Random(seed)

    def fleet(y, course):
        return [
            ship(
                *rng.sample(KINDS, 9),
                FC,
                at=(100 + rng.randint(-6, 6), y + rng.randint(-3, 3)),
                course=course,
                velocity=rng.randint(0, 6),
                hull=16,
                thrust=2,
            )
            for _ in range(2)
        ]

    return battle(fleet(100, 12), fleet(rng.choice([115, 130]), 6), turns=4).scenario


def play(seed, names):
    """Every listed option is accepted, and every decision can be shown, saved and resumed."""
    scenario, dice, journal = random_battle(seed), SeededDice(seed), Journal()
    game = scenario.start(dice, journal)
    captains = [make_captain("full-thrust", names[side], side, dice) for side in range(2)]
    while (side := game.next_side()) >= 0:
        view = game.view(side)
        order = captains[side].decide(view)
        if view.decision in ("launch", "stage", "defend"):
            phase = phase_of(view)
            for unit in phase.actors(view):
                for slot in phase.choices(view, unit).slots:
                    for option in slot.options:
                        game.check_text(side, option.text)
            json.dumps([page.choices(view), page.preview(view, order)])
            json.dumps(page.details(view, None, set(page.actors(view))))
            saved = json.loads(json.dumps(game.save()))
            assert scenario.resume(saved).save() == saved
        game.submit_text(side, game.format(order))
    narrator = ThrustNarrator(scenario)
    for event in journal.events:
        narrator.hear(event)
    return journal.events


@pytest.mark.parametrize("names", [("random", "cadet"), slow_case(("captain", "captain"))])
def test_captains_play_every_kind_of_ordnance(names):
    seen = Counter()
    for seed in range(8):
        for event in play(seed, names):
            seen.update([event["kind"], event.get("flight"), event["rule"]])
    for word in ("aimed", "flak", "seeks", "bursts", "caught", "CON-PD-1", "CON-MIS-3"):
        assert seen[word], word
