"""What the pilots look up, against the rules and against plain sorting."""

import math
import random

from firecon.captains.thrust.gunnery.firepower import arc_index
from firecon.captains.thrust.piloting.headings import heading
from firecon.captains.thrust.piloting.places import Places
from firecon.thrust.space.arcs import arcs_toward, turned
from firecon.thrust.space.cinematic import travel


def test_a_heading_leads_where_the_rules_do_however_far_the_turn():
    for course in range(1, 13):
        for turn in range(-60, 61):
            way = heading(course, turn)
            assert way.course == turned(course, turn)
            assert (way.unit_x * 7, way.unit_y * 7) == travel(course, turn, 7)


def test_the_pilots_arcs_are_the_referees_away_from_boundaries():
    for degrees in range(5, 360, 10):
        right, ahead = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        assert 1 << arc_index(ahead, right) == arcs_toward(12, right, ahead)


def test_the_nearest_places_come_first_and_equals_keep_their_order():
    rng = random.Random(1)
    for count, few in [(1, 3), (2, 3), (9, 1), (9, 3), (40, 6), (33, 1), (100, 3)]:
        points = [(n // 4 + rng.randrange(5), rng.randrange(5)) for n in range(count)]
        places = Places(count, few)
        for number, (x, y) in enumerate(points):
            places.put(number, float(x), float(y))
        for _ in range(30):
            x, y = rng.randrange(count // 4 + 5), rng.randrange(5)
            squares = [(px - x) ** 2 + (py - y) ** 2 for px, py in points]
            expected = sorted(range(count), key=squares.__getitem__)[:few]
            assert places.search(float(x), float(y)) == expected[0]
            assert list(places.found) == expected
