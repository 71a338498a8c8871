"""Reading one ftLibShip design. What Firecon cannot represent is named, and the ship refused."""

import math
from typing import Any

from pydantic import ValidationError

from firecon.files.errors import InputError, quoted
from firecon.files.forms import as_key, fill, problems
from firecon.files.ftlibship import names
from firecon.files.ftlibship.prices import price_notes
from firecon.files.ftlibship.shapes import ForeignShip, Item
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.loadout import ER_SALVO_MASS, SALVO_MASS
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.model.groups import FULL_GROUP
from firecon.thrust.space.arcs import ARC_NAMES

_BOW_FIRST = ("F", "FP", "FS", "AP", "AS", "A")


def _run(item: Item) -> tuple[str, ...]:
    first = ARC_NAMES.index(item.left_arc)
    arcs = names.ARCS_MEANT.get((item.name, item.size), {}).get(item.arcs, item.arcs)
    return tuple(ARC_NAMES[(first + step) % 6] for step in range(arcs))


def _variant(item: Item) -> str:
    """The words that make an item something other than the plain one."""
    flags = {
        "advanced": item.advanced and item.name != "drive",
        "area": item.area,
        "rack": item.rack,
    }
    extended = item.modifier == "er" and item.name in ("salvo", "magazine")
    plain = extended or item.modifier == "none"
    words = [word for word, on in flags.items() if on] + ["" if plain else item.modifier or ""]
    return " ".join(words).strip()


class _Reading:
    def __init__(self, ship: ForeignShip) -> None:
        self.ship = ship
        self.keys: dict[str, Any] = {"thrust": 0}
        self.fittings: list[dict[str, Any]] = []
        self.counts: list[int] = []
        self.arcs_assumed = False  # of the item in hand
        self.loadout: dict[str, Any] = {}
        self.pulsers: list[str | None] = []
        self.generators = 0
        self.notes: list[str] = []
        self.missing: list[str] = []

    def fit(self, kind: str, count: int = 1, /, **keys: Any) -> None:
        """Like items share a line. Pulsers keep their order, which their settings follow."""
        if not count:
            return
        line = {"kind": kind, **keys, "arcs_assumed": self.arcs_assumed and "arcs" in keys}
        places = [place for place, other in enumerate(self.fittings) if other["kind"] == kind]
        for place in places[-1:] if kind == "pulser" else places:
            if self.fittings[place] == line:
                self.counts[place] += count
                return
        self.fittings.append(line)
        self.counts.append(count)

    def take(self, item: Item) -> None:
        name = item.name
        self.arcs_assumed = item.arcs_assumed
        if _variant(item):
            self.missing.append(f"{_variant(item)} {name}")
        elif name in names.PLAIN:
            self.fit(names.PLAIN[name][0])
        elif name == "beam" and item.size == 2 and item.arcs == 2:
            self.missing.append("a broadside class-2 beam")
        elif name in names.MOUNTED:
            kind, classes = names.MOUNTED[name]
            self.fit(kind, arcs=_run(item), **({"class": item.size} if classes else {}))
            if name == "pulser":
                self.pulsers.append(names.PULSERS.get(item.range or ""))
        elif not self._take_weapon(item) and not self._take_system(item):
            self.missing.append(quoted(name))

    def _take_weapon(self, item: Item) -> bool:
        name = item.name
        if name == "graser" and not item.heavy:
            self.missing.append("its plain graser, a lighter weapon than the UNSC's")
        elif name == "graser":
            kind = "graser" if item.intense else "alternate_graser"
            self.fit(kind, arcs=_run(item), **{"class": item.size})
        elif name == "needle" and item.size == 1 and item.arcs <= 2:
            run = _run(item)
            arc = item.firecon if item.firecon in run else min(run, key=_BOW_FIRST.index)
            self.fit("needle_beam", arcs=(arc,))
            self.notes.append("A needle beam has one arc here, not two.")
        elif name == "mkp":
            self.fit("mkp", arcs=(item.arc,))
        elif name == "submunition":
            self.fit("submunition", arcs=(_run(item)[item.arcs // 2],))
            self.notes.append(
                "A submunition pack has one arc here, not three: it keeps the middle one."
            )
        elif name in ("amt", "salvoLauncher"):
            self.fit("amt" if name == "amt" else "salvo_launcher", arcs=_run(item))
        elif name == "salvo":
            self.fit("salvo_rack_er" if item.modifier == "er" else "salvo_rack", arcs=_run(item))
        elif name == "missile":
            self.fit("heavy_missile")
            self.notes.append("A heavy missile here has no arcs: it is steered for three turns.")
        else:
            return False
        return True

    def _take_system(self, item: Item) -> bool:
        name = item.name
        if name == "drive" and "drive" not in self.keys:
            self.keys["thrust"] = item.thrust
            self.keys["drive"] = "advanced" if item.advanced else "standard"
        elif name == "ftl" and "ftl" not in self.keys:
            self.keys["ftl"] = True
            self.fit("tug_drive", int(item.towed > 0), carries=math.ceil(item.towed / 5) * 5)
        elif name == "screen":
            self.generators += item.level
        elif name == "hangar":
            self.fit("hangar")
        elif name == "mineLayer":
            self.fit("minelayer")
            self.fit("mine", int(item.capacity))
        elif name == "magazine":
            salvoes = int(item.capacity)
            extended = item.modifier == "er"
            self.fit("magazine", mass=salvoes * (ER_SALVO_MASS if extended else SALVO_MASS))
            if extended:
                self.loadout["er_salvoes"] = self.loadout.get("er_salvoes", 0) + salvoes
        elif name == "bay" and item.type in names.BAYS:
            kind, ratio = names.BAYS[item.type]
            mass = math.ceil(item.capacity * (item.ratio or ratio) - 1e-9)
            self.fit("labs" if item.firecon == "labs" else kind, mass=mass)
        else:
            return False
        return True

    def take_hull(self) -> None:
        ship = self.ship
        unknown = {
            "a stealth hull": ship.hull.stealth != "0",
            "a flawed design": ship.flawed,
            "arcs in the beta orientation": ship.orientation == "beta",
            "regenerating armour": any(regenerating for _, regenerating in ship.armour),
            "gunboats": bool(ship.gunboats),
            "extras": bool(ship.extras),
        }
        self.missing += [what for what, present in unknown.items() if present]
        if ship.hull.streamlining != "none":
            self.fit(f"{ship.hull.streamlining}_streamlining")
        if self.generators:
            self.fit("screen", **{"class": min(MAX_SCREEN, self.generators)})
            self.fit("spare_screen", max(0, self.generators - MAX_SCREEN))
        if ship.firecon.unused:
            self.fit("unused", mass=ship.firecon.unused)

    def take_loads(self) -> None:
        ship = self.ship
        hangars = [item.id for item in ship.systems if item.name == "hangar"]
        placed: dict[int, str] = {}
        loose = []
        for group in ship.fighters:
            kind = names.FIGHTERS.get((group.type, "+".join(group.mods)))
            own = hangars.index(group.hangar) if group.hangar and group.hangar in hangars else None
            if kind is None or group.number != FULL_GROUP or group.skill != "standard":
                words = [str(group.number), group.skill, *group.mods, group.type]
                self.missing.append(f"a group of {' '.join(dict.fromkeys(words))} fighters")
            elif own is not None and own not in placed:
                placed[own] = kind
            else:
                loose.append(kind)
        # A group that names no hangar of its own takes the first that is free.
        waiting = iter(loose)
        groups = [placed.get(place) or next(waiting, "none") for place in range(len(hangars))]
        groups += waiting
        if groups != ["standard"] * len(hangars):
            self.loadout["fighters"] = groups
        if any(self.pulsers):
            self.loadout["pulsers"] = [setting or "m" for setting in self.pulsers]
        if sum(item.name == "magazine" for item in ship.systems) > 1:
            self.notes.append("Its launchers are dealt out to its magazines in turn.")

    def faction(self) -> Any:
        """The format has none, and Kra'Vak fighters have rules of their own (FT-KV-5)."""
        armed = any(item.name == "kgun" for item in self.ship.weapons)
        kravak = armed and self.keys.get("drive") == "advanced"
        stated = self.ship.firecon.faction
        return "Kra'Vak" * kravak if stated is None else stated


def read_design(
    data: object, source: str, in_fleet: bool
) -> tuple[ShipForm, str, list[str], float | None]:
    """The design, the ship's name, notes on the change of format, and the price that it claims."""
    try:
        ship = ForeignShip.model_validate(data)
    except ValidationError as error:
        raise InputError(source, *problems(error)) from None
    reading = _Reading(ship)
    for item in ship.systems + ship.weapons + ship.ordnance:
        reading.take(item)
    reading.take_hull()
    reading.take_loads()
    name = ship.name.strip() or ship.type.strip() or "Unnamed"
    if reading.missing:
        missing = ", ".join(dict.fromkeys(reading.missing))
        raise InputError(source, f"{quoted(name)} has what Firecon cannot represent: {missing}")
    small = ship.hull.points <= 3 and ship.hull.rows == 4
    ours = ship.firecon
    # Only a fleet has a place for both names. A class that was edited since outranks `design`.
    classed = in_fleet and bool(ours.design) and f"{ship.type} ".startswith(f"{ours.design} ")
    keys = {
        **reading.keys,
        "name": name,
        "type": ship.type,
        "source": ours.source,
        "erratum": ours.erratum,
        "faction": reading.faction(),
        "notes": ship.notes,
        "mass": ship.mass,
        "civilian": ship.civilian,
        "hull": ship.hull.points,
        "rows": ship.hull.rows,
        "book_hull": small if ours.book_hull is None else ours.book_hull,  # FT-AMB-21
        "armour": [plain for plain, _ in ship.armour if plain or len(ship.armour) > 1],
        "systems": [
            {key: list(v) if key == "arcs" else v for key, v in fitting.items()} | {"count": count}
            for fitting, count in zip(reading.fittings, reading.counts, strict=True)
        ],
        "loadout": reading.loadout | {as_key(key): value for key, value in ours.loadout.items()},
    }
    notes = [*dict.fromkeys(reading.notes), *price_notes(ship)]
    where = f"{source}: {quoted(name)}"
    design = fill(ShipForm, keys, where)
    name = design.name
    if classed:
        own = {"name": ours.design, "type": ship.type.removeprefix(ours.design)}
        design = fill(ShipForm, keys | own, where)
    return design, name, notes, ship.points
