"""A study's results in sentences and tables."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from firecon.core.goals import GRADES
from firecon.draw.studies.provenance import provenance_notes
from firecon.draw.words import listed
from firecon.lab.balance import Answer
from firecon.lab.handicaps import Handicap, Worth
from firecon.lab.intervals import Estimate, rate
from firecon.lab.simulation import CAVEAT, Study
from firecon.lab.sweeps import Sweep
from firecon.lab.telling import TellingBattle

INTERVAL_HEADING = ">95% interval"
NEITHER_STRONGER = "These battles do not show that either fleet is the stronger."
ALLOWS_FOR_LUCK = (
    "Win rates are corrected for dice that ran above or below average, wherever that makes them "
    "more precise."
)


@dataclass(frozen=True)
class Table:
    headings: list[str]  # one that starts with `>` is set to the right
    rows: list[list[str]]


@dataclass(frozen=True)
class Section:
    heading: str
    sentences: list[str]
    tables: list[Table]


@dataclass(frozen=True)
class Summary:
    title: str
    sections: list[Section]
    notes: list[str]


def interval_cells(estimate: Estimate, form: str) -> list[str]:
    return [f"{estimate.value:{form}}", f"{estimate.low:{form}} to {estimate.high:{form}}"]


def with_interval(estimate: Estimate, form: str, unit: str = "") -> str:
    value, interval = interval_cells(estimate, form)
    return f"{value}{unit} ({interval})"


def telling_table(battles: Sequence[TellingBattle], side: str) -> Table:
    kinds = {"win": f"A typical win for {side}", "loss": "A typical loss", "closest": "The closest"}
    rows = [
        [
            kinds[battle.kind],
            str(battle.number),
            battle.winner or "A draw",
            str(battle.turns),
            ", ".join(f"{name} {points:,}" for name, points in battle.score.items()),
        ]
        for battle in battles
    ]
    return Table(["Worth watching", ">Battle", "Winner", ">Turns", "Score"], rows)


def as_written(value: object) -> str:
    """A swept value, as a user would type it."""
    return value if isinstance(value, str) else json.dumps(value, default=str)


def study_summary(study: Study) -> Summary:
    sides = [
        [side, captain, f"{count:,}", *interval_cells(study.sharpened[side], ".1%"), *lost]
        for (side, count), captain in zip(study.wins.items(), study.captains, strict=True)
        for lost in [interval_cells(study.points_lost[side], ".0f")]
    ]
    draws = interval_cells(rate(study.draws, study.battles), ".1%")
    sides.append(["Draws", "", f"{study.draws:,}", *draws, "", ""])
    units = [[unit.side, unit.name, *interval_cells(unit.survival, ".0%")] for unit in study.units]
    damage = [[s, arm, f"{mean:.1f}"] for s, by in study.damage.items() for arm, mean in by.items()]
    endings = [
        [end.winner or "Draws", end.reason, f"{end.battles:,}"]
        + [f"{end.grades[grade]:,}" if end.grades else "" for grade in GRADES]
        for end in study.endings
    ]
    goals = [
        [goal.side, goal.text, str(goal.points or "the battle"), *interval_cells(goal.met, ".0%")]
        for goal in study.goals
    ]
    tables = [
        Table(
            [
                "Side",
                "Captain",
                ">Wins",
                ">Rate",
                INTERVAL_HEADING,
                ">Points lost",
                INTERVAL_HEADING,
            ],
            sides,
        ),
        Table(["Winner", "Reason", ">Battles", *(f">{g.title()}" for g in GRADES)], endings),
        Table(["Side", "Goal", ">Worth", ">Met", INTERVAL_HEADING], goals),
        Table(["Side", "Unit", ">Survives", INTERVAL_HEADING], units),
        Table(["Side", "Weapon", ">Damage a battle"], damage),
        telling_table(study.telling, next(iter(study.wins))),
    ]
    length = with_interval(study.turns, ".1f", " turns")
    rates = [f"{side} won {with_interval(won, '.1%')}" for side, won in study.sharpened.items()]
    sentences = [
        f"{', and '.join(rates)}.",
        f"A battle lasts {length} and costs {study.hull_lost:.0%} of all hull.",
    ]
    if not study.complete:
        sentences.insert(0, "This study was stopped early.")
    speed = study.ship_turns / study.seconds
    cost = f"{study.seconds:.1f} s, {speed:,.0f} ship-turns a second; checksum {study.checksum}"
    section = Section("", sentences, [table for table in tables if table.rows])
    title = f"{study.scenario}: {study.battles:,} battles, seed {study.seed}"
    made = [*provenance_notes(study.provenance), *study.basis.notes]
    notes = [*made, ALLOWS_FOR_LUCK, CAVEAT, cost]
    return Summary(title, [section], notes)


def _handicap(found: Handicap) -> list[str]:
    (first, second), (ours, theirs) = found.sides, found.points
    advice = NEITHER_STRONGER
    if needed := found.to_even():
        side, more = needed
        advice = f"To even the battle, give {side} {with_interval(more, 'z,.0f', ' more points')}."
    sentences = [
        advice,
        f"As they stand, at {ours:,g} points against {theirs:,g} for {second}, {first} won "
        f"{with_interval(found.sharpened_share, '.0%')} of the battles.",
    ]
    if found.fixed:
        sentences.append(
            "Firecon enlarged each fleet with copies of its own ships. It did not copy bases or "
            f"ships that a goal names: {', '.join(found.fixed)}."
        )
    if found.through_count:
        sentences.append(
            "Here a larger fleet does not always do better. The figure follows the battles of the "
            "fleets as they stand, and its interval is wide enough to cover the other sizes too."
        )
    if found.step > 1.3:
        sentences.append(
            f"This is a rough figure, because ships come whole: the nearest fleets that were tried "
            f"differ in size by {found.step - 1:.0%}."
        )
    return sentences


def _worth(found: Worth) -> list[str]:
    fair, price = found.sharpened_fair, found.listed
    if fair.low <= price <= fair.high:
        verdict = "These battles do not show that price to be wrong."
    else:
        verdict = f"Here that is too {'cheap' if fair.value > price else 'dear'}."
    if fair.high < 0:
        verdict += " Even free of charge, it would not earn its room on these ships."
    if found.others:
        verdict += (
            f" Only one of the fleets has each of these: {'; '.join(found.others)}. "
            f"Any error in their prices is charged to {found.item}."
        )
    return [
        f"{found.item} is worth {with_interval(fair, ',.2f', f' points {found.unit}')}, "
        f"if all else is priced fairly. It is listed at {price:,.4g}. {verdict}",
        "In these battles the side that loses the smaller share of its fleet wins, so that the "
        "listed price cannot sway the score.",
        *_handicap(found.handicap),
    ]


def _sweep(found: Sweep, heading: str) -> Section:
    first, *others = found.points
    base = f"{found.key} = {as_written(first.value)}"
    share = with_interval(first.sharpened_share, ".1%")
    sentences = [f"With {base}, {found.side} won {share}."]
    moved = [
        as_written(point.value)
        for point in others
        if not point.sharpened_change.low <= 0 <= point.sharpened_change.high
    ]
    sentences.append(
        f"The result is different at {listed(moved)}. "
        f"The most even is {found.key} = {as_written(found.most_even().value)}."
        if moved
        else "These battles do not show that any other value changes that."
    )
    rows = [
        [as_written(point.value), *interval_cells(point.sharpened_share, ".1%")]
        + (["", ""] if point is first else interval_cells(point.sharpened_change, "+.1%"))
        for point in found.points
    ]
    headings = [found.key, f">{found.side} won", INTERVAL_HEADING, ">Change", INTERVAL_HEADING]
    return Section(heading, sentences, [Table(headings, rows)])


def captains_of(answer: Answer) -> str:
    return " against ".join(answer.captains)


def _section(answer: Answer, heading: str) -> Section:
    heading = f"{heading} {captains_of(answer)}, {answer.battles:,} battles"
    found = answer.finding
    if isinstance(found, Sweep):
        return _sweep(found, heading)
    return Section(heading, _worth(found) if isinstance(found, Worth) else _handicap(found), [])


def balance_summary(answers: Sequence[Answer]) -> Summary:
    first, *checks = answers
    offer = "" if checks else " A cross-check with another captain shows how much."
    return Summary(
        f"{first.scenario}: balance, seed {first.seed}",
        [_section(first, "With"), *(_section(check, "Cross-check with") for check in checks)],
        [
            *(provenance_notes(first.provenance) if first.provenance else ()),
            *first.basis.notes,
            "Intervals are 95%. A draw counts as half a win.",
            ALLOWS_FOR_LUCK,
            CAVEAT + offer,
        ],
    )
