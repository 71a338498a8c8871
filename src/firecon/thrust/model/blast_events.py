"""The events of mines, nova cannon, wave guns and suicide charges. Not compiled."""

from typing import Literal

from typing_extensions import TypedDict

from firecon.thrust.model.base_events import OfShip


class MinesLaid(TypedDict):
    kind: Literal["mines_laid"]
    rule: str
    side: int
    ship: int | None  # null before the battle
    first: int  # its number; the rest follow on
    places: list[list[float]]  # none if it fell off the table
    reach: float


class MineSwept(OfShip):
    kind: Literal["mine_swept"]
    mine: int
    die: int
    result: Literal["set_off", "left", "removed"]


class MineTied(TypedDict):
    """The die counts along the ships, which reached the mine together."""

    kind: Literal["mine_tied"]
    rule: str
    mine: int
    ships: list[int]
    die: int


class MinesCleared(TypedDict):
    kind: Literal["mines_cleared"]
    rule: str
    mines: list[int]


class Struck(TypedDict):
    """By a mine, which is used up; or by a disc or a suicide charge."""

    kind: Literal["struck"]
    rule: str
    ship: int | None  # whose `system` it was; null for a mine laid before the battle
    system: int | None
    mine: int | None
    target: int
    screen: int  # the levels that counted
    dice: list[list[int]]
    damage: int
    armour: int
    hull: int


class Readied(OfShip):
    """What it gives up its other fire for, this turn."""

    kind: Literal["readied"]
    task: str  # nova, wave or sweep
    system: int


class Charged(OfShip):
    kind: Literal["charged"]
    system: int
    die: int
    total: int
    needs: int


class Backlash(OfShip):
    kind: Literal["backlash"]
    system: int
    damage: int


class DiscMoved(OfShip):
    """A lane is x and y of its start, x and y of its end, and its width."""

    kind: Literal["disc"]
    system: int
    fired: bool  # just now
    lanes: list[list[float]]
    ahead: list[list[float]]  # one for each turn to come
    stopped_by: int | None  # terrain


class Detonated(OfShip):
    kind: Literal["detonation"]
    systems: list[int]
    x: float
    y: float
    radius: float


class ChargeRolled(OfShip):
    """For a damaged suicide charge."""

    kind: Literal["charge_rolled"]
    system: int
    needs: int  # to go off
    die: int


BlastEvent = (
    MinesLaid
    | MineSwept
    | MineTied
    | MinesCleared
    | Struck
    | Readied
    | Charged
    | Backlash
    | DiscMoved
    | Detonated
    | ChargeRolled
)
