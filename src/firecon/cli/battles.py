"""`scenarios`, `battle` and `replay`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firecon.cli.options import (
    CAPTAINS,
    SCENARIO,
    RecordFile,
    Report,
    Rules,
    Seed,
    argument,
    flag,
    option,
)
from firecon.cli.saving import saving
from firecon.cli.terminal import AsJson, plain, print_json, print_lines, print_list, say
from firecon.cli.two_fleets import Fleets, scenario_or_fleets
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.draw.story import Line
    from firecon.files.records import Record

Quiet = Annotated[bool, flag("--quiet", "Print the result without the log.", "-q")]
Side = Annotated[str | None, option("NAME", "Show only what this side saw.")]

_STYLES = {"heading": "bold", "quiet": "dim", "grave": "bold red", "shift": "bold magenta"}
_SIDE_STYLES = {0: "cyan", 1: "yellow"}


def scenarios(rules: Rules = None, as_json: AsJson = False) -> None:
    """List the built-in scenarios. With --rules, say which of them those rules make illegal."""
    from firecon.files.rules_by_game import RulesByGame
    from firecon.files.scenarios import built_in_scenarios, read_scenario

    by_game = RulesByGame.read(rules or [])

    def problems(name: str, game: str) -> list[str]:
        try:
            if own := by_game.of_game(game):
                read_scenario(built_in_scenarios()[name], own)
        except InputError as error:
            return list(error.problems)
        return []

    setups = {name: read_scenario(path) for name, path in built_in_scenarios().items()}
    listed: list[dict[str, Any]] = [
        {
            "name": name,
            "game": setup.scenario.game,
            "title": setup.scenario.name,
            "sides": setup.scenario.sides,
            "description": setup.description,
            "problems": problems(name, setup.scenario.game),
        }
        for name, setup in setups.items()
    ]
    if as_json:
        print_json(listed)
    else:
        width = max(len(name) for name in setups)
        for number, game in enumerate(sorted({item["game"] for item in listed})):
            say("\n" * (number > 0) + game, "bold")
            own = [item for item in listed if item["game"] == game]
            print_list([(item["name"], item["description"]) for item in own], width)
        for item in listed:
            for problem in item["problems"][:1]:
                say(f"{item['name']} cannot be played under these rules: {problem}", "yellow")


def print_log(log: list["Line"]) -> None:
    lines = []
    for line in log:
        style = _STYLES.get(line.style) or ("" if line.side is None else _SIDE_STYLES[line.side])
        text = plain("  " * line.depth + line.text, style)
        if line.rule:
            text += plain(f"  [{line.rule}]", "dim not bold")
        lines += [plain("")] * (line.depth == 0) + [text]
    print_lines([*lines, plain("")])


def _verdict(record: "Record", quiet: bool) -> str:
    """The goals are listed only in place of the log, which ends with them."""
    from firecon.draw.log import take_backs_told

    if record.result is None:
        return f"{record.name}: not finished."
    result = record.result
    score = ", ".join(f"{side} {points}" for side, points in result["score"].items())
    winner = "a draw" if result["winner"] is None else f"won by {result['winner']}"
    if record.resigned is not None:
        winner += f" when {record.sides[record.resigned]} resigned"
    seed = "" if record.last_seed() is None else f" Seed {record.last_seed()}."
    retry = f" A retry from turn {record.retries[-1].turn}." if record.retries else ""
    when = f"on turn {result['turns']}" if result["turns"] else "before turn 1"
    summary = f"{record.name}: {winner} {when}{take_backs_told(record)} ({score}).{retry}{seed}"
    if "reason" not in result:
        return summary
    how = f"A {grade} victory" if (grade := result.get("grade")) else "The reason"
    goals = [
        f"{goal['side']} goal, {goal['text']}: {'met' if goal['met'] else 'not met'}."
        for goal in result.get("goals", [])
    ]
    return "\n".join([summary, f"{how}: {result['reason']}.", *goals * quiet])


def show_battle(
    record: "Record",
    audience: int,
    source: str,
    report: Path | None,
    quiet: bool,
    as_json: bool,
    /,
    **more: object,
) -> None:
    with saving() as save:
        if report is not None:
            from firecon.draw.report import report_page
            from firecon.files.disk import write_text

            if not save(partial(write_text, report, report_page(record, audience, source))):
                report = None
        if as_json:
            blank = dict.fromkeys(("winner", "turns", "score", "grade", "reason", "goals"))
            result = {**blank, **(record.result or {})}
            resigned = None if record.resigned is None else record.sides[record.resigned]
            ending = {"finished": record.result is not None, "resigned": resigned}
            retries = record.model_dump(include={"retries", "take_backs"})  # no key for none
            print_json({**result, "seed": record.last_seed(), **retries, **ending, **more})
            return
        if not quiet:
            from firecon.draw.log import battle_log

            print_log(battle_log(record, audience, source))
        say(_verdict(record, quiet), "bold")
        if report is not None:
            say(f"Report: {report.resolve().as_uri()}")


def save_and_show(
    record: "Record", path: Path, audience: int, report: Path | None, quiet: bool, as_json: bool
) -> None:
    from firecon.files.records import write_record

    with saving() as save:
        saved = str(path) if save(lambda: write_record(path, record)) else None
        show_battle(record, audience, str(path), report, quiet, as_json, record=saved)
        if saved and not as_json:
            say(f"Record: {path}")


def battle(
    scenario: Annotated[str | None, SCENARIO] = None,
    fleets: Fleets = None,
    seed: Seed = None,
    captains: Annotated[str | None, CAPTAINS] = None,
    rules: Rules = None,
    source: Annotated[
        Path | None,
        option("RECORD", "Retry this record's battle from --turn, with new dice.", "--from"),
    ] = None,
    turn: Annotated[int | None, option("N", "The turn to retry from.")] = None,
    record: RecordFile = None,
    report: Report = None,
    side: Side = None,
    quiet: Quiet = False,
    as_json: AsJson = False,
) -> None:
    """Fight one battle between computer captains. Print its log and save its record."""
    from firecon.battles.battle import Battle
    from firecon.battles.captains import DEFAULT_CAPTAINS, bot_paths, find_captains
    from firecon.draw.log import audience_of
    from firecon.files.disk import refuse_to_overwrite
    from firecon.files.home import new_record_path
    from firecon.files.records import read_record
    from firecon.files.scenarios import find_scenario

    chosen = None if captains is None else find_captains(captains)
    if source is None and turn is None:
        setup = find_scenario(scenario_or_fleets(scenario, fleets), rules or [])
        for note in setup.basis.notes:
            say(note, "yellow", errors=True)
        begun, inputs = Battle(setup, seed, chosen or DEFAULT_CAPTAINS), setup.paths
    elif source is None or turn is None:
        raise InputError("", "--from and --turn go together, as in --from battle.json --turn 3")
    elif scenario is not None or fleets or rules:
        raise InputError("", "--from takes no scenario and no --rules: the record holds its own")
    else:
        original = Battle.resumed(read_record(source), str(source))
        begun, inputs = original.fork(turn, seed, chosen), (source,)
    audience = audience_of(side, begun.info.sides)
    path = record or new_record_path(begun.info.name)
    refuse_to_overwrite(filter(None, (record, report)), [*inputs, *bot_paths(chosen or [])])
    save_and_show(begun.finish(), path, audience, report, quiet, as_json)


def replay(
    record: Annotated[Path, argument("RECORD", "A battle's record.")],
    verify: Annotated[
        bool, flag("--verify", "Check the record by playing its orders and dice again.")
    ] = False,
    rules: Annotated[list[Path] | None, typer.Option(hidden=True)] = None,
    report: Report = None,
    side: Side = None,
    quiet: Quiet = False,
    as_json: AsJson = False,
) -> None:
    """Show a recorded battle again."""
    from firecon.battles.replay import verify as first_fault
    from firecon.core.version import VERSION
    from firecon.draw.log import audience_of
    from firecon.files.disk import refuse_to_overwrite
    from firecon.files.records import last_proof, read_record

    refuse_to_overwrite([report] if report else [], [record])
    stored = read_record(record)
    if rules:  # taken, so that a script can give every command the same options
        say("--rules is not used: a record holds the rules it was fought under.", errors=True)
    audience = audience_of(side, stored.sides)
    present = partial(show_battle, stored, audience, str(record))
    if not verify:
        present(report, quiet, as_json)
        return
    fault = first_fault(stored, str(record))
    if fault is not None:
        if as_json:
            present(None, quiet, as_json, verified=False, fault=fault)
        say(f"{record} does not verify: {fault}.", "bold red", errors=True)
        raise typer.Exit(1)
    unchecked = [] if stored.resigned is None else ["resigned", "winner"]
    present(report, quiet, as_json, verified=True, unchecked=unchecked)
    if as_json:
        return
    extent = " up to the resignation" if unchecked else ""
    maker = "" if stored.engine == VERSION else f" Firecon {stored.engine} made it."
    checked = f"its {len(stored.orders)} orders and dice give this battle{extent}"
    say(f"Verified: {checked}.{maker}", "green")
    for retry in stored.retries:
        source = "a key of its own" if retry.proof else f"seed {retry.seed}"
        say(f"It is a retry from turn {retry.turn}, with new dice from {source}.", "yellow")
    if unchecked:
        say("Firecon cannot check who resigned, and so cannot check who won.", "yellow")
    if proof := last_proof(stored.proof, stored.retries):
        say(f"The key's hash, as shown before play, should be {proof.commitment}")
        names = [*stored.sides, *(f"Seat {n}" for n in range(2, len(proof.values)))]
        for name, value in zip(names, proof.values, strict=False):
            say(f"The random value of {name} should be {value}")
