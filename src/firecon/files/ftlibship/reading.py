"""Reading one ftLibShip design. What Firecon cannot represent is named, and the ship refused."""

import math
from collections import Counter
from typing import Any

from pydantic import ValidationError

from firecon.files.errors import InputError, quoted
from firecon.files.forms import fill, problems
from firecon.files.ftlibship import names
from firecon.files.ftlibship.prices import price_notes
from firecon.files.ftlibship.shapes import ForeignShip, Item
from firecon.files.ships import ShipForm
from firecon.thrust.arcs import ARC_NAMES
from firecon.thrust.weapons import ER_SALVO_MASS, SALVO_MASS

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
    words = [word for word, on in flags.items() if on] + ["" if extended else item.modifier or ""]
    return " ".join(words).strip()


class _Reading:
    def __init__(self, ship: ForeignShip) -> None:
        self.ship = ship
        self.keys: dict[str, Any] = {"thrust": 0}
        self.fittings: Counter[tuple[tuple[str, Any], ...]] = Counter()
        self.loadout: dict[str, Any] = {}
        self.pulsers: dict[tuple[str, ...], list[str | None]] = {}
        self.generators = 0
        self.notes: list[str] = []
        self.missing: list[str] = []

    def fit(self, kind: str, count: int = 1, /, **keys: Any) -> None:
        if count:
            self.fittings[("kind", kind), *keys.items()] += count

    def take(self, item: Item) -> None:
        name = item.name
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
                self.pulsers.setdefault(_run(item), []).append(names.PULSERS.get(item.range or ""))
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
            self.fit("salvo_rack_er" if item.modifier else "salvo_rack", arcs=_run(item))
        elif name == "missile":
            self.fit("heavy_missile")
            self.notes.append("A heavy missile here has no arcs: it is steered for three turns.")
        else:
            return False
        return True

    def _take_system(self, item: Item) -> bool:
        name = item.name
        if name == "drive" and "drive" not in self.keys:
            self.keys |= {
                "thrust": item.thrust,
                "drive": "advanced" if item.advanced else "standard",
            }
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
            self.fit("magazine", mass=salvoes * (ER_SALVO_MASS if item.modifier else SALVO_MASS))
            if item.modifier:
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
            self.fit("screen", **{"class": min(2, self.generators)})
            self.fit("spare_screen", max(0, self.generators - 2))
        if "unused" in ship.firecon and isinstance(ship.firecon["unused"], int):
            self.fit("unused", mass=ship.firecon["unused"])

    def take_loads(self) -> None:
        ship = self.ship
        groups = []
        for group in ship.fighters:
            kind = names.FIGHTERS.get((group.type, "+".join(group.mods)))
            if kind is None or group.number != 6 or group.skill != "standard":
                words = [str(group.number), group.skill, *group.mods, group.type]
                self.missing.append(f"a group of {' '.join(dict.fromkeys(words))} fighters")
            groups.append(kind or "none")
        hangars = self.fittings[(("kind", "hangar"),)]
        if groups != ["standard"] * hangars:
            self.loadout["fighters"] = groups + ["none"] * (hangars - len(groups))
        settings = [setting for run in self.pulsers.values() for setting in run]
        if any(settings):
            self.loadout["pulsers"] = [setting or "m" for setting in settings]
        if sum(item.name == "magazine" for item in ship.systems) > 1:
            self.notes.append("Its launchers are dealt out to its magazines in turn.")

    def faction(self) -> Any:
        """The format has none, and Kra'Vak fighters have rules of their own (FT-KV-5)."""
        armed = any(item.name == "kgun" for item in self.ship.weapons)
        kravak = armed and self.keys.get("drive") == "advanced"
        return self.ship.firecon.get("faction", "Kra'Vak" if kravak else "")


def read_design(data: object, source: str) -> tuple[ShipForm, list[str], float | None]:
    """The design, what its owner should know of the change of format, and the price it claims."""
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
    keys = {
        **reading.keys,
        "name": name,
        "type": ship.type,
        "faction": reading.faction(),
        "notes": ship.notes,
        "mass": ship.mass,
        "civilian": ship.civilian,
        "hull": ship.hull.points,
        "rows": ship.hull.rows,
        "book_hull": ship.firecon.get("book_hull", small),  # FT-AMB-21
        "armour": [plain for plain, _ in ship.armour if plain or len(ship.armour) > 1],
        "systems": [
            {key: list(v) if key == "arcs" else v for key, v in fitting} | {"count": count}
            for fitting, count in reading.fittings.items()
        ],
        "loadout": reading.loadout | ship.firecon.get("loadout", {})
        if isinstance(ship.firecon.get("loadout", {}), dict)
        else reading.loadout,
    }
    notes = [*dict.fromkeys(reading.notes), *price_notes(ship)]
    return fill(ShipForm, keys, f"{source}: {quoted(name)}"), notes, ship.points
