"""The firing ship and the target of a question about odds, and what of them is not counted."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from firecon.files.errors import InputError, quoted
from firecon.files.thrust.fleets import FleetShip
from firecon.lab.words import with_counts
from firecon.odds.weapons import ThrustWeapon
from firecon.thrust.combat.can_fire import open_arcs
from firecon.thrust.design.construction import price
from firecon.thrust.design.masses import fitting_arcs, fitting_name, item_mass
from firecon.thrust.design.power import generators
from firecon.thrust.design.rules import (
    REFLEX_FIELD,
    SCREEN_NODE,
    SHROUD,
    TURRET,
    WEAPON,
    Rules,
    Setting,
    SystemKind,
)
from firecon.thrust.design.sheet import setting_key
from firecon.thrust.design.ship_design import EDITION_NAMES, Design, Fitting
from firecon.thrust.design.weapons import Gun, PointDefence
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import ARC_NAMES, A, F

_SPINAL_DEGREES = 15  # either side of the bow (CON-SPN-1)
_BETA_DEGREES = 30  # CON-ARC-2


@dataclass(frozen=True)
class Bearing:
    """Where the target lies. A boundary goes to the arc clockwise of it."""

    arc: int  # a bit, among the firing ship's own arcs
    ahead: bool = False  # for a spinal mount
    astern: bool = False

    @classmethod
    def read(cls, text: str, beta_arcs: bool = False) -> "Bearing":
        if text.strip().upper() in ARC_NAMES:
            arc = 1 << ARC_NAMES.index(text.strip().upper())
            return cls(arc, arc == F, arc == A)
        try:
            degrees = float(text)
            arc = 1 << math.floor((degrees + 30 - _BETA_DEGREES * beta_arcs) / 60) % 6
        except (ValueError, OverflowError):
            cause = f"should be degrees from the bow, or one of {', '.join(ARC_NAMES)}"
            raise InputError("", f"the bearing {quoted(text)} {cause}") from None
        ahead = abs((degrees + 180) % 360 - 180) <= _SPINAL_DEGREES
        return cls(arc, ahead, 150 <= degrees % 360 < 210)


def design_in(ship: FleetShip | Design) -> Design:
    return ship if isinstance(ship, Design) else ship.design.build()


def ready_to_fire(ship: FleetShip | Design, rules: Rules) -> tuple[FleetShip | Design, list[str]]:
    """A legal ship in the rules' edition, with a note if it had to be converted."""
    design = design_in(ship)
    if problems := price(design, rules).problems:
        raise InputError("", f"{design.full_name()} cannot fight: {'; '.join(problems)}")
    if design.edition == rules.edition:
        return ship, []
    old, new = EDITION_NAMES[design.edition], EDITION_NAMES[rules.edition]
    if isinstance(ship, Design):
        raise InputError(ship.name, f"is a {old} design, and this question follows {new}")
    note = f"{ship.name} is a {old} design, converted to fire by {new}'s rules."
    return ship.in_edition(rules.edition, rules), [note]


def _systems(
    ship: FleetShip | Design, rules: Rules
) -> Iterator[tuple[Fitting, SystemKind, Setting]]:
    design = design_in(ship)
    settings = {} if isinstance(ship, Design) else ship.loadout.chosen_settings(design, rules)
    seen: Counter[str] = Counter()
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        for _ in range(fitting.count):
            yield fitting, kind, kind.settings[setting_key(kind, settings, seen[kind.key])]
            seen[kind.key] += 1


def broadside(
    ship: FleetShip | Design, bearing: Bearing, rules: Rules
) -> list[tuple[int, ThrustWeapon]]:
    """The guns that bear, with those that are alike counted together."""
    if bearing.astern and not open_arcs(Table(0, 0, 0, rules.options), thrusted=False) & A:
        return []
    systems, ship_mass = list(_systems(ship, rules)), design_in(ship).mass
    kinds = {kind.key: kind for _, kind, _ in systems}
    directed = any(kind.role.fire_control for kind in kinds.values())
    turrets = [fitting_arcs(kind, fitting) for fitting, kind, _ in systems if kind.role is TURRET]
    alike: dict[tuple[str, str, float], list[ThrustWeapon]] = {}
    power = sum(generators(design_in(ship), rules))
    for fitting, kind, setting in systems:
        fire = setting.fire
        arcs = turrets[fitting.turret - 1] if fitting.turret else fitting_arcs(kind, fitting)
        if fire is None or (fire.fire_control and not directed):
            continue
        if bearing.ahead if fire.strip else arcs & bearing.arc:
            gun = Gun(fire, fitting.size or 1)
            if kind.power or (fire.power and not power):
                continue
            if fire.power:  # the first stinger takes it all (FT-SV-4)
                gun, power = gun.with_pool(power), 0
            name = f"{fitting_name(kind, fitting)} {setting.name}".strip()
            mass = item_mass(kind, fitting, ship_mass, [])
            beside = [mass * cost for key, cost in kind.cost_beside.items() if key in kinds]
            points = max(beside, default=mass * kind.cost + kind.extra_cost)
            weapon = ThrustWeapon(name, gun, mass, points, kind.one_use)
            alike.setdefault((kind.key, name, mass), []).append(weapon)
    return [(len(weapons), weapons[0]) for weapons in alike.values()]


def _inert(design: Design) -> list[str]:
    names = with_counts((system.name, system.count) for system in design.unknown)
    return [f"{design.name} carries systems that are unknown, and not counted: {names}."] * bool(
        names
    )


def _names(kinds: Iterable[SystemKind]) -> str:
    return ", ".join(dict.fromkeys(kind.name for kind in kinds))


def firer_notes(design: Design, bearing: Bearing, rules: Rules, armed: bool) -> list[str]:
    kinds = [rules.systems[fitting.kind] for fitting in design.fittings]
    uncounted = _names(
        kind
        for kind in kinds
        if kind.role is WEAPON
        and not kind.defence
        and not any(each.fire or each.warhead for each in kind.settings.values())
    )
    blasts = _names(kind for kind in kinds if kind.blast)
    cases = {
        f"These weapons count only if you name them: {blasts}.": blasts,
        "The ship fires every gun that bears, one-use ones too, and launches nothing.": armed,
        "None of the ship's guns may fire through that arc.": not armed,
        "It can fire aft only on a turn when its main drive is idle (FT-ARC-2).": (
            armed and bearing.astern
        ),
        "All its power goes to one stinger, and none to thrust or pods (FT-SV-4).": any(
            generators(design, rules)
        ),
        "Each turret faces the target if it can (CON-TUR-1).": any(k.role is TURRET for k in kinds),
        "Its arcs are turned 30 degrees to starboard (CON-ARC-2).": design.beta_arcs,
        f"{design.name} carries weapons that have no odds, and are not counted: {uncounted}.": (
            uncounted
        ),
    }
    return [note for note, applies in cases.items() if applies] + _inert(design)


def point_defences(design: Design, rules: Rules) -> list[tuple[int, str, PointDefence]]:
    """Those that can cover a friend, such as PDS and pulsers. Class-1 beams and the like cannot."""
    return [
        (fitting.count, fitting_name(kind, fitting), kind.defence)
        for fitting in design.fittings
        if (kind := rules.systems.get(fitting.kind)) and kind.defence and kind.defence.cover
        if kind.defence.in_class(fitting.size)
    ]


def has_field(design: Design, rules: Rules) -> bool:
    systems = rules.of(design.edition).systems
    return any(systems[fitting.kind].role is REFLEX_FIELD for fitting in design.fittings)


def target_notes(design: Design, rules: Rules, cloaked: bool) -> list[str]:
    kinds = [rules.of(design.edition).systems[fitting.kind] for fitting in design.fittings]
    off = _names(
        kind
        for kind in kinds
        if kind.role in (SHROUD, SCREEN_NODE, REFLEX_FIELD)
        or (
            kind.protection and kind.protection.by_order and not (cloaked and kind.protection.cloak)
        )
    )
    uncounted = _names(
        kind for kind in kinds if kind.role is not WEAPON and not (kind.playable or kind.protection)
    )
    cases = {
        f"These of {design.name}'s defences need an order, and are taken to be off: {off}.": off,
        f"{design.name} carries systems that have no odds, and are not counted: {uncounted}.": (
            uncounted
        ),
        "Regenerative boxes count as armour. They grow back only after the turn's fire "
        "(CON-ARM-1).": any(design.regenerative),
        "The chance of a kill leaves out the roll for a flawed design (CON-THR-3).": design.flawed,
    }
    return [note for note, applies in cases.items() if applies] + _inert(design)
