"""Club formats: what a club or a tournament allows in a fleet."""

from collections.abc import Mapping, Sequence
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
    Form,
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
from firecon.files.house_rules import (
    INVENTED,
    HouseRules,
    RulesSource,
    find_house_rules,
    named_by_scenario,
)
from firecon.files.setup import RulesFiles
from firecon.files.thrust.rules import edition_of
from firecon.files.words import figure, joined, plural
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import EDITION_NAMES, FLEET_BOOK

_OTHER_FILES = {"ships": "a fleet", "hull": "a ship", "sides": "a scenario"}
_OTHER_FILES |= dict.fromkeys(("systems", "prices", "options", "fighter_mods"), "house rules")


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
    rules: RulesFiles = []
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
                hint = f"{suggestion(as_key(kind), kinds) or '.'} {INVENTED}"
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


class _RulesKey(Form):
    rules: RulesFiles = []


def rules_named(data: dict[str, Any], source: str) -> list[str]:
    """They are read first, since the other keys may need them."""
    stated = {key: value for key, value in data.items() if as_key(key) == "rules"}
    return fill(_RulesKey, stated, source).rules


def rules_name(path: str) -> str:
    """What a format's `rules` and a file's name are matched by."""
    return as_lookup(Path(path).name.casefold().removesuffix(".toml"))


def _in_force(name: str, source: str, files: Sequence[HouseRules]) -> HouseRules:
    """It is matched by name, so that an uploaded format makes the server read no path."""
    for file in files:
        if rules_name(file.source) == rules_name(name):
            return file
    raise InputError(source, f"needs the house rules {quoted(name)}. Open that file too")


def format_from(
    data: dict[str, Any], source: str, rules: Rules, files: Sequence[HouseRules] = ()
) -> ClubFormat:
    """From a file's keys. `files` are the house rules that `rules` were made from."""
    keys = set(map(as_key, data))
    if other := next((what for key, what in _OTHER_FILES.items() if key in keys), None):
        raise InputError(source, f"is {other}, not a club format")
    if not keys:
        raise InputError(source, "holds no club format")
    named = data if "name" in keys else {"name": Path(source).stem[:120] or "Club", **data}
    own = {name: _in_force(name, source, files) for name in rules_named(data, source)}
    format = fill(ClubFormat, named, source, rules=rules)
    for name, file in own.items():
        if format.edition not in ("any", edition_of(file.data, file.source, format.edition)):
            raise InputError(source, f"rules: {quoted(name)} is for the other edition")
        if format.edition not in ("any", edition_of(file.data, file.source, rules.edition)):
            raise InputError(source, f'rules: {quoted(name)} needs edition = "{format.edition}"')
    return format


def example_formats() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "formats").glob("*.toml"))}


def example_format(name: str, rules: Rules) -> ClubFormat:
    for stem, path in example_formats().items():
        if as_lookup(stem) == as_lookup(name):
            return format_from(read_toml(path), path.name, rules)
    hint = suggestion(name, example_formats())
    raise InputError("", f"{quoted(name)} is neither a club format's file nor an example{hint}")


def _file_at(reference: str | Path) -> Path | None:
    """None for what can only be an example's name."""
    path = Path(reference)
    if not is_file(path) and is_file(Path(f"{path}.toml")):
        return Path(f"{path}.toml")
    return path if is_file(path) or path.suffix or len(path.parts) > 1 else None


def with_format_rules(
    reference: str | Path | None, given: Sequence[RulesSource]
) -> list[HouseRules]:
    """The house rules that a format names, and then any others that were given."""
    files = [find_house_rules(source) for source in given]
    if reference is None or (path := _file_at(reference)) is None:
        return files
    names = rules_named(read_toml(path), str(path))
    own = named_by_scenario(names, str(path), path.parent, "format")
    return own + [file for file in files if all(file.data != each.data for each in own)]


def find_format(
    reference: str | Path, rules: Rules, files: Sequence[HouseRules] = ()
) -> ClubFormat:
    """A file if there is one at that path, and otherwise a shipped example."""
    if path := _file_at(reference):
        return format_from(read_toml(path), str(path), rules, files)
    return example_format(str(reference), rules)


def capital_allowance(format: ClubFormat) -> str:
    share, basis = format.capital_share or 0, format.points.upper()
    if format.limit is None or not share:
        return f"{share:g}% of the fleet's points"
    return f"{figure(format.limit * share / 100)} {basis} ({share:g}% of the limit)"


def terms(format: ClubFormat) -> list[str]:
    """What a format asks, in short phrases."""
    f, basis = format, format.points.upper()
    capitals = f"capital ships (mass {f.capital_mass} or more)"
    most = {"ship": f.most_ships, "fighter group": f.most_fighter_groups}
    phrases = [
        f"{figure(f.limit)} {basis}" if f.limit else f"No limit to {basis}",
        f"{EDITION_NAMES.get(f.edition, 'either')} edition",
        f.rules and f"house rules from {joined(f.rules)}",
        f.factions and joined(f.factions, "or"),
        f.one_faction and "one faction",
        f.book_designs_only and f"{'catalogue' if f.fan_designs else 'book'} designs only",
        f.largest_ship is not None and f"no ship over mass {f.largest_ship}",
        f.capital_share == 0 and f"no {capitals}",
        f.capital_share and f"{capitals} up to {capital_allowance(f)}",
        f.least_ships > 1 and f"at least {f.least_ships} ships",
        *(f"at most {plural(n, noun)}" for noun, n in most.items() if n),
        *(f"no {noun}s" for noun, n in most.items() if n == 0),
        f.most_of_one_design is not None and f"at most {f.most_of_one_design} of one design",
        f.needs_ftl and "FTL on every ship",
        f.banned_systems and f"no {joined(f.banned_systems, 'or').replace('_', ' ')}",
    ]
    return [phrase for phrase in phrases if isinstance(phrase, str)]
