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
    drift_x: float
    drift_y: float
    rolled: bool
    shrouded: bool
    jumping: bool
    salvoes: list[int]
    returns_on: int
    reloading: list[list[int]]  # system, turn


class SavedGroup(TypedDict):
    place: str
    carrier: int
    hangar: int
    x: float
    y: float
    fighters: int
    losses: int
    endurance: int
    armed: bool
    ready_on: int
    launched_on: int
    landed_on: int
    fought_on: int
    ward_ship: int
    ward_group: int
    attack: int
    targets: list[int]
    balked: int
    quarry: int


class SavedMarker(TypedDict):
    number: int
    ship: int
    rack: int
    x: float
    y: float
    strength: int
    target: int
    aim: int
    course: int
    turns_left: int


class SavedState(TypedDict):
    decision: SavedDecision
    dice: SavedDice
    turn: int
    initiative: int
    ships: list[SavedShip]
    groups: list[SavedGroup]
    plots: list[str]  # by side, as orders
    launching: bool
    ready: list[list[int]]
    markers: list[SavedMarker]
    markers_placed: int
    boundaries: list[list[int]]  # pair, arc
    ship_turns: int
