"""What players should know of the ships that they take into a battle."""

from collections.abc import Iterable

from firecon.files.thrust.fleets import Fleet
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.rules import Rules


def inert_notes(ships: Iterable[ShipForm]) -> list[str]:
    """A sentence for each design that has systems which Firecon does not know."""
    notes = []
    for ship in ships:
        parts = [f"{part.count} × " * (part.count > 1) + part.name for part in ship.unknown]
        if parts:
            notes.append(f"{ship.name} has parts that do nothing in battle: {', '.join(parts)}.")
    return list(dict.fromkeys(notes))


def limit_notes(fleet: Fleet, rules: Rules) -> list[str]:
    if fleet.limit is None or (total := fleet.total(rules)) <= fleet.limit:
        return []
    return [f"{fleet.name} is {total:g} {fleet.points.upper()}, over its limit of {fleet.limit:g}."]
