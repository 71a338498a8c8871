"""What `balance` finds for a scenario: a handicap, a fair price, or a sweep of one key."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from firecon.battles.captains import DEFAULT_CAPTAINS, Choice, checked, require_two, title
from firecon.files.errors import InputError
from firecon.files.house_rules import RulesSource
from firecon.files.scenarios import find_scenario
from firecon.files.setup import Basis
from firecon.files.thrust.two_fleets import TwoFleets
from firecon.lab.batches import MOST_BATTLES, engine_id
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.counted import CountedBattles, counted_battles
from firecon.lab.handicaps import Handicap, Worth, handicap, worth
from firecon.lab.provenance import Provenance, provenance_of
from firecon.lab.simulation import Progress
from firecon.lab.sweeps import Reader, Sweep, parse_sweep, sweep
from firecon.lab.trials import TrialResults, Trials
from firecon.lab.workers import Workers

DEFAULT_BATTLES = 4000


@dataclass(frozen=True)
class Question:
    """With neither `worth` nor `sweep`, it asks for the handicap that makes the fleets even."""

    seed: int
    battles: int = DEFAULT_BATTLES
    captains: Sequence[Choice] = DEFAULT_CAPTAINS
    worth: str | None = None
    sweep: str | None = None
    cross_check: Choice | None = None  # another captain, to play both sides

    def most_battles(self) -> int:
        return self.battles * (1 if self.cross_check is None else 2)


@dataclass(frozen=True)
class Answer:
    scenario: str
    seed: int
    captains: list[str]
    battles: int
    finding: Handicap | Worth | Sweep
    basis: Basis = field(default_factory=Basis)
    provenance: Provenance | None = None
    counted: CountedBattles | None = None


class Unfinished(KeyboardInterrupt):
    """An interruption, with the answers that were whole by then."""

    def __init__(self, answers: list[Answer], battles: int) -> None:
        super().__init__()
        self.answers = answers
        self.battles = battles


def reader(scenario: str | Path | TwoFleets, rules: Sequence[RulesSource]) -> Reader:
    return lambda more: find_scenario(scenario, [*rules, *more])


def pairs_of_captains(
    game: str, captains: Sequence[Choice], cross_check: Choice | None
) -> list[list[Choice]]:
    require_two(captains)
    pairs = [[checked(game, each) for each in captains]]
    if cross_check is not None:
        pairs.append([checked(game, cross_check)] * 2)
        if pairs[0] == pairs[1]:
            raise InputError("", f"a cross-check needs another captain than {title(pairs[0][0])}")
    return pairs


def _finding(read: Reader, question: Question, trials: Trials) -> Handicap | Worth | Sweep:
    if question.sweep is not None:
        return sweep(read, *parse_sweep(question.sweep), question.battles, trials)
    if question.worth is not None:
        return worth(read([]), question.worth, question.battles, trials)
    return handicap(read([]), question.battles, trials)


def answer(
    read: Reader,
    question: Question,
    workers: Workers | None = None,
    progress: Progress | None = None,
    checkpoints: Path | None = None,
) -> list[Answer]:
    """One answer, and a second from the same seeds if the question asks for a cross-check.

    With a folder for `checkpoints`, the same call resumes it after an interruption.
    """
    if question.worth is not None and question.sweep is not None:
        raise InputError("", "ask for a worth or for a sweep, not both")
    if not 1 <= question.battles <= MOST_BATTLES:
        raise InputError("", f"a study has from 1 to {MOST_BATTLES:,} battles")
    setup = read([])
    checkpoint = Checkpoint.of((engine_id(), setup.document, question), checkpoints, "balance-")
    found, workers = checkpoint.read(TrialResults), workers or Workers()
    answers: list[Answer] = []
    for captains in pairs_of_captains(setup.scenario.game, question.captains, question.cross_check):
        before = sum(each.battles for each in answers)
        trials = Trials(captains, question.seed, workers, progress, before, found, checkpoint)
        try:
            finding = _finding(read, question, trials)
        except KeyboardInterrupt:
            checkpoint.save(found)
            raise Unfinished(answers, trials.battles) from None
        fought, names = trials.battles - before, [title(each) for each in captains]
        made = provenance_of([setup], captains, question.seed, both_seats=True)
        kept = setup.basis, made, counted_battles(trials.runs)
        answers.append(Answer(setup.scenario.name, question.seed, names, fought, finding, *kept))
    checkpoint.discard()
    return answers
