"""Saving a command's files, so that one that fails loses neither the result nor the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firecon.files.errors import InputError

Save = Callable[[Callable[[], object]], bool]  # runs a writer, and says whether it succeeded


@contextmanager
def saving() -> Iterator[Save]:
    """Failures are raised together, once the block has shown the result."""
    faults: list[str] = []

    def save(write: Callable[[], object]) -> bool:
        try:
            write()
        except InputError as error:
            faults.append(str(error))
            return False
        return True

    try:
        yield save
    except InputError as error:
        faults.append(str(error))
    if faults:
        raise InputError("", *faults)
