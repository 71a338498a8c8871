"""Advice for a designer: the least mass that fits, and where rounding gives mass away."""

import math
from dataclasses import replace
from typing import Final

from firecon.thrust.design.construction import price
from firecon.thrust.design.masses import percent
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import Design

MOST_MASS: Final = 5000
_LOOK_AHEAD: Final = 5


def _used(design: Design, rules: Rules, mass: int) -> int:
    return math.ceil(price(replace(design, mass=mass), rules).mass_used)


def least_mass(design: Design, rules: Rules) -> int | None:
    """The least mass that holds this design. None if none does, or its hull is then too weak."""
    mass = 1
    while mass <= MOST_MASS:
        # What is fitted never shrinks as the ship grows, so no mass in between can fit.
        used = _used(design, rules, mass)
        if used <= mass:
            return mass if design.hull >= percent(mass, 10.0) else None
        mass = used
    return None


def book_hull_saving(design: Design, rules: Rules) -> float:
    """The points that `book_hull` would take off a very small hull (FT-AMB-21)."""
    return price(design, rules).npv - price(replace(design, book_hull=True), rules).npv


def break_points(design: Design, rules: Rules) -> list[str]:
    """Nearby masses that do better, since each system rounds by itself (FT-BUILD-2)."""
    mass = design.mass
    room = mass - _used(design, rules, mass)
    points: list[str] = []
    for less in range(1, min(_LOOK_AHEAD, mass - 1) + 1):
        gain = mass - less - _used(design, rules, mass - less) - room
        if gain >= 0:
            load = "the same load" if gain == 0 else f"{gain} more"
            points.append(
                f"{'One' if less == 1 else less} mass less, {mass - less}, carries {load}."
            )
    if mass < MOST_MASS and mass + 1 - _used(design, rules, mass + 1) <= room:
        points.append(f"One mass more, {mass + 1}, carries no more.")
    return points
