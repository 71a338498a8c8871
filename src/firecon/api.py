"""The functions that `firecon` exports for scripts and notebooks."""

from collections.abc import Sequence
from pathlib import Path

from firecon.captains.captain import Captain
from firecon.core.refusal import Refusal as Refusal
from firecon.draw.log import audience_of, battle_log
from firecon.draw.report import report_page
from firecon.files.errors import InputError as InputError
from firecon.files.fleets import find_ship
from firecon.files.records import Record, read_record, write_record
from firecon.files.scenarios import find_scenario
from firecon.files.setup import Setup
from firecon.files.thrust_rules import load_rules
from firecon.lab import simulation
from firecon.lab.asking import ask
from firecon.lab.balance import DEFAULT_BATTLES, Answer, answer, reader
from firecon.lab.balance import Question as BalanceQuestion
from firecon.lab.battles import DEFAULT_CAPTAINS, Battle, fresh_seed
from firecon.lab.crews import hire
from firecon.lab.questions import Question
from firecon.odds.answers import Odds
from firecon.thrust import construction
from firecon.thrust.design import Design

RulesFiles = str | Path | Sequence[str | Path]  # files of house rules, or the names of examples


def _paths(rules: RulesFiles) -> list[Path]:
    return [Path(rules)] if isinstance(rules, str | Path) else [Path(file) for file in rules]


def load_ship(ship: str | Path, rules: RulesFiles = ()) -> Design:
    """From a file or a catalogue name."""
    return find_ship(ship, load_rules(_paths(rules))).build()


def load_scenario(scenario: str | Path, rules: RulesFiles = ()) -> Setup:
    """From a file or a built-in name, with any files of house rules."""
    return find_scenario(scenario, _paths(rules))


def load_record(path: str | Path) -> Record:
    return read_record(Path(path))


def save_record(record: Record, path: str | Path) -> None:
    write_record(Path(path), record)


def price(ship: Design | str | Path, rules: RulesFiles = ()) -> construction.Bill:
    """Mass, NPV, CPV, the sums behind them, and whatever makes the design illegal."""
    in_force = load_rules(_paths(rules))
    design = ship if isinstance(ship, Design) else find_ship(ship, in_force).build()
    if unknown := sorted({fitting.kind for fitting in design.fittings} - in_force.systems.keys()):
        raise InputError(design.name, f"give `rules` that define {', '.join(unknown)}")
    return construction.price(design, in_force)


def exact_odds(
    *weapons: str,
    range: float = 0,
    screen: int | None = None,
    pds: int = 0,
    defence: str | Sequence[str] = (),
    target: Design | str | Path | None = None,
    ship: str | Path | None = None,
    bearing: str | float = "F",
    modifier: int = 0,
    squads: int = 0,
    flight: int = 8,
    fighter: str = "raider",
    curve: bool = False,
    rules: RulesFiles = (),
) -> Odds:
    """The whole distribution of an attack. The arguments are those of `firecon odds`."""
    question = Question(
        weapons,
        range,
        curve,
        screen,
        pds,
        [defence] if isinstance(defence, str) else defence,
        bearing=str(bearing),
        modifier=modifier,
        squads=squads,
        flight=flight,
        fighter=fighter,
    )
    return ask(question, target, ship, _paths(rules))


def _setup(scenario: Setup | str | Path) -> Setup:
    return scenario if isinstance(scenario, Setup) else load_scenario(scenario)


def fight(
    scenario: Setup | str | Path,
    seed: int | None = None,
    captains: Sequence[str | Captain] = DEFAULT_CAPTAINS,
) -> Record:
    """One battle. A captain is a built-in name, or any object with `decide(view)`."""
    return Battle(_setup(scenario), seed, captains).finish()


def simulate(
    scenario: Setup | str | Path,
    battles: int,
    seed: int | None = None,
    captains: Sequence[str] = DEFAULT_CAPTAINS,
    jobs: int = 1,
    precision: float | None = None,
    scheduler: str | None = None,
) -> simulation.Study:
    """Many battles. With more than one job, call it under `if __name__ == "__main__":`."""
    setup = _setup(scenario)
    with hire(jobs, scheduler) as crew:
        return simulation.simulate(setup, battles, seed, captains, crew, precision=precision)


def balance(
    scenario: str | Path,
    battles: int = DEFAULT_BATTLES,
    seed: int | None = None,
    captains: Sequence[str] = DEFAULT_CAPTAINS,
    *,
    worth: str | None = None,
    sweep: str | None = None,
    cross_check: str | None = None,
    rules: RulesFiles = (),
    jobs: int = 1,
    scheduler: str | None = None,
) -> list[Answer]:
    """The handicap that evens the fleets, an item's `worth`, or a `sweep` such as "turns=6,12".

    There is one answer, and a second if `cross_check` names another captain.
    """
    if not isinstance(scenario, str | Path):
        raise InputError("", "give `balance` a file or a name, which it reads under varied rules")
    seed = fresh_seed() if seed is None else seed
    question = BalanceQuestion(seed, battles, captains, worth, sweep, cross_check)
    with hire(jobs, scheduler) as crew:
        return answer(reader(scenario, _paths(rules)), question, crew)


def log(record: Record, side: str | None = None) -> str:
    """The battle told as text: all of it, or what the side of this name saw."""
    return "\n".join(
        "  " * line.depth + line.text + (f"  [{line.rule}]" if line.rule else "")
        for line in battle_log(record, audience_of(side, record.sides))
    )


def report(record: Record, side: str | None = None) -> str:
    """The battle as one self-contained HTML page. With a side, it holds only what that saw."""
    return report_page(record, audience=audience_of(side, record.sides))
