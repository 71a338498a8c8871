"""Moves, jumps, rams and terrain."""

from support.log_cases.events import COLLISION, event, move

RAM = event("ram", ship=0, target=1, die=6, contest=[], thrust=[4, 2], damage_dice=[], damage=[])

TOLD = [
    (event("turn", turn=2), ["Turn 2"]),
    (
        event("initiative", dice=[[3, 3], [2, 5]], winner=1),
        ["Initiative: Blue [3], Red [3]; again, Blue [2], Red [5]; Red won"],
    ),
    (move("P3"), ["Movement", "B1 Ajax P3: course 12, velocity 10, to (4.3, 7.5)"]),
    (move("-"), ["Movement", "B1 Ajax straight on: course 12, velocity 10, to (4.3, 7.5)"]),
    (
        {**move("ROLL"), "rolled": True},
        ["Movement", "B1 Ajax ROLL: course 12, velocity 10, rolled over, to (4.3, 7.5)"],
    ),
    (event("shroud", ship=0), ["B1 Ajax is shrouded this turn"]),
    (event("warm_up", ship=0), ["B1 Ajax warms up its FTL drive"]),
    (event("jump", ship=0, x=1, y=2, die=0), ["Movement", "B1 Ajax jumps at (1, 2)"]),
    (
        event("jump", ship=0, x=1, y=2, die=3),
        ["Movement", "B1 Ajax tries to jump at (1, 2), near another ship [3]"],
    ),
    (event("shock", ship=0, dice=[4]), ["B1 Ajax is shaken by the jump [4]"]),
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
            "B1 Ajax deals [2] times its hull boxes: 24 damage",
            "R1 Brand deals [1] times its hull boxes: 12 damage",
        ],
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
        [
            "B1 Ajax hits Vesta, too fast to dodge",
            "B1 Ajax deals [2] times its hull boxes: 24 damage",
        ],
    ),
    (
        event("hazard", ship=1, terrain=2, dice=[[6], [4]], damage=3, armour=2, hull=1),
        ["R1 Brand flies through Dust cloud [6], re-roll [4]: 2 armour, 1 hull"],
    ),
    (
        event("dust", ship=0, target=1, die=3, locked=False),
        ["Dust hides R1 Brand, needs 4+ [3]: no lock, and no shot"],
    ),
]
