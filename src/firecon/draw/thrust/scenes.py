"""What each step changes on the table, for the script to draw. assets/scenes.js reads it."""

import math
from typing import Any

from firecon.draw.thrust.fleets import Fleets
from firecon.thrust import events as ev

Scene = dict[str, Any]


def _point(x: float, y: float) -> list[float]:
    if not (math.isfinite(x) and math.isfinite(y)):
        raise ValueError("no such place")
    return [round(x, 3), round(y, 3)]


class Stage:
    """Gathers the current step's scene. Ships are given as changes, and markers whole."""

    def __init__(self, fleets: Fleets) -> None:
        self._fleets = fleets
        self._markers: dict[int, dict[str, Any]] = {}
        self._scene: Scene = {}

    def next_scene(self) -> Scene:
        self._markers = {
            number: {**marker, "from": marker["at"], "sought": None}
            for number, marker in self._markers.items()
            if marker["burst"] is None
        }
        markers = list(self._markers.values())
        self._scene = {"ships": {}, "markers": markers, "attacks": [], "defences": []}
        return self._scene

    def show(self, event: ev.ThrustEvent) -> None:
        match event["kind"]:
            case "start":
                self._start(event)
            case "move":
                track = [_point(x, y) for x, y in event["track"]]
                _, _, end = track
                self._ship(event["ship"]).update(
                    at=end, track=track, course=event["course"], velocity=event["velocity"]
                )
            case "launch":
                self._launch(event)
            case "home":
                at = _point(event["x"], event["y"])
                self._markers[event["marker"]].update(at=at, sought=round(event["distance"], 3))
            case "defence" if event["marker"] is not None:
                hit = event["levels"] > 0
                at = self._markers[event["marker"]]["at"]
                self._scene["defences"].append({"ship": event["ship"], "at": at, "hit": hit})
            case "burst":
                self._markers[event["marker"]]["burst"] = event["strength"]
            case "attack":
                attack = {"ship": event["ship"], "target": event["target"], "shots": []}
                self._scene["attacks"].append(attack)
            case "shot":
                self._scene["attacks"][-1]["shots"].append(event["damage"] > 0)
            case "damage":
                self._ship(event["ship"]).update(
                    armour=event["armour_left"], hullLost=event["hull_lost"]
                )
            case "systems":
                self._systems(event)
            case "bridge":
                self._ship(event["ship"])["outOfControl"] = True
            case "repair" | "power_core":
                self._ship(event["ship"])
            case "fate":
                self._ship(event["ship"])["fate"] = event["fate"]
            case "end":
                self._scene["markers"].clear()

    def _ship(self, index: int) -> dict[str, Any]:
        """The changes to a ship. One that has any, even none, is in the spotlight."""
        changes: dict[str, Any] = self._scene["ships"].setdefault(index, {})
        return changes

    def _start(self, event: ev.Started) -> None:
        for card in event["ships"]:
            _point(card["x"], card["y"])
            if not math.isfinite(card["points"]):
                raise ValueError("no such price")
        size = _point(event["width"], event["height"])
        self._scene["setup"] = {"size": size, "sides": event["sides"], "ships": event["ships"]}

    def _launch(self, event: ev.Launched) -> None:
        marker = {
            "number": event["marker"],
            "ship": event["ship"],
            "from": None,  # the ship
            "at": _point(event["x"], event["y"]),
            "sought": None,
            "burst": None,
        }
        self._markers[event["marker"]] = marker
        self._scene["markers"].append(marker)

    def _systems(self, event: ev.SystemsChanged) -> None:
        changes = self._ship(event["ship"])
        changes["thrust"] = event["thrust"]
        for system, status in zip(event["systems"], event["status"], strict=True):
            changes.setdefault("status", {})[system] = status
            role = self._fleets.system(event["ship"], system)["role"]
            if role == "bridge" and status == "working":
                changes["outOfControl"] = False
