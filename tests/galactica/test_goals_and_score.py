"""GAL-VIC-1, and the sourced parts of the scenarios."""

import pytest
from support.hexboard import COLONIAL, CYLON, Battle, unit

from firecon.core.game import DRAW
from firecon.files.scenarios import find_scenario

ONE_TURN = {"keys": {"turns": 1}}


def shelled(points, boxes, **keys):
    """Internal hits that are all sevens."""
    ship = {"boxes": boxes, "guns": [], "bays": [], "armour": 0, "shields": [0] * 6}
    battle = Battle(unit("carrier"), unit("hawk", 2114, "D"), hit=points, ship=ship, **keys)
    return battle.at(1, "fire").order("Cy1 fire at Co1", 1, *[3, 4] * points)


@pytest.mark.parametrize(
    ("points", "boxes", "score"),
    [
        (4, {"cargo": 5, "l_engine": 5, "excess": 9}, 10),
        (5, {"cargo": 5, "l_engine": 5, "excess": 9}, 50),
        (8, {"c_engine": 10, "bridge": 30}, 10),
        (9, {"c_engine": 10, "bridge": 30}, 50),
        (6, {"c_engine": 5}, 100),
    ],
)
def test_a_ships_share(points, boxes, score):
    outcome = shelled(points, boxes, **ONE_TURN).finish()
    assert (outcome.winner, outcome.score) == (CYLON, [0, score])


@pytest.mark.parametrize(("safe_edge", "score"), [("north", 0), ("east", 25 + 2 * 4)])
def test_running_away(safe_edge, score):
    ship = unit("carrier", 2101, speed=8, aboard=[{"design": "hawk"}])
    colonials = [ship, unit("hawk", 2101, speed=8, fighters=2)]
    battle = Battle(colonials, unit("crow"), ours={"safe_edge": safe_edge})
    assert battle.order("Co1 leave by north; Co3 leave by north").finish().score == [0, score]


def test_a_side_with_nothing_left_loses_whatever_the_score():
    battle = Battle(unit("hawk", 2101, speed=8, fighters=1), unit("crow", 2103), hit=9)
    battle.order("Co1 speed 1").at(32, "move").order().order("Co1 move snap-d")
    battle.at(32, "fire").order("Co1 fire at Cy1", 1).order("Co1 speed 16; Co1 leave by north")
    outcome = battle.finish()
    assert (outcome.winner, outcome.score) == (CYLON, [9, 4])


def test_a_squad_shot_down_shows_its_worth_only_at_the_end():
    """GAL-AMB-22."""
    keys = {"hit": 3, "squads": 1, "deploy": "Cy1 squads 1"} | ONE_TURN
    battle = Battle(unit("hawk"), unit("crow", 2114), **keys)
    battle.at(1, "fire").order("Co1 fire at Cy1", 1, 1)
    assert battle.game.view(COLONIAL).score() == [3, 0]
    assert battle.finish().score == [6, 0]


@pytest.mark.parametrize(
    ("what", "points", "winner", "early"),
    [
        ("crippled", 2, COLONIAL, False),
        ("crippled", 3, CYLON, True),
        ("destroyed", 6, COLONIAL, False),
        ("destroyed", 7, CYLON, True),
        ("lost", 7, CYLON, True),
        ("not_safe", 1, CYLON, False),
    ],
)
def test_goals(what, points, winner, early):
    sides = {
        "ours": {"wins_by_default": True},
        "theirs": {"goals": [{"what": what, "of": "carrier"}]},
    }
    battle = shelled(points, {"c_engine": 6}, **sides, **ONE_TURN)
    assert (battle.game.decision == "over", battle.finish().winner) == (early, winner)


@pytest.mark.parametrize("keys", [{}, {"safe_edge": "east"}])
def test_a_side_that_is_wiped_out_does_not_win_by_default(keys):
    battle = shelled(6, {"c_engine": 5}, ours={"wins_by_default": True} | keys)
    assert battle.game.outcome().winner == CYLON


@pytest.mark.parametrize(("safe_edge", "winner"), [("north", COLONIAL), ("east", CYLON)])
def test_a_side_that_leaves_the_map_wins_by_default_only_if_it_is_safe(safe_edge, winner):
    ours = {"wins_by_default": True, "safe_edge": safe_edge}
    battle = Battle(unit("carrier", 2101, speed=8), unit("crow"), ours=ours)
    assert battle.order("Co1 leave by north").finish().winner == winner


def test_two_sides_that_wipe_each_other_out_draw():
    fighters = unit("hawk", fighters=1), unit("crow", 2114, "D", fighters=1)
    battle = Battle(*fighters, hit=3, ours={"wins_by_default": True}).at(1, "fire")
    assert battle.order("Co1 fire at Cy1; Cy1 fire at Co1", 1, 1).game.outcome().winner == DRAW


def test_ships_are_safe_once_the_enemy_is_gone():
    goals = {"goals": [{"what": "not_safe", "of": "carrier"}]}
    sides = {"ours": {"wins_by_default": True}, "theirs": goals}
    battle = Battle(unit("carrier"), unit("crow", 2114, fighters=1), **sides)
    assert battle.at(1, "fire").order("Co1 fire 2 at Cy1", 1).game.outcome().winner == COLONIAL


def test_killing_fighters_aboard_can_be_a_goal():
    goals = {"goals": [{"what": "killed_aboard", "of": "carrier"}]}
    keys = {"theirs": goals, "squads": 1, "deploy": "Cy1 squads 1"}
    battle = Battle(unit("carrier", aboard=[{"design": "hawk"}]), unit("crow", speed=16), **keys)
    battle.at(2, "dive").order("Cy1 dive 1 on Co1 bay 1", 2, 4, 8, 2, 2, 6, 3, 4)
    assert (battle.finish().winner, battle.now) == (CYLON, 2)


def test_armageddon_has_one_colonial_qse_and_five_cylon():
    """GAL-QSE-6."""
    units = find_scenario("armageddon").scenario.units
    assert [craft.side for craft in units if craft.spec.qse] == [COLONIAL] + [CYLON] * 5
