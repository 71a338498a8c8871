"""The choices of Full Thrust. `assets/thrust/offers.js` describes the data.

Every decision has the same shape: units, each with slots that hold one instruction apiece.
"""

from collections.abc import Callable

from firecon.battles.choices.thrust import crews, flights, guns, odds, plotting
from firecon.battles.choices.thrust.offers import Data
from firecon.battles.choices.thrust.reading import slots_of
from firecon.core.game import Order
from firecon.thrust import orders as o
from firecon.thrust.view import ThrustView

DECISIONS = {
    "plot": "Plot moves",
    "fly": "Move fighters",
    "launch": "Launch ordnance",
    "steer": "Steer missiles",
    "dash": "Secondary fighter moves",
    "declare": "Declare attacks",
    "defend": "Point defence",
    "fire": "Fire",
    "repair": "Damage control",
    "scram": "Unstable cores",
}

_UNITS: dict[str, Callable[[ThrustView], list[Data]]] = {
    o.PLOT: plotting.plot,
    o.FLY: flights.fly,
    o.LAUNCH: guns.launch,
    o.STEER: flights.steer,
    o.DASH: flights.dash,
    o.DECLARE: flights.declare,
    o.DEFEND: guns.defend,
    o.FIRE: guns.fire,
    o.REPAIR: crews.repair,
    o.SCRAM: crews.scram,
}
_DETAILS: dict[str, Callable[[ThrustView, set[str]], list[Data]]] = {
    o.PLOT: plotting.plot,
    o.FLY: flights.fly_details,
    o.DECLARE: flights.declare_details,
    o.DEFEND: guns.defend_details,
    o.FIRE: guns.fire_details,
}
_HELMS = {o.PLOT: plotting.helms, o.STEER: flights.helms}
ONE_AT_A_TIME = (o.FLY, o.LAUNCH, o.FIRE)
_BEFORE_MOVING = (o.PLOT, o.FLY, o.LAUNCH, o.STEER)


def actors(view: ThrustView) -> list[str]:
    if view.decision in (o.FIRE, o.LAUNCH):
        return [view.ships[index].tag for index in view.ready]
    if view.decision == o.FLY:
        return [view.groups[index].tag for index in view.ready]
    return [unit["tag"] for unit in _UNITS[view.decision](view)]


def choices(view: ThrustView) -> Data:
    early = view.decision in _BEFORE_MOVING
    return {
        "units": _UNITS[view.decision](view),
        "oneAtATime": view.decision in ONE_AT_A_TIME,
        "helms": _HELMS[view.decision](view) if view.decision in _HELMS else {},
        "ghosts": plotting.ghosts(view, view.plot) if early else [],
        "ahead": plotting.ahead(view) if early else [],
    }


def details(view: ThrustView, order: Order | None, tags: set[str]) -> Data:
    """The whole of units that `choices` marks as `partial`."""
    units = _DETAILS[view.decision](view, tags) if view.decision in _DETAILS else []
    return {unit["tag"]: unit | {"partial": False} for unit in units}


def preview(view: ThrustView, order: Order) -> Data:
    data: Data = {"order": slots_of(view, order)}
    if isinstance(order, o.Plot):
        data["ghosts"] = plotting.ghosts(view, order)
    elif isinstance(order, o.Steer):
        data["flights"] = flights.missile_tracks(view, order)
    elif isinstance(order, o.Declare):
        data["options"] = flights.declared(view, order)
    elif isinstance(order, o.Defend):
        data["options"] = guns.defences(view, order)
    return data


def odds_of(view: ThrustView, order: Order) -> Data:
    if isinstance(order, o.Fire) and order.ship != o.NONE:
        return {"odds": odds.of_fire(view, order)}
    return {}
