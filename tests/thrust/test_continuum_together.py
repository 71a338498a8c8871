"""Where Continuum's guns, ordnance, big guns and the Sa'Vasku meet."""

import pytest
from support.tabletop import BEAM, BLUE, FC, RED, Battle, off, ship, system

from firecon.battles.choices import thrust as page
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.thrust.combat.protection import stealth_of
from firecon.thrust.model.ship import DESTROYED

FORE = ["FP", "F", "FS"]
SPINAL, NOVA, SALVO = system("short_spinal_beam"), system("nova_cannon"), system("salvo_rack")
STINGER, POD = system("stinger", arcs=FORE), system("pod_launcher", arcs=["F"])


def battle(blue, red, **keys):
    return Battle(blue, red, edition="continuum", **keys)


def facing(*systems, distance=10, **keys):
    return ship(*systems, at=off(distance), course=6, **keys)


def living(*systems, power=9, **keys):
    fittings = [*systems, system("cortex"), system("power_generators", mass=power)]
    return ship(*fittings, mass=80, hull=20, drive="node", **keys)


def advice(fight):
    captain = make_captain("full-thrust", "captain", BLUE, SeededDice(1))
    return fight.game.format(captain.decide(fight.game.view(BLUE)))


def test_a_strip_at_an_empty_point_clears_mines():
    mines = {"mines": [[100, 110], [103, 110]]}
    fight = battle(ship(SPINAL, FC), ship(at=off(60, 180)), red_keys=mines).plot()
    (slot,) = page.details(fight.game.view(BLUE), None, {"B1"})["B1"]["slots"]
    assert (slot["options"], slot["area"]["reach"], slot["area"]["width"]) == ([], 24, 30)
    fight.order("B1 fire 1 at 100,105")
    assert [(mine.x, mine.y) for mine in fight.game.view(BLUE).mines] == [(103, 110)]


def test_a_novas_damage_joins_the_one_check():
    blue = [ship(NOVA, FC), ship(BEAM, FC, at=(104, 100))]
    fight = battle(blue, facing(FC, hull=24)).plot("B1 nova").order("B1 fire", *[1] * 6)
    assert fight["R1"].hull_lost == 6 and not fight.events("threshold")
    fight.order("B2 fire 1 at R1", 4, 1)  # the beam, then the fire control
    assert [check["rows"] for check in fight.events("threshold")] == [[1]]


def test_a_ship_that_a_nova_kills_still_fires():
    fight = battle(ship(NOVA, FC), facing(BEAM, FC, hull=6)).plot("B1 nova")
    fight.order("B1 fire", *[1] * 6).order("R1 fire 1 at B1", 4)
    assert (fight["B1"].hull_lost, fight["R1"].fate) == (1, DESTROYED)


def test_stealth_2_launches_within_24_mu_unless_active():
    fleets = ship(system("salvo_rack_er"), FC, stealth=2), ship(at=off(28, 90))
    battle(*fleets).plot().refuses("B1 launch 1 at 100,125", "CON-STL-1")
    assert battle(*fleets).plot().order("B1 launch 1 at 100,124").events("launch")
    assert battle(*fleets).plot("B1 active").order("B1 launch 1 at 100,135").events("launch")


@pytest.mark.parametrize(("arc", "defends"), [("f", True), ("fs", False)])
def test_point_defence_in_a_turret_has_the_turrets_arc(arc, defends):
    blue = ship(system("turret", arcs=FORE), system("beam", 1, turret=1), FC)
    fight = battle(blue, facing(SALVO, FC, distance=20))
    turret = next(s.index + 1 for s in fight["B1"].sheet.systems if s.kind == "turret")
    fight.plot(f"B1 turret {turret} {arc}").order("R1 launch 1 at 100,103", *[1, 1] * (not defends))
    assert (fight.waiting == ("defend", BLUE)) == defends


def test_stealth_fields_are_switched_by_order():
    fight = battle(ship(system("stealth_field")), facing(BEAM, FC, distance=11))
    assert fight.plot().waiting[0] == "plot"  # the beam reaches 10 mu
    assert fight.plot("B1 stealth off").waiting == ("fire", RED)
    assert stealth_of(fight.finish_turn()["B1"]) == 0
    assert fight.plot("B1 stealth on").waiting[0] == "plot"


@pytest.mark.parametrize(("weapon", "decision"), [(SALVO, "launch"), (SPINAL, "fire")])
def test_a_weapon_gets_no_go_while_no_enemy_can_be_in_its_reach(weapon, decision):
    assert battle(ship(weapon, FC), facing(distance=60)).plot().waiting[0] == "plot"
    assert battle(ship(weapon, FC), facing(distance=23)).plot().waiting[0] == decision


def test_area_ecm_governs_the_launches_of_the_turn_that_it_is_ordered():
    fight = battle(ship(SALVO, system("area_ecm"), FC), facing(distance=24))
    assert fight.plot("B1 ecm on").waiting[0] == "plot"
    assert fight.plot("B1 ecm off").waiting == ("launch", BLUE)


@pytest.mark.parametrize(("stealth", "dice"), [(0, 4), (2, 2)])
def test_a_stinger_pays_by_the_band_that_stealth_leaves(stealth, dice):
    fight = battle(living(STINGER), facing(distance=20, stealth=stealth)).plot()
    fight.refuses(f"B1 fire 1 at R1 with {dice + 1} dice", "FT-SV-4")
    assert advice(fight) == f"B1 fire 1 at R1 with {dice} dice"
    fight.order("B1 fire 1 at R1", *[4] * dice)
    assert (fight["R1"].hull_lost, fight["B1"].power) == (dice, 1)


def test_a_leech_feeds_in_continuum():
    fight = battle(living(POD), facing(distance=5)).plot().order("B1 fire 1 at R1 with leech", 3)
    assert (fight["R1"].hull_lost, fight["R1"].leeches, fight["B1"].biomass_spent) == (2, 1, 1)
    assert fight.waiting == ("repair", RED)
    assert fight.finish_turn().plot()["R1"].hull_lost == 4


def test_generators_go_with_their_row_after_all_have_fired():
    fight = battle(living(STINGER, power=8), facing(system("beam", 1, count=5), FC))
    fight.plot(initiative=(1, 6)).order("R1 fire 1,2,3,4,5 at B1", *[4] * 5)
    assert fight["B1"].fit.power == 8
    fight.order("B1 fire 1 at R1", *[1] * 8, 1, 1, 1)  # the stinger, cortex and drive node
    assert fight["B1"].fit.power == 6


def test_the_captain_needles_a_big_ships_last_fire_control():
    blue = ship(system("phaser", 1, FORE), system("advanced_fire_control"))
    assert advice(battle(blue, facing(FC)).plot()) == "B1 fire 1 at R1 system 1"
    assert advice(battle(blue, facing(FC, FC)).plot()) == "B1 fire 1 at R1"


def test_the_captain_splits_an_ads_between_two_salvoes():
    fight = battle(ship(system("ads", arcs=FORE)), facing(SALVO, SALVO, FC, distance=20))
    order = advice(fight.plot().order("R1 launch 1,2 at 100,103"))
    assert "split" in order and "M1" in order and "M2" in order


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_captain_gives_no_stinger_a_target_that_only_a_pds_fires_at(edition):
    """The beam takes the one fire control, for R2. The stinger bears only on R1."""
    blue = living(system("pds"), STINGER, system("beam", 3, arcs=["AS"]))
    red = [facing(distance=5), ship(at=off(8, 120))]
    fight = Battle(blue, red, edition=edition).plot()
    assert set(advice(fight).split("; ")) == {"B1 fire 1 at R1", "B1 fire 3 at R2"}
