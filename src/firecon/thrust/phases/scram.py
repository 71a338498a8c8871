"""Phase 10: what a crew does about an unstable power core (FT-CORE-3)."""

from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.design.rules import POWER_CORE
from firecon.thrust.model.fit import WRECKED
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import FIGHTING, HULK, Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import SCRAM, Scram
from firecon.thrust.phases.notation import Line, Names
from firecon.thrust.phases.phase import NEITHER, Decision
from firecon.thrust.view import ThrustView


def can_scram(ship: Ship) -> bool:
    return ship.fate == FIGHTING and ship.fit.core_unstable


class ScramPhase(Decision[Scram, Ship]):
    name = SCRAM
    order_type = Scram
    form = "(dump) core|(abandon) ship"
    example = "dump core"

    def begin(self, state: State) -> int:
        owing = NEITHER
        for ship in state.ships:
            if can_scram(ship):
                owing |= 1 << ship.side
        return owing

    def check(self, state: State, side: int, order: Scram) -> None:
        named = order.dump + order.abandon
        for index in named:
            ship = state.own_ship(side, index, "FT-CORE-3")
            if not can_scram(ship):
                raise ship.refusal("it has no unstable core and crew to act on it", "FT-CORE-3")
            if named.count(index) > 1:
                raise ship.refusal("its crew dumps the core or abandons ship, once", "FT-CORE-3")

    def apply(self, state: State, side: int, order: Scram) -> None:
        for index in order.dump:
            ship = state.set_fate(index, HULK, "dumped", "FT-CORE-3")
            core = [ship.sheet.core_system(POWER_CORE)]
            state.cross_off(index, core, WRECKED, "dumped", "FT-CORE-3")
        for index in order.abandon:
            state.set_fate(index, HULK, "abandoned", "FT-CORE-3").abandoned = True

    def parse(self, names: Names, lines: list[Line]) -> Scram:
        return Scram(
            [names.ship(line.tag).index for line in lines if line.parts[0]],
            [names.ship(line.tag).index for line in lines if line.parts[1]],
        )

    def format(self, ships: list[Ship], groups: list[Group], order: Scram) -> list[str]:
        dumps = [f"{ships[index].tag} dump core" for index in order.dump]
        return dumps + [f"{ships[index].tag} abandon ship" for index in order.abandon]

    def actors(self, view: ThrustView) -> list[Ship]:
        return [ship for ship in view.friends() if can_scram(ship)]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        options = [Option(f"{unit.tag} dump core"), Option(f"{unit.tag} abandon ship")]
        return Choices(unit, [Slot(unit.tag, options)])
