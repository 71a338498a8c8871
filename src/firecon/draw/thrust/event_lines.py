"""The lines of the log for each Full Thrust event."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import assert_never

from firecon.draw.story import Line, Part, Style, Throw, line
from firecon.draw.thrust.blasts import tell_blast
from firecon.draw.thrust.boarding import tell_boarding
from firecon.draw.thrust.craft import tell_craft
from firecon.draw.thrust.fighters import tell_fighters, tell_take_off
from firecon.draw.thrust.gunfire import tell_gunfire, tell_shot
from firecon.draw.thrust.mission import tell_mission
from firecon.draw.thrust.movement import tell_movement
from firecon.draw.thrust.names import Names, damage_text, kills_text, salvoes_text, screened, waves
from firecon.draw.thrust.opening_and_result import tell_end, tell_start
from firecon.draw.thrust.ordnance import tell_launch, tell_marker, tell_ordnance
from firecon.draw.thrust.power import tell_power
from firecon.draw.thrust.reflex import tell_reflex
from firecon.draw.thrust.repairs import tell_regeneration, tell_repair
from firecon.draw.thrust.secrets import tell_secret
from firecon.draw.words import at_least, listed, throw
from firecon.thrust.design.rules import ROLES
from firecon.thrust.model import events as ev
from firecon.thrust.space.arcs import range_text

_THRESHOLD_WIDTH = 56  # letters in a line of threshold dice

_FATES = {
    "hull": "is destroyed",
    "flaw": "is destroyed by its flaw",
    "power_core": "is destroyed by its power core",
    "life_support": "runs out of air and is a hulk",
    "dumped": "dumps its core and is a hulk",
    "captured": "is captured",
    "abandoned": "is abandoned and is a hulk",
    "edge": "leaves the table",
    "jump": "is destroyed by its jump",
    "collision": "is destroyed in the collision",
}


def tell(names: Names, event: ev.ThrustEvent) -> Iterator[Line]:
    rule = event["rule"]
    about = partial(names.about, rule)

    match event["kind"]:
        case "start":
            yield from tell_start(names, event)
        case "turn":
            yield line(0, "heading", None, rule, f"Turn {event['turn']}")
        case "initiative":
            yield _initiative(names, event)
        case "launch":
            yield tell_launch(names, event)
        case "take_off":
            yield tell_take_off(names, [event])
        case "move" | "shroud" | "warm_up" | "jump" | "shock" | "away" | "return" | "ram":
            yield from tell_movement(names, event)
        case "home" | "burst" | "missile_move" | "lock_on" | "impact" | "marker_gone":
            yield tell_marker(names, event)
        case "coast" | "caught" | "rack_explodes" | "grazed":
            yield tell_ordnance(names, event)
        case (
            "fly"
            | "recovery"
            | "fighters_lost"
            | "dogfight"
            | "interception"
            | "run_in"
            | "morale"
            | "strafe"
        ):
            yield from tell_fighters(names, event)
        case "briefing" | "deploy" | "arrival" | "drift" | "collision" | "hazard" | "dust" | "goal":
            yield from tell_mission(names, event)
        case (
            "mines_laid"
            | "mine_swept"
            | "mine_tied"
            | "mines_cleared"
            | "struck"
            | "readied"
            | "charged"
            | "backlash"
            | "disc"
            | "detonation"
            | "charge_rolled"
        ):
            yield from tell_blast(names, event)
        case (
            "power"
            | "power_spent"
            | "grown"
            | "absorbed"
            | "leech"
            | "leeches_feed"
            | "leech_fought"
            | "regrowth"
        ):
            yield tell_power(names, event)
        case (
            "cloak_time"
            | "cloak"
            | "deploy_cloaked"
            | "enter_cloaked"
            | "disguise"
            | "bogeys"
            | "scan"
            | "sensors"
            | "appear"
        ):
            yield from tell_secret(names, event)
        case "reflex_on" | "reflex_shown" | "reflex":
            yield tell_reflex(names, event)
        case "craft" | "scramble" | "hangar_blast":
            yield tell_craft(names, event)
        case "defence":
            yield about(event["ship"], "hit" if event["levels"] else "quiet", *_pd(names, event))
        case "mishap":
            hurt = damage_text(event)
            friend = names.title(event["target"])
            yield about(event["ship"], "hit", f" hits its friend {friend}: {hurt}", depth=3)
        case "blast":
            style: Style = "hit" if event["damage"] else "quiet"
            where = f" is caught at {range_text(event['distance'])}{screened(event['screen'])} "
            hurt = f": {damage_text(event)}"
            yield about(event["target"], style, where, throw(event["dice"]), hurt, depth=3)
        case "boundary":
            (odd, even), target = event["arcs"], names.title(event["target"])
            where = f" has {target} on the line between arcs {odd} (odd) and {even} (even) "
            die = throw([event["die"]])
            yield about(event["ship"], "quiet", where, die, f": arc {event['arc']}", depth=1)
        case "attack":
            aim = f"{names.title(event['target'])}: {range_text(event['distance'])}"
            yield about(event["ship"], "plain", f" fires at {aim}, arc {event['arc']}", depth=1)
        case "shot":
            yield tell_shot(names, event)
        case "setting" | "strip" | "strip_hit" | "misfire" | "fire_over" | "emp" | "flaw":
            yield from tell_gunfire(names, event)
        case "damage":
            yield about(event["ship"], "hit", _damage(names, event))
        case "aboard" | "parties_sent" | "embark" | "assault" | "raid" | "repel":
            yield from tell_boarding(names, event)
        case "troop_check" | "boarding_action":
            yield from tell_boarding(names, event)
        case "threshold":
            yield from _threshold(names, event)
        case "systems":
            yield from _systems(names, event)
        case "salvoes_lost":
            before = names.salvoes[event["ship"]]
            lost = [had - left for had, left in zip(before, event["salvoes"], strict=True)]
            left = salvoes_text(event["salvoes"])
            news = f" loses {salvoes_text(lost)} with the magazine; {left} left"
            yield about(event["ship"], "hit", news, depth=3)
        case "bridge" | "life_support":
            die = throw([event["die"]])
            system = "bridge" if event["kind"] == "bridge" else "life support"
            yield about(event["ship"], "grave", f", {system} hit ", die, _core_hit(event), depth=3)
        case "repair":
            yield tell_repair(names, event)
        case "regeneration":
            yield tell_regeneration(names, event)
        case "power_core":
            die = throw([event["die"]], event["needs"])
            risk = f", power core blows on {at_least(event['needs'])} "
            if die.marked:
                yield about(event["ship"], "grave", risk, die, ": it blows")
            else:
                yield about(event["ship"], "plain", risk, die, ": it holds")
        case "fate" if event["fate"] == "safe":
            yield about(event["ship"], "shift", " leaves by its safe edge, and is safe")
        case "fate":
            jumped = event["cause"] == "jump" and event["fate"] == "fled"
            fate = "leaves by FTL" if jumped else _FATES[event["cause"]]
            yield about(event["ship"], "grave", f" {fate}")
        case "end":
            yield from tell_end(names, event)
        case _:
            assert_never(event)


def _initiative(names: Names, event: ev.Initiative) -> Line:
    parts: list[Part] = []
    for first, second in event["dice"]:
        lead = "; again, " if parts else "Initiative: "
        parts += [f"{lead}{names.sides[0]} ", throw([first])]
        parts += [f", {names.sides[1]} ", throw([second])]
    winner = event["winner"]
    return line(1, "plain", winner, event["rule"], *parts, f"; {names.sides[winner]} won")


def _pd(names: Names, event: ev.Defended) -> list[Part]:
    friend = event["covering"]
    covering = "" if friend is None else f", covering {names.title(friend)}"
    if event["group"] is None:
        threat = f"M{event['marker']}"
        effect = names.shot_down(event["marker"] or 0, event["levels"], event["strength"])
    else:
        threat = names.groups[event["group"]]["tag"]
        effect = kills_text(event["levels"], event["strength"])
    aim = f", {names.called(event['ship'], event['system'])} at {threat}{covering}"
    dice = waves(event.get("waves") or [[face] for face in event["dice"]])
    return [aim, *dice, f": {effect}"]


def _damage(names: Names, event: ev.Damaged) -> str:
    hull = sum(names.ships[event["ship"]]["rows"])
    left = [f"{sum(event['armour_left']) or 'no'} armour"] if event["armour"] else []
    if event["hull"]:
        boxes = hull - event["hull_lost"]
        left.append(f"{boxes} of {hull} hull" if boxes else "no hull")
    return f" takes {damage_text(event)}; {listed(left)} left"


def _threshold(names: Names, event: ev.Threshold) -> Iterator[Line]:
    ship = event["ship"]
    side = names.side(ship)
    rows = event["rows"]
    cause = f"Threshold, {'row' if len(rows) == 1 else 'rows'} {listed(rows)}" if rows else "EMP"
    if names.checking:
        cause = f"{names.title(ship)}, {cause.lower()}"
    odds = f"systems fail on {at_least(event['fails_on'])}"
    core = [name for name, role in ROLES.items() if role.core]
    if any(names.system(ship, roll["system"])["role"] in core for roll in event["rolls"]):
        odds += f", core on {at_least(event['core_fails_on'])}"
    yield line(2, "plain", side, event["rule"], f"{cause}: {odds}")
    parts: list[Part] = []
    for name, dice in _runs(names, event):
        if parts and len("".join(map(str, [*parts, name, dice]))) > _THRESHOLD_WIDTH:
            yield line(3, "quiet", side, "", *parts)
            parts = []
        parts += [f", {name} " if parts else f"{name} ", dice]
    if parts:
        yield line(3, "quiet", side, "", *parts)


def _runs(names: Names, event: ev.Threshold) -> Iterator[tuple[str, Throw]]:
    """Like systems with consecutive numbers share a name: `PDS #4-6 [1 6 2]`."""

    def run_of(item: tuple[int, ev.SystemRoll]) -> tuple[str, int]:
        place, roll = item
        return names.system(event["ship"], roll["system"])["name"], roll["system"] - place

    for _, run in groupby(enumerate(event["rolls"]), run_of):
        rolls = [roll for _, roll in run]
        last = f"-{rolls[-1]['system'] + 1}" if len(rolls) > 1 else ""
        failed = tuple(i for i, roll in enumerate(rolls) if roll["failed"])
        fates = tuple("fails" if roll["failed"] else "ok" for roll in rolls)
        dice = Throw(tuple(roll["die"] for roll in rolls), failed, scores=fates)
        yield names.called(event["ship"], rolls[0]["system"]) + last, dice


def _systems(names: Names, event: ev.SystemsChanged) -> Iterator[Line]:
    ship = event["ship"]
    named: list[str] = []
    wrecked: list[str] = []
    drive = False
    for system, status in zip(event["systems"], event["status"], strict=True):
        name = names.called(ship, system)
        if names.system(ship, system)["role"] == "drive":
            drive = True
            name += f" (thrust now {event['thrust']})"
        (wrecked if status == "wrecked" else named).append(name)
    side = names.side(ship)
    rule = event["rule"]
    title = names.title(ship)
    match event["cause"]:
        case "threshold" | "needle" | "misfire":
            losses = [listed(named)] if named else []
            losses += [f"{listed(wrecked)} beyond repair"] if wrecked else []
            yield line(3, "hit", side, rule, f"{title} loses {'; also '.join(losses)}")
        case "spent" if names.system(ship, event["systems"][0])["role"] != "mine":  # told as laid
            yield line(2, "quiet", side, rule, f"{title} has spent {listed(named)}")
        case "recovered":
            yield line(2, "plain", side, rule, f"{title} is back under control")
        case "repair" if drive:  # for any other system, the roll has said it all
            yield line(3, "plain", side, rule, f"{title} now has thrust {event['thrust']}")


def _core_hit(event: ev.CoreHit) -> str:
    until = "for good" if event["until"] is None else f"to the end of turn {event['until']}"
    return f": out of control {until}" if event["kind"] == "bridge" else f": air lasts {until}"
