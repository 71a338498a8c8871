"""Instructions that take a ship's whole turn, such as `sweep` or `nova`."""

from typing import Final

from firecon.thrust.choices import Option, Slot
from firecon.thrust.design.rules import MINELAYER
from firecon.thrust.design.sheet import System
from firecon.thrust.model.ship import Ship, built_with, working
from firecon.thrust.model.state import State
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.view import ThrustView

# The plots that take all of a ship's attention.
SOLE_TASKS: Final = ["nova", "wave", "sweep", "reflex", "cloak"]


class SoleTask(Instruction):
    """A word that makes the ship `busy` with one of its systems for the turn."""

    why_unable: str  # the refusal, if it has no `system`

    def system(self, ship: Ship) -> System | None:
        """The system that the ship would use, if it can."""
        systems = working(ship, self.role)
        return systems[0] if systems else None

    def bars(self, view: ThrustView, ship: Ship) -> list[str]:
        words = [word for word in SOLE_TASKS if word != self.word] + ["shroud", "jump"]
        words += [f"lay {layer.index + 1}" for layer in built_with(ship, MINELAYER)]
        return [f"{ship.tag} {word}" for word in words]

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        if ship.busy or self.system(ship) is None:
            return []
        text = f"{ship.tag} {self.word}"
        return [Slot(text, [Option(text)], bars=self.bars(view, ship))]

    def check(self, state: State, ship: Ship, text: str, plot: Plot) -> None:
        ship.require_idle(ship.busy)
        if self.system(ship) is None:
            raise ship.refusal(self.why_unable, self.rule)
        super().check(state, ship, text, plot)
        extras = plot.extras.get(ship.index, NO_EXTRAS)
        others = [word for word in SOLE_TASKS if word != self.word and extras.given(word)]
        others += ["shroud"] * extras.shroud + ["jump"] * extras.jump
        if others:
            raise ship.refusal(f"it cannot plot both {self.word} and {others[0]}", self.rule)

    def obey(self, state: State, index: int, text: str) -> None:
        system = self.system(state.ships[index])
        if state.logging and system is not None:
            state.log(
                {
                    "kind": "readied",
                    "rule": self.rule,
                    "ship": index,
                    "task": self.word,
                    "system": system.index,
                }
            )
