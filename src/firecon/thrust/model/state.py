"""Everything that changes in a battle, and the few changes that every chapter makes."""

from typing import Final, Literal

from firecon.core.dice import Dice, SeededDice
from firecon.core.game import BaseState
from firecon.core.journal import EVERYONE, Journal, side_only
from firecon.core.lists import place_of
from firecon.core.refusal import Refusal
from firecon.thrust.design.rules import MAGAZINE
from firecon.thrust.design.sheet import System
from firecon.thrust.model.events import FateCause, ThrustEvent
from firecon.thrust.model.fit import SPENT, STATUS_NAMES, Fit
from firecon.thrust.model.groups import FLYING, Group
from firecon.thrust.model.mines import NO_DISCS
from firecon.thrust.model.secrets import NO_SECRETS, shuffled
from firecon.thrust.model.ship import BOGEY, DUE, FATE_NAMES, VANISHED, Ship
from firecon.thrust.model.table import Marker, Table, marker_place
from firecon.thrust.orders import NO_PLOT, Plot, Targets
from firecon.thrust.space.arcs import course_toward
from firecon.thrust.space.rims import clear_spot

RefitCause = Literal[
    "threshold", "needle", "misfire", "spent", "party", "repair", "recovered", "dumped", "override"
]
_NO_FUSES: Final[list[int]] = []
_PLACES: Final = 16  # across a zone

_AWAY: Final = {DUE: "has yet to arrive", VANISHED: "is cloaked", BOGEY: "is one of the bogeys"}
_NO_PLOTS: Final[list[tuple[int, Plot]]] = []


class State(BaseState):
    """Views share `table`, `markers`, `boundaries`, `progress`, and each plot and `ready` list.

    Those, `targets` and `secrets` are replaced and never changed. `ships` is what both sides see.
    """

    def __init__(
        self,
        table: Table,
        ships: list[Ship],
        groups: list[Group],
        dice: Dice,
        journal: Journal | None,
    ):
        super().__init__(dice, journal)
        self.table = table
        self.drifts = 0  # the moves that its terrain has made
        self.ships: Final = ships
        self.groups: Final = groups
        # The copies that views share, until one of the units is replaced.
        self._shown_ships: list[Ship] | None = None
        self._shown_groups: list[Group] | None = None
        self.threats: object = None  # the defence phase keeps those that it found here
        self.secrets = NO_SECRETS
        self.unobeyed = _NO_PLOTS  # hidden ships and their plots, only while ships move
        self.turn = 0
        self.initiative = 0  # the side that won it
        self.plots = [NO_PLOT, NO_PLOT]  # secret until ships move
        self.targets: list[Targets] = [{}, {}]  # secret for good
        self.reserves: list[list[int]] = [[], []]  # secret: by ship, its Repair pool (FT-SV-2)
        self.ready: list[list[int]] = [[], []]  # groups yet to fly; ships yet to launch, or fire
        self.launching = False  # the groups now flying are those just launched
        self.holding_checks = False  # while Continuum's ships move
        self.markers: list[Marker] = []
        self.markers_placed = 0
        self.mines = table.mines
        self.mines_laid = len(table.mines)
        self.discs = NO_DISCS
        self.fuses = _NO_FUSES  # the ships that will set off suicide charges; secret
        self.boundaries: dict[int, int] = {}  # rolled arcs, by `pair`
        self.progress = [0] * len(table.goals)  # as the last turn ended

    def copy(self) -> "State":
        state = State(self.table, self.ships.copy(), self.groups.copy(), self.dice.copy(), None)
        state.drifts = self.drifts
        state.progress = self.progress
        state.secrets = self.secrets
        state.unobeyed = self.unobeyed
        state.turn = self.turn
        state.initiative = self.initiative
        state.plots = self.plots.copy()
        state.targets = self.targets
        state.reserves = self.reserves
        state.ready = self.ready.copy()
        state.launching = self.launching
        state.holding_checks = self.holding_checks
        state.markers = self.markers
        state.markers_placed = self.markers_placed
        state.mines = self.mines
        state.mines_laid = self.mines_laid
        state.discs = self.discs
        state.fuses = self.fuses
        state.boundaries = self.boundaries
        state.ship_turns = self.ship_turns
        return state

    def log(self, event: ThrustEvent) -> None:
        """Callers test `logging` first, so that studies build no events."""
        if self.journal is not None:
            self.journal.add(event, EVERYONE)

    def tell(self, side: int, event: ThrustEvent) -> None:
        """An event that one side alone sees."""
        if self.journal is not None:
            self.journal.add(event, side_only(side))

    def ships_known_to(self, side: int) -> list[Ship]:
        """A new list, with the true selves of the side's hidden ships."""
        if self.turn == 0:
            return self.line_up(side)
        ships = self.ships.copy()
        for ship in self.secrets.selves.values():
            if ship.side == side:
                ships[ship.index] = ship
        return ships

    def line_up(self, side: int) -> list[Ship]:
        """A new list, with the side's ships where they start unless it deploys them.

        Bogeys of a size change places in secret, or the line would tell which is which (FT-SEN-1).
        A cloaked ship stands anywhere in the zone, or the enemy would know where (FT-CLK-2).
        """
        ships = self.ships.copy()
        zone = self.table.zones[side]
        if zone is None:
            return ships
        cloaked = [n for n in zone.ships if ships[n].start.cloaked_from]
        if not cloaked and not self.table.options.bogeys:
            return ships
        # It is worked out again for each view, so it must take no roll from scripted dice.
        dice = SeededDice(self.dice.stream(f"line-up {side}").save()["key"])
        if self.table.options.bogeys:
            bogeys = [ships[n] for n in zone.ships if n not in cloaked]
            for index, other in shuffled(bogeys, dice).items():
                ships[index] = ships[index].copy()
                ships[index].place(other.x, other.y, other.course, other.velocity)
        for index in cloaked:
            ship = ships[index] = ships[index].copy()
            x = zone.west + (zone.east - zone.west) * dice.roll(_PLACES - 1) / _PLACES
            y = zone.south + (zone.north - zone.south) * dice.roll(_PLACES - 1) / _PLACES
            x, y = clear_spot(self.table, x, y, zone)
            inward = course_toward(self.table.width / 2 - x, self.table.height / 2 - y)
            ship.place(x, y, inward, ship.velocity)
        return ships

    def true_ships(self) -> list[Ship]:
        """Every ship as it truly is. No player may see these while the battle goes on."""
        return [self.secrets.selves.get(ship.index, ship) for ship in self.ships]

    def shown_ships(self) -> list[Ship]:
        if self._shown_ships is None:
            self._shown_ships = self.ships.copy()
        return self._shown_ships

    def shown_groups(self) -> list[Group]:
        if self._shown_groups is None:
            self._shown_groups = self.groups.copy()
        return self._shown_groups

    def put(self, ship: Ship) -> Ship:
        """Replace the ship that has its index. Only this and `edit` may write to `ships`."""
        self.ships[ship.index] = ship
        self._shown_ships = None
        return ship

    def edit(self, index: int) -> Ship:
        """Replace a ship with a copy that no view holds, and return it to be changed."""
        ship = self.ships[index].copy()
        self.ships[index] = ship
        self._shown_ships = None
        return ship

    def edit_group(self, index: int) -> Group:
        group = self.groups[index].copy()
        self.groups[index] = group
        self._shown_groups = None
        return group

    def edit_marker(self, number: int) -> Marker:
        place = marker_place(self.markers, number)
        self.markers = self.markers.copy()
        marker = self.markers[place] = self.markers[place].copy()
        return marker

    def own_group_anywhere(self, side: int, index: int, rule: str) -> Group:
        """The side's group that an order names, in flight or not."""
        if not 0 <= index < len(self.groups):
            raise Refusal("", "there is no such group", rule)
        group = self.groups[index]
        if group.side != side:
            raise group.refusal("it takes its orders from the other side", rule)
        return group

    def own_group(self, side: int, index: int, rule: str) -> Group:
        """The group in flight that an order names."""
        group = self.own_group_anywhere(side, index, rule)
        if group.place != FLYING:
            raise group.refusal("it is not in flight", rule)
        return group

    def own_ship_anywhere(self, side: int, index: int, rule: str) -> Ship:
        """The side's ship that an order names, even if it has left the table or died."""
        if not 0 <= index < len(self.ships):
            raise Refusal("", "there is no such ship", rule)
        ship = self.ships[index]
        if ship.side != side:
            raise ship.refusal("it takes its orders from the other side", rule)
        return ship

    def ship(self, index: int, rule: str) -> Ship:
        """The ship on the table that an order names."""
        if not 0 <= index < len(self.ships):
            raise Refusal("", "there is no such ship", rule)
        ship = self.ships[index]
        if not ship.on_table():
            gone = _AWAY.get(ship.fate, "is no longer on the table")
            raise ship.refusal(f"it {gone}", rule)
        return ship

    def own_ship(self, side: int, index: int, rule: str) -> Ship:
        ship = self.ship(index, rule)
        if ship.side != side:
            raise ship.refusal("it takes its orders from the other side", rule)
        return ship

    def plotted_ship(self, side: int, index: int, rule: str) -> Ship:
        """As `own_ship`, but a hidden one takes its plot too."""
        if self.secrets.selves:
            ship = self.secrets.selves.get(index)
            if ship is not None and ship.side == side and ship.fate != DUE:
                return ship
        return self.own_ship(side, index, rule)

    def tally_marker(self, marker: Marker, victim: Ship, damage: int) -> None:
        if marker.group >= 0:
            name = self.groups[marker.group].kind.name
        else:
            name = self.ships[marker.ship].sheet.systems[marker.rack].name
        self.tally.add(
            marker.side, name if victim.side != marker.side else f"{name}, on friends", damage
        )

    def end_go(self, side: int, index: int) -> None:
        """The ship or group has had, or lost, its go in this phase."""
        place = place_of(self.ready[side], index)
        if place >= 0:
            ready = self.ready[side].copy()
            ready.pop(place)
            self.ready[side] = ready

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
                    "status": [STATUS_NAMES[fit.status_of(system)] for system in systems],
                    "thrust": fit.thrust,
                }
            )
        for system in systems:
            if system.role is MAGAZINE and not fit.works(system):
                self._empty_magazine(ship, system.magazine)
            elif system.warhead is not None and system.warhead.unstable and cause == "threshold":
                ship.exploding = [*ship.exploding, system.index]
        return ship

    def cross_off(
        self, index: int, systems: list[System], status: int, cause: RefitCause, rule: str
    ) -> None:
        """Mark these systems of a ship as lost, wrecked or spent, if there are any."""
        if systems:
            self.refit(index, self.ships[index].fit.without(systems, status), systems, cause, rule)

    def spend(self, index: int, used: list[System]) -> None:
        """Cross off those of a ship's systems that can be used only once."""
        spent = [system for system in used if system.one_use]
        if spent:
            self.cross_off(index, spent, SPENT, "spent", spent[0].rule)

    def _empty_magazine(self, ship: Ship, magazine: int) -> None:
        left = [0 if place // 2 == magazine else n for place, n in enumerate(ship.salvoes)]
        if self.logging and left != ship.salvoes:
            self.log(
                {
                    "kind": "salvoes_lost",
                    "rule": "FT-THR-3",
                    "ship": ship.index,
                    "salvoes": left.copy(),
                }
            )
        ship.salvoes = left

    def log_damage(self, ship: Ship, armour: int, hull: int, rule: str) -> None:
        """Log the boxes that a ship has just lost."""
        self.log(
            {
                "kind": "damage",
                "rule": rule,
                "ship": ship.index,
                "armour": armour,
                "hull": hull,
                "armour_left": ship.armour.copy(),
                "hull_lost": ship.hull_lost,
            }
        )

    def set_fate(self, index: int, fate: int, cause: FateCause, rule: str) -> Ship:
        ship = self.edit(index)
        ship.fate = fate
        if self.logging:
            name = FATE_NAMES[fate]
            self.log({"kind": "fate", "rule": rule, "ship": index, "fate": name, "cause": cause})
        return ship
