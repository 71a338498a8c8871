"""Dice mechanics as data: the referee rolls them, and captains and luck read their means."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from firecon.core.dice import Dice
from firecon.core.lists import appended

D6: Final = [1, 2, 3, 4, 5, 6]
_NONE: Final[list[int]] = []


def moments(scores: list[int]) -> tuple[float, float]:
    """The mean and the variance of equally likely scores."""
    total = 0
    squares = 0
    for score in scores:
        total += score
        squares += score * score
    count = len(scores)
    return total / count, (squares * count - total * total) / (count * count)


@mypyc_attr(acyclic=True, free_list_len=1)
class Roll:
    """What a handful of dice did. Wave 0 is the first throw, wave k the k-th re-rolls.

    Most rolls need no list of their own, so an empty one is shared and never changed.
    """

    def __init__(self) -> None:
        self.faces = 0  # an octal digit for each die, with a 0 between waves
        self.hits = 0
        self.hits_before = _NONE  # each wave of re-rolls
        self.damage_dice = _NONE
        self.total = 0

    @property
    def waves(self) -> list[list[int]]:
        waves: list[list[int]] = []
        wave: list[int] = []
        faces = self.faces
        while faces:
            wave.insert(0, faces & 7)
            faces >>= 3
            if faces & 7 == 0:
                waves.insert(0, wave)
                wave = []
                faces >>= 3
        return waves

    def first_face(self) -> int:
        faces = self.faces
        while faces > 7:
            faces >>= 3
        return faces

    def wave_of(self, hit: int) -> int:
        """Counting hits from 0."""
        return sum(before <= hit for before in self.hits_before)


class Level:
    """One die against one level of protection."""

    def __init__(self, hits: list[int], mean: float, variance: float) -> None:
        self.hits: Final = hits
        self.mean: Final = mean
        self.variance: Final = variance


class Mechanic:
    """Faces score hits, some faces earn another die, and each hit does damage.

    `hits` has a row of six faces for each level of protection; the last row serves any higher
    level. Re-rolls read `reroll_hits`, by default the first row. `damage` is one fixed value, or
    six that each hit rolls on `dice_per_hit` times.
    """

    def __init__(
        self,
        hits: list[list[int]],
        rerolls: list[int],
        damage: list[int],
        reroll_hits: list[int] | None = None,
        dice_per_hit: int = 1,
    ) -> None:
        self.hits: Final = [row.copy() for row in hits]
        self.reroll_hits: Final[list[int]] = (reroll_hits or hits[0]).copy()
        self.dice_per_hit: Final = dice_per_hit
        self.rerolls: Final = [face in rerolls for face in D6]
        self.damage: Final = damage.copy()  # no two scenarios share a list, even `D6`
        if all(self.rerolls):
            raise ValueError("re-rolling every face would never end")
        self._reroll_bits: Final[i64] = sum(1 << face for face in D6 if face in rerolls)
        self._fixed: Final[int] = damage[0] * dice_per_hit if len(damage) == 1 else -1
        self._levels: Final = [
            Level(row, self._mean(row), self._variance(row)) for row in self.hits
        ]
        self._bare: Final[Level] = self._levels[0]
        self._bare_mean: Final[float] = self._levels[0].mean

    def level(self, protection: int) -> Level:
        if protection == 0:
            return self._bare
        return self._levels[min(protection, len(self._levels) - 1)]

    def row(self, protection: int) -> list[int]:
        return self.level(protection).hits

    def reroll_faces(self) -> list[int]:
        return [face for face in D6 if self.rerolls[face - 1]]

    def roll(self, dice: Dice, count: int, protection: int = 0) -> Roll:
        roll = Roll()
        row = self.row(protection)
        left: i64 = count
        again: i64 = 0
        faces = 0
        hits = 0
        while left > 0:
            face: i64 = dice.roll(6)
            faces = faces << 3 | int(face)
            hits += row[face - 1]
            again += self._reroll_bits >> face & 1
            left -= 1
            if left == 0 and again > 0:
                faces <<= 3
                roll.hits_before = appended(roll.hits_before, hits)
                row = self.reroll_hits
                left = again
                again = 0
        roll.faces = faces
        roll.hits = hits
        if self._fixed >= 0:
            roll.total = roll.hits * self._fixed
        elif roll.hits > 0:
            roll.damage_dice = [dice.roll(6) for _ in range(roll.hits * self.dice_per_hit)]
            roll.total = sum(self.damage[die - 1] for die in roll.damage_dice)
        return roll

    def damage_of(self, roll: Roll, hit: int) -> int:
        """The damage of one hit of a roll, counting hits from 0."""
        if self._fixed >= 0:
            return self._fixed
        points = 0
        for die in range(hit * self.dice_per_hit, (hit + 1) * self.dice_per_hit):
            points += self.damage[roll.damage_dice[die] - 1]
        return points

    def mean(self, protection: int = 0) -> float:
        """The mean damage of one die, with its re-rolls."""
        return self.level(protection).mean if protection else self._bare_mean

    def variance(self, protection: int = 0) -> float:
        return self.level(protection).variance

    def _per_reroll(self) -> float:
        """The mean hits of a re-roll and all that it earns."""
        return sum(self.reroll_hits) / (6 - self.rerolls.count(True))

    def _mean_hits(self, row: list[int]) -> float:
        return (sum(row) + self.rerolls.count(True) * self._per_reroll()) / 6

    def _mean(self, row: list[int]) -> float:
        return self._mean_hits(row) * (sum(self.damage) * self.dice_per_hit) / len(self.damage)

    def _squares(self, row: list[int]) -> float:
        """The mean square of the hits, summed over the faces, less the re-rolls' own squares."""
        total = 0.0
        for face in range(6):
            follows = self._per_reroll() if self.rerolls[face] else 0.0
            total += row[face] * (row[face] + 2.0 * follows)
        return total

    def _variance(self, row: list[int]) -> float:
        again = self.rerolls.count(True)
        square = (self._squares(row) + again * self._squares(self.reroll_hits) / (6 - again)) / 6
        hits = self._mean_hits(row)
        each, spread = moments(self.damage)
        times: int = self.dice_per_hit
        each, spread = each * times, spread * times
        return hits * spread + (square - hits * hits) * each * each
