"""The rules for the units that a scenario sets out. A line that breaks one is a ValueError."""

from typing import Final

from firecon.galactica.board import Board
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.deployment import can_hide_at, enemy_ships
from firecon.galactica.designs import BAY_FIGHTER, BAY_HULL, FLIGHT, SHIP, Design, Values
from firecon.galactica.setup import Ambush, BattleSetup, Options
from firecon.galactica.unit import Unit

DUEL_VIPERS: Final = ("azure", "starhound", "azure viper", "starhound viper")  # GAL-FSD-2


def check_extras(design: Design, qse: bool, dark_centurions: bool, phased: bool) -> None:
    if design.kind == SHIP and (qse or dark_centurions):
        raise ValueError("only fighters take `qse` or `dark_centurions`")
    if phased and not qse:
        raise ValueError("needs a QSE to start phased")


def check_ambush(design: Design, carries: bool, may_start_phased: bool) -> None:
    if design.kind != FLIGHT or carries or may_start_phased:
        raise ValueError("only a flight can wait in ambush")


def check_arrival(arrives: int, turns: int, phased: bool) -> None:
    if arrives > turns:
        raise ValueError(f"arrives on turn {arrives}, and the battle lasts {turns}")
    if arrives > 1 and phased:
        raise ValueError("cannot both arrive late and start phased")


def points(design: Design, values: Values, qse: bool, dark_centurions: bool) -> int:
    freed = design.handicapped and dark_centurions
    return design.points + qse * values.qse_points + freed * values.dark_centurion_points


def handicap(design: Design, values: Values, options: Options, dark_centurions: bool) -> int:
    """GAL-FTR-4."""
    hampered = design.handicapped and not dark_centurions and options.cylon_handicap
    return values.handicap if hampered else 0


def counters(design: Design, options: Options, fighters: int | None, lost: int = 0) -> list[int]:
    """The fighters in each counter that one flight, or one ship, makes (GAL-FTR-6)."""
    if design.kind != FLIGHT:
        if fighters or lost:
            raise ValueError("only a flight takes `fighters`")
        return [0]
    fighters = fighters or FULL_FLIGHT
    if lost >= fighters:
        raise ValueError(f"has fighters_lost {lost}, and the flight has {fighters}")
    fighters -= lost
    return [1] * fighters if options.small_scale else [fighters]


def starting_speed(design: Design, speed: int | None) -> int:
    if speed is None:
        return min(design.top_speed, 6 if design.kind == SHIP else 16)
    if speed > design.top_speed:
        raise ValueError(f"has speed {speed}, and its top speed is {design.top_speed}")
    return speed


def share_bays(boxes: list[list[int]], flights: list[int]) -> list[int]:
    """An open bay for each flight of so many fighters, evenly, until one finds no room."""
    room = [bay[BAY_FIGHTER] if bay[BAY_HULL] else 0 for bay in boxes]
    bays: list[int] = []
    for fighters in flights:
        if not room or not 0 < fighters <= max(room):
            break
        bays.append(room.index(max(room)))
        room[bays[-1]] -= fighters
    return bays


def most_squads(units: list[Unit], side: int) -> int:
    return sum([unit.fighters for unit in units if unit.side == side and unit.design.death_squads])


def impossible_ambushes(setup: BattleSetup, units: list[Unit]) -> list[Ambush]:
    """Each side's most distant ambush, if no hex is far enough from the enemy."""
    board = Board(setup, units, 0, 0)
    by_distance = sorted(setup.ambushes, key=lambda ambush: ambush.distance)
    farthest = {units[ambush.units[0]].side: ambush for ambush in by_distance}
    crowded: list[Ambush] = []
    for ambush in farthest.values():
        ships = enemy_ships(board, ambush)
        if not any(can_hide_at(board, ambush, ships, place) for place in setup.map.numbers()):
            crowded.append(ambush)
    return crowded
