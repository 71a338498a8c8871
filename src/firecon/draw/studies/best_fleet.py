"""A search's result in sentences, tables and a chart."""

from firecon.draw.studies.charts import bar_chart
from firecon.draw.studies.figures import GREY, SIDES, Chart
from firecon.draw.studies.provenance import provenance_notes
from firecon.draw.studies.summaries import (
    ALLOWS_FOR_LUCK,
    INTERVAL_HEADING,
    Section,
    Summary,
    Table,
    interval_cells,
    with_interval,
)
from firecon.files.words import joined
from firecon.lab.intervals import Estimate
from firecon.lab.optimise.question import UNCHANGED, Best, Line, Scored
from firecon.lab.simulation import CAVEAT


def _runners_up(best: Best) -> list[tuple[str, Scored]]:
    return [(f"Runner-up {place}", each) for place, each in enumerate(best.runners_up, 1)]


def _named(best: Best) -> list[tuple[str, Scored]]:
    compared = [(best.compared.name, best.compared)] if best.compared else []
    return [("Best", best.winner), *_runners_up(best), *compared]


def _points(fleet: Scored, best: Best) -> str:
    return f"{fleet.cpv if best.points == 'cpv' else fleet.npv:,g}"


def _design(line: Line) -> str:
    return f"{line.design} ({line.loadout})" if line.loadout else line.design


def _ships(fleet: Scored) -> str:
    """A faction is named once for a run of its ships."""
    words, last = [], None
    for line in fleet.ships:
        faction, _, name = _design(line).partition("/")
        words.append(f"{line.count} × {name if name and faction == last else _design(line)}")
        last = faction
    return ", with ".join(filter(None, [", ".join(words), ", ".join(fleet.systems)]))


def _comparison(old: Scored, best: Best) -> str:
    gap = old.behind
    if gap.low > 0:
        gain = with_interval(Estimate(*(100 * end for end in gap)), ".0f", " more battles in 100")
        verdict = f"The new fleet wins {gain}."
    elif gap.high < 0:
        verdict = "That is better than the fleet that the search found."
    else:
        verdict = "These battles do not show that the new fleet is better."
    name = f"{best.refit} as it is" if best.refit and old.name == UNCHANGED else old.name
    cost = f"{_points(old, best)} {best.points.upper()}"
    return f"{name}, at {cost}, won {with_interval(old.score, '.1%')} on the same seeds. {verdict}"


def _verdicts(best: Best) -> list[str]:
    sentences = [
        f"The best fleet found wins {with_interval(best.score, '.1%')} against {best.against}."
    ]
    if best.refit and not best.winner.changes:
        sentences.append("No refit did better in the search than the ship as it is.")
    elif best.compared:
        sentences.append(_comparison(best.compared, best))
    if best.score.high < 0.5:
        sentences.append("The search found no fleet that is a match for this enemy.")
    return sentences + best.notes


def _winner(best: Best) -> Section:
    winner, basis = best.winner, best.points.upper()
    rows = [
        [_design(s), *(f"{n:,g}" for n in (s.count, s.mass, s.points, s.points * s.count))]
        for s in winner.ships
    ]
    if len(rows) > 1:
        count = sum(line.count for line in winner.ships)
        rows.append(["In all", str(count), "", "", _points(winner, best)])
    tables = [Table(["Design", ">Ships", ">Mass", f">{basis} each", f">{basis}"], rows)]
    if winner.changes:
        tables.append(Table([f"Changes to {best.refit}"], [[each] for each in winner.changes]))
    if len(winner.by_enemy) > 1:
        shares = sorted(winner.by_enemy.items(), key=lambda each: each[1].value)
        rows = [[enemy, *interval_cells(share, ".0%")] for enemy, share in shares]
        tables.append(Table(["Against", ">Wins", INTERVAL_HEADING], rows))
    return Section("", _verdicts(best), tables)


def _others(best: Best) -> Section:
    rows = [
        [name, *interval_cells(fleet.score, ".1%"), _points(fleet, best), _ships(fleet)]
        for name, fleet in _named(best)
    ]
    gaps = {name: fleet.behind for name, fleet in _runners_up(best)}
    close = [name.lower() for name, gap in gaps.items() if gap.low <= 0 <= gap.high]
    sentences = [f"The best is not clearly ahead of {joined(close, 'or')}."] if close else []
    sentences += [
        f"{name} did better in the new battles. A longer search may choose it."
        for name, gap in gaps.items()
        if gap.high < 0
    ]
    headings = ["Fleet", ">Wins", INTERVAL_HEADING, f">{best.points.upper()}", "Ships"]
    return Section("Compared with the others", sentences, [Table(headings, rows)])


def best_summary(best: Best) -> Summary:
    what = f"refit of {best.refit}" if best.refit else "fleet"
    source = "Kinds of system" if best.refit else "Designs"
    return Summary(
        f"The best {what} against {best.against}, seed {best.seed}",
        [_winner(best), *([_others(best)] if len(_named(best)) > 1 else [])],
        [
            f"Limits: {'; '.join(best.terms)}.",
            f"{source} on offer: {best.choices:,}. Fleets tried: {best.tried:,}, in "
            f"{best.battles:,} battles. There may be a better one that the search did not try.",
            f"Each score is from {best.scoring_battles:,} new battles, fought after the search. "
            "A draw counts as half a win.",
            ALLOWS_FOR_LUCK,
            *provenance_notes(best.provenance),
            CAVEAT,
        ],
    )


def best_charts(best: Best) -> list[Chart]:
    bars = [
        (name, GREY if fleet is best.compared else SIDES[0], fleet.score)
        for name, fleet in _named(best)
    ]
    return [bar_chart("Wins in new battles, with 95% intervals", bars, True)]
