"""What makes two Full Thrust fleets even, and what that says a system or a hull is worth.

One fleet or the other is reinforced with more of its own ships. A logistic curve is fitted to the
first side's share against the log of how much it was enlarged, and read where it crosses a half.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from firecon.core.goals import NO_DEFENDER
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_key, as_lookup
from firecon.files.setup import Setup
from firecon.lab.intervals import Estimate, paired_rate
from firecon.lab.logistic_fit import Trial, crossing
from firecon.lab.reinforcing import add_copies, recruits
from firecon.lab.sharpening import Sums, corrections
from firecon.lab.trials import Trials, edited, scenario_keys
from firecon.lab.twins import A_SHIP, hull_name
from firecon.thrust.design.masses import item_mass
from firecon.thrust.model.ship import Ship
from firecon.thrust.scenario import ThrustScenario

LEAST_BATTLES = 200
_SURVEY = (-0.7, -0.4, -0.2, 0.0, 0.2, 0.4, 0.7)  # logs of the enlargement
_AROUND = (-0.2, -0.12, -0.06, 0.0, 0.0, 0.06, 0.12, 0.2)  # about the survey's answer
_MIXES = 2  # different choices of ships for each enlargement
_SURVEY_SHARE = 0.2
_WIDEST = math.log(4)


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
    fixed: list[str]  # the tags of bases and of ships that goals are about, which get no copies
    sharpened_share: Estimate  # these three allow for luck
    sharpened_even: Estimate
    sharpened_extra_points: Estimate
    through_count: bool = False  # the curve contradicted `sharpened_share`, and was moved to it

    def to_even(self) -> tuple[str, Estimate] | None:
        """The weaker side and the points to add to it, if these battles show a weaker side."""
        even, share, (ours, theirs) = self.sharpened_even, self.sharpened_share, self.points
        if even.low <= 1 <= even.high and share.low <= 0.5 <= share.high:
            return None
        if even.value > 1:
            return self.sides[0], Estimate(*(ours * (times - 1) for times in even))
        value, high, low = (theirs / times - theirs for times in even)
        return self.sides[1], Estimate(value, low, high)


@dataclass(frozen=True)
class Worth:
    item: str
    unit: str
    amounts: list[float]  # by side
    listed: float  # points for each unit
    fair: Estimate
    handicap: Handicap
    others: list[str]  # what else the fleets differ in, whose prices the answer takes on trust
    sharpened_fair: Estimate  # allowing for luck


def _thrust(setup: Setup) -> ThrustScenario:
    if not isinstance(setup.scenario, ThrustScenario):
        raise InputError(
            "", "handicaps and prices are for Full Thrust; sweep a Galactica key instead"
        )
    return setup.scenario


def _ship_points(scenario: ThrustScenario, ship: Ship) -> float:
    return ship.sheet.points + sum(g.points for g in scenario.groups if g.carrier == ship.index)


def fleet_points(setup: Setup) -> list[float]:
    """By side, with fighters."""
    scenario = _thrust(setup)
    return [
        sum(_ship_points(scenario, s) for s in scenario.ships if s.side == side) for side in (0, 1)
    ]


def _reinforced(setup: Setup, wanted: float, rng: random.Random) -> tuple[Setup, float]:
    """With ships added until the log enlargement is as near as it gets to what is wanted."""
    scenario = _thrust(setup)
    side = int(wanted < 0)
    prices = [(ship, _ship_points(scenario, ship)) for ship in recruits(setup, side)]
    before = fleet_points(setup)[side]
    missing = before * math.expm1(abs(wanted))
    added = 0.0
    copies: list[Ship] = []
    while any(0 < points < 2 * (missing - added) for _, points in prices):
        for ship, points in rng.sample(prices, len(prices)):
            if points < 2 * (missing - added):
                copies.append(ship)
                added += points
    keys = scenario_keys(setup)
    add_copies(scenario, keys, side, copies)
    try:
        return edited(setup, keys), math.copysign(math.log1p(added / before), wanted)
    except InputError as error:
        reason = f"{scenario.sides[side]} cannot be reinforced as it is deployed"
        raise InputError(error.source, reason, *error.problems) from None


def _stride(setup: Setup) -> float:
    """Steps must be longer for a fleet of one or two ships, or none would add a ship."""
    scenario = _thrust(setup)
    points = fleet_points(setup)
    least = max(
        min(_ship_points(scenario, ship) for ship in recruits(setup, side)) / total
        for side, total in enumerate(points)
    )
    return math.log1p(least) / max(_AROUND) if least > 0.4 else 1.0


def _fit(trials: list[Trial]) -> tuple[Estimate, float] | None:
    found = crossing(trials)
    if found is None or abs(found[0].value) > _WIDEST:
        return None
    # The curve says nothing of sizes far beyond any that were tried.
    return found if max(map(abs, found[0])) <= 2 * _WIDEST else None


def _without_luck(done: list[Trial], sums: list[Sums], even: float, slope: float) -> list[Trial]:
    """Luck moves a share most where the fitted curve is steepest."""
    sways = [1 - math.tanh(slope * math.log(trial.enlargement / even) / 2) ** 2 for trial in done]
    return [
        Trial(
            trial.enlargement,
            round(trial.battles * luck.gain),
            min(1.0, max(0.0, trial.share - luck.shift)),
        )
        for trial, luck in zip(done, corrections(sums, sways), strict=True)
    ]


def _contradicts(share: Estimate, even: Estimate) -> bool:
    """Whether they favour opposite fleets, and either is sure of it."""
    unsure = share.low <= 0.5 <= share.high and even.low <= 1 <= even.high
    return (share.value - 0.5) * (even.value - 1) > 0 and not unsure


def _through(share: Estimate, even: Estimate, slope: float) -> Estimate:
    """The even size by a curve as steep that passes through the count. The interval holds both."""
    odds = [min(1e6, max(1e-6, (1 - each) / max(1e-6, each))) for each in share]
    value, *ends = (math.exp(max(-_WIDEST, min(_WIDEST, math.log(o) / slope))) for o in odds)
    return Estimate(value, min(*ends, even.low), max(*ends, even.high))


def handicap(setup: Setup, battles: int, trials: Trials, by_share: bool = False) -> Handicap:
    """`by_share` gives each battle to the side that loses the smaller share of its fleet."""
    scenario = _thrust(setup)
    points = fleet_points(setup)
    if min(points) <= 0:
        raise InputError("", "a handicap needs two fleets that cost something")
    if battles < LEAST_BATTLES:
        raise InputError("", f"a handicap takes at least {LEAST_BATTLES} battles")
    copied = [*recruits(setup, 0), *recruits(setup, 1)]
    fixed = [ship.tag for ship in scenario.ships if ship not in copied]
    for side, name in enumerate(scenario.sides):
        if all(ship.side != side for ship in copied):
            raise InputError(
                "",
                f"{name} cannot be reinforced: each of its ships is a base or counts for a goal. "
                "Name fewer ships in the goal's `of`, or sweep a key such as `turns` instead",
            )
    rng = random.Random(trials.seed)
    done: list[Trial] = []
    sums: list[Sums] = []  # by trial

    def fight(enlargements: list[float], budget: float) -> None:
        pairs = max(1, int(budget / (2 * len(enlargements))))
        for wanted in enlargements:
            variant, reached = _reinforced(setup, wanted, rng)
            stakes = fleet_points(variant) if by_share else ()
            # Fresh seeds, since the fit takes its trials to be independent.
            skip = sum(trial.battles for trial in done) // 2
            (shares,) = trials.compare([variant], pairs, skip, stakes).shares
            done.append(Trial(math.exp(reached), 2 * pairs, shares.sample().total / pairs))
            sums.append(shares)

    fight([*_SURVEY, 0.0], battles * _SURVEY_SHARE)
    if survey := _fit(done):
        centre = survey[0].value
    else:
        mean = sum(trial.share for trial in done) / len(done)
        centre = 0.9 if mean < 0.3 else -0.9 if mean > 0.7 else 0.0
    stride = _stride(setup)
    fight([centre + stride * step for step in _AROUND * _MIXES], battles * (1 - _SURVEY_SHARE))
    found = _fit(done)
    if found is None:
        causes = "the fleets may not fight, or may need more battles or more ships"
        causes += "; or a goal may decide it at any size" * bool(scenario.table.goals)
        raise InputError("", f"found no handicap up to four to one: {causes}")
    even, slope = Estimate(*map(math.exp, found[0])), found[1]
    sharper = _fit(_without_luck(done, sums, even.value, slope)) or found
    sharpened_even = Estimate(*map(math.exp, sharper[0]))
    unchanged = [each for each, trial in zip(sums, done, strict=True) if trial.enlargement == 1]
    as_they_stand = reduce(Sums.merged, unchanged)
    share = paired_rate(as_they_stand.sample())
    sharpened_share = paired_rate(as_they_stand.sample(), as_they_stand.correction())
    # A ship more can change how a battle is fought, above all for a goal, so the other sizes may
    # mislead. Only the count is of these very fleets.
    if through_count := _contradicts(sharpened_share, sharpened_even) or _contradicts(share, even):
        even = _through(share, even, slope)
        sharpened_even = _through(sharpened_share, sharpened_even, slope)

    def extra(sizes: Estimate) -> Estimate:
        return Estimate(*(points[0] * (times - 1) for times in sizes))

    sizes = [trial.enlargement for trial in done]
    above = min((size for size in sizes if size >= even.value), default=even.value)
    below = max((size for size in sizes if size <= even.value), default=even.value)
    return Handicap(
        sides=scenario.sides,
        points=points,
        share=share,
        even=even,
        extra_points=extra(even),
        slope=slope,
        step=above / below,
        trials=done,
        fixed=fixed,
        sharpened_share=sharpened_share,
        sharpened_even=sharpened_even,
        sharpened_extra_points=extra(sharpened_even),
        through_count=through_count,
    )


def _differences(scenario: ThrustScenario) -> list[str]:
    """The systems and hulls that only one of the fleets has."""
    held: tuple[set[str], set[str]] = (set(), set())
    for ship in scenario.ships:
        design = ship.sheet.design
        held[ship.side].update(scenario.rules.systems[f.kind].name for f in design.fittings)
        held[ship.side].update([hull_name(design.rows)], ["Armour"] * any(design.armour))
    return sorted(held[0] ^ held[1])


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
            priced_by_rows = design.rows == rows and not rules.prices.is_small(design.hull)
            count = design.hull if priced_by_rows else 0
            return count, count * rules.prices.hull[rows]

        return hull_name(rows), "a box", boxes
    for name, design in designs.items():
        if as_lookup(item) in (as_lookup(name), as_lookup(design.full_name())):
            return name, A_SHIP, _counter(name)
    hint = suggestion(item, [*designs, *hulls, *rules.systems])
    raise InputError("worth", f"{quoted(item)} is no system, hull or design of this scenario{hint}")


def _counter(name: str) -> Callable[[Ship], tuple[float, float]]:
    return lambda ship: (1, ship.sheet.points) if ship.sheet.design.name == name else (0, 0)


def _plain_fight(setup: Setup) -> Setup:
    """Without its goals and safe edges, since a price is judged by losses alone."""
    scenario = _thrust(setup)
    table = scenario.table
    if table.defender != NO_DEFENDER or any(goal.points == 0 for goal in table.goals):
        reason = "a price is judged by losses, and this scenario is won by a goal or by default"
        raise InputError("worth", f"{reason}; use one that is won on points")
    if base := next((ship for ship in scenario.ships if ship.base), None):
        reason = f"a price needs fleets that grow evenly, and {base.name} is a base"
        raise InputError("worth", f"{reason}; use a scenario with none")
    keys = scenario_keys(setup)
    for side in keys["sides"]:
        side |= {"goals": [], "safe_edge": None}
    return edited(setup, keys)


def worth(setup: Setup, item: str, battles: int, trials: Trials) -> Worth:
    """The price at which the even fleets would cost the same, if all else is priced fairly."""
    setup = _plain_fight(setup)
    scenario = _thrust(setup)
    name, unit, measure = _measure(scenario, item)
    amounts = [sum(measure(s)[0] for s in scenario.ships if s.side == side) for side in (0, 1)]
    if not any(amounts):
        raise InputError("worth", f"{name}: no ship of this scenario has it; fit it to one fleet")
    if min(amounts) * 2 >= max(amounts):
        carried = f"{amounts[0]:g} and {amounts[1]:g}"
        reason = f"{name}: one fleet needs over twice as much of it as the other, not {carried}"
        raise InputError("worth", reason)
    listed = sum(measure(ship)[1] for ship in scenario.ships) / sum(amounts)
    # Scored in listed points, a ship that is too dear would give too much away, and seem weak as
    # well. At the fair price the even fleets cost the same, so points lost go as shares lost.
    found = handicap(setup, battles, trials, by_share=True)
    first, second = found.points

    def price(even: Estimate) -> Estimate | None:
        gaps = [times * amounts[0] - amounts[1] for times in even]
        if min(gaps) <= 0 <= max(gaps):
            return None
        value, *ends = (
            listed + (second - times * first) / gap for times, gap in zip(even, gaps, strict=True)
        )
        return Estimate(value, min(ends), max(ends))

    if (fair := price(found.even)) is None:
        raise InputError("worth", f"{name}: the even fleets carry about as much of it each")
    others = [] if unit == A_SHIP else [other for other in _differences(scenario) if other != name]
    return Worth(
        name, unit, amounts, listed, fair, found, others, price(found.sharpened_even) or fair
    )
