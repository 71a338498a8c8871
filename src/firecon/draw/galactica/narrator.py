"""Dividing a battle of the main game or the duel into steps: one for each eventful impulse."""

from firecon.draw.galactica.event_lines import move_entry, speed_entry, tell
from firecon.draw.galactica.forces import Forces
from firecon.draw.galactica.scenes import SceneBuilder
from firecon.draw.story import Step, line
from firecon.galactica.events import GalacticaEvent, Moved, SpeedSet
from firecon.galactica.scenario import GalacticaScenario

_ENERGY = "Energy and speeds"
_RECORDS = "Record keeping"


class GalacticaNarrator:
    def __init__(self, audience: int, scenario: GalacticaScenario | None = None) -> None:
        self._steps: list[Step] = []
        self._forces = Forces(scenario)
        self._scenes = SceneBuilder(self._forces, audience)
        self._impulse: int | None = None  # begun, though nothing has happened in it yet
        # Tags: by the line's lead and rule, then by what the units did.
        self._gathered: dict[tuple[str, str], dict[str, list[str]]] = {}

    @property
    def steps(self) -> list[Step]:
        self._flush()
        return self._steps

    def hear(self, event: GalacticaEvent) -> None:
        if event["kind"] not in ("move", "speed", "energy"):
            self._flush()
        self._find_step(event)
        if event["kind"] == "move":
            self._gather(event, "Moves", "Plotted", move_entry(event))
        elif event["kind"] == "speed":
            self._gather(event, "Speeds", "Secret speeds", speed_entry(event))
        elif event["kind"] != "impulse":
            self._steps[-1].lines += tell(self._forces, event)
            if event["kind"] == "turn":
                self._steps[-1].lines.append(line(1, "quiet", None, "", _ENERGY))
        self._scenes.show(event)

    def _gather(self, event: Moved | SpeedSet, lead: str, if_hidden: str, entry: str) -> None:
        forces, unit = self._forces, event["unit"]
        key = if_hidden if forces.states[unit].get("hidden") else lead, event["rule"]
        self._gathered.setdefault(key, {}).setdefault(entry, []).append(forces.tag(unit))

    def _flush(self) -> None:
        """Units that did the same go together, and moves that open an impulse share its line."""
        if not self._gathered:
            return
        for lead, rule in sorted(self._gathered, key=lambda key: key[0] not in ("Moves", "Speeds")):
            step = self._steps[-1]
            entries = self._gathered[lead, rule].items()
            told = ", ".join(f"{'/'.join(tags)} {entry}" for entry, tags in entries)
            if lead == "Moves" and step.lines[-1].text == step.title:
                step.lines[-1] = line(1, "quiet", None, rule, f"{step.title}: {told}")
            else:
                step.lines.append(line(2, "quiet", None, rule, f"{lead}: {told}"))
        self._gathered = {}

    def _find_step(self, event: GalacticaEvent) -> None:
        if event["kind"] == "start":
            self._begin(None, "Set-up")
            self._scenes.start_with(event)
            return
        last = self._steps[-1]
        if event["kind"] == "turn":
            self._begin(event["turn"], _ENERGY)
            self._forces.scene["turn"] = event["turn"]
        elif event["kind"] == "end":
            self._begin(None, "Result")
        elif event["kind"] == "impulse":
            self._impulse = event["impulse"]
        elif event["kind"] == "shield_repair":
            if last.title != _RECORDS:
                self._begin_part(_RECORDS)
        elif (impulse := self._impulse) is not None:
            self._begin_part(f"Impulse {impulse}")
            self._forces.scene["impulse"] = impulse
            self._scenes.clock = f"turn {last.turn}, impulse {impulse}"

    def _begin_part(self, title: str) -> None:
        self._begin(self._steps[-1].turn, title)
        self._steps[-1].lines.append(line(1, "quiet", None, "", title))

    def _begin(self, turn: int | None, title: str) -> None:
        self._impulse = None
        self._steps.append(Step(turn, title))
        self._forces.scene = self._steps[-1].scene
        self._scenes.end_sightings()
