"""Who does a study's jobs: this process, a pool of local ones, or a Dask cluster."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from ctypes import c_bool
from dataclasses import dataclass
from typing import Any, TypeVar

from firecon.files.errors import InputError
from firecon.lab.batches import Batch, Job, engine_id, fight_batch
from firecon.lab.cluster import connect

MOST_JOBS = 61 if sys.platform == "win32" else 256  # Windows allows a pool no more
_QUEUED_EACH = 4  # so that memory does not grow with the study
_IDLE_PRIORITY_CLASS, _BELOW_NORMAL_PRIORITY_CLASS = 0x40, 0x4000  # Windows'

_In = TypeVar("_In")
_Out = TypeVar("_Out")


@dataclass(frozen=True)
class Workers:
    """`submit` gives a future with `result` and `cancel`; with none, jobs are done here."""

    size: int = 1
    submit: Callable[[Callable[[Any], Any], Any], Any] | None = None
    fight: Callable[[Job], Batch] = fight_batch
    interrupt: Callable[[], None] = lambda: None  # from any thread, as Ctrl+C would

    @classmethod
    def idle(cls) -> "Workers":
        """One that is interrupted before its first battle."""
        return cls(fight=lambda job: fight_batch(job, lambda: True))

    def call(self, function: Callable[[_In], _Out], argument: _In) -> _Out:
        return self.submit(function, argument).result() if self.submit else function(argument)

    def work(self, jobs: Iterable[Job]) -> Generator[Batch]:
        """The batches, in the order of the jobs."""
        if self.submit is None:
            yield from map(self.fight, jobs)
            return
        running: deque[Any] = deque()
        try:
            for job in jobs:
                running.append(self.submit(self.fight, job))
                if len(running) > _QUEUED_EACH * self.size:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def die_with_the_parent() -> None:
    """Start a worker process. A parent that is killed outright cannot stop it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent is not None:
            parent.join()
            os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def lower_priority(idle: bool = True) -> None:
    """Let others have the processor first. An `idle` process runs only when none wants it."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        priority = _IDLE_PRIORITY_CLASS if idle else _BELOW_NORMAL_PRIORITY_CLASS
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), priority)
    else:
        os.nice(19 if idle else 5)


_all_ready: list[Any] = []
_interrupted: list[c_bool] = []


def _start_worker(all_ready: Any, interrupted: c_bool, low_priority: bool) -> None:
    die_with_the_parent()
    _all_ready.append(all_ready)
    _interrupted.append(interrupted)
    if low_priority:
        lower_priority()


def _wait_for_the_others() -> None:
    engine_id()
    _all_ready[0].wait(timeout=120)


def _fight_until_interrupted(job: Job) -> Batch:
    return fight_batch(job, lambda: _interrupted[0].value)


@contextmanager
def local_pool(jobs: int, low_priority: bool = False) -> Iterator[Workers]:
    """Worker processes, all started. `low_priority` ones yield the processor to everything else."""
    from concurrent.futures import ProcessPoolExecutor  # some Pythons have no processes

    context = multiprocessing.get_context("spawn")
    interrupted = context.RawValue(c_bool)  # with no lock for a dying worker to hold
    shared = (context.Barrier(jobs), interrupted, low_priority)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, shared)

    def interrupt() -> None:
        interrupted.value = True

    cause = 'the workers could not start; a script needs `if __name__ == "__main__":` round a study'
    try:
        for ready in [pool.submit(_wait_for_the_others) for _ in range(jobs)]:
            ready.result()
        cause = "a worker process died; run the study again to resume it"
        yield Workers(jobs, pool.submit, _fight_until_interrupted, interrupt)
    except BrokenExecutor:
        raise InputError("", cause) from None
    finally:
        interrupt()  # or it would wait for whole batches, which can take minutes
        pool.shutdown(cancel_futures=True)


@contextmanager
def start_workers(jobs: int = 1, scheduler: str | None = None) -> Iterator[Workers]:
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError("", f"a study runs from 1 to {MOST_JOBS} jobs")
    if scheduler is not None:
        with connect(scheduler) as (threads, submit):
            yield Workers(threads, submit)
    elif jobs > 1:
        with local_pool(jobs) as workers:
            yield workers
    else:
        yield Workers()
