"""Fighters with modifications, and gunboat squadrons (FT-FTR-1, CON-FTR-1, CON-GUN-3)."""

from dataclasses import dataclass, field, replace
from typing import Final

from firecon.core.mechanics import Mechanic
from firecon.thrust.design.weapons import PLAIN
from firecon.thrust.model.groups import Arm, FighterType

STANDARD: Final = "standard"
FULL_SQUADRON: Final = 6  # CON-GUN-1
GUNBOAT_ENDURANCE: Final = 6
GUNBOAT_REACH: Final = 12.0  # and of missile fighters' salvoes (CON-FTR-6)
_GUNBOAT_MOVE: Final = 18.0
_GUNBOAT_DASH: Final = 9.0

# Kinds of system with rules of their own (CON-FTR-2, CON-GUN-1, CON-THR-5).
FIGHTER_RACK: Final = "fighter_rack"
CATAPULT: Final = "catapult_tube"
BOAT_BAY: Final = "boat_bay"
EXPLODING_HANGARS: Final = ["critical_hangar", "critical_tube_hangar"]


@dataclass(frozen=True)
class Modification:
    """An option for a fighter group or a squadron. A value of 0 leaves the craft's own."""

    key: str
    name: str  # as it reads in the middle of a sentence
    note: str  # what it does, for players
    cost: float  # for the whole group or squadron
    cpv_cost: float
    move: float
    endurance: int
    protection: int
    defence_modifier: int  # on all fire at it
    cannon: bool  # against ships: no re-rolls, and standard screens do not count
    excludes: list[str]  # other modifications
    required_in: list[str]  # kinds of hangar that hold nothing else


@dataclass(frozen=True)
class Gunboat:
    key: str
    name: str
    note: str  # what it carries
    cost: float
    arms: list[Arm]


@dataclass(frozen=True)
class Squadron:
    boats: list[Gunboat]
    mods: list[Modification]  # ECM is here once for each level
    numbers: list[int] = field(default_factory=list)  # of its boats, among all its ship's

    def levels(self, mod: str) -> int:
        return [each.key for each in self.mods].count(mod)

    def cost(self) -> float:
        """Its points, which are the same in NPV and CPV (CON-CPV-1)."""
        total = 0.0
        for boat in self.boats:
            total += boat.cost
        for mod in self.mods:
            total += mod.cost
        return total

    def title(self) -> str:
        """As `Gunboats: 4 beam, 2 gatling (heavy, ECM 2)`."""
        names = [boat.name for boat in self.boats]
        boats = [f"{names.count(name)} {name}" for name in dict.fromkeys(names)]
        mods = {
            mod.key: mod.name if self.levels(mod.key) == 1 else f"{mod.name} {self.levels(mod.key)}"
            for mod in self.mods
        }
        return f"Gunboats: {', '.join(boats)}" + (f" ({', '.join(mods.values())})" if mods else "")

    def as_group(self) -> FighterType:
        """The squadron as a type of group, since it moves and fights as fighters do (CON-GUN-1)."""
        names = [boat.name for boat in self.boats]
        words = [mod.name for mod in self.mods] + [names[0] if len(set(names)) == 1 else "mixed"]
        name = " ".join([*dict.fromkeys(words), "gunboats"])
        arms: list[Arm] = []
        for number, boat in enumerate(self.boats):
            arms += [replace(arm, boat=number) for arm in boat.arms]
        return FighterType(
            key="gunboats",
            name=name[0].upper() + name[1:],
            cost=self.cost(),
            cpv_cost=self.cost(),
            move=_GUNBOAT_MOVE,
            endurance=GUNBOAT_ENDURANCE,
            protection=0,
            against={},
            armour=PLAIN,
            one_strike=False,
            frenzy=False,
            note=self.title(),
            size=len(names),
            number=len(names),
            base="gunboats",
            mods=[mod.key for mod in self.mods],
            cannot_take=[],
            halve=0,
            rerolls_penetrate=False,
            advanced_strike=None,
            defence_modifier=sum(mod.defence_modifier for mod in self.mods),
            continuum=True,
            dash=_GUNBOAT_DASH,
            reach=GUNBOAT_REACH,
            arms=arms,
            boats=names,
            boat_numbers=self.numbers,
            ecm=self.levels("ecm"),
        )


def without_boats(squadrons: list[Squadron], lost: list[int]) -> list[Squadron]:
    """A ship's squadrons, with their boats numbered. One that has lost them all keeps its place."""
    left: list[Squadron] = []
    first = 0
    for squadron in squadrons:
        numbers = [n for n in range(first, first + len(squadron.boats)) if n not in lost]
        left.append(Squadron([squadron.boats[n - first] for n in numbers], squadron.mods, numbers))
        first += len(squadron.boats)
    return left


def striking_as(kind: FighterType, other: FighterType) -> FighterType:
    """A type that attacks ships as another does."""
    return replace(
        kind,
        against=kind.against | {"ship": other.against["ship"]},
        armour=other.armour,
        halve=other.halve,
        rerolls_penetrate=other.rerolls_penetrate,
        advanced_strike=other.advanced_strike,
        one_strike=False,
    )


def _name(kind: FighterType, mods: list[Modification]) -> str:
    """As `Heavy fast attack fighters`. A first word such as MKP keeps its capitals."""
    words = kind.name.removeprefix("Standard ").split()
    if words[0][1:].islower():
        words[0] = words[0].lower()
    name = " ".join([mod.name for mod in mods] + words)
    return name[0].upper() + name[1:]


def modified(kind: FighterType, mods: list[Modification]) -> FighterType:
    """The type with these modifications, which lead its key: `heavy_fast_attack`."""
    if not mods:
        return kind
    keys = [mod.key for mod in mods]
    made = replace(kind, key="_".join([*keys, kind.key]), name=_name(kind, mods), mods=keys)
    for mod in mods:
        made = replace(
            made,
            cost=max(0.0, made.cost + mod.cost),
            cpv_cost=max(0.0, made.cpv_cost + mod.cpv_cost),
            move=mod.move or made.move,
            endurance=mod.endurance or made.endurance,
            protection=mod.protection or made.protection,
        )
        if mod.cannon and "ship" in made.against and mod.key not in kind.cannot_take:
            beam = made.against["ship"]
            cannon = Mechanic(beam.hits[:1], [], beam.damage)
            made = replace(made, advanced_strike=Mechanic(beam.hits, [], beam.damage))
            made = replace(made, against=made.against | {"ship": cannon}, armour=PLAIN)
    return replace(made, variants=[modified(variant, mods) for variant in kind.variants])


def clashes(mods: list[Modification]) -> list[str]:
    """Each pair that cannot go together, as `ace and turkey`."""
    return [
        f"{first.name} and {second.name}"
        for place, first in enumerate(mods)
        for second in mods[place + 1 :]
        if first.key in second.excludes or second.key in first.excludes
    ]
