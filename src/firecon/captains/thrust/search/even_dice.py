"""Dice for trials, with much of the luck taken out, so that fewer trials tell plans apart."""

from typing import Final

from firecon.core.dice import Dice


class EvenDice(Dice):
    """Each run of six d6 shows every face once. A game with them cannot be saved."""

    def __init__(self, dice: Dice) -> None:
        self.dice: Final = dice
        self.faces: Final = [1, 2, 3, 4, 5, 6]
        self.left = 0  # the faces yet to show are the first so many

    def stream(self, name: str) -> Dice:
        return self.dice.stream(name)

    def copy(self) -> Dice:
        twin = EvenDice(self.dice.copy())
        twin.faces[:] = self.faces
        twin.left = self.left
        return twin

    def roll(self, sides: int = 6) -> int:
        if sides != 6:
            return self.dice.roll(sides)
        left = self.left or 6
        place = self.dice.roll(left) - 1
        face = self.faces[place]
        self.faces[place] = self.faces[left - 1]
        self.faces[left - 1] = face
        self.left = left - 1
        return face
