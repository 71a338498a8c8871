"""Search for the weights in `captains/thrust/weights.py`, and print them after each round.

Each round tries pairs of opposite random changes, each pair in the same battles, and steps toward
those that did better. The fleets are drawn at random from the catalogue, so no scenario is tuned
on, except by `--goals`, which fights the built-in scenarios to find the weights of goals. A few
weights at a time (`--only`), against the opponents that they bear on, settle soonest.
`--continuum` starts from that edition's weights, and fights the fleets of `other_fleets.py`.
"""

import argparse
import random

import fleets
import numpy as np
from other_fleets import continuum_battle

import firecon
from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.weights import weights_for
from firecon.core.dice import SeededDice
from firecon.files.scenarios import built_in_scenarios

# The size of a trial change to each weight, and its least value.
STEPS = {
    "caution": (0.25, 0),
    "likeliest": (0.08, 0.1),
    "coasting": (0.07, 0),
    "sober": (0.06, 0.01),
    "flees": (0.04, 0),
    "stays": (0.04, 0.5),
    "by_guns": (0.2, 0),
    "next_turn": (0.1, 0.01),
    "next_caution": (0.2, 0),
    "quick_by_guns": (0.2, 0),
    "quick_facing": (0.04, 0.01),
    "hurt_stand_off": (8, 0),
    "ahead_stand_off": (8, 0),
    "ahead_caution": (0.5, 0),
    "behind_daring": (0.3, 0),
    "pursuit": (0.4, 0),
    "pursuit_stake": (0.7, 0.2),
    "behind_speed": (2, 0),
    "agile_speed": (0.4, 0),
    "agile_closing": (2, 0),
    "other_targets": (0.15, 0),
    "range_caution": (0.12, 0),
    "stand_off": (2, -9),
    "fleet_speed": (1, 4),
    "contact": (5, 0),
    "contact_speed": (0.8, -9),
    "speed_per_thrust": (0.2, 0),
    "chase": (0.25, 0),
    "lead": (0.15, 0),
    "run_on": (0.15, 0),
    "facing": (0.04, 0.01),
    "too_far": (0.003, 0.002),
    "too_near": (0.004, 0),
    "too_fast": (0.025, 0.005),
    "near_edge": (0.03, 0.02),
    "vector_facing": (0.015, 0.005),
    "vector_off_range": (0.003, 0.006),  # any less, and two such fleets might never meet
    "vector_too_fast": (0.01, 0),
    "vector_speed": (0.004, 0),
    "vector_lead": (0.2, 0),
    "vector_run_on": (0.3, 0.3),
    "halted_caution": (0.4, 0.1),
    "halted_ahead_caution": (1, 0),
    "halted_stake": (0.06, 0.02),
    "halted_speed": (2, -3),
    "flank": (0.008, 0.001),
    "flank_caution": (0.4, 0),
    "flank_detour": (0.003, 0),
    "hurry": (0.05, 0.1),
    "straying": (0.015, 0.005),
    "hunting_caution": (0.7, 0.2),
    "hunting_stake": (0.3, 0.1),
    "head_on": (0.25, 0),
    "overhaul": (2, 0),
    "sprint": (0.15, 0),
    "runner_lead": (0.35, 0.2),
    "runner_stand_off": (3, -10),
    "wide_blast": (0.8, 1),
    "menace": (30, 0),
    "aimed_ahead": (0.2, 0),
    "aimed_here": (0.2, 0),
    "aimed_beside": (0.15, 0),
    "in_a_blast": (0.15, 0.05),
    "beside_a_friend": (0.1, 0),
    "launch_range": (0.15, 0.2),
    "patience": (0.15, 0),
    "recharge_patience": (0.12, 0),
    "friendly_fire": (0.8, 1.5),
    "shroud_saving": (0.3, 0),
    "spreading": (0.15, 0),
    "kill": (0.1, 0),
    "yet_to_fire": (0.12, 1),
    "overkill": (0.2, 0.8),
    "stinger_menace": (80, 0),
    "approach": (2, 4),
    "room": (2, -3),
    "sheltered": (4, 0),
    "sober_speed": (1.5, 0),
    "hurt_worth": (0.15, 0),
    "first_box": (0.3, 0),
    "spinal_braking": (1, 0),
    "ordnance_overkill": (0.3, 0.5),
    "typical_box": (8, 0),
    "one_strike": (0.2, 0),
    "pinning": (6, 0),
    "superiority": (0.4, 0),
    "active_margin": (2, 0),
    "biomass_kept": (0.1, 0),
}
# None is the tuned captain itself.
OPPONENTS = [None, "captain", "captain", "sitter", "sitter", "cadet", "kiter", "flanker", "raider"]
DRAW = 0.3  # under a half, or it would learn to keep away
RATE = 40


def random_battle(rng):
    """Half are mirrors, and half are standard engagements.

    Carriers and vector movement are rarer, being slow to fight.
    """
    budget = rng.randint(550, 1300)
    first, second = (
        fleets.muster(rng, fleets.yard(rng.choice(fleets.FACTIONS), rng.random() < 0.1), budget)
        for _ in range(2)
    )
    movement = "vector" if rng.random() < 0.2 else "cinematic"
    return fleets.battle_of([first, rng.choice([first, second])], movement, rng.random() < 0.5)


def weights_of(view, names, values):
    weights = weights_for(view)
    for name, weight in zip(names, values, strict=True):
        setattr(weights, name, max(float(STEPS[name][1]), float(weight)))
    return weights


def fight(scenario, seed, weights, opponent, own):
    """Half for the result and half for the margin, which is steadier."""
    dice = SeededDice(seed)
    side = seed % 2
    other = ThrustCaptain(dice.stream("other"), own)
    captains = [make_captain(scenario.game, opponent, 1 - side, dice) if opponent else other] * 2
    captains[side] = ThrustCaptain(dice.stream("tuned"), weights)
    end = play(scenario.start(dice), captains, None)
    result = DRAW if end.winner < 0 else end.winner == side
    return (result + 0.5 + (end.score[side] - end.score[1 - side]) / (sum(end.score) + 200)) / 2


def tune(names, scenarios, opponents, rounds, pairs, seed=1):
    rng = random.Random(seed)
    normal = np.random.default_rng(seed)
    view = scenarios[0].start(SeededDice(seed)).view(0)
    weights = np.array([getattr(weights_for(view), name) for name in names])
    steps, least = np.array([STEPS[name] for name in names]).T
    for _ in range(rounds):
        own = weights_of(view, names, weights)
        slope = np.zeros(len(names))
        total = 0.0
        for _ in range(pairs):
            change = normal.standard_normal(len(names))
            battle = (rng.choice(scenarios), rng.getrandbits(30))
            opponent = rng.choice(opponents)
            more = fight(*battle, weights_of(view, names, weights + change * steps), opponent, own)
            less = fight(*battle, weights_of(view, names, weights - change * steps), opponent, own)
            slope += change * (more - less) / 2
            total += more + less
        weights = np.maximum(least, weights + RATE * steps * slope / pairs)
        found = {name: float(f"{weight:.3g}") for name, weight in zip(names, weights, strict=True)}
        print(f"{total / pairs / 2:.3f}", found, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--pairs", type=int, default=3000, help="in each round")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=list(STEPS), metavar="WEIGHT")
    parser.add_argument("--against", nargs="+", default=OPPONENTS, metavar="CAPTAIN")
    parser.add_argument("--goals", action="store_true")
    parser.add_argument("--continuum", action="store_true")
    options = parser.parse_args()
    rng = random.Random("fleets")
    if options.continuum:
        movements = rng.choices(["cinematic", "vector"], [2, 1], k=1000)
        scenarios = [continuum_battle(rng, movement, rng.random() < 0.5) for movement in movements]
    elif options.goals:
        built_in = [firecon.load_scenario(name).scenario for name in built_in_scenarios()]
        scenarios = [scenario for scenario in built_in if scenario.game == "full-thrust"]
    else:
        scenarios = [random_battle(rng) for _ in range(300)]
    tune(options.only, scenarios, options.against, options.rounds, options.pairs)


if __name__ == "__main__":
    main()
