"""The things that can be asked about, each with the attack that it makes at a range."""

from collections.abc import Sequence
from dataclasses import dataclass

from firecon.galactica.charts import Chart
from firecon.galactica.designs import Values
from firecon.odds import attacks, galactica
from firecon.odds.chances import NOTHING, Chances
from firecon.thrust.design.weapons import BURSTS, Gun, PointDefence, Warhead
from firecon.thrust.model.groups import FighterType

FLIGHT_REACH = 3  # GAL-FTR-3


@dataclass(frozen=True, eq=False)
class ThrustWeapon:
    """One mount or fighter group. Its mass and points are those of the cheapest mount."""

    name: str
    arm: Gun | Warhead | FighterType
    mass: float = 0
    points: float = 0
    one_use: bool = False
    fighters: int = 0

    def attack(
        self,
        distance: float,
        defences: Sequence[PointDefence] = (),
        bare: bool = True,
        morale: bool = False,
    ) -> attacks.DiceAttack:
        """`bare` says that the target has neither screen nor armour (FT-PD-4)."""
        arm = self.arm
        if isinstance(arm, Gun):
            useless = arm.bare_hulls_only and not bare
            return attacks.direct_fire(arm, arm.reach + 1 if useless else distance)
        if isinstance(arm, Warhead):
            return attacks.ordnance(arm, distance, defences)
        return attacks.fighter_strike(arm, self.fighters, defences, morale)

    def limits(self) -> list[float]:
        """The far end of each range band; none if range does not matter."""
        arm = self.arm
        if isinstance(arm, Gun):
            return [arm.width * (index + 1) for index in range(len(arm.bands))]
        if isinstance(arm, Warhead) and arm.flight == BURSTS:
            return [arm.radius] if arm.radius else [*map(float, range(1, arm.strength + 1))]
        return []


@dataclass(frozen=True, eq=False)
class GalacticaWeapon:
    """A ship's gun if it has a chart, a flight if it has fighters, or else a Death Squad."""

    name: str
    values: Values
    chart: Chart | None = None
    fighters: int = 0

    def damage(self, distance: int, modifier: int) -> Chances:
        if self.chart is not None:
            return galactica.gun(self.chart, distance, modifier)
        if not self.fighters:
            return galactica.dive()
        if distance > FLIGHT_REACH:
            return NOTHING
        return galactica.flight_attack(self.values, self.fighters, modifier + max(0, distance - 1))

    def limits(self) -> list[float]:
        if self.chart is None:
            return [*map(float, range(1, FLIGHT_REACH + 1))] if self.fighters else []
        rows = self.chart.rows
        return [float(at) for at, row in enumerate(rows) if rows[at + 1 : at + 2] != [row]]
