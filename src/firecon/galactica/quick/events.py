"""What happens in the quick game, as JSON data with the dice and the rule.

Units and sides go by index from 0, and hexes by their number, CCRR. All but a briefing is public,
since even a phased counter stays on the map (GAL-QCK-4). Not compiled: see `firecon.core.saved`.
"""

from typing import Literal

from typing_extensions import TypedDict

from firecon.galactica.events import Briefed, Ending, GoalJudged, OfUnit, Opening, Ruled, TurnBegan


class UnitCard(TypedDict):
    tag: str
    name: str
    side: int
    design: str
    fighter: bool  # or else a ship
    attacks_as: str  # a row of the table: viper, raider, warship or civilian, unless a user's own
    defends_as: str  # a column of the table
    move: int
    range: int
    attacks: int
    hits: int  # to kill it
    needs: dict[str, int]  # by the target's column; one that it cannot attack is left out
    bonus: int  # to its attack rolls: 1 if it is marked (+1)
    points: int
    qse: bool
    dark_centurions: bool
    hex: int
    phased: bool


class Started(Opening):
    """The first side moves first."""

    units: list[UnitCard]


class PhaseBegan(Ruled):
    """An attack phase in which nothing can attack or ram is left out."""

    kind: Literal["phase"]
    side: int
    phase: Literal["move", "attack"]


class Moved(OfUnit):
    """A unit may move more than once in a phase, within its allowance."""

    kind: Literal["move"]
    start: int
    hex: int
    distance: int


class Switched(OfUnit):
    """The unit changes space at once: it is phased if `on`."""

    kind: Literal["switch"]
    on: bool


class Attacked(OfUnit):
    kind: Literal["attack"]
    target: int
    range: int
    die: int
    bonus: int
    needs: int  # of the die and the bonus together
    hits: int  # scored: 0 or 1
    left: int  # the hits that the target can still take


class Rammed(OfUnit):
    """The rammer's `destroyed` follows, after the target's if there is one."""

    kind: Literal["ram"]
    target: int
    die: int
    needs: int
    hits: int  # scored
    left: int


class Destroyed(OfUnit):
    kind: Literal["destroyed"]
    by: int  # the unit itself, if it rammed
    points: int  # to its enemy


QuickEvent = (
    Started
    | Briefed
    | TurnBegan
    | PhaseBegan
    | Moved
    | Switched
    | Attacked
    | Rammed
    | Destroyed
    | GoalJudged
    | Ending
)
