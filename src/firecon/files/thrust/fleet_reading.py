"""Finding ships wherever a user keeps them: files, posts, codes, the catalogue or the library."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field, model_validator

from firecon.files.disk import DESIGN_LIMIT, is_file, json_from, read_text, toml_from
from firecon.files.errors import Faults, InputError, quoted
from firecon.files.forms import (
    FileForm,
    Name,
    Prose,
    Real,
    as_key,
    as_lookup,
    fill,
    one_of,
    place,
)
from firecon.files.ftlibship.importing import import_ships
from firecon.files.ftlibship.kept import fitted
from firecon.files.ftlibship.names import OURS
from firecon.files.library import find_saved, saved_names
from firecon.files.setup import MOST_UNITS
from firecon.files.share_codes import SHARE_CODE, unpack
from firecon.files.thrust.catalogue import catalogue_ship, is_reserved, nearest_ship
from firecon.files.thrust.fleets import (
    Fleet,
    FleetShip,
    FleetShipForm,
    fleet_ship_of,
    only_ship,
    whole,
)
from firecon.files.thrust.rule_forms import Edition
from firecon.files.thrust.rules import edition_of
from firecon.files.thrust.ships import DesignForm, ShipForm
from firecon.files.thrust.stat_blocks.lines import is_post
from firecon.files.thrust.stat_blocks.reading import PostedFleet, read_post
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import FLEET_BOOK


class FleetForm(FileForm):
    file_kind = "fleet"
    name: Name
    description: Prose = ""
    edition: Edition | None = None
    points: Annotated[str, one_of("npv", "cpv")] = "npv"
    limit: Annotated[Real, Field(gt=0, le=1e9)] | None = None
    designs: dict[str, DesignForm] = Field(default={}, max_length=MOST_UNITS)
    ships: list[FleetShipForm] = Field(max_length=MOST_UNITS)

    spellings: ClassVar[Mapping[str, str]] = {"units": "ships"}

    @model_validator(mode="after")
    def _within_the_limit(self) -> "FleetForm":
        if sum(line.ships() for line in self.ships) > MOST_UNITS:
            raise ValueError(f"ships: holds more than the limit of {MOST_UNITS}")
        return self


class DesignFinder:
    """Finds the designs that a fleet or a scenario names. With no folder it reads no file."""

    def __init__(self, own: Mapping[str, DesignForm], rules: Rules, folder: Path | None) -> None:
        self.own = own
        self.rules = rules
        self.folder = folder
        self.paths: list[Path] = []
        self._found: dict[str, ShipForm] = {}

    def beside(self, name: str) -> Path | None:
        for file_name in (name, f"{name}.toml", f"{name}.json") if self.folder else ():
            if self.folder is not None and is_file(self.folder / file_name):
                self.paths.append(self.folder / file_name)
                return self.folder / file_name
        return None

    def design(self, name: str) -> ShipForm:
        if name not in self._found:
            self._found[name] = self._find(name)
        return self._found[name]

    def _find(self, name: str) -> ShipForm:
        own = self.own
        keys = [name] if name in own else [key for key in own if as_lookup(key) == as_lookup(name)]
        if len(keys) > 1:
            raise InputError("", f"{quoted(name)} could be {' or '.join(map(quoted, keys))}")
        if keys:
            design = own[keys[0]]
            if design.name:  # so it has passed every check, and a search builds thousands
                return ShipForm.model_construct(design.model_fields_set, **vars(design))
            named = design.model_dump(by_alias=True, exclude_unset=True)
            named["name"] = keys[0]
            return fill(ShipForm, named, "", rules=self.rules)
        ship = catalogue_ship(name)
        if ship and is_reserved(ship):
            return ship
        if path := self.beside(name):
            text = read_text(path, DESIGN_LIMIT)
            fleets = fleets_from(text, str(path), self.rules, alone=True)
            return only_ship(fleets, str(path)).design
        if ship:
            return ship
        if SHARE_CODE.fullmatch(name.strip()):
            fleets = fleets_from(name, "share code", self.rules)
            return only_ship(fleets, "share code").design
        if saved := saved_fleets(name, self.rules, one_ship=True):
            return only_ship(saved, name).design
        beside = ", in the catalogue or a file beside this one"
        where = f"in [designs]{beside if self.folder else ' or in the catalogue'}"
        hint = nearest_ship(name, [*own, *saved_names()])
        raise InputError("", f"{quoted(name)} is not {where}{hint}")


def saved_fleets(name: str, rules: Rules, one_ship: bool = False) -> list[Fleet]:
    """From the library, if one is in use and has that name."""
    saved = find_saved(name, one_ship)
    return saved.read(lambda keys, source: fleets_in(keys, source, rules, None)) if saved else []


def fleet_from(data: object, source: str, rules: Rules, folder: Path | None = None) -> Fleet:
    """From the keys of Firecon's fleet format."""
    rules = rules.of(edition_of(data, source, rules.edition))
    form = fill(FleetForm, data, source, rules=rules)
    finder = DesignFinder(form.designs, rules, folder)
    fleet_ships: list[FleetShip] = []
    faults = Faults()
    for number, line in enumerate(form.ships):
        with faults.of(place("ships", number)):
            fleet_ships += [
                fleet_ship_of(finder.design(line.design), rules, line, n)
                for n in range(line.ships())
            ]
    faults.raise_if_any(source)
    fleet = Fleet(form.name, fleet_ships, form.points, form.limit, form.description, finder.paths)
    if form.edition or rules.edition != FLEET_BOOK:
        return fleet.in_edition(rules.edition, rules)
    if len({each.design.edition for each in fleet_ships}) > 1:
        raise InputError(source, "has ships of both editions; give it an `edition` to convert to")
    return fleet


def _lone(ship: ShipForm, rules: Rules, source: str) -> FleetShip:
    try:
        return fleet_ship_of(ship, rules)
    except InputError as error:
        raise InputError(source, f"loadout: {error}") from None


def _imported(head: dict[str, Any], entries: list[Any], source: str, rules: Rules) -> Fleet:
    """`head` has the keys of a fleet file, less its ships; a lone ship has none."""
    if len(entries) > MOST_UNITS:
        raise InputError(source, f"holds more than the limit of {MOST_UNITS} ships in a fleet")
    imported, faults = import_ships(entries, rules, bool(head))
    ships = [FleetShip(s.design, s.name, s.design.loadout, tuple(s.notes)) for s in imported]
    left_out = tuple(str(InputError(source, fault)) for fault in faults)
    if not head:
        return Fleet("", ships, left_out=left_out)
    name = fitted(str(head["name"]), "name") or "Fleet"
    form = fill(FleetForm, head | {"name": name, "ships": []}, source)
    return Fleet(form.name, ships, form.points, form.limit, form.description, left_out=left_out)


def tidy_keys(data: Any) -> dict[str, Any]:
    """A table with its keys in one case. Anything else has no keys."""
    return {as_key(key): value for key, value in data.items()} if isinstance(data, dict) else {}


def _foreign(data: Any) -> bool:
    return isinstance(tidy_keys(data).get("hull"), dict)


def _foreign_fleets(data: Any, source: str, rules: Rules) -> list[Fleet]:
    """Of an ftLibShip ship, fleet, list of ships or game file. Of anything else, none."""
    keys = tidy_keys(data)
    ships, commands = keys.get("ships"), keys.get("commands")
    if _foreign(data):
        return [_imported({}, [data], source, rules)]
    if isinstance(data, list) and not any("ships" in tidy_keys(item) for item in data):
        ships, keys = data, {"name": Path(source).stem}
    elif isinstance(commands, list):
        ships = [
            command.get("object")
            for command in map(tidy_keys, commands)
            if as_lookup(str(command.get("name"))) == "placeship"
        ]
    if not (isinstance(ships, list) and any(map(_foreign, ships))):
        return []
    if isinstance(data, dict) and len(keys) < len(data):
        raise InputError(source, "has a key that is given twice, in two spellings")
    head = tidy_keys(keys.get(OURS)) | {"name": keys.get("name") or ""}
    return [_imported(head, ships, source, rules)]


def _listed_fleets(
    items: list[Any], source: str, read: Callable[[Any, str], list[Fleet]]
) -> list[Fleet]:
    """One that cannot be read is told of with the first that can."""
    if len(items) > MOST_UNITS:
        raise InputError(source, f"holds more than the limit of {MOST_UNITS} fleets")
    fleets: list[Fleet] = []
    faults = Faults()
    for number, item in enumerate(items):
        with faults.of():
            fleets += read(item, f"{source}: {place('fleets', number)}")
    if not fleets:
        faults.raise_if_any()
    return [replace(fleets[0], left_out=(*fleets[0].left_out, *faults)), *fleets[1:]]


def fleets_in(
    data: Any, source: str, rules: Rules, folder: Path | None, alone: bool = False
) -> list[Fleet]:
    """From the keys of a ship, a fleet or a list of either. With `alone`, a ship is wanted."""
    if fleets := _foreign_fleets(data, source, rules):
        if not fleets[0].ships:
            raise InputError("", *fleets[0].left_out)
        return fleets
    if isinstance(data, list) and any(isinstance(item, dict) for item in data):
        return _listed_fleets(
            data,
            source,
            lambda item, where: fleets_in(
                item if isinstance(item, dict) else None, where, rules, folder, alone
            ),
        )
    if not isinstance(data, dict):
        raise InputError(source, "holds no ship or fleet")
    keys = tidy_keys(data)
    if "sides" in keys:
        raise InputError(source, "is a scenario, not a ship or a fleet")
    if isinstance(keys.get("systems"), dict) and "hull" not in keys:
        raise InputError(source, "is house rules, not a ship or a fleet; give it with --rules")
    if "ships" in keys or "units" in keys:
        if alone:  # which also keeps a fleet from naming itself
            raise InputError(source, "is a fleet, and one ship is wanted here")
        return [fleet_from(data, source, rules, folder)]
    return [Fleet("", [_lone(fill(ShipForm, data, source, rules=rules), rules, source)])]


def _posted(post: PostedFleet, source: str, rules: Rules) -> Fleet:
    fleet = Fleet("", [FleetShip(*ship) for ship in post.ships], left_out=post.left_out)
    if not post.head:
        return fleet
    form = fill(FleetForm, post.head | {"ships": []}, source)
    terms = form.model_dump(include={"name", "points", "limit", "description"})
    return replace(fleet, **terms).in_edition(form.edition or fleet.edition, rules)


def fleets_from(
    text: str, source: str, rules: Rules, folder: Path | None = None, alone: bool = False
) -> list[Fleet]:
    """From the text of a ship or fleet file, Firecon's or ftLibShip's, a share code or a post."""
    text = text.removeprefix("\ufeff")
    if code := SHARE_CODE.fullmatch(text.strip()):
        text = unpack(code[1], source)
    elif is_post(text, source):
        return [_posted(post, source, rules) for post in read_post(text, source, rules)]
    if not re.match(r"\s*(\{|\[\s*[{\]])", text) and not source.casefold().endswith(".json"):
        return fleets_in(toml_from(text, source), source, rules, folder, alone)
    return fleets_in(json_from(text, source), source, rules, folder, alone)


def read_fleets(path: Path, rules: Rules) -> list[Fleet]:
    text = read_text(path, DESIGN_LIMIT)
    fleets = fleets_from(text, str(path), rules, path.parent)
    for fleet in fleets:
        fleet.paths.append(path)
    return fleets


def find_fleets(reference: str | Path, rules: Rules, partial: bool = False) -> list[Fleet]:
    """A file if there is one at that path; otherwise a share code, or a catalogue ship.

    A ship that cannot be read is an error. With `partial`, the caller tells of those `left_out`.
    """
    if isinstance(reference, Path) or is_file(Path(reference)):
        return whole(read_fleets(Path(reference), rules), partial)
    if SHARE_CODE.fullmatch(reference.strip()):
        fleets = fleets_from(reference, "share code", rules)
        return whole(fleets, partial)
    ship = catalogue_ship(reference)
    if ship is None:
        if saved := saved_fleets(reference, rules):
            return saved
        hint = nearest_ship(reference, saved_names()) or "; `firecon ships` lists those"
        raise InputError("", f"{quoted(reference)} is neither a file nor a catalogue ship{hint}")
    return [Fleet("", [fleet_ship_of(ship, rules)])]


def find_all(references: list[str], rules: Rules) -> list[Fleet]:
    """With every reference's problems at once. The caller tells of any ship `left_out`."""
    fleets: list[Fleet] = []
    faults = Faults()
    for reference in references:
        with faults.of():
            fleets += find_fleets(reference, rules, partial=True)
    faults.raise_if_any()
    return fleets


def find_ship(reference: str | Path, rules: Rules) -> ShipForm:
    return only_ship(find_fleets(reference, rules), str(reference)[:100]).design
