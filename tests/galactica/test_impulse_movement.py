"""GAL-SEQ-1 and GAL-MOV."""

import pytest
from support.hexboard import Battle, scenario, unit

from firecon.core.refusal import Refusal
from firecon.galactica.charts import moves_on, turn_modes

FAR = unit("crow", 505)


def test_the_impulse_chart():
    """GAL-MOV-1."""
    chart = {speed: [i for i in range(1, 33) if moves_on(speed, i)] for speed in range(32)}
    assert all(len(impulses) == speed for speed, impulses in chart.items())
    assert (chart[1], chart[8], chart[31]) == ([32], list(range(4, 33, 4)), list(range(2, 33)))


@pytest.mark.parametrize(
    ("turn_class", "starts"),
    [
        ("fighter", [1, 12, 24]),
        ("D", [1, 5, 9, 13, 18, 25]),
        ("E", [1, 4, 7, 11, 15, 21, 30]),
        ("F", [1, 4, 6, 10, 14, 18, 24, 30]),
    ],
)
def test_turn_modes(turn_class, starts):
    """GAL-MOV-3."""
    expected = [sum(speed >= start for start in starts) for speed in range(1, 32)]
    assert turn_modes(turn_class)[1:] == expected


def test_ships_move_first_then_the_slow_and_ties_together():
    colonials = [unit("hawk", speed=8), unit("hawk", speed=4), unit("carrier", speed=16)]
    battle = Battle(colonials, unit("crow", 1010, speed=8)).at(8, "move")
    before = len(battle.events("move"))
    battle.order().order()
    assert battle.game.owes(0) and battle.game.owes(1)
    assert [move["unit"] for move in battle.order().events("move")[before:]] == [2, 1, 0, 3]


def test_the_order_of_an_impulse():
    """GAL-SEQ-1."""
    colonials = [unit("carrier", aboard=[{"design": "hawk"}]), unit("ghost", fighters=1)]
    cylons = [unit("crow", speed=16), unit("ghost", 505, may_start_phased=True)]
    battle = Battle(colonials, cylons, squads=1, deploy="Cy1 squads 1; Cy2 start phased").at(2)
    asked = []
    while battle.now == 2:
        asked.append(battle.game.decision)
        battle.order()
    asked = [decision for decision in asked if decision != "rebrief"]
    assert asked == ["brief", "dive", "plot", "move", "cloak", "land", "launch", "fire"]


def test_turns_wait_for_the_turn_mode_across_turns_and_slips_count():
    """GAL-MOV-2. At speed 8 the mode is 3."""
    battle = Battle(unit("carrier", speed=8), FAR).at(28, "move").order("Co1 move right")
    assert (battle.hex("Co1"), battle["Co1"].facing) == (2208, 1)
    battle.at(32, "move").refuses("Co1 move left", "GAL-MOV-2").order("Co1 move slip-right")
    battle.at(36, "move").refuses("Co1 move left", "GAL-MOV-2")
    battle.refuses("Co1 move slip-left", "GAL-MOV-2").refuses("Co1 move snap-d", "GAL-MOV-2")
    battle.order("Co1 move ahead").at(40, "move").order("Co1 move right")
    assert (battle.hex("Co1"), battle["Co1"].facing) == (2509, 2)


def test_a_halted_unit_pivots_on_the_last_impulse():
    battle = Battle(unit("carrier"), FAR).at(32, "move").refuses("Co1 move slip-left", "GAL-MOV-2")
    assert (battle.order("Co1 move left").hex("Co1"), battle["Co1"].facing) == (2115, 5)


def leaving_a_halt(design):
    """It stood still on turn 1, and has speed 8 on turn 2."""
    return Battle(unit(design), FAR).at(32, "energy").order("Co1 speed 8")


@pytest.mark.parametrize("design", ["carrier", "hawk"])
@pytest.mark.parametrize("move", ["left", "right", "slip-left", "slip-right"])
def test_the_first_move_after_a_halt_is_straight_ahead(design, move):
    """GAL-MOV-2."""
    battle = leaving_a_halt(design).at(36, "move").refuses(f"Co1 move {move}", "GAL-MOV-2")
    assert battle.order("Co1 move ahead").hex("Co1") == 2114
    battle.at(40, "move").order(f"Co1 move {move}")


def test_a_standing_order_leaves_a_halt_straight_ahead():
    battle = leaving_a_halt("carrier").order("Co1 go to 3520").at(41)
    assert [move["manoeuvre"] for move in battle.events("move")] == ["ahead", "right"]


def test_a_save_remembers_a_halt_and_need_not_mention_one():
    saved = leaving_a_halt("carrier").at(36, "move").game.save()
    with pytest.raises(Refusal, match="straight ahead"):
        scenario(unit("carrier"), FAR).resume(saved).check_text(0, "Co1 move left")
    del saved["units"][0]["leaving_halt"]
    scenario(unit("carrier"), FAR).resume(saved).check_text(0, "Co1 move left")


def test_a_unit_starts_the_game_free_to_turn_and_a_fighter_may_snap_from_a_halt():
    battle = Battle(unit("carrier"), FAR).order("Co1 speed 8").at(4, "move")
    assert battle.order("Co1 move left")["Co1"].facing == 5
    assert leaving_a_halt("hawk").at(36, "move").order("Co1 move snap-d").hex("Co1") == 2116


def test_a_fighter_snaps_once_a_turn():
    """GAL-MOV-4."""
    battle = Battle(unit("hawk", speed=12), FAR).at(3, "move").order("Co1 move snap-d")
    assert battle.hex("Co1") == 2116
    battle.at(6, "move").refuses("Co1 move snap-a", "GAL-MOV-2")
    battle.refuses("Co1 move left", "GAL-MOV-2").at(35, "move").order("Co1 move snap-a")


@pytest.mark.parametrize(("before", "most"), [(0, 10), (4, 14), (12, 24), (14, 25)])
def test_acceleration(before, most):
    battle = Battle(unit("carrier", speed=before), FAR, ship={"move_cost": 0.5, "top_speed": 25})
    battle.refuses(f"Co1 energy speed {most + 1}", "GAL-MOV-4")
    assert battle.order(f"Co1 energy speed {most}")["Co1"].speed == most


def test_a_turbo_lasts_a_turn():
    """GAL-FTR-2."""
    battle = Battle(unit("hawk"), FAR).refuses("Co1 speed 27", "GAL-MOV-4").order("Co1 speed 26")
    assert (battle["Co1"].speed, battle["Co1"].turbos) == (26, 0)
    battle.at(32, "energy").refuses("Co1 speed 19", "GAL-MOV-4")
    assert battle.order()["Co1"].speed == 18


def test_a_surprised_ship():
    """GAL-SCN-2."""
    ship = unit("carrier", speed=6, top_speeds=[6, 12], launches_from=2)
    battle = Battle(ship | {"aboard": [{"design": "hawk"}]}, FAR)
    battle.refuses("Co1 speed 7", "GAL-MOV-4").at(1, "launch").refuses("Co2 launch", "GAL-BAY-1")
    battle.at(32, "energy").refuses("Co1 speed 13", "GAL-MOV-4")
    battle.at(33, "launch").order("Co2 launch")
