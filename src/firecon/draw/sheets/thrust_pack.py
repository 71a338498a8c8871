"""A Full Thrust fleet's pack: roster, sheets, orders chart and quick reference."""

from itertools import zip_longest

from firecon.draw.sheets.continuum_reference import continuum_reference
from firecon.draw.sheets.figures import Figure
from firecon.draw.sheets.pages import COLUMNS, Paper
from firecon.draw.sheets.reference import fighters_reference, rules_reference, systems_reference
from firecon.draw.sheets.scenario_map import deploys
from firecon.draw.sheets.scenario_pages import side_head
from firecon.draw.sheets.ship_sheet import ShipSheet, edition_words
from firecon.draw.sheets.tables import Column, table
from firecon.draw.words import counted, listed
from firecon.files.printable import ThrustSide
from firecon.thrust.design.ship_design import CONTINUUM

_TURNS_ACROSS = 12
_MOST_TURNS = 36  # that get a column in the orders charts


def _roster(side: ThrustSide, sheets: list[ShipSheet], width: float) -> list[Figure]:
    columns: list[Column] = [("No.", 4), ("Ship", 24), ("Class", 22), ("Type", 20), (">Thrust", 6)]
    columns += [(f">{name}", 6.5) for name in ("Mass", "Hull", "Groups", "NPV", "CPV")]
    figures = [
        (s.design.mass, s.design.hull, len(s.groups) + len(s.squadrons), *s.points) for s in sheets
    ]
    rows = [
        [
            sheet.tag,
            sheet.fleet_ship.name + " (illegal)" * bool(sheet.problems),
            sheet.design.full_name(),
            sheet.design.type,
            f"{sheet.design.thrust}{'A' * sheet.plan.advanced}",
            *(f"{number:.10g}" for number in numbers),
        ]
        for sheet, numbers in zip(sheets, figures, strict=True)
    ]
    sums = [f"{sum(column):.10g}" for column in zip(*figures, strict=True)]
    totals = ["", counted(len(sheets), "ship"), "", "", "", *sums]
    fleet = side.fleet
    note = fleet.description
    if fleet.limit is not None:
        spare = fleet.limit - fleet.total(side.rules)
        state = f"{abs(spare):.10g} {'over' if spare < 0 else 'to spare'}"
        note = f"Limit {fleet.limit:.10g} {fleet.points.upper()}: {state}. {note}"
    if short := list(dict.fromkeys(sheet.fleet_ship.name for sheet in sheets if sheet.unpriced)):
        note = f"The points leave out unknown systems on {listed(short)}. {note}"
    if fleet.left_out:
        note = f"{counted(len(fleet.left_out), 'ship')} of the import could not be read. {note}"
    title = "Roster" if side.scenario else fleet.name or "Roster"
    title += f" · {edition_words(fleet.edition)}"
    return table(title, columns, rows, width, totals=totals, note=note)


def _orders_row(side: ThrustSide, sheet: ShipSheet, turns: range) -> list[str]:
    """The turns before a ship takes orders are struck out."""
    name, ship = f"{sheet.tag} {sheet.fleet_ship.name}".strip(), sheet.start
    if side.scenario is None or ship is None:
        return [name, "", *[""] * len(turns)]
    first = ship.returns_on + ship.start.by_ftl
    start = f"C{ship.course} V{ship.velocity}" * (max(1, first) in turns)
    if deploys(side.scenario.table, ship):
        start = ""
    return [name, start, *("—" * (turn < first) for turn in turns)]


def _orders(side: ThrustSide, sheets: list[ShipSheet], width: float) -> list[Figure]:
    last = min(side.scenario.table.turns, _MOST_TURNS) if side.scenario else _TURNS_ACROSS
    turns = range(1, last + 1)
    runs = [turns[n : n + _TURNS_ACROSS] for n in range(0, last, _TURNS_ACROSS)]
    return [figure for run in runs for figure in _orders_chart(side, sheets, run, width)]


def _orders_chart(
    side: ThrustSide, sheets: list[ShipSheet], turns: range, width: float
) -> list[Figure]:
    columns: list[Column] = [("Ship", 2.1), ("^Start", 0.8), *((f"^{n}", 1) for n in turns)]
    rows = [_orders_row(side, sheet, turns) for sheet in sheets]
    title = "Orders, and the new velocity"
    return table(title, columns, rows, width, least=17, grid=True, tallest=420)


def thrust_pack(side: ThrustSide, paper: Paper) -> list[Figure]:
    fleet_ships = side.fleet.ships
    lone = len(fleet_ships) == 1 and not side.fleet.name
    scenario = side.scenario
    starts = [ship for ship in scenario.ships if ship.side == side.number] if scenario else []
    sheets = [
        ShipSheet(fleet_ship, side.rules, ship.tag if ship else "" if lone else str(number), ship)
        for number, (fleet_ship, ship) in enumerate(zip_longest(fleet_ships, starts), 1)
    ]
    full, half = paper.across(COLUMNS), paper.across(COLUMNS // 2)
    head = side_head(scenario, side.number, full) if scenario else []
    head += _roster(side, sheets, full) if sheets and not lone else []
    pieces = paper.fixed(head, COLUMNS)
    drawn = [paper.sheet(sheet.least_width(), sheet.draw) for sheet in sheets]
    pieces += sorted(drawn, key=lambda piece: -piece.span)
    rules = side.rules.of(side.fleet.edition)
    title = fleet_ships[0].name if lone else side.fleet.name or "Fleet"
    title += f" · {edition_words(rules.edition)}"
    orders = paper.fixed(_orders(side, sheets, full), COLUMNS)
    if rules.edition == CONTINUUM:
        reference = continuum_reference(sheets, rules, side.vector, half)
        return paper.pack(pieces + orders, title, apart=paper.fixed(reference, COLUMNS // 2))
    pieces += paper.fixed(systems_reference(sheets, rules, half), COLUMNS // 2)
    pieces += paper.fixed(fighters_reference(sheets, half), COLUMNS // 2)
    pieces += paper.fixed(rules_reference(rules.options, side.vector, half), COLUMNS // 2)
    return paper.pack(pieces + orders, title)
