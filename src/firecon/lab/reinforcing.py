"""Enlarging a Full Thrust fleet with copies of its own ships, while its goals keep their sense."""

from typing import Any

from firecon.core.goals import IN_AN_AREA, TIMED
from firecon.files.setup import Setup
from firecon.thrust.model.ship import Ship
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.space.deployment import FTL_SPACING, SPACING, abreast

_MOST_PLACES = 40  # tried for a copy, to starboard and to port in turn


def recruits(setup: Setup, side: int) -> list[Ship]:
    """The ships that may be copied: no base, and none that a goal is about.

    A goal that any ship may meet by reaching, holding or holding out is about none of them.
    """
    scenario = setup.scenario
    assert isinstance(scenario, ThrustScenario)
    forms = [goal for keys in setup.document["scenario"]["sides"] for goal in keys["goals"]]
    counted = {
        index
        for goal, form in zip(scenario.table.goals, forms, strict=True)
        if form["of"] or goal.what not in IN_AN_AREA + TIMED
        for index in goal.units
    }
    return [s for s in scenario.ships if s.side == side and not s.base and s.index not in counted]


def _place(scenario: ThrustScenario, ship: Ship, taken: list[list[float]]) -> list[float]:
    """The nearest free place abreast of a ship; failing that, its own."""
    table = scenario.table
    spacing = FTL_SPACING if ship.start.by_ftl else SPACING
    for number in range(2, _MOST_PLACES + 2):
        x, y = abreast(ship.x, ship.y, ship.course, spacing * (number // 2) * (-1) ** number)
        crowded = any((x - a) ** 2 + (y - b) ** 2 < (0.9 * spacing) ** 2 for a, b in taken)
        if table.holds(x, y) and table.body_at(x, y) is None and not crowded:
            return [x, y]
    return [ship.x, ship.y]


def add_copies(
    scenario: ThrustScenario, keys: dict[str, Any], side: int, ships: list[Ship]
) -> None:
    """To the end of a side's `units`, so that every other ship keeps its name and tag."""
    lines: list[dict[str, Any]] = keys["sides"][side]["units"]
    own = [ship for ship in scenario.ships if ship.side == side]
    each = [line for line in lines for _ in range(line["count"] or len(line["names"]) or 1)]
    taken = [[ship.x, ship.y] for ship, line in zip(own, each, strict=True) if line["at"]]
    for ship in ships:
        line = each[ship.index - own[0].index] | {"count": None, "name": ship.name, "names": []}
        if line["at"]:
            line["at"] = _place(scenario, ship, taken)
            taken.append(line["at"])
        lines.append(line)
