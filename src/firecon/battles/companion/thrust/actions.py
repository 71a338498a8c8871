"""What a seat can do, and ask, in Full Thrust's companion.

Ships, groups and markers go by tag (`U1`, `U1a`, `M1`), systems by their place on the sheet from 0,
and ranges are in mu. A seat acts for any unit of its side, and for a side that has only captains.
"""

from typing import Annotated, Literal

from pydantic import Field

from firecon.battles.companion.shapes import Shape

Tag = Annotated[str, Field(max_length=20)]
Tags = Annotated[list[Tag], Field(max_length=200)]
Count = Annotated[int, Field(ge=0, le=9999)]
Range = Annotated[float, Field(ge=0, le=9999)]
Clock = Annotated[int, Field(ge=1, le=12)]
Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]  # as seen on the table, even if the ship has rolled
PhaseName = Literal[
    "set_up", "orders", "fighters", "launch", "move", "attacks", "defence", "fire", "repair",
    "cores", "over", "circles", "mines", "blasts", "flak", "lock", "facing", "discs",
    "big_guns", "emp", "release", "scramble", "dogfight", "repel", "shoot", "ranges", "evade",
    "board", "boarders", "resist", "areas",
]  # fmt: skip


class Finish(Shape):
    """`done`: the phase ends once no seat is awaited. `not_done` takes that back.

    `next` ends it for everyone, unless the other side is still writing orders.
    """

    do: Literal["done", "not_done", "next"]
    phase: PhaseName | None = None  # refused if it is no longer this phase


class End(Shape):
    """End the battle now, and score it."""

    do: Literal["end"]


class WriteOrder(Shape):
    """In `orders`. It replaces the ship's order: `P2+4`, `TP3 MD5`, `-; shroud; launch U1a`."""

    do: Literal["order"]
    ship: Tag
    text: str = Field(max_length=400)


class Sighting(Shape):
    """In `orders`: a captain writes a ship's order, in secret, from its nearest enemy's place."""

    do: Literal["sighting"]
    ship: Tag
    enemy: Tag
    range: Range
    bearing: Clock  # 12 is dead ahead of the ship


class Screen(Shape):
    """In `fighters`. With no ward, the group stops screening."""

    do: Literal["screen"]
    group: Tag
    ward: Tag | None = None


class Pursue(Shape):
    """In `fighters`."""

    do: Literal["pursue"]
    group: Tag
    ship: Tag


class Land(Shape):
    """In `fighters`."""

    do: Literal["land"]
    group: Tag
    ship: Tag
    joining: Tag | None = None
    for_good: bool = False  # a mass landing


class BreakAway(Shape):
    """In `fighters`: the enemy groups that it leaves fire their free round."""

    do: Literal["break_away"]
    group: Tag
    enemies: Tags


class LaunchOne(Shape):
    """In `launch`. The range is to where the marker is put, and picks a standard or an ER salvo."""

    do: Literal["launch"]
    ship: Tag
    system: Count
    range: Range = 0
    arc: Arc | None = None  # checked if it is given
    target: Tag | None = None  # for rockets
    fused: bool = False  # an antimatter missile that is to burst where it is put


class Leave(Shape):
    """By any seat at any time: the model has left the table."""

    do: Literal["leave"]
    ship: Tag
    safe: bool = False  # by its side's safe edge, in a scenario that gives it one


class Jump(Shape):
    """In `move`, for a ship that is `jumping`. `near` is all within 6 mu of where it jumps."""

    do: Literal["jump"]
    ship: Tag
    near: Tags = Field(default_factory=list)


class Ram(Shape):
    """In `move`: a ship that plotted a ram has ended within 2 mu of its target."""

    do: Literal["ram"]
    ship: Tag


class Distance(Shape):
    unit: Tag
    range: Range


class Distances(Shape):
    """Any seat may measure, so two may answer at once, each for different units."""

    near: list[Distance] = Field(max_length=200)
    # The units whose earlier answers it replaces. By default it replaces them all.
    replaces: list[Tag] | None = Field(default=None, max_length=400)


class Burst(Distances):
    """In `attacks`: what is near an AMT or a plasma bolt, once it has homed."""

    do: Literal["burst"]
    marker: Tag


class Measure(Distances):
    """The answer to one of the view's `measure`. A range is ignored unless it is `ranged`."""

    do: Literal["measure"]
    key: str = Field(max_length=40)


class Choose(Shape):
    """For a unit of the view's `decide`: the `text` of each option that it takes. It replaces."""

    do: Literal["choose"]
    unit: Tag
    texts: list[Annotated[str, Field(max_length=100)]] = Field(max_length=200)


class Seek(Shape):
    """In `attacks`: the ship that a salvo or a heavy missile attacks, or none."""

    do: Literal["seek"]
    marker: Tag
    target: Tag | None = None
    range: Range = 0
    system: Count | None = None  # for a needle missile


class Dash(Shape):
    """In `attacks`, or for robots in `fighters`: a secondary move, which costs endurance."""

    do: Literal["dash"]
    group: Tag


class Contact(Shape):
    """In `attacks`: the enemy groups that a group touches, and so dogfights. It replaces."""

    do: Literal["contact"]
    group: Tag
    enemies: Tags


class Strike(Shape):
    """In `attacks`: a ship, a marker or a group; several groups in a dogfight; or none."""

    do: Literal["attack"]
    group: Tag
    targets: Tags
    range: Range = 0
    system: Count | None = None  # for needle boats


class DefensiveShot(Shape):
    system: Count
    threat: Tag
    covering: Tag | None = None
    far: bool = False  # the friend, or the threat, is beyond the weapon's close range
    split: bool = False  # it is for the weapon's second die


class Defend(Shape):
    """In `defence`: it replaces the ship's shots. All are rolled as the phase ends."""

    do: Literal["defend"]
    ship: Tag
    shots: list[DefensiveShot] = Field(max_length=200)


class Weapon(Shape):
    system: Count
    aim: Count | None = None  # the target's system, for a needle beam
    load: Annotated[int, Field(ge=-1, le=999)] = 0  # a stinger's dice, or -1 for a leech


class Solution(Shape):
    ship: Tag
    target: Tag
    range: Range
    arc: Arc
    dust: bool = False
    astern: bool = False  # in the blind arc of a ship with beta arcs
    weapons: list[Weapon] | None = Field(None, max_length=200)  # by default, those `chosen`


class Fire(Solution):
    """In `fire`: one ship at one target. It may then fire other weapons at another."""

    do: Literal["fire"]


class FireStrip(Shape):
    """In `fire`: a spinal mount, and the range to all that is in its strip."""

    do: Literal["strip"]
    ship: Tag
    system: Count
    near: list[Distance] = Field(max_length=200)


class Job(Shape):
    system: Count
    parties: Count


class Repair(Shape):
    """In `repair`: all of one ship's jobs, rolled at once. By default, those `suggested`."""

    do: Literal["repair"]
    ship: Tag
    jobs: list[Job] | None = Field(None, max_length=200)


class Scram(Shape):
    """In `cores`."""

    do: Literal["dump", "abandon"]
    ship: Tag


class SetShip(Shape):
    """An override, by any seat at any time. It changes what is given, with no threshold check."""

    do: Literal["set_ship"]
    ship: Tag
    hull_lost: Count | None = None
    armour: list[Count] | None = Field(None, max_length=20)  # boxes left, innermost first
    system: Count | None = None  # with `status`. A drive takes one more hit, or loses them all
    status: Literal["working", "lost", "wrecked", "spent"] | None = None
    drive_hits: Annotated[int, Field(ge=0, le=2)] | None = None
    salvoes: list[Count] | None = Field(None, max_length=200)
    course: Clock | None = None  # under vector movement, its facing
    velocity: Annotated[int, Field(ge=0, le=999)] | None = None
    drift: Annotated[float, Field(ge=0, le=12)] | None = None  # the course of a vector ship
    rolled: bool | None = None
    fate: Literal["fighting", "hulk", "fled", "destroyed", "safe"] | None = None


class SetGroup(Shape):
    """An override."""

    do: Literal["set_group"]
    group: Tag
    fighters: Count | None = None
    endurance: Count | None = None
    armed: bool | None = None
    place: Literal["aboard", "flying"] | None = None


class SetMarker(Shape):
    """An override. At strength 0 the marker goes."""

    do: Literal["set_marker"]
    marker: Tag
    strength: Count


class Damage(Shape):
    """An override, for terrain and the like. Armour takes it first, and thresholds are rolled."""

    do: Literal["damage"]
    ship: Tag
    points: Annotated[int, Field(ge=1, le=9999)]


Override = SetShip | SetGroup | SetMarker | Damage
Step = (
    WriteOrder | Sighting | Screen | Land | BreakAway | LaunchOne | Leave | Jump | Ram | Burst
    | Pursue | Seek | Dash | Contact | Strike | Defend | Fire | FireStrip
    | Repair | Scram | Measure | Choose
)  # fmt: skip
ThrustAction = Annotated[Finish | End | Step | Override, Field(discriminator="do")]


class AskShot(Solution):
    """Answered with a `ShotAnswer`."""

    ask: Literal["shot"]


class AskOrder(Shape):
    """Answered with a `ShownOrder`, or refused as the order would be."""

    ask: Literal["order"]
    ship: Tag
    text: str = Field(max_length=400)


ThrustQuestion = Annotated[AskShot | AskOrder, Field(discriminator="ask")]
