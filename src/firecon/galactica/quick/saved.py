"""The JSON shape of a saved quick game. Not compiled: see `firecon.core.saved`."""

from typing_extensions import TypedDict

from firecon.core.saved import SavedDecision, SavedDice


class SavedUnit(TypedDict):
    hex: int
    left: int
    phased: bool
    attacks_made: int


class SavedState(TypedDict):
    decision: SavedDecision
    dice: SavedDice
    turn: int
    active: int
    ship_turns: int
    units: list[SavedUnit]
