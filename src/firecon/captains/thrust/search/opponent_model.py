"""`admiral`'s model of the enemy: which style's plots have best matched its moves."""

import math
from typing import Final

from librt.vecs import vec

from firecon.captains.thrust.ordnance.tracks import WEIGHTS, Track
from firecon.captains.thrust.planner import plotted_end
from firecon.captains.thrust.search.plans import Plan
from firecon.captains.thrust.search.styles import STYLES
from firecon.core.dice import Dice
from firecon.thrust.from_view import game_from_view
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView

_PRIORS: Final = [4.0, 3.0, 1.0, 1.5, 1.0, 0.5, 1.0]  # by style
_WORST_MISS: Final = 800  # hundredths of a mu, as are all places in the notes
_POINT_OFF: Final = 100  # the miss that each point of course counts as
_MEMORY: Final = 0.6  # of earlier turns' misses
_FORGIVEN: Final = 70.0
_DOUBT: Final = 0.01  # the least chance of any style
_FIELDS: Final = 4  # of an expected arrival: ship, x, y and course


def _miss(view: ThrustView, arrivals: list[int]) -> int:
    """The mean error of a guess, over the ships that are left."""
    misses: list[float] = []
    for at in range(0, len(arrivals), _FIELDS):
        ship = view.ships[arrivals[at]]
        if ship.on_table():
            apart = length(ship.x * 100 - arrivals[at + 1], ship.y * 100 - arrivals[at + 2])
            points = abs((ship.course - arrivals[at + 3] + 6) % 12 - 6)
            misses.append(min(float(_WORST_MISS), apart + points * _POINT_OFF))
    return int(math.fsum(misses) / len(misses)) if misses else 0


def chances_of(notes: dict[str, list[int]]) -> list[float]:
    """The chance that the enemy plays in each style."""
    gaps = [_FORGIVEN + miss for miss in notes["misses"]]
    fits = [prior / (gap * gap) for prior, gap in zip(_PRIORS, gaps, strict=True)]
    total = math.fsum(fits)
    return [_DOUBT + (1.0 - _DOUBT * len(fits)) * fit / total for fit in fits]


def expect(view: ThrustView, notes: dict[str, list[int]], dice: Dice) -> list[Plan]:
    """Score last turn's guesses, and make this turn's for each style. Call it once a turn."""
    misses = notes.setdefault("misses", [0] * len(STYLES))
    if notes.get("guessed on turn") == [view.turn - 1]:
        for place in range(len(STYLES)):
            misses[place] = int(misses[place] * _MEMORY) + _miss(view, notes[f"guess {place}"])
    notes["guessed on turn"] = [view.turn]
    theirs = game_from_view(view, dice).view(1 - view.side)
    assert isinstance(theirs, ThrustView)
    expected: list[Plan] = []
    for place, style in enumerate(STYLES):
        plot = style.make_captain(theirs, dice).guess_and_plot(theirs)
        expected.append(Plan(plot, style))
        arrivals: list[int] = []
        for ship in view.enemies():
            end = plotted_end(plot, ship)
            arrivals.extend([ship.index, round(end.x * 100), round(end.y * 100), end.course])
        notes[f"guess {place}"] = arrivals
    return expected


def share_out(chances: list[float], shares: list[float]) -> list[int]:
    """For each share in turn, the index of the chance that has most left to be met."""
    owed = chances.copy()
    places: list[int] = []
    for share in shares:
        place = owed.index(max(owed))
        owed[place] -= share
        places.append(place)
    return places


def expected_tracks(view: ThrustView, notes: dict[str, list[int]]) -> list[Track] | None:
    """The enemy's likely tracks, or None if another player made this turn's plot."""
    if notes.get("guessed on turn") != [view.turn]:
        return None
    ways = [notes[f"guess {place}"] for place in share_out(chances_of(notes), list(WEIGHTS))]
    tracks: list[Track] = []
    for at in range(0, len(ways[0]), _FIELDS):
        xs = vec[float]([way[at + 1] / 100 for way in ways])
        ys = vec[float]([way[at + 2] / 100 for way in ways])
        tracks.append(Track(view.ships[ways[0][at]], xs, ys))
    return tracks
