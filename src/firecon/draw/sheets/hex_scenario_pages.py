"""The pages that open a Galactica or quick scenario's pack, and the head of each side's own."""

from firecon.core.goals import NO_DEFENDER
from firecon.draw.sheets.briefings import goal_rows, grades, headed, tag_runs
from firecon.draw.sheets.figures import Figure, centre
from firecon.draw.sheets.hex_map import Area, Start, playing_map, set_up_map
from firecon.draw.sheets.pages import COLUMNS, Paper
from firecon.draw.sheets.tables import Column, table
from firecon.draw.words import counted, listed
from firecon.files.printable import GalacticaSide, QuickSide
from firecon.galactica.designs import SHIP
from firecon.galactica.goal_reports import middle_hex
from firecon.galactica.hexes import EDGES, hex_number
from firecon.galactica.quick.scenario import QuickScenario
from firecon.galactica.scenario import DUEL, GalacticaScenario
from firecon.galactica.setup import NONE
from firecon.galactica.unit import UNUSED

HexScenario = GalacticaScenario | QuickScenario

_MAP_HEIGHT = 440.0
_TALLEST = 260.0  # so that a run fits under the map
_GOAL_NOTES = {
    "crippled": "A destroyed unit counts as crippled.",
    "protected": "Whether a unit was kept safe is judged only when the battle ends.",
    "not_safe": "A unit is stopped if it is destroyed, or leaves by any edge but its safe one. It "
    "is also stopped if the battle ends while both it and an enemy are on the map.",
    "reached": "An area is reached by ending a turn with enough units in it, in normal space.",
    "held": "An area is held for each turn that ends with enough units in it, and no enemy. "
    "Phased craft do not count. The turns need not be consecutive.",
    "bays_closed": "A bay is closed once its hull boxes are gone.",
    "rescued": "A place is searched by ending an impulse within its radius, in normal space. The "
    "unit that finds the captive has to leave by its safe edge (GAL-VIC-3).",
}
_SHIPS_SCORE = (
    "You score a share of each enemy ship's points, rounded down: 100% if it is destroyed, 50% if "
    "crippled, 25% if it left by any edge but its safe one, and 10% if damaged inside. A ship is "
    "crippled when it loses nine tenths of its engines or half its interior. You score all the "
    "points of a fighter that is destroyed or flees (GAL-VIC-1)."
)


def _starts(scenario: HexScenario) -> list[Start]:
    """Where each unit starts, except those aboard or in ambush."""
    if isinstance(scenario, QuickScenario):
        cards = [unit.counter.card for unit in scenario.units]
        return [Start(card["tag"], card["side"], card["hex"]) for card in cards]
    return [
        Start(unit.tag, unit.side, hex_number(unit.q, unit.r), unit.facing, unit.spec.arrives)
        for unit in scenario.units
        if unit.carrier == NONE and unit.place != UNUSED
    ]


def _areas(scenario: HexScenario) -> list[Area]:
    # A named region's words end in where it is, which the map shows.
    areas = [
        Area(region.name.rpartition(" (")[0] or "Goal area", middle_hex(region), int(region.radius))
        for region in (goal.region for goal in scenario.setup.goals)
        if region
    ]
    if isinstance(scenario, GalacticaScenario) and (rescue := scenario.setup.rescue):
        areas += [Area(f"{rescue.name}?", place, rescue.radius, True) for place in rescue.places]
    return list(dict.fromkeys(areas))


def _facts(scenario: HexScenario) -> str:
    setup, sides = scenario.setup, scenario.sides
    facts = [f"{counted(setup.turns, 'turn')} on {setup.map.columns} by {setup.map.rows} hexes"]
    if isinstance(scenario, QuickScenario):
        facts += [f"{sides[0]} to move first", f"Values: {scenario.origin}"]
    else:
        main = scenario.setup
        facts += [f"{main.era.capitalize()} era"] * (scenario.game != DUEL)
        facts += [f"{sides[n]} Death Squads: {main.squads[n]}" for n in (0, 1) if main.squads[n]]
        for ambush in main.ambushes:
            first = scenario.units[ambush.units[0]]
            facts.append(
                f"{sides[first.side]}: {counted(len(ambush.units), first.design.name)} "
                f"in ambush, {ambush.distance}+ hexes from enemy ships"
            )
    facts.append(f"Options: {', '.join(scenario.options).replace('_', ' ') or 'none'}")
    return f"{'. '.join(facts)}."


def _places(starts: list[Start], areas: list[Area], width: float) -> list[Figure]:
    rows = [[area.name, area.kind(), f"{area.hex:04}", str(area.radius)] for area in areas]
    waves: dict[tuple[int, int], list[str]] = {}
    for start in starts:
        if start.turn > 1:
            waves.setdefault((start.turn, start.hex), []).append(start.tag)
    rows += [
        [tag_runs(tags), f"Arrival as turn {turn} begins", f"{number:04}", ""]
        for (turn, number), tags in sorted(waves.items())
    ]
    columns: list[Column] = [("Name", 5), ("Kind", 4), ("^Hex", 1), ("^Radius", 1)]
    return table("Areas and arrivals", columns, rows, width, tallest=_TALLEST) if rows else []


def _victory(scenario: HexScenario, width: float) -> list[Figure]:
    setup, sides = scenario.setup, scenario.sides
    if isinstance(scenario, QuickScenario):
        tags = [unit.counter.card["tag"] for unit in scenario.units]
        fleets = sum(unit.counter.points for unit in scenario.units)
        score = "You score the points of each enemy unit destroyed (GAL-QCK-5)."
        in_play = left = "left"
    else:
        tags = [unit.tag for unit in scenario.units]
        fleets = sum(unit.spec.points * max(1, unit.fighters) for unit in scenario.units)
        in_play, left = "on the map or due", "on the map, due or safely off it"
        score = "You score the points of each fighter that is destroyed or flees (GAL-VIC-1)."
        score = _SHIPS_SCORE if any(unit.kind == SHIP for unit in scenario.units) else score
        if any(scenario.setup.squads):
            score += f" A Death Squad is worth {scenario.setup.values.squad_points} more."
    rows = goal_rows(sides, setup.goals, tags)
    notes = [text for what, text in _GOAL_NOTES.items() if any(g.what == what for g in setup.goals)]
    rows += [["Goals", " ".join(notes)]] * bool(notes)
    outright = any(goal.points == 0 for goal in setup.goals)
    defended = setup.defender != NO_DEFENDER
    last = f"victory goes to {sides[setup.defender]}" if defended else "the higher score wins"
    ends = f"After turn {setup.turns}, or as soon as a side has nothing {in_play}"
    rows += [
        [
            "Otherwise" if outright else "Winner",
            f"A side with nothing {left} loses. Failing that, {last}.",
        ],
        ["The end", f"{ends}{', or a winning goal is met' * outright}."],
        ["Score", score],
        ["Grade, by score", grades(fleets, not defended, True)],
    ]
    return table("How the battle is won", [("", 17), ("", 83)], rows, width, tallest=_TALLEST)


def hex_scenario_pages(scenario: HexScenario, story: str, paper: Paper) -> list[Figure]:
    """What both players may read."""
    width, size = paper.across(COLUMNS), scenario.setup.map
    starts, areas = _starts(scenario), _areas(scenario)
    edges = scenario.setup.safe_edges if isinstance(scenario, GalacticaScenario) else [NONE] * 2
    drawn = set_up_map(size, scenario.sides, starts, areas, edges, (width, _MAP_HEIGHT))
    figures = [headed(scenario.name, [story, _facts(scenario)], width), centre(drawn, width)]
    figures += _places(starts, areas, width) + _victory(scenario, width)
    if isinstance(scenario, QuickScenario):
        figures += [centre(each, width) for each in playing_map(size, areas, width, paper.depth)]
    return paper.pack(paper.fixed(figures, COLUMNS), scenario.name)


def _duties(scenario: GalacticaScenario, side: int) -> list[str]:
    """What the side chooses in secret before turn 1, and where it is safe."""
    setup, duties = scenario.setup, []
    if squads := setup.squads[side]:
        duties.append(f"In secret, circle {counted(squads, 'Raider')} as Death Squads (GAL-DSQ-1).")
    if any(scenario.units[ambush.units[0]].side == side for ambush in setup.ambushes):
        duties.append("Form your ambush into flights, and write down their hexes and facings.")
    if setup.rescue and setup.rescue.goal.side != side:
        places = listed([f"{place:04}" for place in setup.rescue.places])
        duties.append(f"In secret, hide {setup.rescue.name} at one of {places}: ________")
    if (edge := setup.safe_edges[side]) != NONE:
        duties.append(f"Your units are safe off the {EDGES[edge]} edge.")
    return duties


def side_head(side: GalacticaSide | QuickSide, width: float) -> Figure:
    """Its briefing, and what it has to choose."""
    scenario = side.scenario
    if scenario is None:
        return Figure(0, 0)
    duties = _duties(scenario, side.number) if isinstance(scenario, GalacticaScenario) else []
    return headed(side.name, [scenario.briefings[side.number], *duties], width)
