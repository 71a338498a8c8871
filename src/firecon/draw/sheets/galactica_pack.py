"""A Galactica side's pack: roster, box sheets, flights, energy forms and charts."""

import functools

from firecon.draw.sheets import galactica_charts as charts
from firecon.draw.sheets.boxes import BOX, box_body, box_group
from firecon.draw.sheets.figures import Figure, flow, framed, rectangle, single, stack
from firecon.draw.sheets.lettering import heading, prose
from firecon.draw.sheets.pages import COLUMNS, Paper, Piece
from firecon.draw.sheets.tables import Cell, Column, table
from firecon.files.printing import Counter, GalacticaSide, QuickSide
from firecon.galactica.charts import BOXES
from firecon.galactica.designs import BAY_BOXES, DUELLIST, FLIGHT, SHIP
from firecon.galactica.events import Condition, GunCard

_MARGIN = 5.0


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
    modes = charts.spans([*design.turn_modes[: design.top_speed + 1]])
    facts = [
        f"{design.name} · {unit.points} points · top\xa0speed\xa0{design.top_speed}"
        f" · move\xa0cost\xa0{design.move_cost / 2:g}",
        " · ".join(unit.notes),
        "Turn mode " + ", ".join(f"{mode}\xa0at\xa0{speeds}" for speeds, mode in modes),
    ]
    parts = [
        heading(unit.tag, unit.name, facts, room),
        box_body(built, guns, design.kind == DUELLIST, room),
        box_group("Turbos", design.turbos, "turbo", int(room / BOX)),
        prose(f"Values: {design.origin}", room, 5),
    ]
    return framed(stack(parts, 3), width, _MARGIN)


def _flights(flights: list[Counter], width: float) -> list[Figure]:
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
    return table("Flights", columns, rows, width, note=note, least=14)


def _roster(side: GalacticaSide, width: float) -> list[Figure]:
    columns: list[Column] = [("No.", 1), ("Unit", 6), ("Design", 6), ("Starts", 6), (">Points", 2)]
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
    return table(side.name, columns, rows, width, totals=totals, note=side.briefing)


def galactica_pack(side: GalacticaSide, paper: Paper) -> list[Figure]:
    full, half = paper.across(COLUMNS), paper.across(6)
    flights = [unit for unit in side.units if unit.design.kind == FLIGHT]
    sheeted = [unit for unit in side.units if unit.design.kind != FLIGHT]
    pieces: list[Piece] = []
    if side.units[1:]:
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
        pieces += paper.fixed(_flights(flights, full), COLUMNS)
        pieces += paper.fixed(charts.flight_table(side.values, half), 6)
    guns = [gun for unit in sheeted for gun in unit.design.guns]
    pieces += paper.fixed(charts.weapon_charts(guns, half), 6)
    if any(unit.design.kind == SHIP for unit in sheeted):
        pieces += paper.fixed(charts.allocation_chart(full), COLUMNS)
    pieces += paper.fixed(charts.impulse_chart(full), COLUMNS)
    return paper.pack(pieces, side.name)


def quick_pack(side: QuickSide, paper: Paper) -> list[Figure]:
    """The quick game needs a roster and no more."""
    columns: list[Column] = [("No.", 2), ("Unit", 8), ("^Hex", 2), ("^Move", 2), ("^Range", 2.4)]
    columns += [("^Attacks", 2.6), ("Needs", 12), ("Hits", 7), (">Points", 2.4)]
    square = single([rectangle(0, 0, BOX, BOX, pen=0.5)], BOX, BOX)
    rows: list[list[Cell]] = [
        [
            card["tag"],
            card["name"] + f" (+{card['bonus']})" * (card["bonus"] > 0) + ", QSE" * card["qse"],
            f"{card['hex']:04}",
            *(str(number) for number in (card["move"], card["range"], card["attacks"])),
            ", ".join(f"{target}\xa0{roll}+" for target, roll in card["needs"].items()),
            flow([square] * card["hits"], 10 * BOX),
            str(card["points"]),
        ]
        for card in side.cards
    ]
    note = f"Values: {side.origin}."
    roster = table(side.name, columns, rows, paper.across(COLUMNS), note=note, least=13)
    return paper.pack(paper.fixed(roster, COLUMNS), side.name)
