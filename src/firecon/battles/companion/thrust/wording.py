"""What the players are told to do, and what a ship's sheet does not show."""

from firecon.battles.companion.thrust.actions import PhaseName
from firecon.core.goals import victory_terms
from firecon.thrust.companion.fire import pool_of
from firecon.thrust.companion.play import Play, mine_tag
from firecon.thrust.design.craft import GUNBOAT_REACH
from firecon.thrust.design.weapons import AIMED, GUIDED, SEEKS
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.ship import DUE, FIGHTING, FOR_GOOD, VANISHED, Ship
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.model.terrain import BASE
from firecon.thrust.phases.board import REACH as BOARDING_REACH
from firecon.thrust.phases.second_stage import least_flight
from firecon.thrust.phases.steer import MOST_TURN
from firecon.thrust.scenario import ThrustScenario

TITLES: dict[PhaseName, str] = {
    "set_up": "Set-up",
    "orders": "Orders",
    "fighters": "Fighters",
    "launch": "Launch",
    "move": "Move",
    "attacks": "Attacks",
    "defence": "Point defence",
    "fire": "Fire",
    "repair": "Repairs",
    "cores": "Cores",
    "over": "Result",
    "circles": "Area cover",
    "mines": "Mines",
    "blasts": "Blasts",
    "areas": "Goals",
    "board": "Boarding",
    "boarders": "Boarders",
    "resist": "Repel",
    "flak": "Flak",
    "lock": "Lock-on",
    "facing": "Wave guns",
    "discs": "Templates",
    "big_guns": "Big guns",
    "emp": "EMP",
    "release": "Craft launch",
    "scramble": "Scramble",
    "dogfight": "Dogfights",
    "repel": "Gunboats",
    "shoot": "Fire at craft",
    "ranges": "Ranges",
    "evade": "Evade",
}
_PROMPTS: dict[PhaseName, str] = {
    "set_up": "Put the models on the table, and give each ship its course and velocity.",
    "orders": "Write each ship's order. A ship with none goes straight on.",
    "fighters": "Move the groups in turn, those just launched first. {loser} starts.",
    "launch": "Launch ordnance a ship at a time, and fly heavy missiles. {loser} starts.",
    "move": "Move each model as its order says.",
    "attacks": "Say what each marker and each group attacks. "
    "A group may first make a secondary move, for 1 endurance.",
    "defence": "Check what each weapon fires at. All are rolled together, and then the attacks.",
    "fire": "Fire a ship at a time, in turn. {winner} to start.",
    "repair": "Assign each ship's damage control parties, or accept the suggested repairs.",
    "cores": "A crew may dump an unstable core, or abandon ship. Any core left may then blow.",
    "over": "The battle is over.",
    "circles": "Now that all have moved, say which ships are inside each circle.",
    "mines": "Say which mines the ships came near. Take away each that the log says is gone.",
    "areas": "Tap the ships that have ended their move in a goal's area. If none has, tap Done.",
    "blasts": "Say what is near the blast. Its damage is rolled when everyone is done.",
    "board": f"A ship may board an enemy within {BOARDING_REACH:g} mu. "
    "Those listed match its course and velocity.",
    "boarders": "Say how many boarders fight the marines. The rest wreck the hull.",
    "resist": "Say which parties fight the boarders.",
    "flak": "Make any fighters' secondary moves now, and then say what is near each flak marker. "
    "You record those moves later, under Attacks.",
    "lock": "Each marker locks on to the nearest enemy ship that it can. The log says which.",
    "release": "A group that is not in a dogfight may launch ordnance, if an enemy ship is within "
    f"{GUNBOAT_REACH:g} mu.",
    "scramble": "A carrier under attack may scramble its groups. The log says which get out.",
    "dogfight": "A group that is attacked as it runs in may turn and fight.",
    "repel": "A ship's guns may fire at gunboats that attack it. Choose only guns that bear.",
    "shoot": "Guns may fire at groups that have not fought. Choose only guns that reach and bear.",
    "ranges": "A gun's dice at gunboats depend on the range.",
    "evade": "A group that is under fire may evade. The fire at the others is then rolled.",
    "facing": "Say who is ahead of each ship that has readied a wave gun.",
    "discs": "Move each nova or wave template along its line. An asteroid or a planet stops it.",
    "big_guns": "Say which ships fire a nova cannon or wave gun. Both sides fire together.",
    "emp": "Give each EMP hit to a system. Any that you leave are spread over the sheet.",
}


def prompt(play: Play, phase: PhaseName, sides: list[str]) -> str:
    if phase == "fire" and (fired := list(play.turn["fire_controls"])):
        return f"Fire a ship at a time, in turn. {fired[-1]} fired last."
    winner = play.state.initiative
    return _PROMPTS[phase].format(winner=sides[winner], loser=sides[1 - winner])


def terms(scenario: ThrustScenario, table: Table) -> list[str]:
    judged = victory_terms(scenario.sides, table.goals, table.defender) if table.goals else []
    edges = zip(scenario.sides, table.safe_edges, strict=True)
    return judged + [f"Safe edge for {side}: {edge}" for side, edge in edges if edge]


def _at(x: float, y: float) -> str:
    return f"{round(x, 1):g}, {round(y, 1):g}"


def layout(scenario: ThrustScenario, side: int | None) -> list[str]:
    """Where the scenario puts things. A ship that comes later is listed only for its own side."""
    table = scenario.table
    lines = [
        f"The table is {table.width:g} by {table.height:g} mu. Places are mu east, then north, "
        "of its south-west corner. Course 12 is north."
    ]
    for each in table.terrain:
        if each.kind != BASE:
            name = each.kind.replace("_", " ").capitalize()
            drift = f", course {each.course}, velocity {each.velocity:g}" * (each.velocity > 0)
            lines.append(f"{name}: {_at(each.x, each.y)}, radius {each.radius:g}{drift}")
    for area in (goal.region for goal in table.goals if goal.region):
        name = area.name[:1].upper() + area.name[1:]
        lines.append(f"{name}: {_at(area.x, area.y)}, radius {area.radius:g}")
    for mine in table.mines:
        lines.append(
            f"{mine_tag(mine)}, laid by {scenario.sides[mine.side]}: {_at(mine.x, mine.y)}"
        )
    for ship in scenario.ships:
        zone = table.zones[ship.side]
        if zone and ship.index in zone.ships:
            corners = f"{_at(zone.west, zone.south)} to {_at(zone.east, zone.north)}"
            speeds = f"velocity {zone.slowest} to {zone.fastest}"
            lines.append(f"{ship.title()}: anywhere from {corners}, at {speeds}")
        elif ship.fate != DUE or ship.side == side:
            later = f", on turn {ship.returns_on}" * (ship.fate == DUE)
            lines.append(f"{ship.title()}: {_at(ship.x, ship.y)}{later}")
    return list(dict.fromkeys(lines))


def ship_notes(play: Play, ship: Ship, own: bool) -> list[str]:
    if ship.returns_on:
        return [f"{'Arrives' if ship.fate == DUE else 'Comes back'} on turn {ship.returns_on}"]
    if ship.fate == VANISHED:
        return ["Cloaked, and off the table"]
    if not ship.on_table():
        return []
    until = "for good" if ship.bridge_until == FOR_GOOD else f"until turn {ship.bridge_until} ends"
    crewed = ship.fate == FIGHTING
    spending = play.phase in ("defence", "fire")
    notes = {
        "Shrouded": ship.shrouded,
        "Ready to jump": ship.jumping,
        "Rolled": ship.rolled,
        "Cloaked": ship.busy & CLOAKED != 0,
        f"Out of control {until}": crewed and ship.bridge_until > 0,
        f"Air lasts until turn {ship.air_until} ends": crewed and ship.air_until > 0,
        "Unstable power core": ship.fit.core_unstable,
        f"{pool_of(play, ship)} power for attack": own and ship.power > 0 and spending,
    }
    return [note for note, holds in notes.items() if holds]


def marker_instruction(play: Play, marker: Marker) -> str:
    warhead = marker.warhead
    if play.phase == "launch" and warhead.flight == GUIDED:
        return f"Fly it up to {warhead.reach:g} mu, turning up to {MOST_TURN} points halfway."
    if play.phase == "launch" and marker.coasting:
        flight = f"{least_flight(warhead.reach):g} to {warhead.reach:g} mu"
        return f"Fly it on {flight}, within a point of its course."
    if play.phase == "launch" and warhead.flight == AIMED:
        return "Keep it beside its target, on the side that it came from."
    if play.phase != "attacks":
        return ""
    if play.state.ships[marker.ship].sheet.continuum:
        target = play.state.ships[marker.target].tag
        moved = f"Move it onto {target}. " * (marker.target >= 0)
        radius = warhead.blast_radius(warhead.strength)
        return f"{moved}Give the range to everything within {radius:g} mu of it, friends too."
    if warhead.flight == GUIDED:
        return f"It may attack an enemy ship within {warhead.homing:g} mu that is not behind it."
    enemies = [ship for ship in play.state.ships if ship.side != marker.side and ship.on_table()]
    reaches = sorted({warhead.homing_on(ship.vector) for ship in enemies}) or [warhead.homing]
    reach = f"{reaches[-1]:g} mu" + f" ({reaches[0]:g} for a vector ship)" * (len(reaches) > 1)
    if warhead.flight == SEEKS:
        return f"It attacks the nearest enemy ship within {reach}, or else is wasted."
    homes = f"Move it up to {reach} toward the nearest enemy ship. " * (warhead.homing > 0)
    radius = warhead.blast_radius(warhead.strength)
    return f"{homes}Give the range to everything within {radius:g} mu of it, friends too."
