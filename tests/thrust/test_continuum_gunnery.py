"""Whole battles between ships with every Continuum gun and defence."""

import random

import pytest
from support.cases import first_few
from support.random_play import saved_at_every_decision

from firecon.battles.battle import Battle
from firecon.battles.choices import thrust as page
from firecon.draw.thrust.narrator import ThrustNarrator
from firecon.files.scenarios import scenario_from
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.model.ship import DESTROYED
from firecon.thrust.space.arcs import ARC_NAMES

RULES = standard_rules().of("continuum")
GUNS = [
    kind
    for kind in RULES.systems.values()
    if kind.playable and kind.rule != "FT-SV-1" and any(s.fire for s in kind.settings.values())
]
FITTINGS = [
    *("screen", "advanced_screen", "area_screen", "holofield", "stealth_field", "ecm", "area_ecm"),
    *("enhanced_sensors", "superior_sensors", "advanced_fire_control", "marines"),
]


def design(rng):
    def arcs(count):
        first = rng.randrange(6)
        return [ARC_NAMES[(first + step) % 6] for step in range(count)]

    systems = [{"kind": "fire_control"}, {"kind": "turret", "arcs": arcs(rng.randint(2, 6))}]
    systems += [{"kind": kind} for kind in rng.sample(FITTINGS, 2)]
    for kind in [*rng.sample(GUNS, 5), RULES.systems["emp"]]:
        system = {"kind": kind.key}
        size = rng.randint(1, 2) if kind.sizing.has_classes() else 1
        if kind.sizing.has_classes():
            system["class"] = size
        if kind.family != "spinal":
            system["arcs"] = arcs(max(kind.sizing.mounts_of(size)))
            system |= {"turret": 1} if rng.random() < 0.4 else {}
        systems += [system, *[{"kind": kind.needs, "mass": 2}] * bool(kind.needs)]
    keys = {"name": "Odd", "edition": "continuum", "mass": 130, "hull": 24, "thrust": 4}
    keys |= {"armour": [2] * rng.randrange(3), "stealth": rng.choice([0, 0, 1, 2])}
    keys |= {"flawed": rng.random() < 0.3, "beta_arcs": rng.random() < 0.2, "systems": systems}
    return design(rng) if price(ShipForm(**keys).build(), RULES).problems else keys


def setup(seed):
    rng = random.Random(seed)
    designs = {f"Odd {number}": design(rng) for number in range(6)}
    units = [
        {
            "design": name,
            "at": [50 + rng.randint(-3, 3), 50 + rng.randint(0, 9) * (1 if number > 2 else -1)],
            "course": 6 if number > 2 else 12,
            "velocity": rng.choice([0, 2, 7]),
        }
        for number, name in enumerate(designs)
    ]
    sides = [{"name": "Blue", "units": units[:3]}, {"name": "Red", "units": units[3:]}]
    dust = [{"kind": "dust_cloud", "at": [52, 50], "radius": 2}] * (seed % 3 == 0)
    keys = {"edition": "continuum", "table": [100, 100], "turns": 4, "terrain": dust}
    return scenario_from(keys | {"designs": designs, "sides": sides}, "guns")


@pytest.mark.parametrize(
    ("seed", "captains"),
    first_few(
        2, list(enumerate([("random", "random"), ("captain", "random"), ("cadet", "captain")] * 2))
    ),
)
def test_a_battle_is_legal_saves_shows_and_is_told(seed, captains):
    made = setup(seed)
    battle = Battle(made, seed, captains)
    while battle.step():
        game = battle.game
        if game.outcome() is None:
            view = game.view(game.next_side())
            assert page.choices(view)["units"] or view.decision == "plot"
            if view.decision not in ("fire", "board", "boarders", "resist", "emp"):
                assert not any(s.unchecked or s.emp_hits or s.needled for s in view.ships)
                assert all(s.hull_left() or s.fate == DESTROYED for s in view.ships)
    assert saved_at_every_decision(made, seed, captains).record() == battle.record()
    narrator = ThrustNarrator(made.scenario)
    events = battle.game.journal.events
    for event in events:
        narrator.hear(event)
    assert any(event["kind"] == "shot" for event in events)
