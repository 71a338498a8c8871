"""Finding a user's rules file, and laying it over the built-in values."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firecon.files.disk import DATA, is_file, read_toml
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_key, as_lookup, upgraded

FULL_THRUST = "Full Thrust"
GALACTICA = "Galactica"
INVENTED = "An invented one needs its house rules (--rules)"

# The keys that give away a file's game. Both games have a table of fighters.
_TABLES = {
    FULL_THRUST: {"prices", "systems", "options"},
    GALACTICA: {"values", "duellists", "ships", "quick"},
}
_FIGHTER_KEYS = {
    FULL_THRUST: {"like", "cost", "move", "endurance", "protection", "against"},
    GALACTICA: {"points", "speed", "dogfight", "damage_points", "turbos", "qse", "gun_modifier"},
}
_DEEPEST = 10


@dataclass(frozen=True)
class HouseRules:
    """A rules file, read but not yet checked. Its keys are tidied, so that tables can be merged."""

    source: str
    data: dict[str, Any]
    written: dict[str, Any]  # the same with the user's own keys, for messages
    path: Path | None = None

    def name(self) -> str:
        return str(self.data.get("name") or Path(self.source).name)

    def games(self) -> set[str]:
        """Those that its keys belong to."""
        games = {name for name, tables in _TABLES.items() if tables & self.data.keys()}
        fighters = self.data.get("fighters")
        if not games and isinstance(fighters, dict):
            keys = {k for entry in fighters.values() if isinstance(entry, dict) for k in entry}
            games = {name for name, signs in _FIGHTER_KEYS.items() if signs & keys}
        return games

    def require_game(self, game: str) -> None:
        if "sides" in self.data or {"hull", "mass"} <= self.data.keys():
            what = "a scenario" if "sides" in self.data else "a ship"
            raise InputError(self.source, f"is {what}, not house rules")
        if {"limit", "book_designs_only", "banned_systems"} & self.data.keys():
            raise InputError(self.source, "is a club format, not house rules; use --format for it")
        if (games := self.games()) and game not in games:
            raise InputError(self.source, f"looks like rules for {games.pop()}, and this is {game}")


RulesSource = Path | HouseRules  # a file, the name of an example, or rules already read


def _tidied(value: Any, source: str, steps: tuple[str, ...] = ()) -> Any:
    if not isinstance(value, dict):
        return value
    if len(steps) > _DEEPEST:
        raise InputError(source, "is nested too deeply")
    tidy: dict[str, Any] = {}
    for key, item in value.items():
        if as_key(key) in tidy:
            raise InputError(source, f"{quoted('.'.join((*steps, key)))} is given twice")
        tidy[as_key(key)] = _tidied(item, source, (*steps, key))
    return tidy


def house_rules_from(data: dict[str, Any], source: str, path: Path | None = None) -> HouseRules:
    data = upgraded("rules", data, source)  # before it is merged with other files
    return HouseRules(source, _tidied(data, source), data, path)


def read_house_rules(path: Path) -> HouseRules:
    data = read_toml(path)
    if not data:
        raise InputError(str(path), "holds no rules")
    return house_rules_from(data, str(path), path)


def example_rules() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "rules" / "examples").glob("*.toml"))}


def _example(name: str) -> Path | None:
    examples = {as_lookup(stem): path for stem, path in example_rules().items()}
    return examples.get(as_lookup(name))


def find_house_rules(reference: RulesSource) -> HouseRules:
    """A file if there is one at that path, and otherwise a shipped example."""
    if isinstance(reference, HouseRules):
        return reference
    if not is_file(reference) and is_file(Path(f"{reference}.toml")):
        reference = Path(f"{reference}.toml")
    if is_file(reference) or reference.suffix or len(reference.parts) > 1:
        return read_house_rules(reference)
    example = _example(str(reference))
    if example is None:
        hint = suggestion(str(reference), example_rules())
        raise InputError("", f"{quoted(reference)} is neither a rules file nor an example{hint}")
    return read_house_rules(example)


def files_of(rules: Sequence[RulesSource]) -> list[Path]:
    """Those that a command must not write over."""
    return [path for source in rules if (path := find_house_rules(source).path)]


def named_by_scenario(
    names: Sequence[str], source: str, folder: Path | None, kind: str = "scenario"
) -> list[HouseRules]:
    """The files of a `rules` key, which lie beside its file or are shipped examples."""
    found = []
    for name in names:
        paths = [] if folder is None else [folder / name, folder / f"{name}.toml"]
        path = next((path for path in paths if is_file(path)), None) or _example(name)
        if path is None:
            cause = f"is not a file beside the {kind}, nor an example"
            hint = suggestion(name, example_rules())
            raise InputError(source, f"rules: {quoted(name)} {cause}{hint}")
        found.append(read_house_rules(path))
    return found


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, a list too, is replaced whole."""
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result
