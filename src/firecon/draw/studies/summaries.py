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
_LUCK = (
    "To allow for luck is to take out the effect of the dice having run above or below their "
    "average in these battles. It estimates the same thing as the plain count, more closely."
)
_NO_LUCK = (
    "These are plain counts. Allowing for luck needs more battles or a closer contest, or gains "
    "nothing here."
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


def _beside(sharpened: Estimate, counted: Estimate, form: str, unit: str = "") -> str:
    if sharpened == counted:
        return with_interval(counted, form, unit)
    plain = with_interval(counted, form)
    return f"{with_interval(sharpened, form, unit)} allowing for luck, or {plain} as counted"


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


def is_sharpened(study: Study) -> bool:
    return any(
        study.sharpened[side] != rate(won, study.battles) for side, won in study.wins.items()
    )


def as_written(value: object) -> str:
    """A swept value, as a user would type it."""
    return value if isinstance(value, str) else json.dumps(value, default=str)


def study_summary(study: Study) -> Summary:
    def wins(count: int) -> list[str]:
        return [f"{count:,}", *interval_cells(rate(count, study.battles), ".1%")]

    sides = [
        [side, captain, *wins(count), *interval_cells(study.points_lost[side], ".0f")]
        for (side, count), captain in zip(study.wins.items(), study.captains, strict=True)
    ]
    sides.append(["Draws", "", *wins(study.draws), "", ""])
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
    rates = [
        f"{side} won {with_interval(rate(count, study.battles), '.1%')}"
        for side, count in study.wins.items()
    ]
    sentences = [
        f"{', and '.join(rates)}.",
        f"A battle lasts {length} and costs {study.hull_lost:.0%} of all hull.",
    ]
    if sharpened := is_sharpened(study):
        rates = [
            f"{side} won {with_interval(share, '.1%')}" for side, share in study.sharpened.items()
        ]
        allowed = f"Allowing for luck, {', and '.join(rates)}."
        if study.equivalent_battles > study.battles:
            allowed += f" A plain count needs {study.equivalent_battles:,} battles to be as sure."
        sentences[:1] = [f"As counted, {sentences[0]}", allowed]
    if not study.complete:
        sentences.insert(0, "This study was stopped early.")
    speed = study.ship_turns / study.seconds
    cost = f"{study.seconds:.1f} s, {speed:,.0f} ship-turns a second; checksum {study.checksum}"
    section = Section("", sentences, [table for table in tables if table.rows])
    title = f"{study.scenario}: {study.battles:,} battles, seed {study.seed}"
    made = [*provenance_notes(study.provenance), *study.basis.notes]
    notes = [*made, _LUCK if sharpened else _NO_LUCK, CAVEAT, cost]
    return Summary(title, [section], notes)


def _handicap(found: Handicap) -> list[str]:
    (first, second), (ours, theirs) = found.sides, found.points
    even = found.sharpened_even
    if (
        even.low <= 1 <= even.high
        and found.sharpened_share.low <= 0.5 <= found.sharpened_share.high
    ):
        verdict = "These battles do not show that either fleet is the stronger."
    else:
        verdict = f"The stronger fleet is {second if even.value > 1 else first}."
    sentences = [
        f"As they stood, {first} had {ours:,g} points and {second} {theirs:,g}, and {first} won "
        f"{_beside(found.sharpened_share, found.share, '.0%')}.",
        f"The fight is even with {first} at {_beside(even, found.even, '.2f', ' times its size')}.",
    ]
    if not found.fixed:  # or it does not scale, so a cut is not the same as the enemy's growth
        extra = _beside(found.sharpened_extra_points, found.extra_points, "+,.0f", " points")
        sentences.append(f"That is {extra}.")
    sentences.append(verdict)
    if found.through_count:
        sentences.append(
            "Fleets of other sizes point the other way, so strength does not rise smoothly here. "
            "The figure follows the fleets as they stand, and its interval allows for both."
        )
    if found.fixed:
        side, more = found.to_even()
        sentences.append(
            f"To even it, add about {more:,.0f} points to {side}. "
            f"Bases and ships that a goal is about were not copied: {', '.join(found.fixed)}."
        )
    if found.step > 1.3:
        sentences.append(
            f"Ships come whole, and the sizes tried either side of that are {found.step - 1:.0%} "
            "apart. The interval trusts the curve between them; larger fleets would test it."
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
        f"{found.item} is worth {_beside(fair, found.fair, ',.2f', f' points {found.unit}')}, "
        f"if all else is priced fairly. It is listed at {price:,.4g}. {verdict}",
        "So that the listed price cannot sway the score, a side wins here by losing the smaller "
        "share of its fleet.",
        *_handicap(found.handicap),
    ]


def _sweep(found: Sweep, heading: str) -> Section:
    first, *others = found.points
    base = f"{found.key} = {as_written(first.value)}"
    share = _beside(first.sharpened_share, first.share, ".1%")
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

    def table(wins: str, figures: list[tuple[Estimate, Estimate]]) -> Table:
        rows = [
            [as_written(point.value), *interval_cells(share, ".1%")]
            + (["", ""] if point is first else interval_cells(change, "+.1%"))
            for point, (share, change) in zip(found.points, figures, strict=True)
        ]
        return Table(
            [found.key, f">{found.side} {wins}", INTERVAL_HEADING, ">Change", INTERVAL_HEADING],
            rows,
        )

    counted = [(point.share, point.change) for point in found.points]
    sharpened = [(point.sharpened_share, point.sharpened_change) for point in found.points]
    if sharpened == counted:
        return Section(heading, sentences, [table("won", counted)])
    tables = [table("won, allowing for luck", sharpened), table("won, as counted", counted)]
    return Section(heading, sentences, tables)


def captains_of(answer: Answer) -> str:
    return " against ".join(answer.captains)


def _section(answer: Answer, heading: str) -> Section:
    heading = f"{heading} {captains_of(answer)}, {answer.battles:,} battles"
    found = answer.finding
    if isinstance(found, Sweep):
        return _sweep(found, heading)
    return Section(heading, _worth(found) if isinstance(found, Worth) else _handicap(found), [])


def _allows_for_luck(found: Handicap | Worth | Sweep) -> bool:
    if isinstance(found, Sweep):
        return any(
            (point.sharpened_share, point.sharpened_change) != (point.share, point.change)
            for point in found.points
        )
    even = found.handicap if isinstance(found, Worth) else found
    return (even.sharpened_share, even.sharpened_even) != (even.share, even.even)


def balance_summary(answers: Sequence[Answer]) -> Summary:
    first, *checks = answers
    offer = "" if checks else " A cross-check with another captain shows how much."
    return Summary(
        f"{first.scenario}: balance, seed {first.seed}",
        [_section(first, "With"), *(_section(check, "Cross-check with") for check in checks)],
        [
            *(provenance_notes(first.provenance) if first.provenance else ()),
            *first.basis.notes,
            "Intervals are 95%. Each seed is fought from both seats, and a draw counts half.",
            _LUCK if any(_allows_for_luck(each.finding) for each in answers) else _NO_LUCK,
            CAVEAT + offer,
        ],
    )
