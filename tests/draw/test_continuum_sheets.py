"""Continuum's sheets and packs, and what both editions gained with them."""

import json
import random

import pytest
from pypdf import PdfReader
from support.sheets import assert_tidy, inside, on_page, roles

from firecon.draw.sheets import continuum_notes
from firecon.draw.sheets.packs import pack_pages, ship_figure, ship_sheet
from firecon.draw.sheets.pages import PAPERS
from firecon.draw.sheets.ship_body import ARMOUR_BOX, REGENERATIVE_BOX
from firecon.draw.sheets.symbols import symbol
from firecon.files.printable import ThrustSide
from firecon.files.thrust.fleet_reading import fleets_in
from firecon.files.thrust.fleets import Fleet
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.rules import WEAPON
from firecon.thrust.space.arcs import ARC_NAMES

RULES = standard_rules()
CONTINUUM = RULES.of("continuum")


def ship(systems=(), **keys):
    design = {"name": "Test", "edition": "continuum", "mass": 100, "hull": 20, "thrust": 4}
    return fleets_in(design | {"systems": list(systems)} | keys, "test", RULES, None)[0].ships[0]


def sheet(systems=(), **keys):
    return ship_figure(ship(systems, **keys), RULES)


def packed(ships, paper="a4"):
    return pack_pages([ThrustSide(Fleet("Fleet", ships), RULES)], paper)


def words(*figures):
    return " ".join(" ".join(text.text for figure in figures for text in figure.texts()).split())


def by_number(figure, role):
    return {part.number: part for part in roles([figure], role)}


def random_fitting(rng, kind):
    fitting = {"kind": kind.key, "count": rng.choice([1, 1, 2, 5])}
    if kind.sizing.has_classes():
        fitting["class"] = rng.randint(1, kind.sizing.classes())
    if kind.sizing.mounts:
        fitting["arcs"] = rng.sample(ARC_NAMES, rng.randint(1, 6))
    if kind.sizing.sized:
        fitting["mass"] = rng.randint(1, 120)
    if kind.role is WEAPON and rng.random() < 0.3:
        fitting["turret"] = rng.randint(1, 3)
    return fitting


def random_ship(rng, kinds):
    """Seldom legal: the designer draws whatever is typed."""
    systems = [random_fitting(rng, kind) for kind in [*kinds, CONTINUUM.systems["turret"]]]
    armour = [rng.randint(1, 30) for _ in range(rng.randint(0, 5))]
    fighters = [*rng.sample(["heavy", "fast", "long range", "ace", "ftl"], rng.randint(0, 4))]
    squadron = {"boats": rng.choices(list(CONTINUUM.gunboats), k=6), "mods": ["heavy"], "ecm": 3}
    loadout = {"gunboats": [squadron] * rng.randint(0, 2)}
    if any(kind.role.name == "hangar" for kind in kinds):
        loadout["fighters"] = " ".join([*fighters, rng.choice(list(CONTINUUM.fighters))])
    return ship(
        systems,
        mass=rng.randint(5, 300),
        hull=rng.choice([1, 3, rng.randint(4, 150)]),
        rows=rng.randint(3, 6),
        armour=armour,
        regenerative=[rng.randint(0, boxes) for boxes in armour],
        stealth=rng.randint(0, 2),
        unknown=[{"name": "W" * rng.randint(1, 60), "count": 12}] * rng.randint(0, 2),
        loadout=loadout,
        **{key: rng.random() < 0.4 for key in ("flawed", "beta_arcs", "advanced_ftl")},
    )


@pytest.mark.parametrize("paper", PAPERS)
def test_random_designs_with_every_kind_draw_whole_with_no_overlap(paper):
    rng = random.Random(paper)
    kinds = rng.sample(list(CONTINUUM.systems.values()), len(CONTINUUM.systems))
    ships = [random_ship(rng, kinds[n::12]) for n in range(12)]
    pages = packed(ships, paper)
    assert_tidy(pages)
    assert len(roles(pages, "hull")) == sum(each.design.hull for each in ships)
    assert {part.scale for part in roles(pages, "system")} == {1}
    text = words(*pages)
    assert [kind.name for kind in kinds if kind.name not in text] == []


def test_every_kind_has_a_symbol_of_its_own():
    kinds = [*CONTINUUM.systems, "ftl", "advanced_ftl", "flaw", "unknown"]
    drawn = {symbol(kind, "Thing 2", "weapon", (), "continuum") for kind in kinds}
    assert len(drawn) == len(kinds)
    assert symbol("of_house_rules", "Thing 2", "weapon", (), "continuum") not in drawn
    assert continuum_notes.SYSTEMS.keys() <= CONTINUUM.systems.keys()


def test_the_key_names_each_number():
    beams = {"kind": "beam", "class": 2, "arcs": "FS AS", "count": 2}
    torpedo = {"kind": "overload_pulse_torpedo", "arcs": "F"}
    text = words(sheet([beams, {"kind": "advanced_screen"}, beams, torpedo], advanced_ftl=True))
    assert "1–2, 4–5 Beam 2: 2D to 12, 1D to 24" in text
    assert "overloaded: 2+ to 4, 3+ to 8, 4+ to 12, 5+ to 16, 6+ to 20; damage 1D6+2" in text
    assert "3 Advanced screen" in text
    assert "8 Advanced FTL drive" in text


def test_a_turret_frames_its_own_weapons_which_have_no_arcs():
    beam = {"kind": "beam", "class": 3, "arcs": "F"}
    turrets = [{"kind": "turret", "arcs": arcs} for arcs in ("FP F FS", "AS A AP")]
    figure = sheet([*turrets, beam | {"turret": 2}, beam, beam | {"turret": 1}])
    parts = by_number(figure, "system")
    held = [
        {number for number, part in parts.items() if inside(on_page(part), on_page(frame))}
        for frame in roles([figure], "frame")[1:]
    ]
    assert held == [{0, 4}, {1, 2}]
    assert len(parts[2].marks) == len(parts[3].marks) - 1


@pytest.mark.parametrize(("beta", "sides"), [(False, {-1, 1}), (True, {0, 1})])
def test_beta_arcs_start_at_the_bow(beta, sides):
    figure = sheet([{"kind": "beam", "class": 3, "arcs": "F"}], beta_arcs=beta)
    across = [round(x - 12, 6) for x, _ in by_number(figure, "system")[0].marks[0].points]
    assert {(x > 0) - (x < 0) for x in (min(across), max(across))} == sides


@pytest.mark.parametrize(("level", "rows"), [(0, []), (1, [2]), (2, [1, 3])])
def test_stealth_marks_end_the_rows_that_lose_it(level, rows):
    figure = sheet(stealth=level)
    hull = by_number(figure, "hull")
    assert [mark.y for mark in roles([figure], "stealth")] == [hull[5 * n - 1].y for n in rows]


def test_regenerative_boxes_start_their_layer():
    figure = sheet(armour=[3, 1, 1, 1, 2], regenerative=[2, 0, 0, 0, 1])
    inner, outer = roles([figure], "armour 0"), roles([figure], "armour 4")
    assert [box.marks for box in inner] == [REGENERATIVE_BOX, REGENERATIVE_BOX, ARMOUR_BOX]
    assert [box.marks for box in outer] == [REGENERATIVE_BOX, ARMOUR_BOX]
    assert outer[0].y < inner[0].y


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_magazines_say_which_launchers_they_feed(edition):
    launchers = [{"kind": "salvo_launcher", "magazine": number} for number in (2, 2, 1)]
    text = words(sheet([*launchers, {"kind": "magazine", "mass": 4, "count": 2}], edition=edition))
    assert "Magazine 4 feeds launcher 3 Magazine 5 feeds launchers 1 and 2" in text


def test_a_light_group_has_eight_fighters_and_a_squadron_its_boats():
    loadout = {"fighters": "fast light", "gunboats": [{"boats": ["4 beam", "gatling"]}]}
    figure = sheet([{"kind": "hangar"}, {"kind": "gunboat_rack"}], loadout=loadout)
    sizes = [part.width for part in figure.parts if part.width == part.height and not part.role]
    fighters, boats, endurance = (sizes.count(size) for size in (8, 9, 6.4))
    assert (fighters, boats, endurance) == (8, 5, 4 + 6)
    assert "a Fast light fighters, hangar 1 b Gunboats: 4 beam, 1 gatling, rack 2" in words(figure)


def test_the_reference_gives_the_dice_of_a_gunboats_weapon():
    loadout = {"gunboats": [{"boats": ["k gun"]}]}
    text = words(*packed([ship([{"kind": "gunboat_rack"}], loadout=loadout)]))
    assert "Short-range K-gun 2 2+ to 4, 3+ to 8" in text


@pytest.mark.parametrize(
    ("edition", "name"), [("fleet-book", "Fleet Book"), ("continuum", "Continuum")]
)
def test_an_unknown_system_is_named_and_a_short_price_says_so(edition, name):
    unknown = [{"name": "Warp harp", "count": 2}, {"name": "Kettle", "mass": 1, "cost": 3}]
    odd = ship(unknown=unknown, edition=edition)
    text = words(ship_figure(odd, RULES))
    assert "2 × Warp harp NOT WORKING ? Kettle NOT WORKING" in text
    assert "leaving out 2 unknown systems" in text
    assert f"{name} edition" in text
    assert "The points leave out unknown systems on Test." in words(*packed([odd]))
    assert "leaving out" not in words(sheet(unknown=unknown[1:], edition=edition))
    assert "Warp harp" in json.dumps(ship_sheet(odd, RULES))


def test_the_reference_has_pages_of_its_own_with_only_what_is_carried():
    systems = [{"kind": "graser", "class": 2, "arcs": "FP F FS"}, {"kind": "holofield"}]
    sheets, reference = packed([ship([*systems, {"kind": "submunition"}])])
    text = words(reference)
    assert roles([sheets], "hull")
    assert "2D to 12, 1D to 24 mu. Damage per hit: 1D3." in text
    assert "as in P2 S1" in text  # CON-MOVE-2, where the Fleet Book forbids it
    for told in ("15 Power cores", "Klein, Kozell", "Holofield", "Only advanced screens count"):
        assert told in text
    for absent in ("K-gun", "Stealth", "Fighters", "Gunboats"):
        assert absent not in text
    for page in (sheets, reference):
        assert "Continuum edition" in page.parts[-1].marks[0].text


def test_ships_of_two_editions_get_a_pack_each_unless_one_is_asked_for(run, tmp_path):
    own, output = tmp_path / "own.toml", tmp_path / "out.pdf"
    own.write_text('name = "Own"\nedition = "continuum"\nmass = 60\nhull = 18\nthrust = 4\n')

    def editions(*options):
        assert run("sheet", "NAC/Furious", own, "-o", output, *options).status == 0
        text = " ".join(" ".join(page.extract_text() for page in PdfReader(output).pages).split())
        return [f"{name} edition" in text for name in ("Fleet Book", "Continuum")]

    assert editions() == [True, True]
    assert editions("--edition", "continuum") == [False, True]
    assert run("sheet", "siege-of-sol", "-o", output, "--edition", "continuum").status == 2
