"""The changes of doctrine that `admiral` tries, and those that it expects of its enemy."""

from typing import Final

from firecon.captains.galactica.doctrine import (
    AREAS,
    BAYS,
    CONVOY,
    CRAFT,
    PHASED,
    RESCUE,
    SCORE,
    SECRETS,
    SETTINGS,
    SHIPS,
    SLOW,
    SQUADS,
    STANDARD,
    WARDS,
    WARSHIPS,
    Doctrine,
    Doctrines,
)
from firecon.captains.galactica.situation import Situation
from firecon.core.dice import Dice
from firecon.galactica.designs import SHIP
from firecon.galactica.orders import DEPLOY
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD
from firecon.galactica.view import GalacticaView

Variant = dict[str, int]  # new values, by setting

# Those that pay most often against `captain`, best first. A small search tries no others.
BOOK: Final[list[Variant]] = [
    {"ship_speed": 12},
    {"ship_range": 1, "flak_reach": 0},
    {"swerve": 1},
    {"swerve": -1},
    {"poach": 1},
    {"break_off": 6},
    {"ship_speed": 0, "leash": 6, "choosy": 1},
    {"patience": 2},
    {"ambush_flights": 8, "squad_flights": 8},
    {"choosy": 1},
    {"screen": 14},
    {"break_off": 10},
    {"ship_range": 5},
    {"throttle": SLOW},
    {"flak_reach": 0},
    {"ship_range": 13, "ship_speed": 4},
]

# Everything at the warships: it punishes a plan that counts on their being left alone.
_CHARGE: Final[Variant] = {
    "ship_mark": WARSHIPS,
    "mark": WARSHIPS,
    "phased_mark": WARSHIPS,
    "ship_range": 1,
    "ship_reach": 3,
    "flak_nerve": 100,
}
_POINT_BLANK: Final[Variant] = {"ship_range": 0, "ship_reach": 1, "flak_reach": 1, "last_chance": 0}


def _subjects(view: GalacticaView) -> list[str]:
    """The subjects of the settings that matter to this side."""
    plan = Situation(view, Doctrines(STANDARD))
    setup = view.board.setup
    deploying = view.decision == DEPLOY
    own = [u for u in view.board.units if u.side == view.side and (u.place <= ABOARD or deploying)]
    squads = [secrets for secrets in view.secrets.values() if secrets.squads]
    has = {
        SHIPS: any(unit.kind == SHIP and not unit.design.civilian for unit in own),
        CONVOY: len(plan.convoy) > 0,
        CRAFT: any(unit.kind != SHIP for unit in own),
        WARDS: len(plan.wards) > 0,
        BAYS: any(len(unit.bays) > 0 for unit in own),
        PHASED: any(unit.spec.qse for unit in own),
        SQUADS: len(squads) > 0 or (deploying and setup.squads[view.side] > 0),
        SCORE: setup.defender == NONE,
        RESCUE: setup.rescue is not None,
        AREAS: any(goal.region is not None for goal in setup.goals),
        SECRETS: deploying,
    }
    return [subject for subject, present in has.items() if present]


def own_variants(view: GalacticaView, doctrine: Doctrine, dice: Dice) -> list[Variant]:
    """The variants to try: undoing a change, then `BOOK`, then the rest at random."""
    subjects = _subjects(view)
    held = {t.name: getattr(doctrine, t.name) for t in SETTINGS if t.subject in subjects}
    singles = [{t.name: value} for t in SETTINGS for value in t.values]
    offered = [{t.name: t.values[0]} for t in SETTINGS] + BOOK
    while singles:
        offered.append(singles.pop(dice.roll(len(singles)) - 1))
    variants: list[Variant] = []
    for variant in offered:
        changes = {name: value for name, value in variant.items() if held.get(name, value) != value}
        if changes and changes not in variants:
            variants.append(changes)
    return variants


def enemy_doctrine(heat: int, dice: Dice) -> Doctrine:
    """The enemy's doctrine for a heat: by turns `captain`'s, a charge or one from `BOOK`."""
    if heat % 2 == 0:
        return STANDARD
    if heat % 4 == 3:
        return STANDARD.but(BOOK[dice.roll(len(BOOK)) - 1])
    return STANDARD.but(_CHARGE if dice.roll(3) == 1 else _CHARGE | _POINT_BLANK)


def in_words(variant: Variant) -> str:
    return "; ".join(
        [setting.words[variant[setting.name]] for setting in SETTINGS if setting.name in variant]
    )
