"""A quick game's pack: a side's briefing and roster, the rules, and counters to cut out."""

from firecon.draw.sheets.boxes import BOX, box
from firecon.draw.sheets.figures import (
    Figure,
    Mark,
    Text,
    flow,
    rectangle,
    single,
    stack,
)
from firecon.draw.sheets.hex_scenario_pages import side_head
from firecon.draw.sheets.lettering import fitted_size, headline, legend
from firecon.draw.sheets.pages import COLUMNS, Paper
from firecon.draw.sheets.tables import Cell, Column, table
from firecon.files.printable import QuickSide
from firecon.galactica.quick.setup import Ramming

_COUNTER = 26.0


def _roster(side: QuickSide, width: float) -> list[Figure]:
    columns: list[Column] = [("No.", 2), ("Unit", 6), ("^Hex", 2), ("^Move", 2), ("^Range", 2.4)]
    columns += [("^Attacks", 2.6), ("Needs", 10.5), ("Counts as", 3.2), ("Hits", 8.4)]
    columns += [(">Points", 2.4)]
    rows: list[list[Cell]] = [
        [
            card["tag"],
            card["name"]
            + f" (+{card['bonus']})" * (card["bonus"] > 0)
            + ", QSE" * card["qse"]
            + ", starts phased" * card["phased"],
            f"{card['hex']:04}",
            *(str(number) for number in (card["move"], card["range"], card["attacks"])),
            ", ".join(f"{target}\xa0{roll}+" for target, roll in card["needs"].items()),
            card["defends_as"],
            flow([box("hit", n) for n in range(card["hits"])], 6 * BOX),
            str(card["points"]),
        ]
        for card in side.cards
    ]
    return table("Roster", columns, rows, width, least=13)


def _rules(ramming: Ramming, width: float) -> list[Figure]:
    rules = {
        "A turn": "The first side moves and then attacks, and the second does the same.",
        "Move": "Up to its Move, in any direction. Units may share a hex, but not leave the map.",
        "Attack": "Roll a die for each attack on a target in range. It hits on the number under "
        "Needs for the target's type, and the hit counts at once. A unit may split its attacks "
        "between targets. A craft marked (+1) adds 1 to its die.",
        "Ram": "In place of its attack, a fighter may ram an enemy in its hex, and is destroyed. "
        f"On {ramming.fighter_needs}+ it kills a fighter. On {ramming.ship_needs}+ it scores "
        f"{ramming.ship_hits} on a ship.",
        "QSE": "Switch it on or off once a turn, at any point of the move. Attacks and rams pass "
        "only between two phased units, or two in normal space.",
    }
    return table("Rules", [("", 1), ("", 14)], list(rules.items()), width)


def _counters(side: QuickSide, width: float) -> Figure:
    middle, room = _COUNTER / 2, _COUNTER - 3
    counters = []
    for card in side.cards:
        name = card["name"][:12]
        marks: list[Mark] = [
            rectangle(0, 0, _COUNTER, _COUNTER, "grey" if card["side"] else "none"),
            legend(middle, 10, card["tag"], 8, room),
            Text(middle, 21, name, fitted_size(name, room, 5, False), anchor="middle"),
        ]
        counters.append(single(marks, _COUNTER, _COUNTER))
    return stack([headline("Counters", width, 8), flow(counters, width, (3, 3))], 2)


def quick_pack(side: QuickSide, paper: Paper) -> list[Figure]:
    width = paper.across(COLUMNS)
    figures = [side_head(side, width), *_roster(side, width)]
    figures += _rules(side.scenario.setup.ramming, width)
    figures.append(_counters(side, width))
    return paper.pack(paper.fixed(figures, COLUMNS), side.name)
