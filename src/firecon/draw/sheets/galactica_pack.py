"""A Galactica side's pack: briefing, roster, flights, sheets and charts."""

import math
from functools import partial
from itertools import chain

from firecon.draw.sheets import galactica_charts as charts
from firecon.draw.sheets.boxes import BOX, box
from firecon.draw.sheets.figures import Figure, flow, framed, stack
from firecon.draw.sheets.hex_scenario_pages import side_head
from firecon.draw.sheets.pages import COLUMNS, Paper, Piece
from firecon.draw.sheets.starting_damage import boxes_crossed_off
from firecon.draw.sheets.tables import Cell, Column, table
from firecon.draw.sheets.unit_sheet import FORM, Chart, drawing, full_sheet, small_sheet
from firecon.files.printable import Counter, GalacticaSide
from firecon.galactica.charts import TOP_SPEED
from firecon.galactica.designs import FLIGHT, SHIP, Design

_TURNS_ACROSS = 8
_MOST_TURNS = 24  # that get a column in the energy forms
_SMALL = 250.0, 310.0  # the largest outline that shares a page


def _boxes(role: str, count: int, width: float) -> Figure:
    return flow([box(role, n) for n in range(count)], width)


def _flights(side: GalacticaSide, flights: list[Counter], width: float) -> list[Figure]:
    counted = side.scenario is not None and side.scenario.setup.options.ammunition
    turbos = any(unit.design.turbos for unit in flights)
    columns: list[Column] = [("Flight", 173 - 47 * (turbos + counted))]
    columns += [("Turbos", 47)] * turbos + [("Ammo", 47)] * counted
    columns.append(("Damage points, by fighter", 366))
    rows: list[list[Cell]] = []
    for unit in flights:
        fighter = _boxes("damage", unit.design.damage_points, 25 * BOX)
        fighter.put(framed(Figure(0, fighter.height), fighter.width, 0, pen=1.5), 0, 0)
        rows.append(
            [
                ", ".join([f"{unit.tag} {unit.name}".strip(), *unit.notes]),
                *[_boxes("turbo", unit.design.turbos, 3 * BOX)] * turbos,
                *[_boxes("ammunition", side.values.ammunition, 3 * BOX)] * counted,
                flow([fighter] * unit.fighters, 361, (3.5, 2)),
            ]
        )
    notes = [f"A turbo adds {side.values.turbo_speed} to top speed for a turn."] * turbos
    if counted:
        notes.append("Each attack spends a box of ammunition, which a refit restores (GAL-FTR-7).")
    return table("Flights", columns, rows, width, note=" ".join(notes), least=BOX + 6)


def _fighters(flights: list[Counter], width: float) -> Figure:
    designs = {unit.design.key: unit.design for unit in flights}.values()
    columns: list[Column] = [("Fighter", 7), ("^Speed", 3), ("^Dogfight", 4), ("^Guns", 2.6)]
    columns.append(("Values", 9))
    rows = [
        [
            d.name,
            str(d.top_speed),
            str(d.dogfight),
            f"{d.gun_modifier:+}".replace("+0", "0"),
            d.origin,
        ]
        for d in designs
    ]
    modes = charts.turn_modes(flights[0].design, TOP_SPEED, width)
    return stack([*table("Fighters", columns, rows, width), modes], 3)


def _roster(side: GalacticaSide, width: float) -> list[Figure]:
    ordered = any(unit.orders for unit in side.units)
    columns: list[Column] = [("No.", 1.3), ("Unit", 4.5), ("Design", 4), ("Starts", 7)]
    columns += [*[("Standing orders", 7)] * ordered, (">Points", 1.6)]
    rows = [
        [
            unit.tag,
            unit.name,
            unit.design.name + f" ×{unit.fighters}" * (unit.fighters > 0),
            unit.start,
            *[unit.orders] * ordered,
            str(unit.points),
        ]
        for unit in side.units
    ]
    totals = ["", "Total", *[""] * (len(columns) - 3), str(sum(u.points for u in side.units))]
    return table("Order of battle", columns, rows, width, totals=totals, tallest=500)


def _weapon_charts(design: Design) -> list[Chart]:
    return [Chart(partial(charts.weapon_chart, gun)) for gun in charts.weapon_kinds(design.guns)]


def _charts(design: Design, title: str, turns: int) -> list[Chart]:
    """The energy form and the weapon charts, and then the forms for later turns."""
    numbers = range(1, min(turns, _MOST_TURNS) + 1)
    across = math.ceil(len(numbers) / math.ceil(len(numbers) / _TURNS_ACROSS))
    first, *later = (
        Chart(partial(charts.energy_form, title, design, numbers[n : n + across]), FORM)
        for n in range(0, len(numbers), across)
    )
    return [first, *_weapon_charts(design), *later]


def _is_small(drawn: Figure) -> bool:
    return drawn.width <= _SMALL[0] and drawn.height <= _SMALL[1]


def _page(unit: Counter, drawn: Figure, turns: int, paper: Paper) -> tuple[Figure, list[Chart]]:
    wanted = _charts(unit.design, unit.tag or unit.name, turns)
    return full_sheet(unit, drawn, wanted, paper.across(COLUMNS), paper.depth)


def lone_sheet(unit: Counter) -> Figure:
    drawn, paper = drawing(unit.design), Paper("a4")
    if _is_small(drawn):
        return small_sheet(unit, drawn, _weapon_charts(unit.design), paper.across(6))
    return _page(unit, drawn, _TURNS_ACROSS, paper)[0]


def _sheets(units: list[Counter], turns: int, paper: Paper) -> list[Piece]:
    """The full pages, the small sheets, and then the forms and charts that those lack."""
    half = paper.across(6)
    designs = {id(unit.design): unit.design for unit in units}
    drawings = {key: drawing(design) for key, design in designs.items()}
    pages, small, loose = [], [], []
    shared: dict[int, list[Chart]] = {}
    for unit in units:
        design, drawn = unit.design, drawings[id(unit.design)]
        drawn = boxes_crossed_off(drawn, unit.damage) if unit.damage else drawn
        if not _is_small(drawn):
            page, left_over = _page(unit, drawn, turns, paper)
            pages.append(page)
            loose += left_over
        elif design.civilian:  # like civilians spend alike, so they share an energy form
            small.append(small_sheet(unit, drawn, [], half))
            shared[id(design)] = _charts(design, f"each {design.name}", turns)
        else:
            small.append(
                small_sheet(unit, drawn, _charts(design, unit.tag or unit.name, turns), half)
            )
    pieces = paper.fixed(pages, COLUMNS) + paper.fixed(small, 6)
    for chart in chain(loose, *shared.values()):
        span = 6 if chart.least else 3
        pieces += paper.fixed([chart.draw(paper.across(span))], span)
    return pieces


def galactica_pack(side: GalacticaSide, paper: Paper) -> list[Figure]:
    full, half = paper.across(COLUMNS), paper.across(6)
    setup = side.scenario.setup if side.scenario else None
    turns = setup.turns if setup else _TURNS_ACROSS
    flights = [unit for unit in side.units if unit.design.kind == FLIGHT]
    sheeted = [unit for unit in side.units if unit.design.kind != FLIGHT]
    head = [side_head(side, full), *_roster(side, full)] if setup or side.units[1:] else []
    head += _flights(side, flights, full) if flights else []
    pieces = paper.fixed([figure for figure in head if figure.parts], COLUMNS)
    if flights:
        pieces += paper.fixed(
            [_fighters(flights, half), *charts.flight_table(side.values, half)], 6
        )
    if setup and any(setup.squads):
        options = setup.options
        pieces += paper.fixed(charts.dive_table(options, half) + charts.hit_table(options, half), 6)
    pieces += _sheets(sheeted, turns, paper)
    if any(unit.design.kind == SHIP for unit in sheeted):
        pieces += paper.fixed(charts.allocation_chart(full), COLUMNS)
    pieces += paper.fixed(charts.impulse_chart(full), COLUMNS)
    if with_qse := sum(unit.qse for unit in side.units):
        pieces += paper.fixed(charts.plot_form(with_qse, turns, full), COLUMNS)
    return paper.pack(pieces, side.name)
