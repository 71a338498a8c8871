"""The enemy fleets, and the set-up in which each is fought."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from firecon.files.errors import InputError
from firecon.files.house_rules import HouseRules
from firecon.files.scenarios import scenario_from
from firecon.files.setup import Setup
from firecon.files.thrust.exporting import fleet_keys, ship_keys
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.files.thrust.fleets import Fleet, FleetShip, FleetShipForm
from firecon.files.thrust.rules import load_rules
from firecon.lab.optimise.offers import require_ready
from firecon.lab.optimise.question import Question, ScenarioSide
from firecon.lab.seats import swap_sides
from firecon.lab.trials import edited, scenario_keys
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import CONTINUUM, FLEET_BOOK
from firecon.thrust.scenario import ThrustScenario

_OURS = "Challenger"


def thrust_scenario(setup: Setup) -> ThrustScenario:
    if not isinstance(setup.scenario, ThrustScenario):
        raise InputError("", f"{setup.scenario.name} is not Full Thrust, which a search needs")
    return setup.scenario


def _edition(question: Question) -> str:
    """The enemy's. Against the gauntlet, that of the user's ships or format."""
    against, own = question.against, [question.refit, *question.designs]
    if isinstance(against, ScenarioSide):
        return thrust_scenario(against.setup).rules.edition
    editions = [fleet.edition for fleet in (against, question.compare) if fleet]
    editions += [ship.design.edition for ship in own if ship]
    editions += [CONTINUUM] if question.format and question.format.edition == CONTINUUM else []
    return editions[0] if editions else FLEET_BOOK


def rules_of(question: Question) -> Rules:
    """A scenario's own house rules count only if the search is fought in it."""
    against = question.against
    if isinstance(against, ScenarioSide) and against.in_scenario:
        return thrust_scenario(against.setup).rules
    return load_rules(question.rules).of(_edition(question))


def fleet_of(setup: Setup, side: int) -> Fleet:
    """A side's ships, undamaged and without its bases."""
    scenario, keys = thrust_scenario(setup), setup.document["scenario"]
    lines = [
        {key: value for key, value in line.items() if key in FleetShipForm.model_fields}
        for line in keys["sides"][side]["units"]
        if not line["base"]
    ]
    name = f"{scenario.name[:55]}'s {scenario.sides[side][:55]}"
    fleet = {"name": name, "points": keys["points"], "designs": keys["designs"], "ships": lines}
    read = fleet_from(fleet, scenario.name, scenario.rules)
    return replace(read, ships=[ship.repaired() for ship in read.ships])


@dataclass(frozen=True)
class Enemy:
    """A set-up with a place for the new fleet."""

    fleet: Fleet
    setup: Setup
    seatings: tuple[dict[str, Any], dict[str, Any]]  # its keys, with the new fleet first and second

    def keys(self, ships: Sequence[FleetShip], seat: int) -> dict[str, Any]:
        keys = self.seatings[seat]
        sides = list(keys["sides"])
        designs = {
            line["design"]: keys["designs"][line["design"]] for line in sides[1 - seat]["units"]
        }
        lines = []
        for number, (ship, copies) in enumerate(groupby(ships), 1):
            designs[key := f"{_OURS} {number}"] = ship_keys(ship.design)
            state = ship.loadout.model_dump() | ship.damage.damage_keys()
            lines.append({"design": key, "count": len(list(copies)), **state})
        sides[seat] = sides[seat] | {"units": lines}
        return keys | {"designs": designs, "sides": sides}

    def against(self, ships: Sequence[FleetShip]) -> Setup:
        """With the new fleet first."""
        return replace(edited(self.setup, self.keys(ships, 0)), basis=self.setup.basis)


def _enemy(fleet: Fleet, setup: Setup, ours: int, cpv: bool) -> Enemy:
    seated = scenario_keys(setup) | {"points": "cpv" if cpv else "npv"}
    swapped = scenario_keys(setup) | {"points": seated["points"]}
    swap_sides(setup, swapped)
    return Enemy(fleet, setup, (swapped, seated) if ours else (seated, swapped))


def in_the_open(fleet: Fleet, cpv: bool, rules: Rules, house_rules: Sequence[HouseRules]) -> Enemy:
    """A standard engagement (FT-SET-5)."""
    fleet = replace(fleet, name=fleet.name or fleet.ships[0].name)
    for ship in fleet.ships:
        require_ready(ship, rules, priced=False)
    name = fleet.name + " 2" * (fleet.name.casefold() == _OURS.casefold())
    sides = [{"name": side, "fleet": fleet_keys(fleet)} for side in (_OURS, name)]
    keys = {"name": "Standard engagement", "engagement": "standard", "sides": sides}
    return _enemy(fleet, scenario_from(keys, "", None, house_rules), 0, cpv)


def in_its_scenario(against: ScenarioSide, cpv: bool) -> tuple[Enemy, int]:
    """With the least number of ships that the goals need."""
    setup, ours = against.setup, 1 - against.side
    scenario, sides = thrust_scenario(setup), setup.document["scenario"]["sides"]
    forms = [goal for side in sides for goal in side["goals"]]
    goals = [
        form
        for goal, form in zip(scenario.table.goals, forms, strict=True)
        if scenario.ships[goal.units[0]].side == ours
    ]
    for reason, found in (
        ("a goal names its ships", any(goal["of"] for goal in goals)),
        ("its ships start cloaked", any(line.get("cloaked") for line in sides[ours]["units"])),
        ("it has a base", any(line["base"] for line in sides[ours]["units"])),
        (
            "its ships have set places",
            any(u["at"] and not u["arrives"] for u in sides[ours]["units"]),
        ),
    ):
        if found:
            raise InputError(
                scenario.name,
                f"no other fleet can take the place of {scenario.sides[ours]}, since {reason}; "
                "search in a standard engagement instead",
            )
    least = max((goal["count"] for goal in goals), default=1)
    return _enemy(fleet_of(setup, against.side), setup, ours, cpv), least
