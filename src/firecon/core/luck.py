"""Luck: what dice scored, less what they were expected to. It needs no journal."""

import math
from typing import Final, final

from firecon.core.mechanics import Mechanic, moments

# For each of `LuckTerms.values`, the factor that gives it as the second side sees it.
MIRRORED: Final = [-1, 1, -1, -1, -1, 1, -1, -1, -1, -1, -1]

_CLEAR_LEAD: Final = 1.5  # standard deviations of damage, at which luck is given half weight


@final
class LuckTerms:
    """The sums of luck with which a study sharpens its win rates, in the first side's favour.

    Luck matters most in a close battle, and late rolls differ from early ones, so some sums are
    weighted. Each has a mean of exactly zero, as long as a weight depends only on earlier dice.
    So a roll's luck must be added before any damage that the same roll, or a later one, does.
    """

    def __init__(self) -> None:
        self._dealt = 0.0  # by both sides, which tells how late it is
        self._ahead = 0.0  # the first side's damage, less the second's
        self._variance = 1.0
        self._lead = 0.0  # in clear leads
        self._closeness = 1.0
        self._damage = 0.0
        self._damage_by_both = 0.0
        self._late_damage = 0.0
        self._close_damage = 0.0
        self._late_close_damage = 0.0
        self._leaders_damage = 0.0  # which lets the fit find the lead at which a battle is even
        self._systems = 0.0
        self._close_systems = 0.0
        self._initiative = 0.0
        self._close_initiative = 0.0  # once damage has been done

    def add_damage(self, side: int, rolled: float, mean: float, variance: float) -> None:
        sign = 1.0 if side == 0 else -1.0
        luck = sign * (rolled - mean)
        close = luck * self._closeness
        self._damage += luck
        self._damage_by_both += rolled - mean
        self._late_damage += luck * self._dealt
        self._close_damage += close
        self._late_close_damage += close * self._dealt
        self._leaders_damage += close * self._lead
        self._dealt += rolled
        self._ahead += sign * rolled
        self._variance += variance
        self._lead = self._ahead / (_CLEAR_LEAD * math.sqrt(self._variance))
        self._closeness = 1.0 / (1.0 + self._lead * self._lead)

    def add_systems(self, side: int, luck: float) -> None:
        """The side's luck in what its enemy loses, or in what it repairs."""
        signed = luck if side == 0 else -luck
        self._systems += signed
        self._close_systems += signed * self._closeness

    def add_initiative(self, winner: int) -> None:
        """Count who won the initiative, which each side was as likely to."""
        luck = 0.5 if winner == 0 else -0.5
        self._initiative += luck
        if self._dealt > 0.0:
            self._close_initiative += luck * self._closeness

    def values(self, kills: "list[Luck]") -> list[float]:
        return [
            self._damage,
            self._damage_by_both,
            self._late_damage,
            self._close_damage,
            self._late_close_damage,
            self._leaders_damage,
            self._systems,
            self._close_systems,
            self._initiative,
            self._close_initiative,
            kills[0].points() - kills[1].points(),
        ]


@final
class Luck:
    """A running sum over one side's rolls.

    Each roll is set against its own mean, given all that came before it. So every term has a mean
    of zero whatever the captains do, and the terms' variances add. Luck in
    damage is passed on to the battle's `terms`.
    """

    def __init__(self, terms: LuckTerms | None = None, side: int = 0) -> None:
        self._terms: Final = terms
        self._side: Final = side
        self.rolled = 0
        self.expected = 0.0
        self.variance = 0.0

    def points(self) -> float:
        return self.rolled - self.expected

    def add(self, rolled: int, mean: float, variance: float) -> None:
        self.rolled += rolled
        self.expected += mean
        self.variance += variance
        if self._terms is not None:
            self._terms.add_damage(self._side, float(rolled), mean, variance)

    def add_roll(self, rolled: int, mechanic: Mechanic, dice: int, protection: int = 0) -> None:
        level = mechanic.level(protection)
        self.add(rolled, dice * level.mean, dice * level.variance)

    def add_die(self, rolled: int, scores: list[int]) -> None:
        """Add a roll of one die. `scores` are what each face would have given."""
        mean, variance = moments(scores)
        self.add(rolled, mean, variance)

    def add_stage(self, count: int, counts: list[int], each: float) -> None:
        """A roll that settles how many attacks follow, each with this mean damage.

        `counts` are its equally likely results. The attacks add their own terms when they roll.
        """
        mean, variance = moments(counts)
        self.add(0, (mean - count) * each, variance * each * each)
