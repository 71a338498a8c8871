"""The direct instructions that a unit can take at this decision."""

from firecon.galactica import energy
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.death_squads import ripest_bay
from firecon.galactica.designs import BAY_HULL
from firecon.galactica.hexes import hex_number
from firecon.galactica.manoeuvres import AHEAD, MANOEUVRES, forbids, perform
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
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView
from firecon.web.desks.galactica.fire import shots
from firecon.web.desks.galactica.lines import Data, allowed, line_data
from firecon.web.desks.galactica.power import power_form


def course(unit: Unit, moves: list[int]) -> list[list[Data]]:
    """For each move of a plot, every manoeuvre that is legal after those before it."""
    steps = []
    unit = unit.copy()
    for chosen in moves:
        options = []
        for move in range(len(MANOEUVRES)):
            if not forbids(unit, move):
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


def _dives(view: GalacticaView, unit: Unit) -> Data:
    dives = [
        {
            "target": ship.index,
            "best": ripest_bay(view.board, ship),
            "bays": [
                {"fighters": view.board.fighters_in(ship, bay), "hull": boxes[BAY_HULL]}
                for bay, boxes in enumerate(ship.bays)
            ],
        }
        for ship in view.enemies()
        if ship.bays and allowed(view, Instruction(unit.index, "dive", ship.index, [1, 0]))
    ]
    return {"dives": dives} if dives else {}


def _landings(view: GalacticaView, unit: Unit) -> Data:
    tries = [
        Instruction(unit.index, "land on", ship.index, [bay])
        for ship in view.friends()
        for bay in range(len(ship.bays))
    ]
    landings = [line_data(order) for order in tries if allowed(view, order)]
    return {"landings": landings} if landings else {}


def _hangar(view: GalacticaView, unit: Unit) -> Data:
    found: Data = {}
    if allowed(view, Instruction(unit.index, "launch")):
        top = energy.cruising_limit(view.board, unit)
        found["launch"] = {"top": top, "carrier": unit.carrier, "bay": unit.bay}
    mates = [u.index for u in view.board.units if u.place == ABOARD and u.carrier == unit.carrier]
    tries = [
        Instruction(unit.index, "regroup", mate, [fighters, squads])
        for mate in [NONE, *mates]
        for fighters in range(1, min(FULL_FLIGHT, unit.fighters) + 1)
        for squads in range(min(fighters, len(view.dossiers[unit.index].squads)) + 1)
    ]
    regroupings = [line_data(order) for order in tries if allowed(view, order)]
    return found | {"regroupings": regroupings} if regroupings else found


def direct_choices(view: GalacticaView, unit: Unit) -> Data:
    """Empty for a unit that can do nothing now."""
    decision = view.decision
    if unit.place != ON_MAP:
        return _hangar(view, unit) if decision == LAUNCH else {}
    if decision == ENERGY:
        return {"power": power_form(view, unit)}
    if decision == CLOAK:
        return {"switch": True} if allowed(view, Instruction(unit.index, "switch")) else {}
    lister = {PLOT: _moves, MOVE: _moves, DIVE: _dives, LAND: _landings, FIRE: shots}.get(decision)
    return lister(view, unit) if lister else {}
