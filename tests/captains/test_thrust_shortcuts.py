"""The captain's quick ways of finding an answer agree with the plain ones."""

import math
import random

from firecon.captains.thrust.fighters.grid import Grid
from firecon.captains.thrust.ordnance.placement import hundredths


def test_hundredths_are_rounded_as_python_rounds():
    rng = random.Random(1)
    halves = [eighths / 8 for eighths in range(-40, 40)]
    for mu in halves + [rng.uniform(-300, 300) for _ in range(500)]:
        assert hundredths(mu) == round(mu * 100)


def test_a_grid_gives_all_that_are_in_reach_once_and_in_order():
    rng = random.Random(2)
    places = [(rng.randint(-30, 30), rng.randint(-30, 30)) for _ in range(200)]
    for reach in (1.0, 3.0, 7.0):
        grid = Grid(list(range(len(places))), reach)
        for number, place in enumerate(places):
            grid.add(number, *place)
        for here in places[:50]:
            near = grid.near(*here)
            in_reach = {n for n, place in enumerate(places) if math.dist(here, place) <= reach}
            assert in_reach <= set(near)
            assert near == sorted(set(near))
            assert len(near) < len(places)
