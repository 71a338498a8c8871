"""Studies on a real Dask cluster, whose workers are processes on this machine."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import firecon
from firecon.lab.crews import hire
from firecon.lab.simulation import simulate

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
                client.wait_for_workers(len(workers), timeout=120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_worker_killed_in_mid_study_leaves_the_local_checksum(tmp_path):
    setup = firecon.load_scenario(SPARRING)
    with cluster(tmp_path, "", "") as (address, workers), hire(scheduler=address) as crew:

        def kill_one(done):
            if done == 50:
                workers[0].kill()
                workers[0].wait()

        study = simulate(setup, 400, 1, ("cadet", "random"), crew, kill_one)
        assert (crew.size, workers[0].poll() is None, workers[1].poll()) == (2, False, None)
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
        with pytest.raises(firecon.InputError, match="resume"), hire(scheduler=address) as crew:
            simulate(setup, 4000, 1, ("cadet", "random"), crew, lambda _: running.close())
