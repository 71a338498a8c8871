"""Finding the best fleet or refit, one way for the command line, for scripts and for a page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from firecon.battles.captains import checked, require_two
from firecon.files.errors import InputError
from firecon.files.setup import Setup
from firecon.files.thrust.club_formats import terms
from firecon.files.thrust.fleets import Fleet
from firecon.files.thrust.rules import standard_form
from firecon.lab.balance import Unfinished
from firecon.lab.batches import engine_id
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.counted import counted_battles
from firecon.lab.gauntlet_fleets import gauntlet_fleets
from firecon.lab.optimise.battles import Battles, SearchResults
from firecon.lab.optimise.fleets import Fleets
from firecon.lab.optimise.limits import Limits, by_cpv, largest_ship, limits_of, points_of
from firecon.lab.optimise.offers import require_ready
from firecon.lab.optimise.opposition import Enemy, fleet_of, in_its_scenario, in_the_open, rules_of
from firecon.lab.optimise.question import (
    GAUNTLET_POINTS,
    MOST_BATTLES,
    UNCHANGED,
    Best,
    Question,
    ScenarioSide,
)
from firecon.lab.optimise.racing import Search, unlike
from firecon.lab.optimise.refits import Refits
from firecon.lab.optimise.results import scenario_notes, scored, total
from firecon.lab.provenance import digest, provenance_of
from firecon.lab.simulation import Progress
from firecon.lab.trials import Trials
from firecon.lab.workers import Workers
from firecon.thrust.scenario import GAME

# The weight of the margin of points beside a win. It steers where nearly every battle is won, or
# lost. The last race is about wins, so there it does little but break ties.
_GUIDING_MARGIN, _FINAL_MARGIN = 1.5, 0.1
_LEAST_SEEDS = 6  # against one enemy, before a fleet is dropped; a short search has fewer
_LEAST_BATTLES = 20  # for each enemy
_RUNNERS_UP = 3


def _opposition(question: Question) -> tuple[list[Enemy], Limits]:
    against, rules, least = question.against, rules_of(question), 1
    fleet = fleet_of(against.setup, against.side) if isinstance(against, ScenarioSide) else against
    cpv = by_cpv(question, fleet is not None and fleet.points == "cpv")
    if fleet is not None and not fleet.ships:
        raise InputError("", f"{fleet.name} has no ships")
    points = points_of(question, total(fleet.ships, rules, cpv) if fleet else GAUNTLET_POINTS)
    if isinstance(against, ScenarioSide) and against.in_scenario:
        enemy, least = in_its_scenario(against, cpv)
        enemies = [enemy]
    else:
        fleets = [fleet] if fleet else gauntlet_fleets(points, cpv, rules)
        enemies = [in_the_open(each, cpv, rules, question.rules) for each in fleets]
    largest = largest_ship(question, [enemy.fleet for enemy in enemies], cpv)
    return enemies, limits_of(replace(question, largest_ship=largest), points, cpv, least, rules)


def _house_kinds(setup: Setup) -> list[str]:
    """The systems that house rules add or change."""
    book = standard_form(setup.document["scenario"]["edition"])
    usual = book.model_dump(mode="json", exclude_unset=True)["systems"]
    systems = setup.document["rules"]["systems"]
    return [key for key, kind in systems.items() if kind != usual.get(key)]


def _compared(question: Question, space: Fleets | Refits, limits: Limits) -> Fleet | None:
    """The fleet that the user would otherwise take."""
    against, fleet = question.against, question.compare
    if fleet is None and isinstance(space, Refits):
        return Fleet(UNCHANGED, ships) if (ships := space.unchanged()) else None
    if fleet is None and isinstance(against, ScenarioSide):
        fleet = fleet_of(against.setup, 1 - against.side)
    if fleet is None or not fleet.ships:
        return None
    for ship in fleet.ships:
        require_ready(ship, limits.rules, priced=False)
    return replace(fleet, name=fleet.name or fleet.ships[0].name)


def _scoring_seeds(battles: int, fleets: int, enemies: int) -> int:
    """A fifth of the battles, or a third of a small number."""
    return max(1, max(battles // 5, min(battles // 3, 3000)) // (2 * fleets * enemies))


def _checkpoint(question: Question, enemies: list[Enemy], folder: Path | None) -> Checkpoint:
    documents = [(enemy.seatings, enemy.setup.document["rules"]) for enemy in enemies]
    asked = replace(question, against=None, rules=())
    return Checkpoint.of((engine_id(), digest(documents), asked), folder, "optimise-")


def optimise(
    question: Question,
    workers: Workers | None = None,
    progress: Progress | None = None,
    checkpoints: Path | None = None,
) -> Best:
    """The winner is chosen before it is scored, so its score is not flattered by the choice.

    An interruption is raised as `Unfinished`. With a folder for `checkpoints`, the same call
    resumes it.
    """
    require_two(question.captains)
    captains = [checked(GAME, each) for each in question.captains]
    enemies, limits = _opposition(question)
    if not (least := _LEAST_BATTLES * len(enemies)) <= question.battles <= MOST_BATTLES:
        raise InputError("", f"this search takes from {least} to {MOST_BATTLES:,} battles")
    kind = Fleets if question.refit is None else Refits
    space: Any = kind(question, limits, _house_kinds(enemies[0].setup))
    club = [f"the format {question.format.name}"] if question.format else []
    kept = [str(limits), *space.terms, *club, *terms(limits.format)[2:]]
    if compared := _compared(question, space, limits):
        enemies[0].against(compared.ships)  # so that a fault costs no time

    checkpoint = _checkpoint(question, enemies, checkpoints)
    found = checkpoint.read(SearchResults)
    trials = Trials(captains, question.seed, workers or Workers(), progress, 0, found, checkpoint)
    battles = Battles(enemies, limits, trials, found)
    shown = 1 + (_RUNNERS_UP if question.battles >= 10 * least else 1)
    seeds = _scoring_seeds(question.battles, shown + bool(compared), len(enemies))
    budget = question.battles // (2 * len(enemies)) - seeds * (shown + bool(compared))

    def race(margin: float, entrants: Sequence[Any], on: range) -> list[float]:
        return battles.race(list(map(space.ships, entrants)), on, margin)

    oracles = partial(race, _GUIDING_MARGIN), partial(race, _FINAL_MARGIN)
    first_round = max(1, min(budget // 500, _LEAST_SEEDS // len(enemies)))
    search = Search(space, *oracles, Random(f"optimise {question.seed}"), first_round)
    try:
        best = unlike(search.run(budget), space, shown)
        if not best:
            raise InputError("", f"found no fleet that keeps to these limits: {'; '.join(kept)}")
        ships = [space.ships(each) for each in best] + ([compared.ships] if compared else [])
        scores = battles.score(ships, seeds)
    except BaseException as error:
        if found.battles():
            checkpoint.save(found)
        if isinstance(error, KeyboardInterrupt):
            raise Unfinished([], found.battles()) from None
        raise
    checkpoint.discard()

    against = enemies[0].fleet.name if question.against else "the gauntlet"
    how = f"Found by firecon optimise with seed {question.seed}."
    fleets = []
    for place, each in enumerate(best):
        name = f"{f'Runner-up {place}' if place else 'Best'} against {against}"[:120].strip()
        fleet = Fleet(name, ships[place], limits.format.points, limits.points, how)
        told = scored(fleet, scores[place], limits)
        if isinstance(space, Refits):
            told = replace(told, systems=space.systems(each), changes=space.changes(each))
        fleets.append(told)
    setups = [enemy.against(ships[0]) for enemy in enemies]
    return Best(
        against=against,
        seed=question.seed,
        setup=setups[0].scenario.name,
        limit=limits.points,
        points=limits.format.points,
        terms=kept,
        refit=question.refit.design.name if question.refit else None,
        choices=space.choices,
        tried=len(search.tried),
        battles=trials.battles,
        scoring_battles=2 * seeds * len(enemies),
        score=fleets[0].score,
        winner=fleets[0],
        runners_up=fleets[1:],
        compared=scored(compared, scores[-1], limits) if compared else None,
        notes=space.notes + scenario_notes(question),
        provenance=provenance_of(setups, captains, question.seed, both_seats=True),
        counted=counted_battles([job for *_, job in battles.runs(ships[0], range(seeds), True)]),
    )
