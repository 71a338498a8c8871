"""The weights by which `captain` steers and shoots. `bench/tune.py` searches for them."""

from typing import Final


class Weights:
    """How a fleet fights. Nobody changes one that a captain is using."""

    def __init__(self) -> None:
        # This turn's exchange of fire, in points.
        self.caution = 1.2  # for the harm that an opponent could do to this ship and to no friend
        self.likeliest = 0.49  # the chance of a forecast's best guess
        self.coasting = 0.3  # and of straight on
        self.other_targets = 0.22  # only one target gets the whole broadside
        self.wide_blast = 2.0
        self.menace_closing = 4.0
        self.pilot_menace = 0.0
        self.hunting_caution = 2.0
        self.head_on = 0.4
        self.runner_lead = 1.3
        self.overhaul = 5.0
        self.hunting_stake = 1.0
        self.hurry = 0.2
        self.straying = 0.03
        self.runner_stand_off = 0.0
        self.sober = 0.0
        self.flees = 0.0
        self.foresight = 0.0
        self.menace = 1.0
        self.won_caution = 3.0
        self.won_stand_off = 30.0
        self.focus = 1.0  # the worth of the fleet's target, against its neighbours'
        self.next_turn = 0.2  # what the best exchange that a move leaves open counts for
        self.next_caution = 0.3
        # Against a halted enemy.
        self.stays = 0.9  # the chance that it does
        self.pivot = 0.5  # and that it faces this ship, wherever that goes
        self.halted_caution = 1.2
        self.halted_stand_off = 3.8
        self.halted_stake = 0.3
        self.halted_speed = 3.0
        self.flank = 0.02  # of the stake, for each mu from the best place to attack it from
        self.flank_caution = 0.9
        self.flank_detour = 0.004
        self.flank_run_on = 0.5
        # As time runs out, and as a ship is hurt.
        self.ahead_caution = 0.0
        self.ahead_stand_off = 0.0
        self.behind_daring = 0.0
        self.behind_closing = 0.0
        self.behind_speed = 0.0
        self.hurt_caution = 0.0
        self.hurt_stand_off = 0.0
        # With an advanced drive, which turns as hard as it accelerates.
        self.agile_speed = 0.0  # for each point of thrust
        self.agile_stand_off = 0.0
        # The range and speed to aim for.
        self.range_caution = 0.28
        self.stand_off = 3.8  # mu beyond the best range
        self.fleet_speed = 4.0  # one pace for all, so that light ships do not arrive alone
        self.contact = 29.0  # mu
        self.contact_speed = 0.75
        self.speed_per_thrust = 1.2  # in contact, a faster ship overshoots
        self.chase = 0.2  # of the speed at which the quarry draws away
        self.lead = 0.57  # turns of the quarry's travel
        self.run_on = 0.53  # and of our own
        # The place where a cinematic move ends, in shares of a ship's stake.
        self.facing = 0.12
        self.too_far = 0.011  # a mu
        self.too_near = 0.018
        self.too_fast = 0.15
        self.near_edge = 0.04
        # The same for a vector move.
        self.vector_facing = 0.011  # slight, since any rotation costs the same
        self.vector_off_range = 0.011
        self.vector_too_fast = 0.011
        self.vector_speed = 0.006
        self.vector_lead = 0.75
        self.vector_run_on = 1.5
        # Ordnance. The first three weigh the fear that a launcher fires at such a place.
        self.aimed_ahead = 1.1  # where the enemy's forecast puts us
        self.aimed_here = 0.25  # where we are now
        self.aimed_beside = 0.21  # where a neighbour ends
        self.falls_short = 1.0  # how far it allows for a launcher that is out of reach
        self.in_a_blast = 0.42  # of our own torpedoes, as a share of the stake
        self.beside_a_friend = 0.19
        self.launch_range = 0.58  # of its reach, since the target moves before a marker acts
        self.patience = 0.88  # the share of a direct hit that a healthy ship waits for
        self.recharge_patience = 0.24  # a wasted shot costs only the wait
        self.friendly_fire = 3.4  # a box of our own weighs this many of theirs
        self.shroud_saving = 0.8  # gunners who see a shroud may pick another ship
        # Targets.
        self.spreading = 0.48  # off a target's worth once its hull is gone
        self.kill = 0.15  # of a target's points, if these guns should finish it
        self.yet_to_fire = 1.2
        self.overkill = 1.1  # dice are fickle, so aim this much more than a kill takes


STEADY: Final = Weights()
