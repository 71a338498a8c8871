"""A Galactica side's pack: roster, box sheets, flights, energy forms and charts."""

import functools

from firecon.draw.sheets import galactica_charts as charts
from firecon.draw.sheets.boxes import BOX, box_body, box_group
from firecon.draw.sheets.figures import Figure, flow, framed, rectangle, single, stack
from firecon.draw.sheets.lettering import heading, prose
from firecon.draw.sheets.pages import COLUMNS, Paper, Piece
from firecon.draw.sheets.tables import Cell, Column, table
from firecon.draw.words import spans
from firecon.files.printable import Counter, GalacticaSide
from firecon.galactica.charts import BOXES, TOP_SPEED
from firecon.galactica.designs import BAY_BOXES, DUELLIST, FLIGHT, SHIP, Design
from firecon.galactica.events import Condition, GunCard

_MARGIN = 5.0


def _turn_modes(design: Design, top_speed: int) -> str:
    modes = spans(design.turn_modes[: top_speed + 1])
    return "Turn mode " + ", ".join(f"{mode}\xa0at\xa0{speeds}" for speeds, mode in modes)


def box_sheet(unit: Counter, width: float) -> Figure:
    design = unit.design
    room = width - 2 * _MARGIN
    built: Condition = {
        "boxes": {name: count for name, count in zip(BOXES, design.boxes, strict=True) if count},
        "shields": design.shields,
        "armour": design.armour,
        "bays": [dict(zip(BAY_BOXES, bay, strict=True)) for bay in design.bays],
        "guns_lost": [],
    }
    guns: list[GunCard] = [
        {"name": gun.name, "arc": gun.arc_name, "bay": gun.bay if gun.bay >= 0 else None}
        for gun in design.guns
    ]
    facts = [
        f"{design.name} · {unit.points} points · top\xa0speed\xa0{design.top_speed}"
        f" · move\xa0cost\xa0{design.move_cost / 2:g}",
        " · ".join(unit.notes),
        _turn_modes(design, design.top_speed),
    ]
    parts = [
        heading(unit.tag, unit.name, facts, room),
        box_body(built, guns, design.kind == DUELLIST, room),
        box_group("Turbos", design.turbos, "turbo", int(room / BOX)),
        prose(f"Values: {design.origin}", room, 5),
    ]
    return framed(stack(parts, 3), width, _MARGIN)


def _flights(side: GalacticaSide, flights: list[Counter], width: float) -> list[Figure]:
    columns: list[Column] = [("No.", 26), ("Flight", 128), ("^Speed", 29), ("^Dogfight", 38)]
    columns += [("^Guns", 25), ("Turbos", 32), ("Damage points, by fighter", 261)]
    room = 261 * width / 539 - 4
    square = single([rectangle(0, 0, 7.5, 7.5, pen=0.5)], 7.5, 7.5)
    rows: list[list[Cell]] = []
    for unit in flights:
        design = unit.design
        fighter = flow([square] * design.damage_points, room)
        names = dict.fromkeys([unit.name, design.name, *unit.notes])
        rows.append(
            [
                unit.tag,
                ", ".join(names),
                str(design.top_speed),
                str(design.dogfight),
                f"{design.gun_modifier:+}" if design.gun_modifier else "0",
                flow([square] * design.turbos, 23),
                flow([fighter] * unit.fighters, room, (5, 2)),
            ]
        )
    origins: dict[str, dict[str, None]] = {}
    for unit in flights:
        origins.setdefault(unit.design.origin, {})[unit.design.name] = None
    note = " ".join(f"{', '.join(names)}: {origin}." for origin, names in origins.items())
    note += f"\n{_turn_modes(flights[0].design, TOP_SPEED)}."
    if any(unit.design.turbos for unit in flights):
        note += f" A turbo adds {side.values.turbo_speed} to top speed for a turn."
    if side.squads:
        note += f" In secret, ring the Death Squads: {side.squads} in all."
    return table("Flights", columns, rows, width, note=note, least=14)


def _roster(side: GalacticaSide, width: float) -> list[Figure]:
    columns: list[Column] = [("No.", 1), ("Unit", 5), ("Design", 5), ("Starts", 8), (">Points", 2)]
    rows = [
        [
            unit.tag,
            unit.name,
            unit.design.name + f" ×{unit.fighters}" * (unit.fighters > 0),
            unit.start,
            str(unit.points),
        ]
        for unit in side.units
    ]
    totals = ["", "Total", "", "", str(sum(unit.points for unit in side.units))]
    return table(side.name, columns, rows, width, totals=totals, note=side.snapshot)


def galactica_pack(side: GalacticaSide, paper: Paper) -> list[Figure]:
    full, half = paper.across(COLUMNS), paper.across(6)
    flights = [unit for unit in side.units if unit.design.kind == FLIGHT]
    sheeted = [unit for unit in side.units if unit.design.kind != FLIGHT]
    pieces: list[Piece] = []
    if side.units[1:] or side.snapshot:
        pieces += paper.fixed(_roster(side, full), COLUMNS)
    # Like civilians spend alike, so they share an energy form.
    forms: dict[object, list[Counter]] = {}
    for number, unit in enumerate(sheeted):
        design = unit.design
        large = design.bays or sum(design.boxes) > 40 or max(design.shields, default=0) > 12
        least = half if large else paper.across(3)
        pieces.append(paper.sheet(least, functools.partial(box_sheet, unit)))
        forms.setdefault(design.key if design.civilian else number, []).append(unit)
    for first, *others in forms.values():
        title = f"each {first.design.name}" if others else f"{first.tag} {first.name}".strip()
        pieces += paper.fixed(charts.energy_form(title, first.design, side.turns, half), 6)
    if flights:
        pieces += paper.fixed(_flights(side, flights, full), COLUMNS)
        pieces += paper.fixed(charts.flight_table(side.values, half), 6)
    if options := side.squad_rules:
        tables = charts.dive_table(options, half) + charts.hit_table(options, half)
        pieces += paper.fixed([stack(tables, 6)], 6)
    guns = [gun for unit in sheeted for gun in unit.design.guns]
    pieces += paper.fixed(charts.weapon_charts(guns, half), 6)
    if any(unit.design.kind == SHIP for unit in sheeted):
        pieces += paper.fixed(charts.allocation_chart(full), COLUMNS)
    pieces += paper.fixed(charts.impulse_chart(full), COLUMNS)
    if phasers := sum(unit.qse for unit in side.units):
        pieces += paper.fixed(charts.plot_form(phasers, side.turns, full), COLUMNS)
    return paper.pack(pieces, side.name)
