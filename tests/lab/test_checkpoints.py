"""Stopping a study, by choice or by accident, and taking it up again."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support.servers import wait_for

import firecon
from firecon.files.home import home
from firecon.lab.simulation import enough_for, simulate
from firecon.lab.workers import Workers, local_pool

SAMPLES = Path(__file__).parents[1] / "data/format-1"
SETUP = firecon.load_scenario(SAMPLES / "sparring.toml")
CADETS = ("cadet", "cadet")


@pytest.fixture(scope="module")
def pool():
    with local_pool(2) as workers:
        yield workers


def study(battles, workers=None, **options):
    return replace(simulate(SETUP, battles, 1, CADETS, workers, **options), seconds=0)


def stop_at(battles):
    def progress(done):
        if done >= battles:
            raise KeyboardInterrupt

    return progress


def test_an_interrupted_study_shows_what_it_has_and_resumes_with_other_jobs(tmp_path, pool):
    part = study(230, progress=stop_at(70), checkpoints=tmp_path)
    assert part == replace(study(70), complete=False)
    told = []
    assert study(230, pool, progress=told.append, checkpoints=tmp_path) == study(230)
    assert told[0] > 70 and not list(tmp_path.iterdir())


def test_precision_stops_at_the_same_battle_for_any_jobs(tmp_path, pool):
    alone = study(5000, precision=0.06)
    assert alone.complete and alone.battles <= enough_for(0.06)
    assert all(high - low <= 0.12 for _, low, high in alone.sharpened.values())
    assert study(5000, pool, precision=0.06) == alone
    assert study(5000, Workers(size=60), precision=0.06) == alone
    study(5000, Workers(size=60), precision=0.06, progress=stop_at(37), checkpoints=tmp_path)
    assert study(5000, precision=0.06, checkpoints=tmp_path) == alone


@pytest.mark.slow
def test_a_study_that_is_killed_outright_resumes(run):
    command = ["simulate", SAMPLES / "sparring.toml", "-n", "400", "--seed", "1", "--json"]
    command += ["--captains", "cadet", "--jobs", "1"]
    # It saves after every batch, and hangs after its third.
    script = """
import itertools, time
from firecon.cli.app import main
from firecon.lab import checkpoints, totals
checkpoints.SAVE_EVERY, plus, calls = 0, totals.Totals.plus, itertools.count()
totals.Totals.plus = lambda *given: plus(*given) if next(calls) < 3 else time.sleep(60)
main()
"""
    with subprocess.Popen([sys.executable, "-c", script, *command]) as process:
        try:
            (saved,) = wait_for(lambda: list(home().glob("checkpoints/*.json")))
        finally:
            process.kill()
    kept = json.loads(saved.read_text())
    saved.write_text(json.dumps({**kept, "seconds": 1000}))  # to show that it is not begun afresh
    resumed = run(*command).json
    assert 0 < kept["battles"] < 400 and resumed["seconds"] > 1000
    assert resumed["checksum"] == study(400).checksum


def test_a_format_1_checkpoint_resumes(tmp_path):
    study(31, progress=stop_at(1), checkpoints=tmp_path)
    shutil.copy(SAMPLES / "checkpoint.json", next(tmp_path.iterdir()))
    told = []
    resumed = study(31, progress=told.append, checkpoints=tmp_path)
    assert told == [31]
    assert sum(resumed.wins.values()) + resumed.draws == sum(resumed.lengths.values()) == 31
    assert all(resumed.sharpened[side][1:] == resumed.interval(side) for side in resumed.wins)


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"battles": 5, "sums": []}'])
def test_a_damaged_checkpoint_is_named(tmp_path, text):
    study(31, progress=stop_at(1), checkpoints=tmp_path)
    next(tmp_path.iterdir()).write_text(text)
    with pytest.raises(firecon.InputError, match="damaged checkpoint"):
        study(31, checkpoints=tmp_path)
