"""Scenario files that belong to the tests, so that no test leans on a built-in one."""

from pathlib import Path

FOLDER = Path(__file__).parent.parent / "data" / "scenarios"


def open_table(name: str) -> str:
    """The path of a Full Thrust scenario with no terrain, goals or deployment."""
    return str(FOLDER / f"{name}.toml")
