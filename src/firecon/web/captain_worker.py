"""A process in which captains think.

`ProcessPoolExecutor` would pass each job through two more threads, which cost the server more than
most jobs cost the worker.
"""

import multiprocessing
import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from firecon.lab.workers import die_with_the_parent, lower_priority
from firecon.web.jobs import Dropped

_CHECK_EVERY = 0.5  # seconds; a job that is over sooner is not worth a new process


def _answer(job: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(job)(), None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not pickle
        return pickle.dumps((None, error))


def _work(pipe: Connection, low_priority: bool) -> None:
    die_with_the_parent()
    if low_priority:
        lower_priority(idle=False)
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


class Worker:
    """It is started when it is needed. Killing it disturbs no other job."""

    def __init__(self, low_priority: bool) -> None:
        self._low_priority = low_priority
        self._started: tuple[BaseProcess, Connection] | None = None

    def _pipe(self) -> Connection:
        if self._started is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, self._low_priority), daemon=True)
            with theirs:
                process.start()
            self._started = process, ours
        return self._started[1]

    def run(self, work: Callable[[], Any], wanted: Callable[[], bool]) -> Any:
        if not wanted():
            raise Dropped
        job = pickle.dumps(work)
        try:
            pipe = self._pipe()
            pipe.send_bytes(job)
            while not pipe.poll(_CHECK_EVERY):
                if not wanted():
                    raise Dropped
            answer = pipe.recv_bytes()
        except Exception as failure:
            self.stop()  # or the next job might be given this one's answer
            if isinstance(failure, EOFError | OSError):
                raise BrokenExecutor("a worker process died") from failure
            raise
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    def stop(self) -> None:
        if self._started is not None:
            (process, pipe), self._started = self._started, None
            process.kill()
            process.join()
            pipe.close()
