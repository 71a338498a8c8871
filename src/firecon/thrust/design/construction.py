"""The bill of a design: mass, points and legality (FT-BUILD, CON-BUILD)."""

import math
from dataclasses import dataclass

from firecon.thrust.design.limits import design_problems
from firecon.thrust.design.masses import (
    fitting_arcs,
    fitting_name,
    item_mass,
    percent,
    turret_masses,
)
from firecon.thrust.design.rules import HANGAR, TURRET, Prices, Rules, SystemKind
from firecon.thrust.design.ship_design import CONTINUUM, Design, Fitting, UnknownSystem
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.space.arcs import ALL_ARCS, arc_names


@dataclass(frozen=True)
class Line:
    """One sum of the bill, for all `count` items."""

    item: str
    count: int
    mass: float
    npv: float
    cpv: float
    working: str


@dataclass(frozen=True)
class Bill:
    lines: list[Line]  # the last are the fittings', in order
    problems: list[str]
    mass_used: float
    npv: float
    cpv: float
    npv_loaded: float
    cpv_loaded: float
    hull_rows: list[int]
    crew_boxes: list[int]
    edition: str
    notes: list[str]  # of unknown systems, and what the sums leave out


def split(boxes: int, rows: int) -> list[int]:
    """Share boxes among rows. Spare ones go to the first rows (FT-BUILD-4)."""
    return [boxes // rows + int(row < boxes % rows) for row in range(rows)]


def usual_rows(faction: str) -> int:
    """The hull rows of a design that states none; `faction` is in lower case (FT-AMB-23)."""
    return 3 if faction == "unsc" else 4


def screen_level(design: Design, rules: Rules) -> int:
    """The screen level of the undamaged ship (FT-DMG-1)."""
    kinds = rules.of(design.edition).systems
    screens = [f for f in design.fittings if kinds[f.kind].role.screens]
    return min(MAX_SCREEN, sum(f.count * (f.size or 1) for f in screens))


def crew_boxes(design: Design) -> list[int]:
    """The hull box of each crew mark, from 1 (FT-BUILD-5)."""
    boxes = design.hull
    if design.drive == "node" or boxes < 1:  # FT-SV-1
        return []
    crew = design.crew()
    step = -(-boxes // crew)
    marks = [*range(step, boxes, step), boxes]
    from_end = list(range(boxes, 0, -1))
    spare = [box for box in from_end if box not in marks] + from_end * (crew // boxes)
    return sorted(marks + spare[: crew - len(marks)])


def _rounded(points: float, prices: Prices) -> float:
    return float(math.floor(points + 0.5)) if prices.whole_points else points


def _line(item: str, mass: int, cost: float, prices: Prices, how: str = "") -> Line:
    points = _rounded(mass * cost, prices)
    return Line(item, 1, float(mass), points, points, f"{how}{mass} × {cost:g}")


def _share(design: Design, item: str, share: int, cost: float, prices: Prices) -> Line:
    mass = percent(design.mass, float(share))
    return _line(item, mass, cost, prices, f"{share}% of {design.mass}: ")


def _hull_lines(design: Design, prices: Prices) -> list[Line]:
    item = f"Hull in {design.rows} rows"
    if prices.is_small(design.hull) and not (design.book_hull and design.rows == 4):
        lines = [_line(item, design.hull, prices.hull[3], prices, "small hull: ")]
    else:
        lines = [_line(item, design.hull, prices.hull.get(design.rows, prices.hull[4]), prices)]
    for layer, boxes in enumerate(design.armour):
        place = f" layer {layer + 1}" if len(design.armour) > 1 else ""
        regenerative = design.regenerative[layer] if layer < len(design.regenerative) else 0
        cost = prices.armour * (layer + 1)
        if boxes > regenerative:
            lines.append(_line(f"Armour{place}", boxes - regenerative, cost, prices))
        if regenerative:
            cost += prices.regenerative
            lines.append(_line(f"Regenerative armour{place}", regenerative, cost, prices))
    if design.stealth:
        boxes = design.hull + sum(design.armour)
        cost = prices.stealth * design.stealth
        working = f"{boxes} boxes × {cost:g}"
        points = boxes * cost
        lines.append(Line(f"Stealth hull {design.stealth}", 1, 0.0, points, points, working))
    return lines


def _drive_lines(design: Design, prices: Prices) -> list[Line]:
    lines: list[Line] = []
    cost = prices.drive[design.drive]
    if design.drive == "node":
        lines.append(_share(design, "Drive node", 10, cost, prices))
    elif design.thrust:
        item = "Advanced drive" if design.drive == "advanced" else "Main drive"
        lines.append(_share(design, f"{item} {design.thrust}", 5 * design.thrust, cost, prices))
    if design.advanced_ftl:
        lines.append(_share(design, "Advanced FTL drive", 10, prices.advanced_ftl, prices))
    elif design.ftl:
        lines.append(_share(design, "FTL drive", 10, prices.ftl, prices))
    return lines


def _system_line(
    design: Design, kind: SystemKind, fitting: Fitting, masses: list[float], prices: Prices
) -> Line:
    """A fitting's line. `masses` has each item's, since turrets on one line may differ."""
    cost, cpv_cost, extra = kind.cost, kind.cpv_cost, kind.extra_cost
    for other, dearer in kind.cost_beside.items():
        fitted = any(each.kind == other for each in design.fittings)
        if fitted or (other == "advanced_ftl" and design.advanced_ftl):
            cost, cpv_cost, extra = dearer, dearer, 0.0
    by_ship = design.mass * kind.ship_cost
    cpv_extra = 0.0 if kind.role.non_combat else extra  # CON-CPV-1
    npv = math.fsum([_rounded(mass * cost + extra + by_ship, prices) for mass in masses])
    cpv = math.fsum([_rounded(mass * cpv_cost + cpv_extra + by_ship, prices) for mass in masses])
    alike = len(set(masses)) == 1
    each = f"{masses[0]:g}" if alike else f"({' + '.join(f'{mass:g}' for mass in masses)})"
    terms = [f"{each} × {cost:g}"] if cost or not (extra or by_ship) else []
    terms += [f"{extra:g}"] if extra else []
    terms += [f"ship's mass {design.mass} × {kind.ship_cost:g}"] if by_ship else []
    working = " + ".join(terms)
    if fitting.count > 1 and alike:
        working = f"{fitting.count} × {f'({working})' if len(terms) > 1 else working}"
    item = fitting_name(kind, fitting)
    arcs = fitting_arcs(kind, fitting)
    if arcs not in (0, ALL_ARCS):
        item += f" ({' '.join(arc_names(arcs))})"
    if fitting.turret:
        item += f" in turret {fitting.turret}"
    return Line(item, fitting.count, math.fsum(masses), npv, cpv, working)


def _system_lines(design: Design, rules: Rules, problems: list[str]) -> list[Line]:
    rule = "CON-BUILD-6" if design.edition == CONTINUUM else "FT-BUILD-6"
    turrets = turret_masses(design, rules)
    lines: list[Line] = []
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        faults: list[str] = []
        masses = [item_mass(kind, fitting, design.mass, faults)] * fitting.count
        if kind.role is TURRET:
            masses = [float(turrets.pop(0)) for _ in range(fitting.count)]
        problems.extend(f"{fitting_name(kind, fitting)}: it {fault} ({rule})" for fault in faults)
        lines.append(_system_line(design, kind, fitting, masses, rules.prices))
    return lines


def _unknown_line(system: UnknownSystem) -> Line:
    mass, points = (system.mass or 0.0) * system.count, (system.cost or 0.0) * system.count
    working = "cost not known" if system.cost is None else "as stated"
    return Line(f"{system.name} (inert)", system.count, mass, points, points, working)


def _unknown_note(system: UnknownSystem) -> str:
    note = f"{system.name} is not in these rules, so it does nothing."
    lacking = ["mass"] if system.mass is None else []
    lacking += ["cost"] if system.cost is None else []
    return f"{note} The sums leave out its {' and '.join(lacking)}." if lacking else note


def _flaw_line(lines: list[Line], share: float) -> Line:
    """The discount for a flawed design. The price that is left is rounded up (CON-BUILD-8)."""
    npv, cpv = math.fsum([line.npv for line in lines]), math.fsum([line.cpv for line in lines])
    npv_off, cpv_off = math.floor(npv * share / 100.0), math.floor(cpv * share / 100.0)
    working = f"{share:g}% off the whole {npv:g}"
    return Line("Flawed design", 1, 0.0, float(-npv_off), float(-cpv_off), working)


def price(design: Design, rules: Rules) -> Bill:
    """The bill, by the design's edition. An illegal design is priced as nearly as it can be."""
    rules = rules.of(design.edition)
    problems = design_problems(design, rules)
    systems = _system_lines(design, rules, problems)
    carrying = 0
    hangars = 0
    for number, fitting in enumerate(design.fittings):
        role = rules.systems[fitting.kind].role
        if role.non_combat:
            carrying += int(systems[number].mass)
        if role is HANGAR:
            hangars += fitting.count
    fighting = max(0, design.mass - carrying)  # FT-BUILD-8
    base_cpv = max(1, (fighting * fighting + 50) // 100)
    working = f"mass {design.mass}; CPV {fighting}²/100"
    lines = [Line("Basic hull", 1, 0.0, float(design.mass), float(base_cpv), working)]
    lines += _hull_lines(design, rules.prices) + _drive_lines(design, rules.prices)
    lines += [_unknown_line(system) for system in design.unknown]
    if design.flawed:
        lines.append(_flaw_line(lines + systems, rules.prices.flaw_percent))
    lines += systems
    used = 0.0
    npv = 0.0
    cpv = 0.0
    for line in lines:
        used += line.mass
        npv += line.npv
        cpv += line.cpv
    if used > design.mass:
        rule = "CON-BUILD-1" if design.edition == CONTINUUM else "FT-BUILD-1"
        problems.append(
            f"Mass: {used:g} is fitted in a ship of {design.mass}, "
            f"{used - design.mass:g} too much ({rule})"
        )
    return Bill(
        lines,
        problems,
        used,
        npv,
        cpv,
        npv + hangars * rules.fighters["standard"].cost,
        cpv + hangars * rules.fighters["standard"].cpv_cost,
        split(design.hull, design.rows),
        crew_boxes(design),
        design.edition,
        [_unknown_note(system) for system in design.unknown],
    )
