"""How a result was made, in sentences."""

from typing import Any

from firecon.lab.provenance import Provenance
from firecon.thrust.design.ship_design import EDITION_NAMES

_MOST_SET_UPS = 4


def _set_up(keys: dict[str, Any]) -> str:
    parts = [
        f"{name} {' by '.join(f'{span:g}' for span in keys[name])}"
        for name in ("table", "map")
        if name in keys
    ]
    parts.append(f"{keys['turns']} turns")
    if "movement" in keys:
        moves = (keys.get(f"sides.{side}.movement", keys["movement"]) for side in (1, 2))
        parts += [f"{' and '.join(dict.fromkeys(moves))} movement", keys["points"].upper()]
    parts += ["terrain"] * ("terrain" in keys)
    parts += ["goals"] * any(key.endswith(".goals") for key in keys)
    options = [
        key.removeprefix("options.").replace("_", " ") + ("" if value is True else f" = {value}")
        for key, value in keys.items()
        if key.startswith("options.") and value is not False
    ]
    return f"{', '.join(parts)}; options: {', '.join(options) or 'none'}"


def provenance_notes(made: Provenance) -> list[str]:
    edition = f"{EDITION_NAMES[made.edition]} edition. " if made.edition else ""
    setups = list(dict.fromkeys(map(_set_up, made.setups)))
    told = [f"Set-up: {each}." for each in setups[:_MOST_SET_UPS]]
    if len(setups) > _MOST_SET_UPS:
        told.append(f"The JSON lists all {len(made.setups)} set-ups.")
    seats = " The fleets took turns as the first side." * made.both_seats
    return [
        f"{edition}House rules: {', '.join(made.house_rules) or 'none'}.",
        *told,
        f"Captains: {', '.join(made.captains)}.{seats} Seed {made.seed}; engine {made.engine}.",
    ]
