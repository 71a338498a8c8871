"""Taking boxes off a ship, and the chain reactions that follow (GAL-DAC-2, GAL-BAY-3).

Where the owner may choose, the box that matters least is taken for them.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.galactica.cards import index_or_none
from firecon.galactica.charts import BOXES
from firecon.galactica.designs import BAY_BOXES, BAY_FIGHTER, BAY_SHUTTLE
from firecon.galactica.events import Hit
from firecon.galactica.flights import lose_one_aboard
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import NEVER, Unit, changed

ANY_BAY: Final = -2
ANY_KIND: Final = -1
_BAY_BOXES: Final = [f"bay_{name}" for name in BAY_BOXES]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Interior:
    """A ship while one volley goes through it."""

    def __init__(self, state: State, index: int) -> None:
        ship = state.edit(index)
        ship.boxes = ship.boxes.copy()
        ship.shields = ship.shields.copy()
        ship.bays = [bay.copy() for bay in ship.bays]
        self.state: Final = state
        self.ship: Final = ship
        self.hits: Final[list[Hit]] = []
        self.wiped_out: Final[list[Unit]] = []  # flights aboard
        self.squads_held: Final[dict[int, int]] = {}  # before it, by each flight that it hit
        self.dice: list[int] = []  # those that chose the next box
        self.explosions = 0
        self.destroyed = False

    def note(
        self, box: str, bay: int = NONE, gun: int = NONE, flight: int = NONE, chained: bool = False
    ) -> None:
        if self.state.logging:
            self.hits.append(
                {
                    "dice": self.dice,
                    "box": box,
                    "bay": index_or_none(bay),
                    "gun": index_or_none(gun),
                    "flight": index_or_none(flight),
                    "chained": chained,
                }
            )
            self.dice = []

    def take_box(self, box: int) -> bool:
        left = self.ship.boxes[box]
        if left == 0:
            return False
        self.ship.boxes[box] = left - 1
        self.note(BOXES[box])
        return True

    def take_bay_box(self, bay: int, box: int, chained: bool = False) -> bool:
        if bay == ANY_BAY:
            bay = self._richest_bay(box)
        if bay == NONE or self.ship.bays[bay][box] == 0:
            return False
        self.ship.bays[bay][box] -= 1
        self.note(_BAY_BOXES[box], bay, chained=chained)
        return True

    def _richest_bay(self, box: int) -> int:
        richest = NONE
        for bay, boxes in enumerate(self.ship.bays):
            if richest == NONE or boxes[box] > self.ship.bays[richest][box]:
                richest = bay
        return richest

    def find_gun(self, kind: int, bearing: int, bay: int = ANY_BAY) -> int:
        """The least valuable intact weapon that bears, or NONE."""
        ship = self.ship
        best = NONE
        least = 1e9
        for index, gun in enumerate(ship.design.guns):
            if ship.ready[index] == NEVER or gun.arc & bearing == 0 or gun.chart is None:
                continue
            if kind in (ANY_KIND, gun.kind) and bay in (ANY_BAY, gun.bay):
                worth = gun.means[4] - 0.01 * int(ship.ready[index] > self.state.board.now())
                if worth < least:
                    best = index
                    least = worth
        return best

    def take_gun(self, gun: int) -> bool:
        if gun == NONE:
            return False
        self.ship.ready = changed(self.ship.ready, gun, NEVER)
        self.note("gun", self.ship.design.guns[gun].bay, gun)
        return True

    def empty_boxes(self, bay: int) -> int:
        return self.ship.bays[bay][BAY_FIGHTER] - self.state.board.fighters_in(self.ship, bay)

    def take_harmless(self, bay: int, chained: bool = False) -> bool:
        """Take a Shuttle box, or else an empty Fighter box."""
        return self.take_bay_box(bay, BAY_SHUTTLE, chained) or (
            self.empty_boxes(bay) > 0 and self.take_bay_box(bay, BAY_FIGHTER, chained)
        )

    def take_shuttle(self) -> bool:
        """Take the chart's Shuttle result, which is any Shuttle or Fighter box."""
        count = len(self.ship.bays)
        harmless = any(self.take_harmless(bay) for bay in range(count))
        return harmless or any(self.explode(bay) for bay in range(count))

    def explode(self, bay: int) -> bool:
        """Destroy a box with a fighter in it, and follow the chain."""
        state = self.state
        boxes = self.ship.bays[bay]
        armed = state.board.fighters_in(self.ship, bay)
        if armed == 0:
            return False
        chained = False
        while True:
            self._lose_fighter(bay, chained)
            armed -= 1
            chained = True
            intact = boxes[BAY_FIGHTER] + boxes[BAY_SHUTTLE]
            if intact == 0:
                return True
            if state.setup.options.owner_picks_chain:
                if self.take_harmless(bay, chained):
                    return True
                continue
            # The draw numbers the boxes: fighters, then empty Fighter boxes, then shuttles.
            draw = state.dice.roll(intact)
            self.dice = [draw]
            if draw > armed:
                box = BAY_FIGHTER if draw <= boxes[BAY_FIGHTER] else BAY_SHUTTLE
                return self.take_bay_box(bay, box, chained)

    def _lose_fighter(self, bay: int, chained: bool) -> None:
        flights = [unit for unit in self.state.board.aboard(self.ship, bay) if unit.fighters]
        index = flights[-1].index
        if self.state.logging and self.state.secrets[index].squads:
            self.squads_held.setdefault(index, len(self.state.secrets[index].squads))
        flight = lose_one_aboard(self.state, index)
        if flight.fighters == 0:
            self.wiped_out.append(flight)
        self.ship.bays[bay][BAY_FIGHTER] -= 1
        self.ship.fighters_lost += 1
        self.explosions += 1
        self.note("bay_fighter", bay, flight=flight.index, chained=chained)
