"""The ships of one ftLibShip fleet, in one edition. A ship that cannot be read is set aside."""

import re
from dataclasses import dataclass

from firecon.files.errors import Faults, InputError, quoted
from firecon.files.forms import place
from firecon.files.ftlibship.editions import why_continuum
from firecon.files.ftlibship.kept import name_in
from firecon.files.ftlibship.prices import price_notes
from firecon.files.ftlibship.reading import checked_shape, read_design, ship_name
from firecon.files.ftlibship.shapes import ForeignShip
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import CONTINUUM


@dataclass(frozen=True)
class ImportedShip:
    design: ShipForm
    name: str
    notes: list[str]


def _where(data: object, number: int, in_fleet: bool) -> str:
    name = name_in(data)
    return f"{place('ships', number)}{f' ({quoted(name)})' if name else ''}" if in_fleet else ""


def _imported(ship: ForeignShip, rules: Rules, in_fleet: bool, why: str) -> ImportedShip:
    reading = read_design(ship, rules, in_fleet)
    design, loadout = reading.design.build(), reading.design.loadout
    loadout.check(design, rules)
    notes = [f"Read as Continuum, because {why}."] * bool(why)
    notes += [*reading.notes, *price_notes(ship, rules.edition)]
    empty = price(design, rules).npv
    loaded = empty + loadout.bill(design, rules).npv
    claim = str(ship.points).strip().removesuffix(".0")
    if re.fullmatch(r"[0-9.]{1,12}", claim) and claim not in (f"{empty:g}", f"{loaded:g}"):
        notes.append(f"The file claims {claim} points; with any fighters it comes to {loaded:g}.")
    return ImportedShip(reading.design, ship_name(ship), notes)


def import_ships(
    entries: list[object], rules: Rules, in_fleet: bool
) -> tuple[list[ImportedShip], list[str]]:
    """Those that can be read, and the place, name and fault of each of the others."""
    faults = Faults()
    ships: list[tuple[str, ForeignShip, str]] = []
    for number, data in enumerate(entries):
        where = _where(data, number, in_fleet)
        with faults.of(where):
            if not isinstance(data, dict):
                raise InputError("", "is not a ship")
            ship = checked_shape(data)
            why = "" if rules.edition == CONTINUUM else why_continuum(ship, rules)
            ships.append((where, ship, why))
    first = next((ship_name(ship) for _, ship, why in ships if why), "")
    shared = first and f"{quoted(first)} needs that edition, and a fleet can have only one"
    rules = rules.of(CONTINUUM) if first else rules
    imported = []
    for where, ship, why in ships:
        with faults.of(where):
            imported.append(_imported(ship, rules, in_fleet, why or shared))
    return imported, faults
