"""The published ships that come with Firecon."""

import functools
from typing import Any

from firecon.files.disk import DATA, read_toml
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_lookup, fill
from firecon.files.ships import ShipForm


@functools.cache
def _entries() -> dict[str, dict[str, Any]]:
    """Unvalidated, so that finding one ship does not pay for them all."""
    ships = [read_toml(path) for path in (DATA / "ships").glob("*/*.toml")]
    ships.sort(key=lambda ship: (ship["faction"], ship["mass"], ship["name"]))
    return {f"{ship['faction']}/{ship['name']}": ship for ship in ships}


def catalogue() -> list[ShipForm]:
    return [fill(ShipForm, entry, name) for name, entry in _entries().items()]


def catalogue_ship(name: str) -> ShipForm | None:
    """By `Faction/Name`, or by the name alone if it is unique."""
    wanted = as_lookup(name)
    found = [
        full_name
        for full_name, entry in _entries().items()
        if wanted in (as_lookup(full_name), as_lookup(entry["name"]))
    ]
    if len(found) > 1:
        raise InputError("", f"{quoted(name)} could be {' or '.join(found)}")
    return fill(ShipForm, _entries()[found[0]], found[0]) if found else None


def nearest_ship(name: str, others: list[str]) -> str:
    names = list(_entries()) if "/" in name else [entry["name"] for entry in _entries().values()]
    return suggestion(name, others + names)
