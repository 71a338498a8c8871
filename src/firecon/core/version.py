"""Which engine this is."""

from typing import Final

VERSION: Final = "0.2.0"


def compiled() -> bool:
    # A function of a compiled module has no bytecode.
    return not hasattr(compiled, "__code__")
