"""The tricks' weights. They are fixed, so tuning `captain` does not change its opponents."""

from typing import Final

from firecon.captains.thrust.weights import Weights


def _plain() -> Weights:
    """It looks one move ahead, and reads nothing into the enemy's moves or the score."""
    weights = Weights()
    weights.likeliest = 0.49
    weights.coasting = 0.3
    weights.sober = 0.0
    weights.flees = 0.0
    weights.stays = 0.0
    weights.caution = 1.2
    weights.ahead_caution = 0.0
    weights.behind_daring = 0.0
    weights.other_targets = 0.22
    weights.by_guns = 0.0
    weights.next_turn = 0.0
    weights.quick = False
    weights.range_caution = 0.28
    weights.stand_off = 3.8
    weights.hurt_stand_off = 0.0
    weights.ahead_stand_off = 0.0
    weights.fleet_speed = 4.0
    weights.contact = 29.0
    weights.contact_speed = 0.75
    weights.speed_per_thrust = 1.2
    weights.behind_speed = 0.0
    weights.agile_speed = 0.0
    weights.agile_closing = 0.0
    weights.chase = 0.2
    weights.lead = 0.57
    weights.run_on = 0.53
    weights.facing = 0.12
    weights.too_far = 0.011
    weights.too_near = 0.018
    weights.too_fast = 0.15
    weights.near_edge = 0.04
    weights.vector_facing = 0.011
    weights.vector_off_range = 0.011
    weights.vector_too_fast = 0.011
    weights.vector_speed = 0.006
    weights.vector_lead = 0.75
    weights.vector_run_on = 1.5
    weights.overhaul = 5.0
    weights.aimed_ahead = 1.1
    weights.aimed_here = 0.25
    weights.aimed_beside = 0.21
    weights.falls_short = 0.0
    weights.wide_blast = 1.0
    weights.in_a_blast = 0.42
    weights.beside_a_friend = 0.19
    weights.launch_range = 0.58
    weights.patience = 0.88
    weights.recharge_patience = 0.24
    weights.friendly_fire = 3.4
    weights.shroud_saving = 0.8
    weights.biomass_kept = 0.45
    weights.stinger_menace = 0.0
    weights.menace = 0.0
    weights.spreading = 0.48
    weights.kill = 0.15
    weights.yet_to_fire = 1.2
    weights.overkill = 1.1
    return weights


PLAIN: Final = _plain()
