"""What a designer, or a player fitting out a fleet, may choose from."""

from firecon.thrust.design.rules import HANGAR, Rules
from firecon.thrust.design.ship_design import Fitting
from firecon.thrust.space.arcs import ALL_ARCS, adjacent, arc_count, arc_names

FIGHTERS = "fighters"


def arc_choices(count: int) -> list[list[str]]:
    """Every way to mount a weapon with so many arcs, each clockwise. The first faces forward."""
    legal = [arcs for arcs in range(1, ALL_ARCS + 1) if arc_count(arcs) == count and adjacent(arcs)]
    return sorted(map(arc_names, legal), key=lambda run: run[(count - 1) // 2] != "F")


def loadout_key(fitting: Fitting, rules: Rules) -> str:
    """`fighters` for a hangar, its kind for a system with settings, and "" if it has no choice."""
    kind = rules.systems[fitting.kind]
    if kind.role is HANGAR:
        return FIGHTERS
    return fitting.kind if len(kind.settings) > 1 else ""


def fighter_choices(faction: str, factions: list[str], rules: Rules) -> dict[str, str]:
    """Names by key. A faction's own types stand in for the common ones, and are not for others."""
    types = rules.fighters
    return {
        key: types.get(f"{faction}_{key}", types[key]).name
        for key in types
        if not any(key.startswith(f"{owner}_") for owner in factions)
    }
