"""What the scenario pages of every game say alike."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import groupby

from firecon.core.goals import GRADES, Goal, grade
from firecon.draw.sheets.figures import Figure, stack
from firecon.draw.sheets.lettering import headline, number_runs, prose

_STORY = 8.0


def headed(title: str, paragraphs: Iterable[str], width: float) -> Figure:
    return stack([headline(title, width, 15), *(prose(p, width, _STORY) for p in paragraphs)], 3)


def tag_runs(tags: Iterable[str]) -> str:
    """Such as `B1–3, B5`."""
    return ", ".join(
        number_runs((int(tag.removeprefix(letters)) for tag in alike), letters)
        for letters, alike in groupby(tags, lambda tag: tag.rstrip("0123456789"))
    )


def goal_rows(sides: Sequence[str], goals: Iterable[Goal], tags: Sequence[str]) -> list[list[str]]:
    """Those that win come first. `tags` are by unit."""
    return [
        [
            f"{sides[goal.side]}: " + (f"{goal.points:,} points" if goal.points else "victory"),
            f"{goal.text[:1].upper()}{goal.text[1:]} ({tag_runs(tags[n] for n in goal.units)}).",
        ]
        for goal in sorted(goals, key=lambda goal: goal.points > 0)
    ]


def _steps(fleets: float, on_points: bool) -> str:
    def rank(lead: int) -> int:
        return GRADES.index(grade(0, on_points, [lead, 0], fleets))

    steps = [
        f"{GRADES[n]} with a lead of {lead:,} or more" if lead else f"{GRADES[n]} if level or ahead"
        for n in reversed(range(1, len(GRADES)))
        for lead in [bisect_left(range(int(fleets) + 1), n, key=rank)]
    ]
    return f"{', '.join(steps)}, and otherwise {GRADES[0]}."


def grades(fleets: float, on_points: bool, otherwise: bool) -> str:
    """Of the ways in which a battle can be won. `fleets` is the points of both together."""
    ways = [f"A win on points is {_steps(fleets, True)}"] * on_points
    ways += [f"{'Any other' if on_points else 'A'} win is {_steps(fleets, False)}"] * otherwise
    return " ".join(ways)
