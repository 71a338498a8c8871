"""Putting scripts and styles inside a page, so that it is one file.

An import map of `data:` URLs would need a policy that trusts every such URL. Instead each module
becomes a scope of one script, which the policy names by its hash. So the modules keep to
`import { a, b } from "./c.js"` and to `export` before a function, class or const, with no cycles.
"""

import base64
import hashlib
import posixpath
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from pydantic_core import to_json

if TYPE_CHECKING:
    from jinja2 import Template

_IMPORT = re.compile(r'^import (\{[\w\s,]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:(?:async )?function|class|const) (\w+))", re.MULTILINE)


def asset(path: str) -> str:
    """A text file, by its path from this package."""
    return files("firecon.draw").joinpath(path).read_text(encoding="utf-8")


@cache
def linked_script(entry: str) -> str:
    """A module and all that it imports, as one script."""
    scopes: dict[str, str] = {}

    def link(path: str) -> str:
        def imported(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[2]))
            return f"const {match[1]} = {link(other)};"

        name = re.sub(r"\W", "_", path)
        if name not in scopes:
            source = _IMPORT.sub(imported, asset(path))
            exports = ", ".join(_EXPORT.findall(source))
            body = _EXPORT.sub("", source)
            scopes[name] = f"const {name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return name

    link(entry)
    return "".join(scopes.values())


@cache
def _template(path: str) -> "Template":
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.policies["json.dumps_function"] = lambda data: to_json(data, ensure_ascii=True).decode()
    jinja.policies["json.dumps_kwargs"] = {}
    return jinja.from_string(asset(path))


def rendered(template: str, **values: object) -> str:
    """A page, from its template's path."""
    return _template(template).render(values)


def hash_source(text: str) -> str:
    """How a Content-Security-Policy names an inline script or style sheet."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
