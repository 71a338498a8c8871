"""Results survive a file that cannot be saved, and failed output is one line."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.cases import first_few

import firecon
from firecon.battles import battle
from firecon.files import records
from firecon.lab import simulation

SPARRING = Path(__file__).parents[1] / "data/format-1/sparring.toml"
BATTLE = ["battle", SPARRING, "--seed", 1]
SIMULATE = ["simulate", SPARRING, "--seed", 1, "-n", 4, "--jobs", 1]
BALANCE = ["balance", *SIMULATE[1:], "--sweep", "turns=1,2"]


@pytest.fixture
def blocked_home(tmp_path):
    """A file where the folder should be, which stops even the superuser."""
    (tmp_path / "home").touch()


@pytest.fixture
def small_disk(monkeypatch):
    """It has room for the byte that tries a folder, and for JSON, but for no page or chart."""
    write = Path.write_bytes

    def write_bytes(path, data):
        if data.startswith(b"<"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_bytes)


def command(*arguments, **options):
    line = [sys.executable, "-m", "firecon", *map(str, arguments)]
    return subprocess.run(line, stderr=subprocess.PIPE, text=True, check=False, **options)


@pytest.mark.parametrize("name", ["file/x.svg", "folder.svg", "x" * 300 + ".svg", "loop.svg"])
@pytest.mark.parametrize(
    "arguments",
    [
        [*BATTLE, "--record"],
        [*BATTLE, "--report"],
        [*SIMULATE, "--chart"],
        [*BALANCE, "--report"],
    ],
)
def test_a_bad_destination_is_refused_before_the_work(run, tmp_path, monkeypatch, arguments, name):
    (tmp_path / "file").touch()
    (tmp_path / "folder.svg").mkdir()
    (tmp_path / "loop.svg").symlink_to("loop.svg")
    monkeypatch.delattr(battle.Battle, "finish")
    monkeypatch.delattr(simulation.Workers, "work")
    result = run(*arguments, tmp_path / name)
    assert (result.status, result.out) == (2, "") and "cannot be written" in result.err


def test_trying_a_destination_leaves_nothing(run, tmp_path):
    assert run(*SIMULATE, "--chart", tmp_path / "new/chart.txt").status == 2
    assert list(tmp_path.iterdir()) == []


def test_a_battle_is_shown_though_home_cannot_be_written(run, blocked_home, tmp_path):
    result = run(*BATTLE, "--json", "--report", tmp_path / "battle.html")
    assert result.json["score"] == firecon.fight(SPARRING, 1).result["score"]
    assert (result.status, result.json["record"]) == (2, None)
    assert "cannot be written" in result.err and (tmp_path / "battle.html").exists()


def test_a_battle_is_shown_though_its_record_is_over_the_limit(run, monkeypatch):
    monkeypatch.setattr(records, "RECORD_LIMIT", 100)
    result = run(*BATTLE, "--quiet")
    assert "Seed 1." in result.out and "Record:" not in result.out
    assert result.status == 2 and "over the limit" in result.err


def test_a_report_that_fails_loses_neither_result_nor_record(run, small_disk, tmp_path):
    record, page = tmp_path / "battle.json", tmp_path / "battle.html"
    for arguments in ([*BATTLE, "--record", record], ["replay", record]):
        result = run(*arguments, "--quiet", "--report", page)
        assert "Seed 1." in result.out and "Report:" not in result.out
        assert (result.status, result.err.count("No space left")) == (2, 1)
    assert list(tmp_path.iterdir()) == [record]


def test_a_study_tries_every_file_and_names_each_that_fails(run, small_disk, tmp_path):
    result = run(*BALANCE, "--json", "--chart", tmp_path / "a.svg", "--report", tmp_path / "b.html")
    assert (result.status, result.json["complete"]) == (2, True)
    assert "a.svg: cannot be" in result.err and "b.html: cannot be" in result.err


@pytest.mark.parametrize("arguments", [SIMULATE, BALANCE])
def test_a_study_finishes_without_its_checkpoint(run, blocked_home, caplog, arguments):
    result = run(*arguments, "--json")
    assert (result.status, result.json["complete"]) == (0, True)
    assert caplog.text.count("progress is not being saved") == 1


def test_an_interrupted_study_does_not_offer_a_lost_checkpoint(run, blocked_home, monkeypatch):
    def work(crew, jobs):
        yield crew.fight(next(jobs))
        raise KeyboardInterrupt

    monkeypatch.setattr(simulation.Workers, "work", work)
    result = run(*SIMULATE, "--json")
    assert (result.status, result.json["battles"]) == (130, 1)
    assert "could not be saved" in result.err and "resumes" not in result.err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["check", "UNSC/Luna", "--json"]])
def test_a_full_device_is_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        result = command(*arguments, stdout=full)
    assert result.returncode == 2
    assert result.stderr == "Standard output: cannot be written: No space left on device\n"


@pytest.mark.parametrize("arguments", first_few(1, [BATTLE, [*BALANCE, "--json"]]))
def test_a_closed_pipe_ends_quietly_and_files_are_still_written(tmp_path, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        result = command(*arguments, "--report", tmp_path / "page.html", stdout=pipe)
    assert result.returncode == 2 and (tmp_path / "page.html").exists()
    assert result.stderr == ""


@pytest.mark.parametrize(
    "arguments", first_few(1, [[*BALANCE, "--chart"], ["odds", "graser-1", "--range", 6, "-o"]])
)
def test_charts_are_drawn_under_jupyters_backend(tmp_path, monkeypatch, arguments):
    monkeypatch.setenv("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    result = command(*arguments, tmp_path / "chart.svg", "--json", stdout=subprocess.PIPE)
    assert result.returncode == 0 and json.loads(result.stdout), result.stderr
    assert "<svg" in (tmp_path / "chart.svg").read_text()
