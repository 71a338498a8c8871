"""Death Squads breaking away to dive (GAL-DSQ-2, GAL-DSQ-3)."""

from firecon.galactica.board import Board
from firecon.galactica.charts import DIVE_DAMAGE, moves_on
from firecon.galactica.damage import hit_bay
from firecon.galactica.designs import BAY_HULL
from firecon.galactica.flights import recount
from firecon.galactica.orders import Given, Instruction, is_given
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.targets import facing_struck
from firecon.galactica.unit import DESTROYED, ON_MAP, Unit, total
from firecon.galactica.view import GalacticaView


def in_diving_position(board: Board, flight: Unit, ship: Unit) -> bool:
    """Whether a flight could dive on a ship now, if it held a Squad. These are public facts."""
    return (
        flight.design.death_squads
        and len(ship.bays) > 0
        and flight.side != ship.side
        and flight.range_to(ship) == 0
        and moves_on(flight.speed, board.impulse)
        and flight.in_sight()
        and not flight.phased
        and ship.place == ON_MAP
    )


def check_dives(view: GalacticaView, flight: Unit, dives: list[Instruction]) -> None:
    board = view.board
    secrets = view.secrets_of(flight)
    squads = 0
    for dive in dives:
        ship = board.units[dive.target]
        if not in_diving_position(board, flight, ship):
            reason = "a dive starts as a flight's move does, in the hex of an enemy ship with bays"
            raise flight.refusal(reason, "GAL-DSQ-2")
        if not 0 <= dive.value(1) < len(ship.bays):
            raise flight.refusal(f"{ship.title()} has no bay {dive.value(1) + 1}", "GAL-DSQ-2")
        squads += dive.value(0)
        if dive.value(0) < 1 or squads > len(secrets.squads):
            raise flight.refusal(f"it holds {len(secrets.squads)} Death Squads", "GAL-DSQ-1")


def best_bay(board: Board, ship: Unit) -> int:
    """The bay to dive on: one that is nearly closed or full of fighters, if any is open."""
    best = 0
    most = -1000
    for bay, boxes in enumerate(ship.bays):
        hull = boxes[BAY_HULL]
        appeal = board.fighters_in(ship, bay) - 3 * hull if hull else total(boxes) - 999
        if appeal > most:
            best = bay
            most = appeal
    return best


def dive(state: State, given: Given) -> None:
    """Declare all dives, and then resolve them one at a time."""
    if total(state.setup.squads) == 0:
        return
    board = state.board
    declared: list[Instruction] = []
    for flight in state.roster.on_map:
        if not flight.design.death_squads:
            continue
        secrets = state.secrets[flight.index]
        if is_given(given, flight.index):
            declared.extend(order for order in given[flight.index] if order.verb == "dive")
        elif secrets.squads:
            order = secrets.dive_order
            ship = None if order.target == NONE else state.units[order.target]
            if ship is not None and in_diving_position(board, flight, ship):
                values = [len(secrets.squads), order.value(0, best_bay(board, ship))]
                declared.append(Instruction(flight.index, "dive", order.target, values))
    for order in declared:
        for _ in range(order.value(0)):
            _dive(state, order.unit, order.target, order.value(1))


def _dive(state: State, index: int, target: int, bay: int) -> None:
    flight = state.edit(index)
    secrets = state.edit_secrets(index)
    secrets.squads = secrets.squads[1:]
    recount(flight, secrets)
    flight.dives += 1
    state.announce()
    die = state.dice.roll(6)
    damage = DIVE_DAMAGE[die - 1]
    state.tally.damage[flight.side].add_die(damage, DIVE_DAMAGE)
    state.tally.add(flight.side, "Death Squad", damage)
    if state.logging:
        state.log(
            {
                "kind": "dive",
                "rule": "GAL-DSQ-3",
                "unit": index,
                "target": target,
                "bay": bay,
                "die": die,
                "damage": damage,
                "fighters": flight.fighters,
                "damage_points": flight.damage_points,
            }
        )
    ship = state.units[target]
    if damage and ship.place == ON_MAP:
        shield = facing_struck(state.board, ship, flight)
        hit_bay(state, target, bay, shield, damage, state.board.bearing(ship, flight))
    if flight.fighters == 0:
        state.remove(flight, DESTROYED, "GAL-DSQ-2")
