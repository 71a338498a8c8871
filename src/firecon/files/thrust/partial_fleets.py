"""Importing what can be read of a TOML fleet that has bad lines."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from firecon.files.disk import toml_from
from firecon.files.errors import InputError, quoted
from firecon.files.forms import as_lookup, place
from firecon.files.setup import MOST_UNITS
from firecon.files.thrust.fleet_reading import fleet_from, fleets_from, tidy_keys
from firecon.files.thrust.fleets import Fleet
from firecon.thrust.design.rules import Rules


def readable_fleets(text: str, source: str, rules: Rules) -> list[Fleet]:
    """As `fleets_from`, but the bad lines of a TOML fleet are `left_out` if any line is good."""
    try:
        return fleets_from(text, source, rules)
    except InputError:
        with suppress(InputError):
            fleet = _good_lines(tidy_keys(toml_from(text, source)), source, rules)
            if fleet.ships and fleet.left_out:
                return [fleet]
        raise


def _good_lines(keys: dict[str, Any], source: str, rules: Rules) -> Fleet:
    lines, designs = keys.pop("ships", None) or keys.pop("units", None), keys.pop("designs", {})
    if not isinstance(lines, list) or len(lines) > MOST_UNITS or not isinstance(designs, dict):
        raise InputError(source, "holds no fleet")
    by_name: dict[str, dict[str, Any]] = {}
    for name, design in designs.items():
        by_name.setdefault(as_lookup(name), {})[name] = design
    used: dict[str, Any] = {}
    good, left_out = [], []
    for number, line in enumerate(lines):
        name = str(tidy_keys(line).get("design", ""))
        own = by_name.get(as_lookup(name), {})
        try:
            fleet_from(keys | {"designs": own, "ships": [line]}, "", rules)
        except InputError as error:
            cause = "; ".join(re.sub(r"^ships\[1][.:] ?", "", each) for each in error.problems)
            named = "" if quoted(name) in cause or not name else f" ({quoted(name)})"
            left_out.append(f"{place('ships', number)}{named}: {cause}")
        else:
            good.append(line)
            used |= own
    fleet = fleet_from(keys | {"designs": used, "ships": good}, source, rules)
    return replace(fleet, left_out=tuple(left_out))
