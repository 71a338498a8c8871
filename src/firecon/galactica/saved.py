"""The JSON shape of a saved Galactica game or duel. Not compiled: see `firecon.core.saved`."""

from typing import NotRequired

from typing_extensions import TypedDict

from firecon.core.saved import SavedDecision, SavedDice


class SavedUnit(TypedDict):
    index: int
    tag: str
    posting: int  # the scenario's unit that it is, or was split from
    place: str
    q: int
    r: int
    facing: int
    speed: int
    straight: int
    slipped: bool
    snapped: bool
    leaving_halt: NotRequired[bool]  # written only when true
    turbos: int
    ready: list[int]
    phased: bool
    hidden: bool
    switched_at: int
    fighters: int
    damage_points: int
    fighters_lost: int
    dives: int
    carrier: int
    bay: int
    bay_time: int
    boxes: list[int]
    shields: list[int]
    armour: int
    bays: list[list[int]]
    bays_ready: list[int]


class SavedSecrets(TypedDict):
    standing: str  # these three are in the notation of orders
    allocation: str
    wish: str
    adrift: bool
    capacitor: int
    battery: int
    general: int
    specific: list[int]
    ordinary: list[int]
    squads: list[int]
    squads_lost: int
    plot: list[int]
    trail: list[int]


class SavedState(TypedDict):
    decision: SavedDecision
    dice: SavedDice
    hidden_dice: list[SavedDice]
    turn: int
    impulse: int
    stage: str
    group: int
    pace: list[int]
    wake_at: list[int]
    news: bool
    contact: int
    ship_turns: int
    units: list[SavedUnit]
    last_seen: list[SavedUnit]
    dossiers: list[SavedSecrets]
    joined: list[list[int]]  # pair, dq, dr
    sightings: list[int]
