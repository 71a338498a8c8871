"""Search for the weights in `captains/thrust/weights.py`, and print them after each round.

Each round tries pairs of opposite random changes, each pair in the same battles, and steps toward
those that did better. The fleets are drawn at random from the catalogue, so no scenario is tuned
on.
"""

import argparse
import random

import fleets
import numpy as np

from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.weights import Weights
from firecon.core.dice import SeededDice

# The size of a trial change to each weight, and its least value.
STEPS = {
    "caution": (0.25, 0),
    "likeliest": (0.08, 0.1),
    "coasting": (0.07, 0),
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
    "vector_off_range": (0.004, 0.002),
    "vector_too_fast": (0.01, 0),
    "vector_speed": (0.004, 0),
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
}
# None is the tuned captain itself.
OPPONENTS = [None, "captain", "captain", "sitter", "sitter", "cadet", "kiter", "flanker", "raider"]
DRAW = 0.3  # under a half, or it would learn to keep away
RATE = 40


def random_battle(rng):
    """Half are mirrors. Carriers and vector movement are rarer, being slow to fight."""
    budget = rng.randint(550, 1300)
    first, second = (
        fleets.muster(rng, fleets.yard(rng.choice(fleets.FACTIONS), rng.random() < 0.1), budget)
        for _ in range(2)
    )
    movement = "vector" if rng.random() < 0.2 else "cinematic"
    return fleets.battle_of([first, rng.choice([first, second])], movement)


def weights_of(values):
    weights = Weights()
    for (name, (_, least)), weight in zip(STEPS.items(), values, strict=True):
        setattr(weights, name, max(float(least), float(weight)))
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


def tune(weights, rounds, pairs, seed=1):
    rng = random.Random(seed)
    normal = np.random.default_rng(seed)
    scenarios = [random_battle(rng) for _ in range(300)]
    steps, least = np.array(list(STEPS.values())).T
    for _ in range(rounds):
        own = weights_of(weights)
        slope = np.zeros(len(STEPS))
        total = 0.0
        for _ in range(pairs):
            change = normal.standard_normal(len(STEPS))
            battle = (rng.choice(scenarios), rng.getrandbits(30))
            opponent = rng.choice(OPPONENTS)
            more = fight(*battle, weights_of(weights + change * steps), opponent, own)
            less = fight(*battle, weights_of(weights - change * steps), opponent, own)
            slope += change * (more - less) / 2
            total += more + less
        weights = np.maximum(least, weights + RATE * steps * slope / pairs)
        found = {name: float(f"{weight:.3g}") for name, weight in zip(STEPS, weights, strict=True)}
        print(f"{total / pairs / 2:.3f}", found, flush=True)


if __name__ == "__main__":
    start = np.array([getattr(Weights(), name) for name in STEPS])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--pairs", type=int, default=3000, help="in each round")
    options = parser.parse_args()
    tune(start, options.rounds, options.pairs)
