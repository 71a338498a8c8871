"""The main Galactica game's and the duel's choices, laid out as games/galactica/types.js says."""

from firecon.battles.choices.galactica import direct
from firecon.battles.choices.galactica.fire import firing
from firecon.battles.choices.galactica.lines import Data, line_data
from firecon.core.game import Order
from firecon.galactica.charts import IMPULSES
from firecon.galactica.choices import RANGES, WAKES, Choices
from firecon.galactica.deployment import own_ambushes
from firecon.galactica.goal_reports import goal_standing
from firecon.galactica.hexes import DIRECTIONS, EDGES
from firecon.galactica.manoeuvres import MANOEUVRES, due
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import (
    DEPLOY,
    ENERGY,
    FIRE,
    GUNS_SLOT,
    PACES,
    STANDING,
    Instruction,
    Orders,
)
from firecon.galactica.rescue import hiding_hexes
from firecon.galactica.returning import nearest_home
from firecon.galactica.secrets import new_secrets
from firecon.galactica.setup import NONE
from firecon.galactica.standing_moves import GUARD_RANGE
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
    "rebrief": "Orders",
    "fire": "Fire",
}

_NAMING = [verb for verb in STANDING if "unit" in FORMS[verb].required]
_NOTATION = {
    "templates": {verb: form.template for verb, form in FORMS.items()},
    "words": {"facing": list(DIRECTIONS), "edge": EDGES, "only": ["", "only"], "moves": MANOEUVRES},
    "slots": STANDING,
}


def _set_up(legal: Choices) -> Data:
    board, friends = legal.board, legal.view.friends()
    return {
        "squads": board.setup.squads[legal.view.side],
        "hosts": [
            {"unit": unit.index, "most": choice.values[0][-1]}
            for unit in legal.units
            for choice in legal.direct(unit, "squads", [])
            if choice.values[0][-1]
        ],
        "captive": hiding_hexes(legal.view),
        "phasers": [u.index for u in friends if any(legal.direct(u, "start phased", []))],
        "ambushes": [
            {
                "units": ambush.units,
                "places": start.values[0],
                "distance": ambush.distance,
                "largest": start.values[2][-1],
            }
            for ambush in own_ambushes(legal.view)
            for start in legal.direct(board.units[ambush.units[0]], "start at", [])
        ],
    }


def actors(view: GalacticaView) -> list[str]:
    """Where no unit has a direct choice, any can still take a standing order."""
    legal = Choices(view)
    asked = [] if view.decision in (DEPLOY, ENERGY) else legal.units
    able = [unit for unit in asked if set(legal.direct_verbs(unit)) - {"wait"}]
    return [unit.tag for unit in able or legal.units]


def _unit_data(legal: Choices, unit: Unit, named: dict[str, list[int]]) -> Data:
    secrets = legal.view.secrets[unit.index]
    # Nothing moves before the first energy, which asks for standing orders.
    verbs = [] if legal.view.decision == DEPLOY else legal.standing_verbs(unit)
    if not legal.board.setup.options.ammunition:
        verbs = [verb for verb in verbs if verb != "launch and rearm"]
    data: Data = {
        "index": unit.index,
        "squads": len(secrets.squads),
        "moves_on": [impulse for impulse in range(1, IMPULSES + 1) if due(unit, impulse)],
        "standing": [line_data(legal.board, order) for order in secrets.standing],
        "ranges": new_secrets(unit).standing[GUNS_SLOT].values,
        "offers": [
            verb for verb in verbs if verb not in _NAMING or named[verb] not in ([], [unit.index])
        ],
        "direct": direct.direct_form(legal, unit),
    }
    empty = unit.place == ON_MAP and unit.out_of_ammunition()
    if empty and (home := nearest_home(legal.board, unit)):
        data["home"] = line_data(legal.board, Instruction(unit.index, "return to", home.index))
    return data


def choices(view: GalacticaView) -> Data:
    board = view.board
    legal = Choices(view)
    shown = {unit.index for unit in board.units if unit.place == ON_MAP}
    named = {v: [at for at in legal.targets(v) if at in shown] for v in [*_NAMING, "fire within"]}
    return {
        "impulse": board.impulse,
        "pace": PACES[view.pace[view.side]],
        "nearest": legal.survey.nearest(),
        "origin": board.setup.values.origin,
        "notation": _NOTATION,
        "limits": {"range": RANGES[-1], "wake": WAKES[-1], "guard": GUARD_RANGE},
        "standings": [
            goal_standing(goal, progress, goal.met(progress, False))
            for goal, progress in zip(board.setup.goals, view.progress, strict=True)
        ],
        "tags": [unit.tag for unit in board.units],
        "targets": named,
        "units": [_unit_data(legal, unit, named) for unit in legal.units if unit.place <= ABOARD],
        "set_up": _set_up(legal) if view.decision == DEPLOY else None,
    }


def _outcome(legal: Choices, orders: list[Instruction]) -> Data:
    """The parts of a unit's direct choices that its instructions have changed."""
    unit = legal.board.units[orders[0].unit]
    if legal.view.decision == FIRE:
        return firing(legal, unit, orders) if unit.place == ON_MAP else {}
    for order in orders:
        if order.verb in ("energy", "speed"):
            return {"power": direct.power_form(legal, unit, order)}
        if order.verb == "move":
            return {"course": direct.course_form(unit, order.values)}
    return {}


def _by_unit(order: Order | None) -> dict[int, list[Instruction]]:
    given: dict[int, list[Instruction]] = {}
    for instruction in order.instructions if isinstance(order, Orders) else []:
        given.setdefault(instruction.unit, []).append(instruction)
    return given


def details(view: GalacticaView, order: Order | None, tags: set[str], target: str = "") -> Data:
    legal, given = Choices(view), _by_unit(order)
    among = [unit for unit in view.board.units if target in ("", unit.tag)]
    return {
        unit.tag: direct.direct_details(legal, unit, given.get(unit.index, []), among)
        for unit in legal.units
        if unit.tag in tags
    }


def preview(view: GalacticaView, order: Order) -> Data:
    assert isinstance(order, Orders)
    legal, given = Choices(view), _by_unit(order)
    return {
        "lines": [line_data(view.board, instruction) for instruction in order.instructions],
        "pace": None if order.pace == NONE else PACES[order.pace],
        "wake": None if order.wake == NONE else order.wake,
        "hide_at": None if order.hide_at == NONE else order.hide_at,
        "direct": {str(unit): _outcome(legal, orders) for unit, orders in given.items()},
    }
