"""Mass, points and legality of a design (FT-BUILD)."""

from dataclasses import dataclass

from firecon.thrust.design.rules import HANGAR, SCREEN, SPARE_SCREEN, Rules, SystemKind
from firecon.thrust.design.ship_design import Design, Fitting
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.space.arcs import ALL_ARCS, adjacent, arc_count, arc_names


@dataclass(frozen=True)
class Line:
    """One sum of the bill, for all `count` items."""

    item: str
    count: int
    mass: int
    npv: float
    cpv: float
    working: str


@dataclass(frozen=True)
class Bill:
    lines: list[Line]
    problems: list[str]
    mass_used: int
    npv: float
    cpv: float
    npv_loaded: float
    cpv_loaded: float
    hull_rows: list[int]
    crew_boxes: list[int]


def percent(mass: int, share: int) -> int:
    """Nearest whole mass, halves up, never 0 (FT-BUILD-2)."""
    return max(1, (mass * share + 50) // 100)


def split(boxes: int, rows: int) -> list[int]:
    """Spare boxes go to the first rows (FT-BUILD-4)."""
    return [boxes // rows + int(row < boxes % rows) for row in range(rows)]


def usual_rows(faction: str) -> int:
    """For a design that does not say; `faction` is in lower case (FT-AMB-23)."""
    return 3 if faction == "unsc" else 4


def screen_level(design: Design, rules: Rules) -> int:
    """Of the undamaged ship (FT-DMG-1)."""
    screens = [f for f in design.fittings if rules.systems[f.kind].role.screens]
    return min(MAX_SCREEN, sum(f.count * (f.size or 1) for f in screens))


def crew_boxes(design: Design) -> list[int]:
    """The hull box of each crew mark, from 1 (FT-BUILD-5)."""
    boxes = design.hull
    if design.drive == "node" or boxes < 1:  # FT-SV-1
        return []
    crew = -(-design.mass // (50 if design.civilian else 20))
    step = -(-boxes // crew)
    marks = [*range(step, boxes, step), boxes]
    from_end = list(range(boxes, 0, -1))
    spare = [box for box in from_end if box not in marks] + from_end * (crew // boxes)
    return sorted(marks + spare[: crew - len(marks)])


def fitting_name(kind: SystemKind, fitting: Fitting) -> str:
    return f"{kind.name} {fitting.size or 1}" if kind.sizing.has_classes() else kind.name


def fitting_arcs(kind: SystemKind, fitting: Fitting) -> int:
    """The stated arcs, or those that go without saying; 0 if the designer has to choose."""
    if fitting.arcs:
        return fitting.arcs
    if not kind.sizing.mounts or list(kind.sizing.mounts_of(fitting.size or 1)) == [6]:
        return ALL_ARCS
    return kind.default_arcs


def _either(numbers: list[int]) -> str:
    words = [str(number) for number in numbers]
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} or {words[-1]}"


def _mount_mass(kind: SystemKind, fitting: Fitting, faults: list[str]) -> int:
    mounts = kind.sizing.mounts_of(fitting.size or 1)
    arcs = fitting_arcs(kind, fitting)
    count = arc_count(arcs)
    offered = sorted(mounts)
    choice = f"{_either(offered)} arc{'' if offered == [1] else 's'}"
    if count == 0:
        faults.append(f"needs `arcs`: it is built with {choice} (FT-BUILD-6)")
    elif count not in mounts:
        faults.append(f"is built with {choice}, not {count} (FT-BUILD-6)")
    elif not adjacent(arcs):
        faults.append(f"has a gap in its arcs, {' '.join(arc_names(arcs))} (FT-AMB-8)")
    # An illegal mount is priced as the smallest that would do.
    return mounts[min([number for number in offered if number >= count] or offered[-1:])]


def item_mass(kind: SystemKind, fitting: Fitting, ship_mass: int, faults: list[str]) -> int:
    """The mass of one item, adding whatever is wrong with it to `faults`."""
    sizing = kind.sizing
    size = fitting.size or 1
    if size > sizing.classes() and not sizing.open_ended():
        faults.append(f"has no class {size} (FT-BUILD-6)")
        return 0
    if fitting.size == 0 and sizing.has_classes():
        faults.append("needs a `class` (FT-BUILD-6)")
    if fitting.carries and not sizing.percent_carried:
        faults.append("takes no `carries` (FT-BUILD-6)")
    if fitting.arcs not in (0, ALL_ARCS) and not sizing.mounts:
        faults.append("takes no `arcs` (FT-BUILD-6)")
    if sizing.mounts:
        mass = _mount_mass(kind, fitting, faults)
    elif sizing.percent:
        mass = max(sizing.least[size - 1], percent(ship_mass, sizing.percent[size - 1]))
    elif fitting.carries and sizing.percent_carried:
        mass = percent(fitting.carries, sizing.percent_carried)
    elif sizing.sized:
        mass = fitting.mass
        if mass == 0:
            faults.append("needs a `mass` (FT-BUILD-6)")
    else:
        mass = sizing.mass
    if fitting.mass and fitting.mass != mass:
        faults.append(f"has mass {mass}, not {fitting.mass} (FT-BUILD-6)")
    return mass


def _line(item: str, mass: int, cost: float, how: str = "") -> Line:
    return Line(item, 1, mass, mass * cost, mass * cost, f"{how}{mass} × {cost:g}")


def _share(design: Design, item: str, share: int, cost: float) -> Line:
    return _line(item, percent(design.mass, share), cost, f"{share}% of {design.mass}: ")


def _hull_line(design: Design, rules: Rules, problems: list[str]) -> Line:
    prices = rules.prices
    least = percent(design.mass, 10)
    if design.hull < least:
        problems.append(
            f"Hull: mass {design.mass} needs at least {least} boxes, not {design.hull} (FT-BUILD-3)"
        )
    small = prices.is_small(design.hull)
    if design.rows not in prices.hull:
        offered = _either(sorted(prices.hull))
        problems.append(f"Hull: it has {offered} rows, not {design.rows} (FT-BUILD-3)")
    elif design.rows > design.hull and not small:
        problems.append(f"Hull: {design.hull} boxes cannot fill {design.rows} rows (FT-AMB-21)")
    item = f"Hull in {design.rows} rows"
    if small and not (design.book_hull and design.rows == 4):
        return _line(item, design.hull, prices.hull[3], "small hull: ")
    return _line(item, design.hull, prices.hull.get(design.rows, prices.hull[4]))


def _frame_lines(design: Design, rules: Rules, problems: list[str]) -> list[Line]:
    prices = rules.prices
    lines = [_hull_line(design, rules, problems)]
    for layer, boxes in enumerate(design.armour):
        item = f"Armour layer {layer + 1}" if len(design.armour) > 1 else "Armour"
        if boxes:
            lines.append(_line(item, boxes, prices.armour * (layer + 1)))
        else:
            problems.append(f"{item}: a layer needs at least one box (FT-PH-1)")
    drive_cost = prices.drive[design.drive]
    if design.drive == "node":
        lines.append(_share(design, "Drive node", 10, drive_cost))
        if design.thrust:
            problems.append("Drive node: it has no thrust rating (FT-SV-3)")
    elif design.thrust:
        item = "Advanced drive" if design.drive == "advanced" else "Main drive"
        lines.append(_share(design, f"{item} {design.thrust}", 5 * design.thrust, drive_cost))
    if design.ftl:
        lines.append(_share(design, "FTL drive", 10, prices.ftl))
    return lines


def _system_line(design: Design, kind: SystemKind, fitting: Fitting, problems: list[str]) -> Line:
    faults: list[str] = []
    each = item_mass(kind, fitting, design.mass, faults)
    if kind.needs and all(other.kind != kind.needs for other in design.fittings):
        faults.append(f"needs a {kind.needs} ({kind.rule})")
    item = fitting_name(kind, fitting)
    problems.extend(f"{item}: it {fault}" for fault in faults)
    arcs = fitting_arcs(kind, fitting)
    if arcs not in (0, ALL_ARCS):
        item += f" ({' '.join(arc_names(arcs))})"
    mass = each * fitting.count
    working = f"{each} × {kind.cost:g}"
    if fitting.count > 1:
        working = f"{fitting.count} × {working}"
    return Line(item, fitting.count, mass, mass * kind.cost, mass * kind.cpv_cost, working)


def price(design: Design, rules: Rules) -> Bill:
    """The whole bill. An illegal design is priced as nearly as it can be."""
    problems: list[str] = []
    lines = _frame_lines(design, rules, problems)
    carrying = 0
    hangars = 0
    screens = 0
    generators = 0
    spares = 0
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        line = _system_line(design, kind, fitting, problems)
        lines.append(line)
        if kind.role.non_combat:
            carrying += line.mass
        if kind.role is HANGAR:
            hangars += fitting.count
        elif kind.role is SCREEN:
            screens += fitting.count
            generators += fitting.count * (fitting.size or 1)
        elif kind.role is SPARE_SCREEN:
            spares += fitting.count
    if screens > 1:
        # Two of level 1 round separately, and may weigh less than one of level 2.
        problems.append(
            "Screen: a ship has one, of class 1 or 2; further generators are spares (FT-BUILD-6)"
        )
    if spares and generators < MAX_SCREEN:
        # Otherwise a spare would be a working screen below the least mass.
        problems.append("Spare screen generator: it needs a level-2 screen (FT-BUILD-6)")
    used = sum(line.mass for line in lines)
    if used > design.mass:
        problems.append(
            f"Mass: {used} is fitted in a ship of {design.mass}, "
            f"{used - design.mass} too much (FT-BUILD-1)"
        )
    fighting = max(0, design.mass - carrying)  # FT-BUILD-8
    base_cpv = max(1, (fighting * fighting + 50) // 100)
    working = f"mass {design.mass}; CPV {fighting}²/100"
    lines.insert(0, Line("Basic hull", 1, 0, float(design.mass), float(base_cpv), working))
    npv = 0.0
    cpv = 0.0
    for line in lines:
        npv += line.npv
        cpv += line.cpv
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
    )
