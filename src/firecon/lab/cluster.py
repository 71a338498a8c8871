"""Running a study's jobs on a Dask cluster. Only its workers need Firecon."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from firecon.files.errors import InputError
from firecon.lab.batches import engine_id

PATIENCE = 10.0  # seconds, for the scheduler to answer and for its first worker to join
LOOK_EVERY = 5.0  # seconds without a result, before looking whether any worker is left

log = logging.getLogger("firecon")


class _Call:
    """Unpickling it makes the call.

    A scheduler unpickles each task, but not bytes within it, so it never has to import Firecon.
    """

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


@dataclass(frozen=True)
class _Task:
    client: Any
    future: Any

    def result(self) -> Any:
        """Dask gives a dead worker's jobs to another, and waits for one if none is left."""
        deserted = False
        while True:
            try:
                return self.future.result(LOOK_EVERY)
            except TimeoutError:
                if self.future.done():
                    return self.future.result()
            if not deserted and not self.client.nthreads():
                log.warning("The cluster has no workers left. Waiting for one; Ctrl+C stops.")
                deserted = True

    def cancel(self) -> None:
        self.future.cancel()


def _require_workers(client: Any) -> None:
    if not client.nthreads():
        log.warning("The cluster has no workers. Waiting %.0f seconds for one.", PATIENCE)
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise InputError("--scheduler", "has no workers") from None
    engines = client.run(pickle.loads, pickle.dumps(_Call(engine_id)), on_error="return")
    faults = [
        f"worker {at} cannot run Firecon: {found}"
        if isinstance(found, Exception)
        else f"worker {at} has {found}, not engine {engine_id()}"
        for at, found in engines.items()
        if found != engine_id()
    ]
    if faults:
        raise InputError("--scheduler", *faults)


@contextmanager
def connect(address: str) -> Iterator[tuple[int, Callable[..., _Task]]]:
    """How many threads the cluster has, and how to give it a function and its argument."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError:
        reason = 'needs Dask 2025.4.1 or later: install Firecon with pip install ".[cluster]"'
        raise InputError("--scheduler", reason) from None
    open_client: Any = Client
    try:
        client = open_client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError("--scheduler", f"cannot be reached: {error}") from None

    def submit(function: Callable[[Any], Any], argument: Any) -> _Task:
        call = pickle.dumps(_Call(function, argument))
        return _Task(client, client.submit(pickle.loads, call, pure=False))

    with client:
        try:
            _require_workers(client)
            yield sum(client.nthreads().values()), submit
        # An ImportError comes from a worker that joined late, without Firecon.
        except (KilledWorker, CancelledError, ClosedClientError, OSError, ImportError) as error:
            reason = f"the cluster failed; run the study again to resume it: {error}"
            raise InputError("--scheduler", reason) from None
