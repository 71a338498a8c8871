"""A run of battles as one job, which any process on any machine can do alike, and their totals."""

import hashlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel, model_validator

from firecon.captains.match import play, start_without_events
from firecon.core.game import DRAW, Scenario
from firecon.core.version import VERSION
from firecon.files.errors import InputError
from firecon.files.scenarios import cached_setup

MOST_BATTLES = 1_000_000_000
_ENGINE = ("core", "thrust", "galactica", "captains")


class Row(NamedTuple):
    """One battle's outcome."""

    winner: int
    turns: int
    first_score: int
    second_score: int
    ship_turns: int
    boxes_lost: int
    boxes: int


@dataclass(frozen=True)
class Job:
    engine: str
    game: str
    document: str  # `Setup.document`, as JSON
    captains: tuple[str, ...]
    seed: int
    numbers: range


@dataclass(frozen=True)
class Batch:
    rows: list[Row]
    survivals: list[int]  # by unit
    damage: list[Counter[str]]  # by side, then weapon


@cache
def engine_id() -> str:
    """The version, and a digest of the engine's source, since two checkouts may share a version."""
    digest = hashlib.sha256()
    for package in _ENGINE:
        folder = Path(__file__).parent.parent / package
        for path in sorted(folder.rglob("*.py"), key=lambda path: path.relative_to(folder).parts):
            digest.update(path.read_text(encoding="utf-8").encode())
    return f"{VERSION}+{digest.hexdigest()[:8]}"


def battle_seed(seed: int, number: int) -> int:
    """The seed with which `firecon battle` shows a study's battle, counted from 0."""
    return seed * MOST_BATTLES + number


def prepare(job: Job) -> Scenario:
    if job.engine != (own := engine_id()):
        raise InputError("", f"a worker has engine {own}, and this study needs {job.engine}")
    return cached_setup(job.game, job.document, "study").scenario


def fight_batch(job: Job, interrupted: Callable[[], bool] = lambda: False) -> Batch:
    scenario = prepare(job)
    batch = Batch([], [0] * len(scenario.unit_titles()), [Counter(), Counter()])
    for number in job.numbers:
        if interrupted():
            raise KeyboardInterrupt
        seed = battle_seed(job.seed, number)
        game, captains = start_without_events(scenario, list(job.captains), seed)
        end = play(game, captains, None)
        first, second = end.score
        row = Row(end.winner, end.turns, first, second, end.ship_turns, end.boxes_lost, end.boxes)
        batch.rows.append(row)
        for unit in game.survivors():
            batch.survivals[unit] += 1
        for total, dealt in zip(batch.damage, game.tally().dealt, strict=True):
            total.update(dealt)
    return batch


class Totals(BaseModel):
    """What a study has counted so far. Saved, it is the study's checkpoint."""

    format: Literal[1] = 1
    battles: int = 0
    results: list[int] = [0, 0, 0]  # each side's wins, then draws
    sums: list[int] = [0] * len(Row._fields)
    squares: list[int] = [0] * len(Row._fields)
    lengths: Counter[int] = Counter()  # battles, by their number of turns
    survivals: list[int] = []
    damage: list[Counter[str]] = [Counter(), Counter()]
    chain: str = ""  # each link is a hash of the last and of one outcome
    seconds: float = 0.0

    @model_validator(mode="after")
    def _adds_up(self) -> "Totals":
        shape = [len(part) for part in (self.results, self.sums, self.squares, self.damage)]
        columns = len(Row._fields)
        if shape != [3, columns, columns, 2] or sum(self.results) != self.battles:
            raise ValueError("does not add up")
        return self

    def add(self, batch: Batch) -> None:
        chain = self.chain
        for row in batch.rows:
            chain = hashlib.sha256(f"{chain} {','.join(map(str, row))}".encode()).hexdigest()
            self.results[2 if row.winner == DRAW else row.winner] += 1
            self.lengths[row.turns] += 1
        self.chain = chain
        self.battles += len(batch.rows)
        for place, column in enumerate(zip(*batch.rows, strict=True)):
            self.sums[place] += sum(column)
            self.squares[place] += sum(value * value for value in column)
        before = self.survivals or [0] * len(batch.survivals)
        self.survivals = [old + new for old, new in zip(before, batch.survivals, strict=True)]
        for total, dealt in zip(self.damage, batch.damage, strict=True):
            total.update(dealt)
