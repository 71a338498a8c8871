"""`simulate` and `balance`: their words, JSON, charts and reports."""

import base64
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import firecon
from firecon.lab import totals, trials

SPARRING = Path(__file__).parents[1] / "data/format-1/sparring.toml"
QUICKLY = ("--seed", 1, "--jobs", 1, "--captains", "cadet")
ODD_NAME = "_$x^$ <b> 艦"


def words_of(svg):
    return " ".join(ElementTree.fromstring(svg).itertext())


def charts_in(page):
    return [base64.b64decode(url) for url in re.findall(r'src="data:[^,]*,([^"]*)"', page)]


@pytest.fixture
def oddly_named(tmp_path):
    path = tmp_path / "odd.toml"
    path.write_text(SPARRING.read_text().replace("Blue", ODD_NAME), encoding="utf-8")
    return path


def test_a_report_holds_its_charts_and_names_stay_text(run, tmp_path, oddly_named):
    report = tmp_path / "study.html"
    assert run("simulate", oddly_named, "-n", 10, *QUICKLY, "--report", report).status == 0
    page = report.read_text(encoding="utf-8")
    assert "<b>" not in page and "<script" not in page and "http" not in page.split("<style>")[1]
    charts = [words_of(svg) for svg in charts_in(page)]
    titles = ["Win rates", "Battle length", "Survival", "Damage"]
    assert all(title in chart for title, chart in zip(titles, charts, strict=True))
    assert ODD_NAME in charts[0] and ODD_NAME in charts[3]


def test_a_chart_is_small_and_the_same_on_every_run(run, tmp_path):
    for name in ("a.svg", "b.svg", "c.png"):
        sweep = ("--sweep", "turns=1,3", "-n", 8)
        result = run("balance", SPARRING, *sweep, *QUICKLY, "--chart", tmp_path / name)
    assert "With turns = 1, Blue won" in result.out and "depend on the captains" in result.out
    first, second = ((tmp_path / name).read_bytes() for name in ("a.svg", "b.svg"))
    assert first == second and len(first) < 12_000
    assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")


def test_a_worth_is_told_with_its_interval_and_cross_check(run, tmp_path):
    scenario, report = tmp_path / "two.toml", tmp_path / "worth.html"
    head, _, tail = SPARRING.read_text().rpartition('"Boat"')
    skiff = re.search(r"\[designs.Boat.*?\n\n", head, re.DOTALL)[0].replace("Boat", "Skiff")
    scenario.write_text(f'{head}"Skiff"{tail}\n{skiff}')
    asked = ("--worth", "skiff", "-n", 200, "--cross-check", "random", "--report", report)
    result = run("balance", scenario, *asked, *QUICKLY)
    assert len(re.findall(r"Skiff is worth [\d.]+ points a ship \(\S+ to \S+\)", result.out)) == 2
    assert "Cross-check with random against random" in result.out
    assert "ships come whole" in result.out
    assert len(charts_in(report.read_text(encoding="utf-8"))) == 2


def test_json_and_python_give_one_handicap(run):
    printed = run("balance", SPARRING, "-n", 200, *QUICKLY, "--json").json
    (found,) = firecon.balance(SPARRING, 200, 1, ("cadet", "cadet"))
    assert printed["complete"] and printed["answers"][0]["finding"]["even"] == [*found.finding.even]
    assert found.finding.even.low < 1 < found.finding.even.high


@pytest.mark.parametrize(
    ("command", "counter"),
    [(["simulate"], totals.Totals), (["balance", "--sweep", "turns=1,3"], trials.Comparison)],
)
def test_ctrl_c_gives_status_130_and_the_same_command_resumes(run, monkeypatch, command, counter):
    command = [*command, SPARRING, "-n", 20, *QUICKLY, "--json"]
    whole, add, calls = run(*command).json, counter.plus, []

    def add_until_interrupted(*given):
        calls.append(given)
        if len(calls) == 8:
            raise KeyboardInterrupt
        return add(*given)

    monkeypatch.setattr(counter, "plus", add_until_interrupted)
    stopped = run(*command)
    assert (stopped.status, stopped.json["complete"]) == (130, False)
    assert "after 7 battles" in stopped.err and "--seed 1 resumes" in stopped.err
    assert {**run(*command).json, "seconds": 0} == {**whole, "seconds": 0}
    assert len(calls) == 21


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", SPARRING, "--chart", "chart.gif"], ".svg or .png"),
        (["simulate", SPARRING, "--precision", "2"], "between 0 and 0.5"),
        (["simulate", SPARRING, "--precision", "nan"], "between 0 and 0.5"),
        (["balance", SPARRING, "--chart", "a.svg", "--report", "a.svg"], "already"),
        (["balance", "graser-trial", "--worth", "grazer"], 'did you mean "graser"'),
        (["balance", "patrol"], "sweep a Galactica key"),
    ],
)
def test_unusable_input(run, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments, "--jobs", 1)
    assert (result.status, result.out) == (2, "") and message in result.err
