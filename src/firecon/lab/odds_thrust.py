"""Answering a question about the odds of a Full Thrust attack."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from firecon.files import weapon_names as names
from firecon.files.errors import InputError
from firecon.files.thrust.rules import edition_named
from firecon.lab import odds_ships as ships
from firecon.lab.odds_notes import attack_notes
from firecon.lab.odds_questions import (
    CONTINUUM_ONLY,
    FARTHEST,
    Question,
    in_time,
    range_curve,
    refuse_unused,
    require_between,
)
from firecon.lab.words import with_counts
from firecon.odds import attacks, dust
from firecon.odds.answers import Odds, Step, Worth, figure
from firecon.odds.armour import hull_lost
from firecon.odds.chances import NOTHING, Chances, added, certain, mean, repeated, repeated_by
from firecon.odds.outcomes import AttackOutcome, Target, attack_outcome
from firecon.odds.reflex import through_field
from firecon.odds.weapons import ThrustWeapon
from firecon.thrust.combat.defences import (
    MAX_ECM,
    MAX_STEALTH,
    TOP_SCREEN,
    Defences,
    defences_of,
    volley,
)
from firecon.thrust.design.advice import MOST_MASS
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import CONTINUUM, EDITION_NAMES
from firecon.thrust.design.weapons import MAX_SCREEN, FireRule, Gun, PointDefence
from firecon.thrust.space.arcs import arc_names

_USUAL_VELOCITY, _USUAL_MASS = 12, 100  # of a target, if a weapon needs them and none is given

Counted = tuple[list[attacks.DiceAttack], bool]  # one weapon's attacks, and whether they lock on


def _defences(question: Question, rules: Rules) -> Defences:
    """The target's own, with whatever the question states in their place."""
    found = defences_of(question.target, rules) if question.target else Defences(mass=_USUAL_MASS)
    offered = [kind.protection for kind in rules.systems.values() if kind.protection]
    if question.screen is not None or question.advanced_screen is not None:
        advanced = question.advanced_screen or 0
        levels = min(TOP_SCREEN, (question.screen or 0) + advanced)
        found = replace(found, screen=levels, advanced=advanced, area_screen=0, area_advanced=0)
    if question.holofield is not None:
        fields = [each.holofield for each in offered if each.holofield and question.holofield]
        found = replace(found, holofield=next(iter(fields), None))
    found = replace(
        found,
        stealth=found.stealth if question.stealth is None else question.stealth,
        stealth_field=found.stealth_field and question.stealth != 0,
        ecm=found.ecm if question.ecm is None else question.ecm,
        velocity=_USUAL_VELOCITY if question.velocity is None else int(question.velocity),
        mass=math.ceil(question.mass or found.mass),
        dust=question.dust,
    )
    for cloak in [each.cloak for each in offered if each.cloak and question.cloaked]:
        if found.velocity > cloak.top_velocity:
            raise InputError("", f"no cloak works above velocity {cloak.top_velocity} (CON-CLK-1)")
        return found.under(cloak)
    return found


def _can_be_shot_down(weapon: ThrustWeapon) -> bool:
    return not isinstance(weapon.arm, Gun | Blast)


class _ThrustQuestion:
    """A Full Thrust question with its names looked up, to be worked out at any range.

    Each attack has the target's screens worked in, so the sums take a level of 0.
    """

    def __init__(self, question: Question, rules: Rules, limit: int) -> None:
        self.limit = limit
        self.compare = question.compare
        self.modifier = question.modifier
        self.morale = rules.options.fighter_morale
        asked = [names.read_name(text) for text in question.weapons]
        guards = [names.read_name(text) for text in question.defence]
        guards += [names.read_name(f"{question.pds}xpds")] if question.pds else []
        if max(sum(named.count for named in group) for group in (asked, guards)) > limit:
            raise names.too_many(limit)
        self.weapons = [(named.count, names.thrust_weapon(named, rules)) for named in asked]
        self.guards = [(named.count, *names.defence(named, rules)) for named in guards]
        self.threats = sum(count for count, weapon in self.weapons if _can_be_shot_down(weapon))
        self.own_defence = False
        if question.target and self.threats and question.pds is None and not guards:
            self.guards = ships.point_defences(question.target, rules)
            self.own_defence = bool(self.guards)
        self.point_defence = [each for count, _, each in self.guards for _ in range(count)]
        self.target = None
        if question.target is not None:
            if not question.target.hull:
                raise InputError(question.target.name, "has no hull to lose")
            self.target = Target.fresh(question.target, rules, 0)
        self.defences = _defences(question, rules)
        self.dust = question.dust

    def fire_rules(self) -> list[FireRule]:
        return [weapon.arm.rule for _, weapon in self.weapons if isinstance(weapon.arm, Gun)]

    def _defences_met(self, places: range, threats: int) -> list[Sequence[PointDefence]]:
        """For each of these markers or groups. The target deals its own among them (FT-PD-1)."""
        if not self.own_defence:
            return [self.point_defence] * len(places)
        return [self.point_defence[place::threats] for place in places]

    def attacks_at(self, distance: float, alone: bool = False) -> list[Counted]:
        """By weapon. If each attacks `alone`, it meets all of the target's own point defence."""
        dice, stated = 0, 0 if self.own_defence else sum(d.dice for d in self.point_defence)
        for count, weapon in self.weapons:
            met = 0 if isinstance(weapon.arm, Gun) else stated
            dice += count * (weapon.attack(distance, (), self.defences).most_dice() + met)
            if dice > self.limit:
                raise names.too_many(self.limit)
        counted, before = [], 0
        for count, weapon in self.weapons:
            guards: list[Sequence[PointDefence]] = [()] * count
            if _can_be_shot_down(weapon):
                first, threats = (0, count) if alone else (before, self.threats)
                guards = self._defences_met(range(first, first + count), threats)
                before += count
            made: list[attacks.DiceAttack] = []
            for each, alike in groupby(guards):
                attack = weapon.attack(distance, each, self.defences, self.morale, self.modifier)
                made += [attack for _ in alike]
            counted.append((made, self.dust and isinstance(weapon.arm, Gun)))
        return counted

    def each_alone(self, distance: float, together: list[Counted]) -> list[Counted]:
        return self.attacks_at(distance, alone=True) if self.own_defence else together

    def result(self, counted: list[Counted]) -> tuple[Chances, AttackOutcome | None]:
        """The damage, and what it does to any target."""
        cases = _cases(counted)
        if self.target is None:
            return dust.mixed([(p, attacks.damage(each, 0)) for p, each in cases]), None
        outcome = dust.mixed_outcome([(p, attack_outcome(each, self.target)) for p, each in cases])
        return outcome.damage, outcome

    def effect(self, counted: list[Counted], per_hit: Callable[[FireRule], int]) -> Chances | None:
        """How many EMP hits or boarders land; None if no weapon has that effect."""
        parts = [
            repeated(repeated_by(certain(each), made[0].hits(0)), count)
            for (made, _), (count, weapon) in zip(counted, self.weapons, strict=True)
            if isinstance(weapon.arm, Gun) and (each := per_hit(weapon.arm.rule))
        ]
        locks = dust.LOCKS_ON if self.dust else 1
        return dust.mixed([(locks, added(*parts)), (1 - locks, NOTHING)]) if parts else None

    def with_field_on(self, counted: list[Counted]) -> list[str]:
        """What the guns would do to a reflex field, and it to them."""
        guns: list[list[attacks.DiceAttack]] = [[], []]
        for (made, _), (_, weapon) in zip(counted, self.weapons, strict=True):
            if isinstance(weapon.arm, Gun):
                guns[weapon.arm.screened] += made
        locks = dust.LOCKS_ON if self.dust else 1
        taken, back = (figure(mean(each) * locks) for each in through_field(guns[1], guns[0]))
        note = f"With its reflex field on, the guns do a mean of {taken} damage"
        return [f"{note}, and {back} comes back (FT-RFX-2)."] * bool(guns[1])

    def step(self, distance: float) -> Step:
        counted = self.attacks_at(distance)
        total = sum(map(_mean_damage, counted))
        means = list(map(_mean_damage, self.each_alone(distance, counted)))
        if self.target is None:
            return Step(distance, total, means=means)
        hull = _hull(counted, self.target)
        return Step(distance, total, mean(hull), float(hull[-1]), means)

    def worth(self, weapon: ThrustWeapon, counted: Counted) -> Worth:
        count = len(counted[0])
        each = _mean_damage(counted) / count
        return Worth(
            with_counts([(weapon.name, count)]),
            count * each,
            count * weapon.mass,
            count * weapon.points,
            each / weapon.mass if weapon.mass else None,
            each / weapon.points if weapon.points else None,
            weapon.one_use,
            mean(_hull([counted], self.target)) if self.target and self.compare else None,
        )

    def knockout(self, distance: float) -> float | None:
        """FT-NDL-1, with every needle aimed at the one system."""
        guns = [(n, w.arm) for n, w in self.weapons if isinstance(w.arm, Gun) and w.arm.aimed]
        spared = [
            (1 - len(set(gun.knockout)) / 6) ** (count * shot.dice * shot.may_aim)
            for count, gun in guns
            if (shot := volley(gun, distance, self.defences))
        ]
        return (1 - math.prod(spared)) * (dust.LOCKS_ON if self.dust else 1) if spared else None

    def burden(self, distance: float) -> str:
        """What makes the question large."""
        parts = []
        for count, weapon in self.weapons:
            attack = weapon.attack(distance, (), self.defences)
            dice, each = count * attack.most_dice(), attack.mechanic.mean()
            words = f"{weapon.name} rolls {dice:,} {'die' if dice == 1 else 'dice'}"
            parts.append((dice * each, f"{words} for an average of {each:,.1f} points a die"))
        cause = ", and ".join(words for _, words in sorted(parts, reverse=True)[:2])
        if self.target and (layers := sum(map(bool, self.target.armour))):
            cause += f", against armour {layers} deep"
        return f"{cause}. Ask about fewer or lighter dice"

    def conditions(self, distance: float) -> list[str]:
        """What the title says of the target and the shot."""
        found, fire = self.defences, self.fire_rules()
        guards = with_counts((name, count) for count, name, _ in self.guards)
        level, advanced = found.level(distance), found.level(distance, advanced=True)
        cases = {
            f"screen {level - advanced}": level > advanced,
            f"advanced screen {advanced}": advanced,
            f"stealth {found.stealth}": found.stealth,
            f"ECM {found.ecm}": found.ecm,
            "holofield": found.holofield,
            "cloaked": found.cloak,
            f"velocity {found.velocity}": any(rule.by_velocity for rule in fire),
            f"mass {found.mass}": any(rule.by_mass for rule in fire),
            f"{self.modifier:+} on the die": self.modifier,
            "in dust": self.dust,
            f"through {'its ' * self.own_defence}{guards}": guards,
        }
        return [words for words, applies in cases.items() if applies]


def _mean_damage(counted: Counted) -> float:
    made, locks = counted
    total = sum(count * mean(attack.damage(0)) for attack, count in Counter(made).items())
    return total * (dust.LOCKS_ON if locks else 1)


def _cases(counted: list[Counted]) -> list[tuple[float, list[attacks.DiceAttack]]]:
    """The attacks that are made, with their chance: all, or only those that need no lock."""
    every = [attack for made, _ in counted for attack in made]
    sure = [attack for made, locks in counted if not locks for attack in made]
    return [(1, every)] if sure == every else [(dust.LOCKS_ON, every), (1 - dust.LOCKS_ON, sure)]


def _hull(counted: list[Counted], target: Target) -> Chances:
    ship = target.screen, target.armour, sum(target.rows)
    return dust.mixed([(chance, hull_lost(each, *ship)) for chance, each in _cases(counted)])


def _check(question: Question, edition: str, limit: int) -> None:
    if edition != CONTINUUM:
        refuse_unused("Full Thrust", question, "modifier")
        if keys := [key for key in CONTINUUM_ONLY if getattr(question, key)]:
            raise InputError("", f"only the Continuum edition has {' or '.join(keys)}")
    refuse_unused("Full Thrust", question, "squads")
    require_between("the range", question.range, 0, FARTHEST)
    top = TOP_SCREEN if edition == CONTINUUM else MAX_SCREEN
    require_between("the screen", question.screen or 0, 0, top)
    require_between("the advanced screen", question.advanced_screen or 0, 0, top)
    require_between("the stealth", question.stealth or 0, 0, MAX_STEALTH)
    require_between("the ECM", question.ecm or 0, 0, MAX_ECM)
    require_between("the velocity", question.velocity or 0, 0, FARTHEST)
    require_between("the mass", 1 if question.mass is None else question.mass, 1, MOST_MASS)
    require_between("the modifier", question.modifier, -5, 5)
    if (question.pds or 0) > limit:
        raise names.too_many(limit)
    require_between("the number of PDS", question.pds or 0, 0, limit)
    if not question.weapons and question.ship is None:
        raise InputError("", "name a weapon, such as 3xgraser-2, or a ship to fire")


def _assumed(question: Question, fight: _ThrustQuestion, edition: str) -> list[str]:
    fire = fight.fire_rules()
    cases = {
        "The target shares its point defence evenly among the markers and groups (FT-PD-1).": (
            fight.own_defence and fight.threats > 1
        ),
        "A Continuum ship is in the question, so the answer follows that edition.": (
            question.edition and edition_named(question.edition) != edition
        ),
        f"No velocity was given for the target, so it is taken to be {_USUAL_VELOCITY}.": (
            question.velocity is None and any(rule.by_velocity for rule in fire)
        ),
        f"No target or mass was given, so the mass is taken to be {_USUAL_MASS}.": (
            not (question.mass or question.target) and any(rule.by_mass for rule in fire)
        ),
    }
    return [note for note, applies in cases.items() if applies]


def thrust_odds(question: Question, rules: Rules, limit: int = names.MOST_DICE) -> Odds:
    rules = rules.of(question.followed_edition(rules.edition))
    _check(question, rules.edition, limit)
    beta_arcs = question.ship is not None and ships.design_in(question.ship).beta_arcs
    bearing = ships.Bearing.read(question.bearing, beta_arcs)
    fight = _ThrustQuestion(question, rules, limit)
    firers, notes = [(weapon.name, count) for count, weapon in fight.weapons], list[str]()
    if question.ship is not None:
        ship, notes = ships.ready_to_fire(question.ship, rules)
        guns = ships.broadside(ship, bearing, rules)
        fight.weapons += guns
        firers.append((f"{ship.name} (arc {arc_names(bearing.arc)[0]})", 1))
        notes += ships.firer_notes(ships.design_in(ship), bearing, rules, bool(guns))
    title = f"{with_counts(firers)} at {question.range:.15g} mu"
    if question.target is not None:
        title += f" against {question.target.name}"
        notes += ships.target_notes(question.target, rules, question.cloaked)
    title = ", ".join([title, *fight.conditions(question.range)])
    with in_time(lambda: fight.burden(question.range)):
        counted = fight.attacks_at(question.range)
        limits = [end for _, weapon in fight.weapons for end in weapon.limits(fight.defences)]
        curve = range_curve(limits, fight.step) if question.curve else []
        damage, outcome = fight.result(counted)
        alone = fight.each_alone(question.range, counted)
        worths = [
            fight.worth(weapon, each)
            for each, (_, weapon) in zip(alone, fight.weapons, strict=True)
        ]
        emp = fight.effect(counted, lambda rule: rule.emp)
        boarders = fight.effect(counted, lambda rule: rule.boarders)
        if question.target is not None and ships.has_field(question.target, rules):
            notes += fight.with_field_on(counted)
    weapons = [weapon for _, weapon in fight.weapons]
    notes += _assumed(question, fight, rules.edition)
    notes += attack_notes(weapons, fight.defences, bool(fight.guards), rules.edition)
    return Odds(
        title,
        "mu",
        damage,
        outcome,
        fight.knockout(question.range),
        curve=curve,
        weapons=worths,
        notes=[*dict.fromkeys(notes), f"This follows the {EDITION_NAMES[rules.edition]} edition."],
        edition=rules.edition,
        emp=emp,
        boarders=boarders,
    )
