"""Armour and hull (FT-DMG)."""

from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.mechanics import Mechanic, Roll
from firecon.thrust.combat.thresholds import check_thresholds, roll_for_systems
from firecon.thrust.design.weapons import BY_DIE, BY_ROLL, HALF, PENETRATING, PIERCE, PLAIN, Gun
from firecon.thrust.model.fit import WRECKED
from firecon.thrust.model.groups import FighterType
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE


class SystemHit:
    """A needle's hit on one system, or an EMP's threshold check on them all."""

    def __init__(self, system: int, fails_on: int, rule: str) -> None:
        self.system: Final = system  # NONE for an EMP
        self.fails_on: Final = fails_on
        self.rule: Final = rule


_NO_HITS: Final[list[SystemHit]] = []
_NO_ARMOUR: Final[list[int]] = []


@mypyc_attr(acyclic=True, free_list_len=1)
class Attack:
    """What one attack has rolled against one ship, which is unharmed until it lands (FT-THR-2)."""

    def __init__(self, target: Ship) -> None:
        self.target: Final = target.index
        # Outermost first, without the layers that are already empty (FT-DMG-3).
        self.layers: Final[list[int]] = (
            [boxes for boxes in reversed(target.armour) if boxes > 0]
            if target.armour_left() > 0
            else _NO_ARMOUR
        )
        self.armour = 0
        self.hull = 0
        self.system_hits = _NO_HITS  # replaced, never changed
        self.is_held = False  # by a reflex field, so it strikes no box yet
        self._logged_armour = 0
        self._logged_hull = 0

    def hit_system(self, system: int, fails_on: int, rule: str) -> None:
        self.system_hits = [*self.system_hits, SystemHit(system, fails_on, rule)]

    def latest(self) -> tuple[int, int]:
        """The armour and hull added since the last call, for one weapon's event."""
        added = self.armour - self._logged_armour, self.hull - self._logged_hull
        self._logged_armour = self.armour
        self._logged_hull = self.hull
        return (0, 0) if self.is_held else added

    def strike(self, depth: int, points: int) -> None:
        """Fill the layer at this depth and spill inward."""
        for layer in range(depth, len(self.layers)):
            taken = min(points, self.layers[layer])
            self.layers[layer] -= taken
            self.armour += taken
            points -= taken
        self.hull += points

    def halve(self, points: int) -> None:
        self.strike(0, (points + 1) // 2)
        self.strike(1, points // 2)

    def pierce(self, points: int) -> None:
        for layer in range(len(self.layers)):
            if points > 0 and self.layers[layer] > 0:
                self.layers[layer] -= 1
                self.armour += 1
                points -= 1
        self.hull += points

    def take(self, mechanic: Mechanic, roll: Roll, effect: int) -> None:
        """Add one weapon's roll (FT-DMG-2)."""
        if not self.layers:
            self.hull += roll.total
        elif effect == PLAIN:
            self.strike(0, roll.total)
        elif effect == HALF:
            self.halve(roll.total)
        elif effect in (PENETRATING, PIERCE):
            for hit in range(roll.hits):
                points = mechanic.damage_of(roll, hit)
                if effect == PIERCE:
                    self.pierce(points)
                else:
                    self.strike(roll.wave_of(hit), points)
        else:
            self.hull += roll.total

    def take_halves(
        self, mechanic: Mechanic, roll: Roll, screen: int, halve: int, penetrating: bool = False
    ) -> None:
        """Add a roll of half damage that is split die by die, or hit by hit (CON-DMG-1)."""
        hit = 0
        for wave, faces in enumerate(roll.waves):
            row = mechanic.reroll_hits if wave else mechanic.row(screen)
            for face in faces:
                hits = row[face - 1]
                points = 0
                for nth in range(hits):
                    points += mechanic.damage_of(roll, hit + nth)
                    if halve == BY_DIE and nth + 1 < hits:
                        continue
                    if wave and penetrating:
                        self.strike(wave, points)
                    else:
                        self.halve(points)
                    points = 0
                hit += hits

    def take_shot(self, gun: Gun, mechanic: Mechanic, roll: Roll, screen: int) -> None:
        if gun.halve == BY_ROLL:
            self.take(mechanic, roll, gun.armour)
        else:
            self.take_halves(mechanic, roll, screen, gun.halve, gun.rule.rerolls_penetrate)

    def take_strafe(self, kind: FighterType, mechanic: Mechanic, roll: Roll, screen: int) -> None:
        if kind.armour == HALF:  # each torpedo is halved by itself (FT-DMG-3)
            self.take_halves(mechanic, roll, screen, kind.halve, kind.rerolls_penetrate)
        else:
            self.take(mechanic, roll, kind.armour)

    def armour_left(self, before: list[int]) -> list[int]:
        layers = self.layers.copy()
        return [layers.pop() if boxes > 0 else 0 for boxes in before]


def attack_on(attacks: dict[int, Attack], ship: Ship) -> Attack:
    """All that strikes a ship in phase 8 is one attack (FT-THR-2)."""
    attack = attacks.get(ship.index)
    if attack is None:
        attack = attacks[ship.index] = Attack(ship)
    return attack


def land_system_hits(state: State, attack: Attack) -> None:
    """Needles and EMPs act as soon as they are rolled, ahead of the attack's damage."""
    for hit in attack.system_hits:
        ship = state.ships[attack.target]
        if hit.system == NONE:
            roll_for_systems(state, ship, hit.fails_on, [], hit.rule)
        elif ship.fit.works(ship.sheet.systems[hit.system]):
            state.cross_off(
                ship.index, [ship.sheet.systems[hit.system]], WRECKED, "needle", hit.rule
            )
    attack.system_hits = _NO_HITS


def _mark_off(state: State, attack: Attack) -> Ship:
    ship = state.edit(attack.target)
    hull = min(attack.hull, ship.hull_left())
    ship.hull_lost += hull
    if attack.armour > 0:
        ship.armour = attack.armour_left(ship.armour)
    if state.logging:
        state.log_damage(ship, attack.armour, hull, "FT-DMG-4")
    return ship


def mark_unchecked(state: State, attack: Attack) -> None:
    """Mark off the boxes, and leave what follows to the end of the phase (CON-SEQ-2)."""
    if attack.armour > 0 or attack.hull > 0:
        before = state.ships[attack.target].hull_lost
        ship = _mark_off(state, attack)
        ship.unchecked += ship.hull_lost - before


def land(state: State, attack: Attack) -> None:
    """Mark off the boxes; then the ship dies or takes its threshold check (FT-DMG-4)."""
    land_system_hits(state, attack)
    if attack.armour == 0 and attack.hull == 0:
        return
    ship = state.ships[attack.target]
    before = ship.hull_lost
    rows_before = ship.sheet.rows_lost(before)
    ship = _mark_off(state, attack)
    if ship.hull_left() == 0:
        ship.unchecked = 0
        state.set_fate(ship.index, DESTROYED, "hull", "FT-DMG-4")
        return
    rows = ship.sheet.rows_lost(ship.hull_lost)
    if ship.unchecked or state.holding_checks:  # a check that is still to come covers this too
        ship.unchecked += ship.hull_lost - before
    elif rows > rows_before:
        check_thresholds(state, ship, rows_before, rows)
