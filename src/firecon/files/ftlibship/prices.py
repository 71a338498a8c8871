"""Where ftLibShip's rules would weigh or price a design differently."""

from firecon.files.ftlibship.shapes import ForeignShip


def price_notes(ship: ForeignShip) -> list[str]:
    hull = ship.hull
    fitted = {item.name for item in ship.systems + ship.ordnance}
    boats = any(item.name == "bay" and item.type in ("boat", "tender") for item in ship.systems)
    generators = sum(item.level for item in ship.systems if item.name == "screen")
    heavy = any("heavy" in group.mods for group in ship.fighters)
    streamlined = hull.streamlining != "none"
    differences = {
        "its price includes fighters, where the books price a carrier empty": bool(ship.fighters),
        "an AMT costs 10 there, and 8 by the UNSC rules": "amt" in fitted,
        "a boat bay is free there, and costs 3 a mass in the books": boats,
        "a level-2 screen is two rounded 5% shares there, not one of 10%": generators > 1,
        "heavy fighters cost 36 there, and 30 in the books": heavy,
        "streamlining is free there, and half the books' mass": streamlined,
        "a cloak weighs 1 there, and 10% of the ship in the books": "cloakField" in fitted,
        "a reflex field has no least mass there": "reflex" in fitted and ship.mass < 95,
        "a 5-row hull's half point is rounded up there": hull.rows == 5 and hull.points % 2 == 1,
        "3 boxes or fewer pay 3 each by the UNSC rules": hull.points <= 3 and hull.rows > 4,
    }
    return [
        f"ftLibShip's price may differ: {why}." for why, applies in differences.items() if applies
    ]
