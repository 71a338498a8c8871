"""Finding the ships and house rules that a question about odds names. This reads paths."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from firecon.files.errors import InputError
from firecon.files.fleets import find_fleets, find_ship, only_ship
from firecon.files.galactica_values import galactica_rules
from firecon.files.house_rules import find_house_rules
from firecon.files.thrust_rules import load_rules
from firecon.lab.questions import Question, galactica_odds, thrust_odds
from firecon.odds.answers import Odds
from firecon.thrust.design import Design


def ask(
    question: Question,
    target: Design | str | Path | None = None,
    ship: str | Path | None = None,
    rules: Sequence[Path] = (),
) -> Odds:
    if question.is_galactica():
        if target is not None or ship is not None:
            raise InputError("", "Galactica's weapons take no Full Thrust ship or target")
        return galactica_odds(question, galactica_rules([find_house_rules(r) for r in rules]))
    in_force = load_rules(rules)
    if target is not None:
        design = target if isinstance(target, Design) else find_ship(target, in_force).build()
        if unknown := sorted({each.kind for each in design.fittings} - in_force.systems.keys()):
            raise InputError(design.name, f"give `rules` that define {', '.join(unknown)}")
        question = replace(question, target=design)
    if ship is not None:
        fleets = find_fleets(ship, in_force)
        only_ship(fleets, str(ship)[:100])
        question = replace(question, ship=next(b for fleet in fleets for b in fleet.berths))
    return thrust_odds(question, in_force)
