"""A battle's state to JSON data and back."""

from firecon.core.dice import load_dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDecision
from firecon.galactica.board import Board
from firecon.galactica.dossier import Dossier
from firecon.galactica.notation import (
    format_allocation,
    format_orders,
    parse_allocation,
    parse_orders,
)
from firecon.galactica.orders import Orders
from firecon.galactica.saved import SavedDossier, SavedState, SavedUnit
from firecon.galactica.state import State
from firecon.galactica.theatre import Theatre
from firecon.galactica.unit import PLACES, Unit


def _save_unit(unit: Unit) -> SavedUnit:
    saved: SavedUnit = {
        "index": unit.index,
        "tag": unit.tag,
        "posting": unit.posting.number,
        "place": PLACES[unit.place],
        "q": unit.q,
        "r": unit.r,
        "facing": unit.facing,
        "speed": unit.speed,
        "straight": unit.straight,
        "slipped": unit.slipped,
        "snapped": unit.snapped,
        "turbos": unit.turbos,
        "ready": unit.ready.copy(),
        "phased": unit.phased,
        "hidden": unit.hidden,
        "switched_at": unit.switched_at,
        "fighters": unit.fighters,
        "damage_points": unit.damage_points,
        "fighters_lost": unit.fighters_lost,
        "dives": unit.dives,
        "carrier": unit.carrier,
        "bay": unit.bay,
        "bay_time": unit.bay_time,
        "boxes": unit.boxes.copy(),
        "shields": unit.shields.copy(),
        "armour": unit.armour,
        "bays_ready": unit.bays_ready.copy(),
        "bays": [bay.copy() for bay in unit.bays],
    }
    if unit.leaving_halt:
        saved["leaving_halt"] = True
    return saved


def _load_unit(fresh: list[Unit], saved: SavedUnit) -> Unit:
    posting = fresh[saved["posting"]].posting
    unit = Unit(saved["index"], saved["tag"], posting, saved["ready"].copy())
    unit.place = PLACES.index(saved["place"])
    unit.q = saved["q"]
    unit.r = saved["r"]
    unit.facing = saved["facing"]
    unit.speed = saved["speed"]
    unit.straight = saved["straight"]
    unit.slipped = saved["slipped"]
    unit.snapped = saved["snapped"]
    unit.leaving_halt = saved.get("leaving_halt", False)
    unit.turbos = saved["turbos"]
    unit.phased = saved["phased"]
    unit.hidden = saved["hidden"]
    unit.switched_at = saved["switched_at"]
    unit.fighters = saved["fighters"]
    unit.damage_points = saved["damage_points"]
    unit.fighters_lost = saved["fighters_lost"]
    unit.dives = saved["dives"]
    unit.carrier = saved["carrier"]
    unit.bay = saved["bay"]
    unit.bay_time = saved["bay_time"]
    unit.boxes = saved["boxes"].copy()
    unit.shields = saved["shields"].copy()
    unit.armour = saved["armour"]
    unit.bays_ready = saved["bays_ready"].copy()
    unit.bays = [bay.copy() for bay in saved["bays"]]
    return unit


def _save_dossier(units: list[Unit], dossier: Dossier) -> SavedDossier:
    return {
        "standing": format_orders(units, Orders(dossier.standing)),
        "allocation": format_allocation(dossier.allocation),
        "wish": format_allocation(dossier.wish),
        "adrift": dossier.adrift,
        "capacitor": dossier.capacitor,
        "battery": dossier.battery,
        "general": dossier.general,
        "specific": dossier.specific.copy(),
        "ordinary": dossier.ordinary.copy(),
        "squads": dossier.squads.copy(),
        "squads_lost": dossier.squads_lost,
        "plot": dossier.plot.copy(),
        "trail": dossier.trail.copy(),
    }


def _load_dossier(units: list[Unit], saved: SavedDossier) -> Dossier:
    standing = parse_orders(units, saved["standing"]).instructions
    dossier = Dossier(standing, parse_allocation("", saved["allocation"], 0))
    dossier.wish = parse_allocation("", saved["wish"], 0)
    dossier.adrift = saved["adrift"]
    dossier.capacitor = saved["capacitor"]
    dossier.battery = saved["battery"]
    dossier.general = saved["general"]
    dossier.specific = saved["specific"].copy()
    dossier.ordinary = saved["ordinary"].copy()
    dossier.squads = saved["squads"].copy()
    dossier.squads_lost = saved["squads_lost"]
    dossier.plot = saved["plot"].copy()
    dossier.trail = saved["trail"].copy()
    return dossier


def save_state(state: State, decision: SavedDecision) -> SavedState:
    board = state.board
    return {
        "decision": decision,
        "dice": state.dice.save(),
        "hidden_dice": [dice.save() for dice in state.hidden_dice],
        "turn": board.turn,
        "impulse": board.impulse,
        "stage": state.stage,
        "group": state.group,
        "pace": state.pace.copy(),
        "wake_at": state.wake_at.copy(),
        "news": state.news,
        "contact": state.contact,
        "ship_turns": state.ship_turns,
        "units": [_save_unit(unit) for unit in state.units],
        "last_seen": [_save_unit(unit) for unit in state.last_seen.values()],
        "dossiers": [_save_dossier(state.units, dossier) for dossier in state.dossiers],
        "joined": [[key, offset[0], offset[1]] for key, offset in board.joined.items()],
        "sightings": board.sightings.copy(),
    }


def load_state(
    theatre: Theatre, fresh: list[Unit], saved: SavedState, journal: Journal | None
) -> State:
    units = [_load_unit(fresh, unit) for unit in saved["units"]]
    board = Board(theatre, units, saved["turn"], saved["impulse"])
    board.joined = {row[0]: (row[1], row[2]) for row in saved["joined"]}
    board.sightings = saved["sightings"].copy()
    dossiers = [_load_dossier(units, dossier) for dossier in saved["dossiers"]]
    hidden_dice = [load_dice(dice) for dice in saved["hidden_dice"]]
    state = State(board, dossiers, load_dice(saved["dice"]), hidden_dice, journal)
    state.last_seen = {unit["index"]: _load_unit(fresh, unit) for unit in saved["last_seen"]}
    state.stage = saved["stage"]
    state.group = saved["group"]
    state.pace = saved["pace"].copy()
    state.wake_at = saved["wake_at"].copy()
    state.news = saved["news"]
    state.contact = saved["contact"]
    state.ship_turns = saved["ship_turns"]
    return state
