"""What the three games do alike with goals: regions of hexes, and events (GAL-VIC-2)."""

from firecon.core.goals import DEEDS, Goal, Region
from firecon.core.journal import EVERYONE, Journal, side_only
from firecon.galactica.events import Area, Briefed, GoalJudged, GoalStanding
from firecon.galactica.hexes import hex_number, hex_range


def range_to_middle(region: Region, q: int, r: int) -> int:
    """The range to a region's middle hex, whose q and r are the region's x and y."""
    return hex_range(q - int(region.x), r - int(region.y))


def is_in(region: Region, q: int, r: int) -> bool:
    return range_to_middle(region, q, r) <= region.radius


def middle_hex(region: Region) -> int:
    return hex_number(int(region.x), int(region.y))


def areas(goals: list[Goal]) -> list[Area]:
    return [
        {"side": goal.side, "hex": middle_hex(area), "radius": int(area.radius), "name": area.name}
        for goal in goals
        if (area := goal.region) is not None
    ]


def _are_reported(goals: list[Goal]) -> bool:
    """Whether progress is logged. It is not if every goal is to win by harming the enemy."""
    return any(goal.points > 0 or goal.what in DEEDS for goal in goals)


def goal_standing(goal: Goal, progress: int, met: bool) -> GoalStanding:
    return {
        "side": goal.side,
        "text": goal.text,
        "progress": progress,
        "needed": goal.needed,
        "timed": goal.turns > 0,
        "points": goal.points,
        "met": met,
    }


def log_progress(
    journal: Journal | None, goals: list[Goal], before: list[int], now: list[int]
) -> None:
    if journal is None or not _are_reported(goals):
        return
    for number, goal in enumerate(goals):
        if now[number] != before[number]:
            standing = goal_standing(goal, now[number], goal.met(now[number], False))
            event: GoalJudged = {"kind": "goal", "rule": "GAL-VIC-2", "goal": standing}
            journal.add(event, EVERYONE)


def log_briefings(journal: Journal | None, briefings: list[str]) -> None:
    for side, text in enumerate(briefings):
        if journal is not None and text:
            event: Briefed = {"kind": "briefing", "rule": "GAL-VIC-2", "side": side, "text": text}
            journal.add(event, side_only(side))
