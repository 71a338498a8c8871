"""The events of Continuum's direct fire. Not compiled: see `firecon.core.saved`."""

from typing import Literal

from typing_extensions import TypedDict

from firecon.thrust.model.base_events import OfShip


class ShotDetail(TypedDict):
    """What a `shot` was rolled on, once the target's defences were worked in."""

    mode: str  # empty for a weapon that has only one
    hindrances: list[str]  # such as "stealth 1" or "holofield"
    to_hit: list[int]  # if a hit earns the shot's `dice`; otherwise empty
    first: list[int]  # the hits of each face
    again: list[int]  # and on a re-roll
    rerolls: list[int]  # the faces that earn one
    damage: list[int]  # of a hit: one value, or one for each face
    times: int  # that a hit's damage counts
    emp: int  # hits
    rounds: int | None  # left in its magazine


class Adjusted(OfShip):
    """A turret faces an arc, a weapon takes a mode, or a ship switches something on or off."""

    kind: Literal["setting"]
    what: Literal["turret", "mode", "active", "ecm", "stealth"]
    system: int | None
    value: str
    lasts: bool  # beyond this turn


class StripFired(OfShip):
    """An `attack` or a `strip_hit` follows for everything in the strip."""

    kind: Literal["strip"]
    system: int
    track: list[list[float]]
    width: float


class StripHit(OfShip):
    kind: Literal["strip_hit"]
    group: int | None
    marker: int | None
    dice: list[list[int]]
    hits: int
    left: int  # fighters, or strength


class Misfired(OfShip):
    """The second die of an overload that rolled a 1. Another 1 wrecks the tube."""

    kind: Literal["misfire"]
    system: int
    die: int


class FireEnded(TypedDict):
    """Every ship has fired, and the losses and checks follow."""

    kind: Literal["fire_over"]
    rule: str


class EmpTested(OfShip):
    kind: Literal["emp"]
    hits: int
    rows: int  # of hull, lost this turn to ships' fire and boarders
    needs: int  # to fail
    systems: list[int]
    dice: list[int]  # one for each of those


class FlawRolled(OfShip):
    kind: Literal["flaw"]
    needs: int  # to destroy the ship
    die: int


GunEvent = Adjusted | StripFired | StripHit | Misfired | FireEnded | EmpTested | FlawRolled
