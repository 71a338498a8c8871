"""Reading one ftLibShip design in one edition. A part that the rules lack is kept inert."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from firecon.files.errors import InputError, quoted
from firecon.files.forms import as_key, as_lookup, fill, place, problems
from firecon.files.ftlibship import kept, names
from firecon.files.ftlibship.craft import read_group, read_squadron
from firecon.files.ftlibship.entries import Part, Translator
from firecon.files.ftlibship.lines import er_magazines_first, lines_of, linked, with_role
from firecon.files.ftlibship.names import ARCS_ASSUMED, OURS, Entry, Row
from firecon.files.ftlibship.shapes import ForeignShip, Group, Item, Squadron
from firecon.files.ftlibship.what_to_keep import Contents, foreign_keys
from firecon.files.thrust.craft_names import fighters_named
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.ships import FittingForm, ShipForm, UnknownForm
from firecon.thrust.design.loadout import NO_FIGHTERS, fill_hangars
from firecon.thrust.design.masses import fitting_name
from firecon.thrust.design.rules import HANGAR, Rules
from firecon.thrust.design.ship_design import FLEET_BOOK, Fitting
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.model.groups import FULL_GROUP
from firecon.thrust.space.arcs import arc_names

Place = tuple[str, int]  # a list of the file, and a position in it

_MOST_ENTRIES = 1000
_KNOWN_NAMES = {as_lookup(name) for name in names.LIST_OF}


@dataclass(frozen=True)
class Reading:
    design: ShipForm
    notes: list[str]
    understood: dict[Place, str]  # each entry that is not inert, and what it is called here


def _keys(fitting: Fitting, assumed: bool = False) -> Entry:
    """Of a line of `systems`, less its count."""
    keys = {
        "kind": fitting.kind,
        "class": fitting.size,
        "arcs": arc_names(fitting.arcs),
        "arcs_assumed": assumed and fitting.arcs > 0,
        "mass": fitting.mass,
        "carries": fitting.carries,
        "turret": fitting.turret,
        "magazine": fitting.magazine,
    }
    return {key: value for key, value in keys.items() if value}


class _Reader(Contents):
    def __init__(self, ship: ForeignShip, rules: Rules) -> None:
        super().__init__()
        self.ship = ship
        self.rules = rules
        self.fleet_book = rules.edition == FLEET_BOOK
        tubes = any(as_lookup(kept.name_in(entry)) == "launchtube" for entry in ship.systems)
        self.translator = Translator(rules, tubes, ship.orientation == "beta")
        self.unknown: list[UnknownForm] = []
        self.understood: dict[Place, str] = {}
        self.notes: list[str] = []

    def take_all(self, where: str, entries: list[Any], take: Callable[[Any], str]) -> None:
        """`take` gives what an entry is called here, nothing if it is unknown, or a ValueError."""
        for number, entry in enumerate(entries):
            cause = ""
            try:
                if called := take(entry):
                    self.understood[where, number] = called
                    continue
            except ValidationError as error:
                cause = f" ({problems(error)[0]})"
            except ValueError as error:
                cause = f" ({error})"
            self.unknown.append(kept.inert(entry, where))
            name = quoted(self.unknown[-1].name)
            self.notes.append(
                f"{name}, at {place(where, number)}, is kept as an inert part{cause}."
            )
            if isinstance(entry, dict):
                self.inert_links |= {str(entry[key]) for key in ("id", "hangar") if key in entry}

    def take_item(self, raw: Any) -> str:
        if as_lookup(kept.name_in(raw)) not in _KNOWN_NAMES:
            return ""
        stated = Item.model_validate(raw).entry()
        name: str = stated["name"]
        if name in self.drives:
            raise ValueError("a ship has only one")
        if name == "drive" or (name == "ftl" and not stated.get("transferMass")):
            self.drives[name] = {"name": name, **names.DEFAULTS[name], **stated}
            return name
        part = self.translator.read(stated)
        if part is None:
            raise ValueError("these rules do not have this version of it")
        if part.row.unit and not part.fitting.mass:
            raise ValueError("it holds nothing")
        FittingForm.model_validate(_keys(part.fitting), context={"rules": self.rules})
        self.drives |= {name: part.entry} if name == "ftl" else {}
        self.parts.append(part)
        called = fitting_name(self.rules.systems[part.fitting.kind], part.fitting)
        self.notes += filter(None, [part.row.note])
        for key in ("numArcs", "leftArc"):
            if key in stated and stated[key] != part.entry[key]:
                change = f"{key} {stated[key]} is read as {part.entry[key]}"
                self.notes.append(f"{called}: {change}, as ftLibShip does.")
        return called

    def take_extra(self, raw: Any) -> str:
        """Firecon exports there what the format lacks."""
        if not (isinstance(raw, dict) and isinstance(raw.get(OURS), dict)):
            return ""
        kinds = self.rules.systems if self.ship.firecon.edition == self.rules.edition else {}
        if str(raw[OURS].get("kind")) not in kinds:
            raise ValueError("it needs the edition or the house rules that it was designed with")
        form = FittingForm.model_validate(raw[OURS], context={"rules": self.rules})
        entry = {"id": str(raw.get("id")), ARCS_ASSUMED: form.arcs_assumed}
        self.parts.append(Part(Row(form.kind, ""), entry, replace(form.build(), count=1)))
        return self.rules.systems[form.kind].name

    def take_group(self, raw: Any) -> str:
        group = Group.model_validate(raw)
        name = read_group(group, self.rules)
        if len(self.groups) >= len(with_role(self.parts, HANGAR, self.rules)):
            raise ValueError("it has no hangar")
        self.groups.append((name, group))
        if group.number == 0 or group.number > max(
            FULL_GROUP, fighters_named(name, self.rules).size
        ):
            self.notes.append(f"A group of {group.number} fighters is read as a full one.")
        return fighters_named(name, self.rules).name

    def take_squadron(self, raw: Any) -> str:
        squadron = Squadron.model_validate(raw)
        self.squadrons.append((read_squadron(squadron, self.rules), squadron))
        return "Gunboats"

    def systems(self) -> list[Entry]:
        """And leave `parts` in their order."""
        lines = lines_of(self.parts, self.rules)
        screens = [line for line in lines if self.fleet_book and line[0].row.name == "screen"]
        lines = [line for line in lines if line not in screens]
        self.parts = [part for line in lines + screens for part in line]
        generators = sum(part.fitting.count for line in screens for part in line)
        counted: list[tuple[Entry, int]] = []
        for line in lines:
            keys = _keys(line[0].fitting, bool(line[0].entry.get(ARCS_ASSUMED)))
            counted.append((keys, sum(part.fitting.count for part in line)))
            if line[0].row.name == "mineLayer":
                counted.append(({"kind": "mine"}, sum(int(p.entry["capacity"]) for p in line)))
        streamlining, unused = self.ship.hull.streamlining, self.ship.firecon.unused
        counted += [
            ({"kind": f"{streamlining}_streamlining"}, streamlining != "none"),
            ({"kind": "screen", "class": min(MAX_SCREEN, generators)}, generators > 0),
            ({"kind": "spare_screen"}, generators - MAX_SCREEN),
            ({"kind": "unused", "mass": unused}, unused != 0),
        ]
        return [keys | {"count": int(count)} for keys, count in counted if count > 0]

    def fighters(self) -> list[str]:
        """By hangar. A group that names no hangar of its own takes the first that is free."""
        hangars = [part.entry.get("id") for part in with_role(self.parts, HANGAR, self.rules)]
        placed: dict[int, tuple[str, Group]] = {}
        loose = []
        for name, group in self.groups:
            own = hangars.index(group.hangar) if group.hangar and group.hangar in hangars else None
            if own is None or own in placed:
                loose.append((name, group))
            else:
                placed[own] = name, group
        free = [at for at in range(len(hangars)) if at not in placed]
        free.sort(key=lambda at: hangars[at] in self.inert_links)
        placed |= dict(zip(free, loose, strict=False))
        self.groups = [placed[at] for at in sorted(placed)]
        return [placed[at][0] if at in placed else NO_FIGHTERS for at in range(len(hangars))]

    def loadout(self, ship: ShipForm) -> LoadoutForm:
        design = ship.build()
        keys: Entry = {"gunboats": [keys for keys, _ in self.squadrons]}
        fighters = self.fighters()
        if list(map(as_key, fighters)) != fill_hangars(design, self.rules, None):
            keys["fighters"] = fighters
        extended = [part for part in self.parts if part.row.setting == "er"]
        keys["er_salvoes"] = sum(int(part.entry["capacity"]) for part in extended)
        settings = {}
        for kind in {part.row.kind for part in self.parts if part.row.setting} - {"magazine"}:
            usual = next(iter(self.rules.systems[kind].settings))
            settings[kind] = [p.row.setting or usual for p in self.parts if p.row.kind == kind]
        keys |= {"pulsers": settings.pop("pulser", None), "settings": settings}
        keys = {key: value for key, value in keys.items() if value}
        for key, value in self.ship.firecon.loadout.items():
            both = settings | value if key == "settings" and isinstance(value, dict) else value
            try:
                LoadoutForm.model_validate({key: both}).check(design, self.rules)
                keys[as_key(key)] = both
            except ValueError:
                self.notes.append(f"Its choice of {quoted(key)} no longer fits, and is left out.")
        return fill(LoadoutForm, keys, "loadout")

    def faction(self) -> Any:
        """The format has none, and Kra'Vak fighters have rules of their own (FT-KV-5)."""
        armed = any(part.row.name == "kgun" for part in self.parts)
        kravak = self.fleet_book and armed and bool(self.drives.get("drive", {}).get("advanced"))
        stated = self.ship.firecon.faction
        return "Kra'Vak" * kravak if stated is None else stated

    def frame(self) -> Entry:
        ship, ours = self.ship, self.ship.firecon
        drive = self.drives.get("drive", names.DEFAULTS["drive"])
        layers = list(ship.armour)
        while layers and not any(layers[-1]):
            layers.pop()
        regenerative = [boxes for _, boxes in layers]
        small = ship.hull.points <= 3 and ship.hull.rows == 4  # FT-AMB-21
        return {
            "edition": self.rules.edition,
            "source": ours.source,
            "erratum": ours.erratum,
            "faction": self.faction(),
            "mass": ship.mass,
            "thrust": drive["thrust"],
            "drive": "advanced" if drive["advanced"] else "standard",
            "ftl": "ftl" in self.drives,
            "advanced_ftl": self.drives.get("ftl", {}).get("advanced", False),
            "civilian": ship.civilian,
            "hull": ship.hull.points,
            "rows": ship.hull.rows,
            "book_hull": self.fleet_book and (small if ours.book_hull is None else ours.book_hull),
            "armour": list(map(sum, layers)),
            "regenerative": regenerative if any(regenerative) else [],
            "stealth": int(ship.hull.stealth),
            "flawed": ship.flawed,
            "beta_arcs": ship.orientation == "beta",
        }


def ship_name(ship: ForeignShip) -> str:
    return kept.fitted(ship.name, "name") or kept.fitted(ship.class_, "class") or "Unnamed"


def checked_shape(data: object) -> ForeignShip:
    try:
        ship = ForeignShip.model_validate(data)
    except ValidationError as error:
        raise InputError("", *problems(error)) from None
    lists = (ship.systems, ship.weapons, ship.ordnance, kept.extras_in(ship.extras))
    if sum(map(len, lists)) > _MOST_ENTRIES:
        raise InputError("", f"holds more than the limit of {_MOST_ENTRIES} entries")
    return ship


def read_design(ship: ForeignShip, rules: Rules, in_fleet: bool = False) -> Reading:
    """In the edition of these rules."""
    reader = _Reader(ship, rules)
    for where in names.LISTS:
        reader.take_all(where, getattr(ship, where), reader.take_item)
    reader.take_all("extras", kept.extras_in(ship.extras), reader.take_extra)
    reader.take_all("fighters", ship.fighters, reader.take_group)
    reader.take_all("gunboatSquadrons", ship.gunboats, reader.take_squadron)
    if "er_salvoes" not in ship.firecon.loadout:
        reader.parts = er_magazines_first(reader.parts)
    reader.parts = linked(reader.parts, rules)
    texts = {"name": ship_name(ship), "type": kept.fitted(ship.class_, "class")}
    # Only a fleet has a place for both names. A class that was edited since outranks `design`.
    own = ship.firecon.design
    if in_fleet and own and f"{ship.class_} ".startswith(f"{own} "):
        texts = {"name": own, "type": kept.fitted(ship.class_.removeprefix(own), "class")}
    texts["notes"] = kept.fitted(ship.notes, "notes")
    keys = texts | reader.frame() | {"systems": reader.systems(), "unknown": reader.unknown}
    design = fill(ShipForm, keys, "", rules=rules)
    design.loadout = reader.loadout(design)
    design.foreign = dict(foreign_keys(ship, reader, reader.translator))
    if texts["notes"].endswith("…") and not ship.notes.strip().endswith("…"):
        reader.notes.append("Its notes are cut short here. An export has them whole.")
    return Reading(design, list(dict.fromkeys(reader.notes)), reader.understood)
