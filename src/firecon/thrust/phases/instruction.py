"""What a ship may plot for one of its systems, such as `turret 4 fs` or `cloak 3`."""

from firecon.thrust.choices import Slot
from firecon.thrust.design.rules import Role
from firecon.thrust.model.ship import Ship, built_with
from firecon.thrust.model.state import State
from firecon.thrust.orders import PLOT, Plot
from firecon.thrust.view import ThrustView


class Instruction:
    """A plot holds each as text, in lower case and without the ship's tag."""

    word: str  # that the text starts with
    rule: str
    role: Role  # of the system that it needs, unless it overrides `suits`
    early = False  # in Continuum it takes effect before launches, and not as ships move
    per_system = False  # its second word is a system's number, and each system may have one

    def suits(self, ship: Ship) -> bool:
        """Whether the ship was built with what it takes."""
        return len(built_with(ship, self.role)) > 0

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        """What a ship that it `suits` may plot now. A slot's key is the tag and then `key`."""
        raise NotImplementedError

    def key(self, text: str) -> str:
        return " ".join(text.split()[:2]) if self.per_system else self.word

    def check(self, state: State, ship: Ship, text: str, plot: Plot) -> None:
        """It must be one of the listed options, and go with the rest of the ship's orders."""
        slots = self.slots(ThrustView(state, ship.side, PLOT), ship) if self.suits(ship) else []
        listed = [option.text.partition(" ")[2] for slot in slots for option in slot.options]
        if text not in listed:
            hint = f"; it may plot {listed[0]!r}" if listed else ""
            raise ship.refusal(f"it cannot {text[:40]!r} now{hint}", self.rule)

    def obey(self, state: State, index: int, text: str) -> None:
        """Carry it out just before ships move unless it is `early`, if the ship is on the table."""

    def label(self, ship: Ship, text: str) -> str:
        """The text of its button."""
        return text.capitalize()

    def title(self, ship: Ship, key: str) -> str:
        """The heading of a slot with several options."""
        return key.capitalize()

    def standing(self, ship: Ship, key: str) -> str:
        """The instruction that holds if the slot is left empty, such as `turret 4 f`, if any."""
        return ""

    def in_words(self, ship: Ship, text: str) -> str:
        """As it follows the ship's name: "cloaks for 3 turns"."""
        raise NotImplementedError
