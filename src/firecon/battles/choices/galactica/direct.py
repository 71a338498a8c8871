"""The direct instructions that a unit can take at this decision."""

from collections.abc import Iterator

from firecon.battles.choices.galactica.fire import can_shoot, firing, shots
from firecon.battles.choices.galactica.lines import Data, allowed, line_data
from firecon.battles.choices.galactica.power import power_form
from firecon.battles.choices.galactica.survey import Survey
from firecon.galactica import energy
from firecon.galactica.bays import no_landing
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.death_squads import best_bay
from firecon.galactica.designs import BAY_HULL
from firecon.galactica.hexes import hex_number
from firecon.galactica.manoeuvres import AHEAD, MANOEUVRES, perform, why_forbidden
from firecon.galactica.movement import in_group, moves_wanted
from firecon.galactica.orders import (
    CLOAK,
    DIVE,
    ENERGY,
    FIRE,
    LAND,
    LAUNCH,
    MOVE,
    PLOT,
    Instruction,
)
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ON_MAP, Unit
from firecon.galactica.view import GalacticaView


def course(unit: Unit, moves: list[int]) -> list[list[Data]]:
    """For each move of a plot, every manoeuvre that is legal after those before it."""
    steps = []
    unit = unit.copy()
    for chosen in moves:
        options = []
        for move in range(len(MANOEUVRES)):
            if not why_forbidden(unit, move):
                trial = unit.copy()
                perform(trial, move)
                place = hex_number(trial.q, trial.r)
                options.append({"move": move, "hex": place, "facing": trial.facing})
        steps.append(options)
        perform(unit, chosen)
    return steps


def _moves(view: GalacticaView, unit: Unit) -> Data:
    hidden = view.decision == PLOT
    count = moves_wanted(view.board, unit) if hidden else in_group(view.board, unit, view.group)
    moves = [AHEAD] * count
    legal = moves and allowed(view, Instruction(unit.index, "move", NONE, moves))
    return {"course": course(unit, moves)} if legal else {}


def _dive_targets(survey: Survey, unit: Unit) -> Iterator[Unit]:
    view = survey.view
    for ship in survey.carriers(1 - unit.side, unit) if view.secrets[unit.index].squads else []:
        if allowed(view, Instruction(unit.index, "dive", ship.index, [1, 0])):
            yield ship


def _dive(survey: Survey, ship: Unit) -> Data:
    deck = survey.deck(ship.index)
    bays = [
        {"fighters": deck.fighters_in(ship, bay), "hull": boxes[BAY_HULL]}
        for bay, boxes in enumerate(ship.bays)
    ]
    return {"target": ship.index, "best": best_bay(deck, ship), "bays": bays}


def _landings(survey: Survey, unit: Unit) -> Iterator[Instruction]:
    for ship in survey.carriers(unit.side, unit):
        deck = survey.deck(ship.index)
        for bay in [] if survey.view.secrets[ship.index].adrift else range(len(ship.bays)):
            if not no_landing(deck, unit, ship, bay):
                yield Instruction(unit.index, "land on", ship.index, [bay])


def _regroupings(survey: Survey, unit: Unit) -> Iterator[Instruction]:
    view = survey.view
    tries = (
        Instruction(unit.index, "regroup", mate, [fighters, squads])
        for mate in [NONE, *(flight.index for flight in survey.deck(unit.carrier).units)]
        for fighters in range(1, min(FULL_FLIGHT, unit.fighters) + 1)
        for squads in range(min(fighters, len(view.secrets[unit.index].squads)) + 1)
    )
    return (order for order in tries if allowed(view, order))


def _hangar(survey: Survey, unit: Unit) -> Data:
    found: Data = {"regroupings": []} if any(_regroupings(survey, unit)) else {}
    if allowed(survey.view, Instruction(unit.index, "launch")):
        top = energy.cruising_limit(survey.view.board, unit)
        found["launch"] = {"top": top, "carrier": unit.carrier, "bay": unit.bay}
    return found


def direct_choices(survey: Survey, unit: Unit) -> Data:
    """Empty for a unit that can do nothing now. Lists of targets are left for `direct_details`."""
    view = survey.view
    decision = view.decision
    if unit.place != ON_MAP:
        return _hangar(survey, unit) if decision == LAUNCH else {}
    if decision == ENERGY:
        return {"power": power_form(view, unit)}
    if decision in (PLOT, MOVE):
        return _moves(view, unit)
    if decision == CLOAK and allowed(view, Instruction(unit.index, "switch")):
        return {"switch": True}
    if decision == DIVE and any(_dive_targets(survey, unit)):
        return {"dives": []}
    if decision == LAND and any(_landings(survey, unit)):
        return {"landings": []}
    if decision == FIRE and can_shoot(survey, unit):
        return {"shots": [], **firing(survey, unit, [])}
    return {}


def direct_details(
    survey: Survey, unit: Unit, orders: list[Instruction], among: list[Unit]
) -> Data:
    """The lists that `direct_choices` leaves empty. Shots and dives are at those `among`."""
    offered = direct_choices(survey, unit)
    if "shots" in offered:
        return {"shots": shots(survey, unit, orders, among)}
    if "dives" in offered:
        return {"dives": [_dive(survey, s) for s in _dive_targets(survey, unit) if s in among]}
    listers = {"landings": _landings, "regroupings": _regroupings}
    return {key: [*map(line_data, listers[key](survey, unit))] for key in listers.keys() & offered}
