"""When `captain` cloaks a ship, and where it has that ship appear (FT-CLK-1, CON-CLK-1)."""

from typing import Final

from firecon.captains.thrust.missions import importance, missions_of
from firecon.captains.thrust.piloting.terrain import move_risk
from firecon.captains.thrust.planner import Planner, instruct
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.phases.plot import is_legal
from firecon.thrust.secrets.cloaks import can_cloak, can_vanish, has_cloak, revealing_order
from firecon.thrust.space.arcs import A, within
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival, common_moves
from firecon.thrust.view import ThrustView

_LONGEST: Final = 3  # moves
_NEAREST: Final = 6  # the ships of each side that are weighed
_CAUTION: Final = 0.6  # damage taken, against damage dealt
_FOLLOW_UP: Final = 0.7  # the weight of the turn after it appears
_GAIN: Final = 2.0  # the least gain in mean damage for which a ship cloaks
_STILL_HIT: Final = 0.25  # of the fire at a ship that is cloaked in view
_RISKY: Final = 0.1  # the most of a ship that it will risk losing to terrain
_HOPELESS: Final = -1e9


def moved(ship: Ship, move: Move) -> Ship:
    end = Arrival(ship, move)
    after = ship.copy()
    after.place(end.x, end.y, end.course, end.velocity)
    after.drift_x = end.drift_x
    after.drift_y = end.drift_y
    return after


def _mean_fire(ship: Ship, target: Ship, only_screened: bool = False) -> float:
    distance = ship.range_to(target)
    if not within(distance, ship.fit.reach) or not ship.in_control():
        return 0.0
    arcs = ship.arcs_to(target.x - ship.x, target.y - ship.y) & ~A
    mean = 0.0
    for mount in ship.fit.mounts:
        if mount.arcs & arcs and within(distance, mount.gun.reach):
            counts = mount.gun.screened or not only_screened
            mean += mount.gun.mean(distance, target.screen()) if counts else 0.0
    return mean


def _best_fire(ship: Ship, targets: list[Ship]) -> float:
    return max([0.0] + [_mean_fire(ship, target) for target in targets])


class Prospects:
    """The fire that a ship would trade in its next moves, if its enemies go straight on."""

    def __init__(self, view: ThrustView, ship: Ship, moves_on: float = 0.0) -> None:
        """`moves_on` is as `Weights.fire_moves_on`."""
        enemies = sorted(view.enemies(), key=ship.range_to)[:_NEAREST]
        weights = [importance(view.table, enemy) for enemy in enemies]
        self.view: Final = view
        self.ship: Final = ship
        self.weights: Final = [min(2.0, weight) for weight in weights]
        self.by_move: Final[list[list[Ship]]] = [enemies]
        others = [friend for friend in view.friends() if moves_on and friend.index != ship.index]
        friends = sorted(others, key=ship.range_to)[:_NEAREST]
        self.elsewhere: Final = [[0.0] * len(enemies)]  # by move: each enemy's best other shot
        for _ in range(_LONGEST + 1):
            enemies = [moved(enemy, STRAIGHT_ON) for enemy in enemies]
            friends = [moved(friend, STRAIGHT_ON) for friend in friends]
            self.by_move.append(enemies)
            self.elsewhere.append([moves_on * _best_fire(enemy, friends) for enemy in enemies])

    def dealt(self, ship: Ship, moves: int) -> float:
        best = 0.0
        for number, enemy in enumerate(self.by_move[moves]):
            best = max(best, _mean_fire(ship, enemy) * self.weights[number])
        return best

    def taken(self, ship: Ship, moves: int, only_screened: bool = False) -> float:
        total = 0.0
        for number, enemy in enumerate(self.by_move[moves]):
            fire = _mean_fire(enemy, ship, only_screened)
            total += max(0.0, fire - self.elsewhere[moves][number])
        return total * _CAUTION

    def _appearing(self, move: Move, moves: int) -> float:
        """The worth of appearing after it repeats a move for as long as that is legal."""
        table = self.view.table
        ship = self.ship
        for _ in range(moves):
            ship = moved(ship, move if is_legal(table, ship, move) else STRAIGHT_ON)
        later = moved(ship, STRAIGHT_ON)
        if not table.holds(ship.x, ship.y) or not table.holds(later.x, later.y):
            return _HOPELESS
        now = self.dealt(ship, moves) - self.taken(ship, moves)
        return now + _FOLLOW_UP * (self.dealt(later, moves + 1) - self.taken(later, moves + 1))

    def in_the_open(self, move: Move, moves: int) -> float:
        ship = moved(self.ship, move)
        total = 0.0
        for number in range(1, moves + 2):
            share = 1.0 if number <= moves else _FOLLOW_UP
            total += share * (self.dealt(ship, number) - self.taken(ship, number))
            ship = moved(ship, STRAIGHT_ON)
        return total

    def best(self, usual: Move, moves: int) -> tuple[Move, float]:
        """The best move and its worth, for a ship that appears after so many moves."""
        table = self.view.table
        moves = min(moves, _LONGEST)
        turns_left = table.turns - self.view.turn
        best = usual
        most = self._appearing(usual, moves)
        for move in common_moves(table, self.ship):
            worth = self._appearing(move, moves)
            if worth > most and move_risk(table, self.ship, move, turns_left) < _RISKY:
                best = move
                most = worth
        return best, most


def _plan_to_vanish(prospects: Prospects, plot: Plot, most: int) -> None:
    view = prospects.view
    ship = prospects.ship
    usual = plot.moves.get(ship.index, STRAIGHT_ON)
    if prospects.taken(moved(ship, usual), 1) == 0.0:
        return
    mission = missions_of(view, view.side).get(ship.index)
    if mission is not None and not mission.edge:  # a cloaked ship holds no area
        return
    chosen = 0
    gain = _GAIN
    for moves in range(2, min(_LONGEST, most) + 1):
        move, worth = prospects.best(usual, moves)
        if worth - prospects.in_the_open(usual, moves) > gain:
            gain = worth - prospects.in_the_open(usual, moves)
            chosen = moves
            plot.moves[ship.index] = move if mission is None else usual
    if chosen:
        instruct(plot, ship.index, f"cloak {chosen}")


class CloakPlanner(Planner):
    """A ship cloaks if the fire that it escapes, and a better place, outweigh its lost shots."""

    def wanted(self, view: ThrustView) -> bool:
        return any(ship.side == view.side and has_cloak(ship) for ship in view.ships)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        for ship in view.friends():
            extras = plot.extras.get(ship.index, NO_EXTRAS)
            able = ship.in_control() and not ship.jumping and can_cloak(ship)
            if not able or ship.busy & CLOAKED or extras.busy or revealing_order(extras):
                continue
            # Continuum counts a ship as lost if it ends the battle cloaked (CON-END-2).
            spare = view.table.turns - view.turn + int(not ship.sheet.continuum)
            prospects = Prospects(view, ship, weights.fire_moves_on)
            if can_vanish(ship):
                _plan_to_vanish(prospects, plot, spare + 1)
            elif spare > 0:
                end = moved(ship, plot.moves.get(ship.index, STRAIGHT_ON))
                if prospects.taken(end, 1) * (1.0 - _STILL_HIT) > prospects.dealt(end, 1) + _GAIN:
                    instruct(plot, ship.index, "cloak 1")
