"""What one fitting is called and weighs, and what is wrong with its mount."""

import math

from firecon.thrust.design.rules import TURRET, Rules, SystemKind
from firecon.thrust.design.ship_design import Design, Fitting
from firecon.thrust.space.arcs import ALL_ARCS, arc_count


def percent(mass: int, share: float) -> int:
    """Nearest whole mass, halves up, never 0 (FT-BUILD-2)."""
    return max(1, math.floor((mass * share + 50.0) / 100.0))


def either(numbers: list[int]) -> str:
    words = [str(number) for number in numbers]
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} or {words[-1]}"


def fitting_name(kind: SystemKind, fitting: Fitting) -> str:
    return f"{kind.name} {fitting.size or 1}" if kind.sizing.has_classes() else kind.name


def fitting_arcs(kind: SystemKind, fitting: Fitting) -> int:
    """The stated arcs, or else the default ones; 0 if the designer has to choose."""
    if fitting.arcs:
        return fitting.arcs
    if not kind.sizing.mounts or list(kind.sizing.mounts_of(fitting.size or 1)) == [6]:
        return ALL_ARCS
    return kind.default_arcs


def _mount(kind: SystemKind, fitting: Fitting, faults: list[str]) -> int:
    """Its number of arcs. An illegal mount is priced as the smallest that would do."""
    count = arc_count(fitting_arcs(kind, fitting))
    offered = sorted(kind.sizing.mounts_of(fitting.size or 1))
    choice = f"{either(offered)} arc{'' if offered == [1] else 's'}"
    if count == 0:
        faults.append(f"needs `arcs`: it is built with {choice}")
    elif count not in offered:
        faults.append(f"is built with {choice}, not {count}")
    return min([number for number in offered if number >= count] or offered[-1:])


def item_mass(kind: SystemKind, fitting: Fitting, ship_mass: int, faults: list[str]) -> float:
    """The mass of one item, or a turret's least. What is wrong with it is added to `faults`."""
    sizing = kind.sizing
    size = fitting.size or 1
    if size > sizing.classes() and not sizing.open_ended():
        faults.append(f"has no class {size}")
        return 0.0
    if fitting.size == 0 and sizing.has_classes():
        faults.append("needs a `class`")
    if fitting.carries and not sizing.percent_carried:
        faults.append("takes no `carries`")
    if fitting.arcs not in (0, ALL_ARCS) and not sizing.mounts:
        faults.append("takes no `arcs`")
    if sizing.mounts:
        mass = sizing.mounts_of(size)[_mount(kind, fitting, faults)]
    elif sizing.percent:
        mass = float(max(sizing.least[size - 1], percent(ship_mass, sizing.percent[size - 1])))
    elif fitting.carries and sizing.percent_carried:
        mass = float(percent(fitting.carries, float(sizing.percent_carried)))
    elif sizing.sized:
        mass = float(fitting.mass)
        if fitting.mass == 0:
            faults.append("needs a `mass`")
    else:
        mass = float(sizing.mass)
    if fitting.mass and fitting.mass != mass and not sizing.holds:
        faults.append(f"has mass {mass:g}, not {fitting.mass}")
    return mass


def turret_masses(design: Design, rules: Rules) -> list[int]:
    """The mass of each turret, which depends on the weapons in it (CON-BUILD-5)."""
    turrets = [f for f in design.fittings if rules.systems[f.kind].role is TURRET]
    turrets = [fitting for fitting in turrets for _ in range(fitting.count)]
    held = [0.0] * len(turrets)
    for fitting in design.fittings:
        if 0 < fitting.turret <= len(turrets):
            each = item_mass(rules.systems[fitting.kind], fitting, design.mass, [])
            held[fitting.turret - 1] += each * fitting.count
    masses: list[int] = []
    for number, turret in enumerate(turrets):
        kind = rules.systems[turret.kind]
        size_known = turret.size <= 1
        share = kind.sizing.holds[_mount(kind, turret, [])] if size_known else 1
        masses.append(math.ceil(held[number] / share))
    return masses
