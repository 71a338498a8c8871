"""`simulate` and `balance`."""

import inspect
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firecon.cli.options import (
    SCENARIO,
    SCENARIO_HELP,
    Captains,
    Jobs,
    Rules,
    Seed,
    argument,
    option,
)
from firecon.cli.saving import saving
from firecon.cli.terminal import AsJson, console, print_json, print_table, say
from firecon.cli.two_fleets import Fleets, scenario_or_fleets
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.draw.studies.figures import Chart
    from firecon.draw.studies.summaries import Summary
    from firecon.lab.workers import Workers

INTERRUPTED = 130


@dataclass
class StudyOptions:
    """The options of every study."""

    fleets: Fleets = None
    seed: Seed = None
    jobs: Jobs = None
    scheduler: Annotated[
        str | None,
        option("ADDRESS", "Run on this Dask scheduler's workers."),
    ] = None
    captains: Captains = "captain,captain"
    rules: Rules = None
    chart: Annotated[Path | None, option("FILE", "Draw charts: .svg or .png.")] = None
    report: Annotated[
        Path | None, option("FILE.html", "Write a page of the results and charts.")
    ] = None
    result: Annotated[
        Path | None,
        option(
            "FILE.json", "Where to save the result. Default: a new file in Firecon's data folder."
        ),
    ] = None
    as_json: AsJson = False

    def prepare(self, inputs: Sequence[Path]) -> int:
        """The seed. Outputs are checked before the battles, so that a slip costs no time."""
        from firecon.battles.dice_proof import fresh_seed
        from firecon.draw.studies.pictures import picture_kind
        from firecon.files.disk import refuse_to_overwrite

        refuse_to_overwrite(filter(None, (self.chart, self.report, self.result)), inputs)
        if self.chart:
            picture_kind(self.chart)
        return fresh_seed() if self.seed is None else self.seed

    @contextmanager
    def at_work(self, battles: int, seed: int) -> Iterator[tuple["Workers", Callable[[int], None]]]:
        """The bar shows the seed, without which a study that is killed could not be resumed."""
        from rich.progress import MofNCompleteColumn, Progress

        from firecon.lab.workers import start_workers, usable_cores

        jobs = max(1, min(usable_cores(), battles)) if self.jobs is None else self.jobs
        errors = console(errors=True)
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        bar = Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal)
        with start_workers(jobs, self.scheduler) as workers, bar:
            task = bar.add_task(f"Fighting, seed {seed}", total=battles)
            yield workers, lambda done: bar.update(task, completed=done)

    def present(self, data: object, summary: "Summary", charts: "list[Chart]") -> None:
        from firecon.draw.studies.pictures import save_charts
        from firecon.draw.studies.report import study_page
        from firecon.files.disk import write_text
        from firecon.files.home import home, new_record_path

        with saving() as save:
            try:
                if self.as_json:
                    print_json(data)
                else:
                    print_summary(summary)
            finally:  # the files are wanted even if the output is closed
                if self.chart:
                    save(partial(save_charts, charts, self.chart))
                if self.report:
                    save(partial(write_text, self.report, study_page(summary, charts)))
                if self.result:
                    save(partial(self._keep, data, self.result))
            if not self.result and not self.as_json:
                with suppress(InputError):  # it was not asked for, so it fails no study
                    self._keep(data, home() / "results" / new_record_path(summary.title).name)

    def _keep(self, data: object, path: Path) -> None:
        from firecon.files.disk import write_text
        from firecon.lab.counted import parts_of

        write_text(path, json.dumps(data, indent=2) + "\n")
        if not self.as_json:
            say(f"Result: {path}")
            if any(part.get("counted") for part in parts_of(data)):
                say(f'To see any of its battles: firecon watch "{path}" NUMBER')


def with_study_options(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads options from a signature, so these take the first parameter's place."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = dict(inspect.signature(StudyOptions).parameters)
    if all(parameter.name != "scenario" for parameter in own):
        del shared["fleets"]  # which takes a scenario's place

    @wraps(command)
    def run(**given: Any) -> None:
        command(StudyOptions(**{name: given.pop(name) for name in shared}), **given)

    run.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    return run


def print_summary(summary: "Summary") -> None:
    say(summary.title, "bold")
    for section in summary.sections:
        if section.heading:
            say(f"\n{section.heading}", "bold")
        for table in section.tables:
            print_table(table.headings, table.rows)
            say()
        for sentence in section.sentences:
            say(sentence)
    say()
    for note in summary.notes:
        say(note)


def interrupted(battles: int, seed: int, checkpoints: Path) -> typer.Exit:
    from firecon.files.disk import require_writable

    try:
        require_writable(checkpoints / "checkpoint.json")
        resume = f"The same command with --seed {seed} resumes it."
    except InputError:
        resume = f"Its progress could not be saved. Its seed was {seed}."
    say(f"Interrupted after {battles:,} battles. {resume}", "yellow", errors=True)
    return typer.Exit(INTERRUPTED)


@with_study_options
def simulate(
    options: StudyOptions,
    scenario: Annotated[str | None, SCENARIO] = None,
    battles: Annotated[
        int | None, option("N", "How many battles. Default: 1,000.", "--battles", "-n")
    ] = None,
    precision: Annotated[
        float | None,
        option(
            "P",
            "Stop once the win rates are known to within this margin: 0.02 is 2 percentage points.",
        ),
    ] = None,
) -> None:
    """Fight many battles, and give win rates and losses."""
    from pydantic_core import to_jsonable_python

    from firecon.battles.captains import bot_paths, find_captains
    from firecon.draw.studies.charts import study_charts
    from firecon.draw.studies.summaries import study_summary
    from firecon.files.home import home
    from firecon.files.scenarios import find_scenario
    from firecon.lab import simulation

    setup = find_scenario(scenario_or_fleets(scenario, options.fleets), options.rules or [])
    captains = find_captains(options.captains)
    seed = options.prepare([*setup.paths, *bot_paths(captains)])
    if battles is None:
        battles = simulation.enough_for(precision) if precision else 1000
    folder = home() / "checkpoints"
    with options.at_work(battles, seed) as (workers, progress):
        study = simulation.simulate(
            setup,
            battles,
            seed,
            captains,
            workers,
            progress,
            precision,
            folder,
            bool(options.fleets),
        )
    intervals = {side: study.interval(side) for side in study.wins}
    data = {**to_jsonable_python(study), "intervals": intervals}
    options.present(data, study_summary(study), study_charts(study))
    if not study.complete:
        raise interrupted(study.battles, seed, folder)


@with_study_options
def balance(
    options: StudyOptions,
    scenario: Annotated[str | None, argument("SCENARIO", SCENARIO_HELP)] = None,
    worth: Annotated[
        str | None,
        option(
            "ITEM",
            "Find the fair price of a system, a design, armour, or a hull such as hull_3 (3 rows). "
            "Needs no scenario.",
        ),
    ] = None,
    sweep: Annotated[
        str | None, option("KEY=A,B,C", "Try several values of one key, as in turns=6,12.")
    ] = None,
    cross_check: Annotated[
        str | None, option("CAPTAIN", "Repeat the study with this captain on both sides.")
    ] = None,
    battles: Annotated[
        int | None,
        option(
            "N",
            "How many battles. Default: 4,000, or 24,000 for --worth with no scenario. "
            "A cross-check doubles it.",
            "--battles",
            "-n",
        ),
    ] = None,
) -> None:
    """Find a handicap, a fair price, or a rule's effect."""
    from pydantic_core import to_jsonable_python

    from firecon.battles.captains import bot_paths, find_captain, find_captains
    from firecon.draw.studies.charts import balance_charts
    from firecon.draw.studies.summaries import balance_summary
    from firecon.files.home import home
    from firecon.lab.balance import DEFAULT_BATTLES, Question, Unfinished, answer, reader

    if worth is not None and scenario is None and not options.fleets:
        from firecon.cli.worth import price_by_twins

        price_by_twins(options, worth, sweep, cross_check, battles)
        return
    read = reader(scenario_or_fleets(scenario, options.fleets, None), options.rules or [])
    captains = find_captains(options.captains)
    other = None if cross_check is None else find_captain(cross_check)
    seed = options.prepare([*read([]).paths, *bot_paths([*captains, other])])
    battles = DEFAULT_BATTLES if battles is None else battles
    question = Question(seed, battles, captains, worth, sweep, other)
    stopped, folder = None, home() / "checkpoints"
    with options.at_work(question.most_battles(), seed) as (workers, progress):
        try:
            answers = answer(read, question, workers, progress, folder)
        except Unfinished as unfinished:
            answers, stopped = unfinished.answers, unfinished.battles
    data = {"complete": stopped is None, "answers": to_jsonable_python(answers)}
    if answers:
        options.present(data, balance_summary(answers), balance_charts(answers))
    elif options.as_json:
        print_json(data)
    if stopped is not None:
        raise interrupted(stopped, seed, folder)
