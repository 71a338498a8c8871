"""Goals that name an area. The players say which ships are in it (FT-GOAL-1)."""

from firecon.core.goals import Region
from firecon.thrust.choices import Unit
from firecon.thrust.companion.measuring import Measurement
from firecon.thrust.companion.play import FAR, Play
from firecon.thrust.goals import is_in
from firecon.thrust.model.ship import FIGHTING
from firecon.thrust.space.arcs import COS, SIN


def _key(area: Region) -> str:
    return f"area {area.x:g} {area.y:g} {area.radius:g}"


def areas(play: Play) -> list[Measurement]:
    """One for each area, of the ships that could count there or contest it."""
    state = play.state
    regions: dict[str, Region] = {}
    tags: dict[str, set[str]] = {}
    fighting = [ship for ship in state.ships if ship.fate == FIGHTING]
    for number, goal in enumerate(state.table.goals):
        own = [ship.tag for ship in fighting if ship.index in goal.members]
        if goal.region is not None and own and not goal.met(state.progress[number], False):
            enemies = [s.tag for s in fighting if s.side != goal.side and goal.what == "held"]
            regions[_key(goal.region)] = goal.region
            tags.setdefault(_key(goal.region), set()).update(own + enemies)
    found: list[Measurement] = []
    for key, area in regions.items():
        ships = [ship for ship in fighting if ship.tag in tags[key]]
        askers: list[Unit] = [*ships]
        centre = f"{area.x:g} mu east and {area.y:g} mu north of the table's south-west corner"
        title = area.name[:1].upper() + area.name[1:]
        words = f"Its centre is {centre}. Tap each ship within {area.radius:g} mu of that."
        found.append(Measurement(key, title, words, askers, [ship.tag for ship in ships]))
    return found


def _places(regions: list[Region]) -> list[tuple[float, float]]:
    """Points outside every area, and all over each, since areas may overlap."""
    places = [(FAR, FAR)]
    for area in regions:
        for share in (0.0, 0.5, 0.999):
            reach = area.radius * share
            places += [(area.x + SIN[n] * reach, area.y + COS[n] * reach) for n in range(1, 13)]
    return places


def stand_in_areas(play: Play) -> None:
    """Move each ship to a point in just those areas that the players said, to judge the goals."""
    regions = [goal.region for goal in play.state.table.goals if goal.region is not None]
    if not regions:
        return
    near = play.turn["near"]
    places = _places(regions)
    for index in range(len(play.state.ships)):
        ship = play.state.edit(index)
        said = [_key(area) in near and ship.tag in near[_key(area)] for area in regions]
        wrong = [
            sum(is_in(area, x, y) != said[n] for n, area in enumerate(regions)) for x, y in places
        ]
        ship.x, ship.y = places[wrong.index(min(wrong))]
