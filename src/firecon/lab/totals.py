"""What a study has counted so far."""

import hashlib
from collections import Counter
from typing import Literal

from pydantic import BaseModel, model_validator

from firecon.core.game import DRAW
from firecon.lab.batches import Batch, Row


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
