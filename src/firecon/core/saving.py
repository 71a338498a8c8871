"""Saving any game's objects as JSON data, and loading them with every value checked.

A field that a class sets in `__init__` is saved under its own name. Its value in a fresh game is
the default for a save that lacks it, and the pattern for one that has it: the same type, and a
list of the same length. A list that starts empty holds any number of integers.
"""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from firecon.core.dice import Dice, load_dice
from firecon.core.refusal import Refusal
from firecon.core.saved import DamagedSave

T = TypeVar("T")
Steps = tuple[str | int, ...]

_KINDS: Final[dict[type, str]] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "a table",
}


class Fields:
    """The fields of a class that are saved automatically: numbers, text, lists, `dict[int, int]`.

    `apart` lists the rest, which the set-up fixes or the game saves by hand.
    Each of `names` is an integer field that is stored as a word.
    """

    def __init__(self, apart: str, **names: list[str]) -> None:
        self.apart: Final = apart.split()
        self.names: Final = names
        self.simple: list[str] = []
        self.nested: list[str] = []

    def learn(self, item: object) -> None:
        """Find the fields on an instance, since a compiled class has no annotations."""
        if self.simple or self.nested:
            return
        found = {name: getattr(item, name) for name in dir(item) if not name.startswith("__")}
        simple: list[str] = []
        nested: list[str] = []
        for name, value in found.items():
            if name in self.apart or name in self.names or callable(value):
                continue
            if type(value) not in _KINDS:
                raise TypeError(f"{type(item).__name__}.{name} has to be listed apart")
            (nested if isinstance(value, list | dict) else simple).append(name)
        self.simple, self.nested = simple, nested

    def save(self, item: object, **by_hand: Any) -> dict[str, Any]:
        self.learn(item)
        saved = by_hand
        for name in self.simple:
            saved[name] = getattr(item, name)
        for name in self.nested:
            saved[name] = _stored(getattr(item, name))
        for name, words in self.names.items():
            saved[name] = words[getattr(item, name)]
        return saved


def _stored(value: Any) -> list[Any]:
    if not value:
        return []
    if isinstance(value, dict):
        return [[key, item] for key, item in value.items()]
    return [row.copy() for row in value] if isinstance(value[0], list) else list(value)


class Reader:
    """One table of a save. Each key is taken once, and damage raises `DamagedSave`."""

    def __init__(self, table: object, steps: Steps = ()) -> None:
        if not isinstance(table, dict):
            raise DamagedSave(steps, "should be a table")
        self._left: Final[dict[str, Any]] = table.copy()
        self._steps: Final = steps

    def damage(self, cause: str, *steps: str | int) -> DamagedSave:
        return DamagedSave(self._steps + steps, cause)

    def _checked(self, value: Any, like: Any, steps: Steps) -> Any:
        """A copy of a value that has the pattern of `like`."""
        kind = type(like)
        if type(value) is not kind:
            if kind is float and type(value) is int and abs(value) < 2**53:
                return float(value)
            raise self.damage(f"should be {_KINDS[kind]}", *steps)
        if kind is not list:
            return value
        if like and len(value) != len(like):
            raise self.damage(f"holds {len(value)} items, and should hold {len(like)}", *steps)
        items = value.copy()
        for number, item in enumerate(value):
            pattern = like[number] if like else 0
            if type(item) is not type(pattern) or type(item) is list:
                items[number] = self._checked(item, pattern, (*steps, number))
        return items

    def take(self, key: str, fresh: T, any_length: bool = False) -> T:
        value: T = self._checked(self._left.pop(key, fresh), [] if any_length else fresh, (key,))
        return value

    def need(self, key: str, like: T) -> T:
        """Take a key that has no default, and so must be there."""
        if key not in self._left:
            raise self.damage("is missing", key)
        return self.take(key, like)

    def index(self, key: str, count: int) -> int:
        index = self.need(key, 0)
        if not 0 <= index < count:
            raise self.damage(f"should be from 0 to {count - 1}", key)
        return index

    def _list(self, key: str, count: int = -1) -> list[Any]:
        items = self._left.pop(key, [])
        if not isinstance(items, list):
            raise self.damage("should be a list", key)
        if count >= 0 and len(items) != count:
            raise self.damage(f"holds {len(items)} items, and should hold {count}", key)
        return items

    def rows(self, key: str, width: int) -> list[list[int]]:
        like = [0] * width
        return [self._checked(row, like, (key, n)) for n, row in enumerate(self._list(key))]

    def tables(self, key: str, count: int = -1, needed: bool = True) -> list["Reader"]:
        if needed and key not in self._left:
            raise self.damage("is missing", key)
        tables = self._list(key, count)
        return [Reader(table, (*self._steps, key, n)) for n, table in enumerate(tables)]

    def table(self, key: str) -> "Reader":
        return Reader(self.need(key, {}), (*self._steps, key))

    def _meaning(self, word: object, words: list[str], key: str, number: int = -1) -> int:
        if isinstance(word, str) and word in words:
            return words.index(word)
        steps: Steps = (key,) if number < 0 else (key, number)
        raise self.damage(f"should be one of {', '.join(words)}", *steps)

    def words(self, key: str, words: list[str], fresh: list[int]) -> list[int]:
        if key not in self._left:
            return fresh
        stored = self._list(key, len(fresh))
        return [self._meaning(word, words, key, n) for n, word in enumerate(stored)]

    def parsed(self, key: str, like: Any, parse: Callable[[Any], T], fresh: T) -> T:
        """Take a value that is stored as the text of orders, and parse it."""
        try:
            return parse(self.take(key, like)) if key in self._left else fresh
        except Refusal as refusal:
            raise self.damage(f"cannot be read: {refusal}", key) from None

    def dice(self) -> Dice:
        """The dice that this table describes."""
        kind: Any = self.need("kind", "")
        self._meaning(kind, ["seeded", "keyed", "scripted"], "kind")
        key = self.need("key", "")
        position = self.need("position", [0] * {"seeded": 4, "keyed": 1, "scripted": 0}[kind])
        self.finish()
        try:
            return load_dice({"kind": kind, "key": key, "position": position})
        except ValueError:
            raise self.damage("should be hexadecimal", "key") from None

    def check_decision(self) -> None:
        """Check the decision's shape. `Game.restore_decision` loads it once the state is whole."""
        decision = self.table("decision")
        decision.need("name", "")
        decision.need("owing", [False, False])
        for side, text in enumerate(decision._list("sealed", 2)):
            if text is not None:
                decision._checked(text, "", ("sealed", side))
        decision.finish()

    def fill(self, item: object, fields: Fields, fresh: object) -> None:
        """Set an object's fields from the save, or else as they are in `fresh`."""
        fields.learn(item)
        left = self._left
        for name in fields.simple:
            like = getattr(fresh, name)
            value = left.pop(name, like)
            if type(value) is not type(like):
                value = self._checked(value, like, (name,))
            elif type(value) is int and abs(value) >= 2**53:  # the field may be a native integer
                raise self.damage("is too large", name)
            setattr(item, name, value)
        for name in fields.nested:
            like = getattr(fresh, name)
            if isinstance(like, list):
                setattr(item, name, self.take(name, like))
            else:
                pairs = self.rows(name, 2) if name in left else _stored(like)
                setattr(item, name, {pair[0]: pair[1] for pair in pairs})
        for name, words in fields.names.items():
            word = left.pop(name, words[getattr(fresh, name)])
            setattr(item, name, self._meaning(word, words, name))

    def finish(self) -> None:
        """Refuse a key that nothing has taken."""
        for key in self._left:
            raise self.damage(f"{key[:60]!a} is not a key here")

    def load(self, item: T, fields: Fields, fresh: object = None) -> T:
        """Fill a fresh object from all that is left of the table."""
        self.fill(item, fields, item if fresh is None else fresh)
        self.finish()
        return item
