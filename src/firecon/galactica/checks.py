"""Checking a whole order. It sees only the side's view, so a refusal can give nothing away."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.galactica import bays, energy
from firecon.galactica.charts import IMPULSES
from firecon.galactica.death_squads import check_dives
from firecon.galactica.deployment import check_deployment
from firecon.galactica.designs import FLIGHT
from firecon.galactica.gunnery import check_fire
from firecon.galactica.hexes import EDGES, axial
from firecon.galactica.movement import check_moves, in_group, moves_wanted
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import (
    DEPLOY,
    DIRECT,
    DIVE_SLOT,
    PACES,
    PLOT,
    QSE_SLOT,
    STANDING,
    Allocate,
    Given,
    Instruction,
    Orders,
)
from firecon.galactica.qse import check_switch
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView

_RULE: Final = "GAL-SEQ-1"


def _own_unit(view: GalacticaView, order: Instruction) -> Unit:
    units = view.board.units
    if not 0 <= order.unit < len(units) or not NONE <= order.target < len(units):
        raise Refusal("", "there is no such unit", _RULE)
    unit = units[order.unit]
    if unit.side != view.side:
        raise unit.refusal("it takes its orders from the other side", _RULE)
    if unit.place > ABOARD and view.decision != DEPLOY:
        raise unit.refusal("it is out of play", _RULE)
    form = FORMS.get(order.verb)
    if not isinstance(order, Allocate) and (form is None or not form.fits(order)):
        raise unit.refusal("that is no instruction", _RULE)
    return unit


def _check_standing(view: GalacticaView, unit: Unit, order: Instruction) -> None:
    board = view.board
    verb = order.verb
    slot = STANDING[verb]
    if slot == QSE_SLOT and not unit.spec.qse:
        raise unit.refusal("it has no QSE generator", "GAL-QSE-1")
    if slot == DIVE_SLOT and not unit.design.death_squads:
        raise unit.refusal("only Raider flights hold Death Squads", "GAL-DSQ-1")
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
    friendly = verb in ("escort", "return to")
    if target is unit or (target.side == unit.side) != friendly:
        kind = "another friend" if friendly else "an enemy"
        raise unit.refusal(f"{target.title()} is not {kind}", _RULE)
    if verb == "return to" and (unit.kind != FLIGHT or not target.bays):
        raise unit.refusal("only a flight can land, on a ship with bays", "GAL-BAY-2")
    if verb == "dive on" and order.value(0, 0) >= len(target.bays):
        raise unit.refusal(f"{target.title()} has no such bay", "GAL-DSQ-2")


def _claim_bay(view: GalacticaView, unit: Unit, ship: int, bay: int, claimed: list[int]) -> None:
    if view.secrets[ship].adrift:
        raise unit.refusal("the ship is adrift", "GAL-NRG-1")
    if ship * 100 + bay in claimed:
        raise unit.refusal("a bay handles one unit at a time", "GAL-BAY-1")
    claimed.append(ship * 100 + bay)


def _check_direct(
    view: GalacticaView, unit: Unit, orders: list[Instruction], claimed: list[int]
) -> None:
    board = view.board
    secrets = view.secrets[unit.index]
    order = orders[0]
    verb = order.verb
    if any(other.verb != verb or verb not in ("fire", "dive") for other in orders[1:]):
        raise unit.refusal("it is given two instructions for one decision", _RULE)
    if verb == "wait" or view.decision == DEPLOY:
        return
    if unit.place != ON_MAP and verb not in ("launch", "regroup"):
        raise unit.refusal("it is aboard ship", "GAL-BAY-1")
    if secrets.adrift and verb == "move":
        raise unit.refusal("with no life support it drifts", "GAL-NRG-1")
    if isinstance(order, Allocate):
        energy.check_allocation(board, unit, secrets, order.allocation)
    elif verb == "speed":
        energy.check_speed(board, unit, order.value(0))
        if unit.kind != FLIGHT and energy.fastest(board, unit, secrets) < order.value(0):
            reason = f"it has the energy for speed {energy.fastest(board, unit, secrets)} at most"
            raise unit.refusal(reason, "GAL-NRG-1")
    elif verb == "move":
        hidden = view.decision == PLOT
        wanted = moves_wanted(board, unit) if hidden else int(in_group(board, unit, view.group))
        check_moves(unit, order.values, wanted)
    elif verb == "dive":
        check_dives(board, unit, secrets, orders)
    elif verb == "switch":
        check_switch(board, unit)
    elif verb == "fire":
        check_fire(board, unit, secrets, orders)
    elif verb == "regroup":
        bays.check_regroup(board, unit, secrets, order)
    elif verb == "land on":
        reason = bays.no_landing(board, unit, board.units[order.target], order.value(0, 0))
        if reason:
            raise unit.refusal(reason, "GAL-BAY-2")
        _claim_bay(view, unit, order.target, order.value(0, 0), claimed)
    else:
        reason = bays.no_launch(board, unit)
        if reason:
            raise unit.refusal(reason, "GAL-BAY-1")
        if order.value(0) >= 6 or order.value(1) > energy.cruising_limit(board, unit):
            raise unit.refusal("it launches at a speed that needs no turbo", "GAL-BAY-1")
        _claim_bay(view, unit, unit.carrier, unit.bay, claimed)


def _check_regrouping(view: GalacticaView, given: Given) -> None:
    """One regrouping a ship keeps each one's check true when it is carried out."""
    ships: list[int] = []
    for index, orders in given.items():
        if orders[0].verb == "regroup":
            unit = view.board.units[index]
            if unit.carrier in ships or orders[0].target in given:
                reason = "a ship regroups once an impulse, and those flights do nothing else"
                raise unit.refusal(reason, "GAL-BAY-2")
            ships.append(unit.carrier)


def check_orders(view: GalacticaView, orders: Orders) -> None:
    if (
        not NONE <= orders.pace < len(PACES)
        or orders.wake == 0
        or not NONE <= orders.wake <= IMPULSES
    ):
        raise Refusal("", f"a side can be woken after 1 to {IMPULSES} impulses", _RULE)
    given: Given = {}
    for order in orders.instructions:
        unit = _own_unit(view, order)
        if order.verb in STANDING:
            _check_standing(view, unit, order)
        elif view.decision in DIRECT[order.verb]:
            given.setdefault(order.unit, []).append(order)
        else:
            reason = f"`{order.verb}` is no instruction for the {view.decision} decision"
            raise unit.refusal(reason, _RULE)
    claimed: list[int] = []
    for index, direct in given.items():
        _check_direct(view, view.board.units[index], direct, claimed)
    _check_regrouping(view, given)
    if view.decision == DEPLOY:
        check_deployment(view.board, view.side, [direct[0] for direct in given.values()])
