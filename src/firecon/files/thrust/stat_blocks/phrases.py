"""Reading the phrases of one line into items. Whatever fits none is kept, to be reported."""

import re
from itertools import accumulate

from firecon.files.thrust.stat_blocks import patterns
from firecon.files.thrust.stat_blocks.items import (
    FACT,
    FIGHTERS,
    SYSTEM,
    UNKNOWN,
    Item,
    amount,
    whole,
)
from firecon.files.thrust.stat_blocks.names import VARIANT, Found, Names, variant_words
from firecon.thrust.design.rules import HANGAR, SystemKind

_GAP = re.compile(
    r"(?:[ ,;:()\[\]=/+&\"-]|\.(?!\d)|(?:and|with|plus|holding)(?: |$)|\bw/)*", re.IGNORECASE
)
_MOST_VARIANTS = 5
_DASH = re.compile(r"[ -]?")
_BREAK = re.compile(r"[,;/+&.]|\b(?:and|with|plus) ", re.IGNORECASE)
_UNREAD = re.compile(r"\d[\d.,]*\w*|[\w']+|.")


def _closed(text: str) -> str:
    """With any bracket that it leaves open."""
    return text + "".join(b * (text.count(a) > text.count(b)) for a, b in ("()", "[]"))


def _groups(found: re.Match[str]) -> dict[str, str]:
    return {key: text for key, text in found.groupdict().items() if text is not None}


def _first(options: list[re.Pattern[str]], text: str, at: int) -> re.Match[str] | None:
    return next(filter(None, (option.match(text, at) for option in options)), None)


def _end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _is_hangar(item: Item) -> bool:
    return any(kind.role is HANGAR for kind in item.kinds.values())


class Phrases:
    """Goes through a line once, from left to right."""

    def __init__(
        self,
        text: str,
        names: Names,
        listing: bool = False,
        row: bool = False,
        carrier: bool = False,
    ) -> None:
        self.carrier = carrier  # the text follows the name of a ship in a fleet list
        self.text = text
        self.row = row  # of a table, less its figures
        self.names = names
        self.listing = listing  # in a list of systems, any name is a system's
        self.items: list[Item] = []
        self.unread: list[tuple[int, int]] = []
        self.remark = False
        self.heading: dict[str, SystemKind] = {}  # the last system named before a colon
        self._after_unread = False
        steps = ((letter in "([") - (letter in ")]") for letter in text)
        self.depth = list(accumulate(steps, lambda depth, step: max(0, depth + step), initial=0))

    def read(self) -> None:
        text = self.text
        remarks = [found.start() for found in patterns.REMARK.finditer(text)]
        at = 0
        while (start := _end(_GAP, text, at)) < len(text):
            # The rest of an unknown phrase is no system: an "ion beam" is not a beam.
            within = bool(self.unread) and self.unread[-1][1] == at and text[start].isalpha()
            within = within and text[at:start] in ("", " ", "-")
            if (at := self._remark_end(start, remarks)) > start:
                self._skip(start, at)
            elif (at := self._item(start, within)) == start:
                at = _end(_UNREAD, text, start)
                self._skip(start, at)

    def _remark_end(self, start: int, remarks: list[int]) -> int:
        """A remark runs to the end of its brackets or of the line, and nothing in it is read."""
        word = next((place for place in remarks if place >= start), None)
        name = word and self.names.find(self.text, self._lead(Item(SYSTEM), start))
        if word and name and name.end > word:
            return start
        if word is None or re.search(r"[,;(\[)\]]| - |\. ", self.text[start:word]):
            return start
        if self.depth[start]:
            closings = range(start, len(self.text))
            return next((at for at in closings if not self.depth[at + 1]), len(self.text))
        whole_ship = all(key in self.text.casefold() for key in ("mass", "hull", "thrust"))
        if whole_ship and len(re.findall(r"\d+", self.text)) > 3:
            return start
        self.remark = not self.items
        return len(self.text)

    def _skip(self, start: int, end: int) -> None:
        if self._after_unread:
            start = self.unread.pop()[0]
        self.unread.append((start, end))
        self._after_unread = True

    def _item(self, start: int, within: bool) -> int:
        """Where the item that starts here ends."""
        item, end = self._fact(start)
        if not within:
            system, further = self._system(start)
            if item is None or (system and system.what != UNKNOWN and self._outranks(start, end)):
                item, end = system, further
        if item is None:
            return start
        item.text = _closed(self.text[start:end])
        self.items.append(item)
        self.listing |= "weapons" in item.facts
        self._after_unread = False
        return end

    def _outranks(self, start: int, end: int) -> bool:
        """Whether a system's name goes on past the fact, as "Stealth field" does."""
        found = self.names.find(self.text, self._lead(Item(SYSTEM), start))
        return found is not None and found.end > end

    def _next(self, end: int) -> tuple[int, bool]:
        """Where the next word starts, and whether a comma or the like outside brackets is first."""
        at = _end(_GAP, self.text, end)
        breaks = _BREAK.finditer(self.text, end, at)
        return at, any(not self.depth[found.start()] for found in breaks)

    def _starts_system(self, at: int) -> bool:
        item = Item(SYSTEM)
        name = self._lead(item, at)
        known = self.names.find(self.text, name) or patterns.FIGHTERS.match(self.text, name)
        return bool(known) or item.size is not None

    def _starts_other_fact(self, at: int) -> bool:
        """As "3 armour" does, though "9 Thrust 4" does not."""
        found = _first(patterns.FACTS, self.text, at)
        if found is None or "hull" in _groups(found):
            return False
        after = _end(_DASH, self.text, found.end())
        return not patterns.NUMBER.match(self.text, after) or self._starts_system(after)

    def _fact(self, start: int) -> tuple[Item | None, int]:
        found = _first(patterns.FACTS, self.text, start)
        if found is None:
            return None, start
        item, end = Item(FACT, facts=_groups(found)), found.end()
        details = next((patterns.DETAILS[key] for key in item.facts if key in patterns.DETAILS), [])
        while details:
            at, broken = self._next(end)
            detail = _first(details, self.text, at)
            if further := self._stated(item, start, end, at):
                end = further
                continue
            if detail is None or _groups(detail).keys() & item.facts.keys():
                break
            if "hull" in detail.groupdict() and (
                self._starts_system(at)
                or self._starts_other_fact(at)
                or (broken and re.match(" ?[a-z]", self.text[detail.end() :], re.IGNORECASE))
            ):
                break
            item.facts |= _groups(detail)
            end = detail.end()
        return item, end

    def _stated(self, item: Item, start: int, end: int, at: int) -> int:
        """A mass or cost is the item's own in brackets, or on a line that has nothing else."""
        found = _first(patterns.STATED, self.text, at)
        if found is None or _groups(found).keys() & item.stated.keys() - {"each"}:
            return 0
        rest = self._next(found.end())[0]
        if second := _first(patterns.STATED, self.text, rest):
            rest = self._next(second.end())[0]
        alone = rest == len(self.text) and all("weapons" in each.facts for each in self.items)
        if item.what == FACT:
            alone = alone and bool(item.stated or self.text[end:at].strip() in ("-", "=", ":"))
        sized = any(kind.sizing.sized for kind in item.kinds.values()) and not self._next(end)[1]
        if not (alone or sized or self.depth[at] > self.depth[start]):
            return 0
        item.stated |= {k: 1 if k == "each" else amount(v) for k, v in _groups(found).items()}
        return found.end()

    def _count(self, item: Item, at: int) -> int:
        count = patterns.COUNT.match(self.text, at)
        if count is None or _first([VARIANT, patterns.SO_MANY_ARCS], self.text, at):
            return at
        item.count = whole(count[1])
        return _end(_DASH, self.text, count.end())

    def _lead(self, item: Item, at: int) -> int:
        """The count, class and variant that come before a name."""
        text = self.text
        at = self._count(item, at)
        while len(item.variants) < _MOST_VARIANTS:
            name = self.names.find(text, at)
            if item.size is None and (size := patterns.CLASS.match(text, at)):
                item.size, at = int(size[1]), size.end()
            elif not item.facts and (arcs := patterns.SO_MANY_ARCS.match(text, at)):
                item.facts, at = _groups(arcs), arcs.end()
            elif (word := VARIANT.match(text, at)) and not (name and name.end >= word.end()):
                item.variants += variant_words(word)
                at = word.end()
            else:
                break
            at = _end(_DASH, text, at)
        return at

    def _system(self, start: int) -> tuple[Item | None, int]:
        text = self.text
        item = Item(SYSTEM)
        at = self._lead(item, start)
        after_count = self._count(item, start)
        name = self.names.find(text, at)
        craft = patterns.FIGHTERS.match(text, after_count)
        if craft is None and item.count and self._follows_craft():
            craft = patterns.BARE_FIGHTERS.match(text, after_count)
        if craft and not (name and name.end > craft.end()) and self._ends_name(craft.end()):
            group = Item(FIGHTERS, facts=_groups(craft), count=item.count)
            return group, self._trail(group, start, craft.end())
        if name:
            item.kinds, end = name.kinds, name.end
            colon = re.match(r"(?: [a-z]+)?: ?", text[end : end + 20], re.IGNORECASE)
            if colon and at == start:
                self.heading = name.kinds
                if self._heads(name, end + colon.end()):
                    return Item(FACT, facts={"weapons": ""}), end + colon.end()
        elif item.size is not None:  # "2 Class 1" are beams, unless a heading says otherwise
            item.kinds = self.heading or self.names.kinds.get("beam", {})
            item.facts |= {} if self.heading else {"unnamed": ""}
            end = len(text[:at].rstrip(" -"))
        if not item.kinds:
            return self._unknown(start, after_count, item.count)
        further = self._trail(item, start, end)
        if further == end and not self._ends_name(end):
            return self._unknown(start, after_count, item.count)
        item.name = text[after_count:end]
        item.name += "".join(f" {word}" for word in item.variants if word not in item.name.lower())
        item.facts |= {"loose": ""} if name and name.loose and not item.variants else {}
        item.kinds = self.names.varied(item.kinds, item.variants)
        item.what = SYSTEM if item.kinds else UNKNOWN
        return item, further

    def _follows_craft(self) -> bool:
        last = self.items[-1:]
        return self.carrier or any(each.what == FIGHTERS or _is_hangar(each) for each in last)

    def _heads(self, heading: Found, at: int) -> bool:
        """Whether it only heads a list, as in "Point defence: 2 PDS" or "Beams: 2 x Class 1"."""
        item = Item(SYSTEM)
        name = self.names.find(self.text, self._lead(item, at))
        if name is None or name.kinds == heading.kinds:
            return name is not None or (item.count is not None and item.size is not None)
        roles = [{kind.role for kind in each.kinds.values()} for each in (name, heading)]
        counted = "x" in self.text[at : self._count(item, at)].casefold()
        return roles[0] == roles[1] and (heading.loose or counted)

    def _ends_name(self, end: int) -> bool:
        return not re.match(r"[ -][^\W\d]", self.text[end : end + 2]) or self._goes_on(end + 1)

    def _goes_on(self, at: int) -> bool:
        """Whether the word here begins something new, and is not more of a name."""
        return bool(
            _end(_GAP, self.text, at) > at
            or _first(patterns.FACTS, self.text, at)
            or patterns.COUNT.match(self.text, at)
            or self._starts_system(at)
        )

    def _unknown(self, start: int, at: int, count: int | None) -> tuple[Item | None, int]:
        text = self.text
        size = patterns.CLASS.match(text, at)
        name = patterns.UNKNOWN_NAME.match(text, _end(_DASH, text, size.end()) if size else at)
        if name is None:
            return None, start
        end = name.end()
        for space in re.finditer(" ", name[0]):
            place = name.start() + space.end()
            ends = [patterns.ARCS, patterns.CLASS, *patterns.STATED]
            if _first(ends, text, place) or _end(_GAP, text, place) > place:
                end = place - 1
                break
        noun = patterns.SYSTEM_NOUN.match(text[at:end])
        counted = "x" in text[start:at].casefold()
        if size := re.match(rf"[ -]?(?:{patterns.CLASS.pattern})|-\d\b", text[end:], re.IGNORECASE):
            end += size.end()
        item = Item(UNKNOWN, name=text[at:end], count=count)
        further = self._trail(item, start, end)
        counted = counted or bool(patterns.TIMES.search(text, end, further))
        listed = self.listing and (count is not None or bool(self.items) or self.row)
        item.name += "".join(f" {word}" for word in item.variants)
        if item.count is None and (self.row or text[end : end + 1] == ":"):
            item.count, item.number = item.number, None
        aside = self.depth[start] > 0 or (text[end : end + 1] == ":" and not noun)
        if counted or item.stated or (not aside and (noun or listed or item.arcs)):
            item.facts |= {} if noun or counted or count or item.arcs else {"perhaps_title": ""}
            return item, further
        return None, start

    def _trail(self, item: Item, start: int, end: int) -> int:
        """Whatever follows a system's name and belongs to it."""
        while True:
            at, broken = self._next(end)
            further = (
                self._stated(item, start, end, at)
                or (0 if item.what == FIGHTERS else self._arcs(item, at) or self._detail(item, at))
                or (0 if broken else self._close_detail(item, start, end, at))
            )
            if not further:
                return end
            end = further

    def _arcs(self, item: Item, at: int) -> int:
        counted = self.depth[at] and not patterns.ARCS.match(self.text, at)
        count = patterns.COUNT.match(self.text, at) if counted else None
        found = patterns.ARCS.match(self.text, _end(_DASH, self.text, count.end()) if count else at)
        if found is None or self.names.find(self.text, found.start()):
            return 0
        item.arcs.append((whole(count[1]) if count else None, found["arcs"] or "all"))
        return found.end()

    def _detail(self, item: Item, at: int) -> int:
        if holder := patterns.HOLDER.match(self.text, at):
            item.facts[holder[1].casefold()] = holder[2]
            return holder.end()
        found = _first(patterns.DETAILS_OF_SYSTEMS, self.text, at)
        if found is None or _groups(found).keys() & item.facts.keys():
            return 0
        item.facts |= _groups(found)
        return found.end()

    def _close_detail(self, item: Item, start: int, end: int, at: int) -> int:
        """What is the system's only if no comma comes between."""
        text = self.text
        bracketed = self.depth[at] > self.depth[start]
        tied = bracketed or text[end:at].strip() in (":", "=") or text[end:at] in ("", "-")
        settings = {name for kind in item.kinds.values() for name in kind.settings if name}
        word = _UNREAD.match(text, at)
        if word and word[0].casefold() in settings and "setting" not in item.facts:
            item.facts["setting"] = word[0].casefold()
            return word.end()
        classed = item.number is not None or item.size is not None
        if (
            classed
            and "arc_count" not in item.facts
            and (found := patterns.ARC_COUNT.match(text, end))
        ):
            item.facts["arc_count"] = found[1]
        elif item.count is None and (found := patterns.TIMES.match(text, at)):
            item.count = int(found[1])
        elif item.count is None and (found := patterns.ABSENT.match(text, at)):
            item.count = 0
        elif found := patterns.FILLER.match(text, at):
            name = self.names.find(text, at)
            if name and (name.end > found.end() or re.match(r"[ -]?\d", text[name.end :])):
                return 0 if classed else found.end()
        elif (found := VARIANT.match(text, at)) and (tied or not self._starts_system(at)):
            item.variants += variant_words(found)
        elif (found := patterns.CLASS.match(text, at)) and item.size is item.number is None:
            if not tied and self.names.find(text, _end(_DASH, text, found.end())):
                return 0
            item.size = int(found[1])
        elif (found := patterns.NUMBER.match(text, at)) and self._owns(item, at, tied):
            if item.number is None and item.size is None:
                item.number = int(found[1])
            else:
                item.count = int(found[1])
                item.facts |= {} if tied else {"counted_last": ""}
        else:
            return 0
        return found.end()

    def _owns(self, item: Item, at: int, tied: bool) -> bool:
        """In "ADFC 4 PDS" the number is the next system's, and in "PDS 4 FC 2" it is not."""
        kinds = item.kinds.values()
        bare = item.number is None and item.size is None
        wanted = bare and any(kind.sizing.has_classes() or kind.sizing.sized for kind in kinds)
        if not wanted and item.count is not None:
            return False
        if tied or item.lacks_class():
            return True
        if not self._starts_system(at):
            return not self._starts_other_fact(at) and not self._is_hull(at)
        phrase = re.split("[,;]", self.text[at:], maxsplit=1)[0]
        owns = bool(re.search(r"(?<!class)(?<!level) \d+(?: ftl)?$", phrase, re.IGNORECASE))
        item.facts |= {"counted_last": ""} if item.count is None else {}
        return owns

    def _is_hull(self, at: int) -> bool:
        return bool(re.match(r"\d+ hull(?![: ]+\d)", self.text[at : at + 20], re.IGNORECASE))

    def unread_parts(self) -> list[str]:
        parts = (_closed(self.text[start:end].strip()) for start, end in self.unread)
        return [part for part in parts if re.search(r"\w", part)]


def next_statement(text: str) -> int:
    """Where a figure or a label follows a name, or else the end."""
    for gap in re.finditer(r"[ (\[](?=\w)", text[:200]):
        found = _first([*patterns.FACTS, patterns.LABEL], text, gap.end())
        if found and re.search(r"[\d:]", found[0]) and _groups(found):
            return gap.start()
    return len(text)
