"""The interface of a captain, and the base class of the built-in ones."""

from typing import Final, Protocol

from firecon.core.dice import Dice, load_dice
from firecon.core.game import Order, View
from firecon.core.saved import SavedCaptain


class Captain(Protocol):
    """Anything that turns a view into an order. Interpreted code cannot subclass compiled code."""

    def decide(self, view: View) -> Order: ...


class BuiltInCaptain:
    """A built-in captain. All that it remembers is in its dice and notes, so it can be saved."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.notes: Final[dict[str, list[int]]] = {}
        self.effort = 1.0  # for one that searches: how many times its usual budget it may spend
        self.reason = ""  # why it gave its last order, in a line, if it can say

    def decide(self, view: View) -> Order:
        raise NotImplementedError

    def pick(self, count: int) -> int:
        """A random index."""
        return self.dice.roll(count) - 1

    def save(self) -> SavedCaptain:
        notes = {name: note.copy() for name, note in self.notes.items()}
        return {"dice": self.dice.save(), "notes": notes}

    def recall(self, saved: SavedCaptain) -> None:
        self.dice = load_dice(saved["dice"])
        self.notes.clear()
        self.notes.update({name: note.copy() for name, note in saved["notes"].items()})
