"""Continuum's rules in a few words each, for what the rules data does not hold."""

CREDIT = (
    "Full Thrust: Project Continuum is by Klein, Kozell, Fisher and Tuffley, after Jon Tuffley's "
    "Full Thrust (Ground Zero Games). This is Firecon's unofficial summary of version 1.1.4, and "
    "does not replace the rulebook."
)

# CON-SEQ-1
SEQUENCE = [
    (
        "Orders",
        (
            "Write them in secret, with launches, turret facings, mines, cloaks, fields and weapon "
            "modes. Announce FTL arrivals."
        ),
    ),
    ("Initiative", "One die each. The highest wins."),
    ("Launch", "Ordnance, fighters and gunboats, a ship at a time in turn, loser first."),
    (
        "Groups move",
        "In turn, loser first, new launches before the rest. A group may screen or pursue instead.",
    ),
    (
        "Ships move",
        "Objects on fixed paths, minelayers, all other ships at once, then FTL entries and exits.",
    ),
    ("Second moves", "Groups may move again, loser first."),
    ("Homing", "Missiles find targets, and groups declare attacks."),
    ("Dogfights", "Groups fight groups and ordnance."),
    ("Point defence", "Assign every weapon before rolling."),
    ("Strikes", "Ordnance and groups attack ships. Check thresholds for that damage."),
    ("Ships fire", "One at a time in turn, winner first. All fire counts as simultaneous."),
    ("Boarding", "If anyone is aboard an enemy."),
    ("Thresholds", "Each ship checks once, for phases 11 and 12 together."),
    ("Repairs", "Damage control parties roll."),
    ("Power cores", "A damaged core explodes on 5+."),
]

# CON-MOVE-1, CON-THR-1, CON-THR-2, CON-DC-1, CON-GEN-3
BASICS = [
    (
        "Dice",
        (
            "A modified die stays within 1–6. Only a natural 6 earns a re-roll, which takes no "
            "modifier and ignores screens."
        ),
    ),
    (
        "Thresholds",
        (
            "When a hull row is lost, roll for each numbered system. It fails on the number at "
            "the row's end. If several rows go, roll once for the last, with +1 for each extra row."
        ),
    ),
    (
        "Repairs",
        (
            "Each star left on the hull is a party, as is each extra party bought. Put up to three "
            "on a system: it is repaired on a roll no higher than their number. Lost people, "
            "missiles and mines never come back."
        ),
    ),
]

OPPOSITE_TURNS = (
    "One order may turn both ways, as in P2 S1. Make the first turn before moving, and the second "
    "halfway."
)  # CON-MOVE-2

STEALTH = (
    "Range bands and lock-on against the ship shrink to 5/6 at level 1 and 2/3 at level 2. A "
    "level-2 ship targets only within 24 mu, unless ordered active, which makes it level 1."
)  # CON-STL-1

# What a hull or its drives may have. CON-ARC-2, CON-ARM-1, CON-THR-3, CON-FTL-1
STEALTH_HULL = f"{STEALTH} The hull loses a level with each row that ends in this mark."
REGENERATIVE = (
    "It takes damage first in its layer. In phase 14 roll for each damaged box: 5–6 restores it, "
    "and after a 1 it is gone for the battle."
)
BETA_ARCS = (
    "Every arc is turned 30° clockwise, as drawn. The blind 60° astern and spinal mounts "
    "stay on the centre line."
)
FLAW = (
    "Roll for it at each threshold check: a failure destroys the ship. Above mass 90 it "
    "fails on one more than the threshold."
)
ADVANCED_FTL = "It arrives with no scatter."

# CON-FTR-2, CON-FTR-4, CON-FTR-5
FIGHTERS = (
    "A group moves freely, and only half as far on the turn that it launches. A second move "
    "of 12 mu costs 1 endurance, and so does a turn of combat. It attacks within 6 mu, "
    "with a die for each fighter. In phase 11 ships may fire at a group that is not "
    "engaged: a die for each weapon, killing on a 6, unless it pays 1 endurance to evade. "
    "On its track, triangles are fighters and circles endurance."
)
# CON-GUN-1, CON-GUN-2
GUNBOATS = (
    "A squadron launches and fights as fighters do, with 6 endurance. It moves 18 mu, with "
    "a second move of 9, and fires out to 12 mu, all at one ship. Each hit from a ship's "
    "weapon kills a boat, picked at random. A PDS or fighter needs a 6."
)

# The weapon and class whose entry gives a boat's dice, or else the dice themselves (CON-GUN-3).
BOAT_WEAPONS = {
    "beam": ("beam", 1),
    "plasma": ("plasma_cannon", 1),
    "graser": ("graser", 1),
    "needle": ("needle_beam", 1),
    "point_defence": ("pds", 1),
    "pulse_torpedo": ("short_pulse_torpedo", 1),
    "k_gun": ("short_k_gun", 2),
    "submunition": ("submunition", 1),
    "ads": ("ads", 1),
    "mkp": ("mkp", 1),
    "scatterpack": ("scattergun", 1),
    "plasma_bomber": ("plasma_bolt_launcher", 1),
}
BOAT_DICE = {
    "missile": "1D6 arrive, at most four, less kills, for 1D6 each, half on armour.",
    "rocket": "Each needs 2+ to 6, 3+ to 12 or 4+ to 18 mu, and does 1D3, half on armour.",
}

_SCREEN = "One level for each generator, up to 2. Further generators are spares."
_ADVANCED = "As a standard screen, and it also counts against the weapons that say so."
_AREA = (
    "Each generator adds a level, up to 3, to every ship within 6 mu, against fire from "
    "outside that circle. Level 3 is level 2 with no re-rolls."
)
_ECM = (
    "Each level takes 6 mu off enemy sensor ranges, and 1 mu off lock-on and the attack "
    "range of fighters and gunboats. At most 3 levels count."
)
_CLOAK = (
    "Order it for a stated number of turns. The ship becomes a fixed marker, unseen and "
    "blind, and plays its written moves when it reappears."
)
_OVERLOAD = (
    "If it did not fire last turn, it may be ordered to overload. Then a 1 to hit, followed "
    "by another 1, wrecks it."
)
_FLAK = (
    "Flak: in place of its shot, in phase 3, place a marker in arc within {} mu. Any group "
    "or missile that passes within 2 mu takes a PDS die at -1 for each class. A ship within "
    "2 mu takes 1 damage on a 1."
)
_SPINAL = (
    "Aim within 15° of the bow. Each unit in the strip, friends too, takes the full dice. "
    "Next turn it cannot fire, and the ship cannot thrust, turn or charge its FTL drive."
)
_TWO_STAGE = (
    "Place it at least 16 mu away. If it finds no target, it moves 16–24 mu more in its own "
    "front arc in the next phase 3, and then homes or is lost."
)
_HANGAR = "If the ship does not thrust or turn, every hangar may launch and half may land a group."
_EXPLODES = (
    "Check it first: if it fails, it explodes on 1–2 for 1D3, doubled with missiles or "
    "torpedoes inside."
)
_SERVED = "Holds a group, which leaves and lands by a launch tube."
_TUBE = "Launches or lands one group a turn"
_MAGAZINE = "Cross off a salvo for each launch. Its track says which launchers it feeds."

SYSTEMS = {
    # CON-WPN
    "emp": (
        "In phase 13 the attacker shares a turn's tests among the ship's drives, fire controls, "
        "screens, turrets, ECM, fields and cloaks. They fail on 6 after one hit, 5+ after two "
        "and 4+ after more, with +1 for each hull row just lost."
    ),
    "transporter": (
        "A party may be marines or damage control. Instead, marines may raid a named system: "
        "5–6 destroys it. They die on 2, 3 or 5, and on a 4 unless they then roll 4+."
    ),
    "phaser": (
        "With an advanced fire control it may fire as a needle beam, or that fire control lets "
        "phasers act as ADS."
    ),
    "needle_beam": (
        "What it takes out cannot be repaired. Naming one takes a fire control, with enhanced "
        "sensors beyond 12 mu and superior beyond 24."
    ),
    "overload_pulse_torpedo": _OVERLOAD,
    "overload_long_pulse_torpedo": _OVERLOAD,
    "variable_pulse_torpedo": "Orders set its mode.",
    "flak_short_k_gun": _FLAK.format(12),
    "flak_k_gun": _FLAK.format(18),
    "flak_long_k_gun": _FLAK.format(24),
    "boarding_torpedo_launcher": (
        "Each shot uses a torpedo from its magazine. The parties are marines."
    ),
    "fusion_array": (
        "Set it before the battle, F for flare or T for torpedo. Changing takes an order and a "
        "turn without firing."
    ),
    "grapeshot": "It is only for point defence.",
    "pulser": "Set it before the battle.",
    "ads": "As point defence it rolls only one die beyond 6 mu, out to 12.",
    # CON-TUR-1, CON-SPN-1
    "turret": (
        "Orders face it to one of its arcs. The weapons in its frame fire only into that arc, "
        "at one target. If it fails a check it sticks."
    ),
    **{
        f"{reach}_spinal_{kind}": _SPINAL
        for reach in ("short", "medium", "long")
        for kind in ("beam", "plasma", "singularity")
    },
    # CON-MIS, CON-AMT-1, CON-PBL-1
    "salvo_rack_two_stage": _TWO_STAGE,
    "heavy_missile_two_stage": _TWO_STAGE,
    "amt": (
        "If its rack fails a check it explodes: 1D6 on its own hull, and 1D6 on each unit "
        "within 1 mu."
    ),
    "rocket_pod": (
        "In phase 3 roll for two rockets: 2+ to 6, 3+ to 12, 4+ to 18 mu. Those that hit face "
        "point defence as a salvo does, and in phase 10 do 1D3 each: half (round up) on armour, "
        "the rest a layer deeper. Advanced screens take their level off each die."
    ),
    "plasma_bolt_launcher": (
        "A fighter group in the burst loses 1D6 for each level. Missiles and gunboats there are "
        "destroyed."
    ),
    "magazine": _MAGAZINE,
    "magazine_er": f"{_MAGAZINE} ER salvoes are placed within 36 mu.",
    "magazine_two_stage": f"{_MAGAZINE} {_TWO_STAGE}",
    "boarding_torpedo_magazine": "Cross off a torpedo for each shot.",
    # CON-FC-1, CON-PD-3, CON-SEN
    "fire_control": "One target each, counted afresh in each phase. Launching missiles takes one.",
    "advanced_fire_control": "Counts as two fire controls.",
    "adfc": (
        "Point defence covers one friend within 6 mu, or fires at one unengaged fighter group "
        "within 6 mu. Not in a turn when the ship launches or lands fighters."
    ),
    "advanced_adfc": (
        "Point defence covers any number of friends within 6 mu, or fires at one unengaged "
        "fighter group within 6 mu. Not in a turn when the ship launches or lands fighters."
    ),
    "enhanced_sensors": (
        "They scan, or else allow aft fire under thrust to 24 mu, hitting only on a 6. They "
        "check at +1."
    ),
    "superior_sensors": (
        "They scan, or else allow aft fire under thrust to 36 mu, at -1. They check at +1."
    ),
    "cruiser_weasel": "Until it is revealed, the ship looks like a cruiser.",
    "capital_weasel": "Until it is revealed, the ship looks like a capital ship.",
    # CON-SCR, CON-STL-1, CON-HOLO-1, CON-ECM-1, CON-CLK, CON-BIG-3
    "screen": _SCREEN,
    "advanced_screen": f"{_SCREEN} {_ADVANCED}",
    "area_screen": _AREA,
    "advanced_area_screen": f"{_AREA} {_ADVANCED}",
    "stealth_field": f"One level each, switched by order. {STEALTH}",
    "holofield": (
        "From beyond 6 mu, beam dice score only 1 hit, on 5–6, and other direct fire adds 12 mu "
        "to its range. Lock-on is 1 mu less. Gravitic guns and area weapons ignore it."
    ),
    "ecm": _ECM,
    "area_ecm": (
        f"{_ECM} When ordered on, it covers friends within 6 mu, and its own ship cannot use "
        "fire controls."
    ),
    "cloaking_device": (
        "Order it for a stated number of turns, at velocity 24 or less. The ship stays on the "
        "table and cannot fire, launch or use screens. Direct fire at it doubles the range and "
        "takes -2. Missiles and fighters cannot attack it."
    ),
    "cloaking_field": (
        f"{_CLOAK} Check both its boxes. With one left the ship stays on the table: direct fire "
        "at it doubles the range and takes -2, and missiles and fighters cannot attack it."
    ),
    "cloak": _CLOAK,
    "reflex_field": (
        "When ordered, the ship fires nothing. Roll for each attack that screens would affect: "
        "it takes all on 1, half on 2 and none on 3–4. The firer takes half on 5, and all on 6."
    ),
    "vapour_shroud": "When ordered, a level-2 screen for the turn, but the ship fires nothing.",
    # CON-FTR-2, CON-THR-5, CON-GUN-1
    "hangar": f"Holds a group. {_HANGAR}",
    "critical_hangar": f"Holds a group. {_HANGAR} {_EXPLODES}",
    "tube_hangar": _SERVED,
    "critical_tube_hangar": f"{_SERVED} {_EXPLODES}",
    "fighter_rack": "Holds a robot group. All may launch at once, but they cannot rearm.",
    "launch_tube": f"{_TUBE}, if the ship does not thrust or turn.",
    "catapult_tube": f"{_TUBE}. The ship may thrust or turn while it launches.",
    "gunboat_rack": "Holds a squadron, but cannot rearm it.",
    "boat_bay": "At mass 24 it can rearm a gunboat squadron.",
    # CON-DC-1, CON-BRD-2
    "damage_control": (
        "One more party for repairs. Against a boarding party, one kills on 6, two on 5+ and "
        "three on 4+."
    ),
    "marines": (
        "One party. It kills a party that it fights on 4+, or does 1 hull damage a turn aboard "
        "an enemy."
    ),
}
