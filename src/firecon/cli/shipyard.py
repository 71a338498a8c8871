"""The commands for designs and their files: `ships`, `check`, `sheet`, `convert` and `schema`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firecon.cli.club_formats import Format, check_format
from firecon.cli.library import SavedShips
from firecon.cli.options import Edition, Rules, argument, option
from firecon.cli.scenario_check import check_scenarios, is_scenario
from firecon.cli.terminal import AsJson, number, print_json, print_table, say
from firecon.files.errors import InputError, quoted, suggestion

if TYPE_CHECKING:
    from firecon.files.house_rules import HouseRules
    from firecon.files.thrust.fleets import FleetShip
    from firecon.files.thrust.ships import ShipForm
    from firecon.thrust.design.construction import Bill, Line
    from firecon.thrust.design.rules import Rules as RulesInForce


def _facts(ship: "ShipForm", bill: "Bill", rules: "RulesInForce") -> dict[str, object]:
    from firecon.files.thrust.catalogue import is_fan
    from firecon.thrust.design.sheet import unplayable

    return {
        "name": ship.name,
        "faction": ship.faction,
        "type": ship.type,
        "edition": ship.edition,
        "valid": not bill.problems,
        "problems": bill.problems,
        "mass": ship.mass,
        "mass_used": number(bill.mass_used),
        "npv": number(bill.npv),
        "cpv": number(bill.cpv),
        "npv_loaded": number(bill.npv_loaded),
        "cpv_loaded": number(bill.cpv_loaded),
        "hull_rows": bill.hull_rows,
        "crew_boxes": bill.crew_boxes,
        "unplayable": unplayable(ship.build(), rules),
        "unknown": [system.name for system in ship.unknown],
        "erratum": ship.erratum or None,
        "source": ship.source.citation() if ship.source else None,
        "fan": is_fan(ship.source),
    }


def ships(
    words: Annotated[
        list[str] | None, typer.Argument(help="List only ships with these in their name or type.")
    ] = None,
    fan: Annotated[
        bool, typer.Option(help="List fan designs as well as the Fleet Books' own.")
    ] = True,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """List the catalogue's ships and your own."""
    from firecon.files.forms import as_lookup
    from firecon.files.thrust.catalogue import CREDIT, catalogue, every_ship
    from firecon.files.thrust.rules import load_rules
    from firecon.thrust.design.construction import price
    from firecon.thrust.design.ship_design import EDITION_NAMES
    from firecon.thrust.scenario import GAME

    in_force = load_rules(rules or [])
    every = every_ship()
    factions = {as_lookup(ship.faction) for ship in every}
    listed = []
    saved = SavedShips(in_force)
    published = [(s.build().full_name(), s) for s in (every if fan else catalogue(fan=False))]
    for name, ship in published + saved.designs:
        design = ship.build()
        text = as_lookup(f"{name}/{design.type}")
        if all(
            word == as_lookup(ship.faction) if word in factions else word in text
            for word in map(as_lookup, words or [])
        ):
            facts = _facts(ship, price(design, in_force), in_force)
            listed.append({**facts, "name": name, "game": GAME})
    if as_json:
        print_json(listed)
        return
    listed = [facts | {"edition": EDITION_NAMES[str(facts["edition"])]} for facts in listed]
    columns = ("name", "type", "edition", "mass", "npv", "cpv")
    notes = {"fan": "fan", "unplayable": "priced only", "problems": "illegal", "erratum": "erratum"}
    notes["unknown"] = "inert systems"
    print_table(
        ["Ship", "Type", "Edition", ">Mass", ">NPV", ">CPV", "Note"],
        [
            [*(s[key] for key in columns), ", ".join(n for key, n in notes.items() if s[key])]
            for s in listed
        ],
    )
    saved.print_others(words or [])
    say(f"\n{len(listed)} designs. {CREDIT}", "dim")


def _rows(lines: list["Line"]) -> list[list[object]]:
    return [
        [
            f"{line.count} × {line.item}" if line.count > 1 else line.item,
            number(line.mass) or "",
            number(line.npv),
            number(line.cpv),
            line.working,
        ]
        for line in lines
    ]


def _print_bill(
    fleet_ship: "FleetShip", bill: "Bill", craft: list["Line"], facts: dict[str, Any], first: bool
) -> None:
    from firecon.thrust.design.ship_design import EDITION_NAMES

    ship, missing = fleet_ship.design, facts["unplayable"]
    own_name = "" if fleet_ship.name == ship.name else fleet_ship.name
    title = ", ".join(filter(None, [own_name, ship.build().full_name(), ship.type]))
    title += f" ({EDITION_NAMES[ship.edition]})"
    say(title if first else f"\n{title}", "bold")
    print_table(
        ["Item", ">Mass", ">NPV", ">CPV", "Sum"],
        _rows(bill.lines),
        ["Total", f"{bill.mass_used:g} of {ship.mass}", number(bill.npv), number(bill.cpv), ""],
    )
    if craft:
        print_table(["Load-out", ">Mass", ">NPV", ">CPV", "Sum"], _rows(craft))
        carried = "load-out" if fleet_ship.loadout.gunboats else "fighters"
        say(f"With its {carried}: NPV {facts['npv_loaded']}, CPV {facts['cpv_loaded']}")
    crew = ", ".join(map(str, bill.crew_boxes))
    say(f"Hull rows {'/'.join(map(str, bill.hull_rows))}" + (crew and f"; crew in boxes {crew}"))
    if ship.source:
        remark = " (a fan design, from fullthrust.star-ranger.com)" if facts["fan"] else ""
        say(f"Source: {facts['source']}{remark}", "dim")
    if any(fitting.arcs_assumed for fitting in ship.systems):
        say("Some arcs are assumed: the sources leave them in doubt.", "dim")
    if ship.erratum:
        say(f"Erratum: {ship.erratum}", "yellow")
    for note in facts["notes"]:
        say(note, "yellow")
    if missing:
        say(f"Priced only. Firecon cannot play yet: {', '.join(missing)}", "yellow")
    say("Illegal:" if bill.problems else "Legal.", "bold red" if bill.problems else "green")
    for problem in bill.problems:
        say(f"  {problem}", "red")


def _hints(ship: "ShipForm", rules: "RulesInForce", files: list["HouseRules"]) -> list[str]:
    from firecon.files.thrust.rules import for_another_edition
    from firecon.thrust.design.advice import book_hull_saving

    hints = for_another_edition(files, ship.edition, rules.edition)
    if (saved := book_hull_saving(ship.build(), rules)) > 0:
        hints.append(
            "A hull this small is priced as a 3-row hull. "
            f"Set book_hull = true to pay the Fleet Book's price, which is {saved:g} less."
        )
    return hints


def check(
    names: Annotated[
        list[str],
        argument("SHIP...", "Ship, fleet or scenario files, share codes or catalogue names."),
    ],
    edition: Edition = None,
    rules: Rules = None,
    as_json: AsJson = False,
    format: Format = None,
) -> None:
    """Price and check ships, or check a scenario.

    It shows each ship's sums, and says whether the ship is legal. With --format it gives each
    fleet's verdict instead.
    """
    from firecon.files.thrust.club_formats import find_format, with_format_rules
    from firecon.files.thrust.fleet_reading import find_all
    from firecon.files.thrust.fleets import in_edition, left_out_notes
    from firecon.files.thrust.rules import load_rules
    from firecon.thrust.design.construction import price

    if edition is None and format is None and all(map(is_scenario, names)):
        check_scenarios(names, rules or [], as_json)
        return
    house = with_format_rules(format, rules or [])
    in_force = load_rules(house, edition)
    listed: list[dict[str, object]] = []
    legal = True
    club = None if format is None else find_format(format, in_force, house)
    show_sums = not as_json and club is None
    for fleet in (fleets := in_edition(find_all(names, in_force), edition, in_force)):
        for fleet_ship in fleet.ships:
            bill = price(fleet_ship.design.build(), in_force)
            craft = fleet_ship.loadout.bill(fleet_ship.design.build(), in_force)
            bill.problems.extend(craft.problems)
            npv, cpv = map(number, fleet_ship.points(in_force))
            facts = _facts(fleet_ship.design, bill, in_force) | {
                "npv_loaded": npv,
                "cpv_loaded": cpv,
                "gunboat_points": number(craft.gunboats),
                "ship_name": fleet_ship.name,
                "fleet": fleet.name or None,
                "notes": [
                    *fleet_ship.notes,
                    *bill.notes,
                    *_hints(fleet_ship.design, in_force, house),
                ],
            }
            legal &= not bill.problems
            if show_sums:
                _print_bill(fleet_ship, bill, craft.lines, facts, first=not listed)
            listed.append(facts)
        for note in left_out_notes([fleet]):
            say(note, "bold red", errors=True)
            legal = False
        total = number(fleet.total(in_force))
        over = fleet.limit is not None and total > fleet.limit
        legal &= not over
        if fleet.name and (over or show_sums):
            summary = f"{fleet.name}: {len(fleet.ships)} ships, {total} {fleet.points.upper()}"
            if fleet.limit is not None:
                summary += f", {'over' if over else 'within'} its limit of {fleet.limit:g}"
            say("\n" * show_sums + f"{summary}.", "bold red" if over else "bold", errors=as_json)
    if club:
        legal &= check_format(fleets, club, in_force, listed, as_json)
    if as_json:
        print_json(listed)
    if not legal:
        raise typer.Exit(1)


def _wrote(file: Path, count: int, noun: str, notes: list[str], as_json: bool, **more: str) -> None:
    if as_json:
        print_json({"file": str(file), f"{noun}s": count, **more, "notes": notes})
        return
    for note in notes:
        say(note, "yellow")
    say(f"Wrote {count} {noun}{'s' * (count != 1)} to {file}")


def sheet(
    ships: Annotated[
        list[str],
        argument(
            "SHIP...",
            "Ships, fleets or scenarios. Name a Galactica ship as in Galactica/Battlestar.",
        ),
    ],
    output: Annotated[Path, option("FILE", "The file to write: .pdf or .svg.", "--output", "-o")],
    paper: Annotated[str, option("SIZE", "a4 or letter.")] = "a4",
    rules: Rules = None,
    edition: Edition = None,
    as_json: AsJson = False,
) -> None:
    """Draw the sheets for ships, fleets or scenarios."""
    from firecon.draw.sheets.packs import write_sheets

    paper = paper.casefold()
    pages, notes = write_sheets(ships, output, paper, rules or [], edition)
    _wrote(output, pages, "page", notes, as_json, paper=paper)


def convert(
    ship: Annotated[str, argument("FILE", "A ship or fleet, or a battle's record with --side.")],
    output: Annotated[
        Path,
        option(
            "FILE",
            "The file to write: .toml (Firecon), .json (ftLibShip) or .txt (a forum post).",
            "--output",
            "-o",
        ),
    ],
    side: Annotated[
        str | None, option("NAME", "With a record, write this side's surviving ships as a fleet.")
    ] = None,
    edition: Edition = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Convert a ship or fleet to another format or edition."""
    from firecon.cli.survivors import fleets_to_convert
    from firecon.files.disk import refuse_to_overwrite, write_text
    from firecon.files.house_rules import files_of
    from firecon.files.thrust.exporting import as_ftlibship, as_toml
    from firecon.files.thrust.fleets import in_edition
    from firecon.files.thrust.rules import load_rules
    from firecon.files.thrust.stat_blocks.writing import as_text

    suffix = output.suffix.casefold()
    if suffix not in (".toml", ".json", ".txt"):
        endings = ".toml for Firecon, .json for ftLibShip, or .txt for text"
        raise InputError(str(output), f"should end in {endings}")
    in_force = load_rules(rules or [], edition)
    found = fleets_to_convert(ship, side, in_force, output)
    if isinstance(found, int):
        _wrote(output, found, "unit", ["It is a side, to paste into a scenario."], as_json)
        return
    fleets = in_edition(found, edition, in_force)
    paths = [path for fleet in fleets for path in fleet.paths]
    refuse_to_overwrite([output], paths + files_of(rules or []))
    write = as_text if suffix == ".txt" else as_ftlibship
    text, remarks = as_toml(fleets) if suffix == ".toml" else write(fleets, in_force)
    write_text(output, text)
    written = [each for fleet in fleets for each in fleet.ships]
    notes = [f"{each.name}: {note}" for each in written for note in each.notes]
    _wrote(output, len(written), "ship", list(dict.fromkeys(notes + remarks)), as_json)
    if any(fleet.left_out for fleet in fleets):
        raise typer.Exit(1)


def schema(
    name: Annotated[
        str,
        argument(
            "FORMAT",
            "ship, fleet, club-format, scenario, campaign, house-rules, galactica-scenario or "
            "quick-scenario.",
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Print a file format's JSON Schema, for an editor."""
    from firecon.files.schemas import FORMS, schema_text

    if name.casefold() not in FORMS:
        raise InputError("", f"{quoted(name)} is not a format{suggestion(name, FORMS)}")
    print(schema_text(name.casefold()), end="")
