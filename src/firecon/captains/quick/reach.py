"""Where a unit can end its move."""

from firecon.galactica.hexes import HexMap
from firecon.galactica.quick.unit import Unit


def reachable(hex_map: HexMap, q: int, r: int, move: int) -> list[tuple[int, int]]:
    """Every hex of the map within `move` of this one, itself included."""
    found: list[tuple[int, int]] = []
    for dq in range(-move, move + 1):
        for dr in range(max(-move, -move - dq), min(move, move - dq) + 1):
            if hex_map.holds(q + dq, r + dr):
                found.append((q + dq, r + dr))
    return found


def destinations(hex_map: HexMap, unit: Unit) -> list[tuple[int, int]]:
    return reachable(hex_map, unit.q, unit.r, unit.counter.move)
