"""The functions that `firecon` exports for scripts and notebooks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from firecon.battles.battle import Battle
from firecon.battles.captains import DEFAULT_CAPTAINS, Written, find_captain, find_captains
from firecon.battles.dice_proof import fresh_seed
from firecon.core.refusal import Refusal as Refusal
from firecon.draw.log import audience_of, battle_log
from firecon.draw.report import report_page
from firecon.draw.review import side_named
from firecon.files.errors import InputError as InputError
from firecon.files.house_rules import RulesSource, find_house_rules, house_rules_from
from firecon.files.records import Record, read_record, write_record
from firecon.files.scenarios import find_scenario
from firecon.files.setup import Setup
from firecon.files.stored_library import own_library
from firecon.files.thrust.club_formats import find_format, with_format_rules
from firecon.files.thrust.converting import converted
from firecon.files.thrust.fleet_reading import find_fleets, find_ship
from firecon.files.thrust.format_checks import FormatVerdict, verdicts
from firecon.files.thrust.rules import load_rules
from firecon.files.thrust.two_fleets import TwoFleets
from firecon.lab import simulation
from firecon.lab.balance import DEFAULT_BATTLES, Answer, answer, reader
from firecon.lab.balance import Question as BalanceQuestion
from firecon.lab.comparing import ResultComparison, compare_results
from firecon.lab.counted import counted_battle, read_result
from firecon.lab.gauntlet import DEFAULT_BATTLES as GAUNTLET_BATTLES
from firecon.lab.gauntlet import Gauntlet, GauntletQuestion, find_fleet, run_gauntlet
from firecon.lab.odds_questions import Question
from firecon.lab.odds_sources import ShipSource, ask, design_of
from firecon.lab.optimise import question as search_question
from firecon.lab.optimise import search
from firecon.lab.optimise.sources import with_sources, write_best
from firecon.lab.review.results import Review
from firecon.lab.review.reviewer import SEED, Reviewer
from firecon.lab.twins import as_typed
from firecon.lab.workers import start_workers
from firecon.lab.worth import WorthAnswer, WorthQuestion, find_worth
from firecon.odds.answers import Odds
from firecon.thrust.design import construction
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import Design

OneRules = str | Path | dict[str, Any]  # a file, an example's name, or a file's keys
HouseRules = OneRules | Sequence[OneRules]
Captains = Written | Sequence[Written]  # one for both sides, or one each


def _sources(rules: HouseRules) -> list[RulesSource]:
    listed = [rules] if isinstance(rules, str | Path | dict) else rules
    return [
        house_rules_from(one, "rules") if isinstance(one, dict) else Path(one) for one in listed
    ]


def _design(ship: ShipSource, rules: Rules, edition: str | None) -> Design:
    if edition and isinstance(ship, str | Path):
        return converted(find_ship(ship, rules), rules.edition, rules)[0].build()
    return design_of(ship, rules)


@own_library()
def load_ship(ship: str | Path, rules: HouseRules = (), edition: str | None = None) -> Design:
    """From a file, or a catalogue or saved name. With an `edition`, it is converted to that."""
    return _design(ship, load_rules(_sources(rules), edition), edition)


@own_library()
def load_scenario(scenario: str | Path | TwoFleets, rules: HouseRules = ()) -> Setup:
    """From a file, a built-in name or a pair of fleets, with any house rules."""
    return find_scenario(scenario, _sources(rules))


def load_record(path: str | Path) -> Record:
    return read_record(Path(path))


def save_record(record: Record, path: str | Path) -> None:
    write_record(Path(path), record)


@own_library()
def price(
    ship: ShipSource, rules: HouseRules = (), edition: str | None = None
) -> construction.Bill:
    """Mass, NPV, CPV, the sums behind them, and whatever makes the design illegal."""
    in_force = load_rules(_sources(rules), edition)
    return construction.price(_design(ship, in_force, edition), in_force)


@own_library()
def check_format(fleet: str | Path, format: str | Path, rules: HouseRules = ()) -> FormatVerdict:
    """Whether a fleet keeps to a club format, which is a file or an example's name."""
    house = with_format_rules(format, _sources(rules))
    in_force = load_rules(house)
    found = verdicts(find_fleets(fleet, in_force), find_format(format, in_force, house), in_force)
    if any(verdict is not found[0] for verdict in found):
        raise InputError(str(fleet)[:100], "holds several fleets, and one is wanted here")
    return found[0]


@own_library()
def sheet(
    *ships: str | Path,
    output: str | Path,
    paper: str = "a4",
    rules: HouseRules = (),
    edition: str | None = None,
) -> list[str]:
    """Draw ships, fleets or scenarios as .pdf or .svg. It returns the notes of `firecon sheet`."""
    from firecon.draw.sheets.packs import write_sheets

    if not ships or not all(isinstance(ship, str | Path) for ship in ships):
        raise InputError("", "give `sheet` files or catalogue names")
    return write_sheets([*map(str, ships)], Path(output), paper, _sources(rules), edition)[1]


@own_library()
def exact_odds(
    *weapons: str | Sequence[str],
    range: float = 0,
    screen: int | None = None,
    pds: int | None = None,
    defence: str | Sequence[str] = (),
    target: ShipSource | None = None,
    ship: ShipSource | None = None,
    bearing: str | float = "F",
    modifier: int = 0,
    squads: int = 0,
    flight: int = 8,
    fighter: str = "raider",
    dust: bool = False,
    curve: bool = False,
    compare: bool = False,
    edition: str | None = None,
    velocity: int | None = None,
    mass: int | None = None,
    advanced_screen: int | None = None,
    stealth: int | None = None,
    ecm: int | None = None,
    holofield: bool | None = None,
    cloaked: bool = False,
    rules: HouseRules = (),
) -> Odds:
    """The whole distribution of an attack. The arguments are those of `firecon odds`."""
    question = Question(
        [name for each in weapons for name in ([each] if isinstance(each, str) else each)],
        range,
        curve,
        screen,
        pds,
        [defence] if isinstance(defence, str) else defence,
        bearing=str(bearing),
        compare=compare,
        modifier=modifier,
        squads=squads,
        flight=flight,
        fighter=fighter,
        dust=dust,
        edition=edition or "",
        velocity=velocity,
        mass=mass,
        advanced_screen=advanced_screen,
        stealth=stealth,
        ecm=ecm,
        holofield=holofield,
        cloaked=cloaked,
    )
    return ask(question, target, ship, _sources(rules))


def _setup(scenario: Setup | str | Path | TwoFleets, rules: HouseRules) -> Setup:
    if not isinstance(scenario, Setup):
        return load_scenario(scenario, rules)
    if rules:
        raise InputError("", "this scenario has its rules already; give them to `load_scenario`")
    return scenario


def fight(
    scenario: Setup | str | Path | TwoFleets,
    seed: int | None = None,
    captains: Captains = DEFAULT_CAPTAINS,
    *,
    rules: HouseRules = (),
) -> Record:
    """One battle. A captain is a built-in name, a bot's file, or an object with `decide(view)`."""
    return Battle(_setup(scenario, rules), seed, find_captains(captains)).finish()


def simulate(
    scenario: Setup | str | Path | TwoFleets,
    battles: int,
    seed: int | None = None,
    captains: Captains = DEFAULT_CAPTAINS,
    jobs: int = 1,
    precision: float | None = None,
    scheduler: str | None = None,
    *,
    rules: HouseRules = (),
) -> simulation.Study:
    """Many battles. With more than one job, call it under `if __name__ == "__main__":`."""
    setup, chosen = _setup(scenario, rules), find_captains(captains)
    two_fleets = not isinstance(scenario, Setup | str | Path)
    with start_workers(jobs, scheduler) as workers:
        return simulation.simulate(
            setup, battles, seed, chosen, workers, precision=precision, both_seats=two_fleets
        )


@own_library()
def gauntlet(
    fleet: str | Path,
    battles: int = GAUNTLET_BATTLES,
    seed: int | None = None,
    captains: Captains = DEFAULT_CAPTAINS,
    *,
    points: float | None = None,
    cpv: bool | None = None,
    rules: HouseRules = (),
    jobs: int = 1,
    scheduler: str | None = None,
) -> Gauntlet:
    """A fleet against book fleets at equal points: what beats it, and what kills it."""
    seed, sources = fresh_seed() if seed is None else seed, _sources(rules)
    found, chosen = find_fleet(fleet, sources), find_captains(captains)
    with start_workers(jobs, scheduler) as workers:
        return run_gauntlet(
            GauntletQuestion(found, seed, battles, chosen, points, cpv, sources), workers
        )


def _result(result: object) -> object:
    return read_result(Path(result)) if isinstance(result, str | Path) else result


def watch(result: object, battle: int | str, captains: Captains = ()) -> Record:
    """A battle that a study counted: its number from 1, or "win", "loss" or "closest".

    `result` is what the study returned, or its JSON file. Any bot must be given again.
    """
    return counted_battle(_result(result), battle, find_captains(captains))


def compare(first: object, second: object) -> ResultComparison:
    """How two results, or their JSON files, differ in their making and in their figures."""
    return compare_results(_result(first), _result(second))


@own_library()
def balance(
    scenario: str | Path | TwoFleets,
    battles: int = DEFAULT_BATTLES,
    seed: int | None = None,
    captains: Captains = DEFAULT_CAPTAINS,
    *,
    worth: str | None = None,
    sweep: str | None = None,
    cross_check: Written | None = None,
    rules: HouseRules = (),
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[Answer]:
    """The handicap that evens the fleets, an item's `worth`, or a `sweep` such as "turns=6,12".

    There is one answer, and a second if `cross_check` names another captain.
    """
    if not isinstance(scenario, str | Path | Sequence):
        raise InputError("", "give `balance` a file or a name, which it reads under varied rules")
    seed = fresh_seed() if seed is None else seed
    other = None if cross_check is None else find_captain(cross_check)
    question = BalanceQuestion(seed, battles, find_captains(captains), worth, sweep, other)
    with start_workers(jobs, scheduler) as workers:
        return answer(reader(scenario, _sources(rules)), question, workers)


@own_library()
def optimise(
    against: str | Path = "gauntlet",
    points: float | None = None,
    battles: int = search_question.DEFAULT_BATTLES,
    seed: int | None = None,
    captains: Captains = DEFAULT_CAPTAINS,
    *,
    faction: str | Sequence[str] = (),
    mixed: bool = False,
    designs: str | Path | Sequence[str | Path] = (),
    designs_only: bool = False,
    refit: str | Path | None = None,
    format: str | Path | None = None,
    cpv: bool = False,
    largest_ship: int | None = None,
    most_ships: int | None = None,
    in_scenario: bool = False,
    compare: str | Path | None = None,
    output: str | Path | None = None,
    rules: HouseRules = (),
    jobs: int = 1,
    scheduler: str | None = None,
) -> search_question.Best:
    """The best fleet or refit that a search finds. The arguments are `firecon optimise`'s."""
    question = search_question.Question(
        fresh_seed() if seed is None else seed,
        points=points,
        battles=battles,
        factions=[faction] if isinstance(faction, str) else list(faction),
        mixed=mixed,
        cpv=cpv,
        largest_ship=largest_ship,
        most_ships=most_ships,
        designs_only=designs_only,
        captains=find_captains(captains),
        rules=[find_house_rules(source) for source in _sources(rules)],
    )
    named = [designs] if isinstance(designs, str | Path) else designs
    file = None if output is None else Path(output)
    question, _ = with_sources(question, against, in_scenario, format, named, refit, compare, file)
    with start_workers(jobs, scheduler) as workers:
        best = search.optimise(question, workers)
    if file:
        write_best(best, question, file)
    return best


@own_library()
def worth(
    item: str | Path,
    battles: int = WorthQuestion.battles,
    seed: int | None = None,
    captains: Captains = DEFAULT_CAPTAINS,
    *,
    cross_check: Written | None = None,
    rules: HouseRules = (),
    jobs: int = 1,
    scheduler: str | None = None,
) -> WorthAnswer:
    """The fair price of a system, a hull, armour or a design, from twin fleets."""
    seed = fresh_seed() if seed is None else seed
    other = None if cross_check is None else find_captain(cross_check)
    question = WorthQuestion(as_typed(item), seed, battles, find_captains(captains), other)
    with start_workers(jobs, scheduler) as workers:
        return find_worth(question, _sources(rules), workers)


def log(record: Record, side: str | None = None) -> str:
    """The battle told as text: all of it, or what the side of this name saw."""
    return "\n".join(
        "  " * line.depth + line.text + (f"  [{line.rule}]" if line.rule else "")
        for line in battle_log(record, audience_of(side, record.sides))
    )


def report(record: Record, side: str | None = None) -> str:
    """The battle as one self-contained HTML page. With a side, it holds only what that saw."""
    return report_page(record, audience_of(side, record.sides))


def review(
    record: Record | str | Path,
    side: str | None = None,
    seed: int = SEED,
    effort: float | None = None,
) -> Review:
    """A finished game's chances by turn, luck and costliest plots, as `firecon review` gives."""
    source = "record" if isinstance(record, Record) else str(record)
    record = record if isinstance(record, Record) else load_record(record)
    return Reviewer(side_named(side, record.sides), seed, effort, source).finish(record)
