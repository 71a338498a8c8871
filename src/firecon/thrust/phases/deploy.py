"""Before the first turn: both sides place their ships in secret, each in its zone (FT-SET-2)."""

from firecon.core.refusal import MalformedOrder
from firecon.thrust.choices import Area, Choices, Option, Slot
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import DEPLOY, Deploy, Station
from firecon.thrust.phases.notation import NUMBER, POINT, Line, Names
from firecon.thrust.phases.phase import NEITHER, Decision
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView


def _check_station(table: Table, ship: Ship, station: Station) -> None:
    zone = table.zones[ship.side]
    if zone is None or ship.index not in zone.ships:
        raise ship.refusal("the scenario fixes where it starts", "FT-SET-2")
    if not zone.holds(station.x, station.y):
        corners = f"{zone.west:g},{zone.south:g} and {zone.east:g},{zone.north:g}"
        raise ship.refusal(f"it must start in its zone, between {corners}", "FT-SET-2")
    if (body := table.body_at(station.x, station.y)) is not None:
        raise ship.refusal(f"it cannot start inside {body.name}", "FT-SET-2")
    if not 1 <= station.course <= 12:
        raise ship.refusal("a course is from 1 to 12", "FT-GEN-3")
    if not zone.slowest <= station.velocity <= zone.fastest:
        reason = f"it starts at a velocity from {zone.slowest} to {zone.fastest}"
        raise ship.refusal(reason, "FT-SET-2")


def _parts(ship: Ship, station: Station) -> dict[str, str]:
    """What a station changes, by its first word."""
    parts: dict[str, str] = {}
    if (station.x, station.y) != (ship.x, ship.y):
        parts["at"] = f"at {station.x!r},{station.y!r}"
    if station.course != ship.course:
        parts["course"] = f"course {station.course}"
    if station.velocity != ship.velocity:
        parts["velocity"] = f"velocity {station.velocity}"
    return parts


class DeployPhase(Decision[Deploy, Ship]):
    name = DEPLOY
    order_type = Deploy
    form = f"(?=.)(?:at {POINT},? ?)?(?:course ({NUMBER}),? ?)?(?:velocity ({NUMBER}))?"
    example = "at 8,30 course 3 velocity 10"

    def begin(self, state: State) -> int:
        if state.turn > 0:
            return NEITHER
        return sum(1 << side for side in range(2) if state.table.zones[side] is not None)

    def check(self, state: State, side: int, order: Deploy) -> None:
        for index, station in order.stations.items():
            _check_station(state.table, state.own_ship_anywhere(side, index, "FT-SET-2"), station)

    def apply(self, state: State, side: int, order: Deploy) -> None:
        zone = state.table.zones[side]
        assert zone is not None
        for index in zone.ships:
            ship = state.edit(index)
            station = order.stations.get(index)
            if station is not None:
                ship.place(station.x, station.y, station.course, station.velocity)
            if state.logging:
                state.log(
                    {
                        "kind": "deploy",
                        "rule": "FT-SET-2",
                        "ship": index,
                        "x": ship.x,
                        "y": ship.y,
                        "course": ship.course,
                        "velocity": ship.velocity,
                    }
                )

    def parse(self, names: Names, lines: list[Line]) -> Deploy:
        given: dict[str, list[str]] = {}
        for line in lines:
            parts = given.setdefault(line.tag, ["", "", "", ""])
            for place, part in enumerate(line.parts):
                if part and parts[place]:
                    reason = "it is given two places, courses or velocities"
                    raise MalformedOrder(names.title(line.tag), reason, "FT-SET-2")
                parts[place] = part or parts[place]
        stations: dict[int, Station] = {}
        for tag, parts in given.items():
            ship = names.ship(tag)
            stations[ship.index] = Station(
                float(parts[0]) if parts[0] else ship.x,
                float(parts[1]) if parts[1] else ship.y,
                int(parts[2]) if parts[2] else ship.course,
                int(parts[3]) if parts[3] else ship.velocity,
            )
        return Deploy(stations)

    def format(self, ships: list[Ship], groups: list[Group], order: Deploy) -> list[str]:
        return [
            f"{ships[index].tag} at {s.x!r},{s.y!r} course {s.course} velocity {s.velocity}"
            for index, s in order.stations.items()
        ]

    def actors(self, view: ThrustView) -> list[Ship]:
        zone = view.table.zones[view.side]
        return [] if zone is None else [view.ships[index] for index in zone.ships]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        zone = view.table.zones[view.side]
        assert zone is not None
        tag = unit.tag
        area = Area(f"{tag} at", length(zone.east - zone.west, zone.north - zone.south), [], None)
        area.zone = zone
        velocities = range(zone.slowest, zone.fastest + 1)
        slots = [
            Slot(f"{tag} at", [], area=area),
            Slot(f"{tag} course", [Option(f"{tag} course {n}") for n in range(1, 13)]),
            Slot(f"{tag} velocity", [Option(f"{tag} velocity {n}") for n in velocities]),
        ]
        return Choices(unit, slots)

    def split(self, view: ThrustView, order: Deploy) -> dict[str, str]:
        slots: dict[str, str] = {}
        for index, station in order.stations.items():
            ship = view.ships[index]
            for word, text in _parts(ship, station).items():
                slots[f"{ship.tag} {word}"] = f"{ship.tag} {text}"
        return slots
