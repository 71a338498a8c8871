"""An order taken apart into the forms' slots, so that one typed or suggested can fill them."""

from collections.abc import Iterator

from firecon.battles.choices.thrust.offers import slot_key
from firecon.core.game import Order
from firecon.thrust import orders as o
from firecon.thrust.design.weapons import GUIDED
from firecon.thrust.order_text import format_order
from firecon.thrust.view import ThrustView


def instruction(view: ThrustView, order: Order) -> str:
    return format_order(view.ships, view.groups, order)


def _plot(view: ThrustView, order: o.Plot) -> Iterator[tuple[str, str]]:
    for index, move in order.moves.items():
        if move.uses_thrust():
            yield view.ships[index].tag, f"{view.ships[index].tag} {move.text()}"
    for index, extras in order.extras.items():
        tag = view.ships[index].tag
        words = ["shroud"] * extras.shroud + ["jump"] * extras.jump
        for word in words + [f"launch {view.groups[group].tag}" for group in extras.launch]:
            yield f"{tag} {word}", f"{tag} {word}"
        if extras.ram != o.NONE:
            yield f"{tag} ram", f"{tag} ram {view.ships[extras.ram].tag}"


def _launch(view: ThrustView, order: o.Launch) -> Iterator[tuple[str, str]]:
    for placement in order.placements:
        ship = view.ships[order.ship]
        text = instruction(view, o.Launch(order.ship, [placement]))
        warhead = ship.sheet.systems[placement.rack].warhead
        guided = warhead is not None and warhead.flight == GUIDED
        yield slot_key(ship.tag, placement.rack), text.partition(" at ")[0] if guided else text


def _by_system(order: Order) -> list[tuple[int, int, Order]]:
    if isinstance(order, o.Fire):
        return [(order.ship, shot.weapon, o.Fire(order.ship, [shot])) for shot in order.shots]
    if isinstance(order, o.Defend):
        return [(each.ship, each.weapon, o.Defend([each])) for each in order.assignments]
    if isinstance(order, o.Repair):
        return [(job.ship, job.system, o.Repair([job])) for job in order.jobs]
    return []


def slots_of(view: ThrustView, order: Order) -> dict[str, str]:
    """Each key starts with its unit's tag."""
    if isinstance(order, o.Plot):
        return dict(_plot(view, order))
    if isinstance(order, o.Launch) and order.placements:
        return dict(_launch(view, order))
    if parts := _by_system(order):
        return {slot_key(view.ships[i].tag, s): instruction(view, part) for i, s, part in parts}
    lines = instruction(view, order).split("; ")
    return {line.partition(" ")[0]: line for line in lines if " " in line}
