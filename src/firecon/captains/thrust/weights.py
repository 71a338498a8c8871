"""The weights by which `captain` steers and shoots. `bench/tune.py` searches for them."""

from typing import Final

from firecon.thrust.view import ThrustView


class Weights:
    """How a fleet fights. Nobody changes one that a captain is using."""

    def __init__(self) -> None:
        # Deployment.
        self.approach = 7.0  # turns at its first speed to where the enemy starts
        self.forward = 0.8  # how far from the middle of the zone toward its front
        self.room = 0.0  # mu between ships, beyond the usual
        self.sheltered = 0.0  # mu behind the line, for the smallest ships
        # What the enemy will do.
        self.likeliest = 0.47  # the chance of a forecast's best guess
        self.coasting = 0.3  # and of straight on
        self.sober = 0.17  # its dislike of speed, in broadsides; 0 supposes that it only charges
        self.sober_speed = 4.0  # the speed that it likes best
        self.their_pilot: Weights | None = None  # to steer its fleet by, for the best guesses
        self.flees = 0.085  # its liking for each mu of distance, once it leads and has turned away
        self.stays = 0.9  # the chance that a halted fleet stays so
        # This turn's exchange of fire, in points.
        self.caution = 1.45  # for the harm that an opponent could do to this ship and to no friend
        self.ahead_caution = 0.5  # the share more, for a side that leads as time runs out
        self.behind_daring = 0.5  # and less, for one that trails
        self.other_targets = 0.22  # only one target gets the whole broadside
        self.surplus = 1.0  # the worth of fire beyond the boxes that an opponent has left
        self.by_guns = 0.4  # how far an opponent is valued by its guns rather than its points
        self.hurt_worth = 0.0  # the share off the worth of a box, for a ship with no hull left
        self.first_box = 0.0  # how far it allows for the score that a first hull box gives
        self.next_turn = 0.16  # the worth of the best exchange that a move leaves open
        self.next_caution = 0.25
        # A cinematic move in a battle with no goals.
        self.quick = True  # it looks no turn ahead, and skips unlikely speeds
        self.quick_by_guns = 0.5  # as `by_guns`, for its own ship
        self.quick_facing = 0.08  # in place of `facing`
        # The range and speed to aim for.
        self.range_caution = 0.28
        self.stand_off = 3.2  # mu beyond the best range
        self.hurt_stand_off = 11.0  # more, for a ship with no hull left
        self.ahead_stand_off = 12.5  # and for one whose side leads as time runs out
        self.fleet_speed = 4.2  # one pace for all, so that light ships do not arrive alone
        self.contact = 29.0  # mu
        self.contact_speed = 0.6
        self.speed_per_thrust = 1.2  # in contact, a faster ship overshoots
        self.spinal_braking = 0.0  # less, for a ship whose shot will cost it a turn's thrust
        self.behind_speed = 1.4  # more, for a side that trails as time runs out
        self.agile_speed = 0.15  # for each point of an advanced drive, which turns twice as hard
        self.agile_closing = 1.9  # mu
        self.chase = 0.12  # of the speed at which the quarry draws away
        self.pursuit = 1.0  # the same, if it is fleeing with a lead
        self.pursuit_stake = 1.9  # times the usual
        self.lead = 0.57  # turns of the quarry's travel
        self.run_on = 0.53  # and of our own
        # The place where a cinematic move ends, in shares of a ship's stake.
        self.facing = 0.06
        self.too_far = 0.0095  # a mu
        self.too_near = 0.016
        self.too_fast = 0.14
        self.near_edge = 0.04
        # The same for a vector move.
        self.vector_facing = 0.022  # slight, since any rotation costs the same
        self.vector_off_range = 0.006
        self.vector_too_fast = 0.07
        self.vector_speed = 0.005
        self.vector_lead = 0.9
        self.vector_run_on = 1.4
        # Against a halted fleet, whose every range is known.
        self.flanks = True  # it picks one place to attack from
        self.halted_caution = 2.0
        self.halted_ahead_caution = 1.4  # more, with a lead: it is for them to come out
        self.halted_stake = 0.1  # of the usual
        self.halted_speed = 2.0  # more
        self.flank = 0.022  # of the usual stake, for each mu from the best place to attack from
        self.flank_caution = 1.7
        self.flank_detour = 0.008  # of a broadside, for each mu to that place
        # Goals.
        self.hurry = 0.12  # of a mission's worth, for each turn that it still needs
        self.straying = 0.014  # of an escort's stake, for each mu too far from its ward
        self.hunting_caution = 1.6  # times the usual, for a ship that must live to stop another
        self.hunting_stake = 0.6
        self.head_on = 0.72  # the share of a runner's speed to have while still ahead of it
        self.overhaul = 9.0  # the speed that a chase needs in hand
        self.sprint = 0.48  # or this much of the gap, from dead astern
        self.runner_lead = 1.1  # turns
        self.runner_stand_off = 0.8
        # Ordnance. The first three weigh the fear that a launcher fires at such a place.
        self.aimed_ahead = 1.3  # where the enemy's forecast puts us
        self.aimed_here = 0.2  # where we are now
        self.aimed_beside = 0.21  # where a neighbour ends
        self.falls_short = 1.0  # how far it allows for a place being out of the launcher's reach
        self.wide_blast = 2.8  # times the fear, of a blast that may catch a whole squadron
        self.in_a_blast = 0.42  # of our own torpedoes, as a share of the stake
        self.beside_a_friend = 0.19
        self.launch_range = 0.55  # of its reach, since the target moves before a marker acts
        self.patience = 0.84  # the share of a direct hit that a healthy ship waits for
        self.recharge_patience = 0.24  # a wasted shot costs only the wait
        self.ordnance_overkill = 1.3  # times what a kill takes
        self.friendly_fire = 3.4  # a box of our own weighs this many of theirs
        self.shroud_saving = 0.8  # gunners who see a shroud may pick another ship
        # Fighters.
        self.typical_box = 10.0  # points, in judging the harm that a fighter has yet to do
        self.one_strike = 0.35  # of a one-shot attack's worth, for giving up a better chance
        self.pinning = 5.0  # points for each point of damage that a dogfight keeps off our ships
        self.lost_strike = 0.0  # the same, for its own damage; 0 breaks away only if outgunned
        self.superiority = 1.25  # in fighters, to advance on an enemy out of reach
        self.disarmed_hunt = False  # a group whose one-shot load is gone still seeks dogfights
        # Other systems.
        self.fire_moves_on = 0.0  # the share of an enemy's best other shot that a cloak leaves it
        self.active_margin = 0.0  # mu by which a stealthy ship errs toward going active
        self.dump_within = 0  # turns from the end, for a cripple with an unstable core
        self.biomass_kept = 0.3  # the share that is never spent on drones
        # Targets.
        self.stinger_menace = 150.0  # as `menace`, for weapons that need power
        self.flimsy = 0.0  # boxes: a ship with so few is half as good a target for the whole fleet
        self.menace = 170.0  # points, for each point of damage a turn that a target could do
        self.spreading = 0.4  # off a target's worth once its hull is gone
        self.kill = 0.16  # of a target's points, if these guns should finish it
        self.yet_to_fire = 1.2
        self.overkill = 1.1  # dice are fickle, so aim this much more than a kill takes


def _suit_continuum(weights: Weights) -> None:
    """Its ships hit harder, and differ more in size, so much fire would be wasted on the small.

    They also cost more for each box, so fighters are worth more trouble.
    """
    weights.approach = 10.0
    weights.forward = 1.0
    weights.room = 3.0
    weights.sheltered = 8.0
    weights.likeliest = 0.6
    weights.coasting = 0.15
    weights.sober = 0.25
    weights.sober_speed = 1.0
    weights.caution = 1.8
    weights.other_targets = 0.35
    weights.surplus = 0.3
    weights.by_guns = 0.2
    weights.hurt_worth = 0.4
    weights.first_box = 0.5
    weights.next_caution = 0.1
    weights.quick = False
    weights.fleet_speed = 3.5
    weights.contact_speed = -0.2
    weights.speed_per_thrust = 1.6
    weights.spinal_braking = 2.0
    weights.behind_speed = 3.5
    weights.too_fast = 0.18
    weights.vector_too_fast = 0.1
    weights.vector_speed = 0.02
    weights.vector_run_on = 1.0
    weights.flanks = False
    weights.aimed_here = 0.05
    weights.beside_a_friend = 0.1
    weights.patience = 0.55
    weights.ordnance_overkill = 0.85
    weights.typical_box = 25.0
    weights.one_strike = 0.0
    weights.pinning = 22.0
    weights.lost_strike = 12.0
    weights.superiority = 0.35
    weights.disarmed_hunt = True
    weights.fire_moves_on = 1.0
    weights.active_margin = 3.0
    weights.dump_within = 2
    weights.flimsy = 20.0
    weights.menace = 300.0


def _simple_pilot() -> Weights:
    """It looks one move ahead, and supposes that its enemy only charges."""
    weights = Weights()
    _suit_continuum(weights)
    weights.likeliest = 0.47
    weights.coasting = 0.3
    weights.sober = 0.0
    weights.next_turn = 0.0
    return weights


_SIMPLE_PILOT: Final = _simple_pilot()


def weights_for(view: ThrustView) -> Weights:
    """New weights that suit the side's fleet."""
    weights = Weights()
    if view.ships[0].sheet.continuum:
        _suit_continuum(weights)
        weights.their_pilot = _SIMPLE_PILOT
    elif all(ship.sheet.node for ship in view.ships if ship.side == view.side):
        weights.forward = 1.0  # each mu that it need not fly saves power (FT-SV-3)
    return weights


STEADY: Final = Weights()
