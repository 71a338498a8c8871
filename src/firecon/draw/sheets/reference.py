"""A fleet's quick reference, which has only what the fleet carries."""

import re

from firecon.draw.sheets.figures import Figure, single, stack
from firecon.draw.sheets.lettering import prose
from firecon.draw.sheets.ship_sheet import ShipSheet
from firecon.draw.sheets.symbol_shapes import SIDE
from firecon.draw.sheets.symbols import symbol
from firecon.draw.sheets.tables import PAD, Cell, table
from firecon.draw.sheets.weapon_words import (
    ARMOUR_WORDS,
    against_words,
    blast_words,
    defence_words,
    fire_words,
    ordnance_words,
    ranges_words,
)
from firecon.thrust.cards import system_card
from firecon.thrust.design import weapons
from firecon.thrust.design.rules import Options, Rules
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import ATTACK_RANGE, FighterType
from firecon.thrust.space import ramming

ICON = 21.0
TALLEST = 400.0  # short runs fill the gaps between sheets
_ROLES = {
    "fire_control": "Each lets the ship fire at one target ship.",
    "adfc": "Extends point defence to one friend.",
    "screen": f"Each gives one level of screen, up to {weapons.MAX_SCREEN}.",
    "shroud": "When ordered, it is a level-2 screen for the turn, but the ship cannot fire.",
    "cloak": "Plotted for a number of turns: the ship moves unseen, and cannot fire.",
    "reflex_field": "Plotted in secret, and the ship fires nothing. A die for each attack that "
    "screens affect: 1 all gets through, 2 half, 3-4 none, 5 half goes back, 6 all goes back.",
    "hangar": "Holds a group. On its track, triangles are fighters and circles endurance.",
    "magazine": "Cross off a salvo for each launch.",
}
_CINEMATIC = (
    "Each point of thrust changes the velocity by 1 or the course by 1 point. At most half may go "
    "on turns, or all with an advanced drive. P2+4 is two points to port, and 4 faster."
)
_VECTOR = "Vector: a ship keeps its drift, whichever way it faces."
DRIVE_HITS = ["Drive hits", "The first hit halves the thrust. The second leaves none."]
_OPTIONS = {
    "core_systems": "Bridge, life support and power core fail on one more than the threshold.",
    "aft_fire": "A ship that did not use its main drive this turn may fire astern.",
    "adfc_covers_amt": "An ADFC lets PDS fire at an AMT that threatens a friend.",
    "opposite_turns": "One order may turn both ways. The first turn is half the points, "
    "rounded down.",
    "first_book_vector": "Vector ships have separate thrusters, of half the thrust rating.",
    "fighter_morale": "A group with losses breaks off if a die shows more than its fighters.",
    "floating_table": "The table has no edges.",
    "return_to_table": "A ship that leaves by an edge may come back.",
    "ramming": f"A plotted ram within {ramming.REACH:g} mu needs a 6. Then each ship rolls a "
    "die and adds its thrust, and the rammer must score higher.",
    "bogeys": "A deployed ship shows only its size until an enemy is within 36 mu, or scans it.",
    "boarding": "A ship may board an enemy within 6 mu, 1 of its velocity and 1 point of course.",
    "withdrawal": "A fleet that loses half its mass gives up.",
}
_OPTION_NAMES = {"adfc_covers_amt": "ADFC and AMTs", "first_book_vector": "Book 1 vector"}


def weapon_lines(systems: list[System]) -> tuple[list[str], list[str]]:
    """A line for each class or setting of one kind, and the sentences that they all share."""
    told = {}
    for system in systems:
        texts = [ranges_words(system.gun), fire_words(system.gun)] if system.gun else []
        texts += [ordnance_words(system.warhead)] if system.warhead else []
        texts += [words] if (words := blast_words(system)) else []
        told[system.name] = [text for text in re.split(r"(?<=\.) ", " ".join(texts)) if text]
    first = told[systems[0].name]
    shared = [text for text in first if all(text in each for each in told.values())]
    own = [
        f"{name}: {' '.join(rest)}"
        for name, texts in told.items()
        if (rest := [text for text in texts if text not in shared])
    ]
    return own, shared


def entry(title: str, lines: list[str], width: float) -> Figure:
    return stack([prose(title, width, 6.3, bold=True), *(prose(line, width) for line in lines)])


def _entry(systems: list[System], rules: Rules, width: float) -> list[Cell]:
    card = system_card(systems[0])
    kind = rules.systems.get(card["kind"])
    own, shared = weapon_lines(systems)
    shared += [_ROLES[card["role"]]] if card["role"] in _ROLES else []
    defences = [defence_words(system.defence) for system in systems if system.defence]
    title = (
        kind.name
        if kind and (systems[1:] or not (systems[0].gun or systems[0].warhead))
        else card["name"]
    )
    title += " (one use)" * systems[0].one_use
    marks = symbol(card["kind"], card["name"], card["role"], tuple(card["arcs"]))
    return [single(marks, SIDE, SIDE), entry(title, [*own, " ".join(shared), *defences[:1]], width)]


def fighter_words(group: FighterType) -> str:
    words = [f"Move {group.move:g} mu, endurance {group.endurance}, range {ATTACK_RANGE:g} mu."]
    words += [f"Each fighter rolls a die. {against_words(group.against)}"]
    words += [ARMOUR_WORDS[group.armour]] * ("ship" in group.against)
    words += ["One strike at a ship until rearmed."] * group.one_strike
    return " ".join(words + ["Counts as heavy."] * (group.protection > 0))


def systems_reference(sheets: list[ShipSheet], rules: Rules, width: float) -> list[Figure]:
    kinds: dict[str, dict[str, System]] = {key: {} for key in rules.systems}
    for system in (mode for sheet in sheets for modes in sheet.modes for mode in modes):
        kinds.get(system.kind, {}).setdefault(system.name, system)
    room = width - ICON - 2 * PAD
    rows = [
        _entry(sorted(found.values(), key=lambda s: (s.size, s.name)), rules, room)
        for found in kinds.values()
        if found
    ]
    columns = [("", ICON), ("", width - ICON)]
    return table("Weapons and systems", columns, rows, width, tallest=TALLEST)


def fighters_reference(sheets: list[ShipSheet], width: float) -> list[Figure]:
    groups = {group.key: group for sheet in sheets for group in sheet.groups}
    room = width - 2 * PAD
    rows = [[entry(group.name, [fighter_words(group)], room)] for group in groups.values()]
    return table("Fighters", [("", 1)], rows, width, tallest=TALLEST)


def _option_name(key: str) -> str:
    return _OPTION_NAMES.get(key, key.replace("_", " ").capitalize())


def option_names(options: Options) -> list[str]:
    """Of those that are on."""
    return [_option_name(key) for key in (*_OPTIONS, "retreat_at_half") if getattr(options, key)]


def option_rows(options: Options, **own_texts: str) -> list[list[str]]:
    texts = _OPTIONS | own_texts
    return [[_option_name(key), text] for key, text in texts.items() if getattr(options, key)]


def movement_row(vector: bool) -> list[str]:
    return ["Movement", _VECTOR if vector else _CINEMATIC]


def rules_reference(options: Options, vector: bool, width: float) -> list[Figure]:
    rows = [
        movement_row(vector),
        ["Thresholds", "When a hull row is lost, roll for each system. It fails on the number at "
         "the row's end. If an attack takes several rows, roll once for the last, with +1 for "
         "each extra row."],
        DRIVE_HITS,
        ["Repairs", "Each star left on the hull is a party. One party repairs a system on 6, two "
         "on 5+, and three on 4+."],
    ]  # fmt: skip
    rows += option_rows(options)
    return table("Rules and options in play", [("", 52), ("", width - 52)], rows, width)
