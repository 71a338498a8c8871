"""ftLibShip's JSON. Its schema and presets are not ours to ship: tests that need them may skip."""

import json
from collections import Counter
from pathlib import Path

import jsonschema
import pytest
from lzstring import LZString

from firecon import InputError
from firecon.files.catalogue import catalogue
from firecon.files.exporting import as_ftlibship, as_toml
from firecon.files.fleets import Fleet, berth_of, fleets_from, read_fleets
from firecon.files.thrust_rules import standard_rules
from firecon.thrust.arcs import arc_names
from firecon.thrust.construction import fitting_arcs, item_mass, price

THEIRS = Path(__file__).parents[3] / "shared/data/ftlibship"
with_their_files = pytest.mark.skipif(not THEIRS.exists(), reason="ftLibShip's files are absent")
RULES = standard_rules()
GRASER = {"name": "graser", "class": 1, "leftArc": "FP", "numArcs": 3}


def foreign(*weapons, **keys):
    systems = [{"name": "drive", "thrust": 4}, {"name": "fireControl"}]
    ship = {"name": "Żuraw 🚀", "mass": 40, "hull": {"points": 12, "rows": 4}, "systems": systems}
    return json.dumps(ship | {"weapons": list(weapons)} | keys)


def berths(text):
    return [berth for fleet in fleets_from(text, "ship", RULES) for berth in fleet.berths]


def essence(berth):
    """All that makes a design what it is, whatever the order of its lines."""
    design = berth.design.build()
    systems = Counter()
    for fitting in design.fittings:
        kind = RULES.systems[fitting.kind]
        mass = item_mass(kind, fitting, design.mass, [])
        systems[fitting.kind, fitting.size, fitting_arcs(kind, fitting), mass] += fitting.count
    keys = [
        "name",
        "faction",
        "type",
        "mass",
        "thrust",
        "drive",
        "ftl",
        "civilian",
        "hull",
        "rows",
        "armour",
        "book_hull",
    ]
    groups = [group.key for group in berth.loadout.groups(design, RULES)]
    return [getattr(design, key) for key in keys], systems, groups, berth.points(RULES)


def test_its_heavy_grasers_are_ours_and_its_plain_one_is_not():
    both = foreign(GRASER | {"heavy": True, "highIntensity": True}, GRASER | {"heavy": True})
    kinds = [fitting.kind for fitting in berths(both)[0].design.systems]
    assert kinds == ["fire_control", "graser", "alternate_graser"]
    with pytest.raises(InputError, match="plain graser"):
        berths(foreign(GRASER))


def test_all_that_cannot_be_represented_is_named_at_once():
    weapons = [{"name": "gatling"}, {"name": "kgun", "class": 2, "modifier": "long"}]
    with pytest.raises(InputError) as error:
        berths(foreign(*weapons, armour=[[2, 1]], fighters=[{"type": "attack", "mods": ["fast"]}]))
    for what in ("gatling", "long kgun", "regenerating armour", "fast attack fighters"):
        assert what in str(error.value)


def test_a_different_price_is_explained():
    # 40 + hull 24 + drive 16 + fire control 4 + AMT 8 = 92; there the AMT costs 10.
    (berth,) = berths(foreign(ordnance=[{"name": "amt"}], points=94))
    assert "an AMT costs 10 there" in berth.notes[0]
    assert "claims 94 points" in berth.notes[1]
    assert berth.points(RULES)[0] == 92


@pytest.mark.parametrize("wrapping", ["{}", " {}\r\n", "https://example.org/builder/?ship={}"])
def test_a_share_code_reads_as_its_json(run, wrapping):
    code = wrapping.format(LZString().compressToEncodedURIComponent(foreign()))
    assert berths(code) == berths(foreign())
    assert run("check", code, "--json").json[0]["name"] == "Żuraw 🚀"
    assert run("check", code.strip()[:-25]).status == 2


def exportable():
    return [berth_of(ship, RULES) for ship in catalogue() if ship.drive != "node"]


def test_catalogue_ships_go_there_and_back_unchanged():
    for berth in exportable():
        for text, _ in (as_ftlibship([Fleet("", [berth])], RULES), as_toml([Fleet("", [berth])])):
            assert essence(berths(text)[0]) == essence(berth), berth.name


def test_what_their_format_cannot_hold_is_named(run, tmp_path):
    result = run("convert", "Fo'Sath'Aan", "-o", tmp_path / "alien.json")
    assert (result.status, list(tmp_path.glob("*.json"))) == (2, [])
    assert "cannot hold a drive node, " in result.err


@with_their_files
@pytest.mark.parametrize("file", ["preset-fleets.json", "builder-presets.json"])
def test_the_presets_price_as_ftlibship_does_but_for_the_boat_bay(file):
    ships = json.loads((THEIRS / "expected.json").read_text())["ships"]
    expected = [ship for ship in ships if ship["file"] == "preset-fleets.json"]  # the same 65
    found = [berth for fleet in read_fleets(THEIRS / file, RULES) for berth in fleet.berths]
    assert len(found) == 65
    for berth, theirs in zip(found, expected, strict=True):
        bill = price(berth.design.build(), RULES)
        bay = 3 * sum(s.mass * s.count for s in berth.design.systems if s.kind == "boat_bay")
        assert (berth.name, bill.mass_used, bill.problems) == (theirs["name"], theirs["mass"], [])
        empty = theirs["points_without_fighters"] + bay, theirs["cpv_without_fighters"]
        assert (bill.npv, bill.cpv) == empty, berth.name
        assert berth.points(RULES) == (theirs["points"] + bay, theirs["cpv"]), berth.name


@with_their_files
def test_what_is_written_is_valid_by_their_schema_and_reads_back():
    validator = jsonschema.Draft7Validator(json.loads((THEIRS / "ship.schema.json").read_text()))
    fleets = [*read_fleets(THEIRS / "preset-fleets.json", RULES), Fleet("Ours", exportable())]
    text, _ = as_ftlibship(fleets, RULES)
    for fleet in json.loads(text):
        for ship in fleet["ships"]:
            validator.validate(ship)
    before = [essence(berth) for fleet in fleets for berth in fleet.berths]
    assert list(map(essence, berths(text))) == before
    assert list(map(essence, berths(as_toml(fleets)[0]))) == before


@with_their_files
def test_a_game_file_gives_its_ships():
    assert len(read_fleets(THEIRS / "intro-scenario.ftgame.json", RULES)[0].berths) == 10


def test_a_system_and_its_arc_may_be_typed_in_any_case():
    tidy = {"name": "torpedoPulse", "leftArc": "FP", "numArcs": 3}
    typed = tidy | {"name": " TORPEDO pulse", "leftArc": "fp "}
    assert essence(berths(foreign(typed))[0]) == essence(berths(foreign(tidy))[0])


@pytest.mark.parametrize(
    ("weapon", "arcs"),
    [
        ({"name": "needle", "class": 1, "numArcs": 2}, ["F"]),  # its lightest
        ({"name": "beam", "class": 2, "numArcs": 4}, ["FP", "F", "FS"]),
        (GRASER | {"heavy": True, "numArcs": 2}, ["FP", "F", "FS"]),
        ({"name": "beam", "class": 1, "numArcs": 1}, ["F", "FS", "AS", "A", "AP", "FP"]),
    ],
)
def test_arcs_are_read_as_ftlibship_reads_them(weapon, arcs):
    design = berths(foreign(weapon | {"leftArc": "FP"}))[0].design.build()
    fitting = design.fittings[-1]
    assert set(arc_names(fitting_arcs(RULES.systems[fitting.kind], fitting))) == set(arcs)
    assert price(design, RULES).problems == []


def exported(system):
    (berth,) = berths(
        f"name = 'X'\nmass = 100\nthrust = 2\nftl = true\nhull = 30\nsystems = [{system}]"
    )
    text, notes = as_ftlibship([Fleet("", [berth])], RULES)
    assert essence(berths(text)[0]) == essence(berth)
    return json.loads(text), " ".join(notes)


@pytest.mark.parametrize("arc", ["F", "FS", "AS", "A", "AP", "FP"])
def test_a_needle_beam_has_two_arcs_there_and_comes_back_with_its_own(arc):
    ship, notes = exported(f"{{ kind = 'needle_beam', arcs = ['{arc}'] }}")
    assert ship["weapons"][0]["numArcs"] == 2
    assert "two arcs" in notes


def test_a_tug_carries_a_multiple_of_five_there():
    ship, _ = exported("{ kind = 'tug_drive', carries = 52 }")
    assert ship["systems"][-1]["transferMass"] == 50  # 10 mass of drive, as here


@pytest.mark.parametrize(
    ("kind", "word"), [("amt", "AMT"), ("cloak", "cloak"), ("full_streamlining", "streamlining")]
)
def test_an_export_says_where_their_price_will_differ(kind, word):
    assert word in exported(f"{{ kind = '{kind}' }}")[1].partition("may differ")[2]
