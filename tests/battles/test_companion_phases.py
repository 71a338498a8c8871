"""The companion's phases keep step with the referee's, which are listed apart from them."""

import pytest

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.files.scenarios import scenario_from
from firecon.thrust.companion.phases import turn_of
from firecon.thrust.editions import PHASES

# By the companion's phase, the referee's steps that it plays.
PLAYED_IN = {
    "orders": "begin_turn keep_cloaks plot roll_initiative take_off obey_early launch_craft",
    "fighters": "fly",
    "launch": "launch steer",
    "release": "release",
    "move": "hold_checks obey_instructions allot_power move_hidden AmongMines",
    "mines": "jump_in feed_leeches roll_held_checks pursue",
    "flak": "burst_flak",
    "lock": "lock_on",
    "attacks": "home_markers declare",
    "scramble": "scramble note_engagements",
    "dogfight": "dogfight",
    "repel": "repel",
    "defence": "defend",
    "big_guns": "big_guns",
    "shoot": "shoot",
    "evade": "evade",
    "fire": "fire end_fire",
    "board": "board",
    "boarders": "boarders",
    "resist": "resist",
    "blasts as ordered": "detonate",
    "emp": "emp",
    "blasts after fire": "check_after_fire",
    "repair": "judge_if_over one_side_gone repair regenerate",
    "cores": "scram roll_cores stand_down",
    "blasts by chance": "roll_damaged_charges",
    "cores rolled": "mend_hidden judge_goals last_turn_played",
}
# These come several times in a turn, or share a screen with a phase that is near them.
ELSEWHERE = "aftermath embark resolve_fighter_losses resolve_dogfights dash"
ELSEWHERE += " stage robots reveal_unable_to_hide"
# Players place their own models and terrain. Bogeys, ambushes and reflex fields are not played.
LEFT_OUT = "deploy move_terrain reveal_by_order end_fields show_attacked"
LEFT_OUT += " reveal_after_movement enter_cloaked"
# Phases that only ask for what the referee measures itself.
MEASURING = ("circles", "areas", "blasts after", "discs", "facing", "ranges")


def name_of(step):
    function = getattr(step, "run", None) or getattr(step, "over", None)
    return function.__name__ if function else getattr(step, "name", type(step).__name__)


@pytest.mark.parametrize("edition", PHASES)
def test_the_companion_plays_the_referees_steps_in_their_order(edition):
    designs = {"Boat": {"edition": edition, "mass": 20, "hull": 6, "thrust": 2}}
    sides = [{"name": name, "units": [{"design": "Boat"}]} for name in ("Blue", "Red")]
    setup = scenario_from({"edition": edition, "designs": designs, "sides": sides}, "boats")
    seats = [Seat(side=side, name=f"{side}", units=[]) for side in (0, 1)]
    listed = [phase.name for phase in turn_of(Companion.start(setup, seats).game().play)]
    phase_of = {step: phase for phase, steps in PLAYED_IN.items() for step in steps.split()}
    steps = [name_of(step) for step in PHASES[edition]]
    steps = [step for step in steps if step not in f"{ELSEWHERE} {LEFT_OUT}".split()]
    assert [step for step in steps if step not in phase_of] == [], "the companion lacks these"
    wanted = list(dict.fromkeys(phase_of[step] for step in steps))
    assert [name for name in listed if name in wanted or not name.startswith(MEASURING)] == wanted
