"""Sheets, from their geometry and from the files that are written."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from support.cases import first_few, slow_if
from support.sheets import assert_tidy, roles

from firecon.draw.sheets import symbols
from firecon.draw.sheets.packs import pack_pages, pack_pdf, ship_figure, ship_sheet
from firecon.draw.sheets.pages import PAPERS
from firecon.draw.sheets.screen import card_sheets
from firecon.draw.sheets.ship_sheet import ShipSheet
from firecon.draw.sheets.symbol_shapes import SIDE
from firecon.files.printable import ThrustSide, find_sides
from firecon.files.scenarios import built_in_scenarios
from firecon.files.thrust.catalogue import catalogue
from firecon.files.thrust.fleet_reading import find_all, fleets_in
from firecon.files.thrust.fleets import Fleet, fleet_ship_of
from firecon.files.thrust.rules import standard_rules

RULES = standard_rules()
DRAWN_KINDS = {*symbols._RINGED, *symbols._PLAIN, *symbols._ARMED}
ODD = '<b>&"[red] Émile Ωμέγα Жуков'
both_papers = pytest.mark.parametrize("paper", PAPERS)


def fleet_ship(systems=(), **keys):
    ship = {"name": "Test", "mass": 60, "hull": 18, "thrust": 4, "systems": list(systems)} | keys
    return fleets_in(ship, "test", RULES, None)[0].ships[0]


def packed(fleet_ships, paper, name="Fleet"):
    return pack_pages([ThrustSide(Fleet(name, fleet_ships), RULES)], paper)


@pytest.mark.slow
@both_papers
def test_every_catalogue_ship_is_drawn_whole_and_at_one_size(paper):
    ships = catalogue()
    pages = packed([fleet_ship_of(ship, RULES) for ship in ships], paper)
    assert_tidy(pages)
    assert len(roles(pages, "hull")) == sum(ship.build().hull for ship in ships)
    assert {(part.width, part.scale) for part in roles(pages, "system")} == {(SIDE, 1)}


@pytest.mark.parametrize("paper", first_few(1, PAPERS))
@pytest.mark.parametrize("name", [*built_in_scenarios(), "Galactica/Gunstar", "Galactica/Azure"])
def test_every_scenario_prints(name, paper):
    assert_tidy(pack_pages(find_sides([name], [])[0], paper))


@both_papers
def test_a_mass_620_ship_keeps_its_size(paper):
    systems = [{"kind": "beam", "class": 3, "arcs": arcs, "count": 8} for arcs in ("F", "FP", "FS")]
    systems += [{"kind": "pds", "count": 20}, {"kind": "hangar", "count": 8}]
    pages = packed([fleet_ship(systems, mass=620, hull=248, armour=60)], paper)
    assert_tidy(pages)
    assert {part.scale for part in roles(pages, "hull")} == {1}


@both_papers
@pytest.mark.parametrize(
    "kind",
    slow_if(
        lambda kind: kind["kind"] == "hangar",
        [{"kind": "hangar"}, {"kind": "beam", "class": 3, "arcs": "AP"}],
    ),
)
def test_500_systems_share_a_page(kind, paper):
    pages = packed([fleet_ship([kind | {"count": 500}], mass=5000, hull=1500)], paper)
    assert_tidy(pages)
    assert [len(roles([page], "system")) for page in pages if roles([page], "system")] == [504]


@both_papers
@pytest.mark.parametrize("name", ["W" * 60, "Indefatigable " * 4 + "Ship"])
def test_long_names_fit(name, paper):
    assert_tidy(packed([fleet_ship(name=name, faction=name, type=name)], paper, name))


def test_every_kind_has_a_symbol_of_its_own():
    assert RULES.systems.keys() <= DRAWN_KINDS
    drawn = {symbols.symbol(kind, "Thing 2", "weapon", ()) for kind in DRAWN_KINDS}
    assert len(drawn) == len(DRAWN_KINDS)
    assert_tidy(packed([fleet_ship({"kind": kind} for kind in RULES.systems)], "a4"))


def test_weapons_stand_where_they_fire():
    beams = [{"kind": "beam", "class": 3, "arcs": arcs} for arcs in ("A", "FS AS", "AP FP", "F")]
    parts = sorted(roles([ship_figure(fleet_ship(beams), RULES)], "system"), key=lambda p: p.number)
    aft, starboard, port, fore = parts[:4]
    assert port.x < fore.x == aft.x < starboard.x
    assert fore.y < port.y == starboard.y < aft.y


def test_primitives_are_json_with_each_box_and_system_tagged():
    ship = fleet_ship([{"kind": "pds"}], armour=[3, 2])
    tags = [tuple(part[4:]) for part in json.loads(json.dumps(ship_sheet(ship, RULES)))["parts"]]
    counts = {
        "hull": 18,
        "armour 0": 3,
        "armour 1": 2,
        "system": len(ShipSheet(ship, RULES).systems),
    }
    for role, count in counts.items():
        assert sorted(index for name, index in tags if name == role) == list(range(count))


def test_a_set_up_holds_each_design_once():
    card = {"rows": [2, 2], "crew_boxes": [4], "armour": [], "systems": [], "thrust": 4}
    found = card_sheets([card | {"advanced": advanced} for advanced in (False, True, False)])
    assert (len(found["sheets"]), found["sheetOf"]) == (2, [0, 1, 0])


def words(path):
    if path.suffix == ".svg":
        texts = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
        return " ".join(text.text for text in texts)
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def ship_file(path, name, hull=18):
    path.write_text(f"name = '{name}'\nmass = 60\nhull = {hull}\nthrust = 4\n", encoding="utf-8")
    return path


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_names_show_as_typed(run, tmp_path, suffix):
    output = tmp_path / f"out{suffix}"
    result = run("sheet", ship_file(tmp_path / "ship.toml", ODD), "-o", output, "--json")
    assert (result.status, result.json["notes"]) == (0, [])
    assert ODD in words(output)


def test_a_character_that_the_font_lacks_is_marked_and_reported(run, tmp_path):
    ship = ship_file(tmp_path / "ship.toml", "Yamato \u0378")  # Unicode has no such letter
    said = run("sheet", ship, ship, "-o", tmp_path / "out.pdf").out
    assert said.count("font here lacks") == said.count("\u0378") == 1
    assert "Yamato \ufffd" in words(tmp_path / "out.pdf")
    run("sheet", ship, "-o", tmp_path / "out.svg")
    assert "\u0378" in words(tmp_path / "out.svg")


def test_an_illegal_design_says_so(run, tmp_path):
    ship = ship_file(tmp_path / "ship.toml", "Frail", hull=2)
    assert run("sheet", ship, "-o", tmp_path / "out.svg").status == 0
    assert "ILLEGAL DESIGN" in words(tmp_path / "out.svg")


def test_the_reference_has_only_what_the_fleet_carries(tmp_path):
    output = tmp_path / "out.pdf"
    output.write_bytes(pack_pdf(find_all(["UNSC/Lake Mk III"], RULES), RULES, "letter"))
    assert "Graser" in words(output)
    assert "K-gun" not in words(output)
    assert PdfReader(output).pages[0].mediabox.width == 612


def test_house_rules_reach_the_sheet(run, tmp_path):
    ship = ship_file(tmp_path / "ship.toml", "Lancer")
    ship.write_text(ship.read_text() + "systems = [{ kind = 'fusion_lance', arcs = 'F' }]\n")
    assert run("sheet", ship, "-o", tmp_path / "out.pdf", "--rules", "fusion-lance").status == 0
    assert "FL" in words(tmp_path / "out.pdf")
    assert "Fusion lance" in words(tmp_path / "out.pdf")


@pytest.mark.parametrize(
    "arguments",
    [
        ["NAC/Furious", "-o", "out.png"],
        ["NAC/Furious", "-o", "out.pdf", "--paper", "a3"],
        ["Galactica/Battlestra", "-o", "out.pdf"],
        ["ship.svg", "-o", "ship.svg"],
    ],
)
def test_a_refusal_writes_nothing(run, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    text = ship_file(Path("ship.svg"), "Test").read_text()
    assert run("sheet", *arguments).status == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"ship.svg": text}


def test_an_empty_hangar_leaves_later_groups_where_they_are(run, tmp_path):
    ship = tmp_path / "ship.toml"
    ship.write_text(
        'name = "X"\nmass = 60\nhull = 9\nthrust = 0\nsystems = [{ kind = "hangar", count = 3 }]\n'
        'loadout = { fighters = ["interceptor", "none", "torpedo"] }'
    )
    run("sheet", ship, "-o", tmp_path / "ship.svg")
    drawn = (tmp_path / "ship.svg").read_text(encoding="utf-8")
    assert "Interceptors, hangar 1" in drawn
    assert "Torpedo fighters, hangar 3" in drawn


@pytest.mark.parametrize(
    ("name", "ranges"),
    [
        ("NAC/Furious", "Beam 3: 3 dice within 12, 2 dice within 24, 1 die within 36"),
        ("NAC/Furious", "Pulse torpedo: needs 2+ within 6, needs 3+ within 12"),
        ("convoy", "Ph-3 range 15"),
    ],
)
def test_a_sheet_gives_its_weapons_ranges(run, tmp_path, name, ranges):
    assert run("sheet", name, "-o", tmp_path / "ship.pdf").status == 0
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "ship.pdf").pages)
    assert ranges in " ".join(text.split())
