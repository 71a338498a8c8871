"""A ship's weapons, and the range that suits them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.covers import cover_of
from firecon.captains.thrust.gunnery.firepower import (
    GETS_THROUGH,
    STEP,
    Firepower,
    arc_index,
    warhead_damage,
)
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.piloting.opponents import Opponent
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import FOR_GOOD, Ship
from firecon.thrust.phases.launch import reach_of
from firecon.thrust.space.arcs import F, length, mirrored
from firecon.thrust.view import ThrustView

_OUT_OF_REACH: Final = 12.0  # mu beyond the enemy's guns
_RACK_STAKE: Final = 3.0  # in points of damage a turn
_CLEAR_OF_BLAST: Final = 4.0
_CARRIER: Final = 1.5  # its fighters outweigh its guns by this much
_SPENT_FIRE: Final = 0.15  # of a ship's peak
_LAUNCHERS_BEAR: Final = 0.12  # of the stake


@final
@mypyc_attr(acyclic=True)
class Battery:
    """The launchers that a ship can still use, now or once they have recharged."""

    def __init__(self, ship: Ship, screen: int) -> None:
        self.racks = 0
        self.punch = 0.0
        self.reach = 1e9  # the shortest
        self.blast = 0.0
        self.by_arc: Final = vec[float]([0.0] * 6)
        for rack in ship.fit.racks:
            warhead = rack.warhead
            reach = reach_of(ship, rack, FOR_GOOD, ship.salvoes)
            if warhead is None or reach < 0.0:
                continue
            self.racks += 1
            self.punch += warhead_damage(warhead, screen) * GETS_THROUGH
            self.reach = min(self.reach, reach)
            self.blast = max(self.blast, warhead.blast_radius(warhead.strength))
            arcs = ship.fit.arcs_of(rack)
            arcs = (mirrored(arcs) if ship.rolled else arcs) or F
            for arc in range(6):
                self.by_arc[arc] += float(arcs >> arc & 1)

    def bears(self, dx: float, dy: float, sin: float, cos: float) -> float:
        """The share of the stake that it is worth to have the launchers bear next turn."""
        if length(dx, dy) > self.reach + _OUT_OF_REACH:
            return 0.0
        arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
        return _LAUNCHERS_BEAR * self.by_arc[arc] / self.racks


def _battery(ship: Ship, screen: int) -> Battery | None:
    if not ship.fit.racks or ship.fit.fire_controls == 0:
        return None
    battery = Battery(ship, screen)
    return battery if battery.racks > 0 else None


def _gun_range(ship: Ship, power: Firepower, enemy: Forecast, risk: float) -> float:
    """The range at which our fire most outweighs theirs. An unarmed ship keeps away."""
    if power.peak == 0.0:
        return enemy.ship.fit.reach + _OUT_OF_REACH
    ours = power.best[enemy.cover]
    theirs = enemy.power.best[cover_of(ship)]
    best: i64 = 0
    most = -1e18
    for step in range(len(ours)):
        edge = ours[step] * enemy.worth - (theirs[step] * risk if step < len(theirs) else 0.0)
        if edge >= most and ours[step] > power.peak * _SPENT_FIRE:
            best = step
            most = edge
    return (float(best) + 0.5) * STEP


def _fighter_punch(view: ThrustView, ship: Ship) -> float:
    punch = 0.0
    for group in view.groups:
        if group.carrier == ship.index and group.place <= FLYING:
            attack = group.kind.against.get("ship")
            if attack is not None:
                punch += group.fighters * attack.mean()
    return punch


def _safe_range(ship: Ship, opponents: vec[Opponent]) -> float:
    """The range beyond which every opponent's guns are weak."""
    safe = 0.0
    for opponent in opponents:
        power = opponent.forecast.power
        best = power.best[cover_of(ship)]
        for step in range(len(best)):
            if best[step] > power.peak * _SPENT_FIRE:
                safe = max(safe, float(step + 2) * STEP)
    return safe


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Armament:
    """A ship's weapons and best range against its quarry. `worth` is that of its own boxes."""

    def __init__(
        self,
        view: ThrustView,
        ship: Ship,
        power: Firepower,
        quarry: Forecast,
        opponents: vec[Opponent],
        worth: float,
        weights: Weights,
    ) -> None:
        battery = _battery(ship, quarry.screen)
        racks = 0
        punch = power.peak
        best = _gun_range(ship, power, quarry, worth * weights.range_caution)
        if battery is not None:
            racks = battery.racks
            punch += battery.punch
            launch = battery.reach * weights.launch_range
            best = min(best, launch) if power.peak > battery.punch else launch
            best = max(best, battery.blast + _CLEAR_OF_BLAST)
        fighters = _fighter_punch(view, ship) if view.groups else 0.0
        stands_off = fighters > punch * _CARRIER
        self.battery: Final = battery
        self.range: Final[float] = max(best, _safe_range(ship, opponents)) if stands_off else best
        self.armed: Final[bool] = power.peak > 0.0 or racks > 0
        self.closes: Final[bool] = (power.peak > 0.0 or racks > 0) and not stands_off
        self.damage: Final[float] = (
            power.peak + _RACK_STAKE * racks + (fighters if stands_off else 0.0) + 0.5
        )
