"""A study's result as its page shows it, and how far a checkpoint had got."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from firecon.files.library import Entry, held_by
from firecon.lab import balance
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.even_size import Margins
from firecon.lab.gauntlet import Gauntlet, GauntletTotals
from firecon.lab.optimise.battles import SearchResults
from firecon.lab.optimise.question import Best, Scored
from firecon.lab.simulation import Progress, Study
from firecon.lab.totals import Totals
from firecon.lab.trials import TrialResults
from firecon.lab.workers import Workers
from firecon.lab.worth import WorthAnswer

Result = Study | Gauntlet | WorthAnswer | Best | list[balance.Answer]
Work = Callable[[Workers, Progress, Path | None], Result]  # interrupted, it gives what it has


_CHECKPOINTS: dict[str, type[TrialResults | Margins | GauntletTotals]] = {
    "balance": TrialResults,
    "worth": Margins,
    "gauntlet": GauntletTotals,
    "optimise": SearchResults,
}


def battles_saved(checkpoint: Path) -> int:
    """A checkpoint's name starts with its kind of study, except a simulation's."""
    form = _CHECKPOINTS.get(checkpoint.name.partition("-")[0])
    saved = Checkpoint(checkpoint)
    return saved.read(form).battles() if form else saved.read(Totals).battles


def extent(result: Result, fought: int) -> tuple[int, bool]:
    """How many battles it rests on, and whether it is known to be whole."""
    if isinstance(result, Study | Gauntlet):
        return result.battles, result.complete
    if isinstance(result, list):
        return fought, False
    return result.battles, True  # a worth or a search has no part answer


def _document(found: Scored, best: Best) -> dict[str, Any]:
    """What the library takes. Of a refit, it is the one design."""
    if best.refit is None:
        return {"kind": "fleet", "keys": found.fleet}
    return {"kind": "design", "keys": held_by(Entry("", "fleet", 0, 0, found.fleet))[0].keys}


def presented(result: Result) -> str:
    """Run by a worker, so that it holds up no request."""
    from firecon.draw.studies import headlines
    from firecon.draw.studies.best_fleet import best_charts, best_summary
    from firecon.draw.studies.charts import balance_charts, study_charts
    from firecon.draw.studies.gauntlet import gauntlet_charts, gauntlet_summary
    from firecon.draw.studies.report import as_url
    from firecon.draw.studies.summaries import balance_summary, study_summary
    from firecon.draw.studies.worth import worth_charts, worth_summary

    shown: dict[str, Any] = {}
    match result:
        case Study():
            summary, charts = study_summary(result), study_charts(result)
            shown["headline"] = headlines.of_study(result)
        case Gauntlet():
            summary, charts = gauntlet_summary(result), gauntlet_charts(result)
            shown["headline"] = headlines.of_gauntlet(result)
        case WorthAnswer():
            summary, charts = worth_summary(result), worth_charts(result)
            shown["headline"] = headlines.of_worth(result)
        case Best():
            summary, charts = best_summary(result), best_charts(result)
            shown["headline"] = headlines.of_search(result)
            shown["found"] = [_document(f, result) for f in (result.winner, *result.runners_up)]
        case _:
            summary, charts = balance_summary(result), balance_charts(result)
            shown["headline"] = headlines.of_balance(result[0])
    shown["charts"] = [{"title": c.title, "url": as_url(c)} for c in charts]
    return json.dumps({**asdict(summary), **shown, "data": to_jsonable_python(result)})
