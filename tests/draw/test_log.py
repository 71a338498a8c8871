"""A Full Thrust log as a whole: its opening, its steps, its secrets and bad records."""

import pytest
from support.log_cases.events import (
    ATTACK,
    COLLISION,
    FLY,
    HOME,
    LAUNCH,
    event,
    move,
    shot,
)

from firecon.core.journal import REFEREE, side_only
from firecon.draw.log import audience_of, battle_log, battle_steps
from firecon.draw.report import report_page
from firecon.files.errors import InputError


def test_the_log_opens_with_the_fleets(duel):
    assert [(line.depth, line.side, line.text) for line in battle_log(duel(), REFEREE)] == [
        (0, None, "Duel"),
        (1, None, "Table 72 by 48 mu, 6 turns"),
        (1, 0, "Blue: 1 ship, 150 points"),
        (2, 0, "B1 Ajax: Test Cruiser, 150 points"),
        (3, 0, "Hull 3/3/3/3, thrust 4; at (30, 10), course 12, velocity 6"),
        (1, 1, "Red: 1 ship, 150 points"),
        (2, 1, "R1 Brand: Test Cruiser, 150 points"),
        (3, 1, "Hull 3/3/3/3, armour 3, thrust 4; at (30, 22), course 6, velocity 6"),
        (0, None, "Turn 1"),
    ]


def test_a_sides_points_include_its_fighters(duel):
    texts = [line.text for line in battle_log(duel(carriers=True), REFEREE)]
    assert texts[2] == "Blue: 1 ship, 186 points"
    assert texts[5] == "Carries 36 points of small craft: B1a and B1b Standard fighters"


def test_a_weapon_spent_in_an_earlier_battle_is_not_called_lost(duel):
    record = duel()
    status = ["working", "working", "spent", *["working"] * 5]
    damage = {"hull_lost": 0, "armour_left": [], "status": status, "thrust": 4}
    record.events[0][1]["ships"][0]["damage"] = damage
    texts = [line.text for line in battle_log(record, REFEREE)]
    assert [text for text in texts if "already" in text] == ["Has already spent AMT #3"]


def test_each_phase_and_each_ships_fire_is_a_step(duel):
    reply = {**ATTACK, "ship": 1, "target": 0}
    record = duel(LAUNCH, move("-"), move("-", ship=1), HOME, ATTACK, shot(), ATTACK, reply)
    assert [(step.turn, step.title) for step in battle_steps(record, REFEREE)] == [
        (None, "Set-up"),
        (1, "Launch"),
        (1, "Movement"),
        (1, "Homing and point defence"),
        (1, "B1 Ajax fires"),
        (1, "R1 Brand fires"),
    ]


def test_a_ships_launches_share_a_line(duel):
    launches = [event("take_off", group=g, ship=g // 2, x=0, y=0) for g in range(3)]
    assert [line.text for line in battle_log(duel(*launches, carriers=True), REFEREE)[-2:]] == [
        "B1 Ajax launches B1a and B1b Standard fighters",
        "R1 Brand launches R1a Standard fighters",
    ]


def test_a_screen_moves_with_its_ship_and_a_secondary_move_is_a_step(duel):
    screen = {**FLY, "ward_ship": 0}
    steps = battle_steps(
        duel(screen, move("-"), screen, {**FLY, "endurance": 5}, carriers=True), REFEREE
    )
    assert [(step.title, step.lines[-1].text) for step in steps[1:]] == [
        ("Fighters move", "B1a screens B1 Ajax, at (3, 4)"),
        ("Movement", "B1a stays with B1 Ajax, at (3, 4)"),
        ("Secondary moves", "B1a flies to (3, 4); endurance 5"),
    ]


def test_a_side_is_told_only_what_it_saw(duel):
    record = duel(LAUNCH)
    record.events[-1] = (side_only(0), record.events[-1][1])
    assert "launches" in battle_log(record, side_only(0))[-1].text
    assert battle_log(record, side_only(1)) == battle_log(duel(), REFEREE)


def test_a_side_is_found_however_its_name_is_typed():
    assert audience_of(" kravak ", ["UNSC", "Kra'Vak"]) == side_only(1)


def test_an_unfinished_battle_says_so(duel):
    assert battle_log(duel(over=False), REFEREE)[-1].text == "The battle is not over."


def test_a_name_cannot_steer_the_terminal(duel):
    assert battle_log(duel(name="a\x1b[2Jb"), REFEREE)[0].text == "a?[2Jb"


@pytest.mark.parametrize("make", [battle_log, report_page])
@pytest.mark.parametrize(
    "wrong",
    [
        {**ATTACK, "target": 2},
        {**ATTACK, "ship": -1},
        {**ATTACK, "distance": float("inf")},
        {**LAUNCH, "system": 8},
        {**LAUNCH, "system": -1},
        {**LAUNCH, "x": float("nan")},
        {**move("-"), "track": [[0, 0]]},
        HOME,
        shot(),
        FLY,
        COLLISION,
        event("goal", goal=0, progress=1, met=True),
        event("drift", places=[[1, 1]]),
        event("briefing", side=-1, text="?"),
        event("marker_gone", marker=1, cause="wasted"),
        event("initiative", dice=[[1, 2]], winner=2),
    ],
)
def test_an_event_that_makes_no_sense_is_an_input_error(duel, make, wrong):
    with pytest.raises(InputError, match=rf"^duel.json: events: number 3 \({wrong['kind']}\)"):
        make(duel(wrong), REFEREE, source="duel.json")


@pytest.mark.parametrize("kept", [slice(0), slice(1, None)])
def test_a_record_with_no_start_is_an_input_error(duel, kept):
    record = duel()
    record.events = record.events[kept]
    with pytest.raises(InputError, match="events"):
        battle_log(record, REFEREE)
