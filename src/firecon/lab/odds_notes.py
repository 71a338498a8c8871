"""What an answer about Full Thrust's odds assumes of its weapons."""

from collections.abc import Sequence

from firecon.odds.answers import figure
from firecon.odds.weapons import ThrustWeapon
from firecon.thrust.combat.defences import Defences
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.design.weapons import BURSTS, EMP, NEEDLE, PIERCE, Gun, Warhead


def _locks(weapons: Sequence[ThrustWeapon], target: Defences) -> list[str]:
    """Stealth, ECM and holofields decide whether these attack, and not what they roll."""
    return [
        f"{weapon.name} must come within {float(figure(near)):g} mu, not {usual:g} (CON-MIS-2)."
        for weapon in weapons
        if (near := target.lock_on(usual := weapon.lock_on())) < usual and not target.cloak
    ]


def attack_notes(
    weapons: Sequence[ThrustWeapon], target: Defences, guarded: bool, edition: str
) -> list[str]:
    blasts = any(isinstance(weapon.arm, Blast) for weapon in weapons)
    arms = [weapon.arm for weapon in weapons if not isinstance(weapon.arm, Blast)]
    guns = [arm for arm in arms if isinstance(arm, Gun)]
    effects = {arm.effect for arm in arms if isinstance(arm, Warhead)}
    armour = {arm.armour for arm in arms if not (isinstance(arm, Gun) and arm.bare_hulls_only)}
    needles = edition == CONTINUUM and any(gun.aimed for gun in guns)
    stopped = any(map(target.stops, guns))
    cases = {
        "Piercing weapons are taken to fire first, while the armour is whole.": (
            target.armour and PIERCE in armour and len(armour) > 1
        ),
        "For a burst, the range is the target's distance from its centre.": any(
            isinstance(arm, Warhead) and arm.flight == BURSTS for arm in arms
        ),
        "Ordnance and fighters are taken to reach their target.": any(
            not isinstance(arm, Gun) and not (isinstance(arm, Warhead) and arm.needs)
            for arm in arms
        ),
        "The blast is taken to touch the target, and point defence cannot stop it. "
        "The range is measured from the gun, the mine or the charge.": blasts,
        "In dust, all the guns share one roll to lock on, and face one more level of screen "
        "(FT-TER-1).": target.dust and guns,
        "Dust is a screen against fighters, which need not lock on. Ordnance ignores it.": (
            target.dust and len(guns) < len(arms)
        ),
        "Point defence does nothing against direct fire.": guarded and guns == arms,
        "Only a missile's damage is counted, not its effect on systems (FT-HM-2).": (
            effects & {EMP, NEEDLE}
        ),
        "A PDS cannot hurt a ship that has a screen or armour (FT-PD-4).": (
            stopped and edition != CONTINUUM
        ),
        "A PDS or ADS cannot hurt a ship that has a screen, a field or armour (CON-PD-4).": (
            stopped and edition == CONTINUUM
        ),
        f"Area screens count only against fire from beyond {target.area:g} mu (CON-SCR-3).": (
            target.area_screen
        ),
        "Missiles and fighters cannot attack a cloaked ship (CON-CLK-1).": (
            target.cloak and any(weapon.lock_on() for weapon in weapons)
        ),
        "To name a system beyond 12 mu, a needle needs the sensors of CON-WPN-5. It is taken to "
        "have them.": needles and any(gun.aimed and gun.reach > 12 for gun in guns),
        "A needle cannot name a system through a holofield or a cloak (CON-HOLO-1, CON-CLK-1).": (
            needles and (target.holofield or target.cloak)
        ),
        "EMP does no damage. Its chance to take out a system assumes that every hit tests that "
        "system, and that the target has lost no hull row (CON-WPN-2).": any(
            gun.rule.emp for gun in guns
        ),
        "The ship is taken to have a boarding party for every hit. The fight aboard is not "
        "counted (CON-BRD-1).": any(gun.rule.boarders for gun in guns),
        "A spinal mount is taken to have the target in its strip (CON-SPN-1).": any(
            gun.rule.strip for gun in guns
        ),
    }
    return [note for note, applies in cases.items() if applies] + _locks(weapons, target)
