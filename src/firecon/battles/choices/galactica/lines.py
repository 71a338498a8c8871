"""Instructions as data that the page's forms can hold, and the referee's word on them."""

from typing import Any

from firecon.core.refusal import Refusal
from firecon.galactica.checks import check_orders
from firecon.galactica.orders import Allocate, Allocation, Instruction, Orders
from firecon.galactica.view import GalacticaView

Data = dict[str, Any]


def allowed(view: GalacticaView, *instructions: Instruction) -> bool:
    try:
        check_orders(view, Orders(list(instructions)))
    except Refusal:
        return False
    return True


def allocation_data(allocation: Allocation) -> Data:
    return {
        "speed": allocation.speed,
        "fire_control": allocation.fire_control,
        "shields": allocation.shields,
        "capacitor": allocation.capacitor,
        "armed": list(allocation.armed),
        "general": allocation.general,
        "specific": list(allocation.specific),
        "repair": list(allocation.repair),
    }


def line_data(order: Instruction) -> Data:
    line = {
        "unit": order.unit,
        "verb": order.verb,
        "target": order.target,
        "values": list(order.values),
    }
    if isinstance(order, Allocate):
        line["allocation"] = allocation_data(order.allocation)
    return line
