"""The pages that open a Full Thrust scenario's pack, and the head of each side's own."""

from collections.abc import Iterable

from firecon.core.goals import IN_AN_AREA, NO_DEFENDER, TIMED
from firecon.draw.sheets.briefings import goal_rows, grades, headed, tag_runs
from firecon.draw.sheets.figures import Figure, centre
from firecon.draw.sheets.pages import COLUMNS, Paper
from firecon.draw.sheets.reference import option_names
from firecon.draw.sheets.scenario_map import KIND_NAMES, deploys, regions, scenario_map
from firecon.draw.sheets.scenario_reference import scenario_reference
from firecon.draw.sheets.starting_damage import damage_in_words
from firecon.draw.sheets.tables import Column, table
from firecon.draw.words import counted, number
from firecon.thrust.model.ship import FLED, Ship
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.scoring import percent_lost

_MAP_HEIGHT = 370.0
_TALLEST = 330.0  # so that a run fits under the map
_GOAL_NOTES = {
    "protected": "A ship is kept safe if it is neither destroyed, a hulk nor driven off. That is "
    "judged only when the battle ends.",
    "not_safe": "A ship is stopped if it is destroyed, a hulk or driven off; or if it is not "
    "through when the battle ends and its enemy still has a ship on the table or due.",
    "safe": "A ship is through once it ends a move beyond its side's safe edge (FT-GOAL-2).",
    "reached": "An area is reached by ending a turn with enough ships in it.",
    "held": "An area is held for each turn that ends with enough ships in it, and no enemy ship. "
    "The turns need not run together.",
}
_UNOPPOSED = (
    "If a side has no enemy left before the last turn, the ships that it still has count as "
    "through and as in every area, for the turns that remain."
)


def _point(x: float, y: float) -> str:
    return f"{number(x, 2)}, {number(y, 2)}"


def _tags(scenario: ThrustScenario, indexes: Iterable[int]) -> str:
    return tag_runs(scenario.ships[index].tag for index in indexes)


def _facts(scenario: ThrustScenario) -> str:
    table = scenario.table
    systems = {ship.side: "vector" if ship.vector else "cinematic" for ship in scenario.ships}
    movement = systems[0]
    if systems[0] != systems[1]:
        movement = ", ".join(f"{systems[n]} for {name}" for n, name in enumerate(scenario.sides))
    return (
        f"Table: {table.width:g} by {table.height:g} mu{', with no edges' * table.floating}. "
        f"{counted(table.turns, 'turn')}. Movement: {movement}. "
        f"Options: {', '.join(option_names(table.options)) or 'none'}. "
        "A place is x, y: so many mu east, then north, of the south-west corner."
    )


def _places(scenario: ThrustScenario, width: float) -> list[Figure]:
    field = scenario.table
    rows = [
        [
            str(terrain.number + 1),
            terrain.name,
            KIND_NAMES[terrain.kind],
            _point(terrain.x, terrain.y),
            f"{terrain.radius:g}",
            f"{terrain.velocity:g} mu a turn, course {terrain.course}" * (terrain.velocity > 0),
        ]
        for terrain in field.terrain
    ]
    rows += [
        ["", r.name, "Goal area", _point(r.x, r.y), f"{r.radius:g}", ""] for r in regions(field)
    ]
    for name, zone in zip(scenario.sides, field.zones, strict=True):
        if zone:
            corners = f"({_point(zone.west, zone.south)}) to ({_point(zone.east, zone.north)})"
            ships = _tags(scenario, zone.ships)
            rows.append(["", f"{name}, for {ships}", "Deployment zone", corners, "", ""])
    columns: list[Column] = [("#", 4), ("Name", 32), ("Kind", 14), ("Centre or corners", 22)]
    columns += [("^Radius", 8), ("Drift", 20)]
    title = "Terrain and areas"
    return table(title, columns, rows, width, tallest=_TALLEST) if rows else []


def _scoring(scenario: ThrustScenario) -> str:
    fled = scenario.ships[0].copy()
    fled.fate = FLED
    return (
        f"Each enemy ship gives a share of its {'CPV' if scenario.by_cpv else 'NPV'}, rounded "
        f"down: 100% if destroyed, {percent_lost(scenario.table, fled)}% if it fled by an edge or "
        "by FTL, 50% if crippled, and 25% if it lost any hull. A ship is crippled if it is a "
        "hulk, or has lost half its hull boxes, or all its fire controls, thrust or reusable "
        "weapons (FT-END-4)."
        + " Fighters score apart from their ship, in proportion." * bool(scenario.groups)
        + " Leaving by a safe edge is not fleeing." * any(scenario.table.safe_edges)
        + " Starting damage scores nothing." * any(map(damage_in_words, scenario.ships))
    )


def _victory(scenario: ThrustScenario, width: float) -> list[Figure]:
    field, sides = scenario.table, scenario.sides
    rows = goal_rows(sides, field.goals, [ship.tag for ship in scenario.ships])
    outright = any(goal.points == 0 for goal in field.goals)
    defended = field.defender != NO_DEFENDER
    notes = [text for what, text in _GOAL_NOTES.items() if any(g.what == what for g in field.goals)]
    notes += [_UNOPPOSED] * any(g.what in ("safe", *IN_AN_AREA, *TIMED) for g in field.goals)
    notes += ["If both sides meet a winning goal, it is a draw."] * (
        len({goal.side for goal in field.goals if goal.points == 0}) > 1
    )
    rows += [["Goals", " ".join(notes)]] * bool(notes)
    last = f"victory goes to {sides[field.defender]}" if defended else "the higher score wins"
    winner = "The higher score wins."
    if outright or defended:
        winner = "A side with no ship on the table, due or safely off it loses. Failing that, "
        winner += f"{last} (FT-GOAL-1)."
    if field.options.withdrawal:
        winner = f"A fleet that has lost half its mass withdraws, and loses. {winner}"
    ends = f"After turn {field.turns}, or as soon as a side has no ship on the table or due"
    ends += ", or at the end of the turn in which a winning goal is met" * outright
    fleets = sum(s.sheet.points for s in scenario.ships) + sum(g.points for g in scenario.groups)
    rows += [
        ["Otherwise" if outright else "Winner", winner],
        ["The end", f"{ends}."],
        ["Score", _scoring(scenario)],
        [
            "Grade, by score",
            grades(fleets, not defended, outright or defended or field.options.withdrawal),
        ],
    ]
    return table("How the battle is won", [("", 17), ("", 83)], rows, width, tallest=_TALLEST)


def scenario_pages(scenario: ThrustScenario, story: str, paper: Paper) -> list[Figure]:
    """What both players may read."""
    width = paper.across(COLUMNS)
    drawn = centre(scenario_map(scenario, width, _MAP_HEIGHT), width)
    figures = [headed(scenario.name, [story, _facts(scenario)], width), drawn]
    figures += _places(scenario, width) + _victory(scenario, width)
    figures += scenario_reference(scenario, width)
    return paper.pack(paper.fixed(figures, COLUMNS), scenario.name)


def _deployment(scenario: ThrustScenario, side: int) -> str:
    zone = scenario.table.zones[side]
    if zone is None:
        return ""
    speed = "velocity " if zone.slowest == zone.fastest else f"a velocity from {zone.slowest} to "
    cloaked = "".join(
        f" Keep {ship.tag}'s place secret: it is cloaked from turn {ship.start.cloaked_from} "
        f"until it has moved on turn {ship.start.cloaked_until} (FT-CLK-2)."
        for ship in scenario.ships
        if ship.side == side and ship.start.cloaked_from
    )
    return (
        f"Before turn 1, deploy {_tags(scenario, zone.ships)} anywhere between the corners "
        f"({_point(zone.west, zone.south)}) and ({_point(zone.east, zone.north)})"
        + ", outside solid bodies" * any(terrain.solid for terrain in scenario.table.terrain)
        + f", each on any course and at {speed}{zone.fastest}."
        + " Both sides write their choices down in secret, and then show them."
        * all(scenario.table.zones)
        + f" (FT-SET-2){cloaked}"
    )


def _start(scenario: ThrustScenario, ship: Ship) -> list[str]:
    """A deploying ship's place, course and velocity are blank, for the player's pen."""
    if deploys(scenario.table, ship):
        return ["You deploy it" + ", cloaked" * (ship.start.cloaked_from > 0), "", "", ""]
    when = "A base" if ship.base else "On the table"
    if ship.returns_on:
        when = f"Arrives on turn {ship.returns_on}{', by FTL' * ship.start.by_ftl}"
    return [when, _point(ship.x, ship.y), str(ship.course), str(ship.velocity)]


def side_head(scenario: ThrustScenario, side: int, width: float) -> list[Figure]:
    """Its briefing, what it may choose, and its order of battle."""
    edge = scenario.table.safe_edges[side]
    paragraphs = [
        scenario.briefings[side],
        _deployment(scenario, side),
        f"Your ships are safe off the {edge} edge (FT-GOAL-2)." * bool(edge),
    ]
    own = [ship for ship in scenario.ships if ship.side == side]
    columns: list[Column] = [("No.", 5), ("Ship", 24), ("Start", 19), ("^Place: x, y", 12)]
    columns += [("^Course", 7), ("^Velocity", 7)]
    rows = [[ship.tag, ship.name, *_start(scenario, ship)] for ship in own]
    damage = [damage_in_words(ship) for ship in own]
    if any(damage):
        columns.append(("Starting damage", 30))
        rows = [[*row, words] for row, words in zip(rows, damage, strict=True)]
    return [
        headed(f"{scenario.name}: {scenario.sides[side]}", paragraphs, width),
        *table("Order of battle", columns, rows, width, least=12, grid=True, tallest=_TALLEST),
    ]
