"""`simulate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Captains, Rules, Scenario, Seed, captain_names
from firecon.cli.terminal import AsJson, console, print_json, print_table, say

if TYPE_CHECKING:
    from firecon.lab.simulation import Study


def _print_study(study: "Study") -> None:
    from firecon.lab.intervals import wilson

    def rate(count: int) -> list[object]:
        low, high = wilson(count, study.battles)
        return [f"{count:,}", f"{count / study.battles:.1%}", f"{low:.1%} to {high:.1%}"]

    say(f"{study.scenario}: {study.battles:,} battles, seed {study.seed}", "bold")
    rows = [
        [side, captain, *rate(wins), f"{study.mean_score[side]:.0f}"]
        for (side, wins), captain in zip(study.wins.items(), study.captains, strict=True)
    ]
    print_table(
        ["Side", "Captain", ">Wins", ">Rate", ">95% interval", ">Mean score"],
        [*rows, ["Draws", "", *rate(study.draws), ""]],
    )
    say(
        f"A battle lasts {study.mean_turns:.1f} turns and costs {study.hull_lost:.0%} of all hull. "
        "Results depend on the captains as well as the fleets."
    )
    speed = study.ship_turns / study.seconds
    say(
        f"{study.seconds:.1f} s, {speed:,.0f} ship-turns a second; checksum {study.checksum}", "dim"
    )


def simulate(
    scenario: Scenario = "siege-of-sol",
    battles: Annotated[
        int, typer.Option("--battles", "-n", metavar="N", help="How many battles to fight.")
    ] = 1000,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Processes to use; by default, one a core.")
    ] = None,
    captains: Captains = "captain,captain",
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Fight many battles, and give the win rates with their intervals."""
    from dataclasses import asdict

    from rich.progress import MofNCompleteColumn, Progress

    from firecon.files.scenarios import find_scenario
    from firecon.lab import simulation

    setup = find_scenario(scenario, rules or [])
    errors = console(errors=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Fighting", total=battles)
        study = simulation.simulate(
            setup,
            battles,
            seed,
            captain_names(captains),
            simulation.usable_cores() if jobs is None else jobs,
            lambda done: bar.update(task, completed=done),
        )
    if as_json:
        intervals = {side: study.interval(side) for side in study.wins}
        print_json({**asdict(study), "intervals": intervals})
    else:
        _print_study(study)
