"""Where a user's own files are kept."""

import os
import re
from datetime import datetime
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("FIRECON_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("firecon", False)


def new_record_path(scenario: str) -> Path:
    """A name that sorts by date and replaces no earlier record."""
    title = re.sub(r"\W+", "-", scenario.casefold()).strip("-")[:40] or "battle"
    return home() / "records" / f"{datetime.now():%Y%m%d-%H%M%S-%f}-{title}.json"
