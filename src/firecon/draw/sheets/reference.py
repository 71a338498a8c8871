"""A fleet's quick reference, worded from the rules data so that house rules come out right."""

import re

from firecon.core.mechanics import D6, Mechanic
from firecon.draw.sheets.figures import Figure, single, stack
from firecon.draw.sheets.lettering import prose
from firecon.draw.sheets.ship_sheet import ShipSheet
from firecon.draw.sheets.symbols import SIDE, symbol
from firecon.draw.sheets.tables import PAD, Cell, table
from firecon.draw.words import spans
from firecon.thrust.cards import system_card
from firecon.thrust.design import weapons
from firecon.thrust.design.rules import Options, Rules
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import Gun, PointDefence, Warhead
from firecon.thrust.model.groups import ATTACK_RANGE, FighterType
from firecon.thrust.space import ramming

_ICON = 21.0
_TALLEST = 400.0  # short runs fill the gaps between sheets
_ARMOUR = [
    "Armour takes it first.",
    "Each re-roll goes a layer deeper.",
    "Half (round up) on armour, the rest a layer deeper.",
    "Each hit: 1 on every armour layer, the rest on the hull.",
    "Ignores armour.",
]
_NEEDLE = f"On {weapons.NEEDLE_NEEDS}+ it takes out a named system."
_THREATS = {
    "ship": "ships",
    "fighter": "fighters",
    "salvo": "salvoes",
    "missile": "missiles",
    "bolt": "bolts",
    "amt": "AMTs",
}
_ROLES = {
    "fire_control": "One target ship each.",
    "adfc": "Extends point defence to one friend.",
    "screen": f"One level each, up to {weapons.MAX_SCREEN}.",
    "shroud": "Plotted: a level-2 screen for the turn, but the ship fires nothing.",
    "hangar": "Holds a group. On its track, triangles are fighters and circles endurance.",
    "magazine": "Cross off a salvo for each launch.",
    "drive": "Half thrust at its first hit, none at its second.",
}
_OPTIONS = {
    "core_systems": "Bridge, life support and power core fail on one more than the threshold.",
    "aft_fire": "A ship that did not use its main drive this turn may fire astern.",
    "adfc_covers_amt": "An ADFC lets PDS fire at an AMT that threatens a friend.",
    "opposite_turns": "One order may turn both ways: first half the points, rounded down.",
    "first_book_vector": "Vector ships have separate thrusters, of half the thrust rating.",
    "fighter_morale": "A group with losses breaks off if a die shows more than its fighters.",
    "floating_table": "The table has no edges.",
    "return_to_table": "A ship that leaves by an edge may come back.",
    "ramming": f"A plotted ram within {ramming.REACH:g} mu needs a 6, then the higher die plus "
    "thrust.",
    "withdrawal": "A fleet that loses half its mass gives up.",
}
_OPTION_NAMES = {"adfc_covers_amt": "ADFC and AMTs", "first_book_vector": "Book 1 vector"}


def faces(row: list[int]) -> str:
    """Such as `4–5 = 1, 6 = 2`."""
    if row == D6:
        return "the roll"
    kept = sum(map(bool, row))
    if kept > 2 and row[:kept] == D6[:kept]:
        return f"the roll, if {kept} or less"
    return ", ".join(f"{span}\xa0=\xa0{n}" for span, n in spans(row, 1) if n) or "nothing"


def _scoring(mechanic: Mechanic, protection: str = "screen {}") -> str:
    rows = [faces(mechanic.hits[0])]
    rows += [f"{protection.format(n)}: {faces(row)}" for n, row in enumerate(mechanic.hits) if n]
    again = [str(face) for face in D6 if mechanic.rerolls[face - 1]]
    return "; ".join(rows + [f"re-roll {', '.join(again)}"] * bool(again))


def _ranges(gun: Gun) -> str:
    """What differs between the classes of a weapon."""
    bands = []
    for number, band in enumerate(gun.bands[:12], 1):
        roll = [f"{band.dice}D"] * (band.dice != 1 or not band.needs)
        roll += [f"{band.needs}+"] * (band.needs > 0)
        bands.append("\xa0".join([*roll, "to", f"{gun.width * number:g}"]))
    text = ", ".join(bands) + (f" and so on to {gun.reach:g}" if gun.bands[12:] else "") + " mu."
    damage = gun.bands[0].mechanic.damage
    if damage == [1]:
        return text
    each = (
        "1D6" if damage == D6 else damage[0] if len(damage) == 1 else f"by a die: {faces(damage)}"
    )
    return f"{text} Damage a hit {each}."


def _fire(gun: Gun) -> str:
    band = gun.bands[0]
    words = [] if band.needs else [f"Hits: {_scoring(band.mechanic)}."]
    if gun.knockout:
        words.append(f"On {', '.join(map(str, gun.knockout))} it takes out a named system.")
    words += ["Needs no fire control."] * (not gun.needs_fire_control)
    words += ["Only against bare hulls."] if gun.bare_hulls_only else [_ARMOUR[gun.armour]]
    return " ".join(words)


def _ordnance(warhead: Warhead) -> str:
    reach = f"{warhead.reach:g} mu" + f" (ER {warhead.long_reach:g})" * (warhead.long_reach > 0)
    homing = f"{warhead.homing:g} mu ({warhead.vector_homing:g} in vector)"
    homing = homing if warhead.vector_homing else f"{warhead.homing:g} mu"
    damage = f"{warhead.dice}D6"
    if warhead.flight == weapons.BURSTS:
        spread = f"{warhead.radius:g} mu" if warhead.radius else "1 mu, a die fewer each mu further"
        words = [f"Place within {reach}.", *[f"Homes {homing}."] * (warhead.homing > 0)]
        words += [f"Strength {warhead.strength}."]
        words += [f"Bursts for a die a level, less defensive hits, within {spread}."]
        words += [f"Damage: {_scoring(warhead.blast)}."]
    elif warhead.flight == weapons.SEEKS:
        words = [f"Place within {reach}; attacks the nearest enemy within {homing}."]
        words += [
            f"A die of its {warhead.strength} missiles arrive, less kills, for {damage} each."
        ]
    else:
        effect = "systems fail, with no damage" if warhead.effect == weapons.EMP else damage
        words = [f"Flies {reach} for {warhead.turns} turns; attacks within {homing}: {effect}."]
        words += [_NEEDLE] * (warhead.effect == weapons.NEEDLE)
    words += [_ARMOUR[warhead.armour]] * (warhead.effect != weapons.EMP)
    return " ".join(words + [f"Turns to recharge: {warhead.recharge}."] * (warhead.recharge > 0))


def _against(tables: dict[str, Mechanic]) -> str:
    threats: dict[str, list[str]] = {}
    for threat, mechanic in tables.items():
        scoring = _scoring(mechanic, "screen {}" if threat == "ship" else "heavy")
        threats.setdefault(scoring, []).append(_THREATS.get(threat, threat))
    return " ".join(f"At {', '.join(names)}: {text}." for text, names in threats.items())


def _defence(defence: PointDefence) -> str:
    classes = f" (class {', '.join(map(str, defence.classes))})" if defence.classes else ""
    text = f"Defence{classes} a{_against(defence.against)[1:]}"
    if defence.cover:
        text += f" Covers a friend within {defence.cover:g} mu{', with ADFC' * defence.needs_adfc}."
    if defence.mishap:
        text += f" A {' or '.join(map(str, defence.mishap))} costs that friend 1 point."
    return text


def _entry(systems: list[System], rules: Rules, width: float) -> list[Cell]:
    """The classes and settings of one kind, with what they share said once."""
    card = system_card(systems[0])
    kind = rules.systems.get(card["kind"])
    told = {}
    for system in systems:
        texts = [_ranges(system.gun), _fire(system.gun)] if system.gun else []
        texts += [_ordnance(system.warhead)] if system.warhead else []
        told[system.name] = [text for text in re.split(r"(?<=\.) ", " ".join(texts)) if text]
    shared = [text for text in told[card["name"]] if all(text in each for each in told.values())]
    own = [
        f"{name}: {' '.join(rest)}"
        for name, texts in told.items()
        if (rest := [text for text in texts if text not in shared])
    ]
    shared += [_ROLES[card["role"]]] if card["role"] in _ROLES else []
    defences = [_defence(system.defence) for system in systems if system.defence]
    title = kind.name if kind and (systems[1:] or not told[card["name"]]) else card["name"]
    title += " (one use)" * systems[0].one_use
    lines = [prose(title, width, 6.3, bold=True)]
    lines += [prose(text, width) for text in [*own, " ".join(shared), *defences[:1]]]
    marks = symbol(card["kind"], card["name"], card["role"], tuple(card["arcs"]))
    return [single(marks, SIDE, SIDE), stack(lines)]


def _fighters(group: FighterType) -> str:
    words = [f"Move {group.move:g} mu, endurance {group.endurance}, range {ATTACK_RANGE:g} mu."]
    words += [f"A die each. {_against(group.against)}"]
    words += [_ARMOUR[group.armour]] * ("ship" in group.against)
    words += ["One strike at a ship until rearmed."] * group.one_strike
    return " ".join(words + ["Counts as heavy."] * (group.protection > 0))


def systems_reference(sheets: list[ShipSheet], rules: Rules, width: float) -> list[Figure]:
    kinds: dict[str, dict[str, System]] = {key: {} for key in rules.systems}
    for system in (system for sheet in sheets for system in sheet.systems):
        kinds.get(system.kind, {}).setdefault(system.name, system)
    for kind in {kind.key: kind for sheet in sheets for kind in sheet.unset}.values():
        example = next(iter(kinds[kind.key].values()))
        for setting in kind.settings.values():
            name = f"{kind.name} {setting.name}"
            kinds[kind.key][name] = System(0, name, kind.role, kind, 1, example.arcs, setting)
    room = width - _ICON - 2 * PAD
    rows = [
        _entry(sorted(found.values(), key=lambda s: (s.size, s.name)), rules, room)
        for found in kinds.values()
        if found
    ]
    columns = [("", _ICON), ("", width - _ICON)]
    return table("Weapons and systems", columns, rows, width, tallest=_TALLEST)


def fighters_reference(sheets: list[ShipSheet], width: float) -> list[Figure]:
    groups = {group.key: group for sheet in sheets for group in sheet.groups}
    room = width - 2 * PAD
    rows = [
        [stack([prose(group.name, room, 6.3, bold=True), prose(_fighters(group), room)])]
        for group in groups.values()
    ]
    return table("Fighters", [("", 1)], rows, width, tallest=_TALLEST)


def _option_name(key: str) -> str:
    return _OPTION_NAMES.get(key, key.replace("_", " ").capitalize())


def option_names(options: Options) -> list[str]:
    """Of those that are on."""
    return [_option_name(key) for key in (*_OPTIONS, "retreat_at_half") if getattr(options, key)]


def rules_reference(options: Options, vector: bool, width: float) -> list[Figure]:
    drifting = "Vector: a ship keeps its drift, whichever way it faces."
    cinematic = (
        "A point of thrust buys 1 of velocity or of turn. At most half may go on turns, or all "
        "with an advanced drive. P2+4 is two points to port, 4 faster."
    )
    rows = [
        ["Movement", drifting if vector else cinematic],
        ["Thresholds", "When a hull row goes, each system fails on the number at its end. One "
         "check an attack, one worse for each extra row."],
        ["Drive hits", _ROLES["drive"]],
        ["Repairs", "A party for each star left. One succeeds on 6, two on 5+, three on 4+."],
    ]  # fmt: skip
    rows += [[_option_name(key), text] for key, text in _OPTIONS.items() if getattr(options, key)]
    return table("Rules and options in play", [("", 52), ("", width - 52)], rows, width)
