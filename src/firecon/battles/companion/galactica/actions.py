"""What a seat can do in Galactica's companion. Units, bays, shields and facings count from 0."""

from typing import Annotated, Literal

from pydantic import Field

from firecon.battles.companion.shapes import Shape
from firecon.galactica.charts import FULL_FLIGHT, IMPULSES, TOP_SPEED

Count = Annotated[int, Field(ge=0, le=9999)]
Hexside = Annotated[int, Field(ge=0, le=5)]
Speed = Annotated[int, Field(ge=0, le=TOP_SPEED)]
ByShield = Annotated[list[Count], Field(min_length=6, max_length=6)]


class Deploy(Shape):
    """The side's whole secret set-up, as order text."""

    do: Literal["deploy"]
    text: str = Field(max_length=5000)


class Finish(Shape):
    """`done` and `not_done` are for the set-up, energy and an impulse. `end` ends the battle."""

    do: Literal["done", "not_done", "end"]


class Next(Shape):
    """Resolve this impulse's fire, and go on, whoever is not done. 33 ends the turn."""

    do: Literal["next"]
    to: int | None = Field(default=None, ge=2, le=IMPULSES + 1)  # by default, the next stop


class OfUnit(Shape):
    unit: Count


class Form(Shape):
    """An `Allocation`."""

    speed: Speed
    fire_control: bool
    shields: bool
    capacitor: Count
    armed: list[Count] = Field(max_length=200)
    general: Count
    specific: ByShield
    repair: ByShield


class Energy(OfUnit):
    """A speed alone repeats the rest of last turn's energy. With neither, all of it repeats."""

    do: Literal["energy"]
    speed: Speed | None = None
    allocation: Form | None = None


class Aim(OfUnit):
    """Asks which weapons bear. `arc` is a clock bearing, with 0 dead ahead."""

    target: Count
    range: Count = 0
    arc: int = Field(default=0, ge=0, le=11)


class Fire(Aim):
    do: Literal["fire"]
    shield: Hexside = 0
    guns: list[Count] | None = Field(default=None, max_length=500)  # by default, all that bear


class Dive(OfUnit):
    do: Literal["dive"]
    target: Count
    squads: Count = 1
    bay: Count
    shield: Hexside


class Land(OfUnit):
    do: Literal["land"]
    target: Count
    bay: Count


class Launch(OfUnit):
    do: Literal["launch"]
    facing: Hexside
    speed: Speed


class Switch(OfUnit):
    """A craft that switches on says where its counter is."""

    do: Literal["switch"]
    hex: Count = 0
    facing: Hexside = 0


class Plot(OfUnit):
    do: Literal["plot"]
    moves: list[Count] = Field(max_length=IMPULSES)  # places in `MANOEUVRES`


class Leave(OfUnit):
    do: Literal["leave"]
    edge: Literal["north", "east", "south", "west"]


class SetBoxes(OfUnit):
    do: Literal["boxes"]
    part: str = Field(max_length=40)
    left: Count


class SetFighters(OfUnit):
    do: Literal["fighters"]
    ordinary: list[Count] = Field(max_length=FULL_FLIGHT)
    squads: list[Count] = Field(max_length=FULL_FLIGHT)


class SetSpeed(OfUnit):
    do: Literal["speed"]
    speed: Speed


class SetHex(OfUnit):
    do: Literal["hex"]
    hex: Count
    facing: Hexside


class Damage(OfUnit):
    do: Literal["damage"]
    points: int = Field(ge=1, le=999)
    shield: Hexside = 0


class Destroy(OfUnit):
    do: Literal["destroy"]


Order = Energy | Fire | Dive | Land | Launch | Switch | Plot
Override = Leave | SetBoxes | SetFighters | SetSpeed | SetHex | Damage | Destroy
GalacticaAction = Annotated[Deploy | Finish | Next | Order | Override, Field(discriminator="do")]
