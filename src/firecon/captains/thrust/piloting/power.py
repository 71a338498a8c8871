"""What thrust costs a ship that buys it with its stingers' power (FT-SV-3)."""

from typing import Final

from firecon.thrust.model.ship import Ship

_DEARER: Final = 1.5  # screens and repairs take their share first
# Against a halted fleet, which spends nothing on thrust, hanging back loses. Times the usual:
HALTED_CAUTION: Final = 0.25
HALTED_STAKE: Final = 2.0


def share_for_guns(ship: Ship, cost: int) -> float:
    """The share of its usual fire that is left after a move that costs this much power."""
    return max(0.0, 1.0 - _DEARER * cost / ship.fit.power)
