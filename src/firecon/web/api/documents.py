"""A design or a fleet as the shipyard sends it: the keys of its file."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal

from pydantic import BaseModel

from firecon.files.forms import fill
from firecon.files.thrust.exporting import fleet_keys, ship_keys
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.files.thrust.fleets import Fleet, FleetShip, fleet_ship_of
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.sheet import unplayable
from firecon.web.api.plain_words import in_plain_words, without_keys
from firecon.web.library import Kind
from firecon.web.uploads import require_plain

EditionKey = Literal["fleet-book", "continuum"]


class Keys(BaseModel):
    """Whatever they name, the server reads no path."""

    keys: dict[str, Any]

    def as_ship(self, rules: Rules) -> ShipForm:
        require_plain(self.keys, "Design")
        with in_plain_words(self.keys, rules):
            return fill(ShipForm, self.keys, "", rules=rules)

    def as_fleet(self, rules: Rules) -> Fleet:
        require_plain(self.keys, "Fleet")
        with in_plain_words(self.keys, rules):
            return fleet_from(self.keys, "", rules)


class Document(Keys):
    kind: Kind

    def read(self, rules: Rules) -> Fleet:
        if self.kind == "fleet":
            return self.as_fleet(rules)
        ship = self.as_ship(rules)
        with in_plain_words(self.keys, rules):
            return Fleet("", [fleet_ship_of(ship, rules)])

    def tidy_keys(self, rules: Rules) -> dict[str, Any]:
        return document_of(self.read(rules)).keys


def document_of(fleet: Fleet) -> Document:
    """In the one spelling that the page edits: a line for each ship, every design written out."""
    if fleet.name:
        return Document(kind="fleet", keys=fleet_keys(fleet))
    return Document(kind="design", keys=ship_keys(fleet.ships[0].design))


def remarks(fleet: Fleet, of: Callable[[FleetShip], Iterable[str]]) -> list[str]:
    """Each remark once, after the ships of a fleet that it is true of, or a post's line number."""
    ships: dict[str, list[str]] = {}
    for name, text in dict.fromkeys((ship.name, one) for ship in fleet.ships for one in of(ship)):
        ships.setdefault(text, []).append(name)
    named = bool(fleet.name) or len(fleet.ships) > 1
    return [
        f"{', '.join(names)}: " * (named and not re.match(r"Lines? \d", text)) + text
        for text, names in ships.items()
    ]


def unplayable_reasons(ship: ShipForm, rules: Rules) -> list[str]:
    """Why a legal design still cannot fight here."""
    names = unplayable(ship.build(), rules)
    reason = f"Firecon can price and print these systems, but cannot play them: {', '.join(names)}."
    return [reason] if names else []


def broken_rules(fleet_ship: FleetShip, rules: Rules) -> list[str]:
    design = fleet_ship.design.build()
    problems = price(design, rules).problems + fleet_ship.loadout.bill(design, rules).problems
    return list(map(without_keys, problems))


def battle_problems(fleet_ship: FleetShip, rules: Rules) -> list[str]:
    """All that keeps a ship from the table."""
    return broken_rules(fleet_ship, rules) + unplayable_reasons(fleet_ship.design, rules)
