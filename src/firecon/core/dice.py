"""The sources of every roll: seeded for studies, keyed for people, scripted for tests."""

import hashlib
import hmac
import struct
from collections.abc import Iterable
from typing import Final

from mypy_extensions import i64, mypyc_attr

from firecon.core.saved import SavedDice

_WORD: Final = 0xFFFFFFFF
_HASH: Final = hashlib.blake2s(digest_size=12)  # copying it is faster than making a new one
_THREE_WORDS: Final = struct.Struct("<3I").unpack


class Dice:
    """A stream of rolls that can be copied, saved and split."""

    def roll(self, sides: int = 6) -> int:
        """A number from 1 to `sides`."""
        raise NotImplementedError

    def stream(self, name: str) -> "Dice":
        """Independent dice that depend on the name, but not on what has been rolled."""
        raise NotImplementedError

    def copy(self) -> "Dice":
        return load_dice(self.save())

    def save(self) -> SavedDice:
        raise NotImplementedError


class SeededDice(Dice):
    """sfc32, masked by hand so that compiled and interpreted engines roll alike."""

    def __init__(self, seed: int | str) -> None:
        self._seed = str(seed)
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._count: i64 = -1  # until it is started: many a captain never rolls its own

    def _start(self) -> None:
        hashed = _HASH.copy()
        hashed.update(self._seed.encode())
        self._a, self._b, self._c = _THREE_WORDS(hashed.digest())
        self._count = 1

    def roll(self, sides: int = 6) -> int:
        if self._count < 0:
            self._start()
        b = self._b
        c = self._c
        word = (self._a + b + self._count) & _WORD
        self._count = (self._count + 1) & _WORD
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _WORD
        self._c = (((c << 21) | (c >> 11)) + word) & _WORD
        faces: i64 = sides
        return (word * faces >> 32) + 1

    def stream(self, name: str) -> Dice:
        return SeededDice(f"{self._seed}/{name}")

    def seek(self, position: list[int]) -> None:
        a, b, c, count = position
        self._a = a & _WORD
        self._b = b & _WORD
        self._c = c & _WORD
        self._count = count & _WORD

    def save(self) -> SavedDice:
        if self._count < 0:
            self._start()
        position = [int(self._a), int(self._b), int(self._c), int(self._count)]
        return {"kind": "seeded", "key": self._seed, "position": position}


class KeyedDice(Dice):
    """HMAC-SHA256 of a counter: past rolls tell nothing of the next without the key."""

    def __init__(self, key: bytes, rolled: int = 0) -> None:
        self._key = key
        self._rolled = rolled

    def roll(self, sides: int = 6) -> int:
        digest = hmac.digest(self._key, f"roll {self._rolled}".encode(), "sha256")
        self._rolled += 1
        return int.from_bytes(digest, "big") % sides + 1

    def stream(self, name: str) -> Dice:
        return KeyedDice(hmac.digest(self._key, f"stream {name}".encode(), "sha256"))

    def save(self) -> SavedDice:
        return {"kind": "keyed", "key": self._key.hex(), "position": [self._rolled]}


@mypyc_attr(native_class=False)  # see `Refusal`
class ScriptError(Exception):
    """The rules wanted other rolls than the script holds."""


class ScriptedDice(Dice):
    """Rolls given in advance. As a context manager it fails if any is left over."""

    def __init__(self, rolls: Iterable[int] = ()) -> None:
        self._rolls = list(rolls)

    def add(self, *rolls: int) -> None:
        self._rolls.extend(rolls)

    def roll(self, sides: int = 6) -> int:
        if not self._rolls:
            raise ScriptError("the script has no roll left")
        if not 1 <= self._rolls[0] <= sides:
            raise ScriptError(f"a d{sides} cannot roll {self._rolls[0]}")
        return self._rolls.pop(0)

    def stream(self, name: str) -> Dice:
        return self

    def finish(self) -> None:
        if self._rolls:
            raise ScriptError(f"rolls left over: {self._rolls}")

    def __enter__(self) -> "ScriptedDice":
        return self

    def __exit__(self, error: object, value: object, traceback: object) -> None:
        if error is None:
            self.finish()

    def save(self) -> SavedDice:
        return {"kind": "scripted", "key": "", "position": list(self._rolls)}


def load_dice(saved: SavedDice) -> Dice:
    if saved["kind"] == "keyed":
        return KeyedDice(bytes.fromhex(saved["key"]), saved["position"][0])
    if saved["kind"] == "scripted":
        return ScriptedDice(saved["position"])
    dice = SeededDice(saved["key"])
    dice.seek(saved["position"])
    return dice
