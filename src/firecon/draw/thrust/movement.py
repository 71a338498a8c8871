"""The lines of the log for ships that move, jump, ram, leave and return."""

from collections.abc import Iterator
from functools import partial
from typing import assert_never

from firecon.draw.story import Line, Part, line
from firecon.draw.thrust.names import Names
from firecon.draw.words import throw
from firecon.thrust.model import events as ev


def heading(card: ev.ShipCard, course: int, velocity: int) -> str:
    return f"{'facing' if card['vector'] else 'course'} {course}, velocity {velocity}"


def impact(die: int, damage: int) -> list[Part]:
    """What a ship does to the ship that it collides with."""
    return [" deals ", throw([die]), f" times its hull boxes: {damage} damage"]


def tell_movement(names: Names, event: ev.MovementEvent) -> Iterator[Line]:
    ship = event["ship"]
    card = names.ships[ship]
    about = partial(names.about, event["rule"], ship)

    match event["kind"]:
        case "move" if card.get("base"):
            pass  # it stays where it is (FT-BASE-1)
        case "move":
            idle = "drifts" if card["vector"] else "straight on"
            order = idle if event["order"] == "-" else event["order"]
            x, y = event["track"][-1]
            now = heading(card, event["course"], event["velocity"])
            rolled = ", rolled over" if event["rolled"] else ""
            yield about("plain", f" {order}: {now}{rolled}{names.place(', to', x, y)}")
        case "shroud":
            yield about("shift", " is shrouded this turn")
        case "warm_up":
            yield about("shift", " warms up its FTL drive")
        case "jump":
            place = names.place(" at", event["x"], event["y"])
            if event["die"]:
                attempt = f" tries to jump{place}, near another ship "
                yield about("plain", attempt, throw([event["die"]]))
            else:
                yield about("plain", f" jumps{place}")
        case "shock":
            blow = f": {event['damage']} damage" if "damage" in event else ""
            yield about("hit", " is shaken by the jump ", throw(event["dice"]), blow)
        case "away":
            back = "gone for good" if event["turn"] is None else f"back on turn {event['turn']}"
            yield about("plain", " rolls to return ", throw([event["die"]]), f": {back}", depth=3)
        case "return":
            place = names.place(" at", event["x"], event["y"])
            now = heading(card, event["course"], event["velocity"])
            yield about("shift", f" returns{place}: {now}", depth=1)
        case "ram":
            attempt = f" tries to ram {names.title(event['target'])} "
            nerve = ": goes in" if event["contest"] else ": its crew balks"
            yield about("plain", attempt, throw([event["die"]]), nerve)
            yield from _collision(names, event)
        case _:
            assert_never(event)


def _collision(names: Names, event: ev.Rammed) -> Iterator[Line]:
    if not event["contest"]:
        return
    ours, theirs = (throw([die]) for die in event["contest"])
    thrust, their_thrust = event["thrust"]
    contest = (ours, f" + thrust {thrust} against ", theirs, f" + thrust {their_thrust}")
    result = ": they collide" if event["damage"] else ": miss"
    yield line(3, "plain", names.side(event["ship"]), event["rule"], *contest, result)
    ships = (event["ship"], event["target"]) if event["damage"] else ()
    for ship, die, damage in zip(ships, event["damage_dice"], event["damage"], strict=True):
        yield names.about(event["rule"], ship, "hit", *impact(die, damage), depth=3)
