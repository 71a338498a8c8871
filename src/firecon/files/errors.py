"""Telling a user what is wrong with their input."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_MOST_SHOWN = 25

# By a word that Firecon uses, others that people write for it, and that are spelt nothing like it.
_SYNONYMS = {
    "arrives": ("turn", "enters"),
    "at": ("position", "location", "centre", "center", "x", "y"),
    "by": ("from", "edge"),
    "count": ("number", "quantity"),
    "course": ("heading", "facing"),
    "design": ("ship", "class"),
    "dust_cloud": ("nebula", "dust"),
    "facing": ("heading", "course"),
    "kind": ("type",),
    "speed": ("velocity",),
    "units": ("ships",),
    "velocity": ("speed",),
}


class InputError(Exception):
    """Unusable input. Each problem gives the place and the cause."""

    def __init__(self, source: str, *problems: str) -> None:
        super().__init__(source, *problems)
        self.source = source
        self.problems = problems

    def __str__(self) -> str:
        shown = list(self.problems[:_MOST_SHOWN])
        if len(self.problems) > _MOST_SHOWN:
            shown.append(f"and {len(self.problems) - _MOST_SHOWN} more problems")
        return "\n".join(f"{self.source}: {line}" if self.source else line for line in shown)


class Faults(list[str]):
    """The problems of several parts of an input, to be told all at once."""

    @contextmanager
    def of(self, where: str = "") -> Iterator[None]:
        """Note a fault in one part, and go on to the next."""
        try:
            yield
        except (InputError, ValueError) as error:
            self.extend(f"{where}: {line}" if where else line for line in str(error).splitlines())

    def raise_if_any(self, source: str = "") -> None:
        if self:
            raise InputError(source, *self)


def quoted(text: object) -> str:
    """A user's text, short enough for a message."""
    text = str(text).encode(errors="replace").decode()  # JSON can hold half a character
    return f'"{text}"' if len(text) <= 60 else f'"{text[:60]}…"'


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest valid one, or a short list."""
    names = {name.casefold(): name for name in known}
    word = word[:100].casefold()
    close = [name for name, others in _SYNONYMS.items() if word in others and name in names]
    close = close or difflib.get_close_matches(word, names, n=1)
    if close:
        return f"; did you mean {quoted(names[close[0]])}?"
    return f"; use one of {', '.join(names.values())}" if 0 < len(names) <= 16 else ""
