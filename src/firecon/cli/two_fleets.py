"""`--fleets A B`, which `battle`, `simulate` and `balance` take in place of a scenario."""

from typing import Annotated

from firecon.cli.options import DEFAULT_SCENARIO, option
from firecon.files.errors import InputError

Fleets = Annotated[
    tuple[str, str] | None,
    option(
        "A B",
        "Fight two fleets instead of a scenario. Each is a file, a saved name or a catalogue name.",
    ),
]


def scenario_or_fleets(
    scenario: str | None, fleets: tuple[str, str] | None, default: str | None = DEFAULT_SCENARIO
) -> str | tuple[str, str]:
    if scenario is not None and fleets:
        raise InputError("", "give a scenario or --fleets A B, not both")
    chosen = fleets or (default if scenario is None else scenario)
    if chosen is None:
        raise InputError("", "give a scenario, or --fleets A B")
    return chosen
