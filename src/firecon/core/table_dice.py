"""Dice that players roll on a real table, and type in."""

from typing import Final

from firecon.core.dice import Dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDice


class TableDice(Dice):
    """The faces given, and then those of `spare`. It notes where in the journal each roll came.

    Its streams are the spare's, so a secret roll, made on a stream, is never asked of a player.
    """

    def __init__(self, given: list[int], spare: Dice, journal: Journal) -> None:
        self._given: Final = given
        self._spare: Final = spare
        self._journal: Final = journal
        self.faces: Final[list[int]] = []
        self.sides: Final[list[int]] = []
        self.events: Final[list[int]] = []  # for each roll, the number of the event that follows it

    def roll(self, sides: int = 6) -> int:
        rolled = len(self.faces)
        spare = self._spare.roll(sides)  # always, so that no spare roll is ever used twice
        face = self._given[rolled] if rolled < len(self._given) else spare
        self.faces.append(face)
        self.sides.append(sides)
        self.events.append(len(self._journal.events))
        return face

    def stream(self, name: str) -> Dice:
        return self._spare.stream(name)

    def save(self) -> SavedDice:
        """Save no rolls, since each step of a companion is given new dice."""
        return {"kind": "scripted", "key": "", "position": []}
