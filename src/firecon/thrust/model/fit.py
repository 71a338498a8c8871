"""Which of a ship's systems work, and what follows from that."""

from typing import Final

from firecon.thrust.design.power import most_thrust, node_mass
from firecon.thrust.design.rules import (
    ADFC,
    DRIVE,
    FIRE_CONTROL,
    FTL,
    GENERATOR,
    POWER_CORE,
    SCREEN_NODE,
    Role,
)
from firecon.thrust.design.sheet import Mode, Mount, Sheet, System
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.space.arcs import first_arc

WORKING: Final = 0
LOST: Final = 1
WRECKED: Final = 2  # beyond repair
SPENT: Final = 3
STATUS_NAMES: Final = ["working", "lost", "wrecked", "spent"]

# Keys of `Fit.modes`, besides a system's index.
ACTIVE: Final = -1  # a stealthy ship uses its active sensors (CON-STL-1)
JAMMING: Final = -2  # its area ECM is on (CON-ECM-1)
SCANNED: Final = -3  # so its sensors cannot help its guns this turn (CON-SEN-2)
FIELDS_OFF: Final = -4  # its stealth fields are (CON-STL-1)
_NO_MODES: Final[dict[int, int]] = {}


def thrust_after(thrust: int, hits: int) -> int:
    """FT-THR-4."""
    return thrust if hits == 0 else thrust // 2 if hits == 1 else 0


def facing_of(turret: System, modes: dict[int, int]) -> int:
    """The arc that a turret faces. It starts at its first arc clockwise from F (CON-TUR-1)."""
    return first_arc(modes.get(turret.index, 0) & turret.arcs or turret.arcs)


def mode_of(system: System, modes: dict[int, int]) -> Mode:
    return system.modes[modes.get(system.index, 0) % len(system.modes)]


def is_area_ecm(system: System) -> bool:
    given = system.protection
    return given is not None and given.by_order and given.ecm > 0


def _jams(sheet: Sheet, status: list[int]) -> bool:
    return any(is_area_ecm(s) and status[s.index] == WORKING for s in sheet.systems)


def _as_set(sheet: Sheet, modes: dict[int, int]) -> list[Mount]:
    """The ship's guns, in their modes and facing as their turrets do."""
    mounts: list[Mount] = []
    for system in sheet.systems:
        gun = mode_of(system, modes).gun if system.modes else system.gun
        if gun is not None:
            facing = facing_of(sheet.systems[system.turret], modes) if system.turret >= 0 else 0
            mounts.append(Mount(system, gun, facing))
    return mounts


def _count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


def _working(systems: list[System], bits: int, working: int) -> list[System]:
    """Those that work. The sheet's own list serves until one is out."""
    return systems if working & bits == bits else [s for s in systems if working & s.bit != 0]


class Fit:
    """Immutable. The drive's state is its hits, `drive_wrecked` of them beyond repair."""

    def __init__(
        self,
        sheet: Sheet,
        status: list[int],
        drive_hits: int = 0,
        drive_wrecked: int = 0,
        modes: dict[int, int] = _NO_MODES,
    ) -> None:
        working = 0
        lost = 0
        bit = 1
        for state in status:
            if state == WORKING:
                working |= bit
            elif state == LOST:
                lost |= bit
            bit += bit
        drive = sheet.bits_of(DRIVE)
        lost = lost & ~drive | (drive if drive_hits > drive_wrecked else 0)
        thrust = thrust_after(sheet.thrust, drive_hits)
        fire_controls = _count(working & sheet.bits_of(FIRE_CONTROL))
        fire_controls += _count(working & sheet.double_control_bits)  # CON-FC-1
        adfcs = _count(working & sheet.bits_of(ADFC))
        if modes and JAMMING in modes and _jams(sheet, status):
            fire_controls = 0
        armament = 0
        power = 0
        screen_nodes = 0
        if sheet.powered:
            for system in sheet.systems:
                if status[system.index] == WORKING:
                    screen_nodes += int(system.role is SCREEN_NODE)
                    if system.role is GENERATOR:
                        power += system.size
                        armament |= system.bit
            thrust = most_thrust(sheet.design.mass, power, drive_hits) if sheet.node else thrust
        working = working | drive if thrust > 0 else working & ~drive
        mounts = _as_set(sheet, modes) if sheet.adjustable else sheet.mounts
        if sheet.adjustable or fire_controls == 0 or working & sheet.mount_bits != sheet.mount_bits:
            mounts = [
                mount
                for mount in mounts
                if working & mount.system.bit != 0
                and (fire_controls > 0 or not mount.gun.needs_fire_control)  # FT-FC-1
            ]
        reach = -1.0
        for mount in mounts:
            armament |= mount.system.bit
            reach = max(reach, mount.gun.reach)
        self.sheet: Final = sheet
        self.status: Final = status
        self.drive_hits: Final = drive_hits
        self.drive_wrecked: Final = drive_wrecked
        self.modes: Final = modes  # what orders have set
        self.thrust: Final = thrust  # FT-THR-4
        self.fire_controls: Final = fire_controls
        self.adfcs: Final = adfcs
        self.screen: Final = min(_count(working & sheet.screen_bits), MAX_SCREEN)
        self.power: Final = power  # each turn (FT-SV-2)
        self.screen_nodes: Final = screen_nodes
        self.core_unstable: Final[bool] = lost & sheet.bits_of(POWER_CORE) != 0
        self.working: Final = working  # a bit for each system
        self.racks: Final = _working(sheet.racks, sheet.rack_bits, working)
        self.defences: Final = _working(sheet.defences, sheet.defence_bits, working)
        self.may_cover: Final[bool] = adfcs > 0 or sheet.covers_unaided  # or it surely cannot
        self.repairable: Final = [system for system in sheet.systems if lost & system.bit != 0]
        self.mounts: Final = mounts  # those that can fire
        self.armament: Final = armament  # a bit for each, and for each generator
        self.reach: Final = reach
        self.protection: object = None  # `protection.py` keeps its sums here
        self.firepower: object = None  # the captains keep their tables of these guns here

    def works(self, system: System) -> bool:
        return self.working & system.bit != 0

    def status_of(self, system: System) -> int:
        """A drive is working only with no hits at all."""
        if system.role is DRIVE and self.drive_hits > 0:
            return LOST if self.drive_hits > self.drive_wrecked else WRECKED
        return self.status[system.index]

    def has(self, role: Role) -> bool:
        if role is FTL and self.sheet.node and self.power < node_mass(self.sheet.design.mass):
            return False  # FT-SV-3
        return self.working & self.sheet.bits_of(role) != 0

    def count(self, kind: str) -> int:
        """How many systems of a kind are working."""
        return sum(system.kind == kind and self.works(system) for system in self.sheet.systems)

    def arcs_of(self, weapon: System) -> int:
        """A weapon's arcs. One in a turret has only the arc that the turret faces (CON-TUR-1)."""
        turret = weapon.turret
        return weapon.arcs if turret < 0 else facing_of(self.sheet.systems[turret], self.modes)

    def set_to(self, modes: dict[int, int]) -> "Fit":
        return Fit(self.sheet, self.status, self.drive_hits, self.drive_wrecked, modes)

    def without(self, systems: list[System], status: int) -> "Fit":
        """The fit once these systems are lost, wrecked or spent."""
        after = self.status.copy()
        hits = self.drive_hits
        wrecked = self.drive_wrecked
        for system in systems:
            if system.role is DRIVE:
                hits += 1
                wrecked += int(status == WRECKED)
            elif status == LOST and (system.one_use or not system.role.repairable):  # FT-DC-1
                after[system.index] = WRECKED
            else:
                after[system.index] = status
        return Fit(self.sheet, after, hits, wrecked, self.modes)

    def repaired(self, system: System) -> "Fit":
        after = self.status.copy()
        after[system.index] = WORKING
        hits = self.drive_hits - int(system.role is DRIVE)
        return Fit(self.sheet, after, hits, self.drive_wrecked, self.modes)


def undamaged(sheet: Sheet) -> Fit:
    return Fit(sheet, [WORKING] * len(sheet.systems), 0, 0, {})
