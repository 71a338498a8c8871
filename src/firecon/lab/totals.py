"""What a study has counted so far."""

import hashlib
from collections import Counter
from typing import Literal

from pydantic import BaseModel, model_validator

from firecon.core.game import DRAW
from firecon.lab.batches import Batch, Row


def _added(before: list[int], more: list[int]) -> list[int]:
    return [old + new for old, new in zip(before or [0] * len(more), more, strict=True)]


class Totals(BaseModel):
    """Saved, it is the study's checkpoint."""

    format: Literal[1] = 1
    battles: int = 0
    results: list[int] = [0, 0, 0]  # each side's wins, then draws
    sums: list[int] = [0] * len(Row._fields)
    squares: list[int] = [0] * len(Row._fields)
    lengths: Counter[int] = Counter()  # battles, by their number of turns
    survivals: list[int] = []
    damage: list[Counter[str]] = [Counter(), Counter()]
    goals_met: list[int] = []
    endings: list[dict[str, Counter[str]]] = [{}, {}, {}]  # as `results`; then by reason and grade
    chain: str = ""  # each link is a hash of the last and of one outcome
    seconds: float = 0.0

    @model_validator(mode="after")
    def _adds_up(self) -> "Totals":
        parts = (self.results, self.endings, self.sums, self.squares, self.damage)
        shape, columns = [len(part) for part in parts], len(Row._fields)
        if shape != [3, 3, columns, columns, 2] or sum(self.results) != self.battles:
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
        self.survivals = _added(self.survivals, batch.survivals)
        self.goals_met = _added(self.goals_met, batch.goals_met)
        for (winner, reason, grade), battles in batch.endings.items():
            by_reason = self.endings[2 if winner == DRAW else winner]
            by_reason.setdefault(reason, Counter())[grade] += battles
        for total, dealt in zip(self.damage, batch.damage, strict=True):
            total.update(dealt)
