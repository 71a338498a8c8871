"""A bot's file as a captain: in every game, in studies, and when it goes wrong."""

import re
from operator import attrgetter
from pathlib import Path

import pytest
from support.scenarios import RESCUE, open_table

import firecon
from firecon.battles.battle import Battle
from firecon.files.scenarios import scenario_from

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "bots.md").read_text() + (DOCS / "reference/bots.md").read_text()
TRIAL = open_table("graser-trial")
GAMBLER = """
import random
battles = []

class Bot:
    def __init__(self):
        battles.append(self)
        assert len(battles) == 1

    def decide(self, view):
        print("thinking")
        if view.decision == "plot":
            return "; ".join(f"{s.tag} +{random.randint(0, s.thrust())}" for s in view.friends())
"""
ROCKY = {
    "turns": 3,
    "terrain": [{"kind": "asteroid", "at": [20, 24], "radius": 2}],
    "sides": [
        {
            "name": "Blue",
            "edge": "west",
            "deploy": {"zone": [[9, 23], [11, 25]], "velocity": [4, 10]},
            "goals": [{"what": "reached", "at": [60, 24], "radius": 3}],
            "units": [{"design": "NAC/Furious"}],
        },
        {"name": "Red", "units": [{"design": "NAC/Furious", "at": [70, 24], "velocity": 0}]},
    ],
}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bot(source, name="bot.py"):
    Path(name).write_text(source)
    return name


def deciding(body):
    return f"class Bot:\n    def decide(self, view):\n        {body}\n"


def test_the_manuals_bot_deploys_and_steers_round_a_rock():
    example = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    record = firecon.fight(scenario_from(ROCKY, "test"), 1, [bot(example), "sitter"])
    deployment, plot = [text for side, text in record.orders if side == 0][:2]
    assert deployment.endswith("velocity 10")
    assert re.fullmatch("B1 [PS]1", plot)


def from_the_manual(name):
    return bot(re.search(rf"```python\n(# {name}\n.*?)```", MANUAL, re.DOTALL)[1], name)


def test_the_manuals_galactica_bots_guard_hide_and_dive():
    bots = [from_the_manual("colonial.py"), from_the_manual("cylon.py")]
    record = firecon.fight(open_table("death-squad-run"), 1, bots)
    first = [next(text for side, text in record.orders if side == n) for n in (0, 1)]
    assert "Co2 guard Co1; Co2 launch and rearm" in first[0]
    assert first[1].startswith("Cy1 squads 2; Cy2 squads 1")
    assert "dive" in {event["kind"] for _, event in record.events}


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [RESCUE, open_table("fighter-duel")], ids=["main", "duel"])
def test_galactica_bots_play_either_side_with_any_jobs(run, scenario):
    names = [from_the_manual("colonial.py"), from_the_manual("cylon.py")]
    for captains in (names, names[::-1]):
        command = ["simulate", scenario, "-n", 2, "--seed", 1, "--json"]
        command += ["--captains", ",".join(captains)]
        one, two = (run(*command, "--jobs", jobs).json["checksum"] for jobs in (1, 2))
        assert one == two


@pytest.mark.parametrize(
    ("heading", "scenario"),
    [
        ("The Full Thrust view", ROCKY),
        ("The Galactica view", open_table("convoy")),
        ("The quick game's view", open_table("quick-battle")),
    ],
    ids=["thrust", "galactica", "quick"],
)
def test_the_view_has_all_that_the_manual_lists(heading, scenario):
    setup = scenario_from(ROCKY, "") if scenario is ROCKY else firecon.load_scenario(scenario)
    view = Battle(setup, 1).game.view(0)
    things = {"view": view, "ship": view.friends()[0], "unit": view.friends()[0]}
    if scenario is ROCKY:
        things |= {"table": view.table, "zone": view.table.zones[0], "goal": view.table.goals[0]}
    sections = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", MANUAL, re.MULTILINE))
    text = sections["The view in every game"] + sections[heading]
    tables = re.findall(r"^\| `(\w+)\.` \|.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    assert len(tables) >= 4
    for thing, rows in tables:
        for cell in re.findall(r"^\| ([^|]+)", rows, re.MULTILINE) if thing in things else []:
            for name in re.findall(r"`(\w[\w.]*)[^`]*`", cell):
                attrgetter(name)(things[thing])


@pytest.mark.parametrize("game", ["full-thrust", "galactica", "galactica-duel", "galactica-quick"])
def test_a_bot_that_leaves_every_decision_plays_as_the_captain(game):
    design = {"galactica": "azure", "full-thrust": "NAC/Tacoma"}.get(game, "viper")
    sides = [{"name": name, "units": [{"design": design}]} for name in ("Blue", "Red")]
    if game != "full-thrust":
        sides[0]["units"][0]["at"], sides[1]["units"][0]["at"] = "0505", "0507"
    setup = scenario_from({"game": game, "turns": 1, "sides": sides}, "test")
    own = firecon.fight(setup, 3, bot(deciding("return None")))
    assert own.events == firecon.fight(setup, 3).events
    assert [seat.captain for seat in own.seats] == ["bot.py", "bot.py"]


def test_a_studys_battle_can_be_fought_alone_and_printing_spoils_no_json(run):
    captains = ["--captains", f"{bot(GAMBLER)},cadet", "--json"]
    study = run("simulate", TRIAL, "-n", 1, "--seed", 2, "--jobs", 1, *captains)
    alone = run("battle", TRIAL, "--seed", 2_000_000_000, *captains)
    assert "thinking" in study.err
    assert study.json["captains"] == ["bot.py", "cadet"]
    assert study.json["mean_score"] == alone.json["score"]


@pytest.mark.slow
def test_jobs_do_not_change_a_result(run):
    bot(GAMBLER, "gambler.py")
    command = ["simulate", TRIAL, "-n", 6, "--seed", 2, "--json", "--captains"]
    command.append(bot("import gambler\nclass Bot:\n    decide = gambler.Bot.decide\n"))
    one, two = (run(*command, "--jobs", jobs).json["checksum"] for jobs in (1, 2))
    assert one == two


@pytest.mark.slow
def test_a_workers_fault_names_the_line(run):
    result = run("simulate", TRIAL, "-n", 4, "--jobs", 2, "--captains", bot(deciding("1 / 0")))
    assert result.status == 2
    assert "bot.py, line 3: ZeroDivisionError" in result.err


def test_a_bot_can_cross_check(run):
    command = ["balance", TRIAL, "--sweep", "turns=1,2", "-n", 8, "--jobs", 1, "--json"]
    answers = run(*command, "--cross-check", bot(deciding("return 'pass'"))).json["answers"]
    assert answers[1]["captains"] == ["bot.py", "bot.py"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\nclass Bot\n", "bot.py, line 2: SyntaxError"),
        ("class Robot: pass", "bot.py: defines no class named `Bot`"),
        ("class Bot: pass", "bot.py: its class `Bot` has no method `decide(self, view)`"),
        ("\nimport no_such_module", "bot.py, line 2: ModuleNotFoundError"),
        (deciding("return view.armada"), "bot.py, line 3: AttributeError"),
        (deciding("raise SystemExit(0)"), "bot.py, line 3: it called sys.exit(0)"),
        (deciding("return 7"), "bot.py, line 2: `decide` should return an order, text or None"),
        (deciding("return 'U1 +99'"), 'bot.py, line 2: its order "U1 +99" is refused: U1'),
        (
            "import helper\n" + deciding("helper.fail()"),
            "helper.py, line 2: KeyError: 0 (reached from bot.py, line 4)",
        ),
    ],
)
def test_a_mistake_names_the_file_and_the_line(run, source, words):
    bot("def fail():\n    {}[0]\n", "helper.py")
    result = run("battle", TRIAL, "--captains", f"{bot(source)},cadet")
    assert result.status == 2
    assert words in " ".join(result.err.split())


def test_a_missing_file_is_named(run):
    result = run("battle", TRIAL, "--captains", "absent.py")
    assert result.status == 2
    assert "absent.py" in result.err


def test_a_record_never_runs_the_file_that_it_names(run):
    name = bot(deciding("return 'pass'"))
    assert run("battle", TRIAL, "--captains", name, "--record", "r.json").status == 0
    bot("open('ran', 'w')")
    assert run("replay", "r.json", "--verify", "-q").status == 0
    assert run("battle", "--from", "r.json", "--turn", 2, "-q").status == 0
    with pytest.raises(firecon.InputError, match="not a captain"):
        Battle(firecon.load_scenario(TRIAL), 1, [name, name])  # as the server makes one
    assert not Path("ran").exists()
