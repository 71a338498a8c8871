"""How `captain` launches anti-matter torpedoes."""

from typing import Final

from firecon.captains.thrust.aiming import place_near
from firecon.captains.thrust.firepower import box_worth
from firecon.captains.thrust.forecast import Forecast, Guess, forecasts, widest_turn
from firecon.thrust.arcs import length
from firecon.thrust.helm import STRAIGHT_ON
from firecon.thrust.orders import NONE, Launch, Placement
from firecon.thrust.ordnance import homed
from firecon.thrust.sheet import System
from firecon.thrust.ship import Ship
from firecon.thrust.view import ThrustView
from firecon.thrust.weapons import Warhead

# The chance of each way the enemy may move: our forecast's three, then hard to either side.
_WEIGHTS: Final = [0.35, 0.2, 0.15, 0.15, 0.15]
_FRIENDLY_FIRE: Final = 3.0  # a box of our own weighs this many of theirs
_PATIENCE: Final = 0.6  # the share of a direct hit that a healthy ship waits for
_OVERKILL: Final = 1.3


class _Track:
    """A ship's place in each of the ways the turn may go."""

    def __init__(self, ship: Ship, places: list[Guess], worth: float) -> None:
        self.ship: Final = ship
        self.places: Final = places
        self.worth: Final = worth


def _enemy_track(forecast: Forecast) -> _Track:
    ship = forecast.ship
    turn = min(3, widest_turn(ship))
    places = [forecast.best, forecast.second, forecast.straight]
    return _Track(ship, [*places, Guess(ship, -turn, 0), Guess(ship, turn, 0)], forecast.worth)


def _own_track(view: ThrustView, ship: Ship) -> _Track:
    move = view.plot.moves.get(ship.index, STRAIGHT_ON)
    places = [Guess(ship, move.turn, move.change)] * len(_WEIGHTS)
    return _Track(ship, places, -_FRIENDLY_FIRE * box_worth(ship))


def _gain(warhead: Warhead, x: float, y: float, tracks: list[_Track]) -> float:
    """The points that a marker placed here should win, less what it costs our own ships."""
    gain = 0.0
    for way, weight in enumerate(_WEIGHTS):
        least = 1e18
        burst = (x, y)
        for track in tracks:
            place = track.places[way]
            distance = length(place.x - x, place.y - y)
            if track.worth > 0.0 and distance < least:
                least = distance
                burst = homed(x, y, warhead.homing, place.x, place.y)
        for track in tracks:
            place = track.places[way]
            dice = warhead.blast_dice(
                warhead.strength, length(place.x - burst[0], place.y - burst[1])
            )
            if dice:
                gain += weight * dice * warhead.blast.mean(track.ship.screen()) * track.worth
    return gain


def _torpedoes_wanted(view: ThrustView, warhead: Warhead, track: _Track) -> float:
    """How many more would be of use against a ship, through its defences."""
    ship = track.ship
    per_level = warhead.blast.mean(ship.screen())
    levels = (ship.hull_left() + ship.armour_left()) * _OVERKILL / per_level
    for weapon in ship.fit.defences:
        if weapon.defence is not None and warhead.threat in weapon.defence.against:
            levels += weapon.defence.against[warhead.threat].mean()
    place = track.places[0]
    for marker in view.markers:
        if marker.side == view.side and length(place.x - marker.x, place.y - marker.y) < 3.0:
            levels -= marker.warhead.strength
    return levels / warhead.strength


def _salvo(view: ThrustView, ship: Ship, rack: System, tracks: list[_Track]) -> list[Placement]:
    """Lead the best target, with as many racks like this one as it takes."""
    warhead = rack.warhead
    assert warhead is not None
    span = warhead.reach + warhead.homing + warhead.strength
    near = [t for t in tracks if length(t.places[0].x - ship.x, t.places[0].y - ship.y) < span + 6]
    # Racks are lost with hull rows and are worth nothing after the last turn.
    patience = _PATIENCE * ship.hull_left() / ship.sheet.hull
    patience *= min(1.0, (view.table.turns - view.turn) / 3)
    best: list[Placement] = []
    most = 0.0
    for track in near:
        if track.worth <= 0.0:
            continue
        wanted = _torpedoes_wanted(view, warhead, track)
        x = 0.0
        y = 0.0
        for way, weight in enumerate(_WEIGHTS):
            x += track.places[way].x * weight
            y += track.places[way].y * weight
        aim = place_near(view, ship, rack, x, y, warhead.reach)
        gain = _gain(warhead, aim.x, aim.y, near) if wanted > 0.0 else 0.0
        direct_hit = warhead.strength * warhead.blast.mean(track.ship.screen()) * track.worth
        if gain > most and gain > patience * direct_hit:
            alike = [r for r in ship.fit.racks if r.kind == rack.kind and r.arcs == rack.arcs]
            best = [Placement(r.index, aim.x, aim.y) for r in alike[: int(wanted) + 1]]
            most = gain
    return best


def plan_launch(view: ThrustView) -> Launch:
    """The first ship with a salvo worth firing, or a pass."""
    friends = view.friends()
    tracks = [_enemy_track(forecast) for forecast in forecasts(view, friends, view.enemies())]
    tracks += [_own_track(view, ship) for ship in friends]
    for index in view.ready:
        ship = view.ships[index]
        placements: list[Placement] = []
        tried: set[tuple[str, int]] = set()
        for rack in ship.fit.racks:
            if rack.kind == "amt" and (rack.kind, rack.arcs) not in tried:
                tried.add((rack.kind, rack.arcs))
                placements += _salvo(view, ship, rack, tracks)
        if placements:
            return Launch(index, placements)
    return Launch(NONE, [])
