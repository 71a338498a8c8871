"""The lines of the log for what a scenario adds: briefings, terrain, arrivals and goals."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from firecon.draw.story import Line, Part, Style, line
from firecon.draw.thrust.movement import heading, impact
from firecon.draw.thrust.names import Names, damage_text, point, screened, waves
from firecon.draw.words import at_least, counted, number, throw
from firecon.thrust.combat.direct_fire import SEES_THROUGH_DUST
from firecon.thrust.model import events as ev
from firecon.thrust.space.hazards import NEVER_DODGES

_TERRAIN_RULES = {"dust_cloud": "FT-TER-1", "meteors": "FT-TER-3"}
_TAKE_TIME = ("safe", "reached", "held", "held_out")


def tell_terrain(names: Names) -> Iterator[Line]:
    for card in names.terrain.values():
        if card["ship"] is None:
            kind = card["kind"].replace("_", " ")
            what = "" if kind in card["name"].casefold() else f"{kind}, "
            what += f"{number(2 * card['radius'])} mu across, at {point(card['x'], card['y'])}"
            if card["velocity"]:
                what += (
                    f", drifting {number(card['velocity'])} mu a turn on course {card['course']}"
                )
            rule = _TERRAIN_RULES.get(card["kind"], "FT-AST-1")
            yield line(2, "quiet", None, rule, f"{card['name']}: {what}")


def tell_ground(mission: ev.MissionCard, side: int) -> Iterator[Line]:
    """A side's deployment zone and safe edge."""
    for zone in mission["zones"]:
        if zone["side"] == side:
            west, south, east, north = zone["corners"]
            slowest, fastest = zone["velocities"]
            where = f"between {point(west, south)} and {point(east, north)}"
            speed = slowest if slowest == fastest else f"{slowest} to {fastest}"
            yield line(2, "quiet", side, "FT-SET-2", f"Ships deploy {where}, at velocity {speed}")
    if edge := mission["safe_edges"][side]:
        yield line(2, "quiet", side, "FT-GOAL-2", f"Ships are safe once off the {edge} edge")


def tell_terms(mission: ev.MissionCard) -> Iterator[Line]:
    yield line(1, "plain", None, "FT-GOAL-1", "To win")
    for term in mission["terms"]:
        yield line(2, "plain", None, "", term)
    regions = [goal["region"] for goal in mission["goals"] if goal["region"]]
    for name, x, y, radius in {(r["name"], r["x"], r["y"], r["radius"]): r for r in regions}:
        where = f"within {number(radius)} mu of {point(x, y)}"
        yield line(2, "quiet", None, "", f"{name[:1].upper()}{name[1:]}: {where}")


def goal_line(names: Names, goal: int, progress: int, met: bool, rule: str, over: bool) -> Line:
    card = names.goals[goal]
    side, needed = card["side"], card["needed"]
    if met:
        # A side left alone on the table is given what it had still to do.
        unplayed = over and card["what"] in _TAKE_TIME and goal not in names.goals_met
        state = "counts as met, with no enemy left" if unplayed else "met"
    elif card["what"] == "protected" and not over:  # only the end meets it
        state = f"{counted(progress, 'ship')} left"
    elif needed > 1:
        so_far = f"{progress} of {counted(needed, 'turn' if card['timed'] else 'ship')}"
        state = f"not met ({so_far})" if over else f"{so_far} so far"
    else:
        state = "not met"
    text = f"Goal for {names.sides[side]}, {card['text']}: {state}"
    return line(1 if over else 2, "shift" if met else "plain", side, rule, text)


def tell_mission(names: Names, event: ev.MissionEvent) -> Iterator[Line]:
    rule = event["rule"]
    about = partial(names.about, rule)

    match event["kind"]:
        case "briefing":
            side = event["side"]
            yield line(1, "plain", side, rule, f"Briefing for {names.sides[side]}")
            for paragraph in paragraphs(event["text"]):
                yield line(2, "plain", side, "", paragraph)
        case "deploy":
            now = heading(names.ships[event["ship"]], event["course"], event["velocity"])
            yield about(event["ship"], "plain", f" at {point(event['x'], event['y'])}: {now}")
        case "arrival":
            card = names.ships[event["ship"]]
            now = heading(
                card, event.get("course", card["course"]), event.get("velocity", card["velocity"])
            )
            x, y = event["x"], event["y"]
            if event["scatter"]:
                course, distance = (throw([die]) for die in event["scatter"])
                off = (" jumps in ", distance, " mu off its mark, on bearing ", course)
                yield about(event["ship"], "shift", *off, f"{names.place(', at', x, y)}: {now}")
            else:
                comes = "jumps in on its mark" if rule == "CON-FTL-1" else "arrives"
                yield about(event["ship"], "shift", f" {comes}{names.place(' at', x, y)}: {now}")
        case "drift":
            for body, (x, y) in zip(names.terrain.values(), event["places"], strict=True):
                if body["velocity"]:
                    yield line(2, "quiet", None, rule, f"{body['name']} drifts to {point(x, y)}")
        case "collision":
            style: Style = "plain" if event["dodged"] else "hit"
            yield about(event["ship"], style, *_collision(names, event), depth=3)
            if event["damage_die"]:
                blow = impact(event["damage_die"], event["damage"])
                yield about(event["ship"], "hit", *blow, depth=3)
        case "hazard":
            crossing = f" flies through {names.terrain[event['terrain']]['name']}"
            crossing += screened(event.get("screen", 0))
            hurt = (*waves(event["dice"]), f": {damage_text(event)}")
            yield about(
                event["ship"], "hit" if event["damage"] else "quiet", crossing, *hurt, depth=3
            )
        case "dust":
            aim = f"Dust hides {names.title(event['target'])}, needs {at_least(SEES_THROUGH_DUST)} "
            die = throw([event["die"]], SEES_THROUGH_DUST)
            result = ": locks on" if event["locked"] else ": no lock, and no shot"
            yield line(2, "quiet", names.side(event["ship"]), rule, aim, die, result)
        case "goal":
            yield goal_line(names, event["goal"], event["progress"], event["met"], rule, over=False)
        case _:
            assert_never(event)


def paragraphs(text: str) -> list[str]:
    """A blank line divides them."""
    return [" ".join(words) for part in text.split("\n\n") if (words := part.split())]


def _collision(names: Names, event: ev.Collided) -> list[Part]:
    body = names.terrain[event["terrain"]]
    name = body["name"] if body["ship"] is None else names.title(body["ship"])
    if event["needs"] >= NEVER_DODGES:
        why = "which cannot be dodged" if body["kind"] == "planet" else "too fast to dodge"
        return [f" hits {name}, {why}"]
    if not event["die"]:
        return [f" is slow enough to dodge {name}"]
    attempt = f" tries to dodge {name}, needs {at_least(event['needs'])} "
    die = throw([event["die"]], event["needs"])
    return [attempt, die, ": dodges" if event["dodged"] else ": hits it"]
