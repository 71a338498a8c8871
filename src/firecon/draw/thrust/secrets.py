"""The log and the scenes for cloaks and bogeys."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any, assert_never

from firecon.draw.story import Line, Part, Why, line
from firecon.draw.thrust.movement import heading
from firecon.draw.thrust.names import Names, point
from firecon.draw.thrust.tracks import spot, track_of
from firecon.draw.words import at_least, listed, number, throw
from firecon.thrust.secrets import bogeys
from firecon.thrust.secrets import events as ev

SIGHTINGS = "Sightings"

_UNCLOAKS = {
    "lost": "loses its cloak, and appears",
    "speed": "is too fast for its cloak, and appears",
    "core": "is given away by its damage",
    "end": "is found, as the battle ends,",
    "forfeit": "is still cloaked as the battle ends, and counts as destroyed",
}
_FATES = {"hulk": "a hulk", "fled": "gone from the table", "safe": "safe", "destroyed": "a wreck"}
_IDENTIFIED = {"order": "reveals itself as", "scan": "is scanned. It is"}


def _appearance(names: Names, event: ev.Appeared) -> Iterator[Line]:
    ship, cause = event["ship"], event["cause"]
    card, title = names.ships[ship], names.title(ship)
    where = names.place("at", event["x"], event["y"]) or "from its marker"
    if event["dummy"]:
        text = f"Bogey {event['bogey']} is a dummy, {card['tag']}, and is removed"
    elif cause == "forfeit":
        text = f"{title} {_UNCLOAKS[cause]}"
    else:
        identified = f"Bogey {event['bogey']} {_IDENTIFIED.get(cause, 'is')} {title},"
        text = identified if event["bogey"] else f"{title} {_UNCLOAKS.get(cause, 'uncloaks')}"
        state = _FATES.get(event["fate"]) or heading(card, event["course"], event["velocity"])
        text += f" {where}: {state}"
        if event["hull_lost"] and event["fate"] == "fighting":
            hull = sum(card["rows"])
            text += f", {hull - event['hull_lost']} of {hull} hull"
    yield line(2, "shift", card["side"], event["rule"], text)


def tell_secret(names: Names, event: ev.SecretEvent) -> Iterator[Line]:
    rule = event["rule"]
    about = partial(names.about, rule)

    match event["kind"]:
        case "cloak_time":
            yield about(event["ship"], "quiet", f" sets its cloak to end on turn {event['until']}")
        case "cloak" if event["vanishes"]:
            marker = names.place(" at", event["x"], event["y"])
            yield about(event["ship"], "shift", f" cloaks, and leaves a marker{marker}")
        case "cloak":
            yield about(event["ship"], "shift", " cloaks, and stays in view")
        case "deploy_cloaked":
            yield about(event["ship"], "plain", " is deployed in secret")
        case "enter_cloaked":
            until = event["until"]
            text = (
                f" starts cloaked in its side's zone, and will appear after moving on turn {until}"
            )
            yield about(event["ship"], "shift", text)
        case "disguise":
            yield about(event["ship"], "quiet", f" appears to the enemy as bogey {event['bogey']}")
        case "bogeys":
            for card in event["bogeys"]:
                if card["number"] not in names.own_bogeys:
                    who = f"Bogey {card['number']} ({names.sides[card['side']]} {card['size']})"
                    now = f"course {card['course']}, velocity {card['velocity']}"
                    where = f"{'at' if event['ships'] else 'to'} {point(*card['track'][-1])}"
                    yield line(2, "plain", card["side"], rule, f"{who}: {now}, {where}")
        case "scan":
            found = listed([f"bogey {each}" for each in event["found"]] or ["nothing"])
            reach = number(event["reach"])
            yield about(event["ship"], "plain", f" scans to {reach} mu, and identifies {found}")
        case "sensors":
            aim = f", sensors on bogey {event['bogey']}, needs {at_least(event['needs'])} "
            parts: list[Part] = [aim, throw([event["die"]])]
            parts += [f" + {event['bonus']}"] * (event["bonus"] > 0)
            parts += [" less ECM ", throw(event["jamming"])] * bool(event["jamming"])
            score = event["die"] + event["bonus"] - sum(event["jamming"])
            yield about(event["ship"], "quiet", *parts, f": total {score}")
        case "appear":
            yield from _appearance(names, event)
        case _:
            assert_never(event)


def why_secret(event: ev.SecretEvent) -> Why | None:
    if event["kind"] == "appear" and event["cause"] == "near":
        ships, fighters = number(bogeys.SIGHT), number(bogeys.FIGHTER_SIGHT)
        return Why(
            [
                f"A bogey is identified within {ships} mu of an enemy ship or {fighters} mu of "
                "enemy fighters, in a goal's area, or when enemy ordnance can home on it."
            ]
        )
    if event["kind"] == "scan":
        return Why(["Each fire control identifies one bogey in range, nearest first."])
    return None


def secret_step(event: ev.SecretEvent, movement: str) -> str | None:
    """The part of the turn that it belongs to."""
    match event["kind"]:
        case "disguise" | "deploy_cloaked" | "enter_cloaked":
            return None
        case "bogeys" | "cloak_time":
            return movement
        case "cloak" if event["vanishes"]:
            return movement
    return SIGHTINGS


class SecretScenes:
    """A viewer who is told a ship's secret goes on seeing it. Others see its marker or bogey."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._followed: set[int] = set()

    def deployed(self, index: int) -> None:
        """The viewer has been told where a ship is deployed."""
        if "cloaked_until" in self._names.ships[index]:
            self._followed.add(index)

    def show(self, scene: dict[str, Any], event: ev.SecretEvent) -> None:
        def ship(index: int) -> dict[str, Any]:
            self._names.side(index)
            changes: dict[str, Any] = scene["ships"].setdefault(index, {})
            return changes

        match event["kind"]:
            case "cloak_time":
                self._followed.add(event["ship"])
                ship(event["ship"])["uncloaksOn"] = event["until"]
            case "cloak" if event["vanishes"] and event["ship"] not in self._followed:
                ship(event["ship"])["fate"] = "cloaked"
            case "cloak":
                marker = spot(event["x"], event["y"]) if event["vanishes"] else None
                ship(event["ship"]).update(cloaked=True, marker=marker)
            case "deploy_cloaked" | "enter_cloaked":
                ship(event["ship"]).update(self._starting_cloaked(event))
            case "disguise":
                self._followed.add(event["ship"])
                self._names.own_bogeys.add(event["bogey"])
                ship(event["ship"])["bogey"] = event["bogey"]
            case "bogeys":
                for index in set(event["ships"]) - self._followed:
                    ship(index).update(fate="bogey", deploying=False)
                for card in event["bogeys"]:
                    if card["number"] not in self._names.own_bogeys:
                        track = track_of(card["track"], 3)
                        scene.setdefault("bogeys", {})[card["number"]] = {**card, "track": track}
            case "scan":
                scene["spotlight"].append(event["ship"])
                ship(event["ship"])
            case "appear":
                ship(event["ship"]).update(self._as_it_is(event))
                scene["spotlight"].append(event["ship"])
                self._followed.discard(event["ship"])
                if event["bogey"]:
                    scene.setdefault("bogeys", {})[event["bogey"]] = None

    def _starting_cloaked(self, event: ev.StartsCloaked) -> dict[str, Any]:
        card = self._names.ships[event["ship"]]
        due = card.get("arrives") if event["kind"] == "deploy_cloaked" else None
        if event["ship"] not in self._followed:
            return {"fate": "unseen", "deploying": False, "returnsOn": due}
        cloak = {"cloaked": not due, "uncloaksOn": event["until"]}
        return cloak | {"fate": "due" if due else "", "returnsOn": due}

    def _as_it_is(self, event: ev.Appeared) -> dict[str, Any]:
        fate = "" if event["fate"] == "fighting" else event["fate"]
        changes = {
            "fate": "dummy" if event["dummy"] else fate,
            "returnsOn": event["returns_on"] or None,
            "at": spot(event["x"], event["y"]),
            "course": event["course"],
            "drift": round(math.degrees(math.atan2(*spot(*event["drift"]))), 1),
            "velocity": event["velocity"],
            "rolled": event["rolled"],
            "outOfControl": not event["in_control"],
            "hullLost": event["hull_lost"],
            "armour": event["armour_left"],
            "status": dict(enumerate(event["status"])),
            "thrust": event["thrust"],
            "salvoes": event["salvoes"],
        }
        shown = changes | {"cloaked": False, "marker": None, "uncloaksOn": 0, "bogey": 0}
        return shown if event["ship"] in self._followed else shown | {"track": []}
