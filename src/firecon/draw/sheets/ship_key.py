"""The key of a Continuum sheet: what each numbered symbol is, and each weapon's ranges."""

from collections.abc import Sequence

from firecon.draw.sheets.figures import Figure, flow, single, stack
from firecon.draw.sheets.lettering import number_runs, prose
from firecon.draw.sheets.ship_body import BOX, REGENERATIVE_BOX, STEALTH_MARK, Plan
from firecon.draw.sheets.symbol_shapes import SIDE
from firecon.draw.sheets.symbols import symbol
from firecon.draw.sheets.weapon_words import reach
from firecon.thrust.design.sheet import System

_SIZE = 5.5
_NUMBERS = 19.0  # the width of their column
_NARROWEST = 78.0  # of a column of names


def _entry(sign: Figure, lines: Sequence[str], width: float) -> Figure:
    """A picture's name is level with its middle."""
    text = stack([prose(line, width - _NUMBERS - 2, _SIZE) for line in lines])
    entry = Figure(width, max(sign.height, text.height))
    entry.put(sign, _NUMBERS - sign.width, 0)
    entry.put(text, _NUMBERS + 2, (entry.height - text.height) / 2)
    return entry


def _unnumbered(plan: Plan) -> list[tuple[Figure, str]]:
    signs = []
    for extra in plan.extras:
        marks = symbol(extra["kind"], extra["name"], extra["role"], (), plan.edition)
        signs.append((single(marks, SIDE, SIDE).scaled(BOX / SIDE), extra["name"]))
    if any(plan.regenerative):
        signs.append((single(REGENERATIVE_BOX, BOX, BOX).scaled(0.8), "Regenerative armour"))
    if plan.stealth:
        signs.append((single(STEALTH_MARK, BOX, BOX).scaled(0.8), "Lose a stealth level"))
    return signs


def ship_key(plan: Plan, modes: Sequence[Sequence[System]], width: float) -> Figure:
    """`modes` has, for each of the plan's systems, the ways that it may fire."""
    alike: dict[str, list[int]] = {}
    for index, card in enumerate(plan.systems):
        alike.setdefault(card["name"], []).append(index)
    column = width / max(1, width // _NARROWEST)
    weapons, others = [], []
    for name, indices in alike.items():
        numbers = prose(
            number_runs(n + 1 for n in indices), _NUMBERS, _SIZE, bold=True, anchor="end"
        )
        lines = [f"{mode.name}: {text}" for mode in modes[indices[0]] if (text := reach(mode))]
        if lines:
            weapons.append(_entry(numbers, lines, width))
        else:
            others.append(_entry(numbers, [name], column))
    others += [_entry(sign, [name], column) for sign, name in _unnumbered(plan)]
    title = prose(
        "Key" + " (dice or roll needed, to a range in mu)" * bool(weapons), width, _SIZE, bold=True
    )
    return stack([title, *weapons, flow(others, width)] if weapons or others else [])
