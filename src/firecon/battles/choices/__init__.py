"""What the page may offer a player at each decision. It is made from a view, and nothing else.

`choices` goes out with every state, so it must grow no faster than the number of units. What one
unit can do to each other unit is left to `details`, which the page asks for as units are chosen.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from firecon.battles.choices import galactica, quick, thrust
from firecon.battles.choices.thrust.idle import is_idle
from firecon.battles.choices.thrust.possible import possible
from firecon.galactica.quick.orders import ATTACK, MOVE

Data = dict[str, Any]


@dataclass(frozen=True)
class GameChoices:
    choices: Callable[[Any], Data]  # JSON data that the game's own script reads
    details: Callable[[Any, Any, set[str]], Data]  # by tag, given the order so far or None
    preview: Callable[[Any, Any], Data]  # of a legal order that is not yet committed
    actors: Callable[[Any], list[str]]  # the tags of the units that can act on the decision
    decisions: dict[str, str]  # those that can be handed to the captain, with their titles
    possible: Callable[[Any], list[str]] | None = None  # those that a scenario can ask, if not all
    public: tuple[str, ...] = ()  # decisions that the enemy may watch, unless units are hidden
    is_idle: Callable[[Any], bool] = lambda view: False  # if so, a person passes unasked
    personal: tuple[str, ...] = ()  # first words of lines that no captain gives for a person
    one_at_a_time: tuple[str, ...] = ()  # decisions whose order is for one unit, which may `hold`
    written_ahead: tuple[str, ...] = ()  # those of them in which a player may write several goes
    leaves_to_captain: Callable[[str], bool] = lambda line: False  # its unit still needs an order
    plan: Callable[[Any, Any], Data | None] = lambda view, sealed: None  # shown while a side waits
    at_target: Callable[[Any, Any, set[str], str], Data] | None = None  # `details`, of one target
    # Slow, so it runs with the game unlocked, and may read only the view's snapshots of units.
    odds: Callable[[Any, Any], Data] = lambda view, order: {}

    def decisions_in(self, scenario: object) -> dict[str, str]:
        names = self.possible(scenario) if self.possible else self.decisions
        return {name: self.decisions[name] for name in names}


_GALACTICA = GameChoices(
    galactica.choices,
    galactica.details,
    galactica.preview,
    galactica.actors,
    galactica.DECISIONS,
    personal=("pace", "wake"),
    at_target=galactica.details,
)
CHOICES = {
    "full-thrust": GameChoices(
        thrust.choices,
        thrust.details,
        thrust.preview,
        thrust.actors,
        thrust.DECISIONS,
        possible=possible,
        public=thrust.PUBLIC,
        is_idle=is_idle,
        one_at_a_time=thrust.ONE_AT_A_TIME,
        written_ahead=thrust.WRITTEN_AHEAD,
        leaves_to_captain=thrust.ranks_targets,
        plan=thrust.plan,
        odds=thrust.odds_of,
    ),
    "galactica": _GALACTICA,
    "galactica-duel": _GALACTICA,
    "galactica-quick": GameChoices(
        quick.choices,
        quick.details,
        quick.preview,
        quick.actors,
        quick.DECISIONS,
        public=(MOVE, ATTACK),
    ),
}
