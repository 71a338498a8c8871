"""Club formats: what a club or a tournament allows in a fleet, and checking a fleet against one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from firecon.files.disk import DATA, is_file, read_toml
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import (
    FileForm,
    Name,
    Prose,
    Real,
    Whole,
    as_key,
    as_lookup,
    fill,
    listed,
    one_of,
)
from firecon.files.thrust.book_designs import Listing, differences, essentials, listings_of
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import EDITION_NAMES, FLEET_BOOK, Design

_MOST_NAMED = 3  # ships in one sentence
_OTHER_FILES = {"ships": "a fleet", "hull": "a ship", "sides": "a scenario"}


def _not_a_number(value: object) -> object:
    if isinstance(value, int | float) or str(value).strip().isdigit():
        raise ValueError('is "npv" or "cpv"; give the number of points as `limit`')
    return value


def _percent(value: object) -> object:
    if isinstance(value, float) and 0 < value <= 1:
        raise ValueError(f"is a percentage; for {value:.0%}, write {value * 100:.0f}")
    return value.strip().removesuffix("%") if isinstance(value, str) else value


Count = Annotated[Whole, Field(ge=0, le=100_000)]
Names = Annotated[list[Name], Field(max_length=200), BeforeValidator(listed)]


class ClubFormat(FileForm):
    """A key that is left out restricts nothing, except `edition`."""

    file_kind = "club format"
    name: Name
    description: Prose = ""
    edition: Annotated[str, one_of(*EDITION_NAMES, "any")] = FLEET_BOOK
    points: Annotated[str, one_of("npv", "cpv"), BeforeValidator(_not_a_number)] = "npv"
    limit: Annotated[Real, Field(gt=0, le=1e9)] | None = None
    factions: Names = []
    one_faction: bool = False
    book_designs_only: bool = False
    fan_designs: bool = False  # whether the catalogue's count as book designs
    largest_ship: Count | None = None  # in mass
    capital_share: Annotated[Real, Field(ge=0, le=100), BeforeValidator(_percent)] | None = None
    capital_mass: Count = 91  # the least of a capital ship (CON-BUILD-1)
    least_ships: Count = 1
    most_ships: Count | None = None
    most_of_one_design: Count | None = None
    most_fighter_groups: Count | None = None
    needs_ftl: bool = False
    banned_systems: Names = []

    spellings: ClassVar[Mapping[str, str]] = {
        "faction": "factions",
        "points_limit": "limit",
        "max_mass": "largest_ship",
        "max_ships": "most_ships",
        "min_ships": "least_ships",
    }

    @field_validator("banned_systems")
    @classmethod
    def _known_kinds(cls, written: list[str], info: ValidationInfo) -> list[str]:
        """A misspelt one would ban nothing."""
        rules, edition = (info.context or {}).get("rules"), info.data.get("edition")
        editions = [edition] if edition in EDITION_NAMES else EDITION_NAMES
        kinds = {kind for each in editions for kind in rules.of(each).systems} if rules else ()
        for kind in written:
            if kinds and as_key(kind) not in kinds:
                hint = suggestion(as_key(kind), kinds)
                raise ValueError(f"{quoted(kind)} is not a kind of system{hint}")
        return list(map(as_key, written))

    @field_serializer("capital_share")
    def _with_its_sign(self, share: float | None) -> str | float | None:
        """A bare 0.5 would be refused when it is read again."""
        return f"{share}%" if share and share <= 1 else share

    @model_validator(mode="after")
    def _consistent(self) -> "ClubFormat":
        if self.most_ships is not None and self.most_ships < self.least_ships:
            raise ValueError(f"most_ships: should be {self.least_ships} or more")
        return self


def format_from(data: dict[str, Any], source: str, rules: Rules) -> ClubFormat:
    """From a file's keys. One with no name takes the file's."""
    keys = set(map(as_key, data))
    if other := next((what for key, what in _OTHER_FILES.items() if key in keys), None):
        raise InputError(source, f"is {other}, not a club format")
    if not keys:
        raise InputError(source, "holds no club format")
    named = data if "name" in keys else {"name": Path(source).stem[:120] or "Club", **data}
    return fill(ClubFormat, named, source, rules=rules)


def example_formats() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "formats").glob("*.toml"))}


def example_format(name: str, rules: Rules) -> ClubFormat:
    for stem, path in example_formats().items():
        if as_lookup(stem) == as_lookup(name):
            return format_from(read_toml(path), path.name, rules)
    hint = suggestion(name, example_formats())
    raise InputError("", f"{quoted(name)} is neither a club format's file nor an example{hint}")


def find_format(reference: str | Path, rules: Rules) -> ClubFormat:
    """A file if there is one at that path, and otherwise a shipped example."""
    path = Path(reference)
    if not is_file(path) and is_file(Path(f"{path}.toml")):
        path = Path(f"{path}.toml")
    if is_file(path) or path.suffix or len(path.parts) > 1:
        return format_from(read_toml(path), str(path), rules)
    return example_format(str(reference), rules)


def _figure(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")


def _several(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def joined(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def _capital_allowance(format: ClubFormat) -> str:
    share, basis = format.capital_share or 0, format.points.upper()
    if format.limit is None or not share:
        return f"{share:g}% of the fleet's points"
    return f"{_figure(format.limit * share / 100)} {basis} ({share:g}% of the limit)"


def terms(format: ClubFormat) -> list[str]:
    """What a format asks, in short phrases."""
    f, basis = format, format.points.upper()
    capitals = f"capital ships (mass {f.capital_mass} or more)"
    most = {"ship": f.most_ships, "fighter group": f.most_fighter_groups}
    phrases = [
        f"{_figure(f.limit)} {basis}" if f.limit else f"No limit to {basis}",
        f"{EDITION_NAMES.get(f.edition, 'either')} edition",
        f.factions and joined(f.factions, "or"),
        f.one_faction and "one faction",
        f.book_designs_only and f"{'catalogue' if f.fan_designs else 'book'} designs only",
        f.largest_ship is not None and f"no ship over mass {f.largest_ship}",
        f.capital_share == 0 and f"no {capitals}",
        f.capital_share and f"{capitals} up to {_capital_allowance(f)}",
        f.least_ships > 1 and f"at least {f.least_ships} ships",
        *("at most " * bool(n) + _several(n, noun) for noun, n in most.items() if n is not None),
        f.most_of_one_design is not None and f"at most {f.most_of_one_design} of one design",
        f.needs_ftl and "FTL on every ship",
        f.banned_systems and f"no {joined(f.banned_systems, 'or').replace('_', ' ')}",
    ]
    return [phrase for phrase in phrases if isinstance(phrase, str)]


@dataclass
class _Alike:
    """The ships of a fleet that share a design and a load-out, which are worked out once."""

    design: Design
    names: list[str]
    points: float  # of one, with its craft
    groups: int
    faults: list[str]
    faction: str


def _book_faults(design: Design, found: list[Listing], format: ClubFormat) -> Iterator[str]:
    """`found` holds the catalogue's ships that it equals."""
    if not found:
        yield f"not a book design{differences(design)}"
    elif not (allowed := [one for one in found if format.fan_designs or not one.fan]):
        yield "a fan design, and the format allows only the Fleet Books' own"
    elif design.faction and as_lookup(design.faction) not in (
        as_lookup(one.faction) for one in allowed
    ):
        yield f"marked {design.faction}, but the design is {allowed[0].faction}/{allowed[0].name}"


def _ship_faults(design: Design, faction: str, format: ClubFormat, rules: Rules) -> Iterator[str]:
    for problem in price(design, rules).problems:
        yield f"an illegal design. {problem}"
    if design.unknown:
        names = joined(dict.fromkeys(quoted(system.name) for system in design.unknown))
        yield f"the price and legality cannot be checked, since Firecon does not know {names}"
    if format.factions and as_lookup(faction) not in map(as_lookup, format.factions):
        has = f"the faction is {faction}" if faction else "no faction is stated"
        yield f"{has}, and the format allows {joined(format.factions, 'or')}"
    elif format.one_faction and not faction:
        yield "no faction is stated, and the format wants one for the whole fleet"
    if format.largest_ship is not None and design.mass > format.largest_ship:
        yield f"the mass is {design.mass}, and the largest allowed is {format.largest_ship}"
    if format.needs_ftl and not design.ftl:
        yield "no FTL drive, and the format needs one on every ship"
    if banned := [f.kind for f in design.fittings if f.kind in format.banned_systems]:
        names = joined(dict.fromkeys(rules.systems[kind].name for kind in banned))
        yield f"fitted with {names}, which the format bans"


def _worked_out(ship: FleetShip, format: ClubFormat, rules: Rules) -> _Alike:
    design = ship.design.build()
    rules = rules.of(design.edition)
    faction = design.faction
    faults: list[str] = []
    if format.book_designs_only or (not faction and (format.factions or format.one_faction)):
        found = listings_of(design)
        # ftLibShip's files state no faction, so a catalogue design takes the catalogue's.
        faction = faction or next((one.faction for one in found), "")
        faults += _book_faults(design, found, format) if format.book_designs_only else []
    faults += _ship_faults(design, faction, format, rules)
    points = ship.points(rules)[format.points == "cpv"]
    return _Alike(design, [], points, len(ship.loadout.groups(design, rules)), faults, faction)


def _fleet_faults(ships: list[_Alike], format: ClubFormat) -> Iterator[str]:
    basis = format.points.upper()
    for edition in dict.fromkeys(each.design.edition for each in ships):
        if format.edition not in (edition, "any"):
            yield (
                f"The fleet follows the {EDITION_NAMES[edition]} edition, "
                f"and the format is for the {EDITION_NAMES[format.edition]} edition."
            )
    total = sum(each.points * len(each.names) for each in ships)
    if format.limit is not None and total > format.limit:
        over = f"{_figure(total - format.limit)} over the limit of {_figure(format.limit)}"
        yield f"The fleet costs {_figure(total)} {basis}, which is {over}."
    if format.capital_share is not None:
        capitals = [each for each in ships if each.design.mass >= format.capital_mass]
        spent = sum(each.points * len(each.names) for each in capitals)
        if spent * 100 > format.capital_share * (format.limit or total):
            allowed = _capital_allowance(format) if format.capital_share else "none"
            yield (
                f"Capital ships (mass {format.capital_mass} or more) cost {_figure(spent)} {basis}"
                f"{'' if format.limit else f' of {_figure(total)}'}, "
                f"and the format allows {allowed}."
            )
    count = sum(len(each.names) for each in ships)
    if count < format.least_ships:
        has = _several(count, "ship")
        yield f"The fleet has {has}, and the format needs at least {format.least_ships}."
    groups = sum(each.groups * len(each.names) for each in ships)
    for noun, number, most in (
        ("ship", count, format.most_ships),
        ("fighter group", groups, format.most_fighter_groups),
    ):
        if most is not None and number > most:
            yield f"The fleet has {_several(number, noun)}, and the format allows {most or 'none'}."
    factions = {as_lookup(each.faction): each.faction for each in ships if each.faction}
    if format.one_faction and len(factions) > 1:
        yield f"The fleet mixes {joined(factions.values())}, and the format allows one faction."
    if (most := format.most_of_one_design) is not None:
        for name, number in _copies(ships):
            if number > most:
                has = f"{_several(number, 'ship')} of the design {name}"
                yield f"The fleet has {has}, and the format allows {most}."


def _copies(ships: list[_Alike]) -> list[tuple[str, int]]:
    """A design under another name is the same design."""
    counts: Counter[object] = Counter()
    names: dict[object, str] = {}
    for each in ships:
        key = essentials(each.design)
        counts[key] += len(each.names)
        names.setdefault(key, each.design.name)
    return [(names[key], count) for key, count in counts.items()]


def breaches(fleet: Fleet, format: ClubFormat, rules: Rules) -> list[str]:
    """A sentence for each way in which the fleet breaks the format.

    The format's own limit and kind of points are used, not the fleet's.
    """
    alike: dict[tuple[int, str], _Alike] = {}
    for ship in fleet.ships:
        key = id(ship.design), repr(vars(ship.loadout))
        if key not in alike:
            alike[key] = _worked_out(ship, format, rules)
        alike[key].names.append(ship.name)
    sentences = list(_fleet_faults(list(alike.values()), format))
    culprits: dict[str, dict[str, None]] = {}
    for each in alike.values():
        for fault in each.faults:
            culprits.setdefault(fault, {}).update(dict.fromkeys(each.names))
    for fault, names in culprits.items():
        shown = list(names)
        if len(shown) > _MOST_NAMED + 1:
            shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
        sentences.append(f"{joined(shown)}: {fault}.")
    return sentences


@dataclass(frozen=True)
class FormatVerdict:
    format: str  # its name
    terms: list[str]
    points: str  # npv or cpv
    total: float
    limit: float | None
    valid: bool
    breaches: list[str]


def verdict(fleet: Fleet, format: ClubFormat, rules: Rules) -> FormatVerdict:
    found = breaches(fleet, format, rules)
    total = sum(ship.points(rules)[format.points == "cpv"] for ship in fleet.ships)
    return FormatVerdict(
        format.name, terms(format), format.points, total, format.limit, not found, found
    )


def verdicts(fleets: list[Fleet], format: ClubFormat, rules: Rules) -> list[FormatVerdict]:
    """One for each. Ships that are in no fleet count as one fleet, and share its verdict."""
    loose = [ship for fleet in fleets if not fleet.name for ship in fleet.ships]
    shared = verdict(Fleet("", loose), format, rules)
    return [verdict(fleet, format, rules) if fleet.name else shared for fleet in fleets]
