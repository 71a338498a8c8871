"""A Continuum fleet's quick reference, which has only what the fleet carries."""

from collections.abc import Sequence

from firecon.draw.sheets import continuum_notes as notes
from firecon.draw.sheets.figures import Figure, Mark, single
from firecon.draw.sheets.reference import (
    DRIVE_HITS,
    ICON,
    entry,
    movement_row,
    option_rows,
    weapon_lines,
)
from firecon.draw.sheets.ship_body import BOX, REGENERATIVE_BOX, STEALTH_MARK
from firecon.draw.sheets.ship_sheet import ShipSheet, settings_of
from firecon.draw.sheets.symbol_shapes import MID, SIDE, placed
from firecon.draw.sheets.symbols import symbol
from firecon.draw.sheets.tables import PAD, Cell, table
from firecon.draw.sheets.weapon_words import (
    ARMOUR_WORDS,
    against_words,
    damage_words,
    defence_words,
)
from firecon.thrust.cards import system_card
from firecon.thrust.design.rules import MINE, MINELAYER, NOVA_CANNON, WAVE_GUN, WEAPON, Rules
from firecon.thrust.design.sheet import System
from firecon.thrust.design.ship_design import CONTINUUM

Row = list[Cell]

_ARMS = (WEAPON, NOVA_CANNON, WAVE_GUN, MINELAYER, MINE)
_TALLEST = 260.0  # short runs fill the columns


def _carried(sheets: list[ShipSheet], rules: Rules) -> list[list[System]]:
    """For each kind, one system of each class in each setting, since orders may change it."""
    systems = [system for sheet in sheets for system in sheet.systems]
    boats = {boat.key for sheet in sheets for each in sheet.squadrons for boat in each.boats}
    for boat, (key, size) in notes.BOAT_WEAPONS.items():
        if boat in boats:
            systems.append(System(0, "", WEAPON, rules.systems[key], size))
    kinds: dict[str, dict[int, list[System]]] = {key: {} for key in rules.systems}
    for system in systems:
        if system.kind in kinds and system.size not in kinds[system.kind]:
            kinds[system.kind][system.size] = settings_of(system, rules)
    return [[s for size in sorted(sizes) for s in sizes[size]] for sizes in kinds.values() if sizes]


def _pictured(marks: Sequence[Mark], title: str, lines: list[str], width: float) -> Row:
    return [single(marks, SIDE, SIDE), entry(title, lines, width - ICON - 2 * PAD)]


def _system(systems: list[System], rules: Rules, width: float) -> Row:
    kind, card = rules.systems[systems[0].kind], system_card(systems[0])
    modes = len(kind.settings)
    # With several classes, each setting's rules are said once.
    lots = [systems[n::modes] for n in range(modes)] if systems[modes:] else [systems]
    lines = [line for own, shared in map(weapon_lines, lots) for line in (*own, " ".join(shared))]
    title = (kind.name if systems[1:] else card["name"]) + " (one use)" * kind.one_use
    marks = symbol(kind.key, card["name"], card["role"], tuple(card["arcs"]), CONTINUUM)
    return _pictured(marks, title, [*lines, notes.SYSTEMS.get(kind.key, "")], width)


def _features(sheets: list[ShipSheet], width: float) -> list[Row]:
    """Of hulls and drives."""
    designs = [sheet.design for sheet in sheets]

    def enlarged(box: Sequence[Mark]) -> list[Mark]:
        return placed(placed(box, MID - BOX / 2, MID - BOX / 2), size=1.6)

    def drawn(kind: str, arcs: tuple[str, ...] = ()) -> tuple[Mark, ...]:
        return symbol(kind, "", "", arcs, CONTINUUM, beta_arcs=True)

    features = [
        (
            any(any(d.regenerative) for d in designs),
            enlarged(REGENERATIVE_BOX),
            "Regenerative armour",
            notes.REGENERATIVE,
        ),
        (
            any(d.stealth for d in designs),
            enlarged(STEALTH_MARK),
            "Stealth hull",
            notes.STEALTH_HULL,
        ),
        (any(d.beta_arcs for d in designs), drawn("beam", ("F",)), "Beta arcs", notes.BETA_ARCS),
        (any(d.flawed for d in designs), drawn("flaw"), "Flaw", notes.FLAW),
        (
            any(d.advanced_ftl for d in designs),
            drawn("advanced_ftl"),
            "Advanced FTL drive",
            notes.ADVANCED_FTL,
        ),
    ]
    return [_pictured(marks, name, [text], width) for had, marks, name, text in features if had]


def _point_defence(kinds: list[list[System]], rules: Rules, width: float) -> list[Row]:
    """Weapons that defend alike share a row."""
    alike: dict[str, list[str]] = {}
    for systems in kinds:
        if defence := next((system.defence for system in systems if system.defence), None):
            alike.setdefault(defence_words(defence), []).append(rules.systems[systems[0].kind].name)
    return [[entry(", ".join(names), [text], width)] for text, names in alike.items()]


def _fighters(sheets: list[ShipSheet], rules: Rules, width: float) -> list[Row]:
    """Each type without its modifications, and then each of those."""
    groups = [group for sheet in sheets for group in sheet.groups]
    rows: list[Row] = []
    for kind in (rules.fighters[key] for key in dict.fromkeys(group.base for group in groups)):
        figures = f"{kind.size} in a group, move {kind.move:g} mu, endurance {kind.endurance}."
        lines = [f"{figures} {kind.note}", against_words(kind.against)]
        if "ship" in kind.against and (harm := damage_words(kind.against["ship"].damage)):
            lines[-1] += f" {harm} {ARMOUR_WORDS[kind.armour]}"
        rows.append([entry(kind.name, lines, width)])
    mods = [rules.fighter_mods[key] for key in dict.fromkeys(m for g in groups for m in g.mods)]
    lines = [f"{_capital(mod.name)}: {mod.note}" for mod in mods]
    return rows + [[entry("Modifications", lines, width)]] * bool(mods)


def _gunboats(sheets: list[ShipSheet], width: float) -> list[Row]:
    squadrons = [squadron for sheet in sheets for squadron in sheet.squadrons]
    lists = {
        "Boats": {
            boat.name: f"{boat.note} {notes.BOAT_DICE.get(boat.key, '')}".strip()
            for squadron in squadrons
            for boat in squadron.boats
        },
        "Modifications": {mod.name: mod.note for squadron in squadrons for mod in squadron.mods},
    }
    return [
        [entry(title, [f"{_capital(name)}: {note}" for name, note in told.items()], width)]
        for title, told in lists.items()
        if told
    ]


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def continuum_reference(
    sheets: list[ShipSheet], rules: Rules, vector: bool, width: float
) -> list[Figure]:
    kinds = _carried(sheets, rules)
    room = width - 2 * PAD

    def pictured(title: str, rows: list[Row]) -> list[Figure]:
        return table(title, [("", ICON), ("", width - ICON)], rows, width, tallest=_TALLEST)

    def plain(title: str, rows: list[Row], note: str = "") -> list[Figure]:
        return table(title, [("", 1)], rows, width, note=note, tallest=_TALLEST)

    weapons = [_system(each, rules, width) for each in kinds if each[0].role in _ARMS]
    others = [_system(each, rules, width) for each in kinds if each[0].role not in _ARMS]
    phases = [[str(number), *phase] for number, phase in enumerate(notes.SEQUENCE, 1)]
    columns = [(">", 13), ("", 52), ("", width - 65)]
    options = option_rows(rules.options, opposite_turns=notes.OPPOSITE_TURNS)
    basics = [movement_row(vector), *notes.BASICS, DRIVE_HITS, *options]
    return [
        *table("Continuum's sequence of play", columns, phases, width, note=notes.CREDIT),
        *table("Rules and options in play", [("", 52), ("", width - 52)], basics, width),
        *pictured("Weapons and ordnance", weapons),
        *plain("Point defence", _point_defence(kinds, rules, room)),
        *pictured("Defences and other systems", _features(sheets, width) + others),
        *plain("Fighters", _fighters(sheets, rules, room), notes.FIGHTERS),
        *plain("Gunboats", _gunboats(sheets, room), notes.GUNBOATS),
    ]
