"""Vector movement, rolling and opposite turns."""

import pytest
from support.tabletop import FC, Battle, off, scenario, ship, system


def drifting(thrust=6, velocity=10, drive="standard", **options):
    blue = ship(thrust=thrust, velocity=velocity, drive=drive)
    return Battle(blue, ship(at=(10, 10)), movement=("vector", "cinematic"), **options)


def place(battle):
    ship = battle["B1"]
    return pytest.approx((ship.x - 100, ship.y - 100, ship.course, ship.velocity), abs=1e-3)


def test_example_6_ft_vec_1():
    battle = drifting().plot("B1 TP3 MD5")
    assert place(battle) == (-5, 10, 9, 11)
    scale = 1 + 11 / 125**0.5  # it drifts on at the rounded velocity, whatever its facing
    assert place(battle.plot()) == (-5 * scale, 10 * scale, 9, 11)


@pytest.mark.parametrize(
    ("order", "end"),
    [
        ("MD5 TP3", (0, 15, 9, 15)),
        ("TS6 MD5", (0, 5, 6, 5)),
        ("PP1", (-1, 10, 12, 10)),
        ("PS1 PR1", (1, 9, 12, 9)),
        ("TS3 PS1 MD3 TP3", (3, 9, 12, 9)),
    ],
)
def test_ft_vec_2_orders_run_in_sequence(order, end):
    assert place(drifting().plot(f"B1 {order}")) == end


@pytest.mark.parametrize("order", ["MD7", "TP1 MD6", "PP2", "PP1 PP1", "MD6 roll"])
def test_ft_vec_4_one_budget(order):
    drifting().refuses(f"B1 {order}", "FT-VEC-4")


def test_ft_vec_3_the_first_books_budget():
    battle = drifting(first_book_vector=True)
    for order in ("MD7", "TP1 PP3", "TP1 TS1", "PP1 PS1"):
        battle.refuses(f"B1 {order}", "FT-VEC-3")
    assert place(battle.plot("B1 MD6 PS2 TP5")) == (2, 16, 7, 16)


def test_ft_vec_5_advanced_drives_thrust_any_way():
    drifting().refuses("B1 MD6@3", "FT-VEC-5")
    drifting().refuses("B1 P2", "FT-VEC-2")
    assert place(drifting(drive="advanced").plot("B1 MD6@3")) == (6, 10, 12, 12)


@pytest.mark.parametrize(("order", "decision"), [("PS1", "fire"), ("MD1", "plot")])
def test_ft_arc_2_only_the_main_drive_forbids_aft_fire(order, decision):
    blue = ship(system("beam", 1), FC, thrust=2)
    battle = Battle(blue, ship(at=off(8, 180)), movement=("vector", "vector"))
    assert battle.plot(f"B1 {order}").waiting[0] == decision


def test_ft_move_6_rolling_swaps_the_sides_until_it_rolls_back():
    blue = ship(system("beam", 3, "FP"), system("beam", 3, "FS"), FC, thrust=2)
    battle = Battle(blue, ship(at=off(30, 60)))
    for order, bears in (("B1 roll", 1), ("pass", 1), ("B1 roll", 2)):
        battle.plot(order).refuses(f"B1 fire {3 - bears} at R1", "FT-ARC-1")
        battle.order(f"B1 fire {bears} at R1", 1)


def test_ft_move_6_it_costs_a_point_of_turning_and_port_stays_port():
    battle = Battle(ship(thrust=4, velocity=2), ship(at=(10, 10)))
    battle.refuses("B1 P2 roll", "FT-MOVE-2")
    battle.refuses("B1 +4 roll", "FT-MOVE-2")
    assert battle.plot("B1 P1+2 roll").plot("B1 P1")["B1"].course == 10


def test_ft_move_7_opposite_turns_are_an_option():
    fleets = ship(thrust=4, velocity=10), ship(at=(10, 10))
    Battle(*fleets).refuses("B1 P1 S1", "FT-MOVE-7")
    battle = Battle(*fleets, opposite_turns=True)
    battle.refuses("B1 P1 S2", "FT-MOVE-2")
    battle.refuses("B1 P1 P1", "FT-MOVE-7")
    assert place(battle.plot("B1 P1 S1")) == (-2.5, 9.330, 12, 10)


def turning_back():
    return Battle(ship(thrust=12, velocity=10), ship(at=(10, 10)), opposite_turns=True)


@pytest.mark.parametrize(("first", "second"), [(a, b) for a in (1, 2, 3) for b in (1, 2, 3)])
@pytest.mark.parametrize(("ways", "sign"), [("PS", 1), ("SP", -1)])
def test_ft_move_7_the_first_turn_is_the_smaller_half(first, second, ways, sign):
    order = f"B1 {ways[0]}{first} {ways[1]}{second}"
    if (first, second) in [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)]:
        assert turning_back().plot(order)["B1"].course % 12 == sign * (second - first) % 12
    else:
        turning_back().refuses(order, "FT-MOVE-7")


def test_an_order_sealed_under_earlier_rules_is_still_flown():
    saved = turning_back().order("B1 P1 S2").game.save()
    saved["decision"]["sealed"][0] = "B1 P2 S1"
    saved["dice"]["position"] = [6, 1]
    fleets = ship(thrust=12, velocity=10), ship(at=(10, 10))
    game = scenario(*fleets, opposite_turns=True).resume(saved)
    game.submit_text(1, "pass")
    assert game.view(0).ships[0].course == 11
