"""`optimise`, with real battles."""

from pathlib import Path

import pytest

import firecon
from firecon.lab.counted import counted_battle

LIBRARY = Path(__file__).parents[1] / "data/format-1/library.json"
SMALL = ("--against", "NAC/Harrison", "--points", 70, "-n", 20, "--captains", "cadet", "--seed", 1)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_writes_a_legal_fleet_and_any_jobs_give_one_result(run):
    found = run(
        "optimise", *SMALL, "--faction", " unsc", "--jobs", 1, "-o", "a.toml", "--json"
    ).json
    value, low, high = found["score"]
    assert 0 <= low <= value <= high <= 1 and found["file"] == "a.toml"
    made = found["provenance"]
    assert (made["edition"], made["captains"], made["seed"]) == ("fleet-book", ["cadet"] * 2, 1)
    ships = run("check", "a.toml", "--json").json
    assert all(ship["valid"] and ship["faction"] == "UNSC" for ship in ships)
    assert sum(ship["npv_loaded"] for ship in ships) == found["winner"]["npv"] <= 70
    again = firecon.optimise(
        "NAC/Harrison", 70, 20, 1, "cadet", faction="UNSC", output="b.toml", jobs=2
    )
    assert list(again.score) == found["score"]
    assert Path("b.toml").read_text() == Path("a.toml").read_text()


def test_the_battles_behind_the_score_can_be_watched():
    best = firecon.optimise("NAC/Arapaho", 40, 40, 1, "cadet", faction="UNSC")
    records = [counted_battle(best, number + 1) for number in range(best.scoring_battles)]
    wins = sum({"Challenger": 1, None: 0.5}.get(record.result["winner"], 0) for record in records)
    assert wins / len(records) == pytest.approx(best.score.value)
    assert {record.sides.index("Challenger") for record in records} == {0, 1}


def test_a_scenarios_own_fleet_is_scored_beside_the_best(run):
    Path("duel.toml").write_text(
        'turns = 2\n[[sides]]\nname = "Blue"\nunits = [{ design = "UNSC/Warrior", arrives = 2 }]\n'
        '[[sides]]\nname = "Red: <b>"\nwins_by_default = true\n'
        'units = [{ design = "NAC/Harrison" }]\n'
    )
    against = ("--against", "duel.toml: red: <b>", "--in-scenario", "--jobs", 1)
    told = run("optimise", *SMALL[2:], *against, "--faction", "UNSC", "--report", "best.html").out
    assert "duel's Blue, at 64 NPV, won 0.0%" in told and "2 turns" in told
    assert "began with all its ships on the table" in told
    assert "<b>" not in Path("best.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (("--faction", "UNSX"), '"UNSX" is not a faction; did you mean "UNSC"?'),
        (("--faction", "Sa'Vasku"), "no Sa'Vasku warship that Firecon can play"),
        (("--faction", "UNSC", "--points", 5), "no ship fits 5 NPV"),
        (("--faction", "UNSC", "--largest-ship", 3), "the largest allowed is 3"),
        (("--points", "nan"), "from 1 to 50,000 points"),
        (("-n", 3), "from 20 to 10,000,000 battles"),
        (("--format", "patrol-600", "--points", 700), "over the format's limit of 600"),
        (("--format", "patrol-600", "--faction", "UNSC"), "found no fleet that keeps to"),
        (("--format", "continuum-2000"), "is for Continuum ships, not Fleet Book ones"),
        (("--format", "book-1500", "--refit", "UNSC/Lake"), "allows no refit"),
        (("--refit", "UNSC/Lake"), "no weapon that is allowed fits Lake"),
        (("--against", "siege-of-sol"), "name the enemy's side"),
        (("--against", "siege-of-sol:Earth"), '"Earth" is not a side'),
        (("--against", "patrol:Cylons"), "is not Full Thrust"),
        (("--against", "convoy-ambush:Raiders", "--in-scenario"), "a goal names its ships"),
        (("--in-scenario",), "give the enemy as SCENARIO:SIDE"),
        (("-o", "best.pdf"), "should end in .toml"),
    ],
)
def test_an_impossible_request_is_explained(run, asked, cause):
    ran = run("optimise", *SMALL, "--jobs", 1, "-o", "best.toml", *asked)
    assert ran.status == 2 and cause in ran.err
    assert not Path("best.toml").exists()


@pytest.mark.parametrize("option", ["--against", "--design", "--refit", "--compare"])
def test_it_never_overwrites_an_input(run, option):
    run("convert", "UNSC/Warrior", "-o", "mine.toml")
    before = Path("mine.toml").read_text()
    ran = run("optimise", *SMALL, option, "mine.toml", "-o", "./mine.toml")
    assert ran.status == 2 and "is read or written by this command already" in ran.err
    assert Path("mine.toml").read_text() == before


def test_the_library_is_searched_first(run):
    run("library", "restore", LIBRARY)
    best = firecon.optimise("NAC/Harrison", 70, 20, 1, "cadet")
    designs = [line.design for each in (best.winner, *best.runners_up) for line in each.ships]
    assert {"Picket", "Sentry"} & set(designs)


@pytest.mark.slow
def test_it_finds_a_planted_bargain():
    """A light pulse torpedo of twice the range, and then submunitions that fire every turn."""
    torpedo = {"like": "pulse_torpedo", "mounts": [{"3": 1}], "fire": {"band": 12}}
    light = {"systems": {"bargain": {"name": "Bargain", **torpedo}}}
    refit = firecon.optimise("NSL/Markgraf", 300, 600, 1, refit="UNSC/Bay", rules=light)
    (design,) = refit.winner.fleet["designs"].values()
    assert sum(s.get("count", 1) for s in design["systems"] if s["kind"] == "bargain") >= 8
    assert refit.compared.behind.low > 0.5

    cheap = {"systems": {"submunition": {"cost": 0.1, "one_use": False, "fire": {"band": 12}}}}
    best = firecon.optimise("NSL/Markgraf", 300, 800, 1, faction="NAC", rules=cheap)
    designs = best.winner.fleet["designs"]
    armed = [s for s in best.winner.fleet["ships"] if "submunition" in str(designs[s["design"]])]
    assert len(armed) > len(best.winner.fleet["ships"]) / 2
