"""The damage that a ship brings to a battle (FT-SET-4), crossed off its sheet and in words."""

from firecon.draw.sheets.figures import Figure, Part, stroke
from firecon.draw.words import counted
from firecon.thrust.design.rules import DRIVE
from firecon.thrust.model.fit import WORKING, WRECKED
from firecon.thrust.model.ship import Ship


def _strokes(part: Part, ship: Ship) -> int:
    """Two make a cross. A drive has one for each hit (FT-THR-4)."""
    if part.role == "hull":
        return 2 * (part.number < ship.hull_lost)
    if part.role.startswith("armour"):
        layer = int(part.role.split()[1])
        return 2 * (part.number < ship.sheet.design.armour[layer] - ship.armour[layer])
    if part.role != "system":
        return 0
    system = ship.sheet.systems[part.number]
    return ship.fit.drive_hits if system.role is DRIVE else 2 * (not ship.fit.works(system))


def crossed_off(body: Figure, ship: Ship) -> Figure:
    parts = []
    for part in body.parts:
        right, bottom = part.width - 1, part.height - 1
        cross = stroke((1, bottom), (right, 1), pen=1.3), stroke((1, 1), (right, bottom), pen=1.3)
        parts.append(part._replace(marks=part.marks + cross[: _strokes(part, ship)]))
    return Figure(body.width, body.height, parts)


def damage_in_words(ship: Ship) -> str:
    """Empty for an undamaged ship."""
    fit = ship.fit
    armour = sum(ship.sheet.design.armour) - sum(ship.armour)
    boxes = {"hull": ship.hull_lost, "armour": armour}
    words = [counted(n, f"{kind} box", f"{kind} boxes") for kind, n in boxes.items() if n]
    out = [s for s in ship.sheet.systems if s.role is not DRIVE and fit.status_of(s) != WORKING]
    for wrecked, title in ((False, "out"), (True, "beyond repair")):
        names = [
            f"{system.name} ({system.index + 1})"
            for system in out
            if (fit.status_of(system) == WRECKED) == wrecked
        ]
        words += [f"{', '.join(names)} {title}"] * bool(names)
    if fit.drive_hits:
        lasting = f" ({fit.drive_wrecked} beyond repair)" * (fit.drive_wrecked > 0)
        words.append(f"{counted(fit.drive_hits, 'drive hit')}{lasting}, so thrust {fit.thrust}")
    return "; ".join(words)
