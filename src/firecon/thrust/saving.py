"""A battle's state to JSON data and back."""

from firecon.core.dice import load_dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDecision
from firecon.thrust.fit import STATUS_NAMES, Fit
from firecon.thrust.helm import Move
from firecon.thrust.saved import SavedMarker, SavedShip, SavedState
from firecon.thrust.ship import FATE_NAMES, Ship
from firecon.thrust.state import State
from firecon.thrust.table import Marker, Table


def _save_ship(ship: Ship) -> SavedShip:
    return {
        "x": ship.x,
        "y": ship.y,
        "course": ship.course,
        "velocity": ship.velocity,
        "fate": FATE_NAMES[ship.fate],
        "hull_lost": ship.hull_lost,
        "armour": ship.armour.copy(),
        "systems": [STATUS_NAMES[status] for status in ship.fit.status],
        "drive_hits": ship.fit.drive_hits,
        "drive_wrecked": ship.fit.drive_wrecked,
        "thrusted": ship.thrusted,
        "fired": ship.fired.copy(),
        "bridge_until": ship.bridge_until,
        "air_until": ship.air_until,
        "abandoned": ship.abandoned,
        "core_blows_on": ship.core_blows_on,
    }


def _load_ship(fresh: Ship, saved: SavedShip) -> Ship:
    ship = fresh.copy()
    ship.x = saved["x"]
    ship.y = saved["y"]
    ship.course = saved["course"]
    ship.velocity = saved["velocity"]
    ship.fate = FATE_NAMES.index(saved["fate"])
    ship.hull_lost = saved["hull_lost"]
    ship.armour = saved["armour"].copy()
    status = [STATUS_NAMES.index(name) for name in saved["systems"]]
    ship.fit = Fit(ship.sheet, status, saved["drive_hits"], saved["drive_wrecked"])
    ship.thrusted = saved["thrusted"]
    ship.fired = saved["fired"].copy()
    ship.bridge_until = saved["bridge_until"]
    ship.air_until = saved["air_until"]
    ship.abandoned = saved["abandoned"]
    ship.core_blows_on = saved["core_blows_on"]
    return ship


def _load_marker(ships: list[Ship], saved: SavedMarker) -> Marker:
    ship = ships[saved["ship"]]
    rack = ship.sheet.systems[saved["rack"]]
    if rack.warhead is None:
        raise ValueError(f"{ship.title()} cannot have launched marker {saved['number']}")
    x = saved["x"]
    y = saved["y"]
    return Marker(saved["number"], ship.side, ship.index, rack.index, rack.warhead, x, y)


def save_state(state: State, decision: SavedDecision) -> SavedState:
    return {
        "decision": decision,
        "dice": state.dice.save(),
        "turn": state.turn,
        "initiative": state.initiative,
        "ships": [_save_ship(ship) for ship in state.ships],
        "plots": [
            [[index, move.turn, move.change] for index, move in plot.items()]
            for plot in state.plots
        ],
        "ready": [ready.copy() for ready in state.ready],
        "markers": [
            {"number": m.number, "ship": m.ship, "rack": m.rack, "x": m.x, "y": m.y}
            for m in state.markers
        ],
        "markers_placed": state.markers_placed,
        "boundaries": [[pair, arc] for pair, arc in state.boundaries.items()],
        "ship_turns": state.ship_turns,
    }


def load_state(
    table: Table, fresh: list[Ship], saved: SavedState, journal: Journal | None
) -> State:
    ships = [_load_ship(ship, item) for ship, item in zip(fresh, saved["ships"], strict=True)]
    state = State(table, ships, load_dice(saved["dice"]), journal)
    state.turn = saved["turn"]
    state.initiative = saved["initiative"]
    state.plots = [{row[0]: Move(row[1], row[2]) for row in plot} for plot in saved["plots"]]
    state.ready = [ready.copy() for ready in saved["ready"]]
    state.markers = [_load_marker(ships, marker) for marker in saved["markers"]]
    state.markers_placed = saved["markers_placed"]
    state.boundaries = {row[0]: row[1] for row in saved["boundaries"]}
    state.ship_turns = saved["ship_turns"]
    return state
