"""The three questions of balance, asked one way from the command line and from a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from firecon.files.errors import InputError
from firecon.lab.battles import DEFAULT_CAPTAINS
from firecon.lab.crews import Crew
from firecon.lab.handicaps import Handicap, Worth, handicap, worth
from firecon.lab.simulation import Progress
from firecon.lab.sweeps import Reader, Sweep, parse_sweep, sweep
from firecon.lab.trials import Trials

DEFAULT_BATTLES = 4000


@dataclass(frozen=True)
class Question:
    """With neither `worth` nor `sweep`, it asks for the handicap that makes the fleets even."""

    seed: int
    battles: int = DEFAULT_BATTLES
    captains: Sequence[str] = DEFAULT_CAPTAINS
    worth: str | None = None
    sweep: str | None = None
    cross_check: str | None = None  # another captain, to play both sides


@dataclass(frozen=True)
class Answer:
    captains: list[str]
    battles: int
    finding: Handicap | Worth | Sweep


def answer(
    read: Reader, question: Question, crew: Crew | None = None, progress: Progress | None = None
) -> list[Answer]:
    """One answer, and a second from the same seeds if the question asks for a cross-check."""
    if question.worth and question.sweep:
        raise InputError("", "ask for a worth or for a sweep, not both")
    pairs = [list(question.captains), [question.cross_check] * 2 if question.cross_check else []]
    answers: list[Answer] = []
    for captains in filter(None, pairs):
        before = sum(each.battles for each in answers)
        trials = Trials(captains, question.seed, crew or Crew(), progress, before)
        finding: Handicap | Worth | Sweep
        if question.sweep:
            finding = sweep(read, *parse_sweep(question.sweep), question.battles, trials)
        elif question.worth:
            finding = worth(read([]), question.worth, question.battles, trials)
        else:
            finding = handicap(read([]), question.battles, trials)
        answers.append(Answer(captains, trials.battles - before, finding))
    return answers
