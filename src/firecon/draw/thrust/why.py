"""Why a Full Thrust roll came out as it did, in the figures of the mechanic that was rolled."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, ParamSpec, cast

from firecon.core.mechanics import D6, Mechanic
from firecon.draw.scoring import in_words, scored, sentence, total, tried
from firecon.draw.story import Throw, Why
from firecon.draw.thrust.blast_words import reach_words, system_words
from firecon.draw.thrust.craft import why_craft
from firecon.draw.thrust.fire_rules import special_rules
from firecon.draw.thrust.gunfire import gun_fired, why_volley
from firecon.draw.thrust.names import Names, damage_text
from firecon.draw.thrust.ranges import bands_text, gun_bands, warhead_bands
from firecon.draw.words import at_least, counted, listed, number, throw
from firecon.thrust.combat.craft_dice import at_missiles
from firecon.thrust.combat.fighters import EXHAUSTED
from firecon.thrust.combat.fighters import MISSILE_KILLS_ON as RISK
from firecon.thrust.combat.point_defence import against_group
from firecon.thrust.combat.small_targets import flak_die
from firecon.thrust.combat.warheads import emp_fails_on
from firecon.thrust.design import weapons
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import Gun, Warhead
from firecon.thrust.model import events as ev
from firecon.thrust.model.blast_events import MineSwept, Struck
from firecon.thrust.model.groups import FighterType
from firecon.thrust.model.ordnance_events import Caught, Grazed
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.space import hazards
from firecon.thrust.space.arcs import band

_Given = ParamSpec("_Given")

_ARMOUR = {
    weapons.PLAIN: "Armour takes this damage first, and the rest goes to the hull.",
    weapons.PENETRATING: "Armour takes this damage first, but each re-roll goes a layer deeper.",
    weapons.HALF: "Half of this damage, rounded up, strikes the armour. The rest goes under it.",
    weapons.PIERCE: "Each hit takes 1 from every layer of armour, and the rest from the hull.",
    weapons.DIRECT: "This damage ignores armour.",
}


def _remembered(notes: Callable[_Given, Iterator[str]]) -> Callable[_Given, tuple[str, ...]]:
    """For notes that every shot of a weapon repeats."""
    kept = lru_cache(maxsize=256)(lambda *given, **named: tuple(notes(*given, **named)))
    return cast(Callable[_Given, tuple[str, ...]], kept)


def _throws(mechanic: Mechanic, waves: Sequence[list[int]], protection: int = 0) -> list[Throw]:
    first = mechanic.row(protection)
    return [scored(faces, mechanic.reroll_hits if n else first) for n, faces in enumerate(waves)]


@_remembered
def _scoring(
    mechanic: Mechanic, protection: int = 0, screens: bool = True, minus: bool = False
) -> Iterator[str]:
    """The protection is a ship's screens, or else a heavy fighter's."""
    bare = in_words(mechanic.row(0))
    if mechanic.row(protection) != mechanic.row(0):
        against = f"Against screen {protection}" if screens else "Against heavy fighters"
        yield f"{against}, {in_words(mechanic.row(protection))}. Otherwise {bare}."
    elif screens and len(mechanic.hits) > 1:
        yield f"With no screen in the way, {bare}."
    else:
        yield sentence(bare) + " Screens make no difference." * (screens and not minus)
    if again := [face for face in D6 if mechanic.rerolls[face - 1]]:
        bared = ", which ignores that protection" if protection and mechanic.hits[1:] else ""
        yield f"A {listed(again, 'or')} also earns a re-roll{bared}."


@_remembered
def _worth(mechanic: Mechanic) -> Iterator[str]:
    if mechanic.damage[1:]:
        yield f"Each hit rolls for damage: {in_words(mechanic.damage, 'does')}."
    elif mechanic.damage not in ([0], [1]):
        yield f"Each hit does {mechanic.damage[0]} damage."


def _adds_up(mechanic: Mechanic, throws: list[Throw], result: int) -> bool:
    """A record that was edited, or made by another version, may not follow today's mechanic."""
    return total(throws) * mechanic.damage[0] == result


@_remembered
def _range(name: str, gun: Gun, index: int) -> Iterator[str]:
    near, far = number(gun.width * index), number(gun.width * (index + 1))
    reach = f"over {near} and up to {far} mu" if index else f"up to {far} mu"
    found = gun.bands[index]
    needs = f", and needs {at_least(found.needs)}" if found.needs else ""
    yield f"At a range of {reach}, {name} rolls {counted(found.dice, 'die', 'dice')}{needs}."
    if gun.bands[1:]:
        yield f"Its range bands: {bands_text(gun_bands(gun))} mu."


class Mechanics:
    """Explains the events that the battle's own weapons and fighters rolled."""

    def __init__(self, names: Names, scenario: ThrustScenario) -> None:
        self._names = names
        self._scenario = scenario

    def why(self, event: ev.ThrustEvent) -> Why | None:
        match event["kind"]:
            case "defence" | "dogfight" | "interception" | "strafe" if "scoring" in event:
                return why_craft(event)
            case "scramble" | "hangar_blast":
                return why_craft(event)
            case "shot":
                return self._shot(event)
            case "defence":
                return self._defence(event)
            case "blast":
                return self._blast(event)
            case "launch" if "needs" in event:
                return self._rockets(event)
            case "caught":
                return self._caught(event)
            case "grazed":
                return self._grazed(event)
            case "struck":
                return self._struck(event)
            case "mine_swept":
                return self._swept(event)
            case "impact":
                return self._impact(event)
            case "dogfight":
                return self._dogfight(event)
            case "interception":
                return self._interception(event)
            case "strafe":
                return self._strafe(event)
            case "hazard":
                return self._hazard(event)
        return None

    def _system(self, ship: int, system: int) -> System:
        return self._scenario.ships[ship].sheet.systems[system]

    def _kind(self, group: int) -> FighterType:
        return self._scenario.groups[group].kind

    def _warhead(self, marker: int) -> Warhead | None:
        return self._launched(self._names.markers[marker])

    def _launched(self, launch: ev.Launched) -> Warhead | None:
        if "group" in launch:
            return self._kind(launch["group"]).arms[launch["system"]].warhead
        return self._system(launch["ship"], launch["system"]).warhead

    def _landing(self, event: Mapping[str, Any], ship: int, armour: int) -> Iterator[str]:
        if event["damage"] and not event["armour"] + event["hull"]:
            yield f"That makes {event['damage']} damage, for which the reflex field rolls."
            return
        if event["damage"] and any(self._names.ships[ship]["armour"]):
            yield _ARMOUR[armour]
        if event["damage"]:
            yield f"That makes {event['damage']} damage: {damage_text(event)}."

    def _shot(self, event: ev.ShotFired) -> Why | None:
        weapon = self._system(event["ship"], event["system"])
        if (detail := event.get("detail")) and (fired := gun_fired(weapon, detail)):
            why = why_volley(fired, event, detail)
            landing = self._landing(event, event["target"], fired.armour)
            return replace(why, notes=[*why.notes, *landing])
        distance = self._names.ranges[event["ship"], event["target"]]
        gun = weapon.gun and weapon.gun.loaded(event.get("load", 0))
        if gun is None or (found := gun.band_at(distance)) is None:
            return None
        mechanic = found.mechanics[min(event["screen"], weapons.MAX_SCREEN)]
        throws = _throws(mechanic, event["dice"], event["screen"])
        if total(throws) != event["hits"]:
            return None
        if found.needs:  # the line says so already
            throws = [replace(thrown, needs="") for thrown in throws]
        if event["damage_dice"]:
            throws.append(scored(event["damage_dice"], mechanic.damage))
        notes = [*_range(weapon.name, gun, band(distance, gun.width))]
        notes += _scoring(mechanic, event["screen"], minus=gun.rule.screens == weapons.MINUS)
        notes += _worth(mechanic)
        notes += special_rules(gun.rule)
        if gun.aimed:
            notes.append(f"A {listed(gun.knockout, 'or')} also wrecks the system named.")
        return Why([*notes, *self._landing(event, event["target"], gun.armour)], throws)

    def _defence(self, event: ev.Defended) -> Why | None:
        weapon = self._system(event["ship"], event["system"])
        if event["group"] is not None:
            kind = self._kind(event["group"])
            threat, protection = kind.column(), kind.protection
        else:
            launch = self._names.markers[event["marker"] or 0]
            threat, protection = "bolt" if "fused" in launch else launch["threat"], 0
        if weapon.defence is None:
            return None
        mechanic = weapon.defence.against[threat]
        if event["group"] is not None:
            mechanic = against_group(mechanic, self._kind(event["group"]))
        elif "group" in launch:
            mechanic = at_missiles(mechanic, self._kind(launch["group"]))
        waves = event.get("waves") or [[face] for face in event["dice"]]
        throws = _throws(mechanic, waves, protection)
        dice = f"{len(waves[0])} dice" if "waves" in event else "one die"
        notes = [f"In defence, {weapon.name} rolls {dice}. {_effect(threat)}"]
        notes += _scoring(mechanic, protection, screens=False)
        return Why(notes, throws) if _adds_up(mechanic, throws, event["levels"]) else None

    def _rockets(self, event: ev.Launched) -> Why | None:
        if (warhead := self._launched(event)) is None:
            return None
        notes = [f"Each rocket {bands_text(warhead_bands(warhead))} mu."]
        notes.append("Those on target travel with the ship, and still face its point defence.")
        return Why(notes, [tried(event["dice"], range(event["needs"], 7))])

    def _flak(self, marker: int | None) -> weapons.Flak | None:
        launch = None if marker is None else self._names.markers[marker]
        if launch and "group" in launch:
            return None
        return (launch and self._system(launch["ship"], launch["system"]).flak) or None

    def _caught(self, event: Caught) -> Why | None:
        if (flak := self._flak(event["by"])) is None:
            notes = ["Each point of a blast kills one fighter or missile."]
            return Why(notes, [scored(faces, D6) for faces in event["dice"]])
        if event["group"] is not None:
            die = flak_die(flak.against, self._scenario.groups[event["group"]])
        else:
            die = flak.against[self._names.markers[event["marker"] or 0]["threat"]]
        if die is None:
            return None
        notes = [
            f"Flak rolls a die for each class of its gun, at all that passes within "
            f"{flak.warhead.radius:g} mu. Each point scored is a kill.",
            *_scoring(die, screens=False),
        ]
        return Why(notes, _throws(die, event["dice"]))

    def _grazed(self, event: Grazed) -> Why:
        if flak := self._flak(event["by"]):
            faces = listed(flak.mishap, "or")
            note = f"A ship within {flak.warhead.radius:g} mu of flak takes 1 damage on a {faces}."
            return Why([note], [tried([event["die"]], flak.mishap)])
        notes = ["An antimatter rack that fails its check does a die of damage within 1 mu."]
        notes.append(
            "Its own ship's armour and screens are no help. Other ships' screens reduce it."
        )
        return Why(notes, [scored([event["die"]], weapons.lessened(D6, event["screen"]))])

    def _blast(self, event: ev.Blasted) -> Why | None:
        if (warhead := self._warhead(event["marker"])) is None:
            return None
        strength = self._names.strengths[event["marker"]]
        if warhead.radius:
            spread = f"{counted(strength, 'die', 'dice')} at every ship within {warhead.radius:g}"
        else:
            rings = range(1, int(warhead.blast_radius(strength)) + 1)
            dice = [counted(warhead.blast_dice(strength, mu), "die", "dice") for mu in rings]
            spread = ", ".join(f"{each} within {mu}" for mu, each in zip(rings, dice, strict=True))
        throws = _throws(warhead.blast, [event["dice"]], event["screen"])
        notes = [f"A burst of strength {strength} rolls {spread} mu."]
        notes += _scoring(warhead.blast, event["screen"])
        notes += self._landing(event, event["target"], warhead.armour)
        return Why(notes, throws) if _adds_up(warhead.blast, throws, event["damage"]) else None

    def _struck(self, event: Struck) -> Why | None:
        ship, system = event["ship"], event["system"]
        blast = (
            self._scenario.table.mines[0].blast
            if ship is None or system is None
            else self._system(ship, system).blast
        )
        if blast is None:
            return None
        throws = _throws(blast.die, event["dice"], event["screen"])
        notes = [f"It rolls {reach_words(blast)}.", *_scoring(blast.die, event["screen"])]
        inside = ship == event["target"] and not blast.across  # CON-SUI-1
        notes += self._landing(event, event["target"], weapons.DIRECT if inside else blast.armour)
        return Why(notes, throws) if _adds_up(blast.die, throws, event["damage"]) else None

    def _swept(self, event: MineSwept) -> Why:
        systems = self._scenario.ships[event["ship"]].sheet.systems
        return Why([system_words(system) for system in systems if system.sweep][:1])

    def _impact(self, event: ev.Impact) -> Why | None:
        if (warhead := self._warhead(event["marker"])) is None:
            return None
        if event["effect"] == weapons.EMP:
            return _emp(event)
        notes, before, after = [], [], []
        if event["effect"] == "salvo":
            kills = warhead.strength - self._names.strengths[event["marker"]]
            sizes = range(1, warhead.strength + 1)
            least = next((n for n in sizes if warhead.arriving(n, warhead.strength - kills)), 0)
            needs = at_least(least) if least > 1 else ""
            before = [Throw((event["die"],), (), needs)]
            notes = [f"A die says how many of the salvo's {warhead.strength} missiles arrive."]
            short = warhead.strength - self._names.markers[event["marker"]]["strength"]
            notes += [f"Subtract {short}, for the fighters that the group had lost."] * (short > 0)
            notes += [f"Subtract {kills - short}, which defensive fire killed."] * (kills > short)
            if not event["missiles"]:
                return Why(notes, before)
        elif warhead.blast.hits[1:]:
            return None  # the event does not give the screen that it met
        blast = warhead.advanced_blast or warhead.blast
        notes.append(f"Each missile rolls {counted(warhead.dice, 'die', 'dice')} for damage.")
        notes += ["Only advanced screens count against it."] * (blast is not warhead.blast)
        notes += _scoring(blast, event["screen"])
        if event["aimed_at"] is not None:
            needle = tried([event["die"]], range(weapons.NEEDLE_NEEDS, 7))
            after = [replace(needle, scores=("wrecks it" if needle.marked else "misses",))]
            notes.append(f"Another die wrecks the system named on {needle.needs}.")
        notes += self._landing(event, event["target"], warhead.armour)
        throws = _throws(blast, [event["dice"]], event["screen"])
        sound = _adds_up(blast, throws, event["damage"])
        return Why(notes, [*before, *throws, *after]) if sound else None

    def _dogfight(self, event: ev.Dogfought) -> Why | None:
        fresh = event["endurance"] < self._names.endurance[event["group"]]
        mechanic = self._kind(event["group"]).against["fighter"] if fresh else EXHAUSTED
        protection = max(self._kind(target).protection for target in event["targets"])
        throws = _throws(mechanic, event["dice"], protection)
        notes = [f"Each fighter rolls a die. {_effect('fighter')}"]
        if not fresh and not event["endurance"]:
            notes.append("The group has no endurance to spend, and so shoots worse.")
        notes += _scoring(mechanic, protection, screens=False)
        notes += ["The kills are shared evenly among the targets."] * (len(event["targets"]) > 1)
        return Why(notes, throws) if _adds_up(mechanic, throws, event["kills"]) else None

    def _interception(self, event: ev.Intercepted) -> Why | None:
        threat = self._names.markers[event["marker"]]["threat"]
        mechanic = self._kind(event["group"]).against[threat]
        throws = _throws(mechanic, event["dice"])
        if not _adds_up(mechanic, throws, event["levels"]):
            return None
        notes = [f"Each fighter rolls a die. {_effect(threat)}", *_scoring(mechanic, screens=False)]
        if risks := event["risk_dice"]:
            fates = tuple("lost" if face == RISK else "safe" for face in risks)
            throws.append(replace(throw(risks, RISK), scores=fates))
            notes.append(f"Each missile killed takes a fighter with it on a {RISK}.")
        return Why(notes, throws)

    def _strafe(self, event: ev.Strafed) -> Why | None:
        kind = self._kind(event["group"])
        mechanic = kind.against["ship"]
        throws = _throws(mechanic, event["dice"], event["screen"])
        notes = ["Each fighter that survives point defence rolls a die."]
        notes += [*_scoring(mechanic, event["screen"]), *_worth(mechanic)]
        notes += self._landing(event, event["target"], kind.armour)
        return Why(notes, throws) if _adds_up(mechanic, throws, event["damage"]) else None

    def _hazard(self, event: ev.Battered) -> Why | None:
        terrain = self._scenario.table.terrain[event["terrain"]]
        mechanic, armour = hazards.hazard_attack(terrain, self._scenario.ships[event["ship"]])
        screen = event.get("screen", 0)
        throws = _throws(mechanic, event["dice"], screen)
        slowest = next(v for v in range(1000) if hazards.hazard_dice(terrain, v))
        if terrain.dust:
            notes = [f"In dust, a ship rolls one die at velocity {slowest} or more."]
        else:
            notes = [f"Among meteors, a ship rolls a die for each full {slowest} of its velocity."]
        notes += _scoring(mechanic, screen)
        notes += self._landing(event, event["ship"], armour)
        return Why(notes, throws) if _adds_up(mechanic, throws, event["damage"]) else None


def _effect(threat: str) -> str:
    effects = {
        "fighter": "kills a fighter",
        "salvo": "kills a missile",
        "missile": "is a kill",
        "gunboat": "kills a boat",
    }
    return f"Each point scored {effects.get(threat, 'takes 1 off the strength of the burst')}."


def _emp(event: ev.Impact) -> Why:
    checks = [emp_fails_on(face, event["screen"]) for face in D6]
    die = tried([event["die"]], [face for face in D6 if checks[face - 1]])
    fails_on = dict(zip(D6, checks, strict=True))[event["die"]]
    effect = f"systems fail on {at_least(fails_on)}" if fails_on else "no effect"
    table = [
        f"{' or '.join(str(f) for f in D6 if checks[f - 1] == n)} makes them fail on {at_least(n)}"
        for n in dict.fromkeys(filter(None, checks))
    ]
    against = f"Against screen {event['screen']}" if event["screen"] else "With no screen"
    notes = ["An EMP does no damage, but may make every system roll."]
    notes.append(f"{against}, a roll of {listed(table)}.")
    return Why(notes, [replace(die, scores=(effect,))])
