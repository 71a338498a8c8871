from typing import get_args, get_type_hints

import pytest

from firecon.core.journal import REFEREE, side_only
from firecon.draw.log import battle_log, battle_steps
from firecon.draw.report import report_page
from firecon.files.errors import InputError
from firecon.thrust.model.events import ThrustEvent


def event(kind, **fields):
    return {"kind": kind, **fields}


def shot(**fields):
    miss = {"needs": 0, "screen": 0, "hits": 0, "damage": 0, "armour": 0, "hull": 0}
    aim = {"ship": 0, "system": 0, "target": 1, "aimed_at": None}
    return event("shot", **{**aim, **miss, "dice": [[1]], "damage_dice": [], **fields})


def move(order, ship=0):
    track = [[0, 0], [4.33, 2.5], [4.33, 7.5]]
    now = {"course": 12, "velocity": 10, "rolled": False}
    return event("move", ship=ship, order=order, track=track, **now)


def changed(cause, systems, status, thrust=4):
    return event("systems", ship=1, cause=cause, systems=systems, status=status, thrust=thrust)


def rolls(*dice):
    return [{"system": system, "die": die, "failed": die >= 4} for system, die in dice]


LAUNCH = event("launch", ship=0, system=2, marker=1, x=30.0, y=24.5) | {
    "threat": "amt",
    "flight": "bursts",
    "strength": 3,
    "homing": 6.0,
    "radius": 3.0,
    "salvoes": [2, 1],
}
ATTACK = event("attack", ship=0, target=1, distance=12.0, arc="F")
HOME = event("home", marker=1, target=1, distance=7.5, tied=1, die=1, x=30.0, y=22.0)
DEFENCE = event(
    "defence", ship=1, system=3, marker=1, group=None, covering=None, levels=1, strength=2
)
END = event("end", turn=6, winner=None, score=[0, 0], awards=[], fighter_points=[], withdrew=[])
FLY = event("fly", group=0, track=[[0, 0], [3, 4]], ward_ship=None, ward_group=None, endurance=6)
LANDING = event(
    "recovery", group=0, ship=0, joining=None, die=3, ready_on=3, fighters=4, endurance=6
)
DOGFIGHT = event("dogfight", group=0, targets=[2], free_round=False, kills=3, endurance=5)
RAM = event("ram", ship=0, target=1, die=6, contest=[], thrust=[4, 2], damage_dice=[], damage=[])
IMPACT = event("impact", marker=1, target=1, die=0, screen=0, missiles=1, aimed_at=None) | {
    "dice": [2, 5],
    "damage": 7,
    "armour": 3,
    "hull": 4,
}
COLLISION = event("collision", ship=0, terrain=0, needs=4, die=3, dodged=False, x=4, y=7) | {
    "damage_die": 0,
    "damage": 0,
}
STRIKES = "Missiles and fighters strike"

# Each event, and its lines when it follows LAUNCH and ATTACK.
DRONES = {"ship": 0, "group": 0, "ready_on": 2, "endurance": 6, "biomass_spent": 6}
TOLD = [
    (
        event("power", ship=1, total=22, move=10, defence=4, screen=1, growth=0),
        ["Movement", "R1 Brand has 22 power: 10 to move, 4 for screen 1, 8 for attack and repair"],
    ),
    (
        event("power_spent", ship=1, power=5, biomass=1, biomass_spent=1),
        ["R1 Brand spends 5 power and 1 biomass"],
    ),
    (event("grown", drones=6, **DRONES), ["B1 Ajax grows B1a, 6 drones, from its biomass"]),
    (
        event("absorbed", drones=4, **DRONES),
        ["Fighters move", "B1 Ajax absorbs B1a, and regains 4 biomass"],
    ),
    (event("leech", ship=1, leeches=2), ["R1 Brand now has 2 leeches on its hull"]),
    (
        event("leeches_feed", ship=1, leeches=1, armour=1, hull=1),
        ["Leeches feed", "R1 Brand is eaten by 1 leech: 1 armour, 1 hull"],
    ),
    (
        event("leech_fought", ship=1, effort=2, needs=5, die=4, leeches=1),
        ["Damage control", "R1 Brand fights a leech, needs 5+ [4]: fails"],
    ),
    (
        event("regrowth", ship=1, system=3, power=1, needs=4, die=4, biomass_spent=1),
        ["Damage control", "R1 Brand, 1 power on PDS #4, needs 4+ [4]: repaired, for 1 biomass"],
    ),
    (event("turn", turn=2), ["Turn 2"]),
    (
        event("initiative", dice=[[3, 3], [2, 5]], winner=1),
        ["Initiative: Blue [3], Red [3]; again, Blue [2], Red [5]; Red won"],
    ),
    (
        event("mines_laid", side=0, ship=0, first=4, places=[[3, 4]], reach=3),
        ["Movement", "B1 Ajax lays mine 4 at (3, 4)"],
    ),
    (
        event("mine_swept", ship=0, mine=4, die=2, result="left"),
        ["Mines", "B1 Ajax sweeps mine 4 [2]: it stays"],
    ),
    (
        event("mine_tied", mine=4, ships=[0, 1], die=2),
        ["Mines", "B1 and R1 reach mine 4 together [2]"],
    ),
    (
        event("parties_sent", ship=0, by="transporter", target=1, marines=1, parties=2),
        ["B1 Ajax beams 1 marine party and 2 damage control parties aboard R1 Brand"],
    ),
    (
        event("embark", ship=0, group=0, marines=2, parties=0, back=False),
        ["B1 Ajax puts 2 marine parties into B1a"],
    ),
    (
        event("assault", group=0, target=1, marine_dice=[2], party_dice=[2], landed=1),
        [
            "Missiles and fighters strike",
            "B1a assaults R1 Brand, marines [2], damage control [2]: 1 party aboard",
        ],
    ),
    (
        event("raid", ship=1, target=0, aimed_at=2, dice=[4, 3], wrecks=False, survives=False),
        ["R1 Brand sends marines to raid AMT #3 [4], then [3]: they fail, and are killed"],
    ),
    (
        event("repel", ship=1, boarders=2, fighting=0, parties=[3], party_dice=[4], left=1)
        | {"marine_dice": [], "boarder_dice": [], "marines_lost": 0, "wreckers_left": 1},
        [
            "Boarding",
            "R1 Brand has 2 boarding parties aboard",
            "3 damage control parties, needing 4+ [4]: a kill",
            "1 boarding party left, 1 wrecking the hull",
        ],
    ),
    (
        event("troop_check", ship=1, needs=5, boarder_dice=[5], marine_dice=[4], party_dice=[]),
        ["R1 Brand, parties are lost on 5+: boarders [5], marines [4]; 1 lost"],
    ),
    (
        event("boarding_action", ships=[0], target=1, factors=[1, 1], rounds=[[[1], [3]]])
        | {"taken": False, "home": 1},
        [
            "Boarding",
            "B1 Ajax boards R1 Brand: 1 factor against 1",
            "[1] against [3]: 1 to 3",
            "The boarders are beaten off, with 1 of 1 factor back",
        ],
    ),
    (event("mines_cleared", mines=[4, 5]), ["Mines 4 and 5 are destroyed"]),
    (
        event("struck", ship=0, system=2, mine=None, target=1, screen=0, dice=[[2, 3]])
        | {"damage": 5, "armour": 0, "hull": 5},
        ["R1 Brand is caught [2 3]: 5 hull"],
    ),
    (
        event("readied", ship=0, system=2, task="sweep"),
        ["Movement", "B1 Ajax sweeps with AMT #3, and makes no attack this turn"],
    ),
    (
        event("charged", ship=0, system=2, die=2, total=5, needs=6),
        ["Movement", "B1 Ajax charges AMT #3 [2]: 5 of 6"],
    ),
    (
        event("backlash", ship=0, system=2, damage=7),
        ["B1 Ajax takes the charge of its AMT #3: 7 hull"],
    ),
    (
        event("disc", ship=0, system=2, fired=True, lanes=[[0, 6, 0, 24, 2]], ahead=[])
        | {"stopped_by": None},
        ["Big guns", "B1 Ajax fires AMT #3, to (0, 24)"],
    ),
    (
        event("detonation", ship=0, systems=[2], x=0, y=0, radius=3),
        ["Suicide charges", "B1 Ajax blows up 1 suicide charge"],
    ),
    (
        event("charge_rolled", ship=0, system=2, needs=5, die=4),
        ["Suicide charges", "B1 Ajax, damaged AMT #3 goes off on 5+ [4]: it holds"],
    ),
    (LAUNCH, ["Launch", "B1 Ajax launches AMT #3: M1 at (30, 24.5)"]),
    (move("P3"), ["Movement", "B1 Ajax P3: course 12, velocity 10, to (4.3, 7.5)"]),
    (move("-"), ["Movement", "B1 Ajax straight on: course 12, velocity 10, to (4.3, 7.5)"]),
    (HOME, ["Homing", "M1 homes on R1 Brand, 7.5 mu off, to (30, 22)"]),
    (
        {**HOME, "tied": 3, "die": 2},
        [
            "Homing",
            "M1 homes on R1 Brand, 7.5 mu off, one of 3 as near [2], to (30, 22)",
        ],
    ),
    ({**DEFENCE, "dice": [6]}, ["Point defence", "R1 Brand, PDS #4 at M1 [6]: 1 off, strength 2"]),
    (
        {**DEFENCE, "dice": [2], "levels": 0, "covering": 0},
        ["Point defence", "R1 Brand, PDS #4 at M1, covering B1 Ajax [2]: miss"],
    ),
    (
        event("mishap", ship=0, target=1, armour=1, hull=0),
        ["B1 Ajax hits its friend R1 Brand: 1 armour"],
    ),
    (
        event("burst", marker=1, x=0, y=0, strength=3, radius=3),
        ["Ordnance bursts", "M1 bursts at strength 3"],
    ),
    (
        event("burst", marker=1, x=0, y=0, strength=0, radius=0),
        ["Ordnance bursts", "M1 is shot down"],
    ),
    (
        event("blast", target=1, distance=1.5, screen=1, dice=[6, 4], damage=4, armour=3, hull=1),
        ["R1 Brand at 1.5 mu, screen 1 [6 4]: 3 armour, 1 hull"],
    ),
    (
        event("boundary", ship=0, target=1, arcs=["F", "FS"], die=4, arc="FS"),
        ["B1 Ajax has R1 Brand between F (odd) and FS (even) [4]: arc FS"],
    ),
    (ATTACK, ["B1 Ajax fires at R1 Brand: 12 mu, arc F"]),
    ({**ATTACK, "distance": 12.001}, ["B1 Ajax fires at R1 Brand: 12.1 mu, arc F"]),
    ({**ATTACK, "distance": 12 + 1e-12}, ["B1 Ajax fires at R1 Brand: 12 mu, arc F"]),
    (shot(needs=3, dice=[[2]]), ["Beam 2 #1, needs 3+ [2]: miss"]),
    (shot(dice=[[6], [4]], hits=3, damage=3, hull=3), ["Beam 2 #1 [6], re-roll [4]: 3 hull"]),
    (shot(dice=[[6]], hits=2, damage=8, hull=8), ["Beam 2 #1 [6]: 2 hits: 8 hull"]),
    (
        shot(aimed_at=6, dice=[[5]], hits=1, damage=1, hull=1),
        ["Beam 2 #1 at Main drive #7 [5]: 1 hull"],
    ),
    (
        shot(system=1, screen=2, dice=[[5, 6], [6], [4]], hits=5, damage=17, armour=9, hull=8)
        | {"damage_dice": [3, 6, 1, 2, 5]},
        [
            "Graser 2 #2, screen 2 [5 6], re-roll [6], re-roll [4]: "
            "5 hits, damage roll [3 6 1 2 5]: 9 armour, 8 hull"
        ],
    ),
    (
        event("damage", ship=1, armour=0, hull=3, armour_left=[3], hull_lost=3),
        ["R1 Brand takes 3 hull; 9 of 12 hull left"],
    ),
    (
        event("damage", ship=1, armour=3, hull=12, armour_left=[0], hull_lost=12),
        ["R1 Brand takes 3 armour, 12 hull; no armour and no hull left"],
    ),
    (
        event("threshold", ship=1, rows=[1, 2], fails_on=4, core_fails_on=5)
        | {"rolls": rolls((3, 1), (4, 6), (7, 2))},
        [
            "Threshold, rows 1 and 2: systems fail on 4+, core on 5+",
            "PDS #4-5 [1 6], Bridge #8 [2]",
        ],
    ),
    (
        event("threshold", ship=1, rows=[1], fails_on=6, core_fails_on=7)
        | {"rolls": rolls((3, 1), (5, 2))},
        ["Threshold, row 1: systems fail on 6", "PDS #4 [1], PDS #6 [2]"],
    ),
    (
        changed("threshold", [0, 2, 6], ["lost", "wrecked", "lost"], thrust=2),
        ["R1 Brand loses Beam 2 #1 and Main drive #7 (thrust now 2); also AMT #3 beyond repair"],
    ),
    (changed("needle", [0], ["wrecked"]), ["R1 Brand loses Beam 2 #1 beyond repair"]),
    (changed("spent", [2], ["spent"]), ["R1 Brand has spent AMT #3"]),
    (changed("repair", [6], ["lost"], thrust=2), ["Damage control", "R1 Brand has thrust 2"]),
    (changed("recovered", [7], ["working"]), ["Damage control", "R1 Brand is back under control"]),
    (event("bridge", ship=1, die=6, until=None), ["R1 Brand, bridge [6]: out of control for good"]),
    (
        event("life_support", ship=1, die=2, until=3),
        ["R1 Brand, life support [2]: air lasts to the end of turn 3"],
    ),
    (
        event("setting", ship=0, what="stealth", system=None, value="off", lasts=True),
        ["B1 Ajax switches its stealth fields off"],
    ),
    (
        event("strip", ship=0, system=0, track=[[0, 0], [0, 24]], width=1),
        ["B1 Ajax fires Beam 2 #1: a strip 24 mu by 1"],
    ),
    (
        event("strip_hit", ship=0, group=None, marker=1, dice=[[4]], hits=1, left=2),
        ["B1 Ajax catches M1 in the strip [4]: 1 hit"],
    ),
    (event("misfire", ship=0, system=0, die=1), ["B1 Ajax, Beam 2 #1 misfires [1]: it is wrecked"]),
    (
        event("emp", ship=1, hits=1, rows=0, needs=6, systems=[0], dice=[6]),
        ["R1 Brand takes 1 EMP hit, failing on 6: Beam 2 #1 [6]"],
    ),
    (event("flaw", ship=1, needs=6, die=2), ["R1 Brand, flaw fails on 6 [2]: it holds"]),
    (
        event("regeneration", ship=1, dice=[5], armour_left=[2], ordinary_lost=[0], dead_boxes=[0]),
        [
            "Damage control",
            "R1 Brand, regenerative armour, needs 5+ [5]: 1 box restored; 2 armour left",
        ],
    ),
    (
        event("repair", ship=1, system=0, parties=2, needs=5, die=5),
        ["Damage control", "R1 Brand, 2 parties on Beam 2 #1, needs 5+ [5]: repaired"],
    ),
    (
        event("power_core", ship=1, needs=5, die=4),
        ["Damage control", "R1 Brand, power core blows on 5+ [4]: it holds"],
    ),
    (event("fate", ship=1, fate="destroyed", cause="hull"), ["R1 Brand is destroyed"]),
    (event("fate", ship=1, fate="fled", cause="edge"), ["R1 Brand leaves the table"]),
    (
        event("fate", ship=1, fate="hulk", cause="life_support"),
        ["Damage control", "R1 Brand runs out of air and is a hulk"],
    ),
    (
        {**END, "turn": 1, "winner": 0, "score": [37, 0]}
        | {"awards": [{"ship": 1, "percent": 25, "points": 37}]},
        [
            "Result",
            "Blue scored 37",
            "R1 Brand: 25% of 150 = 37",
            "Red scored 0",
            "Blue won on turn 1, 37 to 0",
        ],
    ),
    (
        END,
        ["Result", "Blue scored 0", "Red scored 0", "A draw on turn 6, 0 to 0"],
    ),
    (
        {**END, "winner": 0, "score": [0, 9], "fighter_points": [3, 6, 0], "withdrew": [1]},
        [
            "Result",
            "Blue scored 0",
            "Red scored 9",
            "Fighters: B1a 3, B1b 6",
            "Red withdrew",
            "Blue won on turn 6, 0 to 9",
        ],
    ),
    (
        {**LAUNCH, "salvoes": [0, 1]},
        ["Launch", "B1 Ajax launches AMT #3: M1 at (30, 24.5); 1 ER salvo left"],
    ),
    (
        {**move("ROLL"), "rolled": True},
        ["Movement", "B1 Ajax ROLL: course 12, velocity 10, rolled, to (4.3, 7.5)"],
    ),
    (event("shroud", ship=0), ["B1 Ajax is shrouded this turn"]),
    (event("cloak_time", ship=0, until=4), ["Movement", "B1 Ajax sets its cloak to end on turn 4"]),
    (
        event("cloak", ship=0, vanishes=True, x=1, y=2),
        ["Movement", "B1 Ajax cloaks, and leaves a marker at (1, 2)"],
    ),
    (event("reflex_on", ship=0), ["Movement", "B1 Ajax turns on its reflex field, in secret"]),
    (event("reflex_shown", ship=0), ["B1 Ajax has its reflex field on"]),
    (
        event("reflex", ship=0, firer=1, group=None, die=2, held=7, damage=4, back=0)
        | {"armour": 1, "hull": 3, "emp": [0, 0]},
        ["Reflex field of B1 Ajax, against 7 damage [2]: lets through 1 armour, 3 hull"],
    ),
    (event("deploy_cloaked", ship=0, until=3), ["Deployment", "B1 Ajax is deployed in secret"]),
    (
        event("enter_cloaked", ship=0, until=3),
        ["B1 Ajax starts cloaked in its side's zone, and will appear after moving on turn 3"],
    ),
    (event("disguise", ship=0, bogey=2), ["B1 Ajax shows to the enemy as bogey 2"]),
    (
        event(
            "bogeys",
            ships=[],
            bogeys=[
                {
                    "number": 2,
                    "side": 1,
                    "size": "escort",
                    "track": [[1, 2]] * 3,
                    "course": 3,
                    "velocity": 0,
                }
            ],
        ),
        ["Movement", "Bogey 2 (Red escort): course 3, velocity 0, to (1, 2)"],
    ),
    (
        event("scan", ship=0, reach=54, found=[2]),
        ["Sightings", "B1 Ajax scans to 54 mu, and identifies bogey 2"],
    ),
    (
        event("sensors", ship=0, bogey=2, die=4, bonus=2, jamming=[5], needs=3),
        ["Sightings", "B1 Ajax, sensors on bogey 2, needs 3+ [4] + 2 less ECM [5]: scores 1"],
    ),
    (
        event("appear", ship=0, cause="near", bogey=2, dummy=False, fate="fighting", returns_on=0)
        | {"x": 1, "y": 2, "course": 3, "drift": [1, 0], "velocity": 4, "rolled": False}
        | {"in_control": True, "hull_lost": 0, "armour_left": [], "status": [], "thrust": 4}
        | {"salvoes": []},
        ["Sightings", "Bogey 2 is B1 Ajax, at (1, 2): course 3, velocity 4"],
    ),
    (event("warm_up", ship=0), ["B1 Ajax warms up its FTL drive"]),
    (event("jump", ship=0, x=1, y=2, die=0), ["Movement", "B1 Ajax jumps at (1, 2)"]),
    (
        event("jump", ship=0, x=1, y=2, die=3),
        ["Movement", "B1 Ajax tries to jump at (1, 2), near another ship [3]"],
    ),
    (event("shock", ship=0, dice=[4]), ["B1 Ajax is shaken by the jump [4]"]),
    (event("fate", ship=0, fate="fled", cause="jump"), ["B1 Ajax leaves by FTL"]),
    (event("away", ship=0, die=4, turn=6), ["B1 Ajax rolls to return [4]: back on turn 6"]),
    (
        event("return", ship=0, x=0, y=9, course=3, velocity=4),
        ["B1 Ajax returns at (0, 9): course 3, velocity 4"],
    ),
    ({**RAM, "die": 2}, ["B1 Ajax tries to ram R1 Brand [2]: its crew balks"]),
    (
        {**RAM, "contest": [3, 1], "damage_dice": [2, 1], "damage": [24, 12]},
        [
            "B1 Ajax tries to ram R1 Brand [6]: goes in",
            "[3] + thrust 4 against [1] + thrust 2: they collide",
            "B1 Ajax deals [2] times its hull: 24",
            "R1 Brand deals [1] times its hull: 12",
        ],
    ),
    (
        event("missile_move", marker=1, track=[[0, 0], [0, 9], [0, 18]], course=12, turns_left=2),
        ["Launch", "M1 flies to (0, 18), course 12; 2 turns left"],
    ),
    (event("lock_on", marker=1, target=1), ["Attack runs", "M1 locks on to R1 Brand"]),
    (
        {**IMPACT, "effect": "salvo", "die": 4, "missiles": 2},
        [STRIKES, "M1 at R1 Brand, on target [4] less 2: 2 hits [2 5]: 3 armour, 4 hull"],
    ),
    ({**IMPACT, "effect": "damage"}, [STRIKES, "M1 hits R1 Brand [2 5]: 3 armour, 4 hull"]),
    (
        {**IMPACT, "effect": "needle", "die": 4, "aimed_at": 0, "dice": [3], "hull": 0},
        [STRIKES, "M1 hits R1 Brand [3]: 3 armour; needle at Beam 2 #1 [4]"],
    ),
    (
        {**IMPACT, "effect": "emp", "die": 5, "screen": 1, "dice": []},
        [STRIKES, "M1 EMP at R1 Brand, screen 1 [5]"],
    ),
    (
        event("threshold", ship=1, rows=[], fails_on=5, core_fails_on=6, rolls=rolls((3, 1))),
        ["EMP: systems fail on 5+", "PDS #4 [1]"],
    ),
    (event("marker_gone", marker=1, cause="burnt_out"), ["M1 burns out"]),
    (
        event("coast", marker=1),
        ["Homing", "M1 finds no target, and keeps its second stage for next turn"],
    ),
    (
        event("caught", by=1, group=0, marker=None, dice=[[6, 2], [4]], kills=2, strength=4),
        ["B1a is caught [6 2], re-roll [4]: 2 kills, 4 left"],
    ),
    (
        event("grazed", by=1, ship=1, die=1, screen=0, damage=1, armour=1, hull=0),
        ["R1 Brand is caught [1]: 1 armour"],
    ),
    (
        event("rack_explodes", ship=0, system=2),
        ["Antimatter explodes", "B1 Ajax: AMT #3 explodes"],
    ),
    (
        event("take_off", group=0, ship=0, x=0, y=0),
        ["Fighters move", "B1 Ajax launches B1a Standard fighters"],
    ),
    (
        event("craft", group=0, does="evades", ship=None, role="", endurance=5),
        ["Fire at small craft", "B1a evades the ships' fire; endurance 5"],
    ),
    (event("scramble", ship=0, die=2), ["Attack runs", "B1 Ajax scrambles [2]: nothing gets away"]),
    (
        event("hangar_blast", ship=0, system=0, needs=2, dice=[5], damage=0),
        ["Beam 2 #1 explodes on 2 or less [5]: it holds"],
    ),
    (FLY, ["Fighters move", "B1a flies to (3, 4)"]),
    ({**FLY, "ward_ship": 0}, ["Fighters move", "B1a screens B1 Ajax, at (3, 4)"]),
    ({**FLY, "ward_group": 1}, ["Fighters move", "B1a screens B1b, at (3, 4)"]),
    (LANDING, ["Fighters move", "B1a lands on B1 Ajax [3]: ready on turn 3"]),
    (
        {**LANDING, "joining": 1, "die": 1, "ready_on": None},
        ["Fighters move", "B1a lands on B1 Ajax, making B1b up to 4 [1]: grounded"],
    ),
    (
        event("fighters_lost", group=0, cause="fire", lost=2, fighters=4),
        ["B1a loses 2 fighters; 4 left"],
    ),
    (
        event("fighters_lost", group=0, cause="blast", lost=6, fighters=0),
        ["B1a loses 6 fighters in the blast and is wiped out"],
    ),
    (
        {**DOGFIGHT, "dice": [[6, 1], [4]]},
        ["Dogfights and interception", "B1a fires at R1a [6 1], re-roll [4]: 3 kills; endurance 5"],
    ),
    (
        {**DOGFIGHT, "dice": [[1]], "kills": 0, "free_round": True},
        ["Fighters move", "B1a has a free round at R1a [1]: miss; endurance 5"],
    ),
    (
        event("interception", group=2, marker=1, dice=[[5, 2]], levels=1, strength=5)
        | {"risk_dice": [6], "endurance": 5},
        [
            "Dogfights and interception",
            "R1a intercepts M1 [5 2]: 1 off, strength 5; risk [6]; endurance 5",
        ],
    ),
    (
        event("run_in", group=0, target=1),
        ["Attack runs", "B1a Standard fighters run in on R1 Brand"],
    ),
    (
        {**DEFENCE, "marker": None, "group": 0, "dice": [4], "strength": 5},
        ["Point defence", "R1 Brand, PDS #4 at B1a [4]: 1 kill, 5 left"],
    ),
    (
        event("morale", group=0, die=5, fighters=2, result="aborts", endurance=6),
        [STRIKES, "B1a, morale with 2 fighters [5]: aborts"],
    ),
    (
        event("strafe", group=0, target=1, screen=0, dice=[[5, 2]], damage=5, armour=3, hull=2)
        | {"endurance": 5, "armed": False},
        [STRIKES, "B1a attacks R1 Brand [5 2]: 3 armour, 2 hull; endurance 5; torpedoes spent"],
    ),
    (
        event("salvoes_lost", ship=0, salvoes=[0, 1]),
        ["B1 Ajax loses 2 salvoes with the magazine; 1 ER salvo left"],
    ),
    (
        event("briefing", side=1, text="Hold\nthe beacon.\n\nGood luck."),
        ["Briefing for Red", "Hold the beacon.", "Good luck."],
    ),
    (
        event("deploy", ship=0, x=22, y=4.5, course=1, velocity=8),
        ["Deployment", "B1 Ajax at (22, 4.5): course 1, velocity 8"],
    ),
    (
        event("arrival", ship=1, x=30, y=48, scatter=[]),
        ["Reinforcements", "R1 Brand arrives at (30, 48): course 6, velocity 6"],
    ),
    (
        event("arrival", ship=1, x=26, y=22, scatter=[9, 4]),
        [
            "Reinforcements",
            "R1 Brand jumps in [4] mu off its mark, on bearing [9], "
            "at (26, 22): course 6, velocity 6",
        ],
    ),
    (
        event("shock", ship=0, dice=[6, 2], damage=12),
        ["B1 Ajax is shaken by the jump [6 2]: 12 damage"],
    ),
    (
        event("drift", places=[[13, 40], [30, 30], [60, 10], [10, 22]]),
        ["Movement", "Vesta drifts to (13, 40)"],
    ),
    (COLLISION, ["B1 Ajax tries to dodge Vesta, needs 4+ [3]: hits it"]),
    (
        COLLISION | {"die": 4, "dodged": True},
        ["B1 Ajax tries to dodge Vesta, needs 4+ [4]: dodges"],
    ),
    (COLLISION | {"needs": 1, "die": 0, "dodged": True}, ["B1 Ajax is slow enough to dodge Vesta"]),
    (
        COLLISION | {"needs": 7, "die": 0, "terrain": 1},
        ["B1 Ajax hits Earth, which cannot be dodged"],
    ),
    (
        COLLISION | {"needs": 7, "die": 0, "damage_die": 2, "damage": 24},
        ["B1 Ajax hits Vesta, too fast to dodge", "B1 Ajax deals [2] times its hull: 24"],
    ),
    (
        event("hazard", ship=1, terrain=2, dice=[[6], [4]], damage=3, armour=2, hull=1),
        ["R1 Brand flies through Dust cloud [6], re-roll [4]: 2 armour, 1 hull"],
    ),
    (
        event("dust", ship=0, target=1, die=3, locked=False),
        ["Dust hides R1 Brand, needs 4+ [3]: no lock, and no shot"],
    ),
    (
        event("goal", goal=1, progress=2, met=False),
        ["Goals", "Goal for Red, the beacon held: 2 of 3 turns"],
    ),
    (
        event("goal", goal=0, progress=1, met=True),
        ["Goals", "Goal for Blue, Ajax safely through: met"],
    ),
    (
        event("fate", ship=0, fate="safe", cause="edge"),
        ["B1 Ajax leaves by its safe edge, and is safe"],
    ),
    (
        event("fate", ship=0, fate="destroyed", cause="collision"),
        ["B1 Ajax is destroyed in the collision"],
    ),
    (
        END
        | {"winner": 0, "score": [0, 20], "grade": "narrow", "reason": "the enemy withdrew"}
        | {"progress": [1, 2, 1], "met": [True, False, True]},
        [
            "Result",
            "Goal for Blue, Ajax safely through: counts as met",
            "Goal for Red, the beacon held: 2 of 3 turns",
            "Goal for Red, Brand kept safe: met",
            "Blue scored 0",
            "Red scored 20",
            "Goal, Brand kept safe: 20",
            "Blue won a narrow victory on turn 6: the enemy withdrew",
        ],
    ),
    (
        END | {"winner": 1, "score": [0, 90], "grade": "clear", "reason": "the higher score"},
        [
            "Result",
            "Blue scored 0",
            "Red scored 90",
            "Red won a clear victory on turn 6: the higher score, 90 to 0",
        ],
    ),
]


@pytest.mark.parametrize(("told", "expected"), TOLD, ids=[told["kind"] for told, _ in TOLD])
def test_an_event_is_told_with_its_rule(duel, mission, told, expected):
    earlier = [LAUNCH, ATTACK]
    before = battle_log(duel(*earlier, carriers=True, mission=mission), REFEREE)
    lines = battle_log(duel(*earlier, told, carriers=True, mission=mission), REFEREE)[len(before) :]
    assert [line.text for line in lines] == expected
    assert "FT-TEST" in [line.rule for line in lines]


def test_every_kind_of_event_has_a_case():
    kinds = {k for shape in get_args(ThrustEvent) for k in get_args(get_type_hints(shape)["kind"])}
    assert {told["kind"] for told, _ in TOLD} | {"start", "aboard", "fire_over"} == kinds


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
