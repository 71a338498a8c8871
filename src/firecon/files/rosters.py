"""Units that go from one battle to the next, in any game."""

from collections.abc import Sequence
from typing import Any, Protocol

from pydantic import BaseModel

from firecon.core.dice import Dice
from firecon.files.forms import as_lookup


class RosterUnit(BaseModel):
    """A ship or a flight, as plain data."""

    name: str
    designs: list[str]  # the name of its design, then any others that it goes by
    keys: dict[str, Any]  # what its game needs to make it again
    fighters: int = 0  # that it has left, if it is a flight
    damage: str = ""  # in words
    lost: bool = False
    listed: bool = True  # false if it was lost in the only battle that it was meant for
    stays: bool = False  # a base fights only where a scenario names it

    def answers_to(self, wanted: str) -> bool:
        return as_lookup(wanted) in map(as_lookup, [self.name, *self.designs])


class Counted(BaseModel):
    """A unit in a scenario, as its goals see it."""

    tag: str
    names: list[str]  # its own, then its design's
    is_ship: bool = True
    secret: bool = False  # no goal may count it
    crippled: bool = False
    bays: int = 0
    bays_closed: int = 0

    def answers_to(self, wanted: str) -> bool:
        return as_lookup(wanted) in map(as_lookup, self.names)


class Forces(Protocol):
    """The units of one set-up, and what its game's rules do with them between battles."""

    def listed(self, side: int) -> list[RosterUnit]:
        """Those that the scenario gives the side."""

    def counted(self, side: int) -> list[Counted]: ...

    def left(self, side: int, state: Any) -> list[RosterUnit]:
        """Those `listed`, as the battle has left them. `state` is the game's own."""

    def squads(self, side: int, state: Any) -> int:
        """Death Squads that have not been used."""

    def field(
        self,
        keys: dict[str, Any],
        named: Sequence[Sequence[RosterUnit | None]],
        others: Sequence[Sequence[RosterUnit]],
    ) -> None:
        """Put other units in a copy of the scenario's keys. Both lists are by side.

        `named` take the places of those `listed`, and `others` are found places.
        """

    def read(self, lines: list[dict[str, Any]]) -> list[RosterUnit]:
        """New units, from lines as a fleet or a ship's `aboard` has them."""

    def refitted(self, unit: RosterUnit, model: RosterUnit) -> RosterUnit:
        """To the model's design."""

    def week(self, unit: RosterUnit, dice: Dice) -> tuple[RosterUnit, str]:
        """After a week of repair and resupply, and a line for the log if anything was done."""
