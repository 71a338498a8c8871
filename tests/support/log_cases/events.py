"""Events for the `duel` fixture, in which B1 Ajax fights R1 Brand."""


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
FLY = event("fly", group=0, track=[[0, 0], [3, 4]], ward_ship=None, ward_group=None, endurance=6)
COLLISION = event("collision", ship=0, terrain=0, needs=4, die=3, dodged=False, x=4, y=7) | {
    "damage_die": 0,
    "damage": 0,
}
STRIKES = "Missiles and fighters strike"
