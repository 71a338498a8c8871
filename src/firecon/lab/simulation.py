"""Many battles of one scenario. Whoever fights them, and however often it stops, one result."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from firecon.battles.captains import DEFAULT_CAPTAINS, Choice, checked, require_two, title
from firecon.battles.dice_proof import fresh_seed
from firecon.core.goals import GRADES
from firecon.files.errors import InputError
from firecon.files.setup import Basis, Setup
from firecon.lab.batches import MOST_BATTLES, Job, Row, engine_id, prepare
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.counted import CountedBattles, counted_battles
from firecon.lab.intervals import Estimate, Z, mean_from, rate, wilson
from firecon.lab.provenance import Provenance, fleets_used, provenance_of
from firecon.lab.telling import TellingBattle, telling_battles
from firecon.lab.totals import Totals
from firecon.lab.workers import Workers

CAVEAT = "Results depend on the captains as well as on the fleets and the rules."

_LOOK_EVERY = 100  # battles, at the precision; batches divide it, so that it is the same for all
_BATCH_SIZES = (50, 25, 10, 5, 2, 1)
_QUICK = 0.2  # seconds: a batch that is done this soon keeps nobody waiting

Progress = Callable[[int], None]  # told how many battles are done; it may raise KeyboardInterrupt


@dataclass(frozen=True)
class Survivor:
    side: str
    name: str
    survival: Estimate


@dataclass(frozen=True)
class GoalRate:
    side: str
    text: str
    points: int  # 0 if it wins the battle
    met: Estimate


@dataclass(frozen=True)
class Ending:
    winner: str | None
    reason: str
    battles: int
    grades: dict[str, int]  # empty for a draw


@dataclass(frozen=True)
class Study:
    scenario: str
    captains: list[str]
    seed: int
    battles: int
    complete: bool  # false if it was interrupted
    wins: dict[str, int]
    draws: int
    sharpened: dict[str, Estimate]  # each side's win rate, allowing for luck
    equivalent_battles: int  # how many a plain count would need, to be as sure
    grades: dict[str, dict[str, int]]  # each side's wins, by grade
    endings: list[Ending]  # by winner, the commonest first
    goals: list[GoalRate]
    mean_score: dict[str, float]
    points_lost: dict[str, Estimate]
    mean_turns: float
    turns: Estimate
    lengths: dict[int, int]  # battles, by their number of turns
    hull_lost: float  # the share of all hull boxes
    units: list[Survivor]
    damage: dict[str, dict[str, float]]  # a battle, by side and weapon, before armour
    ship_turns: int
    seconds: float
    checksum: str
    basis: Basis
    provenance: Provenance
    telling: list[TellingBattle]
    counted: CountedBattles

    def interval(self, side: str) -> tuple[float, float]:
        """The 95% interval of a side's win rate, as counted."""
        return wilson(self.wins[side], self.battles)


def job_for(setup: Setup, captains: Sequence[Choice], seed: int, battles: int) -> Job:
    if not 1 <= battles <= MOST_BATTLES:
        raise InputError("", f"a study has from 1 to {MOST_BATTLES:,} battles")
    require_two(captains)
    game = setup.scenario.game
    chosen = tuple(checked(game, each) for each in captains)
    return Job(engine_id(), game, json.dumps(setup.document), chosen, seed, range(battles))


def from_both_seats(job: Job, setup: Setup) -> Job:
    """Two fleets take the first seat in turn. Which starts does not depend on their order."""
    first, second = (
        (fleet.digest, title(captain), fleet.name)
        for fleet, captain in zip(fleets_used(setup), job.captains, strict=True)
    )
    return replace(job, swapped_on=1 if first < second else 0)


def in_batches(whole: Job, workers: Workers, growing: bool = False) -> Iterator[Job]:
    """If `growing`, each is fought before the next is asked for, and quick ones are made larger."""
    start = whole.numbers.start
    most = min(_BATCH_SIZES[0], len(whole.numbers) / (workers.size * 20))
    while start < whole.numbers.stop:
        size = next(s for s in (_LOOK_EVERY, *_BATCH_SIZES) if s == 1 or s <= most)
        end = min(whole.numbers.stop, (start // size + 1) * size)
        began = time.perf_counter()
        yield replace(whole, numbers=range(start, end))
        if growing:
            most = _QUICK * (end - start) / max(1e-9, time.perf_counter() - began)
        start = end


def enough_for(precision: float) -> int:
    """Battles that give any win rate this precision, with a look to spare."""
    return min(MOST_BATTLES, int((Z / 2 / max(1e-9, precision)) ** 2) + 2 * _LOOK_EVERY)


def _precise(totals: Totals, precision: float | None) -> bool:
    if precision is None or totals.battles == 0 or totals.battles % _LOOK_EVERY:
        return False
    return all(high - low <= 2 * precision for _, low, high in map(totals.win_rate, (0, 1)))


def _endings(sides: Sequence[str], totals: Totals) -> list[Ending]:
    return [
        Ending(winner, reason, grades.total(), {g: grades[g] for g in GRADES} if winner else {})
        for winner, by_reason in zip([*sides, None], totals.endings, strict=True)
        for reason, grades in sorted(by_reason.items(), key=lambda it: (-it[1].total(), it[0]))
    ]


def _study(setup: Setup, job: Job, totals: Totals, complete: bool) -> Study:
    sides, battles = setup.scenario.sides, totals.battles
    sums = Row(*totals.sums)
    means = dict(zip(Row._fields, zip(totals.sums, totals.squares, strict=True), strict=True))
    first, second, turns = (
        mean_from(*means[key], battles) for key in ("first_score", "second_score", "turns")
    )
    return Study(
        scenario=setup.scenario.name,
        captains=[title(each) for each in job.captains],
        seed=job.seed,
        battles=battles,
        complete=complete,
        wins=dict(zip(sides, totals.results[:2], strict=True)),
        draws=totals.results[2],
        sharpened={name: totals.win_rate(side) for side, name in enumerate(sides)},
        equivalent_battles=round(battles * min(totals.correction(side).gain for side in (0, 1))),
        grades={
            side: {grade: sum(grades[grade] for grades in by_reason.values()) for grade in GRADES}
            for side, by_reason in zip(sides, totals.endings, strict=False)
        },
        endings=_endings(sides, totals),
        goals=[
            GoalRate(sides[side], text, points, rate(met, battles))
            for (side, text, points), met in zip(
                setup.scenario.goal_titles(), totals.goals_met, strict=True
            )
        ],
        mean_score={sides[0]: first.value, sides[1]: second.value},
        points_lost={sides[0]: second, sides[1]: first},
        mean_turns=turns.value,
        turns=turns,
        lengths=dict(sorted(totals.lengths.items())),
        hull_lost=sums.boxes_lost / max(1, sums.boxes),
        units=[
            Survivor(sides[side], name, rate(survivals, battles))
            for (side, name), survivals in zip(
                setup.scenario.unit_titles(), totals.survivals, strict=True
            )
            if name
        ],
        damage={
            side: {
                weapon: total / battles
                for weapon, total in sorted(dealt.items(), key=lambda d: (-d[1], d[0]))
            }
            for side, dealt in zip(sides, totals.damage, strict=True)
        },
        ship_turns=sums.ship_turns,
        seconds=totals.seconds,
        checksum=totals.chain[:16],
        basis=setup.basis,
        provenance=provenance_of([setup], job.captains, job.seed, job.swapped_on is not None),
        telling=telling_battles([(totals.shortlist, 0, sides)]),
        counted=counted_battles([replace(job, numbers=range(battles))], [totals.earliest]),
    )


def simulate(
    setup: Setup,
    battles: int,
    seed: int | None = None,
    captains: Sequence[Choice] = DEFAULT_CAPTAINS,
    workers: Workers | None = None,
    progress: Progress | None = None,
    precision: float | None = None,
    checkpoints: Path | None = None,
    both_seats: bool = False,
) -> Study:
    """Fight the battles, or stop sooner once each sharpened win rate is within `precision`.

    Interrupted, it returns what it has. With a folder for `checkpoints`, the same call resumes it.
    `both_seats` is for a battle of two fleets, which has no goals and no places of their own.
    """
    if precision is not None and not 0 < precision < 0.5:
        raise InputError(
            "", "a precision is between 0 and 0.5, such as 0.02 for 2 percentage points"
        )
    workers = workers or Workers()
    job = job_for(setup, captains, fresh_seed() if seed is None else seed, battles)
    job = from_both_seats(job, setup) if both_seats else job
    checkpoint = Checkpoint.of((job, precision), checkpoints)
    totals = checkpoint.read(Totals)
    prepare(job)
    remaining = range(battles if _precise(totals, precision) else totals.battles, battles)
    began = time.perf_counter() - totals.seconds
    complete = False
    try:
        growing = workers.submit is None and len(remaining) >= 3 * _LOOK_EVERY
        jobs = in_batches(replace(job, numbers=remaining), workers, growing)
        with closing(workers.work(jobs)) as batches:
            for batch in batches:
                totals = totals.plus(batch, time.perf_counter() - began)
                if _precise(totals, precision):
                    break
                checkpoint.save_if_due(totals)
                if progress is not None:
                    progress(totals.battles)
        complete = True
    except KeyboardInterrupt:
        if totals.battles == 0:
            raise
    finally:
        if complete:
            checkpoint.discard()
        elif totals.battles:
            checkpoint.save(totals)
    return _study(setup, job, totals, complete)
