"""GAL-MAP."""

import math
from itertools import product

import pytest
from support.hexboard import Battle, unit

from firecon.galactica.hexes import ARCS, axial, bearing, hex_number, hex_range, turns_toward

STEPS = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]
SECTORS = ["RF", "R", "RR", "LR", "L", "LF"]


def test_even_columns_sit_lower():
    """GAL-MAP-1."""
    for number, around in [
        (1010, [1009, 1110, 1111, 1011, 911, 910]),
        (1110, [1109, 1209, 1210, 1111, 1010, 1009]),
    ]:
        q, r = axial(number)
        assert [hex_number(q + dq, r + dr) for dq, dr in STEPS] == around
    assert [hex_range(*offset) for offset in [(3, -1), (2, 2), (-4, 4)]] == [3, 4, 4]


@pytest.mark.parametrize("facing", range(6))
def test_neighbouring_sectors_share_a_row(facing):
    """GAL-MAP-2."""
    expected = {}
    for k, sector in enumerate(SECTORS):
        one, other = STEPS[(facing + k) % 6], STEPS[(facing + k + 1) % 6]
        for a in range(6):
            for b in range(a == 0, 6 - a):
                offset = a * one[0] + b * other[0], a * one[1] + b * other[1]
                expected.setdefault(offset, set()).add(sector)
    for offset, sectors in expected.items():
        assert {name for name in SECTORS if ARCS[name] & bearing(facing, *offset)} == sectors


def test_the_combined_arcs():
    arcs = {"FA": "LF RF", "RA": "LR RR", "FX": "L LF RF R", "RX": "L LR RR R"}
    arcs |= {"LS": "LF L LR", "RS": "RF R RR", "360": " ".join(SECTORS)}
    for name, sectors in arcs.items():
        assert ARCS[name] == sum(ARCS[sector] for sector in sectors.split())


@pytest.mark.parametrize(
    ("at", "facing", "shield"),
    [
        (2113, "D", 1),
        (2214, "E", 2),
        (2116, "A", 4),
        (2015, "B", 5),
        (2014, "C", 6),
        # Corners: 10 boxes against 8, 6 against 9, and 6 against 6.
        (2213, "D", 1),
        (1915, "B", 6),
        (2216, "A", 3),
    ],
)
def test_the_shield_struck(at, facing, shield):
    """GAL-MAP-3."""
    battle = Battle(unit("carrier"), unit("hawk", at, facing), hit=1)
    assert battle.at(1, "fire").order("Cy1 fire at Co1", 1).last("fire")["shield"] == shield - 1


def test_range_0_takes_the_bearings_from_before_the_meeting_and_a_launch_inherits_them():
    ship = unit("carrier", aboard=[{"design": "hawk"}])
    battle = Battle(ship, unit("hawk", 2116, speed=2), hit=1)
    battle.at(16, "launch").order("Co2 launch facing A speed 0").at(24, "fire")
    battle.refuses("Co1 fire 2 at Cy1", "GAL-WPN-1").refuses("Co2 fire at Cy1", "GAL-WPN-1")
    assert battle.order("Cy1 fire at Co1", 1).last("fire")["shield"] == 3


@pytest.mark.parametrize(("edge", "fate"), [("north", "safe"), ("east", "disengaged")])
def test_leaving_the_map_is_for_good(edge, fate):
    ship = unit("carrier", 2101, speed=16, aboard=[{"design": "hawk"}])
    battle = Battle([ship, unit("hawk")], unit("crow", 505), ours={"safe_edge": edge})
    battle.at(2, "move").order("Co1 move ahead").refuses("Co1 hold course", "GAL-SEQ-1")
    assert [event["fate"] for event in battle.events("fate")] == [fate, fate]


def test_turns_toward_an_offset_are_the_fewest_that_bring_it_within_30_degrees():
    for facing, dq, dr in product(range(6), range(-6, 7), range(-6, 7)):
        degrees = math.degrees(math.atan2(dq * math.sqrt(3), -2 * dr - dq))
        off_the_bow = abs((degrees - 60 * facing + 180) % 360 - 180) if dq or dr else 0
        assert turns_toward(facing, dq, dr) == math.ceil((off_the_bow - 30.001) / 60)
