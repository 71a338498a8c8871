"""`firecon odds` and `firecon.exact_odds`."""

import csv
from pathlib import Path
from xml.etree import ElementTree

import pytest

import firecon
from firecon.draw.odds import as_csv
from firecon.odds.answers import Odds, Worth
from firecon.odds.chances import NOTHING

# Worked out from the rules apart from Firecon. `damage` is the chance of each of 0 to 12 points.
REFERENCE = Path(__file__).parents[1] / "data/reference-odds.csv"
CASES = list(csv.DictReader(REFERENCE.read_text().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["arguments"])
def test_reference_answers(run, case):
    found = run("odds", *case["arguments"].split(), "--json").json
    damage = list(map(float, case["damage"].split()))
    assert found["damage"][:13] == pytest.approx(damage, abs=1e-7)
    assert found["mean"] == pytest.approx(float(case["mean"]), abs=1e-7)
    if case["kill"]:
        assert found["kill"] == pytest.approx(float(case["kill"]), abs=1e-7)
    assert found["tail"] < 1e-12


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("grazer-2", 'did you mean "graser"'),
        ("beam", "beam-1"),
        ("beam-0", "from 1"),
        ("0xbeam-1", "count"),
        ("pulse_torpedo-2", "no classes"),
        ("pulser:x", "m, l, c"),
        ("interceptor_fighters", "cannot attack ships"),
        ("334xbeam-3", "1,000 dice"),
        ("99999999999999xbeam-1", "1,000 dice"),
        ("100xamt --pds 100", "1,000 dice"),
        ("amt --pds -1", "PDS"),
        ("amt --defence scatergun", '"scattergun"'),
        ("amt --defence beam-2", "class 1"),
        ("beam-1 --range nan", "range"),
        ("beam-1 --range -1", "range"),
        ("beam-1 --screen 3", "screen"),
        ("beam-1 --target Furios", "Furious"),
        ("beam-1 phaser-1", "two games"),
        ("phaser-1 --range 1.5", "whole number"),
        ("phaser-1 --pds 1", "no use for pds"),
        ("pulsar --squads 1", "one attack"),
        ("flight --squads 1 --fighter rader", '"raider"'),
        ("--ship Furious --bearing inf", "degrees"),
        ("beam-1 -o odds.gif", ".svg"),
        ("", "name a weapon"),
    ],
)
def test_mistakes_are_explained(run, arguments, words):
    ran = run("odds", *arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_the_table_has_a_histogram_thresholds_a_curve_and_prices(run):
    out = run("odds", "2xgraser-2", "--target", "Furious", "--curve").out
    out += run("odds", "2xgraser-2", "--compare").out
    for words in (
        "█",
        "Fleet Book edition",
        "Threshold 3",
        "given system",
        "Kill",
        "Up to, mu",
        "Per point",
    ):
        assert words in out


def test_a_curve_holds_the_answer_at_each_range():
    weapons = ("beam-3", "pulse_torpedo")
    curve = firecon.exact_odds(*weapons, target="Furious", curve=True).curve
    assert [step.to for step in curve] == [6, 12, 18, 24, 30, 36]
    for step in curve:
        odds = firecon.exact_odds(*weapons, range=step.to - 1, target="Furious")
        assert (step.mean, step.kill) == pytest.approx((odds.mean, odds.kill))


def test_a_ship_fires_what_bears(tmp_path):
    path = tmp_path / "ship.toml"
    path.write_text(
        'name = "$a^$ <b>"\nmass = 40\nthrust = 2\nhull = 9\nsystems = [{ kind = "pds" },'
        '{ kind = "beam", class = 3, arcs = ["F"] }, { kind = "beam", class = 1 },'
        '{ kind = "fire_control" }]'
    )
    means = [firecon.exact_odds(ship=path, bearing=at).mean for at in ("f", 60, 180)]
    assert means == pytest.approx([3.2 + 1 / 6, 0.8 + 1 / 6, 0.8 + 1 / 6])
    armoured = firecon.exact_odds(ship=path, target="Furious", screen=0)
    assert armoured.mean == pytest.approx(3.2)


def test_a_target_shares_its_own_point_defence_among_the_attackers(tmp_path):
    ship = tmp_path / "ship.toml"
    ship.write_text(
        'name = "Picket"\nmass = 40\nthrust = 2\nhull = 9\n'
        'systems = [{ kind = "pds", count = 3 }, { kind = "beam", class = 1 }]'
    )
    through = [firecon.exact_odds("torpedo_fighters", pds=n).mean for n in range(4)]
    two = firecon.exact_odds("2xtorpedo_fighters", target=ship)
    assert two.mean == pytest.approx(through[2] + through[1]) and "its 3 × PDS" in two.title
    four = firecon.exact_odds(*["2xtorpedo_fighters"] * 2, target=ship)
    assert four.mean == pytest.approx(3 * through[1] + through[0])
    assert [each.mean for each in four.weapons] == pytest.approx([two.mean] * 2)
    stated = firecon.exact_odds("torpedo_fighters", target=ship, pds=0)
    assert stated.mean == pytest.approx(through[0])


def test_weapons_are_compared_on_their_cheapest_mounts():
    beam, graser = firecon.exact_odds("2xbeam-2", "graser-1").weapons
    assert (beam.per_mass, graser.per_point) == pytest.approx((1.6 / 2, 2.8 / 8))


def test_house_values_are_labelled(run):
    assert "house values" in run("odds", "flight-8", "--squads", "2").out


def test_a_thousand_dice_keep_the_tail_small():
    assert firecon.exact_odds("1000xgraser-1", target="Furious").tail < 1e-12


def test_csv(run):
    rows = list(csv.reader(run("odds", "k_gun-3", "--target", "Furious", "--csv").out.split()))
    assert rows[0] == ["points", "damage", "hull"]
    assert sum(float(row[2]) for row in rows[1:]) == pytest.approx(1)
    odds = Odds("", "mu", NOTHING, weapons=[Worth("=1+1", 0)])
    assert as_csv(odds, compare=True).splitlines()[1].startswith("'=1+1,")


def test_charts_keep_names_as_text(run, tmp_path):
    name = "$a^$ <b> 艦"
    ship = tmp_path / "ship.toml"
    ship.write_text(f'name = "{name}"\nmass = 40\nthrust = 2\nhull = 9', encoding="utf-8")
    for chart in (tmp_path / "odds.svg", tmp_path / "odds.png"):
        ran = run("odds", "beam-3", "--target", ship, "--curve", "--compare", "-o", chart)
        assert ran.status == 0
    assert name in "".join(ElementTree.parse(tmp_path / "odds.svg").getroot().itertext())
    assert chart.read_bytes().startswith(b"\x89PNG")
