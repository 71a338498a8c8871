"""Dividing a Full Thrust battle into steps, each with its lines and its scene."""

from firecon.draw.story import Step, line
from firecon.draw.thrust.fleets import Fleets
from firecon.draw.thrust.scenes import Stage
from firecon.draw.thrust.telling import tell
from firecon.thrust.events import ThrustEvent

_ORDERS = "Orders"
_LAUNCH = "Launch"
_HOMING = "Homing and point defence"
_REPAIRS = "Damage control"

# By an event's cause if it has one, or else its kind. Any other event stays in the current step.
_PHASES = {
    "launch": _LAUNCH,
    "move": "Movement",
    "home": _HOMING,
    "burst": "Ordnance bursts",
    "repair": _REPAIRS,
    "recovered": _REPAIRS,
    "power_core": _REPAIRS,
    "dumped": _REPAIRS,
    "abandoned": _REPAIRS,
}


class ThrustNarrator:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._fleets = Fleets()
        self._stage = Stage(self._fleets)

    def hear(self, event: ThrustEvent) -> None:
        self._find_step(event)
        step = self.steps[-1]
        lines = list(tell(self._fleets, event))
        # The line for a launch or a defensive shot has just named what it used up.
        if not (event["kind"] == "systems" and step.title in (_LAUNCH, _HOMING)):
            step.lines += lines
        self._stage.show(event)

    def _find_step(self, event: ThrustEvent) -> None:
        if event["kind"] == "start":
            self._fleets.muster(event)
            self._begin(None, "Set-up")
        elif not self.steps:
            raise LookupError("the battle has not started")
        elif event["kind"] == "turn":
            self._begin(event["turn"], _ORDERS)
        elif event["kind"] == "end":
            self._begin(None, "Result")
        elif event["kind"] == "attack":
            self._enter(f"{self._fleets.title(event['ship'])} fires")
        elif (phase := _phase(event)) and self._enter(phase):
            self.steps[-1].lines.append(line(1, "quiet", None, "", phase))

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


def _phase(event: ThrustEvent) -> str | None:
    if event["kind"] == "fate" and event["cause"] == "life_support":
        return _REPAIRS  # unlike the event of that kind, which follows a threshold
    return _PHASES.get(str(event.get("cause", event["kind"])))
