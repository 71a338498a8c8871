"""What each of a Continuum ship's guns can roll at one target, given the range and the arc."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.thrust.combat.defences import MAX_STEALTH, Defences, Volley, band_ends, volley
from firecon.thrust.combat.parties import can_send, is_transporter
from firecon.thrust.combat.protection import stealth_of
from firecon.thrust.design.rules import PARTY, TORPEDO_MAGAZINE
from firecon.thrust.design.sheet import (
    ADVANCED_FIRE_CONTROL,
    AS_NEEDLE,
    ENHANCED_SENSORS,
    OVERLOAD,
    SUPERIOR_SENSORS,
    Mount,
    System,
)
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.fit import JAMMING, SCANNED
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.space.arcs import arc_names, range_text, within

_FIRE_CONTROL_REACH: Final = 54.0  # CON-FC-1
_ADVANCED_REACH: Final = 72.0
PASSIVE_REACH: Final = 24.0  # CON-STL-1
_ENHANCED_REACH: Final = 24.0  # CON-SEN-2
_SUPERIOR_REACH: Final = 36.0
_ECM_CUT: Final = 6.0  # for each level (CON-ECM-1)
_UNAIDED_NEEDLE: Final = 12.0  # CON-WPN-5
_ENHANCED_NEEDLE: Final = 24.0


def magazine_of(ship: Ship, weapon: System) -> System | None:
    """The magazine of a boarding torpedo launcher; None for any other weapon (CON-WPN-9)."""
    if weapon.magazine >= 0 and weapon.warhead is None:
        for system in ship.sheet.systems:
            if system.role is TORPEDO_MAGAZINE and system.magazine == weapon.magazine:
                return system
    return None


def rounds_left(ship: Ship, magazine: System) -> int:
    left = magazine.rounds - ship.torpedoes_fired.count(magazine.index)
    return left if ship.fit.works(magazine) else 0


def is_loaded(ship: Ship, weapon: System, turn: int) -> bool:
    """Whether a weapon can fire this turn. A torpedo's recharge stops only an overload."""
    if ship.has_fired(weapon.index):
        return False
    if ship.reloading.get(weapon.index, 0) > turn and weapon.mode_number(OVERLOAD) < 0:
        return False
    if weapon.gun is not None and is_transporter(weapon.gun):
        return can_send(ship)
    magazine = magazine_of(ship, weapon)
    return magazine is None or rounds_left(ship, magazine) > 0


def needle_of(ship: Ship, mount: Mount) -> Gun | None:
    """The gun that a mount fires if it names a system; None if it cannot name one (CON-WPN-4)."""
    if mount.gun.aimed:
        return mount.gun
    number = mount.system.mode_number(AS_NEEDLE)
    able = number >= 0 and ship.fit.count(ADVANCED_FIRE_CONTROL) > 0
    return mount.system.modes[number].gun if able else None


def may_be_named(target: Ship, system: System) -> bool:
    """Whether a needle may aim at this system (CON-WPN-5)."""
    return not system.core and system.role is not PARTY and target.fit.works(system)


class Sensors:
    """The sensors that a ship's needles have not yet used to aim at a system (CON-WPN-5)."""

    def __init__(self, ship: Ship) -> None:
        self.enhanced = ship.fit.count(ENHANCED_SENSORS)
        self.superior = ship.fit.count(SUPERIOR_SENSORS)

    def take(self, distance: float) -> bool:
        """Use up sensors to aim at one more system at this range. False if too few are left."""
        if within(distance, _UNAIDED_NEEDLE):
            return True
        if within(distance, _ENHANCED_NEEDLE) and self.enhanced > 0:
            self.enhanced -= 1
        elif self.superior > 0:
            self.superior -= 1
        elif self.enhanced > 1:
            self.enhanced -= 2
        else:
            return False
        return True


def targeting_reach(ship: Ship, reach: float) -> float:
    """What stealth 2 leaves of a launcher's reach (CON-STL-1)."""
    passive = ship.sheet.continuum and stealth_of(ship) == MAX_STEALTH
    return min(reach, PASSIVE_REACH) if passive else reach


def _lock_reach(ship: Ship) -> float:
    if stealth_of(ship) == MAX_STEALTH:
        return PASSIVE_REACH
    return _ADVANCED_REACH if ship.fit.count(ADVANCED_FIRE_CONTROL) else _FIRE_CONTROL_REACH


class Gunsight:
    """One ship's aim at another. `arcs` is 0 with no clear line; `astern` is in a closed arc.

    The target is `ahead` if a spinal mount can aim at it.
    """

    def __init__(
        self,
        ship: Ship,
        target: Ship,
        defences: Defences,
        distance: float,
        arcs: int,
        astern: bool,
        ahead: bool,
    ) -> None:
        seen_at = distance + _ECM_CUT * defences.ecm
        helped = astern and SCANNED not in ship.fit.modes
        superior = helped and ship.fit.count(SUPERIOR_SENSORS) > 0
        superior = superior and within(seen_at, _SUPERIOR_REACH)
        enhanced = helped and not superior and ship.fit.count(ENHANCED_SENSORS) > 0
        enhanced = enhanced and within(seen_at, _ENHANCED_REACH)
        self.ship: Final = ship
        self.target: Final = target
        self.defences: Final = defences
        self.distance: Final = distance
        self.arcs: Final = arcs
        self.ahead: Final = ahead
        self.superior: Final[bool] = superior  # the sensors that it fires aft by (CON-SEN-2)
        self.enhanced: Final[bool] = enhanced
        self.blind: Final[bool] = astern and not superior and not enhanced
        self.locks: Final[bool] = within(distance, PASSIVE_REACH) or within(
            distance, _lock_reach(ship)
        )

    def dice(self, gun: Gun) -> Volley | None:
        """A gun's dice at the target, whether or not it bears."""
        return volley(gun, self.distance, self.defences, -int(self.superior), self.enhanced)

    def bears(self, mount: Mount) -> bool:
        if mount.gun.rule.strip > 0.0:
            return self.ahead and self.arcs != 0
        return mount.arcs & self.arcs != 0 and not self.blind

    def shot(self, mount: Mount, gun: Gun) -> Volley | None:
        """None if a loaded mount cannot fire this gun at the target."""
        if self.target.side == self.ship.side and not is_transporter(gun):
            return None
        if not self.bears(mount) or (gun.needs_fire_control and not self.locks):
            return None
        return self.dice(gun)

    def may_name(self, mount: Mount) -> bool:
        """Whether a needle's 6 would wreck a system."""
        needle = needle_of(self.ship, mount)
        found = None if needle is None else self.shot(mount, needle)
        return found is not None and found.may_aim and Sensors(self.ship).take(self.distance)

    def hindrances(self, gun: Gun | None = None) -> list[str]:
        """All but screens that makes the shot harder, for this gun or for any."""
        defences = self.defences
        field = defences.holofield
        dazzles = field is not None and not within(self.distance, field.beyond)
        words: list[str] = []
        if defences.stealth and (gun is None or gun.rule.strip == 0.0):
            words.append(f"stealth {defences.stealth}")
        if dazzles and (gun is None or gun.rule.holofield != "none"):
            words.append("holofield")
        if defences.cloak is not None:
            words.append("cloaked")
        if self.superior or self.enhanced:
            words.append(f"astern by {'superior' if self.superior else 'enhanced'} sensors")
        return words

    def refusal(self, mount: Mount, gun: Gun) -> Refusal:
        """Why `shot` gave nothing."""
        ship = self.ship
        its = f"its {system_title(mount.system)}"
        title = self.target.title()
        at = f"{title} is at {range_text(self.distance)}"
        arc = f"{title} is in arc {'/'.join(arc_names(self.arcs))}"
        if self.arcs == 0:
            return ship.refusal(f"it has no clear line to {title}", "FT-AST-1")
        if gun.rule.strip > 0.0 and not self.ahead:
            return ship.refusal(f"{its} aims only within 15 degrees of the bow", "CON-SPN-1")
        if self.blind:
            return ship.refusal(f"it cannot fire aft at {title}", "CON-ARC-1")
        if not self.bears(mount) and mount.system.turret >= 0:
            facing = arc_names(mount.arcs)[0]
            return ship.refusal(f"{arc}, and the turret of {its} faces {facing}", "CON-TUR-1")
        if not self.bears(mount):
            return ship.refusal(f"{arc}, where {its} does not bear", "FT-ARC-1")
        if self.defences.stops(gun):
            return ship.refusal(
                f"{its} cannot hurt a ship with screens, fields or armour", "CON-PD-4"
            )
        if self.dice(gun) is None:
            reach = band_ends(gun, self.defences)[-1]
            cut = f" against it ({', '.join(self.hindrances(gun))})" if reach < gun.reach else ""
            return ship.refusal(f"{at}; {its} reaches {reach:.3g} mu{cut}", mount.system.rule)
        if stealth_of(ship) == MAX_STEALTH:
            reason = f"{at}; at stealth 2 it targets only within {PASSIVE_REACH:g} mu unless active"
            return ship.refusal(reason, "CON-STL-1")
        return ship.refusal(f"{at}; its fire control reaches {_lock_reach(ship):g} mu", "CON-FC-1")


def ready_mount(ship: Ship, index: int, chosen: int, turn: int) -> Mount:
    """The gun that an order names. `chosen` has a bit for each that the order has used."""
    weapon = ship.ready_weapon(index, chosen, "FT-SEQ-2")
    its = f"its {system_title(weapon)}"
    for mount in ship.fit.mounts:
        if mount.index == index:
            if is_loaded(ship, weapon, turn):
                return mount
            if is_transporter(mount.gun):
                raise ship.refusal(f"{its} has no party to send", "CON-BRD-1")
            empty = magazine_of(ship, weapon) is not None
            why = "has no torpedo to fire" if empty else "cannot fire again until a later turn"
            raise ship.refusal(f"{its} {why}", weapon.rule)
    if weapon.gun is None and ship.fit.modes.get(index, 0) == 0:
        raise ship.refusal(f"{its} cannot fire at ships", "FT-SEQ-1")
    if JAMMING in ship.fit.modes:
        raise ship.refusal("it cannot use fire control while its area ECM is on", "CON-ECM-1")
    raise ship.refusal(f"{its} needs a fire control, and it has none", "CON-FC-1")
