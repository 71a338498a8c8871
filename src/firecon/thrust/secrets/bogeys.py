"""Bogeys, and how they come to be identified (FT-SEN-1 to 5, CON-SEN-1)."""

from typing import Final

from firecon.core.journal import REFEREE
from firecon.thrust.choices import Option, Slot
from firecon.thrust.design.sheet import ADVANCED_FIRE_CONTROL, ENHANCED_SENSORS, SUPERIOR_SENSORS
from firecon.thrust.goals import is_in
from firecon.thrust.model.fit import SCANNED
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.secrets import BOGEY_NUMBER, SCANNING, size_group
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.model.state import State
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.secrets.events import BogeyCard, SensorsRolled
from firecon.thrust.secrets.hiding import appear
from firecon.thrust.space.arcs import within
from firecon.thrust.space.protection import defences_in_play
from firecon.thrust.view import ThrustView

SIGHT: Final = 36.0
FIGHTER_SIGHT: Final = 12.0
SCAN: Final = 54.0
ADVANCED_SCAN: Final = 72.0  # CON-SEN-1
ECM_CUTS: Final = 6.0  # off either range, for each level (CON-ECM-1)
AREA_ECM: Final = 12.0  # FT-SEN-5
SUPERIOR_BONUS: Final = 2
IDENTIFIES_ON: Final = 3  # FT-SEN-4


def scan_reach(ship: Ship) -> float:
    return ADVANCED_SCAN if ship.fit.count(ADVANCED_FIRE_CONTROL) else SCAN


class ScanInstruction(Instruction):
    word = "scan"
    rule = "FT-SEN-2"

    def suits(self, ship: Ship) -> bool:
        return ship.start.among_bogeys and not ship.sheet.design.civilian

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        able = ship.fit.fire_controls > 0 and any(b.side != ship.side for b in view.known.bogeys)
        return [Slot(f"{ship.tag} scan", [Option(f"{ship.tag} scan")])] if able else []

    def label(self, ship: Ship, text: str) -> str:
        return f"Scan to {scan_reach(ship):g} mu"

    def in_words(self, ship: Ship, text: str) -> str:
        return "scans"

    def obey(self, state: State, index: int, text: str) -> None:
        state.secrets = state.secrets.with_fact(index, SCANNING, 1)
        fit = state.ships[index].fit
        if fit.sheet.continuum:
            state.edit(index).fit = fit.set_to(fit.modes | {SCANNED: 1})


class RevealInstruction(Instruction):
    """A bogey shows itself, so that it may launch ordnance or fire from far off."""

    word = "reveal"
    rule = "FT-SEN-1"

    def suits(self, ship: Ship) -> bool:
        return ship.start.among_bogeys and not ship.is_dummy()

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        key = f"{ship.tag} reveal"
        return [Slot(key, [Option(key)])] if ship.index in view.known.unidentified else []

    def label(self, ship: Ship, text: str) -> str:
        return "Reveal itself"

    def in_words(self, ship: Ship, text: str) -> str:
        return "reveals itself"


def log_bogeys(state: State, bends: dict[int, list[list[float]]], ships: list[int]) -> None:
    """`bends` has the start and the bend of each one's move, by ship."""
    cards: list[BogeyCard] = [
        {
            "number": state.secrets.fact(ship.index, BOGEY_NUMBER),
            "side": ship.side,
            "size": size_group(ship),
            "track": [*bends.get(ship.index, [[ship.x, ship.y]] * 2), [ship.x, ship.y]],
            "course": ship.course,
            "velocity": ship.velocity,
        }
        for ship in state.secrets.bogeys()
    ]
    if cards:
        state.log({"kind": "bogeys", "rule": "FT-SEN-1", "ships": ships, "bogeys": cards})


def _present(state: State) -> list[Ship]:
    """The true ships that can see and jam. One that has vanished does neither."""
    ships = [ship for ship in state.ships if ship.fate == FIGHTING]
    return ships + [ship for ship in state.secrets.bogeys() if not ship.is_dummy()]


def _jammed_range(present: list[Ship], bogey: Ship) -> float:
    if not bogey.sheet.continuum:
        return 0.0
    return ECM_CUTS * defences_in_play(present, bogey).ecm


def _in_sight(state: State, present: list[Ship], bogey: Ship) -> bool:
    sight = SIGHT - _jammed_range(present, bogey)
    if any(ship.side != bogey.side and within(ship.range_to(bogey), sight) for ship in present):
        return True
    for goal in state.table.goals:
        if goal.region is not None and is_in(goal.region, bogey.x, bogey.y):
            return True
    for group in state.groups:
        near = group.place == FLYING and within(group.range_to(bogey.x, bogey.y), FIGHTER_SIGHT)
        if near and group.side != bogey.side:
            return True
    return any(
        marker.side != bogey.side
        and marker.sees(state.table, bogey.x, bogey.y, marker.warhead.homing)
        for marker in state.markers
    )


def _covered(state: State, present: list[Ship], ship: Ship) -> bool:
    """Whether ECM covers a ship. A ship's own is off while it scans (FT-SEN-5)."""
    for other in present:
        if other.side == ship.side and not state.secrets.fact(other.index, SCANNING):
            if other.index == ship.index and other.fit.count("ecm"):
                return True
            if other.fit.count("area_ecm") and within(other.range_to(ship), AREA_ECM):
                return True
    return False


def _sensors_find(state: State, present: list[Ship], ship: Ship, bogey: Ship) -> bool:
    """FT-SEN-4."""
    number = state.secrets.fact(bogey.index, BOGEY_NUMBER)
    dice = state.dice.stream(f"sensors {state.turn} {number}")
    die = dice.roll(6)
    bonus = SUPERIOR_BONUS if ship.fit.count(SUPERIOR_SENSORS) else 0
    jams = [] if ship.sheet.continuum else [bogey, ship]
    jamming = [dice.roll(6) for each in jams if _covered(state, present, each)]
    if state.journal is not None:
        event: SensorsRolled = {
            "kind": "sensors",
            "rule": "FT-SEN-5" if jamming else "FT-SEN-4",
            "ship": ship.index,
            "bogey": number,
            "die": die,
            "bonus": bonus,
            "jamming": jamming,
            "needs": IDENTIFIES_ON,
        }
        state.journal.add(event, REFEREE)
    return die + bonus - sum(jamming) >= IDENTIFIES_ON


def _scan(state: State, present: list[Ship], ship: Ship, rolled_for: list[int]) -> None:
    """Each fire control identifies one of the nearest bogeys. Better sensors roll for the rest."""
    reach = scan_reach(ship)
    seen = [
        bogey
        for bogey in state.secrets.bogeys()
        if bogey.side != ship.side
        and within(ship.range_to(bogey), reach - _jammed_range(present, bogey))
        and state.table.is_clear(ship.x, ship.y, bogey.x, bogey.y)
    ]
    seen.sort(key=ship.range_to)
    found = seen[: ship.fit.fire_controls]
    if ship.fit.count(ENHANCED_SENSORS) or ship.fit.count(SUPERIOR_SENSORS):
        for bogey in seen[len(found) :]:
            if bogey.index not in rolled_for:
                rolled_for.append(bogey.index)
                if _sensors_find(state, present, ship, bogey):
                    found.append(bogey)
    if state.logging:
        numbers = [state.secrets.fact(bogey.index, BOGEY_NUMBER) for bogey in found]
        state.log(
            {
                "kind": "scan",
                "rule": "FT-SEN-2",
                "ship": ship.index,
                "reach": reach,
                "found": numbers,
            }
        )
    for bogey in found:
        appear(state, bogey.index, "scan", "FT-SEN-2")


def identify(state: State) -> None:
    """Reveal the bogeys that are in sight or are scanned, as movement ends."""
    present = _present(state)
    for bogey in [each for each in state.secrets.bogeys() if _in_sight(state, present, each)]:
        appear(state, bogey.index, "near", "FT-SEN-1")
    rolled_for: list[int] = []
    scanners = [n for n in sorted(state.secrets.facts) if state.secrets.fact(n, SCANNING)]
    for index in scanners:
        ship = state.ships[index]
        if ship.in_control() and any(b.side != ship.side for b in state.secrets.bogeys()):
            _scan(state, present, ship, rolled_for)
    for index in scanners:
        state.secrets = state.secrets.with_fact(index, SCANNING, 0)
