"""Times the exact odds against their targets, and exits 1 if one is missed."""

import sys
import time

import icepool

import firecon
from firecon.files.thrust.catalogue import catalogue
from firecon.files.thrust.fleets import fleet_ship_of
from firecon.files.thrust.rules import standard_rules
from firecon.lab.odds_questions import Question
from firecon.lab.odds_ships import Bearing, broadside
from firecon.lab.odds_thrust import thrust_odds
from firecon.thrust.design.construction import price
from firecon.thrust.design.sheet import unplayable

RULES = standard_rules()


def timed(work):
    """In processor time, which other work on the machine disturbs less."""
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def icepool_grasers(dice):
    """With the fewest re-rolls that keep the tail under 1e-12."""
    depth = next(depth for depth in range(99) if dice / 6 ** (depth + 1) < 1e-12)
    hits = icepool.Die([0, 0, 0, 1, 1, 2 + icepool.Again], again_depth=depth, again_end=0)
    return dice @ (hits @ icepool.d6)


def report(name, seconds, limit):
    print(f"{name:<72}{1000 * seconds:9.1f} ms  (limit {1000 * limit:.0f})")
    return seconds <= limit


def broadsides(target):
    """Each catalogue ship's fore arc at point-blank range, with every pulser set close."""
    for form in catalogue():
        design = form.build()
        if not price(design, RULES).problems and not unplayable(design, RULES):
            guns = broadside(fleet_ship_of(form, RULES), Bearing.read("F"), RULES)
            pulsers = sum(count for count, gun in guns if gun.name.startswith("Pulser"))
            questions = {form.name: Question(ship=fleet_ship_of(form, RULES), target=target)}
            if pulsers:
                questions[f"{form.name} (C)"] = Question([f"{pulsers}xpulser:c"], target=target)
            for name, question in questions.items():
                seconds, odds = timed(lambda question=question: thrust_odds(question, RULES))
                yield seconds, odds.mean, name


def main():
    firecon.exact_odds("beam-1")
    ours, odds = timed(lambda: firecon.exact_odds("30xgraser-1"))
    theirs, die = timed(lambda: icepool_grasers(30))
    gap = max(abs(float(die.probability(n)) - chance) for n, chance in enumerate(odds.damage))
    print(f"icepool: {theirs:.2f} s, {theirs / ours:.0f} times as long; they differ by {gap:.0e}")
    met = [gap < 1e-12, report("30 graser dice", ours, theirs / 100)]
    designs = [form.build() for form in catalogue()]
    shell = max(designs, key=lambda design: (len(design.armour), sum(design.armour)))
    results = list(broadsides(shell))
    for title, (seconds, _, name) in (
        ("Heaviest", max(results, key=lambda result: result[1])),
        ("Slowest", max(results)),
    ):
        met.append(report(f"{title} broadside: {name} against {shell.name}", seconds, 0.2))
    for weapons in (
        ["300xgraser-1"],
        ["100xgraser-1"],
        ["300xbeam-1"],
        ["150xbeam-1"],
        ["100xgraser-1", "100xbeam-1", "100xk_gun-3"],
        ["20xgraser-1", "40xbeam-1", "10xk_gun-3"],
        ["1000xgraser-1"],
        ["1000xbeam-1"],
    ):
        seconds, odds = timed(lambda weapons=weapons: firecon.exact_odds(*weapons, target=shell))
        met += [odds.tail < 1e-12, report(f"{' '.join(weapons)} against {shell.name}", seconds, 1)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
