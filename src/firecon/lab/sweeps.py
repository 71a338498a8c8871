"""How a result moves as one rule value, option or scenario key changes."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_key, as_lookup
from firecon.files.house_rules import HouseRules, house_rules_from
from firecon.files.setup import Setup
from firecon.lab.intervals import Estimate, paired_change, paired_rate
from firecon.lab.trials import Trials, edited, scenario_keys

MOST_VALUES = 20

Reader = Callable[[Sequence[HouseRules]], Setup]  # the scenario, with these rules on top


@dataclass(frozen=True)
class Point:
    value: Any
    share: Estimate  # the first side's
    change: Estimate  # from the first value, battle by battle
    sharpened_share: Estimate  # the same two, allowing for luck
    sharpened_change: Estimate


@dataclass(frozen=True)
class Sweep:
    key: str
    side: str
    points: list[Point]

    def most_even(self) -> Point:
        return min(self.points, key=lambda point: abs(point.sharpened_share.value - 0.5))


def parse_sweep(text: str) -> tuple[str, list[Any]]:
    """`KEY=A,B,C`. The values are TOML, and plain words need no quotes."""
    key, _, listed = text.partition("=")
    try:
        values = tomllib.loads(f"values = [{listed}]")["values"]
    except (ValueError, RecursionError):
        values = [word.strip() for word in listed.split(",")]
    if not key.strip() or not 2 <= len(values) <= MOST_VALUES:
        reason = (
            f"should give a key and 2 to {MOST_VALUES} values, as in options.aft_fire=true,false"
        )
        raise InputError("sweep", f"{quoted(text)} {reason}")
    return key.strip(), values


def _called(item: Any, step: str) -> bool:
    """Whether a side, a unit or a piece of terrain has this name or design."""
    names = [item.get("name"), item.get("design")] if isinstance(item, dict) else []
    wanted = as_lookup(step)
    return any(wanted in (as_lookup(n), as_lookup(n.split("/")[-1])) for n in names if n)


def _place(keys: Any, step: str) -> int | str:
    """A list's item goes by its number from 1, or else by a name that no other has."""
    if isinstance(keys, dict):
        found: list[Any] = (
            [step] if step in keys else [k for k in keys if as_key(k) == as_key(step)]
        )
        known = list(keys)
    else:
        items = keys if isinstance(keys, list) else []
        known = [str(n + 1) for n in range(len(items))]
        named = [n for n, item in enumerate(items) if _called(item, step)]
        found = [known.index(step)] if step in known else named
    if len(found) > 1:
        raise ValueError("is more than one thing in the scenario; give its number")
    if not found:
        raise ValueError(f"is not in the scenario{suggestion(step, known)}")
    place: int | str = found[0]
    return place


def _set(keys: Any, path: list[str], value: Any) -> None:
    for depth, step in enumerate(path, 1):
        try:
            place = _place(keys, step)
        except ValueError as error:
            raise InputError("sweep", f"{quoted('.'.join(path[:depth]))} {error}") from None
        if depth == len(path):
            keys[place] = value
        keys = keys[place]


def _paths_to(wanted: str, keys: Any, above: str = "") -> Iterator[str]:
    """Those where a key of this name has a value."""
    items = enumerate(keys, 1) if isinstance(keys, list) else ()
    for step, item in keys.items() if isinstance(keys, dict) else items:
        if step == wanted and item is not None:
            yield f"{above}{step}"
        yield from _paths_to(wanted, item, f"{above}{step}.")


def _variant(read: Reader, setup: Setup, key: str, value: Any) -> Setup:
    # Messages about a scenario name a place as `sides[2].units[1]`.
    path = [step.strip() for step in re.sub(r"\[(\d+)]", r".\1", key).split(".")]
    keys, first = scenario_keys(setup), as_key(path[0])
    # A Full Thrust option is read with the rules, since `bogeys` adds ships to the scenario.
    option = first == "options" and setup.basis.edition
    if first in keys and not option:
        _set(keys, path, value)
        try:
            return edited(setup, keys)
        except InputError as error:
            raise InputError(f"With {key} = {value!s:.60}", *error.problems) from None
    if first not in setup.document["rules"] and not option:
        hint = suggestion(first, [*keys, *setup.document["rules"]])
        if deeper := list(islice(_paths_to(first, keys), 3)):
            hint = f"; give its whole place, such as {' or '.join(deeper)}"
        raise InputError("sweep", f"{quoted(path[0])} is not in the scenario or its rules{hint}")
    for step in reversed(path):
        value = {step: value}
    edition = {"edition": setup.basis.edition} if setup.basis.edition else {}
    return read([house_rules_from(edition | value, "sweep")])


def sweep(read: Reader, key: str, values: Sequence[Any], battles: int, trials: Trials) -> Sweep:
    """A key is a scenario's, with list items named or counted from 1, or else a rules file's."""
    setup = read([])
    variants = [_variant(read, setup, key, value) for value in values]
    pairs = max(2, battles // (2 * len(values)))
    found = trials.compare(variants, pairs)
    unchanged = Estimate(0.0, 0.0, 0.0)
    points = [
        Point(
            value,
            paired_rate(shares.sample()),
            paired_change(changes.sample()) if place else unchanged,
            paired_rate(shares.sample(), shares.correction()),
            paired_change(changes.sample(), changes.correction()) if place else unchanged,
        )
        for place, (value, shares, changes) in enumerate(
            zip(values, found.shares, found.changes, strict=True)
        )
    ]
    return Sweep(key, setup.scenario.sides[0], points)
