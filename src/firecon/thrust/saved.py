"""The JSON shape of a saved Full Thrust game. Not compiled: see `firecon.core.saved`."""

from typing_extensions import TypedDict

from firecon.core.saved import SavedDecision, SavedDice


class SavedShip(TypedDict):
    x: float
    y: float
    course: int
    velocity: int
    fate: str
    hull_lost: int
    armour: list[int]
    systems: list[str]
    drive_hits: int
    drive_wrecked: int
    thrusted: bool
    fired: list[int]
    bridge_until: int
    air_until: int
    abandoned: bool
    core_blows_on: int


class SavedMarker(TypedDict):
    number: int
    ship: int
    rack: int
    x: float
    y: float


class SavedState(TypedDict):
    decision: SavedDecision
    dice: SavedDice
    turn: int
    initiative: int
    ships: list[SavedShip]
    plots: list[list[list[int]]]  # by side: ship, turn, change of velocity
    ready: list[list[int]]
    markers: list[SavedMarker]
    markers_placed: int
    boundaries: list[list[int]]  # pair, arc
    ship_turns: int
