import pytest
from support.tabletop import BEAM, FC, PDS, Battle, carrier, off, screens, ship, shoot, system

SHROUD = system("vapour_shroud")
BOLT = system("plasma_bolt_launcher", 4)
AT_R1 = "B1 launch 1 at 100,120"


def test_example_12_ft_ph_1():
    target = shoot(system("k_gun", 3, "F"), 5, [6, 2], armour=[3, 2])
    assert (target.armour, target.hull_lost) == ([2, 1], 4)
    target = shoot(system("pulse_torpedo", arcs="F"), 5, [6, 5], armour=[3, 2])
    assert (target.armour, target.hull_lost) == ([0, 0], 0)


@pytest.mark.parametrize(("setting", "reach", "dice"), [("L", 36, 1), ("M", 24, 2), ("C", 12, 6)])
def test_ft_ph_2_pulser_settings(setting, reach, dice):
    blue = ship(system("pulser", arcs="F"), FC, load={"pulsers": setting})
    battle = Battle(blue, [ship(*screens(1), at=off(reach)), ship(at=off(reach + 0.01))]).plot()
    battle.refuses("B1 fire 1 at R2", "FT-PH-2")
    assert battle.order("B1 fire 1 at R1", 6, *[4] * dice)["R1"].hull_lost == 3


def test_ft_ph_2_a_pulser_defends_in_its_arcs_instead_of_firing():
    red = ship(
        system("pulser", arcs="F", count=2), system("pulser", arcs="A"), FC, at=off(20), course=6
    )
    battle = Battle(ship(system("salvo_rack"), FC), red).plot().order("B1 launch 1 at 100,118")
    battle.refuses("R1 fire 3 at M1", "FT-PD-2")
    battle.order("R1 fire 1 at M1", 4, 1).refuses("R1 fire 1 at B1", "FT-SEQ-2")


def test_example_13_ft_ph_4():
    defences = PDS, PDS, system("scattergun")
    battle = Battle(ship(BOLT, FC), [ship(*defences, at=off(20)), ship(SHROUD, at=off(26))])
    battle.plot(red="R2 shroud").order(AT_R1).order("R1 fire 1,2,3 at M1", 6, 3, 5, 5, 3, 5, 3)
    assert (battle["R1"].hull_lost, battle["R2"].hull_lost) == (8, 3)


def test_ft_ph_4_plain_damage_to_all_within_6_mu():
    red = [ship(*screens(1), at=off(26), armour=20), ship(at=off(26.01))]
    battle = Battle([ship(BOLT, FC), ship(at=off(14))], red).plot()
    battle.order(AT_R1, 1, 1, 1, 1, 6, 5, 4, 3)
    assert [battle[tag].hull_lost for tag in ("B2", "R1", "R2")] == [4, 0, 0]
    assert battle["R1"].armour == [8]


def test_ft_ph_4_a_burst_destroys_missiles_and_fighters_before_they_strike():
    blue = carrier("standard", systems=[BOLT, system("salvo_rack"), FC])
    battle = Battle(blue, ship(at=off(20))).plot("B1 launch B1a").fly("B1a fly to 100,116")
    battle.order("B1 launch 2 at 100,111; B1 launch 3 at 100,117")
    battle.answer("declare", blue="B1a attack R1")
    assert (battle["B1a"].fighters, battle["R1"].hull_lost) == (0, 0)


def test_ft_ph_3_30_mu_and_never_two_turns_running():
    battle = Battle(ship(BOLT, BOLT, FC), ship(at=off(90))).plot()
    battle.refuses("B1 launch 1 at 100,130.01", "FT-PH-3")
    battle.order("B1 launch 1 at 100,130").plot().refuses(AT_R1, "FT-PH-3")
    assert len(battle.order("pass").plot().order(AT_R1).events("burst")) == 2


def test_ft_ph_3_an_adfc_reaches_a_bolt_and_a_beam_does_not():
    red = [ship(BEAM, at=off(26)), ship(PDS, system("adfc"), at=off(32))]
    battle = Battle(ship(BOLT, FC), red).plot().order(AT_R1)
    battle.refuses("R1 fire 1 at M1", "FT-PD-2")
    assert battle.order("R2 fire 1 at M1 covering R1", 6, 1, 1, 1)["R1"].hull_lost == 3


def test_ft_ph_5_a_shroud_is_screen_2_and_stops_all_fire_for_a_turn():
    red = [ship(SHROUD, BEAM, FC, at=off(10)), ship(BEAM, FC, at=off(11))]
    battle = Battle(ship(system("beam", 2, "all"), FC), red).plot(red="R1 shroud")
    assert battle.order("B1 fire 1 at R1", 4, 6, 1)["R1"].hull_lost == 1
    battle.refuses("R1 fire 2 at B1", "FT-PH-5")
    battle.finish_turn().plot().order("B1 fire 1 at R1", 4, 4).order("R1 fire 2 at B1", 1)
    assert battle["R1"].hull_lost == 3


def test_ft_ph_5_no_launches_or_point_defence():
    blue = carrier("standard", systems=[SHROUD, BOLT, PDS, FC])
    battle = Battle([blue, ship(PDS)], ship(BOLT, FC, at=off(20), course=6))
    battle.refuses("B2 shroud", "FT-PH-5")
    battle.refuses("B1 shroud; B1 launch B1a", "FT-FTR-2", unit="B1a")
    battle.plot("B1 shroud").order("R1 launch 1 at 100,100")
    battle.refuses("B1 launch 3 at 100,120", "FT-PH-5")
    battle.order("pass").refuses("B1 fire 4 at M1", "FT-PH-5")
