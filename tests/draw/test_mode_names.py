"""A weapon whose mode can change is not named after the mode that it starts in."""

import pytest

from firecon.battles.choices.thrust.forms import numbered
from firecon.draw.thrust.names import Names
from firecon.files.forms import fill
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.cards import system_card
from firecon.thrust.design.sheet import lay_out


@pytest.mark.parametrize(
    ("kind", "mode", "name"),
    [
        ("fusion_array", "flare", "Fusion array #1"),
        ("fusion_array", "torpedo", "Fusion array #1"),
        ("variable_pulse_torpedo", "long", "Variable pulse torpedo #1"),
        ("variable_pulse_torpedo", "standard", "Variable pulse torpedo #1"),
    ],
)
def test_the_log_and_the_choices_leave_out_the_starting_mode(kind, mode, name):
    rules = standard_rules("continuum")
    keys = {"name": "Test", "edition": "continuum", "mass": 40, "thrust": 2, "hull": 10}
    ship = fill(ShipForm, keys | {"systems": [{"kind": kind, "arcs": "F"}]}, "", rules=rules)
    weapon = lay_out(ship.build(), rules, {kind: [mode]})[0]
    names = Names()
    names.ships[0] = {"systems": [system_card(weapon)]}
    assert numbered(weapon) == names.called(0, 0) == name
