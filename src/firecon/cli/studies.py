"""`simulate`, and what it shares with `balance`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Captains, Rules, Scenario, Seed, captain_names
from firecon.cli.terminal import AsJson, console, print_json, print_table, say

if TYPE_CHECKING:
    from firecon.lab.intervals import Estimate
    from firecon.lab.simulation import Study

INTERRUPTED = 130

Jobs = Annotated[int | None, typer.Option(metavar="N", help="Processes; by default, one a core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]


@contextmanager
def progress_bar(battles: int) -> Iterator[Callable[[int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    errors = console(errors=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Fighting", total=battles)
        yield lambda done: bar.update(task, completed=done)


def span(estimate: "Estimate", form: str) -> list[str]:
    """A value, and its interval."""
    return [f"{estimate.value:{form}}", f"{estimate.low:{form}} to {estimate.high:{form}}"]


def _print_study(study: "Study") -> None:
    from firecon.lab.intervals import rate
    from firecon.lab.simulation import CAVEAT

    def wins(count: int) -> list[str]:
        return [f"{count:,}", *span(rate(count, study.battles), ".1%")]

    say(f"{study.scenario}: {study.battles:,} battles, seed {study.seed}", "bold")
    rows = [
        [side, captain, *wins(count), *span(study.points_lost[side], ".0f")]
        for (side, count), captain in zip(study.wins.items(), study.captains, strict=True)
    ]
    print_table(
        ["Side", "Captain", ">Wins", ">Rate", ">95% interval", ">Points lost", ">95% interval"],
        [*rows, ["Draws", "", *wins(study.draws), "", ""]],
    )
    say()
    survivors = [[unit.name, *span(unit.survival, ".0%")] for unit in study.units]
    print_table(["Unit", ">Survives", ">95% interval"], survivors)
    say()
    dealt = [
        [s, weapon, f"{mean:.1f}"] for s, by in study.damage.items() for weapon, mean in by.items()
    ]
    print_table(["Side", "Weapon", ">Damage a battle"], dealt)
    length, within = span(study.turns, ".1f")
    say(f"\nA battle lasts {length} turns ({within}) and costs {study.hull_lost:.0%} of all hull.")
    say(CAVEAT)
    speed = study.ship_turns / study.seconds
    say(
        f"{study.seconds:.1f} s, {speed:,.0f} ship-turns a second; checksum {study.checksum}", "dim"
    )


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
    as_json: AsJson = False,
) -> None:
    """Fight many battles, and give win rates, losses and damage, with intervals."""
    from pydantic_core import to_jsonable_python

    from firecon.files.home import home
    from firecon.files.scenarios import find_scenario
    from firecon.lab import simulation
    from firecon.lab.crews import hire, usable_cores

    setup = find_scenario(scenario, rules or [])
    if battles is None:
        battles = simulation.enough_for(precision) if precision else 1000
    workers = max(1, min(usable_cores(), battles)) if jobs is None else jobs
    names = captain_names(captains)
    with hire(workers, scheduler) as crew, progress_bar(battles) as progress:
        folder = home() / "checkpoints"
        study = simulation.simulate(setup, battles, seed, names, crew, progress, precision, folder)
    if as_json:
        intervals = {side: study.interval(side) for side in study.wins}
        print_json({**to_jsonable_python(study), "intervals": intervals})
    else:
        _print_study(study)
    if not study.complete:
        resume = f"The same command with --seed {study.seed} resumes it."
        say(f"Interrupted after {study.battles:,} battles. {resume}", "yellow", errors=True)
        raise typer.Exit(INTERRUPTED)
