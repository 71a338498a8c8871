"""Armour and hull (FT-DMG)."""

from typing import Final

from firecon.core.mechanics import Mechanic, Roll
from firecon.thrust.combat.thresholds import check_thresholds
from firecon.thrust.design.weapons import HALF, PENETRATING, PIERCE, PLAIN
from firecon.thrust.model.ship import DESTROYED, Ship
from firecon.thrust.model.state import State


class Attack:
    """The damage of one attack on one ship, gathered until it lands (FT-THR-2)."""

    def __init__(self, target: Ship) -> None:
        self.target: Final = target.index
        # Outermost first, without the layers that are already empty (FT-DMG-3).
        self.layers: Final = [boxes for boxes in reversed(target.armour) if boxes > 0]
        self.armour = 0
        self.hull = 0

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
            hit = 0
            for wave, hits in enumerate(roll.hits):
                for _ in range(hits):
                    points = mechanic.damage_of(roll, hit)
                    hit += 1
                    if effect == PIERCE:
                        self.pierce(points)
                    else:
                        self.strike(wave, points)
        else:
            self.hull += roll.total

    def armour_left(self, before: list[int]) -> list[int]:
        layers = self.layers.copy()
        return [layers.pop() if boxes > 0 else 0 for boxes in before]


def attack_on(attacks: dict[int, Attack], ship: Ship) -> Attack:
    """All that strikes a ship in phase 8 is one attack (FT-THR-2)."""
    if ship.index not in attacks:
        attacks[ship.index] = Attack(ship)
    return attacks[ship.index]


def land(state: State, attack: Attack) -> None:
    """Mark off the boxes; then the ship dies or takes its threshold check (FT-DMG-4)."""
    if attack.armour == 0 and attack.hull == 0:
        return
    ship = state.edit(attack.target)
    rows_before = ship.sheet.rows_lost(ship.hull_lost)
    hull = min(attack.hull, ship.hull_left())
    ship.hull_lost += hull
    if attack.armour > 0:
        ship.armour = attack.armour_left(ship.armour)
    if state.logging:
        state.log(
            {
                "kind": "damage",
                "rule": "FT-DMG-4",
                "ship": ship.index,
                "armour": attack.armour,
                "hull": hull,
                "armour_left": ship.armour.copy(),
                "hull_lost": ship.hull_lost,
            }
        )
    if ship.hull_left() == 0:
        state.set_fate(ship.index, DESTROYED, "hull", "FT-DMG-4")
        return
    rows = ship.sheet.rows_lost(ship.hull_lost)
    if rows > rows_before:
        check_thresholds(state, ship, rows_before, rows)
