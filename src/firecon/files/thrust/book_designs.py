"""Whether a design is one of the catalogue's, by what it is built with and not by its name."""

import functools
from collections import Counter
from dataclasses import astuple, dataclass, fields, replace

from firecon.files.errors import InputError
from firecon.files.thrust.catalogue import catalogue_ship, every_ship, is_fan, is_ours
from firecon.files.thrust.converting import converted
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.masses import fitting_arcs
from firecon.thrust.design.ship_design import Design, Fitting

_LABELS = ("name", "faction", "type", "book_hull")  # the last is only a way to price a small hull
_FRAME = [field.name for field in fields(Design) if field.name not in (*_LABELS, "fittings")]
_WORDS = {"ftl": "FTL", "rows": "hull rows", "unknown": "systems"}


@dataclass(frozen=True)
class Listing:
    faction: str
    name: str
    fan: bool


@functools.lru_cache(maxsize=4096)
def _item(fitting: Fitting, edition: str) -> tuple[object, int]:
    """What it is, with whatever goes without saying filled in, and how much of it there is."""
    kind = standard_rules().of(edition).systems.get(fitting.kind)
    if kind is not None and kind.sizing.sized and kind.role.non_combat:
        return fitting.kind, fitting.mass * fitting.count  # ftLibShip splits a hold in four
    if kind is not None:
        arcs, mass = fitting_arcs(kind, fitting), fitting.mass if kind.sizing.sized else 0
        fitting = replace(fitting, size=fitting.size or 1, arcs=arcs, mass=mass, magazine=0)
    return astuple(replace(fitting, count=1)), fitting.count


def essentials(design: Design) -> tuple[object, ...]:
    """Equal for two designs of the same ship, however their systems are ordered or grouped."""
    items: Counter[object] = Counter()
    for fitting in design.fittings:
        item, amount = _item(fitting, design.edition)
        items[item] += amount
    return *(getattr(design, name) for name in _FRAME), frozenset(items.items())


def _built(ship: ShipForm, edition: str) -> Design:
    return converted(ship, edition, standard_rules())[0].build()


def _unofficial(ship: ShipForm) -> bool:
    return is_fan(ship.source) or is_ours(ship.source)


@functools.cache
def _books_first() -> list[ShipForm]:
    return sorted(every_ship(), key=_unofficial)


@functools.cache
def _listings(edition: str, mass: int) -> dict[tuple[object, ...], list[Listing]]:
    found: dict[tuple[object, ...], list[Listing]] = {}
    for ship in _books_first():
        if ship.mass == mass:
            listing = Listing(ship.faction, ship.name, _unofficial(ship))
            found.setdefault(essentials(_built(ship, edition)), []).append(listing)
    return found


def listings_of(design: Design) -> list[Listing]:
    """The catalogue's ships that it equals, the Fleet Books' own first."""
    return _listings(design.edition, design.mass).get(essentials(design), [])


def differences(design: Design) -> str:
    """The end of a sentence: how it differs from the catalogue's ship of its name, if any."""
    try:
        ship = catalogue_ship(design.full_name())
    except InputError:  # several factions have one
        return ""
    if ship is None:
        return ""
    pairs = zip(essentials(design), essentials(_built(ship, design.edition)), strict=True)
    keys = [key for key, (a, b) in zip([*_FRAME, "systems"], pairs, strict=True) if a != b]
    words = dict.fromkeys(_WORDS.get(key, key.replace("_", " ")) for key in keys)
    return f"; it differs from {ship.faction}/{ship.name} in its {', '.join(words)}"
