"""What a battle leaves of a side (GAL-CAMP-1)."""

from firecon.galactica.designs import FLIGHT
from firecon.galactica.starting_damage import StartingDamage
from firecon.galactica.state import State
from firecon.galactica.unit import NEVER, Unit, less


def damage_of(ship: Unit) -> StartingDamage:
    design = ship.design
    return StartingDamage(
        less(design.boxes, ship.boxes),
        [less(built, ship.bays[bay]) for bay, built in enumerate(design.bays)],
        [gun for gun, ready in enumerate(ship.ready) if ready == NEVER],
        design.armour - ship.armour,
    )


def squads_left(state: State, side: int) -> int:
    if not state.board.is_set_up():
        return state.setup.squads[side]
    return sum([len(state.secrets[unit.index].squads) for unit in state.units if unit.side == side])


def share_fighters(
    units: list[Unit], side: int, flights: list[tuple[str, str, bool, bool, int]]
) -> list[int]:
    """The fighters left to each flight, given as name, design, QSE, Dark Centurions and strength.

    Fighters keep their flight's name. Those that regrouping has left over join others like them.
    """
    left = [0] * len(flights)
    spare = [unit.fighters if unit.side == side and unit.kind == FLIGHT else 0 for unit in units]
    for by_name in (True, False):
        for unit in units:
            kind = unit.design.key, unit.spec.qse, unit.spec.dark_centurions
            for number, (name, design, qse, dark_centurions, strength) in enumerate(flights):
                if kind == (design, qse, dark_centurions) and (
                    name == unit.spec.name or not by_name
                ):
                    joining = min(spare[unit.index], strength - left[number])
                    left[number] += joining
                    spare[unit.index] -= joining
    return left
