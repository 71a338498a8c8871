"""Galactica's sheets and packs, from their geometry and their words."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from support.scenarios import open_table
from support.sheets import assert_tidy, on_page, overlaps, roles

from firecon.core.dice import SeededDice
from firecon.core.journal import Journal
from firecon.draw.sheets.figures import Text
from firecon.draw.sheets.packs import pack_pages, scenario_pack
from firecon.draw.sheets.pages import PAPERS
from firecon.draw.sheets.screen import unit_sheet, unit_sheets
from firecon.draw.sheets.unit_sheet import drawing
from firecon.files.galactica.values import ShipForm, galactica_rules, house_values
from firecon.files.printable import Counter as Printed
from firecon.files.printable import GalacticaSide, find_sides
from firecon.files.scenarios import find_scenario, scenario_from
from firecon.galactica.charts import BOXES
from firecon.galactica.hexes import ARCS

RULES = galactica_rules()
SHIPS = house_values("galactica")["ships"]
MILLIMETRE = 72 / 25.4
BARE = {"name": "Odd", "points": 1, "size": 2, "turn_class": "D", "move_cost": 1, "top_speed": 31}
BARE |= {"shields": [0] * 6, "boxes": {}}
ODD = {
    "bare": {},
    "one-shield": {"name": "Battlestar", "shields": [0, 200, 0, 0, 0, 0]},
    "one-kind": {"name": "Basestar", "boxes": {"l_engine": 200}},
    "every-kind": {"civilian": True, "boxes": dict.fromkeys(BOXES, 1), "armour": 1},
    "every-arc": {"guns": [{"kind": "pulsar", "arc": arc} for arc in ARCS]},
    "one-sided": {
        "name": "Forge",
        "bays": [{"count": 5, "fighter": 1, "hull": 1, "guns": [{"kind": "ph-1", "arc": "RS"}]}],
    },
}
LARGEST = {
    "shields": [200] * 6,
    "armour": 200,
    "boxes": dict.fromkeys(BOXES, 200),
    "guns": [{"kind": "ph-3", "count": 20}] * 20,
    "bays": [{"fighter": 200, "shuttle": 200, "cargo": 200, "hull": 200}]
    + [{"count": 8, "fighter": 1, "hull": 1}] * 7,
}


def random_ship(seed):
    rng = random.Random(seed)

    def some(most):
        return rng.randint(1, rng.choice([3, most]))

    def guns(most):
        return [
            {"kind": rng.choice(["ph-1", "pulsar"]), "arc": rng.choice([*ARCS]), "count": some(9)}
            for _ in range(rng.randint(0, most))
        ]

    return {
        "name": [*SHIPS][seed % len(SHIPS)],
        "civilian": True,
        "shields": [some(50) for _ in range(6)],
        "armour": some(50),
        "boxes": {kind: some(30) for kind in rng.sample(BOXES, some(len(BOXES)))},
        "guns": guns(9),
        "bays": [
            {"fighter": some(50), "cargo": some(9), "hull": some(20), "guns": guns(2)}
            for _ in range(rng.randint(0, 5) * (seed % 10 != 4))
        ],
    }


def wanted_boxes(keys):
    """Counted from a values file's keys."""
    bays = [bay for bay in keys.get("bays", []) for _ in range(bay.get("count", 1))]
    guns = [gun for mount in (keys, *bays) for gun in mount.get("guns", [])]
    counts = {"armour": keys.get("armour", 0), "gun": sum(gun.get("count", 1) for gun in guns)}
    counts |= {f"box {kind}": count for kind, count in keys["boxes"].items()}
    counts |= {f"shield {facing}": count for facing, count in enumerate(keys["shields"])}
    for number, bay in enumerate(bays):
        kinds = ("fighter", "shuttle", "cargo", "hull")
        counts |= {f"bay {number} {kind}": bay.get(kind, 0) for kind in kinds}
    return Counter((role, n) for role, count in counts.items() for n in range(count))


def boxes_in(*figures):
    parts = [part for figure in figures for part in figure.parts]
    return Counter((p.role, p.number) for p in parts if p.role not in ("", "frame"))


def printed(design, paper="a4"):
    side = GalacticaSide("Test", [Printed("", design.name, design, 1)], RULES.values.build())
    return pack_pages([side], paper)


def crosses(start, end, extent):
    """Whether a line enters a rectangle, by Liang and Barsky's method."""
    low, high = 0, 1
    for axis in (0, 1):
        near, far = extent[axis] + 0.1 - start[axis], extent[axis + 2] - 0.1 - start[axis]
        if run := end[axis] - start[axis]:
            low, high = max(low, min(near / run, far / run)), min(high, max(near / run, far / run))
        elif not near < 0 < far:
            return False
    return low < high


def encloses(points, x, y):
    edges = pairwise([*points, points[0]])
    return (
        sum((b > y) != (d > y) and x < a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in edges)
        % 2
    )


def assert_clear_of_lines(figure):
    """Each box and label lies on a light plate, and no line that shows runs through it."""
    shapes = [
        (mark, [(part.x + x, part.y + y) for x, y in mark.points])
        for part in reversed(roles([figure], "frame"))
        for mark in reversed(part.marks)
    ]
    solid = [part for part in figure.parts if part.role not in ("frame", "turbo")]
    assert list(overlaps(map(on_page, solid))) == []
    for part in solid:
        left, top, right, bottom = extent = on_page(part)
        for mark, points in shapes:
            lines = pairwise(points + points[:1] * mark.closed)
            assert not any(crosses(*line, extent) for line in lines), part
            if mark.fill != "none" and encloses(points, (left + right) / 2, (top + bottom) / 2):
                assert mark.fill in ("pale", "white"), part
                break
        else:
            assert part.marks[0].text == "Turbos"


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("key", SHIPS)
def test_a_house_ship_has_its_boxes_on_one_page_at_a_pencils_size(key, paper):
    pages = printed(RULES.designs()[key], paper)
    assert_tidy(pages)
    assert boxes_in(pages[0]) == boxes_in(*pages) == wanted_boxes(SHIPS[key])
    assert min(p.width * p.scale for p in roles(pages, "box f_hull")) > 4.8 * MILLIMETRE
    words = " ".join(text.text for text in pages[0].texts())
    assert [w for w in ("Turn mode", "move\xa0cost", "Energy", "Ph-3: dam") if w not in words] == []


@pytest.mark.parametrize("era", ["classic", "armageddon"])
def test_no_outline_runs_through_a_house_designs_boxes(era):
    for key in SHIPS:
        assert_clear_of_lines(drawing(RULES.designs(era)[key]))


@pytest.mark.parametrize("key", RULES.duellists)
def test_a_duellist_has_its_boxes_in_its_outline(key):
    keys, figure = RULES.duellists[key], drawing(RULES.duel_designs()[key])
    assert_clear_of_lines(figure)
    counts = {"box c_engine": keys.engine, "box f_hull": keys.hull, "shield 0": keys.shield}
    wanted = Counter(counts | {"gun": 2, "turbo": keys.turbos})
    assert Counter(role for role, _ in boxes_in(figure)) == wanted


@pytest.mark.parametrize(
    "keys", [*ODD.values(), *map(random_ship, range(10))], ids=[*ODD, *range(10)]
)
def test_an_odd_design_has_a_correct_and_tidy_sheet(keys):
    design = ShipForm(**BARE | keys).build("odd")
    figure = drawing(design)
    assert boxes_in(figure) == wanted_boxes(BARE | keys)
    assert_clear_of_lines(figure)


@pytest.mark.slow
@pytest.mark.parametrize("keys", [*ODD.values(), LARGEST], ids=[*ODD, "largest"])
def test_an_odd_design_keeps_to_its_page(keys):
    pages = printed(ShipForm(**BARE | keys).build("odd"), "letter")
    assert boxes_in(pages[0]) == wanted_boxes(BARE | keys)
    assert_tidy(pages)


def test_boxes_stand_where_they_are_in_the_ship():
    figure = drawing(RULES.designs()["battlestar"])

    def middle(role, numbers=range(99)):
        extents = [on_page(p) for p in roles([figure], role) if p.number in numbers]
        xs, ys = ([e[axis] for e in extents] + [e[axis + 2] for e in extents] for axis in (0, 1))
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    pulsars, left, right, rear = (middle("gun", [n]) for n in (0, 6, 8, 10))
    across = [middle("shield 5"), middle("bay 0 hull"), left, middle("box f_hull"), right]
    across += [middle("bay 1 hull"), middle("shield 1")]
    assert across == sorted(across)
    along = [middle("shield 0"), pulsars, middle("box f_hull"), middle("box a_hull"), rear]
    along += [middle("shield 3")]
    assert along == sorted(along, key=lambda point: point[1])
    assert middle("shield 1")[1] < middle("shield 2")[1] == middle("shield 4")[1]
    for part in roles([figure], "gun"):
        assert [m.text for m in part.marks if isinstance(m, Text)] == [str(part.number + 1)]


def test_the_screen_shows_the_printed_drawing_once_for_each_design():
    journal, scenario = Journal(), find_scenario(open_table("armageddon")).scenario
    scenario.start(SeededDice(1), journal)
    cards = journal.events[0]["units"]
    sheet = unit_sheet(cards[0])
    shown = {
        (role, first + n): (round(x + n * sheet["drawings"][drawn]["size"][0], 1), round(y, 1))
        for drawn, x, y, _, role, first, abreast in sheet["parts"]
        for n in range(abreast)
    }
    figure = drawing(scenario.units[0].design)
    for part in figure.parts:
        if part.role not in ("", "frame"):
            assert shown[part.role, part.number] == pytest.approx((part.x, part.y), abs=0.06)
    sheets = unit_sheets(cards)["sheets"]
    assert len(sheets) == 5  # four ships, and the flights' empty one
    assert max(len(json.dumps(each, separators=(",", ":"))) for each in sheets) < 30_000


def words(pages):
    return " ".join(" ".join(text.text for page in pages for text in page.texts()).split())


def missing(phrases, pages):
    return [phrase for phrase in phrases.split("|") if phrase not in words(pages)]


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "death-squad-run",  # the fan page's tables
            "Damage none 4 4 8 8 12|weapon hull shuttle fighter hull cargo|1 A 3 2 2 1 1 1 1|"
            "4 A 4 4 3 2|no launches before turn 2|Failing that, victory goes to Colonial",
        ),
        ("armageddon", "safe off the east edge|8+ hexes|QSE: phased|Impulse chart|house values"),
        ("quick-battle", "On 5+ it kills a fighter|Battlestar destroyed|Counters|1612"),
    ],
)
def test_a_pack_has_what_its_scenario_is_played_with(name, phrases):
    assert missing(phrases, pack_pages(find_sides([open_table(name)], [])[0])) == []


SEARCH = {
    "name": "Search",
    "game": "galactica",
    "turns": 10,
    "options": {"ammunition": True},
    "sides": [
        {
            "name": "Colonial",
            "briefing": "Bring him home.",
            "safe_edge": "west",
            "goals": [
                {"what": "rescued", "name": "Starbuck", "places": ["2005", "2515"], "radius": 1},
                {"what": "held", "name": "Beacon", "at": "1020", "radius": 2, "points": 30},
            ],
            "units": [
                {"design": "gunstar", "name": "Rycon", "at": "0510"},
                {"design": "azure", "name": "Blue", "at": "0510", "orders": "escort Rycon"},
            ],
        },
        {
            "name": "Cylon",
            "briefing": "By your command.",
            "units": [
                {"design": "raider", "at": "4001", "count": 2, "arrives": 3, "orders": "pursue Co1"}
            ],
        },
    ],
}


def test_the_shared_pages_hold_the_set_up_and_each_sides_its_secrets():
    setup = scenario_from(SEARCH, "test", None)
    shared, colonial, cylon = (scenario_pack(setup, sides, "a4") for sides in ([], [0], [1]))
    assert_tidy(colonial + cylon)
    public = (
        "Beacon Goal area 1020 2|Starbuck? Place to search 2515 1|Cy1–2, turn 3|Colonial safe edge|"
        "Cy1–2 Arrival as turn 3 begins 4001|Colonial: victory Starbuck found|Colonial: 30 points"
    )
    assert missing(public, shared) == []
    secrets = "Bring him home|escort Co1", "By your command|pursue Co1|hide Starbuck at one of 2005"
    for own, pack, other in zip(secrets, (colonial, cylon), (cylon, colonial), strict=True):
        assert missing(own, pack) == []
        assert missing(own, other) == own.split("|")
    assert missing("Co2 Blue|Turn 6 7 8 9 10", colonial) == []
    assert len(roles(cylon, "ammunition")) == 2 * RULES.values.ammunition
    # Within 2 hexes of one are 19, and within 1 are 7.
    fills = Counter(mark.fill for mark in roles(shared, "map")[0].marks)
    assert (fills["pale"], fills["grey"]) == (19, 2 * 7)
