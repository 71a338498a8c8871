"""Launching, landing and regrouping (GAL-BAY-1, GAL-BAY-2)."""

from typing import Final

from mypy_extensions import i64

from firecon.galactica.board import Board, meeting_of
from firecon.galactica.cards import card
from firecon.galactica.charts import DELAY, FULL_FLIGHT, IMPULSES
from firecon.galactica.designs import BAY_FIGHTER, BAY_HULL, FLIGHT
from firecon.galactica.energy import cruising_limit
from firecon.galactica.hexes import axial, hex_number, hexsides
from firecon.galactica.orders import Given, Instruction, is_given
from firecon.galactica.returning import bound_for, has_room, note_hindrance
from firecon.galactica.secrets import Secrets, new_secrets
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import ABOARD, ON_MAP, UNUSED, Unit, changed, new_unit
from firecon.galactica.view import GalacticaView

_MOST_UNITS: Final = 2000


def _bay_shut(board: Board, ship: Unit, bay: i64) -> str:
    if ship.bays[bay][BAY_HULL] == 0:
        return "its bay is closed"
    return "its bay has been used too recently" if ship.bays_ready[bay] > board.now() else ""


def refitted(board: Board, flight: Unit) -> bool:
    return flight.place == ABOARD and board.now() >= flight.bay_time + IMPULSES


def why_no_launch(board: Board, flight: Unit) -> str:
    """Why, by the public facts, a flight cannot launch now; empty if it can."""
    if flight.place != ABOARD:
        return "it is not aboard a ship"
    if not refitted(board, flight):
        return "it landed less than a turn ago"
    ship = board.units[flight.carrier]
    if board.turn < ship.spec.launches_from:
        return "its ship is surprised, and cannot launch yet"
    return _bay_shut(board, ship, flight.bay)


def why_no_landing(board: Board, flight: Unit, ship: Unit, bay: i64) -> str:
    """Why, by the public facts, a flight cannot land in a bay now; empty if it can."""
    if flight.kind != FLIGHT or ship.side != flight.side or not 0 <= bay < len(ship.bays):
        return "only a flight can land, in a friendly ship's bay"
    if flight.phased or flight.switched_at == board.now():
        return "it cannot land while phased or switching"
    if flight.place != ON_MAP or ship.place != ON_MAP or flight.range_to(ship) > 0:
        return "it is not in the ship's hex"
    if ship.speed > flight.speed:
        return "the ship is faster"
    if board.now() < flight.bay_time + DELAY:
        return "it has only just launched"
    if not has_room(board, flight, ship, bay):
        return "the bay has too few empty boxes"
    return _bay_shut(board, ship, bay)


def open_bays(board: Board, flight: Unit, ship: Unit) -> list[int]:
    return [bay for bay in range(len(ship.bays)) if not why_no_landing(board, flight, ship, bay)]


def claims(board: Board, order: Instruction) -> list[str]:
    """What an instruction needs to itself, besides its unit. A bare number is another unit.

    One regrouping a ship keeps each one's check true when it is carried out.
    """
    flight = board.units[order.unit]
    if order.verb == "regroup":
        return [f"ship {flight.carrier}", *([] if order.target == NONE else [str(order.target)])]
    if order.verb == "land on":
        return [f"bay {order.target} {order.value(0, 0)}"]
    return [f"bay {flight.carrier} {flight.bay}"] if order.verb == "launch" else []


def check_landing(view: GalacticaView, flight: Unit, orders: list[Instruction]) -> None:
    ship = view.board.units[orders[0].target]
    if reason := why_no_landing(view.board, flight, ship, orders[0].value(0, 0)):
        raise flight.refusal(reason, "GAL-BAY-2")
    if view.secrets_of(ship).adrift:
        raise flight.refusal("the ship is adrift", "GAL-NRG-1")


def check_launch(view: GalacticaView, flight: Unit, orders: list[Instruction]) -> None:
    """Check a launch, or the regrouping that takes its place."""
    order = orders[0]
    if order.verb == "regroup":
        _check_regroup(view.board, flight, view.secrets_of(flight), order)
    elif reason := why_no_launch(view.board, flight):
        raise flight.refusal(reason, "GAL-BAY-1")
    elif order.value(0) >= 6 or order.value(1) > cruising_limit(view.board, flight):
        raise flight.refusal("it launches at a speed that needs no turbo", "GAL-BAY-1")
    elif view.secrets_of(view.board.units[flight.carrier]).adrift:
        raise flight.refusal("the ship is adrift", "GAL-NRG-1")


def _check_regroup(board: Board, flight: Unit, secrets: Secrets, order: Instruction) -> None:
    rule = "GAL-BAY-2"
    fighters = order.value(0)
    if not refitted(board, flight):
        raise flight.refusal("it can regroup only after a turn aboard", rule)
    if board.setup.options.small_scale:
        raise flight.refusal("each fighter is a counter of its own", "GAL-FTR-6")
    for index in (flight.index, order.target):
        if any(index in goal.units for goal in board.setup.goals):
            raise board.units[index].refusal("a goal names it, so it cannot regroup", "GAL-VIC-2")
    if not 1 <= fighters <= flight.fighters - int(order.target == NONE):
        raise flight.refusal(f"it cannot spare {fighters} fighters", rule)
    squads = order.value(1, max(0, fighters - len(secrets.ordinary)))
    if not 0 <= squads <= min(fighters, len(secrets.squads)):
        raise flight.refusal(f"it cannot send {squads} Death Squads", "GAL-DSQ-1")
    if fighters - squads > len(secrets.ordinary):
        raise flight.refusal("it has too few ordinary fighters", "GAL-DSQ-1")
    if order.target == NONE:
        if len(board.units) >= _MOST_UNITS:
            raise flight.refusal("the game holds too many flights already", rule)
        return
    other = board.units[order.target]
    if other is flight or not refitted(board, other) or other.carrier != flight.carrier:
        raise flight.refusal(f"{other.title()} is not ready beside it", rule)
    mine = flight.spec
    theirs = other.spec
    same_pilots = mine.dark_centurions == theirs.dark_centurions and mine.qse == theirs.qse
    if other.design is not flight.design or not same_pilots:
        raise flight.refusal("a flight has one type of fighter and of pilot", "GAL-FTR-1")
    ship = board.units[flight.carrier]
    room = ship.bays[other.bay][BAY_FIGHTER] - board.fighters_in(ship, other.bay)
    if other.fighters + fighters > FULL_FLIGHT or (other.bay != flight.bay and fighters > room):
        raise flight.refusal(f"{other.title()} has no room for them", "GAL-FTR-1")


def _use_bay(state: State, ship: Unit, bay: int) -> None:
    state.edit(ship.index).bays_ready = changed(ship.bays_ready, bay, state.board.now() + DELAY)
    state.news = True


def _land(state: State, index: int, ship: Unit, bay: int) -> None:
    _use_bay(state, ship, bay)
    flight = state.edit(index)
    state.put(flight, ABOARD)
    flight.carrier = ship.index
    flight.bay = bay
    flight.bay_time = state.board.now()
    if state.logging:
        state.log(
            {"kind": "land", "rule": "GAL-BAY-2", "unit": index, "carrier": ship.index, "bay": bay}
        )


def land(state: State, given: Given) -> None:
    """Land flights, those with direct instructions first. A ship adrift takes none (GAL-NRG-1)."""
    for index, instructions in given.items():
        order = instructions[0]
        if order.verb == "land on":
            _land(state, index, state.units[order.target], order.value(0, 0))
    for unit in state.roster.on_map:
        if unit.kind == FLIGHT and not is_given(given, unit.index):
            ship = bound_for(state, unit)
            note_hindrance(state, unit, ship)
            if ship is not None and not state.secrets[ship.index].adrift:
                free = open_bays(state.board, unit, ship)
                if free:
                    _land(state, unit.index, ship, free[0])


def _launch(state: State, index: int, facing: int, speed: int) -> None:
    board = state.board
    flight = state.edit(index)
    ship = state.units[flight.carrier]
    bay = flight.bay
    _use_bay(state, ship, bay)
    state.put(flight, ON_MAP)
    flight.q = ship.q
    flight.r = ship.r
    flight.facing = facing
    flight.speed = speed
    flight.straight = 99
    flight.slipped = False
    flight.snapped = False
    flight.leaving_halt = False
    flight.carrier = NONE
    flight.bay = NONE
    flight.bay_time = board.now()
    flight.ready = [max(flight.ready[0], board.now() + DELAY)]
    for other in state.roster.enemies(flight):
        if ship.range_to(other) == 0:
            dq, dr = board.offset(ship, other)  # it takes its carrier's bearings (GAL-MAP-3)
            board.join([meeting_of(flight, other, dq, dr)])
    if state.logging:
        state.log(
            {
                "kind": "launch",
                "rule": "GAL-BAY-1",
                "unit": index,
                "carrier": ship.index,
                "bay": bay,
                "hex": hex_number(ship.q, ship.r),
                "facing": facing,
                "speed": speed,
            }
        )


def _launch_facing(state: State, flight: Unit) -> int:
    """The facing toward where its standing order sends it, or else the ship's own."""
    ship = state.units[flight.carrier]
    order = state.secrets[flight.index].helm_order
    q, r = axial(order.value(0)) if order.verb == "go to" else (ship.q, ship.r)
    if order.target != NONE and state.units[order.target].in_sight():
        q = state.units[order.target].q
        r = state.units[order.target].r
    return ship.facing if (q, r) == (ship.q, ship.r) else hexsides(0, q - ship.q, r - ship.r)[0]


def launch(state: State, given: Given) -> None:
    board = state.board
    for index, instructions in given.items():
        order = instructions[0]
        flight = state.units[index]
        if order.verb == "regroup":
            _regroup(state, order)
        elif order.verb == "launch":
            facing = order.value(0, _launch_facing(state, flight))
            _launch(state, index, facing, order.value(1, cruising_limit(board, flight)))
    for flight in state.roster.aboard:
        if is_given(given, flight.index):
            continue
        eager = state.secrets[flight.index].bay_order.verb != "stay aboard"
        if eager and not state.secrets[flight.carrier].adrift and not why_no_launch(board, flight):
            facing = _launch_facing(state, flight)
            _launch(state, flight.index, facing, cruising_limit(board, flight))


def _fill(state: State, flight: Unit, ordinary: int, squads: int) -> None:
    """Give a flight from `edit` this many undamaged fighters."""
    each = flight.design.damage_points
    secrets = state.edit_secrets(flight.index)
    secrets.ordinary = [each] * ordinary
    secrets.squads = [each] * squads
    flight.fighters = ordinary + squads
    flight.damage_points = flight.fighters * each


def refit(state: State) -> None:
    """Flights that have been aboard for a turn are repaired, refuelled and rearmed."""
    landed_at = state.board.now() - IMPULSES
    for flight in state.roster.aboard:
        if flight.bay_time == landed_at:
            _refit(state, state.edit(flight.index))


def _refit(state: State, flight: Unit) -> None:
    secrets = state.secrets[flight.index]
    _fill(state, flight, len(secrets.ordinary), len(secrets.squads))
    flight.turbos = flight.design.turbos
    flight.attacks = 0
    flight.ready = [0]
    if state.logging:
        points = flight.damage_points
        state.log(
            {"kind": "refit", "rule": "GAL-BAY-2", "unit": flight.index, "damage_points": points}
        )


def _regroup(state: State, order: Instruction) -> None:
    flight = state.edit(order.unit)
    source = state.secrets[flight.index]
    fighters = order.value(0)
    squads = order.value(1, max(0, fighters - len(source.ordinary)))
    if order.target == NONE:
        number = sum(unit.side == flight.side for unit in state.units) + 1
        tag = flight.tag.rstrip("0123456789") + str(number)
        other = new_unit(len(state.units), tag, flight.spec, 0)
        other.place = ABOARD
        other.carrier = flight.carrier
        other.bay = flight.bay
        state.add(other, new_secrets(other))
    else:
        other = state.edit(order.target)
    joined = state.secrets[other.index]
    _fill(state, other, len(joined.ordinary) + fighters - squads, len(joined.squads) + squads)
    _fill(state, flight, len(source.ordinary) - fighters + squads, len(source.squads) - squads)
    if state.logging:
        state.log(
            {
                "kind": "regroup",
                "rule": "GAL-BAY-2",
                "unit": flight.index,
                "to": other.index,
                "fighters": fighters,
                "card": card(other) if order.target == NONE else None,
            }
        )
        for index in [flight.index, other.index] if squads else []:
            held = len(state.secrets[index].squads)
            state.log_for(
                flight.side, {"kind": "squads", "rule": "GAL-DSQ-1", "unit": index, "squads": held}
            )
    if flight.fighters == 0:
        state.remove(flight, UNUSED, "GAL-BAY-2")
