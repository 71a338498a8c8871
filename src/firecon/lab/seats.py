"""The same scenario with its sides in the other order."""

from typing import Any

from firecon.core.tags import tag_prefixes
from firecon.files.forms import as_lookup
from firecon.files.setup import Setup
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.space.deployment import edges


def swap_sides(setup: Setup, keys: dict[str, Any]) -> None:
    """Reverse the sides in a copy of the set-up's `keys`.

    Full Thrust fleets with no `edge` change ends, unless the table has something to tell the ends
    apart.
    """
    scenario, sides = setup.scenario, keys["sides"]
    if isinstance(scenario, ThrustScenario):
        table = scenario.table
        marked = table.terrain or any(table.safe_edges) or any(g.region for g in table.goals)
        zoned = any(side["deploy"] and side["deploy"]["zone"] for side in sides)
        if marked or zoned or any(ship.returns_on or ship.base for ship in scenario.ships):
            sides[0]["edge"], sides[1]["edge"] = edges(table, sides[0]["edge"], sides[1]["edge"])
        _retag(scenario, sides)
    sides.reverse()


def _retag(scenario: ThrustScenario, sides: list[dict[str, Any]]) -> None:
    """A goal may name ships by their tags, and tags of A and B go with the seats."""
    before, after = tag_prefixes(scenario.sides), tag_prefixes(scenario.sides[::-1])[::-1]
    forms = [goal for side in sides for goal in side["goals"]]
    for goal, form in zip(scenario.table.goals, forms, strict=True):
        tags = {
            as_lookup(ship.tag): after[ship.side] + ship.tag.removeprefix(before[ship.side])
            for ship in (scenario.ships[index] for index in goal.units)
        }
        form["of"] = [tags.get(as_lookup(name), name) for name in form["of"]]
