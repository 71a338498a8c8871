"""What a fleet has to keep to: the question's limits and the club's, as one club format."""

from collections.abc import Sequence
from dataclasses import dataclass

from firecon.files.errors import InputError
from firecon.files.thrust.club_formats import ClubFormat
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.files.thrust.format_checks import breaches
from firecon.lab.optimise.question import MOST_POINTS, MOST_SHIPS, Question
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import EDITION_NAMES

_FAIRLY_PRICED = 100  # mass: above this, a hull costs less in NPV than in CPV (FT-BUILD-8)


@dataclass(frozen=True)
class Limits:
    format: ClubFormat  # its own `limit` may be higher than `points`
    points: float
    rules: Rules

    @property
    def most_ships(self) -> int:
        return min(MOST_SHIPS, self.format.most_ships or MOST_SHIPS)

    def __str__(self) -> str:
        return f"{self.points:,g} {self.format.points.upper()}"

    def cost(self, ship: FleetShip) -> float:
        return ship.points(self.rules)[self.format.points == "cpv"]

    def breaches(self, ships: Sequence[FleetShip], whole: bool = True) -> list[str]:
        """Of the format. Unless it is `whole`, the fleet may yet gain ships."""
        format = self.format
        if not whole:
            update = {"least_ships": 0, "limit": format.limit or self.points}
            format = format.model_copy(update=update)
        return breaches(Fleet("", list(ships)), format, self.rules)


def by_cpv(question: Question, enemy_by_cpv: bool) -> bool:
    if question.format is None:
        return question.cpv or enemy_by_cpv
    if question.cpv and question.format.points != "cpv":
        raise InputError("", f"CPV is asked for, and the format {question.format.name} uses NPV")
    return question.format.points == "cpv"


def points_of(question: Question, otherwise: float) -> float:
    limit = question.format.limit if question.format else None
    points = (limit or otherwise) if question.points is None else question.points
    if not 0 < points <= MOST_POINTS:
        raise InputError("", f"a search takes from 1 to {MOST_POINTS:,} points, not {points:,g}")
    if limit and points > limit:
        raise InputError("", f"{points:,g} points is over the format's limit of {limit:,g}")
    return points


def largest_ship(question: Question, enemies: Sequence[Fleet], cpv: bool) -> int | None:
    """By NPV one huge ship beats a fleet, so by default none outweighs the enemy's largest."""
    if question.largest_ship is not None or cpv or question.format or question.refit:
        return question.largest_ship
    if question.most_ships:  # a few small ships could not spend the points
        return None
    ships = [*question.designs, *(ship for fleet in enemies for ship in fleet.ships)]
    return max([_FAIRLY_PRICED, *(ship.design.mass for ship in ships)])


def limits_of(question: Question, points: float, cpv: bool, least: int, rules: Rules) -> Limits:
    """`least` is the number of ships that a scenario's goals need."""
    format = question.format or ClubFormat(
        name="Search", points="cpv" if cpv else "npv", edition=rules.edition
    )
    if format.edition in EDITION_NAMES and format.edition != rules.edition:
        theirs, ours = EDITION_NAMES[format.edition], EDITION_NAMES[rules.edition]
        raise InputError("", f"the format {format.name} is for {theirs} ships, not {ours} ones")
    update = {"least_ships": max(least, format.least_ships)}
    for key, what in (("largest_ship", "largest ship's mass"), ("most_ships", "most ships")):
        asked, own = getattr(question, key), getattr(format, key)
        if asked is not None and asked < 1:
            raise InputError("", f"the {what} should be 1 or more, not {asked}")
        if asked is not None:
            update[key] = asked if own is None else min(asked, own)
    return Limits(format.model_copy(update=update), points, rules)
