"""Comparing set-ups: each is fought from both seats, on the same seeds as the others."""

import copy
import hashlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from firecon.battles.captains import Choice
from firecon.core.game import DRAW
from firecon.files.scenarios import rebuild_scenario
from firecon.files.setup import Setup
from firecon.lab.batches import Row
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.seats import swap_sides
from firecon.lab.simulation import Progress, in_batches, job_for
from firecon.lab.workers import Workers


def edited(setup: Setup, scenario: dict[str, Any]) -> Setup:
    """The set-up with other scenario keys, under the same rules."""
    document = {**setup.document, "scenario": scenario}
    return rebuild_scenario(setup.scenario.game, document, setup.scenario.name)


def scenario_keys(setup: Setup) -> dict[str, Any]:
    keys: dict[str, Any] = copy.deepcopy(setup.document["scenario"])
    return keys


class TrialResults(BaseModel):
    """The results so far. Saved, it is the checkpoint of a question of balance."""

    format: Literal[1] = 1
    # For each run of battles, a digit each: the first seat's result, in halves of a win.
    results: dict[str, Annotated[str, Field(pattern="^[012]*$")]] = {}

    def add(self, run: str, halves: str) -> None:
        self.results[run] += halves


def _halves(row: Row, stakes: Sequence[float]) -> str:
    if not stakes:
        return "1" if row.winner == DRAW else "20"[row.winner]
    first, second = row.first_score * stakes[0], row.second_score * stakes[1]
    # Scores are rounded, so equal shares can differ by a point.
    return "1" if abs(first - second) <= sum(stakes) else "2" if first > second else "0"


@dataclass
class Trials:
    """Each side keeps its captain when the seats are swapped."""

    captains: Sequence[Choice]
    seed: int
    workers: Workers = field(default_factory=Workers)
    progress: Progress | None = None
    battles: int = 0  # fought so far
    found: TrialResults = field(default_factory=TrialResults)
    checkpoint: Checkpoint = field(default_factory=Checkpoint)

    def shares(
        self, setup: Setup, pairs: int, skip: int = 0, stakes: Sequence[float] = ()
    ) -> list[float]:
        """The first side's share of each pair of battles, a draw counting half.

        Given each fleet's points as `stakes`, the winner is the one that loses less of its own.
        """
        keys = scenario_keys(setup)
        swap_sides(setup, keys)
        numbers = range(skip, skip + pairs)
        first = self._fight(setup, self.captains, numbers, stakes)
        second = self._fight(edited(setup, keys), self.captains[::-1], numbers, stakes[::-1])
        return [(int(a) + 2 - int(b)) / 4 for a, b in zip(first, second, strict=True)]

    def _fight(
        self, setup: Setup, captains: Sequence[Choice], numbers: range, stakes: Sequence[float]
    ) -> str:
        job = replace(job_for(setup, captains, self.seed, numbers.stop), numbers=numbers)
        run = hashlib.sha256(repr((job, stakes)).encode()).hexdigest()[:24]
        known = len(self.found.results.setdefault(run, ""))
        self.battles += known
        rest = replace(job, numbers=numbers[known:])
        with closing(self.workers.work(in_batches(rest, self.workers))) as batches:
            for batch in batches:
                self.found.add(run, "".join(_halves(row, stakes) for row in batch.rows))
                self.checkpoint.save_if_due(self.found)
                self.battles += len(batch.rows)
                if self.progress is not None:
                    self.progress(self.battles)
        return self.found.results[run]
