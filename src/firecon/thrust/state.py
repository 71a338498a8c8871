"""Everything that changes in a battle, and the few changes that every chapter makes."""

from typing import Final, Literal

from firecon.core.dice import Dice
from firecon.core.journal import Journal
from firecon.core.refusal import Refusal
from firecon.thrust.events import ThrustEvent
from firecon.thrust.fit import LOST, STATUS_NAMES, WRECKED, Fit
from firecon.thrust.helm import Move
from firecon.thrust.rules import DRIVE
from firecon.thrust.sheet import System
from firecon.thrust.ship import FATE_NAMES, Ship
from firecon.thrust.table import Marker, Table

RefitCause = Literal["threshold", "needle", "spent", "repair", "recovered"]
FateCause = Literal["hull", "power_core", "life_support", "dumped", "abandoned", "edge"]


class State:
    """Views share `markers`, `boundaries`, and the items of `plots` and `ready`.

    Those are replaced and never changed.
    """

    def __init__(self, table: Table, ships: list[Ship], dice: Dice, journal: Journal | None):
        self.table: Final = table
        self.ships: Final = ships
        self.dice: Final = dice
        self.journal: Final = journal
        self.logging: Final[bool] = journal is not None
        self.turn = 0
        self.initiative = 0  # the side that won it
        self.plots: list[dict[int, Move]] = [{}, {}]  # secret until ships move
        self.ready: list[list[int]] = [[], []]  # ships yet to launch, or to fire
        self.markers: list[Marker] = []
        self.markers_placed = 0
        self.boundaries: dict[int, int] = {}  # rolled arcs, by `pair`
        self.ship_turns = 0

    def copy(self) -> "State":
        state = State(self.table, self.ships.copy(), self.dice.copy(), None)
        state.turn = self.turn
        state.initiative = self.initiative
        state.plots = self.plots.copy()
        state.ready = self.ready.copy()
        state.markers = self.markers
        state.markers_placed = self.markers_placed
        state.boundaries = self.boundaries
        state.ship_turns = self.ship_turns
        return state

    def log(self, event: ThrustEvent) -> None:
        """Callers test `logging` first, so that studies build no events."""
        if self.journal is not None:
            self.journal.add(event)

    def edit(self, index: int) -> Ship:
        """Replace a ship with a copy that no view holds, and return it to be changed."""
        ship = self.ships[index].copy()
        self.ships[index] = ship
        return ship

    def ship(self, index: int, rule: str) -> Ship:
        """The ship on the table that an order names."""
        if not 0 <= index < len(self.ships):
            raise Refusal("", "there is no such ship", rule)
        ship = self.ships[index]
        if not ship.on_table():
            raise ship.refusal("it is no longer on the table", rule)
        return ship

    def own_ship(self, side: int, index: int, rule: str) -> Ship:
        ship = self.ship(index, rule)
        if ship.side != side:
            raise ship.refusal("it takes its orders from the other side", rule)
        return ship

    def stand_down(self, ship: Ship) -> None:
        """The ship has had, or lost, its go in this phase."""
        ready = self.ready[ship.side]
        if ship.index in ready:
            ready = ready.copy()
            ready.remove(ship.index)
            self.ready[ship.side] = ready

    def refit(
        self, index: int, fit: Fit, systems: list[System], cause: RefitCause, rule: str
    ) -> Ship:
        ship = self.edit(index)
        ship.fit = fit
        if self.logging:
            self.log(
                {
                    "kind": "systems",
                    "rule": rule,
                    "ship": index,
                    "cause": cause,
                    "systems": [system.index for system in systems],
                    "status": [STATUS_NAMES[_status(fit, system)] for system in systems],
                    "thrust": fit.thrust,
                }
            )
        return ship

    def seal_fate(self, index: int, fate: int, cause: FateCause, rule: str) -> Ship:
        ship = self.edit(index)
        ship.fate = fate
        if self.logging:
            name = FATE_NAMES[fate]
            self.log({"kind": "fate", "rule": rule, "ship": index, "fate": name, "cause": cause})
        return ship


def _status(fit: Fit, system: System) -> int:
    if system.role == DRIVE and fit.drive_hits > 0:
        return LOST if fit.drive_hits > fit.drive_wrecked else WRECKED
    return fit.status[system.index]
