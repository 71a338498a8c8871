"""Studies on a real Dask cluster, whose workers are processes on this machine."""

import logging
import subprocess
import sys
import tomllib
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from support.servers import wait_for

import firecon
from firecon.lab import cluster as clusters
from firecon.lab.simulation import simulate
from firecon.lab.workers import start_workers

distributed = pytest.importorskip("distributed")

SPARRING = Path(__file__).parents[1] / "data/format-1/sparring.toml"
NO_DASHBOARD = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}

WORKER = """
import asyncio, sys
from distributed import Worker
from firecon.lab import batches
batches.VERSION += sys.argv[2]

async def work():
    options = dict(host="127.0.0.1", nthreads=1, dashboard=False, dashboard_address="127.0.0.1:0")
    async with Worker(sys.argv[1], local_directory=sys.argv[3], **options) as worker:
        await worker.finished()

asyncio.run(work())
"""


@contextmanager
def cluster(folder, *versions):
    """A scheduler, and a worker for each suffix to the engine's version."""
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs=NO_DASHBOARD,
    ) as local:
        address = local.scheduler_address
        workers = [
            subprocess.Popen([sys.executable, "-c", WORKER, address, version, folder])
            for version in versions
        ]
        try:
            with distributed.Client(address, set_as_default=False) as client:
                wait_for(lambda: len(client.nthreads()) == len(workers), 120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_worker_killed_in_mid_study_leaves_the_local_checksum(tmp_path):
    setup = firecon.load_scenario(SPARRING)
    with (
        cluster(tmp_path, "", "") as (address, processes),
        start_workers(scheduler=address) as workers,
    ):

        def kill_one(done):
            if done == 50:
                processes[0].kill()
                processes[0].wait()

        study = simulate(setup, 400, 1, ("cadet", "random"), workers, kill_one)
        assert (workers.size, processes[0].poll() is None, processes[1].poll()) == (2, False, None)
    assert study.checksum == simulate(setup, 400, 1, ("cadet", "random")).checksum


def test_a_worker_with_another_engine_is_refused(tmp_path, run):
    with cluster(tmp_path, ".other") as (address, _):
        result = run("simulate", SPARRING, "-n", 10, "--scheduler", address)
    assert (result.status, result.out) == (2, "")
    assert ".other+" in result.err and "not engine" in result.err


def test_a_lost_scheduler_stops_the_study_with_a_message(tmp_path):
    setup = firecon.load_scenario(SPARRING)
    with ExitStack() as running:
        address, _ = running.enter_context(cluster(tmp_path, ""))
        with (
            pytest.raises(firecon.InputError, match="resume"),
            start_workers(scheduler=address) as workers,
        ):
            simulate(setup, 4000, 1, ("cadet", "random"), workers, lambda _: running.close())


BARE = """
import asyncio, sys
sys.modules["firecon"] = None  # as if it were not installed
from distributed import Scheduler, Worker

async def serve():
    options = dict(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0")
    async with Scheduler(port=0, **options) as scheduler:
        if sys.argv[1:]:
            await Worker(scheduler.address, nthreads=1, local_directory=sys.argv[1], **options)
        print(scheduler.address, flush=True)
        await scheduler.finished()

asyncio.run(serve())
"""


@contextmanager
def process(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
        try:
            yield running
        finally:
            running.kill()


@pytest.mark.slow
def test_a_scheduler_does_not_need_firecon(tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "PATIENCE", 120)
    with process(BARE) as scheduler:
        address = scheduler.stdout.readline().strip()
        with process(WORKER, address, "", tmp_path):
            study = firecon.simulate(SPARRING, 10, 1, scheduler=address)
    assert study.checksum == firecon.simulate(SPARRING, 10, 1).checksum


def test_a_worker_without_firecon_is_named(tmp_path, run):
    with process(BARE, tmp_path) as scheduler:
        result = run("simulate", SPARRING, "--scheduler", scheduler.stdout.readline().strip())
    assert (result.status, result.out) == (2, "")
    assert "worker tcp://127.0.0.1:" in result.err and "cannot run Firecon" in result.err


def test_a_cluster_with_no_workers_says_so_and_gives_up(tmp_path, run, monkeypatch, caplog):
    monkeypatch.setattr(clusters, "PATIENCE", 2)
    with cluster(tmp_path) as (address, _):
        result = run("simulate", SPARRING, "--scheduler", address)
    assert result.status == 2 and "--scheduler: has no workers" in result.err
    assert "no workers. Waiting 2 seconds" in caplog.text


@pytest.mark.slow
def test_a_study_that_loses_its_last_worker_says_so_and_waits_for_another(tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "LOOK_EVERY", 0.05)
    setup, told = firecon.load_scenario(SPARRING), []
    with ExitStack() as running:
        address, (worker,) = running.enter_context(cluster(tmp_path, ""))

        def send_another(record):
            told.append(record.getMessage())
            running.enter_context(process(WORKER, address, "", tmp_path))

        monkeypatch.setattr(logging.getLogger("firecon"), "filters", [send_another])
        with start_workers(scheduler=address) as workers:
            study = simulate(setup, 40, 1, ("cadet", "random"), workers, lambda _: worker.kill())
    assert len(told) == 1 and "no workers left" in told[0]
    assert study.checksum == simulate(setup, 40, 1, ("cadet", "random")).checksum


def test_a_dask_that_is_too_old_is_told_the_declared_version(run, monkeypatch):
    monkeypatch.delattr(distributed.client, "ClosedClientError")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    least = project["optional-dependencies"]["cluster"][0].partition(">=")[2]
    with cluster(None) as (address, _):
        result = run("simulate", SPARRING, "--scheduler", address)
    assert result.status == 2 and f"needs Dask {least} or later" in result.err
