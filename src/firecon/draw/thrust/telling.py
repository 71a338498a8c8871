"""The lines of the log for each Full Thrust event."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from firecon.draw.story import Line, Part, Style, Throw, line
from firecon.draw.thrust.fleets import Fleets
from firecon.draw.thrust.words import distance, harm, point
from firecon.draw.words import at_least, counted, listed, number, throw
from firecon.thrust import events as ev

_THRESHOLD_WIDTH = 56  # letters in a line of threshold dice

_FATES = {
    "hull": "is destroyed",
    "power_core": "is destroyed by its power core",
    "life_support": "runs out of air and is a hulk",
    "dumped": "dumps its core and is a hulk",
    "abandoned": "is abandoned and is a hulk",
    "edge": "leaves the table",
}


def tell(fleets: Fleets, event: ev.ThrustEvent) -> Iterator[Line]:
    rule = event["rule"]

    def about(ship: int, style: Style, *parts: Part, depth: int = 2) -> Line:
        return line(depth, style, fleets.side(ship), rule, fleets.title(ship), *parts)

    match event["kind"]:
        case "start":
            yield from _start(fleets, event)
        case "turn":
            yield line(0, "heading", None, rule, f"Turn {event['turn']}")
        case "initiative":
            yield _initiative(fleets, event)
        case "launch":
            rack = fleets.called(event["ship"], event["system"])
            place = point(event["x"], event["y"])
            yield about(event["ship"], "plain", f" launches {rack}: M{event['marker']} at {place}")
        case "move":
            order = "straight on" if event["order"] == "-" else event["order"]
            x, y = event["track"][-1]
            now = f"course {event['course']}, velocity {event['velocity']}, to {point(x, y)}"
            yield about(event["ship"], "plain", f" {order}: {now}")
        case "home":
            yield _home(fleets, event)
        case "defence":
            yield about(event["ship"], "hit" if event["levels"] else "quiet", *_pd(fleets, event))
        case "mishap":
            hurt = harm(event["armour"], event["hull"])
            friend = fleets.title(event["target"])
            yield about(event["ship"], "hit", f" hits its friend {friend}: {hurt}", depth=3)
        case "burst":
            burst = f"bursts at strength {event['strength']}"
            what = burst if event["strength"] else "is shot down"
            yield line(2, "plain", None, rule, f"M{event['marker']} {what}")
        case "blast":
            yield about(
                event["target"],
                "hit" if event["damage"] else "quiet",
                f" at {distance(event['distance'])}{_screen(event['screen'])} ",
                throw(event["dice"]),
                f": {harm(event['armour'], event['hull'])}",
                depth=3,
            )
        case "boundary":
            odd, even = event["arcs"]
            where = f" has {fleets.title(event['target'])} between {odd} (odd) and {even} (even) "
            die = throw([event["die"]])
            yield about(event["ship"], "quiet", where, die, f": arc {event['arc']}", depth=1)
        case "attack":
            aim = f"{fleets.title(event['target'])}: {distance(event['distance'])}"
            yield about(event["ship"], "plain", f" fires at {aim}, arc {event['arc']}", depth=1)
        case "shot":
            yield _shot(fleets, event)
        case "damage":
            yield about(event["ship"], "hit", _damage(fleets, event))
        case "threshold":
            yield from _threshold(fleets, event)
        case "systems":
            yield from _systems(fleets, event)
        case "bridge" | "life_support":
            die = throw([event["die"]])
            system = "bridge" if event["kind"] == "bridge" else "life support"
            yield about(event["ship"], "grave", f", {system} ", die, _core_hit(event), depth=3)
        case "repair":
            die = throw([event["die"]], event["needs"])
            system = fleets.called(event["ship"], event["system"])
            parties = counted(event["parties"], "party", "parties")
            job = f", {parties} on {system}, needs {at_least(event['needs'])} "
            if die.marked:
                yield about(event["ship"], "plain", job, die, ": repaired")
            else:
                yield about(event["ship"], "quiet", job, die, ": fails")
        case "power_core":
            die = throw([event["die"]], event["needs"])
            risk = f", power core blows on {at_least(event['needs'])} "
            if die.marked:
                yield about(event["ship"], "grave", risk, die, ": it blows")
            else:
                yield about(event["ship"], "plain", risk, die, ": it holds")
        case "fate":
            yield about(event["ship"], "grave", f" {_FATES[event['cause']]}")
        case "end":
            yield from _end(fleets, event)
        case _:
            assert_never(event)


def _start(fleets: Fleets, event: ev.Started) -> Iterator[Line]:
    table = f"Table {number(event['width'])} by {number(event['height'])} mu"
    yield line(0, "heading", None, "", event["name"])
    yield line(1, "plain", None, event["rule"], f"{table}, {counted(event['turns'], 'turn')}")
    for side, name in fleets.sides.items():
        ships = {i: card for i, card in fleets.ships.items() if card["side"] == side}
        points = number(sum(card["points"] for card in ships.values()))
        yield line(1, "plain", side, "", f"{name}: {counted(len(ships), 'ship')}, {points} points")
        for index, card in ships.items():
            kind = f"{card['design']} {card['type']}".strip()
            worth = f"{number(card['points'])} points"
            yield line(2, "plain", side, "", f"{fleets.title(index)}: {kind}, {worth}")
            yield line(3, "quiet", side, "", _fittings(card))


def _fittings(card: ev.ShipCard) -> str:
    hull = "/".join(str(boxes) for boxes in card["rows"] if boxes)
    layers = "/".join(map(str, reversed(card["armour"])))
    armour = f", armour {layers}" if any(card["armour"]) else ""
    return (
        f"Hull {hull}{armour}, thrust {card['thrust']}; at {point(card['x'], card['y'])}, "
        f"course {card['course']}, velocity {card['velocity']}"
    )


def _initiative(fleets: Fleets, event: ev.Initiative) -> Line:
    parts: list[Part] = []
    for first, second in event["dice"]:
        lead = "; again, " if parts else "Initiative: "
        parts += [f"{lead}{fleets.sides[0]} ", throw([first])]
        parts += [f", {fleets.sides[1]} ", throw([second])]
    winner = event["winner"]
    return line(1, "plain", winner, event["rule"], *parts, f"; {fleets.sides[winner]} wins")


def _home(fleets: Fleets, event: ev.Homed) -> Line:
    target = f"{fleets.title(event['target'])}, {distance(event['distance'])} off"
    parts: list[Part] = [f"M{event['marker']} homes on {target}"]
    if event["tied"] > 1:
        parts += [f", one of {event['tied']} as near ", throw([event["die"]])]
    return line(2, "plain", None, event["rule"], *parts, f", to {point(event['x'], event['y'])}")


def _pd(fleets: Fleets, event: ev.Defended) -> list[Part]:
    friend = event["covering"]
    covering = "" if friend is None else f", covering {fleets.title(friend)}"
    effect = f"{event['levels']} off, strength {event['strength']}" if event["levels"] else "miss"
    weapon = fleets.called(event["ship"], event["system"])
    return [f", {weapon} at M{event['marker']}{covering} ", throw(event["dice"]), f": {effect}"]


def _screen(level: int) -> str:
    return f", screen {level}" if level else ""


def _shot(fleets: Fleets, event: ev.ShotFired) -> Line:
    aimed = event["aimed_at"]
    needs = event["needs"]
    parts: list[Part] = [
        fleets.called(event["ship"], event["system"]),
        "" if aimed is None else f" at {fleets.called(event['target'], aimed)}",
        f", needs {at_least(needs)}" if needs else "",
        _screen(event["screen"]),
    ]
    for wave, faces in enumerate(event["dice"]):
        parts += [", re-roll " if wave else " ", throw(faces, needs)]
    hits = counted(event["hits"], "hit")
    if event["damage_dice"]:
        parts += [f": {hits}, damage roll ", throw(event["damage_dice"])]
    elif event["hits"] != event["damage"]:
        parts.append(f": {hits}")
    parts.append(f": {harm(event['armour'], event['hull'])}" if event["hits"] else ": miss")
    style: Style = "hit" if event["damage"] else "quiet"
    return line(2, style, fleets.side(event["ship"]), event["rule"], *parts)


def _damage(fleets: Fleets, event: ev.Damaged) -> str:
    hull = sum(fleets.ships[event["ship"]]["rows"])
    left = [f"{sum(event['armour_left']) or 'no'} armour"] if event["armour"] else []
    if event["hull"]:
        boxes = hull - event["hull_lost"]
        left.append(f"{boxes} of {hull} hull" if boxes else "no hull")
    return f" takes {harm(event['armour'], event['hull'])}; {listed(left)} left"


def _threshold(fleets: Fleets, event: ev.Threshold) -> Iterator[Line]:
    ship = event["ship"]
    side = fleets.side(ship)
    rows = f"{'row' if len(event['rows']) == 1 else 'rows'} {listed(event['rows'])}"
    odds = f"systems fail on {at_least(event['fails_on'])}"
    core = ("bridge", "life_support", "power_core")
    if any(fleets.system(ship, roll["system"])["role"] in core for roll in event["rolls"]):
        odds += f", core on {at_least(event['core_fails_on'])}"
    yield line(2, "plain", side, event["rule"], f"Threshold, {rows}: {odds}")
    parts: list[Part] = []
    for name, dice in _runs(fleets, event):
        if parts and len("".join(map(str, [*parts, name, dice]))) > _THRESHOLD_WIDTH:
            yield line(3, "quiet", side, "", *parts)
            parts = []
        parts += [f", {name} " if parts else f"{name} ", dice]
    if parts:
        yield line(3, "quiet", side, "", *parts)


def _runs(fleets: Fleets, event: ev.Threshold) -> Iterator[tuple[str, Throw]]:
    """Like systems with consecutive numbers share a name: `PDS #4-6 [1 6 2]`."""

    def run_of(item: tuple[int, ev.SystemRoll]) -> tuple[str, int]:
        place, roll = item
        return fleets.system(event["ship"], roll["system"])["name"], roll["system"] - place

    for _, run in groupby(enumerate(event["rolls"]), run_of):
        rolls = [roll for _, roll in run]
        last = f"-{rolls[-1]['system'] + 1}" if len(rolls) > 1 else ""
        failed = tuple(i for i, roll in enumerate(rolls) if roll["failed"])
        dice = Throw(tuple(roll["die"] for roll in rolls), failed)
        yield fleets.called(event["ship"], rolls[0]["system"]) + last, dice


def _systems(fleets: Fleets, event: ev.SystemsChanged) -> Iterator[Line]:
    ship = event["ship"]
    names: list[str] = []
    wrecked: list[str] = []
    drive = False
    for system, status in zip(event["systems"], event["status"], strict=True):
        name = fleets.called(ship, system)
        if fleets.system(ship, system)["role"] == "drive":
            drive = True
            name += f" (thrust now {event['thrust']})"
        (wrecked if status == "wrecked" else names).append(name)
    side = fleets.side(ship)
    rule = event["rule"]
    title = fleets.title(ship)
    match event["cause"]:
        case "threshold" | "needle":
            losses = [listed(names)] if names else []
            losses += [f"{listed(wrecked)} beyond repair"] if wrecked else []
            yield line(3, "hit", side, rule, f"{title} loses {'; also '.join(losses)}")
        case "spent":
            yield line(2, "quiet", side, rule, f"{title} has spent {listed(names)}")
        case "recovered":
            yield line(2, "plain", side, rule, f"{title} is back under control")
        case "repair" if drive:  # for any other system, the roll has said it all
            yield line(3, "plain", side, rule, f"{title} has thrust {event['thrust']}")


def _core_hit(event: ev.CoreHit) -> str:
    until = "for good" if event["until"] is None else f"to the end of turn {event['until']}"
    return f": out of control {until}" if event["kind"] == "bridge" else f": air lasts {until}"


def _end(fleets: Fleets, event: ev.Ended) -> Iterator[Line]:
    rule = event["rule"]
    score = event["score"]
    yield line(0, "heading", None, "", "Result")
    for side, name in fleets.sides.items():
        awards = [award for award in event["awards"] if fleets.side(award["ship"]) != side]
        terms = " + ".join(str(award["points"]) for award in awards)
        total = f"{terms} = {score[side]}" if len(awards) > 1 else score[side]
        yield line(1, "plain", side, rule, f"{name} scores {total}")
        for award in awards:
            ship = award["ship"]
            share = f"{award['percent']}% of {number(fleets.ships[ship]['points'])}"
            text = f"{fleets.title(ship)}: {share} = {award['points']}"
            yield line(2, "quiet", 1 - side, "", text)
    winner = event["winner"]
    verdict = "A draw" if winner is None else f"{fleets.sides[winner]} wins"
    text = f"{verdict} on turn {event['turn']}, {max(score)} to {min(score)}"
    yield line(1, "heading", winner, rule, text)
