"""Inventing a weapon, by command and from Python. Expected values are worked by hand."""

import csv
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import firecon

RAIL = """
[systems.railgun]
name = "Railgun"
cost = 4
mounts = { 1 = 3 }
fire = { band = 10, dice = [1, 1], needs = ["3+", "5+"], damage = "1D3", armour = "direct" }

[systems.nova_mine]
like = "amt"
"""
SHIP = """
name = "Spike"
mass = 12
thrust = 2
hull = 3
systems = [{ kind = "railgun", arcs = "F" }, { kind = "fire_control" }]
"""
TRIAL = """
turns = 1
[[sides]]
name = "A"
units = [{ design = "spike.toml", at = [30, 20], course = 12, velocity = 0 }]
[[sides]]
name = "B"
units = [{ design = "Light Freighter", at = [30, 25], course = 12, velocity = 0 }]
"""


@pytest.fixture(autouse=True)
def workshop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"rail": RAIL, "spike": SHIP, "trial": TRIAL}.items():
        Path(f"{name}.toml").write_text(text)


def test_weapons_are_set_side_by_side_at_every_range(run):
    asked = ("odds", "railgun", "graser-1", "--rules", "rail", "--compare", "--curve")
    head, *rows = csv.reader(run(*asked, "--csv").out.splitlines())
    assert head[-2:] == ["Railgun", "Graser 1"]
    found = [float(row[column]) for row in rows for column in (0, -2, -1)]
    assert found == pytest.approx([10, 4 / 3, 2.8, 18, 2 / 3, 2.8, 20, 2 / 3, 0])
    assert ["18", "0.67", "2.80"] in [line.split() for line in run(*asked).out.splitlines()]


def test_a_comparison_counts_the_targets_armour():
    odds = firecon.exact_odds(
        "railgun", "beam-1", target="NSL/Maximilian", compare=True, rules="rail.toml"
    )
    railgun, beam = odds.weapons
    assert (railgun.hull_mean, beam.hull_mean) == pytest.approx((4 / 3, 0.8 / 6))  # its re-rolls


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("cost = 4", "points = 4", "`cost` is the points for each mass"),
        ("mounts = { 1 = 3 }", "mounts = [3, 6]", "mass by number of arcs"),
        ("mounts = { 1 = 3 }", "mass = 3", "{ 1 = 3 } for one arc"),
        ("band = 10", "Range = 20", "one `fire.band` for each"),
        ("1D3", "2d6", "score 2 `hits`"),
        ("systems.railgun", "weapons.railgun", "[systems.KIND]"),
    ],
)
def test_a_slip_is_answered_with_what_to_write(run, old, new, advice):
    Path("rail.toml").write_text(RAIL.replace(old, new))
    assert advice in run("odds", "railgun", "--rules", "rail.toml").err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("check spike.toml", "--rules"),
        ("battle trial.toml", "--rules"),
        ("odds railgun", "--rules"),
        ("check rail.toml", "is house rules"),
        ("check spike.toml --rules spike.toml", "is a ship, not house rules"),
        ("balance graser-trial --worth railgun --rules rail --jobs 1", "no ship of this scenario"),
    ],
)
def test_a_file_left_out_or_mixed_up_is_named(run, command, words):
    ran = run(*command.split())
    assert ran.status == 2 and words in ran.err


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("k_gun-1 beam-1 --target Maximilian", "Piercing weapons are taken to fire first"),
        ("amt beam-1 --range 9 --compare", "distance from its centre"),
        ("phaser-1", "before any shields"),
    ],
)
def test_odds_say_what_they_assume(run, question, words):
    assert words in run("odds", *question.split()).out


@pytest.mark.parametrize("kind", ["nova_cannon", "wave_gun", "mine", "stinger", "spicule"])
def test_a_files_own_rule_replaces_the_books(kind):
    fire = {"band": 10, "dice": [1], "needs": [4], "damage": 6}
    rules = {"systems": {kind: {"playable": True, "mounts": {"1": 3}, "fire": fire}}}
    assert firecon.exact_odds(kind, range=5, rules=[rules]).mean == pytest.approx(3)


def test_rules_given_twice_change_nothing():
    (mine,) = firecon.exact_odds("nova_mine", rules=["rail.toml", "rail.toml"]).weapons
    assert mine.weapon == "Nova mine"


def test_every_command_takes_rules(run):
    assert run("battle", "trial.toml", "--rules", "rail", "--record", "r.json").status == 0
    again = run("replay", "r.json", "--verify", "--rules", "rail")
    assert again.status == 0 and "a record holds" in again.err
    Path("heavy.toml").write_text("systems.fire_control.mass = 9")
    listed = {each["name"]: each for each in run("scenarios", "--rules", "heavy", "--json").json}
    assert "illegal" in listed["graser-trial"]["problems"][0]
    assert listed["armageddon"]["problems"] == []


def test_python_takes_rules_wherever_it_reads_a_ship():
    rules = tomllib.loads(RAIL)
    spike = firecon.load_ship("spike.toml", rules)
    assert firecon.exact_odds(ship=spike, rules=rules).mean == pytest.approx(4 / 3)
    assert firecon.exact_odds(["2xrailgun"], rules=rules).mean == pytest.approx(8 / 3)
    assert firecon.sheet("spike.toml", output="spike.svg", rules=rules) == []
    assert "Spike" in Path("spike.svg").read_text()
    assert firecon.simulate("trial.toml", 2, 1, "cadet", rules=rules).captains == ["cadet"] * 2
    log = firecon.log(firecon.fight("trial.toml", 1, "cadet", rules=rules))
    assert [line for line in log.splitlines() if "needs 3+" in line and line.endswith("[House]")]
    with pytest.raises(firecon.InputError, match="load_scenario"):
        firecon.fight(firecon.load_scenario("trial.toml", rules), rules=rules)
    assert "sheet" in dir(firecon)


@pytest.mark.slow
def test_a_price_names_what_else_the_fleets_differ_in(run):
    twin = SHIP.replace("Spike", "Twin").replace(
        '"railgun", arcs = "F"', '"beam", class = 1, count = 3'
    )
    Path("twin.toml").write_text(twin)
    sides = (
        f'[[sides]]\nname = "{n}"\nunits = [{{ design = "{n}", count = 4 }}]\n'
        for n in ("spike", "twin")
    )
    Path("trial.toml").write_text("".join(sides))
    asked = "balance trial.toml --rules rail --worth railgun -n 200 --seed 1 --jobs 1"
    assert "has each of these: Beam. " in run(*asked.split()).out


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["graser-trial", "fighter-duel"])
def test_a_log_of_text_loads_no_drawing_library(scenario):
    command = [sys.executable, "-X", "importtime", "-m", "firecon", "battle", scenario]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "firecon.draw.log" in loaded
    assert [name for name in ("uharfbuzz", "matplotlib", "draw.sheets") if name in loaded] == []


@pytest.mark.slow
def test_a_script_with_no_main_guard_is_told_so():
    Path("study.py").write_text('import firecon\nfirecon.simulate("graser-trial", 2, jobs=2)')
    ran = subprocess.run([sys.executable, "study.py"], capture_output=True, text=True, check=False)
    assert "__main__" in ran.stderr.split("InputError: ")[-1]
