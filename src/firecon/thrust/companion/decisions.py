"""The referee's decisions that need no measuring. Each unit's choice is kept as order text."""

from typing import Any

from firecon.core.game import Order, order_lines
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Unit, tag_of
from firecon.thrust.companion.craft import set_out
from firecon.thrust.companion.play import Play
from firecon.thrust.editions import decisions_of
from firecon.thrust.order_text import parse_order
from firecon.thrust.phases.phase import BOTH, NEITHER, SHIPS, Decision, in_battle


def decision_of(play: Play) -> Decision[Any, Any]:
    """The one that the phase is named after."""
    return decisions_of(play.state.ships)[play.phase]


def scene(play: Play, side: int) -> Play:
    """A copy, set out for the side's choices."""
    copy = Play(play.state.copy(), play.phase, play.turn)
    set_out(copy, side)
    return copy


def ask_both(play: Play) -> None:
    """Replaces `begin` where the referee would need positions to know who owes an order."""
    play.turn["owing"] = BOTH


def begin(play: Play) -> None:
    state = play.state
    decision = decision_of(play)
    wanted = decision.in_play(state.table, state.ships)
    wanted = wanted and decision.acts_on & (in_battle(state) | SHIPS) != 0
    play.turn["owing"] = decision.begin(state) if wanted else NEITHER


def deciders(play: Play) -> list[Unit]:
    sides = [side for side in range(2) if play.turn["owing"] >> side & 1]
    return [
        unit for side in sides for unit in decision_of(play).actors(scene(play, side).view(side))
    ]


def _checked(play: Play, side: int, lines: list[str]) -> Order:
    state = scene(play, side).state
    order = parse_order(state.ships, state.groups, state.turn, play.phase, "; ".join(lines))
    decision_of(play).check(state, side, order)
    return order


def choose(play: Play, unit: Unit, texts: list[str]) -> None:
    tag = tag_of(unit)
    lines = order_lines("; ".join(texts))
    if any(line.partition(" ")[0] != tag.lower() for line in lines):
        raise Refusal(tag, "each of its choices starts with its tag", "")
    order = _checked(play, unit.side, lines)
    parts = decision_of(play).split(play.view(unit.side), order)
    play.turn["chosen"][tag] = list(parts.values())


def chosen(play: Play, units: list[Unit], side: int) -> Order:
    """A side's order, without any unit's choice that an override has made illegal."""
    lines: list[str] = []
    for unit in units:
        own = play.turn["chosen"].get(tag_of(unit), []) if unit.side == side else []
        try:
            _checked(play, side, lines + own)
        except Refusal:
            continue
        lines += own
    return _checked(play, side, lines)


def orders(play: Play) -> list[Order | None]:
    """Each side's order, or None if it owes none. The units' choices are then cleared."""
    units = deciders(play)
    owing = play.turn["owing"]
    given: list[Order | None] = [None, None]
    for side in range(2):
        if owing >> side & 1:
            given[side] = chosen(play, units, side)
    play.turn["chosen"] = {}
    play.turn["owing"] = NEITHER
    return given


def apply(play: Play) -> None:
    """In place of `resolve`, where the companion rolls what follows."""
    for side, order in enumerate(orders(play)):
        if order is not None:
            set_out(play, side)
            decision_of(play).apply(play.state, side, order)
            play.forget_positions()


def resolve(play: Play) -> None:
    if play.turn["owing"] != NEITHER:
        decision_of(play).resolve(play.state, orders(play))
