"""The lines of a fleet list, which name the catalogue's ships: `2 x Furious class cruisers`."""

import re
from contextlib import suppress

from firecon.files.errors import InputError
from firecon.files.thrust.catalogue import catalogue_ship
from firecon.files.thrust.ships import ShipForm
from firecon.files.thrust.stat_blocks import patterns
from firecon.files.thrust.stat_blocks.items import FACT, FIGHTERS, Item, Line, whole
from firecon.files.thrust.stat_blocks.scanning import Scanner

_LONGEST_LINE = 200
_LONGEST_NAME = 5  # words, with the faction
_QUOTED = re.compile(r'"([^"]{1,120})"')
_OWN_NAME = re.compile(r"([^\W\d][^(,:]{0,60}?)(?: ?[(,:]| - ) ?(?=[^(,:]+[ -]class\b)", re.I)
_TYPE = re.compile(
    r"(?:[ -]class\b)?(?: ?[ (,-] ?(?:(?:light|heavy|escort|super|strike|attack|fleet|battle"
    r"|missile|patrol|assault|torpedo)[ -]?){0,3}(?:destroyer|frigate|corvette|scout|carrier"
    r"|cruiser|dreadnought|escort|courier|lancer|[a-z]{0,9}(?:ship|boat)|DD[A-Z]?|FF[A-Z]?"
    r"|C[AHLET]|BC|BB|[BS]DN?|CV[A-Z]?)'?s?\b)?",
    re.IGNORECASE,
)
_PRICE = re.compile(
    r"(?<![\w.])(\d,\d{3}|\d{2,5})(?: ?(?:pts?|points?|npv|cpv)\b\.?)?(?: each| ea\b\.?)?"
    r"(?= ?(?:[-,;=()\[\]]|$))",
    re.IGNORECASE,
)


def _ship_named(text: str) -> tuple[ShipForm, int] | None:
    """The catalogue's ship that the text starts with, and where its name ends."""
    ends = [found.end() for found in re.finditer(r"\)|[\w']+(?![\w'/])", text)]
    for end in reversed(ends[:_LONGEST_NAME]):
        for name in (text[:end], text[:end].casefold().removesuffix("s")):
            with suppress(InputError):  # several factions have one
                if ship := catalogue_ship(name) or catalogue_ship(name.replace(" ", "/", 1)):
                    return ship, end
    return None


def listed_line(line: Line, scanner: Scanner) -> Line | None:
    """The line as an entry of a fleet list, if it could be one. It may yet head a stat block."""
    if len(line.text) > _LONGEST_LINE or patterns.STRUCK_OUT.search(line.text):
        return None
    text, copies = without_count(line.text)
    names = _QUOTED.findall(text)
    text = _QUOTED.sub("", text).lstrip(" ,:(-")
    found = _ship_named(text)
    if found is None and (own := _OWN_NAME.match(text)):
        names, text = [own[1]], text[own.end() :]
        found = _ship_named(text)
    if found is None:
        return None
    ship, end = found
    rest = _TYPE.sub("", text[end:], count=1)
    if rest == text[end:] and (scanner.names.find(text, 0) or re.match(r" (?!with )[^\W\d]", rest)):
        return None  # "2 Bay" is a system, and "Storm cannon" may be one
    facts = {"listed": f"{ship.faction}/{ship.name}"} | ({"copies": str(copies)} if copies else {})
    facts |= {"npv": prices[-1]} if (prices := _PRICE.findall(rest)) else {}
    more = scanner.craft(line.number, _PRICE.sub("", rest))
    items = [Item(FACT, line.text, facts), *(Item(FACT, name, {"named": name}) for name in names)]
    items += [item for item in more.items if item.what == FIGHTERS]
    unread = more.unread + [item.text for item in more.items if item.what != FIGHTERS]
    return Line(line.number, line.text, items, unread) if copies != 0 else None


def without_count(text: str) -> tuple[str, int | None]:
    """From `2 x Huron`, `two Hurons` or `Huron (x2)`."""
    if (first := patterns.COUNT.match(text)) and text[first.end() :].startswith(" "):
        return text[first.end() + 1 :], whole(first[1])
    if later := patterns.COPIES.search(text):
        return text[: later.start()] + text[later.end() :], int(later[1])
    return text, None
