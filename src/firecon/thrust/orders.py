"""The decisions of a turn and the order that answers each. Ships and systems go by index."""

from typing import Final

from firecon.core.game import Order
from firecon.thrust.helm import Move

PLOT: Final = "plot"
LAUNCH: Final = "launch"
DEFEND: Final = "defend"
FIRE: Final = "fire"
REPAIR: Final = "repair"
SCRAM: Final = "scram"

NONE: Final = -1


class Plot(Order):
    """Moves by ship. A ship that is left out goes straight on (FT-MOVE-3)."""

    def __init__(self, moves: dict[int, Move]) -> None:
        self.moves: Final = moves


class Placement:
    def __init__(self, rack: int, x: float, y: float) -> None:
        self.rack: Final = rack
        self.x: Final = x
        self.y: Final = y


class Launch(Order):
    """One ship's ordnance. With `NONE` for the ship, the side launches no more this turn."""

    def __init__(self, ship: int, placements: list[Placement]) -> None:
        self.ship: Final = ship
        self.placements: Final = placements


class Assignment:
    """A defensive weapon, its marker's number, and the friend it covers or `NONE`."""

    def __init__(self, ship: int, weapon: int, marker: int, covering: int = NONE) -> None:
        self.ship: Final = ship
        self.weapon: Final = weapon
        self.marker: Final = marker
        self.covering: Final = covering


class Defend(Order):
    def __init__(self, assignments: list[Assignment]) -> None:
        self.assignments: Final = assignments


class Shot:
    """A weapon, its target, and for a needle beam the system that it aims at."""

    def __init__(self, weapon: int, target: int, system: int = NONE) -> None:
        self.weapon: Final = weapon
        self.target: Final = target
        self.system: Final = system


class Fire(Order):
    """All of one ship's shots. With `NONE` for the ship, the side fires no more this turn."""

    def __init__(self, ship: int, shots: list[Shot]) -> None:
        self.ship: Final = ship
        self.shots: Final = shots


class Job:
    def __init__(self, ship: int, system: int, parties: int) -> None:
        self.ship: Final = ship
        self.system: Final = system
        self.parties: Final = parties


class Repair(Order):
    def __init__(self, jobs: list[Job]) -> None:
        self.jobs: Final = jobs


class Scram(Order):
    """The ships that dump an unstable core, and those whose crews abandon it (FT-CORE-3)."""

    def __init__(self, dump: list[int], abandon: list[int]) -> None:
        self.dump: Final = dump
        self.abandon: Final = abandon
