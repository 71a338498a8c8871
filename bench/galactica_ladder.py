"""How each captain and each cheap trick scores against `captain` in Galactica, on either side.

A draw counts half, and intervals are 95%. Exits with 1 unless, on each side of `armageddon`, the
admiral's whole interval lies above `captain`'s.
"""

import argparse
import sys
import time

from support.galactica_play import TRICKS

from firecon.captains.galactica.admiral import BUDGET, GalacticaAdmiral
from firecon.captains.match import play
from firecon.captains.roster import ROSTER, make_captain
from firecon.core.dice import SeededDice
from firecon.core.game import DRAW
from firecon.files.scenarios import find_scenario
from firecon.lab.intervals import rate

TARGET = "armageddon"
QUICKER = 10  # times as many battles, for those that do not search


def score(scenario, name, player, side, battles):
    points = 0.0
    began = time.process_time()
    for battle in range(battles):
        dice = SeededDice(f"ladder {battle}")
        captains = [make_captain(scenario.game, "captain", seat, dice) for seat in (0, 1)]
        captains[side] = player(dice.stream(f"captain {side}"))
        winner = play(scenario.start(dice), captains, None).winner
        points += 0.5 if winner == DRAW else winner == side
    seconds = (time.process_time() - began) / battles
    share = rate(points, battles)
    print(
        f"  {name:8} as {scenario.sides[side]:9}{share.value:7.1%} "
        f"({share.low:.1%} to {share.high:.1%}) in {battles} battles, {seconds:.3f} s each",
        flush=True,
    )
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("battles", type=int, nargs="?", default=40, help="the admiral's, a side")
    parser.add_argument("scenarios", nargs="*", default=[TARGET])
    parser.add_argument("--budget", type=int, default=BUDGET, help="unit-impulses a search")
    args = parser.parse_args()
    met = True
    for name in args.scenarios:
        print(name)
        scenario = find_scenario(name).scenario
        players = TRICKS | ROSTER[scenario.game]
        players["admiral"] = lambda dice: GalacticaAdmiral(dice, args.budget)
        for side in (0, 1):
            shares = {}
            for who, player in players.items():
                battles = args.battles * (1 if who == "admiral" else QUICKER)
                shares[who] = score(scenario, who, player, side, battles)
            met &= name != TARGET or shares["admiral"].low > shares["captain"].high
    if TARGET in args.scenarios:
        print("The admiral's target is met." if met else "The admiral's target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
