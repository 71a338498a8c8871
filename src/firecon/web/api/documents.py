"""A design or a fleet as the shipyard sends it: the keys of its file."""

from typing import Any

from pydantic import BaseModel

from firecon.files.exporting import fleet_keys, ship_keys
from firecon.files.fleets import Berth, Fleet, berth_of, fleet_from
from firecon.files.forms import fill
from firecon.files.ships import ShipForm
from firecon.thrust.construction import price
from firecon.thrust.sheet import unplayable
from firecon.web.customs import require_plain
from firecon.web.house import rules_in_force
from firecon.web.library import Kind


class Keys(BaseModel):
    """Whatever they name, the server reads no path."""

    keys: dict[str, Any]

    def as_ship(self) -> ShipForm:
        require_plain(self.keys, "Design")
        return fill(ShipForm, self.keys, "", kinds=rules_in_force().systems)

    def as_fleet(self) -> Fleet:
        require_plain(self.keys, "Fleet")
        return fleet_from(self.keys, "", rules_in_force())


class Document(Keys):
    kind: Kind

    def read(self) -> Fleet:
        if self.kind == "fleet":
            return self.as_fleet()
        return Fleet("", [berth_of(self.as_ship(), rules_in_force())])

    def tidy_keys(self) -> dict[str, Any]:
        return document_of(self.read()).keys


def document_of(fleet: Fleet) -> Document:
    """In the one spelling that the page edits: a line for each ship, every design written out."""
    if fleet.name:
        return Document(kind="fleet", keys=fleet_keys(fleet))
    return Document(kind="design", keys=ship_keys(fleet.berths[0].design))


def cautions(ship: ShipForm) -> list[str]:
    """Why a legal design still cannot fight here."""
    names = unplayable(ship.build(), rules_in_force())
    return (
        [f"Priced and printed, but not played at the table: {', '.join(names)}."] if names else []
    )


def obstacles(berth: Berth) -> list[str]:
    """All that keeps a ship from the table."""
    return price(berth.design.build(), rules_in_force()).problems + cautions(berth.design)
