"""What a system, a hull or a design is worth, from twin fleets that Firecon builds itself.

In each case, both twins fight the same enemy. The item's fair price is that at which the two
fleets that fight it to a draw would cost the same.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import fmean, variance

from firecon.battles.captains import DEFAULT_CAPTAINS, Choice, checked, title
from firecon.captains.roster import DEFAULT_CAPTAIN
from firecon.files.errors import InputError
from firecon.files.forms import as_key
from firecon.files.house_rules import RulesSource, find_house_rules
from firecon.files.scenarios import scenario_from
from firecon.files.setup import Setup
from firecon.lab.balance import Unfinished, pairs_of_captains
from firecon.lab.batches import MOST_BATTLES
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.counted import CountedBattles, counted_battles
from firecon.lab.even_size import MOST_SHIPS, Contest, EvenSize, Margins, Search
from firecon.lab.handicaps import fleet_points
from firecon.lab.intervals import Estimate, Z, students_t
from firecon.lab.provenance import Provenance, provenance_of
from firecon.lab.simulation import Progress, job_for
from firecon.lab.twins import A_SHIP, SIZES, Item, Keys, Twins, find_item
from firecon.lab.workers import Workers
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.scenario import GAME

DEFAULT_BATTLES = 24_000
LEAST_BATTLES = 2_400
SECOND_CAPTAIN = "raider"  # of those quick enough for a study, the best against `captain`
NO_CROSS_CHECK = "none"

_SHIPS = 6  # in a fleet, before it is fitted to its enemy
_BEYOND_CHANCE = 2.9  # standard errors, for the widest of a dozen gaps

# By navy, the ships of which a fleet is made to meet each of `SIZES`.
ENEMIES = {
    "NAC": (
        ("Ticonderoga", "Huron"),
        ("Huron", "Furious", "Vandenburg"),
        ("Vandenburg", "Majestic", "Victoria"),
    ),
    "NSL": (
        ("Waldburg", "Kronprinz Wilhelm"),
        ("Kronprinz Wilhelm", "Radetzky", "Markgraf"),
        ("Markgraf", "Richthofen", "Szent Istvan"),
    ),
    "FSE": (
        ("San Miguel", "Trieste", "Suffren"),
        ("Suffren", "Milan", "Jerez"),
        ("Milan", "Roma", "Bologna"),
    ),
    "Kra'Vak": (
        ("Ka'Tak", "Da'Kak", "Vo'Bok"),
        ("Di'Tok", "Vo'Bok", "Ko'Tek"),
        ("Ko'Tek", "Va'Dok", "Ko'Vol"),
    ),
}
SET_UPS: dict[str, Keys] = {
    "standard": {"engagement": "standard"},
    "small table": {"table": [48, 36], "turns": 8},
    "vector": {"engagement": "standard", "movement": "vector"},
}


@dataclass(frozen=True)
class WorthQuestion:
    item: str | Path  # a `Path` is a ship file
    seed: int
    battles: int = DEFAULT_BATTLES  # for each captain
    captains: Sequence[Choice] = DEFAULT_CAPTAINS  # the twins', and their enemies'
    cross_check: Choice | None = None  # by default the second captain; or `NO_CROSS_CHECK`

    def is_checked(self) -> bool:
        other = self.cross_check
        return not isinstance(other, str) or as_key(other) != NO_CROSS_CHECK

    def most_battles(self) -> int:
        return self.battles * (1 + self.is_checked())


@dataclass(frozen=True)
class Case:
    twins: str  # their size, or the book ship that a design is measured by
    enemy: str
    set_up: str
    fair: Estimate | None  # None if either twin's even size was not found


@dataclass(frozen=True)
class Contrast:
    """The two sizes, enemies or set-ups between which the price differs most."""

    factor: str  # a field of `Case`
    more: str
    high: float
    less: str
    low: float


@dataclass(frozen=True)
class Valuation:
    captains: list[str]
    fair: Estimate | None  # the mean of the cases; None if too many have no price
    cases: list[Case]
    contrasts: list[Contrast]  # those too large for chance, the largest first


@dataclass(frozen=True)
class WorthAnswer:
    item: str
    unit: str
    listed: float
    fair: Estimate
    measure: str  # what it is measured by, in words
    seed: int
    battles: int
    valuations: list[Valuation]  # the one that gives `fair`, and then any cross-check
    designs: dict[str, list[Keys]]  # by `Case.twins`: the design with the item, and its twin
    provenance: Provenance
    counted: CountedBattles


@dataclass(frozen=True)
class _Plan:
    twins: Twins
    enemy: str
    set_up: str
    fitted: Setup  # with one ship
    plain: Setup


def _plan(item: Item, twins: Twins, enemy: str, set_up: str) -> _Plan:
    def read(design: Keys, enemies: Sequence[str]) -> Setup:
        ships = [{"design": f"{enemy}/{name}"} for name in enemies]
        theirs: Keys = {"units": ships}
        if design.get("edition") == CONTINUUM:  # a fleet is converted to the edition that it states
            theirs = {"fleet": {"name": enemy, "edition": CONTINUUM, "ships": ships}}
        sides = [{"name": "Twins", "units": [{"design": "Twin"}]}, {"name": enemy, **theirs}]
        keys = SET_UPS[set_up] | {"designs": {"Twin": design}, "sides": sides}
        return scenario_from(keys, "worth", None, item.rules)

    mass = twins.plain["mass"]
    nearest = min(range(len(SIZES)), key=lambda n: abs(math.log(SIZES[n].mass / mass)))
    names = ENEMIES[enemy][nearest]
    times = _SHIPS * mass / SIZES[nearest].mass
    enemies = [name for name, _ in zip(cycle(names), range(max(1, round(times))))]
    return _Plan(twins, enemy, set_up, read(twins.fitted, enemies), read(twins.plain, enemies))


def _plans(item: Item) -> list[_Plan]:
    """Each size meets every navy, and each navy fights in every set-up."""
    navies, set_ups = list(ENEMIES), list(SET_UPS)
    rows = item.twins if item.unit == A_SHIP else [each for each in item.twins for _ in navies]
    return [
        _plan(item, twins, navies[column], set_ups[(row + column) % len(set_ups)])
        for number, twins in enumerate(rows)
        for row, column in [divmod(number, len(navies))]
    ]


def _contests(plan: _Plan, captains: Sequence[Choice], seed: int) -> list[Contest]:
    """The first guesses owe nothing to the item's listed price, which may be far out."""
    plain, enemy = fleet_points(plan.plain)
    masses = plan.twins.plain["mass"] / plan.twins.fitted["mass"]
    return [
        Contest(job_for(setup, captains, seed, 1), fleet_points(setup)[0], enemy, guess)
        for setup, guess in ((plan.fitted, enemy / plain * masses), (plan.plain, enemy / plain))
    ]


def _case(item: Item, plan: _Plan, fitted: EvenSize | None, plain: EvenSize | None) -> Case:
    fair = None
    if fitted and plain:
        ship = fleet_points(plan.plain)[0] * math.exp(plain.log - fitted.log)
        value = item.listed + (ship - fleet_points(plan.fitted)[0]) / plan.twins.amount
        reach = Z * ship * math.hypot(fitted.error, plain.error) / plan.twins.amount
        fair = Estimate(value, value - reach, value + reach)
    return Case(plan.twins.name, plan.enemy, plan.set_up, fair)


def _dice_variance(prices: Sequence[Estimate]) -> float:
    """Of their mean."""
    return sum(((each.high - each.value) / Z) ** 2 for each in prices) / len(prices) ** 2


def pooled(prices: Sequence[Estimate]) -> Estimate:
    """A random-effects mean, whose interval is never narrower than the dice alone would make it.

    The cases weigh the same. A high price is measured less closely than a low one, so weighting
    by precision would drag the mean down.
    """
    values = [each.value for each in prices]
    by_spread = students_t(len(values) - 1) * math.sqrt(variance(values) / len(values))
    mean, reach = fmean(values), max(by_spread, Z * math.sqrt(_dice_variance(prices)))
    return Estimate(mean, mean - reach, mean + reach)


def _contrast(cases: Sequence[Case], factor: str) -> Contrast | None:
    groups: dict[str, list[Estimate]] = {}
    for case in cases:
        if case.fair:
            groups.setdefault(getattr(case, factor), []).append(case.fair)
    means = {name: fmean(e.value for e in group) for name, group in groups.items() if group[1:]}
    if not means:
        return None
    less, more = min(means, key=means.__getitem__), max(means, key=means.__getitem__)
    error = math.sqrt(_dice_variance(groups[less]) + _dice_variance(groups[more]))
    if len({case.twins for case in cases}) == len(cases):
        # Each case has a book ship of its own, whose faults are as much chance as the dice are.
        within = fmean(variance(each.value for each in groups[name]) for name in means)
        error = max(error, math.sqrt(within / len(groups[less]) + within / len(groups[more])))
    if means[more] - means[less] <= _BEYOND_CHANCE * error:
        return None
    return Contrast(factor, more, means[more], less, means[less])


def _valuation(captains: Sequence[Choice], cases: list[Case]) -> Valuation:
    prices = [case.fair for case in cases if case.fair]
    found = filter(None, (_contrast(cases, factor) for factor in ("twins", "enemy", "set_up")))
    return Valuation(
        [title(each) for each in captains],
        pooled(prices) if 4 * len(prices) >= 3 * len(cases) else None,
        cases,
        sorted(found, key=lambda contrast: contrast.low - contrast.high),
    )


def _pairs_of_captains(question: WorthQuestion) -> list[list[Choice]]:
    other = question.cross_check if question.is_checked() else None
    if question.cross_check is None:
        taken = SECOND_CAPTAIN in [checked(GAME, each) for each in question.captains]
        other = DEFAULT_CAPTAIN if taken else SECOND_CAPTAIN
    return pairs_of_captains(GAME, question.captains, other)


def find_worth(
    question: WorthQuestion,
    rules: Sequence[RulesSource] = (),
    workers: Workers | None = None,
    progress: Progress | None = None,
    checkpoints: Path | None = None,
) -> WorthAnswer:
    """With a folder for `checkpoints`, the same call resumes it after an interruption."""
    item = find_item(question.item, [find_house_rules(source) for source in rules])
    if not LEAST_BATTLES <= question.battles <= MOST_BATTLES // 2:
        span = f"{LEAST_BATTLES:,} to {MOST_BATTLES // 2:,}"
        raise InputError("", f"twin fleets take from {span} battles")
    pairs, plans = _pairs_of_captains(question), _plans(item)
    rounds = [[c for p in plans for c in _contests(p, pair, question.seed)] for pair in pairs]
    checkpoint = Checkpoint.of((rounds, question.battles), checkpoints, "worth-")
    search = Search(workers or Workers(), progress, checkpoint.read(Margins), checkpoint)
    valuations: list[Valuation] = []
    for captains, contests in zip(pairs, rounds, strict=True):
        try:
            sizes = search.even_sizes(contests, question.battles // len(contests))
        except KeyboardInterrupt:
            checkpoint.save(search.found)
            raise Unfinished([], search.battles) from None
        cases = [_case(item, plan, *sizes[2 * n : 2 * n + 2]) for n, plan in enumerate(plans)]
        valuations.append(_valuation(captains, cases))
        if valuations[0].fair is None:
            break
    checkpoint.discard()
    first = valuations[0]
    if first.fair is None:
        lacking = sum(case.fair is None for case in first.cases)
        raise InputError(
            "worth",
            f"{item.name} cannot be priced by twin fleets: in {lacking} of {len(plans)} cases, no "
            f"fleet of 1 to {MOST_SHIPS} ships was shown to make the fight even. It may be far too "
            "weak or too strong, or the study may need more battles",
        )
    return WorthAnswer(
        item=item.name,
        unit=item.unit,
        listed=item.listed,
        fair=first.fair,
        measure=item.measure,
        seed=question.seed,
        battles=search.battles,
        valuations=valuations,
        designs={twins.name: [twins.fitted, twins.plain] for twins in item.twins},
        provenance=provenance_of([plan.fitted for plan in plans], pairs[0], question.seed),
        counted=counted_battles(search.runs),
    )
