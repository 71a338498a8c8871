"""What a designer, or a player fitting out a fleet, may choose from."""

from dataclasses import dataclass
from itertools import combinations

from firecon.thrust.design.craft import STANDARD, Modification, clashes
from firecon.thrust.design.loadout import fighter_type
from firecon.thrust.design.rules import HANGAR, Rules
from firecon.thrust.design.ship_design import Fitting
from firecon.thrust.space.arcs import ALL_ARCS, adjacent, arc_count, arc_names

FIGHTERS = "fighters"
_LONGEST_MENU = 64


@dataclass(frozen=True)
class CraftChoice:
    """A type of fighter or gunboat, or a modification."""

    key: str
    name: str
    note: str
    cost: float
    excludes: list[str]  # the modifications that cannot go with it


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


def _types(factions: list[str], rules: Rules) -> list[str]:
    """The common types of fighter: no faction's own, and none that is only a modification."""
    common = [key for key in rules.fighters if not any(key.startswith(f"{f}_") for f in factions)]
    return [key for key in common if key not in rules.fighter_mods]


def fighter_choices(faction: str, factions: list[str], rules: Rules) -> dict[str, str]:
    """Names by key, for one menu: each type, with its modifications if they are few enough.

    A faction's own types stand in for the common ones, and are not for others.
    """
    types = _types(factions, rules)
    mods = list(rules.fighter_mods.values())
    few = len(types) << len(mods) <= _LONGEST_MENU
    sets = [
        list(s) for size in range(len(mods) + 1 if few else 1) for s in combinations(mods, size)
    ]
    choices: dict[str, str] = {}
    for base in types:
        for chosen in sets:
            keys = [mod.key for mod in chosen]
            if not clashes(chosen) and not set(keys) & set(rules.fighters[base].cannot_take):
                key = fighter_type(rules, "", base, keys).key
                choices[key] = fighter_type(rules, faction, base, keys).name
    named = [key for key in rules.fighter_mods if key in rules.fighters]
    return choices | {key: fighter_type(rules, faction, STANDARD, [key]).name for key in named}


def fighter_type_choices(faction: str, factions: list[str], rules: Rules) -> list[CraftChoice]:
    """A group's key is its modifications' and its type's, joined by `_`: `heavy_fast_attack`."""
    kinds = [fighter_type(rules, faction, key, []) for key in _types(factions, rules)]
    return [CraftChoice(k.base, k.name, k.note, k.cost, k.cannot_take) for k in kinds]


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]


def mod_choices(mods: dict[str, Modification]) -> list[CraftChoice]:
    """Choices from `rules.fighter_mods` or `rules.gunboat_mods`. `ecm` has up to 3 levels."""
    return [
        CraftChoice(key, _capital(mod.name), mod.note, mod.cost, mod.excludes)
        for key, mod in mods.items()
    ]


def gunboat_choices(rules: Rules) -> list[CraftChoice]:
    return [
        CraftChoice(key, _capital(boat.name), boat.note, boat.cost, [])
        for key, boat in rules.gunboats.items()
    ]
