"""The file that lets a study resume. A study goes on even if it cannot be written."""

import hashlib
import logging
import math
import time
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from firecon.files.disk import MEGABYTE, is_file, read_text, write_text
from firecon.files.errors import InputError

SAVE_EVERY = 5.0  # seconds

_LIMIT = 2000 * MEGABYTE  # in format 1, a question of balance kept a byte for each battle
_Form = TypeVar("_Form", bound=BaseModel)

log = logging.getLogger("firecon")


class Checkpoint:
    """With no path, nothing is kept."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._tried = -math.inf  # the first batch is saved at once, so a fault is told early
        self._warned = False

    @classmethod
    def of(cls, study: object, folder: Path | None, prefix: str = "") -> "Checkpoint":
        """Named by the `repr` of all that decides the result, so only the same study resumes."""
        name = hashlib.sha256(repr(study).encode()).hexdigest()[:24]
        return cls(folder and folder / f"{prefix}{name}.json")

    def read(self, form: type[_Form]) -> _Form:
        if self._path is None or not is_file(self._path):
            return form()
        try:
            return form.model_validate_json(read_text(self._path, _LIMIT))
        except ValidationError:
            reason = "is a damaged checkpoint; delete it to start afresh"
            raise InputError(str(self._path), reason) from None

    def save_if_due(self, progress: BaseModel) -> None:
        if time.perf_counter() - self._tried > SAVE_EVERY:
            self.save(progress)

    def save(self, progress: BaseModel) -> None:
        try:
            if self._path:
                write_text(self._path, progress.model_dump_json())
        except InputError as error:
            if not self._warned:
                log.warning("The study's progress is not being saved. %s", error)
            self._warned = True
        self._tried = time.perf_counter()

    def discard(self) -> None:
        if self._path:
            with suppress(OSError):  # one that stays only resumes to the same result
                self._path.unlink()
