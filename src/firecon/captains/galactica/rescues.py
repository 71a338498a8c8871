"""Where `captain` searches for a captive, and where it posts the guards (GAL-VIC-3)."""

from typing import Final

from mypy_extensions import i64

from firecon.captains.galactica.pop_ins import return_fire
from firecon.captains.galactica.situation import Situation
from firecon.galactica.charts import IMPULSES
from firecon.galactica.energy import cruising_limit
from firecon.galactica.hexes import axial, hex_range
from firecon.galactica.rescue import range_to_hex, unsearched
from firecon.galactica.setup import NONE
from firecon.galactica.unit import Unit

_GUARDED: Final = 5  # hexes
_PER_GUARD: Final = 2  # hexes that a searcher would fly to avoid each
_DETOURS: Final = 1.25  # times the straight distance
_NO_POSTS: Final[dict[int, int]] = {}


def _guards(plan: Situation, place: int) -> int:
    return sum(e.fighters + 1 for e in plan.enemies if range_to_hex(e, place) <= _GUARDED)


def next_place(plan: Situation, searcher: Unit) -> int:
    """The hex to search next: a near one with few guards. Guards do not count close up."""
    best = NONE
    least: i64 = 0
    for place in unsearched(plan.board):
        cost = range_to_hex(searcher, place)
        if cost > _GUARDED:
            cost += _PER_GUARD * _guards(plan, place)
        if best == NONE or cost < least or (cost == least and place < best):
            best = place
            least = cost
    return best


def _turns_spare(plan: Situation, searcher: Unit) -> float:
    """The turns left over if it searches every place, nearest first, and then leaves."""
    board = plan.board
    places = [axial(place) for place in unsearched(board)]
    q, r = searcher.q, searcher.r
    hexes: int = 0
    while places:
        distance, place = min([(hex_range(to[0] - q, to[1] - r), to) for to in places])
        places.remove(place)
        hexes += distance
        q, r = place
    hexes += board.setup.map.to_edge(q, r, plan.exit)
    turns_left = board.setup.turns - float(board.now()) / IMPULSES
    turbos: int = min(searcher.turbos, int(turns_left)) * board.setup.values.turbo_speed
    return turns_left - (_DETOURS * hexes - turbos) / max(1, cruising_limit(board, searcher))


def dares_search(plan: Situation, searcher: Unit) -> bool:
    """Whether to appear and search now. It takes more risk as its time runs out."""
    nerve = plan.doctrine.search_nerve / 100 / max(0.1, _turns_spare(plan, searcher))
    return return_fire(plan, searcher) <= nerve * float(searcher.damage_points)


def post_guards(plan: Situation) -> dict[int, int]:
    """A hex for each fighter to guard. All places are guarded alike, as a bluff."""
    captive = plan.view.captive_at
    if captive == NONE:
        return _NO_POSTS
    places = unsearched(plan.board)
    if captive not in places:
        return _NO_POSTS
    if plan.doctrine.guards == 1:
        places = [captive]
    free = [unit for unit in plan.friends if not unit.design.civilian]
    # The searcher comes from its safe edge, and the captive is never left unguarded.
    board = plan.board
    edge = board.setup.safe_edges[1 - plan.view.side]
    near = [
        (p != captive, board.setup.map.to_edge(axial(p)[0], axial(p)[1], edge), p) for p in places
    ]
    order = [place for _, _, place in sorted(near)]
    posts: dict[int, int] = {}
    while free:
        place = order[len(posts) % len(order)]
        guard = 0
        for other in range(1, len(free)):
            if range_to_hex(free[other], place) < range_to_hex(free[guard], place):
                guard = other
        posts[free.pop(guard).index] = place
    return posts
