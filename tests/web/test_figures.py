"""The fire form, the log and the referee's refusals give one figure for one range."""

import pytest
from support.tabletop import BLUE, FC, Battle, off, ship, system

from firecon.battles.choices import thrust as forms
from firecon.core.journal import side_only
from firecon.core.refusal import Refusal
from firecon.draw.games import game_drawing


def facing(distance):
    guns = ship(system("beam", 3, "F"), system("beam", 1), FC)
    return Battle(guns, ship(at=off(distance))).plot()


@pytest.mark.parametrize(
    ("distance", "shown", "dice"),
    [(21.83, "21.9 mu", 2), (12, "12 mu", 3), (12.001, "12.1 mu", 2), (23.96, "24 mu", 2)],
)
def test_the_form_and_the_log_show_a_range_in_the_band_that_is_rolled(distance, shown, dice):
    battle = facing(distance)
    form = forms.details(battle.game.view(BLUE), None, {"B1"})["B1"]
    assert form["targets"][0]["note"] == f"{shown}, arc F"
    battle.order("B1 fire 1 at R1", *[1] * dice)
    narrator = game_drawing("full-thrust", "game").narrator(side_only(BLUE))
    for event in battle.journal.events:
        narrator.hear(event)
    assert any(f": {shown}, arc F" in line.text for step in narrator.steps for line in step.lines)


def test_a_target_just_out_of_reach_does_not_read_as_in_reach():
    with pytest.raises(Refusal, match=r"reaches 12 mu; .* is at 12\.1 mu"):
        facing(12.001).game.check_text(BLUE, "B1 fire 2 at R1")
