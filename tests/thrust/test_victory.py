import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, RED, Battle, battery, off, ship, system

from firecon.core.game import DRAW


def percent_for(battle, *rolls):
    battle.finish_turn(*rolls)
    (end,) = battle.events("end")
    return sum(award["percent"] for award in end["awards"])


def last_turn(*systems, core_systems=False, **keys):
    target = ship(*systems, **{"hull": 12} | keys)
    return Battle(battery(), target, turns=1, core_systems=core_systems).plot()


def test_ft_set_1_the_game_ends_at_its_turn_limit_and_equal_scores_draw():
    battle = Battle(ship(), ship(), turns=2).plot()
    assert battle.game.outcome() is None
    outcome = battle.plot().game.outcome()
    assert (outcome.winner, outcome.turns, outcome.score) == (DRAW, 2, [0, 0])
    assert "over" in battle.refuses("pass", "", side=BLUE, unit="").reason


def test_ft_end_1_ending_a_move_off_the_table_is_a_retreat():
    battle = Battle(ship(hull=10, velocity=100), ship()).plot()
    assert battle["B1"].on_table()  # on the very edge
    outcome = battle.plot().game.outcome()
    assert (outcome.winner, outcome.turns, outcome.score) == (RED, 2, [0, 120])


def test_ft_set_1_only_the_end_of_a_move_counts():
    swerving = ship(at=(100, 199), course=11, velocity=8, thrust=5, drive="advanced")
    assert not Battle(swerving, ship()).plot("B1 P2")["B1"].on_table()
    battle = Battle(swerving, ship()).plot("B1 P3")
    assert battle.events("move")[0]["track"][1][1] > 200
    assert battle["B1"].on_table()


def test_ft_end_1_a_ship_that_has_left_is_out_of_the_fight():
    runner = ship(BEAM, FC, at=(100, 199), velocity=2)
    battle = Battle(ship(BEAM, FC, at=(100, 195)), [runner, ship()]).plot()
    assert battle.waiting == ("plot", BLUE, RED)


@pytest.mark.parametrize("rows", [3, 4, 6])
@pytest.mark.parametrize(("points", "percent"), [(1, 0), (2, 25), (6, 25), (7, 50), (13, 100)])
def test_ft_end_4_hull_damage_scores_alike_in_any_rows(rows, points, percent):
    """What a ship never had, here drive, weapons and fire control, is not counted as lost."""
    assert percent_for(last_turn(rows=rows, armour=1).wound(points)) == percent


@pytest.mark.parametrize(
    ("lost", "percent"), [(None, 25), (0, 50), (1, 25), (2, 25), (3, 50), (4, 50)]
)
def test_ft_end_4_crippled(lost, percent):
    """A PDS or a one-use pack does not keep a ship armed."""
    battle = last_turn(BEAM, PDS, system("mkp", arcs="F"), FC, thrust=1)
    assert percent_for(battle.wound(3, *(6 if n == lost else 1 for n in range(5)))) == percent


def test_ft_end_4_a_last_repair_counts():
    assert percent_for(last_turn(FC).wound(3, 6).order("R1 repair 1 with 1", 6)) == 25


def test_ft_end_4_a_hulk_scores_half():
    battle = last_turn(rows=6, core_systems=True).wound(4, 1, 1, 5).order("pass")
    assert percent_for(battle.order("R1 dump core")) == 50


@pytest.mark.parametrize(("points", "score"), [("npv", 2 * 19), ("cpv", 2 * 14)])
def test_ft_end_4_each_award_is_rounded_down(points, score):
    """Mass 65 with 7 boxes: a quarter of NPV 79, or of CPV 42 + 14."""
    red = [ship(mass=65, hull=7, at=off(5))] * 2
    battle = Battle([battery(), battery()], red, turns=1, points=points).plot()
    outcome = battle.wound(1).order("B2 fire 1 at R2", 4).game.outcome()
    assert (outcome.winner, outcome.score) == (BLUE, [score, 0])


def test_ft_set_1_the_game_ends_with_a_sides_last_ship():
    outcome = Battle(battery(), ship(hull=4)).plot().wound(4).game.outcome()
    assert (outcome.winner, outcome.turns, outcome.score) == (BLUE, 1, [48, 0])
