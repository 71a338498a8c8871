"""The Sa'Vasku's power, drones and leeches."""

from support.log_cases.events import event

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
]
