"""What all three games say alike: the opening, the goals, the result and the credit."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from firecon.draw.galactica.forces import Forces
from firecon.draw.story import Line, line
from firecon.draw.words import counted, listed
from firecon.galactica.events import Briefed, GoalJudged, GoalStanding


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
    for paragraph in filter(str.strip, event["text"].splitlines()):
        yield line(2, "plain", None, "", paragraph.strip())


def _standing(goal: GoalStanding) -> str:
    if goal["met"]:
        return f"met, for {counted(goal['points'], 'point')}" if goal["points"] else "met"
    if goal["timed"]:
        return f"{goal['progress']} of {counted(goal['needed'], 'turn')}"
    return f"now {goal['progress']}, needs {goal['needed']}"


def goal_progress(forces: Forces, event: GoalJudged) -> Line:
    goal = event["goal"]
    told = f"{forces.sides[goal['side']]} goal, {goal['text']}: {_standing(goal)}"
    return line(2, "shift" if goal["met"] else "plain", goal["side"], event["rule"], told)


def result(forces: Forces, end: Mapping[str, Any]) -> Iterator[Line]:
    winner = "A draw" if end["winner"] is None else f"{forces.sides[end['winner']]} wins"
    yield line(0, "heading", None, end["rule"], f"{winner} on turn {end['turn']}")
    reason = f"A {end['grade']} victory: {end['reason']}" if end.get("grade") else end["reason"]
    yield line(1, "plain", None, "", reason[:1].upper() + reason[1:])
    for side, name in forces.sides.items():
        yield line(1, "plain", side, "", f"{name} scores {end['score'][side]}")
        for goal in end.get("goals", []):
            if goal["side"] == side:
                how = _standing(goal) if goal["met"] else "not met"
                yield line(2, "plain", None, "", f"Goal, {goal['text']}: {how}")
        for award in end.get("awards", []):
            if forces.side(award["unit"]) != side:
                earned = f"{award['points']} for {forces.title(award['unit'])}: {award['reason']}"
                yield line(2, "quiet", None, "", earned)
