"""What all three games say alike: the opening, the goals, the result and the credit."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from firecon.draw.galactica.forces import Forces
from firecon.draw.story import Line, line
from firecon.draw.words import counted, listed
from firecon.galactica.events import Briefed, GoalJudged, GoalStanding

_ON_POINTS = ("the higher score", "equal scores")
_OF_THE_LOSER = ("the enemy has nothing left on the map", "the enemy met none of its goals")


def credit(start: Mapping[str, Any]) -> str:
    origins = [start["origin"], *(card.get("origin", start["origin"]) for card in start["units"])]
    return (
        "Battlestar Galactica was created by Glen A. Larson. Star Fleet Battles is by "
        "Stephen V. Cole, Amarillo Design Bureau. The Death Squad and Armageddon rules are from "
        "the fan pages at fluency.paintedtarget.org. "
        f"Fighter table and ship sheets: {listed(list(dict.fromkeys(origins)))}."
    )


def opening(
    forces: Forces,
    start: Mapping[str, Any],
    tables: str,
    force: Callable[[int], Iterator[Line]],
) -> Iterator[Line]:
    """`tables` names what the battle's house values cover; `force` lists a side's units."""
    era = f", {start['era'].capitalize()} era" if "era" in start else ""
    size = f"Map {start['columns']} by {start['rows']} hexes, {counted(start['turns'], 'turn')}"
    yield line(0, "heading", None, "", start["name"])
    yield line(1, "plain", None, start["rule"], size + era)
    yield line(2, "quiet", None, "", f"{tables}: {start['origin']}")
    if start["options"]:
        options = ", ".join(start["options"]).replace("_", " ")
        yield line(2, "quiet", None, "", f"Options: {options}")
    yield line(1, "plain", None, "", "To win")
    for goal in start["goals"]:
        yield line(2, "plain", None, "", goal)
    for side, name in forces.sides.items():
        yield line(1, "plain", side, "", name)
        yield from force(side)


def briefing(forces: Forces, event: Briefed) -> Iterator[Line]:
    side = event["side"]
    yield line(1, "plain", side, event["rule"], f"Briefing for {forces.sides[side]}")
    forces.briefings[side] = [text.strip() for text in event["text"].splitlines() if text.strip()]
    for paragraph in forces.briefings[side]:
        yield line(2, "plain", None, "", paragraph)


def _standing(goal: GoalStanding) -> str:
    if goal["met"]:
        met = f"met with {goal['progress']}" if goal["progress"] > goal["needed"] > 1 else "met"
        return f"{met}, for {counted(goal['points'], 'point')}" if goal["points"] else met
    if goal["timed"]:
        return f"{goal['progress']} of {counted(goal['needed'], 'turn')}"
    return f"now {goal['progress']}, needs {goal['needed']}"


def goal_progress(forces: Forces, event: GoalJudged) -> Line:
    goal = event["goal"]
    forces.scene.setdefault("standings", []).append(goal)
    told = f"{forces.sides[goal['side']]} goal, {goal['text']}: {_standing(goal)}"
    return line(2, "shift" if goal["met"] else "plain", goal["side"], event["rule"], told)


def _reason(forces: Forces, end: Mapping[str, Any]) -> str:
    """The referee speaks for the winner, and gives a goal's terms but not how far it was passed."""
    reason: str = end["reason"]
    if end["winner"] is not None and reason in _OF_THE_LOSER:
        return reason.replace("the enemy", forces.sides[1 - end["winner"]])
    for goal in end.get("goals", []):
        if goal["met"] and not goal["points"] and goal["progress"] > goal["needed"] > 1:
            reason = reason.replace(goal["text"], f"{goal['text']} ({goal['progress']} in all)")
    return reason


def result(forces: Forces, end: Mapping[str, Any]) -> Iterator[Line]:
    winner = "A draw" if end["winner"] is None else f"{forces.sides[end['winner']]} won"
    yield line(0, "heading", None, end["rule"], f"{winner} on turn {end['turn']}")
    reason, on_points = _reason(forces, end), end["reason"] in _ON_POINTS
    forces.scene["standings"] = list(end.get("goals", []))
    forces.scene["result"] = {"reason": reason, "on_points": on_points}
    reason = f"A {end['grade']} victory: {reason}" if end.get("grade") else reason
    yield line(1, "plain", None, "", reason[:1].upper() + reason[1:])
    if not on_points:
        yield line(1, "quiet", None, "", "The score did not decide who won.")
    for side, name in forces.sides.items():
        yield line(1, "plain", side, "", f"{name} scored {end['score'][side]}")
        for goal in end.get("goals", []):
            if goal["side"] == side:
                how = _standing(goal)
                if not goal["met"]:
                    how = f"not met ({how})" if goal["needed"] > 1 else "not met"
                yield line(2, "plain", None, "", f"Goal, {goal['text']}: {how}")
        for award in end.get("awards", []):
            if forces.side(award["unit"]) != side:
                earned = f"{award['points']} for {forces.title(award['unit'])}: {award['reason']}"
                yield line(2, "quiet", None, "", earned)
