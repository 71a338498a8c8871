"""FT-SEQ-1: orders are secret until the rules reveal them."""

import pytest
from support.tabletop import BEAM, BLUE, FC, PDS, RED, Battle, battery, carrier, off, ship, system

from firecon.core.journal import side_only
from firecon.core.refusal import Refusal


def contents(whole):
    """All that can be read from an object, compiled or not, as plain data."""
    known = {}  # many parts share the rules. Each object is kept, so that its id is not reused

    def read(value):
        if value is None or isinstance(value, int | float | str):
            return value
        if id(value) not in known:
            known[id(value)] = value, parts(value)
        return known[id(value)][1]

    def parts(value):
        if isinstance(value, list | tuple):
            return [read(item) for item in value]
        if isinstance(value, dict):
            return {key: read(item) for key, item in value.items()}
        # A table's `sequence` is the edition's ring of phases, which holds nothing of a battle.
        names = [name for name in dir(value) if not name.startswith("__") and name != "sequence"]
        fields = {name: getattr(value, name) for name in names}
        return {name: read(field) for name, field in fields.items() if not callable(field)}

    return read(whole)


def answer(game, side, text):
    """What an order meets with, tried on a copy."""
    try:
        game.copy().submit_text(side, text)
    except Refusal as refusal:
        return str(refusal)
    return "taken"


def known_to(battle, side, *bad_orders):
    answers = [answer(battle.game, side, text) for text in bad_orders]
    assert "taken" not in answers
    events = contents(battle.journal.seen_by(side_only(side)))
    return contents(battle.game.view(side)), events, battle.waiting, answers


def skirmish():
    arms = system("amt"), system("amt", arcs="AS A AP"), PDS, PDS, BEAM, FC
    return Battle(ship(*arms, thrust=4), ship(*arms, at=off(2), course=6, thrust=4))


@pytest.mark.parametrize(("mine", "theirs"), [("B1", "R1"), ("R1", "B1")])
def test_a_plot_is_secret_until_ships_move(mine, theirs):
    side = "BR".index(mine[0])
    histories = []
    for move in ("-", "+4", "P2+1", "S6"):
        battle = skirmish().order(f"{theirs} {move}")
        history = [known_to(battle, side, f"{mine} +9", f"{theirs} +1", f"{theirs} 0+4:3")]
        battle.order(f"{mine} +1", *((6, 1) if side == BLUE else (1, 6)))
        history.append(known_to(battle, side, f"{mine} hold"))
        battle.order(f"{theirs} launch 1 at 100,101")
        probes = f"{theirs} launch 2 at 100,110", f"{theirs} launch 2 at 100,90", f"{mine} +1"
        history.append(known_to(battle, side, *probes))
        assert [
            (plot.turn, plot.change) for plot in battle.game.view(side).plot.moves.values()
        ] == [(0, 1)]
        histories.append(history)
    assert all(history == histories[0] for history in histories)


@pytest.mark.parametrize(("mine", "theirs"), [("B1", "R1"), ("R1", "B1")])
def test_defensive_fire_is_sealed(mine, theirs):
    side = "BR".index(mine[0])
    seen = []
    for order in ("pass", f"{theirs} fire 3 at M1", f"{theirs} fire 3,4 at M1"):
        battle = skirmish().plot().order("R1 launch 1 at 100,101").order("pass")
        battle.order(order, side=1 - side)
        seen.append(known_to(battle, side, f"{theirs} fire 3 at M1", f"{mine} fire 5 at M1"))
    assert seen[0] == seen[1] == seen[2]


def test_repairs_and_scrams_are_sealed():
    seen = []
    for repair, scram in (("pass", "pass"), ("B1 repair 5 with 1", "B1 dump core")):
        gunboat = ship(system("k_gun", 7, "F"), FC, hull=12)
        enemy = ship(system("k_gun", 7, "F"), FC, hull=12, at=off(5), course=6)
        volley = [2, 6, 1, 1, 1, 1, 6]  # 7 points, and the power core fails
        battles = [Battle(gunboat, enemy, core_systems=True).plot() for _ in range(2)]
        for battle in battles:
            battle.order("B1 fire 1 at R1", *volley).order("R1 fire 1 at B1", *volley)
        battles[0].order(repair, side=BLUE)
        battles[1].order("pass").order("pass").order(scram, side=BLUE)
        assert [battle.waiting for battle in battles] == [("repair", RED), ("scram", RED)]
        seen.append([known_to(b, RED, "B1 repair 5 with 1", "B1 dump core") for b in battles])
    assert seen[0] == seen[1]


def test_later_play_leaves_old_views_and_events_alone():
    raider = ship(system("amt"), system("beam", 3, "F"), FC, at=off(20, 210), thrust=2)
    battle = Battle([battery(), raider], ship(PDS, FC, hull=12, armour=2), core_systems=True)
    steps = [
        ("B2 -", []),
        ("pass", [6, 1]),
        ("B2 launch 1 at 98,96", []),
        ("R1 fire 1 at M1", [6, 1, 2, 1]),
        ("B2 fire 2 at R1", [1, 1]),
        ("B1 fire 1,2,3,4,5 at R1", [5] * 5 + [1, 6, 6, 6, 6, 2, 3]),
        ("R1 repair 2 with 3", [6]),
        ("R1 abandon ship", [1]),
        ("B2 +2", []),
        ("pass", [6, 1]),
    ]
    kept = []
    for text, rolls in steps:
        things = [battle.game.view(BLUE), battle.game.view(RED), battle.journal.events.copy()]
        kept.append((things, contents(things)))
        battle.order(text, *rolls)
    assert all(contents(things) == then for things, then in kept)


def task_forces():
    """Systems: 1 hangar, 2 heavy missile, 3 PDS."""
    arms = system("heavy_missile"), PDS, FC, system("vapour_shroud")
    keys = {"systems": arms, "ftl": True, "thrust": 2}
    red = carrier("standard", at=off(20), course=6, **keys)
    return Battle(carrier("standard", **keys), red, ramming=True)


@pytest.mark.parametrize(("mine", "theirs"), [("B1", "R1"), ("R1", "B1")])
def test_shrouds_jumps_and_rams_are_secret_until_ships_move(mine, theirs):
    side = "BR".index(mine[0])
    histories = []
    for extra in ("-", "shroud", "jump", f"ram {mine}", "roll"):
        battle = task_forces().order(f"{theirs} {extra}")
        history = [known_to(battle, side, f"{theirs} shroud", f"{theirs} jump")]
        battle.order(f"{mine} launch fighters", *((6, 1) if side == BLUE else (1, 6)))
        history.append(known_to(battle, side, f"{mine}a land on {theirs}"))
        battle.order(f"{mine}a hold")
        assert battle.waiting == ("launch", 1 - side)
        battle.order(f"{theirs} hold")
        history.append(known_to(battle, side, f"{theirs} launch 2"))
        battle.order(f"{mine} launch 2")
        history.append(known_to(battle, side, "M1 fly 19"))
        histories.append(history)
    assert all(history == histories[0] for history in histories)


def test_a_fighter_launch_is_secret_until_both_have_plotted():
    probes = "B1 launch fighters", "B1 launch B1a", "R1 launch B1a"
    plots = "pass", "B1 launch fighters"
    seen = [known_to(task_forces().order(text, side=BLUE), RED, *probes) for text in plots]
    assert seen[0] == seen[1]


@pytest.mark.parametrize("side", [BLUE, RED])
@pytest.mark.parametrize(
    ("decision", "texts"),
    [
        ("steer", ["M2 P1 fly 10", "M1 S2 fly 3"]),
        ("dash", ["B1a fly to 100,110", "R1a fly to 100,110"]),
        ("declare", ["B1a attack R1; M2 attack R1", "R1a attack B1; M1 attack B1"]),
    ],
)
def test_steering_dashes_and_declarations_are_sealed(decision, texts, side):
    seen = []
    for text in ("pass", texts[side]):
        battle = task_forces().plot("B1 launch fighters", "R1 launch fighters")
        battle.fly("B1a fly to 100,116", "R1a fly to 100,104")
        battle.order("R1 launch 2").order("B1 launch 2").skip_to(decision).order(text, side=side)
        assert battle.waiting == (decision, 1 - side)
        seen.append(known_to(battle, 1 - side, texts[side]))
    assert seen[0] == seen[1]


def briefed(side, text):
    """Both sides deploy, and only this one's briefing is the text."""
    keys = [{"briefing": "The same.", "deploy": {}} for _ in range(2)]
    keys[side]["briefing"] = text
    unplaced = ship()[0], {}
    return Battle(unplaced, unplaced, blue_keys=keys[0], red_keys=keys[1])


@pytest.mark.parametrize("side", [BLUE, RED])
def test_ft_set_1_a_briefing_is_shown_to_its_side_alone(side):
    battles = [briefed(side, text) for text in ("Run north.", "Stand and fight.")]
    assert known_to(battles[0], 1 - side) == known_to(battles[1], 1 - side)
    own = [e for e in battles[0].journal.seen_by(side_only(side)) if e["kind"] == "briefing"]
    assert [event["text"] for event in own] == ["Run north."]


@pytest.mark.parametrize(("theirs", "spot"), [("B1", "20,3"), ("R1", "20,197")])
def test_ft_set_2_deployment_is_sealed_until_both_have_deployed(theirs, spot):
    side = "RB".index(theirs[0])
    orders = "pass", f"{theirs} at {spot} course 2 velocity 1"
    battles = [briefed(side, "").order(text, side=1 - side) for text in orders]
    assert known_to(battles[0], side, orders[1]) == known_to(battles[1], side, orders[1])
    shown = battles[1].order("pass", side=side).game.view(side).enemies()[0]
    assert (shown.x, shown.course, shown.velocity) == (20, 2, 1)
