"""The house rules of `firecon serve --rules`. A server is one process, and they are set once."""

from collections.abc import Sequence
from functools import cache

from firecon.files.club_rules import ClubRules
from firecon.files.house_rules import RulesSource
from firecon.files.thrust_rules import load_rules
from firecon.thrust.rules import Rules

_adopted = ClubRules()


def adopt(sources: Sequence[RulesSource]) -> None:
    """Before the first request."""
    global _adopted
    _adopted = ClubRules.read(sources)


def club_rules() -> ClubRules:
    return _adopted


@cache
def rules_in_force() -> Rules:
    """Full Thrust's, for every page."""
    return load_rules(_adopted.thrust)
