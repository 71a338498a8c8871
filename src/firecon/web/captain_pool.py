"""The processes in which captains think, shared fairly between members and between games.

Compiled code holds the interpreter's lock, so thinking in the server would stall every request.
"""

import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from typing import Any

from firecon.lab.workers import die_with_the_parent, lower_priority
from firecon.web.jobs import Dropped, Job, Pools
from firecon.web.member_limits import HOST

_CHECK_EVERY = 0.5  # seconds; a job that is over sooner is not worth a new process


def _start_worker(low_priority: bool) -> None:
    die_with_the_parent()
    if low_priority:
        lower_priority(idle=False)


class _Worker:
    """One process, started when it is needed. Killing it disturbs no other job."""

    def __init__(self, low_priority: bool) -> None:
        self._low_priority = low_priority
        self._process: ProcessPoolExecutor | None = None
        self._pid = 0

    def run(self, work: Callable[[], Any], wanted: Callable[[], bool]) -> Any:
        if not wanted():
            raise Dropped
        try:
            if self._process is None:
                context = multiprocessing.get_context("spawn")
                self._process = ProcessPoolExecutor(
                    1, context, _start_worker, (self._low_priority,)
                )
                self._pid = self._process.submit(os.getpid).result()
            running = self._process.submit(work)
            while not wait([running], _CHECK_EVERY).done:
                if not wanted():
                    with suppress(OSError):  # it has just died
                        os.kill(self._pid, signal.SIGTERM)
                    self.stop()
                    raise Dropped
            return running.result()
        except BrokenExecutor:
            self.stop()
            raise

    def stop(self) -> None:
        if self._process is not None:
            self._process.shutdown()
            self._process = None


class CaptainPool:
    """A game has one worker at a time, and one worker is kept for urgent jobs.

    Shares are served in rotation, and none but the host's may have every worker.
    """

    def __init__(self, workers: int, low_priority: bool) -> None:
        self._changed = threading.Condition()
        self._waiting: list[Job] = []
        self._running: list[Job] = []
        self._served: list[str] = []  # shares, the one that has waited longest first
        # The last worker to be used is the next, so a quiet server starts few processes.
        self._idle = [_Worker(low_priority) for _ in range(workers)]
        self._closing = False
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job) -> Future[Any]:
        job.answer.set_running_or_notify_cancel()  # so one who stops waiting cannot cancel it
        with self._changed:
            self._waiting.append(job)
            if job.share not in self._served:
                self._served.insert(0, job.share)
            self._changed.notify()
        return job.answer

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()
        for worker in self._idle:
            worker.stop()

    def _next(self) -> Job | None:
        busy = {job.game for job in self._running}
        most, held = len(self._threads) - 1, Counter(job.share for job in self._running)
        room = sum(not job.urgent for job in self._running) < most
        ready = (
            job
            for job in self._waiting
            if job.game not in busy
            and (job.urgent or room)
            and (job.share == HOST or held[job.share] < most)
        )
        return min(
            ready, key=lambda job: (not job.urgent, self._served.index(job.share)), default=None
        )

    def _serve(self) -> None:
        while True:
            with self._changed:
                while (job := self._next()) is None:
                    if self._closing:
                        return
                    self._changed.wait()
                self._waiting.remove(job)
                self._running.append(job)
                self._served.remove(job.share)
                self._served.append(job.share)
                worker = self._idle.pop()
            self._run(job, worker)
            with self._changed:
                self._running.remove(job)
                self._idle.append(worker)
                if self._waiting:
                    self._changed.notify_all()
            del job  # or an idle thread would keep a deleted game in memory

    def _run(self, job: Job, worker: _Worker) -> None:
        def wanted() -> bool:
            return not self._closing and job.wanted()

        try:
            try:
                result = worker.run(job.work, wanted)
            except BrokenExecutor:  # something killed the process, so try a new one
                result = worker.run(job.work, wanted)
        except Exception as error:
            job.answer.set_exception(error)
        else:
            job.answer.set_result(result)


def process_pools(cores: int) -> Pools:
    return Pools(
        quick=CaptainPool(min(8, cores + 1), low_priority=False),
        slow=CaptainPool(min(8, max(2, cores)), low_priority=True),
    )
