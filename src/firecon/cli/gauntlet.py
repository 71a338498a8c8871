"""`gauntlet`."""

from typing import Annotated

import typer

from firecon.cli.options import argument, option
from firecon.cli.studies import StudyOptions, interrupted, with_study_options


@with_study_options
def gauntlet(
    options: StudyOptions,
    fleet: Annotated[str, argument("FLEET", "A file, or a saved or catalogue name.")],
    points: Annotated[
        float | None, option("N", "Each opponent's points. Default: the same as your fleet.")
    ] = None,
    cpv: Annotated[
        bool | None,
        typer.Option("--cpv/--npv", help="How to count points. Default: as your fleet does."),
    ] = None,
    battles: Annotated[
        int | None, option("N", "The total number of battles. Default: 2,000.", "--battles", "-n")
    ] = None,
) -> None:
    """Test a fleet against book fleets of equal points."""
    from pydantic_core import to_jsonable_python

    from firecon.battles.captains import bot_paths, find_captains
    from firecon.draw.studies.gauntlet import gauntlet_charts, gauntlet_summary
    from firecon.files.home import home
    from firecon.files.house_rules import files_of
    from firecon.lab.gauntlet import DEFAULT_BATTLES, GauntletQuestion, find_fleet, run_gauntlet

    rules, captains = options.rules or [], find_captains(options.captains)
    found = find_fleet(fleet, rules)
    seed = options.prepare([*found.paths, *files_of(rules), *bot_paths(captains)])
    battles = DEFAULT_BATTLES if battles is None else battles
    question = GauntletQuestion(found, seed, battles, captains, points, cpv, rules)
    folder = home() / "checkpoints"
    with options.at_work(battles, seed) as (workers, progress):
        result = run_gauntlet(question, workers, progress, folder)
    options.present(to_jsonable_python(result), gauntlet_summary(result), gauntlet_charts(result))
    if not result.complete:
        raise interrupted(result.battles, seed, folder)
