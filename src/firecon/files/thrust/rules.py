"""Reading Full Thrust's rules: the built-in file, then any house rules by the same path."""

import functools
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from firecon.files.disk import DATA
from firecon.files.errors import InputError, quoted
from firecon.files.forms import Fault, Form, FormT, Steps, as_key, fault_text, faults_of, fill
from firecon.files.house_rules import (
    FULL_THRUST,
    HouseRules,
    RulesSource,
    find_house_rules,
    merged,
    read_house_rules,
)
from firecon.files.thrust.craft_links import craft_faults
from firecon.files.thrust.modified_fighters import implied_changes
from firecon.files.thrust.rule_entries import Entries
from firecon.files.thrust.rule_forms import SPELLINGS, Edition, RulesForm, SystemKindForm
from firecon.files.thrust.rule_limits import (
    fighter_faults,
    play_faults,
    price_faults,
    system_faults,
)
from firecon.files.thrust.weapon_forms import FighterForm
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import CONTINUUM, EDITION_NAMES, FLEET_BOOK

_FILES = {FLEET_BOOK: ["full-thrust"], CONTINUUM: ["continuum", "continuum-craft"]}

_OTHER_WORDS = {
    "weapons": "a weapon goes under [systems.KIND]",
    "points": "`cost` is the points for each mass, or for a group of fighters",
    "arcs": "`mounts` gives the mass by number of arcs, such as { 1 = 3, 3 = 4 }",
    "range": "a gun reaches one `fire.band` for each of its `fire.dice`; a warhead has a `reach`",
}


def _respelled(value: Any) -> Any:
    """Before the merge, or `armor` would clash with the `armour` beneath it."""
    if not isinstance(value, dict):
        return value
    spellings = {other: key for other, key in SPELLINGS.items() if key not in value}
    return {spellings.get(key, key): _respelled(item) for key, item in value.items()}


def _as_written(steps: Steps, written: Any) -> tuple[Steps, int]:
    """A place in the user's own spelling, and how many of its steps the file lacks."""
    found: list[str | int] = []
    for step in steps:
        if isinstance(step, int):
            if not isinstance(written, list):
                continue  # one value, which stands for a list
            spellings: dict[Any, Any] = {step: step} if step < len(written) else {}
        else:
            keys = written if isinstance(written, dict) else {}
            spellings = {SPELLINGS.get(as_key(key), as_key(key)): key for key in keys}
        if step not in spellings:
            lacking = steps[len(found) :]
            return (*found, *lacking), len(lacking)
        found.append(spellings[step])
        written = written[spellings[step]]
    return tuple(found), 0


def _pointed(cause: str) -> str:
    """A word that authors reach for is answered with the key that does its job."""
    for word, advice in _OTHER_WORDS.items():
        if cause.casefold().startswith(unknown := f'"{word}" is not a key here'):
            return f"{cause[: len(unknown)]}; {advice}"
    return cause


def _problems(faults: list[Fault], rules: HouseRules) -> list[str]:
    """A fault is told where it was written, and not again for each entry that inherits it."""
    placed = []
    nearest: dict[Fault, int] = {}
    for steps, cause in faults:
        written, lacking = _as_written(steps, rules.written)
        kind = steps[-1:], re.sub(r"[\d,]+", "", cause)  # an heir's figures may differ
        nearest[kind] = min(lacking, nearest.get(kind, lacking))
        placed.append((fault_text(written, _pointed(cause)), lacking, kind))
    told = [problem for problem, lacking, kind in placed if lacking == nearest[kind]]
    return list(dict.fromkeys(told))


def _faults_of_the_rest(data: dict[str, Any], faults: list[Fault]) -> list[Fault]:
    """The well-formed entries are checked further, so that every problem is told at once."""
    spoilt = {steps[:2] for steps, _ in faults}

    def sound(table: str, form: type[FormT]) -> dict[str, FormT]:
        entries = data[table].items()
        return {key: form.model_validate(e) for key, e in entries if (table, key) not in spoilt}

    systems, fighters = sound("systems", SystemKindForm), sound("fighters", FighterForm)
    return [*system_faults(systems, data["systems"]), *fighter_faults(fighters)]


def _limits_broken(form: RulesForm) -> list[Fault]:
    return [
        *price_faults(form.prices, form.fighters),
        *system_faults(form.systems, form.systems),
        *fighter_faults(form.fighters),
        *craft_faults(form.fighters, form.gunboats, form.systems),
        *(play_faults(form) if form.edition == FLEET_BOOK else ()),
    ]


class _MergedRules:
    """The rules so far. Each file has to leave them whole, so a fault is that file's."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self.tables = [
            Entries("systems", {"mass", "mounts", "percent", "sized"}),
            Entries("fighters", {"against"}),
        ]

    def take(self, rules: HouseRules, built_in: bool = False) -> RulesForm:
        rules.require_game(FULL_THRUST)
        form = self._overlay(rules, built_in)
        if not built_in and (implied := implied_changes(rules.data, form)):
            return self._overlay(replace(rules, data=implied), built_in)
        return form

    def _overlay(self, rules: HouseRules, built_in: bool) -> RulesForm:
        changes = dict(rules.data)
        faults: list[Fault] = []
        # An invented system has no rule in the book for a log to cite.
        blanks = {} if built_in else {"systems": {"rule": "House"}}
        for entries in self.tables:
            table = changes.pop(entries.table, {})
            if isinstance(table, dict):
                table = {key: _respelled(entry) for key, entry in table.items()}
                faults += entries.take(table, blanks.get(entries.table, {}))
            else:
                faults.append(((entries.table,), "should be a table"))
        self.values = merged(self.values, _respelled(changes))
        data = self.values | {entries.table: entries.written_out() for entries in self.tables}
        try:
            form = RulesForm.model_validate(data)
        except ValidationError as error:
            malformed = faults_of(error)
            faults += malformed + _faults_of_the_rest(data, malformed)
        else:
            faults += _limits_broken(form)
            if not faults:
                return form
        raise InputError(rules.source, *_problems(faults, rules))


@functools.cache
def _built_in(edition: str) -> HouseRules:
    first, *rest = (read_house_rules(DATA / "rules" / f"{name}.toml") for name in _FILES[edition])
    data = functools.reduce(merged, (part.data for part in rest), first.data)
    return HouseRules(first.source, data, data)


@functools.cache
def standard_form(edition: str = FLEET_BOOK) -> RulesForm:
    return _MergedRules().take(_built_in(edition), built_in=True)


@functools.cache
def standard_rules(edition: str = FLEET_BOOK) -> Rules:
    return standard_form(edition).build(standard_rules)


class _EditionKey(Form):
    edition: Edition


def edition_of(keys: object, source: str, otherwise: str) -> str:
    """The edition that a file's top table states, before the rest of it is read."""
    table = keys if isinstance(keys, dict) else {}
    stated = {key: value for key, value in table.items() if as_key(str(key)) == "edition"}
    return fill(_EditionKey, stated, source).edition if stated else otherwise


def edition_named(name: str | None) -> str:
    """As a user gave it, if they did."""
    return edition_of({"edition": name} if name else {}, "", FLEET_BOOK)


def for_edition(files: Sequence[HouseRules], edition: str, usual: str) -> list[HouseRules]:
    """Those that change this edition. A file that states none is for the usual one."""
    return [file for file in files if edition_of(file.data, file.source, usual) == edition]


def thrust_form(house_rules: Sequence[HouseRules] = (), edition: str = FLEET_BOOK) -> RulesForm:
    """The built-in rules with each file laid over them in turn, but for the other edition's."""
    own = for_edition(house_rules, edition, edition)
    if not own:
        return standard_form(edition)
    book = _MergedRules()
    book.take(_built_in(edition), built_in=True)
    return [book.take(rules) for rules in own][-1]


def editions_with(house_rules: Sequence[HouseRules], usual: str) -> Callable[[str], Rules]:
    """Each edition's rules. A file that states no edition is for the usual one."""

    @functools.cache
    def rules_of(edition: str) -> Rules:
        return thrust_form(for_edition(house_rules, edition, usual), edition).build(rules_of)

    return rules_of


def for_another_edition(files: Sequence[RulesSource], edition: str, usual: str) -> list[str]:
    """A note on each file of house rules that a ship of this edition does not follow."""
    return [
        f"The house rules {quoted(file.name())} do not apply: "
        f"they are for the {EDITION_NAMES[own]} edition."
        for file in map(find_house_rules, files)
        if (own := edition_of(file.data, file.source, usual)) != edition
    ]


def load_rules(files: Sequence[RulesSource] = (), edition: str | None = None) -> Rules:
    """From files, or the names of shipped examples. Every file is checked now."""
    edition = edition_named(edition)
    if not files:
        return standard_rules(edition)
    house_rules = [find_house_rules(file) for file in files]
    rules_of = editions_with(house_rules, edition)
    for file in house_rules:
        rules_of(edition_of(file.data, file.source, edition))
    return rules_of(edition)


def stored_rules(data: object, source: str) -> tuple[RulesForm, Rules]:
    """From a record, whose rules are whole and owe nothing to today's built-in ones."""
    return _stored_rules(json.dumps(data), source)


@functools.lru_cache(maxsize=8)  # nearly every stored game has the same rules
def _stored_rules(text: str, source: str) -> tuple[RulesForm, Rules]:
    form = fill(RulesForm, json.loads(text), source)
    if faults := _limits_broken(form):
        raise InputError(source, *(fault_text(*fault) for fault in faults))
    return form, form.build(standard_rules)
