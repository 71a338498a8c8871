"""The processes in which captains think, shared fairly between members and between games.

Compiled code holds the interpreter's lock, so thinking in the server would stall every request.
"""

import threading
import time
from collections import Counter
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from typing import Any

from firecon.web.captain_worker import Worker
from firecon.web.jobs import Job, Pools
from firecon.web.member_limits import HOST

_PATIENCE = 0.1  # seconds for a worker to come free, since starting one costs hundreds of jobs


class CaptainPool:
    """A game has one worker at a time, and one worker is kept for urgent jobs.

    Shares are served in rotation, and none but the host's may have every worker.
    """

    def __init__(self, workers: int, low_priority: bool) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[Job, float] = {}  # each with the end of its `_PATIENCE`
        self._running: list[Job] = []
        self._served: list[str] = []  # shares, the one that has waited longest first
        self._idle: list[Worker] = []  # the last to be used is the next
        self._low_priority = low_priority
        self._starting = self._closing = False
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def submit(self, job: Job) -> Future[Any]:
        job.answer.set_running_or_notify_cancel()  # so one who stops waiting cannot cancel it
        with self._changed:
            self._waiting[job] = time.monotonic() + _PATIENCE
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

    def _wait_for_job(self) -> Job | None:
        """Until a worker is idle for it, or one should be started. None once the pool is closed."""
        while (job := self._next()) or not self._closing:
            seconds = None
            if job and self._idle:
                return job
            if job and not self._starting:
                seconds = self._waiting[job] - time.monotonic()
                if seconds <= 0 or not self._running:
                    return job
            self._changed.wait(seconds)
        return None

    def _serve(self) -> None:
        while True:
            with self._changed:
                if (job := self._wait_for_job()) is None:
                    return
                if worker := self._idle.pop() if self._idle else None:
                    del self._waiting[job]
                    self._running.append(job)
                    self._served.remove(job.share)
                    self._served.append(job.share)
                else:
                    self._starting = True
            if worker:
                self._run(job, worker)
            else:
                self._start_worker()
            del job  # or an idle thread would keep a deleted game in memory

    def _start_worker(self) -> None:
        """With no job of its own, since another worker may come free sooner."""
        worker = Worker(self._low_priority)
        with suppress(Exception):  # its first job will try again, and report the failure
            worker.run(int, lambda: not self._closing)
        with self._changed:
            self._starting = False
            self._idle.append(worker)
            self._waiting = dict.fromkeys(self._waiting, time.monotonic() + _PATIENCE)
            self._changed.notify_all()

    def _run(self, job: Job, worker: Worker) -> None:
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
        with self._changed:
            self._running.remove(job)
            self._idle.append(worker)
            if self._waiting:
                self._changed.notify_all()


def process_pools(cores: int) -> Pools:
    return Pools(
        quick=CaptainPool(min(8, cores + 1), low_priority=False),
        slow=CaptainPool(min(8, max(2, cores)), low_priority=True),
    )
