"""Where each move of a ship or a missile ends, and the buttons that alter a ship's move."""

from typing import Any

from firecon.battles.choices.thrust import blasts, dangers
from firecon.battles.choices.thrust.forms import Data, place, point
from firecon.battles.choices.thrust.plans import in_words
from firecon.battles.choices.thrust.power import pools
from firecon.thrust.choices import Choices, tag_of
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import NO_EXTRAS, PLOT, Deploy, Plot, Steer
from firecon.thrust.phases.plot import burns_of, is_legal, with_roll
from firecon.thrust.phases.steer import heading_text, headings_of, missile_end, missile_track
from firecon.thrust.space.arcs import turned
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival, track
from firecon.thrust.space.vector import PUSH, ROTATE, Burn, VectorMove
from firecon.thrust.view import ThrustView

_PUSHES = {"Push to port": 9, "Push astern": 6, "Push to starboard": 3}  # points from the bow


def _origin(unit: Ship | Marker) -> tuple[float, float]:
    """A vector ship's burns are measured from the end of its drift, so that ships share them."""
    start = Arrival(unit, STRAIGHT_ON) if isinstance(unit, Ship) and unit.vector else unit
    return start.x, start.y


def _helm_key(choices: Choices[Any]) -> str:
    """Units whose moves end alike share one list of them."""
    unit = choices.unit
    if isinstance(unit, Marker):
        return f"{unit.course} {choices.reach}"
    rests = " turned" if unit.turned else ""
    speed = "vector" if unit.vector else unit.velocity
    return f"{unit.course} {speed} {unit.thrust()} {int(unit.sheet.advanced)}{rests}"


def helm_data(choices: Choices[Any]) -> Data:
    return {"helm": _helm_key(choices), "origin": point(*_origin(choices.unit))}


def _ship_helm(view: ThrustView, choices: Choices[Ship]) -> list[list[object]]:
    ship = choices.unit
    x, y = _origin(ship)
    rows: list[list[object]] = []
    for move in choices.moves:
        turn, drive = move.turn, move.change
        if isinstance(move, VectorMove):
            if len(move.burns) > 1 and move.burns[-1].kind == ROTATE:
                continue  # the facing is chosen after the end point
            drive = sum(burn.distance for burn in move.burns)
            for burn in move.burns:
                if burn.points:
                    off_the_bow = (burn.points - ship.course + 5) % 12 - 5
                    turn = burn.points if burn.kind == ROTATE else off_the_bow
        end = Arrival(ship, move)
        rolls = is_legal(view.table, ship, with_roll(ship, move))
        rows.append([move.text(), *point(end.x - x, end.y - y), end.course, turn, drive, rolls])
    return rows


def _missile_helm(choices: Choices[Marker]) -> list[list[object]]:
    """Each turn, at full speed and at every whole mu less."""
    marker = choices.unit
    rows: list[list[object]] = []
    for turn in (move.turn for move in choices.moves):
        for less in range(int(choices.reach) + 1):
            text = heading_text(turn, f"{choices.reach - less:.15g}")
            x, y = missile_end(marker, turn, choices.reach - less)
            end = point(x - marker.x, y - marker.y)
            rows.append([text, *end, turned(marker.course, turn), turn, -less, False])
    return rows


def helms(view: ThrustView, outline: list[Choices[Any]]) -> Data:
    alike = {_helm_key(each): each for each in outline if each.moves}
    return {
        key: _ship_helm(view, each) if isinstance(each.unit, Ship) else _missile_helm(each)
        for key, each in alike.items()
    }


def missile_tracks(view: ThrustView, order: Steer) -> list[Data]:
    return [
        {
            "tag": tag_of(marker),
            "track": [point(x, y) for x, y in missile_track(marker, heading)],
            "course": turned(marker.course, heading.turn),
            "radius": marker.warhead.homing,
        }
        for marker, heading in headings_of(view.markers, view.side, order)
    ]


def _facings(view: ThrustView, ship: Ship, move: Move) -> list[tuple[int, str]]:
    """The moves that end where this one does, by the facing that each leaves."""
    if ship.vector:
        burns = burns_of(move)
        burns = burns[:-1] if burns and burns[-1].kind == ROTATE else burns
        moves: list[Move] = [
            VectorMove(burns + [Burn(ROTATE, points)] * (points != 0), move.roll)
            for points in range(-5, 7)
        ]
        return [(Arrival(ship, m).course, m.text()) for m in moves if is_legal(view.table, ship, m)]
    if ship.velocity + move.change:
        return []
    moves = [Move(points, move.change, move.roll) for points in range(-5, 7)]
    return [(turned(ship.course, m.turn), m.text()) for m in moves if is_legal(view.table, ship, m)]


def _pushed(move: Move, side: int, more: bool) -> Move:
    """With 1 mu more of a push, or with none. It goes before a last rotation, the facing's."""
    burns = burns_of(move)
    kept = [burn for burn in burns if (burn.kind, burn.points) != (PUSH, side)]
    if more:
        distance = 1 + sum(burn.distance for burn in burns if burn not in kept)
        last = len(kept) - (bool(kept) and kept[-1].kind == ROTATE)
        kept.insert(last, Burn(PUSH, side, distance))
    return VectorMove(kept, move.roll)


def _trims(view: ThrustView, ship: Ship, move: Move) -> list[tuple[str, bool, str | None]]:
    """Pushes (FT-VEC-2) and a second turn (FT-MOVE-7). A press adds one, or at the most clears."""
    steps: dict[str, tuple[Move, Move]] = {}
    if ship.vector:
        for label, side in _PUSHES.items():
            steps[label] = _pushed(move, side, True), _pushed(move, side, False)
    elif view.table.options.opposite_turns:
        least = 1 if ship.sheet.continuum else abs(move.turn)  # CON-MOVE-2
        back = max(abs(move.back) + 1, least) * (-1 if move.turn > 0 else 1)
        plain = Move(move.turn, move.change, move.roll)
        steps["Turn back"] = Move(move.turn, move.change, move.roll, back), plain
    trims = []
    for label, (more, plain) in steps.items():
        on = plain.text() != move.text()
        pressed = more.text() if is_legal(view.table, ship, more) else plain.text() if on else None
        trims.append((label, on, pressed))
    return trims


def _ghost(view: ThrustView, drifted: Table, ship: Ship, move: Move) -> Data:
    end = Arrival(ship, move)
    plotting = view.decision == PLOT
    risk = {} if ship.jumping else dangers.of_move(drifted, ship, move)
    if plotting and not (risk or ship.jumping) and view.turn < view.table.turns:
        risk = dangers.a_turn_later(drifted, ship, move)
    return {
        "tag": ship.tag,
        "track": [point(x, y) for x, y in track(ship, move)],
        "course": end.course,
        "velocity": end.velocity,
        "rolled": ship.rolled != move.roll,
        "facings": _facings(view, ship, move) if plotting else [],
        "trims": _trims(view, ship, move) if plotting else [],
        "mayRoll": plotting and is_legal(view.table, ship, with_roll(ship, move)),
    } | risk


def ghosts(view: ThrustView, order: Plot) -> list[Data]:
    drifted, found = view.table.drifted(), []
    for ship in view.fleet():
        move = order.moves.get(ship.index, STRAIGHT_ON)
        extras = order.extras.get(ship.index, NO_EXTRAS)
        ghost = _ghost(view, drifted, ship, move) | {"words": in_words(view, ship, move, extras)}
        ghost |= blasts.planned(view, ship, move, extras) | pools(view, ship, order)
        found.append(blasts.with_danger(view, ship, move, ghost, extras))
    return found


def first_moves(view: ThrustView, order: Deploy) -> list[Data]:
    """The ghosts of ships that go straight on from where they are deployed."""
    drifted, found = view.table.drifted(), []
    for ship in view.friends():
        placed = ship.copy()
        if station := order.stations.get(ship.index):
            placed.place(station.x, station.y, station.course, station.velocity)
        words = f"Starts on course {placed.course} at velocity {placed.velocity}."
        found.append(_ghost(view, drifted, placed, STRAIGHT_ON) | {"words": words})
    return found


def ahead(view: ThrustView) -> list[list[list[float]]]:
    """Where each enemy would end if it went straight on, which anyone can work out."""
    ends = [(ship, Arrival(ship, STRAIGHT_ON)) for ship in view.enemies()]
    bogeys = [
        [point(b.x, b.y), point(b.x + b.drift_x * b.velocity, b.y + b.drift_y * b.velocity)]
        for b in view.known.bogeys
        if b.side != view.side
    ]
    return [[place(ship), point(end.x, end.y)] for ship, end in ends] + bogeys


def hidden_enemies(view: ThrustView) -> list[Data]:
    """The enemy's bogeys, and the markers that its cloaked ships have left."""
    known = view.known
    signs = [(f"bogey {b.number}", b.side, point(b.x, b.y)) for b in known.bogeys]
    # A ship that started cloaked has left no marker (FT-CLK-2).
    cloaked = [
        view.ships[n]
        for n, turn in known.vanished.items()
        if turn != view.ships[n].start.cloaked_from
    ]
    signs += [(f"{ship.tag}'s marker", ship.side, place(ship)) for ship in cloaked]
    return [{"tag": tag, "at": at} for tag, side, at in signs if side != view.side]
