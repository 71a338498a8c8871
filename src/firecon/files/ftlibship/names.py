"""What ftLibShip calls the things that both formats have."""

# Systems that need no more than their name: its name, then Firecon's kind and its list.
PLAIN = {
    "fireControl": ("fire_control", "systems"),
    "adfc": ("adfc", "systems"),
    "shroud": ("vapour_shroud", "systems"),
    "ortillery": ("ortillery", "systems"),
    "mineSweeper": ("minesweeper", "systems"),
    "reflex": ("reflex_field", "systems"),
    "cloakField": ("cloak", "systems"),
    "pds": ("pds", "weapons"),
    "scatterGun": ("scattergun", "weapons"),
    "spinalNova": ("nova_cannon", "weapons"),
    "spinalWave": ("wave_gun", "weapons"),
}

# Weapons with a run of arcs: Firecon's kind, and the highest class there, or 0 for none.
MOUNTED = {
    "beam": ("beam", 4),
    "kgun": ("k_gun", 6),
    "pbl": ("plasma_bolt_launcher", 6),
    "torpedoPulse": ("pulse_torpedo", 0),
    "pulser": ("pulser", 0),
}
HIGHEST_GRASER = 3

# A file may hold a number of arcs that a class does not come in. ftLibShip reads it as this.
ARCS_MEANT: dict[tuple[str, int | None], dict[int, int]] = {
    ("beam", 1): dict.fromkeys(range(1, 6), 6),
    ("beam", 2): {4: 3, 5: 3},
    ("graser", 1): {2: 3, 4: 6, 5: 6},
    ("kgun", 1): dict.fromkeys(range(1, 6), 6),
}

# Those that take more than a table to read.
OTHERS = (
    *("amt", "graser", "missile", "mkp", "needle", "salvo", "salvoLauncher", "submunition"),
    *("bay", "drive", "ftl", "hangar", "magazine", "mineLayer", "screen"),
)

# Firecon's kind of hold, and the mass of one unit of capacity.
BAYS = {
    "cargo": ("cargo", 1.0),
    "passenger": ("passengers", 1 / 4),
    "troop": ("troops", 1 / 3),
    "boat": ("boat_bay", 1.5),
    "tender": ("boat_bay", 1.5),
}

# Firecon's type of fighter, by ftLibShip's type and modification.
FIGHTERS = {
    ("standard", ""): "standard",
    ("standard", "fast"): "fast",
    ("standard", "heavy"): "heavy",
    ("standard", "longRange"): "long_range",
    ("interceptor", ""): "interceptor",
    ("attack", ""): "attack",
    ("torpedo", ""): "torpedo",
}

PULSERS = {"long": "l", "medium": "m", "short": "c"}

# Keys of its schema that Firecon does not read, and that look like ones that it does.
UNREAD_KEYS = ("rack", "mode", "size")

# Its schema allows unknown keys. This one holds what it has no place for, such as the faction.
OURS = "firecon"
