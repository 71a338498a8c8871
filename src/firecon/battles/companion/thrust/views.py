"""What a seat is shown in Full Thrust's companion. The `start` event has each ship's card."""

from typing_extensions import TypedDict

from firecon.battles.companion.thrust.actions import PhaseName
from firecon.thrust.companion.saved import ShownOrder
from firecon.thrust.model.events import Ended


class ShipView(TypedDict):
    tag: str
    name: str
    side: int
    seat: int
    yours: bool  # this seat commands it
    captain: bool  # a captain does, and players measure for it
    fate: str  # fighting, hulk, fled, destroyed, safe, due or cloaked
    hull_lost: int
    hull_left: int  # less any biomass that it has spent
    armour: list[int]  # boxes left, innermost first
    status: list[str]  # of each system: working, lost, wrecked or spent
    drive_hits: int
    thrust: int
    salvoes: list[int]  # standard, then ER, for each magazine in turn
    course: int  # under vector movement, its facing
    velocity: int
    drift: float | None  # the course of a vector ship, on the clock
    rolled: bool
    jumping: bool
    fired: list[int]  # systems, this turn
    notes: list[str]  # "Shrouded", "Out of control until turn 4"
    order: ShownOrder | None  # the other side's only from `move` on


class GroupView(TypedDict):
    tag: str
    name: str
    side: int
    seat: int
    yours: bool
    captain: bool
    place: str  # aboard, flying, lost or merged
    carrier: str
    fighters: int
    endurance: int
    armed: bool
    move: float
    ward: str | None  # what it screens
    pursuing: str | None
    contacts: list[str]
    targets: list[str]


class DistanceView(TypedDict):
    unit: str
    range: float


class MarkerView(TypedDict):
    tag: str
    name: str
    side: int
    ship: str  # that launched it
    flight: str  # bursts (see `burst`), seeks or guided (see `seek`), aimed or flak
    needle: bool
    strength: int
    radius: float  # of its burst
    homing: float
    instruction: str  # what to do with it on the table now
    target: str | None
    near: list[DistanceView]


class MoveChoice(TypedDict):
    text: str
    turn: int  # cinematic: points, positive to starboard
    change: int


class OptionView(TypedDict):
    text: str
    label: str


class SlotView(TypedDict):
    """It takes one option or none. With one option and no `idle`, it is a switch."""

    title: str
    idle: str  # what taking none is called
    options: list[OptionView]


class OrderChoices(TypedDict):
    """For a captain's ship the lists are empty: give a `sighting`."""

    ship: str
    written: bool
    vector: bool
    moves: list[MoveChoice]  # the common ones; `order` takes any that is legal
    extras: list[str]  # to add after a `;`: "shroud", "jump", "ram K2", "launch U1a"
    instructions: list[SlotView]  # to add likewise: "turret 4 fs", "power repair 3"


class Landing(TypedDict):
    ship: str
    joining: str | None
    for_good: bool


class FlightChoices(TypedDict):
    group: str
    wards: list[str]
    landings: list[Landing]
    screen_range: float
    pursue: str | None  # a ship
    dash_range: float  # 0 unless it is a robot group that may make its secondary move


class RackChoice(TypedDict):
    ship: str
    system: int
    name: str
    reach: float
    standard_reach: float  # beyond this it takes an ER salvo
    arcs: list[str]  # as seen on the table; none for a heavy missile, which needs no range
    least: float  # that it must fly
    targets: list[str]  # for rockets, which need one and its range
    fuse: bool  # it may be `fused`


class MoveChoices(TypedDict):
    ship: str
    jump: bool  # it jumps now. If nobody says otherwise, nothing is near it
    ram: str | None


class AttackChoices(TypedDict):
    """A group, or a marker: for one that bursts, `targets` is all that it could catch."""

    unit: str
    targets: list[str]
    dash: bool
    reach: float  # a group's
    dash_range: float
    ranged: list[str]  # the targets whose range matters
    needles: bool  # it may name a ship's system


class DefenceOption(TypedDict):
    threat: str
    covering: str | None  # a friend, which must be within `cover` mu
    far: bool  # it is beyond `close` mu


class DefenceWeapon(TypedDict):
    system: int
    name: str
    arcs: list[str]  # none if it fires all round
    cover: float
    close: float
    split: bool  # this is its second die, which otherwise goes with the first
    options: list[DefenceOption]
    chosen: DefenceOption | None  # as it stands
    suggested: DefenceOption | None  # a captain's choice, until the ship's player has made any
    cost: str  # what firing it gives up, if anything


class DefenceChoices(TypedDict):
    ship: str
    weapons: list[DefenceWeapon]


class StripChoice(TypedDict):
    system: int
    name: str
    instruction: str
    units: list[str]


class FireChoices(TypedDict):
    ship: str
    targets: list[str]
    reach: float
    arcs: list[str]  # in which some weapon bears, as seen on the table
    fire_controls: int  # still free
    has_fired: bool
    beta_arcs: bool
    strips: list[StripChoice]


class RepairOption(TypedDict):
    system: int
    name: str
    suggested: int  # parties


class RepairChoices(TypedDict):
    ship: str
    parties: int
    most: int  # on one system
    systems: list[RepairOption]


class MeasureChoices(TypedDict):
    key: str
    title: str
    instruction: str
    units: list[str]  # any of which may be near
    ranged: bool
    near: list[DistanceView]  # as it stands


class DecideChoices(TypedDict):
    unit: str
    note: str
    slots: list[SlotView]
    chosen: list[str]  # as it stands


class Choices(TypedDict):
    """For the units that the seat may act for, its own first. Only the phase's list is filled."""

    orders: list[OrderChoices]
    fighters: list[FlightChoices]
    launch: list[RackChoice]
    move: list[MoveChoices]
    attacks: list[AttackChoices]
    defence: list[DefenceChoices]
    fire: list[FireChoices]
    repair: list[RepairChoices]
    cores: list[str]  # ships
    measure: list[MeasureChoices]
    decide: list[DecideChoices]


class PhaseView(TypedDict):
    name: PhaseName
    title: str


class ThrustView(TypedDict):
    turn: int
    turns: int
    phase: PhaseName
    phases: list[PhaseView]  # of a turn, less those that these fleets never need
    prompt: str  # what to do now, in a sentence or two
    initiative: int | None  # the side that won it this turn
    awaited: list[int]  # seats
    done: bool  # this seat has said so
    secret: bool  # in this phase a side's screen may show what the other must not see
    ships: list[ShipView]
    groups: list[GroupView]
    markers: list[MarkerView]
    choices: Choices
    safe_edges: list[str]  # by side; empty for none
    terms: list[str]  # how it is won, if there is more to it than points
    layout: list[str]  # where the scenario puts things
    briefing: str  # the seat's own side's
    score: list[int]
    result: Ended | None


class LoadChoice(TypedDict):
    load: int
    label: str


class WeaponAnswer(TypedDict):
    system: int
    name: str
    why_not: str  # empty if it can fire
    chosen: bool
    one_shot: bool  # only a captain fires it unasked
    cost: str  # why that is
    dice: int
    mean: float  # damage
    aims: list[int]  # the systems that a needle beam may name
    aim: int | None
    must_aim: bool
    loads: list[LoadChoice]  # if it has a choice
    load: int


class ShotAnswer(TypedDict):
    """The odds are for the weapons `chosen`."""

    weapons: list[WeaponAnswer]
    fire_controls: int  # free before this shot
    fire_controls_needed: int
    refusal: str  # why `fire` would be refused; empty if it would not
    mean: float
    any_damage: float | None  # chances, from 0 to 1; none if they cannot be worked out in time
    threshold: float | None
    kill: float | None
