"""The log's lines and notes for boarding."""

from collections.abc import Iterator
from functools import partial

from firecon.draw.story import Line, Part, Style, Throw, line
from firecon.draw.thrust.names import Names
from firecon.draw.words import at_least, counted, listed, throw
from firecon.thrust.combat.boarding import KILLS_ON
from firecon.thrust.combat.parties import RAID_FAILS_ON, scoring
from firecon.thrust.model import boarding_events as ev
from firecon.thrust.phases.shuttles import MARINES_LAND_ON, PARTIES_LAND_ON

NOTES = {
    "assault": "Each shuttle lands marines on 2+, or a damage control party on 3+. A party that "
    "fails to land is lost.",
    "raid": "On 1 nobody goes. On 2 or 3 the party dies. On 4 it fails, and gets back on a further "
    "4+. On 5 it wrecks the system and dies. On 6 it wrecks the system and gets back.",
    "repel": "One damage control party kills a boarding party on 6, two on 5+ and three on 4+. "
    "Then marines and the boarders who fight them roll together, and kill on 4+. Each other "
    "boarding party that survives destroys a hull box. Losing the last box means capture.",
    "troop_check": "Parties aboard are checked as systems are, but only for rows lost to weapons. "
    "Boarders are not checked in the turn that they arrive.",
    "boarding_action": "Each side rolls a die for each factor. More than double the other's total "
    "wins at once. Otherwise the lower side loses a factor, and both roll again.",
}
_WAYS = {"transporter": "beams", "torpedo": "lands", "alongside": "sends"}


def parties_text(count: int, kind: str = "") -> str:
    return counted(count, f"{kind} party".strip(), f"{kind} parties".strip())


def _people(event: ev.PartiesSent | ev.Embarked) -> str:
    kinds = {"marine": event["marines"], "damage control": event["parties"]}
    return listed([parties_text(n, kind) for kind, n in kinds.items() if n] or ["nobody"])


def marks_of(event: ev.Aboard) -> dict[str, str]:
    """The words for a ship's card, by key; empty where there is nothing to show."""
    words = {
        "marines": (event["marines"], f"+{parties_text(event['marines'], 'marine')}"),
        "parties": (event["parties"], f"+{parties_text(event['parties'], 'damage control')}"),
        "crew": (event["crew_away"], f"{parties_text(event['crew_away'], 'crew')} away"),
        "factors": (event["factors_lost"], f"{counted(event['factors_lost'], 'factor')} lost"),
    }
    return {key: text if count else "" for key, (count, text) in words.items()}


def _throws(named: list[tuple[str, list[int], int]]) -> list[Part]:
    parts: list[Part] = []
    for name, dice, needs in named:
        parts += [f"{',' if parts else ''} {name} ", throw(dice, needs)] if dice else []
    return parts


def _repel(names: Names, event: ev.Repelled) -> Iterator[Line]:
    ship, rule = event["ship"], event["rule"]
    side, fighting = names.side(ship), event["fighting"]
    tasks = f", {fighting} of them fighting the marines" * (fighting > 0)
    aboard = parties_text(event["boarders"], "boarding")
    yield line(2, "plain", side, rule, names.title(ship), f" has {aboard} aboard{tasks}")
    for size, die in zip(event["parties"], event["party_dice"], strict=True):
        rolled = throw([die], 7 - size)
        who = f"{parties_text(size, 'damage control')}, needing {at_least(7 - size)} "
        fate = ": a kill" if rolled.marked else ": no kill"
        yield line(3, "hit" if rolled.marked else "quiet", side, "", who, rolled, fate)
    needs = f", needing {at_least(KILLS_ON)} "
    if event["marine_dice"]:
        yield line(3, "plain", side, "", f"Marines{needs}", throw(event["marine_dice"], KILLS_ON))
    if event["boarder_dice"]:
        dice = throw(event["boarder_dice"], KILLS_ON)
        fallen = f": {parties_text(event['marines_lost'], 'marine')} killed"
        yield line(3, "plain", 1 - side, "", f"Boarders{needs}", dice, fallen)
    left = (
        f"{parties_text(event['left'], 'boarding')} left" if event["left"] else "Boarders repelled"
    )
    wreckers = f", {event['wreckers_left']} wrecking the hull" * (event["wreckers_left"] > 0)
    yield line(3, "hit" if wreckers else "plain", side, "", left + wreckers)


def _action(names: Names, event: ev.Stormed) -> Iterator[Line]:
    side, (sent, held) = names.side(event["ships"][0]), event["factors"]
    who = listed([names.title(ship) for ship in event["ships"]])
    verb = "board" if event["ships"][1:] else "boards"
    odds = f"{names.title(event['target'])}: {counted(sent, 'boarding factor')} against {held}"
    yield line(2, "plain", side, event["rule"], who, f" {verb} {odds}")
    for attack, defence in event["rounds"]:
        totals = f": {sum(attack)} to {sum(defence)}"
        yield line(3, "quiet", side, "", throw(attack), " against ", throw(defence), totals)
    if not event["taken"]:
        left = counted(event["home"], "factor") if event["home"] else "nobody"
        yield line(3, "hit", 1 - side, "", f"The boarders are beaten off, with {left} left")


def tell_boarding(names: Names, event: ev.BoardingEvent) -> Iterator[Line]:
    about = partial(names.about, event["rule"])

    match event["kind"]:
        case "parties_sent":
            sent = f" {_WAYS[event['by']]} {_people(event)} aboard {names.title(event['target'])}"
            style: Style = "hit" if event["marines"] + event["parties"] else "quiet"
            yield about(event["ship"], style, sent, depth=2 if event["by"] == "alongside" else 3)
        case "embark":
            tag = names.groups[event["group"]]["tag"]
            how = "takes {} back from {}" if event["back"] else "puts {} into {}"
            yield about(event["ship"], "plain", " " + how.format(_people(event), tag))
        case "assault":
            group = names.groups[event["group"]]
            dice = _throws(
                [
                    ("marines", event["marine_dice"], MARINES_LAND_ON),
                    ("damage control", event["party_dice"], PARTIES_LAND_ON),
                ]
            )
            lead = f"{group['tag']} assaults {names.title(event['target'])}{',' * bool(dice)}"
            landed = f": {parties_text(event['landed'])} aboard"
            style = "hit" if event["landed"] else "quiet"
            yield line(2, style, group["side"], event["rule"], lead, *dice, landed)
        case "raid":
            first, *second = event["dice"]
            rolls: list[Part] = [Throw((first,), (0,) if event["wrecks"] else ())]
            rolls += [", then ", throw(second, RAID_FAILS_ON)] if second else []
            deed = "wreck it" if event["wrecks"] else "fail"
            fate = f"they {deed}, and {'get back' if event['survives'] else 'are killed'}"
            system = names.called(event["target"], event["aimed_at"])
            raid = [f" sends marines to raid {system} ", *rolls]
            raid.append(f": {'nobody goes' if first == 1 else fate}")
            yield about(event["ship"], "hit" if event["wrecks"] else "quiet", *raid, depth=3)
        case "repel":
            yield from _repel(names, event)
        case "troop_check":
            needs = event["needs"]
            named = [
                ("boarders", event["boarder_dice"], needs),
                ("marines", event["marine_dice"], needs),
                ("damage control", event["party_dice"], needs),
            ]
            lost = sum(scoring(faces, needs) for _, faces, _ in named)
            check = [f", parties are lost on {at_least(needs)}:", *_throws(named)]
            yield about(event["ship"], "plain", *check, f"; {lost or 'none'} lost", depth=3)
        case "boarding_action":
            yield from _action(names, event)
