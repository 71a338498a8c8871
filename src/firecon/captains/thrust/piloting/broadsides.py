"""What a ship's guns are worth at each of the twelve facings that vector movement offers."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from firecon.captains.thrust.gunnery.covers import COVER_COUNT
from firecon.captains.thrust.gunnery.firepower import (
    STERN,
    Firepower,
    armament_key,
    beta_turn,
    firepower,
)
from firecon.thrust.design.sheet import Sheet
from firecon.thrust.model.ship import Ship

NEXT_ARC: Final = 0.15  # the chance that a target turns up across the nearer arc boundary
_KEPT: Final = 2000


@final
class Broadside:
    """Mean damage by range step, then by the clock point that a target is just clockwise of."""

    def __init__(
        self, power: Firepower, screen: int, certain: bool, aft_fire: bool, turn: i64
    ) -> None:
        """`turn` is the points by which beta arcs lie from the usual ones (CON-ARC-2)."""
        table = power.tables[screen]
        steps: i64 = len(table) // 6
        spill = 0.0 if certain else NEXT_ARC
        dealt = vec[float]([0.0] * (steps * 12))
        most = vec[float]([0.0] * steps)
        for step in range(steps):
            for bearing in range(i64(12)):
                point = (bearing + 12 - turn) % 12
                arc = (point + 1) // 2 % 6
                beside = (arc + 5 if point % 2 else arc + 1) % 6
                damage = 0.0
                if aft_fire or (bearing + 1) // 2 != STERN:
                    damage += table[step * 6 + arc] * (1.0 - spill)
                if aft_fire or beside != STERN:
                    damage += table[step * 6 + beside] * spill
                dealt[step * 12 + bearing] = damage
                most[step] = max(most[step], damage)
        self.steps: Final = steps
        self.dealt: Final = dealt
        self.most: Final = most  # by range step


_known: Final[dict[tuple[Sheet, int], Broadside]] = {}


def broadside(ship: Ship, screen: int, exact: bool, certain: bool, aft_fire: bool) -> Broadside:
    """The shared table. `exact` is as for `firepower`, and `certain` means the arc is known."""
    flags = int(ship.rolled) * 8 + int(exact) * 4 + int(certain) * 2 + int(aft_fire)
    key = (ship.sheet, (armament_key(ship) * COVER_COUNT + screen) * 16 + flags)
    found = _known.get(key)
    if found is None:
        if len(_known) >= _KEPT:
            _known.clear()
        turn = beta_turn(ship)
        found = _known[key] = Broadside(firepower(ship, exact), screen, certain, aft_fire, turn)
    return found
