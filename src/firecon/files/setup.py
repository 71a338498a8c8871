"""A scenario that has been read, with all that it takes to build it again."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firecon.core.game import Scenario

MOST_TURNS = 200
MOST_UNITS = 500


@dataclass(frozen=True)
class Setup:
    """`document` is JSON data that names no file or catalogue: designs and rules are in it."""

    scenario: Scenario
    description: str
    document: dict[str, Any]
    paths: tuple[Path, ...] = ()  # the files that it was read from
