"""What each step changes on the table, for the script to draw. assets/model.js has the shapes."""

import json
import math
from typing import Any

from firecon.draw.thrust.blasts import BlastScenes
from firecon.draw.thrust.boarding import marks_of
from firecon.draw.thrust.gunfire import mark_of
from firecon.draw.thrust.mission import paragraphs
from firecon.draw.thrust.names import Names
from firecon.draw.thrust.power import ship_changes
from firecon.draw.thrust.secrets import SecretScenes
from firecon.draw.thrust.tracks import cut_short, spot, track_of
from firecon.thrust.model import events as ev
from firecon.thrust.model.ship import FOR_GOOD

Scene = dict[str, Any]

_OPEN_TABLE: ev.MissionCard = {
    "terrain": [],
    "zones": [],
    "safe_edges": ["", ""],
    "goals": [],
    "defender": None,
    "terms": [],
}


class SceneBuilder:
    """Gathers the current step's scene. It names only the ships, groups and markers that change."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._markers: dict[int, dict[str, Any]] = {}
        self._stirred: set[int] = set()  # the markers that the scene holds
        self._blasts = BlastScenes(names)
        self._shrouded: list[int] = []
        self._settings: dict[int, dict[str, tuple[str, int]]] = {}  # words, and their last turn
        self._facings: dict[int, dict[str, str]] = {}  # by ship, then turret
        self._turn = 0
        self._secrets = SecretScenes(names)
        self._terrain: list[list[float]] = []  # where each piece is now
        self._briefings: list[list[str]] = [[], []]  # the first scene holds them
        self._scene: Scene = {}

    def next_scene(self) -> Scene:
        self._stirred = set()
        self._scene = {
            "ships": {},
            "groups": {},
            "markers": [],
            "attacks": [],
            "clashes": [],
            "spotlight": [],
        }
        return self._scene

    def show(self, event: ev.ThrustEvent) -> None:
        self._blasts.show(event, self._scene)
        match event["kind"]:
            case "start":
                self._start(event)
            case "turn":
                self._turn = event["turn"]
                for ship, settings in self._settings.items():
                    if any(last < self._turn for _, last in settings.values()):
                        self._set(ship, "", "", 0)
                while self._shrouded:
                    self._ship(self._shrouded.pop(), spotlight=False)["shrouded"] = False
            case "briefing":
                self._briefings[event["side"]] = paragraphs(event["text"])
            case "deploy":
                self._set_down(event, event["course"], event["velocity"], spotlight=False)
                self._secrets.deployed(event["ship"])
            case "arrival":
                card = self._names.ships[event["ship"]]
                self._set_down(
                    event,
                    event.get("course", card["course"]),
                    event.get("velocity", card["velocity"]),
                )
            case "drift":
                self._terrain = self._scene["terrain"] = [spot(x, y) for x, y in event["places"]]
            case "collision":
                self._collision(event)
            case "goal":
                self._goal(event["goal"], event["progress"], event["met"])
            case "move":
                self._move(event)
            case "shroud":
                self._ship(event["ship"], spotlight=False)["shrouded"] = True
                self._shrouded.append(event["ship"])
            case (
                "cloak_time"
                | "cloak"
                | "deploy_cloaked"
                | "enter_cloaked"
                | "disguise"
                | "bogeys"
                | "scan"
                | "sensors"
                | "appear"
            ):
                self._secrets.show(self._scene, event)
            case "reflex_on" | "reflex_shown":
                secret = "secret " * (event["kind"] == "reflex_on")
                self._set(event["ship"], "reflex", f"{secret}reflex field", self._turn)
            case "reflex" if event["back"] and event["firer"] is not None:
                back = {"ship": event["ship"], "target": event["firer"], "shots": [True]}
                self._scene["attacks"].append(back)
            case "warm_up":
                self._ship(event["ship"])["jumping"] = True
            case "jump":
                self._ship(event["ship"]).update(at=spot(event["x"], event["y"]), jumping=False)
            case "away":
                self._ship(event["ship"])["returnsOn"] = event["turn"]
            case "return":
                self._set_down(event, event["course"], event["velocity"])
            case "ram":
                rammed = bool(event["damage"])
                self._clash("ram", ("ship", event["ship"]), ("ship", event["target"]), rammed)
            case "attack":
                attack = {"ship": event["ship"], "target": event["target"], "shots": []}
                self._scene["attacks"].append(attack)
            case "shot":
                effect = (
                    "detail" in event and event["hits"] > 0 and event["detail"]["damage"] == [0]
                )
                self._scene["attacks"][-1]["shots"].append(event["damage"] > 0 or effect)
            case "setting":
                key, words = mark_of(self._names, event)
                self._set(event["ship"], key, words, FOR_GOOD if event["lasts"] else self._turn)
                if event["what"] == "turret":
                    facings = self._facings.get(event["ship"], {}) | {key: event["value"]}
                    self._ship(event["ship"], False)["facings"] = facings
                    self._facings[event["ship"]] = facings
            case "strip":
                strip: dict[str, Any] = {"ship": event["ship"], "width": spot(event["width"], 0)[0]}
                strip |= {"track": track_of(event["track"], 2)}
                self._scene.setdefault("strips", []).append(strip)
                self._set(event["ship"], "spinal", "no thrust", self._turn + 1)
            case "strip_hit" if event["marker"] is not None:
                self._marker(event["marker"])["strength"] = event["left"]
            case "emp" | "flaw":
                self._ship(event["ship"])
            case "defence":
                self._defence(event)
            case "damage":
                self._ship(event["ship"]).update(
                    armour=event["armour_left"], hullLost=event["hull_lost"]
                )
            case "systems":
                self._systems(event)
            case "salvoes_lost":
                self._ship(event["ship"])["salvoes"] = event["salvoes"]
            case "bridge":
                self._ship(event["ship"])["outOfControl"] = True
            case "repair" | "power_core":
                self._ship(event["ship"])
            case "regeneration":
                self._ship(event["ship"]).update(
                    armour=event["armour_left"],
                    ordinaryLost=event["ordinary_lost"],
                    deadBoxes=event["dead_boxes"],
                )
            case "blast":
                self._ship(event["target"])
            case "fate":
                self._ship(event["ship"])["fate"] = (
                    "captured" if event["cause"] == "captured" else event["fate"]
                )
            # Boarding
            case "aboard":
                self._ship(event["ship"])["boarders"] = event["boarders"]
                for key, words in marks_of(event).items():
                    self._set(event["ship"], key, words, FOR_GOOD)
            case "parties_sent" if event["by"] == "alongside":
                self._clash("ram", ("ship", event["ship"]), ("ship", event["target"]), True)
            case "boarding_action":
                for ship in event["ships"]:
                    self._clash("ram", ("ship", ship), ("ship", event["target"]), event["taken"])
            case "assault":
                self._group(event["group"])["target"] = None
                self._clash("ram", ("group", event["group"]), ("ship", event["target"]), True)
            case "power" | "power_spent" | "leech" | "leeches_feed" | "leech_fought" | "regrowth":
                self._ship(event["ship"], event["kind"] != "power").update(ship_changes(event))
            # Fighter groups
            case "grown" | "absorbed":
                self._ship(event["ship"]).update(ship_changes(event))
                grown = event["kind"] == "grown"
                self._group(event["group"]).update(
                    place="aboard" if grown else "merged",
                    fighters=event["drones"] * grown,
                    endurance=event["endurance"],
                    readyOn=event["ready_on"],
                    wardShip=None,
                    wardGroup=None,
                )
            case "take_off":
                self._group(event["group"]).update(place="flying", at=spot(event["x"], event["y"]))
                if "armed" in event:
                    self._group(event["group"]).update(
                        endurance=event["endurance"], armed=event["armed"]
                    )
            case "craft":
                changes = self._group(event["group"])
                changes.update(endurance=event["endurance"], role=event["role"], target=None)
                if event["does"] == "grounded":
                    changes.update(place="aboard", ship=event["ship"], readyOn=None)
            case "fly":
                start, end = track_of(event["track"], 2)
                changes = self._group(event["group"])
                changes.setdefault("from", start)
                changes.update(
                    at=end,
                    wardShip=event["ward_ship"],
                    wardGroup=event["ward_group"],
                    endurance=event["endurance"],
                )
            case "recovery":
                self._recovery(event)
            case "fighters_lost":
                changes = self._group(event["group"])
                changes["fighters"] = event["fighters"]
                if not event["fighters"]:
                    changes.update(place="lost", target=None)
            case "run_in":
                self._group(event["group"])["target"] = event["target"]
            case "morale":
                self._group(event["group"]).update(endurance=event["endurance"], target=None)
            case "dogfight":
                self._group(event["group"])["endurance"] = event["endurance"]
                firer = ("group", event["group"])
                for target in event["targets"]:
                    self._clash("dogfight", firer, ("group", target), event["kills"] > 0)
            case "interception":
                self._group(event["group"])["endurance"] = event["endurance"]
                self._marker(event["marker"])["strength"] = event["strength"]
                firer = ("group", event["group"])
                self._clash("fire", firer, ("marker", event["marker"]), event["levels"] > 0)
            case "strafe":
                self._group(event["group"]).update(
                    endurance=event["endurance"], armed=event["armed"], target=None
                )
                firer = ("group", event["group"])
                self._clash("fire", firer, ("ship", event["target"]), event["damage"] > 0)
            # Markers
            case "launch":
                self._launch(event)
            case "home":
                marker = self._marker(event["marker"])
                at = spot(event["x"], event["y"])
                if at == marker["at"]:
                    marker.update(homing=0, target=event["target"])
                elif marker["kind"] == "rockets":
                    marker.update(at=at, track=[marker["at"], at])
                else:
                    sought = round(event["distance"], 3)
                    marker.update(homing=0, at=at, track=[marker["at"], at], sought=sought)
            case "coast":
                self._marker(event["marker"])
            case "caught" if event["marker"] is not None:
                self._marker(event["marker"])["strength"] = event["strength"]
            case "rack_explodes" | "grazed":
                self._ship(event["ship"])
            case "missile_move":
                track = track_of(event["track"], 3)
                self._marker(event["marker"]).update(
                    at=track[-1], track=track, course=event["course"]
                )
            case "lock_on":
                self._marker(event["marker"]).update(homing=0, target=event["target"])
            case "burst":
                spot(event["radius"], 0)
                self._marker(event["marker"]).update(
                    strength=event["strength"],
                    radius=event["radius"],
                    end="burst" if event["strength"] else "shot_down",
                )
            case "impact":
                self._marker(event["marker"]).update(end="impact", target=event["target"])
                self._ship(event["target"])
            case "marker_gone":
                self._marker(event["marker"]).update(end=event["cause"], target=None)
            case "end":
                self._scene["over"] = True
                ends = zip(event.get("progress", []), event.get("met", []), strict=True)
                for goal, (progress, met) in enumerate(ends):
                    self._goal(goal, progress, met)

    def _set_down(
        self,
        event: ev.Deployed | ev.Arrived | ev.Returned,
        course: int,
        velocity: int,
        spotlight: bool = True,
    ) -> None:
        self._ship(event["ship"], spotlight).update(
            at=spot(event["x"], event["y"]),
            track=[],
            course=course,
            drift=course * 30,
            velocity=velocity,
            fate="",
            deploying=False,
            returnsOn=None,
        )

    def _set(self, ship: int, key: str, words: str, last_turn: int) -> None:
        """Change one of the settings that a ship's card shows, and drop any that are over."""
        settings = self._settings.get(ship, {}) | {key: (words, last_turn)}
        kept = {k: mark for k, mark in settings.items() if mark[0] and mark[1] >= self._turn}
        self._settings[ship] = kept
        self._ship(ship, spotlight=False)["settings"] = [words for words, _ in kept.values()]

    def _goal(self, goal: int, progress: int, met: bool) -> None:
        self._scene.setdefault("goals", {})[goal] = {"progress": progress, "met": met}

    def _ship(self, index: int, spotlight: bool = True) -> dict[str, Any]:
        """The changes to a ship."""
        changes: dict[str, Any] = self._scene["ships"].setdefault(index, {})
        if spotlight and index not in self._scene["spotlight"]:
            self._scene["spotlight"].append(index)
        return changes

    def _group(self, index: int) -> dict[str, Any]:
        changes: dict[str, Any] = self._scene["groups"].setdefault(index, {})
        return changes

    def _marker(self, number: int) -> dict[str, Any]:
        """The whole of a marker, in a copy that is this scene's own."""
        if number not in self._stirred:
            self._stirred.add(number)
            still = {**self._markers[number], "track": [], "fresh": False, "sought": None}
            self._markers[number] = still
            self._scene["markers"].append(still)
        return self._markers[number]

    def _clash(self, kind: str, by: tuple[str, int], on: tuple[str, int], hit: bool) -> None:
        self._scene["clashes"].append({"kind": kind, "by": by, "on": on, "hit": hit})

    def _start(self, event: ev.Started) -> None:
        for card in event["ships"]:
            spot(card["x"], card["y"])
            if not math.isfinite(card["points"]):
                raise ValueError("no such price")
        size = spot(event["width"], event["height"])
        told = {key: event[key] for key in ("floating", "turns", "sides", "ships", "groups")}
        mission = event.get("mission", _OPEN_TABLE)
        json.dumps(mission, allow_nan=False)  # raises ValueError if the script could not read it
        self._terrain = [[piece["x"], piece["y"]] for piece in mission["terrain"]]
        self._scene["setup"] = {"size": size, **told, **mission, "briefings": self._briefings}

    def _move(self, event: ev.Moved) -> None:
        start, _, end = track = track_of(event["track"], 3)
        changes = self._ship(event["ship"], spotlight=False)
        changes.update(
            at=end,
            track=track,
            course=event["course"],
            velocity=event["velocity"],
            rolled=event["rolled"],
            jumping=False,
        )
        if start != end:
            bearing = math.atan2(end[0] - start[0], end[1] - start[1])
            changes["drift"] = round(math.degrees(bearing), 1)

    def _collision(self, event: ev.Collided) -> None:
        """A wreck is drawn where it struck, and not where its move would have ended."""
        changes = self._ship(event["ship"])
        end = spot(event["x"], event["y"])
        start, bend, _ = changes.get("track") or [end] * 3
        track = [start, bend, end]
        if not event["dodged"]:
            if self._names.ships[event["ship"]]["vector"]:  # it flies straight to the end
                track[1] = start
            piece = event["terrain"]
            track = cut_short(track, self._terrain[piece], self._names.terrain[piece]["radius"])
        changes.update(track=track, at=track[-1])

    def _defence(self, event: ev.Defended) -> None:
        if event["group"] is not None:
            threat = ("group", event["group"])
        elif event["marker"] is not None:
            threat = ("marker", event["marker"])
            self._marker(event["marker"])["strength"] = event["strength"]
        else:
            raise LookupError("nothing to fire at")
        self._clash("fire", ("ship", event["ship"]), threat, event["levels"] > 0)

    def _recovery(self, event: ev.Recovered) -> None:
        landed = self._group(event["group"])
        landed.update(place="merged", ship=event["ship"], wardShip=None, wardGroup=None)
        aboard = landed if event["joining"] is None else self._group(event["joining"])
        aboard.update(
            place="aboard",
            fighters=event["fighters"],
            endurance=event["endurance"],
            armed=True,
            readyOn=event["ready_on"],
        )
        self._ship(event["ship"])

    def _launch(self, event: ev.Launched) -> None:
        homing, radius = spot(event["homing"], event["radius"])
        side = self._names.side(event["ship"])
        # The event gives the reach against cinematic ships, and a wrong ring is worse than none.
        if event["flight"] != "guided" and any(
            card["vector"] for card in self._names.ships.values() if card["side"] != side
        ):
            homing = 0
        marker = {
            "number": event["marker"],
            "ship": event["ship"],
            "kind": "rockets" if "target" in event else event["threat"],
            "at": spot(event["x"], event["y"]),
            "track": [],
            "fresh": True,
            "course": event.get("course", 12),
            "strength": event["strength"],
            "homing": homing,
            "radius": radius,
            "target": event.get("target"),
            "sought": None,
            "end": "",
        }
        if "group" in event:
            marker["track"] = [spot(*event["origin"]), marker["at"]]
            self._group(event["group"]).update(endurance=event["endurance"], armed=event["armed"])
        self._markers[event["marker"]] = marker
        self._stirred.add(event["marker"])
        self._scene["markers"].append(marker)
        self._ship(event["ship"], spotlight=False)["salvoes"] = event["salvoes"]

    def _systems(self, event: ev.SystemsChanged) -> None:
        changes = self._ship(event["ship"])
        changes["thrust"] = event["thrust"]
        for system, status in zip(event["systems"], event["status"], strict=True):
            changes.setdefault("status", {})[system] = status
            role = self._names.system(event["ship"], system)["role"]
            if role == "bridge" and status == "working":
                changes["outOfControl"] = False
