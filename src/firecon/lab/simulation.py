"""Many battles of one scenario, on one process or several, with the same result."""

import hashlib
import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing.synchronize import Barrier
from typing import Any, NamedTuple

from firecon.captains.match import fight_unwatched
from firecon.core.game import DRAW, Scenario
from firecon.files.errors import InputError
from firecon.files.scenarios import rebuild_scenario
from firecon.files.setup import Setup
from firecon.lab.battles import DEFAULT_CAPTAINS, captain_name, fresh_seed, require_two
from firecon.lab.intervals import wilson

MOST_BATTLES = 1_000_000_000
MOST_JOBS = 256
_LARGEST_BATCH = 50


class Row(NamedTuple):
    """One battle's outcome, in a form that crosses between processes."""

    winner: int
    turns: int
    first_score: int
    second_score: int
    ship_turns: int
    boxes_lost: int
    boxes: int


@dataclass(frozen=True)
class Study:
    scenario: str
    captains: list[str]
    seed: int
    battles: int
    wins: dict[str, int]
    draws: int
    mean_score: dict[str, float]
    mean_turns: float
    hull_lost: float  # the share of all hull boxes
    ship_turns: int
    seconds: float
    checksum: str

    def interval(self, side: str) -> tuple[float, float]:
        """The 95% interval of a side's win rate."""
        return wilson(self.wins[side], self.battles)


def battle_seed(seed: int, number: int) -> int:
    """The seed with which `firecon battle` shows a study's battle, counted from 0."""
    return seed * MOST_BATTLES + number


def _fight(scenario: Scenario, captains: list[str], seed: int, numbers: range) -> list[Row]:
    rows = []
    for number in numbers:
        end = fight_unwatched(scenario, captains, battle_seed(seed, number))
        first, second = end.score
        rows.append(
            Row(end.winner, end.turns, first, second, end.ship_turns, end.boxes_lost, end.boxes)
        )
    return rows


_worker: dict[str, Any] = {}


def _start_worker(game: str, document: dict[str, Any], all_ready: Barrier) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops the pool
    _worker["scenario"] = rebuild_scenario(game, document, "study").scenario
    _worker["all_ready"] = all_ready


def _wait_for_the_others() -> None:
    _worker["all_ready"].wait(timeout=120)


def _fight_in_worker(captains: list[str], seed: int, numbers: range) -> list[Row]:
    return _fight(_worker["scenario"], captains, seed, numbers)


def _pooled(
    setup: Setup, captains: list[str], seed: int, batches: Iterator[range], jobs: int
) -> Iterator[list[Row]]:
    """An empty batch once the workers are up, then the batches in order, few at a time."""
    context = multiprocessing.get_context("spawn")
    start = (setup.scenario.game, setup.document, context.Barrier(jobs))
    pool = ProcessPoolExecutor(jobs, context, _start_worker, start)
    try:
        for ready in [pool.submit(_wait_for_the_others) for _ in range(jobs)]:
            ready.result()
        yield []
        running: deque[Future[list[Row]]] = deque()
        for numbers in batches:
            running.append(pool.submit(_fight_in_worker, captains, seed, numbers))
            if len(running) > 4 * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    setup: Setup,
    battles: int,
    seed: int | None = None,
    captains: Sequence[str] = DEFAULT_CAPTAINS,
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
) -> Study:
    """Fight the battles. `progress` is told how many are done."""
    if not 1 <= battles <= MOST_BATTLES:
        raise InputError("", f"a study has from 1 to {MOST_BATTLES:,} battles")
    if not 1 <= jobs <= MOST_JOBS:
        raise InputError("", f"a study runs from 1 to {MOST_JOBS} jobs")
    require_two(captains)
    scenario = setup.scenario
    names = [captain_name(scenario.game, name) for name in captains]
    seed = fresh_seed() if seed is None else seed
    jobs = min(jobs, battles)
    size = max(1, min(_LARGEST_BATCH, battles // (jobs * 20)))
    batches = (range(first, min(battles, first + size)) for first in range(0, battles, size))
    if jobs == 1:
        results: Iterator[list[Row]] = (_fight(scenario, names, seed, b) for b in batches)
    else:
        results = _pooled(setup, names, seed, batches, jobs)
        next(results)

    began = time.perf_counter()
    checksum = hashlib.sha256()
    winners = {0: 0, 1: 0, DRAW: 0}
    totals = [0] * len(Row._fields)
    for rows in results:
        for row in rows:
            checksum.update(f"{','.join(map(str, row))}\n".encode())
            winners[row.winner] += 1
        totals = [sum(column) for column in zip(totals, *rows, strict=True)]
        seconds = time.perf_counter() - began
        if progress is not None:
            progress(sum(winners.values()))
    total = Row(*totals)
    first, second = scenario.sides
    return Study(
        scenario=scenario.name,
        captains=names,
        seed=seed,
        battles=battles,
        wins={first: winners[0], second: winners[1]},
        draws=winners[DRAW],
        mean_score={first: total.first_score / battles, second: total.second_score / battles},
        mean_turns=total.turns / battles,
        hull_lost=total.boxes_lost / total.boxes,
        ship_turns=total.ship_turns,
        seconds=seconds,
        checksum=checksum.hexdigest()[:16],
    )
