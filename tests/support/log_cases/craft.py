"""Fighters, gunboats and boarding."""

from support.log_cases.events import FLY, STRIKES, event

LANDING = event(
    "recovery", group=0, ship=0, joining=None, die=3, ready_on=3, fighters=4, endurance=6
)
DOGFIGHT = event("dogfight", group=0, targets=[2], free_round=False, kills=3, endurance=5)

TOLD = [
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
            "B1 Ajax boards R1 Brand: 1 boarding factor against 1",
            "[1] against [3]: 1 to 3",
            "The boarders are beaten off, with 1 factor left",
        ],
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
        ["Hangar #1 explodes on 2 or less [5]: it holds"],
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
            "R1a intercepts M1 [5 2]: strength cut to 5; loses a fighter on 6 [6]; endurance 5",
        ],
    ),
    (
        event("run_in", group=0, target=1),
        ["Attack runs", "B1a Standard fighters run in on R1 Brand"],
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
]
