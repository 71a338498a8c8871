"""Scenario files that belong to the tests, so that no test leans on a built-in one."""

from pathlib import Path

from firecon.files.disk import read_toml

FOLDER = Path(__file__).parent.parent / "data" / "scenarios"
# It has every kind of terrain, a base, goals, zones, reinforcements and starting damage.
MISSION = str(FOLDER.parent / "format-1" / "picket-line.toml")
# Galactica, with a rescue, a late wave, ammunition and starting orders.
RESCUE = str(FOLDER.parent / "format-1" / "galactica-rescue.toml")


def open_table(name: str) -> str:
    """The path of a plain scenario: no terrain, arrivals or starting orders."""
    return str(FOLDER / f"{name}.toml")


def open_keys(name: str) -> dict:
    """The same scenario as data, to change or to send to a server."""
    return read_toml(Path(open_table(name)))


def is_large(name) -> bool:
    """Whether it is a built-in scenario that takes seconds to fight."""
    return name in ("armageddon", "line-of-battle")
