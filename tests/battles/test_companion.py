"""Full Thrust's companion, a step at a time."""

import pytest
from support.companion_play import log

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.core.refusal import Refusal
from firecon.files.errors import InputError
from firecon.files.scenarios import find_scenario, scenario_from

ANN, AL, BOB = range(3)
CRUISER = {
    "name": "Cruiser",
    "mass": 60,
    "hull": 16,
    "thrust": 4,
    "systems": [
        {"kind": "beam", "class": 2, "arcs": ["FP", "F", "FS"]},
        {"kind": "beam", "class": 3, "arcs": ["F"]},
        {"kind": "fire_control"},
    ],
}


def table(own_dice=False, captain=False, **keys):
    """Ann and Al have a cruiser each, B1 and B2, against Bob's R1 and R2."""

    sides = [{"name": name, "units": [{"design": "c", "count": 2}]} for name in ("Blue", "Red")]
    setup = scenario_from({"designs": {"c": CRUISER}, "sides": sides, **keys}, "cruisers")
    seats = [
        Seat(side=0, name="Ann", units=["B1"]),
        Seat(side=0, name="Al", units=["B2"]),
        Seat(side=1, name="Bob", units=["R1", "R2"], captain=captain),
    ]
    companion = Companion.start(setup, seats, key="00")
    for tag in ("B1", "B2", "R1", "R2"):
        act(companion, ANN, "set_ship", ship=tag, course=12, velocity=8)
    act(companion, ANN, "next")
    act(companion, ANN, "own_dice", on=own_dice)
    return companion


def act(companion, seat, do, **keys):
    companion.act(seat, {"do": do, **keys})


def play(companion, seat=ANN):
    return companion.view(seat)["play"]


def ship(companion, tag, seat=ANN):
    return next(each for each in play(companion, seat)["ships"] if each["tag"] == tag)


def finish(companion):
    for seat in play(companion)["awaited"]:
        act(companion, seat, "done")


def firing(own_dice=False):
    companion = table()
    finish(companion)
    finish(companion)
    act(companion, ANN, "own_dice", on=own_dice)
    return companion


def undo_last(companion, seat):
    act(companion, seat, "undo", step=companion.view(seat)["steps"][-1]["id"])


def go_on_to(companion, phase):
    while play(companion)["phase"] != phase:
        act(companion, play(companion)["awaited"][0], "done")


@pytest.mark.parametrize("captain", [False, True])
def test_only_a_captain_spends_one_shot_weapons_unasked(captain):
    designs = {"Blue": "FSE/Jerez", "Red": "Kra'Vak/Ko'Vol"}
    sides = [{"name": name, "units": [{"design": design}]} for name, design in designs.items()]
    seats = [
        Seat(side=0, name="Ann", units=["B1"]),
        Seat(side=1, name="Bob", units=["R1"], captain=captain),
    ]
    companion = Companion.start(scenario_from({"sides": sides}, "aliens"), seats, key="00")
    go_on_to(companion, "launch")
    act(companion, ANN, "launch", ship="B1", system=5, range=10)
    go_on_to(companion, "attacks")
    act(companion, ANN, "seek", marker="M1", target="R1", range=1)
    go_on_to(companion, "fire")
    in_defence = ship(companion, "R1")["status"].count("spent")
    act(companion, 0 if captain else 1, "fire", ship="R1", target="B1", range=3, arc="F")
    in_all = ship(companion, "R1")["status"].count("spent")
    assert 0 < in_defence < in_all if captain else in_all == 0


def test_a_scenarios_table_is_described_and_a_briefing_stays_with_its_side():
    seats = [Seat(side=side, name=f"{side}", units=[]) for side in (0, 1)]
    companion = Companion.start(find_scenario("border-clash"), seats)
    own = play(companion, 0)
    assert {"Dust cloud: 54, 50, radius 8", "N4 Tiger: 30, 2, on turn 3"} <= set(own["layout"])
    assert "Tiger joins you" in own["briefing"]
    for other in (1, None):
        assert "Tiger joins you" not in str(companion.view(other))


def test_the_players_say_who_is_in_a_goals_area():
    """The two areas overlap, and the second covers the corner where the companion keeps ships."""
    goals = [
        {"what": "reached", "at": [x, 0], "radius": 10, "count": 2, "points": points}
        for x, points in ((15, 100), (0, 7))
    ]
    sides = [{"name": name, "units": [{"design": "c", "count": 2}]} for name in ("Blue", "Red")]
    companion = table(sides=[sides[0] | {"goals": goals}, sides[1]])
    for inside, score in (([["B1", "B2"], ["B1"]], 100), ([["B1", "B2"]], 107)):
        go_on_to(companion, "areas")
        for asked, tags in zip(play(companion)["choices"]["measure"], inside, strict=True):
            key = asked["key"]
            act(companion, ANN, "measure", key=key, near=[{"unit": "B2", "range": 0}])
            act(companion, ANN, "measure", key=key, near=[], replaces=["b2"])
            for seat, tag in zip((ANN, BOB), tags, strict=False):  # neither sees the other's tap
                near = [{"unit": tag, "range": 0}]
                act(companion, seat, "measure", key=key, near=near, replaces=[tag])
        go_on_to(companion, "orders")
        assert play(companion)["score"] == [score, 0]


def test_orders_are_shown_to_team_mates_and_then_to_all():
    companion = table()
    act(companion, ANN, "order", ship="b1", text=" p2 +1 ")
    assert ship(companion, "B1", AL)["order"]["text"] == "P2+1"
    assert ship(companion, "B1", BOB)["order"] is ship(companion, "B1", None)["order"] is None
    with pytest.raises(Refusal, match="other side"):
        companion.answer(BOB, {"ask": "order", "ship": "B1", "text": "-"})
    with pytest.raises(Refusal, match="Ann is still writing"):
        act(companion, BOB, "next")
    finish(companion)
    assert play(companion)["phase"] == "move"  # these fleets have nothing to launch
    seen = ship(companion, "B1", BOB)
    assert (seen["course"], seen["velocity"]) == (10, 9)
    assert seen["order"]["steps"] == [
        "Turn 1 point to port, to course 11",
        "Move 4.5 mu",
        "Turn 1 point to port, to course 10",
        "Move 4.5 mu",
    ]
    assert "B1 Cruiser P2+1: course 10, velocity 9" in log(companion)


@pytest.mark.parametrize(
    ("movement", "text", "steps"),
    [
        ("cinematic", "-", ["Move 8 mu"]),
        ("cinematic", "S1", ["Move 4 mu", "Turn 1 point to starboard, to course 1", "Move 4 mu"]),
        ("cinematic", "-2 roll", ["Move 6 mu", "Roll it over"]),
        (
            "vector",
            "TS3 MD3",
            [
                "Drift 8 mu along course 12",
                "Rotate 3 points to starboard, to face 3",
                "Move 3 mu straight ahead",
                "Point its course marker to 0.7",  # 20.6 degrees
            ],
        ),
    ],
)
def test_an_order_says_how_to_move_the_model(movement, text, steps):
    companion = table(movement=movement)
    assert companion.answer(ANN, {"ask": "order", "ship": "B1", "text": text})["steps"] == steps


def test_a_shot_lists_what_bears_and_its_odds():
    asked = {"ask": "shot", "ship": "B1", "target": "R1", "range": 13, "arc": "FS"}
    answer = firing().answer(ANN, asked)
    assert [(w["chosen"], w["dice"]) for w in answer["weapons"]] == [(True, 1), (False, 0)]
    assert "does not bear" in answer["weapons"][1]["why_not"]
    assert (answer["mean"], answer["any_damage"]) == pytest.approx((0.8, 0.5))


def test_each_target_takes_a_fire_control_and_each_weapon_fires_once():
    companion = firing()
    aim = {"ship": "B1", "range": 20, "arc": "F"}
    act(companion, ANN, "fire", target="R1", weapons=[{"system": 0}], **aim)
    with pytest.raises(Refusal, match="need 2 fire control"):
        act(companion, ANN, "fire", target="R2", weapons=[{"system": 1}], **aim)
    with pytest.raises(Refusal, match="only once"):
        act(companion, ANN, "fire", target="R1", weapons=[{"system": 0}], **aim)
    act(companion, AL, "fire", target="R1", **aim)
    assert ship(companion, "B1")["fired"] == [0, 1]


def test_own_dice_are_asked_for_a_handful_at_a_time():
    companion = firing(own_dice=True)
    act(companion, ANN, "fire", ship="B1", target="R1", range=13, arc="F")
    asked = []
    for faces in ([6, 1, 6], [4], [1], [6, 1, 1, 1]):
        assert ship(companion, "R1")["hull_lost"] == 0
        wanted = companion.view(BOB)["dice"]
        asked.append((wanted["count"], wanted["side"], wanted["purpose"]))
        for wrong in ({"faces": [*faces, 1]}, {"faces": [7] * len(faces)}):
            with pytest.raises(Refusal, match="enter"):
                act(companion, BOB, "dice", **wrong)
        companion = Companion.load(companion.save())
        act(companion, BOB, "dice", faces=faces, given=wanted["given"])
    assert asked == [
        (3, 0, "B1's weapons at R1"),
        (1, 0, "Re-roll: B1's Beam 2 #1 at R1"),
        (1, 0, "Re-roll: B1's Beam 3 #2 at R1"),
        (4, 1, "R1 Cruiser: threshold check, failing on 6+"),
    ]
    assert (ship(companion, "R1")["hull_lost"], ship(companion, "R1")["status"][0]) == (5, "lost")


def test_the_app_rolls_the_rest_around_the_dice_entered():
    companion = firing(own_dice=True)
    act(companion, ANN, "fire", ship="B1", target="R1", range=13, arc="F")
    act(companion, ANN, "dice", faces=[6, 2, 3])
    act(companion, BOB, "roll")
    first, second = [event["dice"] for event in companion.events(None) if event["kind"] == "shot"]
    assert (first[0], second) == ([6], [[2, 3]])
    assert first[1] == companion.saved.steps[-1].rolled[:1]


def test_an_undone_roll_stays_in_the_log():
    companion = firing()
    before = play(companion)
    act(companion, ANN, "fire", ship="B1", target="R1", range=6, arc="F")
    faces = " ".join(map(str, companion.saved.steps[-1].rolled))
    undo_last(companion, AL)
    assert play(companion) == before
    told = f"Al undoes: Ann fires B1 at R1. The app had rolled {faces}."
    act(companion, ANN, "undo", step=0)
    assert told in log(companion, BOB)


def test_an_undo_leaves_the_other_sides_orders_standing_and_unseen():
    companion = table()
    act(companion, ANN, "set_ship", ship="R1", hull_lost=3, system=0, status="lost")
    told = "Ann changes R1 Cruiser: hull boxes lost from 0 to 3; "
    assert log(companion, BOB)[-1] == f"{told}Beam 2 (system 1) from working to lost."
    act(companion, BOB, "order", ship="R1", text="S1")
    undo_last(companion, ANN)
    assert ship(companion, "R1")["hull_lost"] == 0
    assert ship(companion, "R1", BOB)["order"]["text"] == "S1"
    undo_last(companion, BOB)
    assert ship(companion, "R1", BOB)["order"] is None
    assert "R1's order" in log(companion, BOB)[-1]
    assert "R1's order" not in str((log(companion), companion.view(ANN)))


def test_a_captain_turns_toward_the_enemy_that_a_player_measures():
    companion = table(captain=True)
    assert play(companion)["awaited"] == [ANN, AL]
    for tag, bearing in (("R1", 3), ("R2", 9)):
        act(companion, ANN, "sighting", ship=tag, enemy="B1", range=40, bearing=bearing)
        assert ship(companion, tag)["order"] is None
    finish(companion)
    assert (ship(companion, "R1")["course"], ship(companion, "R2")["course"]) == (2, 10)
    finish(companion)
    act(companion, AL, "fire", ship="R1", target="B1", range=10, arc="F")
    assert ship(companion, "R1")["fired"] == [0, 1]


@pytest.mark.parametrize(
    "action",
    [{}, {"do": []}, {"do": "fire"}, {"do": "undo", "step": "x"}, {"do": "end", "now": 1}],
)
def test_data_of_the_wrong_shape_is_an_input_error(action):
    with pytest.raises(InputError):
        table().act(ANN, action)
