"""A Sa'Vasku ship's power order, and the split that comes of it (FT-SV-2, FT-SV-3).

The move is paid first, then wombs, screens and repairs as far as the power goes, and Attack has
the rest. So no power order can clash with a move.
"""

from typing import Final

from firecon.thrust.choices import Option, Slot
from firecon.thrust.design.power import node_mass, thrust_cost
from firecon.thrust.design.rules import DRIVE, SCREEN_NODE, WOMB
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import NO_EXTRAS, Extras, Plot
from firecon.thrust.phases.drones import GROWTH_COST, fertile_wombs, grow
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.phases.repair import MAX_PARTIES
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.vector import ROTATE, VectorMove
from firecon.thrust.view import ThrustView

POWER: Final = "power"
GROW: Final = "grow"
_IN_ACTION: Final = 36.0  # mu: the usual split expects fire from an enemy that can come this near
_NOT_ORDERED: Final = -1


def thrust_used(ship: Ship, move: Move) -> int:
    """A halted ship's pivot counts as 1 (FT-MOVE-5)."""
    used = int(move.roll)
    if isinstance(move, VectorMove):
        for burn in move.burns:
            used += 1 if burn.kind == ROTATE else burn.distance
    elif ship.velocity == 0 and move.change == 0 and move.back == 0 and not move.roll:
        used = int(move.turn != 0)
    else:
        used += abs(move.turn) + abs(move.back) + abs(move.change)
    return min(used, ship.fit.thrust)


def move_cost(ship: Ship, move: Move, jumps: bool) -> int:
    if not ship.sheet.node:
        return 0
    mass = ship.sheet.design.mass
    if jumps:
        return min(ship.fit.power, node_mass(mass))
    return thrust_cost(mass, thrust_used(ship, move), ship.fit.drive_hits)


def screen_costs(ship: Ship) -> list[int]:
    """The power for no screen, and then for each level that its working nodes could give."""
    costs = [0]
    for system in ship.sheet.systems:
        if system.role is SCREEN_NODE and ship.fit.works(system) and len(costs) <= MAX_SCREEN:
            costs.append(costs[-1] + ship.sheet.masses[system.index])
    return costs


def _in_action(ships: list[Ship], ship: Ship) -> bool:
    return any(
        other.side != ship.side
        and other.on_table()
        and ship.range_to(other) <= _IN_ACTION + (ship.velocity + other.velocity) / 2
        for other in ships
    )


def _is_vital(ship: Ship, system: System) -> bool:
    if system.role is DRIVE:
        return ship.fit.drive_hits > 1
    if system.role.fire_control:
        return ship.fit.fire_controls == 0
    return system.gun is not None and not any(m.gun.rule.power for m in ship.fit.mounts)


def _usual_repairs(ship: Ship, power: int, in_action: bool) -> int:
    """The default Repair pool: for vital systems, then up to a quarter of its power in action."""
    if not ship.sheet.node:
        return 0
    systems = ship.fit.repairable if ship.spare_biomass() > 0 else []
    wanted = min(power, ship.leeches * MAX_PARTIES)
    for vital in (True, False):
        most = power if vital or not in_action else power // 4
        for system in systems:
            mass = ship.sheet.masses[system.index]
            if _is_vital(ship, system) == vital and wanted + mass <= most:
                wanted += mass
    return wanted


def _ordered(extras: Extras, pool: str) -> int:
    for text in extras.given(POWER):
        if text.split()[1] == pool:
            return int(text.split()[2])
    return _NOT_ORDERED


class Split:
    """A ship's power pools, from its checked plot. Growth is public, so it is apart from Repair."""

    def __init__(self, ships: list[Ship], ship: Ship, move: Move, extras: Extras) -> None:
        in_action = _in_action(ships, ship)
        for_move = move_cost(ship, move, extras.jump or ship.jumping)
        left = ship.fit.power - for_move
        wombs = [int(text.split()[1]) - 1 for text in extras.given(GROW)]
        count = min(left, ship.spare_biomass()) // GROWTH_COST
        wombs = wombs[:count]
        left -= GROWTH_COST * len(wombs)
        most = _ordered(extras, "defence")
        if most == _NOT_ORDERED:
            most = left // 3 if in_action and ship.fit.fire_controls > 0 else left // 2
        costs = [cost for cost in screen_costs(ship) if cost <= min(most, left)]
        left -= costs[-1]
        repair = _ordered(extras, "repair")
        repair = (
            _usual_repairs(ship, left, in_action) if repair == _NOT_ORDERED else min(repair, left)
        )
        self.move: Final[int] = for_move
        self.wombs: Final[list[int]] = wombs
        self.growth: Final[int] = GROWTH_COST * len(wombs)
        self.screen: Final[int] = len(costs) - 1
        self.defence: Final[int] = costs[-1]
        self.repair: Final[int] = repair
        self.attack: Final[int] = left - repair


def split_of(ships: list[Ship], ship: Ship, plot: Plot) -> Split:
    move = plot.moves.get(ship.index, STRAIGHT_ON)
    return Split(ships, ship, move, plot.extras.get(ship.index, NO_EXTRAS))


def any_powered(table: Table, ships: list[Ship]) -> bool:
    return any(ship.sheet.powered for ship in ships)


def allot_to(state: State, ships: list[Ship], before: Ship, plot: Plot) -> int:
    """Split a ship's power for the turn, and return its Repair pool."""
    split = split_of(ships, before, plot)
    ship = state.edit(before.index)
    ship.power = split.attack + split.repair
    ship.screen_nodes = split.screen
    if state.logging:
        state.log(
            {
                "kind": "power",
                "rule": "FT-SV-2",
                "ship": ship.index,
                "total": ship.fit.power,
                "move": split.move,
                "defence": split.defence,
                "screen": split.screen,
                "growth": split.growth,
            }
        )
    for womb in split.wombs:
        grow(state, ship.index, womb)
    return split.repair


def allot_power(state: State) -> None:
    """Split each ship's power, just before ships move. One arriving by FTL has the default."""
    ships = state.ships.copy()
    reserves = [[0] * len(ships), [0] * len(ships)]
    for before in ships:
        if not before.sheet.powered or not (before.on_table() or before.returns_on == state.turn):
            continue
        plot = state.plots[before.side]
        reserves[before.side][before.index] = allot_to(state, ships, before, plot)
    state.reserves = reserves


class PowerOrder(Instruction):
    """`power defence 5` or `power repair 3`. A pool that is left out gets its usual share."""

    word = POWER
    rule = "FT-SV-2"
    per_system = True  # one for each pool

    def suits(self, ship: Ship) -> bool:
        return ship.sheet.powered

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        power = ship.fit.power
        pools = {
            "defence": [cost for cost in screen_costs(ship) if cost <= power],
            "repair": list(range(power + 1 if ship.sheet.node else 0)),
        }
        slots: list[Slot] = []
        for pool, amounts in pools.items():
            key = f"{ship.tag} {POWER} {pool}"
            if len(amounts) > 1:
                slots.append(Slot(key, [Option(f"{key} {amount}") for amount in amounts]))
        return slots

    def check(self, state: State, ship: Ship, text: str, plot: Plot) -> None:
        """Any amount will do, since a pool takes only what is there and what it can use."""
        if not self.suits(ship):
            raise ship.refusal("it has no power generators", self.rule)
        words = text.split()
        amount = len(words) == 3 and len(words[2]) <= 6 and words[2].isascii()
        if not (amount and words[2].isdigit() and words[1] in ("defence", "repair")):
            reason = "write 'power defence 5' or 'power repair 3'; the move sets Move"
            raise ship.refusal(f"{reason}, and Attack has the rest", self.rule)
        if words[1] == "repair" and not ship.sheet.node:
            raise ship.refusal("its crew makes its repairs", "FT-SV-5")

    def label(self, ship: Ship, text: str) -> str:
        _, pool, amount = text.split()
        if pool == "repair":
            return f"{amount} power"
        level = screen_costs(ship).index(int(amount))
        return f"{amount} power: screen {level}" if level else "0 power: no screen"

    def title(self, ship: Ship, key: str) -> str:
        return key.split()[1].capitalize()

    def in_words(self, ship: Ship, text: str) -> str:
        _, pool, amount = text.split()
        return f"gives {pool} up to {amount} power"


class GrowOrder(Instruction):
    """`grow 12`, by the womb's number (FT-SV-5)."""

    word = GROW
    rule = "FT-SV-5"
    role = WOMB
    per_system = True

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        texts = [f"{ship.tag} {GROW} {w.index + 1}" for w in fertile_wombs(view.groups, ship)]
        return [Slot(text, [Option(text)]) for text in texts]

    def label(self, ship: Ship, text: str) -> str:
        return f"Grow drones #{text.split()[1]}"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"grows drones in womb #{text.split()[1]}"
