"""`watch` and `compare`, which read the results of studies."""

from pathlib import Path
from typing import Annotated

from firecon.cli.battles import Quiet, Side, save_and_show
from firecon.cli.options import RecordFile, Report, argument, option
from firecon.cli.studies import print_summary
from firecon.cli.terminal import AsJson, print_json

_RESULT = "A study's result file (.json)."


def watch(
    result: Annotated[Path, argument("RESULT", _RESULT)],
    battle: Annotated[
        str, argument("BATTLE", "The battle's number, counting from 1, or win, loss or closest.")
    ],
    captains: Annotated[
        str | None, option("A,B", "The files of any bots that fought the study.")
    ] = None,
    record: RecordFile = None,
    report: Report = None,
    side: Side = None,
    quiet: Quiet = False,
    as_json: AsJson = False,
) -> None:
    """Show one of a study's battles, and save its record."""
    from firecon.battles.captains import bot_paths, find_captains
    from firecon.draw.log import audience_of
    from firecon.files.disk import refuse_to_overwrite
    from firecon.files.home import new_record_path
    from firecon.lab.counted import counted_battle, read_result

    bots = [] if captains is None else find_captains(captains)
    refuse_to_overwrite(filter(None, (record, report)), [result, *bot_paths(bots)])
    fought = counted_battle(read_result(result), battle, bots, str(result))
    audience, path = audience_of(side, fought.sides), record or new_record_path(fought.name)
    save_and_show(fought, path, audience, report, quiet, as_json)


def compare(
    first: Annotated[Path, argument("FIRST", _RESULT)],
    second: Annotated[Path, argument("SECOND", "The result of another study of the same kind.")],
    as_json: AsJson = False,
) -> None:
    """Compare the results of two studies."""
    from pydantic_core import to_jsonable_python

    from firecon.draw.studies.comparison import comparison_summary
    from firecon.lab.comparing import compare_results
    from firecon.lab.counted import read_result

    compared = compare_results(read_result(first), read_result(second), [str(first), str(second)])
    if as_json:
        print_json(to_jsonable_python(compared))
    else:
        print_summary(comparison_summary(compared))
