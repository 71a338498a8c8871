"""The packed record of how enemies met agrees with a plain table of the same (GAL-MAP-3)."""

import random

from librt.vecs import vec
from mypy_extensions import i64

from firecon.galactica.meetings import find, key_of, meeting, merged, offset_of
from firecon.galactica.setup import NONE


def test_a_later_meeting_replaces_an_earlier_one_and_no_order_shows():
    chance = random.Random(1)
    table, meetings = {}, vec[i64]()
    for _ in range(30):
        new = {chance.randrange(40): (chance.randint(-2, 2), chance.randint(-2, 2)) for _ in "abc"}
        table |= new
        # Two units that move together each report their meeting.
        meetings = merged(meetings, [meeting(key, *offset) for key, offset in new.items()] * 2)
        assert [(key_of(met), offset_of(met)) for met in meetings] == sorted(table.items())
        found = {key: find(meetings, key) for key in range(41)}
        assert {key: offset_of(met) for key, met in found.items() if met != NONE} == table
