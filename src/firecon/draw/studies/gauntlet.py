"""A gauntlet's results in sentences, tables and charts."""

from firecon.draw.studies.charts import bar_chart
from firecon.draw.studies.figures import SIDES, Chart
from firecon.draw.studies.provenance import provenance_notes
from firecon.draw.studies.summaries import (
    ALLOWS_FOR_LUCK,
    INTERVAL_HEADING,
    Section,
    Summary,
    Table,
    interval_cells,
    telling_table,
    with_interval,
)
from firecon.draw.words import listed
from firecon.lab.gauntlet import Gauntlet, Match
from firecon.lab.intervals import Estimate
from firecon.lab.simulation import CAVEAT
from firecon.lab.words import with_counts

_MOST_NAMED = 3


def _shares(damage: dict[str, float]) -> dict[str, float]:
    return {weapon: points / sum(damage.values()) for weapon, points in damage.items()}


def _killers(damage: dict[str, float], most: int) -> str:
    return ", ".join([f"{arm} ({share:.0%})" for arm, share in _shares(damage).items()][:most])


def _overall(found: Gauntlet) -> Section:
    sentences = ["This study was stopped early."] * (not found.complete)
    sentences.append(f"{found.fleet} won {with_interval(found.win_rate, '.1%')} of the battles.")
    if found.beaten_by:
        sentences.append(f"It is beaten by the {listed(found.beaten_by)}.")
    else:
        sentences.append("No fleet here clearly beats it more often than not.")
    hardest, easiest = found.matches[0], found.matches[-1]
    if hardest.win_rate.high < easiest.win_rate.low:
        sentences.append(
            f"It does worst against the {hardest.opponent}, at {hardest.win_rate.value:.0%}, and "
            f"best against the {easiest.opponent}, at {easiest.win_rate.value:.0%}."
        )
    return Section("", sentences, [])


def _opponents(found: Gauntlet) -> Section:
    rows = [
        [
            m.opponent,
            f"{m.points:,g}",
            *interval_cells(m.win_rate, ".0%"),
            _killers(m.damage_taken, 1),
        ]
        for m in found.matches
    ]
    headings = ["Opponent", ">Points", ">Your wins", INTERVAL_HEADING, "Most damage from"]
    asked = found.opponents_points
    miss = max(abs(match.points - asked) for match in found.matches)
    unit = "CPV" if found.by_cpv else "NPV"
    sentences = [f"Each opponent is within {miss:,g} of {asked:,g} {unit} ({miss / asked:.1%})."]
    if found.left_out:
        sentences.append(
            f"These opponents cannot be built to these points: {listed(found.left_out)}."
        )
    return Section("What beats it", sentences, [Table(headings, rows)])


def _losses(found: Gauntlet) -> Section:
    damage = [
        [weapon, f"{found.damage_taken[weapon]:.1f}", f"{share:.0%}"]
        for weapon, share in _shares(found.damage_taken).items()
    ]
    ranked = sorted(found.ship_losses, key=lambda ship: -ship.destroyed.value)
    ships = [[ship.name, *interval_cells(ship.destroyed, ".0%")] for ship in ranked]
    tables = [
        Table(["Enemy weapon", ">Damage a battle", ">Share"], damage),
        Table(["Your ship", ">Destroyed", INTERVAL_HEADING], ships),
    ]
    sentences = []
    if damage:
        sentences.append(f"Most damage came from: {_killers(found.damage_taken, _MOST_NAMED)}.")
    if (hardest := found.matches[0]).damage_taken:
        killers = _killers(hardest.damage_taken, _MOST_NAMED)
        sentences.append(f"From the {hardest.opponent}, its hardest opponent: {killers}.")
    if (worst := ranked[0]).destroyed.value:
        sentences.append(
            f"{worst.name} is destroyed most often: {with_interval(worst.destroyed, '.0%')}."
        )
    return Section("What killed it", sentences, [table for table in tables if table.rows])


def _opponent(match: Match) -> list[str]:
    ships = with_counts(match.ships.items())
    loss = next((str(battle.number) for battle in match.telling if battle.kind == "loss"), "")
    last = match.first_battle + match.battles - 1
    return [match.opponent, ships, f"{match.first_battle} to {last}", loss]


def gauntlet_summary(found: Gauntlet) -> Summary:
    headings = ["Opponent", "Ships", ">Battles", ">Typical loss"]
    tables = [
        telling_table(found.telling, found.fleet),
        Table(headings, [_opponent(match) for match in found.matches]),
    ]
    fleet = f"{found.fleet} ({found.points:,g} {'CPV' if found.by_cpv else 'NPV'})"
    return Summary(
        f"{fleet} against the gauntlet: {found.battles:,} battles, seed {found.provenance.seed}",
        [_overall(found), _opponents(found), _losses(found), Section("The battles", [], tables)],
        [
            *provenance_notes(found.provenance),
            *found.notes,
            "Intervals are 95%. The overall figures count each of these opponents equally. "
            "Damage is before armour. Hulks and ships that fled count as survivors.",
            ALLOWS_FOR_LUCK,
            CAVEAT,
            f"{found.seconds:.1f} s; checksum {found.checksum}",
        ],
    )


def gauntlet_charts(found: Gauntlet) -> list[Chart]:
    own, enemy = SIDES
    wins = [(match.opponent, own, match.win_rate) for match in found.matches]
    ships = [(ship.name, own, ship.destroyed) for ship in found.ship_losses]
    damage = [(weapon, enemy, Estimate(d, d, d)) for weapon, d in found.damage_taken.items()]
    charts = [
        bar_chart("Wins against each fleet", wins, True),
        bar_chart("Ships destroyed", ships, True),
    ]
    return [*charts, bar_chart("Damage taken a battle", damage, False)] if damage else charts
