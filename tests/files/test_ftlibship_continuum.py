"""ftLibShip's JSON: the editions, inert parts, and ships that are left out."""

import json

import pytest

from firecon import InputError
from firecon.files.ftlibship import names
from firecon.files.thrust.exporting import as_ftlibship, as_toml
from firecon.files.thrust.fleet_reading import find_fleets, fleets_from
from firecon.files.thrust.rules import load_rules, standard_rules
from firecon.thrust.design.construction import price
from firecon.thrust.design.sheet import lay_out

RULES = standard_rules()
CONTINUUM = standard_rules("continuum")
FORE = {"leftArc": "FP", "numArcs": 3}
BARE = 84  # of `ship()`: mass 40 + hull 24 + drive 16 + fire control 4


def ship(*items, **keys):
    data = {"name": "Marten", "mass": 40, "hull": {"points": 12, "rows": 4}}
    data |= {"systems": [], "weapons": [], "ordnance": []}
    for item in ({"name": "drive", "thrust": 4}, {"name": "fireControl"}, *items):
        data[names.LIST_OF.get(item["name"], "weapons")].append(item)
    return data | keys


def read(data, rules=RULES):
    return fleets_from(json.dumps(data), "ship.json", rules)[0]


def exported(fleet, rules=RULES):
    """By way of TOML. It must come back as the same design."""
    saved = fleets_from(as_toml([fleet])[0], "ship.toml", rules)
    text, notes = as_ftlibship(saved, rules)
    assert read(json.loads(text), rules).ships[0].design == fleet.ships[0].design
    return json.loads(text), " ".join(notes)


def entries(data):
    """By id, without what goes without saying."""
    lists = (data[key] for key in names.LISTS)
    return {e["id"]: {k: v for k, v in e.items() if v} for items in lists for e in items}


def with_ids(*items):
    return [{"id": f"s{number}"} | item for number, item in enumerate(items)]


# The rulebook's worked examples 2 and 3.
RAIDER = {
    "name": "Raider",
    "mass": 60,
    "hull": {"points": 15, "rows": 5, "stealth": "1", "streamlining": "none"},
    "armour": [[2, 0], [0, 2]],
    "systems": with_ids(
        {"name": "drive", "thrust": 4},
        {"name": "ftl"},
        {"name": "fireControl", "advanced": True},
        {"name": "screen", "advanced": True},
        {"name": "turret", "leftArc": "FP", "numArcs": 4, "weapons": ["k"], "size": 6},
    ),
    "weapons": [
        {"name": "phaser", "class": 2, **FORE, "id": "p"},
        {"name": "kgun", "class": 3, "leftArc": "F", "numArcs": 1, "id": "k"},
        {"name": "ads", **FORE, "id": "a"},
    ],
    "ordnance": [],
    "uuid": "r-1",
    "notes": "# Raider\n\nFast,  and *cheap*.",
    "silhouette": '<symbol viewBox="0 0 1 1"/>',
    "layout": {"k": [1, None]},
}
CARRIER = {
    "name": "Carrier",
    "mass": 100,
    "hull": {"points": 30, "rows": 4, "stealth": "0", "streamlining": "none"},
    "armour": [],
    "systems": with_ids(
        *[{"name": "hangar"}] * 3,
        {"name": "gunboatRack"},
        {"name": "launchTube", "catapult": True},
        {"name": "drive", "thrust": 2},
        {"name": "ftl"},
        {"name": "fireControl"},
    ),
    "weapons": [],
    "ordnance": [],
    "fighters": [
        {"name": "fighters", "type": "standard", "mods": [], "hangar": "s0", "skill": "ace"},
        {"name": "fighters", "type": "attack", "mods": ["heavy"], "hangar": "s1", "number": 4},
        {"name": "fighters", "type": "interceptor", "mods": ["longRange"], "hangar": "s2"},
    ],
    "gunboatSquadrons": [
        {
            "boats": [{"type": kind} for kind in ["beam"] * 4 + ["gatling"] * 2],
            "protection": "heavy",
            "endurance": 5,
            "rack": "s3",
        }
    ],
}


@pytest.mark.parametrize(
    ("data", "mass", "points", "their_cpv"),
    [(RAIDER, 56, (254, 230), 230), (CARRIER, 90, (430, 451), 373)],
)
def test_a_continuum_ship_is_priced_and_goes_back_as_it_came(data, mass, points, their_cpv):
    fleet = read(data)
    bill = price(fleet.ships[0].design.build(), RULES)
    assert (bill.edition, bill.mass_used, bill.problems) == ("continuum", mass, [])
    assert fleet.ships[0].points(RULES) == points
    back, _ = exported(fleet)
    assert (back["points"], back["cpv"]) == (points[0], their_cpv)
    assert entries(back) == entries(data)
    assert all(back[key] == data[key] for key in data.keys() - names.LISTS.keys())


def test_every_row_of_the_table_is_read_and_written():
    assert len(names.LIST_OF) == 60
    for row in names.ROWS:
        rules = RULES if row.edition == "fleet-book" else CONTINUUM
        rules = rules if row.kind in rules.systems else RULES
        if row.kind not in rules.systems or (row.stand_in and rules is RULES):
            continue
        item = {"name": row.name, "id": "it", **row.keys}
        item |= {"leftArc": "FP", "numArcs": int(row.arcs[0][1])} if row.arcs else {}
        item |= {"class": 1} if row.classes else {}
        item |= {"leftArc": "FS"} if (row.name, None) in names.BROADSIDES else {}
        item |= {"firecon": row.kind} if row.stand_in else {}
        item |= {"transferMass": 10} if row.name == "ftl" else {}
        data = ship(item, *[{"name": "launchTube"}] * bool(row.tubes), uuid="u", firecon={})
        fleet = fleets_from(json.dumps(data), "ship", rules)[0]
        if fleet.edition == rules.edition:
            assert row.kind in [fitting.kind for fitting in fleet.ships[0].design.systems]
        back = json.loads(as_ftlibship([fleet], rules)[0])
        assert entries(back)["it"].items() >= {k: v for k, v in item.items() if v}.items()


def test_what_is_kept_follows_an_edit():
    berths = {"name": "bay", "type": "troop", "capacity": 4, "ratio": 0.5, "id": "berths"}
    fleet = read(ship(berths, {"name": "screen", "level": 2, "id": "s"}), CONTINUUM)
    assert entries(exported(fleet)[0])["berths"] == berths
    _, troops, screens = fleet.ships[0].design.systems
    troops.mass, screens.count = 3, 1
    _, bay, screen, _ = json.loads(as_ftlibship([fleet], RULES)[0])["systems"]
    assert (bay["capacity"], "ratio" in bay, "level" in screen) == (9, False, False)


@pytest.mark.parametrize(
    ("data", "why", "points"),
    [
        (ship({"name": "marines"}), "Marine party", 5),
        (ship({"name": "graser", "class": 1, **FORE}), "Graser 1", 3),
        (ship({"name": "needle", "class": 1, **FORE}), "Needle beam 1", 9),
        (ship({"name": "pbl", "class": 1, "leftArc": "F", "numArcs": 1}), "forbids", 9),
        (ship({"name": "beam", "class": 2, "leftArc": "FS", "numArcs": 2}), "forbids", 3),
        (ship(armour=[[0, 1]]), "Regenerative armour", 4),
        (ship(orientation="beta"), "Beta arcs", 0),
    ],
)
def test_a_note_says_why_it_is_read_as_continuum(data, why, points):
    (read_ship,) = read(data).ships
    assert read_ship.notes[0].startswith("Read as Continuum, because")
    assert why in read_ship.notes[0]
    assert read_ship.points(RULES)[0] == BARE + points
    assert price(read_ship.design.build(), RULES).problems == []


def test_a_fleet_takes_one_edition_and_the_option_chooses_it():
    assert (read(ship()).edition, read(ship(), CONTINUUM).edition) == ("fleet-book", "continuum")
    fleet = read({"name": "F", "ships": [ship(name="Plain"), ship({"name": "marines"})]})
    assert [each.design.edition for each in fleet.ships] == ["continuum"] * 2
    assert '"Marten"' in fleet.ships[0].notes[0]


def test_a_book_design_keeps_its_printed_price_under_any_name():
    data = json.loads(as_ftlibship(find_fleets("To'Rok", RULES), RULES)[0])
    del data["firecon"]
    assert read(data | {"name": "Scout"}).ships[0].points(RULES)[0] == 196


def scenario(tmp_path, *ships):
    (tmp_path / "fleet.json").write_text(json.dumps({"name": "F", "ships": ships}))
    sides = '[{ name = "A", fleet = "fleet.json" }, { name = "B", units = [{ design = "Lake" }] }]'
    (tmp_path / "fight.toml").write_text(f'name = "Fight"\nturns = 1\nsides = {sides}')
    return tmp_path / "fight.toml"


def test_a_battle_takes_a_ship_that_differs_only_in_price(run, tmp_path):
    assert run("battle", scenario(tmp_path, ship({"name": "amt"}))).status == 0
    checked = run("check", tmp_path / "fleet.json", "--edition", "fleet-book", "--json")
    assert checked.json[0]["npv"] == BARE + 8


def test_one_bad_ship_is_named_and_the_rest_come_in(run, tmp_path):
    fight = scenario(tmp_path, ship(name="Good"), ship(name="Bad", mass="heavy"), None)
    fleet, cause = tmp_path / "fleet.json", 'ships[2] ("Bad"): mass: should be a whole number'
    checked = run("check", fleet, "--json")
    assert (checked.status, [each["name"] for each in checked.json]) == (1, ["Good"])
    assert cause in " ".join(checked.err.split())
    converted = run("convert", fleet, "-o", tmp_path / "rest.toml", "--json")
    assert (converted.status, converted.json["ships"]) == (1, 1)
    assert cause in converted.json["notes"][0]
    assert cause in run("sheet", fleet, "-o", tmp_path / "rest.svg", "--json").json["notes"][0]
    assert run("battle", fight).status == 2
    with pytest.raises(InputError, match="Bad"):
        find_fleets(fleet, RULES)


def test_one_bad_fleet_does_not_block_its_file():
    fleet = read([{"name": "A", "ships": [ship(mass=0)]}, {"name": "B", "ships": [ship()]}])
    assert (fleet.name, len(fleet.ships)) == ("B", 1)
    assert "fleets[1]: ships[1]" in fleet.left_out[0]


@pytest.mark.parametrize(
    ("where", "entry", "cause"),
    [
        ("weapons", {"name": "ionCannon", "mass": 3, "points": 11, "arcs": None}, ""),
        ("weapons", {"name": "pulser", "range": "lung", "mass": 3, "cost": 11}, "this version"),
        ("weapons", {"name": "beam", "numArc": 1, "mass": 3, "cost": 11}, 'mean "numArcs"'),
        ("extras", {"name": "shrine", "mass": "3", "points": 11}, ""),
        ("fighters", {"type": "psionic", "mass": 3, "points": 11}, '"psionic" is not known'),
        ("fighters", {"type": "attack", "mass": 3, "points": 11}, "no hangar"),
        ("gunboatSquadrons", {"boats": [{"type": "ram"}], "mass": 3, "points": 11}, '"ram"'),
    ],
)
def test_an_unknown_part_is_inert_and_is_exported_as_it_came(where, entry, cause):
    fleet = read(ship(**{where: [entry]}))
    design = fleet.ships[0].design.build()
    bill = price(design, RULES)
    assert (design.edition, bill.mass_used, bill.npv) == ("fleet-book", 21 + 3, BARE + 11)
    assert [fitting.kind for fitting in design.fittings] == ["fire_control"]
    assert f"{where}[1], is kept as an inert part" in fleet.ships[0].notes[0]
    assert cause in fleet.ships[0].notes[0]
    back, notes = exported(fleet)
    assert back[where] == [entry]
    assert f"{design.unknown[0].name} is inert" in notes


def test_extras_may_have_any_shape():
    extras = {"shrine": {"mass": 1}, "mascot": "cat"}
    fleet = read(ship(extras=extras))
    assert [(each.name, each.mass) for each in fleet.ships[0].design.unknown] == [
        ("shrine", 1),
        ("mascot", None),
    ]
    assert exported(fleet)[0]["extras"] == extras


def designed(systems, keys="", rules=RULES):
    text = f'name = "X"\nmass = 100\nthrust = 2\nhull = 30\nrows = 4\nsystems = [{systems}]\n{keys}'
    return fleets_from(text, "x.toml", rules)[0]


@pytest.mark.parametrize(
    ("rules", "systems", "keys"),
    [
        (RULES, '{ kind = "beam", class = 5, arcs = "F" }', ""),
        (RULES, '{ kind = "magazine", mass = 5 }', ""),
        (CONTINUUM, '{ kind = "cloak" }', ""),
        (CONTINUUM, '{ kind = "flak_long_k_gun", class = 3, arcs = "F" }', ""),
        (CONTINUUM, '{ kind = "beam", class = 3, arcs = "F A" }', ""),
        (CONTINUUM, '{ kind = "hangar" }', 'loadout = { fighters = ["cannon attack"] }'),
    ],
)
def test_what_only_firecon_has_survives_with_a_note(rules, systems, keys):
    fleet = designed(systems, keys, rules)
    (back,) = read(json.loads(as_ftlibship([fleet], RULES)[0])).ships
    assert back.design.build() == fleet.ships[0].design.build()
    assert back.loadout == fleet.ships[0].loadout
    assert "ftLibShip has no " in as_ftlibship([fleet], RULES)[1][0]


def test_a_house_weapon_is_inert_without_its_rules_and_is_not_lost(tmp_path):
    (tmp_path / "ion.toml").write_text('systems.ion = { like = "pulse_torpedo", cost = 5 }')
    house = load_rules([tmp_path / "ion.toml"])
    fleet = designed('{ kind = "ion", arcs = "F" }', rules=house)
    without = read(exported(fleet, house)[0])
    assert [(each.mass, each.cost) for each in without.ships[0].design.unknown] == [(4, 20)]
    assert read(exported(without)[0], house).ships[0].design.systems[0].kind == "ion"


def test_launchers_stay_on_their_magazines():
    magazines = with_ids(
        {"name": "magazine", "capacity": 2}, {"name": "magazine", "capacity": 2, "modifier": "er"}
    )
    launchers = [{"name": "salvoLauncher", **FORE, "magazine": feed} for feed in ("s0", "s0", "s1")]
    fleet = read(ship(*magazines, *launchers, mass=60))
    design = fleet.ships[0].design.build()
    salvoes = fleet.ships[0].loadout.salvoes(design, RULES)
    fed = [each.magazine for each in lay_out(design, RULES, {}) if each.kind == "salvo_launcher"]
    assert [salvoes[2 * number : 2 * number + 2] for number in fed] == [[2, 0], [2, 0], [0, 2]]
    back = entries(exported(fleet)[0])
    feeds = [back[entry["magazine"]] for entry in back.values() if "magazine" in entry]
    assert [feed.get("modifier") for feed in feeds] == [None, None, "er"]


def test_older_and_looser_saves_are_read():
    pulsers = [{"name": "pulser", "leftArc": "F", "numArcs": arcs} for arcs in (2, 4, 5)]
    fleet = read(ship(*pulsers, armour=[4], notes="Long.\n" * 1000))
    design = fleet.ships[0].design
    assert [(len(each.arcs), each.count) for each in design.systems[1:]] == [(3, 1), (6, 2)]
    assert (design.armour, price(design.build(), RULES).problems) == ([4], [])
    assert exported(fleet)[0]["notes"] == "Long.\n" * 1000
