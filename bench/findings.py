"""Fights the battles of docs/reference/findings.md, and rewrites its tables and its chart.

Each table lies between two comments that name it. The page's sentences quote no measured figure,
but read them again if a verdict changes.
"""

import argparse
import math
import re
from pathlib import Path
from statistics import fmean

import firecon
from firecon.draw.studies.pictures import save_charts
from firecon.draw.studies.worth import verdict, worth_charts
from firecon.files.house_rules import house_rules_from
from firecon.files.scenarios import scenario_from
from firecon.files.thrust.catalogue import catalogue_ship
from firecon.files.thrust.exporting import ship_keys
from firecon.files.thrust.rules import standard_form
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.even_size import Contest, Margins, Search
from firecon.lab.intervals import Z, mean_from
from firecon.lab.simulation import job_for
from firecon.lab.twins import find_item
from firecon.lab.workers import start_workers, usable_cores
from firecon.lab.worth import ENEMIES, SECOND_CAPTAIN, SET_UPS, WorthQuestion, find_worth

DOCS = Path(__file__).parents[1] / "docs/reference"
SEED = 1
CAPTAINS = ("captain", SECOND_CAPTAIN)


def told(estimate, form=".1f"):
    return "{:z{form}} ({:z{form}} to {:z{form}})".format(*estimate, form=form).replace(
        "-", "\u2212"
    )


def mean(values):
    return mean_from(sum(values), sum(value**2 for value in values), len(values))


def prices(items, workers):
    answers = [find_worth(WorthQuestion(item, SEED, 9600), (), workers) for item in items]
    rows = [["", "Listed", *(f"Worth, `{name}`" for name in CAPTAINS), "Cases, `captain`"]]
    for answer in answers:
        cases = [case.fair.value for case in answer.valuations[0].cases if case.fair]
        figures = [
            f"{told(each.fair)}: {verdict(each.fair, answer.listed) or 'may be fair'}"
            for each in answer.valuations
        ]
        span = f"{min(cases):z.1f} to {max(cases):z.1f}".replace("-", "\u2212")
        rows.append([answer.item, f"{answer.listed:g}", *figures, span])
    return rows, answers


def grasers(workers):
    rows, answers = prices(["graser", "alternate_graser"], workers)
    (DOCS / "findings").mkdir(exist_ok=True)
    save_charts(worth_charts(answers[0]), DOCS / "findings/grasers.svg")
    return rows


def hulls(workers):
    return prices(["hull_3", "hull_5", "hull_6"], workers)[0]


def amt_damage(navy, slow, as_pds, captain, workers):
    """For each AMT carried by six of the twin cruisers, as many battles in each set-up."""
    cruiser = find_item("amt").twins[1].fitted
    carried = 6 * sum(each["count"] for each in cruiser["systems"] if each["kind"] == "amt")
    drive = {"drive": "standard", "thrust": 4} if slow else {}
    enemies = {n: ship_keys(catalogue_ship(f"{navy}/{n}")) | drive for n in ENEMIES[navy][1]}
    pds = standard_form().systems["pds"].model_dump()["defence"]["against"]["amt"]["hits"]
    blunt = {"systems": {"scattergun": {"defence": {"against": {"amt": {"hits": pds}}}}}}
    rules = [house_rules_from(blunt, "findings")] if as_pds else []
    sides = [
        {"name": "AMTs", "units": [{"design": "Cruiser", "count": 6}]},
        {"name": navy, "units": [{"design": name, "count": 2} for name in enemies]},
    ]
    keys = {"designs": {"Cruiser": cruiser, **enemies}, "sides": sides}
    setups = [scenario_from(keys | each, "findings", None, rules) for each in SET_UPS.values()]
    jobs = (job_for(setup, [captain] * 2, seed, 5) for seed in range(50) for setup in setups)
    damage = [batch.damage[0].get("AMT", 0) / 5 / carried for batch in workers.work(jobs)]
    return mean([fmean(damage[n : n + len(setups)]) for n in range(0, len(damage), len(setups))])


def amts(workers):
    enemies = {
        "Kra'Vak, as built": ("Kra'Vak", False, False),
        "Kra'Vak with a human drive, of thrust 4": ("Kra'Vak", True, False),
        "Kra'Vak whose scatterguns roll as PDS against AMTs": ("Kra'Vak", False, True),
        "Kra'Vak with both changes": ("Kra'Vak", True, True),
        "NAC": ("NAC", False, False),
        "NSL": ("NSL", False, False),
    }
    return [["Enemy", *(f"Damage for each AMT, `{name}`" for name in CAPTAINS)]] + [
        [name, *(told(amt_damage(*enemy, captain, workers), ".2f") for captain in CAPTAINS)]
        for name, enemy in enemies.items()
    ]


def dives(record):
    """For each: the boxes that the ship lost, with any chain reaction, and the fighters in them."""
    found = []
    for _, event in record.events:
        if event["kind"] == "dive":
            found.append([event["damage"], 0, 0])
        elif event["kind"] == "volley" and event["source"] != "fire" and found:
            found[-1][1] += sum(hit["box"] != "nothing" for hit in event["hits"])
            found[-1][2] += sum(hit["flight"] is not None for hit in event["hits"])
    return found


def death_squads(_workers):
    columns = []
    for name in ("death-squad-run", "line-of-battle"):
        setup = firecon.load_scenario(name)
        hidden = setup.document["scenario"]["sides"][1]["death_squads"]
        battles = [dives(firecon.fight(setup, seed=seed)) for seed in range(300)]
        every = [dive for battle in battles for dive in battle]
        dived = told(mean([100 * len(battle) / hidden for battle in battles]), ".0f")
        costs = [told(mean(list(values))) for values in zip(*every, strict=True)]
        columns.append([f"`{name}`", dived, *costs])
    names = ["", "Squads that get to dive, %", "Damage rolled, a dive"]
    names += ["Boxes lost, with chain reactions", "Vipers killed aboard"]
    return list(zip(names, *columns, strict=True))


def qse_contest(enemy, qse):
    """Pairs of Dark Raiders, with the generator or without, against flights of Vipers."""
    raiders = {"design": "dark_raider", "fighters": 2, "at": "1015", "facing": "C"}
    vipers = enemy | {"at": ["3212", "3214", "3216", "3218"], "facing": "F"}
    sides = [{"name": "Cylon", "units": [raiders]}, {"name": "Colonial", "units": [vipers]}]
    rules = house_rules_from({"fighters": {"dark_raider": {"qse": qse}}}, "findings")
    setup = scenario_from({"game": "galactica", "sides": sides}, "findings", None, [rules])
    ours, *theirs = (unit.spec.points * unit.fighters for unit in setup.scenario.units)
    return Contest(job_for(setup, ["captain"] * 2, SEED, 1), ours, sum(theirs), 7)


def qse(workers):
    enemies = {
        "16 Azure Vipers": {"design": "azure", "fighters": 4},
        "32 Azure Vipers": {"design": "azure"},
        "16 Scarlet Vipers": {"design": "scarlet", "fighters": 4},
        "16 Scarlets with QSEs": {"design": "scarlet", "fighters": 4, "qse": True},
    }
    rows = [["Enemy", "Dark Raiders needed, with", "Without", "A QSE is worth, in points"]]
    search = Search(workers, None, Margins(), Checkpoint())
    for name, enemy in enemies.items():
        contests = [qse_contest(enemy, fitted) for fitted in (True, False)]
        fitted, plain = sizes = search.even_sizes(contests, 600)
        needed = [f"{2 * math.exp(size.log):.1f}" if size else "no even fight" for size in sizes]
        if not (fitted and plain):
            rows.append([name, *needed, ""])
            continue
        reach = Z * math.hypot(fitted.error, plain.error)
        points = contests[1].ship_points / 2
        worth = [points * math.expm1(plain.log - fitted.log + end) for end in (0, -reach, reach)]
        rows.append([name, *needed, told(worth)])
    return rows


TABLES = {table.__name__: table for table in (grasers, hulls, amts, death_squads, qse)}


def rewrite(page, name, rows):
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines.insert(1, "|---" * len(rows[0]) + "|")
    table = "\n".join([f"<!-- {name} -->", *lines, "", f"<!-- end of {name} -->"])
    place = rf"<!-- {name} -->.*?<!-- end of {name} -->"
    text, found = re.subn(place, lambda _: table, page.read_text("utf-8"), flags=re.DOTALL)
    if found != 1:
        raise SystemExit(f"{page} has no place for the table {name}")
    page.write_text(text, "utf-8")
    print(table, flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    with start_workers(options.jobs) as workers:
        for name in options.only:
            rewrite(DOCS / "findings.md", name, TABLES[name](workers))


if __name__ == "__main__":
    main()
