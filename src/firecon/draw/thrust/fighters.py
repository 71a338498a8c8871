"""The lines of the log for fighter groups."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from firecon.draw.story import Line, Part, Style, line
from firecon.draw.thrust.craft import boats_lost, damage_roll, weapon_of
from firecon.draw.thrust.names import Names, damage_text, screened, waves
from firecon.draw.words import counted, listed, throw
from firecon.thrust.combat.fighters import MISSILE_KILLS_ON
from firecon.thrust.model import events as ev

_LOSSES = {
    "fire": "",
    "blast": " in the blast",
    "hangar": " in the hangar",
    "missile": " to the missiles",
    "jump": " in the jump",
}
_MORALE = {"holds": "presses on", "aborts": "aborts", "frenzy": "attacks in a frenzy"}


def named_groups(names: Names, groups: Sequence[int]) -> str:
    """Groups of a type share its name: `U1a and U1b Interceptors; U1c Attack fighters`."""
    tags: dict[str, list[str]] = {}
    for group in groups:
        card = names.groups[group]
        tags.setdefault(card["name"], []).append(card["tag"])
    return "; ".join(f"{listed(alike)} {name}" for name, alike in tags.items())


def tell_take_off(names: Names, events: Sequence[ev.TookOff]) -> Line:
    """All that one ship launches together."""
    ship = events[0]["ship"]
    groups = named_groups(names, [event["group"] for event in events])
    text = f"{names.title(ship)} launches {groups}"
    if scatter := events[0].get("scatter"):
        course, distance = (throw([die]) for die in scatter)
        parts: list[Part] = [
            f"{groups} jump in ",
            distance,
            " mu off their mark, on bearing ",
            course,
        ]
        return line(2, "plain", names.side(ship), events[0]["rule"], *parts)
    if events[0]["rule"] in ("CON-FTR-1", "CON-GUN-3"):
        text = f"{groups} start beside {names.title(ship)}, by their own FTL"
    return line(2, "plain", names.side(ship), events[0]["rule"], text)


def tell_fighters(names: Names, event: ev.FighterEvent) -> Iterator[Line]:
    group = event["group"]
    card = names.groups[group]

    def about(style: Style, *parts: Part) -> Line:
        return line(2, style, card["side"], event["rule"], card["tag"], *parts)

    def cost(endurance: int) -> str:
        return "" if endurance == names.endurance[group] else f"; endurance {endurance}"

    match event["kind"]:
        case "fly":
            x, y = event["track"][-1]
            ward = names.ward(event)
            if not ward:
                yield about("plain", " flies" + names.place(" to", x, y), cost(event["endurance"]))
            elif ward == names.wards.get(group):
                yield about("quiet", f" stays with {ward}" + names.place(", at", x, y))
            else:
                yield about("plain", f" screens {ward}" + names.place(", at", x, y))
        case "recovery":
            yield about("plain", *_recovery(names, event))
        case "fighters_lost":
            loss: list[Part] = [f" loses {counted(event['lost'], 'fighter')}"]
            loss = [*(boats_lost(event) if "boats" in event else loss), _LOSSES[event["cause"]]]
            if event["fighters"]:
                yield about("hit", *loss, f"; {event['fighters']} left")
            else:
                yield about("grave", *loss, " and is wiped out")
        case "dogfight":
            targets = listed([names.groups[target]["tag"] for target in event["targets"]])
            verb = "has a free round at" if event["free_round"] else "fires at"
            kills = counted(event["kills"], "kill") if event["kills"] else "miss"
            parts = [f"{weapon_of(event)} {verb} {targets}", *waves(event["dice"]), f": {kills}"]
            yield about("hit" if event["kills"] else "quiet", *parts, cost(event["endurance"]))
        case "interception":
            style: Style = "hit" if event["levels"] else "quiet"
            yield about(style, *_interception(names, event), cost(event["endurance"]))
        case "run_in":
            yield about("plain", f" {card['name']} run in on {names.title(event['target'])}")
        case "morale":
            test = f", morale with {counted(event['fighters'], 'fighter')} "
            result = f": {_MORALE[event['result']]}{cost(event['endurance'])}"
            style = "quiet" if event["result"] == "holds" else "plain"
            yield about(style, test, throw([event["die"]]), result)
        case "strafe":
            load = "weapons" if "scoring" in event else "torpedoes"
            yield about(
                "hit" if event["damage"] else "quiet",
                weapon_of(event),
                f" attacks {names.title(event['target'])}{screened(event['screen'])}",
                *waves(event["dice"]),
                *damage_roll(event),
                f": {damage_text(event)}",
                cost(event["endurance"]),
                "" if event["armed"] else f"; {load} spent",
            )
        case _:
            assert_never(event)


def _recovery(names: Names, event: ev.Recovered) -> list[Part]:
    landing = f" lands on {names.title(event['ship'])}"
    if event["joining"] is not None:
        landing += f", making {names.groups[event['joining']]['tag']} up to {event['fighters']}"
    ready = "grounded" if event["ready_on"] is None else f"ready on turn {event['ready_on']}"
    return [f"{landing} ", throw([event["die"]]), f": {ready}"]


def _interception(names: Names, event: ev.Intercepted) -> list[Part]:
    effect = names.shot_down(event["marker"], event["levels"], event["strength"])
    parts: list[Part] = [f"{weapon_of(event)} intercepts M{event['marker']}"]
    parts += [*waves(event["dice"]), f": {effect}"]
    if event["risk_dice"]:
        parts += [f"; loses a fighter on {MISSILE_KILLS_ON} ", throw(event["risk_dice"])]
    return parts
