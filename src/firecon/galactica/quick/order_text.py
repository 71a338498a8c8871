"""Orders as text. docs/rules/galactica-quick.md gives the forms."""

import re
from typing import Final

from firecon.core.game import PASS, order_lines
from firecon.core.refusal import MalformedOrder
from firecon.galactica.order_text import tagged
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Instruction, Orders
from firecon.galactica.quick.unit import Unit

DONE: Final = "done"

_MOVE: Final = re.compile("move (?:to )?([0-9]{3,4})")


def _parse_instruction(tags: dict[str, Unit], words: list[str]) -> Instruction:
    unit = tagged(tags, words[0].removesuffix(":"))
    text = " ".join(words[1:])
    if text == SWITCH:
        return Instruction(unit.index, SWITCH)
    if len(words) == 3 and words[1] in (ATTACK, RAM):
        return Instruction(unit.index, words[1], tagged(tags, words[2]).index)
    move = _MOVE.fullmatch(text)
    if move is not None:
        return Instruction(unit.index, MOVE, int(move[1]))
    forms = "`move 0506`, `switch`, `attack TAG` or `ram TAG`"
    raise MalformedOrder(unit.title(), f"{text[:40]!r} is no instruction; write {forms}", "")


def parse_orders(units: list[Unit], text: str) -> Orders:
    tags = {unit.counter.tag.lower(): unit for unit in units}
    lines = order_lines(text)
    given = [_parse_instruction(tags, line.split()) for line in lines if line not in (PASS, DONE)]
    return Orders(given, PASS in lines or DONE in lines)


def _format_instruction(units: list[Unit], order: Instruction) -> str:
    head = f"{units[order.unit].counter.tag} {order.verb}"
    if order.verb == SWITCH:
        return head
    if order.verb == MOVE:
        return f"{head} {order.target:04}"
    return f"{head} {units[order.target].counter.tag}"


def format_orders(units: list[Unit], orders: Orders) -> str:
    lines = [_format_instruction(units, order) for order in orders.instructions]
    if orders.done:
        lines.append(DONE if lines else PASS)
    return "; ".join(lines)
