"""What mines and discs would cost a ship on the legs of its moves."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.thrust.design.rules import NOVA_CANNON, WAVE_GUN
from firecon.thrust.model.busy import NOVA, WAVE
from firecon.thrust.model.mines import Mine
from firecon.thrust.model.ship import Ship
from firecon.thrust.phases.big_guns import big_gun, shot_from
from firecon.thrust.phases.mines import sweep_of
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.lanes import Flight, Lane, gap_to_line
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_MARGIN: Final = 0.05  # mu
_TURNS_AHEAD: Final = 2
_NOVA_FIRES: Final = 0.5  # the chance that an enemy goes straight on and fires
_WAVE_FIRES: Final = 0.3  # it may turn first
_SWEEPING: Final = 0.3  # of a mine's harm, with the fire that sweeping gives up


@final
@mypyc_attr(acyclic=True)
class _Threat:
    """A lane that is swept at the end of a move, so many turns from now."""

    def __init__(self, lane: Lane, turn: int, damage: float) -> None:
        self.lane: Final = lane
        self.turn: Final = turn
        self.damage: Final = damage


@final
@mypyc_attr(acyclic=True)
class _Mine:
    """An enemy mine, as it threatens one ship."""

    def __init__(self, mine: Mine, screen: int, share: float) -> None:
        self.x: Final[float] = mine.x
        self.y: Final[float] = mine.y
        self.reach: Final[float] = mine.blast.reach() + _MARGIN
        self.damage: Final[float] = mine.blast.mean(0, screen) * share


_NO_MINES: Final[list[_Mine]] = []


@final
@mypyc_attr(acyclic=True)
class Minefield:
    """The mines and discs that one ship could meet soon."""

    def __init__(self, ship: Ship, mines: list[Mine], threats: list[_Threat]) -> None:
        share = 1.0 if not mines or sweep_of(ship) is None else _SWEEPING
        self.mines: Final = [_Mine(mine, ship.screen(), share) for mine in mines]
        self.threats: Final = threats

    def damage(
        self,
        turn: int,
        x: float,
        y: float,
        bend_x: float,
        bend_y: float,
        end_x: float,
        end_y: float,
    ) -> float:
        """The mean damage on a move so many turns from now."""
        damage = 0.0
        run = length(bend_x - x, bend_y - y) + length(end_x - bend_x, end_y - bend_y)
        for mine in self.mines if turn <= _TURNS_AHEAD else _NO_MINES:
            reach = mine.reach
            if abs(mine.x - x) > run + reach or abs(mine.y - y) > run + reach:
                continue
            gap = length(mine.x - x, mine.y - y)
            # One beside the start of a later move was counted on the move before.
            if gap > run + reach or (turn > 0 and gap <= reach):
                continue
            if gap + length(mine.x - end_x, mine.y - end_y) > run + 2 * reach + _MARGIN:
                continue  # no track of this length could pass it
            first = gap_to_line(mine.x, mine.y, x, y, bend_x, bend_y)
            if first <= reach or gap_to_line(mine.x, mine.y, bend_x, bend_y, end_x, end_y) <= reach:
                damage += mine.damage
        for threat in self.threats:
            if threat.turn == turn and threat.lane.gap(end_x, end_y) <= threat.lane.half + _MARGIN:
                damage += threat.damage
        return damage


def _threats(view: ThrustView, ship: Ship) -> list[_Threat]:
    threats: list[_Threat] = []
    for disc in view.discs:
        for turn, lane in enumerate(Flight(view.table, disc).lanes):
            threats.append(_Threat(lane, turn, disc.blast.mean(disc.band + turn, ship.screen())))
    for enemy in view.enemies():
        gun = big_gun(enemy, NOVA | WAVE)
        if gun is not None:
            end = Arrival(enemy, STRAIGHT_ON)
            disc = shot_from(enemy, gun, end.x, end.y, end.course)
            lanes = Flight(view.table, disc).lanes
            chance = _WAVE_FIRES if gun.role is WAVE_GUN else _NOVA_FIRES
            for band, lane in enumerate(lanes[:1] if gun.role is NOVA_CANNON else lanes):
                threats.append(_Threat(lane, 0, disc.blast.mean(band, ship.screen()) * chance))
    return threats


def minefield_for(view: ThrustView, ship: Ship) -> Minefield | None:
    """A ship's `Minefield`, or None if there is nothing to steer round."""
    if not view.mines and not view.table.big_guns:
        return None
    run = (ship.velocity + ship.thrust()) * (_TURNS_AHEAD + 1)
    mines = [
        mine
        for mine in view.mines
        if mine.side != ship.side
        and length(mine.x - ship.x, mine.y - ship.y) <= run + mine.blast.reach()
    ]
    threats = _threats(view, ship) if view.table.big_guns else []
    return Minefield(ship, mines, threats) if mines or threats else None
