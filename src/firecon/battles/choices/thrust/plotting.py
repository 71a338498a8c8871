"""Where ships can go, and where an order takes them."""

from firecon.battles.choices.thrust.offers import Data, option, place, point, slot, unit
from firecon.core.refusal import Refusal
from firecon.thrust.design.rules import FTL, SHROUD
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import PLOT, Plot
from firecon.thrust.phases.hangars import can_take_off
from firecon.thrust.space.arcs import turned
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival, check_any_move, common_moves, track
from firecon.thrust.space.vector import PUSH, ROTATE, Burn, VectorMove
from firecon.thrust.view import ThrustView

_PUSHES = {"Push to port": 9, "Push astern": 6, "Push to starboard": 3}  # points from the bow


def _steerable(view: ThrustView) -> list[Ship]:
    return [ship for ship in view.friends() if ship.in_control() and not ship.jumping]


def _legal(view: ThrustView, ship: Ship, move: Move) -> bool:
    try:
        check_any_move(view.table, ship, move)
    except Refusal:
        return False
    return True


def _rolling(ship: Ship, move: Move) -> Move:
    if ship.vector:
        return VectorMove(move.burns if isinstance(move, VectorMove) else [], True)
    return Move(move.turn, move.change, True, move.back)


def _helm_key(ship: Ship) -> str:
    speed = "vector" if ship.vector else ship.velocity
    return f"{ship.course} {speed} {ship.thrust()} {int(ship.sheet.advanced)}"


def _origin(ship: Ship) -> tuple[float, float]:
    """A vector ship's burns are measured from the end of its drift, so that ships share them."""
    start = Arrival(ship, STRAIGHT_ON) if ship.vector else ship
    return start.x, start.y


def _helm(view: ThrustView, ship: Ship) -> list[list[object]]:
    x, y = _origin(ship)
    rows: list[list[object]] = []
    for move in common_moves(view.table, ship):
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
        rolls = _legal(view, ship, _rolling(ship, move))
        rows.append([move.text(), *point(end.x - x, end.y - y), end.course, turn, drive, rolls])
    return rows


def helms(view: ThrustView) -> Data:
    alike = {_helm_key(ship): ship for ship in _steerable(view)}
    return {key: _helm(view, ship) for key, ship in alike.items()}


def _extras(view: ThrustView, ship: Ship, groups: list[Group], prey: list[Ship]) -> list[Data]:
    tag = ship.tag

    def switch(word: str, label: str, bars: list[str]) -> Data:
        return slot(f"{tag} {word}", label, "", [option(f"{tag} {word}", label)], bars=bars)

    slots = [
        switch(f"launch {group.tag}", f"Launch {group.tag}", [tag, f"{tag} shroud"])
        for group in groups
    ]
    if ship.fit.has(SHROUD):
        slots.append(switch("shroud", "Shroud", []))
    if ship.fit.has(FTL):
        slots.append(switch("jump", "Jump away", [tag, f"{tag} ram"]))
    if view.table.options.ramming:
        rams = [option(f"{tag} ram {enemy.tag}", f"Ram {enemy.title()}") for enemy in prey]
        slots.append(slot(f"{tag} ram", "Ram", "No", rams))
    return slots


def plot(view: ThrustView, tags: set[str] | None = None) -> list[Data]:
    """With `tags`, those ships alone, and whom they may ram."""
    aboard: dict[int, list[Group]] = {}
    for group in view.groups:
        if can_take_off(group, view.turn):
            aboard.setdefault(group.carrier, []).append(group)
    enemies = view.enemies() if tags else []
    return [
        unit(
            ship,
            _extras(
                view, ship, aboard.get(ship.index, []), sorted(enemies, key=ship.range_to)[:12]
            ),
            helm=_helm_key(ship),
            origin=point(*_origin(ship)),
            note=f"Velocity {ship.velocity}, thrust {ship.thrust()}",
            partial=tags is None and view.table.options.ramming,
        )
        for ship in _steerable(view)
        if tags is None or ship.tag in tags
    ]


def _facings(view: ThrustView, ship: Ship, move: Move) -> list[tuple[int, str]]:
    """The moves that end where this one does, by the facing that each leaves."""
    if ship.vector:
        burns = move.burns if isinstance(move, VectorMove) else []
        burns = burns[:-1] if burns and burns[-1].kind == ROTATE else burns
        moves: list[Move] = [
            VectorMove(burns + [Burn(ROTATE, points)] * (points != 0), move.roll)
            for points in range(-5, 7)
        ]
        return [(Arrival(ship, m).course, m.text()) for m in moves if _legal(view, ship, m)]
    if ship.velocity + move.change:
        return []
    moves = [Move(points, move.change, move.roll) for points in range(-5, 7)]
    return [(turned(ship.course, m.turn), m.text()) for m in moves if _legal(view, ship, m)]


def _pushed(move: Move, side: int, more: bool) -> Move:
    """With 1 mu more of a push, or with none. It goes before a last rotation, the facing's."""
    burns = move.burns if isinstance(move, VectorMove) else []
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
        back = max(abs(move.back) + 1, abs(move.turn)) * (-1 if move.turn > 0 else 1)
        plain = Move(move.turn, move.change, move.roll)
        steps["Turn back"] = Move(move.turn, move.change, move.roll, back), plain
    trims = []
    for label, (more, plain) in steps.items():
        on = plain.text() != move.text()
        trims.append(
            (label, on, more.text() if _legal(view, ship, more) else plain.text() if on else None)
        )
    return trims


def ghosts(view: ThrustView, order: Plot) -> list[Data]:
    found = []
    for ship in view.friends():
        move = order.moves.get(ship.index, STRAIGHT_ON)
        end = Arrival(ship, move)
        plotting = view.decision == PLOT
        found.append(
            {
                "tag": ship.tag,
                "track": [point(x, y) for x, y in track(ship, move)],
                "course": end.course,
                "velocity": end.velocity,
                "rolled": ship.rolled != move.roll,
                "leaves": not view.table.holds(end.x, end.y),
                "facings": _facings(view, ship, move) if plotting else [],
                "trims": _trims(view, ship, move) if plotting else [],
                "mayRoll": plotting and _legal(view, ship, _rolling(ship, move)),
            }
        )
    return found


def ahead(view: ThrustView) -> list[list[list[float]]]:
    """Where each enemy would end if it went straight on, which anyone can work out."""
    ends = [(ship, Arrival(ship, STRAIGHT_ON)) for ship in view.enemies()]
    return [[place(ship), point(end.x, end.y)] for ship, end in ends]
