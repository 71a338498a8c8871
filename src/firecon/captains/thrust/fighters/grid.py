"""Finding the groups near a place without measuring to every one."""

from typing import Final, Generic, TypeVar, final

from mypy_extensions import i64

from firecon.thrust.model.groups import CONTACT, NO_GROUPS, Group

T = TypeVar("T")

_FEW: Final = 24  # things that it is quicker to go through than to sort into squares
_SLACK: Final = 0.01  # mu, since the rules have the last word on a range
_LEAST_SIDE: Final = 6.0  # mu
_COLUMN: Final = 1 << 20


@final
class Grid(Generic[T]):
    """Each of the things, once added, is in every square that comes within `reach` of it."""

    def __init__(self, things: list[T], reach: float) -> None:
        self.things: Final = things
        self.reach: Final = reach + _SLACK
        self.side: Final = max(_LEAST_SIDE, reach * 2.0)
        self.squares: Final[dict[int, list[T]] | None] = {} if len(things) > _FEW else None

    def _line(self, at: float) -> i64:
        return int(at / self.side)

    def add(self, thing: T, x: float, y: float) -> None:
        if self.squares is None:
            return
        for column in range(self._line(x - self.reach), self._line(x + self.reach) + 1):
            for row in range(self._line(y - self.reach), self._line(y + self.reach) + 1):
                square = self.squares.get(column * _COLUMN + row)
                if square is None:
                    self.squares[column * _COLUMN + row] = [thing]
                else:
                    square.append(thing)

    def near(self, x: float, y: float) -> list[T]:
        """The things within reach of a point, and perhaps others, in the order of adding."""
        if self.squares is None:
            return self.things
        return self.squares.get(self._line(x) * _COLUMN + self._line(y)) or []


def group_grid(groups: list[Group], reach: float = CONTACT) -> Grid[Group]:
    grid: Grid[Group] = Grid(groups, reach)
    for group in NO_GROUPS if grid.squares is None else groups:
        grid.add(group, group.x, group.y)
    return grid
