"""Orders as text, a line for each instruction. docs/orders.md gives the forms."""

import re
from typing import Final

from firecon.core.game import Order
from firecon.core.refusal import MalformedOrder
from firecon.thrust.helm import Move, parse_move
from firecon.thrust.orders import (
    DEFEND,
    FIRE,
    LAUNCH,
    NONE,
    PLOT,
    REPAIR,
    SCRAM,
    Assignment,
    Defend,
    Fire,
    Job,
    Launch,
    Placement,
    Plot,
    Repair,
    Scram,
    Shot,
)
from firecon.thrust.ship import Ship

PASS: Final = "pass"

_N: Final = "[0-9]{1,6}"
_LIST: Final = f"({_N}(?: ?, ?{_N})*)"
_REAL: Final = r"(-?[0-9]{1,6}(?:\.[0-9]{1,30})?(?:e-[0-9]{1,3})?)"
_TAG: Final = r"(\w+)"

# What may follow a ship's tag in each decision, and an example.
_FORMS: Final = {
    PLOT: (re.compile("(.*)"), "P2+4"),
    LAUNCH: (re.compile(f"hold|launch {_LIST} at {_REAL} ?[, ] ?{_REAL}"), "launch 3 at 30,24.5"),
    DEFEND: (re.compile(f"fire {_LIST} at m({_N})(?: covering {_TAG})?"), "fire 4,5 at M1"),
    FIRE: (re.compile(f"hold|fire {_LIST} at {_TAG}(?: system ({_N}))?"), "fire 1,2 at R3"),
    REPAIR: (re.compile(f"repair ({_N}) with ({_N})"), "repair 4 with 2"),
    SCRAM: (re.compile("(dump) core|(abandon) ship"), "dump core"),
}


class _Line:
    """A ship's tag, and the parts of the instruction that follows it."""

    def __init__(self, tags: dict[str, Ship], decision: str, text: str) -> None:
        tag, _, rest = text.partition(" ")
        self.tags = tags
        self.ship = _tagged(tags, tag.removesuffix(":"))
        pattern, example = _FORMS[decision]
        match = pattern.fullmatch(rest)
        if match is None:
            reason = f"{rest[:40]!r} is no {decision} order; one reads {example!r}"
            raise MalformedOrder(self.ship.title(), reason, "")
        self.parts: list[str] = [part or "" for part in match.groups()]

    def systems(self) -> list[int]:
        return [int(number) - 1 for number in self.parts[0].split(",") if number]

    def other(self, part: int) -> int:
        return _tagged(self.tags, self.parts[part]).index if self.parts[part] else NONE


def _tagged(tags: dict[str, Ship], tag: str) -> Ship:
    if tag not in tags:
        raise MalformedOrder("", f"no ship is tagged {tag.upper()[:20]!r}", "")
    return tags[tag]


def _only_ship(lines: list[_Line]) -> int:
    for line in lines:
        if line.ship is not lines[0].ship:
            raise line.ship.refusal("ships take their goes one at a time", "FT-SEQ-1")
    return lines[0].ship.index if lines else NONE


def _plot(lines: list[_Line]) -> Plot:
    moves: dict[int, Move] = {}
    for line in lines:
        if line.ship.index in moves:
            raise MalformedOrder(line.ship.title(), "it is given two moves", "FT-MOVE-3")
        moves[line.ship.index] = parse_move(line.ship, line.parts[0])
    return Plot(moves)


def _shots(line: _Line) -> list[Shot]:
    aim = int(line.parts[2]) - 1 if line.parts[2] else NONE
    if line.parts[2] and aim == NONE:
        raise line.ship.refusal("systems are numbered from 1", "FT-NDL-1")
    return [Shot(weapon, line.other(1), aim) for weapon in line.systems()]


def parse_order(ships: list[Ship], decision: str, text: str) -> Order:
    if decision not in _FORMS:
        raise MalformedOrder("", "the game is over", "")
    tags = {ship.tag.lower(): ship for ship in ships}
    texts = [" ".join(line.split()) for line in text.lower().replace(";", "\n").splitlines()]
    lines = [_Line(tags, decision, line) for line in texts if line not in ("", PASS)]
    if decision == PLOT:
        return _plot(lines)
    if decision == LAUNCH:
        placements = [
            Placement(rack, float(line.parts[1]), float(line.parts[2]))
            for line in lines
            for rack in line.systems()
        ]
        return Launch(_only_ship(lines), placements)
    if decision == DEFEND:
        return Defend(
            [
                Assignment(line.ship.index, weapon, int(line.parts[1]), line.other(2))
                for line in lines
                for weapon in line.systems()
            ]
        )
    if decision == FIRE:
        return Fire(_only_ship(lines), [shot for line in lines for shot in _shots(line)])
    if decision == REPAIR:
        return Repair([Job(ln.ship.index, ln.systems()[0], int(ln.parts[1])) for ln in lines])
    return Scram(
        [line.ship.index for line in lines if line.parts[0]],
        [line.ship.index for line in lines if line.parts[1]],
    )


def _grouped(items: list[tuple[str, int, str]]) -> list[str]:
    """Join neighbouring systems that do the same: `U1 fire 1,2,3 at K2`."""
    lines: list[str] = []
    numbers: list[str] = []
    for place, (head, system, tail) in enumerate(items):
        numbers.append(str(system + 1))
        if place + 1 == len(items) or (items[place + 1][0], items[place + 1][2]) != (head, tail):
            lines.append(f"{head} {','.join(numbers)} at {tail}")
            numbers = []
    return lines


def _lines(tags: list[str], order: Order) -> list[str]:
    if isinstance(order, Plot):
        return [f"{tags[index]} {move.text()}" for index, move in order.moves.items()]
    if isinstance(order, Launch) and order.ship != NONE:
        tag = tags[order.ship]
        items = [(f"{tag} launch", p.rack, f"{p.x!r},{p.y!r}") for p in order.placements]
        return _grouped(items) or [f"{tag} hold"]
    if isinstance(order, Defend):
        items = []
        for a in order.assignments:
            cover = "" if a.covering == NONE else f" covering {tags[a.covering]}"
            items.append((f"{tags[a.ship]} fire", a.weapon, f"M{a.marker}{cover}"))
        return _grouped(items)
    if isinstance(order, Fire) and order.ship != NONE:
        tag = tags[order.ship]
        items = []
        for shot in order.shots:
            aim = "" if shot.system == NONE else f" system {shot.system + 1}"
            items.append((f"{tag} fire", shot.weapon, tags[shot.target] + aim))
        return _grouped(items) or [f"{tag} hold"]
    if isinstance(order, Repair):
        return [f"{tags[j.ship]} repair {j.system + 1} with {j.parties}" for j in order.jobs]
    if isinstance(order, Scram):
        dumps = [f"{tags[index]} dump core" for index in order.dump]
        return dumps + [f"{tags[index]} abandon ship" for index in order.abandon]
    return []


def format_order(ships: list[Ship], order: Order) -> str:
    return "; ".join(_lines([ship.tag for ship in ships], order)) or PASS
