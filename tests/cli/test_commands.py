"""The commands, JSON keys and exit statuses that scripts rely on."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "data/format-1"
SKIRMISH = SAMPLES / "skirmish.toml"


@pytest.mark.slow
def test_listed_names_are_what_the_other_commands_take(run):
    ships = run("ships", "--json").json
    assert {ship["game"] for ship in ships} == {"full-thrust"}
    checked = run("check", *(ship["name"] for ship in ships), "--json").json
    assert [ship["npv"] for ship in checked] == [ship["npv"] for ship in ships]
    for scenario in run("scenarios", "--json").json:
        assert run("simulate", scenario["name"], "-n", 1).status == 0


def test_check_gives_worked_examples_1_and_3(run):
    furious, star = run("check", "nac/furious", "Star", "--json").json
    expected = {"name": "Furious", "valid": True, "problems": [], "mass_used": 64, "npv": 219}
    assert expected.items() <= furious.items()
    assert (furious["hull_rows"], furious["crew_boxes"]) == ([5, 5, 5, 4], [5, 10, 15, 19])
    assert [star[key] for key in ("npv", "cpv", "npv_loaded", "cpv_loaded")] == [565, 476, 637, 668]


def test_check_shows_its_sums_and_errata(run):
    shown = run("check", "Furious", "Do'San").out
    assert "20% of 64: 13 × 2" in shown
    assert "Erratum" in shown


def test_an_illegal_design_is_priced_and_exits_with_1(run, tmp_path):
    path = tmp_path / "heavy.toml"
    path.write_text('name = "<b>&[red]x[/] :smile:"\nmass = 10\nthrust = 2\nhull = 10\nrows = 5')
    result = run("check", path, "--json")
    assert (result.status, result.json[0]["valid"], result.json[0]["npv"]) == (1, False, 27)
    assert "<b>&[red]x[/] :smile:" in run("check", path).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "nonesuch.toml"], "neither a file nor a catalogue ship"),
        (["check", "x" * 5000], "neither a file nor a catalogue ship"),
        (["check", SKIRMISH, "Lake"], "is a scenario, not a ship"),
        (["battle", "seige-of-sol"], 'did you mean "siege-of-sol"'),
        (["battle", SKIRMISH, "--captains", "captain,kadet"], 'did you mean "cadet"'),
        (["battle", SKIRMISH, "--captains", "a,b,c"], "name two captains"),
        (["battle", SKIRMISH, "--record", SKIRMISH], "read or written by this command"),
        (["battle", SKIRMISH, "--report", SAMPLES / "picket.toml"], "read or written"),
        (["battle", SKIRMISH, "--record", SAMPLES], "cannot be written"),
        (["replay", SKIRMISH], "is not a record"),
        (["replay", SAMPLES / "absent.json"], "cannot be read"),
        (["simulate", SKIRMISH, "-n", 0], "from 1 to"),
        (["simulate", SKIRMISH, "--jobs", 0], "from 1 to"),
    ],
)
def test_unusable_input_exits_with_2_and_prints_no_json(run, arguments, message):
    result = run(*arguments, "--json")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_a_message_sends_no_control_codes_to_the_terminal(run):
    assert "\x1b" not in run("check", "\x1b]0;title\x07").err


def test_a_battle_keeps_a_record_that_replays_and_verifies(run, tmp_path):
    fought = run("battle", SKIRMISH, "--seed", 5, "--json").json
    (record,) = (tmp_path / "home/records").iterdir()
    replayed = run("replay", record, "--verify", "--json").json
    assert fought["seed"] == 5
    assert set(fought["score"]) == {"Blue", "Red"}
    assert all(replayed[key] == fought[key] for key in ("winner", "turns", "score", "seed"))

    data = json.loads(record.read_text())
    data["result"]["turns"] += 1
    record.write_text(json.dumps(data))
    assert run("replay", record, "--verify").status == 1


def test_battle_and_replay_print_one_log_and_write_one_report(run, tmp_path):
    record, first, second = tmp_path / "new/r.json", tmp_path / "1.html", tmp_path / "2.html"
    fought = run("battle", SKIRMISH, "--seed", 5, "--record", record, "--report", first).out
    replayed = run("replay", record, "--report", second).out
    assert "[FT-MOVE-4]" in fought
    assert fought.partition("Report:")[0] == replayed.partition("Report:")[0]
    assert first.read_text() == second.read_text()


def test_simulate_reports_its_keys_and_intervals(run):
    study = run("simulate", SKIRMISH, "-n", 10, "--jobs", 1, "--json").json
    assert sum(study["wins"].values()) + study["draws"] == study["battles"] == 10
    assert {"ship_turns", "seconds", "checksum"} <= set(study)
    for side, (low, high) in study["intervals"].items():
        assert low <= study["wins"][side] / 10 <= high


def test_the_module_runs_and_names_its_engine():
    command = [sys.executable, "-m", "firecon", "--version"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert shown.strip().endswith(("(compiled engine)", "(interpreted engine)"))


def test_a_faction_lists_only_its_own_ships(run):
    # "Extended Range Superdreadnought" has these letters in a row.
    listed = run("ships", "esu", "--json").json
    assert {ship["name"].split("/")[0] for ship in listed} == {"ESU"}


def test_check_shows_a_scenario_as_its_log_would_open(run, tmp_path):
    path = tmp_path / "mine.toml"
    side = '[[ Sides ]]\nname = "{}"\nunits = [{{ design = "Lake", arrives = {} }}]\n'
    path.write_text(side.format("Blue", 1) + side.format("Red", 3) + "dummies = 1")
    result = run("check", path)
    assert result.status == 0 and "due on turn 3" in result.out and "Turn 1" not in result.out
    assert run("check", path, "--json").json[0]["notes"] == [
        "With `bogeys` off, no dummies are placed for Red."
    ]
    path.write_text(side.format("Blue", 1) + side.format("Red", 99))
    assert run("check", path).status == 2
