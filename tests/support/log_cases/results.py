"""Briefings, goals and the end of the battle."""

from support.log_cases.events import event

END = event("end", turn=6, winner=None, score=[0, 0], awards=[], fighter_points=[], withdrew=[])

TOLD = [
    (
        {**END, "turn": 1, "winner": 0, "score": [37, 0]}
        | {"awards": [{"ship": 1, "percent": 25, "points": 37}]},
        [
            "Result",
            "Blue scored 37",
            "R1 Brand, damaged: 25% of 150 = 37",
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
            "Small craft lost: B1a 3, B1b 6",
            "Red withdrew",
            "Blue won on turn 6, 0 to 9",
        ],
    ),
    (
        event("briefing", side=1, text="Hold\nthe beacon.\n\nGood luck."),
        ["Briefing for Red", "Hold the beacon.", "Good luck."],
    ),
    (
        event("goal", goal=1, progress=2, met=False),
        ["Goals", "Goal for Red, the beacon held: 2 of 3 turns so far"],
    ),
    (
        event("goal", goal=0, progress=1, met=True),
        ["Goals", "Goal for Blue, Ajax safely through: met"],
    ),
    (
        END
        | {"winner": 0, "score": [0, 20], "grade": "narrow", "reason": "the enemy withdrew"}
        | {"progress": [1, 2, 1], "met": [True, False, True]},
        [
            "Result",
            "Goal for Blue, Ajax safely through: counts as met, with no enemy left",
            "Goal for Red, the beacon held: not met (2 of 3 turns)",
            "Goal for Red, Brand kept safe: met",
            "Blue scored 0",
            "Red scored 20",
            "Goal met, Brand kept safe: 20",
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
