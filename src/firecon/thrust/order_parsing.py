"""Reading orders from text, a line for each instruction. docs/orders.md gives the forms."""

import re
from typing import Final

from firecon.core.game import Order
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.thrust import orders as o
from firecon.thrust.design.weapons import GUIDED
from firecon.thrust.model.groups import ON_GROUPS, ON_MARKER, ON_SHIP, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE
from firecon.thrust.phases.hangars import can_take_off
from firecon.thrust.space.cinematic import Move
from firecon.thrust.space.moves import parse_any_move

PASS: Final = "pass"

_N: Final = "[0-9]{1,6}"
_LIST: Final = f"({_N}(?: ?, ?{_N})*)"
_REAL: Final = r"(-?[0-9]{1,9}(?:\.[0-9]{1,30})?(?:e-[0-9]{1,3})?)"
_POINT: Final = f"{_REAL} ?[, ] ?{_REAL}"
_TAG: Final = r"(\w+)"
_TAGS: Final = r"(\w+(?: ?, ?\w+)*)"
_MARKER: Final = re.compile(f"m({_N})")

# What may follow a tag in each decision, and an example.
_FORMS: Final = {
    o.PLOT: (re.compile(f"(shroud)|(jump)|ram {_TAG}|launch {_TAGS}|(.*)"), "P2+4"),
    o.FLY: (
        re.compile(f"hold|fly to {_POINT}|screen {_TAG}|land on {_TAG}(?: with {_TAG})?"),
        "fly to 30,24.5",
    ),
    o.LAUNCH: (re.compile(f"hold|launch {_LIST}(?: at {_POINT})?"), "launch 3 at 30,24.5"),
    o.STEER: (re.compile(f"(?:([ps]) ?({_N}) )?fly {_REAL}"), "P1 fly 18"),
    o.DASH: (re.compile(f"fly to {_POINT}"), "fly to 30,24.5"),
    o.DECLARE: (re.compile(f"attack {_TAGS}(?: system ({_N}))?"), "attack R3"),
    o.DEFEND: (re.compile(f"fire {_LIST} at {_TAG}(?: covering {_TAG})?"), "fire 4,5 at M1"),
    o.FIRE: (re.compile(f"hold|fire {_LIST} at {_TAG}(?: system ({_N}))?"), "fire 1,2 at R3"),
    o.REPAIR: (re.compile(f"repair ({_N}) with ({_N})"), "repair 4 with 2"),
    o.SCRAM: (re.compile("(dump) core|(abandon) ship"), "dump core"),
}


class _Names:
    def __init__(self, ships: list[Ship], groups: list[Group], turn: int) -> None:
        self.ships: Final = {ship.tag.lower(): ship for ship in ships}
        self.groups: Final = {group.tag.lower(): group for group in groups}
        self.turn: Final = turn

    def ship(self, tag: str) -> Ship:
        if tag not in self.ships:
            raise MalformedOrder("", f"no ship is tagged {tag.upper()[:20]!r}", "")
        return self.ships[tag]

    def ship_index(self, tag: str) -> int:
        return self.ship(tag).index if tag else NONE

    def group(self, tag: str) -> int:
        if tag not in self.groups:
            raise MalformedOrder("", f"no fighter group is tagged {tag.capitalize()[:20]!r}", "")
        return self.groups[tag].index

    def marker(self, tag: str) -> int:
        match = _MARKER.fullmatch(tag)
        if match is None:
            raise MalformedOrder("", f"{tag.upper()[:20]!r} is no marker, such as M1", "")
        return int(match[1])

    def title(self, tag: str) -> str:
        return self.ships[tag].title() if tag in self.ships else tag.capitalize()[:20]


class _Line:
    """A tag, and the parts of the instruction that follows it."""

    def __init__(self, names: _Names, decision: str, text: str) -> None:
        tag, _, rest = text.partition(" ")
        self.tag: Final[str] = tag.removesuffix(":")
        if self.tag not in names.groups and not _MARKER.fullmatch(self.tag):
            names.ship(self.tag)
        pattern, example = _FORMS[decision]
        match = pattern.fullmatch(rest)
        if match is None:
            reason = f"{rest[:40]!r} is no {decision} order; one reads {example!r}"
            raise MalformedOrder(names.title(self.tag), reason, "")
        self.parts: Final[list[str]] = [part or "" for part in match.groups()]

    def systems(self) -> list[int]:
        return [int(number) - 1 for number in self.parts[0].split(",") if number]

    def tags(self, part: int) -> list[str]:
        return [tag.strip() for tag in self.parts[part].split(",")]

    def aim(self, names: _Names, part: int) -> int:
        if self.parts[part] and int(self.parts[part]) == 0:
            raise Refusal(names.title(self.tag), "systems are numbered from 1", "FT-NDL-1")
        return int(self.parts[part]) - 1 if self.parts[part] else NONE


def _only_ship(names: _Names, lines: list[_Line]) -> int:
    for line in lines:
        if line.tag != lines[0].tag:
            raise names.ship(line.tag).refusal("ships take their goes one at a time", "FT-SEQ-1")
    return names.ship(lines[0].tag).index if lines else NONE


def _launching(names: _Names, ship: Ship, line: _Line) -> list[int]:
    if line.parts[3] != "fighters":
        return [names.group(tag) for tag in line.tags(3)]
    aboard = [g for g in names.groups.values() if g.carrier == ship.index]
    ready = [group.index for group in aboard if can_take_off(group, names.turn)]
    if not ready:
        raise ship.refusal("it has no group aboard and ready", "FT-FTR-2")
    return ready


def _plot(names: _Names, lines: list[_Line]) -> o.Plot:
    moves: dict[int, Move] = {}
    extras: dict[int, o.Extras] = {}
    for line in lines:
        ship = names.ship(line.tag)
        shroud, jump, ram, launch, move = line.parts
        if shroud or jump or ram or launch:
            old = extras.get(ship.index, o.NO_EXTRAS)
            if ram and old.ram != NONE:
                raise MalformedOrder(ship.title(), "it is given two ships to ram", "FT-END-3")
            extras[ship.index] = o.Extras(
                old.shroud or shroud != "",
                old.jump or jump != "",
                names.ship_index(ram) if ram else old.ram,
                old.launch + (_launching(names, ship, line) if launch else []),
            )
        elif ship.index in moves:
            raise MalformedOrder(ship.title(), "it is given two moves", "FT-MOVE-3")
        else:
            moves[ship.index] = parse_any_move(ship, move)
    return o.Plot(moves, extras)


def _fly(names: _Names, lines: list[_Line]) -> o.Fly:
    if not lines:
        return o.Fly(NONE, o.HOLD)
    if len(lines) > 1:
        raise Refusal("", "groups take their goes one at a time", "FT-SEQ-1")
    group = names.group(lines[0].tag)
    x, y, ward, carrier, joining = lines[0].parts
    if x:
        return o.Fly(group, o.MOVE, float(x), float(y))
    if carrier:
        other = names.group(joining) if joining else NONE
        return o.Fly(group, o.LAND, ship=names.ship_index(carrier), other=other)
    if ward in names.groups:
        return o.Fly(group, o.SCREEN, other=names.group(ward))
    return o.Fly(group, o.SCREEN, ship=names.ship_index(ward)) if ward else o.Fly(group, o.HOLD)


def _launch(names: _Names, lines: list[_Line]) -> o.Launch:
    placements: list[o.Placement] = []
    for line in lines:
        ship = names.ship(line.tag)
        for rack in line.systems():
            if line.parts[1]:
                placements.append(o.Placement(rack, float(line.parts[1]), float(line.parts[2])))
                continue
            warhead = ship.system(rack, "FT-SEQ-1").warhead
            if warhead is None or warhead.flight != GUIDED:
                reason = "only a heavy missile is launched with no `at x,y`"
                raise MalformedOrder(ship.title(), reason, "FT-SEQ-1")
            placements.append(o.Placement(rack, ship.x, ship.y))
    return o.Launch(_only_ship(names, lines), placements)


def _heading(names: _Names, line: _Line) -> o.Heading:
    side, points, distance = line.parts
    turn = int(points or 0) * (-1 if side == "p" else 1)
    return o.Heading(names.marker(line.tag), turn, float(distance))


def _declare(names: _Names, lines: list[_Line]) -> o.Declare:
    strikes: list[o.Strike] = []
    dives: list[o.Dive] = []
    for line in lines:
        tags = line.tags(0)
        if line.tag not in names.groups:
            target = names.ship_index(line.parts[0])
            dives.append(o.Dive(names.marker(line.tag), target, line.aim(names, 1)))
        elif line.parts[1]:
            raise Refusal(names.title(line.tag), "fighters cannot aim at a system", "FT-FTR-5")
        elif tags[0] in names.groups:
            strikes.append(
                o.Strike(names.group(line.tag), ON_GROUPS, [names.group(t) for t in tags])
            )
        elif tags[0] in names.ships:
            strikes.append(
                o.Strike(names.group(line.tag), ON_SHIP, [names.ship(t).index for t in tags])
            )
        else:
            strikes.append(
                o.Strike(names.group(line.tag), ON_MARKER, [names.marker(t) for t in tags])
            )
    return o.Declare(strikes, dives)


def _assignments(names: _Names, line: _Line) -> list[o.Assignment]:
    ship = names.ship(line.tag).index
    threat = line.parts[1]
    group = names.group(threat) if threat in names.groups else NONE
    marker = names.marker(threat) if group == NONE else NONE
    covering = names.ship_index(line.parts[2])
    return [o.Assignment(ship, weapon, marker, covering, group) for weapon in line.systems()]


def _shots(names: _Names, line: _Line) -> list[o.Shot]:
    target = names.ship_index(line.parts[1])
    return [o.Shot(weapon, target, line.aim(names, 2)) for weapon in line.systems()]


def parse_order(
    ships: list[Ship], groups: list[Group], turn: int, decision: str, text: str
) -> Order:
    if decision not in _FORMS:
        raise MalformedOrder("", "the game is over", "")
    names = _Names(ships, groups, turn)
    texts = [" ".join(line.split()) for line in text.lower().replace(";", "\n").splitlines()]
    lines = [_Line(names, decision, line) for line in texts if line not in ("", PASS)]
    if decision == o.PLOT:
        return _plot(names, lines)
    if decision == o.FLY:
        return _fly(names, lines)
    if decision == o.LAUNCH:
        return _launch(names, lines)
    if decision == o.STEER:
        return o.Steer([_heading(names, line) for line in lines])
    if decision == o.DASH:
        return o.Dash(
            [o.Hop(names.group(ln.tag), float(ln.parts[0]), float(ln.parts[1])) for ln in lines]
        )
    if decision == o.DECLARE:
        return _declare(names, lines)
    if decision == o.DEFEND:
        return o.Defend([each for line in lines for each in _assignments(names, line)])
    if decision == o.FIRE:
        shots = [shot for line in lines for shot in _shots(names, line)]
        return o.Fire(_only_ship(names, lines), shots)
    if decision == o.REPAIR:
        return o.Repair(
            [o.Job(names.ship(ln.tag).index, ln.systems()[0], int(ln.parts[1])) for ln in lines]
        )
    return o.Scram(
        [names.ship(line.tag).index for line in lines if line.parts[0]],
        [names.ship(line.tag).index for line in lines if line.parts[1]],
    )
