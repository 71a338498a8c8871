"""The house rules of `firecon serve --rules`, and what an app has worked out from them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from firecon.files.rules_by_game import RulesByGame
from firecon.files.thrust.rules import for_another_edition, load_rules

_Function = TypeVar("_Function", bound=Callable[..., Any])


class ServerRules:
    def __init__(self, house: RulesByGame) -> None:
        self.house = house
        self.thrust = load_rules(house.thrust)
        self.answers: dict[object, Any] = {}

    def skipped_by(self, edition: str) -> list[str]:
        """A note on each file of house rules that a ship of this edition does not follow."""
        return for_another_edition(self.house.thrust, edition, self.thrust.edition)


def once_per_app(function: _Function) -> _Function:
    """Caches in the function's first argument, `rules`. The others are passed by name."""

    @wraps(function)
    def cached(rules: ServerRules, **others: object) -> Any:
        key = function, *others.items()
        if key not in rules.answers:
            rules.answers[key] = function(rules, **others)
        return rules.answers[key]

    return cast(_Function, cached)
