"""The part of `firecon check` that checks fleets against a club format."""

from collections import Counter
from dataclasses import asdict, replace
from itertools import groupby, islice
from typing import TYPE_CHECKING, Annotated, Any

from firecon.cli.options import option
from firecon.cli.terminal import number, say
from firecon.lab.words import with_counts

if TYPE_CHECKING:
    from firecon.files.thrust.club_formats import ClubFormat
    from firecon.files.thrust.fleets import Fleet
    from firecon.files.thrust.format_checks import FormatVerdict
    from firecon.thrust.design.rules import Rules

Facts = dict[str, Any]  # a ship, as `check --json` prints it
Format = Annotated[
    str | None,
    option(
        "FILE", "A club format to obey: a file, or a built-in one such as book-1500.", "--format"
    ),
]


def _posts_apart(fleets: list["Fleet"]) -> list["Fleet"]:
    """A forum post is one member's list, so its ships do not join those of other files."""
    found = []
    for posts, group in groupby(
        fleets, lambda f: [p for p in f.paths if p.suffix.lower() == ".txt"]
    ):
        run = list(group)
        if posts and not any(fleet.name for fleet in run):
            ships = [ship for fleet in run for ship in fleet.ships]
            run = [replace(run[0], name=posts[0].name, ships=ships)]
        found += run
    return found


def _print_verdict(name: str, ships: list[Facts], verdict: "FormatVerdict", errors: bool) -> None:
    who = f"{name or 'This fleet'}, at {number(verdict.total)} {verdict.points.upper()},"
    does, end = ("keeps to", ".") if verdict.valid else ("breaks", ":")
    style = "green" if verdict.valid else "red"
    say(f'{who} {does} the format "{verdict.format}"{end}', f"bold {style}", errors)
    for breach in verdict.breaches:
        say(f"  {breach}", style, errors)
    designs = Counter(ship["name"] for ship in ships)
    if designs:
        say(f"  Ships: {with_counts(designs.items())}.", "dim")
    for note in dict.fromkeys(f"{s['name']}: {note}" for s in ships for note in s["notes"]):
        say(f"  {note}", "yellow")
    say(errors=errors)


def check_format(
    fleets: list["Fleet"], format: "ClubFormat", rules: "Rules", listed: list[Facts], as_json: bool
) -> bool:
    """Whether all keep to it. `listed` has the JSON of their ships, which gains the verdicts."""
    from firecon.files.thrust.club_formats import terms
    from firecon.files.thrust.format_checks import verdicts

    fleets, unjudged = _posts_apart(fleets), iter(listed)
    judged: dict[int, tuple[str, list[Facts], FormatVerdict]] = {}  # lone ships share a verdict
    for fleet, verdict in zip(fleets, verdicts(fleets, format, rules), strict=True):
        _, ships, _ = judged.setdefault(id(verdict), (fleet.name, [], verdict))
        for facts in islice(unjudged, len(fleet.ships)):
            facts["format"] = asdict(verdict) | {"total": number(verdict.total)}
            ships.append(facts)
    for name, ships, verdict in judged.values():
        if not (as_json and ships):  # an empty fleet has no ship to carry its verdict
            _print_verdict(name, ships, verdict, errors=as_json)
    if not as_json:
        say(f"The format: {'; '.join(terms(format))}.", "dim")
    return all(verdict.valid for _, _, verdict in judged.values())
