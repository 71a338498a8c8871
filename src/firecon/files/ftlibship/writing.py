"""Writing one design as ftLibShip's JSON. What that lacks goes in `extras`, with a note."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from firecon.files.errors import InputError, quoted
from firecon.files.ftlibship import kept, names
from firecon.files.ftlibship.craft import read_group, read_squadron, write_group, write_squadron
from firecon.files.ftlibship.entries import Translator
from firecon.files.ftlibship.names import ARCS_ASSUMED, OURS, Entry
from firecon.files.ftlibship.prices import LEAST_MASS, evaluate, objections, price_notes
from firecon.files.ftlibship.reading import checked_shape
from firecon.files.ftlibship.shapes import Group, Item, Squadron
from firecon.files.thrust.craft_names import fighters_named
from firecon.files.thrust.loadouts import LoadoutForm, SquadronForm
from firecon.files.thrust.ships import FittingForm, ShipForm
from firecon.thrust.design.construction import Line, price
from firecon.thrust.design.loadout import ER_SALVO_MASS
from firecon.thrust.design.masses import fitting_arcs, fitting_name, item_mass
from firecon.thrust.design.rules import HANGAR, MAGAZINE, TURRET, Role, Rules
from firecon.thrust.design.ship_design import Fitting

_ROWS = (3, 4, 5, 6)


@dataclass
class _Slot:
    """One item of the design, and the entry that is written for it."""

    form: FittingForm
    line: Line
    meaning: Fitting
    setting: str = ""
    entry: Entry | None = None  # empty for the second level of a screen
    where: str = "extras"


class _Writer:
    def __init__(self, ship: ShipForm, loadout: LoadoutForm, rules: Rules) -> None:
        self.design = design = ship.build()
        self.loadout = loadout
        self.rules = rules
        self.bill = price(design, rules)
        tubes = any(each.kind in ("launch_tube", "catapult_tube") for each in design.fittings)
        self.translator = Translator(rules, tubes, design.beta_arcs)
        kept_keys = kept.json_value(ship.foreign.get("json", "{}"))
        self.kept: Entry = kept_keys if isinstance(kept_keys, dict) else {}
        self.ours: Entry = {"faction": ship.faction, "book_hull": ship.book_hull}
        self.ours |= ship.model_dump(
            include={"edition", "source", "erratum"}, exclude_defaults=True
        )
        self.unwritten = loadout.model_dump(include={"er_salvoes"}, exclude_defaults=True)
        self.streamlining = "none"
        self.mines = 0
        self.notes: list[str] = []
        self.slots: list[_Slot] = []
        lines = self.bill.lines[len(self.bill.lines) - len(ship.systems) :]
        for form, line in zip(ship.systems, lines, strict=True):
            for _ in range(form.count):
                self._add(form, line)

    def _add(self, form: FittingForm, line: Line) -> None:
        kind, fitting = form.kind, form.build()
        if kind == "unused":
            self.ours["unused"] = self.ours.get("unused", 0) + fitting.mass
        elif kind in ("partial_streamlining", "full_streamlining") and self.streamlining == "none":
            self.streamlining = kind.removesuffix("_streamlining")
        elif kind == "mine" and any(each.kind == "minelayer" for each in self.design.fittings):
            self.mines += 1
        elif kind in ("screen", "spare_screen"):
            screen = self._meaning(Fitting("screen"))
            self.slots += [_Slot(form, line, screen) for _ in range(fitting.size or 1)]
        else:
            self.slots.append(_Slot(form, line, self._meaning(fitting)))

    def _meaning(self, fitting: Fitting) -> Fitting:
        """One item with all that goes without saying, so that two can be compared."""
        kind = self.rules.systems[fitting.kind]
        mass = int(item_mass(kind, fitting, self.design.mass, [])) if kind.sizing.sized else 0
        if kind.key == "tug_drive":  # its schema takes only multiples of 5
            return Fitting(kind.key, carries=mass * 5)
        size = fitting.size * (kind.sizing.has_classes() and not kind.role.screens)
        return Fitting(kind.key, 1, size, fitting_arcs(kind, fitting), mass)

    def of_kind(self, kind: str) -> list[_Slot]:
        return [slot for slot in self.slots if slot.meaning.kind == kind]

    def with_role(self, role: Role) -> list[_Slot]:
        return [slot for slot in self.slots if self.rules.systems[slot.form.kind].role is role]

    def kept_list(self, key: str) -> list[Any]:
        entries = self.kept.pop(key, [])
        return entries if isinstance(entries, list) else []

    def choose_settings(self) -> None:
        for kind, chosen in self.loadout.chosen_settings(self.design, self.rules).items():
            for number, slot in enumerate(self.of_kind(kind)):
                slot.setting = chosen[number % len(chosen)]
            if not {*chosen} <= {row.setting for row in names.ROWS if row.kind == kind}:
                self.unwritten.setdefault("settings", {})[kind] = chosen
        extended = self.loadout.salvoes(self.design, self.rules)[1::2]
        for slot, salvoes in zip(self.with_role(MAGAZINE), extended, strict=True):
            slot.setting = "er" * (salvoes * ER_SALVO_MASS == slot.meaning.mass)

    def restore(self, stated: Entry) -> None:
        """Give an imported entry to the items that it still describes."""
        part = self.translator.read(stated)
        if part is None:
            return
        settings = self.rules.systems[part.row.kind].settings
        stands = part.row.setting or next(iter(settings), "")
        own = any(row.setting and row.kind == part.row.kind for row in names.ROWS)
        meaning = self._meaning(part.fitting)
        slots = [
            slot
            for slot in self.slots
            if slot.entry is None
            and slot.meaning == meaning
            and (not own or slot.setting in (stands, part.row.setting))
        ][: part.fitting.count]
        for slot in slots if len(slots) == part.fitting.count else []:
            slot.entry = part.entry if slot is slots[0] else {}
            slot.where = names.LIST_OF[part.row.name]

    def write(self, slot: _Slot) -> None:
        part = self.translator.write(slot.meaning, slot.setting)
        called = fitting_name(self.rules.systems[slot.form.kind], slot.form.build())
        towing = slot.meaning.kind != "tug_drive" or (
            self.design.ftl and slot is self.of_kind("tug_drive")[0]
        )
        if part and towing and self._meaning(part.fitting) == slot.meaning:
            slot.entry, slot.where = part.entry, names.LIST_OF[part.row.name]
            self.notes += filter(None, [part.row.note_there])
            if part.row.stand_in:
                self.notes.append(f"ftLibShip has no {called}, and shows it as {part.row.name}.")
            return
        keys = slot.form.model_dump(by_alias=True, exclude_defaults=True, exclude={"count"})
        figures = {"mass": slot.line.mass, "points": slot.line.npv}
        figures = {key: total / slot.line.count for key, total in figures.items()}
        slot.entry = {"name": called, **figures, OURS: keys}
        self.notes.append(
            f"ftLibShip has no {called} like this one, and will neither show nor price it. "
            "The file keeps it for Firecon."
        )

    def drives(self, imported: dict[str, Entry]) -> list[Entry]:
        """Those that have no slot. A tug's FTL drive has that of its tug drive."""
        design = self.design
        drive = {"name": "drive", "thrust": design.thrust, "advanced": design.drive == "advanced"}
        ftl = imported.get("ftl", {}) | {"name": "ftl", "advanced": design.advanced_ftl}
        drives = [imported.get("drive", {}) | drive]
        tugs = [slot for slot in self.of_kind("tug_drive") if slot.where == "systems"]
        if tugs:
            tugs[0].entry = ftl | {"transferMass": tugs[0].meaning.carries}
        elif design.ftl:
            drives.append({key: v for key, v in ftl.items() if key != "transferMass" or not v})
        return drives

    def link(self) -> None:
        for number, turret in enumerate(self.with_role(TURRET), 1):
            held = [s for s in self.slots if s.form.turret == number and s.where != "extras"]
            if turret.entry:
                ids = [slot.entry["id"] for slot in held if slot.entry]
                turret.entry["weapons"] = ids + turret.entry.get("weapons", [])
                width = turret.entry.get("numArcs", 6)
                if width < 6 and turret.entry["leftArc"] != ("F", "FP", "AP")[(width - 1) // 2]:
                    self.notes.append("ftLibShip centres turrets on the bow, so one will move.")
        for launcher, kind in names.MAGAZINE_OF.items():
            magazine = self.rules.systems.get(kind)
            magazines = self.with_role(magazine.role) if magazine else []
            for number, slot in enumerate(self.of_kind(launcher) if magazines else []):
                feed = magazines[((slot.form.magazine or number + 1) - 1) % len(magazines)]
                if slot.entry and feed.entry and slot.where != "extras":
                    key = "magazine" if feed.where == "systems" else OURS
                    slot.entry.setdefault(key, feed.entry["id"])
        layers = [slot.entry for slot in self.of_kind("minelayer") if slot.entry]
        if sum(layer.get("capacity", 0) for layer in layers) != self.mines:
            for number, layer in enumerate(layers):
                layer["capacity"] = (self.mines + len(layers) - 1 - number) // len(layers)

    def fighters(self) -> list[Entry]:
        imported: list[tuple[Entry, Entry]] = []
        for raw in self.kept_list("fighters"):
            with suppress(ValueError):
                kind = fighters_named(read_group(Group.model_validate(raw), self.rules), self.rules)
                imported.append((write_group(kind), raw))
        groups = []
        kinds = self.loadout.by_hangar(self.design, self.rules)
        for carried, hangar in zip(kinds, self.with_role(HANGAR), strict=True):
            if carried is None:
                continue
            entry = write_group(carried)
            if OURS in entry:
                self.notes.append(
                    f"ftLibShip has no {carried.name}, and shows them as {entry['type']}."
                )
            if same := next((pair for pair in imported if pair[0] == entry), None):
                imported.remove(same)
                entry = same[1]
            placed = hangar.entry if hangar.where == "systems" else None
            groups.append(entry | ({"hangar": placed["id"]} if placed else {}))
        return groups

    def gunboats(self) -> list[Entry]:
        imported: list[tuple[Entry | None, Entry]] = []
        for raw in self.kept_list("gunboatSquadrons"):
            with suppress(ValueError):
                keys = read_squadron(Squadron.model_validate(raw), self.rules)
                imported.append((write_squadron(SquadronForm(**keys), self.rules), raw))
        racks = [slot.entry["id"] for slot in self.of_kind("gunboat_rack") if slot.entry]
        squadrons = []
        for form in self.loadout.gunboats:
            entry = write_squadron(form, self.rules)
            if entry is None:
                self.unwritten |= self.loadout.model_dump(include={"gunboats"})
                self.notes.append(
                    "ftLibShip cannot hold one of the squadrons. The file keeps it for Firecon."
                )
                continue
            if same := next((pair for pair in imported if pair[0] == entry), None):
                imported.remove(same)
                entry = same[1]
            rack = entry.pop("rack", None)
            if racks and not entry.get("mods"):  # an FTL squadron uses no rack
                entry["rack"] = racks.pop(racks.index(rack) if rack in racks else 0)
            squadrons.append(entry)
        return squadrons

    def lists(self, ship: ShipForm) -> dict[str, Any]:
        self.choose_settings()
        imported = {}
        for raw in self.kept_list("systems"):
            with suppress(ValueError):
                stated = Item.model_validate(raw).entry()
                imported[stated["name"]] = stated
                if stated["name"] != "ftl":
                    self.restore(stated)
        for slot in self.slots:
            if slot.entry is None:
                self.write(slot)
            if slot.entry and slot.form.arcs_assumed and slot.where != "extras":
                slot.entry[ARCS_ASSUMED] = True
        drives = self.drives(imported)
        inert = list(map(kept.restored, ship.unknown))
        taken = {str(entry.get("id")) for _, entry in inert if isinstance(entry, dict)}
        kept.give_ids([slot.entry for slot in self.slots if slot.entry] + drives, taken)
        self.link()
        lists: dict[str, Any] = {
            where: [slot.entry for slot in self.slots if slot.entry and slot.where == where]
            for where in kept.LISTS
        }
        lists["systems"] += drives
        lists |= {"fighters": self.fighters(), "gunboatSquadrons": self.gunboats()}
        for where, entry in inert:
            lists[where].append(entry)
        if kept.extras_in(extras := self.kept.pop("extras", [])) == lists["extras"]:
            lists["extras"] = extras
        return {key: items for key, items in lists.items() if items or key != "gunboatSquadrons"}

    def text(self, key: str, ours: str) -> str:
        """With its own line breaks and length, unless it has been changed here."""
        theirs = str(self.kept.pop(key, ours))
        return theirs if kept.fitted(theirs, key) == ours else ours


def _require_a_frame(ship: ShipForm, name: str) -> None:
    lacking = {
        "a drive node": ship.drive == "node",
        f"a mass below {LEAST_MASS}": ship.mass < LEAST_MASS,
        "a hull of no boxes": ship.hull < 1,
        f"a hull of {ship.rows} rows": ship.build().rows not in _ROWS,
    }
    if missing := [what for what, found in lacking.items() if found]:
        raise InputError(quoted(name), f"ftLibShip's format cannot hold {', '.join(missing)}")


def write_design(
    ship: ShipForm, name: str, loadout: LoadoutForm, rules: Rules
) -> tuple[Entry, list[str]]:
    """The JSON, and what the design's owner should know of the change of format."""
    _require_a_frame(ship, name)
    writer = _Writer(ship, loadout, rules.of(ship.edition))
    design = writer.design
    lists = writer.lists(ship)
    named = name != design.name
    ours = writer.ours | ({"design": design.name} if named else {})
    ours |= {"loadout": writer.unwritten} if writer.unwritten else {}
    regenerative = design.regenerative + (0,) * len(design.armour)
    notes = writer.text("notes", ship.notes)
    data = {
        "name": writer.text("name", name),
        "class": writer.text(
            "class", f"{design.name} {design.type}".strip() if named else design.type
        ),
        "mass": design.mass,
        "civilian": design.civilian,
        "orientation": "beta" if design.beta_arcs else "alpha",
        **({"flawed": True} if design.flawed else {}),
        "hull": {
            "points": design.hull,
            "rows": design.rows,
            "stealth": str(design.stealth),
            "streamlining": writer.streamlining,
        },
        "armour": [
            [boxes - some, some] for boxes, some in zip(design.armour, regenerative, strict=False)
        ],
        **lists,
        **({"notes": notes} if notes else {}),
        OURS: ours,
    }
    foreign = checked_shape(data)
    theirs = evaluate(foreign)
    data |= {"points": theirs.points, "cpv": theirs.cpv}
    remarks = [
        *(f"The design is illegal. {problem}" for problem in writer.bill.problems),
        *(f"ftLibShip will call it invalid: {why}." for why in objections(foreign, theirs)),
        *(
            f"{system.name} is inert here, and is written "
            + ("as it came." if system.original else "in extras, which ftLibShip does not price.")
            for system in ship.unknown
        ),
        *writer.notes,
        *price_notes(foreign, design.edition),
    ]
    data |= {key: value for key, value in writer.kept.items() if key not in data}
    return data, list(dict.fromkeys(remarks))
