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
from firecon.lab.battles import DEFAULT_CAPTAINS, Battle
from firecon.lab.crews import hire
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


def log(record: Record, side: str | None = None) -> str:
    """The battle told as text: all of it, or what the side of this name saw."""
    return "\n".join(
        "  " * line.depth + line.text + (f"  [{line.rule}]" if line.rule else "")
        for line in battle_log(record, audience_of(side, record.sides))
    )


def report(record: Record, side: str | None = None) -> str:
    """The battle as one self-contained HTML page. With a side, it holds only what that saw."""
    return report_page(record, audience=audience_of(side, record.sides))
