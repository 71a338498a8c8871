"""Missiles, mines, big guns and point defence."""

from support.log_cases.events import HOME, LAUNCH, STRIKES, event

DEFENCE = event(
    "defence", ship=1, system=3, marker=1, group=None, covering=None, levels=1, strength=2
)
IMPACT = event("impact", marker=1, target=1, die=0, screen=0, missiles=1, aimed_at=None) | {
    "dice": [2, 5],
    "damage": 7,
    "armour": 3,
    "hull": 4,
}

TOLD = [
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
    (event("mines_cleared", mines=[4, 5]), ["Mines 4 and 5 are destroyed"]),
    (
        event("struck", ship=0, system=2, mine=None, target=1, screen=0, dice=[[2, 3]])
        | {"damage": 5, "armour": 0, "hull": 5},
        ["R1 Brand is caught in the blast [2 3]: 5 hull"],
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
        ["B1 Ajax, AMT #3 discharges: 7 hull"],
    ),
    (
        event("disc", ship=0, system=2, fired=True, lanes=[[0, 6, 0, 24, 2]], ahead=[])
        | {"stopped_by": None},
        ["Big guns", "B1 Ajax fires AMT #3, to (0, 24)"],
    ),
    (
        event("detonation", ship=0, systems=[2], x=0, y=0, radius=3),
        ["Suicide charges", "B1 Ajax sets off 1 suicide charge"],
    ),
    (
        event("charge_rolled", ship=0, system=2, needs=5, die=4),
        ["Suicide charges", "B1 Ajax, damaged AMT #3 goes off on 5+ [4]: it holds"],
    ),
    (LAUNCH, ["Launch", "B1 Ajax launches M1 from AMT #3, aimed at (30, 24.5)"]),
    (HOME, ["Homing", "M1 homes on R1 Brand, 7.5 mu away, to (30, 22)"]),
    (
        {**HOME, "tied": 3, "die": 2},
        [
            "Homing",
            "M1 homes on R1 Brand, 7.5 mu away, picked from 3 equally near [2], to (30, 22)",
        ],
    ),
    ({**DEFENCE, "dice": [6]}, ["Point defence", "R1 Brand, PDS #4 at M1 [6]: strength cut to 2"]),
    (
        {**DEFENCE, "dice": [2], "levels": 0, "covering": 0},
        ["Point defence", "R1 Brand, PDS #4 at M1, covering B1 Ajax [2]: miss"],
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
        ["R1 Brand is caught at 1.5 mu, screen 1 [6 4]: 3 armour, 1 hull"],
    ),
    (
        {**LAUNCH, "salvoes": [0, 1]},
        ["Launch", "B1 Ajax launches M1 from AMT #3, aimed at (30, 24.5); 1 ER salvo left"],
    ),
    (
        event("missile_move", marker=1, track=[[0, 0], [0, 9], [0, 18]], course=12, turns_left=2),
        ["Launch", "M1 flies to (0, 18), course 12; 2 turns left"],
    ),
    (event("lock_on", marker=1, target=1), ["Attack runs", "M1 locks on to R1 Brand"]),
    (
        {**IMPACT, "effect": "salvo", "die": 4, "missiles": 2},
        [
            STRIKES,
            "M1 attacks R1 Brand, missiles on target [4] less 2 lost: "
            "2 hits, damage roll [2 5]: 3 armour, 4 hull",
        ],
    ),
    ({**IMPACT, "effect": "damage"}, [STRIKES, "M1 hits R1 Brand [2 5]: 3 armour, 4 hull"]),
    (
        {**IMPACT, "effect": "needle", "die": 4, "aimed_at": 0, "dice": [3], "hull": 0},
        [STRIKES, "M1 hits R1 Brand [3]: 3 armour; needle at Beam 2 #1 [4]"],
    ),
    (
        {**IMPACT, "effect": "emp", "die": 5, "screen": 1, "dice": []},
        [STRIKES, "M1 fires its EMP at R1 Brand, screen 1 [5]"],
    ),
    (event("marker_gone", marker=1, cause="burnt_out"), ["M1 burns out"]),
    (
        event("coast", marker=1),
        ["Homing", "M1 finds no target, and keeps its second stage for next turn"],
    ),
    (
        event("caught", by=1, group=0, marker=None, dice=[[6, 2], [4]], kills=2, strength=4),
        ["B1a is caught in the blast [6 2], re-roll [4]: 2 kills, 4 left"],
    ),
    (
        event("grazed", by=1, ship=1, die=1, screen=0, damage=1, armour=1, hull=0),
        ["R1 Brand is caught in the blast [1]: 1 armour"],
    ),
    (
        event("rack_explodes", ship=0, system=2),
        ["Antimatter explodes", "B1 Ajax: AMT #3 explodes"],
    ),
    (
        {**DEFENCE, "marker": None, "group": 0, "dice": [4], "strength": 5},
        ["Point defence", "R1 Brand, PDS #4 at B1a [4]: 1 kill, 5 left"],
    ),
]
