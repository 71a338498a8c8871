"""Cloaks, reflex fields and bogeys."""

from support.log_cases.events import event

TOLD = [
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
    (event("disguise", ship=0, bogey=2), ["B1 Ajax appears to the enemy as bogey 2"]),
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
        ["Sightings", "B1 Ajax, sensors on bogey 2, needs 3+ [4] + 2 less ECM [5]: total 1"],
    ),
    (
        event("appear", ship=0, cause="near", bogey=2, dummy=False, fate="fighting", returns_on=0)
        | {"x": 1, "y": 2, "course": 3, "drift": [1, 0], "velocity": 4, "rolled": False}
        | {"in_control": True, "hull_lost": 0, "armour_left": [], "status": [], "thrust": 4}
        | {"salvoes": []},
        ["Sightings", "Bogey 2 is B1 Ajax, at (1, 2): course 3, velocity 4"],
    ),
]
