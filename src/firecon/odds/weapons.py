"""The things that can be asked about, each with the attack that it makes at a range."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from firecon.core.mechanics import D6
from firecon.galactica.charts import DIVE_DAMAGE, Chart
from firecon.galactica.designs import FLIGHT_REACH, Values
from firecon.galactica.targets import range_penalty
from firecon.odds import attacks
from firecon.odds.chances import NOTHING, Chances, certain, of_faces
from firecon.thrust.combat.blasts import die_against
from firecon.thrust.combat.defences import Defences, band_ends, blast_against, strike_against
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.weapons import AIMED, BURSTS, Gun, PointDefence, Warhead
from firecon.thrust.model.groups import FighterType

UNDEFENDED = Defences()


@dataclass(frozen=True, eq=False)
class ThrustWeapon:
    """One mount or fighter group. Its mass and points are those of the cheapest mount."""

    name: str
    arm: Gun | Warhead | Blast | FighterType
    mass: float = 0
    points: float = 0
    one_use: bool = False
    fighters: int = 0
    launcher: FighterType | None = None  # of missile fighters' salvo

    def attack(
        self,
        distance: float,
        guards: Sequence[PointDefence] = (),
        target: Defences = UNDEFENDED,
        morale: bool = False,
        modifier: int = 0,
    ) -> attacks.DiceAttack:
        """Its attack, allowing for the target's screens. `modifier` is a DRM on direct fire."""
        arm = self.arm
        if isinstance(arm, Gun):
            return attacks.direct_fire(arm, distance, target, modifier)
        if isinstance(arm, Blast):
            die = die_against(arm, distance, target)
            return attacks.DiceAttack(certain(arm.dice_at(distance)), die, arm.armour)
        if isinstance(arm, FighterType) and arm.boats:
            return attacks.gunboat_strike(arm, self.fighters, distance, target, guards)
        if isinstance(arm, Warhead):
            lost = self.launcher.size - self.launcher.number if self.launcher else 0
            attack = attacks.ordnance(arm, distance, guards, self.launcher, lost)
            mechanic = blast_against(arm, distance if arm.flight == BURSTS else 0, target)
        else:
            attack = attacks.fighter_strike(arm, self.fighters, guards, morale)
            mechanic = strike_against(arm, target)
        aimed = isinstance(arm, Warhead) and arm.flight == AIMED
        dice = NOTHING if target.cloak and (self.lock_on() or aimed) else attack.dice  # CON-CLK-1
        return replace(attack, dice=dice, mechanic=mechanic)

    def lock_on(self) -> float:
        """How near to an undefended ship it must come; 0 if it need not find one."""
        arm = self.arm
        if isinstance(arm, Gun | Blast):
            return 0
        return arm.homing if isinstance(arm, Warhead) else arm.reach

    def limits(self, target: Defences = UNDEFENDED) -> list[float]:
        """The far end of each range band; none if range does not matter."""
        arm = self.arm
        if isinstance(arm, Gun):
            return band_ends(arm, target)
        if isinstance(arm, Blast):
            return [arm.start] * (arm.start > 0) + arm.to
        if isinstance(arm, Warhead) and arm.flight == BURSTS:
            return [arm.radius] if arm.radius else [*map(float, range(1, arm.strength + 1))]
        if isinstance(arm, Warhead) and arm.flight == AIMED:
            return arm.band_ends()
        if isinstance(arm, FighterType) and arm.boats and (gun := arm.arms[0].gun):
            reach = target.lock_on(arm.reach)
            return sorted({min(end, reach) for end in band_ends(gun, target)})
        return []


@dataclass(frozen=True, eq=False)
class GalacticaWeapon:
    """A ship's gun if it has a chart, a flight if it has fighters, or else a Death Squad."""

    name: str
    values: Values
    chart: Chart | None = None
    fighters: int = 0

    def damage(self, distance: int, modifier: int) -> Chances:
        if self.chart is not None:  # GAL-WPN-2, GAL-WPN-3, GAL-FSD-3
            if distance >= len(self.chart.rows):
                return NOTHING
            return of_faces(self.chart.damage(distance, die + modifier) for die in D6)
        if not self.fighters:
            return of_faces(DIVE_DAMAGE)
        if distance > FLIGHT_REACH:
            return NOTHING
        modifier += range_penalty(distance)
        return of_faces(self.values.flight_damage(self.fighters, die + modifier) for die in D6)

    def limits(self) -> list[float]:
        if self.chart is None:
            return [*map(float, range(1, FLIGHT_REACH + 1))] if self.fighters else []
        rows = self.chart.rows
        return [float(at) for at, row in enumerate(rows) if rows[at + 1 : at + 2] != [row]]
