"""The choices of the main Galactica game and the duel. assets/galactica/types.js has the shapes."""

from firecon.battles.choices.galactica.direct import course, direct_choices, direct_details
from firecon.battles.choices.galactica.fire import firing
from firecon.battles.choices.galactica.lines import Data, line_data
from firecon.battles.choices.galactica.power import power_form
from firecon.battles.choices.galactica.standing import offers, targets
from firecon.battles.choices.galactica.survey import Survey
from firecon.captains.galactica.secret_setup import hiding_places, own_ambushes
from firecon.core.game import Order
from firecon.galactica.charts import IMPULSES
from firecon.galactica.deployment import largest_flight
from firecon.galactica.hexes import DIRECTIONS, EDGES
from firecon.galactica.manoeuvres import MANOEUVRES, due
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import (
    BRIEF,
    DEPLOY,
    ENERGY,
    FIRE,
    PACES,
    REBRIEF,
    STANDING,
    Instruction,
    Orders,
)
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView

DECISIONS = {
    "deploy": "Secret set-up",
    "energy": "Energy and speeds",
    "brief": "Orders",
    "dive": "Death Squads",
    "plot": "Phased movement",
    "move": "Movement",
    "cloak": "QSE",
    "land": "Landing",
    "launch": "Launching",
    "rebrief": "Orders before fire",
    "fire": "Fire",
}

_NOTATION = {
    "templates": {verb: form.template for verb, form in FORMS.items()},
    "words": {"facing": list(DIRECTIONS), "edge": EDGES, "only": ["", "only"], "moves": MANOEUVRES},
    "slots": STANDING,
}


def _in_play(view: GalacticaView) -> list[Unit]:
    return [unit for unit in view.board.units if unit.side == view.side and unit.place <= ABOARD]


def _set_up(view: GalacticaView) -> Data:
    squads = view.board.setup.squads[view.side]
    by_distance = {ambush.distance: ambush for ambush in own_ambushes(view)}
    places = {distance: hiding_places(view, each) for distance, each in by_distance.items()}
    return {
        "squads": squads,
        "hosts": [
            {"unit": unit.index, "most": min(squads, unit.fighters)}
            for unit in _in_play(view)
            if squads and unit.design.death_squads
        ],
        "phasers": [unit.index for unit in view.friends() if unit.spec.may_start_phased],
        "ambushes": [
            {
                "units": list(ambush.units),
                "places": places[ambush.distance],
                "distance": ambush.distance,
                "largest": largest_flight(view.board),
            }
            for ambush in own_ambushes(view)
        ],
    }


def actors(view: GalacticaView) -> list[str]:
    """Where no unit has a direct choice, any can still take a standing order."""
    units = _in_play(view)
    if view.decision == DEPLOY:
        units += [view.board.units[n] for ambush in own_ambushes(view) for n in ambush.units]
    elif view.decision not in (ENERGY, BRIEF, REBRIEF):
        survey = Survey(view)
        units = [unit for unit in units if direct_choices(survey, unit)] or units
    return [unit.tag for unit in units]


def _unit_data(survey: Survey, unit: Unit, named: dict[str, list[int]]) -> Data:
    view = survey.view
    secrets = view.secrets[unit.index]
    return {
        "index": unit.index,
        "squads": len(secrets.squads),
        "moves_on": [impulse for impulse in range(1, IMPULSES + 1) if due(unit, impulse)],
        "standing": [line_data(order) for order in secrets.standing],
        "offers": offers(view, unit, named),
        "direct": direct_choices(survey, unit),
    }


def choices(view: GalacticaView) -> Data:
    board = view.board
    survey, named = Survey(view), targets(view)
    return {
        "impulse": board.impulse,
        "pace": PACES[view.pace[view.side]],
        "nearest": survey.nearest(),
        "origin": board.setup.values.origin,
        "notation": _NOTATION,
        "tags": [unit.tag for unit in board.units],
        "targets": named,
        "units": [_unit_data(survey, unit, named) for unit in _in_play(view)],
        "set_up": _set_up(view) if view.decision == DEPLOY else None,
    }


def _outcome(survey: Survey, orders: list[Instruction]) -> Data:
    """The parts of a unit's direct choices that its instructions have changed."""
    view = survey.view
    unit = view.board.units[orders[0].unit]
    if view.decision == FIRE:
        return firing(survey, unit, orders) if unit.place == ON_MAP else {}
    for order in orders:
        if order.verb in ("energy", "speed"):
            return {"power": power_form(view, unit, order)}
        if order.verb == "move":
            return {"course": course(unit, order.values)}
    return {}


def _by_unit(order: Order | None) -> dict[int, list[Instruction]]:
    given: dict[int, list[Instruction]] = {}
    for instruction in order.instructions if isinstance(order, Orders) else []:
        given.setdefault(instruction.unit, []).append(instruction)
    return given


def details(view: GalacticaView, order: Order | None, tags: set[str], target: str = "") -> Data:
    survey, given = Survey(view), _by_unit(order)
    among = [unit for unit in view.board.units if target in ("", unit.tag)]
    return {
        unit.tag: direct_details(survey, unit, given.get(unit.index, []), among)
        for unit in _in_play(view)
        if unit.tag in tags
    }


def preview(view: GalacticaView, order: Order) -> Data:
    assert isinstance(order, Orders)
    survey, given = Survey(view), _by_unit(order)
    return {
        "lines": [line_data(instruction) for instruction in order.instructions],
        "pace": None if order.pace == NONE else PACES[order.pace],
        "wake": None if order.wake == NONE else order.wake,
        "direct": {str(unit): _outcome(survey, orders) for unit, orders in given.items()},
    }
