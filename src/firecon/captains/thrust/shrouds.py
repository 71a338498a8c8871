"""When `captain` raises a vapour shroud: if it should save more than the ship's fire would win."""

from typing import Final

from firecon.captains.thrust.firepower import box_worth, firepower, look_up
from firecon.captains.thrust.forecast import Forecast, forecasts
from firecon.captains.thrust.odds import fighter_worth, flak, flying, level_worth, punch
from firecon.captains.thrust.temper import Temper
from firecon.thrust.arcs import length
from firecon.thrust.groups import ATTACK_RANGE
from firecon.thrust.helm import STRAIGHT_ON
from firecon.thrust.launching import can_launch, loaded_racks, reach_of
from firecon.thrust.navigation import Arrival
from firecon.thrust.orders import Plot
from firecon.thrust.rules import SHROUD
from firecon.thrust.ship import Ship
from firecon.thrust.view import ThrustView
from firecon.thrust.weapons import MAX_SCREEN, SEEKS

_ORDNANCE_HITS: Final = 0.5
_ONLY_DELAYED: Final = 0.6  # a launcher that holds its fire is still loaded next turn
_LEAST_SAVING: Final = 1.0  # points


class _Ledger:
    """The points that one ship would gain by a shroud, less those that it would give up."""

    def __init__(self, ship: Ship, plot: Plot) -> None:
        self.ship: Final = ship
        self.end: Final = Arrival(ship, plot.moves.get(ship.index, STRAIGHT_ON))
        self.worth: Final[float] = box_worth(ship)
        self.balance = 0.0

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.end.x, y - self.end.y)

    def incoming(self, enemy: Forecast, screen: int) -> float:
        damage = 0.0
        for guess in (enemy.best, enemy.second):
            dx = self.end.x - guess.x
            dy = self.end.y - guess.y
            damage += look_up(enemy.power.tables[screen], guess.course, dx, dy, length(dx, dy))
        return damage / 2 * self.worth

    def outgoing(self, view: ThrustView, enemy: Forecast) -> float:
        ship = self.ship
        table = firepower(ship).tables[enemy.ship.screen()]
        worth = 0.0
        for guess in (enemy.best, enemy.second):
            dx = guess.x - self.end.x
            dy = guess.y - self.end.y
            worth += look_up(table, self.end.course, dx, dy, length(dx, dy)) / 2 * enemy.worth
        dx = enemy.best.x - ship.x
        dy = enemy.best.y - ship.y
        for rack in loaded_racks(ship, view.turn) if can_launch(ship, view.turn) else []:
            bears = rack.arcs == 0 or rack.arcs & ship.arcs_to(dx, dy) != 0
            near = length(dx, dy) <= reach_of(ship, rack, view.turn, ship.salvoes)
            if rack.warhead is not None and bears and near:
                worth += (
                    rack.warhead.strength * level_worth(rack.warhead, enemy.ship) * _ONLY_DELAYED
                )
        return worth


def _weigh_guns(enemy: Forecast, ledgers: list[_Ledger], share: float) -> None:
    """An enemy mostly fires at whatever it can hurt most."""
    harms = [ledger.incoming(enemy, ledger.ship.screen()) for ledger in ledgers]
    total = 0.0
    for harm in harms:
        total += harm * harm
    for place, ledger in enumerate(ledgers):
        harm = harms[place]
        if harm > 0.0:
            saved = harm - ledger.incoming(enemy, MAX_SCREEN)
            ledger.balance += saved * harm * harm / total * share


def _weigh_ordnance(view: ThrustView, enemy: Ship, ledgers: list[_Ledger]) -> None:
    """A shroud dulls some warheads, but silences point defence against them all."""
    for rack in loaded_racks(enemy, view.turn) if can_launch(enemy, view.turn) else []:
        warhead = rack.warhead
        assert warhead is not None
        reach = reach_of(enemy, rack, view.turn, enemy.salvoes)
        exposed = [ledger for ledger in ledgers if ledger.range_to(enemy.x, enemy.y) <= reach]
        for ledger in exposed:
            ship = ledger.ship
            levels = (
                (warhead.strength + 1) / 2 if warhead.flight == SEEKS else float(warhead.strength)
            )
            through = max(0.0, levels - flak(ship, [ship], warhead.threat))
            saved = through * warhead.blast.mean(ship.screen())
            saved -= levels * warhead.blast.mean(MAX_SCREEN)
            ledger.balance += saved * warhead.dice * ledger.worth * _ORDNANCE_HITS / len(exposed)


def _weigh_fighters(view: ThrustView, ledgers: list[_Ledger]) -> None:
    groups = [group for group in flying(view, 1 - view.side) if group.endurance > 0]
    for ledger in ledgers if groups else []:
        ship = ledger.ship
        kills = flak(ship, [ship], "fighter")
        for group in groups:
            near = ledger.range_to(group.x, group.y) <= group.kind.move + ATTACK_RANGE
            if near and group.can_strike_ships():
                lost = min(kills, float(group.fighters))
                kills -= lost
                saved = (group.fighters - lost) * punch(group, ship.screen())
                saved -= group.fighters * punch(group, MAX_SCREEN)
                worth = saved * ledger.worth - lost * fighter_worth(view, group)
                ledger.balance += worth / len(ledgers)


def _may_shroud(ship: Ship) -> bool:
    return ship.fit.has(SHROUD) and ship.may_attack()


def has_shrouds(view: ThrustView) -> bool:
    """Whether any of the side's ships was built with one."""
    own = [ship for ship in view.ships if ship.side == view.side]
    return any(system.role == SHROUD for ship in own for system in ship.sheet.systems)


def plan_shrouds(view: ThrustView, plot: Plot, temper: Temper) -> list[int]:
    friends = view.friends()
    if not any(_may_shroud(ship) for ship in friends):
        return []
    outlook = forecasts(view, friends, view.enemies())
    ledgers = [_Ledger(ship, plot) for ship in friends]
    for enemy in outlook:
        if enemy.ship.may_attack():
            _weigh_guns(enemy, ledgers, temper.shroud_saving)
            _weigh_ordnance(view, enemy.ship, ledgers)
    _weigh_fighters(view, ledgers)
    shrouded: list[int] = []
    for ledger in ledgers:
        if ledger.balance > _LEAST_SAVING and _may_shroud(ledger.ship):
            given_up = 0.0
            for enemy in outlook:
                given_up = max(given_up, ledger.outgoing(view, enemy))
            if ledger.balance > given_up:
                shrouded.append(ledger.ship.index)
    return shrouded
