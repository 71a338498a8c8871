"""One fleet against a range of book fleets at equal points: what beats it, and what kills it."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import accumulate, tee, zip_longest
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from firecon.battles.captains import DEFAULT_CAPTAINS, Choice
from firecon.files.errors import InputError
from firecon.files.house_rules import HouseRules, RulesSource, find_house_rules
from firecon.files.scenarios import scenario_from
from firecon.files.setup import Setup
from firecon.files.thrust.fleets import Fleet
from firecon.files.thrust.rules import load_rules
from firecon.files.thrust.two_fleets import battle_of, one_fleet
from firecon.lab.batches import MOST_BATTLES, Job, Row
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.counted import CountedBattles, counted_battles
from firecon.lab.differences import mean_of
from firecon.lab.gauntlet_fleets import gauntlet_fleets, gauntlet_names
from firecon.lab.intervals import Estimate, mean_from, rate
from firecon.lab.provenance import Provenance, digest, provenance_of
from firecon.lab.simulation import Progress, from_both_seats, in_batches, job_for
from firecon.lab.telling import TellingBattle, telling_battles
from firecon.lab.totals import Totals
from firecon.lab.workers import Workers
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import CONTINUUM

DEFAULT_BATTLES = 2000
_CONVERTED = "The opponents are Fleet Book fleets, converted to Continuum and priced by it."


@dataclass(frozen=True)
class GauntletQuestion:
    fleet: Fleet
    seed: int
    battles: int = DEFAULT_BATTLES  # in all
    captains: Sequence[Choice] = DEFAULT_CAPTAINS  # the fleet's, and its opponents'
    points: float | None = None  # of each opponent; by default, the fleet's own
    by_cpv: bool | None = None  # by default, as the fleet is counted
    rules: Sequence[RulesSource] = ()


@dataclass(frozen=True)
class ShipLoss:
    name: str
    destroyed: Estimate


@dataclass(frozen=True)
class Match:
    """The fleet against one opponent."""

    opponent: str
    points: float
    ships: dict[str, int]  # the opponent's, by design
    first_battle: int  # its number in the result, from 1
    battles: int
    wins: int
    losses: int
    draws: int
    win_rate: Estimate  # allowing for luck
    loss_rate: Estimate
    points_lost: Estimate
    points_scored: Estimate
    damage_taken: dict[str, float]  # a battle, by weapon, before armour
    damage_dealt: dict[str, float]
    ship_losses: list[ShipLoss]
    telling: list[TellingBattle]


@dataclass(frozen=True)
class Gauntlet:
    """Its overall figures give each opponent the same weight."""

    fleet: str
    points: float
    opponents_points: float  # that they were made to
    by_cpv: bool
    battles: int
    complete: bool  # false if it was interrupted
    win_rate: Estimate
    beaten_by: list[str]  # those that clearly win more than half, the strongest first
    matches: list[Match]  # the hardest first
    left_out: list[str]  # fleets that cannot be made to these points
    damage_taken: dict[str, float]
    damage_dealt: dict[str, float]
    ship_losses: list[ShipLoss]
    telling: list[TellingBattle]
    notes: list[str]
    seconds: float
    checksum: str
    provenance: Provenance
    counted: CountedBattles


class GauntletTotals(BaseModel):
    """Saved, it is the gauntlet's checkpoint."""

    format: Literal[1] = 1
    matches: dict[int, Totals] = {}  # by the opponent's place
    seconds: float = 0.0

    def battles(self) -> int:
        return sum(totals.battles for totals in self.matches.values())


def find_fleet(reference: str | Path, rules: Sequence[RulesSource] = ()) -> Fleet:
    return one_fleet(reference, load_rules(rules))


def match_setup(fleet: Fleet, opponent: Fleet, rules: Sequence[HouseRules] = ()) -> Setup:
    """The battle that `--fleets` gives them."""
    return battle_of([fleet, opponent], lambda keys: scenario_from(keys, "", None, rules))


def _jobs(setups: list[Setup], question: GauntletQuestion) -> list[Job]:
    """Each opponent has seeds of its own, so that the matches are independent."""
    count, battles = len(setups), question.battles
    if not 2 * count <= battles <= MOST_BATTLES:
        span = f"{2 * count} to {MOST_BATTLES:,} battles"
        raise InputError("", f"this gauntlet has from {span}: it needs two against each opponent")
    starts = [2 * (battles // 2 * place // count) for place in range(count)] + [battles]
    return [
        replace(
            from_both_seats(job_for(setup, question.captains, question.seed, battles), setup),
            numbers=range(starts[place], starts[place + 1]),
        )
        for place, setup in enumerate(setups)
    ]


def _in_turn(jobs: list[Job], found: GauntletTotals, workers: Workers) -> Iterator[tuple[int, Job]]:
    """A batch of each match in turn, so that a gauntlet that is stopped has met every fleet."""
    done = [found.matches.get(place, Totals()).battles for place in range(len(jobs))]
    rests = [replace(job, numbers=job.numbers[n:]) for job, n in zip(jobs, done, strict=True)]
    for batches in zip_longest(*(in_batches(rest, workers) for rest in rests)):
        yield from ((place, batch) for place, batch in enumerate(batches) if batch)


def _heaviest_first(damage: Counter[str], battles: int) -> dict[str, float]:
    ranked = sorted(damage.items(), key=lambda each: (-each[1], each[0]))
    return {weapon: total / battles for weapon, total in ranked}


def _mean_damage(each: list[dict[str, float]]) -> dict[str, float]:
    total = Counter[str]()
    for damage in each:
        total.update(damage)
    return _heaviest_first(total, len(each))


def _ship_names(fleet: Fleet) -> list[str]:
    """Numbered where they repeat. Tags would differ from one opponent to the next."""
    names = [ship.name for ship in fleet.ships]
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]


def _match(
    setup: Setup, fleet: Fleet, opponent: Fleet, rules: Rules, totals: Totals, before: int
) -> Match:
    battles, sides = totals.battles, setup.scenario.sides
    sums, squares = Row(*totals.sums), Row(*totals.squares)
    return Match(
        opponent=sides[1],
        points=opponent.total(rules),
        ships=dict(Counter(ship.design.name for ship in opponent.ships)),
        first_battle=before + 1,
        battles=battles,
        wins=totals.results[0],
        losses=totals.results[1],
        draws=totals.results[2],
        win_rate=totals.win_rate(0),
        loss_rate=totals.win_rate(1),
        points_lost=mean_from(sums.second_score, squares.second_score, battles),
        points_scored=mean_from(sums.first_score, squares.first_score, battles),
        damage_taken=_heaviest_first(totals.damage[1], battles),
        damage_dealt=_heaviest_first(totals.damage[0], battles),
        ship_losses=[
            ShipLoss(name, rate(battles - survivals, battles))
            for name, survivals in zip(_ship_names(fleet), totals.survivals, strict=False)
        ],
        telling=telling_battles([(totals.shortlist, before, sides)]),
    )


def _fight(
    jobs: list[Job], workers: Workers, progress: Progress | None, checkpoints: Path | None
) -> GauntletTotals:
    checkpoint = Checkpoint.of(jobs, checkpoints, "gauntlet-")
    found = checkpoint.read(GauntletTotals)
    began = time.perf_counter() - found.seconds
    to_send, to_count = tee(_in_turn(jobs, found, workers))
    try:
        with closing(workers.work(job for _, job in to_send)) as batches:
            for batch, (place, _) in zip(batches, to_count, strict=True):
                found.matches[place] = found.matches.get(place, Totals()).plus(batch, 0.0)
                found.seconds = time.perf_counter() - began
                checkpoint.save_if_due(found)
                if progress is not None:
                    progress(found.battles())
    except KeyboardInterrupt:
        if not found.matches:
            raise
    finally:
        if found.battles() == jobs[-1].numbers.stop:
            checkpoint.discard()
        elif found.matches:
            checkpoint.save(found)
    return found


def run_gauntlet(
    question: GauntletQuestion,
    workers: Workers | None = None,
    progress: Progress | None = None,
    checkpoints: Path | None = None,
) -> Gauntlet:
    """Interrupted, it returns what it has. With `checkpoints`, the same call resumes it."""
    files = [find_house_rules(source) for source in question.rules]
    fleet = question.fleet
    rules = load_rules(files).of(fleet.edition)
    if not fleet.ships:
        raise InputError(fleet.name, "has no ships")
    by_cpv = fleet.points == "cpv" if question.by_cpv is None else question.by_cpv
    if by_cpv != (fleet.points == "cpv"):
        fleet = replace(fleet, points="cpv" if by_cpv else "npv", limit=None)
    points = fleet.total(rules) if question.points is None else question.points
    opponents = gauntlet_fleets(points, by_cpv, rules)
    setups = [match_setup(fleet, opponent, files) for opponent in opponents]
    jobs = _jobs(setups, question)
    found = _fight(jobs, workers or Workers(), progress, checkpoints)

    met = sorted(found.matches.items())
    befores = accumulate((totals.battles for _, totals in met), initial=0)
    runs = [(n, totals, before) for (n, totals), before in zip(met, befores, strict=False)]
    matches = [_match(setups[n], fleet, opponents[n], rules, t, b) for n, t, b in runs]
    matches.sort(key=lambda match: match.win_rate.value)
    by_ship = zip(*(match.ship_losses for match in matches), strict=True)
    return Gauntlet(
        fleet=setups[0].scenario.sides[0],
        points=fleet.total(rules),
        opponents_points=points,
        by_cpv=by_cpv,
        battles=found.battles(),
        complete=found.battles() == question.battles,
        win_rate=mean_of([match.win_rate for match in matches]),
        beaten_by=[match.opponent for match in matches if match.loss_rate.low > 0.5],
        matches=matches,
        left_out=[name for name in gauntlet_names() if all(name != o.name for o in opponents)],
        damage_taken=_mean_damage([match.damage_taken for match in matches]),
        damage_dealt=_mean_damage([match.damage_dealt for match in matches]),
        ship_losses=[ShipLoss(s[0].name, mean_of([each.destroyed for each in s])) for s in by_ship],
        telling=telling_battles([(t.shortlist, b, setups[n].scenario.sides) for n, t, b in runs]),
        notes=[*setups[0].basis.notes, *[_CONVERTED] * (fleet.edition == CONTINUUM)],
        seconds=found.seconds,
        checksum=digest([totals.chain for _, totals in met]),
        provenance=provenance_of(setups, jobs[0].captains, question.seed, both_seats=True),
        counted=counted_battles(
            [replace(jobs[n], numbers=jobs[n].numbers[: totals.battles]) for n, totals in met],
            [totals.earliest for _, totals in met],
        ),
    )
