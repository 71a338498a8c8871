"""Fleets against club formats. Prices are the Fleet Books' own."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import firecon
from firecon.files.errors import InputError
from firecon.files.schemas import schema_text
from firecon.files.thrust.catalogue import catalogue_ship
from firecon.files.thrust.club_formats import example_formats, find_format, format_from
from firecon.files.thrust.converting import converted
from firecon.files.thrust.exporting import as_ftlibship, ship_keys
from firecon.files.thrust.fleet_reading import fleet_from, fleets_from
from firecon.files.thrust.format_checks import breaches
from firecon.files.thrust.rules import load_rules, standard_rules

RULES = standard_rules()
LEAGUE = Path(__file__).parents[1] / "data/format-1/league.toml"
FURIOUS = ship_keys(catalogue_ship("NAC/Furious"))  # mass 64, 219 points


def fleet(*ships, **keys):
    designs = {f"D{n}": ship for n, ship in enumerate(ships) if isinstance(ship, dict)}
    lines = [{"design": f"D{n}" if isinstance(s, dict) else s} for n, s in enumerate(ships)]
    return fleet_from({"name": "F", "designs": designs, "ships": lines, **keys}, "", RULES)


def found(ships, **keys):
    return breaches(ships, format_from({"name": "Club", **keys}, "club.toml", RULES), RULES)


# The Ark Royal is mass 200 and 690 points, and its six fighter groups are 18 each.
CARRIER_GROUP = ("NAC/Ark Royal", "NAC/Furious", "NAC/Furious")  # 798 + 2 × 219 = 1236


@pytest.mark.parametrize(
    ("key", "kept", "broken", "sentence"),
    [
        ("limit", 1236, 1235, "The fleet costs 1236 NPV, which is 1 over the limit of 1235."),
        ("largest_ship", 200, 199, "Ark Royal: the mass is 200, and the largest allowed is 199."),
        ("capital_share", "65%", 64, "cost 798 NPV of 1236, and the format allows 64% of the"),
        ("most_ships", 3, 2, "The fleet has 3 ships, and the format allows 2."),
        ("least_ships", 3, 4, "The fleet has 3 ships, and the format needs at least 4."),
        ("most_fighter_groups", 6, 0, "has 6 fighter groups, and the format allows none."),
        ("most_of_one_design", 2, 1, "has 2 ships of the design Furious, and the format allows 1."),
        ("factions", " n.a.c. ", ["ESU", "FSE"], "Ark Royal and Furious: the faction is NAC, and"),
        ("banned_systems", "graser", "Pulse Torpedo", "Furious: fitted with Pulse torpedo"),
        ("edition", "any", "Continuum", "follows the Fleet Book edition, and the format is for"),
    ],
)
def test_each_limit_at_its_edge(key, kept, broken, sentence):
    ships = fleet(*CARRIER_GROUP, points="cpv", limit=1)
    assert found(ships, **{key: kept}) == []
    [breach] = found(ships, **{key: broken})
    assert sentence in breach


def test_the_capital_share_is_of_the_limit():
    assert found(fleet("NAC/Ark Royal"), limit=1596, capital_share=50) == []
    assert "allows 797.5 NPV" in found(fleet("NAC/Ark Royal"), limit=1595, capital_share=50)[0]
    assert found(fleet("NAC/Ark Royal"), capital_share=0, capital_mass=201) == []


def test_cpv():
    # CPV has 64² / 100 = 41 for the basic hull, where NPV has 64.
    assert found(fleet("NAC/Furious"), points="CPV", limit=196) == []
    assert "costs 196 CPV" in found(fleet("NAC/Furious"), points="cpv", limit=195)[0]


def test_one_faction_and_ftl():
    ships = fleet("NAC/Furious", "UNSC/Lake", FURIOUS | {"faction": "", "ftl": False})
    assert found(ships, one_faction=True, needs_ftl=True) == [
        "The fleet mixes NAC and UNSC, and the format allows one faction.",
        "Furious: no faction is stated, and the format needs one for the whole fleet.",
        "Furious: no FTL drive, and the format needs one on every ship.",
    ]


def test_a_book_design_is_known_by_its_build():
    singly = [s | {"count": 1} for s in FURIOUS["systems"][::-1] for _ in range(s.get("count", 1))]
    renamed = FURIOUS | {"name": "Mine", "faction": "", "systems": singly}
    assert found(fleet(renamed), book_designs_only=True, factions="NAC") == []
    assert "2 ships of the design" in found(fleet(renamed, FURIOUS), most_of_one_design=1)[0]
    freighter = ship_keys(catalogue_ship("Heavy Freighter"))
    others = [system for system in freighter["systems"] if system["kind"] != "cargo"]
    holds = [{"kind": "cargo", "mass": 21, "count": 3}, {"kind": "cargo", "mass": 20}]
    assert found(fleet(freighter | {"systems": others + holds}), book_designs_only=True) == []
    exported = as_ftlibship([fleet(*CARRIER_GROUP)], RULES)[0]
    assert found(fleets_from(exported, "f.json", RULES)[0], book_designs_only=True) == []


def test_what_is_not_a_book_design():
    turned = [s | {"arcs": "A"} if s["kind"] == "pulse_torpedo" else s for s in FURIOUS["systems"]]
    for ship, breach in [
        (FURIOUS | {"systems": turned}, "it differs from NAC/Furious in its systems."),
        (FURIOUS | {"hull": FURIOUS["hull"] - 1}, "it differs from NAC/Furious in its hull."),
        (FURIOUS | {"faction": "ESU"}, "marked ESU, but the design is NAC/Furious."),
        ("UNSC/Lake", "a fan design"),
    ]:
        assert breach in found(fleet(ship), book_designs_only=True)[0]
    assert found(fleet("UNSC/Lake"), book_designs_only=True, fan_designs=True) == []


def test_a_converted_book_design_is_one_in_continuum():
    ship = ship_keys(converted(catalogue_ship("NAC/Ark Royal"), "continuum", RULES)[0])
    ships = fleet(ship, edition="continuum")
    assert found(ships, edition="continuum", book_designs_only=True) == []


@pytest.mark.parametrize(
    ("change", "breach"),
    [
        ({"mass": 50}, "Furious: an illegal design. Mass"),
        ({"unknown": [{"name": "Zapper"}]}, 'Firecon does not know "Zapper".'),
        ({"unknown": [{"name": "Zapper", "mass": 0, "cost": 0}]}, 'does not know "Zapper".'),
    ],
)
def test_no_format_passes_an_illegal_ship_or_an_unknown_system(change, breach):
    assert breach in found(fleet(FURIOUS | change))[0]


def test_an_empty_fleet_does_not_pass():
    assert "no ships" in found(replace(fleet("NAC/Furious"), ships=[]))[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("points = 1500", "give the number of points as `limit`"),
        ("capital_share = 0.5", "for 50%, write 50"),
        ("largest_shp = 90", 'did you mean "largest_ship"?'),
        ('banned_systems = ["wave gum"]', 'did you mean "wave_gun"?'),
        ("least_ships = 4\nmost_ships = 3", "most_ships: should be 4 or more"),
        ("format = 2", "upgrade Firecon"),
        ("ships = []", "is a fleet, not a club format"),
        ("# nothing", "holds no club format"),
    ],
)
def test_a_faulty_format_is_refused_with_the_cause(run, tmp_path, text, cause):
    (tmp_path / "club.toml").write_text(text)
    ran = run("check", "NAC/Furious", "--format", tmp_path / "club.toml")
    assert (ran.status, ran.out) == (2, "")
    assert cause in " ".join(ran.err.split())


def test_the_examples_and_the_sample_are_read_and_fit_the_schema():
    schema = Draft202012Validator(json.loads(schema_text("club-format")))
    for path in [*example_formats().values(), LEAGUE]:
        keys = tomllib.loads(path.read_text())
        schema.validate(keys)
        assert find_format(path, RULES).model_dump(include=set(keys)) == keys


def test_each_post_has_its_own_verdict_and_no_sums(run, tmp_path):
    posts = [tmp_path / "first.txt", tmp_path / "second.txt"]
    for post, ship in zip(posts, ("NAC/Furious", "NAC/Ark Royal"), strict=True):
        run("convert", ship, "-o", post)
    ran = run("check", *posts, "--format", "patrol-600")
    assert ran.status == 1 and ran.out.startswith("first.txt, at 219 NPV, ")
    assert "second.txt, at 798 NPV, breaks" in ran.out and "Hull rows" not in ran.out


def test_the_command_and_the_function(run):
    ran = run("check", "NAC/Furious", "--format", "Book 1500")
    assert (ran.status, "keeps to the format" in ran.out) == (0, True)
    ran = run("check", *["NAC/Furious"] * 3, "--format", "patrol-600")  # they count together
    assert (ran.status, ran.out.count("57 over the limit")) == (1, 1)
    ran = run("check", "NAC/Ark Royal", "--format", LEAGUE, "--json")
    verdict = firecon.check_format("NAC/Ark Royal", LEAGUE)
    assert (ran.status, verdict.valid, verdict.total) == (1, False, 798)
    assert ran.json[0]["format"]["breaches"] == verdict.breaches
    assert "allows 750 NPV" in verdict.breaches[0]
    assert 'did you mean "book-1500"' in run("check", "NAC/Furious", "--format", "book150").err


def test_firecon_s_own_designs_count_as_fan_designs():
    ours = fleet("Firecon/Borzoi", edition="continuum")
    keys = {"edition": "continuum", "book_designs_only": True}
    assert found(ours, **keys, fan_designs=True) == []
    assert "a fan design" in found(ours, **keys)[0]


def test_a_format_names_its_own_house_rules(tmp_path, run):
    house, league = tmp_path / "house.toml", tmp_path / "league.toml"
    house.write_text('prices.ftl = 3\nsystems.lance.like = "pulse_torpedo"')
    league.write_text('Rules = "house"\nlimit = 225\nbanned_systems = "lance"')
    # The Furious costs 219, and has 6 mass of FTL drive.
    assert firecon.check_format("NAC/Furious", league).total == 225
    assert firecon.check_format("NAC/Furious", league, house).total == 225
    assert "at 225 NPV, keeps to" in run("check", "NAC/Furious", "--format", str(league)).out
    league.write_text('rules = "house.toml"\nedition = "continuum"')
    with pytest.raises(InputError, match='needs edition = "continuum"'):
        firecon.check_format("NAC/Furious", league)
    house.unlink()
    with pytest.raises(InputError, match="not a file beside the format"):
        firecon.check_format("NAC/Furious", league)


def test_a_format_follows_house_rules_and_is_not_mistaken_for_them(tmp_path):
    house, league = tmp_path / "house.toml", tmp_path / "league.toml"
    house.write_text('prices.ftl = 3\nsystems.lance.like = "pulse_torpedo"')
    league.write_text('limit = 219\nbook_designs_only = true\nbanned_systems = "lance"')
    rules = load_rules([house])
    # The Furious has 6 mass of FTL drive, which now costs 1 more each.
    assert breaches(fleet("NAC/Furious"), find_format(league, rules), rules) == [
        "The fleet costs 225 NPV, which is 6 over the limit of 219."
    ]
    with pytest.raises(InputError, match="needs its house rules"):
        find_format(league, RULES)
    with pytest.raises(InputError, match="is house rules, not a club format"):
        find_format(house, RULES)
    with pytest.raises(InputError, match="is a club format, not house rules"):
        load_rules([league])
