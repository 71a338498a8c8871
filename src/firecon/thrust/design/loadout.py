"""What a ship may take into battle: fighters and salvoes. A fault is a ValueError."""

from dataclasses import replace
from typing import Final

from firecon.thrust.design.craft import STANDARD, modified
from firecon.thrust.design.rules import HANGAR, MAGAZINE, TORPEDO_MAGAZINE, Role, Rules, SystemKind
from firecon.thrust.design.ship_design import Design, Fitting
from firecon.thrust.model.groups import FighterType

SALVO_MASS: Final = 2  # in a magazine (FT-BUILD-6)
ER_SALVO_MASS: Final = 3
TWO_STAGE_SALVO_MASS: Final = 4  # CON-MIS-3
ER_MAGAZINE: Final = "magazine_er"
TWO_STAGE_MAGAZINE: Final = "magazine_two_stage"
_OF_ONE_KIND: Final = [ER_MAGAZINE, TWO_STAGE_MAGAZINE]
NO_FIGHTERS: Final = "none"


def hangars_of(design: Design, rules: Rules) -> list[SystemKind]:
    """The kind of each hangar, in the design's order."""
    systems = rules.of(design.edition).systems
    kinds = [(systems[fitting.kind], fitting.count) for fitting in design.fittings]
    return [kind for kind, count in kinds if kind.role is HANGAR for _ in range(count)]


def required_mods(hangar: SystemKind, rules: Rules) -> list[str]:
    """The modifications that a hangar's fighters must have: a rack needs robots (CON-BUILD-7)."""
    return [key for key, mod in rules.fighter_mods.items() if hangar.key in mod.required_in]


def fill_hangars(design: Design, rules: Rules, keys: list[str] | None) -> list[str]:
    """A type for each hangar, standard by default. One key fills all; a short list leaves room."""
    rules = rules.of(design.edition)
    hangars = hangars_of(design, rules)
    if keys is None:
        return ["_".join([*required_mods(hangar, rules), STANDARD]) for hangar in hangars]
    if len(keys) == 1 and hangars:
        return keys * len(hangars)
    if len(keys) > len(hangars):
        raise ValueError(f"fighters: {design.name} has {len(hangars)} hangars, not {len(keys)}")
    return keys + [NO_FIGHTERS] * (len(hangars) - len(keys))


def fighter_type(rules: Rules, faction: str, base: str, mods: list[str]) -> FighterType:
    """A type with modifications, all of which the rules have.

    A type named for a modification, such as `heavy`, is the standard one with just that. A
    faction's own type stands in for the common one, but takes no modification (FT-KV-5).
    """
    chosen = [mod for key, mod in rules.fighter_mods.items() if key in mods]
    named = mods[0] if len(mods) == 1 and base == STANDARD else "" if mods else base
    if named not in rules.fighters:
        return modified(rules.fighters[base], chosen)
    kind = rules.fighters.get(f"{faction}_{named}", rules.fighters[named])
    return replace(kind, base=base, mods=mods)


def _magazines(design: Design, rules: Rules, role: Role) -> list[Fitting]:
    """The fitting of each magazine, repeated if its count is above 1."""
    systems = rules.of(design.edition).systems
    return [f for f in design.fittings if systems[f.kind].role is role for _ in range(f.count)]


def most_er_salvoes(design: Design, rules: Rules) -> int:
    """How many ER salvoes fit in the magazines that may mix them with standard ones."""
    mixed = [f for f in _magazines(design, rules, MAGAZINE) if f.kind not in _OF_ONE_KIND]
    return sum(magazine.mass // ER_SALVO_MASS for magazine in mixed)


def fill_magazines(design: Design, rules: Rules, er_salvoes: int) -> list[int]:
    """Standard or two-stage salvoes, then ER ones, for each magazine in turn.

    ER salvoes fill the first magazines that may mix them, and standard ones the room that is left.
    """
    if er_salvoes > most_er_salvoes(design, rules):
        raise ValueError(f"er_salvoes: {design.name} has room for {most_er_salvoes(design, rules)}")
    stock: list[int] = []
    for magazine in _magazines(design, rules, MAGAZINE):
        if magazine.kind == ER_MAGAZINE:
            stock += [0, magazine.mass // ER_SALVO_MASS]
        elif magazine.kind == TWO_STAGE_MAGAZINE:
            stock += [magazine.mass // TWO_STAGE_SALVO_MASS, 0]
        else:
            extended = min(er_salvoes, magazine.mass // ER_SALVO_MASS)
            er_salvoes -= extended
            stock += [(magazine.mass - extended * ER_SALVO_MASS) // SALVO_MASS, extended]
    return stock


def boarding_torpedoes(design: Design, rules: Rules) -> list[int]:
    """How many are in each of their magazines, at 1 mass each (CON-WPN-9)."""
    return [magazine.mass for magazine in _magazines(design, rules, TORPEDO_MAGAZINE)]
