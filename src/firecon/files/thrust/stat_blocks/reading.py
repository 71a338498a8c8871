"""Reading the ships and fleets of a post."""

import re
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from pathlib import PurePath
from typing import Any

from firecon.files.errors import InputError, quoted
from firecon.files.forms import Form, Name, fill
from firecon.files.setup import MOST_UNITS
from firecon.files.thrust.catalogue import catalogue_ship, nearest_ship
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.ships import ShipForm
from firecon.files.thrust.stat_blocks import frame, loadout
from firecon.files.thrust.stat_blocks.fleet_lists import without_count
from firecon.files.thrust.stat_blocks.frame import Facts
from firecon.files.thrust.stat_blocks.items import SYSTEM, UNKNOWN, Line, is_plain_title
from firecon.files.thrust.stat_blocks.lines import numbered_lines
from firecon.files.thrust.stat_blocks.names import Names
from firecon.files.thrust.stat_blocks.notes import Notes, where
from firecon.files.thrust.stat_blocks.scanning import Scanner
from firecon.files.thrust.stat_blocks.splitting import blocks, has_frame, is_listed, scanned
from firecon.files.thrust.stat_blocks.sums import check_sums, prices, stated_npv
from firecon.files.thrust.stat_blocks.systems import Systems
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import CONTINUUM, EDITION_NAMES, FLEET_BOOK

_EDITION_FACTS = {"continuum": CONTINUUM, "fleet_book": FLEET_BOOK}
_CONTINUUM_FACTS = (
    *("stealth", "flawed", "beta_arcs", "advanced_ftl", "gunboats"),
    *("regenerating", "regenerative", "all_regenerative"),
)
_FLEET_FACTS = {"fleet": "name", "description": "description", "limit": "limit", "basis": "points"}
_NO_SHIP = (
    'is not TOML, JSON or a ship as text, which has at least a line such as "Mass: 30", '
    'or a catalogue ship such as "2 x Huron"'
)
_MOST_UNKNOWN = 50  # entries of a fleet list; later ones are merely not understood

PostedShip = tuple[ShipForm, str, LoadoutForm, tuple[str, ...]]  # its own name, and the notes


class _Named(Form):
    named: Name


@dataclass
class PostedFleet:
    """`head` has the keys of a fleet file, less its ships. A lone ship has none."""

    head: dict[str, Any]
    ships: list[PostedShip] = field(default_factory=list)
    left_out: tuple[str, ...] = ()  # each ship that could not be read, and why


def _stated_edition(block: list[Line]) -> str | None:
    stated = (_EDITION_FACTS.get(key) for line in block for key in line.facts())
    return next(filter(None, stated), None)


def _is_preamble(line: Line) -> bool:
    return not line.title and line.facts().keys() <= _EDITION_FACTS.keys()


def _systems(facts: Facts, rules: Rules, mass: int, notes: Notes, stated: bool = False) -> Systems:
    systems = Systems(rules, mass, notes, stated and rules.edition == CONTINUUM)
    for line in facts.block:
        for item in line.items:
            if item.what in (SYSTEM, UNKNOWN):
                systems.add(line, item)
            elif "inert" in item.facts:
                systems.add_inert(line, item)
    if rules.edition != CONTINUUM:
        systems.misfits += sum(key in facts for key in _CONTINUUM_FACTS)
    return systems


def _likeliest_edition(ships: list[list[Line]], rules: Rules) -> str:
    """That of `rules`, unless another knows more of what the ships have."""
    facts = [Facts(block, Notes()) for block in ships]

    def misfits(edition: str) -> int:
        return sum(_systems(each, rules.of(edition), 1, Notes()).misfits for each in facts)

    usual = misfits(rules.edition)
    others = (edition for edition in EDITION_NAMES if usual and edition != rules.edition)
    return next((edition for edition in others if misfits(edition) < usual), rules.edition)


def _settled(ship: ShipForm, facts: Facts, rules: Rules, notes: Notes) -> ShipForm:
    """What the text leaves open is chosen to match its price, or else to fit its mass."""
    claim = stated_npv(facts)
    ftl_open = "ftl" not in facts and "no_ftl" not in facts
    options = [ship]
    if ftl_open:
        fitted = ship.model_copy(update={"ftl": True})
        fits = price(fitted.build(), rules).mass_used <= ship.mass
        options.insert(0 if fits else 1, fitted)
    if ship.edition == FLEET_BOOK and rules.prices.is_small(ship.hull):
        options += [option.model_copy(update={"book_hull": True}) for option in options]
    matching = [each for each in options if claim and claim in prices(each, rules)[0]]
    chosen = (matching or options)[0]
    if ftl_open:
        why = "matches the price" if matching else "fits" if chosen.ftl else "leaves no room for it"
        assumed = (
            "a drive, which" if chosen.ftl else "none, which" if matching else "none: the rest"
        )
        notes.of_ship.append(f"FTL is not stated; assumed {assumed} {why}.")
    if chosen.book_hull and not ship.book_hull:
        notes.of_ship.append("Its small hull is priced as in the Fleet Book, to match the price.")
    return chosen


def _note_lines(block: list[Line], notes: Notes) -> None:
    listed = interrupted = False
    for line in block:
        notes.unread(line, *line.unread)
        if line.last and not line.remark:
            notes.add(line, "read as one line.")
        if interrupted and line.has_systems():
            notes.add(line, "this comes after a remark, and is taken as more of the same ship.")
        interrupted = (interrupted or (listed and line.remark)) and not line.has_systems()
        listed |= line.has_systems()


def _ship(block: list[Line], rules: Rules, why: str) -> list[PostedShip]:
    """Each copy of the block's ship. `why` tells how an edition that is not stated was chosen."""
    notes = Notes()
    facts = Facts(block, notes)
    _note_lines(block, notes)
    keys = frame.names(facts, notes) | {"edition": rules.edition}
    mass, faction = frame.ship_mass(facts, notes), keys.get("faction", "")
    notes.of_ship += [why] if why else []
    keys |= {"mass": mass} | frame.hull(facts, mass, faction, notes) | frame.armour(facts, notes)
    keys |= frame.drives(facts, faction, notes) | {"stealth": facts.number("stealth") or 0}
    keys |= {key: key in facts for key in ("civilian", "flawed", "beta_arcs")}
    systems = _systems(facts, rules, mass, notes, stated=not why)
    choices = loadout.choices(facts, systems)
    keys |= {"systems": [each.keys for each in systems.fitted], "unknown": systems.unknown}
    ship = fill(ShipForm, keys, "", rules=rules)
    ship.loadout = loadout.checked(choices, ship.build(), rules, notes)
    ship = _settled(ship, facts, rules, notes)
    others = [key for key, edition in _EDITION_FACTS.items() if edition != rules.edition]
    for key in [*others, *(() if "fleet" in facts else _FLEET_FACTS)]:
        if key in facts:
            notes.about(*facts.places[key], "does not apply to this ship, and was left out.")
    check_sums(ship, facts, systems.fitted, rules, notes)
    return _copies(ship, ship.loadout, facts, notes)


def _listed_ship(block: list[Line], rules: Rules) -> list[PostedShip]:
    notes = Notes()
    facts = Facts(block, notes)
    line, _ = facts.places["listed"]
    ship = catalogue_ship(facts.stated["listed"])
    assert ship is not None
    notes.unread(line, *line.unread)
    fighters = loadout.listed_fighters(line, notes)
    chosen = loadout.checked(fighters, ship.build(), rules, notes) if fighters else ship.loadout
    bill, craft = price(ship.build(), rules), chosen.bill(ship.build(), rules)
    each = bill.npv, bill.npv + craft.npv, bill.cpv, bill.cpv + craft.cpv
    fair = [points * count for points in each for count in (1, facts.number("copies") or 1)]
    if (claim := facts.amount("npv")) and claim not in fair:
        notes.add(line, f"it states {claim:g} points, and one costs {bill.npv + craft.npv:g} NPV.")
    return _copies(ship, chosen, facts, notes)


def _copies(ship: ShipForm, chosen: LoadoutForm, facts: Facts, notes: Notes) -> list[PostedShip]:
    own_names = [fill(_Named, item.facts, "").named for _, item in facts.each("named")]
    copies = min(max(facts.number("copies") or 1, len(own_names)), MOST_UNITS + 1)
    own_names += [ship.name] * (copies - len(own_names))
    told = tuple(notes.all())
    return [(ship, name, chosen, told) for name in own_names]


def _in_catalogue(line: Line) -> ShipForm | None:
    name = line.facts().get("listed")
    return catalogue_ship(name) if name else None


def _take_title(block: list[Line]) -> str:
    """The last heading above a fleet list, which names the fleet."""
    places = [place for place, line in enumerate(block) if line.title]
    if not places or has_frame(block):
        return ""
    line = block[places[-1]]
    block[places[-1]] = Line(line.number, "")
    return line.title


def _is_counted(block: list[Line]) -> bool:
    return any("copies" in frame.title_parts(line.title, False) for line in frame.headings(block))


def _groups(found: list[list[Line]]) -> list[list[list[Line]]]:
    """The blocks of each fleet.

    Above the first `Fleet:` line each ship stands alone, unless the post counts or lists ships.
    """
    loose = list(takewhile(lambda block: "fleet" not in block[0].facts(), found))
    is_list = any(map(is_listed, loose)) or (
        sum(map(has_frame, loose)) > 1 and any(map(_is_counted, loose))
    )
    groups = [loose] if is_list else [[block] for block in loose]
    for block in found[len(loose) :]:
        if "fleet" not in block[0].facts():
            groups[-1].append(block)
        else:
            groups.append([block])
    return groups


class _Post:
    def __init__(self, source: str, rules: Rules) -> None:
        self.source = source
        self.rules = rules
        self.fleets: list[PostedFleet] = []
        self.ships = 0
        self.edition: str | None = None  # one that is stated above the ships
        self.left_out: list[str] = []
        self.stray = Notes()  # on lines that belong to no ship

    def add(self, group: list[list[Line]]) -> None:
        """A fleet, or a lone ship."""
        stated = next(filter(None, map(_stated_edition, group)), self.edition)
        edition = stated or _likeliest_edition(list(filter(has_frame, group)), self.rules)
        listed = [ship for line in chain(*group) if (ship := _in_catalogue(line))]
        if not stated and any(ship.edition == CONTINUUM for ship in listed):
            edition = CONTINUUM
        if listed:
            self._leave_out_unknown(group)
        title = _take_title(group[0]) if listed and "fleet" not in group[0][0].facts() else ""
        cause = "" if edition == self.rules.edition else ", whose rules have more of these systems"
        why = "" if stated else f"No edition is stated; read as {EDITION_NAMES[edition]}{cause}."
        ships = [ship for block in group for ship in self._ships(block, edition, why)]
        facts = Facts(group[0], Notes()).stated
        if "fleet" in facts:
            head = {key: facts[fact] for fact, key in _FLEET_FACTS.items() if fact in facts}
            self.fleets.append(PostedFleet(head | {"edition": edition}, ships))
        elif len(group) > 1 or (listed and len(ships) > 1):
            path = PurePath(self.source)
            name = title or (path.stem[:120] if path.suffix else "Posted fleet")
            self.fleets.append(PostedFleet({"name": name, "edition": edition}, ships))
        elif ships:
            design, name, _, _ = ships[0]
            alone = len(ships) == 1 and name == design.name
            self.fleets.append(PostedFleet({} if alone else {"name": design.name}, ships))
        above = takewhile(_is_preamble, group[0]) if has_frame(group[0]) else group[0]
        if "fleet" not in facts:
            self.edition = _stated_edition(list(above)) or self.edition

    def _ships(self, block: list[Line], edition: str, why: str) -> list[PostedShip]:
        if not has_frame(block) and not is_listed(block):
            self._pass_over(block)
            return []
        ships = []
        try:
            if _stated_edition(block) not in (None, edition):
                raise InputError("", f"its fleet follows {EDITION_NAMES[edition]}")
            rules = self.rules.of(edition)
            ships = _listed_ship(block, rules) if is_listed(block) else _ship(block, rules, why)
        except InputError as error:
            self._leave_out(block, "; ".join(error.problems[:3]))
        self.ships += len(ships) or 1
        if self.ships > MOST_UNITS:
            raise InputError(self.source, f"holds more than the limit of {MOST_UNITS} ships")
        return ships

    def _leave_out_unknown(self, group: list[list[Line]]) -> None:
        """A list's entries that name no catalogue ship. Its total is wrong without them."""
        for block in (each for each in group if not has_frame(each) and not is_listed(each)):
            for place, line in enumerate(block):
                text, count = without_count(line.text)
                counted = count and count < 100 and not line.remark
                if (counted or is_plain_title(line.title)) and len(self.left_out) < _MOST_UNKNOWN:
                    name = re.sub(r"[ -]class\b.*", "", text, flags=re.IGNORECASE)
                    cause = f"it is not in the catalogue{nearest_ship(name, [])}"
                    self.left_out.append(f"{quoted(text)} in line {line.number}: {cause}")
                    block[place] = Line(line.number, "")

    def _pass_over(self, block: list[Line]) -> None:
        """Of lines with no ship, only an edition and a fleet's heading are understood."""
        known = _EDITION_FACTS.keys() | (_FLEET_FACTS if "fleet" in block[0].facts() else {})
        Facts(block, self.stray)
        for line in block:
            if line.unread or line.title or any(not i.facts.keys() & known for i in line.items):
                self.stray.unread(line, line.text)

    def _leave_out(self, block: list[Line], cause: str) -> None:
        lines = [line for line in block if line.text]
        last = lines[-1].last or lines[-1].number
        span = replace(lines[0], last=last if last > lines[0].number else 0)
        names = [line.facts().get("name") for line in block]
        name = next(filter(None, names + [line.title for line in frame.headings(block)]), "")
        ship = quoted(name) if name else "a ship"
        self.left_out.append(f"{ship} in {where(span).lower()}: {cause}")
        self.stray.add(span, f"{ship} was left out.")


def read_post(text: str, source: str, rules: Rules) -> list[PostedFleet]:
    """What belongs to no ship is told with the first ship."""
    post = _Post(source, rules)
    lines = scanned(numbered_lines(text, source), Scanner(Names(rules)), source)
    for group in _groups(blocks(lines)):
        post.add(group)
    first = next((fleet for fleet in post.fleets if fleet.ships), None)
    if first:
        design, name, chosen, notes = first.ships[0]
        first.ships[0] = design, name, chosen, (*notes, *post.stray.all())
        first.left_out = tuple(str(InputError(source, fault)) for fault in post.left_out)
    elif post.stray.all() or not post.fleets:
        raise InputError(source, *post.left_out or [_NO_SHIP])
    return post.fleets
