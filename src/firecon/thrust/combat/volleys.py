"""Rolling a Continuum gun at a ship. Nothing that it does counts until the phase ends."""

from firecon.core.mechanics import D6, Roll
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.defences import Volley
from firecon.thrust.combat.direct_fire import shot_event
from firecon.thrust.combat.gunsight import Gunsight, magazine_of, rounds_left
from firecon.thrust.combat.leeches import attach_leech
from firecon.thrust.combat.reflex import Field, through
from firecon.thrust.design.sheet import AS_NEEDLE, OVERLOAD, Mount
from firecon.thrust.design.weapons import BY_ROLL, LEECH, Gun
from firecon.thrust.model.fit import WRECKED, mode_of
from firecon.thrust.model.gun_events import ShotDetail
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE


def _mode(ship: Ship, mount: Mount, gun: Gun) -> str:
    if gun.aimed and not mount.gun.aimed:
        return AS_NEEDLE
    return mode_of(mount.system, ship.fit.modes).key if mount.system.modes else ""


def use_up(state: State, index: int, mount: Mount) -> None:
    """Spend a shot's round, and start its weapon's recharge, whether it hits or misses."""
    weapon = mount.system
    ship = state.ships[index]
    magazine = magazine_of(ship, weapon)
    rests = 1 if weapon.mode_number(OVERLOAD) >= 0 else weapon.recharge
    if magazine is not None or rests > 0:
        ship = state.edit(index)
        if magazine is not None:
            ship.torpedoes_fired = [*ship.torpedoes_fired, magazine.index]
        if rests > 0:
            ship.reloading = ship.reloading | {weapon.index: state.turn + rests + 1}
        ship.braced = ship.braced or mount.gun.rule.strip > 0.0


def spend_one_use(state: State, index: int, mounts: list[Mount]) -> None:
    state.spend(index, [mount.system for mount in mounts])


def _roll(state: State, gun: Gun, found: Volley, dice: int) -> Roll:
    """A shaped bolt's pool cannot miss, so only its damage is rolled (CON-PBL-2)."""
    mechanic = found.mechanic
    sure = found.pool > 0 and mechanic.row(0) == [1] * 6 and not any(mechanic.rerolls)
    if not sure or gun.halve != BY_ROLL or len(mechanic.damage) == 1:
        return mechanic.roll(state.dice, dice)
    roll = Roll()
    roll.hits = dice
    roll.damage_dice = [state.dice.roll(6) for _ in range(dice * mechanic.dice_per_hit)]
    roll.total = sum(mechanic.damage[die - 1] for die in roll.damage_dice)
    return roll


def roll_volley(
    state: State,
    sight: Gunsight,
    mount: Mount,
    gun: Gun,
    named: int,
    attack: Attack,
    load: int = 0,
    field: Field | None = None,
) -> Roll:
    """Add one checked shot to the attack. `named` is the system that its 6 wrecks, or NONE."""
    ship = sight.ship
    attack = through(field, gun.screened, attack)
    found = sight.dice(gun)
    assert found is not None
    mechanic = found.mechanic
    luck = state.tally.damage[1 - sight.target.side]
    dice = found.dice
    to_hit: list[int] = []
    if found.pool:
        pools = [found.pool if face > 6 - found.hitting_faces else 0 for face in D6]
        to_hit = [state.dice.roll(6) for _ in range(found.dice)]
        dice = 0
        for face in to_hit:
            dice += pools[face - 1]
            luck.add_stage(pools[face - 1], pools, mechanic.mean())
    roll = _roll(state, gun, found, dice)
    luck.add_roll(roll.total, mechanic, dice)
    attack.take_shot(gun, mechanic, roll, 0)
    name = mount.system.name
    friend = sight.target.side == ship.side
    state.tally.add(ship.side, f"{name}, on friends" if friend else name, roll.total)
    if state.logging:
        _log(state, sight, mount, gun, named, found, to_hit, roll, attack, load)
    if load == LEECH and roll.hits:
        attach_leech(state, attack.target)
    if gun.rule.emp and field is not None and gun.screened:
        field.emp_hits += [ship.index] * (roll.hits * gun.rule.emp)
    elif gun.rule.emp and roll.hits:
        target = state.edit(attack.target)
        target.emp_hits = target.emp_hits + [ship.index] * (roll.hits * gun.rule.emp)
    if named != NONE and roll.hits and any(face in gun.knockout for face in roll.waves[0]):
        target = state.edit(attack.target)
        target.needled = [*target.needled, named]
    if _mode(ship, mount, gun) == OVERLOAD and (to_hit or roll.waves[0])[0] == 1:
        _misfire(state, ship.index, mount)
    return roll


def _misfire(state: State, index: int, mount: Mount) -> None:
    die = state.dice.roll(6)
    rule = mount.system.rule
    if state.logging:
        state.log(
            {"kind": "misfire", "rule": rule, "ship": index, "system": mount.index, "die": die}
        )
    if die == 1:
        state.cross_off(index, [mount.system], WRECKED, "misfire", rule)


def _log(
    state: State,
    sight: Gunsight,
    mount: Mount,
    gun: Gun,
    named: int,
    found: Volley,
    to_hit: list[int],
    roll: Roll,
    attack: Attack,
    load: int,
) -> None:
    ship = state.ships[sight.ship.index]
    mechanic = found.mechanic
    magazine = magazine_of(ship, mount.system)
    detail: ShotDetail = {
        "mode": _mode(ship, mount, gun),
        "hindrances": sight.hindrances(gun),
        "to_hit": to_hit,
        "first": mechanic.row(0).copy(),
        "again": mechanic.reroll_hits.copy(),
        "rerolls": mechanic.reroll_faces(),
        "damage": mechanic.damage.copy(),
        "times": mechanic.dice_per_hit,
        "emp": roll.hits * gun.rule.emp,
        "rounds": None if magazine is None else rounds_left(ship, magazine),
    }
    needs = 7 - found.hitting_faces if gun.rule.needs else 0
    event = shot_event(ship, mount.system, named, load, needs, found.level, roll, attack)
    event["detail"] = detail
    state.log(event)
