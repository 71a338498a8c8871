"""The answer to a question about odds, as the command, the page and scripts get it."""

import math
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from firecon.odds import chances
from firecon.odds.chances import Chances
from firecon.odds.outcomes import AttackOutcome
from firecon.thrust.combat.thresholds import emp_test_fails_on

_SHORTEST = 13  # `damage` always lists 0 to 12 points, so that small answers line up
EFFECT_NAMES = {"emp": "EMP hits", "boarders": "Boarding parties"}


@dataclass(frozen=True)
class Step:
    """One step of a curve over range. It holds from the step before, up to and including `to`."""

    to: float
    mean: float
    hull_mean: float | None = None
    kill: float | None = None
    means: list[float] = field(default_factory=list)  # of each of `Odds.weapons`


@dataclass(frozen=True)
class Worth:
    """One weapon's mean damage, and what it costs. Galactica's weapons have no mass or price."""

    weapon: str
    mean: float
    mass: float | None = None
    points: float | None = None
    per_mass: float | None = None
    per_point: float | None = None
    one_use: bool = False
    hull_mean: float | None = None  # if it alone attacks the target


@dataclass(frozen=True)
class Odds:
    title: str
    unit: str  # of range
    damage: Chances  # the chance of 0, 1, 2... points before armour
    prospect: AttackOutcome | None = None  # against a Full Thrust ship
    knockout: float | None = None  # that needle beams take out the system that all are aimed at
    squads: Chances | None = None  # by Death Squads killed
    curve: list[Step] = field(default_factory=list)
    weapons: list[Worth] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    edition: str | None = None  # of Full Thrust
    emp: Chances | None = None  # by EMP hits
    boarders: Chances | None = None  # by parties landed

    @property
    def mean(self) -> float:
        return chances.mean(self.damage)

    @property
    def tail(self) -> float:
        """The chance that was cut off."""
        return max(chances.tail(self.damage), 0 if self.hull is None else chances.tail(self.hull))

    @property
    def hull(self) -> Chances | None:
        return None if self.prospect is None else self.prospect.hull

    @property
    def kill(self) -> float | None:
        return None if self.prospect is None else self.prospect.kill

    @property
    def emp_knockout(self) -> float | None:
        """The chance that a system fails, if every EMP hit tests it."""
        if self.emp is None:
            return None

        def spared(hits: int) -> float:
            return ((emp_test_fails_on(hits) - 1) / 6) ** hits

        return float(sum(p * (1 - spared(hits)) for hits, p in enumerate(self.emp)))

    def effects(self) -> dict[str, Chances]:
        """What the attack does besides damage."""
        found = {"emp": self.emp, "boarders": self.boarders}
        return {name: each for name, each in found.items() if each is not None}

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "title": self.title,
            "mean": self.mean,
            "damage": self.damage.tolist() + [0.0] * (_SHORTEST - len(self.damage)),
            "tail": self.tail,
            "unit": self.unit,
        }
        if self.edition is not None:
            data["edition"] = self.edition
        for name, each in self.effects().items():
            data |= {name: each.tolist(), f"{name}_mean": chances.mean(each)}
        if self.emp is not None:
            data["emp_knockout"] = self.emp_knockout
        if self.prospect is not None:
            data |= {"hull": self.prospect.hull.tolist(), **summary(self.prospect)}
        if self.knockout is not None:
            data["knockout"] = self.knockout
        if self.squads is not None:
            data |= {"squads": self.squads.tolist(), "squad_kill": float(self.squads[1:].sum())}
        if self.curve:
            data["curve"] = [vars(step) for step in self.curve]
        return data | {"weapons": [vars(worth) for worth in self.weapons], "notes": self.notes}


def summary(prospect: AttackOutcome) -> dict[str, Any]:
    return {
        "hull_mean": chances.mean(prospect.hull),
        "thresholds": [{"row": row, "chance": p} for row, p in prospect.thresholds.items()],
        "system_lost": prospect.system_lost,
        "core_system_lost": prospect.core_system_lost,
        "kill": prospect.kill,
    }


def figure(value: float, places: int = 2) -> str:
    """A number rounded as on the page: an exact half goes up, where `format` makes it even."""
    return str(Decimal(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def percent(chance: float) -> str:
    """A chance as a percentage. Only the impossible reads as 0%, and the certain as 100%."""
    if chance < 1e-15 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    return (
        "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{figure(100 * chance, 1)}%"
    )


def likely_bins(distribution: Chances, most: int) -> list[range]:
    """The values worth drawing, which leave out 0.1% at each end, in at most this many runs."""
    total = distribution.cumsum()
    first, last = (int(total.searchsorted(share)) for share in (0.001, 0.999))
    shown = range(first if first > 20 else 0, min(last + 1, len(distribution)))
    width = math.ceil(len(shown) / most)
    return [shown[start : start + width] for start in range(0, len(shown), width)]
