"""The decisions of a turn, and the instructions that an order is made of."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.core.game import Order
from firecon.galactica.setup import NONE

# Decisions. Those from BRIEF on come in each impulse, in this order (GAL-SEQ-1).
DEPLOY: Final = "deploy"
ENERGY: Final = "energy"
BRIEF: Final = "brief"
DIVE: Final = "dive"
PLOT: Final = "plot"
MOVE: Final = "move"
CLOAK: Final = "cloak"
LAND: Final = "land"
LAUNCH: Final = "launch"
REBRIEF: Final = "rebrief"
FIRE: Final = "fire"

# How often a side is asked. Pace is public, so pauses tell the enemy nothing more.
STEP: Final = 0  # at every stage in which it might act
WATCH: Final = 1  # now and then, on news, shots and chances to dive
RUN: Final = 2  # for energy alone
QSE: Final = 3  # when a generator can be switched, and when its craft has a shot
PACES: Final = ["step", "watch", "run", "qse"]

# Standing orders hold until another takes their slot. Any decision may give them.
HELM_SLOT: Final = 0
GUNS_SLOT: Final = 1
QSE_SLOT: Final = 2
DIVE_SLOT: Final = 3
BAY_SLOT: Final = 4
STANDING: Final = {
    "hold course": HELM_SLOT,
    "pursue": HELM_SLOT,
    "escort": HELM_SLOT,
    "guard": HELM_SLOT,
    "avoid": HELM_SLOT,
    "go to": HELM_SLOT,
    "leave by": HELM_SLOT,
    "return to": HELM_SLOT,
    "fire within": GUNS_SLOT,
    "hold fire": GUNS_SLOT,
    "stay as you are": QSE_SLOT,
    "stay phased": QSE_SLOT,
    "stay normal": QSE_SLOT,
    "pop in": QSE_SLOT,
    "dive on": DIVE_SLOT,
    "no dive": DIVE_SLOT,
    "launch when ready": BAY_SLOT,
    "launch and rearm": BAY_SLOT,
    "stay aboard": BAY_SLOT,
}
FRIENDLY: Final = ("escort", "guard", "return to")  # these name a friend, and the rest an enemy

# Direct instructions act at once, in place of the unit's standing order for that decision.
DIRECT: Final = {
    "squads": [DEPLOY],
    "start at": [DEPLOY],
    "start phased": [DEPLOY],
    "energy": [ENERGY],
    "speed": [ENERGY],
    "dive": [DIVE],
    "move": [PLOT, MOVE],
    "switch": [CLOAK],
    "land on": [LAND],
    "launch": [LAUNCH],
    "regroup": [LAUNCH],
    "fire": [FIRE],
    "wait": [DIVE, CLOAK, LAND, LAUNCH, FIRE],
}
REPEATED: Final = ("fire", "dive")  # a unit may have several of one of these, or one of any other


@mypyc_attr(acyclic=True)
class Instruction:
    """One line of an order. `order_text.FORMS` gives each verb's values; NONE is one left out.

    Units, weapons and bays go by index.
    """

    def __init__(
        self, unit: int, verb: str, target: int = NONE, values: list[int] | None = None
    ) -> None:
        self.unit: Final = unit
        self.verb: Final = verb
        self.target: Final = target
        self.values: Final[list[int]] = [] if values is None else values
        self.slot: Final[int] = STANDING.get(verb, NONE)  # NONE for a direct instruction
        # Standing orders have no more values than these, which are read on every impulse.
        count = len(self.values)
        self.first: Final[int] = self.values[0] if count > 0 else NONE
        self.second: Final[int] = self.values[1] if count > 1 else NONE
        self.third: Final[int] = self.values[2] if count > 2 else NONE

    def value(self, index: i64, default: int = NONE) -> int:
        value = self.values[index] if index < len(self.values) else NONE
        return default if value == NONE else value


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Allocation:
    """Where a turn's energy goes (GAL-NRG-1). What is left over recharges the batteries."""

    def __init__(self, speed: int) -> None:
        self.speed = speed
        self.fire_control = True
        self.shields = True
        self.capacitor = 0  # half points put in
        self.armed: list[int] = []  # pulsars or turbolasers
        self.general = 0
        self.specific = [0, 0, 0, 0, 0, 0]
        self.repair = [0, 0, 0, 0, 0, 0]


@mypyc_attr(acyclic=True)
class Allocate(Instruction):
    def __init__(self, unit: int, allocation: Allocation) -> None:
        super().__init__(unit, "energy")
        self.allocation: Final = allocation


@final
@mypyc_attr(free_list_len=1)
class Orders(Order):
    """`pace` is the side's pace from now on; `wake` also asks it after that many impulses.

    `hide_at` is the captive's hex, for a side that has one to hide.
    """

    def __init__(
        self,
        instructions: list[Instruction],
        pace: int = NONE,
        wake: int = NONE,
        hide_at: int = NONE,
    ) -> None:
        self.instructions: Final = instructions
        self.pace: Final = pace
        self.wake: Final = wake
        self.hide_at: Final = hide_at


# The direct instructions of both sides for one decision, by unit.
Given = dict[int, list[Instruction]]


def is_given(given: Given, unit: i64) -> bool:
    return len(given) > 0 and unit in given
