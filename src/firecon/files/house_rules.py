"""Laying a user's rules file over the built-in values."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firecon.files.disk import is_file, read_toml
from firecon.files.errors import InputError, quoted
from firecon.files.forms import as_key


@dataclass(frozen=True)
class HouseRules:
    """A rules file, read but not yet checked. Its keys are tidied, so that tables can be merged."""

    source: str
    data: dict[str, Any]
    path: Path | None = None

    def name(self) -> str:
        return str(self.data.get("name") or Path(self.source).name)


def _tidied(value: Any, source: str, depth: int = 0) -> Any:
    if not isinstance(value, dict) or depth > 8:
        return value
    tidy: dict[str, Any] = {}
    for key, item in value.items():
        if as_key(key) in tidy:
            raise InputError(source, f"{quoted(key)} is given twice")
        tidy[as_key(key)] = _tidied(item, source, depth + 1)
    return tidy


def house_rules_from(data: dict[str, Any], source: str, path: Path | None = None) -> HouseRules:
    return HouseRules(source, _tidied(data, source), path)


def read_house_rules(path: Path) -> HouseRules:
    return house_rules_from(read_toml(path), str(path), path)


def named_by_scenario(names: Sequence[str], source: str, folder: Path | None) -> list[HouseRules]:
    """The files of a scenario's `rules` key, which lie beside it."""
    found = []
    for name in names:
        paths = [] if folder is None else [folder / name, folder / f"{name}.toml"]
        path = next((path for path in paths if is_file(path)), None)
        if path is None:
            raise InputError(source, f"rules: {quoted(name)} is not a file beside the scenario")
        found.append(read_house_rules(path))
    return found


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, a list too, is replaced whole."""
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result
