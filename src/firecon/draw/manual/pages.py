"""The manual's pages and files, with their links led to where the server has them."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from firecon.files.disk import DATA

RULE_ID = re.compile(r"\b(?:FT|CON|GAL)-[A-Z]+-\d+\b")

_PACKAGE = Path(__file__).parents[2]
# setup.py copies docs/ into a wheel.
_DOCS = _PACKAGE / "docs" if (_PACKAGE / "docs").is_dir() else _PACKAGE.parents[1] / "docs"
CONTENTS = "README"  # so named that a repository's browser shows it too
_RULES_FILES = "../src/firecon/data/rules/"  # as the pages link to them
_LONGEST_CELL = 100  # the characters that still read well in a phone's narrow column


@dataclass(frozen=True)
class Page:
    title: str
    sections: list[tuple[str, str]]  # each one's anchor and heading
    tokens: list[Token]


def _text(renderer: Any, tokens: list[Token], place: int, *_: object) -> str:
    """A rule's id is a link to it, unless it is in a link already or heads the rule's own row."""
    text = escape(tokens[place].content)
    if sum(token.nesting for token in tokens[:place] if token.tag == "a") or tokens[place].meta:
        return text
    return RULE_ID.sub(r'<a class="cited" href="/manual/rule/\g<0>">\g<0></a>', text)


def _code(renderer: Any, tokens: list[Token], place: int, *_: object) -> str:
    """What scrolls sideways must be within the keyboard's reach."""
    return f'<pre tabindex="0">{escape(tokens[place].content)}</pre>'


def _table(renderer: Any, tokens: list[Token], place: int, *_: object) -> str:
    return f'<div class="scrolls" tabindex="0"><table{renderer.renderAttrs(tokens[place])}>'


def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark").enable("table")
    markdown.add_render_rule("text", _text)
    markdown.add_render_rule("fence", _code)
    markdown.add_render_rule("table_open", _table)
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")
    for kind in ("html_block", "html_inline"):  # the only HTML in the pages is comments
        markdown.add_render_rule(kind, lambda *_: "")
    return markdown


_MARKDOWN = _markdown()


def html_of(tokens: list[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


@cache
def page_names() -> list[str]:
    paths = (path.relative_to(_DOCS) for path in _DOCS.rglob("*.md"))
    return sorted(path.with_suffix("").as_posix() for path in paths)


@cache
def files() -> dict[str, Path]:
    """The pictures and examples, by their paths under /manual."""
    beside = (path for path in _DOCS.rglob("*.*") if path.suffix != ".md")
    found = {path.relative_to(_DOCS).as_posix(): path for path in beside}
    return found | {p.relative_to(DATA).as_posix(): p for p in (DATA / "rules").rglob("*.toml")}


def _address(link: str, name: str) -> str | None:
    """None for what only the repository has."""
    if link.startswith(("https://", "http://")):
        return link
    path, mark, anchor = link.partition("#")
    path = posixpath.join(posixpath.dirname(name), path) if path else name
    path = posixpath.normpath(path).replace(_RULES_FILES, "rules/")
    if path.removesuffix(".md") in page_names() or path in files():
        return f"/manual/{path.removesuffix('.md')}{mark}{anchor}"
    return None


def _lead_links(inline: Token, name: str) -> None:
    for token in inline.children or []:
        for key in token.attrs.keys() & {"href", "src"}:
            if address := _address(str(token.attrs.pop(key)), name):
                token.attrs[key] = address


def plain_text(inline: Token) -> str:
    return "".join(token.content for token in inline.children or [])


def _slug(heading: str) -> str:
    """As GitHub makes it, so that a link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.casefold()).replace(" ", "-")


def ids_in(cell: str) -> list[str]:
    """Those that a table's cell names, if it holds nothing else: `GAL-AMB-2, 3, 4` is three."""
    found = re.fullmatch(r"((?:FT|CON|GAL)-[A-Z]+-)(\d+(?:, \d+)*)", cell)
    return [found[1] + number for number in found[2].split(", ")] if found else []


def _mark_table(table: SyntaxTreeNode, anchors: set[str]) -> None:
    """Gives each rule an anchor, and has a phone show rules and wordy rows as paragraphs."""
    head, *rows = (row for part in table.children for row in part.children)
    names = [plain_text(cell.to_tokens()[1]) for cell in head.children]
    longest = max(len(plain_text(token)) for token in table.to_tokens())
    if names[0] != "Id" and longest <= _LONGEST_CELL:
        return
    table.attrs["class"] = "rows"
    for row in rows:
        first, *cells = row.children
        if names[0] == "Id" and (ids := ids_in(first.children[0].content)):
            first.attrs["class"] = "id"
            first.children[0].children[0].meta["unlinked"] = True
            if ids[0] not in anchors:
                row.attrs["id"] = ids[0]
            anchors.add(ids[0])
        for name, cell in zip(names[1:], cells, strict=True):
            if len(cells) > 1 and name not in ("Rule", "Ruling", "Meaning"):
                cell.attrs["data-column"] = name


@cache
def page(name: str) -> Page:
    tokens = _MARKDOWN.parse((_DOCS / f"{name}.md").read_text(encoding="utf-8"))
    headings, used = [], Counter[str]()
    for opening, token in pairwise(tokens):
        _lead_links(token, name)
        if opening.type == "heading_open":
            slug = _slug(plain_text(token))
            opening.attrs["id"] = anchor = f"{slug}-{used[slug]}" if used[slug] else slug
            used[slug] += 1
            headings.append((opening.tag, anchor, plain_text(token)))
    anchors: set[str] = set()
    for block in SyntaxTreeNode(tokens).children:
        if block.type == "table":
            _mark_table(block, anchors)
    sections = [(anchor, text) for tag, anchor, text in headings if tag == "h2"]
    return Page(headings[0][2], sections, tokens)
