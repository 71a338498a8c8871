"""Finding the ships and house rules that a question names. This reads paths."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from firecon.files.errors import InputError
from firecon.files.galactica.values import galactica_rules
from firecon.files.house_rules import HouseRules, RulesSource, find_house_rules
from firecon.files.thrust.fleet_reading import find_fleets, find_ship
from firecon.files.thrust.fleets import only_ship
from firecon.files.thrust.rules import edition_of, load_rules
from firecon.lab.odds_galactica import galactica_odds
from firecon.lab.odds_questions import Question
from firecon.lab.odds_thrust import thrust_odds
from firecon.odds.answers import Odds
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import Design

ShipSource = Design | str | Path


def design_of(ship: ShipSource, rules: Rules) -> Design:
    """One that was loaded already may have been loaded under other rules."""
    design = ship if isinstance(ship, Design) else find_ship(ship, rules).build()
    known = rules.of(design.edition).systems.keys()
    if unknown := sorted({fitting.kind for fitting in design.fittings} - known):
        raise InputError(design.name, f"give `rules` that define {', '.join(unknown)}")
    return design


def house_rules_of(files: Sequence[HouseRules], edition: str | None, usual: str) -> list[str]:
    """The names of those that an answer follows. A file that states no edition is for `usual`."""
    return [
        f.name() for f in files if not edition or edition_of(f.data, f.source, usual) == edition
    ]


def _noted(odds: Odds, files: Sequence[HouseRules], usual: str = "") -> Odds:
    names = house_rules_of(files, odds.edition, usual)
    return (
        replace(odds, notes=[*odds.notes, f"House rules: {', '.join(names)}."]) if names else odds
    )


def ask(
    question: Question,
    target: ShipSource | None = None,
    ship: ShipSource | None = None,
    rules: Sequence[RulesSource] = (),
) -> Odds:
    files = [find_house_rules(source) for source in rules]
    if target is None and ship is None and question.is_galactica():
        return _noted(galactica_odds(question, galactica_rules(files)), files)
    in_force = load_rules(files, question.edition or None)
    if target is not None:
        question = replace(question, target=design_of(target, in_force))
    if isinstance(ship, Design):
        question = replace(question, ship=design_of(ship, in_force))
    elif ship is not None:
        question = replace(question, ship=only_ship(find_fleets(ship, in_force), str(ship)[:100]))
    if question.is_galactica():  # only now, since a Continuum ship makes a phaser its own
        raise InputError("", "Galactica's weapons take no Full Thrust ship or target")
    return _noted(thrust_odds(question, in_force), files, in_force.edition)
