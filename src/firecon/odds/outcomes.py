"""What a Full Thrust attack is likely to do to a ship: hull, thresholds, systems and the kill."""

from collections.abc import Sequence
from dataclasses import dataclass

from firecon.odds.armour import hull_lost
from firecon.odds.attacks import DiceAttack, damage
from firecon.odds.chances import Chances
from firecon.thrust.combat.thresholds import failure_number, system_fails_on
from firecon.thrust.design.construction import screen_level, split
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import Design
from firecon.thrust.model.ship import Ship


@dataclass(frozen=True)
class Target:
    screen: int
    armour: Sequence[int]  # boxes left, innermost first
    rows: Sequence[int]  # as built
    hull_lost: int = 0

    @classmethod
    def fresh(cls, design: Design, rules: Rules, screen: int | None = None) -> "Target":
        screen = screen_level(design, rules) if screen is None else screen
        return cls(screen, design.armour, split(design.hull, design.rows))

    @classmethod
    def in_play(cls, ship: Ship) -> "Target":
        rows, end = ship.sheet.rows, ship.sheet.hull - ship.biomass_spent  # FT-SV-5
        rows = [max(0, min(boxes, end - sum(rows[:row]))) for row, boxes in enumerate(rows)]
        return cls(ship.screen(), ship.armour, rows, ship.hull_lost)


@dataclass(frozen=True)
class AttackOutcome:
    damage: Chances  # before armour
    hull: Chances  # by boxes lost to this attack
    thresholds: dict[int, float]  # by row, from 1: the chance of completing it, kill or no kill
    system_lost: float  # that the ship survives, and a given system fails its check
    core_system_lost: float
    kill: float


def attack_outcome(attacks: Sequence[DiceAttack], target: Target) -> AttackOutcome:
    """The outcome of one attack, with its one threshold check (FT-THR-2)."""
    left = sum(target.rows) - target.hull_lost
    hull = hull_lost(attacks, target.screen, target.armour, left)
    # What it takes to complete each row but the one that kills.
    needed = [sum(target.rows[: row + 1]) - target.hull_lost for row in range(len(target.rows))]
    needed = [boxes for boxes in needed if boxes < left]
    before = sum(boxes <= 0 for boxes in needed)
    failing = [0.0, 0.0]
    for lost, chance in enumerate(hull[:left]):
        rows = sum(boxes <= lost for boxes in needed)
        for core in (False, True) if rows > before else ():
            faces = min(6, 7 - system_fails_on(failure_number(before, rows), core))
            failing[core] += chance * faces / 6
    thresholds = {
        row + 1: float(hull[boxes:].sum()) for row, boxes in enumerate(needed) if boxes > 0
    }
    system, core_system = map(float, failing)
    dealt = damage(attacks, target.screen)
    return AttackOutcome(dealt, hull, thresholds, system, core_system, float(hull[left]))
