"""A Full Thrust attack through a dust cloud (FT-TER-1)."""

from collections.abc import Sequence
from dataclasses import replace

from firecon.core.mechanics import D6, Mechanic
from firecon.odds.attacks import DiceAttack
from firecon.odds.chances import Chances, either
from firecon.odds.outcomes import AttackOutcome
from firecon.thrust.combat.direct_fire import SEES_THROUGH_DUST
from firecon.thrust.design.weapons import MAX_SCREEN

LOCKS_ON = sum(face >= SEES_THROUGH_DUST for face in D6) / 6


def thickened(screen: int) -> int:
    return min(MAX_SCREEN, screen + 1)


def ignoring_dust(attack: DiceAttack, screen: int) -> DiceAttack:
    """Ordnance meets the target's own `screen`, though it is summed at the `thickened` one."""
    mechanic = attack.mechanic
    rerolls = [face for face in D6 if mechanic.rerolls[face - 1]]
    rows = [mechanic.row(0), mechanic.row(screen)]
    return replace(attack, mechanic=Mechanic(rows, rerolls, mechanic.damage))


def mixed(cases: Sequence[tuple[float, Chances]]) -> Chances:
    """Each case with its chance."""
    return either(*(chance * chances for chance, chances in cases))


def mixed_outcome(cases: Sequence[tuple[float, AttackOutcome]]) -> AttackOutcome:
    rows = cases[0][1].thresholds
    return AttackOutcome(
        mixed([(chance, case.damage) for chance, case in cases]),
        mixed([(chance, case.hull) for chance, case in cases]),
        {row: sum(chance * case.thresholds[row] for chance, case in cases) for row in rows},
        sum(chance * case.system_lost for chance, case in cases),
        sum(chance * case.core_system_lost for chance, case in cases),
        sum(chance * case.kill for chance, case in cases),
    )
