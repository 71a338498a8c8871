"""When `captain`'s Death Squads make their run."""

from typing import Final

from firecon.captains.galactica.situation import (
    DANGER,
    FLAK_RANGE,
    STAND_OFF,
    Situation,
)
from firecon.galactica.charts import IMPULSES
from firecon.galactica.designs import FLIGHT
from firecon.galactica.hexes import turns_toward
from firecon.galactica.unit import Unit

_SPARE: Final = 1  # hexes


def harried(plan: Situation, flight: Unit) -> bool:
    for enemy in plan.enemy_fighters:
        coming = turns_toward(enemy.facing, flight.q - enemy.q, flight.r - enemy.r) <= 1
        if flight.range_to(enemy) <= (DANGER if coming else STAND_OFF):
            return True
    return False


def too_hot(plan: Situation, flight: Unit, carrier: Unit) -> bool:
    """Whether Squads should wait for other flights to draw a ship's fire (GAL-WPN-1)."""
    if not plan.doctrine.patience or flight.range_to(carrier) <= FLAK_RANGE:
        return False
    if plan.doctrine.patience == 1 and harried(plan, flight):
        return False
    gain = (flight.speed - carrier.speed) * (IMPULSES - plan.board.impulse) // IMPULSES
    if gain < flight.range_to(carrier) + _SPARE:
        return False  # the guns would reload, with the new turn, before it got there
    loaded = sum(ready <= plan.board.now() for ready in carrier.ready)
    if 2 * loaded <= len(carrier.ready):
        return False
    decoys = False
    for friend in plan.friends:
        secrets = plan.view.secrets_of(friend)
        bound_there = secrets.helm_order.target == carrier.index
        if friend.kind == FLIGHT and bound_there and not secrets.squads:
            if friend.range_to(carrier) < FLAK_RANGE:
                return False  # the ship is saving its fire
            decoys = True
    return decoys
