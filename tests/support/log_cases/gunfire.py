"""Direct fire, damage, thresholds and repairs."""

from support.log_cases.events import ATTACK, event, rolls, shot


def changed(cause, systems, status, thrust=4):
    return event("systems", ship=1, cause=cause, systems=systems, status=status, thrust=thrust)


TOLD = [
    (
        event("mishap", ship=0, target=1, armour=1, hull=0),
        ["B1 Ajax hits its friend R1 Brand: 1 armour"],
    ),
    (
        event("boundary", ship=0, target=1, arcs=["F", "FS"], die=4, arc="FS"),
        ["B1 Ajax has R1 Brand on the line between arcs F (odd) and FS (even) [4]: arc FS"],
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
    (changed("repair", [6], ["lost"], thrust=2), ["Damage control", "R1 Brand now has thrust 2"]),
    (changed("recovered", [7], ["working"]), ["Damage control", "R1 Brand is back under control"]),
    (
        event("bridge", ship=1, die=6, until=None),
        ["R1 Brand, bridge hit [6]: out of control for good"],
    ),
    (
        event("life_support", ship=1, die=2, until=3),
        ["R1 Brand, life support hit [2]: air lasts to the end of turn 3"],
    ),
    (
        event("setting", ship=0, what="stealth", system=None, value="off", lasts=True),
        ["B1 Ajax switches its stealth fields off"],
    ),
    (
        event("strip", ship=0, system=0, track=[[0, 0], [0, 24]], width=1),
        ["B1 Ajax fires Beam 2 #1: a strip 24 by 1 mu"],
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
    (event("fate", ship=0, fate="fled", cause="jump"), ["B1 Ajax leaves by FTL"]),
    (
        event("threshold", ship=1, rows=[], fails_on=5, core_fails_on=6, rolls=rolls((3, 1))),
        ["EMP: systems fail on 5+", "PDS #4 [1]"],
    ),
    (
        event("salvoes_lost", ship=0, salvoes=[0, 1]),
        ["B1 Ajax loses 2 salvoes with the magazine; 1 ER salvo left"],
    ),
    (
        event("fate", ship=0, fate="safe", cause="edge"),
        ["B1 Ajax leaves by its safe edge, and is safe"],
    ),
    (
        event("fate", ship=0, fate="destroyed", cause="collision"),
        ["B1 Ajax is destroyed in the collision"],
    ),
]
