"""The slips that people make in typing TOML, for which the parser's own words are no help."""

import re

_KEY = r"^\s*[\w-]+\s*="

# The parser's message, the line up to where it stopped, the rest of that line, and the advice.
_SLIPS = (
    ("Invalid value", "", r"(?i)(true|false|yes|no)\b", "write true or false, in small letters"),
    ("Invalid value", "", r"\(", "a list goes in square brackets, as in [36, 24]"),
    ("Invalid value", "", r"[^\W\d]", 'text goes in "double quotes"'),
    ("Unclosed array", r"^\s*$", r'[{"]', "the item before this one needs a comma after it"),
    ("Unclosed array", r"^\s*$", rf"{_KEY}|\[\[", "the list before this needs its closing ]"),
    ("Unclosed inline table", "", r"\s*$", "close the { with a } on the same line"),
    ("Unclosed inline table", r"\s$", r"[\w-]+\s*=", "put a comma between the keys in { }"),
    ("Invalid initial character", r"[{,]\s*$", r"$", "keep all that is in { } on one line"),
    ("Invalid initial character", r",\s*$", r"\}", "delete the comma before the }"),
    ("Expected '='", "", ":", "write = in place of the colon"),
    ("Expected ']'", r"\s$", r"\w", 'a name with spaces goes in quotes, as in [designs."Big Gun"]'),
    ("Expected newline", r"\d$", r",\d", "write a decimal with a point, and a list in [ ]"),
    ("Cannot (overwrite|declare)", r"^\s*\[", "", "each item of a list has its heading in [[ ]]"),
    ("Cannot overwrite", _KEY, "", "that key is given twice, or a [[heading]] is missing"),
)


def explained(message: str, line: str, column: int) -> str:
    """A parser's message, with any advice about that line. Columns count from 1."""
    before, after = line[: column - 1][-200:], line[column - 1 :][:200]
    for start, passed, rest, advice in _SLIPS:
        if re.match(start, message) and re.search(passed, before) and re.match(rest, after):
            return f"{message}; {advice}"
    return message
