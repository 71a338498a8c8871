"""Reading a line as a label, a table's row, a title or plain phrases."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from firecon.files.thrust.stat_blocks import patterns
from firecon.files.thrust.stat_blocks.items import (
    FACT,
    UNKNOWN,
    Item,
    Line,
    amount,
    is_plain_title,
    unread_line,
)
from firecon.files.thrust.stat_blocks.lines import LONGEST_LINE, cleaned
from firecon.files.thrust.stat_blocks.names import Names
from firecon.files.thrust.stat_blocks.phrases import Phrases, next_statement

_FIGURE = re.compile(rf"{patterns.AMOUNT}(?:\+{patterns.AMOUNT})*|-")
_COLUMNS = {"mass": "mass", "cost": "cost", "points": "cost", "pts": "cost", "npv": "cost"}
_HEADINGS = re.compile(
    r"(?:(?:items?|systems?|components?|description|qty|quantity|count|number|no\.?|arcs?|total)"
    r"[;:]? )*((?:(?:mass|cost|points|pts|npv|cpv)[;:/]? ?){2,3})",
    re.IGNORECASE,
)
_SHORT_LABELS = {"name", "type", "class_", "faction"}  # another statement may share their line
_TITLE_END = re.compile(r"[:,;(\[]| - |\. |$")


class Scanner:
    """Reads lines in order, since a heading or a table's columns bear on the lines below."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.columns = ["mass", "cost"]
        self.listing = False

    def scan(self, number: int, written: str) -> Line:
        if line := self._labelled(number, written):
            return line
        if len(written) > LONGEST_LINE or patterns.STRUCK_OUT.search(written):
            return unread_line(number, written)
        text = cleaned(written)
        copies = patterns.COPIES.search(text)
        if copies and is_plain_title(text[: copies.start()]) and not self.names.find(text, 0):
            text = f"{copies[1]} x {text[: copies.start()]}{text[copies.end() :]}"
        text = patterns.SALVO_MAGAZINE.sub(r"magazine (\1 salvoes)", text)
        if heading := _HEADINGS.fullmatch(text):
            words = re.findall("[a-z]+", heading[1].casefold())
            self.columns = [_COLUMNS.get(word, word) for word in words]
            return Line(number, text, [Item(FACT, text, {"weapons": ""})])
        return self.phrases(number, text)

    def passed(self, line: Line) -> None:
        """Take in a line that has been read."""
        listed = "weapons" in line.facts() and len(line.items) == 1
        self.listing = listed or bool(line.stated) or (self.listing and bool(line.text))

    def _labelled(self, number: int, written: str) -> Line | None:
        """A label's text is taken letter for letter if it is in JSON's quotes."""
        text = written.lstrip("> \t").rstrip()
        label = patterns.LABEL.match(text)
        if label is None:
            text = cleaned(written[:LONGEST_LINE]) + written[LONGEST_LINE:]
            label = patterns.LABEL.match(text)
        if label is None:
            return None
        value = text[label.end() :]
        exact = None
        if value.startswith('"'):
            with suppress(ValueError):
                exact = json.loads(value)
        key = str(label.lastgroup)
        rest = Line(number, text)
        if exact is None and len(value) <= LONGEST_LINE:
            value = cleaned(value)
            end = next_statement(value) if key in _SHORT_LABELS else len(value)
            if end < len(value):
                rest = self.scan(number, value[end:])
                value = value[:end].rstrip(" ,;-([")
        label_item = Item(FACT, text, {key: exact or value}, key, bool(exact))
        return replace(rest, text=text, items=[label_item, *rest.items])

    def phrases(self, number: int, text: str) -> Line:
        line = self._with_columns(number, text) or self._read(number, text, text)
        clear = not line.unread and all(item.what != UNKNOWN for item in line.items)
        if clear or line.remark:
            return line
        titled = self.titled(line)
        first = line.items[0] if line.items and text.startswith(line.items[0].text[:-1]) else None
        return titled if titled and (first is None or is_plain_title(titled.title)) else line

    def craft(self, number: int, text: str) -> Line:
        """What follows a ship's name in a fleet list."""
        phrases = Phrases(text, self.names, carrier=True)
        phrases.read()
        return Line(number, text, phrases.items, phrases.unread_parts())

    def titled(self, line: Line) -> Line | None:
        """The line, if its first words are a ship's name."""
        text = line.text
        end = next(_TITLE_END.finditer(text)).start()
        end = min(end, next_statement(text))
        if remark := patterns.REMARK.search(text, 0, end):
            end = remark.start()
        if aside := re.match(r" ?\([^\d()]{1,30}\)$", text[end:]):
            rest = self._read(line.number, text, text[end:])
            end += 0 if rest.items else aside.end()
        title = text[:end].strip()
        rest = self._read(line.number, text, text[end:])
        if not re.search(r"[^\W\d]", title) or len(title) > 120 or title.count(" ") > 8:
            return None
        if text[end : end + 1] == ":" and rest.unread and "mass" not in rest.facts():
            return None
        rest.title = title
        return rest

    def _read(self, number: int, text: str, part: str, row: bool = False) -> Line:
        phrases = Phrases(part, self.names, self.listing, row)
        phrases.read()
        return Line(number, text, phrases.items, phrases.unread_parts(), remark=phrases.remark)

    def _with_columns(self, number: int, text: str) -> Line | None:
        """The row of a table, if the line ends with a figure for each column."""
        part, *figures = re.sub(r"(?<=\d) \+ (?=\d)", "+", text).rsplit(" ", len(self.columns))
        if len(figures) < len(self.columns) or not all(map(_FIGURE.fullmatch, figures)):
            return None
        stated = {k: amount(v) for k, v in zip(self.columns, figures, strict=True) if v != "-"}
        line = self._read(number, text, part, row=True)
        if line.unread == ["1"] and not line.has_systems():  # the quantity of a drive
            line.unread = []
        if not line.items or (figures[0] == "-" and not self.listing):  # as in "Screen - 2"
            return None
        if line.items[-1].lacks_class() and stated.get("cost", 0) < 3 * stated.get("mass", 1):
            return None
        line.stated = stated
        return line
