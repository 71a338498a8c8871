"""A Full Thrust attack through a dust cloud (FT-TER-1)."""

from collections.abc import Sequence

from firecon.core.mechanics import D6
from firecon.odds.chances import Chances, either
from firecon.odds.outcomes import AttackOutcome
from firecon.thrust.combat.direct_fire import SEES_THROUGH_DUST

LOCKS_ON = sum(face >= SEES_THROUGH_DUST for face in D6) / 6


def mixed(cases: Sequence[tuple[float, Chances]]) -> Chances:
    """The distribution of several cases, each given with its chance."""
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
