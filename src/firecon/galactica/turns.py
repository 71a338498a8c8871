"""The start and the end of a turn: arrivals, energy, speeds and record keeping (GAL-SEQ-1)."""

from firecon.galactica import energy
from firecon.galactica.charts import BATTERY
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.orders import Allocate, Allocation, Given, Instruction
from firecon.galactica.secrets import capacitor_size
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import ABOARD, DUE, ON_MAP, Unit, total
from firecon.galactica.view import GalacticaView


def arrive(state: State) -> None:
    """Bring on the units that are due, with whatever they carry (GAL-SCN-6)."""
    for due in state.units:
        if due.place == DUE and due.spec.arrives == state.board.turn:
            unit = state.edit(due.index)
            state.put(unit, ON_MAP if unit.carrier == NONE else ABOARD)
            if state.logging:
                state.log({"kind": "arrival", "rule": "GAL-SCN-6", "unit": unit.index})


def check_energy(view: GalacticaView, unit: Unit, orders: list[Instruction]) -> None:
    order = orders[0]
    secrets = view.secrets_of(unit)
    if isinstance(order, Allocate):
        energy.check_allocation(view.board, unit, secrets, order.allocation)
        return
    energy.check_speed(view.board, unit, order.value(0))
    top = energy.fastest(view.board, unit, secrets)
    if order.value(0) > top:
        raise unit.refusal(f"it has the energy for speed {top} at most", "GAL-NRG-1")


def allocate(state: State, given: Given) -> None:
    for index in range(len(state.units)):
        if state.units[index].place != ON_MAP:
            continue
        instruction = given[index][0] if index in given else None
        unit = state.edit(index)
        allocation = energy.granted(state.board, unit, state.secrets[index], instruction)
        speed = allocation.speed
        turbo = energy.needs_turbo(state.board, unit, allocation)
        if unit.kind != FLIGHT:
            _power(state, unit, instruction, allocation)
        # Units start the game free to turn or slip, whatever their speed (GAL-MOV-2).
        unit.leaving_halt = unit.speed == 0 and speed > 0 and state.board.turn > 1
        unit.speed = speed
        unit.turbos -= int(turbo)
        unit.snapped = False
        if state.logging:
            state.log_speed(unit, turbo, "GAL-SEQ-1")


def _power(
    state: State, unit: Unit, instruction: Instruction | None, allocation: Allocation
) -> None:
    secrets = state.edit_secrets(unit.index)
    secrets.capacitor = min(secrets.capacitor, capacitor_size(unit))
    output = energy.output(unit)
    battery = energy.stored(unit, secrets)
    secrets.adrift = output + battery < energy.life_support(unit)
    secrets.wish = energy.wished(secrets, instruction)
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


def repair_shields(state: State) -> None:
    """Mend the shield boxes that were paid for, as the turn ends."""
    for index in range(len(state.units)):
        repair = state.secrets[index].allocation.repair
        if state.units[index].place == ON_MAP and total(repair) > 0:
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
