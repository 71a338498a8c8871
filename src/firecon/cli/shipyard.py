"""`ships` and `check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Rules
from firecon.cli.terminal import AsJson, number, print_json, print_table, say

if TYPE_CHECKING:
    from firecon.files.ships import ShipForm
    from firecon.thrust.construction import Bill
    from firecon.thrust.rules import Rules as RulesInForce


def _facts(ship: "ShipForm", bill: "Bill", rules: "RulesInForce") -> dict[str, object]:
    from firecon.thrust.sheet import unplayable

    return {
        "name": ship.name,
        "faction": ship.faction,
        "type": ship.type,
        "valid": not bill.problems,
        "problems": bill.problems,
        "mass": ship.mass,
        "mass_used": bill.mass_used,
        "npv": number(bill.npv),
        "cpv": number(bill.cpv),
        "npv_loaded": number(bill.npv_loaded),
        "cpv_loaded": number(bill.cpv_loaded),
        "hull_rows": bill.hull_rows,
        "crew_boxes": bill.crew_boxes,
        "unplayable": unplayable(ship.build(), rules),
        "erratum": ship.erratum or None,
    }


def ships(
    words: Annotated[
        list[str] | None, typer.Argument(help="List only ships with these in their name or type.")
    ] = None,
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """List the catalogue of published ships."""
    from firecon.files.catalogue import catalogue
    from firecon.files.forms import as_lookup
    from firecon.files.thrust_rules import load_rules
    from firecon.thrust.construction import price
    from firecon.thrust.scenario import GAME

    in_force = load_rules(rules or [])
    factions = {as_lookup(ship.faction) for ship in catalogue()}
    listed = []
    for ship in catalogue():
        design = ship.build()
        text = as_lookup(f"{design.full_name()}/{design.type}")
        if all(
            word == as_lookup(ship.faction) if word in factions else word in text
            for word in map(as_lookup, words or [])
        ):
            facts = _facts(ship, price(design, in_force), in_force)
            listed.append({**facts, "name": design.full_name(), "game": GAME})
    if as_json:
        print_json(listed)
        return
    columns = ("name", "type", "mass", "npv", "cpv")
    notes = {"unplayable": "priced only", "erratum": "erratum"}
    print_table(
        ["Ship", "Type", ">Mass", ">NPV", ">CPV", "Note"],
        [
            [*(s[key] for key in columns), ", ".join(n for key, n in notes.items() if s[key])]
            for s in listed
        ],
    )
    say(f"\n{len(listed)} designs, by Ground Zero Games and from the Star Ranger site.", "dim")


def _print_bill(ship: "ShipForm", bill: "Bill", missing: object) -> None:
    say(", ".join(filter(None, [ship.build().full_name(), ship.type])), "bold")
    print_table(
        ["Item", ">Mass", ">NPV", ">CPV", "Sum"],
        [
            [
                f"{line.count} × {line.item}" if line.count > 1 else line.item,
                line.mass or "",
                number(line.npv),
                number(line.cpv),
                line.working,
            ]
            for line in bill.lines
        ],
        ["Total", f"{bill.mass_used} of {ship.mass}", number(bill.npv), number(bill.cpv), ""],
    )
    if bill.npv_loaded != bill.npv:
        say(f"With standard fighters: NPV {number(bill.npv_loaded)}, CPV {number(bill.cpv_loaded)}")
    crew = ", ".join(map(str, bill.crew_boxes))
    say(f"Hull rows {'/'.join(map(str, bill.hull_rows))}" + (crew and f"; crew in boxes {crew}"))
    if ship.source:
        page = f", page {ship.source.page}" if ship.source.page else ""
        say(f"Source: {ship.source.book}{page}", "dim")
    if any(fitting.arcs_assumed for fitting in ship.systems):
        say("Some arcs are assumed: the sources leave them in doubt.", "dim")
    if ship.erratum:
        say(f"Erratum: {ship.erratum}", "yellow")
    if isinstance(missing, list) and missing:
        say(f"Priced only. Firecon cannot play yet: {', '.join(missing)}", "yellow")
    say("Illegal:" if bill.problems else "Legal.", "bold red" if bill.problems else "green")
    for problem in bill.problems:
        say(f"  {problem}", "red")


def check(
    names: Annotated[
        list[str], typer.Argument(metavar="SHIP...", help="Ship files, or catalogue names.")
    ],
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Price designs, with the sums, and say whether they are legal."""
    from firecon.files.catalogue import find_ship
    from firecon.files.errors import InputError
    from firecon.files.thrust_rules import load_rules
    from firecon.thrust.construction import price

    in_force = load_rules(rules or [])
    found = []
    errors = []
    for name in names:
        try:
            found.append(find_ship(name, in_force.systems))
        except InputError as error:
            errors += str(error).splitlines()
    if errors:
        raise InputError("", *errors)
    bills = [(ship, price(ship.build(), in_force)) for ship in found]
    if as_json:
        print_json([_facts(ship, bill, in_force) for ship, bill in bills])
    else:
        for count, (ship, bill) in enumerate(bills):
            if count:
                say()
            _print_bill(ship, bill, _facts(ship, bill, in_force)["unplayable"])
    if any(bill.problems for _, bill in bills):
        raise typer.Exit(1)
