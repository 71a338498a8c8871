"""The JSON shapes that every saved game shares, and the error for a damaged one.

Modules named `saved` and `events` are never compiled: `files` validates records against
their annotations, which mypyc would erase.
"""

from typing import Literal

from typing_extensions import TypedDict


class SavedDice(TypedDict):
    kind: Literal["seeded", "keyed", "scripted"]
    key: str
    position: list[int]


class SavedDecision(TypedDict):
    name: str
    owing: list[bool]
    sealed: list[str | None]


class SavedCaptain(TypedDict):
    dice: SavedDice
    notes: dict[str, list[int]]


class DamagedSave(ValueError):
    """A save that cannot be loaded. The steps lead to the place: keys, and list items from 0."""

    def __init__(self, steps: tuple[str | int, ...], cause: str) -> None:
        super().__init__(steps, cause)
        self.steps = steps
        self.cause = cause
