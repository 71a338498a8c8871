"""The server's studies when it is killed, or cannot store them."""

import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path
from unittest.mock import Mock

import pytest
from support.servers import wait_for

import firecon
from firecon.lab.balance import Question, answer, reader
from firecon.lab.simulation import simulate
from firecon.lab.workers import Workers
from firecon.web import study_queue
from firecon.web.store import Store
from firecon.web.study_queue import StudyQueue

SPARRING = Path(__file__).parents[1] / "data/format-1/sparring.toml"


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(study_queue, "local_pool", lambda *_, **__: nullcontext(Workers()))
    with closing(Store(tmp_path / "firecon.sqlite")) as opened:
        yield opened


def simulation(workers, progress, folder):
    return simulate(
        firecon.load_scenario(SPARRING),
        4,
        1,
        workers=workers,
        progress=progress,
        checkpoints=folder,
    )


def sweep(workers, progress, folder):
    return answer(
        reader(SPARRING, []), Question(1, 8, sweep="turns=1,2"), workers, progress, folder
    )


@pytest.mark.parametrize("study", [simulation, sweep])
def test_a_new_server_lists_the_battles_that_a_killed_one_had_saved(store, study):
    listed = []

    def look(fought):
        listed.append((fought, StudyQueue(store, 1).entries()[0].fought))
        raise KeyboardInterrupt

    with closing(StudyQueue(store, 1)) as first:
        first.start(
            "Sparring",
            "",
            8,
            "{}",
            lambda workers, _, folder: study(workers, look, folder) and None,
        )
        wait_for(lambda: listed)
    assert listed == [(1, 1)]


def test_a_result_that_cannot_be_stored_is_still_shown(store, monkeypatch):
    def work(*given):
        full = Mock(side_effect=sqlite3.OperationalError("database or disk is full"))
        monkeypatch.setattr(store, "transaction", full)
        return sweep(*given)

    with closing(StudyQueue(store, 1)) as studies:
        id = studies.start("Sparring", "", 8, "{}", work)
        wait_for(lambda: studies.entries()[0].state not in ("waiting", "running"))
        (entry,), shown = studies.entries(), studies.result(id)
    assert (entry.state, entry.fought, entry.error) == ("done", 8, None)
    assert shown["data"][0]["battles"] == 8 and "could not be stored" in shown["notes"][0]
