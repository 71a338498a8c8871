"""The standing orders that a scenario gives its units, which may name each other by name."""

import re
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from firecon.core.game import order_lines
from firecon.core.refusal import Refusal
from firecon.files.errors import quoted, suggestion
from firecon.files.forms import Prose, as_lookup
from firecon.galactica.board import Board
from firecon.galactica.checks import check_standing
from firecon.galactica.order_text import parse_instruction
from firecon.galactica.orders import STANDING, Instruction
from firecon.galactica.unit import Unit

_NAMING = re.compile(
    r"(pursue |escort |guard |avoid |return to |dive on |fire within [a-z0-9 ]*?at )"
    r"(.+?)( at \d+| within \d+| bay \d+| only|)"
)


def named_in(line: str) -> tuple[str, str, str]:
    """An order in three parts: the middle one is the unit that it names, if it names one."""
    parts = _NAMING.fullmatch(line)
    return (parts[1], parts[2], parts[3]) if parts else (line, "", "")


def _on_one_line(text: object) -> object:
    """A line break ends an instruction, and `Prose` would make it a space."""
    return "; ".join(text.strip().splitlines()) if isinstance(text, str) else text


OrdersText = Annotated[Prose, BeforeValidator(_on_one_line)]


class StartingOrders:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._tags = {unit.tag.lower(): unit for unit in board.units}
        self._named: dict[str, list[Unit]] = {}
        for unit in board.units:
            self._named.setdefault(as_lookup(unit.spec.name), []).append(unit)
        self._parse = cache(self._parse_for_anyone)  # a line may make hundreds of units

    def _tag(self, name: str) -> str:
        if name in self._tags:
            return name
        units = self._named.get(as_lookup(name), [])
        if not units:
            hint = suggestion(name, [unit.spec.name for unit in self._board.units])
            raise ValueError(f"has orders for {quoted(name)}, but no unit has that name{hint}")
        if len(units) > 1:
            raise ValueError(
                f"has orders for {quoted(name)}, but {len(units)} units have that name; "
                f"give one its own name, or use a tag such as {units[0].tag}"
            )
        return units[0].tag.lower()

    def _parse_for_anyone(self, text: str) -> list[Instruction]:
        anyone = next(iter(self._tags))
        by_slot = {}
        for line in order_lines(text):
            before, name, after = named_in(line)
            tagged = before + (name and self._tag(name)) + after
            order = parse_instruction(self._tags, f"{anyone} {tagged}")
            if order.verb not in STANDING:
                raise ValueError(f"has orders {quoted(line)}, which is not a standing order")
            by_slot[STANDING[order.verb]] = order
        return list(by_slot.values())

    def read(self, units: list[tuple[Unit, str]]) -> list[Instruction]:
        """For each unit, from its text. A fault is a ValueError."""
        orders = []
        try:
            for unit, text in units:
                for order in self._parse(text):
                    orders.append(Instruction(unit.index, order.verb, order.target, order.values))
                    check_standing(self._board, unit, orders[-1])
        except Refusal as refusal:
            raise ValueError(f"has orders that are refused: {refusal.reason}") from None
        return orders
