"""The start and the end of a turn: energy, speeds and record keeping (GAL-SEQ-1)."""

from firecon.galactica import energy
from firecon.galactica.charts import BATTERY
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.orders import Allocate, Allocation, Given, Instruction
from firecon.galactica.secrets import capacitor_size
from firecon.galactica.state import State
from firecon.galactica.unit import NEVER, ON_MAP, Unit


def begin_turn(state: State) -> None:
    board = state.board
    board.turn += 1
    board.impulse = 0
    state.contact = NEVER
    for unit in state.units:
        if unit.place == ON_MAP:
            state.ship_turns += 1
    if state.logging:
        state.log({"kind": "turn", "rule": "GAL-SEQ-1", "turn": board.turn})


def allocate(state: State, given: Given) -> None:
    """A unit with no instruction repeats its last, as nearly as it can, with no turbo."""
    for index in range(len(state.units)):
        if state.units[index].place != ON_MAP:
            continue
        instruction = given[index][0] if index in given else None
        unit = state.edit(index)
        if unit.kind == FLIGHT:
            cruising = energy.cruising_limit(state.board, unit)
            speed = min(unit.speed, cruising) if instruction is None else instruction.value(0)
            turbo = speed > cruising
        else:
            allocation = _power(state, unit, instruction)
            speed = allocation.speed
            turbo = energy.needs_turbo(state.board, unit, allocation)
        # Units start the game free to turn or slip, whatever their speed (GAL-MOV-2).
        unit.leaving_halt = unit.speed == 0 and speed > 0 and state.board.turn > 1
        unit.speed = speed
        unit.turbos -= int(turbo)
        unit.snapped = False
        if state.logging:
            state.log_if_seen(
                unit,
                {
                    "kind": "speed",
                    "rule": "GAL-SEQ-1",
                    "unit": index,
                    "speed": speed,
                    "turbo": turbo,
                },
            )


def _power(state: State, unit: Unit, instruction: Instruction | None) -> Allocation:
    secrets = state.edit_secrets(unit.index)
    secrets.capacitor = min(secrets.capacitor, capacitor_size(unit))
    output = energy.output(unit)
    battery = energy.stored(unit, secrets)
    secrets.adrift = output + battery < energy.life_support(unit)
    if isinstance(instruction, Allocate):
        secrets.wish = allocation = instruction.allocation
    else:
        turbo = False
        if instruction is not None:
            secrets.wish = energy.at_speed(secrets.wish, instruction.value(0))
            turbo = energy.needs_turbo(state.board, unit, secrets.wish)
        allocation = energy.nearest_legal(state.board, unit, secrets, secrets.wish, turbo)
    spent = 0 if secrets.adrift else energy.cost(unit, allocation)
    secrets.allocation = allocation
    secrets.battery = max(0, min(2 * unit.boxes[BATTERY], battery + output - spent))
    secrets.capacitor += allocation.capacitor
    secrets.general = allocation.general
    secrets.specific = allocation.specific
    if state.logging:
        uses = {use: cost / 2 for use, cost in energy.uses(unit, allocation).items() if cost}
        state.log_for(
            unit.side,
            {
                "kind": "energy",
                "rule": "GAL-NRG-1" if unit.kind == SHIP else "GAL-FSD-3",
                "unit": unit.index,
                "output": output / 2,
                "battery": max(0, battery - secrets.battery) / 2,
                "uses": {} if secrets.adrift else uses,
                "adrift": secrets.adrift,
            },
        )
    return allocation


def keep_records(state: State) -> None:
    """Shield repairs take effect."""
    for index in range(len(state.units)):
        repair = state.secrets[index].allocation.repair
        if state.units[index].place == ON_MAP and sum(repair) > 0:
            ship = state.edit(index)
            ship.shields = [boxes + repair[shield] for shield, boxes in enumerate(ship.shields)]
            if state.logging:
                shields = ship.shields.copy()
                state.log(
                    {
                        "kind": "shield_repair",
                        "rule": "GAL-NRG-1",
                        "unit": index,
                        "shields": shields,
                    }
                )
