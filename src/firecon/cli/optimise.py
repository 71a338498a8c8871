"""`optimise`."""

from pathlib import Path
from typing import Annotated

from firecon.cli.club_formats import Format
from firecon.cli.options import flag, option
from firecon.cli.saving import saving
from firecon.cli.studies import StudyOptions, interrupted, with_study_options
from firecon.cli.terminal import say


@with_study_options
def optimise(
    options: StudyOptions,
    against: Annotated[
        str,
        option(
            "FLEET",
            "The enemy: a fleet, one side of a scenario as SCENARIO:SIDE, or `gauntlet` for a "
            "range of book fleets.",
        ),
    ] = "gauntlet",
    points: Annotated[
        float | None,
        option(
            "N", "The points to spend. Default: the club format's limit, or the enemy's points."
        ),
    ] = None,
    output: Annotated[
        Path | None, option("FILE", "Write the best fleet: .toml, .json or .txt.", "--output", "-o")
    ] = None,
    faction: Annotated[
        list[str] | None,
        option("NAME", "Use this faction's ships, or its systems in a refit. May be repeated."),
    ] = None,
    mixed: Annotated[bool, flag("--mixed", "Let one fleet hold several factions.")] = False,
    design: Annotated[
        list[str] | None, option("SHIP", "Also consider this design. May be repeated.")
    ] = None,
    designs_only: Annotated[
        bool, flag("--designs-only", "Consider only the designs given with --design.")
    ] = False,
    refit: Annotated[str | None, option("SHIP", "Find the best refit of this design.")] = None,
    format: Format = None,
    cpv: Annotated[
        bool, flag("--cpv", "Count points as CPV, which charges more for big ships.")
    ] = False,
    largest_ship: Annotated[
        int | None,
        option(
            "MASS",
            "The greatest mass of any ship. Default, when counting NPV: that of the enemy's "
            "largest ship, or 100 if that is more.",
        ),
    ] = None,
    most_ships: Annotated[int | None, option("N", "The greatest number of ships.")] = None,
    in_scenario: Annotated[
        bool, flag("--in-scenario", "Use the table and goals of the scenario named in --against.")
    ] = False,
    compare: Annotated[
        str | None, option("FLEET", "Also test this fleet, to compare it with the best.")
    ] = None,
    battles: Annotated[
        int | None, option("N", "The total number of battles. Default: 40,000.", "--battles", "-n")
    ] = None,
) -> None:
    """Search for the best fleet or refit against an enemy."""
    from pydantic_core import to_jsonable_python

    from firecon.battles.captains import find_captains
    from firecon.battles.dice_proof import fresh_seed
    from firecon.draw.studies.best_fleet import best_charts, best_summary
    from firecon.files.home import home
    from firecon.files.house_rules import find_house_rules
    from firecon.lab.balance import Unfinished
    from firecon.lab.optimise import search
    from firecon.lab.optimise.question import DEFAULT_BATTLES, Question
    from firecon.lab.optimise.sources import with_sources, write_best

    seed = fresh_seed() if options.seed is None else options.seed
    question = Question(
        seed,
        points=points,
        battles=DEFAULT_BATTLES if battles is None else battles,
        factions=faction or [],
        mixed=mixed,
        cpv=cpv,
        largest_ship=largest_ship,
        most_ships=most_ships,
        designs_only=designs_only,
        captains=find_captains(options.captains),
        rules=[find_house_rules(source) for source in options.rules or []],
    )
    sources = against, in_scenario, format, design or [], refit, compare, output
    question, paths = with_sources(question, *sources)
    options.prepare(paths)
    folder = home() / "checkpoints"
    try:
        with options.at_work(question.battles, seed) as (workers, progress):
            best = search.optimise(question, workers, progress, folder)
    except Unfinished as unfinished:
        raise interrupted(unfinished.battles, seed, folder) from None
    with saving() as save:
        notes: list[str] = []
        written = output and save(lambda: notes.extend(write_best(best, question, output)))
        data = {**to_jsonable_python(best), "file": str(output) if written else None}
        options.present(data, best_summary(best), best_charts(best))
        for line in notes if written else ():
            say(line, "yellow", errors=True)
        if not options.as_json and (written or not output):
            say(f"Wrote {output}." if written else f"To keep the fleet, add --seed {seed} -o FILE.")
