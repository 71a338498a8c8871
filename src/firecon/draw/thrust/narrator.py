"""Dividing a Full Thrust battle into steps, each with its lines and its scene."""

from firecon.draw.story import Step, Why, line
from firecon.draw.thrust.blasts import is_blast, step_of
from firecon.draw.thrust.event_lines import tell
from firecon.draw.thrust.fighters import tell_take_off
from firecon.draw.thrust.names import Names
from firecon.draw.thrust.scenes import SceneBuilder
from firecon.draw.thrust.secrets import secret_step
from firecon.draw.thrust.why import Mechanics
from firecon.draw.thrust.why_checks import why_check
from firecon.thrust.model.events import ThrustEvent, TookOff
from firecon.thrust.scenario import ThrustScenario

_ORDERS = "Orders"
_FLIGHT = "Fighters move"
_LAUNCH = "Launch"
_MOVEMENT = "Movement"
_HOMING = "Homing and point defence"
_DASH = "Secondary moves"
_RUNS = "Attack runs"
_DEFENCE = "Point defence"
_STRIKES = "Missiles and fighters strike"
_AT_CRAFT = "Fire at small craft"
_REPAIRS = "Damage control"

# By an event's cause if it has one, or else its kind. Any other event stays in the current step.
_PHASES = {
    "arrival": "Reinforcements",
    "take_off": _FLIGHT,
    "recovery": _FLIGHT,
    "launch": _LAUNCH,
    "missile_move": _LAUNCH,
    "drift": _MOVEMENT,
    "move": _MOVEMENT,
    "power": _MOVEMENT,
    "leeches_feed": "Leeches feed",
    "absorbed": _FLIGHT,
    "regrowth": _REPAIRS,
    "leech_fought": _REPAIRS,
    "home": _HOMING,
    "wasted": _HOMING,
    "coast": _HOMING,
    "run_in": _RUNS,
    "scramble": _RUNS,
    "lock_on": _RUNS,
    "interception": "Dogfights and interception",
    "burst": "Ordnance bursts",
    "rack_explodes": "Antimatter explodes",
    "impact": _STRIKES,
    "morale": _STRIKES,
    "strafe": _STRIKES,
    "assault": _STRIKES,
    "repel": "Boarding",
    "boarding_action": "Boarding",
    "fire_over": "Threshold checks",
    "repair": _REPAIRS,
    "regeneration": _REPAIRS,
    "recovered": _REPAIRS,
    "power_core": _REPAIRS,
    "dumped": _REPAIRS,
    "abandoned": _REPAIRS,
    "goal": "Goals",
}


class ThrustNarrator:
    def __init__(self, scenario: ThrustScenario | None = None) -> None:
        """Without the scenario, the rolls of weapons and fighters go unexplained."""
        self.steps: list[Step] = []
        self._names = Names()
        self._stage = SceneBuilder(self._names)
        self._mechanics = scenario and Mechanics(self._names, scenario)
        self._launching: list[TookOff] = []
        self._ships_moved = False  # this turn

    def hear(self, event: ThrustEvent) -> None:
        self._find_step(event)
        step = self.steps[-1]
        if event["kind"] == "take_off":
            self._take_off(event)
        else:
            self._launching = []
            lines = list(tell(self._names, event))
            if not _already_told(event, step.title):
                step.lines += [told.because(self._why(event)) for told in lines[:1]] + lines[1:]
        self._names.note(event)
        self._stage.show(event)

    def _why(self, event: ThrustEvent) -> Why | None:
        rolled = self._mechanics.why(event) if self._mechanics else None
        return rolled or why_check(self._names, event)

    def _take_off(self, event: TookOff) -> None:
        """A ship's groups share a line."""
        lines = self.steps[-1].lines
        self._launching = [
            each
            for each in self._launching
            if (each["ship"], each["rule"]) == (event["ship"], event["rule"])
            and "scatter" not in event
        ]
        if self._launching:
            lines.pop()
        self._launching.append(event)
        lines.append(tell_take_off(self._names, self._launching))

    def _find_step(self, event: ThrustEvent) -> None:
        if event["kind"] == "start":
            self._names.start_with(event)
            self._begin(None, "Set-up")
        elif not self.steps:
            raise LookupError("the battle has not started")
        elif event["kind"] == "turn":
            self._begin(event["turn"], _ORDERS)
            self._ships_moved = False
        elif event["kind"] in ("deploy", "deploy_cloaked") or (
            event["kind"] == "bogeys" and event["ships"]
        ):
            if self._enter("Deployment"):
                self.steps[-1].lines.append(line(0, "heading", None, "", "Deployment"))
        elif event["kind"] == "end":
            self._begin(None, "Result")
        elif event["kind"] == "attack" or event["kind"] == "strip":
            self._enter(f"{self._names.title(event['ship'])} fires")
        elif (phase := self._phase(event)) and self._enter(phase):
            self._ships_moved |= phase == _MOVEMENT
            self.steps[-1].lines.append(line(1, "quiet", None, "", phase))

    def _phase(self, event: ThrustEvent) -> str | None:
        if is_blast(event):
            return step_of(event)
        title = self.steps[-1].title
        match event["kind"]:
            case "craft":
                return {"turns": _RUNS, "evades": _AT_CRAFT, "no_shot": _STRIKES}.get(
                    event["does"], _FLIGHT
                )
            case "defence" if event["rule"] == "CON-FTR-4" or "scoring" in event:
                return _AT_CRAFT
            case "take_off" if self._ships_moved:
                return None
            case "fly" if event["rule"] == "CON-FTR-5":  # in pursuit
                return None
            case "fly" if not self._ships_moved:
                return _FLIGHT
            case "fly":  # a screen moves in the same step as its ward
                return None if self._names.ward(event) else _DASH
            case "dogfight":
                return _FLIGHT if event["free_round"] else _PHASES["interception"]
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
                return secret_step(event, _MOVEMENT)
            case "parties_sent" if event["by"] == "alongside":
                return "Boarding"
            case "jump" | "reflex_on":
                return _MOVEMENT
            case "home" | "coast" | "marker_gone" if (
                self._names.groups and _usual_phase(event) == _HOMING
            ):
                return "Homing"  # fighters act between this and point defence
            case "burst" if self._names.markers[event["marker"]]["flight"] == "flak":
                return "Flak bursts"
            case "defence":
                return title if title == _HOMING else _DEFENCE
            case "fate" if event["cause"] == "life_support":
                return _REPAIRS  # unlike the event of that kind, which follows a threshold
        return _usual_phase(event)

    def _enter(self, title: str) -> bool:
        """Whether this begins a new part of the turn."""
        step = self.steps[-1]
        if step.title == title:
            return False
        if step.title == _ORDERS:  # nothing to see yet, so no stop of its own
            step.title = title
        else:
            self._begin(step.turn, title)
        return True

    def _begin(self, turn: int | None, title: str) -> None:
        self.steps.append(Step(turn, title, scene=self._stage.next_scene()))


def _usual_phase(event: ThrustEvent) -> str | None:
    return _PHASES.get(str(event.get("cause", event["kind"])))


def _already_told(event: ThrustEvent, title: str) -> bool:
    """The line for a launch or a defensive shot has just named what it used up, or killed."""
    if event["kind"] == "marker_gone":
        rolled = event["cause"] == "blast" and event["rule"] in ("CON-WPN-8", "CON-AMT-1")
        return rolled or event["cause"] == "missed"
    if "boats" in event:
        return False
    if event["kind"] == "fighters_lost" and event["cause"] == "blast":
        return event["fighters"] > 0  # only Continuum's blasts leave any, and they roll for it
    if event["kind"] == "fighters_lost":
        return title in (_HOMING, _DEFENCE, _AT_CRAFT) and event["fighters"] > 0
    return event["kind"] == "systems" and title in (_LAUNCH, _HOMING, _DEFENCE)
