"""Mending wrapped lines, and finding where one ship ends and the next begins."""

import re
from collections.abc import Iterable

from firecon.files.errors import InputError
from firecon.files.thrust.stat_blocks.fleet_lists import listed_line
from firecon.files.thrust.stat_blocks.items import FACT, UNKNOWN, Line, is_plain_title, unread_line
from firecon.files.thrust.stat_blocks.lines import LONGEST_LINE
from firecon.files.thrust.stat_blocks.patterns import BARE_TYPE, LABEL
from firecon.files.thrust.stat_blocks.scanning import Scanner

MOST_UNREAD = 10_000  # words
_MOST_JOINED = 12
_ONCE = {"mass", "tonnes", "hull", "strength", "thrust"}  # a second one is the next ship's
_FRAME = _ONCE | {"basic_hull", "total_mass", "split", "hull_share", "node"}
_UNFINISHED = re.compile(r"(?:\b(?:x|and|with|class|level)|\dx|[/-])$", re.IGNORECASE)


def _faults(line: Line) -> int:
    """How far the line is from being understood."""
    doubtful = sum(
        item.what == UNKNOWN
        or item.lacks_class()
        or bool({"hull_row", "armour_row", "basic_hull"} & set(item.facts))
        for item in line.items
    )
    return len(" ".join([line.title, *line.unread]).split()) + doubtful * (not line.stated)


def _joined(first: Line, second: Line, scanner: Scanner) -> Line | None:
    """The two as one line, if they read better so."""
    hyphenated = re.search(r"[^\W\d]-$", first.text[-2:])
    text = ("" if hyphenated else " ").join([first.text, second.text])
    if not first.text or not second.text or first.stated or second.stated:
        return None
    if len(text) > LONGEST_LINE or second.number - first.number > _MOST_JOINED:
        return None
    if first.remark:
        # The end of a wrapped sentence, such as "2 PDS.", is no more a system than its start.
        runs_on = len(first.text) > 30 and not first.text.endswith(tuple(".:!?"))
        if runs_on and second.text.endswith(tuple(".!?")):
            return unread_line(first.number, text)
        return None
    label = LABEL.match(text)
    if label and label.end() > len(first.text) and not (second.items or second.remark):
        return scanner.scan(first.number, text)
    if second.remark or is_plain_title(first.title) or is_plain_title(second.title):
        return None
    bracket = sum(map(first.text.count, "([")) > sum(map(first.text.count, ")]"))
    bracket = bracket and sum(map(text.count, "([")) == sum(map(text.count, ")]"))
    faults = _faults(first) + _faults(second)
    if not (faults or bracket) or any(_is_label(line) for line in (first, second)):
        return None
    both = scanner.phrases(first.number, text)
    if both.title and both.title != first.title:
        return None
    sure = bracket or _UNFINISHED.search(first.text) or second.text[0] == "("
    if not (sure or _unknown(both) <= _unknown(first) | _unknown(second)):
        return None
    # "2 x Beam" does not take its class from "2 PDS" below it.
    stray = first.unread or first.title or second.unread or second.title
    if not stray and len(both.items) >= len(first.items) + len(second.items):
        return None
    return both if _faults(both) < faults + bracket and not both.remark else None


def _unknown(line: Line) -> set[str]:
    return {item.name for item in line.items if item.what == UNKNOWN}


def _is_label(line: Line) -> bool:
    return any(item.what == FACT and item.name for item in line.items)


def scanned(written: Iterable[tuple[int, str, bool]], scanner: Scanner, source: str) -> list[Line]:
    lines: list[Line] = []
    entries: dict[int, Line] = {}  # by place: lines as a fleet list would have them
    unread = 0
    for number, text, readable in written:
        line = scanner.scan(number, text) if readable else unread_line(number, text)
        unread += len(" ".join([line.title, *line.unread]).split())
        if unread > MOST_UNREAD:
            cause = f"has more than {MOST_UNREAD:,} words that describe no ship"
            raise InputError(source, f"{cause}; give only the ships")
        if readable and not has_frame([line]) and (entry := listed_line(line, scanner)):
            entries[len(lines)] = entry
        listed = len(lines) in entries or len(lines) - 1 in entries
        apart = listed or not lines or lines[-1].number == number
        if not apart and (both := _joined(lines[-1], line, scanner)):
            line = both
            line.last = number
            lines.pop()
        lines.append(line)
        scanner.passed(line)
    for place, line in enumerate(lines):
        if _heads_a_ship(lines, place):
            lines[place] = scanner.titled(line) or line
    if has_frame(lines) and not any("copies" in entry.facts() for entry in entries.values()):
        # Among stat blocks, a bare "Hunter" is more likely a signature than a ship.
        entries = {place: each for place, each in entries.items() if _names_a_ship(lines[place])}
    for place in reversed(entries):
        if not _has_own_figures(lines, place, "copies" in entries[place].facts()):
            lines[place] = entries[place]
    return lines


def _has_own_figures(lines: list[Line], place: int, counted: bool) -> bool:
    """Whether a catalogue ship's name heads a stat block, which then outranks the catalogue."""
    for later in lines[place + 1 : place + _MOST_JOINED]:
        facts = later.facts().keys()
        named = (later.title or "name" in facts) if counted else is_plain_title(later.title)
        if facts & {"listed", "fleet"} or (named and not _is_type(later.title)):
            return False
        if facts & _FRAME:
            return True
    return False


def _is_type(title: str) -> bool:
    return is_plain_title(title) and bool(BARE_TYPE.fullmatch(title))


def _heads_a_ship(lines: list[Line], place: int) -> bool:
    """`Heron (mass 30)` names a ship if a hull or a thrust follows it. Otherwise it is a system."""
    line = lines[place]
    if not line.items or "perhaps_title" not in line.items[0].facts or not line.items[0].stated:
        return False
    if place and has_frame([lines[place - 1]]) and not has_frame([line]):
        return False
    for later in lines[place : place + 6]:
        if facts := _FRAME & later.facts().keys():
            return "mass" not in facts
        if later is not line and later.has_systems():
            break
    return False


def has_frame(block: list[Line]) -> bool:
    return any(_FRAME & line.facts().keys() for line in block)


def is_listed(block: list[Line]) -> bool:
    return any("listed" in line.facts() for line in block)


def _names_a_ship(line: Line) -> bool:
    return is_plain_title(line.title) or "name" in line.facts()


def _start_of_next(block: list[Line]) -> int:
    """The next ship began after this one's last figure: at a title, or else at an empty line."""
    last = max(n for n, line in enumerate(block) if line.has_systems() or has_frame([line]))
    after = range(last + 1, len(block))
    titles = [n for n in after if block[n].title or "class_" in block[n].facts()]
    gaps = [n for n in after if not block[n].text]
    return (titles or gaps or [len(block)])[-1]


def _is_another_ships(line: Line, block: list[Line], seen: set[str]) -> bool:
    """It repeats a figure, or gives a mass under a new name after a ship that lacked one."""
    facts = line.facts().keys()
    if line.stated and "mass" in facts:  # the basic hull's row of a table
        return False
    if facts & _ONCE & seen:
        return True
    if "mass" not in facts or not {"frame", "systems"} <= seen:
        return False
    return any(each.title for each in [*block[_start_of_next(block) :], line])


def blocks(lines: list[Line]) -> list[list[Line]]:
    """Each has one ship at most. A `Fleet:` line starts a block too."""
    found: list[list[Line]] = [[]]
    seen: set[str] = set()
    for line in lines:
        facts = line.facts().keys()
        named = _names_a_ship(line) and ("systems" in seen or {"title", "frame"} <= seen)
        if "listed" in facts:
            found += [[line], []]
            seen = set()
            continue
        if "fleet" in facts or named:
            found.append([])
            seen = set()
        elif _is_another_ships(line, found[-1], seen):
            block = found[-1]
            start = len(block) if line.title else _start_of_next(block)
            found[-1:] = block[:start], block[start:]
            seen = {"title"} if any(each.title for each in found[-1]) else set()
        found[-1].append(line)
        seen |= facts & _ONCE
        signs = {"title": _names_a_ship(line), "frame": facts & _FRAME}
        seen |= {sign for sign, shown in signs.items() if shown}
        if line.has_systems() and seen:
            seen.add("systems")
    return _rejoined(found)


def _edition_below(block: list[Line]) -> list[Line]:
    """Take off an edition that stands apart at the end, since it heads the next ship."""
    last = max((place for place, line in enumerate(block) if line.text), default=0)
    facts = block[last].facts().keys()
    if last and not block[last - 1].text and facts and facts <= {"continuum", "fleet_book"}:
        return [] if block[last].has_systems() or block[last].title else [block.pop(last)]
    return []


def _rejoined(found: list[list[Line]]) -> list[list[Line]]:
    """A figure that is merely said again, with no name above it, starts no new ship."""
    kept: list[list[Line]] = []
    for block in filter(None, found):
        facts = {key for line in block for key in line.facts()}
        headed = any(line.title for line in block) or facts & {"name", "fleet", "listed"}
        if kept and not (headed or is_listed(kept[-1])) and len(facts & _ONCE) < 2:
            kept[-1] += block
        else:
            kept.append(
                _edition_below(kept[-1]) + block if kept and "fleet" not in facts else block
            )
    return kept
