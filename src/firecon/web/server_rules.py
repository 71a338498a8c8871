"""The house rules of `firecon serve --rules`. A server is one process, and they are set once."""

from collections.abc import Sequence
from functools import cache

from firecon.files.house_rules import RulesSource
from firecon.files.rules_by_game import RulesByGame
from firecon.files.thrust.rules import load_rules
from firecon.thrust.design.rules import Rules

_adopted = RulesByGame()


def adopt(sources: Sequence[RulesSource]) -> None:
    """Before the first request."""
    global _adopted
    _adopted = RulesByGame.read(sources)


def server_rules() -> RulesByGame:
    return _adopted


@cache
def rules_in_force() -> Rules:
    """Full Thrust's, for every page."""
    return load_rules(_adopted.thrust)
