"""Writing orders as the text that `notation` reads."""

from firecon.core.game import Order
from firecon.thrust import orders as o
from firecon.thrust.model.groups import ON_GROUPS, ON_SHIP, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.order_parsing import PASS
from firecon.thrust.orders import NONE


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


def _aim(system: int) -> str:
    return "" if system == NONE else f" system {system + 1}"


def _plot(ships: list[str], groups: list[str], plot: o.Plot) -> list[str]:
    lines = [f"{ships[index]} {move.text()}" for index, move in plot.moves.items()]
    for index, extras in plot.extras.items():
        words = ["shroud"] * extras.shroud + ["jump"] * extras.jump
        if extras.ram != NONE:
            words.append(f"ram {ships[extras.ram]}")
        if extras.launch:
            words.append(f"launch {','.join([groups[group] for group in extras.launch])}")
        lines += [f"{ships[index]} {word}" for word in words]
    return lines


def _fly(ships: list[str], groups: list[str], order: o.Fly) -> str:
    if order.action == o.MOVE:
        return f"fly to {order.x!r},{order.y!r}"
    if order.action == o.LAND:
        joining = "" if order.other == NONE else f" with {groups[order.other]}"
        return f"land on {ships[order.ship]}{joining}"
    if order.action == o.HOLD:
        return "hold"
    return f"screen {ships[order.ship] if order.other == NONE else groups[order.other]}"


def _heading(heading: o.Heading) -> str:
    turn = f"{'S' if heading.turn > 0 else 'P'}{abs(heading.turn)} " if heading.turn else ""
    return f"M{heading.marker} {turn}fly {heading.distance!r}"


def _declare(ships: list[str], groups: list[str], order: o.Declare) -> list[str]:
    lines: list[str] = []
    for strike in order.strikes:
        tags = ships if strike.attack == ON_SHIP else groups if strike.attack == ON_GROUPS else []
        targets = [tags[target] if tags else f"M{target}" for target in strike.targets]
        lines.append(f"{groups[strike.group]} attack {','.join(targets)}")
    return lines + [f"M{d.marker} attack {ships[d.target]}{_aim(d.system)}" for d in order.dives]


def _defend(ships: list[str], groups: list[str], order: o.Defend) -> list[str]:
    items: list[tuple[str, int, str]] = []
    for each in order.assignments:
        threat = f"M{each.marker}" if each.group == NONE else groups[each.group]
        cover = "" if each.covering == NONE else f" covering {ships[each.covering]}"
        items.append((f"{ships[each.ship]} fire", each.weapon, threat + cover))
    return _grouped(items)


def _lines(ships: list[str], groups: list[str], order: Order) -> list[str]:
    if isinstance(order, o.Plot):
        return _plot(ships, groups, order)
    if isinstance(order, o.Fly) and order.group != NONE:
        return [f"{groups[order.group]} {_fly(ships, groups, order)}"]
    if isinstance(order, o.Launch) and order.ship != NONE:
        tag = ships[order.ship]
        items = [(f"{tag} launch", p.rack, f"{p.x!r},{p.y!r}") for p in order.placements]
        return _grouped(items) or [f"{tag} hold"]
    if isinstance(order, o.Steer):
        return [_heading(heading) for heading in order.headings]
    if isinstance(order, o.Dash):
        return [f"{groups[hop.group]} fly to {hop.x!r},{hop.y!r}" for hop in order.hops]
    if isinstance(order, o.Declare):
        return _declare(ships, groups, order)
    if isinstance(order, o.Defend):
        return _defend(ships, groups, order)
    if isinstance(order, o.Fire) and order.ship != NONE:
        tag = ships[order.ship]
        items = [(f"{tag} fire", s.weapon, ships[s.target] + _aim(s.system)) for s in order.shots]
        return _grouped(items) or [f"{tag} hold"]
    if isinstance(order, o.Repair):
        return [f"{ships[j.ship]} repair {j.system + 1} with {j.parties}" for j in order.jobs]
    if isinstance(order, o.Scram):
        dumps = [f"{ships[index]} dump core" for index in order.dump]
        return dumps + [f"{ships[index]} abandon ship" for index in order.abandon]
    return []


def format_order(ships: list[Ship], groups: list[Group], order: Order) -> str:
    lines = _lines([ship.tag for ship in ships], [group.tag for group in groups], order)
    return "; ".join(lines) or PASS
