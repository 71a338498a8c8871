"""The passage that states each rule.

A rule is its rows in a table whose first column is `Id`: one with its id, and those below with
none. A comment such as `<!-- FT-DMG-2 -->` adds the table, list or paragraph after it to that rule.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from html import escape

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from firecon.draw.manual.pages import RULE_ID, html_of, ids_in, page, page_names, plain_text

# In full, for a reader who has not seen the page's key to them.
_STANDINGS = {
    "UNSC": "Published in the UNSC beta rules",
    "Published": "Published",
    "Later": "Published in a later edition",
    "Fan": "Published on the fan pages",
    "Page": "Published on the fan pages",
    "SFB": "Published in Star Fleet Battles",
    "Unconfirmed": "Unconfirmed",
    "Recalled": "Unconfirmed",
    "Ruling": "House rule: Firecon's ruling",
    "House rule": "House rule",
    "House": "House rule",
}
_STANDING = re.compile("|".join(_STANDINGS))


@dataclass
class Rule:
    id: str
    section: str
    address: str  # of its first row
    clauses: list[tuple[str, str]] = field(default_factory=list)  # each one's HTML and standing
    additions: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return f"{self.id}: {self.section}"

    def html(self) -> str:
        clauses = (
            f'<div class="clause">{text} <p class="standing">{escape(standing)}</p></div>'
            for text, standing in self.clauses
        )
        return "".join([*clauses, *self.additions])


def _clause(cells: dict[str, Token]) -> tuple[str, str]:
    """A table of rulings has no column for the standing."""
    standing = plain_text(cells["Standing"]) if "Standing" in cells else "Ruling"
    if found := _STANDING.match(standing):
        standing = _STANDINGS[found[0]] + standing[found.end() :]
    stated = {name: html_of([c]) for name, c in cells.items() if name not in ("Id", "Standing")}
    if len(stated) == 1:
        return f"<p>{''.join(stated.values())}</p>", standing
    terms = (f"<dt>{escape(name)}</dt><dd>{text}</dd>" for name, text in stated.items())
    return f"<dl>{''.join(terms)}</dl>", standing


def _rows(table: SyntaxTreeNode) -> Iterator[dict[str, Token]]:
    head, *rows = (
        [token for token in row.to_tokens() if token.type == "inline"]
        for part in table.children
        for row in part.children
    )
    names = [plain_text(cell) for cell in head]
    if names[0] == "Id":
        yield from (dict(zip(names, row, strict=True)) for row in rows)


@cache
def rules() -> dict[str, Rule]:
    found: dict[str, Rule] = {}
    additions: list[tuple[str, str]] = []
    for name in sorted(page_names(), key=len):  # a game's core page comes before its chapters
        if not name.startswith("rules/"):
            continue
        section, ids = "", list[str]()
        for block in SyntaxTreeNode(page(name).tokens).children:
            if block.type == "heading":
                section = plain_text(block.to_tokens()[1])
            elif block.type == "html_block" and block.next_sibling:
                added = html_of(block.next_sibling.to_tokens())
                additions += [(id, added) for id in RULE_ID.findall(block.content)]
            for cells in _rows(block) if block.type == "table" else ():
                ids = ids_in(cells["Id"].content) or ids
                for id in ids:
                    rule = found.setdefault(id, Rule(id, section, f"/manual/{name}#{ids[0]}"))
                    rule.clauses.append(_clause(cells))
    for id, added in additions:
        found[id].additions.append(added)
    return found
