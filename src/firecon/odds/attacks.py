"""Full Thrust's attacks, each reduced to a number of dice of one mechanic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from firecon.core.mechanics import D6, Mechanic
from firecon.odds.chances import (
    NOTHING,
    Chances,
    added,
    certain,
    either,
    of_faces,
    one_die,
    repeated,
    repeated_by,
    taken_from,
)
from firecon.thrust.combat.defences import Defences, Volley, defence_against, volley
from firecon.thrust.combat.fighters import balks
from firecon.thrust.design.weapons import AIMED, BURSTS, BY_ROLL, SEEKS, Gun, PointDefence, Warhead
from firecon.thrust.model.groups import FULL_GROUP, FighterType
from firecon.thrust.space.arcs import within


@dataclass(frozen=True, eq=False)
class DiceAttack:
    """One mount, marker or group. Defensive fire makes its number of dice uncertain."""

    dice: Chances
    mechanic: Mechanic
    armour: int  # how armour takes it
    halve: int = BY_ROLL
    rerolls_penetrate: bool = False

    def damage(self, screen: int) -> Chances:
        return repeated_by(one_die(self.mechanic, screen), self.dice)

    def hits(self, screen: int) -> Chances:
        return repeated_by(one_die(self.mechanic, screen, certain(1)), self.dice)

    def most_dice(self) -> int:
        return len(self.dice) - 1


def damage(attacks: Sequence[DiceAttack], screen: int) -> Chances:
    """The total damage of these attacks, before armour."""
    return added(*(repeated(attack.damage(screen), n) for attack, n in Counter(attacks).items()))


def direct_fire(gun: Gun, distance: float, target: Defences, modifier: int = 0) -> DiceAttack:
    """A gun's attack. It allows for the target's screens, so a later level is ignored."""
    return volley_attack(gun, volley(gun, distance, target, modifier))


def volley_attack(gun: Gun, shot: Volley | None) -> DiceAttack:
    if shot is None:
        return DiceAttack(NOTHING, gun.bands[0].mechanic, gun.armour)
    dice = certain(shot.dice)
    if shot.pool:
        dice = repeated(of_faces(shot.pool * (die <= shot.hitting_faces) for die in D6), shot.dice)
    return DiceAttack(dice, shot.mechanic, gun.armour, gun.halve, gun.rule.rerolls_penetrate)


def _kills(
    defences: Sequence[PointDefence], column: str, kind: FighterType | None = None
) -> Chances:
    """The kills of point defence (FT-PD-2). A weapon with no entry for the threat makes none."""
    able = [each for each in defences if column in each.against]
    dice = Counter(each.against[column] for each in able for _ in range(each.dice))
    met = [(defence_against(kind, die) if kind else die, n) for die, n in dice.items()]
    return added(*(repeated(one_die(die), n) for die, n in met))


def _rockets(warhead: Warhead, distance: float, defences: Sequence[PointDefence]) -> DiceAttack:
    """CON-RKT-1."""
    needs = warhead.needs_at(distance) if within(distance, warhead.reach) else 7
    hits = repeated(of_faces(int(die >= needs) for die in D6), warhead.strength)
    kills = _kills(defences, warhead.threat)
    cases = [
        repeated_by(certain(warhead.dice), taken_from(count, kills)) * chance
        for count, chance in enumerate(hits)
    ]
    return DiceAttack(either(*cases), warhead.blast, warhead.armour, warhead.halve)


def ordnance(
    warhead: Warhead,
    distance: float,
    defences: Sequence[PointDefence] = (),
    launcher: FighterType | None = None,
    lost: int = 0,
) -> DiceAttack:
    """One marker that reaches its target. `distance` is from a burst, or from a rocket pod.

    `launcher` is the type of the fighters that launched it, which had `lost` this many.
    """
    if warhead.flight == AIMED:
        return _rockets(warhead, distance, defences)
    light = launcher if launcher and launcher.defence_modifier > 0 else None
    strengths = taken_from(max(0, warhead.strength - lost), _kills(defences, warhead.threat, light))
    cases = []
    for strength, chance in enumerate(strengths):
        if warhead.flight == BURSTS:
            dice = certain(warhead.blast_dice(strength, distance))
        elif warhead.flight == SEEKS:
            arriving = (warhead.arriving(die + 1, strength) for die in range(warhead.sides()))
            dice = of_faces(map(warhead.impact_dice, arriving))
        else:
            dice = certain(warhead.impact_dice(min(1, strength)))
        cases.append(dice * chance)
    return DiceAttack(either(*cases), warhead.blast, warhead.armour, warhead.halve)


def gunboat_strike(
    kind: FighterType,
    boats: int,
    distance: float,
    target: Defences,
    defences: Sequence[PointDefence] = (),
) -> DiceAttack:
    """A squadron of one type, with the target's screens worked in (CON-GUN-3)."""
    guns = [arm.gun for arm in kind.arms if arm.boat == 0 and arm.gun]
    one = direct_fire(guns[0], distance, target)
    survivors = taken_from(boats, _kills(defences, kind.column(), kind))
    near = within(distance, target.lock_on(kind.reach)) and not target.cloak
    return replace(
        one, dice=repeated_by(repeated(one.dice, len(guns)), survivors) if near else NOTHING
    )


def fighter_strike(
    kind: FighterType,
    fighters: int = FULL_GROUP,
    defences: Sequence[PointDefence] = (),
    morale: bool = False,
) -> DiceAttack:
    """A group that can attack ships (FT-FTR-5), with FT-FTR-9 if `morale` is on."""
    survivors = taken_from(fighters, _kills(defences, kind.column(), kind))
    if morale and not kind.frenzy:
        steady = [sum(not balks(die, left) for die in D6) for left in range(fighters + 1)]
        pressing = survivors * steady / 6
        survivors = either(pressing, NOTHING * (survivors.sum() - pressing.sum()))
    return DiceAttack(
        survivors, kind.against["ship"], kind.armour, kind.halve, kind.rerolls_penetrate
    )
