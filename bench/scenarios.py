"""Whether Full Thrust's built-in scenarios are even, fast, and lost by a side that parks.

Exits with 1 if a target is missed.
"""

import argparse
import multiprocessing
import sys
from statistics import fmean

import firecon
from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.journal import Journal
from firecon.files.scenarios import built_in_scenarios
from firecon.thrust.orders import Plot
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival, common_moves

HOLDS_A_PLACE = {("starbase-assault", 1), ("siege-of-sol", 0)}  # by scenario and side
PARKERS = ["sitter", "braker"]


class Braker:
    """Brakes to a halt and never steers. `captain` does the rest."""

    def __init__(self, captain):
        self.captain = captain

    def decide(self, view):
        order = self.captain.decide(view)
        if view.decision != "plot":
            return order
        extras = {ship: extra for ship, extra in order.extras.items() if not extra.jump}
        moves = {}
        for ship in view.friends():
            if ship.velocity and not (ship.index in extras and extras[ship.index].launch):
                ends = [(Arrival(ship, move), move) for move in common_moves(view.table, ship)]
                ends.sort(key=lambda pair: (pair[0].velocity, pair[0].course != ship.course))
                moves[ship.index] = ends[0][1] if ends else STRAIGHT_ON
        return Plot(moves, extras)


def fight(scenario, players, seed, journal=None):
    dice = SeededDice(seed)
    captains = []
    for side, name in enumerate(players):
        captain = make_captain(scenario.game, name.replace("braker", "captain"), side, dice)
        captains.append(Braker(captain) if name == "braker" else captain)
    game = scenario.start(dice, journal)
    return play(game, captains, None).winner


def pace(scenario, seed):
    """The velocity of each move by a ship that was built with a drive; and if turn 1 was quiet."""
    journal = Journal()
    fight(scenario, ["captain"] * 2, seed, journal)
    velocities, turn, quiet = [], 0, True
    for event in journal.events:
        turn = event["turn"] if event["kind"] == "turn" else turn
        quiet &= not (event["kind"] == "attack" and turn == 1)
        if event["kind"] == "move" and scenario.ships[event["ship"]].sheet.thrust:
            velocities.append(event["velocity"])
    return velocities, quiet


def measure(job):
    name, battles, first = job
    scenario = firecon.load_scenario(name).scenario
    winners = [fight(scenario, ["captain"] * 2, first + n) for n in range(battles)]
    wins = [winners.count(side) / battles for side in (0, 1)]
    seeds = range(first, first + battles // 5)
    parked = [
        max(
            fmean(fight(scenario, [p, "captain"][:: 1 - 2 * side], s) == side for s in seeds)
            for p in PARKERS
        )
        for side in (0, 1)
    ]
    paces = [pace(scenario, seed) for seed in seeds]
    velocities = [velocity for moves, _ in paces for velocity in moves]
    return name, wins, parked, velocities, [quiet for _, quiet in paces]


def row(name, wins, parked, velocities, quiet):
    shares = [", ".join(f"{share:.0%}" for share in pair) for pair in (wins, parked)]
    halted = velocities.count(0) / len(velocities)
    cells = [name, *shares, f"{fmean(velocities):.1f}", f"{halted:.1%}", f"{fmean(quiet):.0%}"]
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--battles", type=int, default=2000, help="and a fifth for other columns")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first")
    options = parser.parse_args()
    games = {name: firecon.load_scenario(name).scenario.game for name in built_in_scenarios()}
    names = options.names or [name for name, game in games.items() if game == "full-thrust"]
    met, all_velocities, all_quiet = True, [], []
    print("| Scenario | Wins | Wins by parking | Mean velocity | Halted | Quiet turn 1 |")
    with multiprocessing.Pool() as pool:
        jobs = [(name, options.battles, options.seed) for name in names]
        for name, wins, parked, velocities, quiet in pool.imap(measure, jobs):
            row(f"`{name}`", wins, parked, velocities, quiet)
            met &= all(0.35 <= share <= 0.65 for share in wins)
            met &= all(parked[side] <= 0.25 or (name, side) in HOLDS_A_PLACE for side in (0, 1))
            all_velocities += velocities
            all_quiet += quiet
    row("All", [], [], all_velocities, all_quiet)
    met &= fmean(all_velocities) >= 7 and fmean(all_quiet) > 0.5
    return 0 if met and all_velocities.count(0) <= 0.08 * len(all_velocities) else 1


if __name__ == "__main__":
    sys.exit(main())
