import json
import re
from collections import Counter
from functools import cache
from typing import get_args, get_type_hints

import pytest
from support.scenarios import open_table

import firecon
from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE, side_only
from firecon.draw.log import battle_log, battle_steps
from firecon.draw.report import report_page
from firecon.draw.story import Throw
from firecon.files.errors import InputError
from firecon.files.scenarios import find_scenario
from firecon.galactica.events import GalacticaEvent
from firecon.galactica.quick.events import QuickEvent

HELD = {"side": 0, "text": "the gate held", "progress": 1, "needed": 2, "timed": True}
HELD |= {"points": 0, "met": False}


def event(kind, **fields):
    return {"kind": kind, **fields}


def move(unit, hex, manoeuvre="ahead", facing=2):
    return event("move", unit=unit, manoeuvre=manoeuvre, hex=hex, facing=facing)


def fire(unit, target, rolls, **fields):
    plain = {"range": 2, "fighters": 0, "modifiers": {}, "halved": False, "shield": None}
    shots = [{"gun": gun, "die": die, "damage": damage} for gun, die, damage in rolls]
    damage = sum(shot["damage"] for shot in shots)
    return event(
        "fire", unit=unit, target=target, rolls=shots, **{**plain, "damage": damage, **fields}
    )


def hit(box, *dice, **fields):
    plain = {"bay": None, "gun": None, "flight": None, "chained": False}
    return {"dice": list(dice), "box": box, **plain, **fields}


def volley(damage, *hits, **fields):
    after = {"boxes": {}, "shields": [0] + [9] * 5, "armour": 0, "bays": [], "guns_lost": []}
    plain = {"source": "fire", "shield": None, "bay": None, "condition": after}
    layers = {"reinforcement": 0, "shield_boxes": 0, "armour": 0}
    return event("volley", unit=0, damage=damage, hits=list(hits), **{**plain, **layers, **fields})


def share(die, squad, damage):
    return {"die": die, "needs": 2, "squad": squad, "damage": damage, "killed": damage == 3}


def kinds(union):
    return {get_args(get_type_hints(shape)["kind"])[0] for shape in get_args(union)}


@cache
def fought(scenario, seed=1):
    return firecon.fight(open_table(scenario), seed=seed)


PHASE = event("shift", unit=3, phased=True)
REVEAL = event("reveal", unit=3, hex=912, facing=4, speed=21, fighters=2, damage_points=6)
SIGHTING = event("sighting", units=[{"unit": 3, "hex": 909, "facing": 1, "fighters": 2}])
CHAIN = volley(
    1,
    hit("bay_fighter", 1, 4, bay=0, flight=1),
    hit("bay_fighter", 7, bay=0, flight=1, chained=True),
    hit("bay_shuttle", 7, bay=0, chained=True),
    source="dive",
    bay=0,
)
LOST_ABOARD = event("lost_aboard", unit=1, lost=1, squads=2)

TOLD = [
    (event("captive_hidden", hex=905), ["In secret: the captive is held at 0905"]),
    (
        event("search", unit=2, hex=905, found=False),
        ["Cy1 Raider searches 0905, and finds nobody"],
    ),
    (event("arrival", unit=2), ["Cy1 Raider arrives at 1010, facing C, speed 6"]),
    (event("arrival", unit=1), ["Co2 Viper arrives in bay 1 of Co1"]),
    (
        event("waved_off", unit=1, carrier=0, reason="its bays are closed"),
        ["Co2 Viper cannot land on Co1 Atlantia (Battlestar): its bays are closed"],
    ),
    (event("ammunition", unit=2, attacks=1), ["Cy1 has ammunition for 1 more attack"]),
    (
        event("ammunition", unit=2, attacks=0),
        ["Cy1 is out of ammunition, and must land to rearm"],
    ),
    (LOST_ABOARD, ["In secret: Co2 loses 1 Death Squad; 2 left"]),
    (event("squads", unit=2, squads=2), ["Cy1 Raider hides 2 Death Squads"]),
    (
        event("placed", unit=3, hex=509, facing=1, speed=16, fighters=2),
        ["Cy2 Dark Raider lies in ambush, phased: 2 fighters at 0509, facing B, speed 16"],
    ),
    (
        event("energy", unit=0, output=9.0, battery=1.5, uses={"shields": 4.0}, adrift=False),
        ["Co1 Atlantia (Battlestar), energy 9 + 1.5 battery: shields 4"],
    ),
    (event("speed", unit=2, speed=23, turbo=True), ["Speeds: Cy1 at 23 (turbo)"]),
    (event("switch", unit=3, on=True), ["Cy2 Dark Raider switches its QSE ON"]),
    (PHASE, ["Cy2 Dark Raider is phased, and off the enemy's map"]),
    (
        {**REVEAL, "trail": [1011, 912]},
        [
            "Cy2 Dark Raider APPEARS at 0912, facing E, speed 21: 2 fighters with 6 points",
            "Its plot: 1011 0912",
        ],
    ),
    (SIGHTING, ["SIGHTING in phased space: Cy2 Dark Raider x2 at 0909, facing B"]),
    (
        event("launch", unit=1, carrier=0, bay=0, hex=1010, facing=0, speed=18),
        ["Co1 Atlantia (Battlestar) launches Co2 Viper from bay 1: facing A, speed 18"],
    ),
    (
        event("land", unit=1, carrier=0, bay=0),
        ["Co2 Viper lands in bay 1 of Co1 Atlantia (Battlestar)"],
    ),
    (event("refit", unit=1, damage_points=24), ["Co2 Viper is refitted: 24 points"]),
    (
        event("regroup", unit=2, to=3, fighters=1, card=None),
        ["Cy1 Raider gives 1 fighter to Cy2 Dark Raider"],
    ),
    (
        fire(0, 2, [(1, 2, 6), (2, 5, 3)], halved=True, damage=5),
        [
            "Co1 Atlantia (Battlestar) fires at Cy1 Raider, range 2",
            "Ph-1 #2-3 [2 5]: 6+3 = 9 damage",
            "9 halved against fighters: 5",
        ],
    ),
    (
        fire(2, 0, [(0, 3, 5)], fighters=8, modifiers={"range": 1, "Cylon": 1}, shield=3),
        [
            "Cy1 Raider fires at Co1 Atlantia (Battlestar) on shield 4, range 2",
            "8 fighters, +1 range +1 Cylon [3] (counts as 5): 5 damage",
        ],
    ),
    (
        event("flight_hit", unit=2, damage=4, killed=1, fighters=7, damage_points=20),
        ["Cy1 Raider takes 4, loses 1: 7 fighters with 20 points left"],
    ),
    (
        event("hits_shared", unit=2, sides=6, rolls=[share(3, False, 3), share(1, True, 1)])
        | {"squads": 3},
        [
            "In secret, on a d6 (a Squad on 2 or less): [3] Raider killed, [1] Squad takes 1; "
            "3 Death Squads left"
        ],
    ),
    (
        volley(15, hit("f_hull", 3, 3), hit("gun", 1, 3, gun=1), hit("f_hull", 2, 4))
        | {"shield": 0, "reinforcement": 1, "shield_boxes": 9, "armour": 2},
        [
            "Co1 Atlantia (Battlestar) takes 15 on shield 1: 1 reinforcement, 9 shield (0 left), "
            "2 armour (0 left), 3 internal",
            "Hits: forward hull x2 [3 3] [2 4], Ph-1 #2 [1 3]",
        ],
    ),
    (
        CHAIN,
        [
            "Co1 Atlantia (Battlestar) takes 1 in bay 1",
            "Hits, with re-rolls: fighter of Co2 [1 4]",
            "CHAIN REACTION: 2 fighters lost aboard Co1 Atlantia (Battlestar)",
            "Boxes drawn: fighter of Co2 (7), shuttle (7)",
        ],
    ),
    (
        event("dive", unit=2, target=0, bay=0, die=4, damage=8, fighters=7, damage_points=21),
        [
            "DEATH SQUAD from Cy1 Raider dives at bay 1 of Co1 Atlantia (Battlestar) [4]: "
            "strikes for 8",
            "Cy1 loses it: 7 fighters with 21 points left",
        ],
    ),
    (
        event("shield_repair", unit=0, shields=[9, 11, 9, 9, 9, 9]),
        ["Co1 Atlantia (Battlestar) repairs shield 2 to 11"],
    ),
    (
        event("fate", unit=0, fate="safe", edge="east"),
        ["Co1 Atlantia (Battlestar) leaves by the east edge: safe"],
    ),
    (event("briefing", side=0, text="Hold on."), ["Briefing for Colonial", "Hold on."]),
    (event("goal", goal=HELD), ["Colonial goal, the gate held: 1 of 2 turns"]),
    (
        event("end", turn=1, winner=1, reason="the higher score", score=[0, 4])
        | {"awards": [{"unit": 1, "reason": "fighters lost", "points": 4}]},
        [
            "The higher score",
            "Colonial scored 0",
            "Cylon scored 4",
            "4 for Co2 Viper: fighters lost",
        ],
    ),
]


@pytest.mark.parametrize(("told", "lines"), TOLD, ids=[told["kind"] for told, _ in TOLD])
def test_an_event_is_told(raid, told, lines):
    step = battle_steps(raid(told), REFEREE)[-1]
    assert [line.text for line in step.lines[1:]] == lines
    assert "GAL-TEST" in [line.rule for line in step.lines]


def test_every_kind_of_event_is_told():
    elsewhere = {"start", "turn", "impulse", "move"}
    assert {told["kind"] for told, _ in TOLD} | elsewhere == kinds(GalacticaEvent)


def test_an_impulse_has_one_line_for_its_moves_and_an_idle_one_has_none(raid):
    moves = [move(0, 1110), move(3, 1409, "left", 0), move(2, 1110)]
    record = raid(event("impulse", impulse=2), *moves, event("impulse", impulse=3))
    assert [line.text for line in battle_log(record, REFEREE)[-3:]] == [
        "Turn 1",
        "Energy and speeds",
        "Impulse 2: Co1/Cy1 1110, Cy2 1409 left to A",
    ]


def test_a_scene_holds_only_what_changed(raid):
    assert battle_steps(raid(move(0, 1110)), REFEREE)[-1].scene == {
        "impulse": 1,
        "units": {0: {"hex": 1110}},
    }


def test_house_values_are_named(raid):
    assert "Fighter Flight table and sheets: Club values" in firecon.log(raid())
    assert "speed 6 (Ann's values)" in firecon.log(raid())
    assert "ship sheets: Club values and Ann&#39;s values." in report_page(raid(), REFEREE)


def test_a_sighting_lasts_for_one_impulse(raid):
    record = raid(PHASE, event("impulse", impulse=2), SIGHTING, event("turn", turn=2))
    places = [step.scene["units"][3]["place"] for step in battle_steps(record, side_only(0))[2:]]
    assert places == ["unseen", "on map", "unseen"]


def test_a_squad_that_died_aboard_leaves_its_owners_card(raid):
    told = [event("squads", unit=1, squads=3), CHAIN, LOST_ABOARD]
    scene = battle_steps(raid(*told), REFEREE)[-1].scene
    assert scene["units"][1] == {"fighters": 6, "left": 18, "squads": 2}


def test_both_sides_are_told_what_a_surprised_ship_cannot_do():
    told = "top speed by turn 6, then 12; no launches before turn 2"
    assert any(told in line.text for line in battle_log(fought("death-squad-run"), side_only(1)))


def dice_in(value):
    if isinstance(value, list):
        return [die for item in value for die in dice_in(item)]
    if not isinstance(value, dict) or value.get("chained"):
        return []
    own = [value["die"]] if value.get("die") else value.get("dice", [])
    return own + dice_in([value.get("rolls"), value.get("hits")])


@pytest.mark.parametrize("scenario", ["death-squad-run", "fighter-duel", "quick-battle"])
@pytest.mark.parametrize("audience", [REFEREE, side_only(0)])
def test_every_die_appears(scenario, audience):
    record = fought(scenario)
    parts = [part for line in battle_log(record, audience) for part in line.parts]
    shown = [face for part in parts if isinstance(part, Throw) for face in part.faces]
    assert shown
    assert Counter(shown) == Counter(dice_in(record.seen_by(audience)))


def test_the_quick_game_tells_every_kind_of_event():
    record = fought("quick-battle").model_copy()
    start = record.events[0][1]
    units = [
        start["units"][0] | {"tag": t, "name": "X", "side": s, "design": "X"}
        for s, t in enumerate("AB")
    ]
    told = [
        start | {"units": units},
        event("briefing", side=0, text="Hold on."),
        event("turn", turn=1),
        event("phase", side=0, phase="move"),
        event("phase", side=1, phase="move"),
        event("move", unit=1, start=206, hex=305, distance=1),
        event("switch", unit=1, on=False),
        event("phase", side=1, phase="attack"),
        event("attack", unit=1, target=0, range=1, die=4, bonus=1, needs=5, hits=1, left=9),
        event("ram", unit=1, target=0, die=2, needs=3, hits=0, left=9),
        event("destroyed", unit=1, by=1, points=2),
        event("goal", goal=HELD),
        event("end", turn=1, winner=None, reason="equal scores", score=[2, 2]),
    ]
    record.events = [(3, {"rule": "GAL-TEST", **each}) for each in told]
    assert {each["kind"] for each in told} == kinds(QuickEvent)
    assert [line.text for step in battle_steps(record, REFEREE)[1:-1] for line in step.lines] == [
        "Turn 1",
        "Cylon movement",
        "B 0206 to 0305",
        "B X switches its QSE OFF, and is in normal space",
        "Cylon attacks",
        "B X attacks A X at range 1, needs 5+ [4] +1: 1 hit, 9 left",
        "B X RAMS A X, needs 3+ [2]: miss",
        "B X is destroyed: 2 points",
        "Colonial goal, the gate held: 1 of 2 turns",
    ]


def ending(reason, winner=1, **goal):
    goals = [HELD | {"side": 1, "timed": False} | goal] if goal else []
    told = {"winner": winner, "reason": reason, "goals": goals, "awards": []}
    return event("end", turn=1, score=[157, 146], **told)


KILLED = {"text": "24 fighters killed", "needed": 24}


@pytest.mark.parametrize(
    ("end", "reason"),
    [
        (ending("the enemy has nothing left on the map"), "Colonial has nothing left on the map"),
        (ending("the enemy met none of its goals", 0), "Cylon met none of its goals"),
        (
            ending("24 fighters killed", **KILLED, progress=29, met=True),
            "24 fighters killed (29 in all)",
        ),
    ],
)
def test_an_ending_names_the_loser_and_gives_the_true_count(raid, end, reason):
    step = battle_steps(raid(end), REFEREE)[-1]
    assert [line.text for line in step.lines[1:3]] == [reason, "The score did not decide who won."]
    assert step.scene["result"] == {"reason": reason, "on_points": False}


def mission(*orders):
    """The record of the tests' rescue, as far as these orders and then passes take it."""
    battle = Battle(find_scenario(open_table("rescue-mission")), seed=1)
    for side, text in [(1, "Cy2 squads 3; hide at 0904"), *orders]:
        battle.submit(battle.progress.seats[side], text)
    while battle.game.view(0).turn < 2:
        battle.submit(battle.progress.seats[battle.game.next_side()], "pace run")
    return battle.record()


def test_a_mission_is_told_and_only_the_captor_hears_where_the_captive_is():
    record = mission((0, "Co3 go to 0904; pace run"))
    colonial, cylon = ([line.text for line in battle_log(record, side_only(n))] for n in (0, 1))
    assert "In secret: Starbuck is held at 0904" in set(cylon) - set(colonial)
    assert {
        "Cy2 First wave: Raider, 8 fighters, due on turn 2 at 1410, facing F, speed 15",
        "Places to search for Starbuck: 0904, 1413",
        "Co3 Apollo (Scarlet Viper) searches 0904, and FINDS Starbuck",
        "Cy2 First wave (Raider) arrives at 1410, facing F, speed 15",
    } <= set(colonial)
    scenes = [battle_steps(record, side_only(n))[0].scene for n in (0, 1)]
    assert [scene.get("captive_at") for scene in scenes] == [None, 904]
    assert [any(scene["setup"]["briefings"]) for scene in scenes] == [True, False]
    setup = scenes[0]["setup"]
    assert [(aim["side"], aim["points"]) for aim in setup["aims"]] == [
        (0, 0),
        (1, 0),
        (0, 20),
        (1, 10),
    ]
    assert setup["defender"] == 1


def test_a_refit_fills_a_flights_ammunition(raid):
    told = [event("ammunition", unit=2, attacks=0), event("impulse", impulse=2)]
    record = raid(*told, event("refit", unit=2, damage_points=24))
    record.events[0][1]["ammunition"] = 3
    steps = battle_steps(record, REFEREE)
    assert [steps[n].scene["units"][2]["ammunition"] for n in (0, -2, -1)] == [3, 0, 3]
    assert "ammunition" not in steps[0].scene["units"][0]


@pytest.mark.parametrize("make", [firecon.log, firecon.report])
def test_a_side_gets_none_of_the_other_sides_secrets(raid, make):
    def record(squads, hex, seed):
        secrets = [(1, event("squads", unit=2, squads=squads)), PHASE, (1, move(3, hex))]
        later = [event("impulse", impulse=hex % 100), (1, move(3, hex + 1))]
        return raid(*secrets, *later).model_copy(update={"seed": seed})

    one, other = record(1, 1311, 1), record(2, 1510, 2)
    assert make(one, side="Colonial") == make(other, side="colonial")
    assert make(one, side="Cylon") != make(other, side="Cylon")
    assert make(one) != make(other)


def test_the_commands_take_a_side(run, tmp_path):
    record, page = tmp_path / "run.json", tmp_path / "run.html"
    scenario = open_table("death-squad-run")
    fight = run("battle", scenario, "--seed", "1", "--record", record, "--side", "Cylon")
    assert " hides " in fight.out
    assert "life support" not in fight.out
    replay = run("replay", record, "--side", "Colonial", "--report", page)
    assert " hides " not in replay.out
    assert "life support" in replay.out
    views = json.loads(re.search(r'application/json">(.*?)</script>', page.read_text())[1])
    assert [view["name"] for view in views] == ["As Colonial saw it"]


def test_an_unknown_side_is_refused_before_the_battle(run, tmp_path):
    result = run(
        "battle", open_table("patrol"), "--side", "Cylons", "--record", tmp_path / "none.json"
    )
    assert 'did you mean "Cylon"?' in result.err
    assert not (tmp_path / "none.json").exists()


@pytest.mark.parametrize(
    "wrong",
    [
        move(4, 101),
        move(-1, 101),
        move(0, 101, "left", 6),
        fire(0, 9, []),
        fire(0, 2, [(-1, 1, 1)]),
    ],
)
def test_an_event_that_makes_no_sense_is_an_input_error(raid, wrong):
    with pytest.raises(InputError, match=rf"events: number 4 \({wrong['kind']}\)"):
        battle_log(raid(wrong), REFEREE)
