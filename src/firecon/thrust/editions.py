"""An edition is its phases, in the order of a turn (FT-SEQ-1, CON-SEQ-1)."""

from typing import Any, Final

from firecon.thrust.combat.core_systems import roll_cores
from firecon.thrust.combat.damage import land, mark_unchecked
from firecon.thrust.combat.leeches import any_leech_pods, feed_leeches
from firecon.thrust.combat.regeneration import any_regenerative, regenerate
from firecon.thrust.design.ship_design import CONTINUUM, FLEET_BOOK
from firecon.thrust.goals import judge_goals
from firecon.thrust.model.ship import Ship, edition_of
from firecon.thrust.phases.big_guns import BigGunPhase
from firecon.thrust.phases.board import BoardPhase
from firecon.thrust.phases.boarders import BoardersPhase, ResistPhase, may_be_boarded, stand_down
from firecon.thrust.phases.charges import aftermath, detonate, has_aftermath, roll_damaged_charges
from firecon.thrust.phases.continuum_defend import ContinuumDefendPhase
from firecon.thrust.phases.continuum_launch import ContinuumLaunchPhase
from firecon.thrust.phases.continuum_ordnance import lock_on
from firecon.thrust.phases.dash import DashPhase, RobotDashPhase
from firecon.thrust.phases.declare import DeclarePhase
from firecon.thrust.phases.defend import DefendPhase
from firecon.thrust.phases.dogfights import note_engagements, resolve_dogfights
from firecon.thrust.phases.emp import EmpPhase
from firecon.thrust.phases.fire import FirePhase
from firecon.thrust.phases.flak import any_flak, burst_flak
from firecon.thrust.phases.fly import FlyPhase, pursue
from firecon.thrust.phases.hangars import resolve_fighter_losses, take_off
from firecon.thrust.phases.held_checks import (
    check_after_fire,
    end_fire,
    hold_checks,
    roll_held_checks,
)
from firecon.thrust.phases.instructions import any_suited, obey_early, obey_instructions
from firecon.thrust.phases.launch import LaunchPhase
from firecon.thrust.phases.mines import AmongMines
from firecon.thrust.phases.move import move_ships, move_terrain
from firecon.thrust.phases.ordnance import home_markers
from firecon.thrust.phases.phase import (
    GOALS,
    GROUPS,
    MARKERS,
    TERRAIN,
    Decision,
    EndIf,
    Phase,
    Step,
)
from firecon.thrust.phases.plot import PlotPhase
from firecon.thrust.phases.power import allot_power, any_powered
from firecon.thrust.phases.reactions import BreakOffPhase, EvadePhase, ScramblePhase
from firecon.thrust.phases.regrowth import ContinuumRepairPhase, RegrowthPhase
from firecon.thrust.phases.release import ReleasePhase
from firecon.thrust.phases.scram import ScramPhase
from firecon.thrust.phases.second_stage import SecondStagePhase
from firecon.thrust.phases.shoot import RepelPhase, ShootPhase
from firecon.thrust.phases.shuttles import any_hangar, embark
from firecon.thrust.phases.simultaneous_fire import SimultaneousFirePhase
from firecon.thrust.phases.sorties import launch_craft
from firecon.thrust.phases.steer import SteerPhase
from firecon.thrust.phases.turn import begin_turn, roll_initiative
from firecon.thrust.secrets.ambush import any_ambush, enter_cloaked
from firecon.thrust.secrets.cloaks import keep_cloaks
from firecon.thrust.secrets.reflex import any_fields, end_fields, show_attacked
from firecon.thrust.secrets.steps import (
    SecretDeployPhase,
    any_secrets,
    mend_hidden,
    move_hidden,
    reveal_after_movement,
    reveal_by_order,
    reveal_unable_to_hide,
)
from firecon.thrust.space.arrivals import any_late, jump_in
from firecon.thrust.victory import judge_if_over, last_turn_played, one_side_gone
from firecon.thrust.view import ThrustView

# These two follow each phase that does damage: explosions, and hidden ships that it gives away.
_AFTERMATH: Final[Phase] = Step(aftermath, only_if=has_aftermath)
_GIVEN_AWAY: Final[Phase] = Step(reveal_unable_to_hide, only_if=any_secrets)

_OPENING: Final[list[Phase]] = [
    SecretDeployPhase(),
    Step(begin_turn),
    Step(keep_cloaks, only_if=any_secrets),
    Step(enter_cloaked, only_if=any_ambush),
    Step(end_fields, only_if=any_fields),
    PlotPhase(),
    Step(reveal_by_order, only_if=any_secrets),
    Step(roll_initiative),
]
_MOVEMENT: Final[list[Phase]] = [
    Step(obey_instructions, only_if=any_suited),
    Step(allot_power, only_if=any_powered),
    Step(move_terrain, TERRAIN),
    Step(move_hidden, only_if=any_secrets),
    AmongMines(Step(move_ships)),
    Step(jump_in, only_if=any_late),
    Step(feed_leeches, only_if=any_leech_pods),
]
_AFTER_MOVEMENT: Final[list[Phase]] = [
    _AFTERMATH,
    Step(reveal_after_movement, only_if=any_secrets),
    Step(resolve_fighter_losses, GROUPS),
]
_AFTER_FIRE: Final[list[Phase]] = [_GIVEN_AWAY, Step(judge_if_over, GOALS), EndIf(one_side_gone)]
_CLOSING: Final[list[Phase]] = [
    Step(roll_damaged_charges, only_if=has_aftermath),
    Step(mend_hidden, only_if=any_secrets),
    Step(resolve_fighter_losses, GROUPS),
    Step(judge_goals, GOALS),
    EndIf(last_turn_played),
]

# The numbers are the Fleet Book's.
_FLEET_BOOK: Final[list[Phase]] = [
    *_OPENING,  # 1 and 2
    Step(take_off, GROUPS),  # 3
    FlyPhase(),
    LaunchPhase(),  # 4
    SteerPhase(),
    *_MOVEMENT,  # 5
    *_AFTER_MOVEMENT,
    Step(home_markers, MARKERS),  # 6
    DashPhase(),
    DeclarePhase(),
    Step(show_attacked, only_if=any_fields),
    Step(resolve_dogfights, GROUPS),  # 7
    DefendPhase(),  # and 8
    _AFTERMATH,
    BigGunPhase(land),
    _AFTERMATH,
    _GIVEN_AWAY,
    FirePhase(),  # 9
    BoardPhase(),
    Step(detonate, only_if=has_aftermath),
    *_AFTER_FIRE,
    RegrowthPhase(),  # 10
    ScramPhase(),
    Step(roll_cores),
    *_CLOSING,
]

# The numbers are Continuum's.
_CONTINUUM: Final[list[Phase]] = [
    *_OPENING,  # 1 and 2
    Step(obey_early, only_if=any_suited),
    Step(launch_craft, GROUPS),  # 3
    Step(embark, GROUPS, only_if=any_hangar),
    ContinuumLaunchPhase(),
    ReleasePhase(),
    SecondStagePhase(),
    FlyPhase(),  # 4
    RobotDashPhase(),
    Step(hold_checks),
    *_MOVEMENT,  # 5
    Step(roll_held_checks),
    *_AFTER_MOVEMENT,
    Step(pursue, GROUPS),
    Step(embark, GROUPS, only_if=any_hangar),
    DashPhase(),  # 6
    Step(burst_flak, MARKERS, only_if=any_flak),
    _AFTERMATH,
    Step(lock_on, MARKERS),  # 7
    DeclarePhase(),
    Step(show_attacked, only_if=any_fields),
    ScramblePhase(),
    Step(note_engagements, GROUPS),
    BreakOffPhase(),
    Step(resolve_dogfights, GROUPS),  # 8
    RepelPhase(),
    ContinuumDefendPhase(),  # 9 and 10
    _AFTERMATH,
    BigGunPhase(mark_unchecked),
    _GIVEN_AWAY,
    ShootPhase(),
    EvadePhase(),
    SimultaneousFirePhase(),  # 11
    Step(end_fire),
    BoardPhase(),  # 12
    BoardersPhase(),
    ResistPhase(),
    Step(detonate, only_if=has_aftermath),  # 13
    EmpPhase(),
    Step(check_after_fire),
    _AFTERMATH,
    *_AFTER_FIRE,
    ContinuumRepairPhase(),  # 14
    Step(regenerate, only_if=any_regenerative),
    ScramPhase(),  # 15
    Step(roll_cores),
    Step(stand_down, only_if=may_be_boarded),
    *_CLOSING,
]

PHASES: Final = {FLEET_BOOK: _FLEET_BOOK, CONTINUUM: _CONTINUUM}
# By edition, then name. A decision that both have takes the same class of order in each.
DECISIONS: Final[dict[str, dict[str, Decision[Any, Any]]]] = {
    edition: {phase.name: phase for phase in phases if isinstance(phase, Decision)}
    for edition, phases in PHASES.items()
}


def decisions_of(ships: list[Ship]) -> dict[str, Decision[Any, Any]]:
    return DECISIONS[edition_of(ships)]


def phase_of(view: ThrustView) -> Decision[Any, Any]:
    return decisions_of(view.ships)[view.decision]
