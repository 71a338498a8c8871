"""`ships` and `check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from firecon.cli.options import Rules
from firecon.cli.terminal import AsJson, number, print_json, print_table, say

if TYPE_CHECKING:
    from firecon.files.thrust.fleets import FleetShip
    from firecon.files.thrust.ships import ShipForm
    from firecon.thrust.design.construction import Bill
    from firecon.thrust.design.rules import Rules as RulesInForce


def _facts(ship: "ShipForm", bill: "Bill", rules: "RulesInForce") -> dict[str, object]:
    from firecon.files.thrust.catalogue import is_fan
    from firecon.thrust.design.sheet import unplayable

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
    """List the catalogue of Fleet Book and fan designs."""
    from firecon.files.forms import as_lookup
    from firecon.files.thrust.catalogue import CREDIT, catalogue
    from firecon.files.thrust.rules import load_rules
    from firecon.thrust.design.construction import price
    from firecon.thrust.scenario import GAME

    in_force = load_rules(rules or [])
    every = catalogue()
    factions = {as_lookup(ship.faction) for ship in every}
    listed = []
    for ship in every if fan else catalogue(fan=False):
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
    notes = {"fan": "fan", "unplayable": "priced only", "problems": "illegal", "erratum": "erratum"}
    print_table(
        ["Ship", "Type", ">Mass", ">NPV", ">CPV", "Note"],
        [
            [*(s[key] for key in columns), ", ".join(n for key, n in notes.items() if s[key])]
            for s in listed
        ],
    )
    say(f"\n{len(listed)} designs. {CREDIT}", "dim")


def _print_bill(
    fleet_ship: "FleetShip", bill: "Bill", facts: dict[str, object], first: bool
) -> None:
    ship, missing = fleet_ship.design, facts["unplayable"]
    own_name = "" if fleet_ship.name == ship.name else fleet_ship.name
    title = ", ".join(filter(None, [own_name, ship.build().full_name(), ship.type]))
    say(title if first else f"\n{title}", "bold")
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
    if facts["npv_loaded"] != bill.npv:
        say(f"With its fighters: NPV {facts['npv_loaded']}, CPV {facts['cpv_loaded']}")
    crew = ", ".join(map(str, bill.crew_boxes))
    say(f"Hull rows {'/'.join(map(str, bill.hull_rows))}" + (crew and f"; crew in boxes {crew}"))
    if ship.source:
        remark = " (a fan design, from fullthrust.star-ranger.com)" if facts["fan"] else ""
        say(f"Source: {facts['source']}{remark}", "dim")
    if any(fitting.arcs_assumed for fitting in ship.systems):
        say("Some arcs are assumed: the sources leave them in doubt.", "dim")
    if ship.erratum:
        say(f"Erratum: {ship.erratum}", "yellow")
    for note in fleet_ship.notes:
        say(note, "yellow")
    if isinstance(missing, list) and missing:
        say(f"Priced only. Firecon cannot play yet: {', '.join(missing)}", "yellow")
    say("Illegal:" if bill.problems else "Legal.", "bold red" if bill.problems else "green")
    for problem in bill.problems:
        say(f"  {problem}", "red")


def check(
    names: Annotated[
        list[str],
        typer.Argument(
            metavar="SHIP...", help="Ship or fleet files, share codes or catalogue names."
        ),
    ],
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Price designs, with the sums, and say whether they are legal."""
    from firecon.files.thrust.fleets import find_all
    from firecon.files.thrust.rules import load_rules
    from firecon.thrust.design.construction import price

    in_force = load_rules(rules or [])
    listed: list[dict[str, object]] = []
    legal = True
    for fleet in find_all(names, in_force):
        for fleet_ship in fleet.ships:
            bill = price(fleet_ship.design.build(), in_force)
            npv, cpv = map(number, fleet_ship.points(in_force))
            facts = _facts(fleet_ship.design, bill, in_force) | {
                "npv_loaded": npv,
                "cpv_loaded": cpv,
            }
            facts |= {
                "ship_name": fleet_ship.name,
                "fleet": fleet.name or None,
                "notes": fleet_ship.notes,
            }
            legal &= not bill.problems
            if not as_json:
                _print_bill(fleet_ship, bill, facts, first=not listed)
            listed.append(facts)
        total = number(fleet.total(in_force))
        over = fleet.limit is not None and total > fleet.limit
        legal &= not over
        if fleet.name and (over or not as_json):
            limit = (
                ""
                if fleet.limit is None
                else f", {'over' if over else 'within'} its limit of {fleet.limit:g}"
            )
            summary = (
                f"{fleet.name}: {len(fleet.ships)} ships, {total} {fleet.points.upper()}{limit}."
            )
            say(f"\n{summary}", "bold red" if over else "bold", errors=as_json)
    if as_json:
        print_json(listed)
    if not legal:
        raise typer.Exit(1)
