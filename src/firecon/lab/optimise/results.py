"""Describing the fleets that a search has scored."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from firecon.files.thrust.exporting import fleet_keys
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.lab.optimise.battles import Scores
from firecon.lab.optimise.limits import Limits
from firecon.lab.optimise.question import Line, Question, ScenarioSide, Scored
from firecon.thrust.design.rules import Rules


def total(ships: Sequence[FleetShip], rules: Rules, cpv: bool) -> float:
    return math.fsum(ship.points(rules)[cpv] for ship in ships)


def _line(ship: FleetShip, count: int, limits: Limits) -> Line:
    design, loadout, rules = ship.design.build(), ship.loadout, limits.rules
    words = [kind.name for kind in loadout.groups(design, rules) if loadout.fighters]
    for key, chosen in loadout.chosen_settings(design, rules).items():
        kind = rules.systems[key]
        words += [f"{kind.name} {kind.settings[one].name or one}" for one in chosen]
    stated = ", ".join(dict.fromkeys(words))
    return Line(design.full_name(), count, design.mass, limits.cost(ship), stated)


def scored(fleet: Fleet, scores: Scores, limits: Limits) -> Scored:
    alike = groupby(replace(ship, name="") for ship in fleet.ships)
    lines = [_line(ship, len(list(copies)), limits) for ship, copies in alike]
    npv, cpv = (total(fleet.ships, limits.rules, each) for each in (False, True))
    figures = scores.score, scores.behind, scores.by_enemy
    return Scored(fleet.name, lines, npv, cpv, [], [], *figures, fleet_keys(fleet))


def scenario_notes(question: Question) -> list[str]:
    """How the battles differ from the scenario that the enemy comes from."""
    against = question.against
    if not isinstance(against, ScenarioSide):
        return []
    sides = against.setup.document["scenario"]["sides"]
    if not against.in_scenario:
        based = any(line["base"] for side in sides for line in side["units"])
        lacking = "table, goals, bases" if based else "table, goals"
        return [f"The battles were in open space, without the scenario's {lacking} or arrivals."]
    own = sides[1 - against.side]
    late = any(line["arrives"] for line in own["units"])
    return [f"Every fleet that played {own['name']} began with all its ships on the table."] * late
