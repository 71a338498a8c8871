"""A run of battles as one job, which any process on any machine can do alike."""

import hashlib
import json
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from operator import mul
from pathlib import Path
from typing import Literal, NamedTuple

from firecon.battles.bot_files import BotFile, RunningBot
from firecon.battles.captains import Choice
from firecon.battles.user_captains import UserCaptain
from firecon.captains.captain import Captain
from firecon.captains.match import play, start_without_events
from firecon.captains.roster import DEFAULT_CAPTAIN
from firecon.core.game import DRAW, Game, Scenario
from firecon.core.luck import MIRRORED
from firecon.core.version import VERSION
from firecon.files.errors import InputError
from firecon.files.scenarios import cached_setup

MOST_BATTLES = 1_000_000_000
_ENGINE = ("core", "thrust", "galactica", "captains")
_ONE_BOT_AT_A_TIME = threading.RLock()  # a running bot has the process's `random` and imports


class Outcome(NamedTuple):
    """The start of a `Row`: all that a result keeps of a battle."""

    winner: int
    turns: int
    first_score: int
    second_score: int


class Row(NamedTuple):
    """One battle's outcome."""

    winner: int
    turns: int
    first_score: int
    second_score: int
    ship_turns: int
    boxes_lost: int
    boxes: int

    def mirrored(self) -> "Row":
        winner = DRAW if self.winner == DRAW else 1 - self.winner
        first, second = self.second_score, self.first_score
        return self._replace(winner=winner, first_score=first, second_score=second)


@lru_cache(maxsize=64)
def _fleets_exchanged(document: str) -> str:
    """Each fleet takes the other's seat and its end of the table."""
    keys = json.loads(document)
    first, second = keys["scenario"]["sides"]
    for key in ("name", "briefing", "units"):
        first[key], second[key] = second[key], first[key]
    return json.dumps(keys)


@dataclass(frozen=True)
class Job:
    engine: str
    game: str
    document: str  # `Setup.document`, as JSON
    captains: tuple[Choice, ...]
    seed: int
    numbers: range
    # Two fleets with no goals may change seats, in the even battles (0) or the odd ones (1).
    swapped_on: Literal[0, 1] | None = None

    def seated_for(self, number: int) -> "Job":
        if number % 2 != self.swapped_on:
            return self
        document = _fleets_exchanged(self.document)
        return replace(self, document=document, captains=self.captains[::-1], swapped_on=None)


@dataclass(frozen=True)
class Batch:
    rows: list[Row]
    luck: list[list[float]]  # by battle: `LuckTerms.values`
    survivals: list[int]  # by unit
    damage: list[dict[str, int]]  # by side, then weapon
    goals_met: list[int]  # by goal
    endings: Counter[tuple[int, str, str]]  # by winner, reason and grade


@cache
def engine_id() -> str:
    """The version, and a digest of the engine's source, since two checkouts may share a version."""
    digest = hashlib.sha256()
    for package in _ENGINE:
        folder = Path(__file__).parent.parent / package
        for path in sorted(folder.rglob("*.py"), key=lambda path: path.relative_to(folder).parts):
            digest.update(path.read_text(encoding="utf-8").encode())
    return f"{VERSION}+{digest.hexdigest()[:8]}"


def battle_seed(seed: int, number: int) -> int:
    """The seed with which `firecon battle` shows a study's battle, counted from 0."""
    return seed * MOST_BATTLES + number


def prepare(job: Job) -> Scenario:
    if job.engine != (own := engine_id()):
        raise InputError("", f"a worker has engine {own}, and this study needs {job.engine}")
    return cached_setup(job.game, job.document, "study").scenario


def _start(job: Job, scenario: Scenario, seed: int) -> tuple[Game, list[Captain]]:
    names = [given if isinstance(given, str) else DEFAULT_CAPTAIN for given in job.captains]
    game, captains = start_without_events(scenario, names, seed)
    for side, given in enumerate(job.captains):
        if not isinstance(given, str):
            bot = RunningBot(given, seed, side) if isinstance(given, BotFile) else deepcopy(given)
            captains[side] = UserCaptain(bot, captains[side], job.game, job.document, lambda: game)
    return game, captains


def fight_batch(job: Job, interrupted: Callable[[], bool] = lambda: False) -> Batch:
    """Each battle is counted with the sides in the job's order, however they were seated."""
    scenario = prepare(job)
    units = scenario.unit_titles()
    survivals, goals_met = [0] * len(units), [0] * len(scenario.goal_titles())
    seatings = [job.seated_for(number) for number in (0, 1)]
    scenarios = [scenario if seated is job else prepare(seated) for seated in seatings]
    first_fleet = sum(side == 0 for side, _ in units)
    batch = Batch([], [], survivals, [{}, {}], goals_met, Counter())
    built_in = all(isinstance(given, str) for given in job.captains)
    turn = nullcontext() if built_in else _ONE_BOT_AT_A_TIME
    fought = []
    for number in job.numbers:
        if interrupted():
            raise KeyboardInterrupt
        seat = number % 2
        with turn:
            game, captains = _start(seatings[seat], scenarios[seat], battle_seed(job.seed, number))
            end = play(game, captains, None)
        fought.append((seat == job.swapped_on, end, game.tally(), game.survivors()))
    # Between battles, the engine would have pushed this loop out of the processor's cache.
    for swapped, end, tally, survivors in fought:
        first, second = end.score
        row = Row(end.winner, end.turns, first, second, end.ship_turns, end.boxes_lost, end.boxes)
        luck = tally.terms.values(tally.kills)
        if swapped:
            row, luck = row.mirrored(), list(map(mul, luck, MIRRORED))
            survivors = [(unit + first_fleet) % len(units) for unit in survivors]
        batch.rows.append(row)
        batch.luck.append(luck)
        batch.endings[row.winner, end.reason, end.grade] += 1
        for goal, met in enumerate(end.met):
            goals_met[goal] += met
        for unit in survivors:
            survivals[unit] += 1
        tally.add_to(batch.damage[::-1] if swapped else batch.damage)
    return batch
