"""What bears at a range and in an arc, and its odds."""

from contextlib import suppress

from firecon.battles.choices.thrust.forms import bare_name
from firecon.battles.choices.thrust.odds import SECONDS, outcome_of, outcome_on
from firecon.battles.companion.thrust.actions import Solution
from firecon.battles.companion.thrust.views import LoadChoice, ShotAnswer, WeaponAnswer
from firecon.captains.thrust.repairs import system_worth
from firecon.core.refusal import Refusal
from firecon.odds.attacks import volley_attack
from firecon.odds.deadline import TooSlowError, deadline
from firecon.odds.dust import LOCKS_ON
from firecon.odds.outcomes import AttackOutcome
from firecon.thrust.choices import needle_marks
from firecon.thrust.combat.defences import Volley
from firecon.thrust.combat.gunsight import may_be_named
from firecon.thrust.combat.parties import is_transporter, marines_of
from firecon.thrust.combat.power import shot_cost
from firecon.thrust.companion import fire, volleys
from firecon.thrust.companion.cover import face
from firecon.thrust.companion.play import Play
from firecon.thrust.design.sheet import Mount, System
from firecon.thrust.design.weapons import LEECH, Gun
from firecon.thrust.model.fit import mode_of
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.orders import NONE, Shot
from firecon.thrust.phases.power_choices import loads_of
from firecon.thrust.phases.simultaneous_fire import gun_fired, mount_of
from firecon.thrust.space.arcs import arcs_named
from firecon.thrust.space.lines_of_fire import screen_facing


class Aim:
    """One ship's fire at another, by the Fleet Book."""

    def __init__(self, play: Play, asked: Solution) -> None:
        self.play, self.asked = play, asked
        self.ship, self.target = play.ship(asked.ship), play.ship(asked.target)
        self.distance, self.arc = asked.range, arcs_named([asked.arc])

    def check(self, shots: list[Shot]) -> int:
        """Returns the fire controls that the ship will then have used."""
        return fire.check_fire(self.play, self.ship, self.target, shots, self.distance, self.arc)

    def fire(self, shots: list[Shot]) -> None:
        dusty = self.asked.dust
        fire.fire(self.play, self.ship, self.target, shots, self.distance, self.arc, dusty)

    def marks(self, mount: Mount) -> list[System]:
        """The systems that it may name."""
        return needle_marks(self.target) if mount.gun.aimed else []

    def _screen(self) -> int:
        face(self.play, self.target, self.ship)
        return screen_facing(self.target, self.play.state.ships[self.ship.index], self.asked.dust)

    def dice(self, shot: Shot) -> tuple[int, float]:
        """Of a checked shot, with their mean damage."""
        gun = mount_of(self.ship, shot.weapon).gun.loaded(shot.load)
        band = gun.band_at(self.distance)
        return band.dice if band else 0, gun.mean(self.distance, self._screen())

    def outcome(self, shots: list[Shot]) -> AttackOutcome | None:
        return outcome_of(self.ship, self.target, shots, self.distance, self._screen())

    def why_not(self, shots: list[Shot]) -> str:
        try:
            self.check(shots)
        except Refusal as refusal:
            return refusal.reason
        return ""

    def usual_shot(self, mount: Mount) -> Shot:
        marks = self.marks(mount) if mount.gun.aimed else []
        best = max(marks, key=lambda mark: system_worth(self.target, mark), default=None)
        return Shot(mount.index, self.target.index, best.index if best else NONE)

    def shots(self, spends: bool) -> list[Shot]:
        """Those asked for, or else all that bear. Needles come last, if fire control is left."""
        if self.asked.weapons is not None:
            return [
                Shot(w.system, self.target.index, NONE if w.aim is None else w.aim, w.load)
                for w in self.asked.weapons
            ]
        shots: list[Shot] = []
        mounts = [mount for mount in self.ship.fit.mounts if spends or not _cost(mount)]
        for mount in sorted(mounts, key=lambda mount: mount.gun.aimed):
            if not self.why_not([*shots, self.usual_shot(mount)]):
                shots.append(self.usual_shot(mount))
        return fire.powered(self.play, self.ship, shots, self.distance)


class SightedAim(Aim):
    """The same, by Continuum."""

    def __init__(self, play: Play, asked: Solution) -> None:
        super().__init__(play, asked)
        self.sight = volleys.take_aim(
            play, self.ship, self.target, self.distance, self.arc, asked.dust, asked.astern
        )

    def check(self, shots: list[Shot]) -> int:
        return volleys.check_volley(self.play, self.sight, shots)

    def fire(self, shots: list[Shot]) -> None:
        volleys.fire_volley(self.play, self.sight, shots)

    def marks(self, mount: Mount) -> list[System]:
        raids = is_transporter(mount.gun) and self.target.side != self.ship.side
        named = (raids and marines_of(self.ship) > 0) or self.sight.may_name(mount)
        systems = self.target.sheet.systems if named else []
        return [system for system in systems if may_be_named(self.target, system)]

    def _volley(self, shot: Shot) -> tuple[Gun, Volley]:
        gun = gun_fired(self.ship, shot)
        found = self.sight.dice(gun)
        assert found is not None
        return gun, found

    def dice(self, shot: Shot) -> tuple[int, float]:
        found = self._volley(shot)[1]
        return found.dice, found.mean

    def outcome(self, shots: list[Shot]) -> AttackOutcome | None:
        return outcome_on([volley_attack(*self._volley(shot)) for shot in shots], self.target)


def aim_of(play: Play, asked: Solution) -> Aim:
    return (SightedAim if play.ship(asked.ship).sheet.continuum else Aim)(play, asked)


def _cost(mount: Mount) -> str:
    """What it uses up. Only a captain fires such a weapon unasked."""
    if is_transporter(mount.gun):
        return "sends parties"
    return "one shot" if mount.system.one_use else "takes biomass" * (mount.system.biomass > 0)


def _loads(aim: Aim, mount: Mount) -> list[LoadChoice]:
    weapon, gun = mount.system, mount.gun
    if not aim.ship.sheet.powered or not (gun.rule.power or gun.rule.leech):
        return []
    found: list[LoadChoice] = []
    for load in loads_of(weapon, aim.distance, fire.pool_of(aim.play, aim.ship)):
        name = {LEECH: "Leech", 0: "Lance", 1: "1 die"}.get(load, f"{load} dice")
        if load or not gun.rule.power:
            cost = shot_cost(weapon, load, aim.distance)
            found.append({"load": load, "label": f"{name}, {cost} power"})
    return found


def _in_its_mode(ship: Ship, weapon: System) -> str:
    mode = mode_of(weapon, ship.fit.modes).key if weapon.modes else ""
    return bare_name(weapon) + f" ({mode})" * (mode not in ("", "standard", "bolt"))


def _weapon(aim: Aim, mount: Mount, chosen: Shot | None, locks: float) -> WeaponAnswer:
    shot = chosen or aim.usual_shot(mount)
    why_not = aim.why_not([aim.usual_shot(mount)])
    if aim.why_not([shot]):
        shot = aim.usual_shot(mount)
    if mount.gun.rule.power and not shot.load:
        shot = Shot(shot.weapon, shot.target, load=1)
    dice, mean = (0, 0.0) if why_not else aim.dice(shot)
    return {
        "system": mount.index,
        "name": _in_its_mode(aim.ship, mount.system),
        "why_not": why_not.replace(f"its {system_title(mount.system)}", "it"),
        "chosen": chosen is not None,
        "one_shot": bool(_cost(mount)),
        "cost": _cost(mount),
        "dice": dice,
        "mean": mean * locks,
        "aims": [] if why_not else [mark.index for mark in aim.marks(mount)],
        "aim": None if why_not or shot.system == NONE else shot.system,
        "must_aim": mount.gun.aimed and not aim.ship.sheet.continuum,
        "loads": [] if why_not else _loads(aim, mount),
        "load": shot.load,
    }


def shot_answer(play: Play, asked: Solution, captains: bool) -> ShotAnswer:
    aim, locks = aim_of(play, asked), LOCKS_ON if asked.dust else 1.0
    ship, shots = aim.ship, aim.shots(captains)
    refusal = aim.why_not(shots)
    if not refusal:
        shots = fire.powered(play, ship, shots, asked.range)
    chosen = {shot.weapon: shot for shot in shots}
    mounts = {mount.index: mount for mount in [*ship.sheet.mounts, *ship.fit.mounts]}
    weapons = [_weapon(aim, mount, chosen.get(index), locks) for index, mount in mounts.items()]
    answer: ShotAnswer = {
        "weapons": weapons,
        "fire_controls": fire.free_fire_controls(play, ship),
        "fire_controls_needed": 0,
        "refusal": refusal,
        "mean": sum(weapon["mean"] for weapon in weapons if weapon["chosen"]),
        "any_damage": None,
        "threshold": None,
        "kill": None,
    }
    with suppress(Refusal, TooSlowError), deadline(SECONDS):
        used = aim.check(shots)
        answer["fire_controls_needed"] = used - play.turn["fire_controls"].get(ship.tag, 0)
        if outcome := aim.outcome(shots):
            answer["any_damage"] = max(0.0, 1 - float(outcome.damage[0])) * locks
            answer["threshold"] = max(outcome.thresholds.values(), default=0.0) * locks
            answer["kill"] = outcome.kill * locks
    return answer
