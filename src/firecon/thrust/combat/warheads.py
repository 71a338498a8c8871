"""Rolling for ordnance that has reached a ship (FT-AMT-2, FT-PH-4, FT-SM-3, FT-HM-2)."""

from firecon.core.mechanics import Mechanic, Roll
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.defences import Defences
from firecon.thrust.combat.luck import count_salvo
from firecon.thrust.combat.reflex import field_of, through
from firecon.thrust.design.weapons import AIMED, BY_ROLL, EMP, NEEDLE, NEEDLE_NEEDS, SEEKS, Warhead
from firecon.thrust.model.events import Impact
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE


def _screen(warhead: Warhead, ship: Ship, defences: Defences | None, distance: float) -> int:
    """The level that counts against a warhead. A Fleet Book ship has only its own screens."""
    if defences is None:
        return ship.screen()
    return defences.level(distance, warhead.advanced_blast is not None)


def _die(warhead: Warhead, defences: Defences | None) -> Mechanic:
    advanced = warhead.advanced_blast
    return warhead.blast if defences is None or advanced is None else advanced


def _roll_damage(
    state: State, marker: Marker, die: Mechanic, dice: int, screen: int, attack: Attack
) -> Roll:
    warhead = marker.warhead
    ship = state.ships[attack.target]
    roll = die.roll(state.dice, dice, screen)
    state.tally.damage[1 - ship.side].add_roll(roll.total, die, dice, screen)
    if warhead.halve == BY_ROLL:
        attack.take(die, roll, warhead.armour)
    else:
        attack.take_halves(die, roll, screen, warhead.halve)
    state.tally_marker(marker, ship, roll.total)
    return roll


def continuum_blast_rule(warhead: Warhead) -> str:
    return "CON-PBL-1" if warhead.radius else "CON-AMT-1"


def roll_blast(
    state: State,
    marker: Marker,
    ship: Ship,
    distance: float,
    attack: Attack,
    defences: Defences | None = None,
) -> None:
    """Roll a burst at a ship that is this far from its centre."""
    warhead = marker.warhead
    dice = warhead.blast_dice(marker.strength, distance)
    screen = _screen(warhead, ship, defences, distance)
    field = field_of(state, attack)
    attack = through(field, warhead.advanced_blast is None and len(warhead.blast.hits) > 1, attack)
    roll = _roll_damage(state, marker, _die(warhead, defences), dice, screen, attack)
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "blast",
                "rule": warhead.blast_rule if defences is None else continuum_blast_rule(warhead),
                "marker": marker.number,
                "target": ship.index,
                "distance": distance,
                "screen": screen,
                "dice": roll.waves[0],
                "damage": roll.total,
                "armour": armour,
                "hull": hull,
            }
        )
    if field is not None:
        field.roll()


def _roll_impact(
    state: State, marker: Marker, missiles: int, attack: Attack, defences: Defences | None = None
) -> Roll:
    warhead = marker.warhead
    screen = _screen(warhead, state.ships[marker.target], defences, 0.0)
    dice = warhead.impact_dice(missiles)
    return _roll_damage(state, marker, _die(warhead, defences), dice, screen, attack)


def _impact(
    state: State, marker: Marker, die: int, missiles: int, roll: Roll, attack: Attack
) -> Impact:
    warhead = marker.warhead
    salvo = warhead.flight == SEEKS
    screened = len(warhead.blast.hits) > 1 if salvo else warhead.effect == EMP
    armour, hull = attack.latest()
    return {
        "kind": "impact",
        "rule": "FT-SM-3" if salvo else "FT-HM-2" if die else "FT-HM-1",
        "marker": marker.number,
        "target": marker.target,
        "effect": "salvo" if salvo else warhead.effect,
        "die": die,
        "screen": state.ships[marker.target].screen() if screened else 0,
        "missiles": missiles,
        "aimed_at": None if marker.aim == NONE else marker.aim,
        "dice": [face for wave in roll.waves for face in wave],
        "damage": roll.total,
        "armour": armour,
        "hull": hull,
    }


def roll_salvo(state: State, marker: Marker, attack: Attack) -> None:
    die = state.dice.roll(marker.warhead.strength)
    missiles = marker.warhead.arriving(die, marker.strength)
    count_salvo(state, marker, missiles)
    roll = _roll_impact(state, marker, missiles, attack)
    if state.logging:
        state.log(_impact(state, marker, die, missiles, roll, attack))


def roll_rockets(state: State, marker: Marker, needs: int) -> list[int]:
    """Roll rockets to hit. Those that do become the marker's strength (CON-RKT-1)."""
    dice = [state.dice.roll(6) for _ in range(marker.strength)]
    marker.strength = sum(die >= needs for die in dice)
    return dice


def roll_strike(state: State, marker: Marker, attack: Attack, defences: Defences) -> None:
    """Continuum's salvoes, heavy missiles and rockets (CON-MIS-1, CON-RKT-1)."""
    warhead = marker.warhead
    salvo = warhead.flight == SEEKS and warhead.strength > 1
    die = state.dice.roll(warhead.sides()) if salvo else 0
    missiles = warhead.arriving(die, marker.strength) if salvo else marker.strength
    if salvo:
        count_salvo(state, marker, missiles)
    roll = _roll_impact(state, marker, missiles, attack, defences)
    if state.logging:
        event = _impact(state, marker, die, missiles, roll, attack)
        event["rule"] = "CON-RKT-1" if warhead.flight == AIMED else "CON-MIS-1"
        event["effect"] = "salvo" if salvo else "damage"
        screen = _screen(warhead, state.ships[marker.target], defences, 0.0)
        event["screen"] = screen if len(_die(warhead, defences).hits) > 1 else 0
        state.log(event)


def emp_fails_on(die: int, screen: int) -> int:
    """The roll on which an EMP makes systems fail; 0 if it has no effect (FT-HM-2)."""
    pulse = die - screen
    return 0 if pulse < 3 else 5 if pulse < 5 else 4


def roll_missile(state: State, marker: Marker, attack: Attack) -> None:
    effect = marker.warhead.effect
    roll = _roll_impact(state, marker, 1, attack)
    die = state.dice.roll(6) if effect in (EMP, NEEDLE) else 0
    if state.logging:
        state.log(_impact(state, marker, die, 1, roll, attack))
    fails_on = emp_fails_on(die, state.ships[marker.target].screen())
    if effect == EMP and fails_on:
        attack.hit_system(NONE, fails_on, "FT-HM-2")
    elif effect == NEEDLE and die >= NEEDLE_NEEDS:
        attack.hit_system(marker.aim, 0, "FT-HM-2")
