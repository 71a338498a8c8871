"""What makes two Full Thrust fleets even, and what that says a system or a hull is worth.

One fleet or the other is reinforced with more of its own ships. A logistic curve is fitted to the
first side's share against the log of how much it was enlarged, and read where it crosses a half.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_key, as_lookup
from firecon.files.setup import Setup
from firecon.lab.intervals import Estimate, Z, rate
from firecon.lab.trials import Trials, edited, scenario_keys
from firecon.thrust.construction import item_mass
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.ship import Ship

LEAST_BATTLES = 200
_SURVEY = (-0.7, -0.4, -0.2, 0.0, 0.2, 0.4, 0.7)  # logs of the enlargement
_AROUND = (-0.2, -0.12, -0.06, 0.0, 0.0, 0.06, 0.12, 0.2)  # about the survey's answer
_MIXES = 2  # different choices of ships for each enlargement
_SURVEY_SHARE = 0.2
_WIDEST = math.log(4)


@dataclass(frozen=True)
class Trial:
    enlargement: float  # of the first fleet, relative to the second
    battles: int
    share: float


@dataclass(frozen=True)
class Handicap:
    sides: list[str]
    points: list[float]
    share: Estimate  # the first side's, as the fleets stand
    even: Estimate  # how many times its size the first fleet should be
    extra_points: Estimate  # the same as points for the first fleet; negative for fewer
    slope: float  # of the fitted curve: log odds for each unit of log enlargement
    step: float  # the ratio of the sizes tried next above and next below the even one
    trials: list[Trial]


@dataclass(frozen=True)
class Worth:
    item: str
    unit: str
    amounts: list[float]  # by side
    listed: float  # points for each unit
    fair: Estimate
    handicap: Handicap


def _thrust(setup: Setup) -> ThrustScenario:
    if not isinstance(setup.scenario, ThrustScenario):
        raise InputError(
            "", "handicaps and prices are for Full Thrust; sweep a Galactica key instead"
        )
    return setup.scenario


def _ship_points(scenario: ThrustScenario, ship: Ship) -> float:
    return ship.sheet.points + sum(g.points for g in scenario.groups if g.carrier == ship.index)


def _points(scenario: ThrustScenario) -> list[float]:
    return [
        sum(_ship_points(scenario, s) for s in scenario.ships if s.side == side) for side in (0, 1)
    ]


def _reinforced(setup: Setup, wanted: float, rng: random.Random) -> tuple[Setup, float]:
    """With ships added until the log enlargement is as near as it gets to what is wanted."""
    scenario = _thrust(setup)
    side = int(wanted < 0)
    keys = scenario_keys(setup)
    lines: list[dict[str, Any]] = keys["sides"][side]["units"]
    each = [line for line in lines for _ in range(line["count"] or len(line["names"]) or 1)]
    ships = [ship for ship in scenario.ships if ship.side == side]
    recruits = [
        (line, _ship_points(scenario, ship)) for line, ship in zip(each, ships, strict=True)
    ]
    before = _points(scenario)[side]
    missing = before * math.expm1(abs(wanted))
    added = 0.0
    while any(points < 2 * (missing - added) for _, points in recruits):
        for line, points in rng.sample(recruits, len(recruits)):
            if points < 2 * (missing - added):
                line["count"] = (line["count"] or len(line["names"]) or 1) + 1
                line["names"] = []
                added += points
    return edited(setup, keys), math.copysign(math.log1p(added / before), wanted)


def _fit(trials: list[Trial]) -> tuple[Estimate, float]:
    """Where the curve crosses a half, by Fieller's method, and its slope."""
    x = np.array([[1.0, math.log(trial.enlargement)] for trial in trials])
    battles = np.array([trial.battles for trial in trials], dtype=float)
    # A sliver of a battle each way keeps the fit finite when one side wins everything.
    shares = (np.array([trial.share for trial in trials]) * battles + 0.05) / (battles + 0.1)
    curve = np.zeros(2)
    for _ in range(50):
        chance = 1 / (1 + np.exp(-np.clip(x @ curve, -30, 30)))
        weights = battles * chance * (1 - chance)
        spread = np.linalg.pinv((x.T * weights) @ x)
        curve += spread @ x.T @ (battles * (shares - chance))
    # Ships come whole and unlike, so the trials scatter more than the dice alone would make them.
    misfit = float(np.sum((battles * (shares - chance)) ** 2 / np.maximum(weights, 0.5)))
    spread *= max(1.0, misfit / max(1, len(trials) - 2))
    level, slope = map(float, curve)
    a = slope**2 - Z**2 * spread[1, 1]
    b = level * slope - Z**2 * spread[0, 1]
    c = level**2 - Z**2 * spread[0, 0]
    if slope <= 0 or a <= 0 or abs(level / slope) > _WIDEST:
        reason = (
            "found no handicap up to four to one: the fleets may not fight, or need more battles"
        )
        raise InputError("", reason)
    root = math.sqrt(max(0.0, b * b - a * c))
    return Estimate(-level / slope, (-b - root) / a, (-b + root) / a), slope


def handicap(setup: Setup, battles: int, trials: Trials) -> Handicap:
    points = _points(_thrust(setup))
    if battles < LEAST_BATTLES:
        raise InputError("", f"a handicap takes at least {LEAST_BATTLES} battles")
    rng = random.Random(trials.seed)
    done: list[Trial] = []

    def fight(enlargements: list[float], budget: float) -> None:
        pairs = max(1, int(budget / (2 * len(enlargements))))
        for wanted in enlargements:
            variant, reached = _reinforced(setup, wanted, rng)
            # Fresh seeds, since the fit takes its trials to be independent.
            shares = trials.shares(variant, pairs, sum(trial.battles for trial in done) // 2)
            done.append(Trial(math.exp(reached), 2 * pairs, sum(shares) / pairs))

    fight([*_SURVEY, 0.0], battles * _SURVEY_SHARE)
    try:
        centre = _fit(done)[0].value
    except InputError:
        centre = 0.9 if sum(trial.share for trial in done) < len(done) / 2 else -0.9
    fight([centre + step for step in _AROUND * _MIXES], battles * (1 - _SURVEY_SHARE))
    crossing, slope = _fit(done)
    even = Estimate(*map(math.exp, crossing))
    level = [trial for trial in done if trial.enlargement == 1]
    share = rate(sum(t.share * t.battles for t in level), sum(t.battles for t in level))
    extra = Estimate(*(points[0] * (times - 1) for times in even))
    sizes = [trial.enlargement for trial in done]
    above = min((size for size in sizes if size >= even.value), default=even.value)
    below = max((size for size in sizes if size <= even.value), default=even.value)
    return Handicap(setup.scenario.sides, points, share, even, extra, slope, above / below, done)


def _measure(
    scenario: ThrustScenario, item: str
) -> tuple[str, str, Callable[[Ship], tuple[float, float]]]:
    """An item's name and unit, and how much of it a ship has, at what listed cost."""
    rules = scenario.rules
    designs = {ship.sheet.design.name: ship.sheet.design for ship in scenario.ships}
    kind = rules.systems.get(as_key(item))
    if kind is not None:

        def mass(ship: Ship) -> tuple[float, float]:
            design = ship.sheet.design
            fitted = [f for f in design.fittings if f.kind == kind.key]
            total = sum(item_mass(kind, f, design.mass, []) * f.count for f in fitted)
            return total, total * (kind.cpv_cost if scenario.by_cpv else kind.cost)

        return kind.name, "a mass", mass
    hulls = {f"hull_{rows}": rows for rows in rules.prices.hull}
    if as_key(item) in hulls:
        rows = hulls[as_key(item)]

        def boxes(ship: Ship) -> tuple[float, float]:
            design = ship.sheet.design
            count = (
                design.hull if design.rows == rows and design.hull > rules.prices.small_hull else 0
            )
            return count, count * rules.prices.hull[rows]

        return f"A hull of {rows} rows", "a box", boxes
    for name, design in designs.items():
        if as_lookup(item) in (as_lookup(name), as_lookup(design.full_name())):
            return name, "a ship", _counter(name)
    hint = suggestion(item, [*designs, *hulls, *rules.systems])
    raise InputError("worth", f"{quoted(item)} is no system, hull or design of this scenario{hint}")


def _counter(name: str) -> Callable[[Ship], tuple[float, float]]:
    return lambda ship: (1, ship.sheet.points) if ship.sheet.design.name == name else (0, 0)


def worth(setup: Setup, item: str, battles: int, trials: Trials) -> Worth:
    """The price at which the even fleets would cost the same, if all else is priced fairly."""
    scenario = _thrust(setup)
    name, unit, measure = _measure(scenario, item)
    amounts = [sum(measure(s)[0] for s in scenario.ships if s.side == side) for side in (0, 1)]
    if min(amounts) * 2 >= max(amounts):
        carried = f"{amounts[0]:g} and {amounts[1]:g}"
        reason = f"{name}: one fleet needs over twice as much of it as the other, not {carried}"
        raise InputError("worth", reason)
    listed = sum(measure(ship)[1] for ship in scenario.ships) / sum(amounts)
    found = handicap(setup, battles, trials)
    first, second = found.points
    gaps = [times * amounts[0] - amounts[1] for times in found.even]
    if min(gaps) <= 0 <= max(gaps):
        raise InputError("worth", f"{name}: the even fleets carry about as much of it each")
    fair, *ends = (
        listed + (second - times * first) / gap for times, gap in zip(found.even, gaps, strict=True)
    )
    return Worth(name, unit, amounts, listed, Estimate(fair, min(ends), max(ends)), found)
