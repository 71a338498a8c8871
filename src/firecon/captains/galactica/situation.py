"""How `captain` reads a battle: what it must protect, and what is worth attacking."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.galactica.doctrine import (
    ALWAYS,
    BIG_CIVILIANS,
    FIGHTERS,
    SMALL_CIVILIANS,
    WARSHIPS,
    Doctrine,
    Doctrines,
)
from firecon.core.goals import DEEDS, Goal
from firecon.galactica.board import Board
from firecon.galactica.charts import IMPULSES, moves_between
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.goal_reports import range_to_middle
from firecon.galactica.goals import counted
from firecon.galactica.scoring import interior_left
from firecon.galactica.setup import NONE
from firecon.galactica.unit import DUE, NEVER, ON_MAP, Unit, total
from firecon.galactica.view import GalacticaView

FLAK_RANGE: Final = 2  # so near a warship, its guns kill fighters
DANGER: Final = 8  # hexes, within which a flight that cannot fire breaks off
STAND_OFF: Final = 5  # hexes, out of the reach of fighters and of most flak
OUT_OF_REACH: Final = 13  # hexes, beyond a screen of fighters
RUN_IN: Final = 6  # impulses

_OUTNUMBERED: Final = 3  # to one, against which fighters do not attack head on
_CRAWL: Final = 4  # speed
_CLOSE: Final = 8  # hexes
_SMALLEST: Final = 4  # size class
_WIN: Final = 300  # points, for a goal that wins the battle
_DEEDS: Final = {*DEEDS, "rescued"}
_NOBODY: Final[list[Unit]] = []


def toughness(unit: Unit) -> float:
    """Roughly the damage that it takes to finish a unit."""
    if unit.kind == FLIGHT:
        return float(unit.damage_points)
    shield = total(unit.shields) / len(unit.shields) if unit.shields else 0.0
    return float(interior_left(unit) + unit.armour) + shield * 2


def target_kind(unit: Unit) -> i64:
    """The kind of target that it is, as a doctrine names them."""
    if unit.kind != SHIP:
        return FIGHTERS
    if not unit.design.civilian:
        return WARSHIPS
    return SMALL_CIVILIANS if unit.design.size == _SMALLEST else BIG_CIVILIANS


def nearest(unit: Unit, others: list[Unit]) -> Unit | None:
    best: Unit | None = None
    least: i64 = 0
    for other in others:
        distance = unit.range_to(other)
        if best is None or distance < least:
            best = other
            least = distance
    return best


def is_among(unit: Unit, units: list[Unit]) -> bool:
    """As `in`, which compiled code would run through the interpreter."""
    return any(unit is other for other in units)


def _lying_in_wait(warships: list[Unit]) -> bool:
    """Whether the enemy has warships, all of them crawling by choice."""
    crawling = all(ship.speed <= _CRAWL and ship.boxes == ship.design.boxes for ship in warships)
    return len(warships) > 0 and crawling


def _strayed(escort: Unit, ships: list[Unit]) -> bool:
    convoy = False
    for ship in ships:
        if ship.design.civilian:
            if escort.range_to(ship) <= _CLOSE:
                return False
            convoy = True
    return convoy


def _ahead(view: GalacticaView) -> bool:
    score = view.score()
    return view.board.setup.defender == NONE and score[view.side] > score[1 - view.side]


def _sent(units: list[Unit], goal: Goal, doctrine: Doctrine, impulse: int) -> list[Unit]:
    """The units to send now. For an area, the nearest go just in time for the turn's end."""
    region = goal.region
    if region is None:
        return units
    sent: list[Unit] = []
    for unit in sorted(units, key=lambda u: range_to_middle(region, u.q, u.r))[: goal.count]:
        outside = range_to_middle(region, unit.q, unit.r) - region.radius
        if float(moves_between(unit.speed, impulse, IMPULSES)) <= outside + doctrine.punctual:
            sent.append(unit)
    return sent


def _placed_alike(before: list[Unit], now: list[Unit]) -> bool:
    """Whether the same units are on the map, in sight, aboard and so on."""
    if len(before) != len(now):
        return False
    for index in range(len(now)):
        if before[index].place != now[index].place or before[index].hidden != now[index].hidden:
            return False
    return True


def _renew(listed: list[Unit], units: list[Unit]) -> None:
    """Replace each listed unit with its latest snapshot."""
    for place in range(len(listed)):
        listed[place] = units[listed[place].index]


@final
@mypyc_attr(acyclic=True)
class Situation:
    """A captain keeps it from one decision to the next, since most of it seldom changes."""

    def __init__(self, view: GalacticaView, doctrines: Doctrines) -> None:
        self.view = view
        self.board: Board = view.board
        self.doctrine = doctrines.usual
        self.sortings: i64 = 0  # how often the lists of units have been made afresh
        self.exit: i64 = NONE
        self.friends = _NOBODY
        self.warships = _NOBODY
        self.convoy = _NOBODY
        self.enemies = _NOBODY
        self.enemy_ships = _NOBODY
        self.enemy_warships = _NOBODY
        self.enemy_fighters = _NOBODY
        self.civilians = False  # either side has one in sight
        self.next_wave: i64 = NEVER
        self.wards = _NOBODY  # the ships that the enemy wins by hurting
        self.raided = _NOBODY  # only dives can win against these
        self.errands: Final[dict[int, Goal]] = {}  # by unit: a goal that it has to go somewhere for
        self.prizes = vec[float]()  # by unit, if any has one
        self.closing = False
        self.running = False
        self._goals_hold = False  # what was read of them rests on places and progress alone
        self.update(view, doctrines)

    def update(self, view: GalacticaView, doctrines: Doctrines) -> None:
        board, last = view.board, self.view
        same_battle = (
            self.sortings > 0 and view.side == last.side and board.setup is self.board.setup
        )
        alike = same_battle and _placed_alike(self.board.units, board.units)
        self.view = view
        self.board = board
        usual = self.doctrine = doctrines.usual
        if alike:
            self._renew_units()
        else:
            self._sort_units()
        if alike and self._goals_hold and view.progress is last.progress:
            _renew(self.wards, board.units)
        else:
            self._read_goals()
        if usual.siege and board.setup.defender == NONE and _lying_in_wait(self.enemy_warships):
            self.doctrine = doctrines.siege
        elif self._warships_meet():
            self.doctrine = doctrines.gang_up
        self.running = self.doctrine.poach == 1 and _ahead(view)
        self.closing = board.impulse > IMPULSES - self.doctrine.last_chance

    def _renew_units(self) -> None:
        units = self.board.units
        _renew(self.friends, units)
        _renew(self.warships, units)
        _renew(self.convoy, units)
        _renew(self.enemies, units)
        _renew(self.enemy_ships, units)
        _renew(self.enemy_warships, units)
        _renew(self.enemy_fighters, units)

    def _sort_units(self) -> None:
        side: i64 = self.view.side
        self.sortings += 1
        self.exit = self.board.setup.safe_edges[side]
        self.friends, self.warships, self.convoy = [], [], []
        self.enemies, self.enemy_ships, self.enemy_warships, self.enemy_fighters = [], [], [], []
        self.civilians = False
        self.next_wave = NEVER
        for unit in self.board.units:
            if unit.side != side:
                if unit.in_sight():
                    self.enemies.append(unit)
                    (self.enemy_ships if unit.kind == SHIP else self.enemy_fighters).append(unit)
                    if target_kind(unit) == WARSHIPS:
                        self.enemy_warships.append(unit)
                    self.civilians = self.civilians or unit.design.civilian
            elif unit.place == ON_MAP:
                self.friends.append(unit)
                if target_kind(unit) == WARSHIPS:
                    self.warships.append(unit)
                if unit.design.civilian and self.exit != NONE:
                    self.convoy.append(unit)
                self.civilians = self.civilians or unit.design.civilian
            elif unit.place == DUE:
                self.next_wave = min(self.next_wave, unit.spec.arrives)

    def _read_goals(self) -> None:
        self.wards, self.raided = [], []
        self.errands.clear()
        self.prizes = vec[float]()
        self._goals_hold = True
        for number, goal in enumerate(self.board.setup.goals):
            if goal.points == 0 or not goal.met(self.view.progress[number], False):
                self._read(goal)

    def _read(self, goal: Goal) -> None:
        what = goal.what
        deed = what in _DEEDS
        if (goal.side == self.view.side) == deed:
            if goal.region is None:
                self._protect(goal)
            if goal.region is not None or what in ("safe", "rescued"):
                self._goals_hold = False
                self._send(goal)
        elif what in ("bays_closed", "killed_aboard"):
            self._goals_hold = False
            own = [unit for unit in self.board.units if unit.side == self.view.side]
            if any(len(self.view.secrets_of(unit).squads) > 0 for unit in own):
                self.raided.extend([ship for ship in self._on_map(goal) if ship.kind == SHIP])
        else:
            self._price(goal, deed)

    def _on_map(self, goal: Goal) -> list[Unit]:
        units = self.board.units
        return [units[index] for index in goal.units if units[index].place == ON_MAP]

    def _protect(self, goal: Goal) -> None:
        for index in goal.units:
            ship = self.board.units[index]
            if ship.place == ON_MAP and ship.kind == SHIP and not is_among(ship, self.wards):
                self.wards.append(ship)

    def _send(self, goal: Goal) -> None:
        units = self._on_map(goal)
        if goal.what == "rescued" and self.board.rescuer != NONE:
            units = [unit for unit in units if unit.index == self.board.rescuer]
        for unit in _sent(units, goal, self.doctrine, self.board.impulse):
            self.errands.setdefault(unit.index, goal)

    def _price(self, goal: Goal, deed: bool) -> None:
        """Give a goal's units a prize, which grows as the goal nears being met."""
        units = self.board.units
        to_go = goal.count
        if deed:
            to_go = sum(units[index].place == ON_MAP for index in goal.units) - goal.count + 1
        elif to_go > 1:
            to_go -= counted(self.board, goal)
            if goal.what == "crippled" or goal.region is not None:
                self._goals_hold = False
        prize = (goal.points or _WIN) / max(1, to_go)
        for index in goal.units:
            if units[index].place == ON_MAP:
                if len(self.prizes) == 0:
                    self.prizes = vec[float]([0.0] * len(units))
                if prize > self.prizes[index]:
                    self.prizes[index] = prize

    def _warships_meet(self) -> bool:
        """Whether warships are near enough to gang up. A strayed escort must be very near."""
        within: i64 = self.doctrine.gang_up
        if within > 0 and not self.civilians:
            within = ALWAYS  # there is nothing else to fight for
        for enemy in self.enemy_warships:
            reach = min(within, _CLOSE) if _strayed(enemy, self.enemies) else within
            for ship in self.warships:
                if ship.range_to(enemy) < reach:
                    return True
        return False

    def prize(self, enemy: Unit) -> float:
        """What the goals add to an enemy's points."""
        return self.prizes[enemy.index] if len(self.prizes) > 0 else 0.0

    def errand(self, unit: Unit) -> Goal | None:
        return self.errands.get(unit.index) if self.errands else None

    def homes(self) -> list[Unit]:
        return self.convoy or self.wards or [ship for ship in self.friends if ship.bays]

    def outnumbered(self) -> bool:
        theirs = sum(unit.fighters for unit in self.enemies)
        return theirs > _OUTNUMBERED * sum(unit.fighters for unit in self.friends)

    def menaced(self) -> bool:
        """Whether an enemy ship is near enough the convoy that its escorts should go for it."""
        near: i64 = self.doctrine.menace
        return any(ship.range_to(ward) <= near for ship in self.enemy_ships for ward in self.convoy)
