"""Checking a fleet against a club format."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from firecon.files.errors import quoted
from firecon.files.forms import as_lookup
from firecon.files.thrust.book_designs import Listing, differences, essentials, listings_of
from firecon.files.thrust.club_formats import ClubFormat, capital_allowance, terms
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.files.words import figure, joined, plural
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import EDITION_NAMES, Design

_MOST_NAMED = 3  # ships in one sentence


@dataclass
class _Alike:
    """The ships of a fleet that share a design and a load-out, which are worked out once."""

    design: Design
    names: list[str]
    points: float  # of one, with its craft
    groups: int
    faults: list[str]
    faction: str


def _book_faults(design: Design, found: list[Listing], format: ClubFormat) -> Iterator[str]:
    """`found` holds the catalogue's ships that it equals."""
    if not found:
        yield f"not a book design{differences(design)}"
    elif not (allowed := [one for one in found if format.fan_designs or not one.fan]):
        yield "a fan design, and the format allows only the Fleet Books' own"
    elif design.faction and as_lookup(design.faction) not in (
        as_lookup(one.faction) for one in allowed
    ):
        yield f"marked {design.faction}, but the design is {allowed[0].faction}/{allowed[0].name}"


def _ship_faults(design: Design, faction: str, format: ClubFormat, rules: Rules) -> Iterator[str]:
    for problem in price(design, rules).problems:
        yield f"an illegal design. {problem}"
    if design.unknown:
        names = joined(dict.fromkeys(quoted(system.name) for system in design.unknown))
        yield f"the price and legality cannot be checked, since Firecon does not know {names}"
    if format.factions and as_lookup(faction) not in map(as_lookup, format.factions):
        has = f"the faction is {faction}" if faction else "no faction is stated"
        yield f"{has}, and the format allows {joined(format.factions, 'or')}"
    elif format.one_faction and not faction:
        yield "no faction is stated, and the format needs one for the whole fleet"
    if format.largest_ship is not None and design.mass > format.largest_ship:
        yield f"the mass is {design.mass}, and the largest allowed is {format.largest_ship}"
    if format.needs_ftl and not design.ftl:
        yield "no FTL drive, and the format needs one on every ship"
    if banned := [f.kind for f in design.fittings if f.kind in format.banned_systems]:
        names = joined(dict.fromkeys(rules.systems[kind].name for kind in banned))
        yield f"fitted with {names}, which the format bans"


def _worked_out(ship: FleetShip, format: ClubFormat, rules: Rules) -> _Alike:
    design = ship.design.build()
    rules = rules.of(design.edition)
    faction = design.faction
    faults: list[str] = []
    if format.book_designs_only or (not faction and (format.factions or format.one_faction)):
        found = listings_of(design)
        # ftLibShip's files state no faction, so a catalogue design takes the catalogue's.
        faction = faction or next((one.faction for one in found), "")
        faults += _book_faults(design, found, format) if format.book_designs_only else []
    faults += _ship_faults(design, faction, format, rules)
    points = ship.points(rules)[format.points == "cpv"]
    return _Alike(design, [], points, len(ship.loadout.groups(design, rules)), faults, faction)


def _fleet_faults(ships: list[_Alike], format: ClubFormat) -> Iterator[str]:
    basis = format.points.upper()
    for edition in dict.fromkeys(each.design.edition for each in ships):
        if format.edition not in (edition, "any"):
            yield (
                f"The fleet follows the {EDITION_NAMES[edition]} edition, "
                f"and the format is for the {EDITION_NAMES[format.edition]} edition."
            )
    total = sum(each.points * len(each.names) for each in ships)
    if format.limit is not None and total > format.limit:
        over = f"{figure(total - format.limit)} over the limit of {figure(format.limit)}"
        yield f"The fleet costs {figure(total)} {basis}, which is {over}."
    if format.capital_share is not None:
        capitals = [each for each in ships if each.design.mass >= format.capital_mass]
        spent = sum(each.points * len(each.names) for each in capitals)
        if spent * 100 > format.capital_share * (format.limit or total):
            allowed = capital_allowance(format) if format.capital_share else "none"
            yield (
                f"Capital ships (mass {format.capital_mass} or more) cost {figure(spent)} {basis}"
                f"{'' if format.limit else f' of {figure(total)}'}, "
                f"and the format allows {allowed}."
            )
    count = sum(len(each.names) for each in ships)
    if count < format.least_ships:
        has = plural(count, "ship") if count else "no ships"
        yield f"The fleet has {has}, and the format needs at least {format.least_ships}."
    groups = sum(each.groups * len(each.names) for each in ships)
    for noun, number, most in (
        ("ship", count, format.most_ships),
        ("fighter group", groups, format.most_fighter_groups),
    ):
        if most is not None and number > most:
            yield f"The fleet has {plural(number, noun)}, and the format allows {most or 'none'}."
    factions = {as_lookup(each.faction): each.faction for each in ships if each.faction}
    if format.one_faction and len(factions) > 1:
        yield f"The fleet mixes {joined(factions.values())}, and the format allows one faction."
    if (most := format.most_of_one_design) is not None:
        for name, number in _copies(ships):
            if number > most:
                has = f"{plural(number, 'ship')} of the design {name}"
                yield f"The fleet has {has}, and the format allows {most}."


def _copies(ships: list[_Alike]) -> list[tuple[str, int]]:
    """A design under another name is the same design."""
    counts: Counter[object] = Counter()
    names: dict[object, str] = {}
    for each in ships:
        key = essentials(each.design)
        counts[key] += len(each.names)
        names.setdefault(key, each.design.name)
    return [(names[key], count) for key, count in counts.items()]


def breaches(fleet: Fleet, format: ClubFormat, rules: Rules) -> list[str]:
    """A sentence for each way in which the fleet breaks the format.

    The format's own limit and kind of points are used, not the fleet's.
    """
    alike: dict[tuple[int, str], _Alike] = {}
    for ship in fleet.ships:
        key = id(ship.design), repr(vars(ship.loadout))
        if key not in alike:
            alike[key] = _worked_out(ship, format, rules)
        alike[key].names.append(ship.name)
    sentences = list(_fleet_faults(list(alike.values()), format))
    culprits: dict[str, dict[str, None]] = {}
    for each in alike.values():
        for fault in each.faults:
            culprits.setdefault(fault, {}).update(dict.fromkeys(each.names))
    for fault, names in culprits.items():
        shown = list(names)
        if len(shown) > _MOST_NAMED + 1:
            shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
        sentences.append(f"{joined(shown)}: {fault}.")
    return sentences


@dataclass(frozen=True)
class FormatVerdict:
    format: str  # its name
    terms: list[str]
    points: str  # npv or cpv
    total: float
    limit: float | None
    valid: bool
    breaches: list[str]


def verdict(fleet: Fleet, format: ClubFormat, rules: Rules) -> FormatVerdict:
    found = breaches(fleet, format, rules)
    total = sum(ship.points(rules)[format.points == "cpv"] for ship in fleet.ships)
    return FormatVerdict(
        format.name, terms(format), format.points, total, format.limit, not found, found
    )


def verdicts(fleets: list[Fleet], format: ClubFormat, rules: Rules) -> list[FormatVerdict]:
    """One for each. Ships that are in no fleet count as one fleet, and share its verdict."""
    loose = [ship for fleet in fleets if not fleet.name for ship in fleet.ships]
    shared = verdict(Fleet("", loose), format, rules)
    return [verdict(fleet, format, rules) if fleet.name else shared for fleet in fleets]
