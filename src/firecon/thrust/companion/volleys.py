"""Continuum's fire, a target or a strip at a time, from the figures that a player gives."""

from dataclasses import replace
from typing import Final

from firecon.thrust.choices import Choices, Option
from firecon.thrust.combat.gunsight import Gunsight, Sensors
from firecon.thrust.combat.power import pay_for_shots
from firecon.thrust.combat.volleys import spend_one_use, use_up
from firecon.thrust.companion.cover import face
from firecon.thrust.companion.fire import powered
from firecon.thrust.companion.measuring import lay_out
from firecon.thrust.companion.ordnance import course_through
from firecon.thrust.companion.play import Play
from firecon.thrust.companion.saved import Claim
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.orders import NONE, Fire, Placement, Shot
from firecon.thrust.phases.simultaneous_fire import (
    SimultaneousFirePhase,
    fire_volleys,
    gun_of,
    mount_of,
)
from firecon.thrust.phases.strips import fire_strip
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.space.protection import defences_in_play
from firecon.thrust.space.sighting import gunsight

FIRING: Final = SimultaneousFirePhase()
_NEAREST: Final = 0.01  # at range 0 a target would be in every arc


def take_aim(
    play: Play, ship: Ship, target: Ship, distance: float, arc: int, dusty: bool, astern: bool
) -> Gunsight:
    """It sets the two ships out. The blind arc halves two of a ship's beta arcs (CON-ARC-2)."""
    state = play.state
    face(play, target, ship)
    defences = defences_in_play(state.ships, state.ships[target.index], state.ships[ship.index])
    course = course_through(ship, arc)
    lay_out(play, {ship.tag: 0.0, target.tag: max(distance, _NEAREST)}, course)
    off_stern = (course - ship.course) % 12 - 6
    if ship.sheet.beta_arcs and abs(off_stern) == 1:
        beside = turned(course, -off_stern if astern else off_stern)
        x = SIN[course] + SIN[beside]
        y = COS[course] + COS[beside]
        placed = state.edit(target.index)
        placed.x = x * max(distance, _NEAREST) / length(x, y)
        placed.y = y * max(distance, _NEAREST) / length(x, y)
    seen = gunsight(
        state.table, state.ships, {}, state.ships[ship.index], state.ships[target.index]
    )
    aft = seen.blind or seen.superior or seen.enhanced
    defences = replace(defences, dust=dusty)
    return Gunsight(seen.ship, seen.target, defences, distance, seen.arcs, aft, seen.ahead)


def _claims(ship: Ship, target: Ship, shots: list[Shot]) -> list[Claim]:
    claims: list[Claim] = []
    for shot in shots:
        mount = mount_of(ship, shot.weapon)
        gun = gun_of(ship, mount, shot.system != NONE)
        named = f"/{shot.system + 1}" if shot.system != NONE and gun.aimed else ""
        claim = target.tag + named if gun.needs_fire_control else ""
        claims.append({"claim": claim, "target": target.index, "turret": mount.system.turret + 1})
    return claims


def controls_taken(play: Play, ship: Ship, more: list[Claim]) -> int:
    """With its earlier shots of the turn. Refused if a turret would have two targets."""
    options: list[Option] = []
    for each in play.turn["claims"].get(ship.tag, []) + more:
        options.append(Option("", [play.state.ships[each["target"]]], each["claim"]))
        options[-1].turret = each["turret"]
    for limit in range(len(options) + 1):
        choices = Choices(ship, [], limit)
        if all(choices.allows(options[n], options[:n]) for n in range(len(options))):
            return limit
    raise ship.refusal("the weapons in a turret fire at one target", "CON-TUR-1")


def _check(play: Play, ship: Ship, order: Fire) -> None:
    play.state.ready[ship.side] = [ship.index]  # ships fire in any order
    FIRING.check(play.state, ship.side, order)
    play.state.ready[ship.side] = []


def _within_controls(play: Play, ship: Ship, claims: list[Claim]) -> int:
    used = controls_taken(play, ship, claims)
    if used > ship.controls_free():
        reason = f"these shots need {used} fire control; it has {ship.controls_free()}"
        raise ship.refusal(reason, "CON-FC-1")
    return used


def check_volley(play: Play, sight: Gunsight, shots: list[Shot]) -> int:
    """Returns the fire controls that the ship will then have used."""
    ship = sight.ship
    if not shots:
        raise ship.refusal("no weapon is chosen that can fire there", "FT-SEQ-2")
    _check(play, ship, Fire(ship.index, shots))
    for shot in shots:
        mount = mount_of(ship, shot.weapon)
        gun = gun_of(ship, mount, shot.system != NONE)
        if gun.rule.strip > 0.0:
            raise ship.refusal(f"its {system_title(mount.system)} fires a strip", "CON-SPN-1")
        if sight.shot(mount, gun) is None:
            raise sight.refusal(mount, gun)
    return _within_controls(play, ship, _claims(ship, sight.target, shots))


def _note(play: Play, ship: Ship, weapons: list[int], claims: list[Claim], used: int) -> None:
    play.turn["fire_controls"][ship.tag] = used
    play.turn["claims"][ship.tag] = play.turn["claims"].get(ship.tag, []) + claims
    fired = play.state.edit(ship.index)
    fired.fired = fired.fired + weapons


def fire_volley(play: Play, sight: Gunsight, shots: list[Shot]) -> None:
    ship = sight.ship
    used = check_volley(play, sight, shots)
    sensors = Sensors(ship)
    if ship.tag in play.turn["sensors"]:
        sensors.enhanced, sensors.superior = play.turn["sensors"][ship.tag]
    shots = powered(play, ship, shots, sight.distance)
    fire_volleys(play.state, sight, shots, sensors)
    if ship.sheet.powered:
        pay_for_shots(play.state, ship, shots, [sight.distance] * len(shots))
    play.turn["sensors"][ship.tag] = [sensors.enhanced, sensors.superior]
    spend_one_use(play.state, ship.index, [mount_of(ship, shot.weapon) for shot in shots])
    _note(play, ship, [shot.weapon for shot in shots], _claims(ship, sight.target, shots), used)


def fire_spinal(play: Play, ship: Ship, weapon: int, near: dict[str, float]) -> None:
    """It counts as aimed at an enemy in the strip: one under a fire control, or the nearest."""
    state = play.state
    lay_out(
        play, {tag: max(far, _NEAREST) for tag, far in near.items()} | {ship.tag: 0.0}, ship.course
    )
    ship = state.ships[ship.index]
    aim = Placement(weapon, SIN[ship.course], COS[ship.course])
    _check(play, ship, Fire(ship.index, [], [aim]))
    enemies = [other for other in state.ships if other.tag in near and other.side != ship.side]
    held = [each["target"] for each in play.turn["claims"].get(ship.tag, []) if each["claim"]]
    enemies.sort(key=ship.range_to)
    target = ([enemy for enemy in enemies if enemy.index in held] + enemies + [ship])[0]
    claims: list[Claim] = [{"claim": target.tag, "target": target.index, "turret": 0}]
    used = _within_controls(play, ship, claims)
    mount = mount_of(ship, weapon)
    use_up(state, ship.index, mount)
    fire_strip(state, ship, mount, aim.x, aim.y)
    _note(play, ship, [weapon], claims, used)
