"""Checking a whole order. It sees only what the side knows, so a refusal can give nothing away."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.galactica import bays
from firecon.galactica.board import Board
from firecon.galactica.charts import IMPULSES
from firecon.galactica.deployment import check_deployment
from firecon.galactica.designs import FLIGHT
from firecon.galactica.hexes import EDGES, axial
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import (
    DEPLOY,
    DIRECT,
    DIVE_SLOT,
    ENERGY,
    FRIENDLY,
    LAUNCH,
    PACES,
    QSE_SLOT,
    REPEATED,
    Allocate,
    Given,
    Instruction,
    Orders,
)
from firecon.galactica.rescue import check_hiding
from firecon.galactica.setup import NONE
from firecon.galactica.stages import STAGES
from firecon.galactica.unit import ABOARD, DUE, ON_MAP, Unit
from firecon.galactica.view import GalacticaView

_RULE: Final = "GAL-SEQ-1"
_NO_LANDING: Final = "only a flight can land, on a ship with bays"


def _own_unit(units: list[Unit], side: int, decision: str, order: Instruction) -> Unit:
    if not 0 <= order.unit < len(units) or not NONE <= order.target < len(units):
        raise Refusal("", "there is no such unit", _RULE)
    unit = units[order.unit]
    if unit.side != side:
        raise unit.refusal("it takes its orders from the other side", _RULE)
    if unit.place > ABOARD and decision != DEPLOY:
        reason = "it has not arrived yet" if unit.place == DUE else "it is out of play"
        raise unit.refusal(reason, _RULE)
    form = FORMS.get(order.verb)
    if not isinstance(order, Allocate) and (form is None or not form.fits(order)):
        raise unit.refusal("that is no instruction", _RULE)
    return unit


def check_verb(unit: Unit, verb: str, slot: int) -> None:
    """Refuse a kind of standing order that a unit cannot take at all."""
    if slot == QSE_SLOT and not unit.spec.qse:
        raise unit.refusal("it has no QSE generator", "GAL-QSE-1")
    if slot == DIVE_SLOT and not unit.design.death_squads:
        raise unit.refusal("only Raider flights hold Death Squads", "GAL-DSQ-1")
    if verb in ("return to", "launch and rearm") and unit.kind != FLIGHT:
        raise unit.refusal(_NO_LANDING, "GAL-BAY-2")


def check_standing(board: Board, unit: Unit, order: Instruction) -> None:
    verb = order.verb
    check_verb(unit, verb, order.slot)
    if verb == "go to":
        q, r = axial(order.value(0))
        if not board.setup.map.holds(q, r):
            raise unit.refusal(f"hex {order.value(0):04} is not on the map", "GAL-MAP-1")
    if verb == "leave by" and order.value(0) >= len(EDGES):
        raise unit.refusal("there is no such edge", "GAL-MAP-1")
    if order.target == NONE:
        if order.value(2) == 1:
            raise unit.refusal("`only` needs a target", _RULE)
        return
    target = board.units[order.target]
    friendly = verb in FRIENDLY
    if target is unit or (target.side == unit.side) != friendly:
        kind = "another friend" if friendly else "an enemy"
        raise unit.refusal(f"{target.title()} is not {kind}", _RULE)
    if verb == "return to" and not target.design.bays:
        raise unit.refusal(_NO_LANDING, "GAL-BAY-2")
    if verb == "dive on" and order.value(0, 0) >= len(target.design.bays):
        raise unit.refusal(f"{target.title()} has no such bay", "GAL-DSQ-2")


def _check_direct(view: GalacticaView, unit: Unit, orders: list[Instruction]) -> None:
    verb = orders[0].verb
    if len(orders) > 1 and (verb not in REPEATED or any(other.verb != verb for other in orders)):
        raise unit.refusal("it is given two instructions for one decision", _RULE)
    check = STAGES[view.decision].check
    if verb != "wait" and check is not None:
        if unit.place != ON_MAP and view.decision not in (DEPLOY, LAUNCH):
            raise unit.refusal("it is aboard ship", "GAL-BAY-1")
        check(view, unit, orders)


def _check_claims(view: GalacticaView, given: Given) -> None:
    claimed = {str(index) for index in given}
    for index, orders in given.items():
        unit = view.board.units[index]
        for claim in bays.claims(view.board, orders[0]):
            if claim in claimed and orders[0].verb == "regroup":
                reason = "a ship regroups once an impulse, and those flights do nothing else"
                raise unit.refusal(reason, "GAL-BAY-2")
            if claim in claimed:
                raise unit.refusal("a bay handles one unit at a time", "GAL-BAY-1")
            claimed.add(claim)


def check_instructions(known: Board, side: int, decision: str, orders: Orders) -> Given:
    """Check each instruction by itself, and return the direct ones."""
    wakes = orders.wake == NONE or 1 <= orders.wake <= IMPULSES
    if not wakes or not NONE <= orders.pace < len(PACES):
        raise Refusal("", f"a side can be woken after 1 to {IMPULSES} impulses", _RULE)
    given: Given = {}
    for order in orders.instructions:
        unit = _own_unit(known.units, side, decision, order)
        if order.slot != NONE:
            check_standing(known, unit, order)
        elif decision in DIRECT[order.verb]:
            given.setdefault(order.unit, []).append(order)
        else:
            reason = f"`{order.verb}` is no instruction for the {decision} decision"
            raise unit.refusal(reason, _RULE)
    return given


def check_orders(view: GalacticaView, orders: Orders) -> None:
    given = check_instructions(view.board, view.side, view.decision, orders)
    for index, direct in given.items():
        _check_direct(view, view.board.units[index], direct)
    if given and view.decision != ENERGY:  # where nothing is claimed
        _check_claims(view, given)
    if view.decision == DEPLOY:
        check_deployment(view, orders.instructions)
    check_hiding(view, orders.hide_at)
