"""Comparing set-ups: each is fought from both seats, on the same seeds as the others."""

import copy
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from firecon.core.game import DRAW
from firecon.files.scenarios import rebuild_scenario
from firecon.files.setup import Setup
from firecon.lab.crews import Crew
from firecon.lab.simulation import Progress, in_batches, job_for


def edited(setup: Setup, scenario: dict[str, Any]) -> Setup:
    """The set-up with other scenario keys, under the same rules."""
    document = {**setup.document, "scenario": scenario}
    return rebuild_scenario(setup.scenario.game, document, setup.scenario.name)


def scenario_keys(setup: Setup) -> dict[str, Any]:
    keys: dict[str, Any] = copy.deepcopy(setup.document["scenario"])
    return keys


@dataclass
class Trials:
    """Each side keeps its captain when the seats are swapped."""

    captains: Sequence[str]
    seed: int
    crew: Crew = field(default_factory=Crew)
    progress: Progress | None = None
    battles: int = 0  # fought so far

    def shares(self, setup: Setup, pairs: int, skip: int = 0) -> list[float]:
        """The first side's share of each pair of battles, a draw counting half."""
        keys = scenario_keys(setup)
        keys["sides"].reverse()
        shares = [0.0] * pairs
        for seat, seated in enumerate((setup, edited(setup, keys))):
            captains = list(self.captains)[:: -1 if seat else 1]
            job = job_for(seated, captains, self.seed, skip + pairs)
            job = replace(job, numbers=range(skip, skip + pairs))
            number = 0
            with closing(self.crew.work(in_batches(job, self.crew))) as batches:
                for batch in batches:
                    for row in batch.rows:
                        shares[number] += (0.5 if row.winner == DRAW else row.winner == seat) / 2
                        number += 1
                    self.battles += len(batch.rows)
                    if self.progress is not None:
                        self.progress(self.battles)
        return shares
