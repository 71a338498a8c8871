"""What a ship may take into battle: fighters and salvoes. A fault is a ValueError."""

from typing import Final

from firecon.thrust.design.rules import HANGAR, MAGAZINE, Rules
from firecon.thrust.design.ship_design import Design
from firecon.thrust.model.groups import FighterType

SALVO_MASS: Final = 2  # in a magazine (FT-BUILD-6)
ER_SALVO_MASS: Final = 3
NO_FIGHTERS: Final = "none"


def fill_hangars(design: Design, rules: Rules, keys: list[str] | None) -> list[str]:
    """Standard fighters unless told otherwise. One type fills all; a short list leaves room."""
    hangars = sum(f.count for f in design.fittings if rules.systems[f.kind].role is HANGAR)
    if keys is None or (len(keys) == 1 and hangars > 0):
        return (keys or ["standard"]) * hangars
    if len(keys) > hangars:
        raise ValueError(f"fighters: {design.name} has {hangars} hangars, not {len(keys)}")
    return keys + [NO_FIGHTERS] * (hangars - len(keys))


def fighter_type(rules: Rules, faction: str, key: str) -> FighterType | None:
    """A faction's own type stands in for the common one (FT-KV-5)."""
    return rules.fighters.get(f"{faction}_{key}", rules.fighters.get(key))


def _magazine_masses(design: Design, rules: Rules) -> list[int]:
    fittings = [f for f in design.fittings if rules.systems[f.kind].role is MAGAZINE]
    return [fitting.mass for fitting in fittings for _ in range(fitting.count)]


def most_er_salvoes(design: Design, rules: Rules) -> int:
    return sum(mass // ER_SALVO_MASS for mass in _magazine_masses(design, rules))


def fill_magazines(design: Design, rules: Rules, er_salvoes: int) -> list[int]:
    """ER salvoes fill the first magazines, and standard ones the room that is left."""
    if er_salvoes > most_er_salvoes(design, rules):
        raise ValueError(f"er_salvoes: {design.name} has room for {most_er_salvoes(design, rules)}")
    stock: list[int] = []
    for mass in _magazine_masses(design, rules):
        extended = min(er_salvoes, mass // ER_SALVO_MASS)
        er_salvoes -= extended
        stock += [(mass - extended * ER_SALVO_MASS) // SALVO_MASS, extended]
    return stock
