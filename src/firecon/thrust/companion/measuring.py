"""The distances that players measure from one point.

`lay_out` puts the units at those distances, so that the referee's own code can run on them.
`Play.forget_positions` puts them back.
"""

from typing import Final

from firecon.thrust.choices import Unit, tag_of
from firecon.thrust.companion.play import FAR, Play, mine_tag, moved_mine
from firecon.thrust.model.groups import FLYING
from firecon.thrust.space.arcs import COS, SIN


class Measurement:
    """The players of `askers` say which of `tags` are near, and if it is `ranged` how near."""

    def __init__(
        self,
        key: str,
        title: str,
        instruction: str,
        askers: list[Unit],
        tags: list[str],
        ranged: bool = False,
    ) -> None:
        self.key: Final = key
        self.title: Final = title
        self.instruction: Final = instruction
        self.askers: Final = askers
        self.tags: Final = tags
        self.ranged: Final = ranged


def all_but(play: Play, tag: str, mines: bool) -> list[str]:
    """The tags of all else that is on the table."""
    state = play.state
    tags = [ship.tag for ship in state.ships if ship.on_table()]
    tags += [group.tag for group in state.groups if group.place == FLYING]
    tags += [tag_of(marker) for marker in state.markers]
    tags += [mine_tag(mine) for mine in state.mines if mines]
    return [each for each in tags if each != tag]


def take(play: Play, key: str) -> dict[str, float]:
    """Remove and return the distances, in the order that they were given."""
    if key not in play.turn["near"]:
        return {}
    return {tag: float(distance) for tag, distance in play.turn["near"].pop(key).items()}


def _place(distances: dict[str, float], tag: str, course: int) -> tuple[float, float]:
    if tag not in distances:
        return FAR, FAR
    return SIN[course] * distances[tag], COS[course] * distances[tag]


def lay_out(play: Play, distances: dict[str, float], course: int = 12) -> None:
    """Along one course from the origin, with all the rest out of anything's reach."""
    state = play.state
    for index in range(len(state.ships)):
        ship = state.edit(index)
        ship.x, ship.y = _place(distances, ship.tag, course)
    for index in range(len(state.groups)):
        group = state.edit_group(index)
        group.x, group.y = _place(distances, group.tag, course)
    for each in state.markers:
        marker = state.edit_marker(each.number)
        marker.x, marker.y = _place(distances, tag_of(marker), course)
        marker.from_x = marker.x
        marker.from_y = marker.y
    lay_out_mines(play, distances, course)


def lay_out_mines(play: Play, distances: dict[str, float], course: int = 12) -> None:
    mines = play.state.mines.copy()
    for place, mine in enumerate(mines):
        x, y = _place(distances, mine_tag(mine), course)
        mines[place] = moved_mine(mine, x, y)
    play.state.mines = mines
