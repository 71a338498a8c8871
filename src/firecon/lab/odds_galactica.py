"""Answering a question about the odds of a Galactica attack."""

from firecon.files import weapon_names as names
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_key
from firecon.files.galactica.values import GalacticaRulesForm
from firecon.galactica.charts import CHARTS, FULL_FLIGHT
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
from firecon.odds import galactica
from firecon.odds.answers import Odds, Step, Worth
from firecon.odds.chances import Chances, added, mean, repeated
from firecon.odds.weapons import GalacticaWeapon


def _at_a_flight(question: Question, weapons: list[tuple[int, GalacticaWeapon]]) -> bool:
    """Checks that this is one attack, and says whether it is a ship's."""
    require_between("the flight", question.flight, 1, FULL_FLIGHT)
    require_between("the number of Squads", question.squads, 1, question.flight)
    if all(weapon.chart not in (None, CHARTS["pulsar"]) for _, weapon in weapons):
        return True
    if [(count, bool(weapon.fighters)) for count, weapon in weapons] != [(1, True)]:
        raise InputError("", "one attack on a flight is one ship's phasers, or one flight's guns")
    return False


def galactica_odds(
    question: Question, rules: GalacticaRulesForm, limit: int = names.MOST_DICE
) -> Odds:
    refuse_unused("Galactica", question, "screen", "pds", "defence", "target", "ship", "dust")
    refuse_unused("Galactica", question, "velocity", "mass", *CONTINUUM_ONLY)
    require_between("the range", question.range, 0, FARTHEST)
    require_between("the modifier", question.modifier, -20, 20)
    if question.range != int(question.range):
        raise InputError("", "the range should be a whole number of hexes")
    asked = [names.read_name(text) for text in question.weapons]
    if sum(named.count for named in asked) > limit:
        raise names.too_many(limit)
    values = rules.values.build()
    weapons = [(named.count, names.galactica_weapon(named, values)) for named in asked]
    with in_time(lambda: "the weapons' tables do too much damage. Ask about fewer weapons"):
        return _galactica_answer(question, rules, weapons)


def _galactica_answer(
    question: Question, rules: GalacticaRulesForm, weapons: list[tuple[int, GalacticaWeapon]]
) -> Odds:
    halved = question.squads != 0 and _at_a_flight(question, weapons)

    def parts(distance: float) -> list[Chances]:
        return [repeated(w.damage(int(distance), question.modifier), n) for n, w in weapons]

    def total(distance: float) -> Chances:
        damage = added(*parts(distance))
        return galactica.halved(damage) if halved else damage

    def step(distance: float) -> Step:
        return Step(distance, mean(total(distance)), means=[*map(mean, parts(distance))])

    title = f"{with_counts((w.name, n) for n, w in weapons)} at range {question.range:g}"
    title += f", {question.modifier:+} on the die" if question.modifier else ""
    notes = ["A ship's total is halved against fighters (GAL-WPN-4)."] if halved else []
    if question.squads:
        notes.append("The flight is undamaged, and Squads are hit by the table of GAL-DSQ-5.")
    else:
        notes.append("Damage is before any shields and armour.")
    if any(weapon.fighters for _, weapon in weapons):
        notes.append(f"The flight table is from: {weapons[0][1].values.origin}.")
    damage, squads = total(question.range), None
    if question.squads:
        fighter = rules.fighters.get(as_key(question.fighter))
        if fighter is None:
            hint = suggestion(question.fighter, rules.fighters)
            raise InputError("", f"{quoted(question.fighter)} is not a type of fighter{hint}")
        each = fighter.damage_points
        squads = galactica.squads_killed(damage, question.flight, question.squads, each)
        title += f" against {question.flight} × {fighter.name}, {question.squads} of them Squads"
        notes.append(f"A {fighter.name} takes {each} points, from: {fighter.origin}.")
    limits = [end for _, weapon in weapons for end in weapon.limits()]
    curve = range_curve(limits, step) if question.curve else []
    worths = [
        Worth(with_counts([(weapon.name, count)]), mean(part))
        for (count, weapon), part in zip(weapons, parts(question.range), strict=True)
    ]
    return Odds(title, "hexes", damage, squads=squads, curve=curve, weapons=worths, notes=notes)
