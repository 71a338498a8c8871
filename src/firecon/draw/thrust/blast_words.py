"""Mines, big guns, suicide charges and minesweepers in words, from the rules' own figures."""

from firecon.core.mechanics import D6
from firecon.draw.words import at_least, counted, listed, number
from firecon.thrust.design import rules
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.sheet import System


def _dice(blast: Blast, band: int) -> str:
    dice = blast.dice[band]
    return f"{dice}D6" if blast.die.row(0) == D6 else counted(dice, "die", "dice")


def reach_words(blast: Blast) -> str:
    """What it rolls, and where."""
    bands = []
    for band, far in enumerate(map(number, blast.to)):
        if blast.across:
            span = f"{number(blast.near_end(band))} to {far} mu"
            bands.append(
                f"{_dice(blast, band)} from {span}, {number(blast.across[band])} mu across"
            )
        else:
            bands.append(f"{_dice(blast, band)} within {far} mu")
    return "; ".join(bands)


def _faces(faces: list[int]) -> str:
    return listed(faces, "or") if faces else "no roll"


def system_words(system: System) -> str:
    """For a printed reference, which adds how its dice score. Empty for other systems."""
    if system.role is rules.MINELAYER:
        return (
            "When ordered, it drops a mine a turn on the ship's path. Its mines are lost with it."
        )
    if sweep := system.sweep:
        return (
            "When ordered, in place of firing, roll for each enemy mine passed within "
            f"{number(sweep.reach)} mu: {_faces(sweep.sets_off)} sets it off, and "
            f"{_faces(sweep.removes)} removes it."
        )
    if (blast := system.blast) is None:
        return ""
    reach = reach_words(blast)
    return {
        rules.MINE: f"Live from the next turn. It attacks the first enemy ship, once: {reach}.",
        rules.NOVA_CANNON: (
            "Order it: the ship has no thrust, screens or other weapons that turn. A disc runs "
            f"along the bow line, a band each turn: {reach}."
        ),
        rules.WAVE_GUN: (
            f"Each turn that it is ordered to charge, add a die. At {blast.charge} it may fire "
            f"along the bow line: {reach}. The ship then fires nothing else and is unscreened "
            "ahead. If it is knocked out, the ship takes its charge as damage."
        ),
        rules.SUICIDE_CHARGE: (
            f"When ordered, it explodes after ships fire: {reach}. It fails on one more than the "
            f"threshold, and then goes off on {at_least(blast.goes_off_on)} as each turn ends."
        ),
    }[system.role]
