"""Rate Full Thrust's captains and tricks, all against all, in mirror battles of random fleets.

`swarm` is `captain` with the fleet's points spent on its faction's three smallest warships.
Exits with 1 if a trick clearly beats `captain`.
"""

import argparse
import itertools
import multiprocessing
import random
import sys

import fleets
import numpy as np

from firecon.captains.match import play, start_without_events
from firecon.lab.intervals import rate

TRICKS = ["sitter", "kiter", "flanker", "raider", "swarm"]
PLAYERS = ["admiral", "captain", *TRICKS, "cadet", "random"]
CAPTAIN = PLAYERS.index("captain")
CAPTAINS_RATING = 1500


def fight(job):
    """The first player's score. Each fleet is fought twice, with the sides swapped."""
    *players, seed = job
    rng = random.Random(f"ladder {seed // 2}")
    ships = fleets.yard(rng.choice(fleets.FACTIONS), rng.random() < 0.1)
    movement = "vector" if rng.random() < 0.2 else "cinematic"
    fleet = fleets.muster(rng, ships, rng.randint(550, 1300))
    smallest = sorted(ships, key=lambda ship: ship[1])[:3]
    swarm = fleets.muster(rng, smallest, sum(points for _, points in fleet))
    seated = players[:: -1 if seed % 2 else 1]
    battle = fleets.battle_of([swarm if name == "swarm" else fleet for name in seated], movement)
    names = [name.replace("swarm", "captain") for name in seated]
    winner = play(*start_without_events(battle, names, seed), None).winner
    return 0.5 if winner < 0 else float(winner == seed % 2)


def ratings(scores, battles):
    """Bradley-Terry strengths on the Elo scale. A draw between each pair keeps them finite."""
    met = battles > 0
    scores, battles = scores + met / 2, battles + met
    strength = np.ones(len(PLAYERS))
    for _ in range(500):
        strength = scores.sum(1) / (battles / np.add.outer(strength, strength)).sum(1)
        strength /= strength[CAPTAIN]
    return CAPTAINS_RATING + 400 * np.log10(strength)


def resampled(scores, battles, rng):
    upper = np.triu(rng.binomial(battles, scores / np.maximum(battles, 1)))
    return upper + np.tril(battles - upper.T)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=1000, help="for each pair")
    parser.add_argument("--admiral", type=int, default=30, help="for each pair with the admiral")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    battles = np.zeros((len(PLAYERS),) * 2, int)
    scores = np.zeros(battles.shape)
    with multiprocessing.Pool(options.jobs) as pool:
        for (one, first), (other, second) in itertools.combinations(enumerate(PLAYERS), 2):
            count = options.admiral if first == "admiral" else options.battles
            start = other * count  # other fleets against each opponent
            won = sum(pool.map(fight, [(first, second, start + n) for n in range(count)], 2))
            battles[one, other] = battles[other, one] = count
            scores[one, other], scores[other, one] = won, count - won
    rng = np.random.default_rng(1)
    samples = [ratings(resampled(scores, battles, rng), battles) for _ in range(400)]
    lows, highs = np.percentile(samples, [2.5, 97.5], axis=0)
    rated = ratings(scores, battles)
    met = True
    print("| Player | Rating | Scores against `captain` | Against `admiral` |")
    for one in np.argsort(-rated):
        cells = [f"`{PLAYERS[one]}`", f"{rated[one]:.0f} ({lows[one]:.0f}-{highs[one]:.0f})"]
        for other in (CAPTAIN, 0):
            share = rate(scores[one, other], battles[one, other]) if one != other else None
            cells.append("{:.0%} ({:.0%}-{:.0%})".format(*share) if share else "")
        print("|", " | ".join(cells), "|")
        if PLAYERS[one] in TRICKS:
            met &= rate(scores[one, CAPTAIN], battles[one, CAPTAIN]).low <= 0.5
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
