"""What happens in a Full Thrust battle, as JSON data with the dice and the rule.

The events alone are enough to tell and draw a battle. Ships, groups, systems and sides go by
index, markers by number. Not compiled: see `firecon.core.saved`.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from firecon.thrust.model.base_events import OfGroup, OfMarker, OfShip, Ruled
from firecon.thrust.model.blast_events import BlastEvent
from firecon.thrust.model.boarding_events import BoardingEvent
from firecon.thrust.model.craft_events import CraftEvent, DieCard
from firecon.thrust.model.gun_events import GunEvent, ShotDetail
from firecon.thrust.model.ordnance_events import OrdnanceEvent
from firecon.thrust.model.power_events import PowerEvent
from firecon.thrust.secrets.events import FieldOn, Reflected, SecretEvent

FateCause = Literal[
    "hull",
    "flaw",
    "power_core",
    "life_support",
    "dumped",
    "captured",
    "abandoned",
    "edge",
    "jump",
    "collision",
]


class SystemCard(TypedDict):
    name: str
    kind: str
    role: str
    arcs: list[str]  # empty for what is not aimed
    turret: NotRequired[int]  # the system that holds it


class DamageCard(TypedDict):
    """What a ship starts with, if it is not whole."""

    hull_lost: int
    armour_left: list[int]
    status: list[str]  # of each system
    thrust: int


class ShipCard(TypedDict):
    tag: str
    name: str
    side: int
    design: str
    type: str
    mass: int
    points: float
    thrust: int
    advanced: bool  # its drive
    rows: list[int]
    crew_boxes: list[int]
    armour: list[int]  # innermost first
    systems: list[SystemCard]
    x: float
    y: float
    course: int
    velocity: int
    vector: bool  # `course` is then its facing
    salvoes: list[int]  # standard, then ER, for each magazine in turn
    edition: NotRequired[str]  # unless it is the Fleet Book
    regenerative: NotRequired[list[int]]  # of each layer's boxes
    stealth: NotRequired[int]  # of its hull, as built
    flawed: NotRequired[bool]
    beta_arcs: NotRequired[bool]
    base: NotRequired[bool]
    power: NotRequired[int]  # that its generators give, if it has any
    arrives: NotRequired[int]  # on this turn, at or about the place above
    by_ftl: NotRequired[bool]
    cloaked_until: NotRequired[int]  # it starts cloaked, and the place above means nothing
    damage: NotRequired[DamageCard]
    biomass_spent: NotRequired[int]


class GroupCard(TypedDict):
    tag: str
    side: int
    type: str
    name: str
    points: float
    ship: int
    hangar: int  # a system of that ship
    fighters: int
    endurance: int
    move: float
    size: NotRequired[int]  # of a full group in Continuum
    boats: NotRequired[list[str]]  # a squadron's types. With FTL its `hangar` is -1


class TerrainCard(TypedDict):
    kind: str  # asteroid, planet, dust_cloud or meteors; or base, for the disc of that `ship`
    name: str
    x: float
    y: float
    radius: float
    course: int
    velocity: float
    ship: int | None


class RegionCard(TypedDict):
    name: str
    x: float
    y: float
    radius: float


class GoalCard(TypedDict):
    side: int
    what: str
    text: str
    ships: list[int]
    needed: int  # ships, or if it is `timed`, turns
    timed: bool
    points: int  # 0 if it wins the battle
    region: RegionCard | None


class ZoneCard(TypedDict):
    side: int
    corners: list[float]  # west, south, east and north
    velocities: list[int]  # the least and the most
    ships: list[int]


class MissionCard(TypedDict):
    """All that a scenario adds to two fleets on an empty table."""

    terrain: list[TerrainCard]
    zones: list[ZoneCard]
    safe_edges: list[str]  # by side; empty for none
    goals: list[GoalCard]
    defender: int | None  # the side that wins by default
    terms: list[str]  # how the battle is won, in words


class Started(Ruled):
    kind: Literal["start"]
    name: str
    sides: list[str]
    width: float
    height: float
    turns: int
    ships: list[ShipCard]
    groups: list[GroupCard]
    floating: bool  # the table has no edges
    mission: NotRequired[MissionCard]
    models: NotRequired[bool]  # they hold the positions, so every x and y here means nothing


class Briefed(Ruled):
    """Only its side sees it."""

    kind: Literal["briefing"]
    side: int
    text: str


class Deployed(OfShip):
    kind: Literal["deploy"]
    x: float
    y: float
    course: int
    velocity: int


class Arrived(OfShip):
    """On the course and at the velocity of its card, unless its side deployed it (FT-CLK-2)."""

    kind: Literal["arrival"]
    x: float
    y: float
    scatter: list[int]  # by FTL, the dice for its direction and distance; otherwise empty
    course: NotRequired[int]
    velocity: NotRequired[int]


class Drifted(Ruled):
    kind: Literal["drift"]
    places: list[list[float]]  # x and y of all the terrain


class Collided(OfShip):
    """`die` is 0 if none was needed: it always dodges on `needs` 1, and never on 7."""

    kind: Literal["collision"]
    terrain: int
    needs: int
    die: int
    dodged: bool
    x: float  # where it ends: on the rim, if its move ended inside
    y: float
    damage_die: int  # if it hit a base; otherwise 0
    damage: int  # to the base


class Battered(OfShip):
    """By dust or meteors."""

    kind: Literal["hazard"]
    terrain: int
    screen: NotRequired[int]  # advanced, against dust
    dice: list[list[int]]
    damage: int
    armour: int
    hull: int


class DustRolled(OfShip):
    """Follows an attack whose line touches dust. Unless it is `locked`, no shot follows."""

    kind: Literal["dust"]
    target: int
    die: int
    locked: bool


class Progressed(Ruled):
    """As a turn ends, a goal's count has changed."""

    kind: Literal["goal"]
    goal: int
    progress: int
    met: bool


class TurnBegan(Ruled):
    kind: Literal["turn"]
    turn: int


class Initiative(Ruled):
    kind: Literal["initiative"]
    dice: list[list[int]]  # a die for each side, again after a tie
    winner: int


class Launched(OfShip):
    kind: Literal["launch"]
    system: int
    marker: int
    x: float
    y: float
    threat: str  # amt, bolt, salvo or missile
    flight: str  # bursts, seeks or guided
    strength: int
    homing: float
    radius: float  # of its burst, if it bursts
    salvoes: list[int]  # the ship's, afterwards
    course: NotRequired[int]  # of a two-stage missile
    fused: NotRequired[bool]
    group: NotRequired[int]  # that launched it from `origin`; `system` is then among its arms
    origin: NotRequired[list[float]]
    endurance: NotRequired[int]
    armed: NotRequired[bool]
    target: NotRequired[int]  # of rockets, whose `strength` is the dice that hit
    needs: NotRequired[int]
    dice: NotRequired[list[int]]


class Moved(OfShip):
    kind: Literal["move"]
    order: str
    track: list[list[float]]  # x and y of the start, the bend and the end
    course: int
    velocity: int
    rolled: bool


class Homed(OfMarker):
    """A torpedo moves; a salvo stays where it is, and attacks its target."""

    kind: Literal["home"]
    target: int
    distance: float  # to the target, before homing
    tied: int  # how many ships were nearest; if several, a die of that many sides chose
    die: int
    x: float
    y: float


class Defended(OfShip):
    kind: Literal["defence"]
    system: int
    marker: int | None
    group: int | None  # if it fires at fighters; `strength` is then those left
    covering: int | None
    dice: list[int]
    levels: int
    strength: int  # what is left
    waves: NotRequired[list[list[int]]]  # the same dice, if it throws several
    scoring: NotRequired[DieCard]  # of a gun that fires at small craft
    split: NotRequired[bool]  # one die, apart from the weapon's others


class Mishap(OfShip):
    """A scattergun hit the friend that it covered."""

    kind: Literal["mishap"]
    target: int
    armour: int
    hull: int


class Burst(OfMarker):
    kind: Literal["burst"]
    x: float
    y: float
    strength: int  # 0 if it was shot down
    radius: float


class Blasted(OfMarker):
    kind: Literal["blast"]
    target: int
    distance: float
    screen: int
    dice: list[int]
    damage: int
    armour: int
    hull: int


class BoundaryRolled(OfShip):
    kind: Literal["boundary"]
    target: int
    arcs: list[str]  # the first on an odd roll, the second on an even one
    die: int
    arc: str


class Attacked(OfShip):
    """Comes before one ship's shots at one target."""

    kind: Literal["attack"]
    target: int
    distance: float
    arc: str


class ShotFired(OfShip):
    kind: Literal["shot"]
    system: int
    target: int
    aimed_at: int | None  # a system of the target
    load: NotRequired[int]  # a stinger's dice, or -1 for a leech
    needs: int  # to hit; 0 if the faces are read from a table
    screen: int  # 0 if the weapon ignores screens
    dice: list[list[int]]  # the first throw, then each wave of re-rolls
    hits: int
    damage_dice: list[int]
    damage: int
    armour: int
    hull: int  # may be more than the target had left
    detail: NotRequired[ShotDetail]  # in Continuum


class Damaged(OfShip):
    """The whole of one attack, landed."""

    kind: Literal["damage"]
    armour: int
    hull: int
    armour_left: list[int]
    hull_lost: int


class SystemRoll(TypedDict):
    system: int
    die: int
    failed: bool


class Threshold(OfShip):
    kind: Literal["threshold"]
    rows: list[int]  # completed by this attack, from 1; none for an EMP
    fails_on: int
    core_fails_on: int
    rolls: list[SystemRoll]


class SystemsChanged(OfShip):
    """A drive is `working` only with no hits at all."""

    kind: Literal["systems"]
    cause: Literal[
        "threshold",
        "needle",
        "misfire",
        "spent",
        "party",
        "repair",
        "recovered",
        "dumped",
        "override",
    ]
    systems: list[int]
    status: list[str]  # of each: working, lost, wrecked (beyond repair) or spent
    thrust: int


class SalvoesLost(OfShip):
    kind: Literal["salvoes_lost"]
    salvoes: list[int]  # the ship's, afterwards


class CoreHit(OfShip):
    kind: Literal["bridge", "life_support"]
    die: int
    until: int | None  # the last turn out of control, or with air; null for good


class RepairRolled(OfShip):
    kind: Literal["repair"]
    system: int
    parties: int
    needs: int  # or more; under CON-DC-1, or less
    die: int


class Regenerated(OfShip):
    """The lists of boxes are by layer, innermost first."""

    kind: Literal["regeneration"]
    dice: list[int]  # one for each damaged regenerative box
    armour_left: list[int]
    ordinary_lost: list[int]
    dead_boxes: list[int]  # regenerative, but gone for the battle


class CoreRolled(OfShip):
    kind: Literal["power_core"]
    needs: int  # to blow up
    die: int


class FateMet(OfShip):
    kind: Literal["fate"]
    fate: str  # hulk, fled, destroyed or safe
    cause: FateCause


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
    fighter_points: list[int]  # and each group
    withdrew: list[int]  # sides
    # Release 0.1.0 wrote neither.
    grade: NotRequired[str]  # narrow, clear or decisive; empty for a draw
    reason: NotRequired[str]
    progress: NotRequired[list[int]]  # toward each goal, if there are any
    met: NotRequired[list[bool]]


class Announced(OfShip):
    """A shroud raised for this turn, or an FTL drive warming up."""

    kind: Literal["shroud", "warm_up"]


class Jumped(OfShip):
    """`die` is 0 if no ship was near. On a 1 a move follows; otherwise a fate."""

    kind: Literal["jump"]
    x: float
    y: float
    die: int


class Shocked(OfShip):
    """Direct damage from a jump gone wrong."""

    kind: Literal["shock"]
    dice: list[int]
    damage: NotRequired[int]  # if it is not their sum


class Away(OfShip):
    kind: Literal["away"]
    die: int
    turn: int | None  # on which it comes back


class Returned(OfShip):
    kind: Literal["return"]
    x: float
    y: float
    course: int
    velocity: int


class Rammed(OfShip):
    """Each list is the rammer's, then the target's, and is empty if the attempt ended sooner."""

    kind: Literal["ram"]
    target: int
    die: int
    contest: list[int]
    thrust: list[int]
    damage_dice: list[int]
    damage: list[int]  # dealt


class MissileMoved(OfMarker):
    kind: Literal["missile_move"]
    track: list[list[float]]
    course: int
    turns_left: int


class LockedOn(OfMarker):
    kind: Literal["lock_on"]
    target: int


class Impact(OfMarker):
    """A salvo or a heavy missile arrives, and its marker goes."""

    kind: Literal["impact"]
    target: int
    effect: str  # salvo, damage, emp or needle
    die: int  # the missiles on target, or the EMP's or needle's roll; otherwise 0
    screen: int
    missiles: int  # that arrive
    aimed_at: int | None
    dice: list[int]
    damage: int
    armour: int
    hull: int


class MarkerGone(OfMarker):
    kind: Literal["marker_gone"]
    cause: Literal["wasted", "shot_down", "burnt_out", "blast", "jump", "missed"]


class TookOff(OfGroup):
    kind: Literal["take_off"]
    endurance: NotRequired[int]  # in Continuum
    armed: NotRequired[bool]
    scatter: NotRequired[list[int]]  # the course and distance rolled, if it comes by FTL
    ship: int
    x: float
    y: float


class Flew(OfGroup):
    kind: Literal["fly"]
    track: list[list[float]]
    ward_ship: int | None  # what it screens
    ward_group: int | None
    endurance: int


class Recovered(OfGroup):
    """`fighters` and `endurance` are those of the group that it joins, if it joins one."""

    kind: Literal["recovery"]
    ship: int
    joining: int | None
    die: int
    ready_on: int | None  # a turn; null if grounded
    fighters: int
    endurance: int


class FightersLost(OfGroup):
    kind: Literal["fighters_lost"]
    cause: Literal["fire", "blast", "hangar", "missile", "jump"]
    lost: int
    fighters: int  # left
    boats: NotRequired[list[str]]  # the types of those lost...
    dice: NotRequired[list[int]]  # ...each picked from those left, if they differ


class Dogfought(OfGroup):
    kind: Literal["dogfight"]
    scoring: NotRequired[DieCard]
    targets: list[int]
    free_round: bool
    dice: list[list[int]]
    kills: int
    endurance: int


class Intercepted(OfGroup):
    kind: Literal["interception"]
    scoring: NotRequired[DieCard]
    marker: int
    dice: list[list[int]]
    levels: int
    strength: int  # what is left
    risk_dice: list[int]  # one for each missile killed; a 6 costs a fighter
    endurance: int


class RanIn(OfGroup):
    """A group declares its attack on a ship."""

    kind: Literal["run_in"]
    target: int


class MoraleRolled(OfGroup):
    kind: Literal["morale"]
    die: int
    fighters: int
    result: Literal["holds", "aborts", "frenzy"]
    endurance: int


class Strafed(OfGroup):
    kind: Literal["strafe"]
    damage_dice: NotRequired[list[int]]
    scoring: NotRequired[DieCard]
    target: int
    screen: int
    dice: list[list[int]]
    damage: int
    armour: int
    hull: int
    endurance: int
    armed: bool


MovementEvent = Moved | Announced | Jumped | Shocked | Away | Returned | Rammed
MissionEvent = (
    Briefed | Deployed | Arrived | Drifted | Collided | Battered | DustRolled | Progressed
)
MarkerEvent = Homed | Burst | MissileMoved | LockedOn | Impact | MarkerGone
FighterEvent = (
    Flew | Recovered | FightersLost | Dogfought | Intercepted | RanIn | MoraleRolled | Strafed
)
ThrustEvent = (
    Started
    | TurnBegan
    | Initiative
    | Launched
    | Defended
    | Mishap
    | Blasted
    | BoundaryRolled
    | Attacked
    | ShotFired
    | GunEvent
    | Damaged
    | Threshold
    | BoardingEvent
    | SystemsChanged
    | SalvoesLost
    | CoreHit
    | RepairRolled
    | Regenerated
    | CoreRolled
    | FateMet
    | Ended
    | TookOff
    | SecretEvent
    | FieldOn
    | Reflected
    | MovementEvent
    | BlastEvent
    | PowerEvent
    | MissionEvent
    | MarkerEvent
    | OrdnanceEvent
    | FighterEvent
    | CraftEvent
)
