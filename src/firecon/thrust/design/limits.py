"""What each edition forbids in a design, besides parts that are wrongly built or too heavy."""

from typing import Final

from firecon.thrust.design.masses import either, fitting_arcs, fitting_name, item_mass, percent
from firecon.thrust.design.rules import MAGAZINE, SCREEN, SPARE_SCREEN, TURRET, WEAPON, Role, Rules
from firecon.thrust.design.ship_design import CONTINUUM, Design
from firecon.thrust.design.weapons import MAX_SCREEN
from firecon.thrust.space.arcs import AP, AS, FP, FS, F, adjacent, arc_count, arc_names

BROADSIDES: Final = [FS | AS, AP | FP]  # CON-ARC-1
MOST_LAYERS: Final = 5  # CON-BUILD-3
MOST_STEALTH: Final = 2
LEAST_FLAWED: Final = 60  # CON-BUILD-8


def _count(design: Design, rules: Rules, role: Role) -> int:
    return sum(f.count for f in design.fittings if rules.systems[f.kind].role is role)


def _shared(design: Design, rules: Rules, hull_rule: str) -> list[str]:
    problems: list[str] = []
    least = percent(design.mass, 10.0)
    if design.hull < least:
        boxes = f"at least {least} boxes, not {design.hull}"
        problems.append(f"Hull: mass {design.mass} needs {boxes} ({hull_rule})")
    if design.rows not in rules.prices.hull:
        offered = either(sorted(rules.prices.hull))
        problems.append(f"Hull: it has {offered} rows, not {design.rows} ({hull_rule})")
    if design.drive == "node" and design.thrust:
        problems.append("Drive node: it has no thrust rating (FT-SV-3)")
    turrets = _count(design, rules, TURRET)
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        item = fitting_name(kind, fitting)
        if fitting.turret > turrets:
            problems.append(f"{item}: it is in turret {fitting.turret}, and the ship has {turrets}")
        needed = rules.systems.get(kind.needs)
        if needed is None:
            fitted = 0
        elif needed.role is MAGAZINE:
            fitted = _count(design, rules, MAGAZINE)
        else:
            fitted = sum(other.count for other in design.fittings if other.kind == kind.needs)
        if needed is not None and fitted == 0:
            problems.append(f"{item}: it needs a {needed.name.lower()} ({kind.rule})")
        elif fitting.magazine and needed is None:
            problems.append(f"{item}: it draws on no magazine")
        elif fitting.magazine > fitted:
            link = f"it is fed by magazine {fitting.magazine}, and the ship has {fitted}"
            problems.append(f"{item}: {link} ({kind.rule})")
    return problems


def _fleet_book(design: Design, rules: Rules) -> list[str]:
    problems = _shared(design, rules, "FT-BUILD-3")
    offered = design.rows in rules.prices.hull
    if offered and design.rows > design.hull and not rules.prices.is_small(design.hull):
        problems.append(f"Hull: {design.hull} boxes cannot fill {design.rows} rows (FT-AMB-21)")
    for layer, boxes in enumerate(design.armour):
        if boxes == 0:
            item = f"Armour layer {layer + 1}" if len(design.armour) > 1 else "Armour"
            problems.append(f"{item}: a layer needs at least one box (FT-PH-1)")
    for item, present in [
        ("Regenerative armour", any(design.regenerative)),
        ("Stealth hull", design.stealth > 0),
        ("Advanced FTL drive", design.advanced_ftl),
        ("Flawed design", design.flawed),
        ("Beta arcs", design.beta_arcs),
    ]:
        if present:
            problems.append(f"{item}: only Continuum has that")
    generators = 0
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        if kind.role is SCREEN:
            generators += fitting.count * (fitting.size or 1)
        if kind.sizing.mounts and not adjacent(fitting.arcs):
            gap = f"a gap in its arcs, {' '.join(arc_names(fitting.arcs))}"
            problems.append(f"{fitting_name(kind, fitting)}: it has {gap} (FT-AMB-8)")
    if _count(design, rules, SCREEN) > 1:
        # Two of level 1 round separately, and may weigh less than one of level 2.
        problems.append(
            "Screen: a ship has one, of class 1 or 2; further generators are spares (FT-BUILD-6)"
        )
    if _count(design, rules, SPARE_SCREEN) and generators < MAX_SCREEN:
        # Otherwise a spare would be a working screen below the least mass.
        problems.append("Spare screen generator: it needs a level-2 screen (FT-BUILD-6)")
    return problems


class _Families:
    """How many of each family of systems a design has, and their mass."""

    def __init__(self, design: Design, rules: Rules) -> None:
        self.counts: Final[dict[str, int]] = {}
        self.masses: Final[dict[str, float]] = {}
        for fitting in design.fittings:
            kind = rules.systems[fitting.kind]
            # A K-1 has no flak, and need have none.
            family = "" if kind.family == "k_gun" and fitting.size <= 1 else kind.family
            mass = item_mass(kind, fitting, design.mass, []) * fitting.count
            self.counts[family] = self.count(family) + fitting.count
            self.masses[family] = self.mass(family) + mass

    def count(self, family: str) -> int:
        return self.counts.get(family, 0)

    def mass(self, family: str) -> float:
        return self.masses.get(family, 0.0)


def _continuum_frame(design: Design) -> list[str]:
    problems: list[str] = []
    if design.rows == 3 and design.hull < 4:
        problems.append("Hull: fewer than 4 boxes cannot be built in 3 rows (CON-BUILD-2)")
    if len(design.armour) > MOST_LAYERS:
        problems.append(f"Armour: it has {MOST_LAYERS} layers at most (CON-BUILD-3)")
    if design.flawed and (design.mass < LEAST_FLAWED or design.rows == 3):
        needs = f"mass {LEAST_FLAWED} or more, and more than 3 rows"
        problems.append(f"Flawed design: it needs {needs} (CON-BUILD-8)")
    return problems


def _continuum_mounts(design: Design, rules: Rules) -> list[str]:
    problems: list[str] = []
    for fitting in design.fittings:
        kind = rules.systems[fitting.kind]
        arcs = fitting_arcs(kind, fitting)
        spinal = kind.family == "spinal"
        broadside = (fitting.size or 1) in kind.broadsides and arc_count(arcs) == 2
        for fault, found in [
            (
                "two arcs are a broadside, FS AS or AP FP (CON-ARC-1)",
                broadside and arcs not in BROADSIDES,
            ),
            ("a ship with beta arcs has no broadsides (CON-ARC-2)", broadside and design.beta_arcs),
            ("it fires only ahead (CON-SPN-1)", spinal and fitting.arcs not in (0, F)),
            (
                "it cannot go in a turret (CON-TUR-1)",
                fitting.turret > 0 and (spinal or kind.role is not WEAPON),
            ),
            ("flak needs class 2 or more (CON-WPN-8)", kind.family == "flak" and fitting.size <= 1),
        ]:
            if found:
                problems.append(f"{fitting_name(kind, fitting)}: {fault}")
    return problems


def _continuum_numbers(design: Design, rules: Rules) -> list[str]:
    """Systems that a design has too many of, or cannot combine (CON-BUILD-7)."""
    has = _Families(design, rules)
    most = -(-design.mass // 50)
    area = has.count("area_screen") + has.count("advanced_area_screen")
    standard = has.count("screen") + has.count("area_screen")
    advanced = has.count("advanced_screen") + has.count("advanced_area_screen")
    fields = standard + advanced + has.count("stealth_field") + has.count("field")
    tubes = has.count("tube") + has.count("catapult")
    parties = max(0, has.count("damage_control") - 4 * int(has.mass("passengers")))
    parties += max(0, has.count("marines") - 3 * int(has.mass("troops")))
    room = f"mass {design.mass} allows"
    checks = [
        (f"Turrets: {room} {most}", _count(design, rules, TURRET) > most),
        (f"Plasma bolt launchers: {room} {most}", has.count("bolt_launcher") > most),
        (f"Spinal mounts: {room} {16 * most} mass of them", has.mass("spinal") > 16 * most),
        ("Screens: a ship has standard or advanced ones, not both", standard > 0 and advanced > 0),
        (f"Area screens: a ship has {MAX_SCREEN} at most", area > MAX_SCREEN),
        (
            "Holofield: it excludes screens and other fields",
            has.count("holofield") > 0 and fields > 0,
        ),
        (
            f"Stealth: hull and fields come to {MOST_STEALTH} levels at most",
            design.stealth + has.count("stealth_field") > MOST_STEALTH,
        ),
        (
            f"Marines and damage control parties: {room} {design.crew()} without berths",
            parties > design.crew(),
        ),
        ("Launch tubes: all have catapults, or none", has.count("catapult") not in (0, tubes)),
        (
            "K-guns: all above class 1 have flak, or none",
            has.count("flak") > 0 and has.count("k_gun") > 0,
        ),
        (
            "Pulse torpedoes: all standard and long ones can overload, or none",
            has.count("overload") > 0 and has.count("torpedo") > 0,
        ),
        (
            "Hangars: with launch tubes, all are served by them",
            tubes > 0 and has.count("combined_hangar") > 0,
        ),
        (
            "Hangars: those served by tubes need a launch tube",
            tubes == 0 and has.count("tube_hangar") > 0,
        ),
        ("Minelayer: each carries 2 mines or more", has.count("mine") < 2 * has.count("minelayer")),
    ]
    return [f"{problem} (CON-BUILD-7)" for problem, found in checks if found]


def design_problems(design: Design, rules: Rules) -> list[str]:
    if design.edition != CONTINUUM:
        return _fleet_book(design, rules)
    return [
        *_shared(design, rules, "CON-BUILD-2"),
        *_continuum_frame(design),
        *_continuum_mounts(design, rules),
        *_continuum_numbers(design, rules),
    ]
