"""Goals, safe edges, and the grades of victory."""

import pytest
from support.tabletop import BLUE, RED, Battle, battery, carrier, off, ship

from firecon.core.game import DRAW
from firecon.thrust.model.ship import FLED, SAFE

ANCHOR = ship(at=(10, 10))  # keeps its side on the table
NORTH = {"safe_edge": "north"}
GONE = "the enemy has nothing left on the table"


def goals(*each, **keys):
    return {"goals": list(each), **keys}


def runner(turns=1, **keys):
    """It crosses the north edge on that turn, and is worth 120."""
    return ship(at=(100, 205 - 10 * turns), velocity=10, hull=10, **keys)


def ending(battle):
    (end,) = battle.events("end")
    outcome = battle.game.outcome()
    assert (outcome.winner, outcome.score) == (
        DRAW if end["winner"] is None else end["winner"],
        end["score"],
    )
    return outcome.winner, end["turn"], end["reason"]


def fought(battle):
    """With no orders."""
    while battle.game.outcome() is None:
        battle.plot().finish_turn()
    return ending(battle)


def test_ft_goal_2_only_its_own_safe_edge_is_free_to_a_side():
    blue = [runner(), ship(at=(195, 100), course=3, velocity=10, hull=10), ANCHOR]
    battle = Battle(blue, [runner(), ANCHOR], blue_keys=NORTH).plot()
    assert [battle[tag].fate for tag in ("B1", "B2", "R1")] == [SAFE, FLED, FLED]
    assert battle.game.score() == [120, 120]


def test_ft_goal_2_a_safe_ship_never_returns_and_keeps_its_fighters():
    blue = [carrier("standard", at=(100, 195), velocity=10, thrust=2), ANCHOR]
    battle = Battle(blue, ANCHOR, blue_keys=NORTH, return_to_table=True).plot()
    assert (battle["B1"].fate, battle.game.score()) == (SAFE, [0, 0])


def test_ft_goal_2_its_damage_still_scores():
    red = [ship(at=(100, 15), velocity=100, hull=10), ANCHOR]
    battle = Battle(battery(), red, red_keys=NORTH).plot().wound(1).plot()
    assert (battle["R1"].fate, battle.game.score()) == (SAFE, [30, 0])


def test_ft_goal_2_a_hulk_that_drifts_over_the_edge_is_not_safe():
    red = [ship(at=(100, 15), velocity=100, hull=12, rows=6), ANCHOR]
    battle = Battle(battery(), red, red_keys=NORTH, core_systems=True).plot()
    battle.wound(4, 1, 1, 5).order("pass").order("R1 dump core").plot()
    assert battle["R1"].fate == FLED


def test_ft_goal_2_safe_ships_are_not_lost_mass():
    battle = Battle([runner(), ship(hull=5)], ANCHOR, blue_keys=NORTH, withdrawal=True).plot()
    assert battle.game.outcome() is None


@pytest.mark.parametrize(("option", "share"), [(False, 1), (True, 0.5)])
def test_ft_goal_3_a_retreat_costs_half_with_the_fighters_aboard(option, share):
    blue = [carrier("standard", at=(100, 195), velocity=10, hull=10), ANCHOR]
    battle = Battle(blue, ANCHOR, retreat_at_half=option).plot()
    assert battle.game.score() == [0, int(battle["B1"].sheet.points * share) + 18 * share]


def test_ft_goal_3_a_jump_is_a_retreat_too():
    blue = [ship(hull=10, ftl=True), ANCHOR]
    battle = Battle(blue, ship(at=(190, 10)), retreat_at_half=True).plot("B1 jump").plot()
    assert battle.game.score() == [0, 70]


@pytest.mark.parametrize(
    ("what", "points", "wins"),
    [
        ("destroyed", 11, False),
        ("destroyed", 12, True),
        ("crippled", 5, False),
        ("crippled", 6, True),
        ("crippled", 12, True),
        ("lost", 11, False),
        ("lost", 12, True),
    ],
)
def test_ft_goal_1_harm_wins_as_the_turn_ends(what, points, wins):
    blue_keys = goals({"what": what, "of": "R1"})
    battle = Battle(battery(), [ship(hull=12), ANCHOR], blue_keys=blue_keys).plot().wound(points)
    assert ending(battle)[:2] == (BLUE, 1) if wins else battle.game.outcome() is None


@pytest.mark.parametrize(
    ("what", "safe_edge", "winner"),
    [
        ("destroyed", "west", RED),
        ("lost", "west", BLUE),
        ("not_safe", "west", BLUE),
        ("lost", "north", RED),
        ("not_safe", "north", RED),
    ],
)
def test_ft_goal_1_a_ship_that_leaves(what, safe_edge, winner):
    keys = {"blue_keys": goals({"what": what, "of": "R1"})}
    keys["red_keys"] = {"safe_edge": safe_edge, "wins_by_default": True}
    battle = Battle(ANCHOR, [runner(), ANCHOR], turns=2, **keys)
    assert fought(battle)[:2] == (winner, 1 if winner == BLUE or safe_edge == "north" else 2)


@pytest.mark.parametrize(
    ("count", "withdrawal", "turn"), [(2, False, 2), (3, False, 1), (2, True, 4)]
)
def test_ft_goal_1_a_battle_ends_once_the_default_winner_cannot_lose(count, withdrawal, turn):
    keys = {"blue_keys": goals({"what": "not_safe", "count": count}), "withdrawal": withdrawal}
    keys["red_keys"] = NORTH | {"wins_by_default": True}
    battle = Battle(ANCHOR, [runner(1), runner(2), ANCHOR], turns=4, **keys)
    assert fought(battle) == (RED, turn, "the enemy met none of its goals")


@pytest.mark.parametrize(("turns", "winner"), [(2, BLUE), (3, RED)])
def test_ft_goal_1_a_ship_still_on_the_table_at_the_end_is_not_safe(turns, winner):
    keys = {"blue_keys": goals({"what": "not_safe", "of": "R1"})}
    keys["red_keys"] = NORTH | {"wins_by_default": True}
    battle = Battle(ANCHOR, [runner(3), ANCHOR], turns=turns, **keys)
    assert fought(battle)[:2] == (winner, turns)


def test_ft_goal_1_safe_counts_up_and_tells_its_progress():
    keys = goals({"what": "safe", "count": 2}, **NORTH)
    battle = Battle([runner(1), runner(3), ANCHOR], ANCHOR, blue_keys=keys).plot()
    assert battle.game.view(RED).progress == [1]
    assert fought(battle) == (BLUE, 3, "2 of the 3 ships safely through")
    assert [(e["progress"], e["met"]) for e in battle.events("goal")] == [(1, False), (2, True)]


@pytest.mark.parametrize(("leaves", "winner"), [(4, BLUE), (3, RED)])
def test_ft_goal_1_protected_is_met_only_at_the_end(leaves, winner):
    keys = goals({"what": "protected", "of": "B1"})
    battle = Battle([runner(leaves), ANCHOR], ANCHOR, turns=3, blue_keys=keys)
    assert fought(battle)[:2] == (winner, 3)


def area(what, **keys):
    return {"what": what, "at": [100, 120], "radius": 5, **keys}


@pytest.mark.parametrize(("velocity", "turn"), [(15, 1), (7, 3), (13, None)])
def test_ft_goal_1_an_area_is_reached_by_ending_a_turn_in_it(velocity, turn):
    battle = Battle(ship(velocity=velocity), ANCHOR, turns=4, blue_keys=goals(area("reached")))
    assert fought(battle)[:2] == ((BLUE, turn) if turn else (DRAW, 4))


def test_ft_goal_1_the_ships_must_be_there_together():
    blue = [ship(velocity=15), ship(velocity=8)]
    battle = Battle(blue, ANCHOR, turns=3, blue_keys=goals(area("reached", count=2)))
    assert fought(battle)[0] == DRAW


def test_ft_goal_1_a_turn_with_an_enemy_in_the_area_is_not_held():
    """The enemy is in it as turn 2 ends, and on no other."""
    keys = goals(area("held", turns=3, name="the gate"))
    battle = Battle(ship(at=(100, 120)), ship(velocity=11), blue_keys=keys)
    assert fought(battle) == (BLUE, 4, "the gate held for 3 turns by Ship 1")


@pytest.mark.parametrize(("leaves", "result"), [(4, (BLUE, 3)), (3, (RED, 5))])
def test_ft_goal_1_holding_out(leaves, result):
    keys = goals({"what": "held_out", "of": "B1", "turns": 3})
    assert fought(Battle([runner(leaves), ANCHOR], ANCHOR, turns=5, blue_keys=keys))[:2] == result


def test_ft_goal_1_goals_met_together_draw():
    keys = goals({"what": "held_out", "turns": 2})
    assert fought(Battle(ANCHOR, ship(), blue_keys=keys, red_keys=keys))[:2] == (DRAW, 2)


def test_ft_goal_1_a_goal_met_in_play_outranks_one_that_only_the_end_meets():
    keys = {"blue_keys": goals({"what": "protected"}), "red_keys": goals(area("reached"))}
    assert fought(Battle(ANCHOR, ship(velocity=20), **keys))[:2] == (RED, 1)


def test_ft_goal_1_a_goal_worth_points_adds_them_and_ends_nothing():
    battle = Battle(ship(velocity=20), ANCHOR, turns=3, blue_keys=goals(area("reached", points=70)))
    assert fought(battle) == (BLUE, 3, "the higher score")
    assert battle.game.score() == [70, 0]


def test_ft_goal_1_the_default_outranks_the_score():
    battle = Battle([runner(), ANCHOR], ship(), turns=2, blue_keys={"wins_by_default": True})
    assert fought(battle) == (BLUE, 2, "the enemy met none of its goals")
    assert battle.game.score() == [0, 120]


@pytest.mark.parametrize(("edge", "winner"), [("north", BLUE), ("south", RED)])
def test_ft_goal_1_the_default_needs_a_ship_on_the_table_or_safe(edge, winner):
    keys = {"wins_by_default": True, "safe_edge": edge}
    assert fought(Battle(runner(), ship(), blue_keys=keys))[:2] == (winner, 1)


@pytest.mark.parametrize(
    "goal", [{"what": "safe"}, area("reached"), area("held", turns=2), {"what": "held_out"}]
)
def test_ft_goal_1_with_no_enemy_left_a_side_is_credited_with_what_it_could_do(goal):
    keys = goals(goal | {"points": 50}, **NORTH)
    battle = Battle(battery(), ship(hull=10), turns=3, blue_keys=keys).plot().wound(10)
    assert battle.game.score() == [170, 0]


def test_ft_goal_1_a_convoy_that_destroys_the_raiders_is_not_stranded():
    keys = {"blue_keys": NORTH, "red_keys": goals({"what": "not_safe"})}
    assert ending(Battle(battery(), ship(hull=4), **keys).plot().wound(4)) == (BLUE, 1, GONE)


def test_ft_goal_1_a_turn_that_gunfire_cuts_short_still_counts():
    keys = goals({"what": "held", "at": off(5), "radius": 6, "points": 50})
    battle = Battle(battery(), ship(hull=10), turns=1, blue_keys=keys).plot().wound(10)
    assert battle.game.score() == [170, 0]


@pytest.mark.parametrize(("turns", "turn"), [(5, 1), (6, 6)])
def test_ft_goal_1_a_ship_that_is_due_back_in_time_is_not_lost(turns, turn):
    keys = {"turns": turns, "blue_keys": goals({"what": "lost", "of": "R1"})}
    battle = Battle(ANCHOR, [runner(thrust=2), ANCHOR], return_to_table=True, **keys)
    assert fought(battle.plot(rolls=[4]))[1] == turn


@pytest.mark.parametrize(
    ("points", "grade"),
    [(17, "narrow"), (18, "clear"), (47, "clear"), (48, "decisive")],
)
def test_ft_goal_1_on_points_the_grades_are_at_15_and_40_percent_of_a_fleet(points, grade):
    keys = goals({"what": "held_out", "points": points})
    battle = Battle(ship(hull=10), ship(hull=10), turns=1, blue_keys=keys).plot()
    assert battle.events("end")[0]["grade"] == grade


@pytest.mark.parametrize(
    ("lead", "grade"), [(-1, "narrow"), (0, "clear"), (17, "clear"), (18, "decisive")]
)
def test_ft_goal_1_by_a_goal_the_grades_are_at_0_and_15_percent(lead, grade):
    blue = goals({"what": "held_out"}, {"what": "held_out", "points": 10 + lead})
    red = goals({"what": "held_out", "points": 10})
    battle = Battle(ship(hull=10), ship(hull=10), turns=1, blue_keys=blue, red_keys=red).plot()
    assert (ending(battle)[0], battle.events("end")[0]["grade"]) == (BLUE, grade)
