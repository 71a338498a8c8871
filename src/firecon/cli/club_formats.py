"""The part of `firecon check` that checks fleets against a club format."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from firecon.cli.options import option
from firecon.cli.terminal import number, say

if TYPE_CHECKING:
    from firecon.files.thrust.club_formats import ClubFormat
    from firecon.files.thrust.fleets import Fleet
    from firecon.thrust.design.rules import Rules

Format = Annotated[
    str | None, option("FILE", "A club format to keep to, or such as book-1500.", "--format")
]


def check_format(
    fleets: list["Fleet"],
    format: "ClubFormat",
    rules: "Rules",
    listed: list[dict[str, object]],
    as_json: bool,
) -> bool:
    """Whether all keep to it. `listed` has the JSON of their ships, which gains the verdicts."""
    from firecon.files.thrust.format_checks import verdicts

    judged = list(zip(fleets, verdicts(fleets, format, rules), strict=True))
    by_ship = [verdict for fleet, verdict in judged for _ in fleet.ships]
    for facts, verdict in zip(listed, by_ship, strict=True):
        facts["format"] = asdict(verdict) | {"total": number(verdict.total)}
    for fleet, verdict in {id(verdict): (fleet, verdict) for fleet, verdict in judged}.values():
        if as_json and fleet.ships:
            continue
        who = f"{fleet.name or 'This fleet'}, at {number(verdict.total)} {format.points.upper()},"
        does, end = ("keeps to", ".") if verdict.valid else ("breaks", ":")
        style = "green" if verdict.valid else "red"
        say(f'\n{who} {does} the format "{format.name}"{end}', f"bold {style}", errors=as_json)
        for breach in verdict.breaches:
            say(f"  {breach}", style, errors=as_json)
        say(f"The format: {'; '.join(verdict.terms)}.", "dim", errors=as_json)
    return all(verdict.valid for _, verdict in judged)
