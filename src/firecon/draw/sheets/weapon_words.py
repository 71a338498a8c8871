"""What a weapon does, worded from the rules data so that house rules come out right."""

from firecon.core.mechanics import D6, Mechanic
from firecon.draw.thrust.blast_words import system_words
from firecon.draw.thrust.fire_rules import special_rules
from firecon.draw.words import spans
from firecon.thrust.design import weapons
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import Gun, PointDefence, Warhead

ARMOUR_WORDS = [
    "Armour takes the damage first.",
    "Damage from each re-roll goes one armour layer deeper.",
    "Half (round up) on armour, the rest a layer deeper.",
    "Each hit: 1 on every armour layer, the rest on the hull.",
    "Ignores armour.",
]
_D3 = [1, 1, 2, 2, 3, 3]
_NEEDLE = f"On {weapons.NEEDLE_NEEDS}+ it takes out a named system."
_THREATS = {
    "gunboat": "gunboats",
    "ship": "ships",
    "fighter": "fighters",
    "salvo": "salvoes",
    "missile": "missiles",
    "bolt": "bolts",
    "amt": "AMTs",
}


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


def _bands(gun: Gun) -> str:
    bands = []
    for number, band in enumerate(gun.bands[:12], 1):
        roll = [f"{band.dice}D"] * (band.dice != 1 or not band.needs)
        roll += [f"{band.needs}+"] * (band.needs > 0)
        roll = [f"{gun.rule.power[number - 1]}\xa0power a die"] if gun.rule.power else roll
        roll += ["for", f"{band.pool}D"] * (band.pool > 0)
        bands.append("\xa0".join([*roll, "to", f"{gun.width * number:g}"]))
    return ", ".join(bands) + (f" and so on to {gun.reach:g}" if gun.bands[12:] else "")


def _damage(values: list[int]) -> str:
    """Such as `4`, `1D6+2`, or a K-gun's `3 or 6`."""
    extra = values[0] - 1
    for name, die in (("1D6", D6), ("1D3", _D3)):
        if values == [face + extra for face in die]:
            return name + f"{extra:+}" * (extra != 0)
    return "\xa0or\xa0".join(map(str, sorted(set(values))))


def damage_words(values: list[int]) -> str:
    """Empty unless a hit does more than 1."""
    each = _damage(values)
    each = f"roll a die, {faces(values)}" if "or" in each else each
    return "" if each in ("0", "1") else f"Damage per hit: {each}."


def ranges_words(gun: Gun) -> str:
    """What differs between the classes of a weapon."""
    return f"{_bands(gun)} mu. {damage_words(gun.bands[0].mechanic.damage)}".strip()


def blast_words(system: System) -> str:
    """For mines and all that goes with them, big guns and suicide charges. Otherwise empty."""
    words = [system_words(system)]
    if blast := system.blast:
        if blast.die.hits != [D6]:
            protection = "advanced screen {}" if blast.advanced else "screen {}"
            rows = [weapons.lessened(D6, level) for level in range(len(blast.die.hits))]
            screens = "Advanced screens" if blast.advanced else "Screens"
            minus = f"{screens} take their level off each die."
            words.append(
                minus if blast.die.hits == rows else f"Hits: {_scoring(blast.die, protection)}."
            )
        words.append(ARMOUR_WORDS[blast.armour])
    return " ".join(words)


def fire_words(gun: Gun) -> str:
    rule, band = gun.rule, gun.bands[0]
    mechanic = band.mechanic
    if rule.screens == weapons.ADVANCED_ROW and rule.hits:
        rows = [weapons.modified(row, 0 if rule.pool else rule.modifier) for row in rule.hits]
        mechanic = Mechanic(rows, rule.rerolls, mechanic.damage)
    plain = mechanic.hits == [[1] * 6] if band.pool else band.needs > 0
    words = [] if plain else [f"Hits: {_scoring(mechanic)}."]
    if gun.knockout:
        words.append(f"On {', '.join(map(str, gun.knockout))} it takes out a named system.")
    words += ["Needs no fire control."] * (not gun.needs_fire_control)
    if gun.bare_hulls_only:
        words.append("Only against a ship with no screens or armour.")
    elif any(mechanic.damage):
        words.append(ARMOUR_WORDS[gun.armour])
    return " ".join(words + special_rules(rule))


def _extended(warhead: Warhead) -> str:
    return f" (ER {warhead.long_reach:g})" * (warhead.long_reach > 0)


def _blast(blast: Mechanic) -> str:
    if blast.hits[1:] and all(row == weapons.lessened(D6, n) for n, row in enumerate(blast.hits)):
        return "Screens take their level off each die."
    return f"Damage: {_scoring(blast)}."


def _aims(warhead: Warhead) -> str:
    bands = zip(warhead.needs, warhead.band_ends(), strict=True)
    return ", ".join(f"{needs}+\xa0to\xa0{end:g}" for needs, end in bands)


def ordnance_words(warhead: Warhead) -> str:
    reach = f"{warhead.reach:g} mu" + _extended(warhead)
    homing = f"{warhead.homing:g} mu ({warhead.vector_homing:g} in vector)"
    homing = homing if warhead.vector_homing else f"{warhead.homing:g} mu"
    damage = f"{warhead.dice}D6"
    if warhead.flight == weapons.BURSTS:
        spread = f"{warhead.radius:g} mu" if warhead.radius else "1 mu, a die fewer each mu further"
        words = [f"Place within {reach}.", *[f"Homes {homing}."] * (warhead.homing > 0)]
        words += [f"Strength {warhead.strength}."]
        words += [f"Bursts for a die a level, less defensive hits, within {spread}."]
        words += [_blast(warhead.blast)]
    elif warhead.flight == weapons.AIMED:
        words = [f"Roll for {warhead.strength} rockets: {_aims(warhead)} mu."]
        words += ["Those that hit face point defence.", damage_words(warhead.blast.row(0))]
    elif warhead.flight == weapons.SEEKS:
        words = [f"Place within {reach}; attacks the nearest enemy within {homing}."]
        words += [
            f"Of its {warhead.strength} missiles, 1D6 are on target. Each that is not shot down "
            f"does {damage}."
            if warhead.strength > 1
            else f"Unless it is shot down, it does {damage}."
        ]
    else:
        effect = "systems fail, with no damage" if warhead.effect == weapons.EMP else damage
        words = [f"Flies {reach} for {warhead.turns} turns; attacks within {homing}: {effect}."]
        words += [_NEEDLE] * (warhead.effect == weapons.NEEDLE)
    words += [ARMOUR_WORDS[warhead.armour]] * (warhead.effect != weapons.EMP)
    words += ["Halve each die separately."] * (warhead.halve != weapons.BY_ROLL)
    words += ["Advanced screens take their level off each die."] * bool(warhead.advanced_blast)
    return " ".join(words + [f"Turns to recharge: {warhead.recharge}."] * (warhead.recharge > 0))


def against_words(tables: dict[str, Mechanic]) -> str:
    threats: dict[str, list[str]] = {}
    for threat, mechanic in tables.items():
        scoring = _scoring(mechanic, "screen {}" if threat == "ship" else "heavy")
        threats.setdefault(scoring, []).append(_THREATS.get(threat, threat))
    return " ".join(f"At {', '.join(names)}: {text}." for text, names in threats.items())


def defence_words(defence: PointDefence) -> str:
    classes = f" (class {', '.join(map(str, defence.classes))})" if defence.classes else ""
    dice = f", with {defence.dice} dice," * (defence.dice > 1)
    text = f"Defence{classes}{dice} a{against_words(defence.against)[1:]}"
    if defence.cover:
        text += f" Covers a friend within {defence.cover:g} mu{', with ADFC' * defence.needs_adfc}."
    if defence.mishap:
        text += f" A {' or '.join(map(str, defence.mishap))} costs that friend 1 point."
    return text


def reach(system: System) -> str:
    """The shortest account of a weapon, for a sheet's key. Empty for any other system."""
    if system.gun:
        damage = _damage(system.gun.bands[0].mechanic.damage)
        damage += f" per {system.gun.rule.by_mass} mass" * (system.gun.rule.by_mass > 0)
        return _bands(system.gun) + f"; damage\xa0{damage}" * (damage not in ("0", "1"))
    if system.warhead and system.warhead.needs:
        return _aims(system.warhead)
    if system.warhead:
        return f"placed within {system.warhead.reach:g}" + _extended(system.warhead)
    return ""
