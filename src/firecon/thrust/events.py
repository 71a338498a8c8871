"""What happens in a Full Thrust battle, as JSON data with the dice and the rule.

The events alone are enough to tell and draw a battle. Ships, systems and sides go by index,
markers by number. Not compiled: see `firecon.core.saved`.
"""

from typing import Literal

from typing_extensions import TypedDict


class Ruled(TypedDict):
    rule: str


class SystemCard(TypedDict):
    name: str
    kind: str
    role: str
    arcs: list[str]  # empty for what is not aimed


class ShipCard(TypedDict):
    tag: str
    name: str
    side: int
    design: str
    type: str
    mass: int
    points: float
    thrust: int
    rows: list[int]
    crew_boxes: list[int]
    armour: list[int]  # innermost first
    systems: list[SystemCard]
    x: float
    y: float
    course: int
    velocity: int


class Started(Ruled):
    kind: Literal["start"]
    name: str
    sides: list[str]
    width: float
    height: float
    turns: int
    ships: list[ShipCard]


class TurnBegan(Ruled):
    kind: Literal["turn"]
    turn: int


class Initiative(Ruled):
    kind: Literal["initiative"]
    dice: list[list[int]]  # a die for each side, again after a tie
    winner: int


class Launched(Ruled):
    kind: Literal["launch"]
    ship: int
    system: int
    marker: int
    x: float
    y: float


class Moved(Ruled):
    kind: Literal["move"]
    ship: int
    order: str
    track: list[list[float]]  # x and y of the start, the midpoint and the end
    course: int
    velocity: int


class Homed(Ruled):
    kind: Literal["home"]
    marker: int
    target: int
    distance: float  # to the target, before homing
    tied: int  # how many ships were nearest; if several, a die of that many sides chose
    die: int
    x: float
    y: float


class Defended(Ruled):
    kind: Literal["defence"]
    ship: int
    system: int
    marker: int
    covering: int | None
    dice: list[int]
    levels: int
    strength: int  # what is left


class Mishap(Ruled):
    """A scattergun hit the friend that it covered."""

    kind: Literal["mishap"]
    ship: int
    target: int
    armour: int
    hull: int


class Burst(Ruled):
    kind: Literal["burst"]
    marker: int
    x: float
    y: float
    strength: int  # also the radius; 0 if it was shot down


class Blasted(Ruled):
    kind: Literal["blast"]
    marker: int
    target: int
    distance: float
    screen: int
    dice: list[int]
    damage: int
    armour: int
    hull: int


class BoundaryRolled(Ruled):
    kind: Literal["boundary"]
    ship: int
    target: int
    arcs: list[str]  # the first on an odd roll, the second on an even one
    die: int
    arc: str


class Attacked(Ruled):
    """Comes before one ship's shots at one target."""

    kind: Literal["attack"]
    ship: int
    target: int
    distance: float
    arc: str


class ShotFired(Ruled):
    kind: Literal["shot"]
    ship: int
    system: int
    target: int
    aimed_at: int | None  # a system of the target
    needs: int  # to hit; 0 if the faces are read from a table
    screen: int  # 0 if the weapon ignores screens
    dice: list[list[int]]  # the first throw, then each wave of re-rolls
    hits: int
    damage_dice: list[int]
    damage: int
    armour: int
    hull: int  # may be more than the target had left


class Damaged(Ruled):
    """The whole of one attack, landed."""

    kind: Literal["damage"]
    ship: int
    armour: int
    hull: int
    armour_left: list[int]
    hull_lost: int


class SystemRoll(TypedDict):
    system: int
    die: int
    failed: bool


class Threshold(Ruled):
    kind: Literal["threshold"]
    ship: int
    rows: list[int]  # completed by this attack, from 1
    fails_on: int
    core_fails_on: int
    rolls: list[SystemRoll]


class SystemsChanged(Ruled):
    """A drive is `working` only with no hits at all."""

    kind: Literal["systems"]
    ship: int
    cause: Literal["threshold", "needle", "spent", "repair", "recovered"]
    systems: list[int]
    status: list[str]  # of each: working, lost, wrecked (beyond repair) or spent
    thrust: int


class CoreHit(Ruled):
    kind: Literal["bridge", "life_support"]
    ship: int
    die: int
    until: int | None  # the last turn out of control, or with air; null for good


class RepairRolled(Ruled):
    kind: Literal["repair"]
    ship: int
    system: int
    parties: int
    needs: int
    die: int


class CoreRolled(Ruled):
    kind: Literal["power_core"]
    ship: int
    needs: int  # to blow up
    die: int


class FateMet(Ruled):
    kind: Literal["fate"]
    ship: int
    fate: str  # hulk, fled or destroyed
    cause: Literal["hull", "power_core", "life_support", "dumped", "abandoned", "edge"]


class Award(TypedDict):
    ship: int
    percent: int
    points: int


class Ended(Ruled):
    kind: Literal["end"]
    turn: int
    winner: int | None
    score: list[int]
    awards: list[Award]  # what each ship gave its enemy


ThrustEvent = (
    Started
    | TurnBegan
    | Initiative
    | Launched
    | Moved
    | Homed
    | Defended
    | Mishap
    | Burst
    | Blasted
    | BoundaryRolled
    | Attacked
    | ShotFired
    | Damaged
    | Threshold
    | SystemsChanged
    | CoreHit
    | RepairRolled
    | CoreRolled
    | FateMet
    | Ended
)
