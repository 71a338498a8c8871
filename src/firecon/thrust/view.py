"""What one side of a Full Thrust battle may know."""

from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.game import View
from firecon.thrust.combat.can_fire import open_arcs
from firecon.thrust.model.groups import Group
from firecon.thrust.model.mines import Disc, Mine
from firecon.thrust.model.secrets import NOTHING_HIDDEN, Known
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import PLOT, Plot, Targets
from firecon.thrust.space.lines_of_fire import target_arcs


@mypyc_attr(free_list_len=1)
class ThrustView(View):
    """It holds only its own side's plot, targets and secrets.

    A hidden ship is not on the table, except to its own side while it plots. A ship with a
    secret reflex field is `busy` only to its own side, and is still asked for its go.
    """

    def __init__(self, state: State, side: int, decision: str) -> None:
        super().__init__(side, decision, state.turn)
        self.table: Final[Table] = state.table
        known = Known(state.secrets, state.ships, side) if state.secrets.exist else NOTHING_HIDDEN
        plotting = known is not NOTHING_HIDDEN and decision == PLOT
        self.known: Final = known
        ships = state.ships_known_to(side) if plotting or state.turn == 0 else state.shown_ships()
        self.ships: Final[list[Ship]] = (
            ships if known is NOTHING_HIDDEN else known.own.with_fields(ships, side)
        )
        self.groups: Final[list[Group]] = state.shown_groups()
        self.markers: Final[list[Marker]] = state.markers
        self.mines: Final[list[Mine]] = state.mines
        self.discs: Final[list[Disc]] = state.discs
        self.initiative: Final[int] = state.initiative
        self.plot: Final[Plot] = state.plots[side]
        self.targets: Final[Targets] = state.targets[side]
        self.reserves: Final[list[int]] = state.reserves[side]
        self.ready: Final[list[int]] = state.ready[side]  # own groups or ships yet to have a go
        self.enemy_ready: Final[list[int]] = state.ready[1 - side]
        self.boundaries: Final[dict[int, int]] = state.boundaries
        self.progress: Final[list[int]] = state.progress  # toward each of `table.goals`

    def friends(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.side == self.side and ship.on_table()]

    def fleet(self) -> list[Ship]:
        """The `friends`, and the side's hidden ships as they truly are."""
        ships = [self.known.own.selves.get(ship.index, ship) for ship in self.ships]
        return [ship for ship in ships if ship.side == self.side and ship.on_table()]

    def enemies(self) -> list[Ship]:
        return [ship for ship in self.ships if ship.side != self.side and ship.on_table()]

    def firing_arcs(self, ship: Ship, target: Ship) -> int:
        """The arc through which a ship may fire at a target now: none, one, or a choice."""
        arcs = target_arcs(self.table, self.boundaries, ship, target)
        return arcs & open_arcs(self.table, ship.thrusted, ship.base)
