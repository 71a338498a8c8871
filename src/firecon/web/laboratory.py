"""The server's studies: one at a time, in processes that yield to every game."""

import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from firecon.files.errors import InputError
from firecon.lab.balance import Answer
from firecon.lab.crews import Crew, local_pool
from firecon.lab.simulation import Progress, Study
from firecon.web.errors import Denied
from firecon.web.store import Store

_MOST_WAITING = 20

log = logging.getLogger("firecon")

Result = Study | list[Answer]
Work = Callable[[Crew, Progress], Result]  # interrupted, it gives what it has
State = Literal["waiting", "running", "done", "stopped", "failed"]


class Entry(BaseModel):
    id: str
    scenario: str
    question: str
    state: State
    fought: int
    battles: int  # at most
    error: str | None


@dataclass
class _Run:
    started: bool = False
    cancelled: bool = False
    fought: int = 0
    crew: Crew | None = None


def _presented(result: Result) -> str:
    """Run by a worker, since matplotlib would hold up the server's threads."""
    from firecon.draw.studies.charts import balance_charts, study_charts
    from firecon.draw.studies.report import as_url
    from firecon.draw.studies.summaries import balance_summary, study_summary

    if isinstance(result, Study):
        summary, charts = study_summary(result), study_charts(result)
    else:
        summary, charts = balance_summary(result), balance_charts(result)
    pictures = [{"title": chart.title, "url": as_url(chart)} for chart in charts]
    return json.dumps({**asdict(summary), "charts": pictures, "data": to_jsonable_python(result)})


class Laboratory:
    def __init__(self, store: Store, workers: int) -> None:
        self._store = store
        self._workers = workers
        self._lock = threading.Lock()
        self._runs: dict[str, _Run] = {}
        self._bench = ThreadPoolExecutor(1, "study")
        self._closing = False

    def close(self) -> None:
        self._closing = True
        for id in reversed(list(self._runs)):
            self.cancel(id)
        self._bench.shutdown()

    def start(self, scenario: str, question: str, battles: int, work: Work) -> str:
        id = secrets.token_urlsafe(12)
        with self._lock:
            if len(self._runs) > _MOST_WAITING:
                raise Denied(409, f"{_MOST_WAITING} studies are waiting already.")
            # Stored as stopped, which is the truth if the server dies.
            with self._store.transaction() as db:
                db.execute(
                    "INSERT INTO studies VALUES (?, ?, ?, ?, 'stopped', 0, ?, NULL, NULL)",
                    (id, time.time(), scenario, question, battles),
                )
            self._runs[id] = run = _Run()
        self._bench.submit(self._conduct, id, run, work)
        return id

    def entries(self) -> list[Entry]:
        """The latest first."""
        runs = dict(self._runs)  # first, so that a study that ends meanwhile is never "stopped"
        query = f"SELECT {', '.join(Entry.model_fields)} FROM studies ORDER BY created DESC"
        entries = []
        for row in self._store.rows(query):
            entry = Entry(**dict(zip(Entry.model_fields, row, strict=True)))
            if run := runs.get(entry.id):
                entry.state = "running" if run.started else "waiting"
                entry.fought = run.fought
            entries.append(entry)
        return entries

    def result(self, id: str) -> Any:
        found = self._store.rows("SELECT result FROM studies WHERE id = ?", id)
        if not found or found[0][0] is None:
            raise Denied(404, "There are no results of such a study.")
        return json.loads(found[0][0])

    def cancel(self, id: str) -> None:
        with self._lock:
            if run := self._runs.get(id):
                run.cancelled = True
                if run.crew:
                    run.crew.interrupt()
                if not run.started:
                    del self._runs[id]

    def delete(self, id: str) -> None:
        self.cancel(id)
        with self._store.transaction() as db:
            db.execute("DELETE FROM studies WHERE id = ?", (id,))

    def _attempt(self, run: _Run, work: Work) -> str | None:
        def progress(fought: int) -> None:
            run.fought = fought

        with local_pool(self._workers, polite=True) as crew:
            with self._lock:
                if run.cancelled:
                    return None
                run.crew = crew
            try:
                result = work(crew, progress)
            except KeyboardInterrupt:
                return None
            finally:
                with self._lock:
                    run.crew = None
            if isinstance(result, Study):
                run.fought = result.battles
            # A server that is stopping has no game to hold up, and a polite worker may be slow.
            artist = Crew() if self._closing else crew
            return artist.call(_presented, result) if result else None

    def _conduct(self, id: str, run: _Run, work: Work) -> None:
        with self._lock:
            if run.cancelled:
                return
            run.started = True
        result = error = None
        try:
            result = self._attempt(run, work)
        except InputError as fault:
            error = str(fault).encode(errors="replace").decode()
        except Exception:
            log.exception("A study failed")
            error = "The study failed. The server's log says why."
        state = "failed" if error else "stopped" if run.cancelled else "done"
        try:
            with self._store.transaction() as db:
                db.execute(
                    "UPDATE studies SET state = ?, fought = ?, error = ?, result = ? WHERE id = ?",
                    (state, run.fought, error, result, id),
                )
        finally:
            with self._lock:
                del self._runs[id]
