"""A design laid out for play: one numbered system for each symbol that is rolled for."""

from typing import Final

from firecon.thrust.design.blasts import Blast, Sweep
from firecon.thrust.design.construction import Bill, price, split
from firecon.thrust.design.craft import FIGHTER_RACK
from firecon.thrust.design.loadout import TWO_STAGE_MAGAZINE
from firecon.thrust.design.masses import fitting_arcs, fitting_name, item_mass
from firecon.thrust.design.power import NODE, full_thrust, generators, node_mass
from firecon.thrust.design.rules import (
    BRIDGE,
    CLOAKING_FIELD,
    DRIVE,
    FTL,
    GENERATOR,
    HANGAR,
    HOLD,
    LIFE_SUPPORT,
    MAGAZINE,
    POWER_CORE,
    ROLES,
    SCREEN,
    SCREEN_NODE,
    TORPEDO_MAGAZINE,
    TURRET,
    WOMB,
    Role,
    Rules,
    Setting,
    SystemKind,
)
from firecon.thrust.design.ship_design import CONTINUUM, DUMMY, DUMMY_POINTS, Design, Fitting
from firecon.thrust.design.weapons import SEEKS, Flak, Gun, PointDefence, Protection, Warhead

# Settings that have rules of their own.
OVERLOAD: Final = "overload"  # CON-WPN-6
AS_NEEDLE: Final = "needle"  # CON-WPN-4
FLARE: Final = "flare"  # CON-WPN-10
_CHANGED_IN_BATTLE: Final = [OVERLOAD, AS_NEEDLE, FLARE, "long", "shaped"]

ADVANCED_FIRE_CONTROL: Final = "advanced_fire_control"  # CON-FC-1
ADVANCED_ADFC: Final = "advanced_adfc"  # CON-PD-3
ENHANCED_SENSORS: Final = "enhanced_sensors"  # CON-SEN-2
SUPERIOR_SENSORS: Final = "superior_sensors"


class Mode:
    """A setting that a weapon can take during a battle."""

    def __init__(self, key: str, gun: Gun | None) -> None:
        self.key: Final = key
        self.gun: Final = gun


class System:
    """One symbol on a sheet. Its `index` counts from 0; orders and logs count from 1."""

    def __init__(
        self,
        index: int,
        name: str,
        role: Role,
        kind: SystemKind | None = None,
        size: int = 1,
        arcs: int = 0,
        setting: Setting | None = None,
        gun: Gun | None = None,
    ) -> None:
        """`gun` is that of a system like it, if there is one to share."""
        fire = None if setting is None else setting.fire
        warhead = None if setting is None else setting.warhead
        defence = None if kind is None else kind.defence
        if defence is not None and not defence.in_class(size):
            defence = None
        self.index: Final = index
        self.bit: Final[int] = 1 << index
        self.name: Final = name
        self.role: Final = role
        self.size: Final = size
        self.arcs: Final = arcs
        self.kind: Final[str] = role.name if kind is None else kind.key
        self.rule: Final[str] = "" if kind is None else kind.rule
        self.one_use: Final[bool] = kind is not None and kind.one_use
        self.gun: Final[Gun | None] = None if fire is None else gun or Gun(fire, size)
        self.warhead: Final[Warhead | None] = None if warhead is None else warhead.of_class(size)
        self.two_stage = warhead is not None and warhead.flight == SEEKS and warhead.turns > 1
        self.flak: Final[Flak | None] = None if kind is None else kind.flak
        self.blast: Final[Blast | None] = None if kind is None else kind.blast
        self.sweep: Final[Sweep | None] = None if kind is None else kind.sweep
        self.defence: Final[PointDefence | None] = defence
        self.protection: Final[Protection | None] = None if kind is None else kind.protection
        self.core: Final[bool] = role.core
        self.turret = -1  # the index of the one that holds it
        self.modes: list[Mode] = []  # if it can change; the first is the one that it starts in
        self.recharge = 0  # turns between its shots at ships
        self.rounds = 0  # in a full torpedo magazine
        self.power: Final[int] = 0 if kind is None else kind.power
        self.biomass: Final[int] = 0 if kind is None else kind.biomass
        # The magazine that it is, or draws on, counting the ship's magazines of that role from 0.
        self.magazine = -1

    def mode_number(self, key: str) -> int:
        """The mode's place in `modes`, or -1 if it has no such mode."""
        for number, mode in enumerate(self.modes):
            if mode.key == key:
                return number
        return -1

    def needs_power(self) -> bool:
        """Whether it takes power or biomass to fire (FT-SV-4)."""
        return self.power + self.biomass > 0 or (self.gun is not None and bool(self.gun.rule.power))


class Mount:
    """A system that can fire at ships."""

    def __init__(self, system: System, gun: Gun, facing: int = 0) -> None:
        self.index: Final = system.index
        self.system: Final = system
        self.arcs: Final[int] = facing or system.arcs
        self.gun: Final = gun


def unplayable(design: Design, rules: Rules) -> list[str]:
    """The names of whatever a design carries that the referee cannot play."""
    rules = rules.of(design.edition)
    kinds = [rules.systems[fitting.kind] for fitting in design.fittings]
    names = [kind.name for kind in kinds if not kind.playable]
    if design.drive == NODE and not any(k.role is GENERATOR for k in rules.systems.values()):
        names.insert(0, "Drive node")
    return list(dict.fromkeys(names))


def can_fight(design: Design, bill: Bill, rules: Rules) -> bool:
    return not bill.problems and not unplayable(design, rules)


def setting_key(kind: SystemKind, settings: dict[str, list[str]], nth: int) -> str:
    """The setting of the nth system of a kind. A load-out's list repeats if it is too short."""
    chosen = settings.get(kind.key) or list(kind.settings)[:1]
    return chosen[nth % len(chosen)]


def _supply(system: System, rules: Rules) -> Role | None:
    """The role of the magazines that it draws on."""
    if system.warhead is not None and system.warhead.long_reach > 0.0:
        return MAGAZINE
    needed = rules.systems.get(rules.systems[system.kind].needs)
    return needed.role if needed is not None and rules.edition == CONTINUUM else None


def _connect_magazines(systems: list[System], stated: dict[int, int], rules: Rules) -> None:
    """Launchers with no magazine stated are dealt out to them in turn (FT-SM-1, CON-WPN-9)."""
    for role in (MAGAZINE, TORPEDO_MAGAZINE):
        magazines = [system for system in systems if system.role is role]
        for place, magazine in enumerate(magazines):
            magazine.magazine = place
        launchers = [system for system in systems if magazines and _supply(system, rules) is role]
        for place, launcher in enumerate(launchers):
            number = stated.get(launcher.index, 0)
            launcher.magazine = (number - 1 if number else place) % len(magazines)
            launcher.two_stage |= magazines[launcher.magazine].kind == TWO_STAGE_MAGAZINE


def _add_modes(system: System, kind: SystemKind, chosen: str) -> None:
    """List the settings that it can take in battle. It never starts overloaded, or as a needle."""
    system.recharge = int(system.gun is not None and system.gun.rule.strip > 0.0)  # CON-SPN-1
    if not any(key in kind.settings for key in _CHANGED_IN_BATTLE):
        return
    for key, setting in kind.settings.items():
        mode = Mode(key, None if setting.fire is None else Gun(setting.fire, system.size))
        starts = key == chosen and key not in (OVERLOAD, AS_NEEDLE)
        system.modes.insert(0 if starts else len(system.modes), mode)
        if setting.warhead is not None:
            system.recharge = setting.warhead.recharge


def lay_out(design: Design, rules: Rules, settings: dict[str, list[str]]) -> list[System]:
    """The fittings in the design's order, then holds, drives and core systems (FT-THR-3)."""
    rules = rules.of(design.edition)
    systems: list[System] = []
    holds: dict[str, int] = {}
    magazines: dict[int, int] = {}  # as stated, by the launcher's index
    guns: dict[tuple[str, str, int], Gun | None] = {}
    turreted: dict[int, int] = {}  # as stated, by the weapon's index
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        size = fitting.size or 1
        if kind.role is HOLD:
            mass = int(item_mass(kind, fitting, design.mass, [])) * fitting.count
            holds[kind.key] = holds.get(kind.key, 0) + mass
        elif kind.role.screens:
            name = kind.name if design.edition == CONTINUUM else "Screen"
            for _ in range(fitting.count * size):
                systems.append(System(len(systems), name, SCREEN, kind))
        elif kind.role.rolled_for and kind.role is not GENERATOR:
            name = fitting_name(kind, fitting)
            arcs = fitting_arcs(kind, fitting) if kind.sizing.mounts else 0
            boxes = 2 if kind.role is CLOAKING_FIELD else 1  # CON-CLK-2
            name += " box" * (boxes > 1)
            for _ in range(fitting.count * boxes):
                nth = [system.kind for system in systems].count(kind.key)
                chosen = setting_key(kind, settings, nth)
                setting = kind.settings[chosen]
                title = f"{name} {setting.name}".strip()
                gun = guns.get((kind.key, chosen, size))
                system = System(len(systems), title, kind.role, kind, size, arcs, setting, gun)
                guns[kind.key, chosen, size] = system.gun
                magazines[system.index] = fitting.magazine
                if design.edition == CONTINUUM:
                    _add_modes(system, kind, chosen)
                    system.rounds = fitting.mass if kind.role is TORPEDO_MAGAZINE else 0
                    turreted[system.index] = fitting.turret
                systems.append(system)
    turrets = [system.index for system in systems if system.role is TURRET]
    for index, number in turreted.items():
        if 0 < number <= len(turrets):
            systems[index].turret = turrets[number - 1]
    _connect_magazines(systems, magazines, rules)
    for key, mass in holds.items():
        kind = rules.systems[key]
        for space in split(mass, min(4, mass)):
            systems.append(System(len(systems), f"{kind.name} {space}", HOLD, kind))
    for kind in [rules.systems[f.kind] for f in design.fittings]:
        if kind.role is GENERATOR:
            for power in generators(design, rules):
                systems.append(System(len(systems), f"Generator {power}", GENERATOR, kind, power))
            break
    if design.drive == NODE:
        systems.append(System(len(systems), "Drive node", DRIVE))
    elif design.thrust:
        systems.append(System(len(systems), "Main drive", DRIVE))
    if design.ftl:
        systems.append(System(len(systems), "FTL drive", FTL))
    if rules.options.core_systems and design.drive != NODE:
        systems.append(System(len(systems), "Bridge", BRIDGE))
        systems.append(System(len(systems), "Life support", LIFE_SUPPORT))
        systems.append(System(len(systems), "Power core", POWER_CORE))
    return systems


def _mass(design: Design, rules: Rules, system: System) -> int:
    """What a Sa'Vasku ship pays to repair a system, or to raise a screen node."""
    if system.role.built_in:
        return node_mass(design.mass)
    fitting = Fitting(system.kind, 1, system.size, system.arcs)
    return max(1, int(item_mass(rules.systems[system.kind], fitting, design.mass, [])))


def _bits(systems: list[System]) -> int:
    return sum(system.bit for system in systems)


def _is_reusable_weapon(system: System) -> bool:
    """Point defence does not count (FT-END-4)."""
    gun = system.gun is not None and not system.gun.bare_hulls_only
    return (gun or system.warhead is not None) and not system.one_use


def _is_own_screen(system: System) -> bool:
    return system.role.screens and (system.protection is None or system.protection.area == 0.0)


def _covers_unaided(system: System) -> bool:
    """Whether it might fire for a friend with no ADFC."""
    defence = system.defence
    if defence is None:
        return False
    return defence.directed is not None or (defence.cover > 0.0 and not defence.needs_adfc)


class Sheet:
    """What never changes about a ship in play. Ships of one design and settings share it."""

    def __init__(
        self,
        design: Design,
        rules: Rules,
        by_cpv: bool = False,
        settings: dict[str, list[str]] | None = None,
    ) -> None:
        bill = price(design, rules)
        faults = bill.problems + unplayable(design, rules)
        if faults:
            raise ValueError(f"{design.full_name()} cannot fight: {'; '.join(faults)}")
        rows = bill.hull_rows
        systems = lay_out(design, rules, settings or {})
        node = design.drive == NODE
        powered = node or any(
            s.role is GENERATOR or s.role is SCREEN_NODE or s.role is WOMB or s.needs_power()
            for s in systems
        )
        own = rules.of(design.edition)
        self.design: Final = design
        self.node: Final[bool] = node  # it buys its thrust, and has no crew (FT-SV-3)
        self.powered: Final[bool] = powered
        self.masses: Final[list[int]] = [_mass(design, own, s) for s in systems if powered]
        points = bill.cpv if by_cpv else bill.npv
        self.points: Final[float] = DUMMY_POINTS if design.type == DUMMY else points
        self.thrust: Final[int] = full_thrust(design, own)
        self.advanced: Final[bool] = design.drive == "advanced" or node
        self.continuum: Final[bool] = design.edition == CONTINUUM
        self.hull: Final = design.hull
        self.rows: Final = rows
        self.row_ends: Final = [sum(rows[: row + 1]) for row in range(len(rows))]
        self.crew_boxes: Final = bill.crew_boxes
        kinds = own.systems
        self.bought_parties: Final = [  # CON-DC-1
            s for s in systems if s.kind in kinds and kinds[s.kind].family == "damage_control"
        ]
        self.systems: Final = systems
        self.mounts: Final = [
            Mount(system, system.gun) for system in systems if system.gun is not None
        ]
        self.racks: Final = [system for system in systems if system.warhead is not None]
        self.defences: Final = [system for system in systems if system.defence is not None]
        self.hangars: Final = [s for s in systems if s.role is HANGAR and s.kind != FIGHTER_RACK]
        self.reusable_bits: Final[int] = _bits([s for s in systems if _is_reusable_weapon(s)])
        self.mount_bits: Final[int] = _bits([mount.system for mount in self.mounts])
        self.rack_bits: Final[int] = _bits(self.racks)
        self.defence_bits: Final[int] = _bits(self.defences)
        self.advanced_adfc_bits: Final[int] = _bits([s for s in systems if s.kind == ADVANCED_ADFC])
        self._by_role: Final = [0] * len(ROLES)
        for system in systems:
            self._by_role[system.role.number] |= system.bit
        doubled = [s for s in systems if self.continuum and s.kind == ADVANCED_FIRE_CONTROL]
        self.double_control_bits: Final[int] = _bits([s for s in doubled if s.role.fire_control])
        self.screen_bits: Final[int] = _bits([s for s in systems if _is_own_screen(s)])
        self.covers_unaided: Final[bool] = any(_covers_unaided(system) for system in systems)
        self.beta_arcs: Final[bool] = design.beta_arcs
        # Orders can change where its guns point, or what they fire.
        self.adjustable: Final[bool] = any(s.turret >= 0 or len(s.modes) > 0 for s in systems)

    def bits_of(self, role: Role) -> int:
        """A bit for each system that has the role."""
        return self._by_role[role.number]

    def has(self, role: Role) -> bool:
        """Whether it was built with such a system."""
        return self.bits_of(role) != 0

    def rows_lost(self, boxes_lost: int) -> int:
        return sum(end <= boxes_lost for end in self.row_ends)

    def generators_lost(self, boxes_lost: int) -> list[System]:
        """The generators whose hull rows are gone. The last is on the last row (FT-SV-2)."""
        found = [system for system in self.systems if system.role is GENERATOR]
        count = max(0, len(found) - len(self.rows) + self.rows_lost(boxes_lost))
        return found[:count]

    def core_system(self, role: Role) -> System:
        """The bridge, life support or power core, when core systems are in play."""
        return next(system for system in self.systems if system.role is role)
