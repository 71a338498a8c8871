"""When `captain` raises a vapour shroud: if it should save more than the ship's fire would win."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth, firepower, look_up
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.planner import plotted_end
from firecon.captains.thrust.values import defence_kills, fighter_damage, fighter_worth, level_worth
from firecon.captains.thrust.weights import Weights
from firecon.thrust.design.rules import SHROUD
from firecon.thrust.design.weapons import MAX_SCREEN, SEEKS
from firecon.thrust.model.groups import ATTACK_RANGE
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.phases.fly import flying
from firecon.thrust.phases.launch import can_launch, loaded_racks, reach_of
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView

_ORDNANCE_HITS: Final = 0.5
_ONLY_DELAYED: Final = 0.6  # a launcher that holds its fire is still loaded next turn
_LEAST_SAVING: Final = 1.0  # points


class _ShroudGain:
    """The points that one ship would gain by a shroud, less those that it would give up."""

    def __init__(self, view: ThrustView, ship: Ship, plot: Plot) -> None:
        self.ship: Final = ship
        self.end: Final = plotted_end(plot, ship)
        self.worth: Final[float] = box_worth(view.table, ship)
        self.balance = 0.0

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.end.x, y - self.end.y)

    def incoming(self, enemy: Forecast, screen: int) -> float:
        damage = 0.0
        for guess in enemy.likeliest():
            dx = self.end.x - guess.x
            dy = self.end.y - guess.y
            damage += look_up(enemy.power.tables[screen], guess.course, dx, dy, length(dx, dy))
        return damage / 2 * self.worth

    def outgoing(self, view: ThrustView, enemy: Forecast) -> float:
        ship = self.ship
        table = firepower(ship).tables[enemy.ship.screen()]
        worth = 0.0
        for guess in enemy.likeliest():
            dx = guess.x - self.end.x
            dy = guess.y - self.end.y
            worth += look_up(table, self.end.course, dx, dy, length(dx, dy)) / 2 * enemy.worth
        dx = enemy.best.x - ship.x
        dy = enemy.best.y - ship.y
        for rack in loaded_racks(ship, view.turn) if can_launch(ship, view.turn) else []:
            bears = rack.arcs == 0 or rack.arcs & ship.arcs_to(dx, dy) != 0
            near = length(dx, dy) <= reach_of(ship, rack, view.turn, ship.salvoes)
            if rack.warhead is not None and bears and near:
                hit = rack.warhead.strength * level_worth(view.table, rack.warhead, enemy.ship)
                worth += hit * _ONLY_DELAYED
        return worth


def _weigh_guns(enemy: Forecast, gains: list[_ShroudGain], share: float) -> None:
    """Add the gunfire that shrouds would save. An enemy mostly picks what it can hurt most."""
    harms = [gain.incoming(enemy, gain.ship.screen()) for gain in gains]
    total = 0.0
    for harm in harms:
        total += harm * harm
    for place, gain in enumerate(gains):
        harm = harms[place]
        if harm > 0.0:
            saved = harm - gain.incoming(enemy, MAX_SCREEN)
            gain.balance += saved * harm * harm / total * share


def _weigh_ordnance(view: ThrustView, enemy: Ship, gains: list[_ShroudGain]) -> None:
    """Add the effect on ordnance. A shroud dulls some warheads, but stops point defence."""
    for rack in loaded_racks(enemy, view.turn) if can_launch(enemy, view.turn) else []:
        warhead = rack.warhead
        assert warhead is not None
        reach = reach_of(enemy, rack, view.turn, enemy.salvoes)
        exposed = [gain for gain in gains if gain.range_to(enemy.x, enemy.y) <= reach]
        for gain in exposed:
            ship = gain.ship
            levels = (
                (warhead.strength + 1) / 2 if warhead.flight == SEEKS else float(warhead.strength)
            )
            through = max(0.0, levels - defence_kills(ship, [ship], warhead.threat))
            saved = through * warhead.blast.mean(ship.screen())
            saved -= levels * warhead.blast.mean(MAX_SCREEN)
            gain.balance += saved * warhead.dice * gain.worth * _ORDNANCE_HITS / len(exposed)


def _weigh_fighters(view: ThrustView, gains: list[_ShroudGain]) -> None:
    groups = [group for group in flying(view.groups, 1 - view.side) if group.endurance > 0]
    for gain in gains if groups else []:
        ship = gain.ship
        kills = defence_kills(ship, [ship], "fighter")
        for group in groups:
            near = gain.range_to(group.x, group.y) <= group.kind.move + ATTACK_RANGE
            if near and group.can_strike_ships():
                lost = min(kills, float(group.fighters))
                kills -= lost
                saved = (group.fighters - lost) * fighter_damage(group, ship.screen())
                saved -= group.fighters * fighter_damage(group, MAX_SCREEN)
                worth = saved * gain.worth - lost * fighter_worth(view, group)
                gain.balance += worth / len(gains)


def _may_shroud(ship: Ship) -> bool:
    return ship.fit.has(SHROUD) and ship.may_attack()


def plan_shrouds(view: ThrustView, plot: Plot, weights: Weights) -> list[int]:
    friends = view.friends()
    if not any(_may_shroud(ship) for ship in friends):
        return []
    outlook = forecasts(view, friends, view.enemies(), weights)
    gains = [_ShroudGain(view, ship, plot) for ship in friends]
    for enemy in outlook:
        if enemy.ship.may_attack():
            _weigh_guns(enemy, gains, weights.shroud_saving)
            _weigh_ordnance(view, enemy.ship, gains)
    _weigh_fighters(view, gains)
    shrouded: list[int] = []
    for gain in gains:
        if gain.balance > _LEAST_SAVING and _may_shroud(gain.ship):
            given_up = 0.0
            for enemy in outlook:
                given_up = max(given_up, gain.outgoing(view, enemy))
            if gain.balance > given_up:
                shrouded.append(gain.ship.index)
    return shrouded
