"""`simulate` and `balance`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Captains, Rules, Scenario, Seed, captain_names
from firecon.cli.terminal import AsJson, console, print_json, print_table, say

if TYPE_CHECKING:
    from firecon.draw.studies.figures import Chart
    from firecon.draw.studies.summaries import Summary

INTERRUPTED = 130

Jobs = Annotated[int | None, typer.Option(metavar="N", help="Processes; by default, one a core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
ChartFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw charts: .svg or .png.")]
ReportFile = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write a page of the results and charts.")
]


@contextmanager
def _progress_bar(battles: int, seed: int) -> Iterator[Callable[[int], None]]:
    """It shows the seed, without which a study that is killed could not be resumed."""
    from rich.progress import MofNCompleteColumn, Progress

    errors = console(errors=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(f"Fighting, seed {seed}", total=battles)
        yield lambda done: bar.update(task, completed=done)


def _check_outputs(chart: Path | None, report: Path | None, inputs: Sequence[Path]) -> None:
    """Before the battles, so that a slip costs no time."""
    from firecon.draw.studies.figures import picture_kind
    from firecon.files.disk import refuse_to_overwrite

    refuse_to_overwrite(filter(None, (chart, report)), inputs)
    if chart:
        picture_kind(chart)


def _write_outputs(
    summary: "Summary", charts: "list[Chart]", chart: Path | None, report: Path | None
) -> None:
    if chart:
        from firecon.draw.studies.figures import save_charts

        save_charts(charts, chart)
    if report:
        from firecon.draw.studies.report import study_page
        from firecon.files.disk import write_text

        write_text(report, study_page(summary, charts))


def _print(summary: "Summary") -> None:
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


def _interrupted(battles: int, seed: int) -> typer.Exit:
    resume = f"The same command with --seed {seed} resumes it."
    say(f"Interrupted after {battles:,} battles. {resume}", "yellow", errors=True)
    return typer.Exit(INTERRUPTED)


def simulate(
    scenario: Scenario = "siege-of-sol",
    battles: Annotated[
        int | None,
        typer.Option("--battles", "-n", metavar="N", help="How many battles; by default, 1,000."),
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="P", help="Stop once win rates are within this, such as 0.02."),
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    captains: Captains = "captain,captain",
    rules: Rules = None,
    chart: ChartFile = None,
    report: ReportFile = None,
    as_json: AsJson = False,
) -> None:
    """Fight many battles, and give win rates, losses and damage, with intervals."""
    from pydantic_core import to_jsonable_python

    from firecon.draw.studies.charts import study_charts
    from firecon.draw.studies.summaries import study_summary
    from firecon.files.home import home
    from firecon.files.scenarios import find_scenario
    from firecon.lab import simulation
    from firecon.lab.battles import fresh_seed
    from firecon.lab.crews import hire, usable_cores

    setup = find_scenario(scenario, rules or [])
    _check_outputs(chart, report, [*setup.paths, *(rules or [])])
    if battles is None:
        battles = simulation.enough_for(precision) if precision else 1000
    seed = fresh_seed() if seed is None else seed
    workers = max(1, min(usable_cores(), battles)) if jobs is None else jobs
    names = captain_names(captains)
    with hire(workers, scheduler) as crew, _progress_bar(battles, seed) as progress:
        folder = home() / "checkpoints"
        study = simulation.simulate(setup, battles, seed, names, crew, progress, precision, folder)
    summary = study_summary(study)
    if as_json:
        intervals = {side: study.interval(side) for side in study.wins}
        print_json({**to_jsonable_python(study), "intervals": intervals})
    else:
        _print(summary)
    _write_outputs(summary, study_charts(study), chart, report)
    if not study.complete:
        raise _interrupted(study.battles, seed)


def balance(
    scenario: Scenario,
    worth: Annotated[
        str | None,
        typer.Option(metavar="ITEM", help="Price a system, a design, or a hull such as hull_3."),
    ] = None,
    sweep: Annotated[
        str | None,
        typer.Option(metavar="KEY=A,B,C", help="Vary a rule value, an option or a scenario key."),
    ] = None,
    cross_check: Annotated[
        str | None,
        typer.Option(metavar="CAPTAIN", help="Ask again with this captain on both sides."),
    ] = None,
    battles: Annotated[
        int | None,
        typer.Option("--battles", "-n", metavar="N", help="For each answer; by default, 4,000."),
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    captains: Captains = "captain,captain",
    rules: Rules = None,
    chart: ChartFile = None,
    report: ReportFile = None,
    as_json: AsJson = False,
) -> None:
    """Find the handicap that evens two fleets, what an item is worth, or how a rule matters."""
    from pydantic_core import to_jsonable_python

    from firecon.draw.studies.charts import balance_charts
    from firecon.draw.studies.summaries import balance_summary
    from firecon.files.home import home
    from firecon.lab.balance import DEFAULT_BATTLES, Question, Unfinished, answer, reader
    from firecon.lab.battles import fresh_seed
    from firecon.lab.crews import hire, usable_cores

    read = reader(scenario, rules or [])
    _check_outputs(chart, report, [*read([]).paths, *(rules or [])])
    seed = fresh_seed() if seed is None else seed
    battles = DEFAULT_BATTLES if battles is None else battles
    question = Question(seed, battles, captain_names(captains), worth, sweep, cross_check)
    stopped = None
    with (
        hire(usable_cores() if jobs is None else jobs, scheduler) as crew,
        _progress_bar(question.most_battles(), seed) as progress,
    ):
        try:
            answers = answer(read, question, crew, progress, home() / "checkpoints")
        except Unfinished as unfinished:
            answers, stopped = unfinished.answers, unfinished.battles
    if as_json:
        print_json({"complete": stopped is None, "answers": to_jsonable_python(answers)})
    if answers:
        summary = balance_summary(answers)
        if not as_json:
            _print(summary)
        _write_outputs(summary, balance_charts(answers), chart, report)
    if stopped is not None:
        raise _interrupted(stopped, seed)
