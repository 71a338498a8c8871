"""The kinds of phase that an edition lists."""

import re
from collections.abc import Callable
from typing import Final, Generic, TypeVar

from firecon.core.game import Order
from firecon.thrust.choices import Choices, Option, UnitT
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.phases.notation import Line, Names
from firecon.thrust.view import ThrustView

# Who owes an order is a bit for each side.
NEITHER: Final = 0
BOTH: Final = 3
BATTLE_OVER: Final = -1

# What a phase acts on, a bit for each. The referee skips it while the battle has none of them.
SHIPS: Final = 1
GROUPS: Final = 2
MARKERS: Final = 4
TERRAIN: Final = 8
GOALS: Final = 16

_BY_SYSTEM: Final = re.compile(r"(\w+) (\w+) ([0-9,]+) (.+)")

OrderT = TypeVar("OrderT")  # an `Order`; compiled, a bound would be checked at every call


def in_battle(state: State) -> int:
    """What there is to act on, besides ships."""
    table = state.table
    units = (GROUPS if state.groups else 0) | (MARKERS if state.markers else 0)
    return units | (TERRAIN if table.terrain else 0) | (GOALS if table.goals else 0)


def owed_by(sides: list[int]) -> int:
    owing = NEITHER
    for side in sides:
        owing |= 1 << side
    return owing


class Phase:
    acts_on = SHIPS

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        """Whether a battle of these ships, as built, has any use for it."""
        return True

    def begin(self, state: State) -> int:
        """Do what needs no order, and say who owes one, from public facts only."""
        raise NotImplementedError


class Step(Phase):
    """A phase that asks nothing."""

    def __init__(
        self,
        run: Callable[[State], None],
        acts_on: int = SHIPS,
        only_if: Callable[[Table, list[Ship]], bool] | None = None,
    ) -> None:
        self.run: Final = run
        self.acts_on = acts_on
        self.only_if: Final = only_if

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return self.only_if is None or self.only_if(table, ships)

    def begin(self, state: State) -> int:
        self.run(state)
        return NEITHER


class EndIf(Phase):
    def __init__(self, over: Callable[[State], bool]) -> None:
        self.over: Final = over

    def begin(self, state: State) -> int:
        return BATTLE_OVER if self.over(state) else NEITHER


class Decision(Phase, Generic[OrderT, UnitT]):
    """A phase that asks for orders. The referee plays it without ever listing its choices."""

    name: str  # saves and pages know it by this, so an edition lists it once
    order_type: type[Order]
    form: str  # the pattern of what follows a tag
    example: str
    one_at_a_time = False  # the sides take turns to give an order for a unit of `State.ready`

    def check(self, state: State, side: int, order: OrderT) -> None:
        raise NotImplementedError

    def apply(self, state: State, side: int, order: OrderT) -> None:
        raise NotImplementedError

    def resolve(self, state: State, orders: list[OrderT | None]) -> int:
        """Apply the orders, by side, and say who owes another."""
        last = 0
        for side in range(len(orders)):
            order = orders[side]
            if order is not None:
                self.apply(state, side, order)
                last = side
        return self.next_go(state, 1 - last) if self.one_at_a_time else NEITHER

    def next_go(self, state: State, side: int) -> int:
        """This side if it has a unit ready, otherwise the other."""
        if not state.ready[side]:
            side = 1 - side
        return 1 << side if state.ready[side] else NEITHER

    def parse(self, names: Names, lines: list[Line]) -> OrderT:
        raise NotImplementedError

    def format(self, ships: list[Ship], groups: list[Group], order: OrderT) -> list[str]:
        raise NotImplementedError

    def actors(self, view: ThrustView) -> list[UnitT]:
        """The side's units that can be given an order."""
        raise NotImplementedError

    def choices(self, view: ThrustView, unit: UnitT) -> Choices[UnitT]:
        """All that one of the `actors` may do."""
        raise NotImplementedError

    def outline(self, view: ThrustView) -> list[Choices[UnitT]]:
        """Every actor's choices, less what would grow faster than the number of units."""
        return [self.choices(view, unit) for unit in self.actors(view)]

    def split(self, view: ThrustView, order: OrderT) -> dict[str, str]:
        """An order's instructions, by the key of the slot that each fills."""
        slots: dict[str, str] = {}
        for line in self.format(view.ships, view.groups, order):
            match = _BY_SYSTEM.fullmatch(line)
            if match is None:
                slots[line.partition(" ")[0]] = line
                continue
            for system in match[3].split(","):
                slots[f"{match[1]} {system}"] = f"{match[1]} {match[2]} {system} {match[4]}"
        return slots

    def taken(self, view: ThrustView, order: OrderT) -> list[Option]:
        """The options that an order takes, if `outline` lists none."""
        return []
