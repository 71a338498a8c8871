import pytest
from support.tabletop import BEAM, FC, PDS, RED, Battle, battery, screens, ship, system

# Against 12 hull boxes, 7 points make systems fail on 4+ and core systems on 5+.
BRIDGE, AIR, POWER = (5, 1, 1), (1, 5, 1), (1, 1, 5)


def struck(core, *rolls, systems=(), **keys):
    """R1 has just lost one core system and nothing else. It has 3 parties left."""
    battle = Battle(battery(), ship(*systems, hull=12, **keys), core_systems=True).plot()
    return battle.wound(7, *[1] * (len(battle.status("R1")) - 3), *core, *rolls)


def test_ft_core_1_they_are_optional():
    assert Battle(ship(), ship(), core_systems=False).status("B1") == []
    assert len(Battle(ship(), ship(), core_systems=True).status("B1")) == 3


@pytest.mark.parametrize("die", [1, 2, 5])
def test_ft_core_2_a_bridge_is_out_for_that_many_turns_counting_this(die):
    battle = struck(BRIDGE, die, systems=[BEAM, FC], thrust=4, velocity=1)
    assert battle.waiting == ("repair", RED)  # it lost this turn's shot
    for _ in range(die - 1):
        battle.finish_turn().refuses("R1 +1", "FT-CORE-2")
        battle.plot()
    battle.finish_turn().plot(red="R1 -1").order("pass").order("R1 fire 1 at B1", 1)
    assert set(battle.status("R1")) == {"working"}


def test_ft_core_2_a_bridge_lost_for_good_can_still_be_repaired():
    battle = struck(BRIDGE, 6)
    for _ in range(8):
        assert not battle.finish_turn().plot()["R1"].in_control()
    assert battle.order("pass").order("R1 repair 1 with 1", 6)["R1"].in_control()


def test_ft_core_2_out_of_control_it_has_screens_but_no_launches_or_pds():
    victim = ship(system("amt", arcs="AS A AP"), PDS, FC, *screens(1), hull=12)
    raider = ship(system("amt"), FC, at=(100, 85))
    battle = Battle([battery(), raider], victim, core_systems=True).plot()
    battle.order("pass").order("pass").wound(7, 1, 1, 1, 1, *BRIDGE, 6).finish_turn().plot()
    battle.order("B2 launch 1 at 100,100", 6, 6, 6)
    assert battle["R1"].hull_lost == 7


@pytest.mark.parametrize("die", [1, 3, 6])
def test_ft_core_2_life_support_lasts_that_many_more_turns(die):
    battle = struck(AIR, die)
    for _ in range(die):
        assert battle.finish_turn().plot()["R1"].in_control()
    battle.finish_turn()
    assert [(event["fate"], event["cause"]) for event in battle.events("fate")] == [
        ("hulk", "life_support")
    ]


def test_ft_core_2_life_support_repaired_on_its_last_turn():
    battle = struck(AIR, 1).finish_turn().plot().order("pass").order("R1 repair 2 with 3", 4)
    assert battle.plot().finish_turn().events("fate") == []


def test_ft_core_3_an_unstable_core_blows_on_5_after_repairs():
    battle = struck(POWER).order("R1 repair 3 with 1", 5)
    assert battle.waiting == ("scram", RED)
    assert battle.order("pass", 4).plot().finish_turn(4)["R1"].on_table()
    assert not battle.plot().finish_turn(5)["R1"].on_table()


def test_ft_core_3_a_repaired_core_is_not_rolled_for():
    assert struck(POWER).order("R1 repair 3 with 1", 6).waiting[0] == "plot"


def test_ft_core_3_dumping_leaves_a_drifting_unscreened_hulk():
    battle = struck(POWER, systems=screens(2), thrust=4, velocity=2).order("pass")
    battle.refuses("R1 dump core; R1 abandon ship", "FT-CORE-3")
    battle.order("R1 dump core").refuses("R1 -1", "FT-CORE-2")
    battle.plot().order("B1 fire 1 at R1", 4)
    assert (battle["R1"].y, battle["R1"].hull_lost, battle.waiting[0]) == (104, 8, "plot")


def test_ft_core_3_an_abandoned_core_gets_worse():
    battle = struck(POWER).order("pass").order("R1 abandon ship", 4)
    for die in (3, 2, 1):
        assert battle.plot().finish_turn(die)["R1"].on_table()
    assert not battle.plot().finish_turn(1)["R1"].on_table()


def test_ft_core_3_only_an_unstable_core_is_dumped():
    battle = Battle(battery(), [ship(hull=12), ship()], core_systems=True).plot()
    battle.wound(7, *POWER).order("pass").refuses("R2 dump core", "FT-CORE-3")
