"""What ftLibShip calls the things that both formats have. Reading and writing share the table."""

from dataclasses import dataclass, field
from typing import Any

from firecon.thrust.design.loadout import ER_SALVO_MASS, SALVO_MASS
from firecon.thrust.design.ship_design import CONTINUUM, FLEET_BOOK

Entry = dict[str, Any]  # one item of a list in its JSON

# Its schema allows unknown keys. This one holds what it has no place for, such as the faction.
OURS = "firecon"
ARCS_ASSUMED = "fireconArcsAssumed"


@dataclass(frozen=True)
class Row:
    """A kind of Firecon's, and the entry that stands for it. The first row that fits is used."""

    kind: str
    name: str
    keys: Entry = field(default_factory=dict)  # what tells it from others of that name
    # For each class, the number of arcs that ftLibShip makes of 1 to 6. The last serves the rest.
    arcs: tuple[str, ...] = ()
    classes: int = 0  # that it has there
    unit: float = 0  # the mass of one of its `capacity`
    setting: str = ""
    edition: str = ""  # if the row is for only one
    tubes: bool | None = None  # whether the ship has launch tubes, if that decides the kind
    stand_in: bool = False  # it lacks the kind, so the entry names it under OURS
    note: str = ""  # on reading
    note_there: str = ""  # on writing


_ANY = "123456"
_ALL = "666666"
_THREE = ("333333",)
_UP_TO_THREE = ("123333",)
_LIGHT = (_ALL, "333336", _ANY)
_HEAVY = ("333336", "333336", _ANY)
_HEAVY_GRASER = ("133666", _ANY)
_K_GUN = (_ALL, "122222", "111111")
_BATTERY = ("123336",)
_NEEDLE = ("223333", "123333")

_USUAL, _ADVANCED = {"advanced": False}, {"advanced": True}
_ER, _TWO_STAGE = {"modifier": "er"}, {"modifier": "twostage"}
_REACHES: dict[str, Entry] = {
    "": {},
    "short_": {"modifier": "short"},
    "long_": {"modifier": "long"},
}
_LOADS: dict[str, Entry] = {"": {}, "_er": _ER, "_two_stage": _TWO_STAGE}
_ALTERNATE = {"heavy": True, "highIntensity": False}
_INTENSE = {"heavy": True, "highIntensity": True}

_SYSTEMS = [
    Row("fire_control", "fireControl"),
    Row("advanced_fire_control", "fireControl", _ADVANCED),
    Row("adfc", "adfc"),
    Row("advanced_adfc", "adfc", _ADVANCED),
    Row("enhanced_sensors", "sensors"),
    Row("superior_sensors", "sensors", _ADVANCED),
    Row("ecm", "ecm"),
    Row("area_ecm", "ecm", {"area": True}),
    Row("cruiser_weasel", "decoy", {"type": "cruiser"}),
    Row("capital_weasel", "decoy", {"type": "capital"}),
    Row("screen", "screen", _USUAL | {"area": False}),
    Row("advanced_screen", "screen", _ADVANCED | {"area": False}),
    Row("area_screen", "screen", _USUAL | {"area": True}),
    Row("advanced_area_screen", "screen", _ADVANCED | {"area": True}),
    Row("stealth_field", "stealthField"),
    Row("holofield", "holofield"),
    Row("cloaking_device", "cloakDevice"),
    Row("cloak", "cloakField", edition=FLEET_BOOK),
    Row("cloak", "cloakField", stand_in=True),
    Row("cloaking_field", "cloakField"),
    Row("reflex_field", "reflex"),
    Row("vapour_shroud", "shroud"),
    Row("suicide_charge", "suicide"),
    Row("hangar", "hangar", {"isRack": False}, edition=FLEET_BOOK),
    Row("hangar", "hangar", {"isRack": False}, tubes=False),
    Row("tube_hangar", "hangar", {"isRack": False}, tubes=True),
    Row("critical_hangar", "hangar", {"isRack": False, "critRules": True}, tubes=False),
    Row("critical_tube_hangar", "hangar", {"isRack": False, "critRules": True}, tubes=True),
    Row("fighter_rack", "hangar", {"isRack": True}),
    Row("fighter_rack", "hangar", {"isRack": True, "critRules": True}),
    Row("launch_tube", "launchTube", {"catapult": False}),
    Row("catapult_tube", "launchTube", {"catapult": True}),
    Row("gunboat_rack", "gunboatRack"),
    Row("labs", "bay", {"type": "cargo"}, unit=1, stand_in=True),
    Row("cargo", "bay", {"type": "cargo"}, unit=1),
    Row("passengers", "bay", {"type": "passenger"}, unit=1 / 4),
    Row("troops", "bay", {"type": "troop"}, unit=1 / 3),
    Row("boat_bay", "bay", {"type": "boat"}, unit=1.5),
    Row("boat_bay", "bay", {"type": "tender"}, unit=1.5, edition=FLEET_BOOK),
    Row("tender_bay", "bay", {"type": "tender"}, unit=1.5),
    Row("damage_control", "damageControl"),
    Row("marines", "marines"),
    Row("magazine", "magazine", unit=SALVO_MASS),
    Row("magazine", "magazine", _ER, unit=ER_SALVO_MASS, setting="er", edition=FLEET_BOOK),
    Row("magazine_er", "magazine", _ER, unit=ER_SALVO_MASS),
    Row("magazine_two_stage", "magazine", _TWO_STAGE, unit=4),
    Row("boarding_torpedo_magazine", "boardingTorpedoMagazine", unit=1),
    Row("minelayer", "mineLayer"),
    Row("minesweeper", "mineSweeper"),
    Row("ortillery", "ortillery"),
    Row("turret", "turret", arcs=(_ANY,)),
    Row("tug_drive", "ftl"),
    Row("tug_drive", "ftl", _ADVANCED),
]

_ORDNANCE = [
    Row("amt", "amt", arcs=_THREE),
    Row("rocket_pod", "rocketPod", arcs=_THREE),
    Row("salvo_launcher", "salvoLauncher", arcs=_THREE),
    *(Row(f"salvo_rack{load}", "salvo", keys, _THREE) for load, keys in _LOADS.items()),
    Row(
        "heavy_missile",
        "missile",
        arcs=_THREE,
        edition=FLEET_BOOK,
        note="A heavy missile here has no arcs: it is steered for three turns.",
    ),
    *(Row(f"heavy_missile{load}", "missile", keys, _THREE) for load, keys in _LOADS.items()),
]

_WEAPONS = [
    Row("beam", "beam", arcs=(_ALL, "223336", _ANY), classes=4),
    Row("emp", "emp", arcs=_LIGHT, classes=4),
    Row("transporter", "transporter", arcs=_LIGHT, classes=4),
    Row("gravitic", "gravitic", arcs=_LIGHT, classes=3),
    Row("plasma_cannon", "plasmaCannon", arcs=_HEAVY, classes=4),
    Row("phaser", "phaser", arcs=_HEAVY, classes=4),
    Row("graser", "graser", _INTENSE, _HEAVY_GRASER, 3, edition=FLEET_BOOK),
    Row("alternate_graser", "graser", _ALTERNATE, _HEAVY_GRASER, 3),
    Row("high_intensity_graser", "graser", _INTENSE, _HEAVY_GRASER, 3),
    Row("heavy_graser", "graser", _ALTERNATE, _HEAVY_GRASER, 3),
    Row("graser", "graser", {"heavy": False}, ("333666", *_HEAVY[1:]), 4, edition=CONTINUUM),
    Row("gatling", "gatling", arcs=_BATTERY),
    Row("twin_particle", "particle", arcs=_BATTERY),
    Row("meson", "meson", arcs=("113336",)),
    *(
        Row("pulser", "pulser", {"range": reach}, ("133666",), setting=setting)
        for setting, reach in {"": "undefined", "l": "long", "m": "medium", "c": "short"}.items()
    ),
    Row(
        "needle_beam",
        "needle",
        arcs=_NEEDLE,
        classes=1,
        edition=FLEET_BOOK,
        note="A needle beam has one arc here, not two.",
        note_there="A needle beam has two arcs in ftLibShip, so it gains one.",
    ),
    Row("needle_beam", "needle", arcs=_NEEDLE, classes=4, edition=CONTINUUM),
    *(
        Row(
            f"{extra}{reach}pulse_torpedo", "torpedoPulse", keys, _UP_TO_THREE, stand_in=bool(extra)
        )
        for extra in ("overload_", "variable_", "")
        for reach, keys in _REACHES.items()
    ),
    Row(
        "submunition",
        "submunition",
        arcs=(_ANY,),
        edition=FLEET_BOOK,
        note="A submunition pack has one arc here, not three: it keeps the middle one.",
        note_there="A submunition pack has three arcs in ftLibShip, so it gains one on each side.",
    ),
    Row("submunition", "submunition", arcs=_THREE),
    *(
        Row(f"{flak}{reach}k_gun", "kgun", keys, _K_GUN, 6, stand_in=bool(flak))
        for flak in ("flak_", "")
        for reach, keys in _REACHES.items()
    ),
    Row("mkp", "mkp"),
    Row("boarding_torpedo_launcher", "boardingTorpedoLauncher", arcs=_THREE),
    *(
        Row("fusion_array", "fusion", {"mode": mode or "undefined"}, _UP_TO_THREE, setting=mode)
        for mode in ("", "flare", "torpedo")
    ),
    *(
        Row(f"{reach}_spinal_{what}", f"spinal{what.title()}", {"range": reach})
        for what in ("beam", "plasma", "singularity")
        for reach in ("short", "medium", "long")
    ),
    Row("nova_cannon", "spinalNova"),
    Row("wave_gun", "spinalWave"),
    Row("pds", "pds"),
    Row("ads", "ads", arcs=("333666",)),
    Row("scattergun", "scatterGun"),
    Row("grapeshot", "grapeshot"),
    Row("plasma_bolt_launcher", "pbl", arcs=_UP_TO_THREE, classes=6),
]

LISTS = {"systems": _SYSTEMS, "weapons": _WEAPONS, "ordnance": _ORDNANCE}
ROWS = [row for rows in LISTS.values() for row in rows]
LIST_OF = {row.name: key for key, rows in LISTS.items() for row in rows} | {"drive": "systems"}

# An entry with one of these fits only a row that has it too.
VARIANT_KEYS = ("advanced", "area", "modifier", "isRack", "critRules", "catapult")

# What an entry that says nothing has.
DEFAULTS: dict[str, Entry] = {
    "bay": {"type": "cargo", "capacity": 1},
    "decoy": {"type": "cruiser"},
    "drive": {"thrust": 0, "advanced": False},
    "ftl": {"advanced": False},
    "fusion": {"mode": "undefined"},
    "mkp": {"arc": "F"},
    "pulser": {"range": "undefined"},
    **{name: {"capacity": 2} for name in ("magazine", "boardingTorpedoMagazine", "mineLayer")},
    **{f"spinal{what}": {"range": "short"} for what in ("Beam", "Plasma", "Singularity")},
}

BROADSIDES = (("beam", 2), ("gatling", None), ("particle", None))  # with two arcs (CON-ARC-1)
MAGAZINE_OF = {
    "salvo_launcher": "magazine",
    "boarding_torpedo_launcher": "boarding_torpedo_magazine",
}


def _spellings(same: str, **others: str) -> dict[str, str]:
    return {word: word for word in same.split()} | others


# Firecon's keys, by ftLibShip's.
FIGHTERS = _spellings(
    "standard interceptor attack torpedo graser plasma missile light assault",
    MKP="mkp",
    multiRole="multi_role",
    lightInterceptor="light_interceptor",
    lightAttack="light_attack",
)
FIGHTER_MODS = _spellings("heavy fast", longRange="long_range", ftl="ftl", robot="robot")
SKILLS = ("ace", "turkey")
GUNBOATS = _spellings(
    "beam plasma graser needle submunition missile rocket ads gatling mkp scatterpack",
    pointDefense="point_defence",
    pulseTorpedo="pulse_torpedo",
    kGun="k_gun",
    plasmaBomber="plasma_bomber",
)
PROTECTIONS = ("heavy", "screened")
