"""What a study has counted so far."""

import hashlib
from collections import Counter
from operator import mul
from typing import Literal

import numpy as np
from pydantic import BaseModel, model_validator

from firecon.core.game import DRAW
from firecon.lab.batches import Batch, Outcome, Row
from firecon.lab.intervals import AS_COUNTED, Correction, Estimate, rate
from firecon.lab.sharpening import Sums
from firecon.lab.telling import Shortlist

_KEPT = 1000  # outcomes, so that a result stays small however many battles it counts
_LINK = "{} " + ",".join(["{}"] * len(Row._fields))


def _added(before: list[int], more: list[int]) -> list[int]:
    return [old + new for old, new in zip(before or [0] * len(more), more, strict=True)]


class Totals(BaseModel, frozen=True):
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
    luck: tuple[Sums, Sums] = (Sums(), Sums())  # with each side's wins
    shortlist: Shortlist = Shortlist()
    earliest: list[Outcome] = []  # for pairing with another study of the same seed
    chain: str = ""  # each link is a hash of the last and of one outcome
    seconds: float = 0.0

    @model_validator(mode="after")
    def _adds_up(self) -> "Totals":
        parts = (self.results, self.endings, self.sums, self.squares, self.damage)
        shape, columns = [len(part) for part in parts], len(Row._fields)
        if shape != [3, 3, columns, columns, 2] or sum(self.results) != self.battles:
            raise ValueError("does not add up")
        return self

    def correction(self, side: int) -> Correction:
        """Of its win rate. A checkpoint from before luck was kept has none."""
        luck = self.luck[side]
        return luck.correction() if luck.sample().size == self.battles else AS_COUNTED

    def win_rate(self, side: int) -> Estimate:
        """Sharpened."""
        return rate(self.results[side], self.battles, self.correction(side))

    def plus(self, batch: Batch, seconds: float) -> "Totals":
        """New totals, so that an interruption never leaves half a batch counted."""
        chain = self.chain
        for row in batch.rows:
            chain = hashlib.sha256(_LINK.format(chain, *row).encode()).hexdigest()
        columns = list(zip(*batch.rows, strict=True))
        winners, turns = columns[:2]
        luck = np.array(batch.luck)
        endings = [{why: by.copy() for why, by in each.items()} for each in self.endings]
        for (winner, reason, grade), battles in batch.endings.items():
            endings[2 if winner == DRAW else winner].setdefault(reason, Counter())[grade] += battles
        # A checkpoint from before outcomes were kept must not gain later ones.
        more = batch.rows[: _KEPT - self.battles] if len(self.earliest) == self.battles else []
        changed = {
            "battles": self.battles + len(batch.rows),
            "results": _added(self.results, [winners.count(each) for each in (0, 1, DRAW)]),
            "sums": _added(self.sums, [sum(column) for column in columns]),
            "squares": _added(self.squares, [sum(map(mul, column, column)) for column in columns]),
            "lengths": self.lengths + Counter(turns),
            "survivals": _added(self.survivals, batch.survivals),
            "damage": [
                total + Counter(more) for total, more in zip(self.damage, batch.damage, strict=True)
            ],
            "goals_met": _added(self.goals_met, batch.goals_met),
            "endings": endings,
            "luck": tuple(
                sums.plus(np.column_stack((np.equal(winners, side), luck)))
                for side, sums in enumerate(self.luck)
            ),
            "shortlist": self.shortlist.plus(batch.rows, self.battles),
            "earliest": self.earliest + [Outcome(*row[:4]) for row in more],
            "chain": chain,
            "seconds": seconds,
        }
        return self.model_copy(update=changed)
