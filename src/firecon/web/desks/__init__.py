"""What the page may offer a player at each decision. A desk is given a view, and nothing else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from firecon.web.desks import galactica, quick, thrust


@dataclass(frozen=True)
class Desk:
    choices: Callable[[Any], dict[str, Any]]  # JSON data that the game's own script reads
    preview: Callable[[Any, Any], dict[str, Any]]  # of a legal order that is not yet committed
    actors: Callable[[Any], list[str]]  # the tags of the units that can act on the decision
    decisions: dict[str, str]  # those that can be handed to the captain, with their titles
    personal: tuple[str, ...] = ()  # first words of lines that no captain gives for a person
    one_at_a_time: tuple[str, ...] = ()  # decisions whose order is for one unit, which may `hold`


_GALACTICA = Desk(
    galactica.choices, galactica.preview, galactica.actors, galactica.DECISIONS, ("pace", "wake")
)
DESKS = {
    "full-thrust": Desk(
        thrust.choices, thrust.preview, thrust.actors, thrust.DECISIONS, (), thrust.ONE_AT_A_TIME
    ),
    "galactica": _GALACTICA,
    "galactica-duel": _GALACTICA,
    "galactica-quick": Desk(quick.choices, quick.preview, quick.actors, quick.DECISIONS),
}
