"""A battle's state to JSON data and back."""

from firecon.core.dice import load_dice
from firecon.core.journal import Journal
from firecon.core.saved import SavedDecision
from firecon.galactica.board import Board
from firecon.galactica.order_text import (
    format_allocation,
    format_orders,
    parse_allocation,
    parse_orders,
)
from firecon.galactica.orders import Orders
from firecon.galactica.saved import SavedSecrets, SavedState, SavedUnit
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import BattleSetup
from firecon.galactica.state import State
from firecon.galactica.unit import PLACES, Unit


def _save_unit(unit: Unit) -> SavedUnit:
    saved: SavedUnit = {
        "index": unit.index,
        "tag": unit.tag,
        "posting": unit.spec.number,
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
    spec = fresh[saved["posting"]].spec
    unit = Unit(saved["index"], saved["tag"], spec, saved["ready"].copy())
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


def _save_secrets(units: list[Unit], secrets: Secrets) -> SavedSecrets:
    return {
        "standing": format_orders(units, Orders(secrets.standing)),
        "allocation": format_allocation(secrets.allocation),
        "wish": format_allocation(secrets.wish),
        "adrift": secrets.adrift,
        "capacitor": secrets.capacitor,
        "battery": secrets.battery,
        "general": secrets.general,
        "specific": secrets.specific.copy(),
        "ordinary": secrets.ordinary.copy(),
        "squads": secrets.squads.copy(),
        "squads_lost": secrets.squads_lost,
        "plot": secrets.plot.copy(),
        "trail": secrets.trail.copy(),
    }


def _load_secrets(units: list[Unit], saved: SavedSecrets) -> Secrets:
    standing = parse_orders(units, saved["standing"]).instructions
    secrets = Secrets(standing, parse_allocation("", saved["allocation"], 0))
    secrets.wish = parse_allocation("", saved["wish"], 0)
    secrets.adrift = saved["adrift"]
    secrets.capacitor = saved["capacitor"]
    secrets.battery = saved["battery"]
    secrets.general = saved["general"]
    secrets.specific = saved["specific"].copy()
    secrets.ordinary = saved["ordinary"].copy()
    secrets.squads = saved["squads"].copy()
    secrets.squads_lost = saved["squads_lost"]
    secrets.plot = saved["plot"].copy()
    secrets.trail = saved["trail"].copy()
    return secrets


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
        "dossiers": [_save_secrets(state.units, secrets) for secrets in state.secrets],
        "joined": [[key, offset[0], offset[1]] for key, offset in board.joined.items()],
        "sightings": board.sightings.copy(),
    }


def load_state(
    setup: BattleSetup, fresh: list[Unit], saved: SavedState, journal: Journal | None
) -> State:
    units = [_load_unit(fresh, unit) for unit in saved["units"]]
    board = Board(setup, units, saved["turn"], saved["impulse"])
    board.joined = {row[0]: (row[1], row[2]) for row in saved["joined"]}
    board.sightings = saved["sightings"].copy()
    all_secrets = [_load_secrets(units, secrets) for secrets in saved["dossiers"]]
    hidden_dice = [load_dice(dice) for dice in saved["hidden_dice"]]
    state = State(board, all_secrets, load_dice(saved["dice"]), hidden_dice, journal)
    state.last_seen = {unit["index"]: _load_unit(fresh, unit) for unit in saved["last_seen"]}
    state.stage = saved["stage"]
    state.group = saved["group"]
    state.pace = saved["pace"].copy()
    state.wake_at = saved["wake_at"].copy()
    state.news = saved["news"]
    state.contact = saved["contact"]
    state.ship_turns = saved["ship_turns"]
    return state
