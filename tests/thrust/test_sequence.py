import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, RED, RED_WINS, Battle, battery, off, ship, system

from firecon.core.dice import ScriptedDice
from firecon.core.refusal import Refusal
from firecon.files.scenarios import scenario_from
from firecon.thrust.orders import Plot


def lines(blue, red):
    return Battle([ship(BEAM, FC)] * blue, [ship(BEAM, FC, at=off(9))] * red)


def test_ft_set_1_defaults():
    fleet = [{"design": "UNSC/Lake", "count": 3}]
    sides = [{"name": "Blue", "units": fleet}, {"name": "Red", "units": fleet}]
    view = scenario_from({"sides": sides}, "test").scenario.start(ScriptedDice()).view(BLUE)
    table, options = view.table, view.table.options
    assert (table.width, table.height, table.turns) == (72, 48, 12)
    assert (options.core_systems, options.aft_fire, options.adfc_covers_amt) == (True, True, False)
    for ships, edge, course in ((view.friends(), 0, 12), (view.enemies(), 48, 6)):
        assert sum(unit.x for unit in ships) / 3 == pytest.approx(36)
        assert all(abs(unit.y - edge) <= 6 for unit in ships)
        assert {(unit.course, unit.velocity) for unit in ships} == {(course, 6)}


def test_ft_seq_1_phases_in_order():
    blue = ship(system("amt"), system("beam", 2, "all"), FC)
    battle = Battle(blue, ship(PDS, at=off(18), hull=8), core_systems=True).plot()
    battle.order("B1 launch 1 at 100,118").order("R1 fire 1 at M1", 6, 2, 2, 6, 1, 1, 6)
    battle.order("B1 fire 2 at R1", 1).order("R1 repair 1 with 1", 1).order("pass", 1)
    expected = (
        "start turn initiative launch systems move move home defence burst blast damage "
        "threshold systems attack shot repair power_core turn"
    )
    assert " ".join(event["kind"] for event in battle.journal.events) == expected


def test_ft_seq_1_initiative_ties_are_rerolled():
    assert lines(1, 1).plot(initiative=(3, 3, 6, 6, 2, 5)).waiting == ("fire", RED)


def test_ft_seq_1_fire_alternates_from_the_winner():
    battle = lines(3, 1).plot()
    assert battle.order("B2 fire 1 at R1", 1).waiting == ("fire", RED)
    battle.refuses("B1 fire 1 at R1", "", unit="")
    assert battle.order("R1 fire 1 at B1", 1).order("B1 hold").waiting == ("fire", BLUE)
    assert battle.order("B3 fire 1 at R1", 1).waiting == ("plot", BLUE, RED)


def test_ft_seq_1_a_pass_ends_a_sides_fire():
    battle = lines(2, 2).plot(initiative=RED_WINS).order("pass")
    assert battle.order("B1 hold").order("B2 hold").waiting == ("plot", BLUE, RED)


def test_ft_seq_2_a_ship_has_one_go():
    battle = Battle([ship(BEAM, BEAM, FC)] * 2, ship(at=off(9))).plot()
    battle.refuses("B1 fire 1 at R1; B2 fire 1 at R1", "FT-SEQ-1", unit="B2")
    battle.refuses("B1 fire 1,1 at R1", "FT-SEQ-2")
    battle.refuses("B1 fire 3 at R1", "FT-SEQ-1")
    battle.order("B1 fire 1 at R1", 1).refuses("B1 fire 2 at R1", "FT-SEQ-2")


def test_ft_seq_2_the_dead_neither_fire_nor_are_fired_at():
    red = [ship(BEAM, FC, hull=1), ship(BEAM, FC)]
    battle = Battle([battery(), battery()], red).plot().wound(1)
    battle.refuses("R1 fire 1 at B1", "FT-SEQ-2")
    battle.order("R2 hold").refuses("B2 fire 1 at R1", "FT-FC-1", unit="R1")
    battle.finish_turn().refuses("R1 +1", "FT-SEQ-1")


def test_ft_seq_2_a_weapon_lost_first_does_not_fire():
    battle = Battle(battery(), ship(BEAM, BEAM, FC, hull=4)).plot().wound(1, 6, 1, 1)
    battle.refuses("R1 fire 1 at B1", "FT-SEQ-2")
    battle.order("R1 fire 2 at B1", 1)


def test_ft_seq_2_only_ships_with_a_shot_are_asked():
    assert Battle(ship(BEAM, FC), ship(BEAM, FC, at=off(13))).plot().waiting[0] == "plot"
    disarmed = Battle(battery(), ship(BEAM, FC, hull=4)).plot().wound(1, 1, 6)
    assert disarmed.waiting == ("repair", RED)
    idle = Battle([battery(), battery()], [ship(hull=1), ship(at=off(50))]).plot().wound(1)
    assert idle.waiting[0] == "plot"


def test_ft_seq_1_an_order_must_answer_the_decision():
    battle = lines(1, 1).order("pass", side=BLUE)
    battle.refuses("pass", "", side=BLUE, unit="")
    battle.order("pass", 6, 1, side=RED)
    with pytest.raises(Refusal, match="fire order is due"):
        battle.game.submit(BLUE, Plot({}))
