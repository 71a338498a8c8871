"""The events of cloaks, bogeys and reflex fields. Not compiled: see `firecon.core.saved`."""

from typing import Literal

from typing_extensions import TypedDict

AppearCause = Literal[
    "time", "lost", "speed", "fate", "core", "order", "near", "scan", "end", "forfeit"
]


class CloakTimed(TypedDict):
    """Only its side sees it. It comes before `cloak`."""

    kind: Literal["cloak_time"]
    rule: str
    ship: int
    until: int  # it uncloaks as this turn's movement ends


class Cloaked(TypedDict):
    kind: Literal["cloak"]
    rule: str
    ship: int
    vanishes: bool  # and leaves a marker; otherwise it stays in view
    x: float
    y: float


class StartsCloaked(TypedDict):
    """As it is deployed, and as its first turn starts. Only its side is told where."""

    kind: Literal["deploy_cloaked", "enter_cloaked"]
    rule: str
    ship: int
    until: int  # it uncloaks as this turn's movement ends


class Disguised(TypedDict):
    """Only its side sees it."""

    kind: Literal["disguise"]
    rule: str
    ship: int
    bogey: int


class BogeyCard(TypedDict):
    number: int
    side: int
    size: str  # escort, cruiser, capital or merchant
    track: list[list[float]]  # x and y of the start, the bend and the end
    course: int
    velocity: int


class BogeysSeen(TypedDict):
    """Every bogey, as it is deployed or as it moves."""

    kind: Literal["bogeys"]
    rule: str
    ships: list[int]  # as they are deployed, the ships among them, in the order of the fleets
    bogeys: list[BogeyCard]


class Scanned(TypedDict):
    kind: Literal["scan"]
    rule: str
    ship: int
    reach: float
    found: list[int]  # bogeys, by number


class SensorsRolled(TypedDict):
    """Only the referee sees it, since the dice show who has ECM."""

    kind: Literal["sensors"]
    rule: str
    ship: int
    bogey: int
    die: int
    bonus: int
    jamming: list[int]  # dice, which are taken off
    needs: int


class Appeared(TypedDict):
    """A ship is seen as it truly is, with all that has happened to it in hiding."""

    kind: Literal["appear"]
    rule: str
    ship: int
    cause: AppearCause
    bogey: int  # 0 if it was cloaked
    dummy: bool
    fate: str
    returns_on: int
    x: float
    y: float
    course: int
    drift: list[float]  # the unit vector that it moves along
    velocity: int
    rolled: bool
    in_control: bool
    hull_lost: int
    armour_left: list[int]
    status: list[str]  # of each system
    thrust: int
    salvoes: list[int]


class FieldOn(TypedDict):
    """Only its side sees `reflex_on`. Everyone sees `reflex_shown`, as the ship is attacked."""

    kind: Literal["reflex_on", "reflex_shown"]
    rule: str
    ship: int


class Reflected(TypedDict):
    """The rolls that the field held come just before, with no armour or hull of their own."""

    kind: Literal["reflex"]
    rule: str
    ship: int
    firer: int | None
    group: int | None
    die: int
    held: int
    damage: int  # that gets through
    armour: int
    hull: int
    emp: list[int]  # the hits that were held, and those that get through
    back: int  # damage to the firer, or the group's losses


SecretEvent = (
    CloakTimed
    | Cloaked
    | StartsCloaked
    | Disguised
    | BogeysSeen
    | Scanned
    | SensorsRolled
    | Appeared
)
