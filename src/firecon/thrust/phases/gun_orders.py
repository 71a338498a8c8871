"""What a Continuum ship plots for its turrets, its weapons' modes, its stealth and area ECM."""

from typing import Literal

from firecon.thrust.choices import Option, Slot
from firecon.thrust.combat.defences import MAX_STEALTH
from firecon.thrust.combat.protection import stealth_of
from firecon.thrust.design.rules import TURRET
from firecon.thrust.design.sheet import AS_NEEDLE, FLARE, OVERLOAD, System
from firecon.thrust.model.fit import (
    ACTIVE,
    FIELDS_OFF,
    JAMMING,
    SCANNED,
    facing_of,
    is_area_ecm,
    mode_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.space.arcs import arc_names, arcs_named
from firecon.thrust.view import ThrustView


def _slot(ship: Ship, key: str, values: list[str]) -> Slot:
    options = [Option(f"{ship.tag} {key} {value}".strip()) for value in values]
    return Slot(f"{ship.tag} {key}", options)


def _system(ship: Ship, text: str) -> System:
    return ship.sheet.systems[int(text.split()[1]) - 1]


def _numbered(system: System) -> str:
    return f"{system.name} #{system.index + 1}"


def _set(state: State, index: int, key: int, mode: int) -> Ship:
    """Mode 0 is the one that a ship starts in."""
    ship = state.edit(index)
    modes = {other: value for other, value in ship.fit.modes.items() if other != key}
    if mode:
        modes[key] = mode
    ship.fit = ship.fit.set_to(modes)
    return ship


def _log(
    state: State,
    index: int,
    what: Literal["turret", "mode", "active", "ecm", "stealth"],
    system: System | None,
    value: str,
    lasts: bool,
    rule: str,
) -> None:
    if state.logging:
        state.log(
            {
                "kind": "setting",
                "rule": rule,
                "ship": index,
                "what": what,
                "system": None if system is None else system.index,
                "value": value,
                "lasts": lasts,
            }
        )


def _keeps_mode(system: System) -> bool:
    """Whether it is a fusion array, which keeps its mode from turn to turn (CON-WPN-10)."""
    return system.mode_number(FLARE) >= 0


def end_modes(state: State, index: int) -> None:
    """Reset the modes that last one turn: all but turrets, fusion arrays, fields and area ECM."""
    ship = state.ships[index]
    passing = [s.index for s in ship.sheet.systems if s.modes and not _keeps_mode(s)]
    passing += [ACTIVE, SCANNED]
    modes = {key: mode for key, mode in ship.fit.modes.items() if key not in passing}
    if len(modes) < len(ship.fit.modes):
        state.edit(index).fit = ship.fit.set_to(modes)


class FaceTurret(Instruction):
    word = "turret"
    rule = "CON-TUR-1"
    per_system = True

    def suits(self, ship: Ship) -> bool:
        return any(system.turret >= 0 for system in ship.sheet.systems)

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        return [
            _slot(ship, f"turret {s.index + 1}", [arc.lower() for arc in arc_names(s.arcs)])
            for s in ship.sheet.systems
            if s.role is TURRET and ship.fit.works(s)
        ]

    def obey(self, state: State, index: int, text: str) -> None:
        ship = state.ships[index]
        turret = _system(ship, text)
        name = text.split()[2].upper()
        if ship.fit.works(turret) and arcs_named([name]) != facing_of(turret, ship.fit.modes):
            _set(state, index, turret.index, arcs_named([name]))
            _log(state, index, "turret", turret, name, True, self.rule)

    def standing(self, ship: Ship, key: str) -> str:
        return f"{key} {arc_names(facing_of(_system(ship, key), ship.fit.modes))[0].lower()}"

    def label(self, ship: Ship, text: str) -> str:
        return f"Face {text.split()[2].upper()}"

    def title(self, ship: Ship, key: str) -> str:
        return _numbered(_system(ship, key))

    def in_words(self, ship: Ship, text: str) -> str:
        return f"turns {_numbered(_system(ship, text))} to {text.split()[2].upper()}"


def modes_open(ship: Ship, system: System, turn: int) -> list[str]:
    """The modes that an order may give it. A phaser becomes a needle by naming a system."""
    if len(system.modes) < 2 or system.mode_number(AS_NEEDLE) >= 0 or not ship.fit.works(system):
        return []
    if ship.reloading.get(system.index, 0) > turn:
        return []
    now = mode_of(system, ship.fit.modes)
    return [mode.key for mode in system.modes if mode.gun is not None and mode is not now]


class SetMode(Instruction):
    word = "mode"
    rule = "CON-WPN-6"
    per_system = True

    def suits(self, ship: Ship) -> bool:
        return any(len(s.modes) > 1 and s.mode_number(AS_NEEDLE) < 0 for s in ship.sheet.systems)

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        slots = [
            _slot(ship, f"mode {system.index + 1}", modes_open(ship, system, view.turn))
            for system in ship.sheet.systems
            if system.modes
        ]
        return [slot for slot in slots if slot.options]

    def obey(self, state: State, index: int, text: str) -> None:
        system = _system(state.ships[index], text)
        key = text.split(" ", 2)[2]
        ship = _set(state, index, system.index, system.mode_number(key))
        if _keeps_mode(system) or key == OVERLOAD:  # fired or not, an overload counts as a shot
            ship.reloading = ship.reloading | {system.index: state.turn + 1 + int(key == OVERLOAD)}
        _log(state, index, "mode", system, key, _keeps_mode(system), system.rule)

    def standing(self, ship: Ship, key: str) -> str:
        return f"{key} {mode_of(_system(ship, key), ship.fit.modes).key}"

    def label(self, ship: Ship, text: str) -> str:
        system = _system(ship, text)
        key = text.split(" ", 2)[2]
        changes = _keeps_mode(system) and key != mode_of(system, ship.fit.modes).key
        return key.capitalize() + (" (no shot this turn)" if changes else "")

    def title(self, ship: Ship, key: str) -> str:
        return _numbered(_system(ship, key))

    def in_words(self, ship: Ship, text: str) -> str:
        return f"sets {_numbered(_system(ship, text))} to {text.split(' ', 2)[2]}"


class GoActive(Instruction):
    word = "active"
    rule = "CON-STL-1"
    early = True

    def suits(self, ship: Ship) -> bool:
        fields = sum(s.protection.stealth for s in ship.sheet.systems if s.protection is not None)
        return ship.sheet.design.stealth + fields >= MAX_STEALTH

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        return [_slot(ship, "active", [""])] if stealth_of(ship) == MAX_STEALTH else []

    def obey(self, state: State, index: int, text: str) -> None:
        _set(state, index, ACTIVE, 1)
        _log(state, index, "active", None, "on", False, self.rule)

    def label(self, ship: Ship, text: str) -> str:
        return "Go active (stealth 1)"

    def in_words(self, ship: Ship, text: str) -> str:
        return "goes active"


class SwitchStealth(Instruction):
    word = "stealth"
    rule = "CON-STL-1"
    early = True

    def suits(self, ship: Ship) -> bool:
        return any(s.protection is not None and s.protection.stealth for s in ship.sheet.systems)

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        return [_slot(ship, "stealth", ["on" if FIELDS_OFF in ship.fit.modes else "off"])]

    def obey(self, state: State, index: int, text: str) -> None:
        _set(state, index, FIELDS_OFF, int(text == "stealth off"))
        _log(state, index, "stealth", None, text.split()[1], True, self.rule)

    def standing(self, ship: Ship, key: str) -> str:
        return "stealth off" if FIELDS_OFF in ship.fit.modes else "stealth on"

    def label(self, ship: Ship, text: str) -> str:
        return text.split()[1].capitalize()

    def title(self, ship: Ship, key: str) -> str:
        return "Stealth fields"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"switches its stealth fields {text.split()[1]}"


class SwitchEcm(Instruction):
    word = "ecm"
    rule = "CON-ECM-1"
    early = True

    def suits(self, ship: Ship) -> bool:
        return any(is_area_ecm(system) for system in ship.sheet.systems)

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        if JAMMING in ship.fit.modes:
            return [_slot(ship, "ecm", ["off"])]
        works = any(is_area_ecm(s) and ship.fit.works(s) for s in ship.sheet.systems)
        return [_slot(ship, "ecm", ["on"])] if works else []

    def obey(self, state: State, index: int, text: str) -> None:
        _set(state, index, JAMMING, int(text == "ecm on"))
        _log(state, index, "ecm", None, text.split()[1], True, self.rule)

    def standing(self, ship: Ship, key: str) -> str:
        return "ecm on" if JAMMING in ship.fit.modes else "ecm off"

    def label(self, ship: Ship, text: str) -> str:
        return "On, with no fire control" if text == "ecm on" else "Off"

    def title(self, ship: Ship, key: str) -> str:
        return "Area ECM"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"switches its area ECM {text.split()[1]}"
