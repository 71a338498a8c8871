"""A battle's state to JSON data and back."""

from firecon.core.dice import load_dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDecision
from firecon.thrust.model.fit import STATUS_NAMES, Fit
from firecon.thrust.model.groups import PLACE_NAMES, Group
from firecon.thrust.model.saved import SavedGroup, SavedMarker, SavedShip, SavedState
from firecon.thrust.model.ship import FATE_NAMES, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.order_text import format_order, parse_order
from firecon.thrust.orders import PLOT, Plot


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
        "drift_x": ship.drift_x,
        "drift_y": ship.drift_y,
        "rolled": ship.rolled,
        "shrouded": ship.shrouded,
        "jumping": ship.jumping,
        "salvoes": ship.salvoes.copy(),
        "returns_on": ship.returns_on,
        "reloading": [[rack, turn] for rack, turn in ship.reloading.items()],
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
    ship.drift_x = saved["drift_x"]
    ship.drift_y = saved["drift_y"]
    ship.rolled = saved["rolled"]
    ship.shrouded = saved["shrouded"]
    ship.jumping = saved["jumping"]
    ship.salvoes = saved["salvoes"].copy()
    ship.returns_on = saved["returns_on"]
    ship.reloading = {row[0]: row[1] for row in saved["reloading"]}
    return ship


def _save_group(group: Group) -> SavedGroup:
    return {
        "place": PLACE_NAMES[group.place],
        "carrier": group.carrier,
        "hangar": group.hangar,
        "x": group.x,
        "y": group.y,
        "fighters": group.fighters,
        "losses": group.losses,
        "endurance": group.endurance,
        "armed": group.armed,
        "ready_on": group.ready_on,
        "launched_on": group.launched_on,
        "landed_on": group.landed_on,
        "fought_on": group.fought_on,
        "ward_ship": group.ward_ship,
        "ward_group": group.ward_group,
        "attack": group.attack,
        "targets": group.targets.copy(),
        "balked": group.balked,
        "quarry": group.quarry,
    }


def _load_group(fresh: Group, saved: SavedGroup) -> Group:
    group = fresh.copy()
    group.place = PLACE_NAMES.index(saved["place"])
    group.carrier = saved["carrier"]
    group.hangar = saved["hangar"]
    group.x = saved["x"]
    group.y = saved["y"]
    group.fighters = saved["fighters"]
    group.losses = saved["losses"]
    group.endurance = saved["endurance"]
    group.armed = saved["armed"]
    group.ready_on = saved["ready_on"]
    group.launched_on = saved["launched_on"]
    group.landed_on = saved["landed_on"]
    group.fought_on = saved["fought_on"]
    group.ward_ship = saved["ward_ship"]
    group.ward_group = saved["ward_group"]
    group.attack = saved["attack"]
    group.targets = saved["targets"].copy()
    group.balked = saved["balked"]
    group.quarry = saved["quarry"]
    return group


def _save_marker(marker: Marker) -> SavedMarker:
    return {
        "number": marker.number,
        "ship": marker.ship,
        "rack": marker.rack,
        "x": marker.x,
        "y": marker.y,
        "strength": marker.strength,
        "target": marker.target,
        "aim": marker.aim,
        "course": marker.course,
        "turns_left": marker.turns_left,
    }


def _load_marker(ships: list[Ship], saved: SavedMarker) -> Marker:
    ship = ships[saved["ship"]]
    rack = ship.sheet.systems[saved["rack"]]
    if rack.warhead is None:
        raise ValueError(f"{ship.title()} cannot have launched marker {saved['number']}")
    marker = Marker(saved["number"], ship.side, ship.index, rack.index, rack.warhead)
    marker.x = saved["x"]
    marker.y = saved["y"]
    marker.strength = saved["strength"]
    marker.target = saved["target"]
    marker.aim = saved["aim"]
    marker.course = saved["course"]
    marker.turns_left = saved["turns_left"]
    return marker


def save_state(state: State, decision: SavedDecision) -> SavedState:
    return {
        "decision": decision,
        "dice": state.dice.save(),
        "turn": state.turn,
        "initiative": state.initiative,
        "ships": [_save_ship(ship) for ship in state.ships],
        "groups": [_save_group(group) for group in state.groups],
        "plots": [format_order(state.ships, state.groups, plot) for plot in state.plots],
        "launching": state.launching,
        "ready": [ready.copy() for ready in state.ready],
        "markers": [_save_marker(marker) for marker in state.markers],
        "markers_placed": state.markers_placed,
        "boundaries": [[pair, arc] for pair, arc in state.boundaries.items()],
        "ship_turns": state.ship_turns,
    }


def load_state(
    table: Table,
    fresh: list[Ship],
    fresh_groups: list[Group],
    saved: SavedState,
    journal: Journal | None,
) -> State:
    ships = [_load_ship(ship, item) for ship, item in zip(fresh, saved["ships"], strict=True)]
    groups = [_load_group(g, item) for g, item in zip(fresh_groups, saved["groups"], strict=True)]
    state = State(table, ships, groups, load_dice(saved["dice"]), journal)
    state.turn = saved["turn"]
    state.initiative = saved["initiative"]
    for side, text in enumerate(saved["plots"]):
        plot = parse_order(ships, groups, state.turn, PLOT, text)
        assert isinstance(plot, Plot)
        state.plots[side] = plot
    state.launching = saved["launching"]
    state.ready = [ready.copy() for ready in saved["ready"]]
    state.markers = [_load_marker(ships, marker) for marker in saved["markers"]]
    state.markers_placed = saved["markers_placed"]
    state.boundaries = {row[0]: row[1] for row in saved["boundaries"]}
    state.ship_turns = saved["ship_turns"]
    return state
