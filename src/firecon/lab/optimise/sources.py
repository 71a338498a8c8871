"""A search's files: its question from the names that a user types, and the fleet that it writes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from firecon.battles.captains import bot_paths
from firecon.files.disk import is_file, refuse_to_overwrite, write_text
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_lookup
from firecon.files.house_rules import HouseRules, files_of
from firecon.files.library import Entry, held_by, whole
from firecon.files.scenarios import built_in_scenarios, find_scenario
from firecon.files.stored_library import store_path, stored_entries
from firecon.files.thrust.club_formats import find_format, with_format_rules
from firecon.files.thrust.exporting import as_ftlibship, as_toml
from firecon.files.thrust.fleet_reading import find_fleets, fleet_from, fleets_in
from firecon.files.thrust.fleets import Fleet, FleetShip, only_ship, ships_of
from firecon.files.thrust.rules import load_rules
from firecon.files.thrust.stat_blocks.writing import as_text
from firecon.files.thrust.two_fleets import one_fleet
from firecon.lab.optimise.opposition import rules_of, thrust_scenario
from firecon.lab.optimise.question import Best, Question, ScenarioSide
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import FLEET_BOOK

Reference = str | Path

GAUNTLET = "gauntlet"

_WRITERS = {".json": as_ftlibship, ".txt": as_text}


def saved_ships(entries: Sequence[Entry], rules: Rules) -> list[FleetShip]:
    """The library's designs, and those in its fleets, but for any that these rules cannot read."""
    ships: list[FleetShip] = []
    # By id, since saving an entry again moves it in the library's own order.
    for entry in sorted(entries, key=lambda entry: (entry.kind, entry.id)):
        for saved in held_by(entry) if entry.kind == "fleet" else [whole(entry)]:
            with suppress(InputError):
                ships += ships_of(saved.read(lambda keys, at: fleets_in(keys, at, rules, None)))
    return ships


def _is_scenario(name: str) -> bool:
    return is_file(Path(name)) or as_lookup(name) in map(as_lookup, built_in_scenarios())


def _enemy(reference: Reference, files: Sequence[HouseRules]) -> Fleet | ScenarioSide | None:
    text = str(reference)
    if not is_file(Path(reference)):
        if as_lookup(text) in (GAUNTLET, f"the{GAUNTLET}"):
            return None
        # A path may hold a colon, and so may a side's name.
        cuts = [(text[:at].strip(), text[at + 1 :]) for at, mark in enumerate(text) if mark == ":"]
        for name, side in [*cuts, (text, "")]:
            if _is_scenario(name):
                setup = find_scenario(name, files)
                sides = thrust_scenario(setup).sides
                if as_lookup(side) in (known := list(map(as_lookup, sides))):
                    return ScenarioSide(setup, known.index(as_lookup(side)))
                if side.strip():
                    raise InputError(name, f"{quoted(side)} is not a side{suggestion(side, sides)}")
                wanted = " or ".join(quoted(f"{name}:{each}") for each in sides)
                raise InputError(name, f"is a scenario; name the enemy's side, as in {wanted}")
    return one_fleet(reference, load_rules(files))


def with_sources(
    question: Question,
    against: Reference,
    in_scenario: bool = False,
    format: Reference | None = None,
    designs: Sequence[Reference] = (),
    refit: Reference | None = None,
    compare: Reference | None = None,
    output: Path | None = None,
) -> tuple[Question, list[Path]]:
    """The question with those and the user's library read into it, and the files that it uses.

    The `output` is checked now, so that a slip costs no time.
    """
    if output and output.suffix.casefold() not in (".toml", *_WRITERS):
        raise InputError(str(output), "should end in .toml, .json (ftLibShip's) or .txt")
    question = replace(question, rules=with_format_rules(format, question.rules))
    enemy = _enemy(against, question.rules)
    paths = [store_path(), *bot_paths(question.captains), *files_of(question.rules)]
    if isinstance(enemy, ScenarioSide):
        enemy = replace(enemy, in_scenario=in_scenario)
        paths += enemy.setup.paths
    elif in_scenario:
        raise InputError("", "to fight in a scenario, give the enemy as SCENARIO:SIDE")
    elif enemy is not None:
        paths += enemy.paths
    rules = rules_of(replace(question, against=enemy)).of(FLEET_BOOK)  # for files that state none
    offered = [fleet for reference in designs for fleet in find_fleets(reference, rules)]
    refitted = [] if refit is None else find_fleets(refit, rules)
    compared = [] if compare is None else [one_fleet(compare, rules)]
    paths += [path for fleet in (*offered, *refitted, *compared) for path in fleet.paths]
    paths += [] if format is None else filter(is_file, [Path(format), Path(f"{format}.toml")])
    if output:
        refuse_to_overwrite([output], paths)
        paths.append(output)
    whole_question = replace(
        question,
        against=enemy,
        format=None if format is None else find_format(format, rules, question.rules),
        designs=[replace(ship, name=ship.design.name) for ship in ships_of(offered)],
        library=[] if refitted or question.designs_only else saved_ships(stored_entries(), rules),
        refit=only_ship(refitted, str(refit)[:100]) if refitted else None,
        compare=next(iter(compared), None),
    )
    return whole_question, paths


def write_best(best: Best, question: Question, path: Path) -> list[str]:
    """It returns what the user should know of the file."""
    rules = rules_of(question)
    fleets = [fleet_from(best.winner.fleet, str(path), rules)]
    write = _WRITERS.get(path.suffix.casefold())
    text, notes = write(fleets, rules) if write else as_toml(fleets)
    write_text(path, text)
    return notes
